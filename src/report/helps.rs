//! What each buff would add to an attack, and what each defence would take away.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::heading::Length;
use super::number::several;
use super::odds::Odds;
use super::switch::{Change, SwitchOffer};
use super::text::{Line, Text};

const MOST_TOLD: usize = 6;

pub struct Helps {
    pub odds: Odds,
    /// The attacker's and then the defender's, the largest change first.
    pub ranked: [Vec<SwitchOffer>; 2],
    /// How many there was no time for.
    pub untried: usize,
}

impl Helps {
    pub const SIDES: [&str; 2] = ["For the attacker", "For the defender"];

    /// Each one's name and change.
    pub fn rows(&self, side: usize) -> impl Iterator<Item = (&str, &Change)> {
        self.ranked[side].iter().filter_map(|offer| Some((offer.label.as_str(), offer.change.as_ref()?)))
    }

    /// "2.4 models slain on average".
    pub fn start(&self) -> String {
        let (number, words, _) = self.odds.lead();
        format!("{number} {words}")
    }

    pub fn text(&self, length: Length) -> Text {
        let mut text =
            self.odds.heading.open(Line::new().strong("What helps most").prose(format!(", from {}", self.start())));
        for (side, title) in Self::SIDES.into_iter().enumerate().filter(|(side, _)| !self.ranked[*side].is_empty()) {
            text.push(Line::new().strong(title).essential());
            let told = self.rows(side).take(if length == Length::Brief { MOST_TOLD } else { usize::MAX });
            text.extend(told.map(|(label, change)| Line::from("• ").typed(label).prose(": ").strong(change.signed())));
        }
        text.extend(self.ranked.iter().all(Vec::is_empty).then_some("None of the usual buffs changes it."));
        text.extend(
            (self.untried > 0)
                .then(|| Line::from(format!("Too large to try: {}.", several(self.untried, "buff"))).small()),
        );
        text.push(Line::from("Each is tried by itself.").small());
        self.odds.heading.close(&mut text, Length::Brief);
        text
    }
}

impl Serialize for Helps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let offer = |it: &SwitchOffer| json!({"name": it.label, "line": it.line, "value": it.change.as_ref().map(|it| it.to.to_string())});
        let [attacker, defender] = self.ranked.each_ref().map(|offers| offers.iter().map(offer).collect::<Value>());
        let (_, measure, value) = self.odds.lead();
        json!({"line": self.odds.heading.line, "measure": measure, "value": value.to_string(), "attacker": attacker, "defender": defender})
            .serialize(serializer)
    }
}
