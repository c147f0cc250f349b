//! A unit's models as targets: their stats, and the saves of their datasheet.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::abilities;
use super::saves::{self, Saves, Subject};
use crate::lists::roster::{Group, Makeup, Text, characteristic, stats};
use crate::lists::{children, text};
use crate::units::kit::{self, Kit, Part};
use crate::units::names;

/// Models that are alike, with the saves found for them so far.
struct Model<'a> {
    name: String,
    profile: Option<&'a Value>,
    saves: Saves,
}

/// Gives each of the kit's models its stats, if the file has them.
pub fn give_defences(kit: &mut Kit, makeup: &Makeup) {
    let mut models = Vec::new();
    for group in &makeup.groups {
        let part = &mut kit.parts[makeup.place_of(group.model)];
        models.push(Model {
            name: part.name.clone(),
            profile: profile_of(group, makeup, part),
            saves: Saves::default(),
        });
    }
    let of_models = makeup
        .groups
        .iter()
        .enumerate()
        .flat_map(|(owner, it)| it.selections.iter().map(move |own| (own, Some(owner))));
    for (selection, owner) in makeup.shared.iter().map(|own| (own, None)).chain(of_models) {
        if selection["optional"] != true {
            read_saves(selection, owner, &mut models, &mut kit.parts[0]);
        }
    }
    for (group, model) in makeup.groups.iter().zip(models) {
        let part = &mut kit.parts[makeup.place_of(group.model)];
        let stats = model.stats(part);
        if stats.is_none() {
            part.ignore(format!("{} as a target (the file has no Toughness, Save and Wounds for it)", model.name));
        }
        part.model = Some(stats.unwrap_or_default());
    }
}

