//! Sums up many best moves as a few rules of thumb.

use std::collections::BTreeMap;

use crate::engine::narration::Narration;
use crate::engine::pool::{DiceSet, Face, Pool, Telling, wording};
use crate::engine::walk::{Deed, Ranked, Walk};
use crate::report::Side;
use crate::report::number::{capitalised, listed};

const MOST_RULES: usize = 10;
/// Below this share of its chances a move is not worth a rule.
const RARELY: f64 = 0.08;
const USUALLY: f64 = 0.5;

/// A face, or none for a new die, with the words that follow it.
type Objects = BTreeMap<(Option<Face>, String), f64>;

/// How one card, token or kind of move is used.
#[derive(Default)]
struct Habit {
    made: f64,
    /// The weight of the positions in which it was possible and nothing was done.
    declined: f64,
    /// Summed over `made`: how many moves came before it.
    lateness: f64,
    /// The weight of the positions in which each face showed.
    showing: BTreeMap<Face, f64>,
    /// For each verb, in the order met, the weight of the positions in which each thing was its object.
    objects: Vec<(&'static str, Objects)>,
    dice: Option<&'static DiceSet>,
}

/// An attack, whether the move is the defender's, its name, and how often that was used before.
type Key = (usize, bool, String, usize);

#[derive(Default)]
pub struct Habits(BTreeMap<Key, Habit>);

/// What a rule of thumb calls a move; `None` for one that spends nothing.
fn name<R: Narration>(walk: &Walk<R>, deed: &Deed<R>) -> Option<String> {
    match deed {
        Deed::Use(each, changes, _) => match &each.telling {
            Telling::Purpose(purpose) => Some(purpose.clone()),
            Telling::Fixed(words) if changes.is_empty() && each.card.is_some() => Some(words.clone()),
            _ => each.card.clone(),
        },
        Deed::Move(made, _) => {
            let text = walk.rules.move_text(&walk.at.state, made);
            (!text.passes).then_some(text.group)
        }
    }
}

impl Habits {
    /// `used` has the names of the moves made earlier in the attack, and gains this one's.
    pub fn record<R: Narration>(
        &mut self,
        walk: &Walk<R>,
        side: Side,
        moves: &[Ranked<R>],
        weight: f64,
        used: &mut Vec<(Side, String)>,
    ) {
        let (dice, pool) = walk.pool().map_or((None, Pool::default()), |(dice, _, pool)| (Some(dice), pool));
        let best = name(walk, &moves[0].deed);
        // A pool's cards are used one after another, so making one move declines no other.
        let mut names: Vec<String> = match &best {
            Some(best) if dice.is_some() => vec![best.clone()],
            _ => moves.iter().filter_map(|each| name(walk, &each.deed)).collect(),
        };
        names.sort();
        names.dedup();
        for name in names {
            let is_made = best.as_ref() == Some(&name);
            let times = used.iter().filter(|(by, earlier)| *by == side && *earlier == name).count();
            let habit =
                self.0.entry((walk.rules.attack_at(&walk.at.state), side == Side::Defender, name, times)).or_default();
            pool.iter().for_each(|(face, _)| *habit.showing.entry(face).or_default() += weight);
            habit.dice = dice;
            if !is_made {
                habit.declined += weight;
                continue;
            }
            habit.made += weight;
            habit.lateness += weight * used.len() as f64;
            let (Deed::Use(each, changes, _), Some(dice)) = (&moves[0].deed, dice) else { continue };
            for change in changes.iter().filter(|_| !matches!(each.telling, Telling::Purpose(_))) {
                let (verb, after) = wording::verb(dice, change.face, change.fate, 2);
                if habit.objects.iter().all(|(known, _)| *known != verb) {
                    habit.objects.push((verb, BTreeMap::new()));
                }
                let objects = habit.objects.iter_mut().filter(|(known, _)| *known == verb);
                objects.for_each(|(_, objects)| *objects.entry((change.face, after.clone())).or_default() += weight);
            }
        }
        used.extend(best.map(|best| (side, best)));
    }

