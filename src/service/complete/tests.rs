use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::*;
use crate::line::Part;
use crate::line::{Cause, PresetName};
use crate::service::guided;
use crate::service::problem::Problem;

fn presets() -> Library {
    let saved = [("isd-front", "armada 1.5 4 red, 4 blue"), ("marines", "40k 11e vs T4, Sv3+, W2"), ("hit", "d6+1")];
    let names = saved.map(|(name, _)| PresetName::new(name).unwrap());
    Library::default().with_shelf(names.iter().zip(saved.map(|(_, line)| line)))
}

fn at(place: &Place, typed: &str, recent: &[&str]) -> Vec<String> {
    let recent: Vec<String> = recent.iter().map(|line| line.to_string()).collect();
    complete(typed, place, &presets(), &recent, &Budget::request())
}

fn completed(typed: &str) -> Vec<String> {
    at(&Place::Line, typed, &[])
}

fn in_field(game: &str, field: Part, attack: &str) -> Place {
    let (_, game) = guided::games().find(|(name, _)| *name == game).unwrap();
    Place::Guided { game, field, attack: attack.to_owned(), target: String::new() }
}

#[test]
fn what_is_missing_comes_straight_after_what_is_typed() {
    for (typed, next) in [
        ("40k", "10 attacks"),
        ("40k A10", "BS3+"),
        ("40k A10 BS3+", "S4"),
        ("40k A10 BS3+ ", "S4"),
        ("40k A10 BS3+ S4", "vs T4"),
        ("40k A10 BS3+ S4 vs", "T4"),
        ("20 shots bs3+", "S4"),
        ("xwing", "3 dice"),
        ("xwing 3 dice, focus", "vs 2 dice"),
        ("wm mat 6", "pow 12"),
        ("wm mat 6, pow 12", "vs def 13"),
        ("wm mat 6, pow 12 vs def 13", "arm 18"),
        ("heroscape 3 attack", "vs 4 defence"),
        ("2d6", "for 8+"),
        ("d6; xwing", "3 dice"),
    ] {
        assert_eq!(completed(typed)[..2], [typed.to_owned(), spaced(typed) + next]);
    }
    assert_eq!(at(&in_field("40k", Part::Attack, ""), "A10 BS3+", &[])[1], "A10 BS3+ S4");
    assert_eq!(at(&in_field("warmachine", Part::Target, "mat 6 pow 12"), "def 13", &[])[1], "def 13 arm 18");
    assert_eq!(at(&Place::TargetOf("40k A10 BS3+ S4; 40k A5 BS3+ S8".to_owned()), "", &[])[0], "T4");
}

#[test]
fn following_the_first_lead_makes_a_question_in_every_game() {
    for (name, _) in guided::games() {
        let mut line = name.to_owned();
        for _ in 0..8 {
            if crate::odds(&line).is_err() {
                line = completed(&line).get(1).unwrap_or_else(|| panic!("nothing follows {line}")).clone();
            }
        }
        assert!(crate::odds(&line).is_ok(), "{line}");
        let last = if line.contains(" vs ") { "for " } else { "vs " };
        assert!(completed(&line).iter().any(|it| it.starts_with(&format!("{line} {last}"))), "{line}");
    }
}

#[test]
fn the_last_words_are_completed_from_the_right_list() {
    for (typed, wanted) in [
        ("arm", "armada"),
        ("Armada 3 Red, lead", "Armada 3 Red, leading shots"),
        ("armada 3 red leading sh", "armada 3 red leading shots"),
        ("armada 3 red leading ", "armada 3 red leading shots"),
        ("armada 3 bl", "armada 3 black"),
        ("armada 3 red vs cr", "armada 3 red vs cr90 b"),
        ("armada 3 red for acc", "armada 3 red for accuracy"),
        ("3 red 2 blue lead", "3 red 2 blue leading shots"),
        ("$isd-front, vad", "$isd-front, vader"),
        ("2d6; $is", "2d6; $isd-front"),
        ("2d6; xwing 3 dice vs 2 dice, auto", "2d6; xwing 3 dice vs 2 dice, autothrusters"),
        ("xwing 4", "xwing 4 dice"),
        ("armada 3", "armada 3 black"),
        ("xwing wedge an", "xwing wedge antilles"),
        ("xwing 3 dice vs soont", "xwing 3 dice vs soontir fel"),
        ("xwing 3 dice vs tie bo", "xwing 3 dice vs tie bomber"),
        ("soont", "xwing soontir fel"),
        ("40k A2 BS3+ S4 leth", "40k A2 BS3+ S4 lethal hits"),
        ("40k A2 BS3+ S4 vs ", "40k A2 BS3+ S4 vs meq"),
        ("40k A2 BS3+ S4 vs ", "40k A2 BS3+ S4 vs $marines"),
        ("40k 20 shots bs3+ s4 into rh", "40k 20 shots bs3+ s4 into rhino"),
        ("dba blades vs kni", "dba blades vs knights"),
    ] {
        let found = completed(typed);
        assert!(found[0] == typed && found.iter().any(|each| each == wanted), "{typed}: {found:?}");
    }
    assert_eq!(completed("xwing wedge anti"), ["xwing wedge anti", "xwing wedge antilles"]);
    assert!(!completed("2d6").iter().any(|line| line.contains("$marines") || line.ends_with("win")));
    for typed in ["armada 3 red, autot", "armada 3 red # lead", "xwing 3 dice vs $isd"] {
        assert_eq!(completed(typed), [typed]);
    }
}

