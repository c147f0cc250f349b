//! Ships and pilots by name. A name stands for ordinary words, so the canonical line has only its numbers.

use std::sync::LazyLock;

use indexmap::IndexMap;

use crate::games::xwing::data::abilities::{ABILITIES, Edition};
use crate::games::xwing::data::ships::{PILOTS, PilotCard, SHIPS, ShipCard};
use crate::units::{Fit, Roster, StockUnit};

/// Everyday names that are not part of a card's, or that several ships share, each with the likeliest ship.
const EVERYDAY: [(&str, &str); 14] = [
    ("x-wing", "t65xwing"),
    ("y-wing", "btla4ywing"),
    ("a-wing", "rz1awing"),
    ("tie", "tielnfighter"),
    ("tie fighter", "tielnfighter"),
    ("tie interceptor", "tieininterceptor"),
    ("interceptor", "tieininterceptor"),
    ("tie bomber", "tiesabomber"),
    ("tie advanced", "tieadvancedx1"),
    ("z-95", "z95af4headhunter"),
    ("headhunter", "z95af4headhunter"),
    ("falcon", "modifiedyt1300lightfreighter"),
    ("arc", "arc170starfighter"),
    ("deci", "vt49decimator"),
];

/// Words that tell no ship or pilot from another, or that have other meanings in a line.
const COMMON: &str = "fighter starfighter assault attack shuttle light freighter class craft droid gunship ship patrol \
    modified transport command star wing bomber heavy escape pursuit platform transfer royal advanced defender pod ring \
    pilot ace squadron captain lieutenant commander major colonel general sergeant darth black blue red green gold the";

/// Parts of pilots' names, and call signs, that are everyday English or table talk. None is a pilot by itself.
const NO_PILOTS: &str = "axe ball bane base beast bliss boost bounty brother cadet cat count courier curse dark double drift \
    drone eclipse edge enforcer executioner fearsome fifth fox gamut garnet grand gun hired hunter jedi joy key killer knight \
    leader marauder night null odd omega outer patrol pirate plank pops pre precise predator protector prototype pure rebel \
    recruit resistance rook rose runner rush saw scout second sentinel separatist seventh sigma sister specialist spice \
    static sun sunny ten theta volunteer warrior zealous";

/// In lower case, with only what a spelling can hold.
fn plain(name: &str) -> String {
    name.to_lowercase().chars().filter(|c| c.is_alphanumeric() || " -/".contains(*c)).collect()
}

fn is_telling(word: &str) -> bool {
    word.len() > 2 && word.contains(char::is_alphabetic) && !COMMON.split_whitespace().any(|common| common == word)
}

fn may_be_a_pilot(name: &str) -> bool {
    !NO_PILOTS.split_whitespace().any(|word| word == name)
}

fn short_names(ship: &ShipCard) -> Vec<String> {
    let full = plain(ship.name).replace("-class", "");
    let mut names = vec![plain(ship.name), full.clone(), full.replace('/', " ")];
    names.extend(
        full.split(' ').filter(|word| is_telling(word)).flat_map(|word| [word.to_owned(), word.replace('/', " ")]),
    );
    if let (true, Some(kind)) = (full.starts_with("tie"), full.split(' ').nth(1)) {
        names.push(format!("tie {kind}"));
    }
    names
}

fn unit(ship: &ShipCard, pilot: Option<&PilotCard>) -> StockUnit {
    let mut attack = Vec::from_iter(ship.attack.map(|dice| format!("primary {dice}")));
    let mut target = vec![format!("{} dice", ship.agility), format!("{} hull", ship.hull)];
    target.extend((ship.shields > 0).then(|| format!("{} shields", ship.shields)));
    let ability = pilot.and_then(|pilot| ABILITIES.iter().find(|ability| pilot.has(ability)));
    for (words, is_defender) in [(&mut attack, false), (&mut target, true)] {
        words.extend(pilot.filter(|pilot| pilot.force > 0).map(|pilot| format!("{} force", pilot.force)));
        words.extend(ability.filter(|it| it.acts(Edition::Second, is_defender)).map(|ability| ability.spelled()));
    }
    let name = pilot.map_or(ship.name, |pilot| pilot.name);
    StockUnit {
        name: name.to_owned(),
        title: pilot.map_or(name.to_owned(), |_| format!("{name} ({})", ship.name)),
        attack: Some(attack.join(", ")),
        target: target.join(", "),
        ignored: Some(if pilot.is_some() && ability.is_none() { "pilot or ship ability" } else { "ship ability" }),
    }
}

pub fn ships_and_pilots() -> &'static Roster {
    static ROSTER: LazyLock<Roster> = LazyLock::new(|| {
        let pilots = PILOTS.iter().map(|pilot| unit(&pilot.ship, Some(pilot)));
        let units: Vec<StockUnit> = SHIPS.iter().map(|ship| unit(ship, None)).chain(pilots).collect();
        // Each name's units, and whether the first is the likeliest.
        let mut names = IndexMap::<String, (Fit, Vec<usize>)>::new();
        let mut add =
            |name: String, place: usize, fit: Fit| names.entry(name).or_insert((fit, Vec::new())).1.push(place);
        for (name, id) in EVERYDAY {
            let ship = SHIPS.iter().position(|ship| ship.id == id).expect("an everyday name is a ship's");
            add(name.to_owned(), ship, Fit::Whole);
        }
        for (place, ship) in SHIPS.iter().enumerate() {
            short_names(ship).into_iter().for_each(|name| add(name, place, Fit::Middle));
        }
        for (place, pilot) in (SHIPS.len()..).zip(PILOTS.iter()) {
            let full = plain(pilot.name);
            let is_person = full.split(' ').count() == 2 && !full.ends_with("pilot");
            full.split(' ')
                .filter(|part| is_person && is_telling(part) && may_be_a_pilot(part))
                .for_each(|part| add(part.to_owned(), place, Fit::Whole));
            if full.contains(" squadron ") {
                add(full.replace(" squadron ", " "), place, Fit::Whole);
            }
            if may_be_a_pilot(&full) {
                add(full, place, Fit::Whole);
            }
        }
        let filed = names
            .iter()
            .flat_map(|(name, (fit, places))| places.iter().map(move |place| (name.as_str(), *fit, *place)));
        Roster::stock(units, filed)
    });
    &ROSTER
}
