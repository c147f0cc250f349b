//! One weapon's attacks as a list of stages, each of which rolls one pile of dice into later ones.

use std::sync::Arc;

use super::amount::Amount;
use super::damage::Damage;
use super::piles::{Pile, Piles};
use super::reroll::{FaceSet, Reroll};
use super::reserves::{Once, Spender, Unspent};
use crate::exact::{Budget, Dist, Exhausted};
use crate::report::Side;

/// One way of playing a stage.
#[derive(Clone, PartialEq)]
pub struct Way {
    /// What each face yields. With only one, no die is rolled.
    pub faces: Arc<[Piles]>,
    pub reroll: Reroll,
    /// What a plan says to ask for these faces, where the stage has others.
    pub choice: &'static str,
}

impl Way {
    pub fn named(choice: &'static str, ways: Vec<Self>) -> Vec<Self> {
        ways.into_iter().map(|way| Self { choice, ..way }).collect()
    }

    pub fn sides(&self) -> u32 {
        self.faces.len() as u32
    }

    pub fn yields(&self, face: u32) -> Piles {
        self.faces[face as usize - 1]
    }

    /// How one die finally lies.
    pub(super) fn last_face(&self, budget: &Budget) -> Result<Dist<u32>, Exhausted> {
        Ok(self.reroll.odds(Dist::uniform(1..=self.sides()), |&face| face, budget)?.map(|&(face, _)| face))
    }

    /// The total of the attack dice that yielded that many `attacks`.
    pub(super) fn total_for(&self, attacks: u32) -> u32 {
        attacks / self.yields(1)[Pile::Attacks]
    }

    /// The lowest roll that passes, if `pile` is rolled to hit, to wound or to save.
    pub fn needed(&self, pile: Pile) -> Option<u32> {
        let is_save = matches!(pile, Pile::Wounds | Pile::PiercingWounds);
        self.lowest(|face| face.is_empty() == is_save)
    }

    /// The lowest face whose yield passes `test`.
    pub fn lowest(&self, test: impl Fn(&Piles) -> bool) -> Option<u32> {
        self.faces.iter().position(test).map(|place| place as u32 + 1)
    }
}

#[derive(Clone, PartialEq)]
pub struct VolleyStage {
    pub pile: Pile,
    /// At least one, those that reroll fewer dice first.
    pub ways: Vec<Way>,
    /// Whether the player picks what to reroll, even if only one way is worth trying.
    pub picks_rerolls: bool,
    pub allows_single_reroll: bool,
    /// Whether the weapon may reroll one of these dice.
    pub has_own_reroll: bool,
}

impl Amount {
    /// The stage in which its dice, in `pile`, each yield their face times `each`.
    pub fn counting(self, pile: Pile, each: Piles) -> Option<VolleyStage> {
        (self.dice > 0).then(|| VolleyStage::plain(pile, (1..=self.sides).map(|face| each.times(face)).collect()))
    }
}

impl VolleyStage {
    /// A stage with nothing to decide.
    pub fn plain(pile: Pile, faces: Vec<Piles>) -> Self {
        let ways = vec![Way { faces: faces.into(), reroll: Reroll::Never, choice: "" }];
        Self { pile, ways, picks_rerolls: false, allows_single_reroll: false, has_own_reroll: false }
    }

    /// Who rolls its dice, and so may reroll them.
    pub fn side(&self) -> Side {
        if Pile::SAVED.contains(&self.pile) { Side::Defender } else { Side::Attacker }
    }

    /// The two rerolls of one die that its side may have: the one that is spent first, and the other.
    pub fn rerolls(&self, unspent: Unspent) -> [Option<Spender>; 2] {
        let if_unspent = |once| unspent.has(once).then_some(Spender::Once(once));
        match self.side() {
            Side::Attacker => [self.has_own_reroll.then_some(Spender::Weapon), if_unspent(Once::SingleReroll)],
            Side::Defender => [Once::SaveReroll, Once::LastSaveReroll].map(if_unspent),
        }
    }

