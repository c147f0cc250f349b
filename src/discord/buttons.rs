//! Buttons. Each carries its action in its id and reads its line back from its own message, so it
//! needs no stored state and still works after a restart. Old messages keep their ids for ever:
//! add forms, and never change one.

use poise::serenity_prelude::{ButtonStyle, CreateActionRow, CreateButton};

use crate::chart::View;

#[derive(Debug, Clone, PartialEq)]
pub enum Button {
    View(View),
    Table,
    Roll {
        again: bool,
    },
    Reveal,
    Previous(Page),
    Next(Page),
    /// With its label.
    Offer(Offer, String),
}

/// One of the lines that a message offers, and how to answer it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Offer {
    pub verb: Verb,
    pub private: bool,
    pub place: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verb {
    Odds,
    Advise,
    Roll,
}

impl Verb {
    const ALL: [Self; 3] = [Self::Odds, Self::Advise, Self::Roll];

    fn id(self) -> &'static str {
        match self {
            Self::Odds => "odds",
            Self::Advise => "advise",
            Self::Roll => "roll",
        }
    }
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
            Self::Offer(Offer { verb, private, place }, _) => format!("offer:{}:{private}:{place}", verb.id()),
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
            ["offer", verb, private, place] => {
                let verb = Verb::ALL.into_iter().find(|known| known.id() == verb)?;
                Self::Offer(Offer { verb, private: private.parse().ok()?, place: place.parse().ok()? }, String::new())
            }
            _ => return None,
        })
    }

    fn create(self) -> CreateButton {
        let label = match &self {
            Self::View(View::Exactly) => "Exactly",
            Self::View(View::AtLeast) => "At least",
            Self::Table => "Table (CSV)",
            Self::Roll { again: false } => "Roll it",
            Self::Roll { again: true } => "Roll again",
            Self::Reveal => "Reveal",
            Self::Previous(_) => "Previous",
            Self::Next(_) => "Next",
            Self::Offer(Offer { verb: Verb::Roll, .. }, words) => &format!("Roll {words}"),
            Self::Offer(_, words) => words,
        };
        let style = if matches!(self, Self::Roll { .. }) { ButtonStyle::Primary } else { ButtonStyle::Secondary };
        CreateButton::new(self.id()).label(label).style(style)
    }
}

/// The line with which every answer ends.
pub fn line_of(content: &str) -> Option<&str> {
    content.lines().next_back()?.strip_prefix("-# `")?.strip_suffix('`')
}

pub fn row(buttons: impl IntoIterator<Item = Button>) -> Option<CreateActionRow> {
    let buttons: Vec<CreateButton> = buttons.into_iter().map(Button::create).collect();
    (!buttons.is_empty()).then_some(CreateActionRow::Buttons(buttons))
}
