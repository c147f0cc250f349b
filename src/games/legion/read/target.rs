//! What the target has, whichever attack it meets.

use super::numbers::{only_if, total};
use crate::engine::Health;
use crate::games::legion::dice::Colour;
use crate::games::legion::setup::{Guardian, MOST, Target, Token};
use crate::games::legion::words::TargetWord;
use crate::line::{Cause, Item, Refusal, Stat};
use crate::report::Hue;

const MOST_GUARDIANS: usize = 4;

pub fn read(items: &[Item<TargetWord>], has_later_attack: bool) -> Result<Target, Refusal> {
    let count = |word| total(items, word);
    let (mut die, mut courage, mut guardians) = (Stat::default(), Stat::default(), Vec::new());
    for item in items {
        match item.meaning {
            TargetWord::Die(colour) => die.give(item, colour)?,
            TargetWord::Courage => courage.give_number(item, 1..=MOST)?,
            TargetWord::Guardian { .. } if guardians.len() == MOST_GUARDIANS => {
                let fix = format!("Use at most {MOST_GUARDIANS}.");
                return Err(item.refuse(Cause::PastLimit, "is one guardian too many.", fix));
            }
            TargetWord::Guardian { surges } => guardians.push(guardian(item, surges)?),
            _ => {}
        }
    }
    let health = Health::read(items, |word| if let TargetWord::Health(it) = word { Some(*it) } else { None }, "mini")?;
    // A roll leaves a target with wounds to a next attack.
    let may_be_attacked_again = has_later_attack || health.wounds.is_some();
    let (rolls, has_surge_to_block, courage) = (die.is_given(), count(TargetWord::SurgeToBlock)? > 0, courage.get());

    let mut suppression = count(TargetWord::Suppression)?;
    if suppression == 0 && count(TargetWord::Suppressed)? > 0 {
        suppression = courage.unwrap_or(0);
    }
    let mut danger_sense = only_if(rolls, count(TargetWord::DangerSense)?);
    if !may_be_attacked_again {
        danger_sense = danger_sense.min(suppression);
    }
    let token = |token| count(TargetWord::Token(token));
    let surges = only_if(rolls && !has_surge_to_block, token(Token::Surge)?);
    Ok(Target {
        die: die.get(),
        extra_dice: if rolls { count(TargetWord::MoreDice)? as i8 - count(TargetWord::FewerDice)? as i8 } else { 0 },
        has_surge_to_block: rolls && has_surge_to_block,
        luck: only_if(rolls, count(TargetWord::Luck)?),
        has_block: rolls && !has_surge_to_block && count(TargetWord::Block)? > 0,
        has_outmaneuver: count(TargetWord::Outmaneuver)? > 0,
        is_nimble: may_be_attacked_again && count(TargetWord::Nimble)? > 0,
        danger_sense,
        courage,
        suppression: (courage.is_some() || danger_sense > 0).then_some(suppression),
        guardians,
        counts_guardians: count(TargetWord::CountGuardian)? > 0,
        tokens: [token(Token::Dodge)?, token(Token::Shield)?, surges],
        health,
    })
}

fn guardian(item: &Item<TargetWord>, has_surge_to_block: bool) -> Result<Guardian, Refusal> {
    let Some(Colour(die @ (Hue::Red | Hue::White))) = item.term() else {
        let fix = "Add it, as in `guardian 2 red` or `guardian 1 white surge`.";
        return Err(item.refuse(Cause::Incomplete, "needs the guardian's own defence die, red or white.", fix));
    };
    Ok(Guardian { hits: item.number(1..=MOST)?, die, has_surge_to_block })
}
