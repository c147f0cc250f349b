//! The rules, stated once for the solver and the roller: what may be done in a position, which dice
//! that throws, and what follows from how they fall.

use super::dice::{Fall, Strike, Throw};
use super::fight::{Currency, Effect, Effects, FOCUS_ABSORBS, Fight, MOST_SHREDS, Measure, Model, Opening, Profile};
use super::fight::{Reroll, Roll};
use super::position::{Action, Change, Phase, Position};

impl Fight {
    /// The position that the line describes.
    pub fn start(&self) -> Change {
        let fresh = Position { stance: self.target.stance, camp: self.target.camp, ..Position::default() };
        let at = self.begin_turn(fresh, 0);
        match self.opening {
            Opening::Unrolled => at.into(),
            Opening::Missed => self.after(at, Action::Roll, Fall::Attack(Strike::Miss)),
            Opening::Hit { critical, total } => {
                let hit = self.strike(at, if critical { Strike::Critical } else { Strike::Hit });
                let Some(total) = total.filter(|_| self.profile(&at).damage.is_some()) else { return hit };
                Change { strike: hit.strike, ..self.after(hit.to, Action::Roll, Fall::Total(total)) }
            }
        }
    }

    /// What may be done, the thriftiest first. It is empty only when the fight is over.
    pub fn actions(&self, at: &Position) -> Vec<Action> {
        let boost = |roll: Option<Roll>| roll.filter(|roll| at.focus > 0 && !roll.boosted).map(|_| Action::Boost);
        let profile = self.profile(at);
        match at.phase {
            Phase::Attack => {
                let automatic = self.hits_automatically(at);
                let may_roll = !automatic || (profile.attack.is_some() && self.critical_matters(at));
                let rolls = [Some(Action::Roll), boost(profile.attack)].into_iter().flatten().filter(|_| may_roll);
                automatic.then_some(Action::AutoHit).into_iter().chain(rolls).collect()
            }
            Phase::Damage => [Action::Roll].into_iter().chain(boost(profile.damage)).collect(),
            Phase::AttackRolled { .. } | Phase::DamageRolled { .. } => vec![Action::Keep, Action::Reroll],
            Phase::Wounded { .. } => vec![Action::Suffer, Action::Ward],
            Phase::Tough => vec![Action::Roll],
            Phase::Buy => {
                [Action::Stop].into_iter().chain(self.model(at).for_sale.iter().copied().map(Action::Buy)).collect()
            }
            Phase::Over => Vec::new(),
        }
    }

    pub fn throw(&self, at: &Position, action: Action) -> Option<Throw> {
        if !matches!(action, Action::Roll | Action::Boost | Action::Reroll) {
            return None;
        }
        let profile = self.profile(at);
        let boost = u8::from(match at.phase {
            Phase::AttackRolled { boosted, .. } | Phase::DamageRolled { boosted, .. } => boosted,
            _ => action == Action::Boost,
        });
        match at.phase {
            Phase::Attack | Phase::AttackRolled { .. } => profile.attack.map(|roll| Throw::Attack {
                hand: roll.hand.plus(boost),
                needs: self.target.def(at.stance, profile.melee) - roll.bonus,
            }),
            Phase::Damage | Phase::DamageRolled { .. } => {
                let brutal = |effects: Effects| u8::from(effects.has(Effect::ExtraDamageDie));
                let extra = boost + brutal(profile.on_hit) + u8::from(at.critical) * brutal(profile.on_critical);
                profile.damage.map(|roll| Throw::Damage(roll.hand.plus(extra)))
            }
            _ => Some(Throw::Tough),
        }
    }

