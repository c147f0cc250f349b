//! From the final dice to shields and hull: brace, redirect and salvo, the critical effect, and the damage.

use smallvec::{SmallVec, smallvec};

use super::battle::{Battle, Blow, Standing, State, crit_bit};
use super::guard::{Guard, Spend};
use super::setup::{Count, Critical, Event, ReplyKind};
use super::shot::Shot;
use crate::engine::{Gain, Side};
use crate::games::armada::data::cards::{AttackRule, CriticalEffect};
use crate::games::armada::data::defences::{Defence, Defences};
use crate::games::armada::data::tokens::{DefenceToken, TokenKind, Tokens, Wear};

#[derive(Debug, Clone, Copy)]
pub enum Move {
    Spend {
        brace: Option<Spend>,
        redirect: Option<Spend>,
        salvo: Option<Spend>,
        /// Those that each take 1 off the damage.
        cards: Defences,
        discarded: Option<DefenceToken>,
    },
    Critical(Option<&'static str>),
    /// Where the damage goes; `zones` holds the shields of the other zones before it.
    Suffer {
        struck: u16,
        zones: [u8; 3],
        moved: [u8; 3],
        hull: u16,
    },
}

type Options = Vec<(Move, Gain<Count, Event>, State)>;

/// Marks the tokens that the line's target has spent.
pub fn mark_spent(gain: &mut Gain<Count, Event>, shot: Shot, guard: &Guard) {
    for kind in TokenKind::EACH {
        gain.mark_if(Event::Spent(kind), guard.has_spent(kind) && !shot.is_return_fire());
    }
}

/// The cards that may take 1 off the damage whatever tokens are spent.
fn reducers(standing: &Standing, guard: &Guard) -> impl Iterator<Item = Defence> + use<> {
    let (cards, has_shields) = (guard.cards, standing.victim.shields.struck > 0);
    let all = [
        (Defence::Derlin, true),
        (Defence::Foreman, has_shields),
        (Defence::SeventhFleet, true),
        (Defence::Antilles, true),
    ];
    all.into_iter().filter(move |&(card, applies)| applies && cards.has(card)).map(|(card, _)| card)
}

/// Each set of cards that may be used on `damage`, once `redirect` is spent or not.
fn reductions(standing: &Standing, guard: &Guard, redirect: Option<Spend>, damage: u16) -> Vec<Defences> {
    let mut certain = Defences::default();
    if guard.cards.has(Defence::ObiWan) && redirect.is_some_and(|spend| spend.token.wear != Wear::Exhausted) {
        certain = certain.with(Defence::ObiWan);
    }
    let shield_tech = redirect.map(|_| Defence::ShieldTech).filter(|&card| guard.cards.has(card));
    let mut sets = vec![certain];
    for card in shield_tech.into_iter().chain(reducers(standing, guard)) {
        let larger: Vec<Defences> = sets.iter().filter(|set| set.count() < damage).map(|set| set.with(card)).collect();
        sets.extend(larger);
    }
    sets
}

impl Battle {
    pub fn after_dice(&self, mut standing: Standing, mut guard: Guard, blow: Blow) -> State {
        let shot = self.shot(&standing);
        standing.is_answered = shot.is_answered_by(ReplyKind::Counter) && !standing.victim.is_destroyed(shot.target);
        let can_hurt = shot.attack.damage.limits.apply(blow.damage) > 0;
        let can_redirect = can_hurt && (standing.victim.shields.others != [0; 3] || shot.target.redirect_saves());
        let is_of_use = |token: DefenceToken| match token.kind {
            TokenKind::Brace => blow.damage > 1,
            TokenKind::Redirect => can_redirect,
            kind => kind == TokenKind::Salvo,
        };
        let (open, idle) = guard.open.split(is_of_use);
        let (locked, also_idle) =
            guard.locked.split(|token| is_of_use(token) && guard.cards.has(Defence::Countermeasures));
        (guard.open, guard.locked, guard.idle) = (open, locked, guard.idle.and(idle).and(also_idle));
        if open.and(locked).is_empty() && !guard.owes_token && reducers(&standing, &guard).next().is_none() {
            return self.after_tokens(self.with_tokens(standing, guard.owned(), guard.cards), blow);
        }
        if !guard.owes_token {
            guard.idle = self.with_tokens(standing, guard.idle, guard.cards).victim.tokens;
        }
        standing.victim.tokens = Tokens::default();
        State::Tokens(standing, guard, blow)
    }

