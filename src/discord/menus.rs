//! The menu under an answer about a list's unit, and the one that attaches a list's leaders. As with a button, all that a
//! pick needs is in its message.

use poise::serenity_prelude::{
    ActionRowComponent, ComponentInteraction, ComponentInteractionDataKind, CreateActionRow, CreateSelectMenu,
    CreateSelectMenuKind, CreateSelectMenuOption,
};

use super::quotes::cut;
use crate::report::SwitchOffer;
use crate::service::armies::{Attachment, Attachments};

pub const MOST_OPTIONS: usize = 25;
pub const OPTION_CHARS: usize = 100;
const SWITCHES: &str = "switches";

/// What was picked from a menu.
pub enum Picked {
    /// With the switch's key.
    Switch(String),
    /// With the list's stored name, whether it is a personal one, and every option of the menu.
    Leaders(String, bool, Vec<Attachment>),
}

pub fn switches(offers: &[SwitchOffer]) -> Vec<CreateActionRow> {
    let option = |SwitchOffer { label, line, change }: &SwitchOffer| {
        let option = CreateSelectMenuOption::new(cut(label, OPTION_CHARS), SwitchOffer::key_of(line));
        change.iter().fold(option, |option, change| option.description(cut(&change.in_full(), OPTION_CHARS)))
    };
    let options: Vec<_> = offers.iter().take(MOST_OPTIONS).map(option).collect();
    let menu = (!options.is_empty()).then(|| CreateSelectMenu::new(SWITCHES, CreateSelectMenuKind::String { options }));
    Vec::from_iter(menu.map(|menu| CreateActionRow::SelectMenu(menu.placeholder("Change a fact or an ability"))))
}

/// Those that do not fit in one menu go on in the next.
pub fn leaders(Attachments { list, offered }: &Attachments, personal: bool) -> Vec<CreateActionRow> {
    const MOST_ROWS: usize = 5;
    let option = |Attachment { leader, bodyguard, is_made }: &Attachment| {
        let label = cut(&format!("{leader} leads {bodyguard}"), OPTION_CHARS);
        CreateSelectMenuOption::new(label, format!("{leader} {bodyguard}")).default_selection(*is_made)
    };
    let menu = |(place, some): (usize, &[Attachment])| {
        let options = some.iter().map(option).collect();
        let menu = CreateSelectMenu::new(
            format!("leaders:{list}:{personal}:{place}"),
            CreateSelectMenuKind::String { options },
        );
        CreateActionRow::SelectMenu(menu.placeholder("Attach your leaders").min_values(0).max_values(some.len() as u8))
    };
    offered.chunks(MOST_OPTIONS).take(MOST_ROWS).enumerate().map(menu).collect()
}

impl Picked {
    pub fn read(click: &ComponentInteraction) -> Option<Self> {
        let ComponentInteractionDataKind::StringSelect { values } = &click.data.kind else { return None };
        let ["leaders", list, personal, _] = click.data.custom_id.split(':').collect::<Vec<_>>()[..] else {
            return values.first().cloned().filter(|_| click.data.custom_id == SWITCHES).map(Self::Switch);
        };
        let mut attachments = Vec::new();
        for control in click.message.components.iter().flat_map(|row| &row.components) {
            let ActionRowComponent::SelectMenu(menu) = control else { continue };
            let is_clicked = menu.custom_id.as_ref() == Some(&click.data.custom_id);
            for option in &menu.options {
                let (leader, bodyguard) = option.value.split_once(' ')?;
                let is_made = if is_clicked { values.contains(&option.value) } else { option.default };
                attachments.push(Attachment { leader: leader.to_owned(), bodyguard: bodyguard.to_owned(), is_made });
            }
        }
        Some(Self::Leaders(list.to_owned(), personal.parse().ok()?, attachments))
    }
}
