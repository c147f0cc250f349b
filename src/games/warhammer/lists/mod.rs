//! Rosters, pasted lists and catalogues of 10th and 11th edition.

mod abilities;
mod defence;
mod saves;
mod weapon;

use std::sync::LazyLock;

use super::LISTING;
use super::data::EDITIONS;
use super::words::{GRAMMAR, Keyword};
use crate::exact::Budget;
use crate::line::Part;
use crate::line::{Refusal, Term};
use crate::lists::bsdata::Compiler;
use crate::lists::order::{self, Order};
use crate::lists::roster::{self, Makeup, Speller, System};
use crate::lists::tracking::Tracking;
use crate::lists::{Datasheet, Document, Format, Hazard, Importer, Reach, Source, children};
use crate::units::kit::{Guns, Kit};
use crate::units::stored::Army;

pub static IMPORTER: Importer = Importer {
    read,
    order,
    catalogues: &SOURCES,
    melee_words: &["melee", "charged"],
    for_one_weapon: &["reroll one hit", "reroll one wound", "reroll one damage"],
    needed_by_all: &["stealth"],
    datasheet: Some(|| &DATASHEET),
    tracking: &TRACKING,
    ..Importer::of(&LISTING, "a `.ros`, `.rosz` or JSON export from New Recruit or BattleScribe")
};

static TRACKING: Tracking = Tracking {
    shots: |_, words| words.contains(&GRAMMAR.attack.lexicon.example("one shot")).then_some(1),
    extras: &[
        (Part::Target, "cover"),
        (Part::Attack, "moved"),
        (Part::Attack, "did not charge"),
        (Part::Attack, "command reroll"),
        (Part::Target, "command reroll"),
    ],
    ..Tracking::NONE
};

static SOURCES: [Source; 2] = [
    Source {
        name: "40k-10e",
        game: "40k 10e",
        repository: ["BSData/wh40k-10e", "main"],
        sign: "sys-352e-adc2-7639-d6a9",
        format: Format::BsData(&COMPILER),
    },
    Source {
        name: "40k-11e",
        game: "40k 11e",
        repository: ["BSData/wh40k-11e", "main"],
        sign: "sys-352e-adc2-7639-d610",
        format: Format::BsData(&COMPILER),
    },
];
/// What the name of each edition's game system has in it.
const TITLES: [&str; 2] = ["40,000 10th", "40,000 11th"];

static SYSTEM: System = System {
    listing: &LISTING,
    arm: weapon::arm,
    abilities: abilities::own,
    army_rules: abilities::of_army,
    reworded: str::to_owned,
    finish,
};

static COMPILER: Compiler = Compiler {
    system: &SYSTEM,
    campaign: &[
        "Crusade Relic",
        "Crusade Rules",
        "Weapon Modifications",
        "Battle Traits",
        "Battle Scars",
        "Battle Honours",
    ],
    enhancements: &["Enhancement"],
    other_enhancements: None,
    settings: &["Detachment"],
    faction: |file| file.rsplit(" - ").find(|part| *part != "Library").unwrap_or(file).trim_end_matches(" Library"),
    has_only_models: false,
    has_lone_weapons: true,
};

static DATASHEET: LazyLock<Datasheet> = LazyLock::new(|| {
    let [attack, target] =
        [&GRAMMAR.attack.lexicon, &GRAMMAR.target.lexicon].map(|lexicon| |text| lexicon.example(text));
    Datasheet {
        attacks: attack("A1"),
        more_attacks: ["+1 attack", "-1 attack", "rapid fire 1"].map(attack).into(),
        scaled_attacks: ["blast", "cleave 1"].map(attack).into(),
        melee_signs: ["WS3+", "melee"].map(attack).into(),
        reach: Some(Reach { distance: attack("range 24"), range: ["half range", "long range"].map(attack) }),
        movement: Some(["stationary", "moved"].map(attack)),
        charge: Some(["charged", "did not charge"].map(attack)),
        hazard: Some(Hazard {
            word: attack("hazardous"),
            test: |edition| (EDITIONS[edition].hazard.fails_on, EDITIONS[edition].hazard.harm()),
        }),
        models: target("1 model"),
        wounds: target("W1"),
        wounds_left: target("1 wound left"),
        wounds_lost: target("1 wound lost"),
        cover: target("cover"),
        keywords_in: |word| word.terms().map(Keyword::name).collect(),
    }
});

fn read(document: &Document, budget: &Budget) -> Option<Result<Army, Refusal>> {
    let Document::Tree(file) = document else { return None };
    let tree = file.get("roster").filter(|tree| roster::has_stats(tree))?;
    Some(roster::army(&SYSTEM, game(document)?, tree, budget))
}

/// ListForge names no edition, and the names of the stats tell that.
fn game(document: &Document) -> Option<&'static str> {
    let Document::Tree(file) = document else { return None };
    if let Some((source, _)) =
        SOURCES.iter().zip(TITLES).find(|(source, title)| roster::of_game(document, source.sign, title).is_some())
    {
        return Some(source.game);
    }
    let selections = || roster::forces(&file["roster"]).into_iter().flat_map(|force| children(force, "selections"));
    let profiles = || selections().flat_map(roster::subtree).flat_map(roster::stats);
    let has_stat = |name: &str| profiles().flat_map(|it| children(it, "characteristics")).any(|it| it["name"] == name);
    let is_known = roster::system_named(file).is_none() && has_stat("T") && (has_stat("InSv") || has_stat("SV"));
    is_known.then(|| SOURCES[usize::from(has_stat("InSv"))].game)
}

fn order(document: &Document) -> Option<Order> {
    const SIGNS: &str =
        "warlord\n|warlord,|battleline|other datasheets|detachment|strike force|faction keyword:|epic hero";
    const OF_ELEVENTH: [&str; 3] = ["detachment point", "force disposition", "attached unit"];
    let (game, order) = match document {
        Document::Tree(file) => (game(document)?, order::from_roster(file.get("roster")?)),
        Document::Text(text) => {
            let lower = text.to_lowercase().replace('\r', "") + "\n";
            SIGNS.split('|').find(|sign| lower.contains(sign))?;
            (SOURCES[usize::from(OF_ELEVENTH.iter().any(|sign| lower.contains(sign)))].game, order::from_text(text))
        }
    };
    Some(Order { game: Some(game), names_every_weapon: true, ..order })
}

fn finish(kit: &mut Kit, makeup: &Makeup, _: &mut Speller) {
    let has = |keyword: &Keyword| {
        let of_models = kit.parts.iter().filter(|part| part.model.is_some()).chain(kit.parts.first());
        of_models.flat_map(|part| &part.keywords).any(|name| name == keyword.name())
    };
    let keywords: Vec<Keyword> = Keyword::ALL.iter().map(|(keyword, _)| *keyword).filter(has).collect();
    kit.traits = keywords.iter().map(|keyword| keyword.name().to_owned()).collect();
    if children(makeup.all[0], "rules").iter().any(|rule| rule["name"] == "Stealth") {
        kit.traits.push("stealth".to_owned());
    }
    kit.guns = if keywords.iter().any(|keyword| keyword.is_large()) { Guns::All } else { Guns::OrPistols };
    kit.noun = Some(["model", "models"].map(str::to_owned));
    kit.bodyguards =
        makeup.all.iter().flat_map(|it| abilities::printed(it)).flat_map(|it| abilities::bodyguards(&it)).collect();
    defence::give_defences(kit, makeup);
}
