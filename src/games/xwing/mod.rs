//! Star Wars: X-Wing.

mod abilities;
mod dice;
mod dogfight;
mod figures;
mod phases;
mod ship;
mod shot;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use self::abilities::{ABILITIES, Price, Special, Token};
use self::dice::Die;
use self::dogfight::Dogfight;
use self::figures::{Aim, Mark};
use self::ship::Ship;
use self::shot::{Shot, Source};
use self::words::{GRAMMAR, GoalWord, ShipWord};
use super::duel::{Detail, Duel, Engagement};
use super::{Chapter, Game, Understood};
use crate::exact::Budget;
use crate::line::{Cause, Dialect, ParsedAttack, Refusal, Shape};
use crate::play::{Outlook, Pool, Side};
use crate::report::number::{counted, listed};
use crate::report::{Analysis, Spread};

pub static GAME: Game = Game {
    title: "Star Wars: X-Wing",
    topic: "xwing",
    dialect: Dialect {
        names: &["xwing", "star wars x-wing", "xw"],
        editions: &[
            &["2e", "2.0", "2.5", "2nd edition", "second edition"],
            &["1e", "1.0", "1st edition", "first edition"],
        ],
        names_with_then: &[],
    },
    examples: &[
        ("xwing 3 dice, focus vs 2 dice, evade", "What will this shot do?"),
        ("xwing 2 hits, 1 blank, lock then 3 dice, focus, same ship", "Do I spend the lock now?"),
        ("xwing 3 hits vs rolled 1 evade/1 eye, focus", "What should the defender do?"),
        ("xwing 3x 3 dice, focus vs 2 dice, focus, 2 shields, 3 hull for kill", "Do three shots destroy it?"),
    ],
    shrink_hint: "Use fewer attacks, tokens or abilities.",
    glossary: || Chapter::all(GRAMMAR.lexicons()),
    read,
};

const MOST_ATTACKS: usize = 1_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edition {
    Second,
    First,
}

pub struct Line {
    edition: Edition,
    shots: Vec<Shot>,
    /// Each attack's place among the shots.
    order: Vec<usize>,
    target: Option<Ship>,
    aim: Aim,
    /// Those with a figure: each that applies in some shot, then each that does nothing in this edition.
    abilities: Vec<(Side, usize)>,
}

fn read(shape: &Shape, _: &Budget) -> Result<Understood, Refusal> {
    let parsed = GRAMMAR.read(shape)?;
    let edition = [Edition::Second, Edition::First][shape.edition()];
    let target = shape.target.as_ref().map(|_| Ship::read(&parsed.target, Die::Defence, edition)).transpose()?;
    let everywhere =
        || parsed.target.iter().filter(|item| matches!(item.meaning, ShipWord::Range | ShipWord::Obstructed));
    let attackers = parsed.attacks.iter().map(|attack| {
        Ship::read(&attack.items.iter().chain(everywhere()).cloned().collect::<Vec<_>>(), Die::Attack, edition)
    });
    let attackers: Vec<Ship> = attackers.collect::<Result<_, _>>()?;
    let aim = Aim::read(&parsed.goal, target.as_ref())?;
    let mut line = Line { edition, shots: Vec::new(), order: Vec::new(), target, aim, abilities: Vec::new() };
    let (mut notes, mut readings) = (Vec::new(), Vec::new());
    for (attack, attacker) in parsed.attacks.iter().zip(&attackers) {
        readings.push(line.add(attack, attacker, &mut notes)?);
    }
    if line.order.is_empty() {
        return Err(Cause::Incomplete.because("There is no attack.", "Add one, as in `xwing 3 dice, focus`."));
    }
    let sides = attackers.iter().map(|ship| (Side::Attacker, ship));
    for (side, ship) in sides.chain(line.target.iter().map(|ship| (Side::Defender, ship))) {
        for &place in &ship.abilities {
            if !ABILITIES[place].acts(edition, side == Side::Defender) && !line.abilities.contains(&(side, place)) {
                line.abilities.push((side, place));
            }
        }
    }
    let ion_goal = parsed.goal.iter().find(|item| matches!(item.meaning, GoalWord::Ion));
    if let Some(item) = ion_goal.filter(|_| !line.has_ion_weapon()) {
        return Err(item.refuse(Cause::Incomplete, "needs an ion weapon.", "Add one, as in `xwing ion cannon`."));
    }
    notes.extend(line.target.iter().flat_map(|target| line.idle_words(Side::Defender, target, &line.shots)));
    let against = line.target.as_ref().map_or("no defence".to_owned(), |target| {
        let rolled = target.has_rolled().then(|| format!("a roll of {}", target.shown_words()));
        let agility = target.dice.or((!target.has_rolled()).then_some(0)).map(|dice| format!("agility {dice}"));
        let (dice, belongings) = (listed(rolled.into_iter().chain(agility)), listed(target.belongings()));
        if belongings.is_empty() { dice } else { format!("{dice}, with {belongings}") }
    });
    let edition = GAME.dialect.editions[shape.edition()][0];
    Ok(Understood {
        spelled: parsed.spelled(),
        reading: format!("X-Wing {edition}: {}, against {against}.", readings.join("; then ")),
        notes,
        points: None,
        question: Box::new(Duel::new(Arc::new(line))),
    })
}

