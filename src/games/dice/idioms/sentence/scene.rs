//! A sentence whose dice and facts have been found, and what is made of its strays.

use super::dice::{Dice, Die, Sum, with_sums};
use super::facts::{Fact, Reroll, Target};
use super::matching::find_facts;
use super::pieces::{Item, Piece, cut, facts, has};
use super::rules::RULES;
use super::strays::Stray;
use super::systems::{Style, System};
use crate::games::dice::idioms::notation::Notation;
use crate::line::{Token, label_of, stem};

/// A line with more unknown words than this is too far from any reading to offer one.
const MOST_IGNORED: usize = 3;

pub struct Scene<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub system: Option<&'static System>,
    strays: Vec<Stray<'a>>,
    /// Whether its dice or its game are such as no wargame has.
    is_role_played: bool,
}

impl<'a> Scene<'a> {
    /// `None` unless it is about plain dice. Where it `follows_game`, only dice in notation are.
    pub fn of(tokens: &'a [Token], follows_game: bool) -> Option<Self> {
        let (pieces, strays) = cut(tokens)?;
        let mut pieces = with_sums(&pieces);
        let system = facts(&pieces).find_map(|fact| if let Fact::System(system) = fact { Some(*system) } else { None });
        let mut scene = Self { pieces: pieces.clone(), system, strays, is_role_played: false };
        let has_odd_dice = scene.dice().any(|dice| !matches!(dice.die, Die::Sides(3 | 6 | 8)));
        scene.is_role_played = system.is_some() || has_odd_dice || has(&pieces, "ac|dc|d20|hp|advantage|disadvantage");
        scene.name_marked_faces(&mut pieces);
        scene.name_opposed_pools(&mut pieces);
        if !scene.are_strays_bearable() {
            return None;
        }
        find_facts(&mut pieces, &RULES);
        scene.pieces = pieces;

        let has_other_system = scene
            .facts()
            .any(|fact| matches!(fact, Fact::System(other) if other.style != system.unwrap_or(other).style));
        let is_spelled_out = |fact: &Fact| match fact {
            Fact::Reroll(reroll) => *reroll != Reroll::Never,
            other => matches!(other, Fact::Explode(_) | Fact::Advantage(..)),
        };
        // Only in Savage Worlds is toughness a total to reach.
        let is_savage =
            scene.style() == Some(Style::Savage) || tokens.iter().any(|token| token.is_any(&["aces", "acing"]));
        let lacks_rule = scene.facts().any(|fact| *fact == Fact::InDoubt)
            || (scene.has("explained") && !scene.facts().any(is_spelled_out))
            || (!is_savage && tokens.iter().any(|token| token.is("toughness")));
        (!has_other_system
            && !lacks_rule
            && (!follows_game || (scene.is_written() && scene.strays.iter().all(|stray| stray.is_wargames))))
        .then_some(scene)
    }

    /// In `skulls are on 3 sides out of 6, chance of 2 skulls`, the skulls are successes.
    fn name_marked_faces(&mut self, pieces: &mut [Piece]) {
        if !has(pieces, "'side|'sides") || !has(pieces, "half|of|in") {
            return;
        }
        let Some(thing) = pieces.iter_mut().find(|piece| piece.is("thing")) else { return };
        self.strays.retain(|stray| stem(&stray.token.text) != stem(&thing.token.text));
        thing.item = Item::Word("hit");
    }

    /// The numbers of `Risk, 3 vs 1` and of `Shadowrun, 12 dice vs 9, who wins` are of dice.
    fn name_opposed_pools(&self, pieces: &mut [Piece]) {
        let is_counted = self.style().is_some_and(|style| style.least_success().is_some());
        if self.style() != Some(Style::Risk) && !(is_counted && has(pieces, "win|beat|mirror|'net")) {
            return;
        }
        let Some(versus) = pieces.iter().position(|piece| piece.is("vs")) else { return };
        for piece in &mut pieces[versus.saturating_sub(1)..versus + 2] {
            if let Some(count) = piece.number() {
                let dice = Dice { is_assumed: true, ..Dice::new(count, Die::Sides(6)) };
                piece.item = Item::Sum(Sum { dice: vec![(dice, false)], ..Sum::default() });
            }
        }
    }

