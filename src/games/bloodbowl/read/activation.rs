//! One player's steps.

use std::collections::BTreeSet;

use super::general;
use super::step_words::{StepWords, block_dice};
use super::target::Target;
use crate::engine::Cosmetic;
use crate::games::bloodbowl::data::{Skill, TestKind, Trait, break_tackle_at};
use crate::games::bloodbowl::setup::{Action, Block, BlockDice, Dauntless, Step, Strength, Test, Victim};
use crate::games::bloodbowl::words::TurnWord as Word;
use crate::line::{Cause, Item, Refusal, Stat};

/// A player as known so far: a skill lasts from its step, and a stat holds for all of them.
struct Player<'a> {
    target: &'a Target<'a>,
    strength: Option<u8>,
    armour: Option<u8>,
    moves: bool,
    blocks_or_blitzes: bool,
    skills: BTreeSet<Skill>,
    loner: Option<u8>,
    break_tackle: u8,
    /// With the dice of its next use, if they are given.
    frenzy: Option<Option<i8>>,
}

pub fn steps(words: &[&StepWords], target: &Target) -> Result<Vec<Step>, Refusal> {
    let mut player = Player::of(words, target)?;
    let mut steps: Vec<Step> = words.iter().map(|step| player.step(step)).collect::<Result<_, _>>()?;
    player.add_traits(words, &mut steps)?;
    // Pro works only in a player's own activation, and a pass or a hand-off is caught in somebody else's.
    for place in 0..steps.len() {
        if steps[place].is(TestKind::Catch) && (place == 0 || steps[place - 1].is(TestKind::Pass)) {
            steps[place].skills.remove(&Skill::Pro);
        }
    }
    steps[0].is_new_player = words[0].is_new_player;
    Ok(steps)
}

impl<'a> Player<'a> {
    fn of(words: &[&StepWords], target: &'a Target) -> Result<Self, Refusal> {
        let mut armour = Stat::default();
        for item in words.iter().flat_map(|step| &step.attack.items).filter(|item| item.meaning == Word::OwnArmour) {
            armour.give_number(item, 2..=12)?;
        }
        let moves = words.iter().any(|step| matches!(step.roll.meaning, Word::Test(kind) if kind.is_move()));
        let blitzes =
            |step: &StepWords| step.barred.contains(&Skill::Brawler) || (moves && step.roll.meaning == Word::Stab);
        Ok(Self {
            target,
            strength: words.iter().find_map(|step| step.strength.get()),
            armour: armour.get(),
            moves,
            blocks_or_blitzes: words.iter().any(|step| step.is_block() || blitzes(step)),
            skills: BTreeSet::new(),
            loner: None,
            break_tackle: 0,
            frenzy: None,
        })
    }

    fn step(&mut self, words: &StepWords) -> Result<Step, Refusal> {
        self.skills.extend(words.skills.values());
        self.loner = words.loner.get().or(self.loner);
        self.frenzy = words.frenzy.get().or(self.frenzy);
        if let Some(bonus) = words.break_tackle.get() {
            self.break_tackle = bonus.unwrap_or(self.strength.map_or(1, break_tackle_at));
        }
        let mut skills = &self.skills - &words.barred;
        if self.moves || skills.contains(&Skill::Juggernaut) {
            skills.remove(&Skill::Brawler);
        }
        let mut step = Step {
            action: self.action(words)?,
            is_new_player: false,
            skills,
            loner: self.loner,
            free_rerolls: 0,
            has_target: false,
            target: Victim::default(),
            own: Victim { armour: self.armour, skills: self.skills.clone(), ..Victim::default() },
        };
        words.attack.items.iter().try_for_each(|item| general::add(&mut step, item))?;
        Ok(step)
    }

