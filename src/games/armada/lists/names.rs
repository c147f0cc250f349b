//! Which card a builder means by a name.

use std::sync::LazyLock;

use crate::games::armada::data::units::{UNITS, UnitCard};
use crate::units::names::{is_slip_of, squeezed, stems, words};

const RANKS: [&str; 6] = ["admiral", "agent", "captain", "commander", "director", "general"];

/// The words that tell one ship or squadron from another, however its builder spells it.
fn telling_words(name: &str) -> Vec<String> {
    const UNTELLING: [&str; 10] =
        ["class", "star", "destroyer", "sd", "mk", "mark", "type", "starfighter", "refit", "retrofit"];
    let spelled_out = |word: String| match word.as_str() {
        "isd" => "imperial".to_owned(),
        "super" => "ssd".to_owned(),
        "lt" => "lieutenant".to_owned(),
        "1" | "mk1" | "mki" => "i".to_owned(),
        "2" | "mk2" | "mkii" => "ii".to_owned(),
        _ => word,
    };
    let name = words(name).join(" ").replace("star dreadnought", "ssd");
    stems(&name).into_iter().map(spelled_out).filter(|word| !UNTELLING.contains(&word.as_str())).collect()
}

/// A card, with the telling words of its name and those that a builder may add to it.
struct Known {
    card: &'static UnitCard,
    own: Vec<String>,
    added: Vec<String>,
}

static KNOWN: LazyLock<Vec<Known>> = LazyLock::new(|| {
    let known = |card: &'static UnitCard| {
        let mut added = Vec::new();
        if let Some(ace) = card.ace() {
            let craft = telling_words(ace.craft);
            let generic = UNITS.iter().filter(|it| it.size().is_none() && it.ace().is_none());
            let mut names = generic.map(|it| telling_words(it.name));
            added = names.find(|name| craft.iter().all(|word| name.contains(word))).unwrap_or(craft);
            added.extend(ace.ship.into_iter().flat_map(telling_words));
        }
        let own = telling_words(card.name).into_iter().filter(|word| !added.contains(word)).collect();
        Known { card, own, added }
    };
    UNITS.iter().map(known).collect()
});

/// `points` tell apart the squadrons of a pilot who has two.
pub fn unit_card(name: &str, points: u32) -> Option<&'static UnitCard> {
    let typed = telling_words(name);
    let fitting =
        KNOWN.iter().filter(|known| typed.iter().all(|it| known.own.contains(it) || known.added.contains(it)));
    let (aces, others): (Vec<&Known>, Vec<&Known>) = fitting.partition(|known| known.card.ace().is_some());
    if let [only] = others[..] {
        return Some(only.card);
    }
    if !others.is_empty() {
        return others.into_iter().find(|known| known.own.len() == typed.len()).map(|known| known.card);
    }
    let aces = Vec::from_iter(aces.into_iter().filter(|known| typed.iter().any(|it| known.own.contains(it))));
    // `Fett` alone could be either of two people.
    let is_one_pilot = aces.iter().all(|known| known.own == aces[0].own);
    let nearest = aces.into_iter().map(|known| known.card).min_by_key(|card| card.points.abs_diff(points));
    if is_one_pilot { nearest } else { None }
}

/// The name of an upgrade, ready to be compared.
pub struct UpgradeName {
    letters: String,
    without_rank: Option<String>,
}

impl UpgradeName {
    pub fn of(name: &str) -> Self {
        let without_rank = match &words(name)[..] {
            [rank, own] if RANKS.contains(&rank.as_str()) => Some(own.clone()),
            _ => None,
        };
        Self { letters: squeezed(name), without_rank }
    }

    /// Whether a builder means this one by `printed`. It may have a slip, or leave out an officer's rank.
    pub fn is_meant_by(&self, printed: &Self) -> bool {
        let (own, printed) = (&self.letters, &printed.letters);
        own == printed || is_slip_of(printed, own) || self.without_rank.as_ref() == Some(printed)
    }
}
