//! A stage in which nobody has a choice. Its dice are independent, so their tallies are convolved.

use super::act::{Act, Fate};
use super::dice::{Face, Pool, Tally};
use super::phases::Phases;
use crate::exact::{Budget, Dist, Exhausted};

/// The stage's last phase and the tallies there, if it only ever treats every die alike.
pub fn tallies(phases: &Phases, pool: Pool, budget: &Budget) -> Result<Option<(usize, Dist<Tally>)>, Exhausted> {
    let (mut phase, mut acts) = (0, Vec::new());
    while let Some(turn) = &phases.turns[phase] {
        match &turn.uses[..] {
            [only] if only.acts.iter().all(|act| matches!(act, Act::Every(_))) => {
                acts.extend(&only.acts);
                phase = only.next;
            }
            _ => return Ok(None),
        }
    }

    let tallying = &phases.tallying;
    let after = |act: &Act, shown: Option<Face>| match shown.and_then(|face| act.fates_of(face).next()) {
        None => Dist::certain(shown),
        Some(Fate::Spent | Fate::Cancelled) => Dist::certain(None),
        Some(Fate::Shows(face)) => Dist::certain(Some(face)),
        Some(Fate::Rolled(kind)) => Dist::uniform(tallying.dice.sides(kind).iter().copied().map(Some)),
    };
    let add = |a: &Tally, b: &Tally| a.plus(*b, 1).capped(tallying.figure_caps);
    let mut total = Dist::certain(Tally::default());
    for (face, count) in pool.iter() {
        let mut die = Dist::certain(Some(face));
        for act in &acts {
            die = die.and_then(budget, |&shown| Ok::<_, Exhausted>(after(act, shown)))?;
        }
        let worth = |face: Face| tallying.worth[face.0].capped(tallying.figure_caps);
        let die = die.map(|shown| shown.map(worth).unwrap_or_default());
        let group = (1..count).try_fold(die.clone(), |group, _| group.combine(&die, budget, add))?;
        total = total.combine(&group, budget, add)?;
    }
    Ok(Some((phase, total)))
}
