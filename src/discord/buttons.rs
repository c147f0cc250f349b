//! Buttons. Each carries its action in its id and reads its line back from its own message, so it
//! still works after a restart. `stamp.rs` ties it to the presets and lists that the line named. An id that is not read here gets a request to ask again, so
//! a form may be dropped, but never given another meaning.

use poise::serenity_prelude::{ButtonStyle, CreateActionRow, CreateButton};

use super::stamp::Stamp;
use crate::chart::View;
use crate::report::RankBy;
use crate::report::matchup::Showing;
use crate::report::plan::PlanBy;
use crate::store::{RollId, RollTerms, UserId};

pub const ROW_BUTTONS: usize = 5;

#[derive(Debug, Clone, PartialEq)]
pub enum Button {
    View(View),
    Table,
    /// A comparison or a matchup as a file.
    Sheet(Verb),
    Helps,
    /// The whole of an answer that was asked for with this verb, in private.
    Details(Verb),
    /// `RollTerms` are those of the roll that the message shows, if it shows one.
    Roll(RollTerms),
    /// It opens a modal, which has the button's id.
    NextAttack(Manner),
    Reveal(RollId),
    /// Shows a secret roll in private.
    Open(RollId),
    /// The opponent lets a roll look for its target in their lists.
    Accept {
        roller: UserId,
        opponent: UserId,
        hides_hints: bool,
    },
    Previous(Page),
    Next(Page),
    /// With its label.
    Offer(Offered, String),
    /// These two open a modal, which has the button's id.
    Edit(Manner),
    /// With the place of the line to save, if the message is a comparison.
    Save(Option<usize>),
    /// With what it changes, and the angle that it leads to.
    Matchup(Change, Angle),
}

/// How a matchup is looked at.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Angle {
    pub is_melee: bool,
    pub showing: Showing,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Change {
    Sides,
    Phase,
    View,
}

impl Angle {
    fn id(self) -> String {
        let showing = match self.showing {
            Showing::Share | Showing::Mean => "share",
            Showing::Kill => "kill",
            Showing::Points => "points",
        };
        format!("matchup-{showing}-{}", if self.is_melee { "melee" } else { "ranged" })
    }

    fn from_id(id: &str) -> Option<Self> {
        let views = [Showing::Share, Showing::Kill, Showing::Points].into_iter();
        views.flat_map(|showing| [false, true].map(|is_melee| Self { is_melee, showing })).find(|it| it.id() == id)
    }
}

/// How a message was asked for, and so how its buttons ask again.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Manner {
    pub verb: Verb,
    /// For a save, whether the preset is personal.
    pub private: bool,
}

/// One of the lines that a message offers, and how to answer it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Offered {
    pub manner: Manner,
    pub place: usize,
    /// The place of the line that it replaces in a comparison.
    pub faulty: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verb {
    Odds,
    Advise,
    Roll(RollTerms),
    Compare(Option<RankBy>),
    Matchup(Angle),
    /// With whether units fight.
    Plan(PlanBy, bool),
    Save,
}

impl Verb {
    const PLAIN: [Self; 8] = [
        Self::Odds,
        Self::Advise,
        Self::Compare(None),
        Self::Compare(Some(RankBy::Goal)),
        Self::Compare(Some(RankBy::Mean)),
        Self::Compare(Some(RankBy::Points)),
        Self::Compare(Some(RankBy::Defence)),
        Self::Save,
    ];

