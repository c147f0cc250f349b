//! Which lines a run covers.

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Game {
    Dice,
    Armada,
    Xwing,
    #[value(name = "40k")]
    Warhammer,
    Warmachine,
    Dba,
    Heroscape,
    Bloodbowl,
    Sigmar,
    #[value(alias = "kt")]
    Killteam,
    Legion,
}

impl Game {
    /// Every line of the benchmarks opens with its game's name as the flag spells it, or with none.
    pub fn of(line: &str) -> Self {
        let first_word = line.split(' ').next().unwrap_or_default();
        Self::from_str(first_word, false).unwrap_or(Self::Dice)
    }
}

pub struct Scope {
    /// Empty for every game.
    pub games: Vec<Game>,
    pub is_quick: bool,
}

impl Scope {
    pub fn covers(&self, line: &str) -> bool {
        self.games.is_empty() || self.games.contains(&Game::of(line))
    }
}
