//! What a press of a button or a menu does.

use std::sync::Arc;

use poise::FrameworkContext;
use poise::serenity_prelude::{ComponentInteraction, MessageFlags};

use super::answers;
use super::bot::{Bot, NoError};
use super::buttons::{Button, Offer, Page, line_of};
use super::offers;
use super::request::Request;
use super::rolls::{self, Press, RollAuthor};
use crate::line::Cause;

pub async fn clicked(framework: FrameworkContext<'_, Arc<Bot>, NoError>, click: &ComponentInteraction) {
    let request = Request::of_click(framework, click);
    let private = click.message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
    let name = click.member.as_ref().map_or(click.user.display_name(), |member| member.display_name());
    let roller = RollAuthor { name: Some(name.to_owned()), private };
    if let Some(press) = Press::read(&click.data) {
        return request.update(|asker| rolls::press(asker, press, roller)).await;
    }
    let button = Button::from_id(&click.data.custom_id);
    let line = match &button {
        Some(Button::Offer(offer, _)) => offers::offered(&click.message.content).get(offer.place).copied(),
        _ => line_of(&click.message.content),
    };
    match (button, line.map(str::to_owned)) {
        (Some(Button::Offer(Offer { verb, private, .. }, _)), Some(line)) => {
            request.answer(private, |asker| offers::answer(asker, verb, line, RollAuthor { private, ..roller })).await
        }
        (Some(Button::View(view)), Some(line)) => request.update(|asker| answers::odds(asker, line, view)).await,
        (Some(Button::Table), Some(line)) => request.answer(true, |asker| answers::table(asker, line)).await,
        (Some(Button::Roll { .. }), Some(line)) => {
            request.answer(private, |asker| rolls::start(asker, line, roller)).await
        }
        (Some(Button::Reveal), _) => {
            let reply = rolls::revealed(name, &click.message.content);
            request.answer(false, |_| async { Ok(reply) }).await;
        }
        (Some(Button::Previous(page) | Button::Next(page)), _) => match page {
            Page::Help(topic, page) => request.update(|asker| answers::help(asker, topic, page)).await,
            Page::Presets(page) => request.update(|asker| answers::preset_list(asker, page)).await,
        },
        _ => {
            let refusal = Cause::Unreadable.because("I cannot read this button any more.", "Use the command again.");
            request.answer(true, |_| async { Err(refusal.into()) }).await;
        }
    }
}