/// Of the group's own profiles, or else the unit's, or else any, the first of those whose names are nearest to its own.
fn profile_of<'a>(group: &Group<'a>, makeup: &Makeup<'a>, unit: &mut Part) -> Option<&'a Value> {
    let among = |selections: &[&'a Value]| Vec::from_iter(selections.iter().flat_map(|it| stats(it)));
    let (own, of_unit) = (among(&group.selections), among(&makeup.shared));
    let is_borrowed = own.is_empty() && of_unit.is_empty();
    let profiles = [own, of_unit, among(&makeup.all)].into_iter().find(|profiles| !profiles.is_empty())?;
    let model = text(&group.model["name"]);
    let wanted = names::stems(&model);
    let nearness = |profile: &Value| {
        let name = names::stems(&text(&profile["name"]));
        let shared = name.iter().filter(|word| wanted.contains(word)).count();
        (name.len() - shared, Reverse(shared))
    };
    let nearest = *profiles.iter().min_by_key(|profile| nearness(profile))?;
    let numbers = |profile: &Value| ["T", "Sv", "W", "InSv"].map(|name| characteristic(profile, name));
    let is_doubtful = is_borrowed || profiles.iter().any(|other| numbers(other) != numbers(nearest));
    if is_doubtful && nearness(nearest).1 == Reverse(0) {
        let taken = text(&nearest["name"]);
        unit.ignore(format!("{model}'s own stats (it matches no profile, so it has those of {taken})"));
    }
    Some(nearest)
}

/// `owner` is the place of the models that have `selection`, unless it is the whole unit's.
fn read_saves(selection: &Value, owner: Option<usize>, models: &mut [Model], unit: &mut Part) {
    let mut limited_feel_no_pain = Vec::new();
    for Text { title, prose, .. } in abilities::printed(selection) {
        let Some(grant) = saves::granted(&title, &prose) else {
            limited_feel_no_pain.push(names::words(&prose).join(" "));
            continue;
        };
        if !saves::is_save(&title) {
            continue;
        }
        let holders = holders(&grant.subject, &title, owner, models, &unit.name);
        if grant.has_more || holders.is_empty() {
            unit.ignore(title);
        }
        holders.into_iter().for_each(|place| models[place].gain(grant.saves));
    }
    // A rule is only the definition of a Feel No Pain that an ability limits to some attacks or some times.
    let is_only_defined = |roll: u32| {
        let is_own = |prose: &&String| !prose.contains("friendly") && !prose.contains("leading");
        limited_feel_no_pain.iter().filter(is_own).any(|prose| prose.contains(&format!("feel no pain {roll}")))
    };
    // The rules of a weapon or of wargear only define the words that it uses.
    for rule in children(selection, "rules").iter().filter(|_| selection["type"] != "upgrade") {
        let name = text(&rule["name"]);
        let saves = saves::clause(&names::words(&name), "");
        if let Some(saves) = saves.filter(|saves| saves.feel_no_pain.is_some_and(|roll| !is_only_defined(roll))) {
            owner.map_or(0..models.len(), |it| it..it + 1).for_each(|place| models[place].gain(saves));
        }
    }
}

/// The places of the models that an ability is about.
fn holders(subject: &Subject, title: &str, owner: Option<usize>, models: &[Model], unit: &str) -> Vec<usize> {
    let those = |is_one: &dyn Fn(&Model) -> bool| Vec::from_iter((0..models.len()).filter(|&it| is_one(&models[it])));
    let everyone = those(&|_| true);
    match (subject, owner) {
        (Subject::Unit { excluding }, _) => those(&|model| !model.goes_by(excluding)),
        (Subject::Holder, Some(owner)) => vec![owner],
        (Subject::Holder, None) => {
            let named = those(&|model| names::stems(title).ends_with(&names::stems(&model.name)));
            let is_the_units = names::words(title).ends_with(&names::words(unit))
                && models.iter().all(|model| names::words(&model.name) != names::words(unit));
            if named.is_empty() || is_the_units { everyone } else { named }
        }
        (Subject::Named { name, is_plural }, _) => {
            let named = those(&|model| model.goes_by(name));
            let is_the_unit = names::stems(name).iter().all(|word| names::stems(unit).contains(word));
            let is_for_all = is_the_unit && (named.is_empty() || *is_plural);
            // The title of a lone model's own save is surer than the name in its text.
            let is_its_own = models.len() == 1 && names::squeezed(title).starts_with("invulnerablesave");
            if is_for_all || is_its_own { everyone } else { named }
        }
    }
}

impl Model<'_> {
    fn gain(&mut self, saves: Saves) {
        self.saves = self.saves.best(saves);
    }

    /// Whether its name, or that of its profile, has every word of `name`.
    fn goes_by(&self, name: &str) -> bool {
        let wanted = names::stems(name);
        let own = [self.name.clone(), self.profile.map(|profile| text(&profile["name"])).unwrap_or_default()];
        !wanted.is_empty() && own.iter().any(|own| wanted.iter().all(|word| names::stems(own).contains(word)))
    }

    fn stats(&self, unit: &mut Part) -> Option<kit::Model> {
        let (profile, mut saves) = (self.profile?, self.saves);
        let stat = |name: &str, range: RangeInclusive<u32>| {
            characteristic(profile, name).trim_end_matches('+').parse().ok().filter(|value| range.contains(value))
        };
        // A star sends the reader to an ability, which says when the save holds.
        let printed = characteristic(profile, "InSv");
        match saves::clause(&names::words(&printed), "invulnerable").filter(|_| !printed.contains('*')) {
            Some(own) => saves = saves.best(own),
            None if printed.len() > 1 && !saves.has_invulnerable() => {
                unit.ignore(format!("Invulnerable save {printed}"));
            }
            None => {}
        }
        let (toughness, save, wounds) = (stat("T", 1..=100)?, stat("Sv", 2..=7)?, stat("W", 1..=1_000)?);
        Some(kit::Model { defence: Some(format!("T{toughness} Sv{save}+ {}W{wounds}", saves.words())), wounds })
    }
}
