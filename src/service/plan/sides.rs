//! The two sides of a plan. Each attack is a line like any other, at its target as that then stands.

use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::{Orders, reach};
use crate::engine::allot::{Allotment, FRESH, Field, Fork, GONE, MOST_ATTACKERS, Move, Objective, Then};
use crate::exact::{Budget, Dist, Fraction};
use crate::line::{Cause, Part, Refusal, quote};
use crate::lists::at_most;
use crate::muster::refitted;
use crate::query::Query;
use crate::read::{Reader, RefusedLine};
use crate::report::number::{listed, several};
use crate::report::plan::{self, FirePlan, PlanBy, Quarry};
use crate::service::distinct::distinct;
use crate::service::side::{self, Member, contenders, game_of_side, members, or_a_list, paired};
use crate::service::wear::{Worn, change_members};
use crate::units::state::UnitState;

const MOST_TARGETS: usize = 40;
/// For a target whose line does not say how much it can take. It only sizes the search.
const USUAL_CAPACITY: u32 = 20;

struct Attacker {
    title: String,
    /// The place of the first that does just what it does.
    kind: usize,
    /// By target, its attack on that one when fresh, if it can make one.
    attacks: Vec<Option<Query>>,
}

#[derive(Default)]
struct Target {
    title: String,
    cost: Option<u32>,
    worn: Worn,
    /// What it could take at full strength, which in a game may be more than it now can.
    full: Option<u32>,
}

pub struct Sides<'a> {
    orders: &'a Orders,
    attackers: Vec<Attacker>,
    targets: Vec<Target>,
    /// By the attacker's kind, the target and its state.
    known: FxHashMap<[usize; 3], Option<Rc<Dist<usize>>>>,
    notes: Vec<String>,
    is_in_a_game: bool,
    budget: &'a Budget,
}

/// Each one's name, with a number where that alone would not tell it from another.
fn titles(members: &[Member]) -> Vec<String> {
    let titles = Vec::from_iter(members.iter().map(Member::title));
    let numbered = |(place, title): (usize, &String)| match titles.iter().filter(|other| *other == title).count() {
        1 => title.clone(),
        _ => format!("{title} ({})", titles[..=place].iter().filter(|other| *other == title).count()),
    };
    titles.iter().enumerate().map(numbered).collect()
}

impl<'a> Sides<'a> {
    pub fn read(orders: &'a Orders, reader: Reader<'a>) -> Result<Self, RefusedLine> {
        let (mut attackers, mut limits, game) = (Vec::new(), Vec::new(), game_of_side(&orders.targets, reader));
        for (piece, names) in orders.attackers.split(';').filter(|piece| !piece.trim().is_empty()).map(reach::cut) {
            let own = members(&piece, Part::Attack, game.or(attackers.first().and_then(Member::game)), reader)?;
            for member in
                own.into_iter().filter(|it| it.stands() && it.handles().iter().all(|it| !orders.done.contains(it)))
            {
                member.require_only_attack()?;
                attackers.push(member);
                limits.push(names.clone());
            }
        }
        let Some(first) = attackers.first() else {
            let fix = if orders.done.is_empty() {
                "Name a list, or give lines split by `;`."
            } else {
                "Each has had its turn. `/plan` makes a new plan."
            };
            return Err(Cause::Incomplete.because("No attacker is left to plan for.", fix).into());
        };
        let targets = members(&orders.targets, Part::Target, first.game(), reader)?;
        at_most(MOST_ATTACKERS, attackers.len(), "attackers")?;
        at_most(MOST_TARGETS, targets.len(), "targets")?;
        let target_titles = titles(&targets);
        let mut reaches = Vec::new();
        for names in &limits {
            let named = names.as_ref().map(|names| reach::among(names, &targets, &target_titles)).transpose()?;
            let own = named.unwrap_or_else(|| vec![true; targets.len()]).into_iter().zip(&targets);
            reaches.push(Vec::from_iter(own.filter(|(_, target)| target.stands()).map(|(is_reached, _)| is_reached)));
        }
        let (targets, target_titles): (Vec<_>, Vec<_>) =
            targets.into_iter().zip(target_titles).filter(|(it, _)| it.stands()).unzip();
        let target = |(member, title): (&Member, String)| Target { title, cost: member.points(), ..Target::default() };
        let mut sides = Self {
            orders,
            attackers: Vec::new(),
            targets: targets.iter().zip(target_titles).map(target).collect(),
            known: FxHashMap::default(),
            notes: side::notes(&attackers, &targets),
            is_in_a_game: targets.iter().all(Member::is_in_a_game),
            budget: reader.budget,
        };
        sides.pair_off([&attackers, &targets], &reaches, reader)?;
        sides.require_costs()?;
        Ok(sides)
    }

