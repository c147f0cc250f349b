//! Rolls saves and damage a wound at a time, and tells them in runs, by the profile that took them.

use std::cmp::Reverse;

use super::review::Candidate;
use super::{DIE_WORK, Fallen, VolleyRoller, faces, rolled_once, words};
use crate::engine::table::Stop;
use crate::engine::volley::barrage::wants_more;
use crate::engine::volley::deal::{Act, Deal, Saves, Wound};
use crate::engine::volley::piles::{Pile, Piles};
use crate::engine::volley::reroll::Reroll;
use crate::engine::volley::reserves::{Once, Spender};
use crate::engine::volley::solve::{DamageRoll, Review};
use crate::engine::volley::stages::Way;
use crate::exact::Exhausted;
use crate::report::number::{capitalised, counted, listed};

/// The dice of like wounds that have not been shown yet.
#[derive(Default)]
pub struct Run {
    wound: Option<Wound>,
    /// The unit's state at its start.
    before: u32,
    saves: Vec<Fallen>,
    unsaved: u32,
    damage_dice: Vec<Fallen>,
    /// The names of what was spent on single damage dice.
    spent: Vec<String>,
    blows: u32,
    dealt: u32,
    ward_dice: Vec<Fallen>,
    through: u32,
}

/// A deal with its dice.
struct Dealing {
    deal: Deal,
    wound: Wound,
    /// The saves that were rolled together, the lowest last.
    waiting: Vec<Fallen>,
}

impl VolleyRoller<'_, '_> {
    /// Deals the `piles` of the volley at `index`. `reroll` is that of damage.
    pub(super) fn deal(&mut self, index: usize, reroll: Reroll, piles: Piles) -> Result<(), Stop> {
        let (barrage, volley) = (self.barrage, &self.barrage.volleys[index]);
        let mut deal = Deal::new(piles, reroll, self.now.held.take_own_reroll(volley));
        let mut waiting = Vec::new();
        while let Some(wound) = barrage.wound(index, &deal, self.now.lost) {
            self.budget.spend(1, DIE_WORK)?;
            if self.run.wound != Some(wound) {
                self.tell_run();
                (self.run.wound, self.run.before) = (Some(wound), self.now.lost);
            }
            let mut dealing = Dealing { deal, wound, waiting };
            if let Some(die) = barrage.sorted_save(wound).filter(|_| deal.act == Act::BeforeSorting) {
                dealing.waiting = self.sorted_saves(&dealing, die)?;
            }
            if self.gets_through(&mut dealing)? {
                self.strike(&mut dealing)?;
            }
            (deal, waiting) = (dealing.deal.after(wound.pile), dealing.waiting);
        }
        self.tell_run();
        self.run.wound = None;
        if deal.has_own_reroll {
            self.now.held.keep_own_reroll(volley);
        }
        Ok(())
    }

    fn sorted_saves(&mut self, dealing: &Dealing, die: &Way) -> Result<Vec<Fallen>, Stop> {
        let mut saves = Vec::new();
        if let Some(once) = self.offer(dealing, Act::BeforeSorting)? {
            saves.extend(self.barrage.face_of(once).map(Fallen::set));
        }
        for _ in saves.len()..dealing.deal.left.0[dealing.wound.pile] as usize {
            saves.push(self.save(die)?);
        }
        saves.sort_by_key(|die| Reverse(die.face));
        Ok(saves)
    }

    fn save(&mut self, way: &Way) -> Result<Fallen, Stop> {
        let mut die = self.throw(1, way.sides())?;
        self.reroll_if_covered(way.reroll, die[0].face, &mut die, way.sides());
        Ok(die[0])
    }

