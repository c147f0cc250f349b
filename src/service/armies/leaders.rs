//! Attaching a list's leaders to their bodyguards, where its file does not.

use super::adjust::change_list;
use super::shelves_of;
use crate::line::Cause;
use crate::report::{Line, Text};
use crate::service::presets::{Caller, Failure};
use crate::service::shelved::{has_just_changed, named};
use crate::store::Store;
use crate::units::stored::Army;

/// A leader and a unit that it may lead, by their handles.
#[derive(Debug, Clone, PartialEq)]
pub struct Attachment {
    pub leader: String,
    pub bodyguard: String,
    /// Whether the player has made it.
    pub is_made: bool,
}

/// The menu of a list that has just been imported.
pub struct Attachments {
    /// Its stored name.
    pub list: String,
    pub offered: Vec<Attachment>,
}

/// Each that the list allows, for the leaders that its file leaves alone.
pub fn attachments(army: &Army) -> Attachments {
    let is_free = |handle: &String| army.units.iter().all(|unit| !unit.led_by.contains(handle));
    let mut offered = Vec::new();
    for leader in army.units.iter().filter(|unit| is_free(&unit.handle)) {
        for bodyguard in leader.can_lead.iter().filter_map(|handle| army.unit(handle)) {
            let is_made = bodyguard.adjustment.led_by.contains(&leader.handle);
            offered.push(Attachment { leader: leader.handle.clone(), bodyguard: bodyguard.handle.clone(), is_made });
        }
    }
    Attachments { list: army.name.clone(), offered }
}

/// Makes each of `picked` as it says. Returns who now leads whom, and the menu as it now stands.
pub async fn attach(
    store: &Store,
    caller: Caller,
    list: &str,
    personal: bool,
    picked: &[Attachment],
) -> Result<(Text, Attachments), Failure> {
    let made: Vec<&Attachment> = picked.iter().filter(|it| it.is_made).collect();
    if let Some(twice) = made.iter().find(|it| made.iter().filter(|other| other.leader == it.leader).count() > 1) {
        let problem = format!("`${}` can lead only one unit.", twice.leader);
        return Err(Cause::Impossible.because(problem, "Pick one for each leader.").into());
    }
    let shelves = shelves_of(store, caller, Some(personal)).await?;
    let place = named(&shelves, list)?;
    let changing = |army: &mut Army| {
        for Attachment { leader, bodyguard, is_made } in picked {
            army.unit(leader).ok_or_else(has_just_changed)?;
            let unit = army.units.iter_mut().find(|unit| unit.handle == *bodyguard).ok_or_else(has_just_changed)?;
            let mut leaders = unit.attached().to_vec();
            leaders.retain(|known| known != leader);
            leaders.extend(is_made.then(|| leader.clone()));
            unit.adjustment.led_by = if leaders == unit.led_by { Vec::new() } else { leaders };
        }
        Ok((told(army), attachments(army)))
    };
    change_list(store, caller, place.shelf.owner, place.stored_name, changing).await
}

fn told(army: &Army) -> Text {
    let mut text = Text::from(Line::new().strong("Leaders").prose(" in ").code(&army.name));
    let led: Vec<_> = army.units.iter().filter(|unit| !unit.attached().is_empty()).collect();
    for unit in &led {
        let leaders: Vec<String> = unit.attached().iter().map(|handle| format!("${handle}")).collect();
        text.push(Line::new().code(format!("${}", unit.handle)).prose(" is led by ").code(leaders.join(", ")));
    }
    text.extend(led.is_empty().then_some("None is attached."));
    text
}
