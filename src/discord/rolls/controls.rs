//! The buttons and menus of a roll that waits. Their ids name the roll and its step, and are kept for ever.

use poise::serenity_prelude::{
    ButtonStyle, ComponentInteractionData, ComponentInteractionDataKind, CreateActionRow, CreateButton,
    CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption,
};

use crate::line::{Cause, Refusal};
use crate::report::number::capitalised;
use crate::report::{Choice, Move, Pause};
use crate::service::live::BEST_FROM_HERE;
use crate::store::RollId;

const MENU_OPTIONS: usize = 25;
const OPTION_CHARS: usize = 100;

#[derive(Debug, Clone, Copy)]
pub struct RollMoment {
    pub id: RollId,
    /// How many moves had been made.
    pub step: usize,
}

/// Numbers are places among the choice's moves, its groups, or a group's dice.
#[derive(Debug, Clone)]
pub enum Control {
    Best,
    Keep,
    BestFromHere,
    Move(usize),
    Group(usize),
    Dice { group: usize, ticked: Vec<usize> },
}

pub struct Press {
    pub place: RollMoment,
    pub action: Control,
}

pub enum Intent {
    Make(String),
    /// Offer the dice of this group.
    Open(usize),
}

impl Press {
    pub fn read(data: &ComponentInteractionData) -> Option<Self> {
        let values: Vec<usize> = match &data.kind {
            ComponentInteractionDataKind::StringSelect { values } => {
                values.iter().filter_map(|value| value.parse().ok()).collect()
            }
            _ => Vec::new(),
        };
        let ["live", id, step, action @ ..] = &data.custom_id.split(':').collect::<Vec<_>>()[..] else { return None };
        let action = match action {
            ["best"] => Control::Best,
            ["keep"] => Control::Keep,
            ["rest"] => Control::BestFromHere,
            ["move"] => Control::Move(*values.first()?),
            ["group"] => Control::Group(*values.first()?),
            ["dice", group] => Control::Dice { group: group.parse().ok()?, ticked: values },
            _ => return None,
        };
        Some(Self { place: RollMoment { id: RollId(id.parse().ok()?), step: step.parse().ok()? }, action })
    }
}

/// The moves that do something, with their places, by card or token; the group with the best first.
fn groups(choice: &Choice) -> Vec<Vec<(usize, &Move)>> {
    let mut groups: Vec<Vec<(usize, &Move)>> = Vec::new();
    for (place, each) in choice.moves.iter().enumerate().filter(|(_, each)| !each.passes) {
        match groups.iter_mut().find(|group| group[0].1.group == each.group) {
            Some(group) => group.push((place, each)),
            None => groups.push(vec![(place, each)]),
        }
    }
    groups
}

/// All that the group's moves can do to single dice, as often as any one of them does it.
fn dice<'a>(group: &[(usize, &'a Move)]) -> Vec<&'a str> {
    let mut all: Vec<&str> = Vec::new();
    for alike in group.iter().flat_map(|(_, each)| each.dice.chunk_by(|a, b| a == b)) {
        let known = all.iter().filter(|die| **die == alike[0]).count();
        all.extend(alike.iter().skip(known).map(String::as_str));
    }
    // The price of a move comes before what it buys.
    all.sort_by_key(|die| (!die.starts_with("spend"), *die));
    all
}

impl Control {
    pub fn intent(&self, choice: &Choice) -> Result<Intent, Refusal> {
        let groups = groups(choice);
        let found = match self {
            Self::Best => choice.moves.first(),
            Self::Keep => choice.moves.iter().find(|each| each.passes),
            Self::BestFromHere => return Ok(Intent::Make(BEST_FROM_HERE.to_owned())),
            Self::Move(place) => choice.moves.get(*place),
            Self::Group(place) => match groups.get(*place).map(Vec::as_slice) {
                Some([_, _, ..]) => return Ok(Intent::Open(*place)),
                group => group.map(|only| only[0].1),
            },
            Self::Dice { group, ticked } => groups.get(*group).and_then(|group| {
                let offered = dice(group);
                let wanted = sorted(ticked.iter().filter_map(|&place| offered.get(place).copied()));
                group.iter().map(|(_, each)| *each).find(|each| sorted(each.dice.iter().map(String::as_str)) == wanted)
            }),
        };
        found.map(|each| Intent::Make(each.id.clone())).ok_or_else(|| {
            let fix = "Tick the dice that the effect spends as well as those that it changes, each die once.";
            Cause::Impossible.because("That is not one of the moves here, so nothing was rolled.", fix)
        })
    }
}

fn sorted<'a>(dice: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut dice: Vec<&str> = dice.collect();
    dice.sort_unstable();
    dice
}

fn cut(text: &str) -> String {
    if text.chars().count() <= OPTION_CHARS {
        text.to_owned()
    } else {
        text.chars().take(OPTION_CHARS - 1).chain(['…']).collect()
    }
}

/// A few moves are listed whole. Of many, the player picks the effect and then ticks its dice.
pub fn rows(
    Pause { choice, has_goal, .. }: &Pause,
    RollMoment { id, step }: RollMoment,
    open: Option<usize>,
) -> Vec<CreateActionRow> {
    let custom_id = |action: &str| format!("live:{}:{step}:{action}", id.0);
    let button = |action, label, style| CreateButton::new(custom_id(action)).label(label).style(style);
    let keep = choice.moves.iter().any(|each| each.passes).then(|| button("keep", "Keep", ButtonStyle::Secondary));
    let buttons = [
        Some(button("best", "Best move", ButtonStyle::Primary)),
        keep,
        Some(button("rest", "Best to the end", ButtonStyle::Secondary)),
    ];
    let mut rows = vec![CreateActionRow::Buttons(buttons.into_iter().flatten().collect())];

    let option = |place: usize, label: &str| CreateSelectMenuOption::new(cut(&capitalised(label)), place.to_string());
    let menu = |action: &str, placeholder: &str, mut options: Vec<CreateSelectMenuOption>| {
        options.truncate(MENU_OPTIONS);
        CreateSelectMenu::new(custom_id(action), CreateSelectMenuKind::String { options }).placeholder(cut(placeholder))
    };
    let listing = |moves: &[(usize, &Move)], placeholder: &str| {
        let listed = moves.iter().take(MENU_OPTIONS);
        menu(
            "move",
            placeholder,
            listed
                .map(|(place, each)| option(*place, &each.words).description(choice.appraisal(each, *has_goal)))
                .collect(),
        )
    };
    if choice.moves.len() <= MENU_OPTIONS {
        rows.push(CreateActionRow::SelectMenu(listing(
            &choice.moves.iter().enumerate().collect::<Vec<_>>(),
            "Pick a move",
        )));
        return rows;
    }
    let groups = groups(choice);
    let effects = groups.iter().enumerate().map(|(place, group)| {
        let best = format!("At best {}", choice.appraisal(group[0].1, *has_goal));
        option(place, &group[0].1.group).description(best).default_selection(open == Some(place))
    });
    rows.push(CreateActionRow::SelectMenu(menu("group", "Pick an effect", effects.collect())));
    rows.extend(open.map(|place| {
        let (group, offered) = (&groups[place], dice(&groups[place]));
        CreateActionRow::SelectMenu(if group.len() <= MENU_OPTIONS || !(1..=MENU_OPTIONS).contains(&offered.len()) {
            listing(group, "Pick the dice")
        } else {
            let options = offered.iter().enumerate().map(|(place, die)| option(place, die));
            menu(&format!("dice:{place}"), "Tick the dice", options.collect())
                .min_values(1)
                .max_values(offered.len() as u8)
        })
    }));
    rows
}
