//! What each of a game's commands does, and says.

use super::{change, compute, controls, next_attacks, no_game, open};
use crate::chart;
use crate::discord::reply::{Failure, MESSAGE_CHARS, Reply};
use crate::discord::request::Asker;
use crate::exact::Budget;
use crate::line::{Cause, Refusal};
use crate::report::{Line, Style, Text};
use crate::service::battle::aim::{self, Aim};
use crate::service::battle::attack::changed;
use crate::service::battle::{self, Battle, Entry, Seat, Status, Step};
use crate::store::{BattleId, IDLE_DAYS, MOST_OPEN_BATTLES, NewBattle, NotStarted, UserId};
use crate::units::stored::Army;

async fn army(asker: &Asker, list: String, joined: Option<Battle>) -> Result<Army, Failure> {
    asker.with_shelves(move |_, library, budget| Ok(battle::army_for(&list, joined.as_ref(), &library, budget)?)).await
}

pub async fn start(asker: Asker, list: String, opponent: Option<UserId>, hides_hints: bool) -> Result<Reply, Failure> {
    let (user, id) = (asker.caller.user, BattleId(rand::random()));
    let guest = opponent.unwrap_or(user);
    if guest != user && asker.is_kept_private {
        let problem = "Here Discord shows my replies only to you, so your opponent could not see the game.";
        let fix = "Leave out `opponent`, or ask a moderator to add me to the server or to allow Use External Apps.";
        return Err(Cause::Impossible.because(problem, fix).into());
    }
    let first = battle::opening(army(&asker, list, None).await?);
    let new = NewBattle { channel: asker.channel, server: asker.caller.server, players: [user, guest], hides_hints };
    asker.bot.battle_channels.add(asker.channel);
    asker.bot.store.start_battle(id, &new, &first.stored()).await.map_err(Failure::Store)?.map_err(not_started)?;
    let battle = open(&asker).await?;
    let opening = Line::from("⚔️ ").person(user.0).prose(format!(" opens a game of {} with ", battle.game().0.title));
    let mut text = Text::from(opening.code(battle.list_name(Seat::Host)).prose("."));
    text.push(match battle.is_solo() {
        true => Line::from("You run both sides. Press Join, or use `/game join`, to give the other its list."),
        false => Line::new()
            .person(guest.0)
            .prose(", press Join, or use `/game join`. Your list is shared with this game only."),
    });
    let mut reply = Reply::new(text).controls(controls::join(&battle));
    reply.pinged = Some(guest).filter(|&guest| guest != user);
    Ok(reply)
}

fn not_started(why: NotStarted) -> Refusal {
    match why {
        NotStarted::ChannelTaken => {
            Cause::Impossible.because("A game is going on here.", "Start yours in a thread, or use `/game end` first.")
        }
        NotStarted::TooMany => Cause::PastLimit.because(
            format!("You have {MOST_OPEN_BATTLES} games open, which is the most."),
            format!("Use `/game end` in one. A game that is left alone goes after {IDLE_DAYS} days."),
        ),
    }
}

/// With no `list`, the asker's only one for this game is taken, and of several they are asked which.
pub async fn join(asker: Asker, battle: Battle, list: Option<String>) -> Result<Reply, Failure> {
    let (user, seen) = (asker.caller.user, battle.clone());
    battle.require_guest(user)?;
    let lists = asker.with_shelves(move |_, library, _| Ok(battle::lists_to_join_with(&seen, &library)));
    let list = match (list, &lists.await?[..]) {
        (Some(list), _) => list,
        (None, [only]) => only.clone(),
        (None, []) => {
            let problem = format!("You have no list for {}.", battle.game().0.title);
            let fix = "Add one with `/army import`, or give `/game join` a catalogue's units, split by `;`.";
            return Err(Cause::Incomplete.because(problem, fix).into());
        }
        (None, names) => {
            let question = Reply::new("Which list do you bring?").controls(controls::lists(&battle, names));
            return Err(Failure::Written(Box::new(question)));
        }
    };
    let army = &army(&asker, list, Some(battle.clone())).await?;
    let work = |battle| async move { Ok((Some(battle::join(&battle, user, army.clone())?), ())) };
    let (battle, ()) = change(&asker, battle, work).await?;
    let hint = "Pick an attacker below, or `/roll` an attack by name. `/game set` enters what happens off the bot.";
    status_of(&asker, &battle, Some(hint)).await
}

