//! What a target has left, in a game where wounds go from one model on to the next.

use crate::line::{Cause, Item, Refusal, Remedy, Stat, missing, profiles};
use crate::report::Aftermath;
use crate::report::number::several;

const MOST_WOUNDS: u16 = 100;
const MOST_MODELS: u16 = 20;
const MOST_GROUPS: usize = 4;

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
    /// In the order in which they are wounded. There are none unless the line counts models.
    groups: [Option<Group>; MOST_GROUPS],
}

/// Models that are alike, of which the first may be wounded.
#[derive(Clone, Copy, PartialEq)]
struct Group {
    wounds: u16,
    wounds_each: u16,
}

impl Group {
    fn models(self) -> u16 {
        self.wounds.div_ceil(self.wounds_each)
    }

    fn wounds_taken(self) -> u16 {
        self.models() * self.wounds_each - self.wounds
    }

    /// "3 minis, 2 wounds each, 1 wound taken". That each has one wound is said only if `is_in_full`.
    fn words(self, noun: &str, is_in_full: bool) -> String {
        let mut words = several(self.models(), noun);
        if self.wounds_each > 1 || is_in_full {
            words += &format!(", {} each", several(self.wounds_each, "wound"));
        }
        if self.wounds_taken() > 0 {
            words += &format!(", {} taken", several(self.wounds_taken(), "wound"));
        }
        words
    }
}

type WordOf<M> = fn(&M) -> Option<HealthWord>;

/// The wounds that one profile has left, and those of each of its models if it counts them.
fn read_profile<M>(items: &[Item<M>], word_of: WordOf<M>, noun: &str) -> Result<(u16, Option<u16>), Refusal> {
    let given = |word| items.iter().filter(move |item| word_of(&item.meaning) == Some(word));
    let stat = |word, least, most| {
        let mut stat = Stat::default();
        given(word).try_for_each(|item| stat.give_number(item, least..=most)).map(|()| stat)
    };
    let (wounds, models) = (stat(HealthWord::Wounds, 1, MOST_WOUNDS)?, stat(HealthWord::Models, 1, MOST_MODELS)?);
    let each = stat(HealthWord::WoundsEach, 1, MOST_WOUNDS)?;
    let is_lone_model = models.get() == Some(1) && !each.is_given();
    if let Some(given) = wounds.given()
        && models.is_given()
        && !is_lone_model
    {
        let problem = format!("could be the unit's or each {noun}'s.");
        let refusal = given.refuse(Cause::Ambiguous, problem, format!("Add `each`, or leave out the {noun}s."));
        return Err(refusal.remedied_by(Remedy::Become("2 wounds each")));
    }
    if let (Some(given), None) = (each.given(), models.get()) {
        return Err(missing(given.span, "The target", &format!("{noun}s"), &format!("vs 4 {noun}s")));
    }
    if let (Some(taken), None) = (given(HealthWord::WoundsTaken).next(), wounds.get().or(models.get())) {
        return Err(missing(taken.span, "The target", "wounds", "vs 6 wounds"));
    }
    let full = each.get().or(wounds.get()).unwrap_or(1);
    let taken = stat(HealthWord::WoundsTaken, 0, full - 1)?.get().unwrap_or(0);
    Ok((full * models.get().unwrap_or(1) - taken, models.is_given().then_some(full)))
}

impl Health {
    /// Each profile of `items` that speaks of wounds is a group of models. `noun` is what the game calls a model.
    pub fn read<M>(items: &[Item<M>], word_of: WordOf<M>, noun: &str) -> Result<Self, Refusal> {
        let mut groups = Vec::new();
        for profile in profiles(items) {
            if let Some(first) = profile.iter().find(|item| word_of(&item.meaning).is_some()) {
                groups.push((first, read_profile(profile, word_of, noun)?));
            }
        }
        if let Some((extra, _)) = groups.get(MOST_GROUPS) {
            let problem = format!("starts one kind of {noun} too many.");
            return Err(extra.refuse(Cause::PastLimit, problem, format!("Use at most {MOST_GROUPS} kinds.")));
        }
        let mut health = Self::default();
        for (place, &(first, (wounds, each))) in groups.iter().enumerate() {
            if each.is_none() && groups.len() > 1 {
                let fix = format!("Say how many have them, as in `1 {noun}, 2 wounds each`.");
                return Err(first.refuse(Cause::Incomplete, format!("needs its {noun}s, beside `plus`."), fix));
            }
            health.wounds = Some(health.wounds.unwrap_or(0) + wounds);
            health.groups[place] = each.map(|wounds_each| Group { wounds, wounds_each });
        }
        Ok(health)
    }

    pub fn of_one(wounds: Option<u8>) -> Self {
        Self { wounds: wounds.map(u16::from), ..Self::default() }
    }

    pub fn counts_models(self) -> bool {
        self.groups[0].is_some()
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

    /// What is left of each group that stands.
    fn groups_left(self, mut lost: u16) -> impl Iterator<Item = Group> {
        self.groups.into_iter().flatten().filter_map(move |group| {
            let taken = lost.min(group.wounds);
            lost -= taken;
            (taken < group.wounds).then_some(Group { wounds: group.wounds - taken, ..group })
        })
    }

    /// How many stand; none if the line does not count them.
    pub fn models(self, lost: u16) -> u16 {
        self.groups_left(lost).map(Group::models).sum()
    }

    /// As a line says it: "6 wounds", or "1 mini, 2 wounds each plus 3 minis". There are none if no wounds are given.
    pub fn words(self, lost: u16, noun: &str) -> Vec<String> {
        Vec::from_iter(self.said(lost, noun, false))
    }

    /// The same before any attack, with nothing left to be assumed.
    pub fn in_full(self, noun: &str) -> Option<String> {
        self.said(0, noun, true)
    }

    fn said(self, lost: u16, noun: &str, is_in_full: bool) -> Option<String> {
        if !self.counts_models() {
            return Some(several(self.wounds? - lost, "wound"));
        }
        Some(Vec::from_iter(self.groups_left(lost).map(|group| group.words(noun, is_in_full))).join(" plus "))
    }

    /// `end` is the game's word for a target that is gone, and `tokens` are the words for all else that it has left.
    pub fn aftermath(self, lost: u16, [noun, end]: [&str; 2], tokens: Vec<String>) -> Option<Aftermath> {
        let wounds_left = self.wounds? - lost;
        if wounds_left == 0 {
            return Some(Aftermath { changes: vec![end.to_owned()], left: None });
        }
        let fallen = self.models(0) - self.models(lost);
        let mut changes = Vec::from_iter((fallen > 0).then(|| format!("remove {}", several(fallen, noun))));
        let left = if self.counts_models() { several(self.models(lost), noun) } else { several(wounds_left, "wound") };
        changes.push(format!("{left} left"));
        for group in self.groups_left(lost).filter(|group| group.wounds_taken() > 0) {
            changes.push(format!("one has {} taken", several(group.wounds_taken(), "wound")));
        }
        Some(Aftermath { changes, left: Some([self.words(lost, noun), tokens].concat()) })
    }
}
