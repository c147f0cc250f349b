//! Buttons. Each carries its action in its id and reads its line back from its own message, so it
//! needs no stored state and still works after a restart. Old messages keep their ids for ever:
//! add forms, and never change one.

use poise::serenity_prelude::{ButtonStyle, CreateActionRow, CreateButton};

use crate::chart::View;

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

    pub fn from_id(id: &str) -> Option<Self> {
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
