use proptest::prelude::*;

use crate::exact::Budget;
use crate::exact::testing::seeded;
use crate::line::lex;
use crate::read::Library;
use crate::service::{Answer, answer};

const SENTENCES: &str = include_str!("../../../../tests/typed/dice.tsv");

/// The canonical line and its other readings; or `refused` and the fixes.
fn readings(typed: &str) -> Vec<String> {
    match answer(typed, &Library::default(), &Budget::request()) {
        Ok(Answer::Single(odds)) => [vec![odds.heading.line.clone()], odds.heading.alternative_lines()].concat(),
        Ok(Answer::Table(grid)) => vec![format!("{} cells", grid.cells.len())],
        Err(refused) => [vec!["refused".to_owned()], refused.fix_lines()].concat(),
    }
}

#[test]
fn other_bots_habits_read_at_the_first_try() {
    let rows = [
        ("!rr 3 d20+5", "3x d20+5"),
        ("/r 6 4d6 k3", "6x 4d6kh3"),
        ("4d6 drop the lowest 6 times", "6x 4d6dl1"),
        ("[[2d20kh1+5]]", "2d20kh1+5"),
        ("1d20+5 vs dc 15 adv", "2d20kh1+5 for 15+"),
        ("+7 to hit vs AC 16 with disadvantage", "2d20kl1+7 for 16+"),
        ("d4+d20 (adv)", "d4+2d20kh1"),
        ("d20 adv 15+", "2d20kh1 for 15+"),
        ("d20+5 dc 10..12", "3 cells"),
        ("nat 20", "d20 for =20"),
        ("chance of a nat 20 with advantage", "2d20kh1 for =20"),
        ("3d20kh1+9 crit chance", "3d20kh1 for =20"),
        ("2d6 doubles", "d6 vs d6 for tie"),
        ("snake eyes on 2d6", "2d6cs=1 for 2+"),
        ("roll 2d6 need 8", "2d6 for 8+"),
        ("2d6 9+", "2d6 for 9+"),
        ("what are the odds of 10+ on 3d6?", "3d6 for 10+"),
        ("odds of rolling 5 or more on 4d6", "4d6 for 5+"),
        ("odds of a 7 on two six-sided dice", "2d6 for =7"),
        ("at least one 6 on 4d6", "4d6cs=6 for 1+"),
        ("at least two sixes on 5d6", "5d6cs=6 for 2+"),
        ("10d6 hitting on 4s, reroll misses, need 8", "10d6r<=3cs>=4 for 8+"),
        ("probability of 3 sixes on 5d6", "5d6cs=6 for 3+"),
        ("d20+5+1d4 bless vs. AC 15", "d20+5+d4 for 15+ # bless"),
        ("10d6 need 4+", "10d6cs>=4"),
        ("6d10>=8", "6d10cs>=8"),
        ("10d10>7f1", "10d10cs>=7f<=1"),
        ("8d10 t7 ds10", "8d10cs>=7cs>=10"),
        ("3d6 e6", "3d6!>=6"),
        ("1d6x + 2", "d6!+2"),
        ("best 3 of 4d6", "4d6kh3"),
        ("d8! or d6! highest, target 4", "{d8!,d6!}kh1 for 4+"),
        ("2d6+3 reroll 1s and 2s", "2d6r<=2+3"),
        ("8d6+3 half", "(8d6+3)/2"),
        ("d8-2 min 1", "max(d8-2,1)"),
        ("4d6 min 3", "4d6min3"),
        ("8d6 fireball at least 30", "8d6 for 30+ # fireball"),
        ("1d8+3 slashing + 2d6 [fire]", "d8+3+2d6 # slashing, fire"),
        ("Stealth: d20+4", "d20+4 # Stealth"),
        ("3d6 ! level 2 spell", "3d6 # level 2 spell"),
        ("heroscape d20 16+", "d20 for 16+"),
    ];
    let wrong: Vec<_> =
        rows.iter().map(|row| (row, readings(row.0))).filter(|(row, found)| found[0] != row.1).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn where_bots_disagree_the_other_reading_is_offered() {
    let rows = [
        ("20d6>4", &["20d6cs>=4", "20d6cs>4", "20d6 for >4"][..]),
        ("3d6>=4", &["refused", "3d6 for 4+", "3d6cs>=4"]),
        ("4d6 r2", &["4d6r2", "4d6r<=2"]),
        ("2d6ro<2+5", &["2d6r<2+5", "2d6r<=2+5"]),
        ("3d6 e6", &["3d6!>=6", "3d6!o>=6"]),
        ("1d6x6", &["d6*6", "d6!"]),
        ("4d6k3 x6", &["4d6kh3*6", "6x 4d6kh3"]),
        ("3#d20", &["3 # d20", "3x d20"]),
        ("d6+d8 7+", &["d6+d8cs>=7", "d6+d8 for 7+"]),
        ("2d6 6+", &["2d6cs>=6", "2d6 for 6+"]),
        ("d20+5 vs 15", &["d20+5 vs 15", "d20+5 for 15+"]),
        ("d66 for 40+", &["d66 for 40+", "d6*10+d6 for 40+"]),
    ];
    let wrong: Vec<_> = rows.iter().map(|row| (row, readings(row.0))).filter(|(row, found)| found != row.1).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_word_that_may_change_the_roll_is_never_passed_over() {
    let lines = [
        "4d6kh3 crit",
        "2d6 double",
        "d20 adv dis",
        "d20 advantge",
        "10d6 except 4+",
        "10d6 with d4",
        "3d6!p",
        "10d6 need 5 hits",
        "10d6+1 t4",
        "d6 or d8",
        "8d6 half on save dc 15",
        "d20 and 2d6",
        "d6+4 tops d6+2",
        "d8+4 slashing (d6)",
    ];
    let read: Vec<_> =
        lines.iter().map(|line| (line, readings(line))).filter(|(_, found)| found[0] != "refused").collect();
    assert!(read.is_empty(), "{read:#?}");
}

#[test]
fn an_unknown_word_is_a_label_only_where_it_can_only_name_something() {
    assert_eq!(readings("in Talisman I need a 5 or more on a d6"), ["d6 for 5+ # Talisman"]);
    assert_eq!(readings("will 3d8 kill a gazebo with 12 hp"), ["3d8 for 12+ # gazebo"]);
    assert_eq!(readings("d20+5 dc 15 and I am poisoned"), ["refused", "d20+5 for 15+"]);
    assert_eq!(readings("d20+5 dc 15 with tenacity"), ["refused", "d20+5 for 15+"]);
}

#[test]
fn a_wargames_line_or_another_bots_command_is_no_sentence() {
    let lines = [
        "20 shots on 3s",
        "6 dice saving on 4s",
        "3 red dice, chance of 2 hits",
        "4 dice with focus, need 3",
        "chance of double skulls",
        "need a 7 to charge",
        "2d block",
        "rr 3 d20+5 dc 15",
        "3 dice vs 2 dice, who wins",
    ];
    for line in lines {
        assert!(super::readings(lex(line).unwrap().tokens, line, false).is_empty(), "{line}");
    }
}

#[test]
fn a_number_that_may_be_a_total_or_a_face_is_offered_as_both() {
    assert_eq!(readings("chance of a 6 on two dice"), ["refused", "2d6 for =6", "2d6cs=6 for 1+"]);
    assert_eq!(readings("chance of a 4 on two dice"), ["2d6 for =4", "2d6cs=4 for 1+"]);
}

proptest! {
    #![proptest_config(seeded(1_000))]

    /// A sentence has one of its words swapped for one of another's, or for a number at some limit.
    #[test]
    fn no_sentence_makes_the_reader_panic(
        row in prop::sample::select(SENTENCES.lines().collect::<Vec<_>>()),
        word in prop::sample::select(SENTENCES.split_whitespace().chain(["0", "1000000000000"].repeat(50)).collect::<Vec<_>>()),
        place in any::<prop::sample::Index>(),
    ) {
        let mut words: Vec<&str> = row.split('\t').take(1).flat_map(|typed| typed.split(' ')).collect();
        *place.get_mut(&mut words) = word;
        let typed = words.join(" ");
        let found = lex(&typed).map(|lexed| super::readings(lexed.tokens, &typed, false)).unwrap_or_default();
        prop_assert!(found.iter().all(|notation| !notation.tokens.is_empty()), "{}", typed);
    }
}
