//! What must not change a line's meaning, on lines made from every game's own words.

mod corpus;
mod units;
mod voices;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

use crate::exact::Budget;
use crate::games::{GAMES, Lines};
use crate::read::{Library, Reader, RefusedLine};
use crate::report::Odds;
use crate::service::odds;

const LINES_A_GAME: usize = 25;

fn ask(line: &str) -> Result<Odds, RefusedLine> {
    odds(line, &Library::default(), &Budget::request())
}

/// The canonical spelling of a line in the manual's language.
fn canonical(line: &str, library: &Library, budget: &Budget) -> Result<String, crate::line::Refusal> {
    let reader = Reader { library, budget };
    let reading = reader.exact(line)?;
    reading.lack.map_or_else(|| Ok(reader.offer(&reading.query).unwrap().line), Err)
}

/// A canonical line in pieces.
#[derive(Clone)]
struct Outline {
    game: String,
    /// Each attack, the target and the goal: what leads to it, and its items.
    sections: Vec<(String, Vec<String>)>,
}

impl Outline {
    fn of(line: &str, game: &str) -> Self {
        let mut sections = vec![(String::new(), String::new())];
        for word in line[game.len()..].split(' ') {
            let (lead, words) = sections.last_mut().unwrap();
            let is_repeat =
                words.is_empty() && word.strip_suffix('x').is_some_and(|times| times.parse::<u32>().is_ok());
            match word {
                "then" if words.ends_with("wait ") => *words += "then ",
                "then" | "vs" | "for" => sections.push((format!("{word} "), String::new())),
                "plus" | "led" if game.starts_with("40k") || game.starts_with("sigmar") => {
                    sections.push((format!("{word} "), String::new()))
                }
                "by" if lead == "led " => *lead += "by ",
                _ if is_repeat => *lead += &format!("{word} "),
                _ => *words += &format!("{word} "),
            }
        }
        let items = |words: String| words.trim().split(", ").map(str::to_owned).collect();
        Self {
            game: game.to_owned(),
            sections: sections.into_iter().map(|(lead, words)| (lead, items(words))).collect(),
        }
    }

    /// Whether a side says something twice.
    fn repeats_itself(&self) -> bool {
        self.sections.iter().any(|(_, items)| (1..items.len()).any(|at| items[..at].contains(&items[at])))
    }

    fn joined(&self, mut separator: impl FnMut() -> String) -> String {
        let mut line = self.game.clone();
        for (lead, items) in &self.sections {
            line += lead;
            for (place, item) in items.iter().enumerate() {
                line += &format!("{}{item}", if place > 0 { separator() } else { String::new() });
            }
            line += " ";
        }
        line
    }
}

/// Tells `found` of lines of every game, each with its odds.
fn each_outline(mut found: impl FnMut(Outline, &Odds, &mut StdRng)) {
    let mut rng = StdRng::seed_from_u64(0x7E87);
    for game in GAMES.into_iter().filter(|game| !game.dialect.names.is_empty()) {
        let mut lines = Lines::of(game);
        for _ in 0..LINES_A_GAME {
            let meant = ask(&lines.any()).unwrap();
            let prefixes = (0..game.dialect.editions.len().max(1)).map(|edition| game.prefix(edition));
            let prefix = prefixes.into_iter().find(|prefix| meant.heading.line.starts_with(prefix)).unwrap();
            found(Outline::of(&meant.heading.line, &prefix), &meant, &mut rng);
        }
    }
}

