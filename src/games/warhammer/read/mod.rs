//! From a line's words to the barrage that they describe.

mod defender;
mod reserves;
mod table;
mod target;
mod weapon;

use super::data::{EDITIONS, Edition, TERMS};
use super::rules::{self, Defender, Lack, Target, Weapon};
use super::words::{AttackWord, Typed};
use crate::engine::Cosmetic;
use crate::engine::volley::{Armament, Barrage, LossGoal, require_few_attacks, wants_more};
use crate::line::{Cause, Refusal, Span, missing};

/// The line as it was typed.
pub struct Sheet {
    pub edition: &'static Edition,
    /// Without the idle ones, once they are known.
    pub words: Typed,
    /// With the idle ones, if there are any.
    pub all_words: Option<Typed>,
    /// One for each attack of `words`.
    pub weapons: Vec<Weapon>,
    /// Likewise.
    pub armaments: Vec<Armament>,
    pub defender: Defender,
    pub has_command_reroll: bool,
}

pub fn resolve(words: &Typed) -> Result<(Barrage, Sheet), Refusal> {
    let edition = &EDITIONS[words.edition];
    // Every word is checked before anything is found missing, so that a half line saved as a preset is sound.
    let (defender, blank) = (defender::read(words, edition), Target::default());
    let target = defender.as_ref().map_or(&blank, |defender| &defender.profiles[0]);
    let weapons = words.attacks.iter().map(|attack| weapon::read(&attack.items, target, edition));
    let mut weapons: Vec<Weapon> = weapons.collect::<Result<_, _>>()?;
    let (given, counts_hits) = (table::given(words)?, table::counts_hits(words)?);
    let defender = defender?;
    words.require_attacks(u32::MAX, "40k A10 BS3+ S4 AP-1 D1")?;
    weapons[0].given = given.as_ref().map(|(dice, _)| dice.clone());
    let in_company = words.units().flat_map(|unit| unit.iter().map(|_| unit.len() > 1));
    for (weapon, is_in_company) in weapons.iter_mut().zip(in_company) {
        weapon.holds_devastating = edition.holds_devastating && is_in_company;
    }
    let goal = LossGoal::read(&words.goal, &defender.unit, ["wounds", "W2, 5 models"])?;

    let mut items = words.attacks.iter().flat_map(|attack| &attack.items);
    let has_command_reroll = items.any(|item| item.meaning == AttackWord::CommandReroll);
    let wants_more = wants_more(&goal);
    let mut barrage = Barrage::new(defender.unit.clone(), goal, has_command_reroll, &TERMS);
    barrage.facings = defender.facings.clone();
    barrage.reserves.extend(reserves::read(words, &defender.unit)?);
    barrage.rolls_saves_singly = !edition.sorts_saves;
    if weapons.iter().any(|weapon| weapon.hazardous_tests.is_some()) && weapons.iter().any(Weapon::harms_an_enemy) {
        let problem = "Hazardous tests harm the unit that takes them, so they cannot share a target with attacks.";
        return Err(Cause::Impossible.because(problem, "Ask about them in a line of their own."));
    }
    let (mut attacks, mut armaments) = (0, Vec::new());
    for (place, (attack, weapon)) in words.attacks.iter().zip(&weapons).enumerate() {
        let volleys =
            rules::volleys(weapon, &defender, edition, wants_more).map_err(|lack| lacking(lack, attack.span))?;
        let given = given.as_ref().filter(|_| place == 0);
        given.map_or(Ok(()), |given| table::check_given(&volleys[0][0], given, &defender.unit, &barrage.reserves))?;
        let each: u32 = volleys.iter().map(|versions| versions[0].most_attacks().max(1)).sum();
        attacks += u64::from(each) * u64::from(attack.repeat);
        require_few_attacks(attacks, attack.span)?;

        let kind = weapons.iter().position(|other| other.is_like(weapon)).unwrap_or(place);
        let names = vec![Armament::name(attack, place, weapons.len())];
        armaments.push(Armament { names, kind, copies: if given.is_some() { 1 } else { attack.repeat }, volleys });
    }
    let mut first = 0;
    for unit in words.units() {
        // A weapon whose dice have fallen is finished before any other is picked.
        let (begun, rest) = armaments[first..first + unit.len()].split_at(usize::from(first == 0 && given.is_some()));
        let salvos: Vec<&[Armament]> = [begun, rest].into_iter().filter(|weapons| !weapons.is_empty()).collect();
        if weapons[first].holds_devastating {
            barrage.add_holding_unit(&salvos);
        } else {
            barrage.add_unit(&salvos);
        }
        first += unit.len();
    }
    barrage.drop_idle_reserves();
    for weapon in &mut weapons {
        weapon.holds_devastating &= !barrage.holds_too_many;
    }
    (barrage.counts_hits, barrage.profile_words) = (counts_hits, Cosmetic(table::profile_words(&words.target)));
    barrage.tied_words = Cosmetic(table::tied_words(&words.target));
    Ok((
        barrage,
        Sheet { edition, words: words.clone(), all_words: None, weapons, armaments, defender, has_command_reroll },
    ))
}

fn lacking(lack: Lack, span: Span) -> Refusal {
    match lack {
        Lack::Attacks => missing(span, "This weapon", "number of attacks", "A10"),
        Lack::HitRoll => {
            missing(span, "This weapon", "roll to hit", "BS3+").or_else("write `WS3+`, `hit 3+` or `torrent`")
        }
        Lack::WoundRoll => missing(span, "This weapon", "roll to wound", "wound 4+").or_else("give `S4` with `vs T4`"),
        Lack::SimplerMortals => Cause::Impossible.at(
            span,
            "This damage roll cannot be taken as mortal wounds together with the rest of the line.",
            "Give the weapon one damage die or a fixed damage, and any other mortal wounds a fixed number.",
        ),
        Lack::Toughness => {
            missing(span, "The target", "toughness", "vs T4").or_else("write `wound 4+` for the strength")
        }
    }
}
