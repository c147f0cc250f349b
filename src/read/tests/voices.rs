//! What players put into a line, on lines made from every game's own words. Harmless words and numbers as words change
//! nothing. A negation or a stray number is never passed over.

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::{Outline, ask, assert_harmless, each_outline};
use crate::exact::Budget;
use crate::read::Library;
use crate::service::reading;

const NAMES: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

#[test]
fn harmless_words_change_nothing() {
    let openings =
        ["hello, ", "sorry to bother you, but ", "um okay ", "quick question mate: ", "could you please work out "];
    let between = [", um, ", ", and also ", ", actually ", ", honestly, ", ", ", ", "];
    let endings = [", thank you!", " lol", ", please?", " 🙂", ". cheers"];
    assert_harmless(|outline, rng| {
        let (opening, ending) = (openings.choose(rng)?, endings.choose(rng)?);
        let line = outline.joined(|| (*between.choose(rng).unwrap()).to_owned());
        // `cast 6+, and also cast 6+` is two spells.
        let line = if outline.repeats_itself() { line.replace(", and also ", ", ") } else { line };
        Some(format!("{opening}{line}{ending}"))
    });
}

#[test]
fn numbers_as_words_change_nothing() {
    assert_harmless(|mut outline, _| {
        let said = |word: &str| {
            let (digits, plus) = word.strip_suffix('+').map_or((word, ""), |digits| (digits, " plus"));
            let number = digits.parse::<usize>().ok().filter(|_| !digits.starts_with('+'));
            number.and_then(|number| NAMES.get(number)).map_or(word.to_owned(), |name| format!("{name}{plus}"))
        };
        for item in outline.sections.iter_mut().flat_map(|(_, items)| items) {
            *item = item.split(' ').map(said).collect::<Vec<_>>().join(" ");
        }
        Some(outline.joined(|| ", ".to_owned()))
    });
}

/// Checks that no line that `spoil` makes is read as the one that it was made from.
fn assert_never_passed_over(mut spoil: impl FnMut(&mut Outline, &mut StdRng) -> Option<()>) {
    let mut tried = 0;
    each_outline(|mut outline, meant, rng| {
        if spoil(&mut outline, rng).is_some() {
            tried += 1;
            let line = outline.joined(|| ", ".to_owned());
            let read = reading(&line, &Library::default(), &Budget::request());
            assert!(!read.is_ok_and(|it| it.line == meant.heading.line), "{line}");
        }
    });
    assert!(tried > 100, "{tried}");
}

fn any_item<'a>(outline: &'a mut Outline, rng: &mut StdRng) -> Option<&'a mut String> {
    let mut items: Vec<&mut String> = outline.sections.iter_mut().flat_map(|(_, items)| items).collect();
    items.retain(|item| !item.is_empty());
    (!items.is_empty()).then(|| items.swap_remove(rng.random_range(0..items.len())))
}

#[test]
fn a_negation_changes_the_question_or_has_it_refused() {
    assert_never_passed_over(|outline, rng| {
        let negation = ["no", "not", "without", "never", "doesn't have"].choose(rng)?;
        let item = any_item(outline, rng)?;
        *item = format!("{negation} {item}");
        Some(())
    });
}

#[test]
fn a_stray_number_changes_the_question_or_has_it_refused() {
    assert_never_passed_over(|outline, rng| {
        let number = ["7", "thirteen", "17+"].choose(rng)?;
        let item = any_item(outline, rng)?;
        *item = format!("{item}, {number}");
        Some(())
    });
}

#[test]
fn an_unknown_word_that_may_be_an_ability_is_one_tap_away() {
    let refused = ask("40k A10 BS3+ S4 with zeal vs T4").err().unwrap();
    assert_eq!(refused.fix_lines(), ["40k 11e A10 BS3+ S4 vs T4"]);
    assert_eq!(refused.offers()[0].difference.as_deref(), Some("without zeal"));
}

#[test]
fn a_refusal_with_nothing_to_offer_says_what_was_understood() {
    let refused = ask("40k A10 BS3+ S4 vs T4, how often does he end up crying").err().unwrap();
    assert_eq!((refused.fix_lines(), refused.understood.as_deref()), (vec![], Some("40k 11e A10, BS3+, S4 vs T4")));
}

#[test]
fn a_line_that_fits_several_games_goes_to_the_servers() {
    let game_of = |usual: Option<&str>, line: &str| {
        let library = Library::default().with_usual_game(usual.map(str::to_owned));
        reading(line, &library, &Budget::request()).unwrap().line.split(' ').take(1).collect::<String>()
    };
    assert_eq!(
        [None, Some("legion"), Some("dba")].map(|usual| game_of(usual, "3 red")),
        ["armada", "legion", "armada"]
    );
    assert_eq!(game_of(Some("legion"), "3 red with focus"), "xwing");
}
