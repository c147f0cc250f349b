//! The tests that a unit takes for its Hazardous weapons, once it has attacked.

use super::problem::Problem;
use crate::exact::DiceSource;
use crate::games::datasheet_of;
use crate::report::number::counted;
use crate::report::{RolledDie, Step, Verdict};

/// One die for each such weapon. Typed stats do not say how many weapons they are, so only a list's unit has any.
pub(super) fn tests(problem: &Problem, dice: &mut dyn DiceSource) -> Option<Step> {
    let sheet = datasheet_of(problem.game).filter(|_| problem.heading.typed.is_some() && !problem.lineup.is_fight())?;
    let hazardous =
        problem.lineup.attacks.iter().filter(|attack| attack.section.words().any(|word| sheet.is_hazardous(word)));
    let count: u32 = hazardous.map(|attack| attack.repeat).sum();
    let (fails_on, harm) = (sheet.hazard.as_ref()?.test)(problem.lineup.edition);
    let rolled = |face: u32| {
        let verdict = if face <= fails_on { Verdict::Failure } else { Verdict::Success };
        RolledDie { verdict: Some(verdict), ..RolledDie::d6(face as u8) }
    };
    let faces: Vec<u32> = (0..count).map(|_| dice.draw(6) + 1).collect();
    let result = match faces.iter().filter(|&&face| face <= fails_on).count() {
        0 => "all passed".to_owned(),
        failed => format!("{}, each for {harm}", counted(failed, "failure", "failures")),
    };
    (count > 0)
        .then(|| Step::new(format!("Hazardous {}+", fails_on + 1), faces.into_iter().map(rolled).collect(), result))
}
