//! From a line's words to its [`Setup`].

mod attack;
mod attacker;
mod effect;
mod gather;
mod goal;
mod printed;
mod reply;
mod sheet;
mod ships;
mod target;
mod trim;

pub use attack::AttackSheet;
pub use attacker::Fire;
pub use reply::ReplySheet;
pub use sheet::Sheet;
pub use target::TargetSheet;

use self::reply::{Gunner, own_words};
use self::ships::{Activation, find, is_unit};
use super::data::cards::Edition;
use super::data::units::Size;
use super::rules::{Attack, Count, Event, Setup, Target};
use super::words::{Aim, AttackWord, TargetWord, asks_for_return_fire};
use crate::engine::Cosmetic;
use crate::line::{AttackWords, Refusal, Words, missing, require_at_most};

const MOST_ATTACKS: u32 = 1_000;

type Typed = Words<AttackWord, TargetWord, Aim>;

pub fn resolve(words: &Typed) -> Result<(Setup, Sheet), Refusal> {
    let edition = [Edition::Revised, Edition::First][words.edition];
    let (mut target, said) = Target::read(&words.target)?;
    let mut sheet = Sheet {
        attacks: Vec::new(),
        replies: Vec::new(),
        said,
        asks_for_return_fire: asks_for_return_fire(words),
        notes: Vec::new(),
        has_points: words.has_points,
        has_added_points: words.has_added_points,
    };
    if let Some((unit, _)) = said.unit.filter(|_| !said.is_listed) {
        sheet.notes.extend(printed::uncounted(unit));
    }
    let attacks = read_attacks(words, &target, edition, &mut sheet)?;
    let counts_hull = words.goal.iter().any(|item| matches!(item.meaning, Aim::Hull | Aim::HalfPoints));
    let says_net = words.attacks.iter().any(|attack| find(attack, |word| matches!(word, AttackWord::Net)).is_some());
    let measure = match (says_net && attacks.iter().any(|attack| attack.reply.is_some()), counts_hull) {
        (true, _) => Count::Net,
        (false, true) => Count::HullDamage,
        (false, false) => Count::Damage,
    };
    let (goal, accuracies_wanted) = goal::read(&words.goal, &target, measure == Count::Net)?;
    if target.size != Some(Size::Huge) && words.goal.iter().any(|item| matches!(item.meaning, Aim::HalfPoints)) {
        sheet.notes.push("Only a huge ship gives half points for half of its hull.".to_owned());
    }
    words.require_attacks(MOST_ATTACKS, "armada 3 red, 2 blue")?;
    require_at_most(attacks.iter().map(|attack| attack.repeat).sum(), MOST_ATTACKS)?;

    target.discards |= goal.needs(Event::Destroyed);
    let typed = Cosmetic(target.clone());
    let return_fire = Cosmetic(sheet.asks_for_return_fire.then(|| said.return_fire(attacks[0].attacker)));
    let mut setup =
        Setup { edition, attacks, target, measure, counts_hull, goal, accuracies_wanted, typed, return_fire };
    trim::trim(&mut setup, &sheet);
    Ok((setup, sheet))
}

/// Each attack with the fire that answers it. `sheet` gains theirs.
fn read_attacks(words: &Typed, target: &Target, edition: Edition, sheet: &mut Sheet) -> Result<Vec<Attack>, Refusal> {
    let (mut attacks, defender) = (Vec::<Attack>::new(), (target, sheet.said));
    let gunner =
        sheet.asks_for_return_fire.then(|| Gunner::read(&words.target, words.target_span(), defender, edition));
    let gunner = gunner.transpose()?;
    let must_survive = words.goal.iter().any(|item| matches!(item.meaning, Aim::Survive));
    let mut last_name = None;
    for ship in ships::by_ship(completed(words))? {
        for (place, typed) in ship.iter().enumerate() {
            let setting = (edition, Activation::of(&ship, place));
            let (mut attack, attack_sheet) = Attack::read(typed, defender, setting, &mut sheet.notes)?;
            let name = find(typed, is_unit).map(|item| item.place);
            let is_second_arc = ship.len() == 1 && name.is_some() && name == last_name;
            if is_second_arc && attacks.last().is_some_and(|last| last.supplies().overlap(attack.supplies())) {
                sheet.notes.push("Each arc has its cards afresh; add `one ship` to spend them once.".to_owned());
            }
            last_name = name;

            let answer = match &gunner {
                Some(gunner) => gunner.reply((&attack, &attack_sheet), &own_words(&ship, place), &mut sheet.notes)?,
                None => None,
            };
            let (mut reply, mut reply_sheet) = answer.unzip();
            if let (Some(reply), Some(reply_sheet), true) = (&mut reply, &mut reply_sheet, must_survive) {
                if reply.target.hull.is_none() {
                    return Err(missing(typed.span, "The attacker", "hull", "own hull 4").or_else("name it"));
                }
                (reply.target.discards, reply_sheet.attacker.discards) = (true, true);
            }
            attack.reply = reply.map(Box::new);
            attacks.push(attack);
            sheet.attacks.push(attack_sheet);
            sheet.replies.push(reply_sheet);
        }
    }
    Ok(attacks)
}

/// The attacks, each with the words that the rest of the line gives it.
fn completed(words: &Typed) -> Vec<AttackWords<AttackWord>> {
    let (mut attacks, mut named) = (words.attacks.clone(), None);
    for attack in &mut attacks {
        // In `cr90 a front then side`, the second arc is the same ship's.
        match find(attack, |word| matches!(word, AttackWord::Unit(_) | AttackWord::Dice)) {
            None if find(attack, |word| matches!(word, AttackWord::Zone)).is_some() => {
                attack.items.extend(named.clone())
            }
            _ => named = find(attack, is_unit).cloned(),
        }
        for item in &words.target {
            if let TargetWord::Everywhere(word) = item.meaning {
                attack.items.push(item.meaning_instead(word));
            }
        }
        // Counter answers only a squadron, so that is what attacks unless the line says otherwise.
        let counter = words.target.iter().find(|item| matches!(item.meaning, TargetWord::Counter));
        if let Some(counter) = counter
            && find(attack, says_who_attacks).is_none()
        {
            attack.items.push(counter.meaning_instead(AttackWord::Squadron));
        }
    }
    attacks
}

fn says_who_attacks(word: &AttackWord) -> bool {
    use AttackWord::{Ignition, OneShip, Range, Ship, Unit, Zone};
    matches!(word, Unit(_) | Ship | Zone | OneShip | Ignition | Range)
}
