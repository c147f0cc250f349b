//! What players type for the words of the tables.

use crate::line::{Idiom, WordPairs};

#[rustfmt::skip]
const EITHER_SIDE: &[(&str, &str)] = &[
    ("[major] [q9] queglix [gun] [special_attack]", "queglix gun"),
    ("double attack [of] {n}", "$1 attack; double attack"),
    ("{n} health [left]; {n} wound|w left; health [left] {n}", "$1 life"),
    ("{n} attack|attacking|skull|red dice|die; attack|attacking [dice|with] {n} [dice]; {n} dice attack", "$1 attack"),
    ("{n} defence|shield|blue dice|die; defence [dice|with] {n} [dice]; {n} dice defence", "$1 defence"),
    ("attack {n} + height [advantage]", "$1 attack; height"),
    ("[from] high|higher ground; [from] height [adv|advantage|bonus] [dice|die]; higher [up]; above me|him|her|them; height [advantage] on|over me|him|her|them; on hill; from above; elevation|elevated|uphill", "height"),
    ("[+] {n} auto shield", "$1 automatic shield"),
    ("[+] {n} auto skull", "$1 automatic skull"),
    ("+2 [from] raelin; near|beside|next_to raelin", "raelin"),
    ("+1 [from] taelord; taelord", "+1 attack"),
    ("{n} extra attack [dice|die]", "+$1 attack"),
    ("{n} extra defence [dice|die]", "+$1 defence"),
    ("[an] extra attack dice|die", "+1 attack"),
    ("[an] extra defence dice|die", "+1 defence"),
    ("counter attack; counterstriking", "counter strike"),
    ("{n} attack [dice] ( {n} with|including height )", "$2 attack"),
    ("{n} defence [dice] ( {n} with|including height|raelin )", "$2 defence"),
    ("range|move {n}", ""),
    ("figure|guy", ""),
];

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    ("{n} [squad] attacks|shots|model|attackers [of|with|at|each] {n} [attack] dice|attack|each", "x $1; $2 attack"),
    ("{n} attacks of {n}", "x $1; $2 attack"),
    ("defence {n} [dice] + 1 for|from height; {n} defence [dice] + 1 for|from height; defence {n} [dice] with height; {n} defence [dice] with height",
        "unless vs 3 defence; vs $1 defence; vs height"),
    ("{n} on|onto {n} [+]", "$1 attack; vs $2 defence; vs"),
    ("shooting|attacking|firing [down] from|with height|above|high_ground|higher_ground", "height"),
    ("how many shields [do_i_get|do_i_roll] on|with|from {n} dice; average|expected shields on|with|from {n} dice", "$1 defence"),
    ("how many skulls|shields; average|expected skulls|shields", ""),
    ("+{n} [dice|die]; {n} extra dice|die", "+$1 attack"),
    ("[an] extra dice|die", "+1 attack"),
    ("{n} [attack] dice|attack", "if dice; dice $1d6t4"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("+{n} [dice|die]; {n} extra dice|die", "+$1 defence"),
    ("[an] extra dice|die", "+1 defence"),
    ("{n} model", "$1 figures"),
    ("{n} wounds", "unless 5 life; $1 life | unless 5 life; $1 wounds"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("wounding|hurt|hitting; a hit; at least 1 wound", "wound"),
    ("no wounds; miss|missing [completely|entirely]; block|blocking [all|everything|it_all]", "=0"),
    ("no skull", "=0 skulls"),
    ("no shield", "=0 shields"),
    ("{cmp} shields on|with|from {n} dice", "$1 shields; by $2 defence"),
    ("{n} shields on|with|from {n} dice", "$1+ shields; by $2 defence"),
    ("more skulls than shields; get|go|goes|getting|break through", "wound"),
    ("all [of_them] skulls", "dice for all"),
    ("winning|victorious; come|coming out on top", "win"),
    ("losing", "lose"),
    ("make it; pull through", "asked; target survives"),
];

#[rustfmt::skip]
pub const CAUSES: WordPairs = &[
    ("3 attack; 3", "3 attack; 3; +1 attack; -1 attack; finn; astrid; taelord"),
    ("vs 4 defence; vs 4", "vs 4 defence; vs 4; vs +1 defence; vs -1 defence; vs raelin; vs thorgrim; vs gerda; vs jungle"),
    ("3 attack; 3", "height; double height"),
    ("vs 4 defence; vs 4", "vs height; vs double height"),
];

#[rustfmt::skip]
pub const EFFECTS: WordPairs = &[
    ("height; double height; finn; astrid; taelord", "+1 attack"),
    ("vs height; vs double height; vs raelin; vs thorgrim; vs gerda; vs jungle", "vs +1 defence"),
];

pub fn of_attack() -> Vec<Idiom> {
    Idiom::all(&[EITHER_SIDE, ATTACK].concat())
}

pub fn of_target() -> Vec<Idiom> {
    Idiom::all(&[EITHER_SIDE, TARGET].concat())
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
}
