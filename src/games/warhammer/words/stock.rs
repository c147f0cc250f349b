//! The targets that go by name without any list.

use std::sync::LazyLock;

use crate::units::{Fit, Roster, StockUnit};

const MARINE: (&str, &str) = ("A Space Marine", "T4, Sv3+, W2, infantry, imperium");
const GUARDSMAN: (&str, &str) = ("A guardsman", "T3, Sv5+, W1, infantry, imperium");
const TERMINATOR: (&str, &str) = ("A Terminator", "T5, Sv2+, 4++, W3, infantry, imperium");
const GAUNT: (&str, &str) = ("A Termagant", "T3, Sv5+, W1, infantry, tyranids, xenos");

/// Each with its spellings, the unit of a list that those would also mean, and its title and words.
#[rustfmt::skip]
const STOCK_TARGETS: [(&[&str], &str, (&str, &str)); 15] = [
    (&["geq", "guardsmen", "guardsman", "guard"], "", GUARDSMAN),
    (&["cadians"], "Cadian Shock Troops", GUARDSMAN),
    (&["meq", "marines", "space marines", "tactical marines", "intercessors"], "", MARINE),
    (&["teq"], "", TERMINATOR),
    (&["terminators", "termies", "terms"], "Terminators", TERMINATOR),
    (&["gravis"], "", ("A Gravis marine", "T6, Sv3+, W3, infantry, imperium")),
    (&["custodes", "custodian"], "Custodian Guard", ("A Custodian", "T6, Sv2+, 4++, W3, infantry, imperium")),
    (&["boyz", "ork boyz", "orks"], "Boyz", ("An Ork Boy", "T5, Sv5+, W1, infantry, xenos")),
    (&["termagants", "gaunts", "gants"], "Termagants", GAUNT),
    (&["hormagaunts"], "", GAUNT),
    (&["necron warriors"], "", ("A Necron Warrior", "T4, Sv4+, W1, infantry, xenos")),
    (&["rhino"], "", ("A Rhino", "T9, Sv3+, W10, 1 model, vehicle, imperium")),
    (&["leman russ", "russ"], "Leman Russ Battle Tank", ("A Leman Russ", "T11, Sv2+, W13, 1 model, vehicle, imperium")),
    (&["land raider"], "", ("A Land Raider", "T12, Sv2+, W16, 1 model, vehicle, imperium")),
    (&["redemptor", "redemptor dreadnought"], "Redemptor Dreadnought", ("A Redemptor", "T10, Sv2+, W12, -1 damage, 1 model, vehicle, walker, imperium")),
];

pub fn stock_targets() -> &'static Roster {
    static ROSTER: LazyLock<Roster> = LazyLock::new(|| {
        let units = STOCK_TARGETS.map(|(_, name, (title, words))| StockUnit {
            name: name.to_owned(),
            title: title.to_owned(),
            attack: None,
            target: words.to_owned(),
            ignored: None,
        });
        let names = STOCK_TARGETS.iter().zip(0..);
        Roster::stock(
            units.into(),
            names.flat_map(|(row, place)| row.0.iter().map(move |name| (*name, Fit::Whole, place))),
        )
    });
    &ROSTER
}
