//! The solver against plain searches, over random small lines.

use num_rational::BigRational;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use crate::reference::{armada, armada_duel, xwing};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0xD1CE),
        failure_persistence: None,
        max_shrink_time: 20_000,
        ..Config::default()
    }
}

fn armada_lines() -> impl Strategy<Value = armada::Line> {
    use armada::{Attack, Effect as E, Goal, Line, Token};
    let effects = [
        E::Reroll(1, None),
        E::Reroll(2, Some(2)),
        E::Reroll(9, None),
        E::Add(1),
        E::LeadingShots,
        E::Screed,
        E::Trc,
        E::Dial,
        E::Dtt,
        E::VeteranGunners,
        E::HomeOne,
    ];
    let attack = move |dice: usize, most: usize| {
        (vec(0..3usize, 1..=dice), subsequence(effects.to_vec(), 0..=most))
            .prop_map(|(dice, effects)| Attack { dice, effects })
    };
    let attacks = prop_oneof![vec(attack(3, 2), 1), vec(attack(2, 3), 1), vec(attack(2, 1), 2)];
    let tokens = vec(select(&[Token::Brace, Token::Redirect, Token::Evade, Token::Scatter][..]), 0..=2);
    let goals =
        [Goal::Mean, Goal::AtLeast(3), Goal::Exactly(2), Goal::Kill, Goal::Hull, Goal::Accuracy, Goal::BlackCrit];
    (attacks, tokens, [0..3i64, 0..3, 0..2], 1..4i64, any::<bool>(), select(goals.to_vec())).prop_map(
        |(attacks, tokens, shields, hull, discards, goal)| Line {
            attacks,
            tokens,
            defences: Vec::new(),
            shields,
            hull,
            discards,
            goal,
        },
    )
}

/// Smaller pools, with the defender's cards and general words.
fn armada_defended_lines() -> impl Strategy<Value = armada::Line> {
    use armada::Defence::*;
    use armada::{Effect, Token};
    let defences = vec![ForceReroll, CancelDie, ChangeToBlank, LessDamage, MaximumTwo, Scrambler, ShieldTech, ObiWan];
    let effects = subsequence(vec![Effect::Sw7, Effect::MinimumOne], 0..=2);
    (armada_lines(), subsequence(defences, 1..=3), effects).prop_map(|(mut line, defences, effects)| {
        line.attacks.iter_mut().for_each(|attack| attack.effects.truncate(1));
        line.attacks[0].effects.extend(effects);
        line.tokens.truncate(1);
        line.tokens.push(Token::Redirect);
        armada::Line { defences, ..line }
    })
}

fn armada_duels() -> impl Strategy<Value = armada_duel::Duel> {
    use armada_duel::Card::*;
    use armada_duel::Token::{Brace, Evade, Salvo, Scatter};
    use armada_duel::{Duel, Goal, Ship};
    let ship = |cards: &[armada_duel::Card], most: usize| {
        (subsequence(cards.to_vec(), 0..=most), subsequence(vec![Brace, Evade, Scatter], 0..=1), 1..4i64)
            .prop_map(|(cards, tokens, hull)| Ship { cards, tokens, hull })
    };
    let dice = || vec(select(&[0, 0, 1, 2][..]), 1..=2);
    let ships = [ship(&[Dial, Token, Trc, Dtt, Toryn, Karren], 2), ship(&[Trc, Dtt, Toryn], 1)];
    let ranges = (select(&[0, 0, 1, 1, 2, 3][..]), proptest::option::weighted(0.2, 0..3usize));
    let goals = select(&[Goal::Mean, Goal::Mean, Goal::AtLeast(2), Goal::Kill, Goal::Survive][..]);
    let flags = [0.7, 0.25, 0.5].map(proptest::bool::weighted);
    let attacks = prop_oneof![1 => vec(dice(), 1), 3 => vec(dice(), 2)];
    (attacks, dice(), ships, ranges, 1..=2usize, flags, goals).prop_map(
        |(attacks, answer, mut ships, (range, ignition), salvos, [is_one_ship, are_squadrons, is_net], goal)| {
            ships[1].tokens.extend(vec![Salvo; if are_squadrons { 0 } else { salvos }]);
            let duel = Duel { attacks, answer, ships, range, ignition, is_one_ship, are_squadrons, is_net, goal };
            match are_squadrons {
                true => Duel { answer: vec![1; salvos], range: 0, ignition: None, is_one_ship: false, ..duel },
                false => duel,
            }
        },
    )
}

