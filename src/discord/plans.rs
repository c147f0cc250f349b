//! A plan as a message. In a game it can roll its first attack, and be made again for the units that are still to attack.

use super::battle::{self, replies};
use super::buttons::Verb;
use super::quotes::{self, FIRST};
use super::reply::{Failure, MESSAGE_CHARS, Reply};
use super::request::Asker;
use crate::chart;
use crate::service::battle::attackers_in;
use crate::service::{self, Orders};

/// The rest of a message is for its quotes.
const PLAN_CHARS: usize = MESSAGE_CHARS - 200;

/// `since` is how many entries the game had when the plan was first made.
pub async fn answer(asker: Asker, mut orders: Orders, since: Option<u32>) -> Result<Reply, Failure> {
    let battle = asker.battle().await?.filter(|it| !it.is_over && it.require_player(asker.caller.user).is_ok());
    let mut controls = Vec::new();
    if let Some(battle) = &battle {
        let since = since.unwrap_or(battle.entries);
        orders.done = attackers_in(battle, &replies::entries(&asker, battle, since + 1, battle.entries).await?);
        controls = battle::following(battle, Verb::Plan(orders.by, orders.is_melee), since);
    }
    let (texts, kind) = (orders.texts(), (orders.clone(), battle.map(|it| (it.id, it.entries, since))));
    let work = asker.cached(kind, &texts, move |library, budget| {
        let plan = service::plan(&orders, library, budget)?;
        let reply = Reply::within(plan.text(), PLAN_CHARS).picture(chart::plan(&plan));
        Ok(match plan.first().filter(|_| plan.is_in_a_game) {
            Some(first) => reply.quoting(vec![quotes::written(FIRST, &first.line)]).controls(controls.clone()),
            None => reply,
        })
    });
    work.await
}