    pub fn id(self) -> String {
        let id = match self {
            Self::Matchup(angle) => return angle.id(),
            Self::Plan(by, is_melee) => return format!("plan_{}_{is_melee}", by.name()),
            Self::Odds => "odds",
            Self::Advise => "advise",
            Self::Roll(terms) if terms == RollTerms::default() => "roll",
            Self::Roll(RollTerms { opponent, hides_hints, series, attempt }) => {
                let (opponent, series) = (opponent.map(|id| id.0.to_string()), series.map(|id| id.0.to_string()));
                return format!(
                    "roll_{}_{hides_hints}_{}_{attempt}",
                    opponent.unwrap_or_default(),
                    series.unwrap_or_default()
                );
            }
            Self::Compare(None) => "compare",
            Self::Compare(Some(RankBy::Goal)) => "compare-goal",
            Self::Compare(Some(RankBy::Mean)) => "compare-mean",
            Self::Compare(Some(RankBy::Points)) => "compare-points",
            Self::Compare(Some(RankBy::Defence)) => "compare-defence",
            Self::Save => "save",
        };
        id.to_owned()
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Some(match id.split('_').collect::<Vec<_>>()[..] {
            ["roll"] => Self::Roll(RollTerms::default()),
            ["plan", by, is_melee] => {
                Self::Plan(PlanBy::EACH.into_iter().find(|it| it.name() == by)?, is_melee.parse().ok()?)
            }
            ["roll", opponent, hides_hints, series, attempt] => Self::Roll(RollTerms {
                opponent: opponent.parse().ok().map(UserId),
                hides_hints: hides_hints.parse().ok()?,
                series: series.parse().ok().map(RollId),
                attempt: attempt.parse().ok()?,
            }),
            _ => Self::PLAIN.into_iter().find(|known| known.id() == id).or(Angle::from_id(id).map(Self::Matchup))?,
        })
    }
}

impl Manner {
    fn id(self) -> String {
        format!("{}:{}", self.verb.id(), self.private)
    }

