//! Names that the charts' font cannot draw rightly. Each becomes a number in brackets, which the message explains.

use crate::report::{Line, is_right_to_left};

/// As wide as any marker.
pub const WIDEST_MARKER: &str = "[00]";

/// Text, as the stretches that can be drawn and those that cannot.
pub enum Stretch<'a> {
    Drawn(&'a str),
    Keyed(&'a str),
}

/// The font has no glyph for Chinese and many other scripts, and plotters sets every script from left to right.
pub fn stretches(mut text: &str, has_glyph: impl Fn(char) -> bool) -> Vec<Stretch<'_>> {
    let is_keyed = |c: char| !c.is_ascii() && (is_right_to_left(c) || (c.is_alphanumeric() && !has_glyph(c)));
    let mut stretches = Vec::new();
    while let Some(start) = text.find(is_keyed) {
        let (before, rest) = text.split_at(start);
        // Spaces and marks between such letters belong to the name.
        let name = &rest[..rest.find(|c: char| c.is_ascii_graphic() || c == '…').unwrap_or(rest.len())];
        let (name, after) = rest.split_at(name.trim_end().len());
        stretches.extend([Stretch::Drawn(before), Stretch::Keyed(name)]);
        text = after;
    }
    stretches.push(Stretch::Drawn(text));
    stretches
}

/// The names that one picture has put markers for.
#[derive(Default)]
pub struct Key(Vec<String>);

impl Key {
    pub fn marker(&mut self, name: &str) -> String {
        let place = self.0.iter().position(|known| known == name).unwrap_or_else(|| {
            self.0.push(name.to_owned());
            self.0.len() - 1
        });
        format!("[{}]", place + 1)
    }

    pub fn line(&self) -> Option<Line> {
        let explained = |line: Line, (number, name)| line.prose(format!(" [{number}] ")).typed(name);
        (!self.0.is_empty()).then(|| (1..).zip(&self.0).fold(Line::from("In the picture:"), explained))
    }
}
