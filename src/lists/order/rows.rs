//! The pieces of one row of a pasted list: its bullet, its count, its price and its wargear.

use super::listed::Item;
use crate::line::one_line;

const BULLETS: [char; 8] = ['•', '◦', '*', '-', '·', '▪', '‣', '●'];
const MOST_ROW_CHARS: usize = 1_000;

pub struct Row {
    /// A hollow bullet is deeper than a solid one.
    pub depth: (usize, bool),
    pub bullet: Option<char>,
    pub text: String,
}

/// `Name (95 pts): wargear`, taken apart.
pub struct Priced<'a> {
    pub name: &'a str,
    pub points: u32,
    pub rest: &'a str,
}

impl Row {
    pub fn of(line: &str) -> Option<Self> {
        let body = line.trim_start();
        let indent = line[..line.len() - body.len()].chars().map(|c| if c == '\t' { 4 } else { 1 }).sum();
        // A chat may have made a heading bold.
        let body = if body.starts_with("**") { body.trim_matches('*') } else { body };
        let bullet = body.chars().next().filter(|first| BULLETS.contains(first));
        let text: String = body.trim_start_matches(BULLETS).chars().take(MOST_ROW_CHARS).collect();
        let text = one_line(&text).replace(['‐', '‑', '–', '—', '−'], "-");
        (!text.is_empty()).then_some(Self { depth: (indent, bullet == Some('◦')), bullet, text })
    }

    /// `None` for the price of an upgrade, which has a sign.
    pub fn priced(&self) -> Option<Priced<'_>> {
        self.text.match_indices(['(', '[']).find_map(|(open, _)| {
            let (inside, rest) = self.text[open + 1..].split_once([')', ']'])?;
            let (number, noun) = inside
                .split_at(inside.find(|c: char| !c.is_ascii_digit() && !",. ".contains(c)).unwrap_or(inside.len()));
            let is_points = ["", "pt", "pts", "point", "points"].contains(&noun.to_lowercase().as_str());
            let points = number.replace([',', '.', ' '], "").parse().ok().filter(|_| is_points)?;
            Some(Priced { name: self.text[..open].trim(), points, rest: rest.trim_start_matches(['*', ':', ' ']) })
        })
    }
}

/// The `4x` of `4x Name`, and the rest. With `is_bare`, a number needs no `x`.
pub fn counted(text: &str, is_bare: bool) -> (Option<u32>, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let count = text[..text.len() - rest.len()].parse::<u16>().ok().map(u32::from);
    let name = ["x ", " x ", "× ", " × "].iter().find_map(|times| rest.strip_prefix(times));
    match count.zip(name.or(rest.strip_prefix(' ').filter(|_| is_bare))) {
        Some((count, name)) => (Some(count), name.trim()),
        None => (None, text.trim()),
    }
}

/// What stands between the commas of `text`, but for those in brackets.
pub fn pieces(text: &str) -> Vec<&str> {
    let mut depth = 0u32;
    let is_cut = |c: char| {
        depth = (depth + u32::from(c == '(')).saturating_sub(u32::from(c == ')'));
        c == ',' && depth == 0
    };
    text.split(is_cut).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// The wargear of `A, 2x B (C), 3 with D, E`. So many `models` have each piece, until a `with` says how many.
pub fn wargear(text: &str, mut models: u32) -> Vec<Item> {
    let mut items = Vec::new();
    for mut piece in pieces(text) {
        if let (Some(count), rest) = counted(piece, true)
            && let Some(rest) = rest.strip_prefix("with ")
        {
            (models, piece) = (count, rest);
        }
        let (each, name) = counted(piece, false);
        let (name, inside) = name.split_once(" (").unwrap_or((name, ""));
        let count = models.saturating_mul(each.unwrap_or(1));
        items.push(Item::new(name, Some(count)));
        items.extend(pieces(inside.trim_end_matches(')')).into_iter().map(|own| {
            let (each, name) = counted(own, false);
            Item::new(name, Some(count.saturating_mul(each.unwrap_or(1))))
        }));
    }
    items
}
