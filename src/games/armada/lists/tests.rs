use super::cards::{ROWS, of_upgrade};
use super::names::unit_card;
use super::rows::Upgrade;
use super::{LISTING, army, entries};
use crate::games::armada::data::cards::CARDS;
use crate::games::armada::data::defences::DEFENCES;
use crate::games::armada::data::units::UNITS;
use crate::line::{Part, first_spelling};
use crate::units::stored::Unit;

fn fleet(text: &str) -> Vec<Unit> {
    let lines = Vec::from_iter(text.lines().map(str::to_owned));
    army(&lines, entries(&lines).unwrap()).units
}

fn abilities(unit: &Unit) -> Vec<&str> {
    unit.abilities.iter().map(|ability| ability.name.as_str()).collect()
}

#[test]
fn every_word_of_the_table_is_one_of_the_games() {
    for row in ROWS.iter() {
        let returned = if row.return_fire.starts_with("own ") { Part::Attack } else { Part::Target };
        for (part, words) in [(Part::Attack, row.attack), (Part::Target, row.target), (returned, row.return_fire)] {
            for word in words.split(", ").filter(|word| !["-", "?"].contains(word)) {
                assert!(LISTING.word(part, &word.replace("swap for", "extra")).is_some(), "{}: {word}", row.name());
            }
        }
    }
}

#[test]
fn every_card_that_a_fleet_can_have_is_in_the_table() {
    let others = "cf dial; cf token; keyan; most wanted; opening salvo; targeting beacons; dodge {n=1}";
    let of_aces = "ciena's ability; dfs-311 ability; fisto's ability; lando's gambit";
    let given = Vec::from_iter(ROWS.iter().flat_map(|row| [row.attack, row.target, row.return_fire]));
    for spellings in CARDS.iter().map(|card| card.spellings).chain(DEFENCES.iter().map(|card| card.2)) {
        let word = first_spelling(spellings);
        let is_given =
            given.iter().flat_map(|words| words.split(", ")).any(|it| it.trim_start_matches("their ") == word);
        assert!(is_given || others.split("; ").chain(of_aces.split("; ")).any(|it| it == word), "{word}");
    }
}

#[test]
fn no_upgrade_is_taken_for_another() {
    for name in include_str!("inert.txt").trim().split([';', '\n']) {
        let found = of_upgrade(&Upgrade { name: name.to_owned(), points: Some(5) });
        assert_eq!(found.map(|rows| rows.len()), Some(0), "{name}");
    }
    for card in CARDS.iter().filter(|card| card.name != "Director Krennic") {
        let found = of_upgrade(&Upgrade { name: card.name.to_owned(), points: card.cost.points.map(|it| it[0]) });
        assert!(found.into_iter().flatten().all(|row| row.name().starts_with(card.name)), "{}", card.name);
    }
}

#[test]
fn a_builders_name_finds_its_unit() {
    for unit in UNITS.iter() {
        assert_eq!(unit_card(unit.name, unit.points), Some(unit), "{}", unit.name);
    }
    for (printed, points, name) in [
        ("Darth Vader", 21, Some("Darth Vader (TIE Advanced)")),
        ("Darth Vader", 25, Some("Darth Vader (TIE Defender)")),
        ("Hera Syndulla Ghost", 23, Some("Hera Syndulla (VCX-100)")),
        ("\"Howlrunner\" TIE Fighter Squadron", 16, Some("Howlrunner")),
        ("IG-88 IG-2000", 21, Some("IG-88")),
        ("Lt. Blount", 14, Some("Lieutenant Blount")),
        ("Nym Scurrg H-6 Bomber", 21, Some("Nym")),
        ("Executor II-class Star Dreadnought", 411, Some("SSD Executor II")),
        ("Super Star Destroyer Command Prototype", 220, Some("SSD Command Prototype")),
        ("Providence-class Dreadnought", 97, Some("Providence Dreadnought")),
        ("Starhawk-class Mk.II", 150, Some("Starhawk Battleship Mark II")),
        ("Fett", 24, None),
        ("Slave I", 24, None),
        ("Black Sun Raider", 9, None),
    ] {
        assert_eq!(unit_card(printed, points).map(|card| card.name), name, "{printed}");
    }
}

#[test]
fn a_cost_tells_namesakes_apart() {
    let with = |card: &str| fleet(&format!("Victory I (73)\n• {card}\nRaider I (44)"));
    assert_eq!(with("Darth Vader (36)").iter().map(abilities).collect::<Vec<_>>(), [["Darth Vader"]; 2]);
    assert_eq!(with("Darth Vader (1)").iter().map(abilities).collect::<Vec<_>>(), [vec!["Vader's reroll"], vec![]]);
    let boarder = &with("Darth Vader (3)")[0];
    assert!(boarder.abilities.is_empty() && boarder.ignored.is_empty());

    let uncosted = fleet("Fleet\nVictory I - Darth Vader - Admiral Motti (140)\nRaider I (44)");
    assert_eq!(uncosted[0].ignored, ["Darth Vader"]);
    assert_eq!(abilities(&uncosted[1]), ["Admiral Motti"]);
}

#[test]
fn only_what_could_touch_an_attack_is_called_uncounted() {
    let ship = &fleet("CR90 Corvette A (44)\n• Engine Techs (8)\n• Cluster Bombs (5)\n• Moss Cannons (2)")[0];
    assert_eq!(ship.uncounted(), ["Moss Cannons", "Cluster Bombs"]);
    let squadrons = fleet("Tycho Celchu (16)\nBoba Fett (26)\nMoss Wing (9)");
    let uncounted = Vec::from_iter(squadrons.iter().map(Unit::uncounted));
    assert_eq!(uncounted, [vec![], vec!["Boba Fett's ability"], vec!["Its stats, which I do not have"]]);
}

#[test]
fn a_fleet_that_is_called_after_a_pilot_is_no_squadron() {
    assert_eq!(fleet("Rogue Squadron (398)\nCR90 Corvette A (44)").len(), 1);
}
