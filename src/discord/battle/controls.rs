//! The buttons and menus of a game. Each id names the game, and how many entries that had when the control was made.

use poise::serenity_prelude::{
    ButtonStyle, ComponentInteraction, ComponentInteractionDataKind, CreateActionRow, CreateButton, CreateSelectMenu,
    CreateSelectMenuKind, CreateSelectMenuOption,
};

use crate::discord::buttons::{ROW_BUTTONS, Verb};
use crate::discord::menus::{MOST_OPTIONS, OPTION_CHARS};
use crate::discord::quotes::{Quotes, cut};
use crate::exact::Budget;
use crate::report::number::{decimal, percent};
use crate::service::Orders;
use crate::service::battle::aim::{Aim, Options, Pickable, Way, pickable};
use crate::service::battle::{Battle, CasualtyOffers, Seat, casualty_offers};
use crate::store::BattleId;

/// Of a message, in buttons and menus.
const MOST_ROWS: usize = 5;
/// Of one side's units. Any beyond them are named in `/roll`.
const MOST_MENUS: usize = 2;

/// A press, or a pick from a menu.
pub struct Clicked {
    pub battle: BattleId,
    pub entries: u32,
    pub action: Action,
}

#[derive(Clone)]
pub enum Action {
    /// With the list, once one is picked.
    Join(Option<String>),
    /// Shows the roll that waits.
    Resume,
    /// With the profile of the model to lose.
    Casualty(usize),
    /// An attacker has been picked.
    Begin(Aim),
    /// More of its attack has.
    Adjust(Aim),
    /// With the place of a range or a phase.
    Roll(Aim, usize),
    /// With the line of a plan's first attack.
    Follow(String),
    /// With the plan's attackers and targets, and how many entries the game had when it was first made.
    PlanAgain(Orders, u32),
}

fn id(battle: &Battle, action: &str) -> String {
    format!("game:{}:{}:{action}", battle.id.0, battle.entries)
}

fn spelled(Aim { seat, attacker, target, angle, extras }: Aim) -> String {
    format!("{}.{attacker}.{}.{angle}.{extras}", seat as u8, target.map(|place| place.to_string()).unwrap_or_default())
}

fn seat(spelled: &str) -> Option<Seat> {
    Seat::EACH.get(spelled.parse::<usize>().ok()?).copied()
}

fn aim(spelled: &str) -> Option<Aim> {
    let [side, attacker, target, angle, extras] = spelled.split('.').collect::<Vec<_>>()[..] else { return None };
    let (attacker, angle, extras) = (attacker.parse().ok()?, angle.parse().ok()?, extras.parse().ok()?);
    Some(Aim { seat: seat(side)?, attacker, target: target.parse().ok(), angle, extras })
}

impl Clicked {
    pub fn read(ComponentInteraction { data, message, .. }: &ComponentInteraction) -> Option<Self> {
        let ["game", battle, entries, action @ ..] = &data.custom_id.split(':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let values = match &data.kind {
            ComponentInteractionDataKind::StringSelect { values } => &values[..],
            _ => &[],
        };
        let mut places = values.iter().filter_map(|value| value.parse::<usize>().ok());
        let action = match *action {
            ["join"] => Action::Join(values.first().cloned()),
            ["follow"] => Action::Follow(Quotes::of(message).first?),
            ["again", verb, since] => {
                let (Verb::Plan(by, is_melee), quotes) = (Verb::from_id(verb)?, Quotes::of(message)) else {
                    return None;
                };
                Action::PlanAgain(
                    Orders::new(&quotes.asked.join("; "), &quotes.option?, by, is_melee),
                    since.parse().ok()?,
                )
            }
            ["resume"] => Action::Resume,
            ["casualty"] => Action::Casualty(places.next()?),
            ["attacker", side, _] => {
                Action::Begin(Aim { seat: seat(side)?, attacker: places.next()?, target: None, angle: 0, extras: 0 })
            }
            ["target", old, _] => Action::Adjust(Aim { target: places.next(), angle: 0, extras: 0, ..aim(old)? }),
            ["angle", old] => Action::Adjust(Aim { angle: places.next()?, ..aim(old)? }),
            ["extras", old] => {
                let extras = places.filter(|&place| place < MOST_OPTIONS).fold(0, |extras, place| extras | 1 << place);
                Action::Adjust(Aim { extras, ..aim(old)? })
            }
            ["roll", old, way] => Action::Roll(aim(old)?, way.parse().ok()?),
            _ => return None,
        };
        Some(Self { battle: BattleId(battle.parse().ok()?), entries: entries.parse().ok()?, action })
    }
}

fn option(label: &str, value: impl ToString) -> CreateSelectMenuOption {
    CreateSelectMenuOption::new(cut(label, OPTION_CHARS), value.to_string())
}

