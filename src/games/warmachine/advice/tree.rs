//! The decision tree, grown from the start toward the likeliest positions.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::{skip_formalities, whole_line};
use crate::exact::{Budget, Exhausted, Fraction, fraction};
use crate::games::warmachine::dice::{Fall, SIDES, Strike, Throw};
use crate::games::warmachine::fight::Fight;
use crate::games::warmachine::phrases::short_move;
use crate::games::warmachine::position::{Action, Phase, Position};
use crate::games::warmachine::solve::{Prospect, Solution};
use crate::report::number::{decimal, percent};
use crate::report::{Branch, Tone, Tree};

const MOST_LEAVES: usize = 16;
const MOST_DEPTH: usize = 6;
/// The most branches for the results of one roll, or for the moves of one choice.
const MOST_BRANCHES: usize = 4;

/// What a leaf would grow into: the dice of an action already chosen, or else the position's next step.
#[derive(Clone)]
struct Bud {
    at: Position,
    chosen: Option<Action>,
    /// The mean of the measure gained on the way here.
    so_far: Fraction,
}

/// A branch with no branches yet.
type Shoot = (Branch, Option<Bud>);

/// Neighbouring falls of one throw that the tree shows as one branch.
struct Run {
    falls: (Fall, Fall),
    /// Each fall's weight, with where it leads and what it gains.
    members: Vec<(u64, Position, u32)>,
}

impl Run {
    fn weight(&self) -> u64 {
        self.members.iter().map(|(weight, ..)| weight).sum()
    }
}

struct Grower<'a> {
    fight: &'a Fight,
    solution: &'a Solution<'a>,
    budget: &'a Budget,
}

/// The fight must have choices.
pub fn tree(fight: &Fight, solution: &Solution, budget: &Budget) -> Result<Tree, Exhausted> {
    let grower = Grower { fight, solution, budget };
    let (at, gained) = skip_formalities(fight, fight.start());
    let mut branches: Vec<Branch> = Vec::new();
    let root = Bud { at, chosen: None, so_far: Fraction::from_integer(gained.into()) };
    let mut buds = vec![(Fraction::one(), Vec::<usize>::new(), root)];
    let mut leaves = 1;
    while let Some(likeliest) = (0..buds.len()).rev().max_by_key(|&place| &buds[place].0) {
        let (chance, path, bud) = buds.remove(likeliest);
        let shoots = grower.grow(bud)?;
        if shoots.is_empty() || (!path.is_empty() && leaves + shoots.len() - 1 > MOST_LEAVES) {
            continue;
        }
        leaves += shoots.len() - 1;
        let siblings = path.iter().fold(&mut branches, |branches, &place| &mut branches[place].branches);
        for (branch, bud) in shoots {
            let chance = branch.chance.as_ref().map_or(chance.clone(), |own| own * &chance);
            let path = [&path[..], &[siblings.len()]].concat();
            buds.extend(bud.filter(|_| path.len() < MOST_DEPTH).map(|bud| (chance, path, bud)));
            siblings.push(branch);
        }
    }
    let aim = if fight.wish.is_set() { "the chance of the goal" } else { "the mean damage" };
    Ok(Tree { title: format!("Best play, with {aim}"), branches })
}

