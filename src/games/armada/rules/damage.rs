//! From the final dice to shields and hull: brace, redirect and salvo, and the damage.

use smallvec::{SmallVec, smallvec};

use super::firefight::{Blow, Firefight, Standing, State};
use super::guard::{Guard, Spend};
use super::setup::{Count, Event, ReplyKind};
use super::shot::Shot;
use super::target::Shields;
use crate::engine::{Gain, Side};
use crate::games::armada::data::cards::AttackRule;
use crate::games::armada::data::defences::{Defence, Defences};
use crate::games::armada::data::tokens::{DefenceToken, TokenKind, Tokens, Wear};

const FISTO_SAVES: u16 = 3;

#[derive(Debug, Clone, Copy)]
pub enum Move {
    Spend {
        brace: Option<Spend>,
        redirect: Option<Spend>,
        salvo: Option<Spend>,
        /// Those that take something off the damage.
        cards: Defences,
        discarded: Option<DefenceToken>,
    },
    Critical(Option<&'static str>),
    Discard(DefenceToken),
    /// Where the damage goes; `zones` holds the shields of the other zones before it.
    Suffer {
        struck: u16,
        zones: [u8; 3],
        moved: [u8; 3],
        hull: u16,
    },
}

pub(super) type Options = Vec<(Move, Gain<Count, Event>, State)>;

/// Marks the tokens that the line's target has spent.
pub fn mark_spent(gain: &mut Gain<Count, Event>, shot: Shot, guard: &Guard) {
    for kind in TokenKind::EACH {
        gain.mark_if(Event::Spent(kind), guard.has_spent(kind) && !shot.is_return_fire());
    }
}

/// The cards that may take 1 off the damage whatever tokens are spent.
fn reducers(shields: Shields, guard: &Guard) -> impl Iterator<Item = Defence> + use<> {
    let (cards, has_shields) = (guard.cards, shields.struck > 0);
    let all = [
        (Defence::Derlin, true),
        (Defence::Foreman, has_shields),
        (Defence::SeventhFleet, true),
        (Defence::Antilles, true),
    ];
    all.into_iter().filter(move |&(card, applies)| applies && cards.has(card)).map(|(card, _)| card)
}

/// Each set of cards that may be used on `damage`, once `redirect` is spent or not.
fn reductions(shields: Shields, guard: &Guard, redirect: Option<Spend>, damage: u16) -> Vec<Defences> {
    let mut certain = Defences::default();
    if guard.cards.has(Defence::ObiWan) && redirect.is_some_and(|spend| spend.token.wear != Wear::Exhausted) {
        certain = certain.with(Defence::ObiWan);
    }
    let shield_tech = redirect.map(|_| Defence::ShieldTech).filter(|&card| guard.cards.has(card));
    let mut sets = vec![certain];
    for card in shield_tech.into_iter().chain(reducers(shields, guard)) {
        let larger: Vec<Defences> = sets.iter().filter(|set| set.count() < damage).map(|set| set.with(card)).collect();
        sets.extend(larger);
    }
    sets
}

impl Firefight {
    pub fn after_dice(&self, mut standing: Standing, mut guard: Guard, blow: Blow) -> State {
        let shot = self.shot(&standing);
        standing.is_answered = shot.is_answered_by(ReplyKind::Counter) && !standing.victim.is_destroyed(shot.target);
        let can_hurt = shot.attack.damage.limits.apply(blow.damage) > 0;
        let shields = shot.shields_met(standing.victim.shields);
        let can_redirect = can_hurt && (shields.others != [0; 3] || shot.target.redirect_saves());
        let is_of_use = |token: DefenceToken| match token.kind {
            TokenKind::Brace => blow.damage > u16::from(!guard.cards.has(Defence::Fisto)),
            TokenKind::Redirect => can_redirect,
            kind => kind == TokenKind::Salvo,
        };
        let (open, idle) = guard.open.split(is_of_use);
        let (locked, also_idle) =
            guard.locked.split(|token| is_of_use(token) && guard.cards.has(Defence::Countermeasures));
        (guard.open, guard.locked, guard.idle) = (open, locked, guard.idle.and(idle).and(also_idle));
        if open.and(locked).is_empty() && !guard.owes_token && reducers(shields, &guard).next().is_none() {
            return self.after_tokens(self.with_tokens(standing, guard.owned(), guard.cards), blow);
        }
        if !guard.owes_token {
            guard.idle = self.with_tokens(standing, guard.idle, guard.cards).victim.tokens;
        }
        standing.victim.tokens = Tokens::default();
        State::Tokens(standing, guard, blow)
    }

