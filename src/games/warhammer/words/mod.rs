//! The words of a 40k line, and its canonical spelling.

mod attack;
mod attack_word;
mod target;
mod tidy;

use std::sync::LazyLock;

pub use self::attack_word::{AttackWord, Effect, Flag, On, Rolls};
pub use self::target::{GoalWord, TargetWord};
use crate::line::{Grammar, Item, Kind, Parsed, Refusal, Shape, Term, Word, spell_line, word};

pub type Words = Parsed<AttackWord, TargetWord, GoalWord>;

pub static GRAMMAR: LazyLock<Grammar<AttackWord, TargetWord, GoalWord>> =
    LazyLock::new(|| Grammar { attack: attack::vocabulary(), target: target::vocabulary(), goal: target::goals() });

/// A roll or a characteristic that a modifier changes.
#[derive(Clone, Copy, PartialEq)]
pub enum Stat {
    Attacks,
    Skill,
    Hit,
    Strength,
    Toughness,
    Wound,
    Ap,
    Save,
    Damage,
}

impl Stat {
    /// The word for `+N` or `-N` to this stat, by the sign of `direction`. `{}` in `names` marks where
    /// the modifier stands.
    fn modifier<M>(self, direction: i32, meaning: fn(Self, i32) -> M, help: &str) -> Word<M> {
        let names = match self {
            Self::Attacks => "{} attack~attacks; {} A",
            Self::Skill => "{} skill; {} [to] BS|WS",
            Self::Hit => "{} to hit [roll]; {} hit",
            Self::Strength => "{} strength; {} S|str|to_strength",
            Self::Toughness => "{} toughness; {} T|to_toughness",
            Self::Wound => "{} to wound [roll]; {} wound",
            Self::Ap => "{} AP; {} to AP",
            Self::Save => "{} to save; {} save|sv",
            Self::Damage => "{} damage; {} dmg|D|to_damage",
        };
        let sign = if direction < 0 { "-{n=1}" } else { "+{n=1}" };
        word(meaning(self, direction), names.replace("{}", sign), help)
    }
}

/// Which dice a reroll covers, the narrowest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Which {
    Ones,
    Failures,
    NonCriticals,
    /// The player chooses.
    Any,
}

/// A unit keyword that an ability can be limited to, by its place in [`KEYWORDS`].
#[derive(Clone, Copy, PartialEq)]
pub struct Keyword(usize);

const KEYWORDS: [&str; 17] = [
    "infantry",
    "vehicle",
    "monster",
    "character",
    "fly",
    "psyker",
    "mounted",
    "beast",
    "swarm",
    "walker",
    "titanic",
    "aircraft",
    "daemon",
    "chaos",
    "imperium",
    "tyranids",
    "xenos",
];

impl Term for Keyword {
    const SLOT: &'static str = "keyword";
    const ALL: &'static [(Self, &'static str)] = &{
        let mut all = [(Self(0), ""); KEYWORDS.len()];
        let mut place = 0;
        while place < all.len() {
            all[place] = (Self(place), KEYWORDS[place]);
            place += 1;
        }
        all
    };
}

/// The items of a line, each with its canonical spelling.
pub fn parse(shape: &Shape) -> Result<Words, Refusal> {
    let mut words = GRAMMAR.read(&tidy::tidied(shape)).map_err(|refusal| with_name_hint(refusal, shape))?;
    for attack in &mut words.attacks {
        attack.items.iter_mut().for_each(respell);
        // A datasheet says Torrent twice: as `BS N/A` and as a keyword.
        let mut has_torrent = false;
        attack.items.retain(|item| {
            item.meaning != AttackWord::Flag(Flag::Torrent) || !std::mem::replace(&mut has_torrent, true)
        });
    }
    Ok(words)
}

/// An unknown word that opens a weapon or a target is likely to be its name, pasted with its stats.
fn with_name_hint(mut refusal: Refusal, shape: &Shape) -> Refusal {
    let sections = shape.attacks.iter().map(|attack| &attack.words).chain(&shape.target);
    let mut openers = sections.filter_map(|section| section.tokens.first());
    if openers.any(|token| token.kind == Kind::Word && token.text.len() > 2 && Some(token.span) == refusal.span) {
        refusal.fix += " If it is a name, put it at the end of the line, after `#`.";
    }
    refusal
}

/// Writes a stat as a datasheet does, unless that could be mistaken for dice.
fn respell(item: &mut Item<AttackWord>) {
    let roll = item.quantity().map(|roll| (roll.dice, roll.sides, roll.plus));
    item.spelled = match (item.meaning, roll) {
        (AttackWord::Attacks, Some((0, 0, attacks))) => format!("A{attacks}"),
        (AttackWord::Damage, Some((0, 0, damage))) if ![0, 3, 6].contains(&damage) => format!("D{damage}"),
        (AttackWord::BareDamage, Some((1, damage, 0))) => format!("D{damage}"),

        (AttackWord::Ap, _) if item.numbers().eq([0]) => "AP0".to_owned(),
        _ => return,
    };
}

pub fn spelled(words: &Words) -> String {
    let attacks = words.attacks.iter().map(|attack| (attack.repeat, joined(&attack.items)));
    let goals: Vec<&str> = words.goal.iter().map(|item| item.spelled.as_str()).collect();
    spell_line(attacks, &joined(&words.target), &goals.join(" and "))
}

/// Joins items with commas, except within a run of datasheet stats.
fn joined<M>(items: &[Item<M>]) -> String {
    let is_stat = |item: &Item<M>| {
        !item.spelled.contains(' ') && (item.spelled.starts_with(char::is_uppercase) || item.spelled.ends_with("++"))
    };
    let run = |run: &[Item<M>]| run.iter().map(|item| item.spelled.as_str()).collect::<Vec<_>>().join(" ");
    items.chunk_by(|a, b| is_stat(a) && is_stat(b)).map(run).collect::<Vec<_>>().join(", ")
}
