//! Star Wars: Armada.

mod attack;
mod battle;
mod cards;
mod damage;
mod dice;
mod goal;
mod phases;
mod points;
mod target;
#[cfg(test)]
mod tests;
mod tokens;
mod units;
mod words;

use std::sync::Arc;

use self::attack::Attack;
use self::battle::{ACCURACY_COUNT, ALL_DAMAGE, Battle, HULL_DAMAGE, KILL, SPENT};
use self::cards::{AttackRule, CriticalEffect, Defence};
use self::dice::Colour;
use self::goal::{ACCURACIES, Aim, CRIT, crit_of};
use self::target::Target;
use self::tokens::{TokenKind, Wear};

use self::words::{GRAMMAR, TargetWord};
use super::duel::{Detail, Duel, Engagement};
use super::{Chapter, Game, Understood};
use crate::exact::Budget;
use crate::line::{Cause, Dialect, Refusal, Shape};
use crate::play::Outlook;
use crate::report::{Analysis, Figure, Spread};

pub static GAME: Game = Game {
    title: "Star Wars: Armada",
    topic: "armada",
    dialect: Dialect {
        names: &["armada", "star wars armada", "swa"],
        editions: &[&["1.5"], &["1.0"]],
        names_with_then: &[],
    },
    examples: &[
        ("armada 3 red, 2 blue, 3 black, leading shots", "How hard does this arc hit?"),
        ("armada 3 red, 2 blue for accuracy", "Will I get an accuracy?"),
        ("armada 2 red blank, blue hit, leading shots", "What do I reroll?"),
        ("armada 4 red then 2 red, 1 blue vs brace, evade", "What gets past the tokens?"),
        ("armada isd ii front, leading shots, medium vs cr90 a side for kill", "Can I destroy it?"),
        ("armada 6x y-wing, bcc", "What do my bombers do for their points?"),
    ],
    shrink_hint: "Use fewer dice, effects or attacks, or leave out the goal.",
    glossary: || Chapter::all(GRAMMAR.lexicons()),
    read,
};

const MOST_ATTACKS: u32 = 1_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edition {
    Revised,
    First,
}

pub struct Line {
    edition: Edition,
    attacks: Vec<Attack>,
    target: Target,
    aim: Aim,
}

fn read(shape: &Shape, _: &Budget) -> Result<Understood, Refusal> {
    let mut parsed = GRAMMAR.read(shape)?;
    let spelled = parsed.spelled();
    for item in &parsed.target {
        if let TargetWord::Everywhere(word) = item.meaning {
            parsed.attacks.iter_mut().for_each(|attack| attack.items.push(item.meaning_instead(word)));
        }
    }
    let edition = [Edition::Revised, Edition::First][shape.edition()];
    let (target, mut notes) = (Target::read(&parsed.target)?, Vec::new());
    let attacks = parsed.attacks.iter().map(|attack| Attack::read(attack, &target, edition, &mut notes));
    let attacks: Vec<Attack> = attacks.collect::<Result<_, _>>()?;
    let line = Line { edition, attacks, aim: Aim::read(&parsed.goal, &target)?, target };
    if line.attacks.is_empty() {
        return Err(Cause::Incomplete.because("There is no attack.", "Add one, as in `armada 3 red, 2 blue`."));
    }
    if line.attacks.iter().map(|attack| attack.repeat).sum::<u32>() > MOST_ATTACKS {
        return Err(Cause::PastLimit.because("The line has too many attacks.", format!("Use at most {MOST_ATTACKS}.")));
    }
    notes.extend(line.idle_words());
    let points = line.points();
    if points.is_some() && shape.points.is_none() {
        notes.extend(line.uncharged_cards(shape.added_points > 0));
    }
    Ok(Understood { spelled, reading: line.reading(), notes, points, question: Box::new(Duel::new(Arc::new(line))) })
}

impl Line {
    fn discards(&self) -> bool {
        self.target.discards || self.aim.kill
    }

    /// Whether each attack can be solved alone.
    fn is_independent(&self) -> bool {
        !self.target.has_state() && !self.aim.has_goal()
    }

    fn reaches_other_zones(&self) -> bool {
        let mut effects = self.attacks.iter().flat_map(|attack| &attack.criticals).map(|critical| critical.2);
        effects.any(|effect| matches!(effect, CriticalEffect::Concussion | CriticalEffect::Ion))
    }

    fn reading(&self) -> String {
        let attacks: Vec<&str> = self.attacks.iter().map(|attack| attack.reading.as_str()).collect();
        let edition = GAME.dialect.editions[self.edition as usize][0];
        let mut reading = format!("Armada {edition}: {}, against {}.", attacks.join("; then "), self.target.reading());
        if !self.target.tokens.and(self.target.locked).is_empty() && !self.target.is_stopped {
            reading += if self.target.is_greedy {
                " Tokens are locked and spent by habit"
            } else {
                " Both sides play their best"
            };
            reading += if self.discards() {
                "; exhausted tokens may be discarded."
            } else {
                "; each token is spent at most once."
            };
        }
        reading
    }

