//! Real dice: unbiased draws from a cryptographic generator.

use rand::SeedableRng;
use rand::distr::{Distribution, Uniform};
use rand_chacha::ChaCha20Rng;

use crate::exact::DiceSource;

pub struct RandomDice(ChaCha20Rng);

impl RandomDice {
    /// Seeded by the operating system, by way of the thread's own cryptographic generator.
    pub fn new() -> Self {
        Self::from_seed(rand::random())
    }

    /// Whoever knows the seed knows every roll.
    pub fn from_seed(seed: [u8; 32]) -> Self {
        Self(ChaCha20Rng::from_seed(seed))
    }

    /// The same seed gives the same rolls.
    pub fn seeded(seed: u64) -> Self {
        Self(ChaCha20Rng::seed_from_u64(seed))
    }
}

impl DiceSource for RandomDice {
    fn draw(&mut self, sides: u32) -> u32 {
        // `Uniform` rejects the draws that would favour low faces; `random_range` does not.
        Uniform::new(0, sides).map_or(0, |faces| faces.sample(&mut self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_die_whose_size_would_bias_a_remainder_is_fair() {
        // Taking a 32-bit draw modulo these sides would put half the rolls in the lowest third.
        let (mut dice, sides) = (RandomDice::seeded(1), 3 << 30);
        let low = (0..30_000).filter(|_| dice.draw(sides) < 1 << 30).count();
        assert!((9_600..10_400).contains(&low), "{low}");
    }
}
