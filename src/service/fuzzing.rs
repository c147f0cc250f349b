//! What the fuzzers in `fuzz/` run. Each function panics if the input breaks a promise.

use std::sync::{Arc, LazyLock};

use super::army_file;
use super::ask::{Answer, advise, answer, answer_with_switches};
use super::catalogues::read_texts;
use super::complete::{Place, complete};
use super::live::{self, LiveRoll};
use super::preset_file;
use super::presets::check::{self, Draft};
use super::problem::Problem;
use crate::engine::Listing;
use crate::exact::{Budget, MILLISECOND};
use crate::games::GAMES;
use crate::line::{Cause, PresetName};
use crate::muster::can_be_typed;
use crate::read::RefusedLine;
use crate::read::{Library, Reader};
use crate::report::{Emojis, Heading, Length, Style, Text};
use crate::store::{Owner, RollTerms, StoredRoll, UserId};
use crate::units::{List, Roster};

const MESSAGE_CHARS: usize = 2_000;
/// Small, so that many lines are tried.
const WORK: u64 = 8 * MILLISECOND;

/// Some presets, a catalogue, and a list of each game that has them.
pub(crate) static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let lines = [("a", "armada 1.5 2 red"), ("b", "d6!+$c"), ("c", "1..3d4"), ("d", "$d"), ("e", "xwing 2e vs 2 dice")];
    let named = lines.map(|(name, line)| (PresetName::new(name).expect("it is one letter"), line));
    let lists = LISTS.iter().zip(0..).map(|(file, revision)| {
        let army = army_file::read(file, None, &[], &Budget::request()).expect("it is a sound list").armies.remove(0);
        List { is_own: revision % 2 == 0, ..List::new(&army.name.clone(), Arc::new(Roster::of(army)), revision) }
    });
    let catalogue = Arc::new(read_texts(&CATALOGUE).expect("it is a sound catalogue"));
    let shelf = named.iter().map(|(name, line)| (name, *line));
    Library::default().with_shelf(shelf).with_lists(lists).with_catalogues(vec![catalogue])
});

const CATALOGUE: [&str; 2] = [
    include_str!("../../tests/lists/catalogue/system.gst"),
    include_str!("../../tests/lists/catalogue/salt-coast.cat"),
];

const LISTS: [&[u8]; 4] = [
    include_bytes!("../../tests/lists/watch.json"),
    include_bytes!("../../tests/lists/patrol.json"),
    include_bytes!("../../tests/lists/squad.json"),
    include_bytes!("../../tests/lists/fleet.txt"),
];

struct GameWords {
    /// The game's name with each edition.
    openings: Vec<String>,
    /// Those of each part of its lines.
    parts: Vec<Vec<String>>,
}

static WORDS: LazyLock<Vec<GameWords>> = LazyLock::new(|| {
    let of_game = |game: &Listing| {
        let openings = (0..game.dialect.editions.len().max(1)).map(|edition| game.prefix(edition));
        let parts = (game.glossary)().into_iter().map(|chapter| {
            let spellings = chapter
                .lexicon
                .into_iter()
                .flat_map(|lexicon| lexicon.spellings())
                .filter_map(|all| all.first().cloned());
            chapter.entries.into_iter().map(|entry| entry.example).chain(spellings).collect()
        });
        GameWords { openings: openings.collect(), parts: parts.collect() }
    };
    GAMES.map(of_game).into()
});

/// What a line can say of the lists' units.
static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let units = LIBRARY.lists().iter().flat_map(|list| &list.roster.army.units);
    let names = units.flat_map(|unit| {
        let weapons = unit.weapons().flat_map(|weapon| [weapon.name.clone(), weapon.mode.clone()]);
        let abilities = unit.abilities.iter().map(|ability| ability.name.clone());
        [unit.name.clone(), format!("${}", unit.handle), format!("led by {}", unit.name)]
            .into_iter()
            .chain(weapons)
            .chain(abilities)
    });
    let catalogued =
        LIBRARY.catalogues().iter().flat_map(|it| &it.contents.headings).map(|heading| heading.name.clone());
    names
        .chain(catalogued)
        .chain(
            ["swap in", "alone", "in melee", "with", "without", "no", "on", "3", "at 15\"", "3 wounds left"]
                .map(str::to_owned),
        )
        .collect()
});