    /// What a die that shows `face` offers the single reroll: the lowest face that yields the same,
    /// or nothing if rerolling it cannot help.
    pub fn offer(&self, way: &Way, face: u32, wants_more: bool) -> FaceSet {
        let shown = way.yields(face);
        if self.side() == Side::Defender {
            return FaceSet::of(way.lowest(|other| *other == shown).filter(|_| !shown.is_empty() && way.sides() > 1));
        }
        let is_best = way.faces.iter().all(|other| if wants_more { shown.covers(other) } else { shown == *other });
        FaceSet::of(way.lowest(|other| *other == shown).filter(|_| self.allows_single_reroll && !is_best))
    }
}

/// How one profile resists a volley whose saves wait until it is known which model makes each.
#[derive(Clone, PartialEq)]
pub struct Defence {
    /// For each of [`Pile::SAVED`], if it has one.
    saves: [Option<Way>; 2],
    /// It is rolled on the dice of the volley's own.
    damage: Damage,
    ward: Option<u32>,
    mortal_ward: Option<u32>,
}

impl Defence {
    pub fn save(&self, pile: Pile) -> Option<&Way> {
        self.saves[Pile::SAVED.iter().position(|&saved| saved == pile)?].as_ref()
    }

    /// Whether a wound of `pile` gets through when its save die shows `face`.
    pub fn fails(&self, pile: Pile, face: u32) -> bool {
        self.save(pile).is_none_or(|save| !save.yields(face).is_empty())
    }

    /// Whether a wound of `pile` gets through.
    pub(super) fn failure(&self, pile: Pile, budget: &Budget) -> Result<Dist<bool>, Exhausted> {
        let Some(save) = self.save(pile) else { return Ok(Dist::certain(true)) };
        Ok(save.last_face(budget)?.map(|&face| self.fails(pile, face)).simplified())
    }

    pub fn ignored_on(&self, pile: Pile) -> Option<u32> {
        if pile < Pile::MortalAttacks { self.ward } else { self.mortal_ward }
    }
}

/// A volley's part in [`super::held`], with the slot.
#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    None,
    Holds(usize),
    Releases(usize),
}

/// A way for each stage and a reroll for damage, as the digits of one number, damage last.
pub type Tactic = usize;

#[derive(Clone, PartialEq)]
pub struct Volley {
    /// How many such weapons are rolled together.
    pub copies: u32,
    /// What each of them starts with.
    pub start: Piles,
    /// In the order of their piles.
    pub stages: Vec<VolleyStage>,
    pub damage: Damage,
    /// The roll on which a point of damage is ignored.
    pub ward: Option<u32>,
    /// For the `MortalAttacks` and `Mortal` piles.
    pub mortal_ward: Option<u32>,
    /// The most mortal wounds from one copy of a volley that makes no attacks.
    pub most_mortals: Option<u32>,
    /// For each profile, if saves are dealt with the wounds. They stand in for the wards and the stages of saves.
    pub defences: Vec<Defence>,
    /// Whether each attack's damage is done before the next is rolled.
    pub is_dealt_singly: bool,
    pub holding: Holding,
    /// Whether its attacks go to the leader first.
    pub is_precise: bool,
    /// The dice of one pile that are on the table already. It starts with nothing else.
    pub given: Option<GivenDice>,
}

/// Dice as they first fell. Those of [`Pile::Unsaved`] are for damage.
#[derive(Clone, PartialEq)]
pub struct GivenDice {
    pub pile: Pile,
    pub faces: Vec<u32>,
}

impl Volley {
    /// One copy that nothing wards off.
    pub fn new(start: Piles, stages: Vec<VolleyStage>, damage: Damage) -> Self {
        let (ward, mortal_ward, most_mortals, defences) = (None, None, None, Vec::new());
        Self {
            copies: 1,
            start,
            stages,
            damage,
            ward,
            mortal_ward,
            most_mortals,
            defences,
            is_dealt_singly: false,
            holding: Holding::None,
            is_precise: false,
            given: None,
        }
    }

