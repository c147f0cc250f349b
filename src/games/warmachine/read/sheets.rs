//! A line whose words agree with each other, though some may be missing.

use super::attack::AttackSheet;
use super::limits::MOST_ATTACKS;
use super::roster::{self, Attacker};
use super::target::TargetSheet;
use crate::games::warmachine::data::abilities::Grant;
use crate::games::warmachine::data::edition::{EDITIONS, Edition};
use crate::games::warmachine::rules::{Count, Effect, Event, Strike, WeaponId};
use crate::games::warmachine::words::{AttackWord, Goals, TargetWord};
use crate::line::{Cause, Demand, Goal, GoalWord, Item, Refusal, Words, require_at_most};

/// Each has a bit in a state's sustained attacks.
const MOST_WEAPONS: usize = 64;

pub struct Sheets {
    pub edition: &'static Edition,
    pub attacks: Vec<AttackSheet>,
    pub attackers: Vec<Attacker>,
    pub target: TargetSheet,
    pub target_words: Vec<Item<TargetWord>>,
    pub goal: Goal<Count, Event>,
}

impl Sheets {
    pub fn read(words: &Words<AttackWord, TargetWord, Goals>) -> Result<Self, Refusal> {
        let (edition, mut attacks) = (&EDITIONS[words.edition], Vec::new());
        for attack in &words.attacks {
            let sheet = AttackSheet::read(attack, edition)?;
            if attacks.len() == MOST_WEAPONS {
                let fix = format!("A line has at most {MOST_WEAPONS} parts.");
                return Err(Cause::PastLimit.at(attack.span, "This makes too many attacks.", fix));
            }
            if !attacks.is_empty() {
                refuse_if_begun(&sheet)?;
            }
            attacks.push(sheet);
        }
        require_at_most(attacks.iter().map(|sheet| sheet.repeat).sum(), MOST_ATTACKS)?;
        Ok(Self {
            attackers: roster::attackers(&attacks, edition)?,
            target: TargetSheet::read(&words.target, edition)?,
            target_words: words.target.clone(),
            goal: read_goal(&words.goal)?,
            edition,
            attacks,
        })
    }

    /// Each attack has two weapons: as it goes on, and then as it is first made.
    pub fn weapon_id(&self, place: usize, first: bool) -> WeaponId {
        (place + usize::from(first) * self.attacks.len()) as WeaponId
    }

    pub fn attacks_of(&self, attacker: &Attacker) -> impl Iterator<Item = &AttackSheet> + use<'_> {
        self.attacks[attacker.attacks.clone()].iter()
    }

    /// Whether the line can come to an attack roll with this weapon.
    pub fn must_roll(&self, sheet: &AttackSheet, attacker: &Attacker) -> bool {
        let has = sheet.has.get().or(sheet.damage_rolled.given().map(|_| Strike::Hit));
        let shreds = sheet.grants(true).any(|(grant, ..)| grant == Grant::OnCritical(Effect::FurtherAttack));
        let attacks_again =
            sheet.repeat > 1 || (sheet.is_melee() && attacker.focus() > 0) || (shreds && has == Some(Strike::Critical));
        let cannot_miss = sheet.automatic.is_given() || (sheet.is_melee() && self.target.target.stance.is_helpless());
        has == Some(Strike::Miss) || (!cannot_miss && (has.is_none() || attacks_again))
    }
}

fn read_goal(items: &[Item<Goals>]) -> Result<Goal<Count, Event>, Refusal> {
    let mut goal = Goal::default();
    for item in items {
        match item.meaning {
            Goals::Plain(GoalWord::Short(count)) => return Goal::shortfall(count, item, items),
            Goals::Plain(word) => goal.add(word, item),
            Goals::TargetSurvives => return Goal::survival(Demand::Event(Event::Destroyed), item, items),
            Goals::Uncounted => {
                let fix = "Write `crit` or `kill` for at least one, and join goals with `and`, as in `8+ and crit`.";
                return Err(Cause::Unreadable.at(item.span, "Criticals and kills are not counted.", fix));
            }
        }
        if goal.has_ceiling(Count::Hits) {
            return Err(item.refuse(Cause::Unreadable, "puts a ceiling on hits.", "Ask for a floor, as in `2+ hits`."));
        }
    }
    Ok(goal)
}

fn refuse_if_begun(later: &AttackSheet) -> Result<(), Refusal> {
    let (problem, fix) = ("can only describe the first attack.", "Leave out the attacks that are over.");
    let has = later.has.given().map(|has| has.refuse(Cause::Impossible, problem, fix));
    let total = later.damage_rolled.given().map(|total| total.refuse(Cause::Impossible, problem, fix));
    has.or(total).map_or(Ok(()), Err)
}
