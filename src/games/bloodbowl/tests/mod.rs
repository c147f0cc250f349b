mod language;
mod twin;

/// The line with its game's name in front.
fn bb(line: &str) -> String {
    format!("bloodbowl {line}")
}