    /// The same from where `given` have been rolled.
    pub fn resumed(mut self, given: GivenDice) -> Self {
        let each = if given.pile == Pile::Unsaved { self.damage.dice.max(1) } else { 1 };
        self.stages.retain(|stage| stage.pile >= Pile::Attacks);
        Self { start: given.pile.of(given.faces.len() as u32 / each), given: Some(given), ..self }
    }

    pub fn given(&self, pile: Pile) -> Option<&[u32]> {
        self.given.as_ref().filter(|given| given.pile == pile).map(|given| &given.faces[..])
    }

    /// Whether any die is rolled for a stage of `side`.
    pub fn has_dice_for(&self, side: Side) -> bool {
        let first = self.given.as_ref().map_or(Pile::AttackDice, |given| given.pile);
        let is_rolled = |stage: &VolleyStage| stage.pile >= first && stage.side() == side && stage.ways[0].sides() > 1;
        self.stages.iter().any(is_rolled) || (side == Side::Defender && self.save_die(Pile::Wounds).is_some())
    }

    /// The volley with its saves left to the model that meets each wound: those against `each` profile, and their wards.
    pub fn against_mixed(self, each: &[&Self]) -> Self {
        let damages = each.iter().map(|volley| &volley.damage);
        let damage = damages.max_by_key(|damage| (damage.dice, damage.bounds().1)).unwrap_or(&self.damage).clone();
        let defence = |volley: &&Self| Defence {
            damage: volley.damage.on_the_dice_of(&damage),
            saves: Pile::SAVED.map(|pile| Some(volley.stage(pile)?.ways[0].clone()).filter(|way| way.sides() > 1)),
            ward: volley.ward,
            mortal_ward: volley.mortal_ward,
        };
        let defences = each.iter().map(defence).collect();
        let mut volley = Self { ward: None, mortal_ward: None, damage, defences, is_dealt_singly: true, ..self };
        for stage in volley.stages.iter_mut().filter(|stage| Pile::SAVED.contains(&stage.pile)) {
            *stage = VolleyStage::plain(stage.pile, vec![stage.pile.of(1)]);
        }
        volley
    }

    /// A volley that starts with nothing, and does the damage of this one's [`Pile::MortalAttacks`].
    pub(super) fn unsavable_damage_alone(&self) -> Self {
        let defence = |it: &Defence| Defence { saves: [None, None], ward: None, ..it.clone() };
        Self {
            mortal_ward: self.mortal_ward,
            defences: self.defences.iter().map(defence).collect(),
            is_dealt_singly: self.is_dealt_singly,
            is_precise: self.is_precise,
            ..Self::new(Piles::default(), Vec::new(), self.damage.clone())
        }
    }

    /// The ways in which a wound of `pile` may be saved, by any profile.
    pub(super) fn saves(&self, pile: Pile) -> impl Iterator<Item = &Way> {
        let at_stage = self.stage(pile).filter(|stage| stage.side() == Side::Defender).map(|stage| &stage.ways[0]);
        let dealt = self.defences.iter().filter_map(move |defence| defence.save(pile));
        at_stage.into_iter().chain(dealt).filter(|way| way.sides() > 1)
    }

    /// How a mixed unit that sorts its saves rolls those of `pile`, if it has any.
    pub fn save_die(&self, pile: Pile) -> Option<&Way> {
        self.defences.iter().find_map(|defence| defence.save(pile))
    }

    /// The lowest save die that fails against the same profiles as `face` does.
    pub fn band(&self, pile: Pile, face: u32) -> u32 {
        let is_alike = |other: &u32| self.defences.iter().all(|it| it.fails(pile, *other) == it.fails(pile, face));
        (1..face).find(is_alike).unwrap_or(face)
    }

