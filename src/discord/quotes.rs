//! The lines that a message quotes, which is where its buttons read them back from.
//!
//! | Written as | Is |
//! |---|---|
//! | ``-# `2d6` `` | What was asked. A comparison has its lines here, split by `;`. |
//! | ``-# Target: `T4` ``, ``-# Name: `isd` `` | The other option of a comparison, or of a save. |
//! | ``-# Attacker: `3 dice` ``, ``-# Left: `hull 2` `` | What a roll has left of its attacker, and of its target. |
//! | ``-# First: `$a.b vs $c.d` `` | The first attack of a plan in a game. |
//! | ``Try `2d6` ``, ``-# Or `2d6` `` | An offer: a fix, or another reading. |
//!
//! They stand in the message's text if there is room, and otherwise in its embeds.

use poise::serenity_prelude::Message;

use crate::line::one_line;
use crate::report::{ATTACKER_LEFT, Line, NextAttack, Style, TARGET_LEFT, Text};

/// What one quote holds, in UTF-16 units. It fits in an embed, and in a box of a modal.
const QUOTE_CHARS: usize = 4_000;

const ASKED: &str = "-# ";
pub const TARGET: &str = "Target: ";
pub const FIRST: &str = "First: ";
pub const NAME: &str = "Name: ";

#[derive(Debug, Default)]
pub struct Quotes {
    /// Only a very long comparison has more than one.
    pub asked: Vec<String>,
    /// A comparison's target, or the name in a save.
    pub option: Option<String>,
    pub offers: Vec<String>,
    /// The first attack of a plan.
    pub first: Option<String>,
    /// What a roll has left of its attacker, and of its target.
    pub attacker_left: Option<String>,
    pub target_left: Option<String>,
}

impl Quotes {
    pub fn of(message: &Message) -> Self {
        Self::read(&message.content, message.embeds.iter().filter_map(|embed| embed.description.as_deref()))
    }

    pub fn read<'a>(content: &'a str, embeds: impl Iterator<Item = &'a str>) -> Self {
        let mut quotes = Self::default();
        for (opening, line) in content.lines().chain(embeds).filter_map(split) {
            // Code cannot hold a backtick, so it was written with a look-alike.
            let line = line.replace('ˋ', "`");
            match opening.strip_prefix(ASKED) {
                Some("") => quotes.asked.push(line),
                Some(TARGET_LEFT) => quotes.target_left = Some(line),
                Some(ATTACKER_LEFT) => quotes.attacker_left = Some(line),
                Some(FIRST) => quotes.first = Some(line),
                Some(TARGET | NAME) => quotes.option = Some(line),
                _ if opens_an_offer(opening) => quotes.offers.push(line),
                _ => {}
            }
        }
        quotes
    }

    /// Each line, target and offer on its own.
    pub fn texts(&self) -> Vec<String> {
        let all = self.asked.iter().chain(&self.option).chain(&self.offers);
        all.flat_map(|text| text.split(';')).map(|text| text.trim().to_owned()).collect()
    }

    pub fn next_attack(&self) -> Option<NextAttack> {
        Some(NextAttack { attacks: self.attacker_left.clone(), target: self.target_left.clone()? })
    }

    /// The line of a message that is about one line.
    pub fn line(&self) -> Option<String> {
        self.asked.last().cloned()
    }
}

/// What stands before the code, and the code, if `written` has one piece of code and ends with it.
fn split(written: &str) -> Option<(&str, &str)> {
    written.strip_suffix('`')?.split_once('`').filter(|(_, code)| !code.contains('`'))
}

fn opens_an_offer(opening: &str) -> bool {
    matches!(opening, "Try " | "-# Or ")
}

pub fn is_offer(written: &str) -> bool {
    split(written).is_some_and(|(opening, _)| opens_an_offer(opening))
}

/// Quotes what was asked, in as few pieces as hold it.
pub fn asked(lines: &[String]) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for line in lines.iter().map(|line| one_line(line)).filter(|line| !line.is_empty()) {
        match pieces.last_mut() {
            Some(piece) if units(piece) + units("; ") + units(&line) <= QUOTE_CHARS => *piece += &format!("; {line}"),
            _ => pieces.push(line),
        }
    }
    pieces.iter().map(|piece| written("", piece)).collect()
}

/// Quotes `text` after `title`. Only what is already far past a line's limit is cut.
pub fn written(title: &str, text: &str) -> String {
    Text::from(Line::from(title).code(cut(&one_line(text), QUOTE_CHARS)).small()).render(Style::Markdown)
}

/// The length of `text` by Discord's strictest count.
pub fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// As much of `text` as `most` [`units`] hold.
pub fn cut(text: &str, most: usize) -> String {
    let mut used = 0;
    let fits = |c: &char| {
        used += c.len_utf16();
        used <= most
    };
    text.chars().take_while(fits).collect()
}
