//! Rolls that a game enters. They wait in its log, so they last as long as it does.

use super::controls::{Intent, Panel, Press, RollMoment};
use super::message::{ROLL_CHARS, drawn, player, turn};
use super::out_of_turn;
use crate::discord::battle::{change, compute, next_attacks};
use crate::discord::reply::{Failure, Reply};
use crate::discord::request::Asker;
use crate::exact::Budget;
use crate::line::Cause;
use crate::read::{Library, Reader};
use crate::report::Text;
use crate::service::battle::attack::{self, Fresh, Shown, Stage};
use crate::service::battle::{Battle, Step};
use crate::store::RollId;

/// `None` if `line` is no roll of a game that the asker plays here, or if that has not got just so many `entries`.
pub async fn start(
    asker: &Asker,
    line: &str,
    hides_hints: bool,
    entries: Option<u32>,
) -> Result<Option<Reply>, Failure> {
    let user = asker.caller.user;
    let Some(battle) = asker.battle().await?.filter(|it| !it.is_over && it.require_player(user).is_ok()) else {
        return Ok(None);
    };
    let hides_hints = hides_hints || asker.league.hides_hints;
    let fresh = Fresh { id: RollId(rand::random()), seed: rand::random(), hides_hints, best_play_lasts: None };
    let work = |battle: Battle| async move {
        if entries.is_some_and(|entries| entries != battle.entries) {
            return Ok((None, None));
        }
        let begun = match begin(asker, &battle, line, fresh).await {
            // Whether best play needs the heavy lane can depend on the dice, so a full lane must not end the roll.
            Err(Failure::Busy(_)) => begin(asker, &battle, line, Fresh { best_play_lasts: Some(0), ..fresh }).await?,
            begun => begun?,
        };
        Ok(begun.unzip())
    };
    Ok(change(asker, battle, work).await?.1)
}

async fn begin(asker: &Asker, battle: &Battle, line: &str, fresh: Fresh) -> Result<Option<(Step, Reply)>, Failure> {
    let (lines, line, battle, own) = ([line.to_owned()], line.to_owned(), battle.clone(), asker.clone());
    let work = move |library: &Library, budget: &Budget| {
        let library = battle.library_for(own.shelves_user(), library.clone());
        let begun = attack::begin(&battle, own.caller.user, &line, fresh, Reader { library: &library, budget })?;
        Ok(begun.map(|(step, shown)| {
            let mut reply = message(&own, &battle.after(&step), &shown, None, budget);
            if let Stage::Waiting(pause) = &shown.stage {
                reply.pinged = Some(player(&shown.roll, pause.choice.side)).filter(|&next| next != own.caller.user);
            }
            (step, reply)
        }))
    };
    asker.compute(&lines, work).await
}

/// `None` if the press is on no roll of this channel's game. One that comes too late only shows the roll as it now stands.
pub async fn press(asker: &Asker, press: &Press) -> Result<Option<Reply>, Failure> {
    let id = press.place.id;
    let is_its_roll = |it: &Battle| !it.is_over && (it.is_waiting_on(id) || it.told_of(id).is_some());
    let Some(battle) = asker.battle().await?.filter(is_its_roll) else { return Ok(None) };
    battle.require_player(asker.caller.user)?;
    let work = |battle: Battle| async move {
        let (own, press) = (asker.clone(), press.clone());
        compute(asker, &battle, move |battle, budget| pressed(&own, battle, &press, budget)).await
    };
    Ok(Some(change(asker, battle, work).await?.1))
}

fn pressed(asker: &Asker, battle: &Battle, press: &Press, budget: &Budget) -> Result<(Option<Step>, Reply), Failure> {
    if let Some(told) = battle.told_of(press.place.id) {
        let mut reply = Reply::new(Text::default()).controls(next_attacks(battle, budget));
        told.clone_into(&mut reply.content);
        return Ok((None, reply));
    }
    let shown = attack::waiting(battle, budget)?.filter(|shown| shown.id == press.place.id);
    let shown = shown.ok_or_else(|| Cause::Impossible.because("This roll was taken back.", "Make another."))?;
    let intent = match &shown.stage {
        Stage::Waiting(pause) if press.place.step == shown.roll.moves.len() => {
            if player(&shown.roll, pause.choice.side) != asker.caller.user {
                return Err(out_of_turn().into());
            }
            Some(press.intent(&pause.choice, shown.roll.terms.hides_hints)?)
        }
        _ => None,
    };
    Ok(match intent {
        Some(Intent::Make(id)) => {
            let (step, shown) = attack::make_move(battle, asker.caller.user, id, budget)?;
            let reply = message(asker, &battle.after(&step), &shown, None, budget);
            (Some(step), reply)
        }
        Some(Intent::Open(group)) => (None, message(asker, battle, &shown, Some(group), budget)),
        None => (None, message(asker, battle, &shown, None, budget)),
    })
}

/// The roll that waits, as a new message.
pub async fn resume(asker: &Asker, battle: &Battle) -> Result<Reply, Failure> {
    let own = asker.clone();
    let work = move |battle: &Battle, budget: &Budget| {
        let none = || Cause::Impossible.because("No roll is waiting any more.", "`/game status` shows the game.");
        Ok(message(&own, battle, &attack::waiting(battle, budget)?.ok_or_else(none)?, None, budget))
    };
    compute(asker, battle, work).await
}

/// `battle` is the game with the roll in it, and `open` the group of moves whose dice are on offer.
fn message(asker: &Asker, battle: &Battle, shown: &Shown, open: Option<usize>, budget: &Budget) -> Reply {
    let Shown { id, roll, byline, stage } = shown;
    drawn(asker, matches!(stage, Stage::Waiting(_)), |emojis| match stage {
        Stage::Waiting(pause) => {
            let text = pause.brief_within(Some(byline), &turn(roll, pause.choice.side), emojis, ROLL_CHARS);
            let (moment, hides_hints) = (RollMoment { id: *id, step: roll.moves.len() }, roll.terms.hides_hints);
            Reply::new(text).controls(Panel { pause, moment, open, hides_hints, emojis }.rows())
        }
        Stage::Done { roll, changed } => {
            Reply::new(roll.with_changes(byline, changed, emojis, ROLL_CHARS)).controls(next_attacks(battle, budget))
        }
    })
}
