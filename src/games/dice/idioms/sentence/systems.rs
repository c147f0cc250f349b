//! Games that are played with plain dice, and what their names say of a roll.

use super::dice::Die;

#[derive(Debug, PartialEq)]
pub struct System {
    /// Split by `|`, as tokens.
    pub names: &'static str,
    /// What is rolled if the line does not say. With a count of 0, it has to say how many.
    pub count: i64,
    pub die: Die,
    pub style: Style,
    /// What the answer says, where it rests on the game's own rule.
    pub note: &'static str,
}

/// How a roll is read.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style {
    D20,
    /// A d20 whose criticals are not those of the notation.
    Pathfinder,
    /// The total, which succeeds from some number up if the line names none.
    Total(Option<i64>),
    /// The total, as a move or a number on the board: a 7 is no 8.
    Board,
    /// Sets of faces.
    Faces,
    Yahtzee,
    /// The total succeeds at or under a skill.
    Under,
    /// Dice succeed from this face up, and a difficulty is a number of successes.
    Pool(i64),
    /// The same, but a difficulty is the face.
    Storyteller(i64),
    /// Dice succeed from 8 up, and 10s are rolled again.
    Chronicles,
    /// Dice succeed from 7 up, and 10s count twice.
    Exalted,
    Blades,
    Apocalypse,
    Savage,
    Ironsworn,
    /// Exploding dice, of which some are kept.
    RollAndKeep,
    Risk,
}

const fn system(names: &'static str, count: i64, sides: i64, style: Style, note: &'static str) -> System {
    System { names, count, die: Die::Sides(sides), style, note }
}

#[rustfmt::skip]
pub static SYSTEMS: &[System] = &[
    system("dnd|d and d|d n d|dungeons and dragons|dungeons n dragons|baldurs gate|bg 3|shadowdark|osr", 1, 20, Style::D20, ""),
    system("pathfinder|pf 2|pf 2 e|starfinder", 1, 20, Style::Pathfinder, ""),
    system("traveller|traveler", 2, 6, Style::Total(Some(8)), ""),
    system("daggerheart", 2, 12, Style::Total(None), ""),
    System { names: "fate|fate core|fate accelerated", count: 4, die: Die::Fudge, style: Style::Total(None), note: "" },
    system("monopoly|catan|settlers|settlers of catan|craps|backgammon|cluedo|shut the box|machi koro", 2, 6, Style::Board, ""),
    system("ludo|snakes and ladders|chutes and ladders|parchis|parcheesi|frustration|trivial pursuit", 1, 6, Style::Board, ""),
    system("yahtzee|yatzy|yahtze|yatzee|yahtzees|kniffel|generala|yams", 5, 6, Style::Yahtzee, ""),
    system("farkle|zilch|king of tokyo", 6, 6, Style::Faces, ""),
    system("liars dice|perudo|poker dice|dice poker", 5, 6, Style::Faces, ""),
    system("call of cthulhu|cthulhu|coc|brp|runequest|delta green|wfrp|dark heresy|mothership|mythras", 1, 100, Style::Under, ""),
    system("gurps", 3, 6, Style::Under, ""),
    system("shadowrun|sr 5|sr 6|arkham horror|eldritch horror", 0, 6, Style::Pool(5), "5s and 6s are successes."),
    system("burning wheel|mouse guard|torchbearer", 0, 6, Style::Pool(4), "A die succeeds on 4 or more."),
    system("year 0|mutant year 0|alien rpg|forbidden lands|vaesen|coriolis|tales from the loop", 0, 6, Style::Pool(6), "6s are successes."),
    system("v 5|vampire 5 e|vampire v 5|vtm 5|vtm v 5|vtm 5 e", 0, 10, Style::Pool(6), "A die succeeds on 6 or more. Pairs of 10s add nothing here."),
    system("world of darkness|wod|owod|vtm|v 20|vampire|vampire the masquerade|werewolf the apocalypse|mage the ascension", 0, 10, Style::Storyteller(6),
        "A die succeeds on 6 or more, and 1s take nothing off."),
    system("chronicles of darkness|cofd|nwod|new world of darkness|vampire the requiem", 0, 10, Style::Chronicles, "A die succeeds on 8 or more, and 10s roll again."),
    system("exalted", 0, 10, Style::Exalted, "A die succeeds on 7 or more, and a 10 counts twice."),
    system("blades in the dark|bitd|forged in the dark|fitd|scum and villainy|blades", 0, 6, Style::Blades, ""),
    system("pbta|powered by the apocalypse|apocalypse world|dungeon world|monster of the week|monsterhearts|masks", 2, 6, Style::Apocalypse, ""),
    system("savage worlds|swade|deadlands", 0, 6, Style::Savage, ""),
    system("ironsworn|starforged", 1, 6, Style::Ironsworn, ""),
    system("l 5 r|legend of the 5 rings", 0, 10, Style::RollAndKeep, ""),
    system("risk|risiko", 0, 6, Style::Risk, ""),
];

impl Style {
    /// The least face that is a success, where dice are counted.
    pub fn least_success(self) -> Option<i64> {
        match self {
            Self::Pool(least) | Self::Storyteller(least) => Some(least),
            Self::Chronicles => Some(8),
            Self::Exalted => Some(7),
            _ => None,
        }
    }

    /// The least result that succeeds, where the game has one.
    pub fn usual_target(self) -> Option<i64> {
        match self {
            Self::Total(least) => least,
            Self::Blades | Self::Savage => Some(4),
            Self::Apocalypse => Some(7),
            _ => None,
        }
    }
}
