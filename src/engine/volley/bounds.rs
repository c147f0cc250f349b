//! The most that a volley's dice can come to.

use super::piles::{Pile, Piles};
use super::stages::{Volley, VolleyStage};

impl Volley {
    /// The most attacks that one copy can make.
    pub fn most_attacks(&self) -> u32 {
        let rolled =
            |stage: &VolleyStage| self.start[stage.pile] * stage.ways[0].yields(stage.ways[0].sides())[Pile::Attacks];
        self.start[Pile::Attacks] + self.stages.iter().map(rolled).sum::<u32>()
    }

    /// No fewer dice than all of its copies can throw, rerolls apart.
    pub fn most_dice(&self) -> u64 {
        let mut most = Pile::ALL.map(|pile| u64::from(self.start[pile]) * u64::from(self.copies));
        let mut dice = 0;
        for stage in &self.stages {
            let rolled = std::mem::take(&mut most[stage.pile as usize]);
            dice += rolled;
            for pile in Pile::ALL {
                let faces = stage.ways.iter().flat_map(|way| way.faces.iter());
                most[pile as usize] += rolled * u64::from(faces.map(|face| face[pile]).max().unwrap_or(0));
            }
        }
        let wards = self.defences.iter().map(|it| it.ignored_on(Pile::Mortal)).chain([self.ward, self.mortal_ward]);
        let ward_dice = if wards.flatten().next().is_some() { self.damage.bounds().1 } else { 0 };
        dice + most.iter().sum::<u64>() * u64::from(2 + self.damage.dice + ward_dice)
    }

    /// The most attacks of all its copies that can come to their damage.
    pub(super) fn most_blows(&self) -> u64 {
        // For one of each pile, from the last back.
        let mut each = Pile::ALL.map(|pile| u64::from(Pile::LANDING.contains(&pile) && pile != Pile::Mortal));
        let of = |piles: &Piles, each: &[u64]| -> u64 {
            Pile::ALL.iter().zip(each).map(|(&pile, blows)| u64::from(piles[pile]) * blows).sum()
        };
        for stage in self.stages.iter().rev() {
            let faces = stage.ways.iter().flat_map(|way| way.faces.iter());
            each[stage.pile as usize] = faces.map(|face| of(face, &each)).max().unwrap_or(0);
        }
        of(&self.start, &each) * u64::from(self.copies)
    }
}
