//! The words of an Armada line.

mod idioms;
pub mod look_alikes;
mod loose;
mod return_fire;

use std::sync::LazyLock;

pub use self::return_fire::asks_for_return_fire;
use super::data::aces::all_cards;
use super::data::cards::{CARDS, Card};
use super::data::defences::{DEFENCES, Defence};
use super::data::dice::{Colour, Distance, Symbol};
use super::data::tokens::TokenKind;
use super::data::units::{Size, UNITS, UnitCard, Zone};
use super::data::zones::{Facing, Starboard};
use crate::engine::{MAXIMUM_DAMAGE, MINIMUM_DAMAGE, own_survival_word};
use crate::line::{Grammar, Row, Terms, Vocabulary, Words, shortfall_word, survival_word, word};

#[derive(Debug, Clone, Copy)]
pub enum AttackWord {
    Dice,
    /// `+1 red` beside a named unit.
    MoreDice,
    /// Of a colour, or else of the attacker's choice.
    FewerDice,
    /// Of a colour in the pool.
    ExtraDice,
    MoreDamage,
    LessDamage,
    MinimumDamage,
    MaximumDamage,
    Colourless,
    Unit(&'static UnitCard),
    Zone,
    Ship,
    Squadron,
    Bomber,
    Range,
    Obstructed,
    Reroll,
    RerollAny,
    RerollAll,
    Habit,
    SpendToReroll,
    Add,
    Set,
    Cancel,
    Adept,
    Ai,
    /// Counter or Snipe, by its keyword.
    BlueDice(&'static str),
    Card(&'static Card),
    OneShip,
    Ignition,
    Net,
    /// A target's word, said of the attacker that is fired back at.
    Own(&'static TargetWord),
    OwnCard(Defence),
}

#[derive(Debug, Clone, Copy)]
pub enum TargetWord {
    Unit(&'static UnitCard),
    Zone,
    Ship,
    Squadron,
    Smaller,
    /// Stands for the same word in every attack.
    Everywhere(AttackWord),
    /// A general word that the defender plays on the attack dice.
    Interference(AttackWord),
    Token,
    /// A token beyond a named ship's own.
    Extra,
    Exhausted,
    Locked,
    /// Every token of a kind, or else so many, is gone.
    Without {
        all: bool,
    },
    Stopped,
    Shields,
    Adjacent,
    ZoneShields,
    Hull,
    Greedy,
    Discards,
    /// The defender may spend even a token that cannot change the answer.
    AnyToken,
    Card(Defence),
    /// It does nothing in defence, but may help return fire.
    Title(&'static Card),
    /// With its dice.
    Salvo,
    Counter,
    ReturnFire,
    /// An attack's word, said of the fire that is returned.
    Their(AttackWord),
}

/// A word after `for`. `hull` also changes the measure.
#[derive(Debug, Clone, Copy)]
pub enum Aim {
    Damage,
    Hull,
    Kill,
    TargetSurvives,
    Short,
    /// Of every attacker.
    Survive,
    HalfPoints,
    Accuracies,
    Crit,
}

pub const SNIPE: &str = "snipe";

const RANGE: &str = "{range=medium} [range]; range|at {range} [range]";
const WHICH: &str = "[{colour}] [{face/}] [die|dice]";
const FEWER_DICE: &str =
    "-{n=1} attack die~dice; -{n} die|dice; -{n} {colour} [die|dice]; remove {n} [{colour}] [die|dice]";
const EXTRA_DICE: &str = "+{n=1} attack die~dice; +{n} die|dice; [{n}] extra [attack] die|dice";
const MORE_DAMAGE: &str = "+{n=1} damage";
const LESS_DAMAGE: &str = "-{n=1} damage; reduce damage by {n}";
const TOKEN: &str = "{token=brace} [token]; [{n}] [ready] {token} [token]";
const EXTRA_TOKEN: &str = "extra {token=evade}";
const EXHAUSTED: &str = "exhausted {token=brace}; {n} exhausted {token}";
const NO_TOKEN: &str = "no {token=evade}";
const DISCARDED: &str = "{n=1} discarded {token=evade}; discarded {token}";
const SHIELDS: &str = "shields {n=3}; {n} shields";
const ADJACENT: &str = "adjacent {n/=3/3}; adjacent shields {n/}";
const HULL: &str = "hull {n=8}; {n} hull; hull {n} of {n}; {n} hull of {n}";
const ZONE_SHIELDS: &str = "{facing=left} zone at {n=1}";
const ADEPT: &str = "adept {n=1}; adept";
const SET: &str =
    "set {n=1} {colour=red} to {face/=double}; set|turn|change [{n}] [{colour}] [{face/}] [die|dice] to {face/}";
const OBSTRUCTED: &str = "obstructed|obstruction";

/// One ship and one squadron stand for all in the lists of words.
fn units<M>(meaning: fn(&'static UnitCard) -> M, counted: bool) -> impl Iterator<Item = Row<M>> {
    UNITS.iter().map(move |unit| {
        let help = match unit.name {
            "Imperial II SD" => {
                "Any ship by name; also `cr90 a`, `mc80 assault`, `vsd 1`, `ssd command`, `executor ii`."
            }
            "Y-Wing" => "Any squadron by name; also `luke`, `rogue squadron`, `vader tie defender`.",
            _ => "",
        };
        let several = unit.spellings.split(';').filter(|_| counted && unit.size().is_none() && unit.ace().is_none());
        let several: String = several.map(|spelling| format!("; {{n}} {spelling}")).collect();
        word(meaning(unit), format!("{}{several}", unit.spellings), help)
    })
}

fn attack_words() -> impl Iterator<Item = Row<AttackWord>> {
    use AttackWord as A;
    let general = [
        word(A::Dice, "{n=3} {colour=red} [dice|die]; {colour} [die]", "Red, blue or black dice; also `3r 2u 1k`."),
        word(
            A::Dice,
            "{n=2} {colour=red} {face=blank}; {colour} {face}",
            "Dice already rolled: `blank`, `hit`, `crit`, `accuracy`, `double`, `hit+crit`.",
        ),
        word(A::MoreDice, "+{n=1} {colour=red} [dice|die]; +{colour} [die]", ""),
        word(A::Colourless, "{n=2} {face=hit}; {face}", ""),
        word(
            A::Zone,
            "{zone=front} [arc|zone]; {right} {zone} [arc|zone]",
            "A named ship's arc: `front` (the default), `side`, `rear` or `auxiliary`.",
        ),
        word(A::Squadron, "squadron", "A squadron attacks: only hits count."),
        word(A::Bomber, "bomber", "A squadron whose crits count against ships."),
        word(A::Ship, "{size=large} ship; ship", "The attacker's size, which matters to evade."),
        word(A::Range, RANGE, "`close`, `medium`, `long` or `extreme`; after `vs`, for every attack."),
        word(
            A::OneShip,
            "one ship; same|single ship; one|same activation",
            "These attacks are one ship's, which spends each card once; also `double arc`.",
        ),
        word(
            A::Ignition,
            "ignition {range=medium}; ignition [attack|shot] [at] {range} [range]; ignition [attack|shot]",
            "That range, from the targeting token, picks the dice. Add the true range: `extreme`.",
        ),
        word(A::Obstructed, OBSTRUCTED, "Drop the best die to lose before rolling."),
        word(
            A::Reroll,
            format!("reroll {{n=2}} {{colour=black}}; reroll [up_to] {{n}} {WHICH}"),
            "Reroll up to that many, once; a colour and faces are optional.",
        ),
        word(
            A::RerollAny,
            format!("reroll any {WHICH}; reroll {{colour}} [{{face/}}] [dice]; reroll {{face/}}"),
            "Reroll any dice, once; also `reroll any black`, `reroll blanks`.",
        ),
        word(A::RerollAll, format!("reroll all {WHICH}"), "Reroll every such die, or none."),
        word(
            A::Habit,
            "always reroll {face/=blank/accuracy}; always reroll {colour} [{face/}]",
            "A fixed habit; habits come first, in order.",
        ),
        word(
            A::SpendToReroll,
            "spend {colour=blue} to reroll any; spend [a|1] [{colour}] [{face/}] [die] to reroll any [dice]",
            "Pay a die to reroll any dice.",
        ),
        word(
            A::Add,
            "add {n=1} {colour=blue}; add {n} [{colour}] [{face}] [die|dice]; add [a] {colour} [{face}] [die]",
            "Add dice after the roll; with no colour, the best.",
        ),
        word(A::Set, SET, "Turn dice to a face."),
        word(A::Cancel, format!("cancel {{n=1}} {WHICH}"), "Cancel dice of your own."),
        word(A::ExtraDice, EXTRA_DICE, "Add dice of colours in the pool."),
        word(A::FewerDice, FEWER_DICE, "Drop the best dice to lose before rolling; also `-1 red`."),
        word(A::MoreDamage, MORE_DAMAGE, "Added to the total, before brace."),
        word(A::LessDamage, LESS_DAMAGE, ""),
        word(A::MinimumDamage, MINIMUM_DAMAGE, "Whatever the dice and the tokens do."),
        word(A::MaximumDamage, MAXIMUM_DAMAGE, ""),
        word(A::Adept, ADEPT, "Reroll up to that many."),
        word(A::Ai, "ai {n=1}; ai [battery|anti-squadron] [{n}]", "Add dice of colours in the pool."),
        word(A::BlueDice("counter"), "counter {n=2}; counter", "A squadron's Counter dice."),
        word(A::BlueDice(SNIPE), "snipe {n=3}; snipe", "A squadron's Snipe dice."),
    ];
    let cards = all_cards().map(|card| word(A::Card(card), card.spellings, card.help));
    general.into_iter().chain(return_fire::of_attacker()).chain(units(A::Unit, true)).chain(cards)
}

fn target_words() -> impl Iterator<Item = Row<TargetWord>> {
    use TargetWord as T;
    let general = [
        word(T::Token, TOKEN, "Also `redirect`, `evade`, `scatter`, `contain`; `2 evades`."),
        word(T::Extra, EXTRA_TOKEN, "One more than a named ship has."),
        word(T::Exhausted, EXHAUSTED, "Spent only with `discards` or `for kill`."),
        word(T::Locked, "locked {token=brace}; {n} locked {token}", "An accuracy has locked it for the first attack."),
        word(T::Without { all: true }, NO_TOKEN, "A named ship has lost those tokens; for one, `discarded evade`."),
        word(T::Without { all: false }, DISCARDED, ""),
        word(T::Stopped, "speed 0", "No token can be spent."),
        word(T::Shields, SHIELDS, "In the struck zone; 0 by default."),
        word(T::Adjacent, ADJACENT, "Shields to redirect to; a third number is the far zone."),
        word(T::Hull, HULL, "Hull points left; also `hull 5 of 8`."),
        word(T::Squadron, "squadron", "Only hits count."),
        word(T::Ship, "{size=small} ship; ship", "The target's size."),
        word(T::Smaller, "smaller [ship]", "Smaller than the attacker: it may discard evade for one more die."),
        word(
            T::Zone,
            "{zone=side} [arc|zone]; {right} {zone} [arc|zone]",
            "Where a named ship is struck; `front` by default. This is its left; also `right side`.",
        ),
        word(T::ZoneShields, ZONE_SHIELDS, "The shields that a named ship has there, wherever it is struck."),
        word(T::Everywhere(AttackWord::Range), RANGE, ""),
        word(T::Everywhere(AttackWord::Obstructed), OBSTRUCTED, ""),
        word(
            T::Interference(AttackWord::Reroll),
            format!("reroll {{n=1}} attack die~dice; force reroll {{n}} {WHICH}; force {{n}} reroll"),
            "For a card that is not listed, as are the next words: force rerolls in each attack.",
        ),
        word(
            T::Interference(AttackWord::Cancel),
            format!("cancel {{n=1}} die~dice; cancel {{n}} {WHICH}"),
            "A colour and faces are optional: `cancel 1 hit`.",
        ),
        word(
            T::Interference(AttackWord::Set),
            format!("change {{n=1}} die~dice to blank; change|set|turn {{n}} {WHICH} to blank"),
            "Blue dice have no blank.",
        ),
        word(T::Everywhere(AttackWord::FewerDice), FEWER_DICE, "In every attack."),
        word(T::Everywhere(AttackWord::LessDamage), LESS_DAMAGE, "From each attack, after brace."),
        word(T::Everywhere(AttackWord::MaximumDamage), MAXIMUM_DAMAGE, "From each attack."),
        word(T::Everywhere(AttackWord::MinimumDamage), MINIMUM_DAMAGE, ""),
        word(T::Greedy, "greedy", "Both sides lock and spend tokens by habit."),
        word(T::Discards, "discards", "The defender will spend exhausted tokens."),
        word(T::AnyToken, "any token", "The same, and contain too. A roll against an opponent adds it."),
    ];
    let cards = DEFENCES.iter().map(|&(card, _, spellings, help)| word(T::Card(card), spellings, help));
    let titles = CARDS.iter().filter(|card| card.is_title()).map(|card| word(T::Title(card), card.spellings, ""));
    general.into_iter().chain(return_fire::of_target()).chain(units(T::Unit, false)).chain(cards).chain(titles)
}

pub static GRAMMAR: LazyLock<Grammar<AttackWord, TargetWord, Aim>> = LazyLock::new(|| {
    let (colour, zone, size) = (Terms::of::<Colour>, Terms::of::<Zone>, Terms::of::<Size>);
    let (facing, right) = (Terms::of::<Facing>, Terms::of::<Starboard>);
    let goals = [
        word(Aim::Damage, "{cmp=6+} [damage]", "That much damage."),
        word(
            Aim::Hull,
            "hull [damage]; {cmp} hull [damage]; hull [damage] {cmp}",
            "Count hull damage only: `2+ hull`.",
        ),
        word(Aim::Kill, "kill|destroy|destroyed", "Destroy the target."),
        survival_word(Aim::TargetSurvives, true),
        shortfall_word(Aim::Short),
        own_survival_word(Aim::Survive),
        word(
            Aim::HalfPoints,
            "half points; half points of {n}; half hull [of_{n}]; cripple|crippled [of_{n}]",
            "Half of the hull is gone, which scores against a huge ship. If it is damaged, add its full hull: `of 22`.",
        ),
        word(
            Aim::Accuracies,
            "accuracy|acc|an_accuracy; {n} [+] accuracy~accuracies|acc",
            "At least one accuracy, or `2 accuracies`.",
        ),
        word(Aim::Crit, "[a] [{colour}] crit|critical", "A critical, or a `black crit`."),
    ];
    let attack_terms = vec![
        colour(),
        Terms::of::<Symbol>(),
        zone(),
        size(),
        Terms::of::<Distance>(),
        Terms::of::<TokenKind>(),
        facing(),
        right(),
    ];
    Grammar {
        attack: Vocabulary::new("Attack", attack_terms, attack_words())
            .separated_by(&["+"])
            .with_idioms(idioms::of_attack)
            .with_key_words(|word| matches!(word, AttackWord::Dice | AttackWord::Colourless | AttackWord::Unit(_)))
            .with_names(|word| matches!(word, AttackWord::Unit(_)))
            .with_loose_shorthand(loose::spelled_out)
            .with_restatements(idioms::CAUSES, idioms::EFFECTS)
            .with_effects(look_alikes::is_effect),
        target: Vocabulary::new(
            "Target, after `vs`",
            vec![
                Terms::of::<TokenKind>(),
                colour(),
                Terms::of::<Symbol>(),
                zone(),
                size(),
                Terms::of::<Distance>(),
                facing(),
                right(),
            ],
            target_words(),
        )
        .with_key_words(|word| matches!(word, TargetWord::Unit(_)))
        .with_names(|word| matches!(word, TargetWord::Unit(_)))
        .with_idioms(idioms::of_target),
        goal: Vocabulary::new("Goals, after `for`", vec![colour(), Terms::of::<TokenKind>()], goals)
            .with_idioms(idioms::of_goal),
    }
});

pub fn settle(words: &mut Words<AttackWord, TargetWord, Aim>) {
    settle_added_dice(words);
    return_fire::drop_unasked(words);
    if !asks_for_return_fire(words) {
        for item in words.goal.iter_mut().filter(|item| matches!(item.meaning, Aim::Survive)) {
            *item = GRAMMAR.goal.item(item.in_row_of(&GRAMMAR.goal.lexicon.example("target survives")), item.place);
        }
    }
}

/// Beside a named unit, dice with a `+` before them add to its own. Elsewhere that sign only separates words.
fn settle_added_dice(words: &mut Words<AttackWord, TargetWord, Aim>) {
    let mut is_named = false;
    for attack in &mut words.attacks {
        let has = |wanted: fn(&AttackWord) -> bool| attack.items.iter().any(|item| wanted(&item.meaning));
        is_named = has(|word| matches!(word, AttackWord::Unit(_)))
            || (is_named && has(|word| matches!(word, AttackWord::Zone)));
        let mut adds = is_named;
        for item in &mut attack.items {
            adds &= !matches!(item.meaning, AttackWord::Dice);
            if !adds && matches!(item.meaning, AttackWord::MoreDice) {
                *item = GRAMMAR.attack.item(item.in_row_of(&GRAMMAR.attack.lexicon.example("3 red")), item.place);
            }
        }
    }
}