fn fits(text: Text) {
    assert!((1..=MESSAGE_CHARS).contains(&text.render_within(Style::Markdown, MESSAGE_CHARS).encode_utf16().count()));
}

/// Any text is read or refused, and its canonical line is read in the same way.
pub fn parse(line: &str) {
    let budget = Budget::request();
    let reader = Reader { library: &LIBRARY, budget: &budget };
    let read = |line: &str| budget.within(WORK, || Problem::typed(line, reader));
    let is_too_much = |refused: &RefusedLine| refused.refusal.cause == Cause::OverBudget;
    let offered = match read(line) {
        Ok(problem) => {
            let Heading { line: canonical, typed, reading, .. } = problem.heading.clone();
            // It reads in the same way from its canonical line, and from its own query as that is printed.
            let printed = (!problem.is_several).then(|| problem.reading.query.to_string());
            for again in [Some(canonical), typed, printed].into_iter().flatten().filter(|it| can_be_typed(it)) {
                match read(&again) {
                    Ok(read) => assert_eq!(read.heading.reading, reading, "{line} as {again}"),
                    Err(refused) => assert!(is_too_much(&refused), "{line} as {again}: {}", refused.refusal),
                }
            }
            problem.heading.alternative_lines()
        }
        Err(refused) => {
            fits(refused.text());
            refused.fix_lines()
        }
    };
    for other in offered {
        assert!(read(&other).err().is_none_or(|refused| is_too_much(&refused)), "{line} offers {other}");
    }
    if line.len() < 100 {
        assert!(complete(line, &Place::Line, &LIBRARY, &[], &budget).iter().all(|it| !it.trim().is_empty()));
    }
}

/// A line of real words: one of the game's examples, with words added and numbers changed as `bytes` say.
pub fn line_from(bytes: &[u8]) -> String {
    const NUMBERS: [&str; 16] =
        ["0", "1", "2", "3", "4", "5", "6", "7", "12", "30", "100", "255", "1000", "65536", "999999999999", "1..3"];
    let [game, opening, example, edits @ ..] = bytes else { return String::new() };
    let pick = |count: usize, byte: &u8| usize::from(*byte) % count;
    let (game, GameWords { openings, parts }) = (GAMES[pick(GAMES.len(), game)], &WORDS[pick(GAMES.len(), game)]);
    let example = game.examples[pick(game.examples.len(), example)].0;
    let body = example.strip_prefix(game.dialect.names.first().unwrap_or(&"")).unwrap_or(example);
    let mut words: Vec<String> = body.split_whitespace().map(str::to_owned).collect();
    words.truncate(if edits.len() % 3 == 2 { 0 } else { usize::MAX });
    for edit in edits.chunks_exact(3).take(24) {
        let (at, part) = (pick(words.len() + 1, &edit[1]), &parts[pick(parts.len(), &(edit[0] / 8))]);
        let renumbered = |word: &str| {
            let start = word.find(|c: char| c.is_ascii_digit())?;
            let rest = word[start..].trim_start_matches(|c: char| c.is_ascii_digit());
            Some(format!("{}{}{rest}", &word[..start], NUMBERS[pick(NUMBERS.len(), &edit[2])]))
        };
        match (edit[0] % 8, words.get_mut(at)) {
            (0 | 1, Some(word)) => *word = renumbered(word).unwrap_or(word.clone()),
            (2, Some(_)) => drop(words.remove(at)),
            (3, _) => words.insert(
                at,
                ["then", "vs", "for", "2x", "1000x", "+", "$a", "$b", "9 points"][pick(9, &edit[2])].to_owned(),
            ),
            (4, _) => words.insert(at, NAMES[pick(NAMES.len(), &edit[2])].clone()),
            _ => drop(words.splice(at..at, part[pick(part.len(), &edit[2])].split(' ').map(str::to_owned))),
        }
    }
    openings[pick(openings.len(), opening)].clone() + &words.join(" ")
}