    fn action(&mut self, words: &StepWords) -> Result<Action, Refusal> {
        let (roll, assists) = (words.roll, words.assists.get().unwrap_or(0));
        Ok(match roll.meaning {
            Word::Test(kind) => Action::Test(Test {
                kind,
                needed: roll.within(roll.numbers().next().unwrap_or(2), 1..=12)?,
                break_tackle: if kind == TestKind::Dodge { self.break_tackle } else { 0 },
                is_from_diving_tackle: words.find(Word::DivingTackle).is_some(),
                fumble: words.fumble.get().unwrap_or(1),
                may_scatter: words.find(Word::MayScatter).is_some(),
                intercept: words.intercept.get(),
            }),
            Word::Trait(it) => self.trait_test(it, roll)?,
            Word::Block(sign) => {
                let dice = block_dice(roll, sign)?;
                if let Some(dauntless) = words.find(Word::Skill(Skill::Dauntless))
                    && dice < 0
                {
                    let fix = "Give both in place of the dice, as in `st 3, dauntless vs st 5`.";
                    return Err(dauntless.refuse(Cause::Incomplete, "needs the players' strengths.", fix));
                }
                self.block(words, BlockDice::given(dice), None)
            }
            Word::Strength => {
                let strengths = [Strength { own: roll.number(1..=30)?, assists }, self.target.strength(roll)?];
                self.block(words, dice_between(strengths, self.skills.contains(&Skill::Dauntless)), Some(strengths))
            }
            Word::Foul => Action::Foul { assists, target_assists: self.target.assists(roll) },
            Word::Stab => Action::Stab,
            Word::StartAt(first) => Action::StartAt(first),
            _ => unreachable!("no other word is a step's roll"),
        })
    }

    fn block(&mut self, words: &StepWords, dice: BlockDice, strengths: Option<[Strength; 2]>) -> Action {
        let frenzy = self.frenzy.as_mut().map(|given| given.take().map_or(dice, BlockDice::given));
        let needs = words.needs.get();
        Action::Block(Block { dice, frenzy, needs, changes: Vec::new(), strengths: Cosmetic(strengths) })
    }

    fn trait_test(&self, it: Trait, item: &Item<Word>) -> Result<Action, Refusal> {
        let needed = match item.numbers().next() {
            None => it.needs(self.blocks_or_blitzes),
            Some(needed @ (2 | 4)) => needed as u8,
            Some(_) => return Err(item.refuse(Cause::Impossible, "is not a roll that it can need.", "Use 2+ or 4+.")),
        };
        Ok(Action::Test(Test::plain(TestKind::Trait(it), needed)))
    }

    /// Opens the activation with a test for each trait that is not a step of its own. A catch comes before that.
    fn add_traits(&self, words: &[&StepWords], steps: &mut Vec<Step>) -> Result<(), Refusal> {
        let start = usize::from(steps[0].is(TestKind::Catch));
        let Some(first) = steps.get(start).cloned() else { return Ok(()) };
        if words[start].find(Word::Rolled).is_some() {
            return Ok(());
        }
        let minds_roots = steps[start..].iter().any(Step::is_stopped_by_roots);
        for item in words.iter().flat_map(|step| &step.attack.items).rev() {
            let Word::Trait(it) = item.meaning else { continue };
            let action = self.trait_test(it, item)?;
            if !steps.iter().any(|step| step.is(TestKind::Trait(it))) && (it != Trait::TakeRoot || minds_roots) {
                steps.insert(start, Step { action, free_rerolls: 0, target: Victim::default(), ..first.clone() });
            }
        }
        Ok(())
    }
}

fn dice_between([ours, theirs]: [Strength; 2], is_dauntless: bool) -> BlockDice {
    let dice_at = |strength: u8| {
        let (ours, theirs) = (strength + ours.assists, theirs.own + theirs.assists);
        let dice = 1 + i8::from(ours != theirs) + i8::from(ours.max(theirs) > 2 * ours.min(theirs));
        if ours < theirs { -dice } else { dice }
    };
    let needed = (theirs.own + 1).saturating_sub(ours.own);
    let can_work = is_dauntless && (2..=6).contains(&needed);
    BlockDice { usual: dice_at(ours.own), dauntless: can_work.then(|| Dauntless { needed, dice: dice_at(theirs.own) }) }
}
