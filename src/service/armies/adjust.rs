//! Words that a player adds to a unit once and for all, for the abilities that a file gives only as prose.

use super::show;
use crate::exact::Budget;
use crate::games::importer_for;
use crate::line::{Adjustment, Army, Cause, PresetName, Presets, Refusal, quote};
use crate::service::army_file;
use crate::service::fragment::Fragment;
use crate::service::presets::{Caller, Failure};
use crate::service::shelved::{has_just_changed, named};
use crate::service::units::find::{self, Found};
use crate::service::units::mention::{clash, joined, split};
use crate::service::units::write::Writer;
use crate::store::{Owner, Shelf, Store};

/// An adjustment that reads, and where it goes.
pub struct Adjusted {
    owner: Owner,
    list: PresetName,
    handle: String,
    /// Whether the unit first loses all that it was given before.
    clears: bool,
    added: Adjustment,
}

impl Adjusted {
    /// It is applied only once the shelf is held, so that two at once both count.
    fn applied_to(&self, old: &Adjustment) -> Adjustment {
        let mut new = if self.clears { Adjustment::default() } else { old.clone() };
        for (side, added) in [(&mut new.attack, &self.added.attack), (&mut new.target, &self.added.target)] {
            side.retain(|known| !added.contains(known));
            side.extend_from_slice(added);
        }
        if !self.added.led_by.is_empty() {
            new.led_by.clone_from(&self.added.led_by);
        }
        new
    }
}

fn unit_named<'a>(name: &str, among: &[Found<'a>]) -> Result<Found<'a>, Refusal> {
    let name = if name.contains('.') && !name.contains(['$', ' ']) { format!("${name}") } else { name.to_owned() };
    let words = split(&name);
    match find::at_start(&words, among).filter(|(_, length)| *length == words.len()) {
        Some((found, _)) if found.len() == 1 => Ok(found[0]),
        Some((found, _)) => Err(clash(&name, &found)),
        None => Err(Cause::Unreadable
            .because(format!("There is no unit {} here.", quote(name)), "`army show` gives a list's units.")),
    }
}

/// Adds `words` to what the unit has. Those after `vs` are for it as a target, and so is any other that is no attack's.
pub fn check_adjustment(
    shelves: &[Shelf],
    presets: &Presets,
    unit: &str,
    words: &str,
    budget: &Budget,
) -> Result<Adjusted, Refusal> {
    let found @ Found { army, unit, .. } = unit_named(unit, &Vec::from_iter(find::all(presets)))?;
    let own_list: Vec<Found> = army.units.iter().map(|unit| Found { unit, ..found }).collect();
    let importer = importer_for(&army.game).expect("a stored list has a game");
    let mut writer = Writer { game: &army.game, importer, presets, budget, notes: Vec::new() };
    let (mut adjustment, mut is_target, mut clears) = (Adjustment::default(), false, false);
    let words =
        joined(&split(&format!(" {} ", words.to_lowercase()).replace(" vs ", ", vs, ").replace("led by", ", led by")));
    let mut leaders = Vec::new();
    for piece in words.split(", ") {
        if let Some(leader) = piece.strip_prefix("led by ") {
            leaders.push(unit_named(leader, &own_list)?.unit.handle.clone());
        } else if ["clear", "none", "reset"].contains(&piece) {
            (adjustment, clears) = (Adjustment::default(), true);
        } else if piece == "vs" {
            is_target = true;
        } else {
            // A penalty, such as `-1 to hit`, is far more often a defence than a handicap.
            let sides: &[bool] = match is_target {
                true => &[true],
                false if piece.starts_with('-') => &[true, false],
                false => &[false, true],
            };
            let read =
                |&is_target: &bool| Some((is_target, writer.reworded(if is_target { "vs " } else { "" }, piece)?));
            let Some((is_target, words)) = sides.iter().find_map(read).filter(|(_, words)| !words.is_empty()) else {
                let fix = "Use the words of a line, split by commas, as in `reroll hits, 5+++`; or `clear`.";
                return Err(Cause::Unreadable.because(format!("I cannot add {} to a unit.", quote(piece)), fix));
            };
            let side = if is_target { &mut adjustment.target } else { &mut adjustment.attack };
            side.retain(|known| *known != words);
            side.push(words);
        }
    }
    if leaders.contains(&unit.handle) || (!leaders.is_empty() && importer.share_out.is_none()) {
        return Err(Cause::Impossible.because("That unit cannot lead this one.", "Name a leader from the same list."));
    }
    let place = named(shelves, &army.name)?;
    let (owner, list, added) =
        (place.shelf.owner, place.stored_name.clone(), Adjustment { led_by: leaders, ..adjustment });
    Ok(Adjusted { owner, list, handle: unit.handle.clone(), clears, added })
}

/// Refuses words that do not read together.
fn require_sound(game: &str, adjustment: &Adjustment) -> Result<(), Refusal> {
    for (opening, words) in [("", &adjustment.attack), ("vs ", &adjustment.target)] {
        if !words.is_empty() {
            let line = format!("{game} {opening}{}", words.join(", "));
            let fix = "Open with `clear` to drop what the unit was given before.".to_owned();
            let read = Fragment::exact(&line, &Presets::default(), &Budget::request());
            read.map_err(|refusal| Refusal { span: None, fix, ..refusal })?;
        }
    }
    Ok(())
}

/// Stores what [`check_adjustment`] passed.
pub async fn adjust(store: &Store, caller: Caller, adjusted: Adjusted) -> Result<crate::report::Text, Failure> {
    let mut change = store.change(adjusted.owner).await?;
    let shelf = change.shelf().await?;
    let mut army = change.army(&adjusted.list).await?.ok_or_else(has_just_changed)?;
    let author = shelf.armies[&adjusted.list].author;
    caller.may_change_own(&shelf, &army.name, Some(author))?;
    let unit = army.units.iter_mut().find(|unit| unit.handle == adjusted.handle).ok_or_else(has_just_changed)?;
    unit.adjustment = adjusted.applied_to(&unit.adjustment);
    require_sound(&army.game, &unit.adjustment)?;
    let text = show::adjusted(unit);
    army_file::check(&army)?;
    change.put_army(&army, author).await?;
    change.commit().await?;
    Ok(text)
}

/// Gives the units of `new` the adjustments that they had in `old`. Returns the adjusted units that are gone.
pub fn carry_over(old: &Army, new: &mut Army) -> Vec<String> {
    let mut gone = Vec::new();
    for before in old.units.iter().filter(|unit| unit.adjustment != Adjustment::default()) {
        let mut adjustment = before.adjustment.clone();
        adjustment.led_by.retain(|leader| new.unit(leader).is_some());
        match new.units.iter_mut().find(|unit| unit.handle == before.handle) {
            Some(unit) if unit.adjustment == Adjustment::default() => unit.adjustment = adjustment,
            Some(_) => {}
            None => gone.push(before.name.clone()),
        }
    }
    gone
}
