//! Puts the reroll of one die to its player, or else makes the choice.

use super::{POLICY, VolleyRoller};
use crate::engine::table::Stop;
use crate::engine::volley::solve::Review;
use crate::exact::Fraction;
use crate::report::number::capitalised;
use crate::report::{Choice, FacePicture, Move, Side};

/// One die that could be rerolled.
#[derive(Clone, Copy)]
pub struct Candidate {
    /// The place of its roll among several of damage.
    pub roll: usize,
    pub face: u32,
    /// Whether it has failed, or is in the lower half of its faces.
    pub is_poor: bool,
}

/// A choice of one die to reroll, as a player sees it.
pub struct Dilemma {
    /// `None` in simple play. Otherwise its dice are the candidates.
    pub review: Option<Review>,
    pub side: Side,
    /// Which of the side's two rerolls it would take.
    pub is_first: bool,
    pub candidates: Vec<Candidate>,
    pub position: String,
}

/// The place of the candidate to reroll, if any, with what the line is then worth.
type Ranking = Vec<(Option<usize>, Option<Fraction>)>;

impl Dilemma {
    /// `unweighed` is each roll's place and faces, for the dice that simple play may reroll.
    pub fn of_damage(
        review: Option<Review>,
        mut unweighed: Vec<(usize, u32)>,
        sides: u32,
        has_own_reroll: bool,
        position: String,
    ) -> Self {
        unweighed.sort_unstable();
        unweighed.dedup();
        let dice = review.as_ref().map_or(&unweighed, |review| &review.dice);
        let candidates =
            dice.iter().map(|&(roll, face)| Candidate { roll, face, is_poor: 2 * face <= sides }).collect();
        Self { review, side: Side::Attacker, is_first: has_own_reroll, candidates, position }
    }

    /// Damage dice that show the same are told apart by their attacks, since excess damage is lost.
    fn die_words(&self, place: usize) -> String {
        let Candidate { roll, face, .. } = self.candidates[place];
        match self.candidates.iter().filter(|other| other.face == face).count() {
            1 => format!("a {face}"),
            _ => format!("the {face} of damage roll {}", roll + 1),
        }
    }

    /// Simple play rerolls the lowest die if that is poor.
    fn ranked_simply(&self) -> Ranking {
        let mut places = Vec::from_iter(0..self.candidates.len());
        places.sort_by_key(|&place| self.candidates[place].face);
        let poor = places.iter().take_while(|&&place| self.candidates[place].is_poor).count();
        let mut ranked: Ranking = places.into_iter().map(|place| (Some(place), None)).collect();
        ranked.insert(poor, (None, None));
        ranked
    }
}

impl VolleyRoller<'_, '_> {
    /// Spends the reroll if that is chosen. Gives the place of its candidate, and the title of that step.
    pub(super) fn decide(&mut self, dilemma: &Dilemma) -> Result<Option<(usize, String)>, Stop> {
        let Dilemma { side, is_first, .. } = *dilemma;
        if dilemma.candidates.is_empty() {
            return Ok(None);
        }
        let saves = &self.barrage.save_rerolls;
        let name = match side {
            Side::Attacker if is_first => "one reroll",
            Side::Attacker => self.barrage.names.single_reroll,
            Side::Defender => saves[saves.len() - usize::from(self.now.rerolls.of_saves)],
        };
        let is_asked = self.table.asks(side);
        let ranked = self.ranked_by_best_play(dilemma, is_asked).unwrap_or_else(|| {
            self.table.tell_of_simple_play(POLICY);
            dilemma.ranked_simply()
        });
        let place = if is_asked { self.table.ask(choice(dilemma, &ranked, name))? } else { 0 };
        let Some(chosen) = ranked[place].0 else { return Ok(None) };
        self.now.rerolls = self.now.rerolls.after(side, is_first);
        let title =
            if side == Side::Defender { format!("{}: {name}", self.table.defender()) } else { capitalised(name) };
        Ok(Some((chosen, title)))
    }

    /// Only the best, unless a player `is_asked`.
    fn ranked_by_best_play(&mut self, dilemma: &Dilemma, is_asked: bool) -> Option<Ranking> {
        let review = dilemma.review.as_ref()?;
        self.table.by_best_play(self.budget, || {
            if !is_asked {
                return Ok(vec![(self.search.best(review)?, None)]);
            }
            Ok(self.search.ranked(review)?.into_iter().map(|(place, value)| (place, Some(value))).collect())
        })
    }
}

fn choice(dilemma: &Dilemma, ranked: &Ranking, name: &str) -> Choice {
    let moves = ranked.iter().map(|(place, value)| {
        let words =
            place.map_or("keep the dice".to_owned(), |place| format!("reroll {} ({name})", dilemma.die_words(place)));
        Move {
            id: words.clone(),
            group: capitalised(name),
            words,
            value: value.clone(),
            tie_break: None,
            passes: place.is_none(),
            dice: Vec::new(),
            picture: place.map(|place| FacePicture::pips(dilemma.candidates[place].face as u8)),
        }
    });
    let position = format!("{}; {name} unspent", dilemma.position);
    Choice { side: dilemma.side, dice: Vec::new(), dice_words: String::new(), position, moves: moves.collect() }
}
