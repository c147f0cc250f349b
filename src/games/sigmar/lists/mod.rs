//! Rosters, pasted lists and the catalogue of 4th edition.

mod warscroll;

use std::sync::LazyLock;

use super::LISTING;
use super::rules::Keyword;
use super::words::GRAMMAR;
use crate::exact::Budget;
use crate::line::Part;
use crate::line::{Refusal, Term, Word};
use crate::lists::bsdata::Compiler;
use crate::lists::order::{self, Order};
use crate::lists::roster::{self, System};
use crate::lists::tracking::Tracking;
use crate::lists::{Datasheet, Document, Format, Importer, Source};
use crate::units::names;
use crate::units::stored::Army;

pub static IMPORTER: Importer = Importer {
    read,
    order,
    catalogues: &[Source {
        name: "sigmar",
        game: GAME,
        repository: ["BSData/age-of-sigmar-4th", "main"],
        sign: SYSTEM_ID,
        format: Format::BsData(&COMPILER),
    }],
    melee_words: &["melee", "made a charge"],
    shooting_word: Some("shooting"),
    for_one_weapon: &["reroll one hit", "reroll one wound"],
    datasheet: Some(|| &DATASHEET),
    tracking: &TRACKING,
    ..Importer::of(&LISTING, "an Age of Sigmar roster from New Recruit")
};

static TRACKING: Tracking = Tracking {
    extras: &[
        (Part::Attack, "all-out attack"),
        (Part::Attack, "did not charge"),
        (Part::Target, "all-out defence"),
        (Part::Target, "cover"),
    ],
    ..Tracking::NONE
};

const GAME: &str = "sigmar 4e";
const SYSTEM_ID: &str = "e51d-b1a3-75fc-dc3g";
const TITLE: &str = "Age of Sigmar 4";

static SYSTEM: System = System {
    listing: &LISTING,
    arm: warscroll::arm,
    abilities: warscroll::abilities,
    army_rules: warscroll::army_rules,
    reworded: |word| word.replace("AP-", "rend ").replace("AP", "rend").replace("critical hits", "crit"),
    finish: warscroll::finish,
};

static COMPILER: Compiler = Compiler {
    system: &SYSTEM,
    campaign: &["Paths", "Renown", "Battle Wounds", "Path to Glory", "Ghyranite Concoctions"],
    enhancements: &["Heroic Traits", "Artefacts of Power", "Monstrous Traits"],
    other_enhancements: Some(&["Lore"]),
    settings: &["Battle Formation", "Battle Traits"],
    faction: |file| {
        file.split(" - ")
            .next()
            .unwrap_or(file)
            .trim_start_matches(|c: char| !c.is_ascii_alphabetic())
            .trim_end_matches(" [LEGENDS]")
    },
    has_only_models: false,
    has_lone_weapons: true,
};

static DATASHEET: LazyLock<Datasheet> = LazyLock::new(|| {
    let [attack, target] =
        [&GRAMMAR.attack.lexicon, &GRAMMAR.target.lexicon].map(|lexicon| |text| lexicon.example(text));
    Datasheet {
        attacks: attack("1 attack"),
        more_attacks: ["+1 attack", "-1 attack"].map(attack).into(),
        scaled_attacks: vec![attack("champion")],
        melee_signs: vec![attack("melee")],
        reach: None,
        movement: None,
        charge: Some(["made a charge", "did not charge"].map(attack)),
        hazard: None,
        models: target("1 model"),
        wounds: target("health 1"),
        wounds_left: target("1 health left"),
        wounds_lost: target("1 damage taken"),
        cover: target("cover"),
        keywords_in,
    }
});

fn keywords_in(word: &Word) -> Vec<&'static str> {
    static CHARGE_WORDS: LazyLock<[Word; 2]> = LazyLock::new(|| {
        [GRAMMAR.attack.lexicon.example("anti-charge +1 rend"), GRAMMAR.target.lexicon.example("charged")]
    });
    let charged = CHARGE_WORDS.iter().any(|it| it.is_like(word)).then_some("charged");
    let name = |keyword: Keyword| Keyword::ALL.iter().find(|(known, _)| *known == keyword).map(|(_, name)| *name);
    word.terms().filter_map(name).chain(charged).collect()
}

fn read(document: &Document, budget: &Budget) -> Option<Result<Army, Refusal>> {
    let tree = roster::of_game(document, SYSTEM_ID, TITLE).filter(|tree| roster::has_stats(tree))?;
    Some(roster::army(&SYSTEM, GAME, tree, budget))
}

fn order(document: &Document) -> Option<Order> {
    const SIGNS: [&str; 6] = ["generalshandbook", "generalsregiment", "ageofsigmar", "spelllore", "loreof", "listbot"];
    let order = match document {
        Document::Tree(_) => order::from_roster(roster::of_game(document, SYSTEM_ID, TITLE)?),
        Document::Text(text) => {
            let squeezed = names::squeezed(text);
            SIGNS.iter().find(|sign| squeezed.contains(**sign)).map(|_| order::from_text(text))?
        }
    };
    Some(Order { game: Some(GAME), ..order })
}
