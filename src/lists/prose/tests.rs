//! The texts are made up, in the forms that rosters use.

use super::{Holder, abilities, summary};
use crate::units::ability::{Ability, Covers, Grant};

fn read_for(text: &str, has_lasting_bonuses: bool) -> Vec<Ability<String>> {
    let mut holder = Holder {
        covers: Some(Covers::Owner),
        weapon: None,
        is_mode: false,
        is_psychic: false,
        profiles_called: &|names| Vec::from_iter(names.iter().any(|name| name == "moth").then_some(1)),
        has_lasting_bonuses,
        has_leaders_bonuses: false,
        spelling: &mut |_, word| Some(word.to_owned()),
    };
    abilities("Glow (Aura)", text, &mut holder)
}

fn told(text: &str) -> String {
    let each = read_for(text, false).into_iter().map(|it| format!("{}: {}", it.name, summary(&it.effects)));
    each.collect::<Vec<_>>().join(" | ").trim_start_matches("Glow: ").to_owned()
}

fn assert_each(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(told(text), *expected, "{text}");
    }
}

#[test]
fn an_effect_keeps_every_limit_of_its_sentence() {
    assert_each(&[
        ("Each time this model makes a melee attack, add 2 to the Wound roll.", "+2 to wound (melee)"),
        (
            "Each time a Moth model in this unit makes an attack with its wing blades that targets a Swarm or Beast unit, re-roll a Damage roll of 1.",
            "reroll damage 1s (for its bearer, with wing blades, against swarm/beast)",
        ),
        (
            "Each time this model makes a ranged attack (excluding attacks that target WALKERS), worsen the Strength characteristic of that attack by 3.",
            "-3 strength (shooting, not against walkers)",
        ),
        (
            "Each time this unit Remains Stationary, until the end of the turn, Torrent weapons equipped by models in this unit have the [LANCE] and [ASSAULT] abilities.",
            "lance (unless moved, unless advanced, shooting, torrent weapons)",
        ),
        (
            "While a ^^**Keeper**^^ model is leading this unit, each time a melee attack targets this unit, halve the Damage characteristic of that attack.",
            "half damage (as a target, while led by keeper, melee)",
        ),
        (
            "While another friendly Night Watch unit (excluding Titanic units) is within 4\" of the bearer, models in that unit have a 6+ invulnerable save against melee attacks.",
            "invuln 6+ on melee (as a target, for friends, if night watch, unless titanic)",
        ),
        (
            "In your Shooting phase, Psychic ranged weapons equipped by Bodyguard models in this unit have the [BLAST] ability.",
            "blast (unless character, psychic weapons, shooting, unless overwatch)",
        ),
        ("This model's tooth and nail has a Damage characteristic of 4.", "damage 4 (with tooth and nail)"),
        (
            "This unit’s melee attacks have:\n- +2 S and D.\n- [CLEAVE 2].",
            "+2 strength, +2 damage and cleave 2 (melee)",
        ),
        (
            "Each time the bearer makes an attack that targets a unit within 7\" that is below its Starting Strength, a successful unmodified Hit roll of 3+ scores a Critical Hit.",
            "critical hits 3+ if they hit (within 7\", target below full strength)",
        ),
    ]);
}

#[test]
fn a_condition_that_is_not_known_makes_a_switch() {
    assert_each(&[
        ("Each time this model makes an attack, if the moon is up, add 1 to the Hit roll.", "+1 to hit (if named)"),
        ("This model has the Feel No Pain 3+ ability while it stands in a puddle.", "3+++ (as a target, if named)"),
        (
            "Each time this model makes an attack that targets a Dazzled unit, add 1 to the Hit roll.",
            "+1 to hit (if named)",
        ),
        (
            "Each time this model makes an attack that targets a unit within 3\" of a lamp post, add 1 to the Hit roll.",
            "+1 to hit (if named)",
        ),
        (
            "This model has a 3+ invulnerable save. If it is wet, it has a 6+ invulnerable save instead.",
            "3++ and 6++ (as a target, if named)",
        ),
        ("This unit has the Stealth ability. It loses this ability at noon.", "stealth (as a target, if named)"),
        (
            "At dusk, select one enemy Walker unit. Until dawn, each time a model in that unit makes an attack, subtract 1 from the Wound roll.",
            "-1 to wound (as a target, for friends, against walker, if named)",
        ),
        (
            "Each time this model makes an attack, re-roll a Hit roll of 1 and, if it rains, add 1 to the Wound roll.",
            "reroll hit 1s; +1 to wound (if named)",
        ),
    ]);
}

#[test]
fn a_sentence_with_a_clause_about_dice_that_is_not_read_gives_nothing() {
    for text in [
        "Each time this model makes an attack, add 1 to the Hit roll and triple the Damage characteristic of that attack.",
        "Add 1 to the Attacks characteristic of this model's melee weapons for each candle within 6\" of it.",
        "For each candle within 6\", add 1 to the Attacks characteristic of this model's melee weapons.",
        "Each time this model makes an attack, on a Critical Hit, add 2 to the Damage characteristic of that attack.",
        "Each time an attack is allocated to this model, roll one D6: on a 4+, subtract 1 from the Damage characteristic of that attack.",
        "Once per turn, when an attack is allocated to this model, you can re-roll the saving throw.",
        "Select one enemy unit and roll one D6 for each lamp that you hold: for each 2+, that enemy unit suffers 1 mortal wound.",
    ] {
        let effects: Vec<_> = read_for(text, false).into_iter().flat_map(|it| it.effects).collect();
        assert!(!effects.is_empty() && effects.iter().all(|it| it.grant == Grant::Uncounted), "{text}: {effects:?}");
    }
    assert_eq!(read_for("This unit can be set up before any other, and adds 2 to its Charge rolls.", false), []);
}

#[test]
fn modes_and_tables_of_mortal_wounds_are_switches() {
    assert_each(&[
        (
            "At dusk, select one of the following:\n■ Low Flame: This unit has the Stealth ability.\n■ High Flame: Ranged weapons equipped by this model have the [BLAST] ability.",
            "Low Flame: stealth (as a target, if named) | High Flame: blast (shooting, if named)",
        ),
        (
            "In the Fight phase, select either [LANCE] or [TWIN-LINKED]. Until the end of the phase, this model's weapons have that ability.",
            "Glow (lance): lance (melee, if named) | Glow (twin-linked): twin-linked (melee, if named)",
        ),
        (
            "At dusk, select one enemy unit and roll one D6. On a 3-4, that unit suffers 2 mortal wounds; on a 5+, it suffers D6+1 mortal wounds.",
            "mortal wounds by roll 0/0/2/2/d6+1/d6+1 (if named)",
        ),
    ]);
}

#[test]
fn a_bonus_that_the_builder_has_printed_is_not_added_again() {
    let text = "Add 1 to the Strength characteristic of the bearer's melee weapons. While it rains, add 3 to the Strength \
        characteristic of the bearer's melee weapons instead.";
    assert_eq!(summary(&read_for(text, true)[0].effects), "+2 strength (melee, if named)");
    let unprinted = &read_for(text, false)[0].effects;
    assert_eq!(summary(unprinted), "+1 strength (melee); +3 strength (melee, if named)");
    assert_eq!(unprinted[0].yields_to, Some(1));
}