    /// `action` is one of [`Self::actions`], and `fall` a reading of its [`Self::throw`].
    pub fn after(&self, mut at: Position, action: Action, fall: Fall) -> Change {
        at.rerolls -= u8::from(self.uses_up_reroll(&at, action));
        at.focus -= u8::from(matches!(action, Action::Boost | Action::Buy(_)));
        at.camp -= u8::from(action == Action::Ward);
        let boosted = action == Action::Boost;
        let offer_reroll = |phase| {
            let rolled = Position { phase, ..at };
            (action != Action::Reroll && self.may_reroll(&rolled)).then(|| rolled.into())
        };
        match (fall, at.phase, action) {
            (Fall::Attack(strike), ..) => {
                offer_reroll(Phase::AttackRolled { boosted, strike }).unwrap_or_else(|| self.strike(at, strike))
            }
            (Fall::Total(total), ..) => {
                offer_reroll(Phase::DamageRolled { boosted, total }).unwrap_or_else(|| self.wound(at, total))
            }
            (Fall::Tough { survives: true }, ..) => {
                at.stance.knocked_down |= !self.target.steady;
                self.end_attack(at).into()
            }
            (Fall::Tough { survives: false }, ..) => self.destroy(at, 1),
            (_, Phase::AttackRolled { strike, .. }, _) => self.strike(at, strike),
            (_, Phase::DamageRolled { total, .. }, _) => self.wound(at, total),
            (_, Phase::Wounded { damage }, Action::Ward) => self.suffer(at, self.warded(damage)),
            (_, Phase::Wounded { damage }, _) => self.suffer(at, damage),
            (_, _, Action::Buy(weapon)) => Position { phase: Phase::Attack, weapon, ..at }.into(),
            (_, Phase::Buy, _) => self.begin_turn(at, at.turn + 1).into(),
            _ => self.strike(at, Strike::Hit),
        }
    }

    pub fn model(&self, at: &Position) -> &Model {
        &self.models[self.turns[usize::from(at.turn)].model]
    }

    pub fn profile(&self, at: &Position) -> &Profile {
        &self.weapons[usize::from(at.weapon)].profile
    }

    pub fn boxes_left(&self, at: &Position) -> Option<u32> {
        self.target.boxes.map(|boxes| boxes - at.damage)
    }

    pub fn is_destroyed(&self, at: &Position) -> bool {
        self.boxes_left(at) == Some(0)
    }

    pub fn meets_goal(&self, end: &Position) -> bool {
        let wish = &self.wish;
        wish.is_set()
            && wish.damage.iter().all(|goal| goal.holds(end.damage.into()))
            && end.hits == wish.hits
            && end.has_critical == wish.critical
            && (!wish.kill || self.is_destroyed(end))
    }

    /// What is added to the damage dice: POW less ARM.
    pub fn damage_margin(&self, at: &Position) -> i32 {
        let profile = self.profile(at);
        profile.damage.map_or(0, |roll| roll.bonus) - self.target.arm(profile.effects(at.critical))
    }

    /// The damage of dice that come to `total`, before the target does anything about it.
    pub fn damage_of(&self, at: &Position, total: u8) -> u32 {
        let past_armour = u32::try_from(i32::from(total) + self.damage_margin(at)).unwrap_or(0);
        if self.doubles_damage(at) { 2 * past_armour } else { past_armour }
    }

    pub fn doubles_damage(&self, at: &Position) -> bool {
        self.profile(at).effects(at.critical).has(Effect::DoubleDamage)
    }

    /// Whether `action` takes one of the model's limited rerolls.
    pub fn uses_up_reroll(&self, at: &Position, action: Action) -> bool {
        action == Action::Reroll && !self.rerolls_freely(at)
    }

    pub fn hits_automatically(&self, at: &Position) -> bool {
        let profile = self.profile(at);
        profile.attack.is_none() || (profile.melee && at.stance.is_helpless()) || at.sustained & self.bit(at) != 0
    }

    /// What is left of `damage` once the target has spent a point on it.
    pub fn warded(&self, damage: u32) -> u32 {
        match self.target.currency {
            Currency::Focus => damage.saturating_sub(FOCUS_ABSORBS),
            Currency::Fury => 0,
        }
    }

    fn bit(&self, at: &Position) -> u64 {
        1 << self.weapons[usize::from(at.weapon)].again
    }

    /// Whether a critical hit would do anything here that a plain hit would not.
    fn critical_matters(&self, at: &Position) -> bool {
        let effects = (self.profile(at).on_critical)
            .without_if(Effect::Knockdown, at.stance.knocked_down || self.target.steady)
            .without_if(Effect::Stationary, at.stance.is_helpless())
            .without_if(Effect::LaterAttacksHit, at.sustained & self.bit(at) != 0)
            .without_if(Effect::FurtherAttack, at.shreds == MOST_SHREDS);
        !effects.is_empty() || at.has_critical != self.wish.critical
    }

    fn rerolls_freely(&self, rolled: &Position) -> bool {
        let profile = self.profile(rolled);
        let (roll, missed) = match rolled.phase {
            Phase::AttackRolled { strike, .. } => (profile.attack, strike == Strike::Miss),
            _ => (profile.damage, false),
        };
        roll.is_some_and(|roll| roll.reroll == Reroll::Any || (roll.reroll == Reroll::Misses && missed))
    }

