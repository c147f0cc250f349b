mod abilities;
mod advice;
mod language;
mod lines;
mod rolls;
mod twin;

/// The line with its game's name in front.
fn wm(line: &str) -> String {
    format!("warmachine {line}")
}
