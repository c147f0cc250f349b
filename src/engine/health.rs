//! What a target has left, in a game where wounds go from one model on to the next.

use crate::line::{Cause, Item, Refusal, Remedy, Stat, missing};
use crate::report::Aftermath;
use crate::report::number::several;

const MOST_WOUNDS: u16 = 100;
const MOST_MODELS: u16 = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum HealthWord {
    /// All that the target has left.
    Wounds,
    Models,
    WoundsEach,
    /// By one of its models.
    WoundsTaken,
}

/// A line's state holds what the target has lost since, which stays at zero if its wounds are not given.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Health {
    pub wounds: Option<u16>,
    /// Given only where the line counts models.
    pub wounds_each: Option<u16>,
}

impl Health {
    /// `noun` is what the game calls a model.
    pub fn read<M>(items: &[Item<M>], word_of: fn(&M) -> Option<HealthWord>, noun: &str) -> Result<Self, Refusal> {
        let given = |word| items.iter().filter(move |item| word_of(&item.meaning) == Some(word));
        let stat = |word, least, most| {
            let mut stat = Stat::default();
            given(word).try_for_each(|item| stat.give_number(item, least..=most)).map(|()| stat)
        };
        let (wounds, models) = (stat(HealthWord::Wounds, 1, MOST_WOUNDS)?, stat(HealthWord::Models, 1, MOST_MODELS)?);
        let each = stat(HealthWord::WoundsEach, 1, MOST_WOUNDS)?;
        if let Some(given) = wounds.given().filter(|_| models.is_given()) {
            let problem = format!("could be the unit's or each {noun}'s.");
            let refusal = given.refuse(Cause::Ambiguous, problem, format!("Add `each`, or leave out the {noun}s."));
            return Err(refusal.remedied_by(Remedy::Become("2 wounds each")));
        } else if let Some(given) = each.given().filter(|_| !models.is_given()) {
            return Err(missing(given.span, "The target", &format!("{noun}s"), &format!("vs 4 {noun}s")));
        }
        let wounds_each = models.get().map(|_| each.get().unwrap_or(1));
        let Some(full) = wounds_each.or(wounds.get()) else {
            let lack = |item: &Item<M>| missing(item.span, "The target", "wounds", "vs 6 wounds");
            return given(HealthWord::WoundsTaken).next().map_or(Ok(Self::default()), |item| Err(lack(item)));
        };
        let taken = stat(HealthWord::WoundsTaken, 0, full - 1)?.get().unwrap_or(0);
        Ok(Self { wounds: Some(full * models.get().unwrap_or(1) - taken), wounds_each })
    }

    pub fn of_one(wounds: Option<u8>) -> Self {
        Self { wounds: wounds.map(u16::from), wounds_each: None }
    }

    /// Adds `damage` to what it has `lost`, and says how much of it counted.
    pub fn suffer(self, lost: &mut u16, damage: u16) -> u16 {
        let Some(wounds) = self.wounds else { return damage };
        let dealt = damage.min(wounds - *lost);
        *lost += dealt;
        dealt
    }

    pub fn is_gone(self, lost: u16) -> bool {
        self.wounds == Some(lost)
    }

    /// How many stand; none if the line does not count them.
    pub fn models(self, lost: u16) -> u16 {
        self.wounds.zip(self.wounds_each).map_or(0, |(wounds, each)| (wounds - lost).div_ceil(each))
    }

    /// As a line says it: "3 minis", "1 wound taken". The wounds of each model are not among them.
    pub fn words(self, lost: u16, noun: &str) -> Vec<String> {
        match (self.wounds.map(|wounds| wounds - lost), self.wounds_each) {
            (Some(left), Some(each)) => {
                let taken = self.models(lost) * each - left;
                let taken = (taken > 0).then(|| several(taken, "wound") + " taken");
                [several(self.models(lost), noun)].into_iter().chain(taken).collect()
            }
            (left, _) => Vec::from_iter(left.map(|left| several(left, "wound"))),
        }
    }

    /// `end` is the game's word for a target that is gone, and `tokens` are the words for all else that it has left.
    pub fn aftermath(self, lost: u16, [noun, end]: [&str; 2], tokens: Vec<String>) -> Option<Aftermath> {
        if self.wounds? == lost {
            return Some(Aftermath { changes: vec![end.to_owned()], left: None });
        }
        let (fallen, words) = (self.models(0) - self.models(lost), self.words(lost, noun));
        let mut changes = Vec::from_iter((fallen > 0).then(|| format!("remove {}", several(fallen, noun))));
        changes.push(format!("{} left", words[0]));
        changes.extend(words.get(1).map(|taken| format!("one has {taken}")));
        Some(Aftermath { changes, left: Some([words, tokens].concat()) })
    }
}
