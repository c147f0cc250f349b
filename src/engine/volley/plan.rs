//! Best play in words.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::barrage::{Barrage, Names};
use super::order;
use super::piles::Pile;
use super::reroll::{Reroll, RerollKind};
use super::reserves::{Once, Reserve, Spender};
use super::solve::{Frequency, Offer, Summary};
use super::stages::{Tactic, Volley};
use crate::report::Side;
use crate::report::number::{capitalised, listed, uncertain_percent};

/// The plan names only this many of the likeliest uses of a reserve.
const MOST_USES: usize = 4;

/// One way in which a decision is made: its words, how often, and after what losses.
type Variant = (String, Frequency, BTreeSet<u32>);

/// The firing order, what to do with each weapon, and what to do with each reserve.
pub fn steps(barrage: &Barrage, summary: &Summary) -> Vec<String> {
    let mut steps = order::steps(barrage, summary);
    for (batch, versions) in &barrage.shots {
        let decided = decisions(barrage, summary, versions).into_iter().map(|variants| match &variants[..] {
            [(only, ..)] => only.clone(),
            _ => format!("{} (at times {}, by the damage done so far)", variants[0].0, variants[1].0),
        });
        let decided = decided.chain(own_rerolls(barrage, summary, versions)).collect::<Vec<_>>().join(", ");
        if !decided.is_empty() {
            steps.push(with_weapon(barrage, *batch) + &decided);
        }
    }
    steps.extend(barrage.reserves.iter().filter_map(|reserve| use_of(barrage, summary, reserve)));
    steps
}

/// When to depart from the usual plan, and which dice deserve a reserve.
pub fn rules_of_thumb(barrage: &Barrage, summary: &Summary) -> Vec<String> {
    let mut rules = order::rules_of_thumb(barrage, summary);
    for (batch, versions) in &barrage.shots {
        let whose = with_weapon(barrage, *batch);
        for (words, _, losses) in decisions(barrage, summary, versions).iter().flat_map(|variants| &variants[1..]) {
            let losses = barrage.losses_in_words(losses.iter().copied());
            rules.push(capitalised(&format!("{whose}{words} when {} {losses}", barrage.names.lost_so_far)));
        }
    }
    let mut dice = IndexMap::<(String, Spender), [Frequency; 2]>::new();
    for (&offer, &[offered, spent]) in &summary.offers {
        let total =
            dice.entry((die_words(barrage, offer, true) + &from_weapon(barrage, offer), offer.spender)).or_default();
        *total = [total[0] + offered, total[1] + spent];
    }
    for ((die, spender), [offered, spent]) in dice.into_iter().filter(|(_, [_, spent])| *spent > 0.0) {
        let how_often = match spent < offered {
            true => {
                format!("in {} of the rolls that have one", uncertain_percent(spent / offered))
            }
            false => "whenever there is one".to_owned(),
        };
        rules.push(match spender {
            Spender::Weapon => format!("Reroll {die} {how_often}"),
            Spender::Once(once) => match (once.side(), barrage.word_for(once)) {
                (Side::Attacker, word) => format!("While you have the {word}, spend it on {die} {how_often}"),
                (Side::Defender, word) => format!("Defender · While you have `{word}`, spend it on {die} {how_often}"),
            },
        });
    }
    rules
}

fn with_weapon(barrage: &Barrage, batch: usize) -> String {
    let name = barrage.batch_name(batch);
    if name.is_empty() { name } else { format!("with {name}, ") }
}

fn from_weapon(barrage: &Barrage, offer: Offer) -> String {
    let name = barrage.volley_name(offer.volley);
    if name.is_empty() { name } else { format!(" from {name}") }
}

/// The likeliest use of each reroll that a volley has of its own.
fn own_rerolls(barrage: &Barrage, summary: &Summary, versions: &[usize]) -> Vec<String> {
    let mut likeliest = BTreeMap::<Pile, (Offer, Frequency)>::new();
    for (&offer, &[_, spent]) in summary.offers.iter().filter(|(offer, _)| versions.contains(&offer.volley)) {
        if offer.spender == Spender::Weapon && spent > likeliest.get(&offer.pile).map_or(0.0, |(_, most)| *most) {
            likeliest.insert(offer.pile, (offer, spent));
        }
    }
    likeliest
        .into_values()
        .map(|(offer, _)| format!("spend its one reroll on {}", die_words(barrage, offer, false)))
        .collect()
}

