//! HeroScape's words. Both sides take the same ones.

use std::sync::LazyLock;

use super::data::{Effect, POWERS, Power};
use super::idioms;
use crate::line::{Grammar, Item, Vocabulary, Words, rows, shortfall_word, survival_word, word};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StatWord {
    Attack,
    Defence,
    Life,
    Figures,
    Wounds,
    Skulls,
    Shields,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    Adjacent,
    Ranged,
    Normal,
    Special,
    Small,
    Large,
    Hero,
    Squad,
    First,
    Second,
    Samurai,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SideWord {
    Stat(StatWord),
    /// Attack dice before `vs`, and defence dice after it.
    Number,
    Fact(Fact),
    Power(&'static Power),
    /// A fight, for so many rounds if the word has a number.
    Fight,
}

/// A word after `for`. What it asks depends on what the line counts, and on whether it is a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Of the line's measure, whatever that is.
    Count,
    Wounds,
    Skulls,
    Shields,
    Kills,
    Kill,
    Win,
    Lose,
    Survive,
    TargetSurvives,
    Short,
    Fight,
}

const FIGHT: &str = "to the death; [fight] to [the] death|finish; until dead|decided; fight";
const ROUNDS: &str = "in {n=3} round~rounds; [within|in|over|after] {n} rounds|turns";
const GOAL_ROUNDS: &str = "{n=3} round~rounds; [within|in|over|after] {n} rounds|turns";

#[rustfmt::skip]
const STATS: &[(SideWord, &str, &str)] = &[
    (SideWord::Stat(StatWord::Attack), "{n=3} attack; attack|atk|att|a [:] {n}; {n} atk|att|a; {n} attack die|dice", "Attack dice; also `attack 3` or `a3`."),
    (SideWord::Stat(StatWord::Defence), "{n=4} defence; defence|def|d [:] {n}; {n} def|d; {n} defence die|dice", "Defence dice. Alone, they give the odds of shields."),
    (SideWord::Number, "{n=3}; {n} die|dice", ""),
    (SideWord::Stat(StatWord::Life), "{n=5} life; life|l|hp [:] {n}; {n} lives|l|hp", "Each figure's life."),
    (SideWord::Stat(StatWord::Figures), "{n=4} figure~figures; {n} figs|models; figures|squad_of {n}", "A squad, with 1 life each unless given."),
    (SideWord::Stat(StatWord::Wounds), "{n=2} wound~wounds; {n} wound taken|markers; wounds {n}", "Wounds that a figure already has."),
    (SideWord::Stat(StatWord::Skulls), "{n=2} skull~skulls; rolled {n} skulls; {n} skulls rolled", "An attack already rolled; likewise `2 shields`."),
    (SideWord::Stat(StatWord::Shields), "{n=2} shield~shields; rolled {n} shields; {n} shields rolled", ""),
    (SideWord::Fact(Fact::Second), "strikes second; strike|striking|attacks|goes|going second|last|2nd; second", "In a fight, the other side takes the first turn."),
    (SideWord::Fact(Fact::First), "strikes first; strike|striking|attacks|goes|going first|1st; first", ""),
    (SideWord::Fact(Fact::Ranged), "ranged; ranged|non-adjacent|not_adjacent|at_range [attack]", "The figures are not adjacent; `adjacent` says that they are."),
    (SideWord::Fact(Fact::Adjacent), "adjacent; adjacent|melee [attack]; engaged", ""),
    (SideWord::Fact(Fact::Special), "special; special attack", "A special attack, which gets no extra dice; otherwise `normal`."),
    (SideWord::Fact(Fact::Normal), "normal; normal attack", ""),
    (SideWord::Fact(Fact::Large), "large; huge", "Too big for the powers that need a small or medium target."),
    (SideWord::Fact(Fact::Small), "medium; small", ""),
    (SideWord::Fact(Fact::Hero), "hero", "A side is a hero unless it has `figures` or says `squad`."),
    (SideWord::Fact(Fact::Squad), "squad; squad figure", ""),
    (SideWord::Fact(Fact::Samurai), "samurai", ""),
    (SideWord::Fight, FIGHT, ""),
    (SideWord::Fight, ROUNDS, ""),
];

#[rustfmt::skip]
const GOALS: &[(Aim, &str, &str)] = &[
    (Aim::Count, "{cmp=2+}", "That many wounds; `wound` is at least one."),
    (Aim::Wounds, "wound; {cmp} wounds; {n} wound~wounds; a wound; {cmp} damage", ""),
    (Aim::Skulls, "{cmp=2+} skulls; {n} skull~skulls; skull", ""),
    (Aim::Shields, "{cmp=2+} shields; {n} shield~shields; shield", ""),
    (Aim::Kill, "kill; [a] kill|destroy|destroyed|kill_all", "The whole target is destroyed."),
    (Aim::Kills, "{cmp=2+} kills; {n} kill~kills; {cmp} figures", "That many of a squad's figures are."),
    (Aim::Win, "win; [a] win|victory", "A fight to the death, in which the sides take turns."),
    (Aim::Win, "win in {n=3} round~rounds; win within|in {n} rounds|turns", "A fight of that many rounds, each one turn a side."),
    (Aim::Lose, "lose; loss", "The left side is destroyed in the fight; `survive` is the opposite."),
    (Aim::Survive, "survive; survival", ""),
    (Aim::Fight, FIGHT, ""),
];

fn side() -> Vocabulary<SideWord> {
    let powers = POWERS.iter().map(|power| word(SideWord::Power(power), power.spellings, power.help));
    Vocabulary::new("Either side", Vec::new(), rows(STATS).chain(powers)).separated_by(&["/"])
}

pub static GRAMMAR: LazyLock<Grammar<SideWord, SideWord, Aim>> = LazyLock::new(|| Grammar {
    attack: side()
        .with_idioms(idioms::of_attack)
        .with_key_words(is_attack)
        .with_restatements(idioms::CAUSES, idioms::EFFECTS),
    target: side().with_idioms(idioms::of_target),
    goal: Vocabulary::of_goals(rows(GOALS).chain([
        survival_word(Aim::TargetSurvives, true),
        shortfall_word(Aim::Short),
        word(Aim::Fight, GOAL_ROUNDS, "").joined_by(" in "),
    ]))
    .with_idioms(idioms::of_goal),
});

/// With no dice after `vs`, the defence and life in `A3 D4 L5` are the target's: an attacker would have no use for them.
/// A line that gives each side a life keeps the two apart.
pub fn settle(words: &mut Words<SideWord, SideWord, Aim>) {
    let has_dice = |item: &Item<SideWord>| {
        matches!(
            item.meaning,
            SideWord::Number | SideWord::Stat(StatWord::Attack | StatWord::Defence | StatWord::Shields)
        )
    };
    let has = |items: &[Item<SideWord>], stat| items.iter().any(|item| item.meaning == SideWord::Stat(stat));
    if let ([only], false) = (&mut words.attacks[..], words.target.iter().any(has_dice))
        && (has(&only.items, StatWord::Attack)
            || has(&only.items, StatWord::Skulls)
            || only.items.iter().any(|item| item.meaning == SideWord::Number))
        && has(&only.items, StatWord::Defence)
        && !(has(&only.items, StatWord::Life) && has(&words.target, StatWord::Life))
    {
        let is_targets =
            |item: &mut Item<SideWord>| matches!(item.meaning, SideWord::Stat(StatWord::Defence | StatWord::Life));
        words.target.splice(..0, only.items.extract_if(.., is_targets));
    }
    if !can_harm_attacker(words) {
        for item in words.goal.iter_mut().filter(|item| item.meaning == Aim::Survive) {
            GRAMMAR.goal.turn(item, "target survives");
        }
    }
}

/// Unless it can, `survive` is the target's goal.
fn can_harm_attacker(words: &Words<SideWord, SideWord, Aim>) -> bool {
    words.target.iter().any(|item| is_attack(&item.meaning))
}

fn is_attack(word: &SideWord) -> bool {
    match word {
        SideWord::Stat(stat) => *stat == StatWord::Attack,
        SideWord::Power(power) => power.effect == Effect::Counter,
        _ => false,
    }
}
