//! The buttons and menus of a roll that waits. Their ids name the roll and its step.

use poise::serenity_prelude::{
    ActionRowComponent, ButtonStyle, ComponentInteraction, ComponentInteractionDataKind, CreateActionRow, CreateButton,
    CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption, EmojiId, ReactionType,
};

use crate::discord::menus::{MOST_OPTIONS, OPTION_CHARS};
use crate::line::{Cause, Refusal};
use crate::report::number::{capitalised, shortened};
use crate::report::{Choice, DieChange, Emojis, FacePicture, Move, Pause};
use crate::service::live::best_from_here;
use crate::store::RollId;

#[derive(Debug, Clone, Copy)]
pub struct RollMoment {
    pub id: RollId,
    /// How many moves had been made.
    pub step: usize,
}

/// Numbers are places among the choice's moves, its groups, or a group's dice.
#[derive(Debug, Clone)]
enum Control {
    Best,
    Keep,
    BestFromHere,
    Move(usize),
    Group(usize),
    Dice { group: usize, ticked: Vec<usize> },
}

#[derive(Clone)]
pub struct Press {
    pub place: RollMoment,
    action: Control,
    /// What the message calls the options that were picked.
    labels: Vec<String>,
}

pub enum Intent {
    Make(String),
    /// Offer the dice of this group.
    Open(usize),
}

impl Press {
    pub fn read(ComponentInteraction { data, message, .. }: &ComponentInteraction) -> Option<Self> {
        let picked = match &data.kind {
            ComponentInteractionDataKind::StringSelect { values } => &values[..],
            _ => &[],
        };
        let options = message.components.iter().flat_map(|row| &row.components).flat_map(|control| match control {
            ActionRowComponent::SelectMenu(menu) if menu.custom_id.as_ref() == Some(&data.custom_id) => {
                &menu.options[..]
            }
            _ => &[],
        });
        let labels = options.filter(|option| picked.contains(&option.value)).map(|it| it.label.clone()).collect();
        let values: Vec<usize> = picked.iter().filter_map(|value| value.parse().ok()).collect();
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
        Some(Self { place: RollMoment { id: RollId(id.parse().ok()?), step: step.parse().ok()? }, action, labels })
    }

    /// Refuses a menu whose places now stand for other moves, as they may after an upgrade.
    pub fn intent(&self, choice: &Choice, hides_hints: bool) -> Result<Intent, Refusal> {
        let mut labels: Vec<String> = self.action.picked(choice).into_iter().map(label).collect();
        let mut shown = self.labels.clone();
        labels.sort();
        shown.sort();
        if labels != shown {
            let problem = "This menu no longer fits its roll, so nothing was rolled.";
            return Err(Cause::Impossible.because(problem, "Press one of its buttons, or use the command again."));
        }
        self.action.intent(choice, hides_hints)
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
fn dice<'a>(group: &[(usize, &'a Move)]) -> Vec<&'a DieChange> {
    let mut all: Vec<&DieChange> = Vec::new();
    for alike in group.iter().flat_map(|(_, each)| each.dice.chunk_by(|a, b| a.words == b.words)) {
        let known = all.iter().filter(|die| die.words == alike[0].words).count();
        all.extend(alike.iter().skip(known));
    }
    // The price of a move comes before what it buys.
    all.sort_by_key(|die| (!die.is_spent, &die.words));
    all
}

fn label(words: &str) -> String {
    shortened(&capitalised(words), OPTION_CHARS)
}

impl Control {
    /// The words of the options that it picks.
    fn picked<'a>(&self, choice: &'a Choice) -> Vec<&'a str> {
        let groups = groups(choice);
        match self {
            Self::Best | Self::Keep | Self::BestFromHere => Vec::new(),
            Self::Move(place) => Vec::from_iter(choice.moves.get(*place).map(|each| each.words.as_str())),
            Self::Group(place) => Vec::from_iter(groups.get(*place).map(|group| group[0].1.group.as_str())),
            Self::Dice { group, ticked } => {
                let offered = groups.get(*group).map(|group| dice(group)).unwrap_or_default();
                ticked.iter().filter_map(|&place| Some(offered.get(place)?.words.as_str())).collect()
            }
        }
    }

    fn intent(&self, choice: &Choice, hides_hints: bool) -> Result<Intent, Refusal> {
        if hides_hints && matches!(self, Self::Best | Self::BestFromHere) {
            return Err(Cause::Impossible.because("This roll has no hints.", "Pick your own move."));
        }
        let groups = groups(choice);
        let found = match self {
            Self::Best => choice.moves.first(),
            Self::Keep => choice.moves.iter().find(|each| each.passes),
            Self::BestFromHere => return Ok(Intent::Make(best_from_here(choice.side).to_owned())),
            Self::Move(place) => choice.moves.get(*place),
            Self::Group(place) => match groups.get(*place).map(Vec::as_slice) {
                Some([_, _, ..]) => return Ok(Intent::Open(*place)),
                group => group.map(|only| only[0].1),
            },
            Self::Dice { group, ticked } => groups.get(*group).and_then(|group| {
                let offered = dice(group);
                let wanted = sorted(ticked.iter().filter_map(|&place| offered.get(place).copied()));
                group.iter().map(|(_, each)| *each).find(|each| sorted(each.dice.iter()) == wanted)
            }),
        };
        found.map(|each| Intent::Make(each.id.clone())).ok_or_else(|| {
            let fix = "Tick the dice that the effect spends as well as those that it changes, each die once.";
            Cause::Impossible.because("That is not one of the moves here, so nothing was rolled.", fix)
        })
    }
}

