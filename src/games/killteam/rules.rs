//! The states of a shot and of a fight, and the choices in each.

use super::profile::{Profile, Rule};
use crate::engine::graded::{Given, Grade, GradedDice, Grades, Hand, Pick, Source};
use crate::engine::{Die, Gain, Handful, Health, Never, Next, Onward, Rules, Side, TieBreak, Tolls};
use crate::line::Goal;

const NORMAL: usize = Grade::Normal as usize;
const CRITICAL: usize = Grade::Critical as usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    Damage,
    Taken,
    Net,
    CommandPoints(Side),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    TargetKilled,
    AttackerKilled,
}

/// Whatever comes in pairs here is by side.
#[derive(Clone, Default, PartialEq)]
pub struct Setup {
    /// A fight is one attack.
    pub attacks: Vec<[Profile; 2]>,
    /// In a fight, who is the first to reroll.
    pub initiative: Option<Side>,
    pub health: [Health; 2],
    pub is_obscured: bool,
    pub is_net: bool,
    pub goal: Goal<Count, Event>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub attack: u8,
    pub moment: Moment,
    pub hands: [Hand; 2],
    /// It stays at zero where nothing depends on it.
    pub lost: [u16; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Moment {
    /// That side picks how many dice to leave unrolled.
    Sparing(Side),
    Rolling(Side),
    Weighing {
        side: Side,
        has_other_passed: bool,
    },
    Rerolling(Side),
    Retaining(Side),
    Saving,
    Fighting {
        side: Side,
        has_shock: [bool; 2],
    },
    #[default]
    Over,
}

#[derive(Clone, Copy)]
pub enum Move {
    Spare(u8),
    Keep,
    Reroll(Pick, Source),
    Retain(Side, Grades),
    /// What gets through.
    Save(Grades),
    Strike(Grade),
    /// With a die of the first grade, of one of the second if there is any.
    Block(Grade, Option<Grade>),
}

fn at(moment: Moment, state: State) -> Onward<Setup> {
    (Gain::default(), State { moment, ..state })
}

impl Rules for Setup {
    type State = State;
    type Move = Move;
    type Throw = Handful;
    type Phase = Never;
    type Count = Count;
    type Event = Event;

    fn goal(&self) -> &Goal<Count, Event> {
        &self.goal
    }

    fn measure(&self) -> Count {
        self.tolls().net.unwrap_or(Count::Damage)
    }

    fn exchange(&self) -> Option<Tolls<Count>> {
        self.is_fight().then(|| self.tolls())
    }

    fn tie_breaks(&self) -> Vec<TieBreak<Count>> {
        let saves = |side| TieBreak::Saves(side, Count::CommandPoints(side));
        vec![TieBreak::Less(Count::Taken), saves(Side::Attacker), saves(Side::Defender)]
    }

    fn start(&self) -> Onward<Self> {
        let defender = Hand::before_the_roll(0, self.attacks[0][1].roll.has_command_reroll);
        at(Moment::Sparing(Side::Attacker), State { hands: [Hand::default(), defender], ..State::default() })
    }

    fn next(&self, state: &State) -> Next<Self> {
        match state.moment {
            Moment::Over => Next::Over,
            Moment::Sparing(side) => Next::choose(side, self.sparings(state, side)),
            Moment::Rolling(side) => {
                Next::Throw(Die::D6.times(self.dice(state, side) - state.hands[side as usize].unrolled))
            }
            Moment::Weighing { side, has_other_passed } => {
                Next::choose(side, self.rerolls(state, side, has_other_passed))
            }
            Moment::Rerolling(_) => Next::Throw(Die::D6.times(1u8)),
            Moment::Retaining(side) => Next::choose(side, [self.retention(*state, side)]),
            Moment::Saving => Next::choose(Side::Defender, self.saves(state)),
            Moment::Fighting { side, has_shock } => Next::choose(side, self.blows(state, side, has_shock)),
        }
    }

    fn after(&self, state: &State, faces: &Vec<u8>) -> Onward<Self> {
        let mut next = *state;
        match state.moment {
            Moment::Rolling(side) => self.rolled(next, side, faces),
            Moment::Rerolling(side) => {
                next.hands[side as usize].settled[self.roll(state, side).grade(faces[0]) as usize] += 1;
                self.weighing(next, if self.is_fight() { side.other() } else { side }, false)
            }
            _ => unreachable!("no other moment has a throw"),
        }
    }
}

impl Setup {
    pub fn is_fight(&self) -> bool {
        self.initiative.is_some()
    }

    pub fn tolls(&self) -> Tolls<Count> {
        Tolls { dealt: Count::Damage, taken: Count::Taken, net: self.is_net.then_some(Count::Net) }
    }

    pub fn profile(&self, state: &State, side: Side) -> &Profile {
        &self.attacks[usize::from(state.attack)][side as usize]
    }

    pub fn roll(&self, state: &State, side: Side) -> &GradedDice {
        &self.profile(state, side).roll
    }

    /// Those that are rolled and those that are not.
    fn dice(&self, state: &State, side: Side) -> u8 {
        let has_critical = state.hands[0].settled[CRITICAL] > 0;
        let piercing = self.profile(state, Side::Attacker).piercing[usize::from(has_critical)];
        self.roll(state, side).dice.saturating_sub(if side == Side::Defender { piercing } else { 0 })
    }

    fn sparings(&self, state: &State, side: Side) -> Vec<(Move, Onward<Self>)> {
        let (roll, held) = (self.roll(state, side), state.hands[1].has_command_reroll);
        let most = roll.sure.min(self.dice(state, side));
        let has_command_reroll = if side == Side::Attacker { roll.has_command_reroll } else { held };
        let spare = |unrolled| {
            let mut next = *state;
            next.hands[side as usize] = Hand::before_the_roll(unrolled, has_command_reroll);
            let onward = match side {
                Side::Attacker if self.is_fight() => at(Moment::Sparing(Side::Defender), next),
                _ => self.rolling(next, if self.is_fight() { Side::Attacker } else { side }),
            };
            (Move::Spare(unrolled), onward)
        };
        let least = if roll.given.is_some() { most } else { 0 };
        (least..=most).rev().map(spare).collect()
    }

    fn rolling(&self, mut state: State, side: Side) -> Onward<Self> {
        match &self.roll(&state, side).given {
            Some(Given::Rolled(faces)) => self.rolled(state, side, faces),
            Some(Given::Retained(grades)) => {
                state.hands[side as usize].settled = *grades;
                self.rolled(state, side, &[])
            }
            None if self.dice(&state, side) == state.hands[side as usize].unrolled => self.rolled(state, side, &[]),
            None => at(Moment::Rolling(side), state),
        }
    }

    fn rolled(&self, mut state: State, side: Side, faces: &[u8]) -> Onward<Self> {
        state.hands[side as usize] = state.hands[side as usize].rolled(faces, self.roll(&state, side));
        match self.initiative {
            Some(_) if side == Side::Attacker => self.rolling(state, Side::Defender),
            first => self.weighing(state, first.unwrap_or(side), false),
        }
    }

    /// It is the turn of `side` to reroll or to pass. A side that cannot reroll passes.
    fn weighing(&self, state: State, side: Side, has_other_passed: bool) -> Onward<Self> {
        if state.hands[side as usize].can_reroll() {
            return at(Moment::Weighing { side, has_other_passed }, state);
        }
        self.passing(state, side, has_other_passed)
    }

    fn passing(&self, state: State, side: Side, has_other_passed: bool) -> Onward<Self> {
        match (self.is_fight(), has_other_passed) {
            (true, false) => self.weighing(state, side.other(), true),
            (true, true) => at(Moment::Retaining(Side::Attacker), state),
            (false, _) => at(Moment::Retaining(side), state),
        }
    }

    fn rerolls(&self, state: &State, side: Side, has_other_passed: bool) -> Vec<(Move, Onward<Self>)> {
        let mut moves = vec![(Move::Keep, self.passing(*state, side, has_other_passed))];
        for (pick, source, hand) in state.hands[side as usize].rerolls(self.roll(state, side)) {
            let mut next = State { moment: Moment::Rerolling(side), ..*state };
            next.hands[side as usize] = hand;
            moves.push((
                Move::Reroll(pick, source),
                (Gain::of(Count::CommandPoints(side), source == Source::Command), next),
            ));
        }
        moves
    }

    fn retention(&self, mut state: State, side: Side) -> (Move, Onward<Self>) {
        let (profile, hand) = (self.profile(&state, side), state.hands[side as usize]);
        let grades = profile.retained(&hand, self.is_obscured && side == Side::Attacker);
        let keeps_command_reroll = hand.has_command_reroll && side == Side::Defender && !self.is_fight();
        state.hands[side as usize] = Hand::before_the_roll(0, keeps_command_reroll);
        state.hands[side as usize].settled = grades;
        let onward = match (self.is_fight(), side) {
            (true, Side::Attacker) => at(Moment::Retaining(Side::Defender), state),
            (true, Side::Defender) => {
                let has_shock = self.attacks[0].each_ref().map(|profile| profile.has(Rule::Shock));
                (Gain::default(), fighting(state, Side::Attacker, has_shock))
            }
            (false, Side::Attacker) if grades == [0; 3] => (Gain::default(), self.next_attack(state)),
            (false, Side::Attacker) => {
                state.moment = Moment::Sparing(Side::Defender);
                self.hurt(state, Side::Defender, u16::from(profile.devastating) * u16::from(grades[CRITICAL]))
            }
            (false, Side::Defender) => at(Moment::Saving, state),
        };
        (Move::Retain(side, grades), onward)
    }

    fn next_attack(&self, state: State) -> State {
        if usize::from(state.attack) + 1 == self.attacks.len() {
            return State { lost: state.lost, ..State::default() };
        }
        let hands = [Hand::default(), Hand::before_the_roll(0, state.hands[1].has_command_reroll)];
        State { attack: state.attack + 1, moment: Moment::Sparing(Side::Attacker), hands, ..state }
    }

    /// Goes on to `next`, unless `victim` falls.
    fn hurt(&self, mut next: State, victim: Side, damage: u16) -> Onward<Self> {
        let (health, lost) = (self.health[victim as usize], &mut next.lost[victim as usize]);
        let damage = health.suffer(lost, damage);
        let mut gain = self.tolls().blow(victim, damage);
        if health.is_gone(*lost) {
            gain.mark([Event::AttackerKilled, Event::TargetKilled][victim as usize]);
            next = State { lost: next.lost, ..State::default() };
        }
        (gain, next)
    }

    /// Each way to allocate the saves that leaves no die unused which could have stopped more.
    fn saves(&self, state: &State) -> Vec<(Move, Onward<Self>)> {
        let [[_, hits, crits], [_, saves, critical_saves]] = state.hands.map(|hand| hand.settled);
        let mut ways: Vec<Grades> = Vec::new();
        for stopped in (0..=crits.min(critical_saves + saves / 2)).rev() {
            let by_criticals = stopped.min(critical_saves);
            let left = hits.saturating_sub(critical_saves - by_criticals + saves - 2 * (stopped - by_criticals));
            if ways.last().is_none_or(|last| left < last[NORMAL]) {
                ways.push([0, left, crits - stopped]);
            }
        }
        let damage = self.profile(state, Side::Attacker).damage;
        let total = |through: Grades| (0..3).map(|grade| u16::from(through[grade]) * u16::from(damage[grade])).sum();
        let save = |through| (Move::Save(through), self.hurt(self.next_attack(*state), Side::Defender, total(through)));
        ways.into_iter().map(save).collect()
    }

    fn blows(&self, state: &State, side: Side, has_shock: [bool; 2]) -> Vec<(Move, Onward<Self>)> {
        let (own, theirs) = (side as usize, side.other() as usize);
        let (profiles, enemy) = (&self.attacks[0], state.hands[theirs].settled);
        let after = |spent: Grade, removed: Option<Grade>, has_shock| {
            let mut grades = state.hands.map(|hand| hand.settled);
            grades[own][spent as usize] -= 1;
            removed.into_iter().for_each(|grade| grades[theirs][grade as usize] -= 1);
            fighting(State { hands: grades.map(Hand::of), ..*state }, side.other(), has_shock)
        };
        let held =
            |grades: Grades| [Grade::Normal, Grade::Critical].into_iter().filter(move |&it| grades[it as usize] > 0);
        // Only a goal with a ceiling can make a player waste a die.
        let may_hold_back = self.goal.has_ceiling(self.measure());
        let mut moves = Vec::new();
        for grade in held(state.hands[own].settled).rev() {
            let mut shock_left = has_shock;
            let shocks = grade == Grade::Critical && std::mem::take(&mut shock_left[own]);
            let next = after(grade, held(enemy).next().filter(|_| shocks), shock_left);
            moves.push((
                Move::Strike(grade),
                self.hurt(next, side.other(), profiles[own].damage[grade as usize].into()),
            ));
            if enemy == [0; 3] && !may_hold_back {
                break;
            }
        }
        let blockers =
            held(state.hands[own].settled).filter(|&it| it == Grade::Critical || !profiles[theirs].has(Rule::Brutal));
        for grade in blockers {
            let blockable = held(enemy).filter(|&other| other as usize <= grade as usize).map(Some);
            for blocked in blockable.chain(may_hold_back.then_some(None)) {
                moves.push((Move::Block(grade, blocked), (Gain::default(), after(grade, blocked, has_shock))));
            }
        }
        moves
    }
}

/// It is the turn of `side`, unless it has no dice.
fn fighting(state: State, side: Side, has_shock: [bool; 2]) -> State {
    match [side, side.other()].into_iter().find(|&side| state.hands[side as usize].settled != [0; 3]) {
        Some(side) => State { moment: Moment::Fighting { side, has_shock }, ..state },
        None => State { lost: state.lost, ..State::default() },
    }
}