    /// Notes on what the rest of the line leaves without effect.
    fn idle_words(&self) -> Vec<String> {
        let (target, any) = (&self.target, |test: &dyn Fn(&Attack) -> bool| self.attacks.iter().any(test));
        let has_rule = |rule| any(&|attack| attack.has(rule));
        let is_idle =
            |card| target.cards.has(card) && !any(&|attack| self.interferences(attack).any(|(c, _)| c == card));
        let has_token_rule = [
            AttackRule::NamesToken,
            AttackRule::RedirectOneEach,
            AttackRule::RedirectOneInAll,
            AttackRule::WeakensBrace,
            AttackRule::OneToken,
            AttackRule::OneExhaustedToken,
            AttackRule::NoExhaustedToken,
        ]
        .into_iter()
        .any(has_rule);
        let has_tokens = !target.tokens.and(target.locked).is_empty();
        let needs_tokens = [Defence::Countermeasures, Defence::Admonition].map(|card| (card, has_tokens));
        let needs_kind = [
            (Defence::Thermal, target.has(TokenKind::Brace)),
            (Defence::Projectors, target.has(TokenKind::Redirect)),
            (Defence::Mothma, target.has(TokenKind::Evade)),
            (Defence::Foresight, target.has(TokenKind::Evade) || target.has(TokenKind::Redirect)),
            (Defence::IonCannons, !is_idle(Defence::IonCannons)),
            (Defence::Dodge, !is_idle(Defence::Dodge)),
        ];
        let idle_cards =
            needs_tokens.into_iter().chain(needs_kind).filter(|&(card, applies)| target.cards.has(card) && !applies);
        let notes = [
            (has_token_rule && !has_tokens, "The target has no tokens for the attacker's cards to hinder."),
            (!has_tokens && (target.is_greedy || target.discards), "The target has no tokens to spend."),
            (
                has_tokens
                    && !self.discards()
                    && (has_rule(AttackRule::NamesToken) || has_rule(AttackRule::OneExhaustedToken)),
                "Intel Officer and Avenger matter only with `discards` or `for kill`.",
            ),
            (
                !self.discards() && target.tokens.iter().any(|token| token.wear == Wear::Exhausted),
                "An exhausted token is spent only with `discards` or `for kill`.",
            ),
            (
                target.has(TokenKind::Redirect) && target.shields.others == [0; 3],
                "Redirect needs shields to move damage to, as in `adjacent 2/2`.",
            ),
            (target.has(TokenKind::Contain) && self.aim.sights & CRIT == 0, "Contain is spent only `for crit`."),
            (target.has(TokenKind::Salvo), "Salvo's return fire is not counted."),
            (
                target.has(TokenKind::Evade) && any(&|attack| self.evasions(attack).is_empty()),
                "In 1.0 evade does nothing up close.",
            ),
            (
                target.has(TokenKind::Evade) && any(&|attack| self.outsizes(attack)),
                "The target is smaller, so it may discard evade to affect one more die.",
            ),
        ];
        let notes = notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned());
        notes.chain(idle_cards.map(|(card, _)| format!("{} does not apply here.", card.name()))).collect()
    }
}

impl Engagement for Arc<Line> {
    type Contest = Battle;
    const HAS_FINE_FIGURES: bool = true;

    fn contests(&self, detail: Detail) -> Vec<(Battle, u32)> {
        let battle = |attacks| Battle { line: self.clone(), attacks, detail };
        let repeats = self.attacks.iter().map(|attack| attack.repeat).enumerate();
        if self.is_independent() {
            return repeats.map(|(place, repeat)| (battle(vec![place]), repeat)).collect();
        }
        vec![(battle(repeats.flat_map(|(place, repeat)| vec![place; repeat as usize]).collect()), 1)]
    }

    fn attack_count(&self) -> usize {
        self.attacks.iter().map(|attack| attack.repeat as usize).sum()
    }

    fn has_goal(&self) -> bool {
        self.aim.has_goal()
    }

    fn analysis(&self, outlook: Outlook, detail: Detail) -> Analysis {
        let (target, mut figures) = (&self.target, Vec::new());
        let label = |is_shown: bool, label: &str| if is_shown { label.to_owned() } else { String::new() };
        if let Some(hull) = target.hull {
            let kill = match self.is_independent() {
                true => outlook.joint.chance(|(damage, _)| *damage >= hull.into()),
                false => outlook.chance(KILL),
            };
            figures.push(Figure::chance("kill", label(!self.aim.kill, "destroyed"), kill));
        }
        let shows_hull = target.has_shields() && !self.aim.counts_hull;
        figures.push(Figure::amount(
            "damage",
            label(self.aim.counts_hull, "all damage"),
            outlook.mean_amount(ALL_DAMAGE),
        ));
        figures.push(Figure::amount("hull_damage", label(shows_hull, "hull damage"), outlook.mean_amount(HULL_DAMAGE)));
        if detail == Detail::Figures {
            let sight = |key: &str, name: &str, bit: u8| {
                let chance = outlook.chance(bit.ilog2());
                Figure::chance(key, label(!num_traits::Zero::is_zero(&chance), name), chance)
            };
            figures.extend([sight("accuracy", "accuracy", ACCURACIES), sight("crit", "critical", CRIT)]);
            figures.extend(Colour::EACH.map(|colour| {
                let name = label(colour == Colour::Black, "black crit");
                sight(&format!("{}_crit", colour.name()), &name, crit_of(Some(colour)))
            }));
            if !self.attacks.iter().any(|attack| self.disturbs(attack)) {
                figures.push(Figure::amount("accuracies", "", outlook.mean_amount(ACCURACY_COUNT)));
            }
        }
        let spent =
            |kind: TokenKind| Figure::chance(format!("{}_spent", kind.name()), "", outlook.chance(SPENT + kind as u32));
        figures.extend(TokenKind::EACH.into_iter().filter(|&kind| target.has(kind)).map(spent));
        Analysis::new(Spread::new(self.aim.measure(), outlook.joint), self.aim.goal(), figures)
    }

    fn result(&self, measure: i64, _: i64) -> String {
        format!("{measure} {}", self.aim.measure())
    }
}
