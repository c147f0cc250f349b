//! The goal as typed.

use super::words::GoalWord;
use crate::games::warmachine::fight::Wish;
use crate::line::{Cause, Item, Refusal, Relation};

const MOST_HITS: u8 = 100;

pub fn wish(items: &[Item<GoalWord>]) -> Result<Wish, Refusal> {
    let mut wish = Wish::default();
    for item in items {
        let words = match item.meaning {
            GoalWord::Damage => {
                wish.damage.extend(item.comparison());
                item.comparison().map(|goal| format!("deal {} damage", goal.words())).unwrap_or_default()
            }
            GoalWord::Hits => {
                let hits = item.within(fewest_hits(item)?, 1..=MOST_HITS)?;
                wish.hits = wish.hits.max(hits);
                if hits == 1 { "hit".to_owned() } else { format!("hit at least {hits} times") }
            }
            GoalWord::Critical => {
                wish.critical = true;
                "land a critical hit".to_owned()
            }
            GoalWord::Kill => {
                wish.kill = true;
                "destroy the target".to_owned()
            }
            GoalWord::Counted => {
                let fix = "Write `crit` or `kill` for at least one, and join goals with `and`, as in `8+ and crit`.";
                return Err(Cause::Unreadable.at(item.span, "Criticals and kills are not counted.", fix));
            }
        };
        if !wish.words.contains(&words) {
            wish.words.push(words);
        }
    }
    Ok(wish)
}

fn fewest_hits(item: &Item<GoalWord>) -> Result<i64, Refusal> {
    match item.comparison().map(|goal| (goal.relation, goal.number)) {
        None => Ok(item.numbers().next().unwrap_or(1)),
        Some((Relation::AtLeast, hits)) => Ok(hits),
        Some((Relation::Above, hits)) => Ok(hits + 1),
        Some(_) => Err(item.refuse(Cause::Unreadable, "puts a ceiling on hits.", "Ask for a floor, as in `2+ hits`.")),
    }
}