/// Any line is answered or refused by every verb, within a message, and rolls a result that it can have.
pub fn evaluate(line: &str, seed: u8) {
    let budget = Budget::request();
    let odds = match budget.within(WORK, || answer(line, &LIBRARY, &budget)) {
        Ok(Answer::Single(odds)) => odds,
        Ok(Answer::Table(grid)) => return fits(grid.text_within(Style::Markdown, MESSAGE_CHARS)),
        Err(refused) => return fits(refused.text()),
    };
    fits(odds.text());
    if let Ok(Answer::Single(advice)) = budget.within(WORK, || advise(line, &LIBRARY, &budget)) {
        fits(advice.text(Length::Full));
    }
    let terms = RollTerms { opponent: (seed % 4 == 3).then_some(UserId(2)), ..RollTerms::default() };
    let mut roll = StoredRoll {
        user: UserId(1),
        line: line.to_owned(),
        typed: None,
        seed: [seed; 32],
        moves: Vec::new(),
        best_play_lasts: None,
        terms,
    };
    // An odd seed plays badly on purpose, and so may reach results that best play never does.
    while let Ok(played) = budget.within(WORK, || live::play(&roll, &LIBRARY, &budget)) {
        match played {
            LiveRoll::Waiting(pause, _) if roll.moves.len() >= 4 => {
                roll.moves.push(live::best_from_here(pause.choice.side).to_owned())
            }
            LiveRoll::Waiting(pause, _) => {
                let place = usize::from(seed % 2 * seed) % pause.choice.moves.len();
                roll.moves.push(pause.choice.moves[place].id.clone());
            }
            LiveRoll::Done(done) => {
                let is_possible = odds.analysis.measure.dist.outcomes().any(|&result| result == done.outcome.result);
                let is_other_play = done.outcome.is_partial || (seed % 2 == 1 && !roll.moves.is_empty());
                assert!(is_possible || is_other_play, "{line} rolled {}", done.outcome.result);
                return fits(done.brief_within(None, &Emojis::default(), MESSAGE_CHARS));
            }
        }
    }
}

/// Any file is imported or refused, and what is imported exports to a file that imports unchanged.
pub fn import(file: &[u8]) {
    let lines = |file: &[u8]| {
        let entries = preset_file::read(file)?;
        let drafts = entries.iter().enumerate().map(|(index, entry)| Draft::imported(index, entry));
        check::drafts(&mut drafts.collect::<Result<Vec<_>, _>>()?, Owner::User(UserId(1)), &[], &Budget::request())
    };
    match lines(file) {
        Ok(imported) => {
            let entries = imported
                .iter()
                .map(|(name, line)| preset_file::FileEntry { name: name.as_str().to_owned(), line: line.clone() });
            assert_eq!(lines(&preset_file::write(entries.collect())).ok(), Some(imported));
        }
        Err(refused) => fits(refused.text()),
    }
}

/// Any file is read as army lists or refused, and what is read exports to a file that reads unchanged.
pub fn army_list(file: &[u8]) {
    match army_file::read(file, None, LIBRARY.catalogues(), &Budget::request()) {
        Ok(upload) => {
            let again = army_file::read(&army_file::write(&upload.armies).bytes, None, &[], &Budget::request());
            assert_eq!(again.map(|again| again.armies), Ok(upload.armies));
        }
        Err(refusal) => fits(RefusedLine::from(refusal).text()),
    }
}

