//! One unit of a roster: its models, what they carry, and what is left unapplied.

use serde_json::Value;

use super::abilities::{self, Owner, Text};
use super::defence::defences;
use super::loadout::{self, Carried};
use super::models::{self, Kind};
use super::selection::{Makeup, count, stats, subtree};
use super::weapon::{self, Reader};
use crate::exact::{Budget, MILLISECOND};
use crate::games::warhammer::words::Keyword;
use crate::line::{Cause, Refusal, Term};
use crate::lists::{at_most, children, number, text};
use crate::units::ability::{Covers, Effect, Grant};
use crate::units::names;
use crate::units::stored::Unit;

const MAX_SELECTIONS: usize = 500;
const MAX_MODELS: usize = 200;
const MAX_PROFILES: usize = 1_000;
/// Reading one profile or rule for one model.
const PART_WORK: u64 = MILLISECOND / 200;

/// What the file says of a unit's stats as it gives them.
#[derive(Clone, Copy)]
pub struct Printing {
    /// Whether its builder works the bonuses that always hold into them.
    pub has_lasting_bonuses: bool,
    /// Whether the file attaches it to another unit.
    pub is_attached: bool,
}

pub fn read(root: &Value, printing: Printing, reader: &mut Reader, budget: &Budget) -> Result<Unit, Refusal> {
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

    let model_names = groups.iter().map(|group| text(&group.model["name"]).to_lowercase());
    unit.keywords = all.iter().flat_map(|it| models::keywords(it)).chain(model_names).collect();
    unit.keywords.sort();
    unit.keywords.dedup();
    let keywords = Keyword::ALL.iter().map(|(keyword, _)| *keyword);
    let keywords: Vec<Keyword> = keywords.filter(|it| unit.keywords.iter().any(|name| name == it.name())).collect();
    unit.traits = keywords.iter().map(|keyword| keyword.name().to_owned()).collect();
    if children(root, "rules").iter().any(|rule| rule["name"] == "Stealth") {
        unit.traits.push("stealth".to_owned());
    }

    let is_large = keywords.iter().any(|keyword| keyword.is_large());
    let mut each_model = Vec::new();
    for (group, defence) in groups.iter().zip(defences(&mut unit, &makeup)) {
        let carried = carried(&group.selections, Some(group.model), all, reader, &mut unit);
        each_model.extend(models::of_group(group, defence, loadout::dealt(&carried, group.count)));
    }
    // A weapon that is selected for the unit is real, but a profile on the unit itself is no fielded model's.
    let of_unit = shared.get(1..).unwrap_or_default();
    let loose = carried(of_unit, None, all, reader, &mut unit);
    of_unit.iter().for_each(|selection| models::hand_out(selection, &mut each_model));
    for profile in shared.iter().take(1).flat_map(|root| children(root, "profiles")).filter(|it| weapon::is_weapon(it))
    {
        let name = text(&profile["name"]);
        if !all[1..].iter().any(|selection| text(&selection["name"]).eq_ignore_ascii_case(&name)) {
            unit.ignore(format!("{name} (no model carries it)"));
        }
    }
    let kinds = models::sorted(each_model);
    let defences: Option<Vec<_>> = kinds.iter().map(|kind| Some((kind.defence?, kind.count))).collect();
    for (place, kind) in kinds.iter().enumerate() {
        let carrier = defences.is_some().then_some(place);
        (0..kind.count).try_for_each(|_| loadout::arm(&mut unit, &kind.hand, carrier, is_large))?;
    }
    for hand in loose.iter().flat_map(|it| loadout::dealt(std::slice::from_ref(it), it.count.min(models))) {
        loadout::arm(&mut unit, &hand, None, is_large)?;
    }
    if let Some(defences) = defences {
        unit.wounds = Some(defences.iter().map(|(defence, count)| defence.wounds * count).sum());
        unit.profiles = defences.iter().map(|(defence, count)| defence.words(*count)).collect();
    }
    give_abilities(&mut unit, &makeup, &kinds, printing, reader);
    Ok(unit)
}

fn give_abilities(unit: &mut Unit, makeup: &Makeup, kinds: &[Kind], printing: Printing, reader: &mut Reader) {
    let of_unit: Vec<Text> = makeup.shared.iter().take(1).flat_map(|root| abilities::own(root)).collect();
    let mut texts: Vec<Text> = Vec::new();
    for text in of_unit.iter().chain(kinds.iter().flat_map(|kind| &kind.abilities)) {
        texts.extend((!texts.contains(text)).then(|| text.clone()));
    }
    let those =
        |is_one: &dyn Fn(&Kind) -> bool| Vec::from_iter((0..kinds.len()).filter(|&place| is_one(&kinds[place])));
    let profiles_called = |names: &[String]| those(&|kind| names.iter().any(|name| kind.goes_by(name)));
    let profile_names: Vec<String> =
        makeup.all.iter().flat_map(|it| stats(it)).map(|it| names::squeezed(&text(&it["name"]))).collect();
    for text in &texts {
        let copies = |kind: &Kind| kind.abilities.iter().filter(|own| *own == text).count();
        let bearers = those(&|kind| copies(kind) > 0);
        let is_for_all = of_unit.contains(text) || bearers.len() == kinds.len();
        // A builder that raises a model's stats names the wargear in its profile.
        let is_in_profile = profile_names.iter().any(|name| name.ends_with(&names::squeezed(&text.title)));
        let owner = Owner {
            covers: Some(if is_for_all { Covers::Owner } else { Covers::Bearers(bearers) }),
            profiles_called: &profiles_called,
            has_lasting_bonuses: printing.has_lasting_bonuses || is_in_profile,
            is_attached: printing.is_attached,
        };
        for mut ability in text.read(owner, &texts, reader) {
            // A second drone is a second wound.
            let raises: Vec<_> =
                ability.effects.iter().filter(|it| matches!(it.grant, Grant::Raises(_))).cloned().collect();
            for more in (2..).map(|least| those(&|kind| copies(kind) >= least)).take_while(|more| !more.is_empty()) {
                let again =
                    raises.iter().cloned().map(|effect| Effect { covers: Covers::Bearers(more.clone()), ..effect });
                ability.effects.extend(again);
            }
            unit.ignored.retain(|keyword| !keyword.starts_with(&format!("{} on ", ability.name.to_lowercase())));
            unit.abilities.push(ability);
        }
    }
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
