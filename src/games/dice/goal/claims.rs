//! Claims about a roll, and whether it meets them.

use crate::engine::sums::Feature;
use crate::line::{Comparison, Formula, Relation};

/// A number that a roll comes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    /// The total, the successes, the margin or the damage.
    Result,
    Faces(Feature),
    Hits,
    Crits,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    Compare(Quantity, Comparison),
    Odd,
    Even,
    FullHouse,
}

/// A claim, with its canonical spelling.
#[derive(Debug, Clone)]
pub struct Aim {
    pub claim: Claim,
    pub spelled: String,
}

#[derive(Debug, Clone)]
pub struct DiceGoal(pub Formula<Aim>);

impl Aim {
    pub fn at_result(wanted: Comparison) -> Self {
        Self { claim: Claim::Compare(Quantity::Result, wanted), spelled: wanted.to_string() }
    }
}

impl Claim {
    fn comparisons(self) -> Vec<(Quantity, Comparison)> {
        let sets = |size, least| (Quantity::Faces(Feature::Sets(size)), Comparison::new(Relation::AtLeast, least));
        match self {
            Self::Compare(quantity, wanted) => vec![(quantity, wanted)],
            // The three of a kind is one of the two pairs.
            Self::FullHouse => vec![sets(3, 1), sets(2, 2)],
            Self::Odd | Self::Even => Vec::new(),
        }
    }

    fn holds(self, value: &impl Fn(Quantity) -> i64) -> bool {
        match self {
            Self::Compare(quantity, wanted) => wanted.holds(value(quantity)),
            Self::Odd => value(Quantity::Result) % 2 != 0,
            Self::Even => value(Quantity::Result) % 2 == 0,
            Self::FullHouse => self.comparisons().into_iter().all(|(quantity, wanted)| wanted.holds(value(quantity))),
        }
    }

    /// What a chart of it shows.
    fn quantity(self) -> Quantity {
        match self {
            Self::Compare(quantity, _) => quantity,
            Self::Odd | Self::Even => Quantity::Result,
            Self::FullHouse => Quantity::Faces(Feature::LargestSet),
        }
    }
}

impl DiceGoal {
    pub fn is_met(&self, value: impl Fn(Quantity) -> i64) -> bool {
        self.0.holds(&|aim| aim.claim.holds(&value))
    }

    /// Whether dice with this `total` and these kept `faces` meet it.
    pub fn is_met_by(&self, total: i64, faces: &[i64]) -> bool {
        self.is_met(|quantity| quantity.of(total, faces))
    }

    pub(super) fn claims(&self) -> impl Iterator<Item = Claim> {
        self.0.parts().into_iter().map(|aim| aim.claim)
    }

    /// What the answer's mean and chart are of: the result if the goal names it, and otherwise the first that it names.
    pub fn lead(&self) -> Quantity {
        let named: Vec<Quantity> = self.claims().map(Claim::quantity).collect();
        if named.contains(&Quantity::Result) { Quantity::Result } else { named[0] }
    }

    /// From this value of `quantity` upward, the goal is met or missed alike.
    pub fn settled_at(&self, quantity: Quantity) -> u32 {
        let own = self.claims().flat_map(Claim::comparisons).filter(|(compared, _)| *compared == quantity);
        own.map(|(_, wanted)| wanted.settled_at()).max().unwrap_or(0)
    }

    /// Each feature that it or its lead reads.
    pub fn features(&self) -> Vec<Feature> {
        let compared = self.claims().flat_map(Claim::comparisons).map(|(quantity, _)| quantity);
        let mut features = Vec::new();
        for quantity in [self.lead()].into_iter().chain(compared) {
            if let Quantity::Faces(feature) = quantity
                && !features.contains(&feature)
            {
                features.push(feature);
            }
        }
        features
    }

    /// Whether more of `quantity` can only help, or only harm. `None` if it may do either, or is not named.
    pub fn wants_high(&self, quantity: Quantity) -> Option<bool> {
        let about = self.0.wanted_parts().into_iter().filter(|(aim, _)| aim.claim.quantity() == quantity);
        let mut each = about.map(|(aim, is_wanted)| match aim.claim {
            Claim::Compare(_, wanted) => wanted.wants_high().map(|is_high| is_high == is_wanted),
            _ => None,
        });
        let first = each.next()??;
        each.all(|other| other == Some(first)).then_some(first)
    }

    /// Its one comparison of the result, if that is all of it.
    pub fn as_comparison(&self) -> Option<Comparison> {
        match self.0 {
            Formula::Part(Aim { claim: Claim::Compare(Quantity::Result, wanted), .. }) => Some(wanted),
            _ => None,
        }
    }

    pub fn spelled(&self) -> String {
        self.0.written(&|aim| aim.spelled.clone())
    }
}

impl Quantity {
    /// Its value for dice that are no attack.
    pub fn of(self, total: i64, faces: &[i64]) -> i64 {
        if let Self::Faces(feature) = self { feature.of(faces).into() } else { total }
    }
}