impl Grower<'_> {
    /// The branches of the next step that has more than one; none if the fight ends first.
    fn grow(&self, mut bud: Bud) -> Result<Vec<Shoot>, Exhausted> {
        loop {
            let action = match (bud.chosen, &self.fight.actions(&bud.at)[..]) {
                (Some(action), _) | (None, &[action]) => action,
                (None, []) => return Ok(Vec::new()),
                (None, actions) => {
                    self.budget.spend(actions.len(), self.solution.lookup_cost())?;
                    return Ok(self.moves(&bud));
                }
            };
            let mut shoots = self.falls(&bud, action)?;
            if shoots.len() > 1 {
                return Ok(shoots);
            }
            let Some((_, Some(next))) = shoots.pop() else { return Ok(Vec::new()) };
            bud = next;
        }
    }

    fn moves(&self, bud: &Bud) -> Vec<Shoot> {
        let prospects = self.solution.ranked(&bud.at).into_iter().take(MOST_BRANCHES).enumerate();
        let shoot = |(place, prospect): (usize, Prospect)| {
            let branch = Branch {
                label: short_move(self.fight, &bud.at, prospect.action),
                chance: None,
                worth: self.shown(&whole_line(self.fight, prospect.value, &bud.so_far)),
                tone: if place == 0 { Tone::Best } else { Tone::Plain },
                branches: Vec::new(),
            };
            (branch, (place == 0).then(|| Bud { chosen: Some(prospect.action), ..bud.clone() }))
        };
        prospects.map(shoot).collect()
    }

    fn falls(&self, bud: &Bud, action: Action) -> Result<Vec<Shoot>, Exhausted> {
        let throw = self.fight.throw(&bud.at, action);
        let falls = throw.map_or(vec![(Fall::Nothing, 1)], Throw::falls);
        self.budget.spend(falls.len(), 2 * self.solution.lookup_cost())?;
        let all = BigUint::from(SIDES).pow(throw.map_or(0, |throw| throw.hand().rolled().into()));
        let mut runs: Vec<Run> = Vec::new();
        for (fall, weight) in falls {
            let change = self.fight.after(bud.at, action, fall);
            let (to, gain) = skip_formalities(self.fight, change);
            let is_alike = |run: &&mut Run| match run.falls.1 {
                Fall::Total(_) => run.members[0].1 == to,
                last => last == Fall::Attack(Strike::Hit) && (run.members[0].1, run.members[0].2) == (to, gain),
            };
            match runs.last_mut().filter(is_alike) {
                Some(run) => {
                    run.falls.1 = fall;
                    run.members.push((weight, to, gain));
                }
                None => runs.push(Run { falls: (fall, fall), members: vec![(weight, to, gain)] }),
            }
        }
        while runs.len() > MOST_BRANCHES {
            // Join the lightest neighbours, keeping apart those that call for different moves if it can be done.
            let cost = |pair: &[Run]| {
                let differ = self.next_move(&pair[0].members[0].1) != self.next_move(&pair[1].members[0].1);
                (differ, pair[0].weight() + pair[1].weight())
            };
            let place = (1..runs.len()).min_by_key(|&place| cost(&runs[place - 1..=place])).unwrap_or(1);
            let run = runs.remove(place);
            runs[place - 1].falls.1 = run.falls.1;
            runs[place - 1].members.extend(run.members);
        }
        Ok(runs.iter().map(|run| self.shoot(bud, run, &all)).collect())
    }

    /// What tells one damage result from another: the move that follows, or how the fight has ended.
    fn next_move(&self, at: &Position) -> Result<String, bool> {
        let action = self.solution.best_action(at).ok_or(self.fight.meets_goal(at) || self.fight.is_destroyed(at))?;
        Ok(short_move(self.fight, at, action))
    }

    fn shoot(&self, bud: &Bud, run: &Run, all: &BigUint) -> Shoot {
        let weight = run.weight();
        let mean = |value: &dyn Fn(&Position, u32) -> Fraction| {
            let parts =
                run.members.iter().map(|(share, to, gain)| value(to, *gain) * Fraction::from_integer((*share).into()));
            parts.sum::<Fraction>() / Fraction::from_integer(weight.into())
        };
        let so_far = &bud.so_far + mean(&|_, gain| Fraction::from_integer(gain.into()));
        let value = whole_line(self.fight, mean(&|to, _| self.solution.value(to)), &so_far);
        let first = run.members[0].1;
        let is_one_position = run.members.iter().all(|(_, to, _)| *to == first);
        let next = self.next_move(&first);
        let agree = run.members.iter().all(|(_, to, _)| self.next_move(to) == next);
        let then = next.as_ref().ok().filter(|_| agree && !is_one_position).map(|next| format!(": {next}"));
        let tone = match next {
            Err(true) if agree && (!self.fight.wish.is_set() || value.is_one()) => Tone::Good,
            Err(_) if agree && self.fight.wish.is_set() && value.is_zero() => Tone::Bad,
            _ => Tone::Plain,
        };
        let branch = Branch {
            label: self.label(&bud.at, run) + &then.unwrap_or_default(),
            chance: Some(fraction(weight, all)),
            worth: self.shown(&value),
            tone,
            branches: Vec::new(),
        };
        (branch, is_one_position.then_some(Bud { at: first, chosen: None, so_far }))
    }

    fn label(&self, at: &Position, run: &Run) -> String {
        match run.falls {
            _ if run.members.iter().all(|(_, to, _)| self.fight.is_destroyed(to)) => "destroyed".to_owned(),
            (Fall::Total(low), Fall::Total(high)) => {
                let (low, high) = (self.fight.damage_of(at, low), self.fight.damage_of(at, high));
                if low == high { format!("{low} damage") } else { format!("{low}–{high} damage") }
            }
            (Fall::Attack(Strike::Critical), _) => "crit".to_owned(),
            (Fall::Attack(strike), _) => strike.name().to_owned(),
            _ if at.phase == Phase::Tough => "Tough holds".to_owned(),
            _ => String::new(),
        }
    }

    fn shown(&self, value: &Fraction) -> String {
        if self.fight.wish.is_set() { percent(value) } else { decimal(value) }
    }
}
