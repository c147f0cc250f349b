//! Answers a fight, and rolls it.

use std::rc::Rc;
use std::sync::OnceLock;

use super::answer;
use super::replies::{Replies, Strike};
use super::rules::{Fight, Lost};
use crate::engine::question::Question;
use crate::engine::table::{Stop, Table};
use crate::engine::volley::barrage::Barrage;
use crate::engine::volley::reserves::Unspent;
use crate::engine::volley::solve::{Search, Stakes};
use crate::engine::volley::{aftermath, roll};
use crate::exact::{Budget, Dist, Exhausted, cost};
use crate::line::Refusal;
use crate::report::number::counted;
use crate::report::{Analysis, Outcome, Remains, Side, Step, Strategy};

pub fn fought(fight: Fight) -> Box<dyn Question> {
    Box::new(Fought { fight, rules_of_thumb: OnceLock::new() })
}

struct Fought {
    fight: Fight,
    /// Kept from the odds, so that advice takes one solve.
    rules_of_thumb: OnceLock<Vec<String>>,
}

/// A fight under best play.
struct Solved {
    lost: Dist<Lost>,
    opening: Strike,
    /// The likeliest of those that have a choice.
    reply: Option<Rc<Strike>>,
}

fn solved(fight: &Fight, budget: &Budget) -> Result<Solved, Exhausted> {
    let replies = Replies::new(fight, budget);
    let opening = Strike::solved(&fight.strikes[fight.first as usize], &replies, budget)?;
    let lost = opening.lost.and_then(budget, |&suffered| {
        let reply = replies.to(suffered)?;
        budget.spend(reply.lost.len(), cost::LOOKUP + 2 * cost::add(reply.lost.bits()))?;
        Ok::<_, Exhausted>(reply.lost.mapped(|&own| fight.lost(suffered, own)))
    })?;
    let mut planned = Vec::new();
    for (&suffered, weight) in opening.lost.iter() {
        planned.push((weight, replies.to(suffered)?));
    }
    planned.retain(|(_, reply)| !reply.plan.is_empty());
    let reply = planned.into_iter().max_by_key(|(weight, _)| *weight).map(|(_, reply)| reply);
    Ok(Solved { lost, opening, reply })
}

impl Solved {
    /// What `words` has of each side's strike, the left one's first. Those of the right side are marked by `mark`.
    fn by_side(&self, first: Side, words: fn(&Strike) -> &[String], mark: fn(&String) -> String) -> Vec<String> {
        let (opening, reply) = (words(&self.opening), self.reply.as_deref().map_or(&[][..], words));
        let (left, right) = if first == Side::Attacker { (opening, reply) } else { (reply, opening) };
        left.iter().cloned().chain(right.iter().map(mark)).collect()
    }
}

impl Question for Fought {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let (first, solved) = (self.fight.first, solved(&self.fight, budget)?);
        self.rules_of_thumb
            .get_or_init(|| solved.by_side(first, |it| &it.rules_of_thumb, |it| format!("The target's strike · {it}")));
        let plan = solved.by_side(first, |it| &it.plan, |it| format!("in the target's strike, {it}"));
        Ok(answer::analysis(&self.fight, &solved.lost, plan, budget)?)
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        let (fight, first) = (&self.fight, self.fight.first);
        let (second, replies) = (first.other(), Replies::new(fight, budget));
        let mut remains = <[Remains; 2]>::default();
        let mut strike = |side: Side, heading: String, barrage: &Barrage, stakes: &dyn Stakes| {
            table.show(Step::new(heading, Vec::new(), ""));
            let search = Search::new(barrage, budget).with_stakes(stakes);
            let (outcome, lost) = table.attacked_by(side, |table| roll::play_by(search, barrage, table, budget))?;
            let [striker, victim] = outcome.remains;
            remains[side as usize].take_in(striker);
            remains[side.other() as usize].take_in(victim);
            Ok::<_, Stop>(lost)
        };
        let heading = format!("The {} strikes first", answer::name(first));
        let suffered = strike(first, heading, &fight.strikes[first as usize], &replies)?;
        let own = match replies.barrage(suffered)? {
            Some(barrage) => {
                let models = counted(fight.strength(second, suffered).iter().sum::<u32>(), "model", "models");
                let heading = format!("The {} strikes back, with {models}", answer::name(second));
                strike(second, heading, &barrage, &replies.stakes(suffered))?
            }
            None => {
                table.show(Step::new("No weapon is left to strike back", Vec::new(), ""));
                fight.unit(first).start()
            }
        };
        let lost = fight.lost(suffered, own);
        if let Some(own) =
            aftermath::of(&fight.strikes[1], lost[0], Unspent::default()).filter(|own| !own.changes.is_empty())
        {
            table.show(Step::new(format!("Attacker: {}", own.changes.join(", ")), Vec::new(), ""));
        }
        Ok(Outcome { remains, ..answer::outcome(fight, lost) })
    }

    fn strategy(&self, budget: &Budget) -> Result<Strategy, Refusal> {
        if self.rules_of_thumb.get().is_none() {
            budget.scratch(|| self.odds(budget))?;
        }
        Ok(Strategy { rules: self.rules_of_thumb.get().cloned().unwrap_or_default(), ..Strategy::default() })
    }
}
