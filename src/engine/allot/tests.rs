use std::rc::Rc;

use num_traits::{One, Zero};
use proptest::prelude::*;

use super::*;
use crate::exact::testing::seeded;
use crate::exact::{Dist, fraction};
use crate::testing::whole;

/// Targets of models that each have 2 wounds, on which damage is wasted, so that the order of attacks matters.
#[derive(Debug, Clone)]
struct Toy {
    objective: Objective,
    counts_wounds: bool,
    /// Each one's wounds and cost.
    targets: Vec<(u32, i64)>,
    /// By attacker and target, if that is in reach.
    attackers: Vec<Vec<Option<Gun>>>,
}

/// The weights of 0, 1 and 2 hits, and the damage of each.
type Gun = ([u32; 3], u32);

impl Toy {
    fn after(&self, attacker: usize, target: usize, lost: u32) -> Option<Dist<u32>> {
        let ((weights, damage), wounds) = (self.attackers[attacker][target]?, self.targets[target].0);
        let hit = |lost: u32| (lost + damage).min(lost / 2 * 2 + 2).min(wounds);
        (lost < wounds).then(|| Dist::weighted([lost, hit(lost), hit(hit(lost))].into_iter().zip(weights)))
    }

    fn score(&self, lost: &[u32]) -> Fraction {
        match self.objective {
            Objective::All => whole(lost.iter().zip(&self.targets).all(|(lost, (wounds, _))| lost == wounds).into()),
            Objective::Worth => {
                (0..lost.len()).map(|target| self.worth(target, self.state(target, lost[target]))).sum()
            }
        }
    }

    fn state(&self, target: usize, lost: u32) -> usize {
        match lost {
            0 => FRESH,
            _ if lost == self.targets[target].0 => GONE,
            _ => lost as usize + 1,
        }
    }

    fn mean_after(
        &self,
        (attacker, target): (usize, usize),
        lost: &[u32],
        then: &dyn Fn(&[u32]) -> Fraction,
    ) -> Option<Fraction> {
        let next = self.after(attacker, target, lost[target])?;
        let each = next.iter().map(|(&now, weight)| {
            let mut lost = lost.to_vec();
            lost[target] = now;
            then(&lost) * fraction(weight.clone(), next.denominator())
        });
        Some(each.sum())
    }

    fn moves(&self, left: &[usize]) -> Vec<((usize, usize), Vec<usize>)> {
        let others = |attacker| left.iter().copied().filter(|&other| other != attacker).collect();
        left.iter().flat_map(|&it| (0..self.targets.len()).map(move |target| ((it, target), others(it)))).collect()
    }

    fn best(&self, left: &[usize], lost: &[u32]) -> Fraction {
        let values = self
            .moves(left)
            .into_iter()
            .filter_map(|(made, rest)| self.mean_after(made, lost, &|it| self.best(&rest, it)));
        values.max().unwrap_or_else(|| self.score(lost))
    }

    fn fixed(&self, plan: &[(usize, usize)], lost: &[u32]) -> Fraction {
        let Some((&made, rest)) = plan.split_first() else { return self.score(lost) };
        self.mean_after(made, lost, &|lost| self.fixed(rest, lost)).unwrap_or_else(|| self.fixed(rest, lost))
    }

    fn best_fixed(&self, plan: &[(usize, usize)], left: &[usize]) -> Fraction {
        let values = self.moves(left).into_iter().map(|(made, rest)| self.best_fixed(&[plan, &[made]].concat(), &rest));
        values.max().unwrap_or_else(|| self.fixed(plan, &vec![0; self.targets.len()]))
    }
}

impl Field for Toy {
    fn objective(&self) -> Objective {
        self.objective
    }

    fn attackers(&self) -> usize {
        self.attackers.len()
    }

    fn targets(&self) -> usize {
        self.targets.len()
    }

    fn are_alike(&self, one: usize, other: usize) -> bool {
        self.attackers[one] == self.attackers[other]
    }

