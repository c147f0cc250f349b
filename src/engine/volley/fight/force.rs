//! One side of a fight as it was typed: groups of models, each with its weapons.
//!
//! In `4 models, A3 S4, T4 W2 plus 1 model, A3 S8 plus A1 S4 led by A5 S5, T4 W5`, each `plus` or `led by` opens a clause.
//! One that counts its models, or is a leader's, opens a group. So there are three groups, of which the second has two
//! weapons, and the stats of the first.

use super::game::Fighting;
use super::words::{FightWord, Haste};
use crate::engine::game::WordsOf;
use crate::engine::volley::armament::Armament;
use crate::line::{
    Abilities, AttackWords, Cause, Item, Reach, Refusal, Source, Span, Stat, Vocabulary, Word, profiles,
};
use crate::report::Side;

const MOST_MODELS: u32 = 200;

/// How many of a side's troops are left, and how many of its leaders.
pub type Strength = [u32; 2];

pub struct Force<G: Fighting> {
    /// In the order in which they fall, the leaders last.
    groups: Vec<Group<G>>,
    /// The target's words that are about all of its models.
    shared: Vec<Item<G::TargetWord>>,
    fight_words: Vec<Item<FightWord>>,
    pub span: Span,
}

struct Group<G: Fighting> {
    /// The `led by` of a leader.
    led_by: Option<Item<G::TargetWord>>,
    models: Stat<u32>,
    stats: Vec<Item<G::TargetWord>>,
    weapons: Vec<AttackWords<G::AttackWord>>,
    /// See [`FightWord::Parted`].
    parted: Vec<AttackWords<G::AttackWord>>,
    span: Span,
}

impl<G: Fighting> Group<G> {
    fn models(&self) -> u32 {
        self.models.get().unwrap_or(1)
    }

    fn has_profile(&self) -> bool {
        self.stats.iter().any(|item| item.reach() == Reach::Profile)
    }
}

impl<G: Fighting> Force<G> {
    pub fn read(words: &WordsOf<G>, side: Side) -> Result<Self, Refusal> {
        let mut force = Self { groups: Vec::new(), shared: Vec::new(), fight_words: Vec::new(), span: Span::default() };
        if side == Side::Defender {
            force.take(&words.target, None)?;
            force.span = words.target_span();
            return Ok(force.with_weapons_named());
        }
        for (place, attack) in words.attacks.iter().enumerate() {
            if place > 0 && !attack.is_joined {
                let fix = "Join one unit's models and weapons with `plus`, not `then`.";
                return Err(Cause::Impossible.at(attack.span, "A fight is one unit against another.", fix));
            }
            if attack.repeat > 1 {
                let fix = format!("Count the models instead, as in `{} models`.", attack.repeat);
                return Err(Cause::Ambiguous.at(attack.span, "A fight has no repeats.", fix));
            }
            force.take(&attack.items, attack.name.clone())?;
        }
        force.span = words.attacks.iter().map(|attack| attack.span).reduce(Span::to).unwrap_or_default();
        Ok(force.with_weapons_named())
    }

    /// So that a weapon keeps its number when those before it have fallen.
    fn with_weapons_named(mut self) -> Self {
        let count = self.groups.iter().map(|group| group.weapons.len()).sum();
        for (place, weapon) in self.groups.iter_mut().flat_map(|group| &mut group.weapons).enumerate() {
            weapon.name = Some(Armament::name(weapon, place, count)).filter(|name| !name.is_empty());
        }
        self
    }

    /// `name` is that of the first weapon among `items`.
    fn take<M>(&mut self, items: &[Item<M>], mut name: Option<String>) -> Result<(), Refusal> {
        for items in profiles(items) {
            let clause = self.clause(items, name.take())?;
            let opens_group = clause.led_by.is_some() || clause.models.is_given();
            match self.groups.last_mut() {
                Some(group) if !(opens_group || group.has_profile() && clause.has_profile()) => {
                    group.stats.extend(clause.stats);
                    group.weapons.extend(clause.weapons);
                    group.parted.extend(clause.parted);
                }
                _ => self.groups.push(clause),
            }
        }
        Ok(())
    }

