//! The catalogue of the Third Season. Each thing that a player can do is a weapon of theirs, with their skills in it.

use super::LISTING;
use super::data::SKILLS;
use crate::line;
use crate::lists::bsdata::Compiler;
use crate::lists::roster::{Makeup, Speller, System, characteristic, stats};
use crate::lists::tracking::{Gauge, GaugeKind, Refresh, Tracking};
use crate::lists::{Format, Importer, Source};
use crate::units::ability::Role;
use crate::units::kit::{Guns, Kit, Model, Use};
use crate::units::stored::Weapon;

pub static IMPORTER: Importer = Importer {
    catalogues: &[Source {
        name: "bloodbowl",
        game: "bloodbowl 2025",
        repository: ["BSData/bloodbowl-third-season", "main"],
        sign: "sys-783d-8aac-9dfc-917b",
        format: Format::BsData(&COMPILER),
    }],
    tracking: &TRACKING,
    ..Importer::of(&LISTING, "")
};

static TRACKING: Tracking = Tracking {
    gauges: &[Gauge::new("rerolls", ["{n} rerolls", ""], GaugeKind::Team, Refresh::Keeps)],
    extras: &[
        (line::Part::Attack, "1 assist"),
        (line::Part::Attack, "2 assists"),
        (line::Part::Target, "1 assist"),
        (line::Part::Target, "2 assists"),
        (line::Part::Attack, "blitz"),
    ],
    ..Tracking::NONE
};

/// Each action but a block: what a line calls it, the stat that it is rolled against, and its word.
const TESTS: [(&str, &str, &str); 4] =
    [("Dodging", "AG", "dodge"), ("Pickup", "AG", "pickup"), ("Catch", "AG", "catch"), ("Pass", "PA", "pass")];
/// What a player has besides [`SKILLS`] that a line has a word for.
const OWN_WORDS: [&str; 8] = [
    "loner",
    "frenzy",
    "break tackle",
    "bone head",
    "really stupid",
    "animal savagery",
    "unchannelled fury",
    "take root",
];
/// Those that change a player's own rolls, or a block on them, and that no word says.
const UNCOUNTED: [&str; 14] = [
    "horns",
    "foul appearance",
    "titchy",
    "two heads",
    "extra arms",
    "big hand",
    "accurate",
    "cannoneer",
    "bloodlust",
    "chainsaw",
    "no ball",
    "drunkard",
    "hatred",
    "ball & chain",
];

static SYSTEM: System = System {
    listing: &LISTING,
    arm: |_, _, _| {},
    abilities: |_| Vec::new(),
    army_rules: |_, _| Vec::new(),
    reworded: str::to_owned,
    finish,
};

static COMPILER: Compiler = Compiler {
    campaign: &["Skill", "Advancements", "Career", "Improvement", "Injuries"],
    has_only_models: true,
    ..Compiler::of(&SYSTEM)
};

fn finish(kit: &mut Kit, makeup: &Makeup, speller: &mut Speller) {
    kit.guns = Guns::AtMost(1);
    let (Some(profile), player) = (stats(makeup.all[0]).next(), &mut kit.parts[0]) else { return };
    let (mut own, mut as_target) = (String::new(), String::new());
    for skill in characteristic(profile, "Skills & Traits").to_lowercase().split(',') {
        let skill = skill.replace(['(', ')', '*'], "").replace('-', " ");
        let skill = skill.trim();
        if let Some((.., spellings, _)) = SKILLS.iter().find(|(_, name, ..)| name.eq_ignore_ascii_case(skill)) {
            let word = format!(", {}", spellings.split(';').next().unwrap_or_default());
            (own, as_target) = (own + &word, as_target + &word);
        } else if OWN_WORDS.iter().any(|word| skill.starts_with(word))
            && speller.spelling(Role::Attacker, skill).is_some()
        {
            own += &format!(", {skill}");
        } else if UNCOUNTED.iter().any(|name| skill.starts_with(name)) {
            player.ignore(skill);
        }
    }
    let strength = format!("st {}", characteristic(profile, "ST"));
    let defence = Some(format!("{strength}, av {}{as_target}", characteristic(profile, "AV")));
    player.model = Some(Model { defence: defence.filter(|words| speller.reads(Role::Target, words)), wounds: 1 });
    let tests = TESTS.map(|(name, stat, word)| (name, format!("{word} {}", characteristic(profile, stat))));
    for (place, (name, roll)) in [("Block", strength)].into_iter().chain(tests).enumerate() {
        if speller.reads(Role::Attacker, &roll) {
            player.carry(
                Use::Gun,
                vec![Weapon { on_request: place > 0, ..Weapon::single(name, format!("{roll}{own}")) }],
            );
        }
    }
}
