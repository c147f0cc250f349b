//! Legion HQ's cards, and the text of its lists.

mod cards;
mod keywords;
mod text;

use std::sync::LazyLock;

use super::LISTING;
use super::words::GRAMMAR;
use crate::lists::{Datasheet, Format, Importer, Source};

pub static IMPORTER: Importer = Importer {
    order: text::order,
    catalogues: &[Source {
        name: "legion",
        game: "legion",
        repository: ["TravisSClark/legion-hq-web", "master"],
        sign: "\"upgradeBar\"",
        format: Format::Own(cards::catalogue),
    }],
    melee_words: &["melee"],
    pools_weapons: true,
    needed_by_all: &["high velocity"],
    datasheet: Some(|| &DATASHEET),
    ..Importer::of(&LISTING, "")
};

static DATASHEET: LazyLock<Datasheet> = LazyLock::new(|| {
    let [attack, target] =
        [&GRAMMAR.attack.lexicon, &GRAMMAR.target.lexicon].map(|lexicon| |text| lexicon.example(text));
    Datasheet {
        attacks: attack("1 white"),
        more_attacks: Vec::new(),
        scaled_attacks: Vec::new(),
        melee_signs: vec![attack("melee")],
        reach: None,
        movement: None,
        charge: None,
        hazard: None,
        models: target("1 mini"),
        wounds: target("1 wound each"),
        wounds_left: target("1 wound"),
        wounds_lost: target("1 wound taken"),
        cover: target("light cover"),
        keywords_in: |_| Vec::new(),
    }
});
