//! Which attacks are made by one ship, and what they share.

use crate::games::armada::data::supplies::Supplies;
use crate::games::armada::data::units::Zone;
use crate::games::armada::rules::Attack;
use crate::games::armada::words::AttackWord;
use crate::line::{AttackWords, Cause, Item, Refusal};

/// A huge ship makes so many. A longer run of attacks is by ships that make two each.
const MOST_BY_ONE_SHIP: u32 = 3;
const MOST_IN_A_RUN: u32 = 24;

type Words = AttackWords<AttackWord>;

/// Where an attack stands among those of its ship.
#[derive(Debug, Clone, Copy, Default)]
pub struct Activation {
    /// How many come before it, and after it.
    pub before: usize,
    pub after: usize,
    pub fires_ahead_or_astern: bool,
}

impl Activation {
    pub fn of(ship: &[Words], place: usize) -> Self {
        let mut zones = ship.iter().map(|attack| match find(attack, |word| matches!(word, AttackWord::Zone)) {
            Some(item) => item.term::<Zone>(),
            None => find(attack, is_unit).map(|_| Zone::Front),
        });
        let fires_ahead_or_astern = ship.len() > 1 && zones.any(|zone| zone.is_some_and(|zone| zone != Zone::Side));
        Self { before: place, after: ship.len() - place - 1, fires_ahead_or_astern }
    }

    pub fn is_alone(self) -> bool {
        self.before + self.after == 0
    }
}

pub fn find(attack: &Words, wanted: fn(&AttackWord) -> bool) -> Option<&Item<AttackWord>> {
    attack.items.iter().find(|item| wanted(&item.meaning))
}

pub fn is_unit(word: &AttackWord) -> bool {
    matches!(word, AttackWord::Unit(_))
}

fn mark(attack: &Words) -> Option<&Item<AttackWord>> {
    find(attack, |word| matches!(word, AttackWord::OneShip))
}

/// The attacks of each ship or squadron. Those of a ship that makes several are not repeated.
pub fn by_ship(mut attacks: Vec<Words>) -> Result<Vec<Vec<Words>>, Refusal> {
    mark_neighbours(&mut attacks);
    let mut ships = Vec::new();
    for run in attacks.chunk_by(|a, b| mark(a).is_some() && mark(b).is_some()) {
        let Some(word) = mark(&run[0]) else {
            ships.push(run.to_vec());
            continue;
        };
        let count: u32 = run.iter().map(|attack| attack.repeat).sum();
        if count > MOST_IN_A_RUN {
            return Err(word.refuse(
                Cause::PastLimit,
                "joins too many attacks.",
                format!("Use at most {MOST_IN_A_RUN}."),
            ));
        }
        if count > MOST_BY_ONE_SHIP && count % 2 == 1 {
            let problem = format!("is on {count} attacks in a row, which do not pair off.");
            return Err(word.refuse(Cause::Impossible, problem, "Put it on two attacks for each ship."));
        }
        let singly = |attack: &Words| vec![Words { repeat: 1, ..attack.clone() }; attack.repeat as usize];
        let each: Vec<Words> = run.iter().flat_map(singly).collect();
        for ship in each.chunks(if count > MOST_BY_ONE_SHIP { 2 } else { each.len() }) {
            require_one_name(ship)?;
            ships.push(ship.to_vec());
        }
    }
    Ok(ships)
}

/// Where `one ship` is said of a single attack, it joins that to the one before it, or else to the one after.
fn mark_neighbours(attacks: &mut [Words]) {
    for place in 0..attacks.len() {
        let Some(word) = mark(&attacks[place]).cloned() else { continue };
        let sides = [place.checked_sub(1), Some(place + 1).filter(|&next| next < attacks.len())];
        let mut neighbours = sides.into_iter().flatten();
        if attacks[place].repeat > 1 || neighbours.clone().any(|other| mark(&attacks[other]).is_some()) {
            continue;
        }
        if let Some(other) = neighbours.find(|&other| attacks[other].repeat == 1) {
            attacks[other].items.push(word);
        }
    }
}

fn require_one_name(ship: &[Words]) -> Result<(), Refusal> {
    let mut names = ship.iter().filter_map(|attack| find(attack, is_unit));
    let Some(first) = names.next() else { return Ok(()) };
    match names.find(|other| other.kind() != first.kind()) {
        Some(other) => Err(other.refuse(Cause::Impossible, "is a second ship.", "Remove it, or `one ship`.")),
        None => Ok(()),
    }
}

/// Leaves to the shots of one ship only the supplies that two of them could use, and says which each may save.
pub fn share_supplies(shots: &mut [&mut Attack]) {
    let wanted: Vec<Supplies> = shots.iter().map(|shot| shot.supplies()).collect();
    let union = |sets: &[Supplies]| sets.iter().copied().fold(Supplies::NONE, Supplies::and);
    for (place, shot) in shots.iter_mut().enumerate() {
        let (earlier, later) = (union(&wanted[..place]), union(&wanted[place + usize::from(shot.repeat == 1)..]));
        shot.saves = later.among(earlier.and(wanted[place]));
        shot.keep_supplies(earlier.and(later));
    }
}

impl Attack {
    /// All that it can use up.
    pub(super) fn supplies(&self) -> Supplies {
        let effects = self.effects.iter().map(|effect| effect.supply);
        let criticals = self.criticals.iter().map(|critical| critical.supply);
        let rules = self.spent_rules.iter().map(|rule| rule.supply);
        effects.chain(criticals).chain(rules).fold(Supplies::NONE, Supplies::and)
    }

    /// Makes the use of any other supply free.
    pub(super) fn keep_supplies(&mut self, shared: Supplies) {
        for effect in &mut self.effects {
            effect.supply = effect.supply.among(shared);
        }
        for critical in &mut self.criticals {
            critical.supply = critical.supply.among(shared);
        }
        self.spent_rules.retain(|rule| rule.supply.overlap(shared));
    }
}