/// Checks that no line that `retyped` makes has other odds than the one that it was made from, and that nearly all read.
fn assert_harmless(mut retyped: impl FnMut(Outline, &mut StdRng) -> Option<String>) {
    let (mut tried, mut refused, mut misread) = (0, Vec::new(), Vec::new());
    each_outline(|outline, meant, rng| {
        let Some(line) = retyped(outline, rng) else { return };
        // `using` gives the attacker a word that does nothing for the target, as its player would mean it to.
        if line.contains("using") && meant.heading.notes.iter().any(|note| note.starts_with("No effect")) {
            return;
        }
        tried += 1;
        match ask(&line) {
            Ok(read) if (read.mean(), read.goal()) == (meant.mean(), meant.goal()) => {}
            Ok(read) => misread.push(format!("{line} => {}", read.heading.line)),
            Err(_) => refused.push(line),
        }
    });
    assert!(misread.is_empty(), "{misread:#?}");
    assert!(tried > 100 && refused.len() * 20 <= tried, "of {tried}: {refused:#?}");
}

#[test]
fn filler_changes_nothing() {
    let between = [", ", ", with ", ", w/ ", ", and also ", " | ", ", just ", ", using "];
    let openings = ["", "what are the odds ", "how likely is ", "hey bot, ", "/r "];
    assert_harmless(|outline, rng| {
        let (opening, ending) = (openings.choose(rng)?, ["", "?", " please"].choose(rng)?);
        Some(format!("{opening}{}{ending}", outline.joined(|| (*between.choose(rng).unwrap()).to_owned())))
    });
}

#[test]
fn commas_change_nothing_outside_a_run_of_faces_or_numbers() {
    let faces = ["hit", "crit", "eye", "blank", "accuracy", "double"];
    assert_harmless(|outline, rng| {
        let line = outline.joined(|| (if rng.random() { " " } else { ", " }).to_owned());
        let before_goal = line.split(" for ").next()?;
        let has_faces = ["xwing", "armada"].iter().any(|game| line.starts_with(game))
            && before_goal.split([' ', ',']).any(|word| faces.contains(&word));
        let is_bare = |item: &String| item.parse::<u32>().is_ok();
        let is_a_row = outline.repeats_itself() || outline.sections.iter().any(|(_, items)| items.iter().any(is_bare));
        (!has_faces && !is_a_row).then_some(line)
    });
}

#[test]
fn letter_case_changes_nothing() {
    assert_harmless(|outline, rng| {
        let line = outline.joined(|| ", ".to_owned());
        Some(line.chars().map(|c| if rng.random() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() }).collect())
    });
}

#[test]
fn the_order_of_items_changes_nothing() {
    assert_harmless(|mut outline, rng| {
        // In a fight, a word's place says whether it is about a weapon or its bearer.
        if outline.sections[0].1[0].starts_with("fight") {
            return None;
        }
        outline.sections.iter_mut().for_each(|(_, items)| items.shuffle(rng));
        Some(outline.joined(|| ", ".to_owned()))
    });
}

#[test]
fn every_line_that_is_offered_reads() {
    let (mut rng, mut offered) = (StdRng::seed_from_u64(0xF1C5), 0);
    for game in GAMES {
        let mut lines = Lines::of(game);
        for _ in 0..LINES_A_GAME {
            let mut words: Vec<String> = lines.any().split(' ').map(str::to_owned).collect();
            let at = rng.random_range(0..words.len());
            match rng.random_range(0..4) {
                0 => drop(words.remove(at)),
                1 => words[at] += "k",
                2 => words[at] = words[at].replace(|c: char| c.is_ascii_digit(), "99"),
                _ => words.insert(at, "blorp".to_owned()),
            }
            let line = words.join(" ");
            for other in ask(&line).map_or_else(|refused| refused.fix_lines(), |odds| odds.heading.alternative_lines())
            {
                assert!(canonical(&other, &Library::default(), &Budget::request()).is_ok(), "{line} offers {other}");
                offered += 1;
            }
        }
    }
    assert!(offered > 60, "{offered}");
}

#[test]
fn a_refusal_names_every_problem_and_offers_a_line_without_them() {
    let refused = ask("40k 10 shots BS9+ S4 leathal hits blorp").err().unwrap();
    let told = refused.refusal.to_string();
    for problem in
        ["`leathal hits` and `blorp`", "Did you mean `lethal hits`?", "`BS9+` is out of range", "no toughness"]
    {
        assert!(told.contains(problem), "{told}");
    }
    assert_eq!(refused.fix_lines(), ["40k 11e A10 BS6+ S4, lethal hits vs T4"]);
}

