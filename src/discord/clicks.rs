//! What a press of a button or a menu does.

use std::sync::Arc;

use poise::FrameworkContext;
use poise::serenity_prelude::ComponentInteraction;

use super::ask::Ask;
use super::bot::{Bot, NoError};
use super::buttons::{Button, Change, Manner, Page, Verb};
use super::menus::Picked;
use super::reply::{Failure, Reply};
use super::request::{Asker, Request, is_private};
use super::rolls::{self, Press, RollAuthor};
use super::stamp::Stamp;
use super::{answers, battle, battle_clicks, modals};
use crate::service::{next_attack, switched};
use crate::store::RollTerms;

pub async fn clicked(framework: FrameworkContext<'_, Arc<Bot>, NoError>, click: &ComponentInteraction) {
    let (request, private) = (Request::of_click(framework, click), is_private(&click.message));
    let author = |private| RollAuthor::named(&click.user, click.member.as_ref(), private);
    let presser = request.asker.caller.user;
    let stamp = Stamp::of(&click.message);
    if let Some(press) = Press::read(click) {
        // The roll has its own stats, so it goes on whatever has become of its lists.
        let work = |asker| {
            let reply = rolls::press(asker, press, author(private));
            async move { reply.await.map(|reply| stamp.into_iter().fold(reply, Reply::with_stamp)) }
        };
        return request.update(work).await;
    }
    if let Some(clicked) = battle::Clicked::read(click) {
        return battle_clicks::clicked(request, clicked, author(private)).await;
    }
    let (button, quotes) =
        (Button::from_id(&click.data.custom_id), Stamp::quotes(stamp, &click.message, &request.asker).await);
    let is_about_question = !matches!(
        button,
        Some(Button::Accept { .. } | Button::Reveal(_) | Button::Open(_) | Button::Previous(_) | Button::Next(_))
    );
    let request = request.asking_again(stamp.filter(|_| is_about_question), &quotes);
    match (button, quotes.line()) {
        (None, line) if let Some(picked) = Picked::read(click) => match picked {
            Picked::Leaders(list, personal, picked) => {
                request.update(|asker| answers::attach(asker, list, personal, picked)).await
            }
            Picked::Switch(key) => {
                let (line, author) = (line.unwrap_or_default(), author(private));
                let work = |asker: Asker| async move {
                    let lines = [line.clone()];
                    let other =
                        asker.compute(&lines, move |library, budget| Ok(switched(&line, &key, library, budget)?));
                    Ask::Odds(other.await?.ok_or_else(Failure::stale)?).answer(asker, author).await
                };
                match modals::is_replaced(&click.message, Manner { verb: Verb::Odds, private }, presser) {
                    true => request.update(work).await,
                    false => request.answer(private, work).await,
                }
            }
        },
        (Some(Button::Accept { roller, opponent, hides_hints }), Some(line)) => {
            let terms = RollTerms { opponent: Some(opponent), hides_hints, ..RollTerms::default() };
            let work = |asker| async move {
                let (asker, line) = rolls::accept(asker, line, roller, opponent).await?;
                rolls::start(asker, line, terms, RollAuthor::of_command(None)).await
            };
            request.update(work).await;
        }
        (Some(Button::Offer(mut offer, _)), _) => {
            offer.manner.verb = rolls::repeated(offer.manner.verb, &click.message, presser);
            let (ask, author) = (Ask::offered(offer, quotes), author(offer.manner.private));
            let work = |asker| async move { ask.ok_or_else(Failure::stale)?.answer(asker, author).await };
            request.answer(offer.manner.private, work).await;
        }
        (Some(Button::Edit(manner)), line) if line.is_some() || !matches!(manner.verb, Verb::Compare(_)) => {
            match modals::for_edit(manner, quotes) {
                Ok(modal) => request.open(modal).await,
                Err(failure) => request.answer(true, |_| async { Err(failure) }).await,
            }
        }
        (Some(Button::NextAttack(manner)), Some(line)) if let Some(left) = quotes.next_attack() => {
            let lines = [line.clone()];
            let next = request.asker.compute(&lines, move |library, budget| {
                next_attack(&line, &left, library, budget).ok_or_else(Failure::stale)
            });
            match next.await {
                Ok(next) => request.open(modals::for_next_attack(manner, next)).await,
                Err(failure) => request.answer(true, |_| async { Err(failure) }).await,
            }
        }
        (Some(Button::Details(verb)), Some(_)) => {
            request.answer(true, |asker| Ask::new(verb, quotes.asked, quotes.option).details(asker)).await;
        }
        (Some(Button::Save(place)), Some(_)) => {
            request.open(modals::for_save(place, private || click.guild_id.is_none())).await;
        }
        (Some(Button::View(view)), Some(line)) => {
            let old = click.message.clone();
            let work = |asker| async move {
                let redrawn = answers::details(asker, line.clone(), view).await;
                Ask::Odds(line).finished(redrawn.map(|reply| reply.keeping_text_of(&old)), private)
            };
            request.update(work).await;
        }
        (Some(Button::Matchup(change, angle)), Some(line)) => {
            let (attackers, targets) = match quotes.option {
                Some(targets) if change == Change::Sides => (targets, Some(line)),
                targets => (line, targets),
            };
            let (verb, author) = (Verb::Matchup(angle), author(private));
            let work = |asker| Ask::new(verb, vec![attackers], targets).answer(asker, author);
            match modals::is_replaced(&click.message, Manner { verb, private }, presser) {
                true => request.update(work).await,
                false => request.answer(private, work).await,
            }
        }
        (Some(Button::Sheet(verb)), Some(_)) => {
            request.answer(true, |asker| Ask::new(verb, quotes.asked, quotes.option).sheet(asker)).await;
        }
        (Some(Button::Helps), Some(line)) => request.answer(private, |asker| answers::helps(asker, line)).await,
        (Some(Button::Table), Some(line)) => {
            let work = |asker| async { Ask::Odds(line.clone()).finished(answers::table(asker, line).await, true) };
            request.answer(true, work).await;
        }
        (Some(Button::Roll(terms)), Some(line)) => {
            let ask = Ask::new(rolls::repeated(Verb::Roll(terms), &click.message, presser), vec![line], None);
            request.answer(private, |asker| ask.answer(asker, author(private))).await;
        }
        (Some(Button::Open(roll)), _) => request.answer(true, |asker| rolls::secret::open(asker, roll)).await,
        (Some(Button::Reveal(roll)), _) => {
            let (name, message) = (author(false).name.unwrap_or_default(), click.message.clone());
            request.answer(false, |asker| rolls::reveal(asker, roll, name, message)).await;
        }
        (Some(Button::Previous(page) | Button::Next(page)), _) => match page {
            Page::Help(topic, page) => request.update(|asker| answers::help(asker, topic, page)).await,
            Page::Presets(page) => request.update(|asker| answers::preset_list(asker, page)).await,
            Page::Armies(page) => request.update(|asker| answers::army_list(asker, page)).await,
            Page::Army(name, personal, page) => {
                request.update(|asker| answers::army(asker, name, personal, page)).await
            }
        },
        _ => request.answer(true, |_| async { Err(Failure::stale()) }).await,
    }
}
