//! A d20 attack against an armour class, and the damage that follows a hit.
//!
//! A natural 1 misses and a natural 20 hits. A critical always hits, and rolls each of the damage's dice twice.

use super::odds;
use super::roll::{require_room, roll};
use super::rules::bounded;
use super::syntax::{Expr, Sign, Summand};
use crate::exact::{Budget, DiceSource, Dist};
use crate::line::Refusal;
use crate::report::Step;

#[derive(Debug, Clone)]
pub struct Attack {
    /// The d20, or the one that is kept of several.
    pub natural: Expr,
    /// What is added to it.
    pub bonus: Vec<(Sign, Expr)>,
    pub damage: Option<Expr>,
    pub criticals: Option<Criticals>,
}

#[derive(Debug, Clone)]
pub struct Criticals {
    /// The lowest natural roll that is one.
    pub from: i64,
    /// Damage on top of the doubled dice.
    pub extra: Option<Expr>,
}

pub struct Attacks {
    /// Each with how often it is made.
    pub each: Vec<(Attack, u32)>,
    pub armour_class: i64,
}

/// What some attacks came to. A critical is also a hit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tally {
    pub damage: i64,
    pub hits: u32,
    pub crits: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strike {
    Miss,
    Hit,
    Critical,
}

impl Strike {
    /// No hit heals.
    fn dealing(self, damage: i64) -> Tally {
        Tally { damage: damage.max(0), hits: (self >= Self::Hit).into(), crits: (self == Self::Critical).into() }
    }
}

impl Attack {
    pub fn to_hit(&self) -> Expr {
        if self.bonus.is_empty() {
            return self.natural.clone();
        }
        Expr::Sum([(Sign::Plus, self.natural.clone())].into_iter().chain(self.bonus.clone()).collect())
    }

    fn strike(&self, natural: i64, bonus: i64, armour_class: i64) -> Strike {
        if natural == 1 {
            Strike::Miss
        } else if self.criticals.as_ref().is_some_and(|criticals| natural >= criticals.from) {
            Strike::Critical
        } else if natural == 20 || natural + bonus >= armour_class {
            Strike::Hit
        } else {
            Strike::Miss
        }
    }

    fn damage_of(&self, strike: Strike) -> Option<Expr> {
        let mut damage = self.damage.clone()?;
        match strike {
            Strike::Miss => return None,
            Strike::Hit => return Some(damage),
            Strike::Critical => double_dice(&mut damage),
        }
        let Some(extra) = self.criticals.as_ref().and_then(|criticals| criticals.extra.clone()) else {
            return Some(damage);
        };
        let terms = damage.terms().into_iter().chain(extra.terms());
        Some(Expr::Sum(terms.map(|(sign, term)| (sign, term.clone())).collect()))
    }

    /// The most dice that it can call for.
    pub fn largest_damage(&self) -> Option<Expr> {
        self.damage_of(if self.criticals.is_some() { Strike::Critical } else { Strike::Hit })
    }

    pub fn odds(&self, armour_class: i64, budget: &Budget) -> Result<Dist<Tally>, Refusal> {
        let (natural, bonus) = (odds::of(&self.natural, budget)?, odds::of(&Expr::Sum(self.bonus.clone()), budget)?);
        let strikes = natural.combine(&bonus, budget, |&natural, &bonus| self.strike(natural, bonus, armour_class))?;
        strikes.simplified().and_then(budget, |&strike| {
            let damage = odds::of(&self.damage_of(strike).unwrap_or(Expr::Number(0)), budget)?;
            Ok(damage.map(|&damage| strike.dealing(damage)))
        })
    }
}

/// Rolls each pool twice. One that keeps some of its dice does so each time.
fn double_dice(expr: &mut Expr) {
    match expr {
        Expr::Dice(pool) => match pool.count {
            Expr::Number(count) if !pool.selects() => pool.count = Expr::Number(2 * count),
            _ => *expr = Expr::Sum(vec![(Sign::Plus, expr.clone()); 2]),
        },
        _ => expr.children_mut().into_iter().for_each(double_dice),
    }
}

impl Attacks {
    pub fn count(&self) -> u32 {
        self.each.iter().map(|(_, times)| times).sum()
    }

    pub fn have_damage(&self) -> bool {
        self.each.iter().any(|(attack, _)| attack.damage.is_some())
    }

    pub fn roll(&self, dice: &mut dyn DiceSource, budget: &Budget) -> Result<(Vec<Step>, Tally), Refusal> {
        let mut most = Vec::new();
        for (attack, repeat) in &self.each {
            let exprs = [attack.to_hit()].into_iter().chain(attack.largest_damage());
            most.extend(exprs.map(|expr| Summand { repeat: *repeat, expr }));
        }
        require_room(&most, None, budget)?;

        // The dice of `expr` as one row, and what it comes to.
        let mut throw = |expr: Expr| {
            let rolled = roll(&[Summand { repeat: 1, expr }], None, dice, budget)?;
            Ok::<_, Refusal>((rolled.steps.into_iter().flat_map(|step| step.dice).collect::<Vec<_>>(), rolled.total))
        };
        let (mut steps, mut all) = (Vec::new(), Tally::default());
        let attacks = self.each.iter().flat_map(|(attack, times)| std::iter::repeat_n(attack, *times as usize));
        for (number, attack) in (1..).zip(attacks) {
            let (d20s, natural) = throw(attack.natural.clone())?;
            let (bonus_dice, bonus) = throw(Expr::Sum(attack.bonus.clone()))?;
            let strike = attack.strike(natural, bonus, self.armour_class);
            let name = if self.count() > 1 { format!("Attack {number}") } else { "Attack".to_owned() };
            let verdict = match strike {
                Strike::Miss if natural == 1 => "a natural 1, a miss".to_owned(),
                Strike::Miss => format!("{}, a miss", natural + bonus),
                Strike::Hit if natural == 20 => "a natural 20, a hit".to_owned(),
                Strike::Hit => format!("{}, a hit", natural + bonus),
                Strike::Critical => format!("a natural {natural}, a critical hit"),
            };
            steps.push(Step::new(format!("{name}, {}", attack.to_hit()), [d20s, bonus_dice].concat(), verdict));
            let mut tally = strike.dealing(0);
            if let Some(damage) = attack.damage_of(strike) {
                let title = format!("Damage, {damage}");
                let (rolled, amount) = throw(damage)?;
                tally = strike.dealing(amount);
                steps.push(Step::new(title, rolled, tally.damage.to_string()));
            }
            let damage = bounded((all.damage + tally.damage).into())?;
            all = Tally { damage, hits: all.hits + tally.hits, crits: all.crits + tally.crits };
        }
        Ok((steps, all))
    }
}