    /// Rolls the save, if there is one, and says whether the wound comes to its damage.
    fn gets_through(&mut self, dealing: &mut Dealing) -> Result<bool, Stop> {
        let (barrage, wound) = (self.barrage, dealing.wound);
        if self.offer(dealing, Act::BeforeSave)?.is_some() {
            return Ok(false);
        }
        let save = match barrage.lone_save(wound) {
            Some(way) => Some(self.save(way)?),
            None => dealing.waiting.pop(),
        };
        let fails = |face| barrage.volleys[wound.volley].defences[wound.profile].fails(wound.pile, face);
        self.run.saves.extend(save);
        if save.is_some_and(|save| !fails(save.face)) {
            return Ok(false);
        }
        self.run.unsaved += 1;
        if let Some(mut save) = save.filter(|save| save.is_fresh())
            && let [once] = barrage.offers(wound, Act::WeighSave, self.now.unspent, self.now.lost)[..]
        {
            let (review, spender) = (self.review(dealing, Act::WeighSave), Spender::Once(once));
            let candidate = Candidate { roll: 0, face: save.face, is_poor: true };
            if self
                .pick_reroll(review.as_ref(), spender, &[candidate], &self.position(dealing, "a failed save"))?
                .is_some()
            {
                self.tell_run();
                self.reroll(&mut save, 6);
                let result = if fails(save.face) { "unsaved" } else { "saved" };
                self.show(&self.title_of(spender), &[save], |face| Some(!fails(face)), result.to_owned());
                if !fails(save.face) {
                    return Ok(false);
                }
            }
        }
        Ok(self.offer(dealing, Act::Unsaved)?.is_none())
    }

    /// Lets a side spend what it may before a die is rolled at `act`, and shows what it has spent.
    fn offer(&mut self, dealing: &Dealing, act: Act) -> Result<Option<Once>, Stop> {
        let (barrage, wound) = (self.barrage, dealing.wound);
        let offers = barrage.offers(wound, act, self.now.unspent, self.now.lost);
        let (pile, stage) = match act {
            Act::BeforeSorting | Act::BeforeSave => (wound.pile, "a wound to save"),
            Act::Unsaved if wound.pile < Pile::MortalAttacks => (Pile::Unsaved, "a failed save"),
            _ => (wound.pile.max(Pile::Unsaved), "damage to come"),
        };
        let (spent, title) = match offers[..] {
            [] => return Ok(None),
            [once @ Once::FirstFailedSave] => {
                self.now.unspent = self.now.unspent.without(once);
                (once, capitalised(barrage.word_for(once)))
            }
            _ => {
                let (review, position) = (self.review(dealing, act), self.position(dealing, stage));
                let Some(once) = self.pick_reserve(review.as_ref(), &offers, pile, &position)? else { return Ok(None) };
                (once, self.title_of(Spender::Once(once)))
            }
        };
        match (spent, act) {
            (Once::AttackerDie, _) => self.run.spent.push(title.to_lowercase()),
            _ => {
                self.tell_run();
                let result = match (spent, act) {
                    (_, Act::BeforeSorting) => "in place of one save",
                    (Once::DefenderDie, _) => "1 saved",
                    _ => "1 attack does no damage",
                };
                self.show(&title, &[], |_| None, result.to_owned());
            }
        }
        Ok(Some(spent))
    }

    /// The deal as the solver counts its saves.
    fn counted(&self, Dealing { deal, wound, waiting }: &Dealing) -> Result<Deal, Exhausted> {
        let mut saves = Saves::default();
        for die in waiting {
            let band = &mut saves[self.barrage.volleys[wound.volley].band(wound.pile, die.face) as usize - 1];
            *band = band.checked_add(1).ok_or(Exhausted::Work)?;
        }
        Ok(Deal { saves, ..*deal }.without_sure_saves(&self.barrage.volleys[wound.volley], wound.pile))
    }

    fn review(&self, dealing: &Dealing, act: Act) -> Option<Review> {
        self.counted(dealing).ok().map(|deal| Review::in_deal(self.now, deal.at(act)))
    }

    /// "a failed save, with 2 more wounds to come".
    fn position(&self, dealing: &Dealing, now: &str) -> String {
        match dealing.deal.left.0.reaching(Pile::Wounds).saturating_sub(1) {
            0 => now.to_owned(),
            more => format!("{now}, and {} after it", counted(more, "more wound", "more wounds")),
        }
    }

    fn strike(&mut self, dealing: &mut Dealing) -> Result<(), Stop> {
        let Wound { volley, pile, profile } = dealing.wound;
        let volley = &self.barrage.volleys[volley];
        let dealt = if pile == Pile::Mortal { 1 } else { self.deal_damage(dealing)? };
        let mut ward_dice = Vec::new();
        let through = self.ward(dealt, volley.ignored_by(profile, pile), &mut ward_dice)?;
        self.run.ward_dice.extend(ward_dice);
        self.run.blows += 1;
        self.run.dealt += dealt;
        self.run.through += through;
        self.now.lost = self.barrage.unit.struck_by(self.now.lost, through, volley.is_precise_with(pile));
        Ok(())
    }