#[test]
fn recent_lines_follow_the_leads_and_presets_follow_them() {
    let recent = ["40k A10 BS3+ S5 vs T5", "$gone vs brace", "2d6"];
    let found = at(&Place::Line, "40k A10 BS3+", &recent);
    let place = |wanted: &str| found.iter().position(|line| line == wanted).unwrap_or_else(|| panic!("{found:?}"));
    assert!(place("40k A10 BS3+ S4") < place(recent[0]) && place(recent[0]) < place("40k A10 BS3+ $marines"));
    assert!(!found.iter().any(|line| line == "2d6" || line.contains("$isd")));
    assert_eq!(at(&Place::Line, "", &recent)[..3], [recent[0], "2d6", "$hit"]);
    assert!(at(&in_field("40k", Part::Target, ""), "", &recent).contains(&"T5".to_owned()));
}

#[test]
fn every_example_offered_for_an_empty_field_is_answered() {
    let offered = completed(" ");
    assert!(offered.len() > GAMES.len() && offered.contains(&"$isd-front".to_owned()));
    for line in offered.iter().filter(|line| !line.starts_with('$')) {
        assert!(crate::odds(line).is_ok(), "{line}");
    }
}

/// Stops each game's examples at random letters, and sometimes goes on from a suggestion.
#[test]
fn every_suggestion_is_answered_or_only_lacks_something() {
    let (mut rng, mut checked) = (StdRng::seed_from_u64(13), 0);
    for game in GAMES {
        let mut typed = String::new();
        for round in 0..12 {
            if round % 2 == 0 {
                let example = game.examples.choose(&mut rng).unwrap().0;
                let name = game.dialect.names.first().map_or(1, |name| name.len());
                typed = example.chars().take(rng.random_range(name..=example.len())).collect();
            }
            let found = completed(&typed);
            assert!(found.len() <= MOST_SUGGESTIONS && found.iter().all(|line| line.len() <= SUGGESTION_CHARS));
            for line in found.iter().skip(1) {
                let budget = Budget::request();
                let reader = crate::read::Reader { library: &presets(), budget: &budget };
                if let Err(refused) = Problem::typed(line, reader) {
                    // A refusal may tell of a rewording, so the manual's own verdict counts too.
                    let exact = reader.exact(line).map_or_else(Some, |exact| exact.lack);
                    let causes = [Some(refused.refusal.cause), exact.map(|refusal| refusal.cause)];
                    assert!(causes.contains(&Some(Cause::Incomplete)), "{typed} → {line}: {}", refused.refusal);
                }
                checked += 1;
            }
            typed = spaced(found.choose(&mut rng).unwrap()).chars().take(SUGGESTION_CHARS).collect();
        }
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn any_text_gets_suggestions_that_discord_can_hold() {
    let odd =
        ["$", ";", "; ;", ",", "(((", "-", "ß İ", "🎲 🎲", "vs", "for for", "9 9 9 9", "xwing 99999999999999", "\n"];
    for typed in odd.map(str::to_owned).into_iter().chain(["1 red ".repeat(16), "é".repeat(100), "a ".repeat(500)]) {
        for place in [Place::Line, in_field("xwing", Part::Goal, &typed), Place::TargetOf(typed.clone())] {
            let found = at(&place, &typed, &["2d6"]);
            assert!(found.iter().all(|line| (1..=SUGGESTION_CHARS).contains(&line.trim().encode_utf16().count())));
        }
    }
}
