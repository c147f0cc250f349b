//! Effects in a few words of our own: what they give, and when.

use crate::report::number::listed;
use crate::units::ability::{Condition, Covers, Effect, Grant, Role, Strength, Times};

/// "reroll hit 1s (melee); reroll hits (melee, if named)".
pub fn summary(effects: &[Effect<String>]) -> String {
    let counted: Vec<&Effect<String>> = effects.iter().filter(|effect| effect.grant != Grant::Uncounted).collect();
    let alike = counted.chunk_by(|a, b| (a.side, &a.covers, &a.when) == (b.side, &b.covers, &b.when));
    let phrase = |alike: &[&Effect<String>]| {
        let Effect { side, covers, when, .. } = alike[0];
        let whose = match covers {
            Covers::Bearers(_) => Some("for its bearer".to_owned()),
            Covers::Friends | Covers::Others => Some("for friends".to_owned()),
            Covers::Owner | Covers::Unit => None,
        };
        let as_target = (*side == Role::Target).then(|| "as a target".to_owned());
        let (named, known): (Vec<_>, Vec<_>) = when.iter().partition(|it| **it == Condition::Named);
        let conditions = known.into_iter().chain(named).map(condition);
        let scopes: Vec<String> = as_target.into_iter().chain(whose).chain(conditions).collect();
        let gifts = listed(alike.iter().map(|effect| grant(&effect.grant)));
        if scopes.is_empty() { gifts } else { format!("{gifts} ({})", scopes.join(", ")) }
    };
    alike.map(phrase).collect::<Vec<_>>().join("; ")
}

fn grant(grant: &Grant<String>) -> String {
    match grant {
        Grant::Word(word) => word.clone(),
        Grant::Imposes(word) => format!("{word} for the enemy"),
        Grant::Raises(stat) => {
            format!("{} more {}", stat.trim_start_matches(char::is_alphabetic), stat.trim_end_matches(char::is_numeric))
        }
        Grant::Halves(stat) => format!("half {}", stat.trim_end_matches(char::is_numeric)),
        Grant::Attack { words, times } => match times {
            Times::Fixed(1) => words.join(", "),
            Times::Fixed(times) => format!("{times}x {}", words.join(", ")),
            Times::PerModel => format!("{} for each model", words.join(", ")),
            Times::PerTargetModel => format!("{} for each enemy model", words.join(", ")),
        },
        Grant::Uncounted => String::new(),
    }
}

fn condition(condition: &Condition<String>) -> String {
    use Condition::*;
    match condition {
        Named => "if named".to_owned(),
        OrNamed(known) => format!("{} or if named", self::condition(known)),
        Melee => "melee".to_owned(),
        Ranged => "shooting".to_owned(),
        With(word) => format!("with {word}"),
        Without(word) => format!("unless {word}"),
        WeaponHas(word) => format!("{word} weapons"),
        WeaponLacks(word) => format!("not {word} weapons"),
        WeaponIs(names) => format!("with {}", names.join("/")),
        OneWeapon => "one weapon".to_owned(),
        Is(keywords) | ModelIs(keywords) => format!("if {}", keywords.join("/")),
        IsNot(keywords) | ModelIsNot(keywords) => format!("unless {}", keywords.join("/")),
        Against(keywords) => format!("against {}", keywords.join("/")),
        NotAgainst(keywords) => format!("not against {}", keywords.join("/")),
        Leading => "while leading".to_owned(),
        LedBy(keywords) if keywords.is_empty() => "while led".to_owned(),
        LedBy(keywords) => format!("while led by {}", keywords.join("/")),
        Within(inches) => format!("within {inches}\""),
        Beyond(inches) => format!("beyond {inches}\""),
        HalfRange => "within half range".to_owned(),
        DamageTaken(wounds) => format!("after {wounds} damage"),
        Damaged(wounds) => format!("on {wounds} wounds or fewer"),
        OwnStrength(left) => format!("while {}", strength(*left)),
        TargetStrength(left) => format!("target {}", strength(*left)),
        OwnModels(least) => format!("with {least} or more models"),
        TargetModels(least) => format!("against {least} or more models"),
    }
}

fn strength(left: Strength) -> &'static str {
    match left {
        Strength::Full => "at full strength",
        Strength::BelowFull => "below full strength",
        Strength::BelowHalf => "below half strength",
        Strength::AtLeastHalf => "at half strength or more",
    }
}
