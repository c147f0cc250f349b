mod effects;
mod harm;
mod language;
mod steps;
mod turn;
mod twin;

/// The line with its game's name in front.
fn bb(line: &str) -> String {
    format!("bloodbowl {line}")
}