    fn after_tokens(&self, standing: Standing, mut blow: Blow) -> State {
        let attack = self.shot(&standing).attack;
        let rule = &attack.damage;
        let is_sheltered = self.shot(&standing).target.cards.has(Defence::GallantHaven) && blow.damage > 1;
        blow.damage = rule.limits.apply((blow.damage - u16::from(is_sheltered)).saturating_sub(rule.less));
        blow.damage += u16::from(attack.has(AttackRule::OneMoreIfHurt) && blow.damage > 0);
        blow.damage += u16::from(attack.has(AttackRule::OneMoreAfter));
        blow.onward(standing)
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
        if guard.cards.has(Defence::Fisto) && !shot.target.is_greedy && !guard.owes_token {
            options.extend(self.discard_braces(standing, guard, blow));
        }
        options.sort_by_key(|(action, ..)| action.spent());
        options
    }

    /// The ways in which Kit Fisto can give up a brace to take less damage.
    fn discard_braces(&self, standing: Standing, guard: Guard, blow: Blow) -> Options {
        let (blow, mut options) = (Blow { damage: blow.damage.saturating_sub(FISTO_SAVES), ..blow }, Options::new());
        for (spend, guard) in guard.spends(TokenKind::Brace, true) {
            let first = options.len();
            self.use_cards(standing, guard, blow, [None; 3], &mut options);
            for (made, ..) in &mut options[first..] {
                if let Move::Spend { cards, discarded, .. } = made {
                    (*cards, *discarded) = (cards.with(Defence::Fisto), Some(spend.token));
                }
            }
        }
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
        for used in reductions(self.shot(&standing).shields_met(standing.victim.shields), &guard, redirect, blow.damage)
        {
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

    pub fn share_damage(&self, standing: Standing, blow: Blow) -> Options {
        let options = self.redirections(&standing, blow).into_iter().map(|moved| {
            let (mut after, zones) = (standing, standing.victim.shields.others);
            let away = u16::from(moved.iter().sum::<u8>());
            let struck = (blow.damage - away).min(self.shot(&standing).shields_met(after.victim.shields).struck.into());
            let hull = blow.damage - away - struck;
            after.victim.shields.struck -= struck as u8;
            after.victim.shields.others = std::array::from_fn(|zone| zones[zone] - moved[zone]);
            after.victim.shields.others[..2].sort_by(|a, b| b.cmp(a));
            let exposed = self.exposure(&standing).into_iter().flat_map(|it| it.after(standing.own_losses));
            for ((zone, _), lost) in exposed.zip([struck as u8, moved[0], moved[1], moved[2]]) {
                after.own_losses[zone as usize] += lost;
            }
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
        let [left, right, far] = self
            .shot(standing)
            .shields_met(standing.victim.shields)
            .others
            .map(|zone| zone.min(limit(AttackRule::RedirectOneEach)));
        let far = if cards.has(Defence::Projectors) { far } else { 0 };
        let splits = cards.has(Defence::Projectors) || cards.has(Defence::Foresight);
        let is_allowed = |[a, b, c]: [u8; 3]| {
            a <= left && b <= right && c <= far && a + b + c <= most && (splits || a == 0 || b == 0)
        };
        // A shield in the struck zone is worth at least one elsewhere, unless something can reach those.
        let moves_all_it_can = !self.setup.goal.has_ceiling(self.setup.measure)
            && !self.shot(standing).reaches_other_zones()
            && self.exposure(standing).is_none();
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
    pub(super) fn suffer(&self, standing: &mut Standing, shields: u16, hull: u16) -> Gain<Count, Event> {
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
            Self::Critical(_) | Self::Discard(_) | Self::Suffer { .. } => 0,
        }
    }
}