impl Line {
    /// Adds an attack with its repeats, and returns its reading.
    fn add(
        &mut self,
        attack: &ParsedAttack<ShipWord>,
        attacker: &Ship,
        notes: &mut Vec<String>,
    ) -> Result<String, Refusal> {
        if attacker.dice.is_none() && !attacker.has_rolled() && attacker.weapon.is_none() {
            return Err(Cause::Incomplete.at(
                attack.span,
                "This attack has no dice.",
                "Add some, as in `3 dice`, or a weapon.",
            ));
        }
        let is_defence_rolled = self.order.is_empty() && self.target.as_ref().is_some_and(Ship::has_rolled);
        if is_defence_rolled && (!attacker.has_rolled() || attacker.dice.is_some()) {
            let problem = "The defence dice are rolled, but these attack dice are not.";
            return Err(Cause::Impossible.at(attack.span, problem, "Give their results, as in `2 hits, 1 crit`."));
        }
        let mut shot = Shot::new(attacker, self.target.as_ref(), self.edition, notes);
        shot.tracks_lock |= shot.is_same_ship && self.shots.last().is_some_and(|last| last.tracks_lock);
        if shot.is_same_ship && attack.repeat > 1 && shot.tokens != [0; 5] {
            notes.push("Each repeat brings its own tokens; to share them, use `then` with `same ship`.".to_owned());
        } else if shot.is_same_ship && self.order.is_empty() && attack.repeat == 1 {
            notes.push("`same ship` on the first attack has nothing to inherit.".to_owned());
        }
        if is_defence_rolled && attacker.tokens != [0; 5] {
            notes.push("The defence dice are rolled, so the attack dice can no longer be modified.".to_owned());
        }
        notes.extend(self.idle_words(Side::Attacker, attacker, std::slice::from_ref(&shot)));
        self.abilities.extend(shot.applied.iter().filter(|new| !self.abilities.contains(new)).collect::<Vec<_>>());

        let second = shot.has(Special::Twin).then(|| {
            let afresh = attacker.weapon.map_or(0, |(dice, _)| dice);
            let pool =
                if attacker.has_rolled() { Pool::default().with(Die::Attack.unrolled(), afresh) } else { shot.pool };
            let mut second = shot.clone();
            (second.pool, second.tokens, second.is_same_ship) = (pool, [0; 5], true);
            second
        });
        let times = if attack.repeat > 1 {
            format!("{} of ", counted(attack.repeat, "attack", "attacks"))
        } else {
            String::new()
        };
        let reading = format!("{times}{}", shot.reading);
        // The first shot stands alone, since only it can meet dice that are already rolled.
        let repeats = attack.repeat as usize - usize::from(is_defence_rolled);
        for times in is_defence_rolled.then_some(1).into_iter().chain([repeats]).filter(|&times| times > 0) {
            let first = self.shots.len();
            self.shots.extend(std::iter::once(shot.clone()).chain(second.clone()));
            self.order.extend((0..times).flat_map(|_| first..self.shots.len()));
        }
        if self.order.len() > MOST_ATTACKS {
            return Err(
                Cause::PastLimit.because("The line has too many attacks.", format!("Use at most {MOST_ATTACKS}."))
            );
        }
        Ok(reading)
    }

    fn has_ion_weapon(&self) -> bool {
        self.shots.iter().any(|shot| shot.has(Special::Ion) || shot.has(Special::OneIonToken))
    }

    fn is_defence_rolled(&self, shot: usize) -> bool {
        shot == 0 && self.target.as_ref().is_some_and(Ship::has_rolled)
    }

