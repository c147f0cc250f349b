//! A line's attacks on one defender, as a contest for the solver.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::Arc;

use super::abilities::{Price, Special, Token};
use super::dice::{Die, EVERY_SYMBOL, Symbol, set};
use super::phases::{Kit, Phase, Step};
use super::ship::MOST_TOKENS;
use super::shot::{Shot, Source};
use super::{Edition, Line, Mark};
use crate::games::duel::Told;
use crate::line::Comparison;
use crate::play::{Contest, Gain, Next, Pool, Reading, Side, Tally, Turn};
use crate::report::number::{counted, listed};

pub struct Dogfight {
    pub line: Arc<Line>,
    /// Places in the line's order of attacks.
    pub attacks: Range<usize>,
}

/// What one roll leaves to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Standing {
    attack: usize,
    /// By side.
    kits: [Kit; 2],
    shields: u8,
    hull: Option<u8>,
    is_stealthy: bool,
    /// The damage so far, as far as the goal cares.
    damage: u32,
    /// Likewise the ion tokens.
    ion_tokens: u16,
    /// Which of the goal's marks have happened.
    marks: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Results {
    hits: u16,
    crits: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum State {
    Attack(Standing),
    Defence(Standing, Results),
    Over { goal_met: bool },
}

/// The place among a gain's amounts.
pub const ION_TOKENS: usize = 0;

/// The places among a gain's tie-breaks: ion tokens come before keeping tokens, and that before crits.
const ION_TIE: usize = 0;
const SPENDING_TIE: usize = 1;
const CRIT_TIE: usize = 2;

/// The lanes are hits, crits and evades.
fn worth() -> Vec<Tally> {
    let mut worth = vec![Tally::default(); set().faces().count()];
    for (shown, face) in [Die::Attack, Die::Defence].into_iter().flat_map(|die| die.faces(EVERY_SYMBOL)) {
        let lane = [Symbol::Hit, Symbol::Crit, Symbol::Evade].iter().position(|&symbol| symbol == shown.symbol);
        lane.into_iter().for_each(|lane| worth[face.index()].0[lane] = 1);
    }
    worth
}

impl Results {
    fn total(self) -> u16 {
        self.hits + self.crits
    }

    fn words(self) -> String {
        let crits = (self.crits > 0).then(|| counted(self.crits, "crit", "crits"));
        listed((self.hits > 0 || self.crits == 0).then(|| counted(self.hits, "hit", "hits")).into_iter().chain(crits))
    }

    fn less_evades(self, evades: u16, shot: &Shot) -> Self {
        let Self { hits, crits } = self;
        match () {
            () if shot.has(Special::CritsStand) => Self { hits: hits.saturating_sub(evades), crits },
            () if shot.has(Special::HitsStand) => Self { hits, crits: crits.saturating_sub(evades) },
            () if shot.has(Special::Plasma) => {
                Self { hits: hits.saturating_sub(evades.saturating_sub(crits)), crits: crits.saturating_sub(evades) }
            }
            () => Self { hits: hits.saturating_sub(evades), crits: crits.saturating_sub(evades.saturating_sub(hits)) },
        }
    }
}

impl Dogfight {
    fn shot(&self, standing: &Standing) -> &Shot {
        &self.line.shots[self.line.order[standing.attack]]
    }

    /// The state in which the attack at `standing.attack` is made, with the attacker's tokens in hand.
    fn begin(&self, mut standing: Standing) -> State {
        if standing.attack == self.attacks.end || standing.hull == Some(0) {
            return State::Over {
                goal_met: self.line.aim.is_met(standing.damage, standing.ion_tokens, standing.marks),
            };
        }
        let shot = self.shot(&standing);
        let kit = &mut standing.kits[Side::Attacker as usize];
        let left = if shot.is_same_ship { *kit } else { Kit::default() };
        *kit = Kit { tokens: std::array::from_fn(|t| (left.tokens[t] + shot.tokens[t]).min(MOST_TOKENS)), ..left };
        State::Attack(standing)
    }

    fn opening(&self, standing: &Standing, step: Step) -> Phase {
        let mut kits = standing.kits;
        let [attacker, defender] = &mut kits;
        if step == Step::Roll(Die::Attack) {
            *defender = Kit::default();
            let lock = &mut attacker.tokens[Token::Lock as usize];
            *lock = lock.saturating_sub(self.shot(standing).has(Special::SpendsLock).into());
        } else {
            attacker.tokens = [0; 5];
        }
        Phase { shot: self.line.order[standing.attack], step, kits, used: 0, guess: None }
    }

    /// Takes on the kit that `side` has after a stage, and records what it spent.
    fn account(&self, standing: &mut Standing, side: Side, after: Kit, gain: &mut Gain) {
        let before = std::mem::replace(&mut standing.kits[side as usize], after);
        let mut spent = (after.drained ^ before.drained).count_ones() as i16;
        for token in Token::EACH {
            let (had, has) = (before.tokens[token as usize], after.tokens[token as usize]);
            spent += i16::from(had.saturating_sub(has));
            gain.marks |= if has < had { Mark::Spent(side, token).mask(&self.line) } else { 0 };
        }
        gain.ties[SPENDING_TIE] += if side == Side::Attacker { -spent } else { spent };
    }

    /// What is left of `results` once the defence dice and reinforce have cancelled what they can.
    fn uncancelled(&self, shot: &Shot, results: Results, evades: u16) -> Results {
        let reinforce =
            self.line.target.as_ref().filter(|_| self.line.edition == Edition::Second).map_or(0, |t| t.reinforce);
        let spare = results.less_evades(evades, shot).total().saturating_sub(1);
        results.less_evades(evades + spare.min(reinforce.into()), shot)
    }

    fn suffer(&self, mut standing: Standing, left: Results, gain: &mut Gain) -> State {
        let (line, shot) = (&self.line, self.shot(&standing));
        let (is_hit, is_single) = (left.total() > 0, shot.has(Special::OneDamage));
        let strips_before = shot.has(Special::Plasma) && standing.shields > 0;
        let strips_after = shot.has(Special::LatePlasma) && u16::from(standing.shields) > left.total();
        let stripped = u16::from(is_hit && (strips_before || strips_after));
        let dealt = stripped + if is_single { is_hit.into() } else { left.total() };
        let on_shields = dealt.min(standing.shields.into());
        let on_hull = standing.hull.map_or(dealt - on_shields, |hull| (dealt - on_shields).min(hull.into()));
        standing.shields -= on_shields as u8;
        standing.hull = standing.hull.map(|hull| hull - on_hull as u8);
        standing.is_stealthy &= !is_hit;

        let crits = if is_single { 0 } else { left.crits };
        gain.measure = on_shields + on_hull;
        gain.ties[CRIT_TIE] = if shot.makes_crits() { crits as i16 } else { 0 };
        let ion_tokens = if shot.has(Special::Ion) {
            left.total().saturating_sub(1)
        } else {
            u16::from(is_hit && shot.has(Special::OneIonToken))
        };
        gain.ties[ION_TIE] = ion_tokens as i16;
        gain.amounts[ION_TOKENS] = ion_tokens;
        standing.ion_tokens = (standing.ion_tokens + ion_tokens).min(line.aim.ion_tokens);
        let is_destroyed = standing.hull == Some(0);
        for (mark, happens) in
            [(Mark::Hit, is_hit), (Mark::Crit, crits > 0), (Mark::Ion, ion_tokens > 0), (Mark::Kill, is_destroyed)]
        {
            gain.marks |= if happens { mark.mask(line) } else { 0 };
        }
        standing.marks |= gain.marks & line.aim.marks;
        standing.damage = (standing.damage + u32::from(gain.measure)).min(Comparison::settled_at(&line.aim.damage));
        standing.attack += 1;
        self.begin(standing)
    }
}

impl Contest for Dogfight {
    type State = State;
    type Phase = Phase;
    type Action = Infallible;

    fn start(&self) -> State {
        let (attack, target) = (self.attacks.start, self.line.target.as_ref());
        let kits = [Kit::default(), Kit { tokens: target.map_or([0; 5], |target| target.tokens), drained: 0 }];
        let (shields, hull) = target.map_or((0, None), |target| (target.shields, target.hull));
        let is_stealthy = self.line.shots[0].has(Special::Stealth);
        self.begin(Standing { attack, kits, shields, hull, is_stealthy, damage: 0, ion_tokens: 0, marks: 0 })
    }

    fn next(&self, state: &State) -> Next<Self> {
        match (state, &self.line.target) {
            (State::Over { goal_met }, _) => Next::Over { goal_met: *goal_met },
            (State::Attack(standing), _) => {
                Next::Stage(self.opening(standing, Step::Roll(Die::Attack)), self.shot(standing).pool)
            }
            (State::Defence(standing, _), Some(target))
                if self.line.is_defence_rolled(self.line.order[standing.attack]) =>
            {
                Next::Stage(self.opening(standing, Step::Roll(Die::Defence)), target.shown)
            }
            (State::Defence(standing, _), target) => {
                let is_strained = target.as_ref().is_some_and(|target| standing.attack < target.strain.into());
                let dice = self
                    .shot(standing)
                    .defence_dice(i8::from(standing.is_stealthy) - i8::from(is_strained))
                    .unwrap_or(0);
                Next::Stage(
                    self.opening(standing, Step::Guess(dice)),
                    Pool::default().with(Die::Defence.unrolled(), dice),
                )
            }
        }
    }

    fn reading(&self, _: &Phase) -> Reading {
        let caps = Tally([u16::MAX; 6]);
        Reading { dice: set(), worth: worth(), caps, figure_caps: caps }
    }

    fn turn(&self, phase: &Phase) -> Option<Turn<Phase>> {
        self.line.turn(*phase)
    }

    fn settle(&self, state: &State, last: &Phase, Tally([hits, crits, evades, ..]): Tally) -> (Gain, State) {
        let (shot, mut gain) = (&self.line.shots[last.shot], Gain::default());
        for (_, effect) in shot.effects.iter().enumerate().filter(|(place, _)| last.used >> place & 1 == 1) {
            if let Source::Ability(ability) = effect.source {
                gain.marks |= Mark::Used(effect.owner, ability).mask(&self.line);
            }
            if effect.price == Price::GainEvade {
                // The token gained outweighs the charge that it drains.
                gain.ties[SPENDING_TIE] += 2;
                gain.marks |= Mark::EvadeGained.mask(&self.line);
            }
        }
        let [attacker, mut defender] = last.kits;
        let next = match *state {
            State::Attack(mut standing) => {
                self.account(&mut standing, Side::Attacker, attacker, &mut gain);
                let is_passive = |&&(owner, ability): &&(Side, usize)| {
                    let is_optional = |source, price| source == Source::Ability(ability) && price != Price::Forced;
                    let mut own = shot.effects.iter().filter(|effect| effect.owner == owner);
                    !own.any(|effect| is_optional(effect.source, effect.price))
                        && shot.source_of(Special::Guess) != Some(ability)
                };
                for &(owner, ability) in shot.applied.iter().filter(is_passive) {
                    gain.marks |= Mark::Used(owner, ability).mask(&self.line);
                }
                let next = self.line.order.get(standing.attack + 1);
                if next.is_none_or(|&next| !self.line.shots[next].is_same_ship) {
                    standing.kits[Side::Attacker as usize].tokens = [0; 5];
                }
                match (Results { hits, crits }) {
                    results if results.total() > 0 && self.line.target.is_some() => State::Defence(standing, results),
                    results => self.suffer(standing, results, &mut gain),
                }
            }
            State::Defence(mut standing, results) => {
                let drained = defender.drained ^ standing.kits[Side::Defender as usize].drained;
                if let Some(ability) = shot.source_of(Special::Guess).filter(|ability| drained >> ability & 1 == 1) {
                    gain.marks |= Mark::Used(Side::Defender, ability).mask(&self.line);
                    if self.line.edition == Edition::Second {
                        defender.drained &= !(1 << ability);
                    }
                }
                let tokens = standing.kits[Side::Attacker as usize].tokens;
                self.account(&mut standing, Side::Attacker, Kit { tokens, ..attacker }, &mut gain);
                self.account(&mut standing, Side::Defender, defender, &mut gain);
                self.suffer(standing, self.uncancelled(shot, results, evades), &mut gain)
            }
            State::Over { .. } => unreachable!("no stage follows the end"),
        };
        (gain, next)
    }
}

impl Told for Dogfight {
    fn attack(&self, state: &State) -> usize {
        match state {
            State::Attack(standing) | State::Defence(standing, _) => standing.attack - self.attacks.start,
            State::Over { .. } => self.attacks.len(),
        }
    }

    fn roll_name(&self, phase: &Phase) -> Option<&'static str> {
        match phase.step {
            Step::Roll(Die::Attack) => Some("Attack"),
            Step::Roll(Die::Defence) => Some("Defence"),
            _ => None,
        }
    }

    fn summary(&self, state: &State, phase: &Phase, pool: Pool) -> String {
        let Tally([hits, crits, evades, ..]) = pool.tally(&worth());
        match state {
            State::Defence(_, results) => {
                format!("{} uncancelled", self.uncancelled(&self.line.shots[phase.shot], *results, evades).words())
            }
            _ => Results { hits, crits }.words(),
        }
    }

    fn situation(&self, state: &State) -> String {
        match state {
            State::Defence(_, results) => format!("against {}", results.words()),
            _ => String::new(),
        }
    }

    fn action(&self, _: &State, action: &Infallible) -> (String, String) {
        match *action {}
    }
}