fn menu(id: String, placeholder: &str, options: impl Iterator<Item = CreateSelectMenuOption>) -> CreateSelectMenu {
    let options = options.take(MOST_OPTIONS).collect();
    CreateSelectMenu::new(id, CreateSelectMenuKind::String { options }).placeholder(cut(placeholder, OPTION_CHARS))
}

fn button(battle: &Battle, action: &str, label: &str) -> CreateButton {
    CreateButton::new(id(battle, action)).label(label).style(ButtonStyle::Primary)
}

pub fn join(battle: &Battle) -> Vec<CreateActionRow> {
    vec![CreateActionRow::Buttons(vec![button(battle, "join", "Join")])]
}

/// For a plan that was first made when the game had `since` entries.
pub fn following(battle: &Battle, plan: Verb, since: u32) -> Vec<CreateActionRow> {
    let again = button(battle, &format!("again:{}:{since}", plan.id()), "Plan the rest").style(ButtonStyle::Secondary);
    vec![CreateActionRow::Buttons(vec![button(battle, "follow", "Roll the first"), again])]
}

pub fn lists(battle: &Battle, names: &[String]) -> Vec<CreateActionRow> {
    let options = names.iter().map(|name| option(name, name));
    vec![CreateActionRow::SelectMenu(menu(id(battle, "join"), "Pick your list", options))]
}

fn unit_menus(id: &str, placeholder: &str, units: &[Pickable], picked: Option<usize>) -> Vec<CreateActionRow> {
    let unit = |Pickable { place, title, condition }: &Pickable| {
        let option = option(title, place).default_selection(picked == Some(*place));
        if condition.is_empty() { option } else { option.description(cut(condition, OPTION_CHARS)) }
    };
    let row = |(number, some): (usize, &[Pickable])| {
        let placeholder = format!("{placeholder}{}", if number > 0 { " (more)" } else { "" });
        CreateActionRow::SelectMenu(menu(format!("{id}:{number}"), &placeholder, some.iter().map(unit)))
    };
    units.chunks(MOST_OPTIONS).take(MOST_MENUS).enumerate().map(row).collect()
}

/// What can be done next: finish the roll that waits, or else pick a casualty or an attacker.
pub fn next_attacks(battle: &Battle, budget: &Budget) -> Vec<CreateActionRow> {
    if battle.has_a_waiting_roll() {
        return vec![CreateActionRow::Buttons(vec![button(battle, "resume", "Show the roll that waits")])];
    }
    let mut rows = Vec::from_iter(casualty_offers(battle).map(|CasualtyOffers { unit, offers }| {
        let options = offers.iter().map(|(profile, model)| option(&format!("Lose {model} instead"), profile));
        CreateActionRow::SelectMenu(menu(id(battle, "casualty"), &format!("{unit}: pick the casualty"), options))
    }));
    let sides = Seat::EACH.map(|seat| pickable(battle, seat, budget));
    for seat in Seat::EACH.into_iter().filter(|_| sides.iter().all(|units| !units.is_empty())) {
        let id = id(battle, &format!("attacker:{}", seat as u8));
        rows.extend(unit_menus(&id, &format!("Attack with {}", battle.list_name(seat)), &sides[seat as usize], None));
    }
    rows
}

/// The menus of an attack, and once it has a target, a button for each way to roll it.
pub fn aiming(battle: &Battle, aim: Aim, targets: &[Pickable], options: Option<&Options>) -> Vec<CreateActionRow> {
    let id = |kind: &str| id(battle, &format!("{kind}:{}", spelled(aim)));
    let mut rows = unit_menus(&id("target"), "Pick the target", targets, aim.target);
    let Some(Options { angles, extras, ways }) = options else { return rows };
    let listed = |labels: &[String], is_on: &dyn Fn(usize) -> bool| {
        Vec::from_iter(labels.iter().enumerate().map(|(place, it)| option(it, place).default_selection(is_on(place))))
    };
    if angles.len() > 1 {
        let options = listed(angles, &|place| place == aim.angle).into_iter();
        rows.push(CreateActionRow::SelectMenu(menu(id("angle"), "Pick the arc and the zone", options)));
    }
    if !extras.is_empty() {
        let options = listed(extras, &|place| aim.extras >> place & 1 == 1).into_iter();
        let menu = menu(id("extras"), "Anything else that holds", options).min_values(0).max_values(extras.len() as u8);
        rows.push(CreateActionRow::SelectMenu(menu));
    }
    let way = |Way { place, label, worth }: &Way| {
        let worth =
            worth.as_ref().map(|(it, is_chance)| format!(" · {}", if *is_chance { percent(it) } else { decimal(it) }));
        let label = format!("🎲 {label}{}", worth.unwrap_or_default());
        CreateButton::new(format!("{}:{place}", id("roll"))).label(label).style(ButtonStyle::Primary)
    };
    let buttons = ways.iter().flat_map(|ways| ways.chunks(ROW_BUTTONS));
    rows.extend(buttons.map(|some| CreateActionRow::Buttons(some.iter().map(way).collect())));
    rows.truncate(MOST_ROWS);
    rows
}