    fn after_tokens(&self, standing: Standing, mut blow: Blow) -> State {
        let rule = &self.shot(&standing).attack.damage;
        let is_sheltered = self.shot(&standing).target.cards.has(Defence::GallantHaven) && blow.damage > 1;
        blow.damage = rule.limits.apply((blow.damage - u16::from(is_sheltered)).saturating_sub(rule.less));
        if blow.crits == 0 { State::Damage(standing, blow) } else { State::Critical(standing, blow) }
    }

    pub fn spend_tokens(&self, standing: Standing, guard: Guard, blow: Blow) -> Options {
        let shot = self.shot(&standing);
        // A greedy defender takes the first way of spending a token that `saves`, and no other.
        let ways = |guard: Guard, kind, saves: bool| {
            let spends = guard.spends(kind, false).map(|(spend, guard)| (Some(spend), guard));
            let mut ways: SmallVec<[_; 3]> = std::iter::once((None, guard)).chain(spends).collect();
            if shot.target.is_greedy {
                ways = smallvec![ways[usize::from(saves).min(ways.len() - 1)]];
            }
            ways
        };
        let mut options = Options::new();
        for (brace, guard) in ways(guard, TokenKind::Brace, true) {
            let halved = if brace.is_some() { blow.damage.div_ceil(2) } else { blow.damage };
            let redirect_saves = halved > standing.victim.shields.struck.into() || shot.target.redirect_saves();
            for (redirect, guard) in ways(guard, TokenKind::Redirect, redirect_saves) {
                for (salvo, guard) in ways(guard, TokenKind::Salvo, true) {
                    let is_weakened = shot.attack.has(AttackRule::WeakensBrace) && guard.spent.count_ones() > 1;
                    let damage = if is_weakened { halved.max(blow.damage.saturating_sub(1)) } else { halved };
                    let standing = Standing { is_answered: standing.is_answered || salvo.is_some(), ..standing };
                    self.use_cards(standing, guard, Blow { damage, ..blow }, [brace, redirect, salvo], &mut options);
                }
            }
        }
        options.sort_by_key(|(action, ..)| action.spent());
        options
    }

    /// Adds an option for each use of the defender's cards that can go with these tokens.
    fn use_cards(
        &self,
        standing: Standing,
        guard: Guard,
        blow: Blow,
        [brace, redirect, salvo]: [Option<Spend>; 3],
        options: &mut Options,
    ) {
        let mut gain = Gain::default();
        mark_spent(&mut gain, self.shot(&standing), &guard);
        for used in reductions(&standing, &guard, redirect, blow.damage) {
            let cards = used.iter().fold(guard.cards, Defences::without);
            let is_redirected = redirect.is_some() && !used.has(Defence::ShieldTech);
            let blow = Blow { damage: blow.damage.saturating_sub(used.count()), is_redirected, ..blow };
            let owed = guard.owned().iter().filter(|_| guard.owes_token).map(Some);
            for discarded in owed.chain((!guard.owes_token).then_some(None)) {
                let tokens = discarded.map_or(guard.owned(), |token| guard.owned().without(token));
                let next = self.after_tokens(self.with_tokens(standing, tokens, cards), blow);
                options.push((Move::Spend { brace, redirect, salvo, cards: used, discarded }, gain.clone(), next));
            }
        }
    }

    pub fn choose_critical(&self, standing: Standing, blow: Blow) -> Options {
        let rest = Blow { crits: 0, ..blow };
        let mut options = vec![(Move::Critical(None), Gain::default(), State::Damage(standing, rest))];
        let attack = self.shot(&standing).attack;
        for &Critical { name, colour, effect, supply } in attack.criticals_left(standing.spent_by_firer()) {
            let mut standing = standing;
            standing.spend(supply.among(attack.saves));
            let (struck, [left, right, _]) = (&mut standing.victim.shields.struck, &mut standing.victim.shields.others);
            let strip = |zone: &mut u8| u16::from(std::mem::replace(zone, zone.saturating_sub(1)) > 0);
            let (shields, hull) = match effect {
                _ if blow.crits & crit_bit(colour) == 0 => continue,
                CriticalEffect::Torpedo => (0, 1),
                CriticalEffect::Concussion => {
                    let shields = strip(left) + strip(right);
                    (shields, 2 - shields)
                }
                CriticalEffect::Ion => (strip(struck) + strip(left) + strip(right), 0),
                CriticalEffect::Overload => {
                    standing =
                        self.with_tokens(standing, standing.victim.tokens.all_exhausted(), standing.victim.cards);
                    (0, 0)
                }
                CriticalEffect::FaceUp => continue,
            };
            let gain = self.suffer(&mut standing, shields, hull);
            options.push((Move::Critical(Some(name)), gain, State::Damage(standing, rest)));
        }
        options
    }