    /// Sorts the words from one divider to the next, as if they were a group.
    fn clause<M>(&mut self, items: &[Item<M>], name: Option<String>) -> Result<Group<G>, Refusal> {
        let (grammar, span) = (G::grammar(), items.iter().map(|item| item.span).reduce(Span::to).unwrap_or_default());
        let (stats, weapons, parted) = Default::default();
        let mut group = Group { led_by: None, models: Stat::default(), stats, weapons, parted, span };
        let (mut weapon, mut is_parted, known) = (Vec::new(), false, Structure::of::<G>());
        for item in items {
            if known.models.iter().flatten().any(|models| models.is_like(item)) {
                group.models.give_number(item, 1..=MOST_MODELS)?;
            } else if item.is_of(&grammar.attack.lexicon) {
                let item = item.meaning_instead(grammar.attack.meaning(item).clone());
                match G::fight_word(&item.meaning) {
                    Some(FightWord::Parted) => is_parted = true,
                    Some(word) => self.fight_words.push(item.meaning_instead(word)),
                    None => weapon.push(item),
                }
            } else {
                let item = item.meaning_instead(grammar.target.meaning(item).clone());
                match item.reach() {
                    Reach::Divider if item.is_like(&known.plus) => {}
                    Reach::Divider => group.led_by = Some(item),
                    Reach::Unit => self.shared.push(item),
                    Reach::Profile | Reach::EveryModel | Reach::FirstProfile => group.stats.push(item),
                }
            }
        }
        if !weapon.is_empty() {
            let weapons = if is_parted { &mut group.parted } else { &mut group.weapons };
            weapons.push(AttackWords { repeat: 1, is_joined: true, name, span, items: weapon });
        }
        Ok(group)
    }

    pub fn has(&self, word: FightWord) -> bool {
        self.fight_words.iter().any(|item| item.meaning == word)
    }

    /// Refuses any of a fight's own words that it has twice.
    pub fn haste(&self, edition: usize) -> Result<Haste, Refusal> {
        let mut said = Abilities::default();
        for item in &self.fight_words {
            said.add(item, item.meaning)?;
        }
        let mut items = self.groups.iter().flat_map(|group| &group.weapons).flat_map(|weapon| &weapon.items);
        let own = items.find_map(|item| G::haste(&item.meaning, edition));
        let early = own.or(self.has(FightWord::StrikesFirst).then_some(Haste::First));
        Ok(match (early, self.has(FightWord::StrikesLast)) {
            (Some(early), false) => early,
            (None, true) => Haste::Last,
            (Some(_), true) | (None, false) => Haste::Usual,
        })
    }

    pub fn has_profile(&self) -> bool {
        self.groups.iter().any(Group::has_profile)
    }

    /// The models and the number of weapons of each group.
    pub fn roster(&self) -> Vec<(u32, usize)> {
        self.groups.iter().map(|group| (group.models(), group.weapons.len())).collect()
    }

    /// Its troops alone and its leaders alone, where they have other weapons for that.
    pub fn parts(&self) -> Vec<Strength> {
        let (troops, leaders) = self.groups.split_at(self.troops());
        let parts = [(troops, [u32::MAX, 0]), (leaders, [0, u32::MAX])].into_iter();
        let differs = |groups: &[Group<G>]| !leaders.is_empty() && groups.iter().any(|it| !it.parted.is_empty());
        parts.filter(|(groups, _)| differs(groups)).map(|(_, strength)| strength).collect()
    }

    /// How many groups come before the leaders.
    fn troops(&self) -> usize {
        self.groups.iter().take_while(|group| group.led_by.is_none()).count()
    }

    /// The side as the target of a line, in which groups that resist alike are one profile.
    pub fn as_target(&self) -> Vec<Item<G::TargetWord>> {
        let mut merged: Vec<(&Group<G>, Vec<_>, u32)> = Vec::new();
        for (place, group) in self.groups.iter().enumerate() {
            let stats = self.stats_of(place);
            match merged.last_mut() {
                Some((_, earlier, models)) if place < self.troops() && resist_alike(earlier, &stats) => {
                    *models += group.models();
                }
                _ => merged.push((group, stats, group.models())),
            }
        }
        let (table, known, mut items) = (&G::grammar().target, Structure::of::<G>(), Vec::new());
        for (place, (group, stats, models)) in merged.into_iter().enumerate() {
            let plus = (place > 0).then(|| implied(table, &known.plus, group.span));
            items.extend(group.led_by.clone().or(plus));
            items.extend(stats);
            items.extend(counting(table, known.models[1].as_ref(), models, group.span));
        }
        items.extend_from_slice(&self.shared);
        items
    }

