//! A weapon or a target's defence, with what protects its bearer.

use std::collections::BTreeSet;

use crate::engine::graded::{Grade, GradedDice, Grades, Hand};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Balanced,
    Ceaseless,
    Relentless,
    Punishing,
    Rending,
    Severe,
    Brutal,
    Shock,
}

/// What the first cover save may be.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Cover {
    #[default]
    Normal,
    Critical,
    /// One critical or two normals.
    Improved,
}

/// How many dice may be retained as one grade better.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Promotion {
    pub failures: u8,
    pub normals: u8,
}

/// Takes damage off each die that lands.
#[derive(Clone, Copy, PartialEq)]
pub struct Reduction {
    pub amount: u8,
    /// It takes no die below this.
    pub minimum: u8,
    pub is_only_normal: bool,
    /// What a d6 needs, if one is rolled for each die.
    pub needed: Option<u8>,
}

/// In the order in which they apply. At most one is rolled for.
#[derive(Clone, Default, PartialEq)]
pub struct Reductions(pub Vec<Reduction>);

/// It has only the rules that can matter.
#[derive(Clone, Default, PartialEq)]
pub struct Profile {
    pub roll: GradedDice,
    /// By grade.
    pub damage: [u8; 3],
    pub devastating: u8,
    /// Without a critical, and with one.
    pub piercing: [u8; 2],
    pub rules: BTreeSet<Rule>,
    pub promotion: Promotion,
    pub cover: Cover,
    /// How much of the enemy's Piercing does not count.
    pub piercing_ignored: u8,
    /// Of the enemy's damage.
    pub reductions: Reductions,
}

impl Profile {
    pub fn has(&self, rule: Rule) -> bool {
        self.rules.contains(&rule)
    }

    /// Of a finished hand. A die is retained only once, so Rending can raise neither an unrolled die nor Punishing's.
    pub fn retained(&self, hand: &Hand, is_obscured: bool) -> Grades {
        let [failures, rolled, crits] = hand.settled;
        let normals = rolled + hand.unrolled;
        if is_obscured {
            return [0, (normals + crits).saturating_sub(1), 0];
        }
        let (rule, raisable) = if crits > 0 { (Rule::Rending, rolled) } else { (Rule::Severe, normals) };
        let raised = u8::from(self.has(rule) && raisable > 0);
        [0, normals - raised + u8::from(crits > 0 && failures > 0 && self.has(Rule::Punishing)), crits + raised]
    }
}

impl Reductions {
    /// What one die of `weapon` does, by whether the d6 for it is passed.
    pub fn damage(&self, weapon: &Profile, grade: Grade, is_passed: bool) -> u8 {
        let mut damage = weapon.damage[grade as usize];
        for each in &self.0 {
            if (grade == Grade::Normal || !each.is_only_normal) && (is_passed || each.needed.is_none()) {
                damage -= each.amount.min(damage.saturating_sub(each.minimum));
            }
        }
        damage
    }

    /// What a normal and a critical do when the d6 fails, and when it is passed.
    pub fn table(&self, weapon: &Profile) -> [[u8; 2]; 2] {
        [false, true].map(|is_passed| [Grade::Normal, Grade::Critical].map(|it| self.damage(weapon, it, is_passed)))
    }

    /// The d6 of the one that is rolled for.
    pub fn roll(&self) -> Option<GradedDice> {
        let needed = self.0.iter().find_map(|each| each.needed)?;
        Some(GradedDice { needed, critical: needed, ..GradedDice::default() })
    }
}
