//! Buttons. Each carries its action in its id and reads its line back from its own message, so it
//! needs no stored state and still works after a restart. Old messages keep their ids for ever:
//! add forms, and never change one.

use std::sync::Arc;

use poise::FrameworkContext;
use poise::serenity_prelude::{ButtonStyle, ComponentInteraction, CreateActionRow, CreateButton, MessageFlags};

use super::request::Request;
use super::rolls::{self, Press, Roller};
use super::{Bot, Never, answers};
use crate::chart::View;
use crate::line::Cause;

#[derive(Debug, Clone, PartialEq)]
pub enum Button {
    View(View),
    Table,
    Roll { again: bool },
    Reveal,
    Previous(Page),
    Next(Page),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Page {
    Help(Option<String>, usize),
    Presets(usize),
}

impl Button {
    fn id(&self) -> String {
        match self {
            Self::View(View::Exactly) => "exactly".to_owned(),
            Self::View(View::AtLeast) => "at-least".to_owned(),
            Self::Table => "table".to_owned(),
            Self::Roll { .. } => "roll".to_owned(),
            Self::Reveal => "reveal".to_owned(),
            Self::Previous(page) | Self::Next(page) => match page {
                Page::Help(topic, page) => format!("help:{}:{page}", topic.as_deref().unwrap_or("")),
                Page::Presets(page) => format!("presets:{page}"),
            },
        }
    }

    fn from_id(id: &str) -> Option<Self> {
        Some(match id.split(':').collect::<Vec<_>>()[..] {
            ["exactly"] => Self::View(View::Exactly),
            ["at-least"] => Self::View(View::AtLeast),
            ["table"] => Self::Table,
            ["roll"] => Self::Roll { again: true },
            ["reveal"] => Self::Reveal,
            ["help", topic, page] => {
                Self::Next(Page::Help(Some(topic.to_owned()).filter(|topic| !topic.is_empty()), page.parse().ok()?))
            }
            ["presets", page] => Self::Next(Page::Presets(page.parse().ok()?)),
            _ => return None,
        })
    }

    fn create(self) -> CreateButton {
        let label = match self {
            Self::View(View::Exactly) => "Exactly",
            Self::View(View::AtLeast) => "At least",
            Self::Table => "Table (CSV)",
            Self::Roll { again: false } => "Roll it",
            Self::Roll { again: true } => "Roll again",
            Self::Reveal => "Reveal",
            Self::Previous(_) => "Previous",
            Self::Next(_) => "Next",
        };
        let style = if matches!(self, Self::Roll { .. }) { ButtonStyle::Primary } else { ButtonStyle::Secondary };
        CreateButton::new(self.id()).label(label).style(style)
    }
}

pub fn row(buttons: impl IntoIterator<Item = Button>) -> Option<CreateActionRow> {
    let buttons: Vec<CreateButton> = buttons.into_iter().map(Button::create).collect();
    (!buttons.is_empty()).then_some(CreateActionRow::Buttons(buttons))
}

/// The line with which every answer ends.
fn line_of(content: &str) -> Option<String> {
    Some(content.lines().next_back()?.strip_prefix("-# `")?.strip_suffix('`')?.to_owned())
}

pub async fn clicked(framework: FrameworkContext<'_, Arc<Bot>, Never>, click: &ComponentInteraction) {
    let request = Request::of_click(framework, click);
    let private = click.message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
    let name = click.member.as_ref().map_or(click.user.display_name(), |member| member.display_name());
    let roller = Roller { name: Some(name.to_owned()), private };
    if let Some(press) = Press::read(&click.data) {
        return request.update(|asker| rolls::press(asker, press, roller)).await;
    }
    match (Button::from_id(&click.data.custom_id), line_of(&click.message.content)) {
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
