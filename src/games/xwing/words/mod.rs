//! The words of an X-Wing line.

mod faces;
mod general;
mod idioms;
pub mod look_alikes;
mod loose;
mod meanings;
mod names;
mod shorthand;

use std::sync::LazyLock;

pub use self::meanings::{Aim, General, ShipWord};
pub use self::names::ships_and_pilots;
pub use self::shorthand::settle;
use super::data::abilities::{ABILITIES, Ability, ShipToken, is_defenders};
use super::data::dice::{Colour, Rolled, Shown, Symbol};
use super::rules::{Count, Event};
use crate::line::{GoalWord, Grammar, Row, Terms, Vocabulary, shortfall_word, shortfall_word_of, survival_word, word};

/// A pilot is a word on both sides, since its name also stands for its ship.
fn is_word_of(ability: &Ability, defender: bool) -> bool {
    !ability.ships.is_empty() || ability.clauses.iter().any(|clause| is_defenders(clause) == defender)
}

/// Each is listed only where it acts.
fn abilities(defender: bool) -> Vec<Row<ShipWord>> {
    let mut words = Vec::new();
    for (place, ability) in ABILITIES.iter().enumerate() {
        let acts = ability.clauses.iter().any(|clause| is_defenders(clause) == defender);
        if is_word_of(ability, defender) {
            words.push(word(ShipWord::Ability(place), ability.spellings, if acts { ability.help } else { "" }));
        }
    }
    words
}

pub static GRAMMAR: LazyLock<Grammar<ShipWord, ShipWord, Aim>> = LazyLock::new(|| {
    use ShipWord as W;
    const TOKEN: &str = "{token=focus} [token]; {n} {token} [token]";
    let is_dice = |word: &W| matches!(word, W::Dice | W::Shown | W::Primary);
    let is_pilot = |word: &W| matches!(*word, W::Ability(place) if !ABILITIES[place].ships.is_empty());
    const RANGE: &str = "range {n=1}; at range {n}";
    let attack = [
        word(W::Dice, "{n=3} die~dice; {n} red|attack [die|dice]; attack {n}", "Attack dice, before any bonus."),
        word(
            W::Shown,
            "{n=2} {result=hit}; {result}",
            "Dice already rolled: `hit`, `crit`, `eye`, `blank`, `rerolled blank`.",
        ),
        word(W::Token, TOKEN, "Also `lock`, `calculate` and `force`, in any number: `2 calculate`."),
        word(W::Range, RANGE, "0 to 3; 2 by default. After `vs`, it is that of every attack."),
        word(W::Obstructed, "obstructed", "One more defence die."),
        word(W::SameShip, "same ship", "Also has the tokens that the attack before it left."),
        word(W::Bullseye(false), "no bullseye; not [in] bullseye", "Abilities that need the bullseye do not apply."),
        word(W::Bullseye(true), "[in] bullseye", ""),
        word(W::OutOfArc(false), "in [front] arc", "The attacker is in the defender's front arc."),
        word(W::OutOfArc(true), "out of arc", ""),
        word(W::Primary, "primary {n=3}", "The ship's own dice, rolled if no others are given."),
    ];
    let pair = |count: usize| format!("rolled {}", vec!["{n} {rolled}"; count].join("/"));
    let rolled = format!(
        "rolled {{n=1}} {{rolled=evade}}/{{n=1}} {{rolled=eye}}; {}; rolled {{rolled/}}",
        [1, 3, 4, 5, 6].map(pair).join("; ")
    );
    let target = [
        word(
            W::Dice,
            "{n=2} die~dice; {n} green|defence|agility [die|dice]; agility {n}",
            "Agility, before any bonus.",
        ),
        word(W::Shown, rolled, "Defence dice already rolled, in the first attack."),
        word(W::Shown, "{n=1} {result=eye}; {result}", ""),
        word(W::Token, "{token=focus}; {n} {token}", "Also `evade`, `calculate` and `force`; they last for the line."),
        word(W::Token, "{token=evade} token; {n} {token} token", ""),
        word(W::Reinforce, "reinforce|reinforced [token]; {n} reinforce [token]", "Works against every attack."),
        word(W::Strain, "strain|strained; {n} strain", "One die fewer, for one attack a token."),
        word(W::Shields, "{n=2} shield~shields; shields {n}; {n} shield~shields of {n}", "0 by default."),
        word(
            W::Hull,
            "{n=3} hull; hull {n}; {n} hull of {n}",
            "With hull, damage stops at a kill. A damaged ship has `2 hull of 3`.",
        ),
        word(W::Range, RANGE, ""),
        word(W::Obstructed, "obstructed", ""),
        word(W::Skill, "pilot skill {n=2}; ps {n}", "For Predator in 1e."),
    ];
    let goals = [
        word(Aim::Plain(GoalWord::Count(Count::Damage)), "{cmp=2+} [damage|hits]", "That much damage."),
        word(Aim::Plain(GoalWord::Event(Event::Hit)), "[a] hit", "An attack hits."),
        word(Aim::Plain(GoalWord::Event(Event::Crit)), "[a] crit|critical", "A crit is left uncancelled."),
        word(
            Aim::Plain(GoalWord::Count(Count::IonTokens)),
            "ion [token]; {n} [+] ion [token]",
            "At least one ion token, or `2 ion` in all.",
        ),
        word(Aim::Plain(GoalWord::Event(Event::Destroyed)), "kill|destroy|destroyed", "Destroy the target."),
        word(Aim::Evades, "{cmp=2+} evades; evades", "That many evades, on defence dice alone."),
        shortfall_word_of(Aim::FewerEvades, "evades"),
        survival_word(Aim::TargetSurvives, false),
        shortfall_word(Aim::Plain(GoalWord::Short(Count::Damage))),
        word(
            Aim::Plain(GoalWord::Count(Count::HullDamage)),
            "{cmp=1+} hull [damage]; {n} hull damage; hull damage [{cmp}]",
            "That much damage past the shields.",
        ),
        word(
            Aim::HalfPoints,
            "half points; half points of {n}; half health [of_{n}]; half",
            "Half of its shields and hull are gone. If it is damaged, add their full total: `of 6`.",
        ),
    ];
    let terms = || vec![Terms::of::<ShipToken>(), Terms::of::<Shown>(), Terms::of::<Rolled>(), Terms::of::<Symbol>()];
    let attack = attack.into_iter().chain(general::words(Colour::Attack)).chain(abilities(false));
    let target = target.into_iter().chain(general::words(Colour::Defence)).chain(abilities(true));
    Grammar {
        attack: Vocabulary::new("Attack", terms(), attack)
            .separated_by(&["+", "/"])
            .with_idioms(idioms::of_attack)
            .with_key_words(is_dice)
            .with_names(is_pilot)
            .with_faces(|word| matches!(word, ShipWord::Shown))
            .respelled_by(shorthand::respelled)
            .with_shorthand(shorthand::spelled_out)
            .with_loose_shorthand(loose::spelled_out)
            .with_restatements(idioms::CAUSES, idioms::EFFECTS)
            .with_effects(look_alikes::is_effect),
        target: Vocabulary::new("Target, after `vs`", terms(), target)
            .separated_by(&["+"])
            .with_key_words(is_dice)
            .with_names(is_pilot)
            .with_faces(|word| matches!(word, ShipWord::Shown))
            .with_idioms(idioms::of_target),
        goal: Vocabulary::of_goals(goals).with_idioms(idioms::of_goal),
    }
});