    /// Finds what each attacker does to each fresh target. A pair of a list's units that has no answer is left out.
    fn pair_off(
        &mut self,
        [attackers, targets]: [&[Member]; 2],
        reaches: &[Vec<bool>],
        reader: Reader,
    ) -> Result<(), RefusedLine> {
        let (kinds, mut faults) = (contenders(attackers), Vec::new());
        for (place, (attacker, title)) in attackers.iter().zip(titles(attackers)).enumerate() {
            let is_like = |&other: &usize| kinds[other].kind == kinds[place].kind && reaches[other] == reaches[place];
            let (kind, mut attacks) = ((0..place).find(is_like).unwrap_or(place), Vec::new());
            for (column, target) in targets.iter().enumerate() {
                let pair = || format!("{} into {}", quote(&title), quote(&target.name));
                attacks.push(
                    match reaches[place][column].then(|| self.first_attack((kind, attacker), (column, target), reader))
                    {
                        Some(Ok(query)) => Some(query),
                        Some(Err(refused)) if refused.refusal.cause == Cause::Unarmed => None,
                        Some(Err(refused)) if attacker.typed.is_some() || target.typed.is_some() => {
                            return Err(or_a_list(refused).within(pair()));
                        }
                        Some(Err(refused)) => {
                            faults.push((pair(), refused));
                            None
                        }
                        None => None,
                    },
                );
            }
            self.attackers.push(Attacker { title, kind, attacks });
        }
        let is_idle = |attacker: &&Attacker| attacker.attacks.iter().all(Option::is_none);
        let idle = Vec::from_iter(self.attackers.iter().filter(is_idle).map(|it| quote(&it.title)));
        let count = faults.len();
        match faults.into_iter().next() {
            Some((pair, refused)) if idle.len() == attackers.len() => {
                return Err(or_a_list(refused).within(pair));
            }
            Some((pair, refused)) => {
                self.notes.push(format!("Left out: {}. {pair}: {}", several(count, "pair"), refused.refusal.problem))
            }
            None if idle.len() == attackers.len() => {
                let fix = "Give a target that stands and is in reach, or try the other of shooting and `melee`.";
                return Err(Cause::Impossible.because("No attack can be made.", fix).into());
            }
            None => {}
        }
        self.notes.extend((!idle.is_empty()).then(|| format!("No attack by {}.", listed(distinct(idle)))));
        Ok(())
    }

    fn first_attack(
        &mut self,
        (kind, attacker): (usize, &Member),
        (column, member): (usize, &Member),
        reader: Reader,
    ) -> Result<Query, RefusedLine> {
        let reading = paired(attacker, member, self.orders.is_melee, reader)?;
        let refuse = |problem: &str, fix: &str| Err(reading.refuse(Cause::Impossible.because(problem, fix)));
        let lineup =
            refitted(&reading.query, &[]).and_then(|it| it.lineup(&[])).map_err(|refusal| reading.refuse(refusal))?;
        if lineup.goal.is_some() || !reading.query.ranges.is_empty() {
            return refuse(
                "A plan has its own goal, and no ranges.",
                "Leave out any `for` and any `..`, and choose with `by`.",
            );
        }
        let (costs, query, target) = (lineup.costs, Query::from(lineup), &mut self.targets[column]);
        let of_unit = query.target.as_ref().and_then(|it| it.unit()?.points());
        target.cost = costs.target.or(costs.points.filter(|_| costs.is_after_vs)).or(target.cost).or(of_unit);
        if self.known.contains_key(&[kind, column, FRESH]) {
            return Ok(query);
        }
        let problem = target.worn.problem(&query, FRESH, self.budget).map_err(|refusal| reading.refuse(refusal))?;
        let Some(next) = target.worn.after(&problem, FRESH, self.budget)?.filter(|_| target.worn.can_be_destroyed)
        else {
            return refuse(
                "I cannot tell what would destroy the target.",
                "Give its models and wounds, or its hull, and one plain attack.",
            );
        };
        if self.orders.by == PlanBy::Points && target.full.is_none() {
            target.full = full_capacity(&query, self.budget)?.or(target.worn.capacity);
            if target.full.is_none() {
                return refuse("I cannot tell what share of the target is lost.", "Plan by `kills`.");
            }
        }
        self.known.insert([kind, column, FRESH], Some(Rc::new(next)));
        Ok(query)
    }

