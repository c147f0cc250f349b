//! What a fight needs to know of the game.

use super::read::{self, Sheet};
use super::words::{GoalWord, TargetWord, Typed, WeaponWord};
use super::{Sigmar, text};
use crate::engine::volley::{Barrage, FightWord, Fighting, LossGoal};
use crate::engine::{Description, Idle};
use crate::line::{Cause, Item, Refusal};

impl Fighting for Sigmar {
    const EXAMPLES: [&'static str; 2] = ["2/3+/3+/1/1", "save 4+, health 2"];

    fn fight_word(word: &WeaponWord) -> Option<FightWord> {
        if let WeaponWord::Fight(word) = *word { Some(word) } else { None }
    }

    fn loss_goal(word: &GoalWord) -> Option<LossGoal> {
        if let GoalWord::Loss(goal) = *word { Some(goal) } else { None }
    }

    fn outlives_its_bearer(word: &WeaponWord) -> bool {
        *word == WeaponWord::Beast
    }

    fn strike(mut words: Typed) -> Result<(Barrage, Sheet), Refusal> {
        let is_barred = |item: &&Item<WeaponWord>| matches!(item.meaning, WeaponWord::Test(..));
        if let Some(item) = words.attacks.iter().flat_map(|weapon| &weapon.items).find(is_barred) {
            return Err(item.refuse(Cause::Impossible, "is not for a fight.", "Ask about it in a line of its own."));
        }
        words.target.retain(|item| item.meaning != TargetWord::AgainstShooting);
        let (setup, sheet) = read::resolve(&words)?;
        Ok((setup.harm.expect("a section with no test does damage").barrage, sheet))
    }

    fn title(_: &Sheet) -> String {
        text::TITLE.to_owned()
    }

    fn outline(sheet: &Sheet) -> [String; 2] {
        text::outline(sheet)
    }

    fn describe_strike(_: &Barrage, sheet: &Sheet, victim: &str) -> Description {
        text::describe(sheet, victim)
    }

    fn idle_in_strike(word: &Item<WeaponWord>, sheet: &Sheet) -> Idle {
        text::idle_in_attack(word, sheet)
    }

    fn idle_against_strike(word: &Item<TargetWord>, sheet: &Sheet) -> Idle {
        match word.meaning {
            TargetWord::AgainstShooting => Idle::Because("it is for shooting"),
            _ => text::idle_in_target(word, sheet),
        }
    }
}
