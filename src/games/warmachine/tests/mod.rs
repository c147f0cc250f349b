mod abilities;
mod advice;
mod language;
mod lines;
mod rolls;
mod twin;

use super::GAME;
use super::fight::Fight;
use crate::line::{Presets, Shape};

/// The line with its game's name in front.
fn wm(line: &str) -> String {
    format!("warmachine {line}")
}

fn fight(line: &str) -> Fight {
    super::read::fight(&Shape::read(line, &[], &[&GAME.dialect], &Presets::default()).unwrap()).unwrap()
}