    /// Notes on the words of one side that the rest of the line leaves without effect.
    fn idle_words(&self, side: Side, ship: &Ship, shots: &[Shot]) -> Vec<String> {
        let (mut notes, edition) = (Vec::new(), GAME.dialect.editions[self.edition as usize][0]);
        for &place in &ship.abilities {
            let ability = &ABILITIES[place];
            let mut effects =
                shots.iter().flat_map(|shot| &shot.effects).filter(|effect| effect.source == Source::Ability(place));
            let unpaid = effects.find_map(|effect| match effect.price {
                Price::Spend(token) if ship.tokens[token as usize] == 0 && !ship.is_same_ship => Some(token),
                _ => None,
            });
            let guesses = shots.iter().any(|shot| shot.source_of(Special::Guess) == Some(place));
            let lacks_calculate = self.edition == Edition::Second && ship.tokens[Token::Calculate as usize] == 0;
            let unpaid = unpaid.or((guesses && lacks_calculate).then_some(Token::Calculate));
            if let Some(remark) = ability.remark(self.edition) {
                notes.push(format!("In {edition} {} {remark}.", ability.name));
            } else if !shots.iter().any(|shot| shot.applied.contains(&(side, place))) {
                notes.push(format!("{} does not apply here.", ability.name));
            } else if let Some(token) = unpaid {
                notes.push(format!("{} needs a `{}` to spend.", ability.name, token.name()));
            } else if !ability.editions.contains(edition) {
                notes.push(format!("{} is played by its {} text.", ability.name, ability.editions));
            }
        }
        let has =
            |name: &str| shots.iter().flat_map(|shot| &shot.applied).any(|(_, place)| ABILITIES[*place].name == name);
        let idle = [
            (
                side == Side::Attacker && ship.tokens[Token::Evade as usize] > 0 && !has("Juke"),
                "An attacker's evade token does nothing.",
            ),
            (
                ship.shields > 0 && ship.hull.is_none() && !has("Plasma Torpedoes"),
                "Shields limit damage only together with `hull`.",
            ),
            (ship.primary.is_some() && !has("Guidance Chips"), "`primary` matters only to Guidance Chips."),
            (
                ship.skill.is_some() && !(has("Predator") && self.edition == Edition::First),
                "Pilot skill matters only to Predator in 1e.",
            ),
            (
                ship.abilities.is_empty() && ship.bullseye.or(ship.out_of_arc).is_some(),
                "Arcs matter only to abilities.",
            ),
            (
                has("Trick Shot") && side == Side::Attacker && !ship.is_obstructed,
                "Add `obstructed` for the defender's extra die.",
            ),
        ];
        notes.extend(idle.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned()));
        notes
    }

    /// Whether each attack can be solved alone.
    fn is_independent(&self) -> bool {
        let has_state = self.target.as_ref().is_some_and(|target| {
            let has_charges = self.shots.iter().any(|shot| {
                let is_charged =
                    shot.effects.iter().any(|effect| effect.owner == Side::Defender && effect.price == Price::Charge);
                is_charged || shot.has(Special::Stealth) || shot.has(Special::Guess)
            });
            has_charges || target.tokens != [0; 5] || target.hull.is_some() || target.shields > 0 || target.strain > 0
        });
        !has_state && !self.aim.has_goal() && !self.shots.iter().any(|shot| shot.is_same_ship)
    }
}

impl Engagement for Arc<Line> {
    type Contest = Dogfight;
    const HAS_FINE_FIGURES: bool = false;

    fn contests(&self, _: Detail) -> Vec<(Dogfight, u32)> {
        let dogfight = |attacks| Dogfight { line: self.clone(), attacks };
        if !self.is_independent() {
            return vec![(dogfight(0..self.order.len()), 1)];
        }
        let runs = self.order.chunk_by(|a, b| a == b).scan(0, |start, run| {
            let first = std::mem::replace(start, *start + run.len());
            Some((dogfight(first..first + 1), run.len() as u32))
        });
        runs.collect()
    }

    fn attack_count(&self) -> usize {
        self.order.len()
    }

    fn has_goal(&self) -> bool {
        self.aim.has_goal()
    }

    fn analysis(&self, outlook: Outlook, _: Detail) -> Analysis {
        let figures = figures::of(self, &outlook);
        Analysis::new(Spread::new("damage", outlook.joint), self.aim.goal(), figures)
    }

    fn first_tie_names(&self) -> Option<[&'static str; 2]> {
        self.has_ion_weapon().then_some(["ion token", "ion tokens"])
    }

    fn result(&self, measure: i64, ion_tokens: i64) -> String {
        let health = self.target.as_ref().and_then(|target| Some(i64::from(target.hull? + target.shields)));
        let mut words = format!("{measure} damage");
        if self.has_ion_weapon() {
            words += &format!(", {}", counted(ion_tokens, "ion token", "ion tokens"));
        }
        if health == Some(measure) {
            words += ", destroyed";
        }
        words
    }
}