/// Any text is loaded as a catalogue's one file, or refused. Its units are answered or refused, on either side.
pub fn catalogue(text: &str) {
    let Ok(catalogue) = read_texts(&[text]).map(Arc::new) else { return };
    let library = Library::default().with_catalogues(vec![catalogue.clone()]);
    for (_, unit) in catalogue.units().take(3) {
        let (name, budget) = (format!("${}.{}", catalogue.contents.name, unit.handle), Budget::request());
        match budget
            .within(WORK, || answer_with_switches(&format!("7 {name} vs {name}"), Length::Full, &library, &budget))
        {
            Ok(Answer::Single(odds)) => fits(odds.text()),
            Ok(Answer::Table(_)) => panic!("{name} has no range"),
            Err(refused) => fits(refused.text()),
        }
    }
}

/// Any text is read as an ability, or declined. Its unit still answers, on either side and with each switch.
pub fn ability(text: &str) {
    let mut file: serde_json::Value = serde_json::from_slice(LISTS[0]).expect("it is JSON");
    file["roster"]["forces"][0]["selections"][0]["profiles"][0]["characteristics"][0]["$text"] = text.into();
    let Ok(mut upload) = army_file::read(file.to_string().as_bytes(), None, &[], &Budget::request()) else { return };
    let roster = Arc::new(Roster::of(upload.armies.remove(0)));
    let library = Library::default().with_lists([List { is_own: true, ..List::new("own", roster, 0) }]);
    for line in ["2 lamplighters vs beacon engine", "beacon engine vs 2 lamplighters in melee"] {
        match answer_with_switches(line, Length::Full, &library, &Budget::request()) {
            Ok(Answer::Single(odds)) => fits(odds.text()),
            Ok(Answer::Table(_)) => panic!("{line} has no range"),
            Err(refused) => assert!(!refused.refusal.problem.contains("is stored with"), "{text}: {}", refused.refusal),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::exact::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_damaged_list_is_read_or_refused(place: prop::sample::Index, byte in b' '..b'~', is_xml: bool) {
            let (xml, json) = (include_bytes!("../../tests/lists/patrol.ros"), include_bytes!("../../tests/lists/patrol.json"));
            let mut file = if is_xml { xml.to_vec() } else { json.to_vec() };
            *place.get_mut(&mut file) = byte;
            army_list(&file);
        }
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn a_catalogue_or_a_pasted_list_with_a_piece_out_of_place_is_read_or_refused(picks: [prop::sample::Index; 2]) {
            let moved = |text: &str, cut: &str, step: usize| {
                let mut pieces: Vec<&str> = text.split(cut).collect();
                let [from, to] = picks.map(|pick| pick.index(pieces.len() / step) * step + step - 1);
                pieces[to] = pieces[from];
                pieces.join(cut)
            };
            // Every second piece between quotation marks is an attribute's value.
            catalogue(&moved(&CATALOGUE[1].replace("\"<", "<"), "\"", 2));
            army_list(moved(include_str!("../../tests/lists/tide.txt"), " ", 1).as_bytes());
        }

        #[test]
        fn an_ability_made_of_two_others_is_read_or_declined(cuts: [prop::sample::Index; 2], picks: [prop::sample::Index; 2]) {
            let file = std::str::from_utf8(LISTS[0]).unwrap();
            let texts: Vec<&str> = file.split("\"Description\", \"$text\": \"").skip(1).filter_map(|rest| rest.split("\"}").next()).collect();
            let [first, second] = picks.map(|pick| Vec::from_iter(pick.get(&texts).split(' ')));
            ability(&[&first[..cuts[0].index(first.len())], &second[cuts[1].index(second.len())..]].concat().join(" "));
        }
    }

    /// Lines that broke a promise or were slow to read.
    const FINDS: &str = include_str!("../../fuzz/finds.txt");

    #[test]
    fn what_the_fuzzers_found_stays_mended() {
        for line in FINDS.lines() {
            parse(line);
            (0..4).for_each(|seed| evaluate(line, seed));
            let entry = preset_file::FileEntry { name: "find".to_owned(), line: line.to_owned() };
            import(&preset_file::write(vec![entry]));
        }
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn lines_of_real_words_keep_the_promises(bytes in prop::collection::vec(any::<u8>(), 3..13)) {
            parse(&line_from(&bytes));
            evaluate(&line_from(&bytes), bytes[0]);
        }
    }
}
