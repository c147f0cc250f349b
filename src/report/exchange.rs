//! Both sides' losses, where an attack is answered.

use super::number::decimal;
use super::spread::Spread;

/// What one side loses.
#[derive(Debug, Clone)]
pub struct Losses {
    pub damage: Spread,
    /// For a unit of several models, those that are slain.
    pub models: Option<Spread>,
}

#[derive(Debug, Clone)]
pub struct Exchange {
    pub target: Losses,
    pub attacker: Losses,
}

impl Losses {
    pub fn of(damage: Spread) -> Self {
        Self { damage, models: None }
    }

    /// What its players count first.
    pub fn leading(&self) -> &Spread {
        self.models.as_ref().unwrap_or(&self.damage)
    }

    /// "4.82 damage on average, likely 0 to 8 (91%)".
    fn words(&self) -> String {
        let mean = |spread: &Spread| format!("{} {}", decimal(&spread.dist.mean()), spread.name);
        let mut words = format!("{} on average, {}", mean(self.leading()), self.leading().likely_words());
        if self.models.is_some() {
            words += &format!(" · {}", mean(&self.damage));
        }
        words
    }
}

impl Exchange {
    /// Each side's losses under its name, the target's first.
    pub fn sides(&self) -> [(&'static str, &Losses); 2] {
        [("target", &self.target), ("attacker", &self.attacker)]
    }

    /// A sentence for each side.
    pub fn lines(&self) -> [String; 2] {
        self.sides().map(|(name, losses)| format!("The {name}'s losses: {}", losses.words()))
    }
}