    /// A reroll is not offered where no other result could be better.
    fn may_reroll(&self, rolled: &Position) -> bool {
        let could_gain = || match rolled.phase {
            Phase::AttackRolled { strike: Strike::Hit, .. } => self.critical_matters(rolled),
            Phase::AttackRolled { strike: Strike::Critical, .. } => false,
            _ => true,
        };
        (rolled.rerolls > 0 || self.rerolls_freely(rolled)) && (could_gain() || self.wish.has_ceiling())
    }

    fn strike(&self, mut at: Position, strike: Strike) -> Change {
        if strike == Strike::Miss {
            return self.end_attack(at).into();
        }
        let profile = self.profile(&at);
        at.critical = strike == Strike::Critical && profile.on_critical.outlasts_the_hit();
        at.has_critical |= strike == Strike::Critical && self.wish.critical;
        at.hits += u8::from(at.hits < self.wish.hits);
        let effects = profile.effects(strike == Strike::Critical);
        at.stance.knocked_down |= effects.has(Effect::Knockdown) && !self.target.steady;
        at.stance.stationary |= effects.has(Effect::Stationary);
        if effects.has(Effect::LaterAttacksHit) {
            at.sustained |= self.bit(&at);
        }
        let to = if profile.damage.is_some() { Position { phase: Phase::Damage, ..at } } else { self.end_attack(at) };
        Change { to, gain: u32::from(self.measure == Measure::Hits), strike }
    }

    fn wound(&self, mut at: Position, total: u8) -> Change {
        let damage = self.damage_of(&at, total);
        at.critical &= self.profile(&at).on_critical.has(Effect::FurtherAttack);
        if damage == 0 || at.camp == 0 {
            return self.suffer(at, damage);
        }
        // Marking at once what no point can stop leaves far fewer positions to tell apart.
        let left = self.boxes_left(&at).unwrap_or(u32::MAX);
        let gain = self.warded(damage).min(left - 1);
        let damage = (damage - gain).min((left - gain).saturating_add(FOCUS_ABSORBS));
        Change { gain, ..Position { phase: Phase::Wounded { damage }, ..self.marked(at, gain) }.into() }
    }

    fn suffer(&self, at: Position, damage: u32) -> Change {
        let Some(left) = self.boxes_left(&at).filter(|&left| damage >= left) else {
            return Change { gain: damage, ..self.end_attack(self.marked(at, damage)).into() };
        };
        if !self.target.tough || (at.stance.knocked_down && !self.target.tough_while_down) {
            return self.destroy(at, left);
        }
        Change { gain: left - 1, ..Position { phase: Phase::Tough, ..self.marked(at, left - 1) }.into() }
    }

    fn marked(&self, at: Position, damage: u32) -> Position {
        Position { damage: (at.damage + damage).min(self.target.boxes.unwrap_or_else(|| self.wish.horizon())), ..at }
    }

    fn destroy(&self, at: Position, boxes: u32) -> Change {
        Change { gain: boxes, ..over(self.marked(at, boxes)).into() }
    }

    fn end_attack(&self, at: Position) -> Position {
        if at.critical && at.shreds < MOST_SHREDS && self.profile(&at).on_critical.has(Effect::FurtherAttack) {
            let weapon = self.weapons[usize::from(at.weapon)].again;
            return Position { phase: Phase::Attack, weapon, critical: false, shreds: at.shreds + 1, ..at };
        }
        let is_buying = self.turns[usize::from(at.turn)].weapon.is_none();
        self.begin_turn(at, at.turn + u16::from(!is_buying))
    }

    /// Goes on with the turn at `place`, or with the next one if there is nothing to do in it.
    fn begin_turn(&self, mut at: Position, place: u16) -> Position {
        let Some(turn) = self.turns.get(usize::from(place)) else { return over(at) };
        if place == 0 || turn.model != self.turns[usize::from(at.turn)].model {
            let model = &self.models[turn.model];
            (at.focus, at.rerolls, at.sustained) = (model.focus, model.rerolls, 0);
        }
        at = Position { turn: place, critical: false, shreds: 0, ..at };
        match turn.weapon {
            Some(weapon) => Position { phase: Phase::Attack, weapon, ..at },
            None if at.focus > 0 => Position { phase: Phase::Buy, weapon: 0, ..at },
            None => self.begin_turn(at, place + 1),
        }
    }
}

fn over(Position { damage, hits, has_critical, stance, .. }: Position) -> Position {
    Position { phase: Phase::Over, damage, hits, has_critical, stance, ..Position::default() }
}
