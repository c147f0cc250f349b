//! The line in plain words.

use super::phrases::damage_dice;
use crate::games::warmachine::data::abilities::Quirk;
use crate::games::warmachine::read::{AttackSheet, Attacker, Sheets};
use crate::games::warmachine::rules::{Count, Moment, Move, Reroll, Setup, State, Toss};
use crate::games::warmachine::words::TargetWord;
use crate::line::Stat;
use crate::report::Summary;
use crate::report::number::{counted, listed};

impl Sheets {
    pub(super) fn summary(&self, setup: &Setup) -> Summary {
        let attackers: Vec<String> =
            self.attackers.iter().map(|attacker| self.attacker_words(attacker, setup)).collect();
        let game = format!("Warmachine {}", self.edition.name);
        Summary::new(attackers.join("; then "), format!("{}.", self.target_words(setup))).in_game(&game)
    }

    /// What the reading has after its summary.
    pub(super) fn aim(setup: &Setup) -> &'static str {
        let spends = setup.models.iter().any(|model| model.focus > 0 || model.rerolls > 0) || setup.target.camp > 0;
        let rolls = setup.weapons.iter().flat_map(|weapon| [weapon.profile.attack, weapon.profile.damage]);
        let rerolls = rolls.flatten().any(|roll| roll.reroll == Reroll::Any);
        if (spends || rerolls) && !setup.goal.is_set() { " Choices aim at the mean." } else { "" }
    }

    fn attacker_words(&self, attacker: &Attacker, setup: &Setup) -> String {
        let attacks = attacker.attacks.clone().map(|place| self.attack_words(place, attacker, setup));
        let attacks = attacks.collect::<Vec<_>>().join(", then ");
        let rerolls = (attacker.rerolls > 0).then(|| counted(attacker.rerolls, "reroll", "rerolls"));
        let Some((currency, points)) = attacker.pool else {
            let shared = if self.attacks[attacker.attacks.start].repeat > 1 { " in all" } else { "" };
            return attacks + &rerolls.map(|rerolls| format!(" with {rerolls}{shared}")).unwrap_or_default();
        };
        let charge = if attacker.pays_to_charge { " (1 pays for the charge)" } else { "" };
        let supplies = listed([format!("{points} {}{charge}", currency.name())].into_iter().chain(rerolls));
        format!("a {} with {supplies} makes {attacks}", if attacker.is_warjack { "warjack" } else { "model" })
    }

    fn attack_words(&self, place: usize, attacker: &Attacker, setup: &Setup) -> String {
        let sheet = &self.attacks[place];
        let reach = sheet.reach.get().map(|reach| format!("{} ", reach.name())).unwrap_or_default();
        let count = match sheet.shots().map(|shots| (sheet.repeat / u32::from(shots.most()), shots)) {
            None => counted(sheet.repeat, &format!("{reach}attack"), &format!("{reach}attacks")),
            Some((1, shots)) => format!("{shots} {reach}attacks"),
            Some((times, shots)) => format!("{times} × {shots} {reach}attacks"),
        };
        let stats = [&sheet.stat, &sheet.pow, &sheet.strength]
            .into_iter()
            .filter_map(Stat::given)
            .map(|stat| capitals(&stat.spelled));
        let abilities = sheet.abilities.given().iter().map(|taken| {
            let is_opening = matches!(taken.value.0.kind, Quirk::Charge | Quirk::FirstOnly) && sheet.repeat > 1;
            let scope = if attacker.pool.is_some() { " on the first" } else { " on each" };
            format!("{}{}", taken.spelled, if is_opening { scope } else { "" })
        });
        let elements = sheet.elements.iter().map(|element| element.spelled.clone());
        let words: Vec<String> = stats.chain(abilities).chain(elements).chain(state_words(sheet)).collect();
        let words = if words.is_empty() { String::new() } else { format!(" at {}", words.join(", ")) };
        format!("{count}{words} ({})", self.dice_words(place, attacker, setup))
    }

    /// What the first such attack needs and rolls, against the target as it starts.
    fn dice_words(&self, place: usize, attacker: &Attacker, setup: &Setup) -> String {
        let sheet = &self.attacks[place];
        let at = State { weapon: self.weapon_id(place, true), stance: setup.target.stance, ..State::default() };
        let attack = match setup.toss(&at, Move::Roll) {
            Some(Toss::Attack { hand, needs }) if self.must_roll(sheet, attacker) => Some(match needs {
                _ if hand.kept == 0 => "no dice to hit with".to_owned(),
                _ if needs <= hand.kept.into() => format!("{hand} misses only on all 1s"),
                _ if needs <= i32::from(hand.kept) * 6 => format!("{needs}+ on {hand}"),
                _ if hand.kept > 1 => format!("{hand} hits only on all 6s"),
                _ => format!("{hand} cannot hit"),
            }),
            _ if sheet.has.is_given() || sheet.damage_rolled.is_given() => None,
            _ => Some("hits automatically".to_owned()),
        };
        let damage = damage_dice(setup, &State { moment: Moment::Damage, ..at }, Move::Roll);
        let damage = damage.map_or("no damage".to_owned(), |dice| format!("damage {dice}"));
        let damage = (setup.measure == Count::Damage || attack.is_none()).then_some(damage);
        attack.into_iter().chain(damage).collect::<Vec<_>>().join("; ")
    }

    fn target_words(&self, setup: &Setup) -> String {
        let stat = |name: &str, stat: &Stat<(i32, i32)>| match stat.get()? {
            (base, 0) => Some(format!("{name} {base}")),
            (base, more) => Some(format!("{name} {base}+{more}")),
        };
        let others = self.target_words.iter().filter_map(|item| match item.meaning {
            TargetWord::Def | TargetWord::Arm | TargetWord::DefAndArm => None,
            TargetWord::Camp(_) => self.target.camp.get().map(|(currency, points)| {
                let is_armour = points > 0 && self.target.target.camp == 0;
                format!("{points} {} {}", currency.name(), if is_armour { "added to ARM" } else { "to spend" })
            }),
            _ => Some(capitals(&item.spelled)),
        });
        let unlimited =
            (setup.measure == Count::Damage && setup.target.boxes.is_none()).then(|| "no box limit".to_owned());
        let stats = [stat("DEF", &self.target.def), stat("ARM", &self.target.arm)].into_iter().flatten();
        let words: Vec<String> = stats.chain(others).chain(unlimited).collect();
        if words.is_empty() { String::new() } else { format!(" against {}", words.join(", ")) }
    }
}

fn state_words(sheet: &AttackSheet) -> impl Iterator<Item = String> {
    let has = sheet.has.given().map(|has| has.spelled.as_str()).or(sheet.damage_rolled.given().map(|_| "has hit"));
    let has = has.map(|has| format!("{} {has}", if sheet.repeat > 1 { "of which the first" } else { "which" }));
    let total = sheet.damage_rolled.get().map(|total| format!("with damage dice of {total}"));
    sheet.is_blast().then(|| "blast".to_owned()).into_iter().chain(has).chain(total)
}

/// Writes stats in capitals, as the cards do.
fn capitals(words: &str) -> String {
    let is_stat = |word| ["mat", "rat", "pow", "p+s", "str", "def", "arm"].contains(&word);
    let words = words.split(' ').map(|word| if is_stat(word) { word.to_uppercase() } else { word.to_owned() });
    words.collect::<Vec<_>>().join(" ")
}