    fn attack(&mut self, attacker: usize, target: usize, state: usize) -> Result<Option<Rc<Dist<usize>>>, Refusal> {
        let next = self.after(attacker, target, self.lost(target, state));
        Ok(next.map(|next| Rc::new(next.map(|&lost| self.state(target, lost)))))
    }

    fn lost(&self, target: usize, state: usize) -> u32 {
        if state == GONE { self.targets[target].0 } else { state.saturating_sub(1) as u32 }
    }

    fn worth(&self, target: usize, state: usize) -> Fraction {
        let (wounds, cost) = self.targets[target];
        match self.objective {
            Objective::Worth if self.counts_wounds || state == GONE => {
                whole(cost * i64::from(self.lost(target, state))) / whole(wounds.into())
            }
            _ => Fraction::zero(),
        }
    }
}

fn toys(attackers: std::ops::Range<usize>, targets: std::ops::Range<usize>) -> impl Strategy<Value = Toy> {
    (targets, 0..3).prop_flat_map(move |(targets, by)| {
        let shot = prop::option::weighted(0.85, (prop::array::uniform3(1..4u32), 1..3u32));
        let attackers = prop::collection::vec(
            (prop::collection::vec(shot, targets), prop::bool::weighted(0.25)),
            attackers.clone(),
        );
        (prop::collection::vec((1..6u32, 1..4i64), targets), attackers).prop_map(move |(targets, drawn)| {
            let attackers =
                drawn.iter().map(|(own, is_twin)| if *is_twin { drawn[0].0.clone() } else { own.clone() }).collect();
            let objective = if by == 0 { Objective::All } else { Objective::Worth };
            Toy { objective, counts_wounds: by == 1, targets, attackers }
        })
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_best_plans_equal_those_of_trying_everything(mut toy in prop_oneof![toys(1..5, 1..3), toys(5..6, 1..2), toys(1..4, 3..4), toys(1..3, 5..8)]) {
        let (everyone, fresh) = (Vec::from_iter(0..toy.attackers.len()), vec![0; toy.targets.len()]);
        let found = allot(&mut toy, &Budget::request()).unwrap();
        prop_assert!(found.is_best);
        prop_assert_eq!(&found.value, &toy.best(&everyone, &fresh));
        prop_assert_eq!(&found.declared_value, &toy.best_fixed(&[], &everyone));
        if toy.objective == Objective::Worth && !toy.counts_wounds {
            let by_kills: Fraction = found.kills.iter().zip(&toy.targets).map(|(kill, (_, cost))| kill * whole(*cost)).sum();
            prop_assert_eq!(by_kills, found.value);
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_plan_in_groups_is_worth_what_its_groups_are(mut toy in toys(11..12, 9..10)) {
        let found = allot(&mut toy, &Budget::request()).unwrap();
        prop_assert!(!found.is_best && found.value >= found.declared_value);
        let mut used = Vec::from_iter(found.groups.iter().flat_map(|(group, _)| group.attackers.clone()));
        used.sort_unstable();
        prop_assert_eq!(used, Vec::from_iter(0..toy.attackers.len()));
        let alone = |(group, _): &(Group, _)| {
            let attackers = group.attackers.iter().map(|&it| group.targets.iter().map(|&at| toy.attackers[it][at]).collect());
            let mut part = Toy { attackers: attackers.collect(), targets: group.targets.iter().map(|&it| toy.targets[it]).collect(), ..toy.clone() };
            allot(&mut part, &Budget::request()).unwrap().value
        };
        let wanted = match toy.objective {
            Objective::Worth => found.groups.iter().map(alone).sum(),
            Objective::All if found.kills.iter().any(Zero::is_zero) => Fraction::zero(),
            Objective::All => found.groups.iter().map(alone).fold(Fraction::one(), |all, own| all * own),
        };
        prop_assert_eq!(found.value, wanted);
    }
}
