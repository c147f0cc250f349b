//! A line's attacks on one defender, as the engine asks for them.

use std::ops::Range;
use std::sync::Arc;

use super::phases::{Kit, ShotPhase, Window};
use super::setup::{Count, Event, Setup, Shot, Source};
use crate::engine::pool::{Pool, Tally, Tallying, Turn};
use crate::engine::{Gain, GainOf, Never, Next, Onward, Phase, Rules, Side, TieBreak};
use crate::games::xwing::data::abilities::{Edition, Finish, MOST_TOKENS, Price, ShipToken, Special, charge_bit};
use crate::games::xwing::data::dice::{Colour, EVERY_SYMBOL, Symbol, set};
use crate::line::Goal;

const FORCE_REGAINED_TO: u8 = 2;

#[derive(Clone)]
pub struct Dogfight {
    pub setup: Arc<Setup>,
    /// Places in the line's order of attacks.
    pub attacks: Range<usize>,
}

/// What one roll leaves to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Standing {
    pub attack: usize,
    /// By side.
    kits: [Kit; 2],
    shields: u8,
    hull: Option<u8>,
    is_stealthy: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Results {
    pub hits: u16,
    pub crits: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum State {
    Attack(Standing),
    Defence(Standing, Results),
    Over,
}

/// The lanes are hits, crits and evades.
pub fn worth() -> Vec<Tally> {
    let mut worth = vec![Tally::default(); set().faces().count()];
    for (shown, face) in [Colour::Attack, Colour::Defence].into_iter().flat_map(|die| die.faces(EVERY_SYMBOL)) {
        let lane = [Symbol::Hit, Symbol::Crit, Symbol::Evade].iter().position(|&symbol| symbol == shown.symbol);
        lane.into_iter().for_each(|lane| worth[face.index()].0[lane] = 1);
    }
    worth
}

impl Results {
    fn total(self) -> u16 {
        self.hits + self.crits
    }

    fn finished(self, finish: Finish) -> Self {
        let Self { hits, crits } = self;
        match finish {
            Finish::AddCrit if self.total() > 0 => Self { hits, crits: crits + 1 },
            Finish::CritToTwoHits if crits > 0 => Self { hits: hits + 2, crits: crits - 1 },
            Finish::HitsToCrits => Self { hits: 0, crits: hits + crits },
            Finish::AddCrit | Finish::CritToTwoHits => self,
        }
    }

    /// The damage that these uncancelled results deal.
    pub fn dealt_by(self, shot: &Shot) -> Self {
        let once = self.total().min(1);
        match () {
            () if shot.has(Special::NoDamage) => Self { hits: 0, crits: 0 },
            () if shot.has(Special::AsCrit) => Self { hits: 0, crits: once },
            () if shot.has(Special::OneDamage) => Self { hits: once, crits: 0 },
            () => self,
        }
    }

    fn less_evades(self, evades: u16, shot: &Shot) -> Self {
        let Self { hits, crits } = self;
        match () {
            () if shot.has(Special::CritsStand) => Self { hits: hits.saturating_sub(evades), crits },
            () if shot.has(Special::HitsStand) => Self { hits, crits: crits.saturating_sub(evades) },
            () if shot.has(Special::Plasma) || shot.has(Special::CritsFirst) => {
                Self { hits: hits.saturating_sub(evades.saturating_sub(crits)), crits: crits.saturating_sub(evades) }
            }
            () => Self { hits: hits.saturating_sub(evades), crits: crits.saturating_sub(evades.saturating_sub(hits)) },
        }
    }
}

impl Dogfight {
    pub fn of(setup: Setup) -> Self {
        Self { attacks: 0..setup.order.len(), setup: Arc::new(setup) }
    }

    fn shot(&self, standing: &Standing) -> &Shot {
        &self.setup.shots[self.setup.order[standing.attack]]
    }

    /// The state in which the attack at `standing.attack` is made, with the attacker's tokens in hand.
    fn begin(&self, mut standing: Standing) -> State {
        if standing.attack == self.attacks.end || standing.hull == Some(0) {
            return State::Over;
        }
        let shot = self.shot(&standing);
        let kit = &mut standing.kits[Side::Attacker as usize];
        let left = if shot.is_same_ship { *kit } else { Kit::default() };
        *kit = Kit { tokens: std::array::from_fn(|t| (left.tokens[t] + shot.tokens[t]).min(MOST_TOKENS)), ..left };
        // Against dice that are already rolled, the Force that the line gives has been recovered.
        let has_begun = standing.attack == 0 && shot.pool.count(Colour::Attack.unrolled()) == 0;
        if shot.has(Special::RegainsForce) && !has_begun {
            let force = &mut standing.kits[Side::Defender as usize].tokens[ShipToken::Force as usize];
            *force += u8::from(*force < FORCE_REGAINED_TO);
        }
        State::Attack(standing)
    }

    fn opening(&self, standing: &Standing, window: Window) -> ShotPhase {
        let mut kits = standing.kits;
        let [attacker, defender] = &mut kits;
        if window == Window::Roll(Colour::Attack) {
            *defender = Kit::default();
            for (token, count) in ShipToken::EACH.into_iter().zip(&mut attacker.tokens) {
                *count = count.saturating_sub(self.shot(standing).has(Special::Costs(token)).into());
            }
        } else {
            attacker.tokens = self.shot(standing).late_tokens(attacker.tokens);
        }
        ShotPhase { shot: self.setup.order[standing.attack], window, kits, used: 0, guess: None }
    }

    /// Takes on the kit that `side` has after a stage, and records what it spent.
    fn account(&self, standing: &mut Standing, side: Side, after: Kit, gain: &mut GainOf<Self>) {
        let before = std::mem::replace(&mut standing.kits[side as usize], after);
        let mut spent = (after.drained ^ before.drained).count_ones() as i16;
        for token in ShipToken::EACH {
            let (had, has) = (before.tokens[token as usize], after.tokens[token as usize]);
            spent += i16::from(had.saturating_sub(has));
            gain.mark_if(Event::Spent(side, token), has < had);
        }
        gain.add(Count::TokenLead, if side == Side::Attacker { -spent } else { spent });
    }

    /// The tokens that the attacker has spent on the pool that opened in `state` and ended in `phase`.
    pub fn spent_by_attacker(&self, state: &State, phase: &ShotPhase) -> [u8; 5] {
        let had = match state {
            State::Attack(standing) => standing.kits[Side::Attacker as usize].tokens,
            State::Defence(standing, _) => {
                self.shot(standing).late_tokens(standing.kits[Side::Attacker as usize].tokens)
            }
            State::Over => [0; 5],
        };
        std::array::from_fn(|token| had[token].saturating_sub(phase.kits[Side::Attacker as usize].tokens[token]))
    }

    /// What is left of `results` once the defence dice and reinforce have cancelled what they can, and the attacker has
    /// had any last word that it chose by `phase`.
    pub fn uncancelled(&self, phase: &ShotPhase, results: Results, evades: u16) -> Results {
        let shot = &self.setup.shots[phase.shot];
        let reinforce =
            self.setup.target.as_ref().filter(|_| self.setup.edition == Edition::Second).map_or(0, |t| t.reinforce);
        let spare = results.less_evades(evades, shot).total().saturating_sub(1);
        let left = results.less_evades(evades + spare.min(reinforce.into()), shot);
        let used = shot.effects.iter().enumerate().filter(|(place, _)| phase.used >> place & 1 == 1);
        used.filter_map(|(_, effect)| effect.finish).fold(left, Results::finished)
    }

    fn suffer(&self, mut standing: Standing, left: Results, gain: &mut GainOf<Self>) -> State {
        let shot = self.shot(&standing);
        let (is_hit, damage) = (left.total() > 0, left.dealt_by(shot));
        let strips_before = shot.has(Special::Plasma) && standing.shields > 0;
        let strips_after = shot.has(Special::LatePlasma) && u16::from(standing.shields) > left.total();
        let stripped = u16::from(is_hit && (strips_before || strips_after));
        let dealt = shot.limits.apply(stripped + damage.total());
        let on_shields = dealt.min(standing.shields.into());
        let on_hull = standing.hull.map_or(dealt - on_shields, |hull| (dealt - on_shields).min(hull.into()));
        standing.shields -= on_shields as u8;
        standing.hull = standing.hull.map(|hull| hull - on_hull as u8);
        standing.is_stealthy &= dealt == 0;
        if let Some(target) = &self.setup.target {
            let force = &mut standing.kits[Side::Defender as usize].tokens[ShipToken::Force as usize];
            *force = shot.force_after(dealt, *force, target.tokens[ShipToken::Force as usize]);
        }

        let crits = damage.crits;
        let ion_tokens = match shot.has(Special::Ion) {
            true => left.total().saturating_sub(1),
            false => u16::from(is_hit && shot.has(Special::OneIonToken)),
        };
        gain.add(Count::Damage, on_shields + on_hull);
        if self.setup.goal.counts(Count::HullDamage) {
            gain.add(Count::HullDamage, on_hull);
        }
        gain.add(Count::IonTokens, ion_tokens);
        gain.add(Count::Crits, if shot.minds_crits() { crits } else { 0 });
        gain.mark_if(Event::Hit, is_hit);
        gain.mark_if(Event::Crit, crits > 0);
        gain.mark_if(Event::Ion, ion_tokens > 0);
        gain.mark_if(Event::Destroyed, standing.hull == Some(0));
        standing.attack += 1;
        self.begin(standing)
    }
}

impl Rules for Dogfight {
    type State = State;
    type Move = Never;
    type Throw = Never;
    type Phase = ShotPhase;
    type Count = Count;
    type Event = Event;

    fn goal(&self) -> &Goal<Count, Event> {
        &self.setup.goal
    }

    fn measure(&self) -> Count {
        Count::Damage
    }

    fn tie_breaks(&self) -> Vec<TieBreak<Count>> {
        match self.setup.counts_evades {
            true => vec![TieBreak::Saves(Side::Attacker, Count::TokenLead)],
            false => [Count::IonTokens, Count::TokenLead, Count::Crits].map(TieBreak::More).into(),
        }
    }

    fn start(&self) -> Onward<Self> {
        let (attack, target) = (self.attacks.start, self.setup.target.as_ref());
        let kits = [Kit::default(), Kit { tokens: target.map_or([0; 5], |target| target.tokens), drained: 0 }];
        let (shields, hull) = target.map_or((0, None), |target| (target.shields, target.hull));
        let is_stealthy = self.setup.shots[0].has(Special::Stealth);
        let standing = Standing { attack, kits, shields, hull, is_stealthy };
        let first = if self.setup.counts_evades {
            State::Defence(standing, Results { hits: 0, crits: 0 })
        } else {
            self.begin(standing)
        };
        (Gain::default(), first)
    }

    fn next(&self, state: &State) -> Next<Self> {
        match (state, &self.setup.target) {
            (State::Over, _) => Next::Over,
            (State::Attack(standing), _) => {
                Next::Modify(self.opening(standing, Window::Roll(Colour::Attack)), self.shot(standing).pool)
            }
            (State::Defence(standing, _), Some(target))
                if self.setup.is_defence_rolled(self.setup.order[standing.attack]) =>
            {
                Next::Modify(self.opening(standing, Window::Roll(Colour::Defence)), target.shown)
            }
            (State::Defence(standing, _), target) => {
                let is_strained = target.as_ref().is_some_and(|target| standing.attack < target.strain.into());
                let dice = self
                    .shot(standing)
                    .defence_dice(i8::from(standing.is_stealthy) - i8::from(is_strained))
                    .unwrap_or(0);
                Next::Modify(
                    self.opening(standing, Window::Guess(dice)),
                    Pool::default().with(Colour::Defence.unrolled(), dice),
                )
            }
        }
    }

    fn after(&self, _: &State, never: &Never) -> Onward<Self> {
        match *never {}
    }

    fn independent_parts(&self) -> Option<Vec<(Self, u32)>> {
        let (mut parts, mut first) = (Vec::new(), 0);
        for run in self.setup.order.chunk_by(|a, b| a == b) {
            parts.push((Self { setup: self.setup.clone(), attacks: first..first + 1 }, run.len() as u32));
            first += run.len();
        }
        self.setup.is_independent().then_some(parts)
    }
}

impl Phase<Dogfight> for ShotPhase {
    fn tallying(&self, dogfight: &Dogfight) -> Tallying {
        let caps = Tally([u16::MAX; 6]);
        let merits = [1, 1, if dogfight.setup.counts_evades { 1 } else { -1 }, 0, 0, 0];
        Tallying { dice: set(), worth: worth(), merits, caps, figure_caps: caps }
    }

    fn turn(&self, dogfight: &Dogfight) -> Option<Turn<Self>> {
        dogfight.setup.turn(*self)
    }

    fn settle(&self, dogfight: &Dogfight, opener: &State, tally: Tally) -> Onward<Dogfight> {
        dogfight.settle(opener, self, tally)
    }
}

impl Dogfight {
    fn settle(&self, state: &State, last: &ShotPhase, Tally([hits, crits, evades, ..]): Tally) -> Onward<Self> {
        let (shot, mut gain) = (&self.setup.shots[last.shot], Gain::default());
        for (_, effect) in shot.effects.iter().enumerate().filter(|(place, _)| last.used >> place & 1 == 1) {
            if let Source::Ability(ability) = effect.source {
                gain.mark(Event::Used(effect.owner, ability as u8));
            }
            if effect.price == Price::GainEvade {
                // The token gained outweighs the charge that it drains.
                gain.add(Count::TokenLead, 2);
                gain.mark(Event::EvadeGained);
            }
        }
        let [attacker, mut defender] = last.kits;
        let next = match *state {
            State::Attack(mut standing) => {
                self.account(&mut standing, Side::Attacker, attacker, &mut gain);
                let is_passive = |&&(owner, ability): &&(Side, usize)| {
                    let is_optional =
                        |source: &Source, price| *source == Source::Ability(ability) && price != Price::Forced;
                    let mut own = shot.effects.iter().filter(|effect| effect.owner == owner);
                    !own.any(|effect| is_optional(&effect.source, effect.price))
                        && shot.source_of(Special::Guess) != Some(ability)
                };
                for &(owner, ability) in shot.applied.iter().filter(is_passive) {
                    gain.mark(Event::Used(owner, ability as u8));
                }
                let next = self.setup.order.get(standing.attack + 1);
                if next.is_none_or(|&next| !self.setup.shots[next].is_same_ship) {
                    let tokens = &mut standing.kits[Side::Attacker as usize].tokens;
                    *tokens = shot.late_tokens(*tokens);
                }
                let goes_on = self.setup.target.is_some() || shot.can_finish();
                match (Results { hits, crits }) {
                    results if results.total() > 0 && goes_on => State::Defence(standing, results),
                    results => self.suffer(standing, results, &mut gain),
                }
            }
            State::Defence(mut standing, results) => {
                let drained = defender.drained ^ standing.kits[Side::Defender as usize].drained;
                if let Some(ability) =
                    shot.source_of(Special::Guess).filter(|&ability| drained & charge_bit(ability) != 0)
                {
                    gain.mark(Event::Used(Side::Defender, ability as u8));
                    if self.setup.edition == Edition::Second {
                        defender.drained &= !charge_bit(ability);
                    }
                }
                let mut tokens = standing.kits[Side::Attacker as usize].tokens;
                for token in ShipToken::EACH.into_iter().filter(|&token| shot.spends_late(token)) {
                    tokens[token as usize] = attacker.tokens[token as usize];
                }
                self.account(&mut standing, Side::Attacker, Kit { tokens, ..attacker }, &mut gain);
                self.account(&mut standing, Side::Defender, defender, &mut gain);
                if self.setup.counts_evades {
                    gain.add(Count::Damage, evades);
                    return (gain, State::Over);
                }
                self.suffer(standing, self.uncancelled(last, results, evades), &mut gain)
            }
            State::Over => unreachable!("no pool follows the end"),
        };
        (gain, next)
    }
}
