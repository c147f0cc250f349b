//! Where rolled faces come from. The caller supplies it, so tests can script every die.

pub trait DiceSource {
    /// One of `0..sides`, each equally likely. `sides` is at least 1.
    fn draw(&mut self, sides: u32) -> u32;
}

impl dyn DiceSource + '_ {
    /// One of the listed faces, of which there is at least one.
    pub fn pick<'a, T>(&mut self, faces: &'a [T]) -> &'a T {
        &faces[self.draw(faces.len() as u32) as usize]
    }
}

#[cfg(test)]
pub mod testing {
    use std::collections::BTreeMap;

    use num_bigint::BigUint;
    use num_integer::Integer;
    use proptest::test_runner::{Config, RngSeed};
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::DiceSource;
    use crate::exact::Dist;

    /// Property tests try the same cases on every run.
    pub fn seeded(cases: u32) -> Config {
        Config {
            cases,
            rng_seed: RngSeed::Fixed(0xD1CE),
            failure_persistence: None,
            max_shrink_time: 20_000,
            ..Config::default()
        }
    }

    /// Shows the given faces in order, counted from 1.
    pub struct Scripted<'a>(pub &'a [u32]);

    impl DiceSource for Scripted<'_> {
        fn draw(&mut self, sides: u32) -> u32 {
            let face = *self.0.split_off_first().expect("the script has a face left");
            assert!((1..=sides).contains(&face), "a d{sides} cannot show {face}");
            face - 1
        }
    }

    /// Falls at random, and alike for one seed.
    pub struct Seeded(ChaCha8Rng);

    impl Seeded {
        pub fn new(seed: u64) -> Self {
            Self(ChaCha8Rng::seed_from_u64(seed))
        }
    }

    impl DiceSource for Seeded {
        fn draw(&mut self, sides: u32) -> u32 {
            self.0.random_range(0..sides)
        }
    }

    /// Replays a prefix of draws, then takes the first face of each further die.
    #[derive(Default)]
    struct Odometer {
        /// Each draw's face and number of sides.
        draws: Vec<(u32, u32)>,
        next: usize,
    }

    impl DiceSource for Odometer {
        fn draw(&mut self, sides: u32) -> u32 {
            if self.next == self.draws.len() {
                self.draws.push((0, sides));
            }
            self.next += 1;
            self.draws[self.next - 1].0
        }
    }

    /// The exact distribution of `play`, found by feeding it every sequence of faces.
    pub fn every_roll<T: Ord + Clone>(play: impl FnMut(&mut dyn DiceSource) -> T) -> Dist<T> {
        every_roll_up_to(usize::MAX, play).expect("there is no limit")
    }

    /// As [`every_roll`], or `None` if there are more than `most` sequences.
    pub fn every_roll_up_to<T: Ord + Clone>(
        most: usize,
        mut play: impl FnMut(&mut dyn DiceSource) -> T,
    ) -> Option<Dist<T>> {
        let mut odometer = Odometer::default();
        let mut counts = BTreeMap::<(T, BigUint), u64>::new();
        for _ in 0..most {
            odometer.next = 0;
            let outcome = play(&mut odometer);
            // Each other face of each die begins another sequence.
            if odometer.draws.iter().map(|&(_, sides)| sides as usize - 1).sum::<usize>() >= most {
                return None;
            }
            let one_in = odometer.draws.iter().map(|&(_, sides)| sides).product();
            *counts.entry((outcome, one_in)).or_default() += 1;
            while odometer.draws.pop_if(|(face, sides)| *face + 1 == *sides).is_some() {}
            let Some((face, _)) = odometer.draws.last_mut() else {
                let all = counts.keys().fold(BigUint::from(1u8), |all, (_, n)| all.lcm(n));
                let weights = counts.into_iter().map(|((t, n), count)| (t, &all / n * count));
                return Some(Dist::weighted(weights));
            };
            *face += 1;
        }
        None
    }
}