    fn require_costs(&self) -> Result<(), Refusal> {
        match self.targets.iter().find(|target| target.cost.is_none()) {
            Some(free) if self.orders.by != PlanBy::All && self.has_costs() => Err(Cause::Incomplete.because(
                format!("{} has no cost, and other targets do.", quote(&free.title)),
                "Give it one, as in `, 90 points`, or give none to any.",
            )),
            _ => Ok(()),
        }
    }

    fn has_costs(&self) -> bool {
        self.targets.iter().any(|target| target.cost.is_some())
    }

    fn shot(&self, Move { attacker, target, forks }: Move) -> plan::Shot {
        let fork = |fork: Fork| plan::Fork {
            lost: fork.lost,
            chance: fork.chance,
            is_open: matches!(fork.then, Then::Varies),
            then: if let Then::Move(next) = fork.then { Some(self.shot(next)) } else { None },
        };
        plan::Shot {
            attacker: self.attackers[attacker].title.clone(),
            target: self.targets[target].title.clone(),
            measure: self.targets[target].worn.measure,
            line: self.attackers[attacker].attacks[target].as_ref().map(Query::to_string).unwrap_or_default(),
            forks: forks.into_iter().map(fork).collect(),
        }
    }

    pub fn told(self, Allotment { value, declared_value, is_best, kills, groups }: Allotment) -> FirePlan {
        let parts = groups.into_iter().filter_map(|(group, first)| {
            let attackers = group.attackers.iter().map(|&place| self.attackers[place].title.clone()).collect();
            let targets = group.targets.iter().map(|&place| self.targets[place].title.clone()).collect();
            Some(plan::Part { attackers, targets, first: self.shot(first?) })
        });
        let quarry = |(target, destroyed): (&Target, Fraction)| Quarry {
            name: target.title.clone(),
            points: target.cost,
            destroyed,
        };
        FirePlan {
            by: self.orders.by,
            value,
            declared_value,
            is_best,
            parts: parts.collect(),
            targets: self.targets.iter().zip(kills).map(quarry).collect(),
            is_in_a_game: self.is_in_a_game,
            notes: self.notes.clone(),
        }
    }
}

/// What the target of `query` could take before its game began, if it has lost anything in one.
fn full_capacity(query: &Query, budget: &Budget) -> Result<Option<u32>, Refusal> {
    let mut query = query.clone();
    let Some(unit) =
        query.target.as_mut().and_then(|it| it.unit_mut()).filter(|it| it.members().any(|it| !it.state().is_fresh()))
    else {
        return Ok(None);
    };
    change_members(unit, |_| UnitState::default());
    Ok(Worn::default().problem(&query, FRESH, budget)?.odds(budget)?.analysis.capacity)
}

impl Field for Sides<'_> {
    fn objective(&self) -> Objective {
        if self.orders.by == PlanBy::All { Objective::All } else { Objective::Worth }
    }

    fn attackers(&self) -> usize {
        self.attackers.len()
    }

    fn targets(&self) -> usize {
        self.targets.len()
    }

    fn are_alike(&self, one: usize, other: usize) -> bool {
        self.attackers[one].kind == self.attackers[other].kind
    }

    fn attack(&mut self, attacker: usize, target: usize, state: usize) -> Result<Option<Rc<Dist<usize>>>, Refusal> {
        let (Attacker { kind, attacks, .. }, worn) = (&self.attackers[attacker], &mut self.targets[target].worn);
        let Some(query) = attacks[target].as_ref().filter(|_| state != GONE) else { return Ok(None) };
        if let Some(known) = self.known.get(&[*kind, target, state]) {
            return Ok(known.clone());
        }
        let next = match worn.problem(query, state, self.budget) {
            Err(refusal) if refusal.cause == Cause::Unarmed => None,
            problem => {
                worn.after(&problem.map_err(|it| Refusal { span: None, ..it })?, state, self.budget)?.map(Rc::new)
            }
        };
        self.known.insert([*kind, target, state], next.clone());
        Ok(next)
    }

    fn lost(&self, target: usize, state: usize) -> u32 {
        let worn = &self.targets[target].worn;
        let lost = worn.lost(state).or(worn.capacity).unwrap_or(USUAL_CAPACITY);
        worn.capacity.map_or(lost, |capacity| lost.min(capacity))
    }

    fn worth(&self, target: usize, state: usize) -> Fraction {
        let cost = BigInt::from(self.targets[target].cost.unwrap_or(1));
        match (self.orders.by, self.targets[target].full) {
            (PlanBy::Kills, _) if state == GONE => cost.into(),
            (PlanBy::Points, Some(full)) => Fraction::new(cost * self.lost(target, state), full.max(1).into()),
            _ => Fraction::zero(),
        }
    }
}
