//! From the rows of a unit's cards to its abilities.

use super::cards::CardRow;
use crate::games::armada::data::aces::{Printed, card_named, printed_on};
use crate::games::armada::data::units::{NONE, Size, UnitCard};
use crate::line::{Term, first_spelling};
use crate::units::ability::{Ability, Condition, Covers, Effect, Grant, Role};
use crate::units::stored::Unit;

/// Conditions, all of which must hold.
type Conditions = Vec<Condition<String>>;

const UNCOUNTED: &str = "?";
const SWAP: &str = "swap for ";
/// The words by which a line asks for return fire: the attacker's, and the target's.
const NET: &str = "net";
const RETURN_FIRE: &str = "return fire";

/// All that a card could ask it to be.
pub fn keywords(card: &UnitCard) -> Vec<String> {
    let mut keywords = match card.size() {
        Some(size) => vec!["ship", Size::ALL[size as usize].1],
        None => vec![if card.ace().is_some() { "unique" } else { "generic" }],
    };
    for keyword in card.keywords().chain(card.tokens.iter().map(|token| token.name())) {
        keywords.extend((!keywords.contains(&keyword)).then_some(keyword));
    }
    keywords.into_iter().map(str::to_owned).collect()
}

/// Gives a unique squadron the switch for its own ability. One that always holds goes with its name.
pub fn add_printed(unit: &mut Unit, card: &UnitCard) {
    for printed in printed_on(card) {
        match printed {
            Printed::Given { card, switch, .. } => {
                let word = first_spelling(card_named(card).spellings);
                let effect = Effect::giving(Role::Attacker, word, vec![Condition::Named]);
                unit.abilities.push(Ability::new(switch, vec![effect]));
            }
            Printed::Uncounted => unit.ignore(format!("{}'s ability", card.name)),
            Printed::Always(_) | Printed::Partly { .. } | Printed::Guards(_) => {}
        }
    }
}

/// Gives `unit`, which is a `card`, what `row` says. The rows of one name make one ability.
pub fn add(unit: &mut Unit, card: &UnitCard, row: &CardRow) {
    if let Some(token) = row.target.strip_prefix(SWAP) {
        return add_swaps(unit, card, row.name(), token);
    }
    let (covers, mut of_keywords) = (covers(row), keyword_conditions(row.keywords));
    if covers == Covers::Owner && !of_keywords.drain(..).all(|condition| is_met(&condition, &unit.keywords)) {
        return;
    }
    let place = unit.abilities.iter().position(|ability| ability.name == row.name());
    let mut ability = place.map_or_else(|| Ability::new(row.name(), Vec::new()), |place| unit.abilities.remove(place));
    for (side, words, ways) in uses(row) {
        let ways = Vec::from_iter(ways.iter().map(|way| [&of_keywords[..], way].concat()));
        for word in words.split(", ").filter(|word| *word != NONE) {
            let grant = if word == UNCOUNTED { Grant::Uncounted } else { Grant::Word(word.to_owned()) };
            ability.give_once(side, &grant, &covers, &ways);
        }
    }
    unit.abilities.extend((!ability.effects.is_empty()).then_some(ability));
}

/// One mode for each kind of token that the ship could give up for a `gained` one.
fn add_swaps(unit: &mut Unit, card: &UnitCard, name: &str, gained: &str) {
    let mut kinds = Vec::from_iter(card.tokens.iter().map(|kind| kind.name()).filter(|kind| *kind != gained));
    kinds.dedup();
    for lost in kinds {
        let words = [format!("extra {gained}"), format!("discarded {lost}")];
        let effects = words.map(|word| Effect::giving(Role::Target, word, vec![Condition::Named])).into();
        unit.abilities.push(Ability { mode_of: name.to_owned(), ..Ability::new(&format!("{name} ({lost})"), effects) });
    }
}

fn covers(row: &CardRow) -> Covers {
    match row.covers {
        "others" => Covers::Others,
        "friends" => Covers::Friends,
        _ => Covers::Owner,
    }
}

fn either(choices: &str) -> Vec<String> {
    choices.split('|').map(str::to_owned).collect()
}

fn keyword_conditions(cell: &str) -> Conditions {
    let condition = |term: &str| match term.strip_prefix('!') {
        Some(lacked) => Condition::IsNot(either(lacked)),
        None => Condition::Is(either(term)),
    };
    cell.split(' ').filter(|term| *term != NONE).map(condition).collect()
}

fn is_met(condition: &Condition<String>, keywords: &[String]) -> bool {
    match condition {
        Condition::Is(wanted) => wanted.iter().any(|it| keywords.contains(it)),
        Condition::IsNot(barred) => barred.iter().all(|it| !keywords.contains(it)),
        _ => true,
    }
}

/// The ways, any one of which will do, in which a row's `when` can hold.
fn ways(when: &str) -> Vec<Conditions> {
    let all_of = |words: String| words.split(" and ").map(|word| Condition::With(word.to_owned())).collect();
    match when.split_once(' ') {
        Some(("with", words)) => either(words).into_iter().map(all_of).collect(),
        Some((_, keywords)) => vec![vec![Condition::Against(either(keywords))]],
        None if when == "named" => vec![vec![Condition::Named]],
        None => vec![Vec::new()],
    }
}

/// The words of `row` in an attack, as a target and in return fire, each with its side and the ways in which it holds.
fn uses(row: &CardRow) -> [(Role, &'static str, Vec<Conditions>); 3] {
    let plain = ways(row.when);
    let (side, own_word, other_word) = match row.return_fire.starts_with("own ") {
        true => (Role::Attacker, NET, RETURN_FIRE),
        false => (Role::Target, RETURN_FIRE, NET),
    };
    // A plain word of the other side counts among its keywords.
    let asked = [Condition::With(own_word.to_owned()), Condition::Against(either(other_word))];
    let returned = asked.into_iter().map(|asked| [&plain[0][..], &[asked]].concat()).collect();
    [(Role::Attacker, row.attack, plain.clone()), (Role::Target, row.target, plain), (side, row.return_fire, returned)]
}
