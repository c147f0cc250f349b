//! Puts the spending of a reroll or another reserve to its player, or else makes the choice.

use super::VolleyRoller;
use crate::engine::table::Stop;
use crate::engine::volley::piles::Pile;
use crate::engine::volley::plan::unrolled;
use crate::engine::volley::reserves::{Once, Spender};
use crate::engine::volley::solve::Review;
use crate::exact::Fraction;
use crate::report::number::{capitalised, listed};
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

impl Candidate {
    /// The damage dice of `review`. In simple play they are the `unweighed`, as each roll's place and a face.
    pub fn of_damage(review: Option<&Review>, mut unweighed: Vec<(usize, u32)>, sides: u32) -> Vec<Self> {
        unweighed.sort_unstable();
        unweighed.dedup();
        let dice = review.map_or(&unweighed, |review| &review.dice);
        dice.iter().map(|&(roll, face)| Self { roll, face, is_poor: 2 * face <= sides }).collect()
    }
}

/// One thing to spend, as a player sees it.
struct Use {
    spender: Spender,
    words: String,
    face: Option<u32>,
}

/// A choice of one use, or of none.
struct Dilemma<'a> {
    /// `None` in simple play. Otherwise its options follow `uses`.
    review: Option<&'a Review>,
    /// At least one, and all of one side.
    uses: Vec<Use>,
    /// The words for none.
    passing: &'static str,
    position: &'a str,
    /// The places of the uses as simple play ranks them.
    simply: Vec<Option<usize>>,
}

/// The place of the use to make, if any, with what the line is then worth.
type Ranking = Vec<(Option<usize>, Option<Fraction>)>;

impl VolleyRoller<'_, '_> {
    /// Spends a reroll if that is chosen, and gives the place of its candidate. Simple play rerolls the lowest die if
    /// that is poor.
    pub(super) fn pick_reroll(
        &mut self,
        review: Option<&Review>,
        spender: Spender,
        candidates: &[Candidate],
        position: &str,
    ) -> Result<Option<usize>, Stop> {
        let reroll = |&Candidate { roll, face, .. }: &Candidate| {
            // Damage dice that show the same are told apart by their attacks, since excess damage is lost.
            let die = match candidates.iter().filter(|other| other.face == face).count() {
                1 => format!("a {face}"),
                _ => format!("the {face} of damage roll {}", roll + 1),
            };
            Use { spender, words: format!("reroll {die} ({})", self.name_of(spender)), face: Some(face) }
        };
        let mut places = Vec::from_iter(0..candidates.len());
        places.sort_by_key(|&place| candidates[place].face);
        let poor = places.iter().take_while(|&&place| candidates[place].is_poor).count();
        let mut simply: Vec<Option<usize>> = places.into_iter().map(Some).collect();
        simply.insert(poor, None);
        let uses = candidates.iter().map(reroll).collect();
        self.decide(&Dilemma { review, uses, passing: "keep the dice", position, simply })
    }

    /// Spends one of `offers` on a die or an attack of `pile`, if that is chosen. Simple play takes the first.
    pub(super) fn pick_reserve(
        &mut self,
        review: Option<&Review>,
        offers: &[Once],
        pile: Pile,
        position: &str,
    ) -> Result<Option<Once>, Stop> {
        let barrage = self.barrage;
        let spending = |&once: &Once| Use {
            spender: Spender::Once(once),
            words: format!("spend {} on {}", barrage.word_for(once), unrolled(pile, once.is_die(), &barrage.names)),
            face: barrage.face_of(once),
        };
        let simply = (0..offers.len()).map(Some).chain([None]).collect();
        let uses = offers.iter().map(spending).collect();
        let chosen = self.decide(&Dilemma { review, uses, passing: "keep it for later", position, simply })?;
        Ok(chosen.map(|place| offers[place]))
    }

    fn name_of(&self, spender: Spender) -> &str {
        match spender {
            Spender::Once(once) => self.barrage.word_for(once),
            Spender::Weapon => "one reroll",
        }
    }

    /// The title of the step in which it is spent.
    pub(super) fn title_of(&self, spender: Spender) -> String {
        match spender.side() {
            Side::Attacker => capitalised(self.name_of(spender)),
            Side::Defender => format!("{}: {}", self.table.defender(), self.name_of(spender)),
        }
    }

    fn decide(&mut self, dilemma: &Dilemma) -> Result<Option<usize>, Stop> {
        let Some(side) = dilemma.uses.first().map(|first| first.spender.side()) else { return Ok(None) };
        let is_asked = self.table.asks(side);
        if is_asked {
            self.tell_run();
        }
        let ranked = self.ranked_by_best_play(dilemma, is_asked).unwrap_or_else(|| {
            self.tell_of_simple_play();
            dilemma.simply.iter().map(|&place| (place, None)).collect()
        });
        let place = if is_asked { self.table.ask(self.choice(dilemma, &ranked, side))? } else { 0 };
        let Some(chosen) = ranked[place].0 else { return Ok(None) };
        self.now.unspent = self.now.unspent.after(dilemma.uses[chosen].spender);
        Ok(Some(chosen))
    }

    /// Only the best, unless a player `is_asked`.
    fn ranked_by_best_play(&mut self, dilemma: &Dilemma, is_asked: bool) -> Option<Ranking> {
        let review = dilemma.review?;
        self.table.by_best_play(self.budget, || {
            if !is_asked {
                return Ok(vec![(self.search.best(review)?, None)]);
            }
            Ok(self.search.ranked(review)?.into_iter().map(|(place, value)| (place, Some(value))).collect())
        })
    }

    fn choice(&self, dilemma: &Dilemma, ranked: &Ranking, side: Side) -> Choice {
        let moves = ranked.iter().map(|(place, value)| {
            let made = place.map(|place| &dilemma.uses[place]);
            let words = made.map_or(dilemma.passing, |made| &made.words).to_owned();
            Move {
                id: words.clone(),
                group: capitalised(self.name_of(made.unwrap_or(&dilemma.uses[0]).spender)),
                words,
                value: value.clone(),
                tie_break: None,
                passes: place.is_none(),
                dice: Vec::new(),
                picture: made.and_then(|made| made.face).map(|face| FacePicture::pips(face as u8)),
            }
        });
        let mut names: Vec<String> = dilemma.uses.iter().map(|it| self.name_of(it.spender).to_owned()).collect();
        names.dedup();
        let position = format!("{}; {} unspent", dilemma.position, listed(names));
        Choice {
            side,
            dice: Vec::new(),
            dice_words: String::new(),
            position,
            moves: moves.collect(),
            values_mishap: false,
        }
    }
}
