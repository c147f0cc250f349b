//! The rules of the shared reader hold alike in every game.

use crate::exact::Budget;
use crate::line::PresetName;
use crate::read::Library;
use crate::service::{self, Answer};
use crate::testing::{read, refusal};

/// For each game: a line, a stat that it has, and that stat with another value.
const STATS: [(&str, &str, &str); 10] = [
    ("armada 3 red vs hull 3", "hull 3", "hull 4"),
    ("xwing 3 dice vs 2 dice, hull 3", "hull 3", "hull 4"),
    ("40k A2 BS3+ S4 vs T4", "T4", "T5"),
    ("warmachine mat 6, pow 12 vs def 12, arm 18", "arm 18", "arm 16"),
    ("dba blades vs factor 3", "factor 3", "factor 4"),
    ("heroscape 3 attack vs 3 defense", "3 defense", "4 defense"),
    ("bloodbowl 2d block vs av 9+", "av 9+", "av 8+"),
    ("sigmar 2 attacks, hit 3+, wound 3+ vs save 4+", "save 4+", "save 5+"),
    ("killteam 2 attacks, hit 3+, damage 3/4 vs save 4+", "save 4+", "save 5+"),
    ("legion 2 red vs 3 wounds", "3 wounds", "4 wounds"),
];

fn idle(line: &str) -> Vec<String> {
    read(line).1.idle_words.into_iter().map(|word| word.spelled).collect()
}

#[test]
fn a_stat_may_be_said_again_only_with_the_same_value() {
    for (line, same, other) in STATS {
        assert_eq!(idle(&format!("{line}, {same}")).len(), 1, "{line}");
        let refused = refusal(&format!("{line}, {other}"));
        assert!(refused.starts_with(&format!("[{other}]")) && refused.contains("conflicts with"), "{refused}");
    }
}

#[test]
fn a_typed_stat_overrides_a_presets() {
    let name = PresetName::new("saved").unwrap();
    for (line, same, other) in STATS {
        let (attack, target) = line.split_once(" vs ").unwrap();
        let saved = format!("{} vs {target}", attack.split(' ').next().unwrap());
        let presets = Library::default().with_shelf([(&name, saved.as_str())]);
        let answer = service::odds(&format!("{attack} vs $saved, {other}"), &presets, &Budget::request()).unwrap();
        assert_eq!(answer.heading.line, read(&line.replace(same, other)).0.line);
    }
}

#[test]
fn a_word_is_idle_only_if_the_whole_line_is_the_same_without_it() {
    for (line, expected) in [
        ("40k A10 BS3+ S8 AP-4 D2 vs T11 Sv4+ 4++ W12", &["AP-4"][..]),
        ("40k A10 BS3+ S4 AP-1 vs T4 Sv3+, armour of contempt", &["AP-1"]),
        ("dba pikes, rough going, rear support vs blades for win", &["rear support"]),
        ("wm mat 6, pow 12, warjack, charge, boost damage vs def 12, arm 15", &[]),
        ("armada 1 black vs contain, admonition", &[]),
        ("bloodbowl 2d block, tackle vs dodge skill", &["dodge skill"]),
    ] {
        assert_eq!(idle(line), expected, "{line}");
    }
}

#[test]
fn a_table_notes_only_the_words_that_are_idle_in_every_cell() {
    let line = "40k A2 BS3+ S4 AP0..3, pistol vs T4 Sv3+ 4++";
    let Ok(Answer::Table(grid)) = service::answer(line, &Library::default(), &Budget::request()) else { panic!() };
    let crate::report::Subject::One(heading) = grid.subject else { panic!() };
    assert_eq!(heading.notes, ["No effect here: `pistol`."]);
}
