//! Questions about dice in ordinary words: `what are the odds of a 6 or an 8 with two dice`.
//!
//! | Step | Files |
//! |---|---|
//! | Its words become a few plain ones, and the harmless ones go. | `vocabulary`, `systems`, `pieces`, `strays` |
//! | Its dice and their bonuses become sums. | `dice` |
//! | Rules find the facts: keeps, rerolls, tests, tries and targets. | `rules`, `matching`, `facts` |
//! | What is left has to be the question. | `question`, `patterns`, `values`, `ask` |
//! | Dice and facts make a roll, which settles whether a number is a total or a face. | `scene`, `side`, `usual`, `owners`, `goals`, `sense`, `doubts` |
//! | It is written in the notation. | `single`, `tries`, `opposed`, `attack`, `writing` |
//!
//! Each step gives `None` for what it cannot account for, so no number, negation or comparison is ever lost.

mod ask;
mod attack;
mod cursor;
mod dice;
mod doubts;
mod facts;
mod goals;
mod matching;
mod opposed;
mod owners;
mod patterns;
mod pieces;
mod question;
mod rules;
mod scene;
mod sense;
mod side;
mod single;
mod strays;
mod systems;
mod tries;
mod usual;
mod values;
mod vocabulary;
mod writing;

use self::dice::Dice;
use self::doubts::Doubts;
use self::scene::Scene;
use self::strays::Stray;
use self::vocabulary::{ADJECTIVES, LINKS, Meaning, is_among, phrase_at};
use super::notation::{Notation, within_limits};
use crate::line::{Kind, Span, Token, is_harmless};

/// The likeliest way to take `tokens`, and then each that differs from it in one doubt.
pub fn readings(tokens: &[Token], follows_game: bool) -> Vec<Notation> {
    let Some(scene) = Scene::of(tokens, follows_game) else { return Vec::new() };
    let mut first = Doubts::default();
    let Some(likeliest) = written(&scene, &mut first) else { return Vec::new() };
    let mut found = vec![scene.notation(likeliest, first.notes.clone())];
    for (place, doubt) in first.met.iter().enumerate() {
        let mut other = Doubts::turning(place);
        if let Some(tokens) = written(&scene, &mut other) {
            found[0].notes.push(doubt.note.to_owned());
            found.push(Notation { is_unlikely: !doubt.is_toss_up, ..scene.notation(tokens, other.notes) });
        }
    }
    found
}

fn written(scene: &Scene, doubts: &mut Doubts) -> Option<Vec<Token>> {
    if attack::is_one(scene) {
        return attack::write(scene, doubts);
    }
    let text = if opposed::is_one(scene) { opposed::write(scene, doubts) } else { single::write(scene, doubts) };
    within_limits(&text?)
}

/// Whether the words that open `tokens` may change a roll or its question, and so are never only a label.
pub fn has_a_say(tokens: &[Token]) -> bool {
    match phrase_at(&Vec::from_iter(tokens.iter().take(5))) {
        Some((Meaning::Words(words), _)) => !words
            .split(' ')
            .all(|word| is_among(word, LINKS) || is_among(word, "|damage|attack|wargame|hp|chance|mean")),
        Some((Meaning::System(_), _)) => true,
        None => false,
    }
}

/// If `tokens` are plainly about plain dice, those of them that stand in the way: each is a rule that is not known here,
/// or else no word at all. There may be none.
pub fn stumbling_blocks(tokens: &[Token]) -> Option<Vec<Span>> {
    let tokens = Vec::from_iter(tokens);
    let (mut has_dice, mut rules, mut unknown, mut at) = (false, Vec::new(), Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        let (written, phrase) = (Dice::written(&tokens, at), phrase_at(&tokens[at..]));
        let length = written.as_ref().map(|(_, length)| *length).or(phrase.map(|(_, length)| length)).unwrap_or(1);
        match phrase.map(|(meaning, _)| meaning) {
            _ if written.is_some() => has_dice = true,
            Some(Meaning::Words("wargame" | "attack" | "damage" | "vs")) => return None,
            Some(Meaning::Words("telling")) => rules.push(token.span.to(tokens[at + length - 1].span)),
            Some(Meaning::System(_) | Meaning::Words("die" | "coin" | "percentile" | "sides")) => has_dice = true,
            None if token.kind == Kind::Word && !is_harmless(token) && !token.is_any(&ADJECTIVES) => {
                unknown.extend((!Stray::at(&tokens, at, false, None).is_label).then_some(token.span))
            }
            _ => {}
        }
        at += length;
    }
    has_dice.then_some(if rules.is_empty() { unknown } else { rules })
}
