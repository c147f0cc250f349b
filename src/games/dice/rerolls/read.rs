//! The words that follow a sum and allow rerolls: `showing 2 2 5, reroll up to 2, twice`.

use std::fmt::{self, Display, Formatter};
use std::sync::LazyLock;

use crate::engine::sums::{MAX_DICE, Rerollable, Rerolls};
use crate::games::dice::goal::{DiceGoal, Quantity};
use crate::line::{Cause, Item, Refusal, Span, Token, Vocabulary, word};
use crate::report::number::counted;

const MAX_TIMES: u32 = 10;
const EXAMPLE: &str = "Put one kind of reroll after the whole sum, as in `3d6+2, reroll up to 2, twice for 15+`.";

#[derive(Debug, Clone, Copy)]
enum RerollWord {
    Dice,
    Misses,
    Face,
    All,
    Times,
    Showing,
    /// One of the faces after `showing`.
    Number,
}

/// The manual lists them as whole lines.
static REROLLS: LazyLock<Vocabulary<RerollWord>> = LazyLock::new(|| {
    let words = [
        word(RerollWord::Dice, "reroll up to {n=2} [die|dice]; reroll {n} die|dice; reroll any [dice]", ""),
        word(RerollWord::Misses, "reroll up to {n=2} miss~misses; reroll {n} misses; reroll any misses", ""),
        word(RerollWord::Face, "reroll up to {n=2} {n=1}s", ""),
        word(RerollWord::All, "reroll all [dice]", ""),
        word(RerollWord::Times, "twice; {n} times", ""),
        word(RerollWord::Showing, "showing {i=2}", ""),
        word(RerollWord::Number, "{i=2}", ""),
    ];
    Vocabulary::new("Rerolls", Vec::new(), words)
});

#[derive(Clone)]
pub struct Clause {
    pub rerolls: Rerolls,
    /// The dice as they fell, or none if they are still to be rolled.
    pub showing: Vec<i64>,
    pub span: Span,
}

impl Clause {
    /// Parts `tokens` into a sum and any such clause.
    pub fn split(tokens: &[Token]) -> Result<(&[Token], Option<Self>), Refusal> {
        let opens =
            |&at: &usize| tokens[at].is_any(&["reroll", "showing"]) && !REROLLS.lexicon.words_at(tokens, at).is_empty();
        let Some(start) = (1..tokens.len()).find(opens) else { return Ok((tokens, None)) };
        let span = tokens[start].span.to(tokens[tokens.len() - 1].span);
        let words = REROLLS.lexicon.words(&tokens[start..]);
        let words = words.map_err(|_| Cause::Unreadable.at(span, "I cannot read these rerolls.", EXAMPLE))?;
        let clause = Self::read(&Vec::from_iter(words.into_iter().map(|word| REROLLS.item(word, 0))), span)?;
        Ok((&tokens[..start - usize::from(tokens[start - 1].is(","))], Some(clause)))
    }

    fn read(items: &[Item<RerollWord>], span: Span) -> Result<Self, Refusal> {
        let (mut showing, mut rerolls, mut times) = (Vec::new(), None, None);
        for item in items {
            let most = || item.numbers().next().map(|most| item.within(most, 1..=MAX_DICE)).transpose();
            match (item.meaning, &rerolls) {
                (RerollWord::Showing, None) if showing.is_empty() => showing.extend(item.numbers()),
                (RerollWord::Number, None) if !showing.is_empty() => showing.extend(item.numbers()),
                (RerollWord::Dice, None) => rerolls = Some((Rerollable::Any, most()?)),
                (RerollWord::Misses, None) => rerolls = Some((Rerollable::Misses, most()?)),
                (RerollWord::Face, None) => {
                    rerolls = Some((Rerollable::Face(item.numbers().last().unwrap_or(1)), most()?))
                }
                (RerollWord::All, None) => rerolls = Some((Rerollable::All, None)),
                (RerollWord::Times, Some(_)) if times.is_none() => {
                    times = Some(item.within(item.numbers().next().unwrap_or(2), 1..=MAX_TIMES)?)
                }
                _ => return Err(item.refuse(Cause::Unreadable, "is out of place.", EXAMPLE)),
            }
        }
        let Some((which, most)) = rerolls else {
            let fix = "Add one, such as `reroll up to 2`.";
            return Err(Cause::Unreadable.at(span, "Dice as they fell need a reroll to choose.", fix));
        };
        Ok(Self { rerolls: Rerolls { which, most, times: times.unwrap_or(1) }, showing, span })
    }

    /// "showing 2 2 5".
    pub fn typed_dice(&self) -> Option<String> {
        let faces: Vec<String> = self.showing.iter().map(i64::to_string).collect();
        (!faces.is_empty()).then(|| format!("showing {}", faces.join(" ")))
    }

    /// What to say of best play for `goal`, if a player might expect otherwise.
    pub fn caveat(&self, goal: &DiceGoal) -> Option<String> {
        let holds_back = self.rerolls.which == Rerollable::Misses && goal.wants_high(Quantity::Result) != Some(true);
        holds_back.then(|| {
            "Misses are rerolled only where that helps this goal. For the usual play, ask for a floor such as `3+`."
                .to_owned()
        })
    }

    /// What follows the sum in a reading.
    pub fn words(&self, has_opponent: bool) -> String {
        let Rerolls { which, most, times } = self.rerolls;
        let dice = match (which, most) {
            (Rerollable::All, _) => "the whole roll".to_owned(),
            (Rerollable::Any, None) => "any dice".to_owned(),
            (Rerollable::Any, Some(most)) => format!("up to {}", counted(most, "die", "dice")),
            (Rerollable::Misses, None) => "any misses".to_owned(),
            (Rerollable::Misses, Some(most)) => format!("up to {}", counted(most, "miss", "misses")),
            (Rerollable::Face(face), _) => format!("up to {} of the {face}s", most.unwrap_or(MAX_DICE)),
        };
        let showing = self.typed_dice().map(|dice| format!(", {dice}")).unwrap_or_default();
        let times = if times == 1 { "once".to_owned() } else { format!("up to {times} times") };
        let seen = if has_opponent { ", after seeing the opponent's roll" } else { "" };
        format!("{showing}, rerolling {dice} {times} by best play{seen}")
    }
}

/// What follows the sum in the canonical line.
impl Display for Clause {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.typed_dice().iter().try_for_each(|dice| write!(f, " {dice}"))?;
        match (self.rerolls.which, self.rerolls.most) {
            (Rerollable::All, _) => write!(f, ", reroll all"),
            (Rerollable::Any, None) => write!(f, ", reroll any"),
            (Rerollable::Any, Some(most)) => write!(f, ", reroll up to {most}"),
            (Rerollable::Misses, None) => write!(f, ", reroll any misses"),
            (Rerollable::Misses, Some(most)) => write!(f, ", reroll up to {}", counted(most, "miss", "misses")),
            (Rerollable::Face(face), most) => write!(f, ", reroll up to {} {face}s", most.unwrap_or(MAX_DICE)),
        }?;
        match self.rerolls.times {
            1 => Ok(()),
            2 => write!(f, ", twice"),
            times => write!(f, ", {times} times"),
        }
    }
}
