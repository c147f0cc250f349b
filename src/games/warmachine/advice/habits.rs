//! Fits a yes-or-no decision of best play with the one condition that predicts it best.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::exact::{Fraction, fraction};

use crate::games::warmachine::fight::Fight;
use crate::games::warmachine::position::{Phase, Position};
use crate::games::warmachine::solve::Decision;
use crate::report::number::counted;

/// Something that a player can see at the table. Earlier ones are preferred when they predict as well.
#[derive(Clone, Copy)]
enum Sign {
    Total,
    Lethal,
    Hopeless,
    Incoming,
    Critical,
    Weapon,
    Bought,
    Helpless,
    Focus,
    Boxes,
    OddFocus,
}

impl Sign {
    const ALL: [Self; 11] = [
        Self::Total,
        Self::Lethal,
        Self::Hopeless,
        Self::Incoming,
        Self::Critical,
        Self::Weapon,
        Self::Bought,
        Self::Helpless,
        Self::Focus,
        Self::Boxes,
        Self::OddFocus,
    ];

    fn value(self, fight: &Fight, at: &Position) -> u32 {
        match (self, at.phase) {
            (Self::Total, Phase::DamageRolled { total, .. }) => total.into(),
            (Self::Lethal, Phase::Wounded { damage }) => fight.boxes_left(at).is_some_and(|left| damage >= left).into(),
            (Self::Hopeless, Phase::Wounded { damage }) => (fight.warded(damage) > 0).into(),
            (Self::Incoming, Phase::Wounded { damage }) => damage - fight.warded(damage),
            // Part of the damage is already marked, so these are not the boxes that a player sees.
            (Self::Boxes, Phase::Wounded { .. }) => 0,
            (Self::Total | Self::Lethal | Self::Hopeless | Self::Incoming, _) => 0,
            (Self::Critical, _) => at.critical.into(),
            (Self::Weapon, _) => fight.weapons[usize::from(at.weapon)].again.into(),
            (Self::Bought, _) => fight.turns[usize::from(at.turn)].weapon.is_none().into(),
            (Self::Helpless, _) => at.stance.is_helpless().into(),
            (Self::Focus, _) => at.focus.into(),
            (Self::Boxes, _) => fight.boxes_left(at).unwrap_or(0),
            (Self::OddFocus, _) => (at.focus % 2).into(),
        }
    }

    fn words(self, fight: &Fight, test: Test, currency: &str) -> String {
        let (Test::AtLeast(value) | Test::AtMost(value) | Test::Is(value)) = test;
        let is_high = matches!(test, Test::AtLeast(_));
        let either = |high: &str, low: &str| if is_high { high } else { low }.to_owned();
        match self {
            Self::Total => format!("on dice of {value} or {}", either("more", "less")),
            Self::Lethal => either("when it would be lethal", "unless it would be lethal"),
            Self::Hopeless => either("when it is lethal anyway", "unless it is lethal anyway"),
            Self::Incoming => format!("against {value} or {} damage", either("more", "less")),
            Self::Critical => either("after a critical", "without a critical"),
            Self::Weapon => format!("with {}", fight.weapons[value as usize].name),
            Self::Bought => either("on bought attacks", "on initial attacks"),
            Self::Helpless => either("once the target is down", "until the target is down"),
            Self::Focus if value == 1 && !is_high => format!("with the last {currency}"),
            Self::Focus => format!("with {value} or {} {currency} left", either("more", "less")),
            Self::Boxes => {
                format!("when the target has {} {}", either("at least", "at most"), counted(value, "box", "boxes"))
            }
            Self::OddFocus => format!("when the {currency} left is {}", either("odd", "even")),
        }
    }
}

#[derive(Clone, Copy)]
enum Test {
    AtLeast(u32),
    AtMost(u32),
    Is(u32),
}

pub struct Habit {
    /// How often the answer is yes, of the times that the question comes up.
    pub share: Fraction,
    /// When to say yes, and how often best play agrees. `None` if no sign beats a constant answer.
    pub condition: Option<(String, Fraction)>,
}

/// The weight of no and of yes.
type Votes = [BigUint; 2];

impl Habit {
    /// How many times each decision's weight is added up.
    pub const PASSES: u64 = Sign::ALL.len() as u64 + 1;

    /// `None` if the question never comes up.
    pub fn of(fight: &Fight, answers: &[(&Decision, bool)]) -> Option<Self> {
        let currency = fight.model(&answers.first()?.0.at).currency.name();
        let mut all = Votes::default();
        answers.iter().for_each(|(decision, yes)| all[usize::from(*yes)] += &decision.weight);
        let total = &all[0] + &all[1];
        let (mut most_right, mut condition) = (all.iter().max()?.clone(), None);
        for sign in Sign::ALL.into_iter().filter(|_| !all.iter().any(BigUint::is_zero)) {
            let mut votes = BTreeMap::<u32, Votes>::new();
            for (decision, yes) in answers {
                votes.entry(sign.value(fight, &decision.at)).or_default()[usize::from(*yes)] += &decision.weight;
            }
            for (test, [no, yes]) in tests(sign, votes, &all) {
                let right = yes + &all[0] - no;
                if right > most_right {
                    (most_right, condition) = (right, Some((sign, test)));
                }
            }
        }
        let condition = condition.map(|(sign, test)| (sign.words(fight, test, currency), fraction(most_right, &total)));
        Some(Self { share: fraction(all[1].clone(), &total), condition })
    }
}

/// Each test of a sign, with the votes of the decisions that pass it.
fn tests(sign: Sign, votes: BTreeMap<u32, Votes>, all: &Votes) -> Vec<(Test, Votes)> {
    if matches!(sign, Sign::Weapon) {
        return votes.into_iter().map(|(weapon, votes)| (Test::Is(weapon), votes)).collect();
    }
    let (mut tests, mut below) = (Vec::new(), Votes::default());
    for (value, [no, yes]) in votes {
        tests.push((Test::AtLeast(value), [&all[0] - &below[0], &all[1] - &below[1]]));
        below = [no + &below[0], yes + &below[1]];
        tests.push((Test::AtMost(value), below.clone()));
    }
    tests
}
