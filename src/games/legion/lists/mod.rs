//! Legion HQ's cards, and the text of its lists.

mod cards;
mod keywords;
mod text;

use std::sync::LazyLock;

use super::LISTING;
use super::words::GRAMMAR;
use crate::line::Part;
use crate::lists::tracking::{Gauge, GaugeKind, Refresh, Tracking, levels_among};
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
    tracking: &TRACKING,
    ..Importer::of(&LISTING, "")
};

static TRACKING: Tracking = Tracking {
    gauges: &[
        Gauge::new("aim", ["{n} aims", ""], GaugeKind::Token, Refresh::Clears),
        Gauge::new("dodge", ["", "{n} dodges"], GaugeKind::Token, Refresh::Clears),
        Gauge::new("surge token", ["{n} surge tokens"; 2], GaugeKind::Token, Refresh::Clears),
        Gauge::new("shield", ["", "{n} shields"], GaugeKind::Printed, Refresh::Keeps),
        Gauge::new("suppression", ["", "{n} suppression"], GaugeKind::Token, Refresh::LosesOne),
    ],
    printed: |words| Ok(levels_among(words, &GRAMMAR.target.lexicon, &[("shield", "1 shield")])),
    extras: &[
        (Part::Attack, "aim"),
        (Part::Attack, "surge token"),
        (Part::Target, "light cover"),
        (Part::Target, "heavy cover"),
        (Part::Target, "suppressed"),
        (Part::Target, "dodge"),
        (Part::Target, "surge token"),
    ],
    ..Tracking::NONE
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
