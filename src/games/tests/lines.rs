//! Lines made from a game's own examples and word tables, the same on every run.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::engine::{Listing, Table};
use crate::exact::{Budget, DiceSource, MILLISECOND};
use crate::testing::try_read;

/// A line is small if its dice can fall in no more ways than this.
pub const MOST_FALLS: usize = 1_300;
const MOST_WORK: u64 = 5 * MILLISECOND;

pub struct Lines {
    game: &'static Listing,
    words: Vec<String>,
    rng: StdRng,
}

/// Random faces, with the number of ways in which those drawn could have fallen.
struct Probe<'a> {
    rng: &'a mut StdRng,
    falls: usize,
}

impl DiceSource for Probe<'_> {
    fn draw(&mut self, sides: u32) -> u32 {
        self.falls = self.falls.saturating_mul(sides as usize);
        self.rng.random_range(0..sides)
    }
}

impl Lines {
    pub fn of(game: &'static Listing) -> Self {
        let words = (game.glossary)().into_iter().flat_map(|chapter| chapter.entries).map(|entry| entry.example);
        Self { game, words: words.collect(), rng: StdRng::seed_from_u64(0xD1CE) }
    }

    /// One of the examples, cut down a little and with some words added. It is quick to answer.
    pub fn any(&mut self) -> String {
        loop {
            let mut line = self.example();
            for _ in 0..4 {
                line = self.tried(line, Self::shrunk);
            }
            let line = self.extended(line);
            let (question, budget) = (try_read(&line).unwrap().1.question, Budget::request());
            if budget.within(MOST_WORK, || question.odds(&budget)).is_ok() {
                return line;
            }
        }
    }

    /// One that seems to be small, and has dice.
    pub fn small(&mut self) -> String {
        loop {
            let mut line = self.example();
            for _ in 0..60 {
                if self.falls(&line) <= MOST_FALLS {
                    break;
                }
                line = self.tried(line, Self::shrunk);
            }
            let line = self.extended(line);
            if (2..=MOST_FALLS).contains(&self.falls(&line)) {
                return line;
            }
        }
    }

    fn example(&mut self) -> String {
        let example = self.game.examples.choose(&mut self.rng).unwrap().0;
        let edition = self.rng.random_range(0..self.game.dialect.editions.len().max(1));
        let name = self.game.dialect.names.first().unwrap_or(&"");
        let in_edition = self.game.prefix(edition) + example.strip_prefix(name).unwrap_or(example).trim_start();
        if try_read(&in_edition).is_ok() { in_edition } else { example.to_owned() }
    }

    /// The most ways to fall that a few rolls meet.
    fn falls(&mut self, line: &str) -> usize {
        let (question, budget) = (try_read(line).unwrap().1.question, Budget::request());
        let mut most = 0;
        for _ in 0..6 {
            let mut probe = Probe { rng: &mut self.rng, falls: 1 };
            let mut table = Table::with_best_play(&mut probe);
            let is_small = budget.within(MOST_WORK, || question.roll(&mut table, &budget)).is_ok()
                && table.best_play_lasts.is_none();
            most = most.max(if is_small { probe.falls } else { usize::MAX });
            if most > MOST_FALLS {
                break;
            }
        }
        most
    }

    /// `line` after the first of a few edits that leaves it a line of this game.
    fn tried(&mut self, line: String, edit: fn(&mut Self, &str) -> String) -> String {
        let name = self.game.dialect.names.first().unwrap_or(&"");
        let mut edited = (0..6).map(|_| edit(self, &line));
        edited.find(|edited| edited.starts_with(name) && try_read(edited).is_ok()).unwrap_or(line)
    }

    fn extended(&mut self, mut line: String) -> String {
        for _ in 0..self.rng.random_range(1..=3) {
            line = self.tried(line, Self::with_word);
        }
        line
    }

    /// Takes out a few words, or lowers a number.
    fn shrunk(&mut self, line: &str) -> String {
        let mut words: Vec<String> = line.split(' ').map(str::to_owned).collect();
        let at = self.rng.random_range(0..words.len());
        match words[at].find(|c: char| c.is_ascii_digit()) {
            Some(start) if self.rng.random() => {
                let digits = words[at][start..].chars().take_while(char::is_ascii_digit).count();
                words[at].replace_range(start..start + digits, ["1", "1", "2"].choose(&mut self.rng).unwrap());
            }
            _ => drop(words.drain(at..words.len().min(at + self.rng.random_range(1..=6)))),
        }
        words.join(" ")
    }

    /// Adds a word of the tables to the end of one part of the line, or as a new part.
    fn with_word(&mut self, line: &str) -> String {
        let word = self.words.choose(&mut self.rng).unwrap();
        let ends = [" then ", " vs ", " for "].into_iter().filter_map(|keyword| line.find(keyword));
        let ends: Vec<usize> = ends.chain([line.len()]).collect();
        let (before, after) = line.split_at(*ends.choose(&mut self.rng).unwrap());
        let joiner = [", ", ", ", ", ", ", ", " + ", " then ", " vs ", " for "].choose(&mut self.rng).unwrap();
        format!("{before}{joiner}{word}{after}")
    }
}