#[test]
fn a_name_without_stats_is_told_how_to_give_them() {
    let told = ask("40k hellblasters vs terminators").err().unwrap().refusal.to_string();
    assert!(told.starts_with("I have no stats for `hellblasters`.") && told.contains("A10 BS3+"), "{told}");
}

#[test]
fn a_denied_word_is_not_granted() {
    let read = ask("40k A20 BS3+ S4 without lethal hits vs T4 not in cover").unwrap();
    assert_eq!(read.heading.line, "40k 11e A20 BS3+ S4 vs T4");
}

#[test]
fn a_denial_takes_effect_or_is_refused_and_is_never_dropped() {
    for (line, problem) in [
        ("40k A6 BS3+ S4, no invuln vs T4 Sv6+ 4++", "`no invuln` contradicts `4++`."),
        ("40k A6 BS3+ S4, no invuln vs T4 W1, 2 models plus T4 5++ W2", "`no invuln` contradicts `5++`."),
        ("A6 BS3+ S4 vs terminators, no invuln", "`no invuln` contradicts `4++`."),
        ("legion 4 black, no dodges vs red defence, 2 dodges", "`no dodges` contradicts `2 dodges`."),
        ("aos 6/4+/3+/1/2, no cover vs save 4+, cover", "`no cover` contradicts `cover`."),
        ("xwing 3 dice, no evade vs 2 dice, evade", "`no evade` contradicts `evade`."),
    ] {
        assert_eq!(ask(line).err().map(|it| it.refusal.problem).as_deref(), Some(problem), "{line}");
    }
    for (line, means) in [
        ("40k A6 BS3+ S4, no cover vs T4 Sv4+, cover", "40k A6 BS3+ S4 vs T4 Sv4+"),
        ("aos 6/4+/3+/1/2 vs save 4+, ward 5+, no wards", "aos 6/4+/3+/1/2 vs save 4+"),
        ("xwing 3 dice, no focus vs 2 dice, focus", "xwing 3 dice vs 2 dice, focus"),
        ("xwing 2 dice, focus then 3 dice, no focus", "xwing 2 dice, focus then 3 dice"),
        (
            "40k A6 BS3+ S4 vs T4 W1, 2 models, no invuln led by T4 4++ W2",
            "40k A6 BS3+ S4 vs T4 W1, 2 models led by T4 4++ W2",
        ),
    ] {
        assert_eq!(ask(line).unwrap().mean(), ask(means).unwrap().mean(), "{line}");
    }
}

#[test]
fn mortal_harm_after_plus_is_a_source_of_its_own() {
    for (line, mean) in [
        ("aos 4 attacks, hitting on 4s, wounding on 4s plus d3 mortal damage", "3"),
        ("aos 4 attacks hit 4+ wound 4+ and 2 mortal damage on 4+ into no save", "2"),
    ] {
        assert_eq!(ask(line).unwrap().mean().unwrap().to_string(), mean, "{line}");
    }
}

#[test]
fn an_offer_is_told_by_the_words_that_set_it_apart() {
    for (typed, wanted) in [
        ("armada 3 bleck", &["3 black"][..]),
        ("Armada 3 Red 2 blue leading sh # x", &["leading shots"]),
        ("armada 2b", &["2 blue", "2 black"]),
        ("40k A10 BS3+ S4", &["vs T4"]),
        ("armada 3 red, ltt, reroll 1 red", &["without reroll 1 red"]),
        ("2d6 vs 7", &["for 7+"]),
    ] {
        let offers = ask(typed).map_or_else(|refused| refused.offers(), |odds| odds.heading.alternatives);
        assert_eq!(Vec::from_iter(offers.into_iter().filter_map(|offer| offer.difference)), wanted, "{typed}");
    }
}
