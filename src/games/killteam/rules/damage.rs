//! From dice that land to wounds that are lost.

use super::setup::{CRITICAL, Event, Moment, Move, Moves, NORMAL, Setup, State, Step, option};
use crate::engine::Side;
use crate::engine::graded::{Grade, GradedDice, Grades, Hand, Toss};
use crate::line::Half;

impl Setup {
    pub(super) fn landing(&self, state: State, victim: Side, landed: Grades) -> Step {
        if state.has_scratch[victim as usize] && landed[NORMAL] > 0 {
            return state.at(Moment::Scratching(victim, landed));
        }
        self.resisting(state, victim, landed)
    }

    pub(super) fn scratches(&self, state: &State, victim: Side, landed: Grades) -> Moves {
        let (mut used, mut rest) = (*state, landed);
        used.has_scratch[victim as usize] = false;
        rest[NORMAL] -= 1;
        vec![
            option(Move::Scratch(false), self.resisting(*state, victim, landed)),
            option(Move::Scratch(true), self.resisting(used, victim, rest)),
        ]
    }

    fn resisting(&self, state: State, victim: Side, landed: Grades) -> Step {
        if self.resistible(&state, victim, landed) == [0; 2] {
            return self.suffering(state, victim, landed, [0; 2]);
        }
        state.at(Moment::Resisting(victim, landed))
    }

    /// What a normal and a critical do to `victim` when its d6 fails, and when it is passed.
    fn damage_table(&self, state: &State, victim: Side) -> [[u8; 2]; 2] {
        self.profile(state, victim).reductions.table(self.profile(state, victim.other()))
    }

    /// The normals and the criticals among `landed` for which a d6 is rolled.
    fn resistible(&self, state: &State, victim: Side, landed: Grades) -> [u8; 2] {
        let [failed, passed] = self.damage_table(state, victim);
        [0, 1].map(|kind| if passed[kind] < failed[kind] { landed[NORMAL + kind] } else { 0 })
    }

    /// The d6 that `victim` rolls for each of them.
    pub fn resisting_die(&self, state: &State, victim: Side) -> GradedDice {
        self.profile(state, victim).reductions.roll().expect("a reduction is rolled for")
    }

    pub(super) fn resistance(&self, state: &State, victim: Side, landed: Grades) -> Toss {
        self.resisting_die(state, victim).toss(self.resistible(state, victim, landed))
    }

    pub(super) fn resisted(&self, state: State, victim: Side, landed: Grades, faces: &[u8]) -> Step {
        let die = self.resisting_die(&state, victim);
        let (normals, criticals) = faces.split_at(self.resistible(&state, victim, landed)[0].into());
        let passes = |faces: &[u8]| faces.iter().filter(|&&face| die.grade(face) != Grade::Failure).count() as u8;
        self.suffering(state, victim, landed, [passes(normals), passes(criticals)])
    }

    /// `passes` are the normals and the criticals whose d6 was passed.
    fn suffering(&self, state: State, victim: Side, landed: Grades, passes: [u8; 2]) -> Step {
        let [failed, passed] = self.damage_table(&state, victim);
        let mut damage = 0;
        for (kind, dice) in [landed[NORMAL], landed[CRITICAL]].into_iter().enumerate() {
            damage += u16::from(dice - passes[kind]) * u16::from(failed[kind]);
            damage += u16::from(passes[kind]) * u16::from(passed[kind]);
        }
        let next = if self.fight_at(&state).is_some() { state.fighting(victim) } else { self.next_attack(state) };
        self.hurt(next, victim, damage)
    }

    pub(super) fn next_attack(&self, state: State) -> State {
        if usize::from(state.attack) + 1 == self.attacks.len() {
            return state.ended();
        }
        let hands = [Hand::default(), Hand::before_the_roll(0, state.hands[1].has_command_reroll)];
        State { attack: state.attack + 1, moment: Moment::Sparing(Side::Attacker), hands, ..state }
    }

    /// Goes on to `next`, unless `victim` falls.
    pub(super) fn hurt(&self, mut next: State, victim: Side, damage: u16) -> Step {
        let (health, lost) = (self.health[victim as usize], &mut next.lost[victim as usize]);
        let mut gain = self.tolls().blow(victim, health.suffer(lost, damage));
        gain.mark_if(Event::TargetInjured, victim == Side::Defender && self.is_injured(*lost));
        if health.is_gone(*lost) {
            gain.mark([Event::AttackerKilled, Event::TargetKilled][victim as usize]);
            next = next.ended();
        }
        (gain, next)
    }

    /// Whether a target that has `lost` so much is injured, in a line that minds.
    pub fn is_injured(&self, lost: u16) -> bool {
        let Some((left, full)) = self.health[1].wounds.zip(self.full_wounds) else { return false };
        u32::from(lost) >= Half::Below.loss(left.into(), full.into())
    }
}