fn sorted<'a>(dice: impl Iterator<Item = &'a DieChange>) -> Vec<&'a str> {
    let mut dice: Vec<&str> = dice.map(|die| die.words.as_str()).collect();
    dice.sort_unstable();
    dice
}

/// The controls of one choice.
pub struct Panel<'a> {
    pub pause: &'a Pause,
    pub moment: RollMoment,
    /// The group of moves whose dice are on offer.
    pub open: Option<usize>,
    pub hides_hints: bool,
    pub emojis: &'a Emojis,
}

impl Panel<'_> {
    /// A few moves are listed whole. Of many, the player picks the effect and then ticks its dice.
    pub fn rows(&self) -> Vec<CreateActionRow> {
        let choice = &self.pause.choice;
        let menus = match choice.moves.len() {
            ..=MOST_OPTIONS => vec![self.listing(&Vec::from_iter(choice.moves.iter().enumerate()), "Pick a move")],
            _ => self.effects(),
        };
        self.buttons().into_iter().chain(menus.into_iter().map(CreateActionRow::SelectMenu)).collect()
    }

    fn id(&self, action: &str) -> String {
        format!("live:{}:{}:{action}", self.moment.id.0, self.moment.step)
    }

    fn emoji(&self, picture: Option<FacePicture>) -> Option<ReactionType> {
        let id = EmojiId::new(*self.emojis.0.get(&picture?)?);
        Some(ReactionType::Custom { animated: false, id, name: Some(picture?.name()) })
    }

    fn buttons(&self) -> Option<CreateActionRow> {
        let moves = &self.pause.choice.moves;
        let [first, rest] = match self.pause.choice.is_solved() {
            true => ["Best move", "Best to the end"],
            false => ["Simple move", "Simple to the end"],
        };
        let button = |action, label| CreateButton::new(self.id(action)).label(label).style(ButtonStyle::Secondary);
        let best = self
            .emoji(moves[0].picture)
            .into_iter()
            .fold(button("best", first).style(ButtonStyle::Primary), CreateButton::emoji);
        let buttons = [
            (!self.hides_hints).then_some(best),
            moves.iter().any(|each| each.passes).then(|| button("keep", "Keep")),
            (!self.hides_hints).then(|| button("rest", rest)),
        ];
        Some(Vec::from_iter(buttons.into_iter().flatten()))
            .filter(|buttons| !buttons.is_empty())
            .map(CreateActionRow::Buttons)
    }

    fn option(&self, place: usize, words: &str, picture: Option<FacePicture>) -> CreateSelectMenuOption {
        let option = CreateSelectMenuOption::new(label(words), place.to_string());
        self.emoji(picture).into_iter().fold(option, CreateSelectMenuOption::emoji)
    }

    /// `option`, with what its move is worth after `opening`.
    fn appraised(&self, option: CreateSelectMenuOption, opening: &str, each: &Move) -> CreateSelectMenuOption {
        match self.pause.choice.appraisal(each, self.pause.has_goal) {
            Some(worth) if !self.hides_hints => option.description(format!("{opening}{worth}")),
            _ => option,
        }
    }

    fn menu(
        &self,
        action: &str,
        placeholder: &str,
        options: impl Iterator<Item = CreateSelectMenuOption>,
    ) -> CreateSelectMenu {
        let options = options.take(MOST_OPTIONS).collect();
        CreateSelectMenu::new(self.id(action), CreateSelectMenuKind::String { options }).placeholder(placeholder)
    }

    fn listing(&self, moves: &[(usize, &Move)], placeholder: &str) -> CreateSelectMenu {
        let options =
            moves.iter().map(|(place, each)| self.appraised(self.option(*place, &each.words, each.picture), "", each));
        self.menu("move", placeholder, options)
    }

    fn effects(&self) -> Vec<CreateSelectMenu> {
        let groups = groups(&self.pause.choice);
        let effects = groups.iter().enumerate().map(|(place, group)| {
            let option = self.option(place, &group[0].1.group, None).default_selection(self.open == Some(place));
            self.appraised(option, "At best ", group[0].1)
        });
        let dice = self.open.map(|place| {
            let (group, offered) = (&groups[place], dice(&groups[place]));
            if group.len() <= MOST_OPTIONS || !(1..=MOST_OPTIONS).contains(&offered.len()) {
                return self.listing(group, "Pick the dice");
            }
            let options = offered.iter().enumerate().map(|(place, die)| self.option(place, &die.words, die.picture));
            self.menu(&format!("dice:{place}"), "Tick the dice", options).min_values(1).max_values(offered.len() as u8)
        });
        [self.menu("group", "Pick an effect", effects)].into_iter().chain(dice).collect()
    }
}
