//! What players type for the words of the tables.

use crate::engine::volley::{LossGoal, spelling};
use crate::line::Idiom;

/// A warscroll's row is attacks, hit, wound, Rend and damage.
#[rustfmt::skip]
const WEAPON: &[(&str, &str)] = &[
    ("{roll} [attacks|a] [/|,] {n} + [/|,] {n} + [/|,] [-|r|rend] {n} [/|,] [dmg|damage] {roll}", "$1 attacks; hit $2+; wound $3+; rend $4; damage $5"),
    ("{roll} [attacks|a] [/|,] {n} + [/|,] {n} + [/|,] [-|r|rend] {n} [/|,] D1", "$1 attacks; hit $2+; wound $3+; rend $4; damage 1"),
    ("{roll} [attacks|a] [/|,] {n} + [/|,] {n} + [/|,] [-|r|rend] {n} [/|,] D2", "$1 attacks; hit $2+; wound $3+; rend $4; damage 2"),
    ("{roll} [attacks|a] [/|,] {n} + [/|,] {n} + [/|,] - /|, {roll}", "$1 attacks; hit $2+; wound $3+; damage $4"),
    ("{roll} [attacks|a] [/|,] {n} + [/|,] {n} + [/|,] - {dice}", "$1 attacks; hit $2+; wound $3+; damage $4"),
    ("{roll} [/|,] {n} + [/|,] {n} +", "first; $1 attacks; hit $2+; wound $3+"),
    ("{n} + [/|,] {n} + [/|,] [-] {n} [/|,] {roll}", "hit $1+; wound $2+; rend $3; damage $4"),
    ("{n} s|+ [,|/] {n} s|+ [,|/|and] {n} s|+ [save|sv]", "hit $1+; wound $2+; vs save $3+"),
    ("{n}", "first; assume $1 models"),
    ("{n} guys|dudes|men; {n} man squad|unit; squad|unit of {n}", "$1 models"),
    ("{n} + [to] hit; h {n} +", "hit $1+"),
    ("wnd|w {n} +; {n} + wnd", "wound $1+"),
    ("rnd {n}; {n} rnd", "rend $1"),
    ("rng|range {n} [\"]; [i|we] charged; after charging", ""),
    ("crit mortal|mortals|mw on {n} s|+; mortals|mw on {n} +", "crit mortal; crit $1+"),
    ("-{n}; ap [-] {n}", "rend $1"),
    ("-{n} [/] {roll}", "rend $1; damage $2"),
    ("no rend; rend -", "rend 0"),
    ("D1", "damage 1"),
    ("D2", "damage 2"),
    ("D4", "damage 4"),
    ("D5", "damage 5"),
    ("D3", "unsure; damage 3 | damage d3"),
    ("D6", "damage d6 | damage 6"),
    ("mortals|mw|mortal_wounds on 6s|sixes|crits [to_hit]; crit|crits [are|do] mortals|mw|morts; 6s|sixes [to_hit] [are|do|deal|cause] mortals|mw|mortal_wounds", "crit mortal"),
    ("exploding 6s|sixes; crit 2; crit double|extra hits; sustained [hits]", "crit 2 hits"),
    ("crit auto; 6s|sixes|crits [to_hit] auto wound; lethal [hits]; auto wounds|wounding on 6s|sixes|crits", "crit auto-wound"),
    ("critting [on] {n} s|+; crit [on] {n} s; {n} + crits", "crit $1+"),
    ("anti {keyword}", "anti-$1 +1 rend"),
    ("anti charge", "anti-charge +1 rend"),
    ("anti", "anti +1 rend"),
    ("+{n} damage|dmg on [the] charge", "charge +$1 damage"),
    ("champ; leader; unit champion; [(] one is|being [the|a] champion|champ [)]; including [the|a] champion|champ", "champion"),
    ("all out", "all-out attack"),
    ("{n} hits; {roll} auto|automatic hits", "$1 attacks; auto hit"),
    ("{n} saves [at|on] [a] {n} [+|s]", "$1 attacks; auto hit; auto wound; vs save $2+"),
    ("{n} wards|ward_saves|ward_rolls [at|on] [a] {n} [+|s]", "$1 attacks; auto hit; auto wound; vs ward $2+"),
    // Beside a test, a repeat would make several tests.
    ("{n} x {roll} mortal_damage|mortal_wounds|mortals|mw on [a] {n} +|s", "if cast 6+/chant 4+/charge 9+; $1 models; $2 mortal damage on $3+"),
    ("{n} x {roll} mortal_damage|mortal_wounds|mortals|mw", "if cast 6+/chant 4+/charge 9+; $1 models; $2 mortal damage"),
    ("[make|making] [a|an] {n} [+|\"|inch|in] charge", "charge $1+"),
    ("+{n}", "if cast 6+; unless chant 4+/charge 9+/2 attacks; +$1 to cast"),
    ("+{n}", "if chant 4+; unless cast 6+/charge 9+/2 attacks; +$1 to chant"),
    ("+{n}", "if charge 9+; unless cast 6+/chant 4+/2 attacks; +$1 to charge"),
    ("[cp|command] reroll|rerolling|rerollable|rr", "if cast 6+; unless chant 4+/charge 9+/2 attacks; reroll cast"),
    ("[cp|command] reroll|rerolling|rerollable|rr", "if chant 4+; unless cast 6+/charge 9+/2 attacks; reroll chant"),
    ("[cp|command] reroll|rerolling|rerollable|rr", "if charge 9+; unless cast 6+/chant 4+/2 attacks; reroll charge"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("saving|saves|save [on] [a] {n} s|+; {n} up [save]; {n} s to save; {n} + armour|armor [save]", "save $1+"),
    ("{n} ++ [ward]; {n} +++; {n} up ward; {n} + wd; wd {n} +; {n} + fnp; fnp {n} [+]", "ward $1+"),
    ("{n} W|H; {n} health|wound|hp models; {n} health|wounds|hp apiece|per_model|a_model", "health $1"),
    ("{n} health|wounds|hp left|remaining", "unless 5 models; health $1; assume 1 model"),
    ("{n} x|guys|dudes|man|men|bodies|strong|of_them; squad of {n}; {n} man unit|squad", "$1 models"),
    ("single|lone [model]", "1 model"),
    ("no save", "not save 4+"),
    ("no cover", "not cover"),
    ("move {n} [\"]; control {n}", ""),
    ("unrendable", "ignore negative save modifiers"),
    ("[an|enemy] wizard unbinding|unbinds; dispel|deny|unbound; [an] unbind attempt", "unbind"),
    ("no unbind|unbinding", "not unbind"),
    ("unmodifiable", "ignore save modifiers"),
    ("all out; mystic shield", "+1 to save"),
    ("look out sir", "guarded hero"),
];

pub fn of_weapon() -> Vec<Idiom> {
    [Idiom::all(WEAPON), spelling::weapon_idioms()].concat()
}

pub fn of_goal() -> Vec<Idiom> {
    [LossGoal::idioms(), Idiom::all(&[("miscasting", "miscast"), ("make it; get it off", "success")])].concat()
}

pub fn of_target() -> Vec<Idiom> {
    Idiom::all(TARGET)
}