    fn are_strays_bearable(&mut self) -> bool {
        let is_d20 = self.style() == Some(Style::D20) || self.has("ac|dc|d20|advantage|disadvantage") || self.has_d20();
        let is_written = self.is_written();
        let has_skills = matches!(self.style(), Some(Style::Under | Style::Savage)) || self.has("percent");
        for stray in &mut self.strays {
            let is_kind_of_roll = (is_d20 && stray.token.is_any(&["save", "saves", "stealth", "strength", "melee"]))
                || (self.is_role_played
                    && stray.token.is_any(&["save", "dodge", "shoot", "cast", "defense", "defence", "range"]))
                || (is_written && stray.token.is("charge"));
            if stray.is_wargames && !is_kind_of_roll && !(self.is_role_played && stray.is_label) {
                return false;
            }
            // Any word may name a skill.
            stray.is_label |= is_kind_of_roll || (has_skills && stray.names_number);
        }
        self.strays.iter().filter(|stray| !stray.is_label).count() <= MOST_IGNORED
    }

    pub fn has(&self, words: &str) -> bool {
        has(&self.pieces, words)
    }

    pub fn facts(&self) -> impl Iterator<Item = &Fact> + Clone {
        facts(&self.pieces)
    }

    pub fn dice(&self) -> impl Iterator<Item = &Dice> {
        self.pieces.iter().filter_map(Piece::sum).flat_map(|sum| &sum.dice).map(|(dice, _)| dice)
    }

    /// Whether it has dice, and says what they are.
    fn is_written(&self) -> bool {
        self.dice().next().is_some() && self.dice().all(|dice| !dice.is_assumed)
    }

    pub fn has_d20(&self) -> bool {
        self.dice().any(|dice| dice.die == Die::Sides(20))
    }

    pub fn style(&self) -> Option<Style> {
        self.system.map(|system| system.style)
    }

    pub fn has_strays(&self) -> bool {
        !self.strays.is_empty()
    }

    /// Whether a d20 is meant if the line has no dice.
    pub fn implies_d20(&self) -> bool {
        let is_cue = |fact: &Fact| {
            matches!(
                fact,
                Fact::ArmourClass(_) | Fact::Advantage(..) | Fact::Target(Target::Class, _) | Fact::Blessing { .. }
            )
        };
        let has_bonus = self.pieces.iter().any(|piece| piece.sum().is_some());
        self.facts().any(is_cue) || self.has("nat") || (self.has("d20") && has_bonus)
    }

    pub fn notation(&self, tokens: Vec<Token>, notes: Vec<String>) -> Notation {
        let (mut label, mut last) = (String::new(), None::<&Stray>);
        for (place, stray) in self.strays.iter().enumerate().filter(|(_, stray)| stray.is_label) {
            if self.strays[..place].iter().any(|earlier| earlier.token.text == stray.token.text) {
                continue;
            }
            label += last.map_or("", |last| if stray.follows(last) { " " } else { ", " });
            label += Token::spell(std::slice::from_ref(stray.token)).as_str();
            last = Some(stray);
        }
        let words = |is_wanted: &dyn Fn(&Stray) -> bool| {
            self.strays.iter().filter(|stray| is_wanted(stray)).map(|stray| stray.token.clone()).collect()
        };
        Notation {
            tokens,
            label: label_of(&label),
            notes,
            ignored: words(&|stray| !stray.is_label),
            unvouched: words(&|stray| {
                !self.is_role_played
                    && !stray.is_wargames
                    && !(stray.is_label && (self.is_written() || stray.has_article))
            }),
            is_unlikely: false,
        }
    }
}