    fn from_id(verb: &str, private: &str) -> Option<Self> {
        Some(Self { verb: Verb::from_id(verb)?, private: private.parse().ok()? })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Page {
    Help(Option<String>, usize),
    Presets(usize),
    Armies(usize),
    /// With the list's name, and whether it must be a personal one.
    Army(String, bool, usize),
}

impl Button {
    pub fn id(&self) -> String {
        match self {
            Self::View(View::Exactly) => "exactly".to_owned(),
            Self::View(View::AtLeast) => "at-least".to_owned(),
            Self::Table => "table".to_owned(),
            Self::Sheet(verb) => format!("sheet:{}", verb.id()),
            Self::Helps => "helps".to_owned(),
            Self::Details(verb) => format!("details:{}", verb.id()),
            Self::Roll(terms) => Verb::Roll(*terms).id(),
            Self::NextAttack(manner) => format!("next:{}", manner.id()),
            Self::Accept { roller, opponent, hides_hints } => {
                format!("accept:{}:{}:{hides_hints}", roller.0, opponent.0)
            }
            Self::Open(roll) => format!("open:{}", roll.0),
            Self::Reveal(roll) => format!("reveal:{}", roll.0),
            Self::Offer(Offered { manner, place, faulty: None }, _) => format!("offer:{}:{place}", manner.id()),
            Self::Offer(Offered { manner, place, faulty: Some(line) }, _) => {
                format!("offer:{}:{place}:{line}", manner.id())
            }
            Self::Edit(manner) => format!("edit:{}", manner.id()),
            Self::Matchup(Change::Sides, angle) => format!("swap:{}", angle.id()),
            Self::Matchup(_, angle) => format!("view:{}", angle.id()),
            Self::Save(None) => "save".to_owned(),
            Self::Save(Some(place)) => format!("save:{place}"),
            Self::Previous(page) | Self::Next(page) => match page {
                Page::Help(topic, page) => format!("help:{}:{page}", topic.as_deref().unwrap_or("")),
                Page::Presets(page) => format!("presets:{page}"),
                Page::Armies(page) => format!("armies:{page}"),
                Page::Army(name, personal, page) => format!("army:{name}:{personal}:{page}"),
            },
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Some(match id.split('@').next()?.split(':').collect::<Vec<_>>()[..] {
            ["exactly"] => Self::View(View::Exactly),
            ["at-least"] => Self::View(View::AtLeast),
            ["table"] => Self::Table,
            ["sheet", verb] => Self::Sheet(Verb::from_id(verb)?),
            ["helps"] => Self::Helps,
            ["details", verb] => Self::Details(Verb::from_id(verb)?),
            [verb] if let Some(Verb::Roll(terms)) = Verb::from_id(verb) => Self::Roll(terms),
            ["next", verb, private] => Self::NextAttack(Manner::from_id(verb, private)?),
            ["accept", roller, opponent, hides_hints] => Self::Accept {
                roller: UserId(roller.parse().ok()?),
                opponent: UserId(opponent.parse().ok()?),
                hides_hints: hides_hints.parse().ok()?,
            },
            ["open", roll] => Self::Open(RollId(roll.parse().ok()?)),
            ["reveal", roll] => Self::Reveal(RollId(roll.parse().ok()?)),
            ["help", topic, page] => {
                Self::Next(Page::Help(Some(topic.to_owned()).filter(|topic| !topic.is_empty()), page.parse().ok()?))
            }
            ["presets", page] => Self::Next(Page::Presets(page.parse().ok()?)),
            ["armies", page] => Self::Next(Page::Armies(page.parse().ok()?)),
            ["army", name, personal, page] => {
                Self::Next(Page::Army(name.to_owned(), personal.parse().ok()?, page.parse().ok()?))
            }
            ["offer", verb, private, place, ref faulty @ ..] => {
                let faulty = faulty.first().map(|line| line.parse()).transpose().ok()?;
                let offer = Offered { manner: Manner::from_id(verb, private)?, place: place.parse().ok()?, faulty };
                Self::Offer(offer, String::new())
            }
            ["edit", verb, private] => Self::Edit(Manner::from_id(verb, private)?),
            ["swap", angle] => Self::Matchup(Change::Sides, Angle::from_id(angle)?),
            ["view", angle] => Self::Matchup(Change::View, Angle::from_id(angle)?),
            ["save"] => Self::Save(None),
            ["save", place] => Self::Save(Some(place.parse().ok()?)),
            _ => return None,
        })
    }

    fn create(self, is_first: bool, stamp: Option<Stamp>) -> CreateButton {
        let label = match &self {
            Self::View(View::Exactly) => "Exactly",
            Self::View(View::AtLeast) => "At least",
            Self::Table | Self::Sheet(_) => "Table (CSV)",
            Self::Helps => "What helps",
            Self::Details(_) => "Details",
            Self::Roll(RollTerms { attempt: 0, .. }) => "Roll it",
            Self::Roll(_) => "Roll again",
            Self::NextAttack(_) => "Next attack",
            Self::Reveal(_) => "Reveal",
            Self::Open(_) => "Open",
            Self::Accept { .. } => "Accept",
            Self::Previous(_) => "Previous",
            Self::Next(_) => "Next",
            Self::Offer(offer, words) => match offer.manner.verb {
                Verb::Roll(_) => &format!("Roll {words}"),
                Verb::Save => &format!("Save {words}"),
                _ => words,
            },
            Self::Matchup(Change::Sides, _) => "Swap sides",
            Self::Matchup(Change::Phase, angle) => {
                if angle.is_melee {
                    "Melee"
                } else {
                    "Shooting"
                }
            }
            Self::Matchup(Change::View, angle) => match angle.showing {
                Showing::Share | Showing::Mean => "Share destroyed",
                Showing::Kill => "Chance to kill",
                Showing::Points => "Points removed",
            },
            Self::Edit(_) => "Edit",
            Self::Save(_) => "Save",
        };
        let style = if is_first && matches!(self, Self::Roll(_) | Self::NextAttack(_)) {
            ButtonStyle::Primary
        } else {
            ButtonStyle::Secondary
        };
        CreateButton::new(self.id() + &stamp.map(Stamp::suffix).unwrap_or_default()).label(label).style(style)
    }
}

/// One row if they can share it, even at the cost of the buttons that Details has too.
pub fn rows(mut buttons: Vec<Button>, offers: Vec<Button>, stamp: Option<Stamp>) -> Vec<CreateActionRow> {
    let has_details = buttons.iter().any(|button| matches!(button, Button::Details(_)));
    let mut fewer = buttons.clone();
    for is_spare in [|it: &Button| *it == Button::Helps, |it: &Button| matches!(it, Button::Roll(_))] {
        fewer.retain(|it| !has_details || buttons.len() + offers.len() <= ROW_BUTTONS || !is_spare(it));
        if fewer.len() + offers.len() <= ROW_BUTTONS {
            buttons = fewer;
            break;
        }
    }
    let rows = match buttons.len() + offers.len() {
        ..=ROW_BUTTONS => vec![[buttons, offers].concat()],
        _ => buttons.chunks(ROW_BUTTONS).map(<[Button]>::to_vec).chain([offers]).collect(),
    };
    let created = |row: Vec<Button>| {
        row.into_iter().enumerate().map(|(place, button)| button.create(place == 0, stamp)).collect()
    };
    rows.into_iter().filter(|row| !row.is_empty()).map(|row| CreateActionRow::Buttons(created(row))).collect()
}
