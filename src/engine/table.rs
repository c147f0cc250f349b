//! Where a line is rolled: the dice, what has happened so far, and who makes the choices.

use crate::exact::{Allowance, Budget, DiceSource, Exhausted};
use crate::line::Refusal;
use crate::report::{Choice, Decision, Side, Step};

/// Whoever makes the choices at a live table.
pub trait Player {
    /// The place of their move among those of `choice`, or `None` to stop there.
    fn pick(&mut self, choice: &Choice) -> Option<usize>;

    /// Whether `side` leaves this choice, and all of its later ones, to best play.
    fn hands_over(&mut self, _side: Side) -> bool {
        false
    }
}

impl<F: FnMut(&Choice) -> Option<usize>> Player for F {
    fn pick(&mut self, choice: &Choice) -> Option<usize> {
        self(choice)
    }
}

pub struct Table<'a> {
    pub dice: &'a mut dyn DiceSource,
    pub steps: Vec<Step>,
    /// Those that the player has made.
    pub decisions: Vec<Decision>,
    /// Whether an attack with no target stops where the defence would begin.
    pub leaves_defence: bool,
    /// How many steps best play lasts for, once one has proved too large. Simple play then finishes the roll. A replay
    /// that is told this in advance need not find it out again.
    pub best_play_lasts: Option<u32>,
    best_play_steps: u32,
    /// What best play has left. The dice are paid for apart, so that they can always be thrown.
    allowance: Option<Allowance>,
    has_told_of_simple_play: bool,
    player: Option<&'a mut dyn Player>,
    /// By side: whether the player makes its choices. Otherwise every move is the best one.
    is_played: [bool; 2],
    /// The side of the line that makes the attack being rolled. That attack calls it the attacker, whichever it is.
    attacker: Side,
}

/// Why a roll has no result.
#[derive(Debug)]
pub enum Stop {
    Refused(Refusal),
    /// The player has to pick a move.
    Waiting(Box<Choice>),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Exhausted> for Stop {
    fn from(exhausted: Exhausted) -> Self {
        Self::Refused(exhausted.into())
    }
}

impl<'a> Table<'a> {
    pub fn with_best_play(dice: &'a mut dyn DiceSource) -> Self {
        Self {
            dice,
            steps: Vec::new(),
            decisions: Vec::new(),
            leaves_defence: false,
            best_play_lasts: None,
            best_play_steps: 0,
            allowance: None,
            has_told_of_simple_play: false,
            player: None,
            is_played: [false; 2],
            attacker: Side::Attacker,
        }
    }

    /// `player` makes the attacker's choices.
    pub fn live(dice: &'a mut dyn DiceSource, player: &'a mut dyn Player) -> Self {
        Self { player: Some(player), is_played: [true, false], ..Self::with_best_play(dice) }
    }

    /// The player makes the defender's choices too.
    pub fn with_defender(self) -> Self {
        Self { is_played: [true; 2], ..self }
    }

    /// Rolls an `attack` that `side` of the line makes, so that each of its choices goes to the right player.
    pub fn attacked_by<T>(&mut self, side: Side, attack: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.attacker, side);
        let result = attack(self);
        self.attacker = before;
        result
    }

    /// The side of the line that has the `role` in the attack being rolled.
    fn side_in(&self, role: Side) -> Side {
        if role == Side::Attacker { self.attacker } else { self.attacker.other() }
    }

    pub fn is_live(&self) -> bool {
        self.player.is_some()
    }

    pub fn show(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// What one step of best play finds, or `None` if this or an earlier one was too large.
    pub fn by_best_play<T>(&mut self, budget: &Budget, step: impl FnOnce() -> Result<T, Exhausted>) -> Option<T> {
        if self.is_play_simple() {
            return None;
        }
        let found = budget.charging(self.allowance.get_or_insert_with(|| budget.as_much_again()), step).ok();
        match found {
            Some(_) => self.best_play_steps += 1,
            None => self.best_play_lasts = Some(self.best_play_steps),
        }
        found
    }

    fn is_play_simple(&self) -> bool {
        self.best_play_lasts.is_some_and(|steps| self.best_play_steps >= steps)
    }

    /// States `policy` before the first choice that best play has not weighed.
    pub fn tell_of_simple_play(&mut self, policy: &str) {
        if !std::mem::replace(&mut self.has_told_of_simple_play, true) {
            self.show(Step::new(format!("Best play is too large from here. In simple play, {policy}"), Vec::new(), ""));
        }
    }

    /// Whether the choice that `side` has now is to be put to [`Self::ask`].
    pub fn asks(&mut self, side: Side) -> bool {
        let side = self.side_in(side);
        if self.is_played[side as usize] && self.player.as_mut().is_none_or(|player| player.hands_over(side)) {
            self.is_played[side as usize] = false;
            if side == Side::Defender {
                let play = if self.has_told_of_simple_play { "simple" } else { "best" };
                self.show(Step::new(format!("The defender hands the defence to {play} play"), Vec::new(), ""));
            }
        }
        self.is_played[side as usize]
    }

    /// The place, among the ranked moves of `choice`, of the one to make.
    pub fn ask(&mut self, choice: Choice) -> Result<usize, Stop> {
        let choice = Choice { side: self.side_in(choice.side), ..choice };
        let Some(player) = &mut self.player else { return Ok(0) };
        let Some(place) = player.pick(&choice) else { return Err(Stop::Waiting(Box::new(choice))) };
        self.decisions.push(Decision::of(&choice, place));
        Ok(place)
    }

    /// Who a roll says has made the defender's move.
    pub fn defender(&self) -> &'static str {
        if self.attacker == Side::Defender {
            "Attacker"
        } else if self.is_played[Side::Defender as usize] {
            "Defender"
        } else if self.has_told_of_simple_play {
            "Defender, by simple play"
        } else {
            "Defender, by best play"
        }
    }
}
