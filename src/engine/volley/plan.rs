//! Best play in words.

use std::collections::{BTreeMap, BTreeSet};

use super::barrage::{Barrage, Names};
use super::piles::Pile;
use super::reroll::{Reroll, RerollKind};
use super::solve::{Frequency, Offer, Summary};
use super::stages::{Tactic, Volley};
use crate::report::number::{capitalised, listed, uncertain_percent};

/// The plan names only this many of the likeliest uses of the single reroll.
const MOST_USES: usize = 4;
const MOST_LOSSES_LISTED: usize = 6;

/// One way in which a decision is made: its words, how often, and after what losses.
type Variant = (String, Frequency, BTreeSet<u32>);

/// What to do with each weapon, then with the single reroll.
pub fn steps(barrage: &Barrage, summary: &Summary) -> Vec<String> {
    let mut steps = Vec::new();
    for volley in 0..barrage.volleys.len() {
        let decided = decisions(barrage, summary, volley).into_iter().map(|variants| match &variants[..] {
            [(only, ..)] => only.clone(),
            _ => format!("{} (at times {}, by the damage done so far)", variants[0].0, variants[1].0),
        });
        let decided = decided.collect::<Vec<_>>().join(", ");
        if !decided.is_empty() {
            steps.push(with_weapon(barrage, volley) + &decided);
        }
    }
    if barrage.has_single_reroll {
        steps.push(single_reroll(barrage, summary));
    }
    steps
}

/// When to depart from the usual plan, and which dice deserve the single reroll.
pub fn rules_of_thumb(barrage: &Barrage, summary: &Summary) -> Vec<String> {
    let mut rules = Vec::new();
    for volley in 0..barrage.volleys.len() {
        let whose = with_weapon(barrage, volley);
        for (words, _, losses) in decisions(barrage, summary, volley).iter().flat_map(|variants| &variants[1..]) {
            let mut listed: Vec<String> = losses.iter().map(|lost| (lost - barrage.unit.start).to_string()).collect();
            if listed.len() > MOST_LOSSES_LISTED {
                listed.splice(MOST_LOSSES_LISTED - 1..listed.len() - 1, ["…".to_owned()]);
            }
            rules.push(capitalised(&format!("{whose}{words} when the wounds lost so far are {}", listed.join(", "))));
        }
    }
    for (&offer, &[offered, spent]) in summary.offers.iter().filter(|(_, [_, spent])| *spent > 0.0) {
        let how_often = match spent < offered {
            true => {
                format!("in {} of the rolls that have one", uncertain_percent(spent / offered))
            }
            false => "whenever there is one".to_owned(),
        };
        rules.push(format!(
            "While you have the {}, spend it on {} {how_often}",
            barrage.names.single_reroll,
            die_words(barrage, offer, true)
        ));
    }
    rules
}

fn with_weapon(barrage: &Barrage, volley: usize) -> String {
    barrage.weapon_number(volley).map(|number| format!("with weapon {number}, ")).unwrap_or_default()
}

/// For each decision about a volley, the ways in which it is made, the likeliest first.
fn decisions(barrage: &Barrage, summary: &Summary, volley: usize) -> Vec<Vec<Variant>> {
    let mut decisions: Vec<Vec<Variant>> = Vec::new();
    for (&(_, tactic), (chance, losses)) in summary.tactics.range((volley, 0)..(volley + 1, 0)) {
        let words = tactic_words(&barrage.volleys[volley], tactic, &barrage.names);
        decisions.resize(words.len(), Vec::new());
        for (variants, words) in decisions.iter_mut().zip(words) {
            match variants.iter_mut().find(|variant| variant.0 == words) {
                Some(variant) => {
                    variant.1 += chance;
                    variant.2.extend(losses);
                }
                None => variants.push((words, *chance, losses.clone())),
            }
        }
    }
    decisions.iter_mut().for_each(|variants| variants.sort_by(|a, b| b.1.total_cmp(&a.1)));
    decisions
}

