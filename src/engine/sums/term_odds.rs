//! The distribution of one pool of equal dice.

use super::rules::{Faces, passes_any};
use super::syntax::{DiceTerm, TermModifier};
use crate::exact::{Budget, Dist, Exhausted};
use crate::line::{Comparison, Refusal};

pub struct TermOdds<'a> {
    pub pool: &'a DiceTerm,
    pub faces: Faces<'a>,
    /// A die just rolled. Rerolls and explosions roll these, untouched by earlier modifiers.
    pub fresh: Dist,
    pub budget: &'a Budget,
}

impl<'a> TermOdds<'a> {
    pub fn new(pool: &'a DiceTerm, sides: i64, budget: &'a Budget) -> Result<Self, Refusal> {
        Ok(Self::of_faces(pool, pool.faces(sides)?, budget)?)
    }

    pub fn of_faces(pool: &'a DiceTerm, faces: Faces<'a>, budget: &'a Budget) -> Result<Self, Exhausted> {
        let fresh = faces.dist(budget)?;
        Ok(Self { pool, faces, fresh, budget })
    }

    /// What one die adds to a pool with no keeps or drops, counting the dice that it explodes into.
    pub fn one_die(&self) -> Result<Dist, Exhausted> {
        Ok(self.tally(self.fresh.clone(), &self.pool.modifiers)?.simplified())
    }

    /// What a die that shows `face` scores after `modifiers`, none of which selects.
    pub fn tally(&self, mut face: Dist, mut modifiers: &[TermModifier]) -> Result<Dist, Exhausted> {
        while let Some(&modifier) = modifiers.split_off_first() {
            if let TermModifier::Explode { when, compound: false, most } = modifier {
                return self.chain(&face, self.faces.explodes(when), most, |part| self.tally(part, modifiers));
            }
            face = self.changed(face, modifier)?;
        }
        Ok(if self.pool.counts() { face.map(|&face| self.pool.score(face)) } else { face })
    }

    /// A die's value after a reroll, a limit or a compounding explosion.
    pub fn changed(&self, face: Dist, modifier: TermModifier) -> Result<Dist, Exhausted> {
        let changed = match modifier {
            TermModifier::Reroll { when, repeatedly, place } => {
                face.whether(|&face| when.holds(face)).and_then(self.budget, |&rerolls| {
                    Ok::<_, Exhausted>(match (rerolls, repeatedly) {
                        (false, _) => face.given(|&face| !when.holds(face)),
                        (true, false) => self.fresh.clone(),
                        (true, true) => {
                            let barred = self.pool.barred(place);
                            self.fresh.given(|&face| !passes_any(&barred, face))
                        }
                    })
                })?
            }
            TermModifier::Explode { when, compound: true, most } => {
                self.chain(&face, self.faces.explodes(when), most, Ok)?
            }
            TermModifier::Limit(end, limit) => face.map(|&face| end.limited(face, limit)),
            _ => face,
        };
        Ok(changed.simplified())
    }

    /// The sum of `worth` over a die and the dice that it explodes into, up to `most` of them.
    fn chain(
        &self,
        first: &Dist,
        when: Comparison,
        most: u32,
        worth: impl Fn(Dist) -> Result<Dist, Exhausted>,
    ) -> Result<Dist, Exhausted> {
        let roll = |face: &Dist, further: &Dist| {
            face.whether(|&face| when.holds(face)).and_then(self.budget, |&explodes| {
                let own = worth(face.given(|&face| when.holds(face) == explodes))?;
                if explodes { own.plus(further, self.budget) } else { Ok(own) }
            })
        };
        let further = (0..most).try_fold(Dist::certain(0), |further, _| roll(&self.fresh, &further))?;
        roll(first, &further)
    }
}
