//! The steps that every latitude has: presets, costs, groups and signed stats.

use std::sync::Arc;

use super::manual::preset_query;
use super::step::{Piece, SIGNPOST, Step, WORD};
use crate::engine::Listing;
use crate::line::{Kind, Lexicon, Part, Phrase, Refusal, Span, Token};
use crate::query::{Cost, CostForm, Count, Element, Query, Shift};
use crate::read::input::Text;

/// How many tokens a stat's name may have.
const LONGEST_NAME: usize = 3;

/// The game in which a text is read.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub text: &'a Text,
    pub game: &'static Listing,
    pub edition: usize,
    /// The character from which a cost is the target's.
    pub target_start: Option<usize>,
    pub explains: bool,
}

impl Setting<'_> {
    /// What the preset that `token` names holds, where it stands in `part`. Words that were saved as an attack's may
    /// be a target's too.
    pub fn preset(self, token: &Token, part: Part) -> Option<Result<Arc<Query>, Refusal>> {
        let Kind::Preset(place) = token.kind else { return None };
        let setting = Setting { text: &self.text.presets[place], target_start: None, ..self };
        let read = preset_query(setting, Part::Attack).and_then(|saved| match &saved.attacks[..] {
            [only] if part != Part::Attack && only.repeats.is_empty() && saved.target.is_none() => {
                preset_query(setting, part)
            }
            _ => Ok(saved),
        });
        Some(read.map(Arc::new).map_err(|refusal| Refusal { span: Some(token.span), ..refusal }))
    }

    /// The cost that starts at `start`, and the token after it.
    pub fn cost_at(self, tokens: &[Token], start: usize) -> Option<(Element, usize)> {
        let (mut form, number) = match tokens.get(start)? {
            first if first.is("target") => {
                (CostForm::Targets, Phrase::longest(["target", "target costs"], tokens, start)?)
            }
            _ if is_added(tokens, start) => (CostForm::Added, start + 1),
            _ => (CostForm::Whole, start),
        };
        let points = Count::of(tokens.get(number)?)?;
        let last = tokens.get(number + 1).filter(|last| last.is_any(&["points", "point", "pts", "pt"]))?;
        if form == CostForm::Whole && self.target_start.is_some_and(|target| points.span.start >= target) {
            form = CostForm::Targets;
        }
        Some((Element::Cost(Cost { form, points, span: tokens[start].span.to(last.span) }), number + 2))
    }
}

/// In `Sv3+ 26 points` the `+` belongs to the number before it.
fn is_added(tokens: &[Token], at: usize) -> bool {
    let [plus, number, ..] = &tokens[at..] else { return false };
    let follows_number = tokens[..at].last().is_some_and(|before| before.number().is_some() || before.is("+"));
    plus.is("+") && ((!plus.glued && number.glued) || !follows_number)
}

/// The part of a line that a preset's first word is of.
pub fn opening_part(preset: &Query) -> Part {
    let Some((part, section)) = preset.sections().next() else { return Part::Attack };
    match section.elements.first().and_then(Element::inserted) {
        Some(inner) if part == Part::Attack => opening_part(inner),
        _ => part,
    }
}

/// For each token, what it brings if it opens or closes a group. Brackets with a `then` between them make one, and so
/// do those with a `plus` in a game that `has_units`. Any others only separate words.
pub fn group_brackets(tokens: &[Token], has_units: bool) -> Vec<Option<Piece>> {
    let mut brackets = vec![None; tokens.len()];
    // Each open bracket, and whether it has a joint inside.
    let mut open: Vec<(usize, bool)> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let closes = |&mut (start, _): &mut (usize, bool)| token.is(if tokens[start].is("(") { ")" } else { "]" });
        if token.is_any(&["(", "["]) {
            open.push((at, false));
        } else if token.is("then") || (has_units && token.is("plus")) {
            open.iter_mut().for_each(|(_, is_group)| *is_group = true);
        } else if let Some((start, true)) = open.pop_if(closes) {
            brackets[start] = Some(Piece::OpenGroup(tokens[start].span));
            brackets[at] = Some(Piece::CloseGroup(token.span));
        }
    }
    brackets
}

/// The steps over a stat with a sign before its number. Its name may come after the number or before the sign.
pub fn shifts(tokens: &[Token], at: usize, lexicon: &'static Lexicon, part: Part) -> Option<Step> {
    let is_sign = |sign: &usize| {
        let number = tokens.get(sign + 1).filter(|number| number.glued && number.number().is_some());
        number.is_some() && tokens[*sign].is_any(&["+", "-"])
    };
    let sign = (at..=at + LONGEST_NAME).find(is_sign)?;
    let mut starts = sign.saturating_sub(LONGEST_NAME + 1)..=sign;
    if starts.any(|start| lexicon.words_at(tokens, start).iter().any(|(end, _)| *end > sign)) {
        return None;
    }
    let names: Vec<(&[Token], usize)> = match sign > at {
        true => vec![(&tokens[at..sign], sign + 2)],
        false => (sign + 3..=sign + 2 + LONGEST_NAME)
            .rev()
            .filter_map(|end| Some((tokens.get(sign + 2..end)?, end)))
            .collect(),
    };
    // The range of `+1..3 hull` does not have the sign as its own.
    let number = std::slice::from_ref(&tokens[sign + 1]);
    names.into_iter().filter(|_| tokens[sign].range.is_none()).find_map(|(name, end)| {
        let stat = lexicon.word(&[number, name].concat()).or_else(|| lexicon.word(&[name, number].concat()))?;
        let by = stat.given_by(stat.source, Span::to(tokens[at].span, tokens[end - 1].span));
        let shift = Element::Shift(Shift { by, is_down: tokens[sign].is("-") });
        stat.amount().map(|_| Step::bringing(Piece::Element(part, shift), end, WORD - SIGNPOST))
    })
}