pub async fn status(asker: Asker) -> Result<Reply, Failure> {
    status_of(&asker, &asker.battle().await?.ok_or_else(no_game)?, None).await
}

async fn status_of(asker: &Asker, battle: &Battle, hint: Option<&'static str>) -> Result<Reply, Failure> {
    let work = move |battle: &Battle, budget: &Budget| {
        let Status { heading, armies } = battle::status(battle, budget)?;
        let mut whole = Text::from(heading.clone());
        whole.extend(armies.iter().cloned().flatten().chain(hint.map(|hint| Line::from(hint).small())));
        let fits = whole.fits(Style::Markdown, MESSAGE_CHARS);
        let reply = if fits { Reply::new(whole) } else { Reply::new(heading).embedding(armies.into()) };
        Ok(reply.controls(if battle.is_over { Vec::new() } else { next_attacks(battle, budget) }))
    };
    compute(asker, battle, work).await
}

/// Makes the step that `work` gives, and tells of it under its line, with each unit that it has changed.
async fn tell(
    asker: &Asker,
    battle: &Battle,
    work: impl Fn(&Battle, &Budget) -> Result<(Step, Line), Refusal> + Send + 'static,
) -> Result<(Option<Step>, Reply), Failure> {
    let told = move |battle: &Battle, budget: &Budget| {
        let (step, line) = work(battle, budget)?;
        let mut text = Text::from(line.essential());
        text.extend(changed(battle, &step, budget));
        let reply = Reply::new(text).controls(next_attacks(&battle.after(&step), budget));
        Ok((Some(step), reply))
    };
    compute(asker, battle, told).await
}

pub async fn set(asker: Asker, unit: String, to: String) -> Result<Reply, Failure> {
    let (asker, user) = (&asker, asker.caller.user);
    let work = move |battle: &Battle, budget: &Budget| {
        let step = battle::set(battle, user, &unit, &to, budget)?;
        let line = Line::from("✏️ ").then(step.line());
        Ok((step, line))
    };
    let work = &work;
    Ok(change(asker, open(asker).await?, |battle| async move { tell(asker, &battle, work.clone()).await }).await?.1)
}

/// `battle` must not have changed since its menu was made, or the same casualty could be picked twice.
pub async fn pick_casualty(asker: Asker, battle: Battle, entries: u32, profile: usize) -> Result<Reply, Failure> {
    let (asker, user) = (&asker, asker.caller.user);
    let work = move |battle: &Battle, _: &Budget| {
        if battle.entries != entries {
            let problem = "The game has changed since this menu was made.";
            return Err(Cause::Impossible.because(problem, "Use the latest menu, or `/game set`."));
        }
        let step = battle::pick_casualty(battle, user, profile)?;
        let line = Line::from("✏️ ").then(step.line());
        Ok((step, line))
    };
    Ok(change(asker, battle, |battle| async move { tell(asker, &battle, work).await }).await?.1)
}

pub async fn round(asker: Asker) -> Result<Reply, Failure> {
    let (battle, user) = (open(&asker).await?, asker.caller.user);
    // If both players say so at once, it is the one round that they mean.
    let ending = battle.round();
    let work = |battle: Battle| async move {
        Ok(((battle.round() == ending).then(|| battle::round(&battle, user)).transpose()?, ()))
    };
    status_of(&asker, &change(&asker, battle, work).await?.0, None).await
}

pub async fn undo(asker: Asker) -> Result<Reply, Failure> {
    let (asker, user, battle) = (&asker, asker.caller.user, open(&asker).await?);
    let meant = battle.entries;
    let work = |battle: Battle| async move {
        if battle.entries != meant {
            let problem = "The game changed just as you asked, so nothing was taken back.";
            return Err(Cause::Impossible.because(problem, "Look at the last entry, and ask again.").into());
        }
        let number = battle.last_entry().unwrap_or(0);
        let last = entries(asker, &battle, number, number).await?.pop();
        let work = move |battle: &Battle, _: &Budget| {
            let (step, what) = battle::undo(battle, user, last.clone())?;
            Ok((step, Line::from("↩️ ").strong("Taken back").prose(": ").then(what)))
        };
        tell(asker, &battle, work).await
    };
    Ok(change(asker, battle, work).await?.1)
}