    pub fn share_damage(&self, standing: Standing, blow: Blow) -> Options {
        let options = self.redirections(&standing, blow).into_iter().map(|moved| {
            let (mut after, zones) = (standing, standing.victim.shields.others);
            let away = u16::from(moved.iter().sum::<u8>());
            let struck = (blow.damage - away).min(after.victim.shields.struck.into());
            let hull = blow.damage - away - struck;
            after.victim.shields.struck -= struck as u8;
            after.victim.shields.others = std::array::from_fn(|zone| zones[zone] - moved[zone]);
            after.victim.shields.others[..2].sort_by(|a, b| b.cmp(a));
            let gain = self.suffer(&mut after, away + struck, hull);
            (Move::Suffer { struck, zones, moved, hull }, gain, self.after_shot(after))
        });
        options.collect()
    }

    /// The amounts that redirect can move to each other zone, the largest first.
    fn redirections(&self, standing: &Standing, blow: Blow) -> Vec<[u8; 3]> {
        if !blow.is_redirected {
            return vec![[0; 3]];
        }
        let (attack, cards) = (self.shot(standing).attack, self.shot(standing).target.cards);
        let limit = |rule| if attack.has(rule) { 1 } else { u8::MAX };
        let most = blow.damage.min(limit(AttackRule::RedirectOneInAll).into()) as u8;
        let [left, right, far] =
            standing.victim.shields.others.map(|zone| zone.min(limit(AttackRule::RedirectOneEach)));
        let far = if cards.has(Defence::Projectors) { far } else { 0 };
        let splits = cards.has(Defence::Projectors) || cards.has(Defence::Foresight);
        let is_allowed = |[a, b, c]: [u8; 3]| {
            a <= left && b <= right && c <= far && a + b + c <= most && (splits || a == 0 || b == 0)
        };
        // A shield in the struck zone is worth at least one elsewhere, unless something can reach those.
        let moves_all_it_can =
            !self.setup.goal.has_ceiling(self.setup.measure) && !self.shot(standing).reaches_other_zones();
        let mut ways = Vec::new();
        for way @ [a, b, c] in (0..=left).flat_map(|a| (0..=right).flat_map(move |b| (0..=far).map(move |c| [a, b, c])))
        {
            let could_move_more = [[a + 1, b, c], [a, b + 1, c], [a, b, c + 1]].into_iter().any(is_allowed);
            let is_mirror = standing.victim.shields.others[0] == standing.victim.shields.others[1] && a < b;
            if is_allowed(way) && !is_mirror && !(moves_all_it_can && could_move_more) {
                ways.push(way);
            }
        }
        ways.sort_by_key(|way| std::cmp::Reverse((way.iter().sum::<u8>(), *way)));
        ways
    }

    /// Records damage that the caller has already taken off the shields.
    fn suffer(&self, standing: &mut Standing, shields: u16, hull: u16) -> Gain<Count, Event> {
        let (all_damage, hull_damage, destroyed, sign) = match standing.firer {
            Side::Attacker => (Count::Damage, Count::HullDamage, Event::Destroyed, 1),
            Side::Defender => (Count::Taken, Count::HullTaken, Event::AttackerDestroyed, -1),
        };
        let mut gain = Gain::of(all_damage, shields + hull);
        gain.add(hull_damage, hull);
        if self.setup.measure == Count::Net {
            gain.add(Count::Net, sign * i32::from(if self.setup.counts_hull { hull } else { shields + hull }));
        }
        gain.mark_if(destroyed, standing.victim.hull > 0 && hull >= standing.victim.hull.into());
        standing.victim.hull = u16::from(standing.victim.hull).saturating_sub(hull) as u8;
        gain
    }
}

impl Move {
    fn spent(&self) -> usize {
        match self {
            Self::Spend { brace, redirect, salvo, cards, .. } => {
                brace.iter().chain(redirect).chain(salvo).count() + usize::from(cards.count())
            }
            Self::Critical(_) | Self::Suffer { .. } => 0,
        }
    }
}
