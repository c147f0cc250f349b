//! A game in a channel: finding it, and changing it safely.

mod controls;
pub mod replies;

pub use self::controls::{Action, Clicked, following, next_attacks};
use super::quota::Party;
use super::reply::Failure;
use super::request::Asker;
use crate::exact::Budget;
use crate::line::{Cause, Refusal};
use crate::service::battle::{Battle, Step};

/// How often a change is worked out again because another came first.
const MOST_TRIES: usize = 20;

/// The game that is going on in the asker's channel.
pub async fn open(asker: &Asker) -> Result<Battle, Failure> {
    Ok(asker.battle().await?.filter(|battle| !battle.is_over).ok_or_else(no_game)?)
}

pub fn no_game() -> Refusal {
    Cause::Impossible.because("No game is going on here.", "`/game start` opens one.")
}

/// Runs `work` on `battle`, away from the async threads.
pub async fn compute<T: Send + 'static>(
    asker: &Asker,
    battle: &Battle,
    work: impl Fn(&Battle, &Budget) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let battle = battle.clone();
    asker.compute(&[], move |_, budget| work(&battle, budget)).await
}

/// Enters the step that `work` gives, if it gives one, and returns the game as it then stands. If another entry is made
/// meanwhile, `work` is done again on the game as that has left it.
pub async fn change<T, F>(asker: &Asker, mut battle: Battle, work: impl Fn(Battle) -> F) -> Result<(Battle, T), Failure>
where
    F: Future<Output = Result<(Option<Step>, T), Failure>>,
{
    for _ in 0..MOST_TRIES {
        let (step, made) = work(battle.clone()).await?;
        let Some(step) = step else { return Ok((battle, made)) };
        if asker.bot.store.append(battle.id, &step.stored()).await.map_err(Failure::Store)? {
            return Ok((battle.after(&step), made));
        }
        battle = Some(open(asker).await?).filter(|now| now.id == battle.id).ok_or_else(no_game)?;
    }
    Err(Failure::Busy(Party::Everyone))
}
