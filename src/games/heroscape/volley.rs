//! Attacks on a target that does not take a turn of its own.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use num_bigint::BigUint;

use super::aim::{Aims, Tally};
use super::profile::Profile;
use super::split::Split;
use super::squad::Squad;
use super::turn::{self, Position, TurnOdds};
use crate::exact::{Budget, Dist, Exhausted, chain, cost};
use crate::games::{Question, Stop, Table};
use crate::line::Refusal;
use crate::report::number::counted;
use crate::report::{Analysis, Figure, Outcome, Spread};

/// In a longer volley the attackers' wounds are not counted, since every count would be a state of its own.
const MOST_TURNS_COUNTED: u32 = 12;
const PASSES_OVER_THE_RESULT: usize = 8;

/// So many turns, each by a fresh side of one kind.
pub struct Wave {
    pub profile: Profile,
    pub attackers: Squad,
    pub is_mortal: bool,
    pub turns: u32,
}

pub struct Volley {
    pub waves: Vec<Wave>,
    pub target: Squad,
    pub target_is_mortal: bool,
    pub aims: Aims,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Toll {
    target: Squad,
    /// In a long volley, only whether there are any.
    attackers_wounds: u32,
    attacker_destroyed: bool,
}

impl Volley {
    fn start(&self) -> Toll {
        Toll { target: self.target.clone(), attackers_wounds: 0, attacker_destroyed: false }
    }

    fn turns(&self) -> u32 {
        self.waves.iter().map(|wave| wave.turns).sum()
    }

    fn strikes_back(&self) -> bool {
        self.waves.iter().any(|wave| wave.profile.counter)
    }

    fn tally(&self, toll: &Toll) -> Tally {
        Tally::of(&self.target, &toll.target)
    }

    /// A side that splits its dice is the whole volley. Gives its plans and its dice.
    fn split(&self) -> Option<(Split<'_>, u32)> {
        let profile = &self.waves.first()?.profile;
        Some((Split::new(profile, &self.target, &self.aims), profile.split?))
    }

    /// A target that cannot fall is the same to every turn, so its wounds are left to [`Self::summed_tolls`].
    fn tolls(&self, budget: &Budget) -> Result<Dist<Toll>, Exhausted> {
        let most_wounds = if self.turns() <= MOST_TURNS_COUNTED { u32::MAX } else { 1 };
        let mut tolls = Dist::certain(self.start());
        for wave in &self.waves {
            let (mut odds, mut known) = (TurnOdds::new(&wave.profile), BTreeMap::new());
            let step = |toll: &Toll| {
                if toll.target.is_destroyed() {
                    return Ok(None);
                }
                let positions = match known.entry(toll.target.clone()) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        new.insert(odds.after([wave.attackers.clone(), toll.target.clone()], budget)?.held(budget)?)
                    }
                };
                let after = |(position, weight): (&Position, &BigUint)| {
                    let mut next = toll.after(wave, position);
                    if !self.target_is_mortal {
                        next.target = self.target.clone();
                    }
                    (Toll { attackers_wounds: next.attackers_wounds.min(most_wounds), ..next }, weight.clone())
                };
                Ok(Some(Dist::weighted(positions.iter().map(after))))
            };
            tolls = budget.scratch(|| chain::within(tolls, wave.turns, budget, step))?.states;
        }
        Ok(tolls)
    }

    /// Where no figure can fall, the turns are independent and their wounds simply add.
    fn summed_tolls(&self, budget: &Budget) -> Result<Dist<Toll>, Exhausted> {
        let one_turn = |wave: &Wave| {
            let positions =
                TurnOdds::new(&wave.profile).after([wave.attackers.clone(), self.target.clone()], budget)?;
            Ok((positions.map(|[_, target]| i64::from(target.wounds)).held(budget)?, wave.turns))
        };
        let wounds = Dist::sum_of(self.waves.iter().map(one_turn).collect::<Result<_, Exhausted>>()?, budget)?;
        budget.spend(wounds.len(), cost::LOOKUP)?;
        Ok(wounds.map(|&wounds| {
            let mut toll = self.start();
            toll.target.wound(wounds as u32);
            toll
        }))
    }

    /// `backlash` has the attackers' side of the toll.
    fn figures(&self, tolls: &Dist<Toll>, backlash: &Dist<Toll>) -> Vec<Figure> {
        let mut figures = vec![Figure::chance("wound", "wound", tolls.chance(|toll| toll.target.wounds > 0))];
        if self.target_is_mortal {
            figures.push(Figure::chance("kill", "kill", tolls.chance(|toll| toll.target.is_destroyed())));
        }
        if self.target.figures() > 1 {
            let kills = tolls.mean_of(|toll| self.tally(toll).kills.into());
            figures.push(Figure::amount("figures_destroyed", "figures destroyed", kills));
        }
        let wounded = backlash.chance(|toll| toll.attackers_wounds > 0);
        figures.push(Figure::chance(
            "attacker_wounded",
            if self.strikes_back() { "attacker wounded" } else { "" },
            wounded,
        ));
        if self.strikes_back() && self.turns() <= MOST_TURNS_COUNTED {
            let wounds = backlash.mean_of(|toll| toll.attackers_wounds.into());
            figures.push(Figure::amount("attacker_wounds", "its mean wounds", wounds));
        }
        if self.waves.iter().any(|wave| wave.profile.counter && wave.is_mortal) {
            let destroyed = backlash.chance(|toll| toll.attacker_destroyed);
            figures.push(Figure::chance("attacker_destroyed", "an attacker destroyed", destroyed));
        }
        figures
    }
}