pub async fn entries(asker: &Asker, battle: &Battle, first: u32, last: u32) -> Result<Vec<Entry>, Failure> {
    let stored = asker.bot.store.battle_entries(battle.id, first, last).await.map_err(Failure::Store)?;
    asker.compute(&[], move |_, _| stored.iter().map(|json| Entry::read(json).map_err(Failure::Store)).collect()).await
}

/// A game that has ended gives its report again, for as long as it is kept.
pub async fn end(asker: Asker) -> Result<Reply, Failure> {
    let (battle, caller) = (asker.battle().await?.ok_or_else(no_game)?, asker.caller);
    let work = |battle: Battle| async move {
        let step = battle::end(&battle, caller.user, caller.manages)?;
        Ok(((!battle.is_over).then_some(step), ()))
    };
    let (battle, ()) = change(&asker, battle, work).await?;
    if !battle.is_joined() {
        return Ok(Reply::new("The game is closed. Nobody had joined it."));
    }
    report(&asker, &battle).await
}

pub async fn luck(asker: Asker) -> Result<Reply, Failure> {
    let battle = asker.battle().await?.ok_or_else(no_game)?;
    battle.require_joined()?;
    if (battle.hides_hints || asker.league.hides_hints) && !battle.is_over {
        return Err(Cause::Impossible.because("This game has no hints.", "`/game end` gives the whole report.").into());
    }
    report(&asker, &battle).await
}

async fn report(asker: &Asker, battle: &Battle) -> Result<Reply, Failure> {
    let entries = entries(asker, battle, 1, battle.entries).await?;
    let work = move |battle: &Battle, budget: &Budget| {
        let (luck, mut text) = (battle::luck(battle, &entries), Text::default());
        if battle.is_over {
            let Status { heading, armies } = battle::status(battle, budget)?;
            text.push(heading.essential());
            text.extend(armies.into_iter().filter_map(|army| army.into_iter().next()));
        }
        text.extend(luck.text(budget));
        let reply = chart::luck(&luck).into_iter().fold(Reply::new(text).embedding(vec![luck.units()]), Reply::picture);
        Ok(reply.file(battle.is_over.then(|| battle::log_file(battle, &entries))))
    };
    compute(asker, battle, work).await
}

/// The private message in which an attack is put together.
pub async fn aiming(asker: &Asker, battle: &Battle, aim: Aim, note: Option<&'static str>) -> Result<Reply, Failure> {
    let (user, has_hints) = (asker.caller.user, !battle.hides_hints && !asker.league.hides_hints);
    let work = move |battle: &Battle, budget: &Budget| {
        let (attacker, targets) = aim::sides(battle, user, aim, budget)?;
        let target = targets.iter().find(|it| targets.len() == 1 || aim.target == Some(it.place));
        let aim = Aim { target: target.map(|it| it.place), ..aim };
        let options = target.map(|_| aim::options(battle, aim, has_hints, budget)).transpose()?;
        let mut text = Text::from_iter(note.map(Line::from));
        text.push(
            target.into_iter().fold(Line::new().typed(&attacker.title), |line, it| line.prose(" → ").typed(&it.title)),
        );
        match options.as_ref().map(|options| &options.ways) {
            Some(Err(refusal)) => text.push(refusal.problem.as_str().into()),
            Some(Ok(ways)) if let Some((_, is_chance)) = ways.iter().find_map(|way| way.worth.as_ref()) => {
                let worth = if *is_chance { "its chance" } else { "its mean" };
                text.push(Line::from(format!("Each button shows {worth}, and rolls in public.")).small());
            }
            _ => {}
        }
        Ok(Reply::new(text).controls(controls::aiming(battle, aim, &targets, options.as_ref())))
    };
    compute(asker, battle, work).await
}
