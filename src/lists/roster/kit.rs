//! From a unit's selections to its parts, with the abilities of each read.

use serde_json::Value;

use super::selection::{Makeup, is_weapon, stats, subtree};
use super::speller::Speller;
use super::system::{Printing, System};
use super::texts::Text;
use crate::lists::document::{children, text};
use crate::lists::prose::{self, Holder};
use crate::units::ability::{Ability, Covers};
use crate::units::kit::{Kit, Model, Part};
use crate::units::names;

/// Selections with no profile, which are no wargear.
const MARKS: [&str; 6] = ["Warlord", "General", "Reinforced", "Champion", "Musician", "Standard Bearer"];

/// Whom some texts are read for.
struct Owner<'a> {
    /// `None` for the whole army.
    parts: Option<&'a [Part]>,
    printing: Printing,
    /// All of the unit's abilities, one of which may have another picked.
    beside: &'a [Text],
}

/// Its parts are the selections of `makeup`, in their order.
pub fn kit(system: &System, makeup: &Makeup, printing: Printing, speller: &mut Speller) -> Kit {
    let mut parts: Vec<Part> = makeup.all.iter().map(|selection| unarmed(selection)).collect();
    for group in &makeup.groups {
        parts[makeup.place_of(group.model)].model = Some(Model::default());
    }
    let of_models = makeup.groups.iter().flat_map(|group| group.selections.iter().map(|it| (*it, Some(group.model))));
    for (selection, model) in of_models.chain(makeup.shared.iter().skip(1).map(|it| (*it, None))) {
        arm(system, &mut parts[makeup.place_of(selection)], (selection, model), makeup, printing, speller);
    }
    // A weapon that is selected for the unit is real, but a profile on the unit itself is no fielded model's.
    for name in makeup.shared.iter().take(1).flat_map(|root| weapons(root)).map(|profile| text(&profile["name"])) {
        if !parts[1..].iter().any(|part| part.name.eq_ignore_ascii_case(&name)) {
            parts[0].ignore(format!("{name} (no model carries it)"));
        }
    }

    let texts: Vec<Vec<Text>> = makeup.all.iter().map(|selection| (system.abilities)(selection)).collect();
    let mut distinct: Vec<Text> = Vec::new();
    for text in texts.iter().flatten() {
        distinct.extend((!distinct.contains(text)).then(|| text.clone()));
    }
    let profiles = makeup.all.iter().flat_map(|it| stats(it)).map(|it| names::squeezed(&text(&it["name"])));
    let profiles: Vec<String> = profiles.collect();
    let mut read = |text: &Text| {
        // A builder that raises a model's stats names the wargear in its profile.
        let title = names::squeezed(&text.title);
        let has_lasting_bonuses = printing.has_lasting_bonuses || profiles.iter().any(|name| name.ends_with(&title));
        let owner =
            Owner { parts: Some(&parts), printing: Printing { has_lasting_bonuses, ..printing }, beside: &distinct };
        abilities(system, text, &owner, speller)
    };
    let read: Vec<Vec<Ability<String>>> = distinct.iter().map(&mut read).collect();
    for (part, own) in parts.iter_mut().zip(&texts) {
        let each = own.iter().filter_map(|text| distinct.iter().position(|known| known == text));
        part.abilities.extend(each.flat_map(|place| read[place].clone()));
    }
    let mut kit = Kit { parts, ..Kit::default() };
    (system.finish)(&mut kit, makeup, speller);
    kit
}

/// All that `selection` brings, as one part that any unit may be given.
pub fn enhancement(system: &System, selection: &Value, speller: &mut Speller) -> Part {
    let mut part = Part::named(text(&selection["name"]));
    for own in subtree(selection) {
        let owner = Owner { parts: Some(&[]), printing: Printing::default(), beside: &[] };
        part.abilities.extend((system.abilities)(own).iter().flat_map(|text| abilities(system, text, &owner, speller)));
        (system.arm)(&mut part, &Vec::from_iter(weapons(own)), speller);
    }
    part
}