fn xwing_general_lines() -> impl Strategy<Value = xwing::Line> {
    use xwing::Asset::*;
    use xwing::{Goal, Line, Ship};
    let ship = |token| {
        let words =
            [ExtraDie, RerollTwo, BlankToSuccess, AddEye, FewerDice, ForceReroll, SuccessToEye, CancelSuccess, Limit];
        (1..=2usize, subsequence([&[Focus, token], &words[..]].concat(), 1..=4))
            .prop_map(|(dice, assets)| Ship { dice, assets })
    };
    let goals = select(&[Goal::Mean, Goal::Crit, Goal::Survives, Goal::HalfPoints][..]);
    (vec(ship(Lock), 1..=2), ship(Evade), 1..6i64, goals).prop_map(|(attackers, defender, hull, goal)| Line {
        is_first_edition: false,
        attackers,
        defender,
        hull,
        goal,
    })
}

fn xwing_lines() -> impl Strategy<Value = xwing::Line> {
    use xwing::Asset::*;
    use xwing::{Goal, Line, Ship};
    let ship = |dice: std::ops::RangeInclusive<usize>, assets: &[xwing::Asset]| {
        (dice, subsequence(assets.to_vec(), 0..=3)).prop_map(|(dice, assets)| Ship { dice, assets })
    };
    let attacker = ship(
        1..=3,
        &[
            Focus,
            Focus,
            Lock,
            Lock,
            Calculate,
            Howlrunner,
            Fcs,
            Finn,
            Heroic,
            Optics,
            Marksmanship,
            Juke,
            Zuckuss,
            CrackShot,
        ],
    );
    let defender =
        ship(0..=2, &[Focus, Calculate, Calculate, Evade, Evade, Reinforce, Finn, Heroic, Elusive, Autothrusters]);
    let goals = select(&[Goal::Mean, Goal::AtLeast(2), Goal::Crit, Goal::Kill][..]);
    (any::<bool>(), vec(attacker, 1..=2), defender, 1..6i64, goals).prop_map(
        |(is_first, attackers, defender, hull, goal)| {
            let calculates = attackers.iter().chain([&defender]).any(|ship| ship.assets.contains(&Calculate));
            Line { is_first_edition: is_first && !calculates, attackers, defender, hull, goal }
        },
    )
}

/// The last attacker fires an ion cannon, which takes no ability of a primary weapon.
fn xwing_ion_lines() -> impl Strategy<Value = xwing::Line> {
    use xwing::Asset::{CrackShot, Finn, Howlrunner, Ion};
    (xwing_lines(), any::<bool>()).prop_map(|(mut line, wants_ion)| {
        let assets = &mut line.attackers.last_mut().unwrap().assets;
        assets.retain(|asset| ![CrackShot, Finn, Howlrunner].contains(asset));
        assets.push(Ion);
        xwing::Line { goal: if wants_ion { xwing::Goal::Ion } else { line.goal }, ..line }
    })
}

/// Requires the product to find the goal's chance and the mean, and returns its JSON.
fn agreed(line: &str, [goal, mean, _]: &[BigRational; 3]) -> serde_json::Value {
    let odds = dicewise::odds(line).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
    assert_eq!((&odds.goal().unwrap_or_default(), &odds.mean().unwrap()), (goal, mean), "{line}");
    serde_json::to_value(odds).unwrap()
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn armada_equals_a_plain_search(line in armada_lines()) {
        let expected = line.solve();
        let json = agreed(&line.text(), &expected);
        prop_assert_eq!(&json["figures"]["hull_damage"], &expected[2].to_string(), "{}", line.text());
    }

    #[test]
    fn armadas_defences_equal_a_plain_search(line in armada_defended_lines()) {
        agreed(&line.text(), &line.solve());
    }

    #[test]
    fn armadas_return_fire_equals_a_plain_search(duel in armada_duels()) {
        let expected = duel.solve();
        let json = agreed(&duel.text(), &expected);
        let taken = json["figures"]["damage_taken"].as_str().unwrap_or("0");
        prop_assert_eq!(taken, (-&expected[2]).to_string(), "{}", duel.text());
    }

    #[test]
    fn xwings_general_words_equal_a_plain_search(line in xwing_general_lines()) {
        agreed(&line.text(), &line.solve());
    }

    #[test]
    fn xwing_equals_a_plain_search(line in xwing_lines()) {
        agreed(&line.text(), &line.solve());
    }

    #[test]
    fn xwing_ion_tokens_equal_a_plain_search(line in xwing_ion_lines()) {
        let expected = line.solve();
        let json = agreed(&line.text(), &expected);
        prop_assert_eq!(&json["figures"]["ion_tokens"], &expected[2].to_string(), "{}", line.text());
    }
}