/// One phrase for each decision that the volley has.
fn tactic_words(volley: &Volley, tactic: Tactic, names: &Names) -> Vec<String> {
    let threshold = |name: &str, lowest: u32, reroll: Reroll| match reroll {
        Reroll::UpTo(highest) if highest == lowest => format!("reroll {name} rolls of {highest}"),
        Reroll::UpTo(highest) => format!("reroll {name} rolls of {highest} or less"),
        _ => format!("keep every {name} roll"),
    };
    let mut words = Vec::new();
    for (place, stage) in volley.stages.iter().enumerate() {
        let way = volley.way(place, tactic);
        let name = if stage.pile == Pile::Attacks { "hit" } else { "wound" };
        if stage.picks_rerolls {
            words.push(match way.reroll {
                Reroll::Faces(faces, RerollKind::Fishing) => {
                    format!("fish by rerolling every {name} roll below {}", faces.iter().count() + 1)
                }
                Reroll::Faces(..) => format!("reroll only failed {name}s"),
                by_total => threshold("attack", volley.start[stage.pile], by_total),
            });
        }
        if stage.ways.iter().any(|other| other.faces != way.faces) {
            let takes = way.faces == stage.ways[0].faces;
            let ability = names.automatic_wounds;
            words.push(if takes { format!("take {ability}") } else { format!("decline {ability} and roll to wound") });
        }
    }
    let damage = &volley.damage;
    let lowest = if damage.keeps_highest { 1 } else { damage.dice };
    if damage.picks_rerolls {
        words.push(threshold("damage", lowest, volley.damage_reroll(tactic)));
    }
    words
}

fn single_reroll(barrage: &Barrage, summary: &Summary) -> String {
    let mut uses = BTreeMap::<String, Frequency>::new();
    for (&offer, [_, spent]) in summary.offers.iter().filter(|(_, [_, spent])| *spent > 0.0) {
        *uses.entry(die_words(barrage, offer, false)).or_default() += spent;
    }
    let mut uses = Vec::from_iter(uses);
    uses.sort_by(|a, b| b.1.total_cmp(&a.1));
    let name = barrage.names.single_reroll;
    match &uses[..] {
        [] => format!("keep the {name}, which cannot help"),
        [(only, _)] => format!("spend the {name} on {only}"),
        _ => {
            let shares =
                uses.iter().take(MOST_USES).map(|(die, chance)| format!("{die} ({})", uncertain_percent(*chance)));
            let others = (uses.len() > MOST_USES).then(|| "others".to_owned());
            format!("the {name} goes on {}", listed(shares.chain(others)))
        }
    }
}

fn die_words(barrage: &Barrage, Offer { volley, pile, face }: Offer, with_face: bool) -> String {
    let way = barrage.volleys[volley].stage(pile).map(|stage| &stage.ways[0]);
    let numbered = |name: &str| if with_face { format!("{name} of {face}") } else { name.to_owned() };
    let die = match (pile, way.map(|way| way.yields(face))) {
        (Pile::Attacks, Some(yielded)) if yielded.is_empty() => "a miss".to_owned(),
        (Pile::Attacks, Some(yielded)) if yielded == Pile::Hits.of(1) => "an ordinary hit".to_owned(),
        (Pile::Attacks, _) => "a critical hit".to_owned(),
        (Pile::Hits, Some(yielded)) if yielded.is_empty() => "a failed wound".to_owned(),
        (Pile::Hits, Some(yielded)) if yielded == Pile::Wounds.of(1) => "an ordinary wound".to_owned(),
        (Pile::Hits, _) => "a critical wound".to_owned(),
        (Pile::Unsaved, _) => numbered("a damage die"),
        _ => numbered("an attacks die"),
    };
    die + &barrage.weapon_number(volley).map(|number| format!(" from weapon {number}")).unwrap_or_default()
}
