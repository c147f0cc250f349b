//! One unit of a roster: its models, what they carry, and what is left unapplied.

use serde_json::Value;

use super::defence::defend;
use super::loadout::{self, Carried};
use super::selection::{Makeup, count, subtree};
use super::weapon::{self, Reader};
use crate::exact::{Budget, MILLISECOND};
use crate::games::warhammer::words::Keyword;
use crate::line::{Cause, Refusal, Term};
use crate::lists::{at_most, children, number, text};
use crate::units::stored::Unit;

const MAX_SELECTIONS: usize = 500;
const MAX_MODELS: usize = 200;
const MAX_PROFILES: usize = 1_000;
/// Reading one profile or rule for one model.
const PART_WORK: u64 = MILLISECOND / 200;

pub fn read(root: &Value, reader: &mut Reader, budget: &Budget) -> Result<Unit, Refusal> {
    let all = subtree(root);
    at_most(MAX_SELECTIONS, all.len(), "selections in one unit")?;
    let parts = all.iter().map(|it| children(it, "profiles").len() + children(it, "rules").len()).sum();
    at_most(MAX_PROFILES, parts, "profiles and rules in one unit")?;
    let makeup = Makeup::of(all);
    let (Makeup { groups, shared, all }, models) = (&makeup, makeup.models());
    at_most(MAX_MODELS, models as usize, "models in one unit")?;
    budget
        .spend((4 * groups.len() + models as usize) * parts, PART_WORK)
        .map_err(|_| Cause::PastLimit.because("The list would take too long to read.", "Import a smaller one."))?;
    let costs = all.iter().flat_map(|it| children(it, "costs")).filter(|cost| text(&cost["name"]) == "pts");
    let points = costs.filter_map(|cost| number(&cost["value"])).sum::<f64>().round() as u32;
    let mut unit = Unit { name: text(&root["name"]), points: Some(points), models, ..Unit::default() };

    let categories: Vec<String> =
        all.iter().flat_map(|it| children(it, "categories")).map(|it| text(&it["name"]).to_lowercase()).collect();
    let keywords = Keyword::ALL.iter().map(|(keyword, _)| *keyword);
    let keywords: Vec<Keyword> = keywords.filter(|it| categories.iter().any(|name| name == it.name())).collect();
    unit.traits = keywords.iter().map(|keyword| keyword.name().to_owned()).collect();
    if children(root, "rules").iter().any(|rule| rule["name"] == "Stealth") {
        unit.traits.push("stealth".to_owned());
    }

    let is_large = keywords.iter().any(|keyword| keyword.is_large());
    let mut each_models = Vec::new();
    for group in groups {
        let carried = carried(&group.selections, Some(group.model), all, reader, &mut unit);
        each_models.extend(loadout::dealt(&carried, group.count));
    }
    // A weapon that is selected for the unit is real, but a profile on the unit itself is no fielded model's.
    let loose = carried(shared.get(1..).unwrap_or_default(), None, all, reader, &mut unit);
    each_models.extend(loose.iter().flat_map(|it| loadout::dealt(std::slice::from_ref(it), it.count.min(models))));
    for profile in shared.iter().take(1).flat_map(|root| children(root, "profiles")).filter(|it| weapon::is_weapon(it))
    {
        let name = text(&profile["name"]);
        if !all[1..].iter().any(|selection| text(&selection["name"]).eq_ignore_ascii_case(&name)) {
            unit.ignore(format!("{name} (no model carries it)"));
        }
    }
    loadout::arm(&mut unit, &each_models, is_large)?;
    defend(&mut unit, &makeup);
    Ok(unit)
}

/// The weapons among `selections`, which are those of `model` if they are anybody's.
fn carried(
    selections: &[&Value],
    model: Option<&Value>,
    all: &[&Value],
    reader: &mut Reader,
    unit: &mut Unit,
) -> Vec<Carried> {
    fn weapons(selection: &Value) -> impl Iterator<Item = &Value> {
        children(selection, "profiles").iter().filter(|profile| weapon::is_weapon(profile))
    }
    let mut carried = Vec::new();
    for selection in selections {
        let name = text(&selection["name"]);
        let is_model = model.is_some_and(|model| std::ptr::eq(model, *selection));
        let mut profiles: Vec<&Value> = weapons(selection).collect();
        let is_bare = ["profiles", "selections"].iter().all(|key| children(selection, key).is_empty());
        if is_bare && !is_model {
            // Another model's copy may have the profile, or the unit may.
            let twin = all.iter().find(|it| it["name"] == selection["name"] && weapons(it).next().is_some());
            let is_named = |profile: &&Value| text(&profile["name"]).eq_ignore_ascii_case(&name);
            profiles = match twin {
                Some(twin) => weapons(twin).collect(),
                None => weapons(all[0]).filter(is_named).collect(),
            };
            let is_on_model = selections.first().is_some_and(|model| weapons(model).any(|it| is_named(&it)));
            if is_on_model {
                continue;
            }
            if profiles.is_empty() && name != "Warlord" {
                unit.ignore(name.clone());
            }
        }
        let in_name = name.split_once(' ').and_then(|(count, _)| count.trim_end_matches('x').parse::<u8>().ok());
        let is_one_weapon = !is_model && !name.contains(" and ");
        let copies = count(selection) * u32::from(in_name.filter(|_| is_one_weapon).unwrap_or(1));
        carried.extend(reader.weapons(&name, &profiles, copies, unit));
    }
    carried
}
