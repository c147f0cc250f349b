//! Why a word changes nothing, where the player may have meant something by it.

use crate::engine::Idle;
use crate::games::bloodbowl::data::{Skill, Trait};
use crate::games::bloodbowl::setup::{Setup, Step};
use crate::games::bloodbowl::words::TurnWord as Word;
use crate::line::Item;

pub fn idle_in_step(word: &Item<Word>, setup: &Setup) -> Idle {
    match word.meaning {
        Word::Skill(Skill::Tackle) => Idle::Because("a dodge away from it is `from tackle`"),
        Word::Skill(Skill::Dauntless) if !has_strengths(setup) => Idle::Because("it needs `st 3 vs st 5`"),
        Word::Skill(Skill::DirtyPlayer | Skill::SneakyGit) if !has_foul(setup) => Idle::Because("it is for a `foul`"),
        Word::Skill(Skill::StandFirm | Skill::Decay) => Idle::Because("the target's skills go after `vs`"),
        Word::Trait(_) if setup.rolled.is_some() => Idle::Because("its test comes before the dice that are given"),
        Word::Trait(Trait::TakeRoot) => Idle::Because("it only stops a player from moving"),
        Word::Fumble => Idle::Because("it matters only to a pass that `may scatter`"),
        _ => on_either_side(word, setup),
    }
}

pub fn idle_in_target(word: &Item<Word>, setup: &Setup) -> Idle {
    match word.meaning {
        Word::Skill(Skill::Decay) => Idle::Because("it needs a goal such as `for dead`"),
        Word::Trait(_) => Idle::Because("only the acting player's trait is tested, and goes before `vs`"),
        _ => on_either_side(word, setup),
    }
}

fn on_either_side(word: &Item<Word>, setup: &Setup) -> Idle {
    match word.meaning {
        Word::Assists if word.amount() == Some(0) => Idle::Expected,
        Word::Assists if !has_strengths(setup) && !has_foul(setup) => {
            Idle::Because("assists count in a `foul`, or in a block by `st`")
        }
        _ => Idle::Noted,
    }
}

fn has_strengths(setup: &Setup) -> bool {
    setup.steps.iter().filter_map(Step::block).any(|block| block.strengths.is_some())
}

fn has_foul(setup: &Setup) -> bool {
    setup.steps.iter().any(Step::is_foul)
}
