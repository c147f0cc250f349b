//! What a press on one of a game's buttons or menus does.

use super::ask::Ask;
use super::battle::{self, Action, Clicked, replies};
use super::reply::{Failure, Reply};
use super::request::{Asker, Request};
use super::rolls::{RollAuthor, entered};
use crate::line::Cause;
use crate::service::battle::aim::{self, Aim};

pub async fn clicked(request: Request, click: Clicked, author: RollAuthor) {
    let is_private = match click.action {
        Action::Adjust(_) => return request.update(|asker| reply(asker, click, author)).await,
        Action::Begin(_) => true,
        Action::PlanAgain(..) => author.private,
        _ => false,
    };
    request.answer(is_private, |asker| reply(asker, click, author)).await;
}

async fn reply(
    asker: Asker,
    Clicked { battle: id, entries, action }: Clicked,
    author: RollAuthor,
) -> Result<Reply, Failure> {
    let Some(battle) = asker.battle().await?.filter(|battle| battle.id == id && !battle.is_over) else {
        return Err(Cause::Impossible.because("That game has ended.", "`/game start` opens another.").into());
    };
    // What is on offer may have changed with the game, and with it what each place stands for.
    let current = |aim: Aim| if battle.entries == entries { aim } else { Aim { extras: 0, ..aim } };
    match action {
        Action::Join(list) => replies::join(asker, battle, list).await,
        Action::Follow(line) => entered::start(&asker, &line, false, Some(entries)).await?.ok_or_else(|| {
            let problem = "The game has changed since this plan was made, or you are not one of its players.";
            Cause::Impossible.because(problem, "A player can press Plan the rest.").into()
        }),
        Action::PlanAgain(orders, since) => Ask::Plan(orders, Some(since)).answer(asker, author).await,
        Action::Resume => entered::resume(&asker, &battle).await,
        Action::Casualty(profile) => replies::pick_casualty(asker, battle, entries, profile).await,
        Action::Begin(aim) | Action::Adjust(aim) => replies::aiming(&asker, &battle, current(aim), None).await,
        Action::Roll(aim, way) => {
            if battle.entries == entries {
                let line =
                    battle::compute(&asker, &battle, move |battle, budget| Ok(aim::line(battle, aim, way, budget)?));
                if let Some(reply) = entered::start(&asker, &line.await?, false, Some(entries)).await? {
                    return Ok(reply);
                }
            }
            let note = Some("The game has changed, so nothing was rolled. Here is the attack as it now stands.");
            let again = replies::aiming(&asker, &battle::open(&asker).await?, Aim { extras: 0, ..aim }, note).await?;
            Err(Failure::Written(Box::new(again)))
        }
    }
}