/// What one of the rules of a whole army does.
pub fn army_rules(system: &System, text: &Text, printing: Printing, speller: &mut Speller) -> Vec<Ability<String>> {
    abilities(system, text, &Owner { parts: None, printing, beside: &[] }, speller)
}

fn abilities(system: &System, text: &Text, owner: &Owner, speller: &mut Speller) -> Vec<Ability<String>> {
    let parts = owner.parts.unwrap_or_default();
    let models_called = |names: &[String]| {
        let is_one = |part: &Part| part.model.is_some() && names.iter().any(|name| part.goes_by(name));
        Vec::from_iter((0..parts.len()).filter(|&place| is_one(&parts[place])))
    };
    let mut holder = Holder {
        covers: owner.parts.map(|_| Covers::Owner),
        weapon: text.weapon.as_deref(),
        is_mode: text.is_mode || text.is_picked_among(owner.beside),
        is_psychic: text.title.to_lowercase().contains("psychic)"),
        profiles_called: &models_called,
        has_lasting_bonuses: owner.printing.has_lasting_bonuses,
        has_leaders_bonuses: owner.printing.is_attached,
        spelling: &mut |role, word| speller.spelling(role, &(system.reworded)(word)),
    };
    let mut abilities = prose::abilities(&text.title, &text.prose, &mut holder);
    for ability in abilities.iter_mut().filter(|ability| !ability.is_on()) {
        ability.is_once_a_battle = text.is_once_a_battle();
    }
    let of_stats = abilities.iter_mut().filter(|_| text.is_stat).flat_map(|it| &mut it.effects);
    of_stats.filter(|effect| effect.covers == Covers::Unit).for_each(|effect| effect.covers = Covers::Owner);
    abilities
}

fn unarmed(selection: &Value) -> Part {
    let categories = children(selection, "categories").iter().map(|category| text(&category["name"]).to_lowercase());
    let keywords = categories.map(|name| name.trim_start_matches("faction:").trim().to_owned()).collect();
    Part { keywords, ..Part::named(text(&selection["name"])) }
}

fn weapons(selection: &Value) -> impl Iterator<Item = &Value> {
    children(selection, "profiles").iter().filter(|profile| is_weapon(profile))
}

/// Gives `part` the weapons of its selection, which is that of a model if it is anybody's.
fn arm(
    system: &System,
    part: &mut Part,
    (selection, model): (&Value, Option<&Value>),
    makeup: &Makeup,
    printing: Printing,
    speller: &mut Speller,
) {
    let mut profiles: Vec<&Value> = weapons(selection).collect();
    let is_bare = ["profiles", "selections"].iter().all(|key| children(selection, key).is_empty());
    if is_bare && part.model.is_none() {
        let is_named = |profile: &&Value| text(&profile["name"]).eq_ignore_ascii_case(&part.name);
        if model.is_some_and(|model| weapons(model).any(|it| is_named(&it))) {
            return;
        }
        // Another model's copy may have the profile, or the unit may.
        profiles = match makeup.all.iter().find(|it| it["name"] == selection["name"] && weapons(it).next().is_some()) {
            Some(twin) => weapons(twin).collect(),
            None => weapons(makeup.all[0]).filter(is_named).collect(),
        };
        if profiles.is_empty() && !printing.is_catalogue && !MARKS.contains(&part.name.as_str()) {
            part.ignore(part.name.clone());
        }
    }
    (system.arm)(part, &profiles, speller);
    let in_name = part.name.split_once(' ').and_then(|(count, _)| count.trim_end_matches('x').parse::<u8>().ok());
    if let Some(copies) = in_name.filter(|_| part.model.is_none() && !part.name.contains(" and ")) {
        part.weapons.iter_mut().for_each(|weapon| weapon.count *= u32::from(copies));
    }
}
