//! What a player should know about how the words were taken: which changed nothing, and what was assumed.
//!
//! A word changes nothing if the line's dice are the same without it. Trying that for each word
//! covers every cap, clash and edition without a list of cases.

use super::edition::{Edition, Indirect, WeaponTypes};
use super::read::Attack;
use super::rules;
use super::target::Target;
use super::weapon::Weapon;
use super::words::{AttackWord, Flag, Keyword, TargetWord};
use crate::exact::{Budget, Exhausted};
use crate::line::{Item, quote};
use crate::report::number::listed;

/// Working out one weapon's dice, and each further way to play them.
const WEAPON_WORK: u64 = 4_000;
const WAY_WORK: u64 = 200;

/// A line's words, sorted into those that count and those that do not.
pub struct Review<'a> {
    pub weapons: Vec<Vec<&'a Item<AttackWord>>>,
    pub target: Vec<&'a Item<TargetWord>>,
    /// As the notes name them.
    idle: Vec<String>,
}

impl<'a> Review<'a> {
    pub fn of(
        attacks: &[Attack<'a>],
        target_words: &'a [Item<TargetWord>],
        target: &Target,
        edition: &Edition,
        wants_more: bool,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        for attack in attacks {
            let ways = attack.volleys.iter().flat_map(|volley| &volley.stages).map(|stage| stage.ways.len() as u64);
            budget.spend(attack.words.items.len() + target_words.len(), WEAPON_WORK + WAY_WORK * ways.sum::<u64>())?;
        }
        let is_same = |attack: &Attack, items: &[&Item<AttackWord>], target: &Target| {
            let weapon = Weapon::read(items, target, edition);
            let volleys =
                weapon.and_then(|weapon| rules::volleys(&weapon, target, edition, wants_more, attack.words.span));
            volleys.is_ok_and(|volleys| volleys == attack.volleys)
        };

        let (mut weapons, mut idle) = (Vec::new(), Vec::new());
        for (place, attack) in attacks.iter().enumerate() {
            let is_plain = |item: &Item<AttackWord>| needs_no_note(item, &attack.weapon);
            let (counting, spare) = sorted(&attack.words.items, is_plain, |items| is_same(attack, items, target));
            let whose = if attacks.len() > 1 { format!(" on weapon {}", place + 1) } else { String::new() };
            idle.extend(spare.into_iter().map(|word| word + &whose));
            weapons.push(counting);
        }

        let names_keywords =
            attacks.iter().flat_map(|attack| &attack.words.items).any(|item| item.term::<Keyword>().is_some());
        let is_plain = |item: &Item<TargetWord>| match item.meaning {
            TargetWord::Keyword => names_keywords,
            TargetWord::Save | TargetWord::NoSave | TargetWord::WoundsLeft | TargetWord::WoundsLost => true,
            _ => false,
        };
        let (target, spare) = sorted(target_words, is_plain, |items| {
            Target::read(items, edition).is_ok_and(|other| {
                other.unit == target.unit
                    && attacks.iter().zip(&weapons).all(|(attack, items)| is_same(attack, items, &other))
            })
        });
        idle.extend(spare);
        Ok(Self { weapons, target, idle })
    }

    pub fn notes(&self, attacks: &[Attack], target: &Target, edition: &Edition) -> Vec<String> {
        let mut notes = Vec::new();
        for (attack, items) in attacks.iter().zip(&self.weapons) {
            for note in items.iter().filter_map(|item| assumption(item, &attack.weapon, edition)) {
                if !notes.contains(&note) {
                    notes.push(note);
                }
            }
        }
        if !self.idle.is_empty() {
            notes.push(format!("No effect on these dice: {}.", listed(self.idle.clone())));
        }
        let has_weapon = |test: fn(&Attack) -> bool| attacks.iter().any(test);
        if target.models.is_none() && has_weapon(|attack| attack.weapon.blast > 0) {
            notes.push("Blast and Cleave need the size of the target, as in `10 models`.".to_owned());
        }
        if target.models.is_some() && target.unit.wounds.is_none() {
            notes.push("To count models slain, give their wounds, as in `W1`.".to_owned());
        }
        notes
    }
}

/// The items that count, and the quoted others. Of two that do the same, the first counts.
fn sorted<M>(
    items: &[Item<M>],
    is_plain: impl Fn(&Item<M>) -> bool,
    is_same: impl Fn(&[&Item<M>]) -> bool,
) -> (Vec<&Item<M>>, Vec<String>) {
    let (mut counting, mut idle) = (Vec::from_iter(items), Vec::new());
    for place in (0..items.len()).rev().filter(|&place| !is_plain(&items[place])) {
        let item = counting.remove(place);
        if is_same(&counting) {
            let is_repeat = counting[..place].iter().any(|earlier| earlier.spelled == item.spelled);
            idle.insert(0, format!("{}{}", if is_repeat { "a second " } else { "" }, quote(&item.spelled)));
        } else {
            counting.insert(place, item);
        }
    }
    (counting, idle)
}

/// Whether `item` is a stat that the reading shows anyway, or confirms what would be assumed.
fn needs_no_note(item: &Item<AttackWord>, weapon: &Weapon) -> bool {
    let minds_moving = [Flag::Heavy, Flag::Assault, Flag::Indirect].into_iter().any(|flag| weapon.has(flag));
    match item.meaning {
        AttackWord::Damage | AttackWord::BareDamage | AttackWord::CommandReroll | AttackWord::Flag(Flag::Melee) => true,
        AttackWord::Ap => weapon.ap == Some(0),
        AttackWord::Flag(Flag::HalfRange | Flag::LongRange) => weapon.melta.is_some() || weapon.rapid_fire.is_some(),
        AttackWord::Flag(Flag::Stationary | Flag::Moved | Flag::Advanced) => minds_moving,
        AttackWord::Flag(Flag::Charged | Flag::DidNotCharge) => weapon.has(Flag::Lance),
        _ => false,
    }
}

/// What was taken for granted about a word that counts, and how to say otherwise.
fn assumption(item: &Item<AttackWord>, weapon: &Weapon, edition: &Edition) -> Option<String> {
    let says = |flags: &[Flag]| flags.iter().any(|&flag| weapon.has(flag));
    let is_classic = edition.weapon_types == WeaponTypes::Classic;
    let says_movement = says(&[Flag::Stationary, Flag::Moved, Flag::Advanced]);
    let (assumed, otherwise) = match item.meaning {
        AttackWord::RapidFire if is_classic && item.quantity().is_some() => {
            ("doubles the attacks given, whatever its number, within half range", "long range")
        }
        AttackWord::Melta | AttackWord::RapidFire if !says(&[Flag::HalfRange]) => ("assumes half range", "long range"),
        AttackWord::Flag(Flag::Heavy) if !says_movement && is_classic => ("assumes that the unit moved", "stationary"),
        AttackWord::Flag(Flag::Heavy) if !says_movement => ("assumes that the unit stayed still", "moved"),
        AttackWord::Flag(Flag::Assault) if !says_movement => ("assumes that the unit advanced", "moved"),
        AttackWord::Flag(Flag::Lance) if !says(&[Flag::Charged]) => ("assumes a charge", "did not charge"),
        AttackWord::Flag(Flag::Indirect) if edition.indirect == Indirect::HitPenalty => {
            ("assumes an unseen target", "visible")
        }
        AttackWord::Flag(Flag::Indirect) if !says(&[Flag::Spotted]) => {
            ("assumes that no friendly unit sees the target", "spotted")
        }
        AttackWord::RerollOnes => {
            return Some("`reroll 1s` is read as hit rolls; `reroll wound 1s` is the other.".to_owned());
        }
        _ => return None,
    };
    Some(format!("{} {assumed}; if not, add `{otherwise}`.", quote(&item.spelled)))
}