/// For each decision about a volley, the ways in which it is made, the likeliest first.
fn decisions(barrage: &Barrage, summary: &Summary, versions: &[usize]) -> Vec<Vec<Variant>> {
    let mut decisions: Vec<Vec<Variant>> = Vec::new();
    let last = versions.iter().copied().max().unwrap_or(0);
    for (&(volley, tactic), (chance, losses)) in summary.tactics.range((versions[0], 0)..(last + 1, 0)) {
        let words = tactic_words(&barrage.volleys[volley], tactic);
        decisions.resize(words.len().max(decisions.len()), Vec::new());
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
fn tactic_words(volley: &Volley, tactic: Tactic) -> Vec<String> {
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
            words.push(way.choice.to_owned());
        }
    }
    let damage = &volley.damage;
    let lowest = if damage.keeps_highest { 1 } else { damage.dice };
    if damage.picks_rerolls {
        words.push(threshold("damage", lowest, volley.damage_reroll(tactic)));
    }
    words
}

/// `None` if there is no choice in it.
fn use_of(barrage: &Barrage, summary: &Summary, Reserve { once, word, .. }: &Reserve) -> Option<String> {
    let mut uses = BTreeMap::<String, Frequency>::new();
    for (&offer, &[_, spent]) in summary.offers.iter().filter(|(offer, _)| offer.spender == Spender::Once(*once)) {
        if spent > 0.0 {
            *uses.entry(die_words(barrage, offer, false) + &from_weapon(barrage, offer)).or_default() += spent;
        }
    }
    let mut uses = Vec::from_iter(uses);
    uses.sort_by(|a, b| b.1.total_cmp(&a.1));
    let shares = uses.iter().take(MOST_USES).map(|(die, chance)| format!("{die} ({})", uncertain_percent(*chance)));
    let shares = listed(shares.chain((uses.len() > MOST_USES).then(|| "others".to_owned())));
    Some(match (once.side(), &uses[..]) {
        _ if *once == Once::FirstFailedSave => return None,
        (Side::Attacker, []) => format!("keep the {word}, which cannot help"),
        (Side::Attacker, [(only, _)]) => format!("spend the {word} on {only}"),
        (Side::Attacker, _) => format!("the {word} goes on {shares}"),
        _ if once.is_reroll() => format!("the defender spends `{word}` on the failed save that matters most"),
        (Side::Defender, []) => format!("the defender keeps `{word}`, which cannot help"),
        (Side::Defender, [(only, _)]) => format!("the defender spends `{word}` on {only}"),
        (Side::Defender, _) => format!("the defender spends `{word}` on {shares}"),
    })
}

fn die_words(barrage: &Barrage, Offer { volley, pile, face, spender }: Offer, with_face: bool) -> String {
    let Some(face) = face else {
        return unrolled(pile, matches!(spender, Spender::Once(once) if once.is_die()), &barrage.names);
    };
    let way = barrage.volleys[volley].stage(pile).map(|stage| &stage.ways[0]);
    let numbered = |name: &str| if with_face { format!("{name} of {face}") } else { name.to_owned() };
    match (pile, way.map(|way| way.yields(face))) {
        (Pile::Attacks, Some(yielded)) if yielded.is_empty() => "a miss".to_owned(),
        (Pile::Attacks, Some(yielded)) if yielded == Pile::Hits.of(1) => "an ordinary hit".to_owned(),
        (Pile::Attacks, _) => "a critical hit".to_owned(),
        (Pile::Hits, Some(yielded)) if yielded.is_empty() => "a failed wound".to_owned(),
        (Pile::Hits, Some(yielded)) if yielded == Pile::Wounds.of(1) => "an ordinary wound".to_owned(),
        (Pile::Hits, _) => "a critical wound".to_owned(),
        (Pile::Unsaved, _) => numbered("a damage die"),
        _ => numbered("an attacks die"),
    }
}

/// What a reserve is spent on before the die of `pile` is rolled: that roll if it `is_die`, or else the attack.
pub fn unrolled(pile: Pile, is_die: bool, names: &Names) -> String {
    match (pile, is_die) {
        (Pile::Attacks, _) => "a hit roll".to_owned(),
        (Pile::Hits, _) => "a wound roll".to_owned(),
        (Pile::Wounds | Pile::PiercingWounds, true) => "a save".to_owned(),
        (Pile::Wounds | Pile::PiercingWounds, false) => "a wound".to_owned(),
        (_, true) => "a damage roll".to_owned(),
        (Pile::MortalAttacks, false) => format!("a {} wound", names.unsavable),
        (_, false) => "a failed save".to_owned(),
    }
}
