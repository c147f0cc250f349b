//! What a fight needs to know of the game.

use super::data::EDITIONS;
use super::read::{self, Sheet};
use super::words::{self, AttackWord, Flag, TargetWord, Typed};
use super::{Warhammer, text};
use crate::engine::volley::{Barrage, FightWord, Fighting, Haste, LossGoal};
use crate::engine::{Description, Idle};
use crate::line::{Cause, Item, Refusal};

impl Fighting for Warhammer {
    const EXAMPLES: [&'static str; 2] = ["A3 WS3+ S4 D1", "T4 Sv3+ W2"];

    fn fight_word(word: &AttackWord) -> Option<FightWord> {
        if let AttackWord::Fight(word) = *word { Some(word) } else { None }
    }

    fn loss_goal(word: &LossGoal) -> Option<LossGoal> {
        Some(*word)
    }

    fn haste(word: &AttackWord, edition: usize) -> Option<Haste> {
        (*word == AttackWord::Flag(Flag::Charged)).then_some(EDITIONS[edition].charge)
    }

    fn outlives_its_bearer(word: &AttackWord) -> bool {
        matches!(word, AttackWord::CommandReroll | AttackWord::MiracleDie)
    }

    fn strike(mut words: Typed) -> Result<(Barrage, Sheet), Refusal> {
        for weapon in &mut words.attacks {
            if let Some(item) = weapon.items.iter().find(|item| is_barred(item.meaning)) {
                let fix = "Give each side its melee weapons, with `WS`, and ask about the rest in a line of its own.";
                return Err(item.refuse(Cause::Impossible, "is not for a fight.", fix));
            }
            if weapon.items.iter().all(|item| item.meaning != AttackWord::Flag(Flag::Melee)) {
                weapon.items.push(Self::implied("melee", weapon.span));
            }
        }
        read::resolve(&words)
    }

    fn title(sheet: &Sheet) -> String {
        text::title(sheet)
    }

    fn outline(sheet: &Sheet) -> [String; 2] {
        [text::weapons_in_outline(sheet), text::defender_words(&sheet.defender)]
    }

    fn describe_strike(strike: &Barrage, sheet: &Sheet, victim: &str) -> Description {
        Description {
            reading: text::attacks_and_target(sheet, victim).whole(),
            notes: text::notes(strike, sheet),
            remarks: text::remarks(strike, sheet),
            ..Default::default()
        }
    }

    fn idle_in_strike(word: &Item<AttackWord>, sheet: &Sheet) -> Idle {
        text::idle_in_attack(word, sheet)
    }

    fn idle_against_strike(word: &Item<TargetWord>, sheet: &Sheet) -> Idle {
        text::idle_in_target(word, sheet)
    }

    fn joined<M>(items: &[Item<M>]) -> String {
        words::joined(items)
    }
}

/// Whether the word is about shooting, or about no attack on the enemy.
fn is_barred(word: AttackWord) -> bool {
    use AttackWord::{BallisticSkill, HazardousTests, Melta, OverwatchOn, RapidFire, TankShock};
    matches!(word, BallisticSkill | HazardousTests | Melta | OverwatchOn | RapidFire | TankShock)
        || matches!(word, AttackWord::Flag(Flag::HitsOnly | Flag::Overwatch | Flag::Indirect | Flag::PlungingFire))
        || word == AttackWord::Flag(Flag::Conversion)
}
