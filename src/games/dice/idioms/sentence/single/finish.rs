//! Checks a settled roll against all that its sentence says, and writes it out.

use super::Writer;
use crate::games::dice::idioms::sentence::ask::Ask;
use crate::games::dice::idioms::sentence::dice::Die;
use crate::games::dice::idioms::sentence::doubts::Doubts;
use crate::games::dice::idioms::sentence::facts::{Fact, Reroll};
use crate::games::dice::idioms::sentence::rules::times;
use crate::games::dice::idioms::sentence::systems::Style;
use crate::games::dice::idioms::sentence::values::{HEADS, Values};
use crate::games::dice::idioms::sentence::{goals, writing};
use crate::line::Formula;

impl Writer<'_> {
    /// Whether the reading is all that the line asks, and no game's whose dice have no numbers.
    pub(super) fn is_plainly_dice(&self, goal: Option<&Formula<Ask>>) -> bool {
        let (scene, asked, side) = (self.scene, &self.asked, &self.side);
        let is_of_faces = goal.is_some_and(|goal| goal.parts().iter().all(|ask| !matches!(ask, Ask::Total(_))));
        let exceeds_a_die = |ask: &&Ask| matches!(ask, Ask::Total(values) if side.sides().is_some_and(|sides| !values.are_faces_of(sides)));
        let is_added = asked.says_total
            || scene.has("together|damage")
            || side.sum.is_damage
            || asked.wants_mean
            || goal.is_some_and(|goal| goal.parts().iter().all(exceeds_a_die));
        if side.is_listed
            && (!(is_added || is_of_faces)
                || scene.has("vs")
                || scene.pieces.windows(2).any(|it| it[0].is("or") && it[1].sum().is_some()))
        {
            return false;
        }
        let needs_count = |fact: &&Fact| {
            matches!(fact, Fact::Stage(_) | Fact::CountsDouble(_) | Fact::OnesCancel | Fact::Reroll(Reroll::Successes))
        };
        let miscounts = |fact: &&Fact| matches!(fact, Fact::Stages(count) if *count != self.stages.len() as i64);
        let facts = self.stages.concat();
        if (self.test.is_none() && (facts.iter().any(needs_count) || asked.counts_failures))
            || facts.iter().any(miscounts)
        {
            return false;
        }
        if (asked.counts_successes && !side.counts()) || (scene.has("kill") && side.counts() && self.stages.len() == 1)
        {
            return false;
        }
        let is_unanswered =
            asked.succeeds || asked.fails || (asked.wants_chance && scene.has_strays() && !side.counts());
        if goal.is_none() && is_unanswered {
            return false;
        }
        // With a goal, it may be the mean of the dice that is to meet it.
        if goal.is_some() && asked.wants_mean && !asked.wants_chance && !side.counts() && !scene.has("need|'much") {
            return false;
        }
        if scene.has("attack") && side.sides() != Some(20) && !side.sum.is_damage && scene.system.is_none() {
            return false;
        }
        let is_numbered = goal.is_some() || side.counts() || side.selects() || side.is_in_turn || asked.says_total;
        let is_only_rolled =
            scene.has("roll") && !scene.has_strays() && !facts.iter().any(|fact| matches!(fact, Fact::Reroll(_)));
        let is_averaged = scene.has("'average|'mean|'expected|'most") && !scene.has_strays();
        !side.is_assumed()
            || ((is_numbered || is_only_rolled || is_averaged) && !scene.has("vs|damage") && !side.sum.is_damage)
    }

    /// The rerolls that the player chooses, in the manual's words.
    fn chosen_rerolls(&self, goal: Option<&Formula<Ask>>, tries: i64, doubts: &mut Doubts) -> Option<Option<String>> {
        let is_chosen = |reroll: &&Reroll| match reroll {
            Reroll::Misses => self.test.is_none(),
            other => matches!(other, Reroll::Chosen(_) | Reroll::Unsaid(_) | Reroll::Never),
        };
        let mut said: Vec<&Reroll> = self
            .scene
            .facts()
            .filter_map(|fact| if let Fact::Reroll(it) = fact { Some(it) } else { None })
            .filter(is_chosen)
            .collect();
        said.dedup();
        let is_of_faces = goal.is_some_and(|goal| !goal.parts().iter().all(|ask| matches!(ask, Ask::Total(_))));
        let is_yahtzee = self.scene.style() == Some(Style::Yahtzee);
        let count = match said[..] {
            [] if tries > 1 => tries - 1,
            [] if is_yahtzee && !self.scene.facts().any(|fact| *fact == Fact::Tries(1)) => {
                let rerolled = Some(times("any", 2));
                let is_plain = self.scene.dice().next().is_some() || goal == Some(&goals::yahtzee());
                return Some(if is_plain {
                    doubts.likelier(None, rerolled, "This is for one roll.")
                } else {
                    doubts.toss_up(None, rerolled)
                });
            }
            [] | [Reroll::Never] => return Some(None),
            [Reroll::Chosen(words)] if tries == 1 || *words == times("any", tries - 1) => {
                return Some(Some(words.clone()));
            }
            [Reroll::Chosen(words)] if words == "any" => tries - 1,
            [Reroll::Unsaid(count)] if tries == 1 => *count,
            [Reroll::Misses] if is_yahtzee => {
                if tries == 1 {
                    2
                } else {
                    tries - 1
                }
            }
            [Reroll::Misses] => 1,
            _ => return None,
        };
        goal?;
        let (all, any, some) = (times("all", count), times("any", count), format!("up to {count}"));
        Some(Some(match self.side.count() {
            1 => all,
            5.. if is_yahtzee || (is_of_faces && !self.side.counts()) => any,
            _ if self.side.counts() && count == 1 => {
                doubts.likelier(format!("{some} misses"), "any".to_owned(), "One die is rerolled.")
            }
            _ if self.side.counts() => doubts.likelier(format!("{some} misses"), any, "Each reroll is of one die."),
            3.. if is_of_faces => doubts.toss_up(any, all),
            _ => doubts.likelier(all, some, "The reroll is of all the dice."),
        }))
    }

    pub(super) fn finish(&self, goal: Option<Formula<Ask>>, tries: i64, doubts: &mut Doubts) -> Option<String> {
        let mut roll = self.side.notation()?;
        let rerolls = self.chosen_rerolls(goal.as_ref(), tries, doubts)?;
        let Some(mut goal) = goal else {
            return self.with_coins(roll + &rerolls.map_or(String::new(), |words| format!(", reroll {words}")), None);
        };
        let wants_more = writing::wants_more(&goal);
        match rerolls {
            // Chosen rerolls would be played to fail. The better of two rolls fails as often as a roll that is repeated.
            Some(words) if self.asked.fails => {
                roll = (words == "all" && wants_more).then(|| format!("max({roll},{roll})"))?
            }
            // Best play for a goal of few successes would leave the misses as they are.
            Some(words) if words.contains("misses") && !wants_more => return None,
            Some(words) => roll += &format!(", reroll {words}"),
            None => {}
        }
        if self.asked.fails {
            goal = goal.negated();
        }
        self.with_coins(roll, Some(&goal))
    }

    /// `roll` with its `goal`. Coins are written as symbol dice.
    fn with_coins(&self, roll: String, goal: Option<&Formula<Ask>>) -> Option<String> {
        let are_coins = self.side.pools().all(|dice| dice.die == Die::Coin);
        if self.scene.has("heads|tails") && !are_coins {
            return None;
        }
        let count = self.side.count();
        let is_plain = self.side.is_lone() && !roll.contains(['r', '!', 'k']);
        if are_coins
            && is_plain
            && let Some(face) = self.test.as_ref().and_then(Values::faces_named).filter(|it| it.len() == 1)
        {
            let (side, other) = if face[0] == HEADS { ("heads", "tails") } else { ("tails", "heads") };
            let coins = format!("{count}d{{{side},{other}}}");
            let Some(goal) = goal else { return Some(coins) };
            let words = |ask: &Ask| match ask {
                Ask::Successes(wanted) | Ask::Dice(wanted) => {
                    writing::amount(&wanted.among(count), &format!(" {side}"))
                }
                _ => None,
            };
            return Some(format!("{coins} for {}", writing::written(goal, words)?));
        }
        match goal {
            Some(goal) => Some(format!("{roll} for {}", writing::goal(goal, &self.side)?)),
            None if are_coins && is_plain => Some(format!("{count}d{{heads,tails}}")),
            None => Some(roll),
        }
    }
}