impl Toll {
    /// With one more turn of `wave`, which ended in this position.
    fn after(&self, wave: &Wave, [attackers, target]: &Position) -> Self {
        Self {
            target: target.clone(),
            attackers_wounds: self.attackers_wounds + attackers.wounds,
            attacker_destroyed: self.attacker_destroyed || attackers.figures() < wave.attackers.figures(),
        }
    }
}

impl Question for Volley {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let (tolls, choice) = match self.split() {
            Some((mut split, dice)) => {
                let ends = split.ends(dice, &self.target, budget)?;
                (
                    ends.map(|end| Toll { target: end.clone(), ..self.start() }),
                    split.choice(dice, &self.target, budget)?,
                )
            }
            None if self.target_is_mortal => (self.tolls(budget)?, None),
            None => (self.summed_tolls(budget)?, None),
        };
        budget.spend(PASSES_OVER_THE_RESULT * tolls.len(), cost::multiply(tolls.bits(), 1))?;
        let is_apart = self.strikes_back() && !self.target_is_mortal && self.split().is_none();
        let backlash = is_apart.then(|| self.tolls(budget)).transpose()?;
        let figures = self.figures(&tolls, backlash.as_ref().unwrap_or(&tolls));
        let measure = Spread::new("wounds", tolls.map(|toll| self.aims.row(&self.tally(toll))));
        let goal = self.aims.goal(("deal", "wound"), "destroy the target");
        Ok(Analysis { choice, ..Analysis::new(measure, goal, figures) })
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        let turns = self.waves.iter().flat_map(|wave| std::iter::repeat_n(wave, wave.turns as usize));
        let (mut toll, is_single) = (self.start(), self.turns() == 1);
        for (number, wave) in (1..).zip(turns) {
            let whose = if is_single { String::new() } else { format!("#{number} ") };
            let position = match self.split() {
                Some((mut split, dice)) => [wave.attackers.clone(), split.roll(dice, table, budget)?],
                None => {
                    turn::roll(&wave.profile, [wave.attackers.clone(), toll.target.clone()], &whose, table, budget)?
                }
            };
            toll = toll.after(wave, &position);
        }
        let tally = self.tally(&toll);
        let mut words = counted(tally.count, "wound", "wounds");
        if tally.target_destroyed {
            words += ": target destroyed";
        } else if tally.kills > 0 {
            words += &format!(": {} destroyed", counted(tally.kills, "figure", "figures"));
        }
        if toll.attackers_wounds > 0 {
            let falls = if toll.attacker_destroyed { " and loses a figure" } else { "" };
            words += &format!("; the attacker takes {}{falls}", toll.attackers_wounds);
        }
        Ok(Outcome { result: tally.count.into(), words, goal_met: self.aims.met(&tally) })
    }
}