    /// Mortal wounds that carry over from model to model are never aimed.
    pub fn is_precise_with(&self, pile: Pile) -> bool {
        self.is_precise && pile != Pile::Mortal
    }

    pub fn has_own_rerolls(&self) -> bool {
        self.damage.has_own_reroll || self.stages.iter().any(|stage| stage.has_own_reroll)
    }

    /// How many ways there are to play the stages from the one at `place` on, and then the damage.
    pub fn tactics_from(&self, place: usize) -> usize {
        self.stages[place..].iter().map(|stage| stage.ways.len()).product::<usize>() * self.damage.rerolls.len()
    }

    /// The place, among the ways of the stage at `place`, of the one that `tactic` takes.
    pub fn choice(&self, place: usize, tactic: Tactic) -> usize {
        tactic / self.tactics_from(place + 1) % self.stages[place].ways.len()
    }

    pub fn way(&self, place: usize, tactic: Tactic) -> &Way {
        &self.stages[place].ways[self.choice(place, tactic)]
    }

    /// The first way of each stage, and the reroll of damage that is below its mean.
    pub fn simple_tactic(&self) -> Tactic {
        self.damage.rerolls.len() / 2
    }

    pub fn damage_reroll(&self, tactic: Tactic) -> Reroll {
        self.damage.rerolls[tactic % self.damage.rerolls.len()]
    }

    pub fn stage(&self, pile: Pile) -> Option<&VolleyStage> {
        self.stages.iter().find(|stage| stage.pile == pile)
    }

    pub fn has_mortal_wounds(&self) -> bool {
        !self.makes_attacks() || self.can_yield(Pile::MortalAttacks) || self.can_yield(Pile::Mortal)
    }

    /// Whether it is a weapon, and not mortal wounds alone.
    pub fn makes_attacks(&self) -> bool {
        self.stage(Pile::Attacks).is_some()
    }

    /// Whether it is a weapon, or what some weapons have held back.
    pub fn is_of_attacks(&self) -> bool {
        self.is_release() || self.makes_attacks()
    }

    /// Whether the attacks of `pile` wait for the rest of its unit.
    pub fn holds(&self, pile: Pile) -> bool {
        pile == Pile::MortalAttacks && matches!(self.holding, Holding::Holds(_))
    }

    /// Whether its damage follows from its stages alone: no save waits for a model, and nothing is held.
    pub fn is_self_contained(&self) -> bool {
        self.defences.is_empty() && !self.holds(Pile::MortalAttacks)
    }

    pub fn is_release(&self) -> bool {
        matches!(self.holding, Holding::Releases(_))
    }

    /// What one copy comes to, when its stages have left `piles`.
    pub fn capped(&self, piles: Piles) -> Piles {
        self.most_mortals.map_or(piles, |most| piles.with(Pile::Mortal, piles[Pile::Mortal].min(most)))
    }

    /// Whether any die can put something in `pile`.
    pub fn can_yield(&self, pile: Pile) -> bool {
        self.start[pile] > 0 || self.stages.iter().any(|stage| stage.ways[0].lowest(|face| face[pile] > 0).is_some())
    }

    /// What an unsaved attack does to the models of one profile.
    pub fn damage_to(&self, profile: usize) -> &Damage {
        self.defences.get(profile).map_or(&self.damage, |defence| &defence.damage)
    }

    /// The roll on which a point of damage from `pile` is ignored.
    pub fn ignored_on(&self, pile: Pile) -> Option<u32> {
        if pile == Pile::Unsaved { self.ward } else { self.mortal_ward }
    }

    /// The same for the models of one profile.
    pub fn ignored_by(&self, profile: usize, pile: Pile) -> Option<u32> {
        self.defences.get(profile).map_or_else(|| self.ignored_on(pile), |defence| defence.ignored_on(pile))
    }
}
