//! Best play in words.

use std::collections::{BTreeMap, BTreeSet};

use super::rules::{Habit, Pile, Reroll, Sequence, Tactic, Volley};
use super::solve::{Chance, Offer, Summary};
use crate::report::number::{capitalised, listed, uncertain_percent};

/// The plan names only this many of the likeliest uses of the command reroll.
const MOST_USES: usize = 4;
const MOST_LOSSES_LISTED: usize = 6;

/// One way in which a decision is made: its words, how often, and after what losses.
type Answer = (String, Chance, BTreeSet<u32>);

/// What to do with each weapon, then with the command reroll.
pub fn steps(sequence: &Sequence, summary: &Summary) -> Vec<String> {
    let mut steps = Vec::new();
    for volley in 0..sequence.volleys.len() {
        let decided = decisions(sequence, summary, volley).into_iter().map(|answers| match &answers[..] {
            [(only, ..)] => only.clone(),
            _ => format!("{} (at times {}, by the damage done so far)", answers[0].0, answers[1].0),
        });
        let decided = decided.collect::<Vec<_>>().join(", ");

        steps.extend((!decided.is_empty()).then(|| with_weapon(sequence, volley) + &decided));
    }
    steps.extend(sequence.has_command_reroll.then(|| command_reroll(sequence, summary)));
    steps
}

/// When to depart from the usual plan, and which dice deserve the command reroll.
pub fn rules_of_thumb(sequence: &Sequence, summary: &Summary) -> Vec<String> {
    let mut rules = Vec::new();
    for volley in 0..sequence.volleys.len() {
        let whose = with_weapon(sequence, volley);
        for (words, _, losses) in decisions(sequence, summary, volley).iter().flat_map(|answers| &answers[1..]) {
            let mut listed: Vec<String> = losses.iter().map(|lost| (lost - sequence.unit.start).to_string()).collect();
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
            "While you have the command reroll, spend it on {} {how_often}",
            die_words(sequence, offer, true)
        ));
    }
    rules
}

fn with_weapon(sequence: &Sequence, volley: usize) -> String {
    sequence.weapon_number(volley).map(|number| format!("with weapon {number}, ")).unwrap_or_default()
}

/// For each decision about a volley, the ways in which it is made, the likeliest first.
fn decisions(sequence: &Sequence, summary: &Summary, volley: usize) -> Vec<Vec<Answer>> {
    let mut decisions: Vec<Vec<Answer>> = Vec::new();
    for (&(_, tactic), (chance, losses)) in summary.tactics.range((volley, 0)..(volley + 1, 0)) {
        let words = tactic_words(&sequence.volleys[volley], tactic);
        decisions.resize(words.len(), Vec::new());
        for (answers, words) in decisions.iter_mut().zip(words) {
            match answers.iter_mut().find(|answer| answer.0 == words) {
                Some(answer) => {
                    answer.1 += chance;
                    answer.2.extend(losses);
                }
                None => answers.push((words, *chance, losses.clone())),
            }
        }
    }
    decisions.iter_mut().for_each(|answers| answers.sort_by(|a, b| b.1.total_cmp(&a.1)));
    decisions
}

/// One phrase for each decision that the volley has.
fn tactic_words(volley: &Volley, tactic: Tactic) -> Vec<String> {
    let threshold = |name: &str, lowest: u32, highest: u32| match highest {
        0 => format!("keep every {name} roll"),
        _ if highest == lowest => format!("reroll {name} rolls of {highest}"),
        _ => format!("reroll {name} rolls of {highest} or less"),
    };
    let mut words = Vec::new();
    for (place, stage) in volley.stages.iter().enumerate() {
        let way = volley.way(place, tactic);
        let name = if stage.pile == Pile::Attacks { "hit" } else { "wound" };
        words.extend(stage.picks_rerolls.then(|| match way.reroll {
            Reroll::Never => threshold("attack", 0, 0),
            Reroll::UpTo(total) => threshold("attack", volley.start[stage.pile], total),
            Reroll::Faces(faces, Habit::Fishing) => {
                format!("fish by rerolling every {name} roll below {}", faces.iter().count() + 1)
            }
            Reroll::Faces(..) => format!("reroll only failed {name}s"),
        }));
        if stage.ways.iter().any(|other| other.faces != way.faces) {
            let takes = way.faces == stage.ways[0].faces;
            words.push(if takes { "take Lethal Hits" } else { "decline Lethal Hits and roll to wound" }.to_owned());
        }
    }
    let damage = &volley.damage;
    let lowest = if damage.keeps_highest { 1 } else { damage.dice };
    words.extend(damage.picks_rerolls.then(|| threshold("damage", lowest, volley.damage_reroll(tactic))));
    words
}

fn command_reroll(sequence: &Sequence, summary: &Summary) -> String {
    let mut uses = BTreeMap::<String, Chance>::new();
    for (&offer, [_, spent]) in summary.offers.iter().filter(|(_, [_, spent])| *spent > 0.0) {
        *uses.entry(die_words(sequence, offer, false)).or_default() += spent;
    }
    let mut uses = Vec::from_iter(uses);
    uses.sort_by(|a, b| b.1.total_cmp(&a.1));
    match &uses[..] {
        [] => "keep the command reroll, which cannot help".to_owned(),
        [(only, _)] => format!("spend the command reroll on {only}"),
        _ => {
            let shares =
                uses.iter().take(MOST_USES).map(|(die, chance)| format!("{die} ({})", uncertain_percent(*chance)));
            let others = (uses.len() > MOST_USES).then(|| "others".to_owned());
            format!("the command reroll goes on {}", listed(shares.chain(others)))
        }
    }
}

fn die_words(sequence: &Sequence, Offer { volley, pile, face }: Offer, with_face: bool) -> String {
    let way = sequence.volleys[volley].stage(pile).map(|stage| &stage.ways[0]);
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
    die + &sequence.weapon_number(volley).map(|number| format!(" from weapon {number}")).unwrap_or_default()
}