    /// In the order of play. `before` is how many attacks come earlier, if attacks need numbers.
    pub fn rules(&self, attack_noun: &str, before: Option<usize>) -> Vec<String> {
        let mut habits: Vec<(&Key, &Habit)> = self.0.iter().filter(|(_, habit)| habit.share() >= RARELY).collect();
        let most = habits.iter().map(|(_, habit)| habit.made).fold(0.0, f64::max);
        habits.retain(|(_, habit)| habit.made >= most / 50.0);
        habits.sort_by(|(a, x), (b, y)| {
            (a.0, a.1).cmp(&(b.0, b.1)).then((x.lateness / x.made).total_cmp(&(y.lateness / y.made)))
        });
        let rule = |&((attack, is_defenders, name, times), habit): &(&Key, &Habit)| {
            let is_repeated = habits.iter().any(|(key, _)| (key.0, &key.2) == (*attack, name) && key.3 > 0);
            let turn = if is_repeated { ["first", "second", "third"].get(*times).unwrap_or(&"later") } else { "" };
            let parts = [
                before.map(|before| format!("{attack_noun} {}", before + attack + 1)),
                is_defenders.then(|| "defender".to_owned()),
                Some(if turn.is_empty() { name.clone() } else { format!("{name}, {turn} time") }),
            ];
            let parts: Vec<String> = parts.into_iter().flatten().map(|part| capitalised(&part)).collect();
            format!("{}: {}", parts.join(" · "), habit.words())
        };
        habits.iter().take(MOST_RULES).map(rule).collect()
    }
}

impl Habit {
    fn share(&self) -> f64 {
        self.made / (self.made + self.declined)
    }

    fn words(&self) -> String {
        let clauses: Vec<String> =
            self.objects.iter().filter_map(|(verb, objects)| self.clause(verb, objects)).collect();
        match self.share() {
            _ if !clauses.is_empty() => clauses.join("; "),
            0.95.. => "whenever you can".to_owned(),
            USUALLY.. => "usually".to_owned(),
            _ => "now and then".to_owned(),
        }
    }

    /// "reroll red blanks, and sometimes black hits".
    fn clause(&self, verb: &str, objects: &Objects) -> Option<String> {
        let dice = self.dice?;
        let rate = |((face, after), weight): (&(Option<Face>, String), &f64)| {
            let chances = face.map_or(self.made, |face| self.showing.get(&face).copied().unwrap_or(*weight));
            ((face.map_or("", |face| dice.name(face, 2)), after.clone()), weight / chances)
        };
        let mut rates: Vec<((&str, String), f64)> = objects.iter().map(rate).collect();
        rates.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Neighbours that go on alike say so once: "blanks and eyes to hits".
        let between = |low: f64, high: f64| -> Vec<String> {
            let found: Vec<_> =
                rates.iter().filter(|(_, rate)| (low..high).contains(rate)).map(|(words, _)| words).collect();
            let words = |(place, (name, after)): (usize, &&(&str, String))| {
                let is_repeated = found.get(place + 1).is_some_and(|next| next.1 == *after);
                format!("{name} {}", if is_repeated { "" } else { after }).trim().to_owned()
            };
            found.iter().enumerate().map(words).collect()
        };
        let (usual, occasional) = (between(USUALLY, f64::MAX), between(RARELY, USUALLY));
        let spared =
            self.showing.keys().map(|&face| dice.name(face, 2).to_owned()).filter(|name| !usual.contains(name));
        let spared: Vec<String> = spared.collect();
        Some(match (usual.len(), occasional.len()) {
            (0, 0) => return None,
            (0, _) => format!("sometimes {verb} {}", listed(occasional)),
            (3.., 0) if verb == "reroll" && spared.len() == 1 => format!("reroll anything but {}", spared[0]),
            (_, 0) => format!("{verb} {}", listed(usual)),
            _ => format!("{verb} {}, and sometimes {}", listed(usual), listed(occasional)),
        })
    }
}