    fn deal_damage(&mut self, dealing: &mut Dealing) -> Result<u32, Stop> {
        let volley = &self.barrage.volleys[dealing.wound.volley];
        let damage = volley.damage_to(dealing.wound.profile);
        let mut hand;
        if self.offer(dealing, Act::BeforeDamage)?.is_some() {
            hand = self.throw(damage.dice - 1, damage.sides)?;
            hand.extend(self.barrage.damage_die(volley).map(Fallen::set));
        } else {
            hand = self.damage_hand(damage, dealing.deal.reroll)?;
            self.weigh(dealing, &mut hand)?;
        }
        self.run.damage_dice.extend(&hand);
        Ok(damage.dealt(damage.roll(&faces(&hand))))
    }

    /// Lets the attacker reroll one die of `hand`.
    fn weigh(&mut self, dealing: &mut Dealing, hand: &mut Vec<Fallen>) -> Result<(), Stop> {
        let (barrage, Wound { volley, pile, profile }) = (self.barrage, dealing.wound);
        let volley = &barrage.volleys[volley];
        let (damage, roll) = (volley.damage_to(profile), volley.damage.roll(&faces(hand)));
        let Some(spender) = Spender::of_damage(dealing.deal.has_own_reroll, self.now.unspent) else { return Ok(()) };
        // Against one profile, more damage is never worse.
        let cannot_gain = damage.dealt(roll) == damage.bounds().1 || barrage.unit.is_destroyed(self.now.lost);
        if damage.dice == 0 || (cannot_gain && barrage.unit.mixed().is_none() && wants_more(&barrage.goal)) {
            return Ok(());
        }
        let throw = DamageRoll::new(damage, &faces(hand), !hand[0].is_fresh(), volley.ignored_by(profile, pile));
        let deal = self.counted(dealing);
        let review = self.table.by_best_play(self.budget, || self.search.deal_review(self.now, deal?, &throw));
        let dice = if review.is_none() { rolled_once(std::slice::from_ref(hand)) } else { Vec::new() };
        let review = review.flatten();
        let candidates = Candidate::of_damage(review.as_ref(), dice, damage.sides);
        let position = self.position(dealing, &format!("a damage roll of {roll}"));
        if let Some(chosen) = self.pick_reroll(review.as_ref(), spender, &candidates, &position)?
            && let Some(die) = hand.iter_mut().find(|die| die.face == candidates[chosen].face)
        {
            dealing.deal.has_own_reroll = false;
            self.run.spent.push(self.title_of(spender).to_lowercase());
            self.reroll(die, damage.sides);
        }
        Ok(())
    }

    /// Shows the dice that have been dealt since the last were shown.
    pub(super) fn tell_run(&mut self) {
        let next = Run { wound: self.run.wound, before: self.now.lost, ..Run::default() };
        let run = std::mem::replace(&mut self.run, next);
        let Some(Wound { volley, pile, profile }) = run.wound else { return };
        let (volley, names) = (&self.barrage.volleys[volley], *self.barrage.names);
        let has_saves = Pile::SAVED.contains(&pile) && (run.unsaved > 0 || !run.saves.is_empty());
        if let Some(unit) = self.barrage.unit.mixed().filter(|_| has_saves || run.blows > 0) {
            self.label += &format!("{} · ", capitalised(&unit.profile_name(profile)));
        }
        if has_saves {
            let defence = &volley.defences[profile];
            let title = defence.save(pile).map_or_else(|| "No save".to_owned(), |way| words::title(pile, way, names));
            let passes = |face| Some(!defence.fails(pile, face));
            self.show(&title, &run.saves, passes, format!("{} unsaved", run.unsaved));
        }
        if !run.damage_dice.is_empty() {
            let spent = listed(run.spent.iter().cloned());
            let title =
                if spent.is_empty() { "Damage rolls".to_owned() } else { format!("Damage rolls, with {spent}") };
            self.show(&title, &run.damage_dice, |_| None, format!("{} damage", run.dealt));
        }
        if run.blows > 0 {
            self.tell_losses(pile, &run.ward_dice, volley.ignored_by(profile, pile), run.through, run.before);
        }
    }
}