    /// Troops with no profile of their own have that of the nearest group before them, or else after them.
    fn stats_of(&self, place: usize) -> Vec<Item<G::TargetWord>> {
        let (own, troops) = (&self.groups[place], &self.groups[..self.troops()]);
        if own.has_profile() || place >= troops.len() {
            return own.stats.clone();
        }
        let lender = troops[..place].iter().rev().chain(&troops[place..]).find(|group| group.has_profile());
        let lent = lender.into_iter().flat_map(|group| &group.stats);
        lent.filter(|item| item.reach() != Reach::FirstProfile).chain(&own.stats).cloned().collect()
    }

    /// The weapons of the models that are left, as one unit's attacks. With no `strength`, all are left.
    pub fn weapons(&self, strength: Option<Strength>) -> Vec<AttackWords<G::AttackWord>> {
        let (mut unplaced, troops, known) = (strength.unwrap_or([u32::MAX; 2]), self.troops(), Structure::of::<G>());
        let (mut weapons, mut orphans) = (Vec::new(), Vec::new());
        let is_parted = unplaced.contains(&0) && troops < self.groups.len();
        for (place, group) in self.groups.iter().enumerate().rev() {
            let unplaced = &mut unplaced[usize::from(place >= troops)];
            let models = group.models().min(*unplaced);
            *unplaced -= models;
            let own = if is_parted && !group.parted.is_empty() { &group.parted } else { &group.weapons };
            for weapon in own.iter().rev() {
                if models == 0 {
                    orphans.extend(weapon.items.iter().filter(|item| G::outlives_its_bearer(&item.meaning)).cloned());
                    continue;
                }
                // A game whose weapons have no word for their models repeats them.
                let mut weapon = weapon.clone();
                match counting(&G::grammar().attack, known.models[0].as_ref(), models, group.span) {
                    Some(count) => weapon.items.push(count),
                    None => weapon.repeat = models,
                }
                weapons.insert(0, weapon);
            }
        }
        if let Some(first) = weapons.first_mut() {
            first.is_joined = false;
            orphans.retain(|orphan| first.items.iter().all(|item| item.word != orphan.word));
            first.items.extend(orphans);
        }
        weapons
    }
}

/// Whether a group with the `later` stats adds only models to one with the `earlier`, which may have a wounded model.
fn resist_alike<M>(earlier: &[Item<M>], later: &[Item<M>]) -> bool {
    let is_among = |item: &Item<M>, others: &[Item<M>]| others.iter().any(|other| other.word == item.word);
    later.iter().all(|item| item.reach() != Reach::FirstProfile && is_among(item, earlier))
        && earlier.iter().all(|item| item.reach() == Reach::FirstProfile || is_among(item, later))
}

/// The words of a game that give a side its shape.
struct Structure {
    /// `1 model`, in the table of weapons if that has it, and in the target's.
    models: [Option<Word>; 2],
    plus: Word,
}

impl Structure {
    fn of<G: Fighting>() -> Self {
        let [weapon, target, _] = G::grammar().lexicons();
        Self { models: [weapon, target].map(|table| table.find("1 model")), plus: target.example("plus") }
    }
}

/// A word that a strike has though it was not typed there, for what stands at `span`.
pub fn implied<M: Clone>(table: &Vocabulary<M>, word: &Word, span: Span) -> Item<M> {
    table.item(word.given_by(Source::Typed, span), usize::MAX)
}

fn counting<M: Clone>(table: &Vocabulary<M>, one: Option<&Word>, models: u32, span: Span) -> Option<Item<M>> {
    Some(implied(table, &one?.renumbered(1, models.into())?, span))
}
