//! `no cover` says nothing that a line would not assume, unless the line has cover.

use crate::games::game_of;
use crate::line::{Cause, Part, Presets, Refusal, Rewording, quote};
use crate::service::interpret::shape;

/// The refusal of a rewording that has what it denies, be it typed or brought by a name.
pub fn contradiction(rewording: &Rewording, presets: &Presets) -> Option<Refusal> {
    rewording.denials.iter().find_map(|(denial, words)| {
        let whole = shape(&rewording.line, &[], presets).ok()?;
        let (game, versus) = (game_of(&whole), if denial.part == Part::Target { "vs " } else { "" });
        let side = shape(&format!("{}{versus}{words}", game.prefix(whole.edition())), &[], presets).ok()?;
        let sections = match denial.part {
            Part::Target => Vec::from_iter(side.target),
            _ => side.attacks.into_iter().map(|attack| attack.words).collect(),
        };
        let lexicon = game.lexicons()[denial.part as usize];
        let word = sections.iter().find_map(|section| lexicon.word_like(&denial.kind, &section.tokens))?;
        let problem = format!("{} contradicts {}.", quote(&denial.typed), quote(word));
        Some(Cause::Impossible.because(problem, "Keep one of them. To leave out what a name brings, type its stats."))
    })
}
