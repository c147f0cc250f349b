//! What players type for the words that every game with rolls to hit, wound and save has.

use crate::line::Idiom;

#[rustfmt::skip]
const WEAPON: &[(&str, &str)] = &[
    // Attacks.
    ("{roll} A|attack|swing|dice|sh|shot|strike|blow|chop|stab|punch|arrow; attack {roll}; number|amount|no attacks|shots {roll}", "$1 attacks"),
    ("hit modifier -{n}", "-$1 to hit"),
    ("hit modifier +{n}", "+$1 to hit"),
    ("{n} times", "unless 2 attacks/preset/unit; $1 attacks"),
    ("fire|shoot|swing|attack twice", "unless 2 attacks/preset/unit; 2 attacks"),
    ("one shot; fire|shoot|swing|attack once", "unless 2 attacks/preset/unit; 1 attacks"),
    ("{n} damage {n} attacks|shots", "damage $1; $2 attacks = $1 attacks; damage $2"),
    ("{dice}", "first; $1 attacks"),
    ("{roll} [successful|auto] hits [already_rolled]", "unless hit 3+; $1 attacks; auto hit"),
    ("[already] hit {n} times", "unless hit 3+/2 attacks; $1 attacks; auto hit"),
    ("{n} wound rolls; {n} rolls to wound", "unless hit 3+; $1 attacks; auto hit"),
    // Rolls.
    ("skill|BS/WS|WS/BS {n} [+]; {n} +; {n} + hit|skill; hit|hitting|impact|touch [roll] {n} +; [need] {n} + [to] hit; to hit [roll] {n} +", "hit $1+"),
    ("wound|wounding [roll] {n} +; [need] {n} + [to] wound|wounding; {n} + to hurt; to wound [roll] {n} +", "wound $1+"),
    ("[hitting|hits|need] {n} + [,|/|and|then|by] {n} +; hit|hitting and|/ wound|wounding {n} + ,|/|and {n} +", "hit $1+; wound $2+"),
    ("hit|hitting [and|/] wound|wounding [both] {n} +; {n} + [to] hit and|/ [to] wound; {n} + for both", "hit $1+; wound $1+"),
    ("{n} + [,|/|then] {n} + [,|/|and|then] {n} + [save]", "hit $1+; wound $2+; vs save $3+"),
    ("{roll} attack|a|shot {n} / {n}", "$1 attacks; hit $2+; wound $3+"),
    ("hit {n} [,] wound {n}", "hit $1+; wound $2+"),
    ("{roll} attack|a|shot {n} / {n} / {n}", "unless hit 3+/save 4+; $1 attacks; hit $2+; wound $3+; vs save $4+"),
    // Dictation takes `fours` down as `force`.
    ("hit|hitting on force|fores", "hit 4+"),
    ("wound|wounding on force|fores", "wound 4+"),
    ("{n} + [to] hit with|at -{n}; hit|hitting {n} + with|at|but -{n}", "hit $1+; -$2 to hit"),
    ("[extra] +{n} hit|hitting; hit [roll] +{n}; add {n} [to] hit [roll]", "+$1 to hit"),
    ("[extra] +{n} wound|wounding; wound [roll] +{n}; add {n} [to] wound [roll]", "+$1 to wound"),
    ("[penalty] -{n} hit|hitting; hit [roll] -{n}; subtract {n} from hit [roll]", "-$1 to hit"),
    ("+{n} [to] hit and|/ [to] wound", "+$1 to hit; +$1 to wound"),
    ("{n} extra attack", "+$1 attack"),
    ("{n} extra damage", "+$1 damage"),
    // Damage.
    ("D3 + {n}", "damage d3+$1"),
    ("D6 + {n}", "damage d6+$1"),
    ("{roll} D|damage [each|per_wound|per_hit|a_pop|a_piece|a_time|a_go|a_shot|per_shot]; damage {roll}; flat [damage|D] {roll} [damage]", "damage $1"),
    ("damage flat {roll}; D|damage {n} flat; {n} flat [damage]", "damage $1"),
    ("D3", "unsure; damage 3 | damage d3"),
    ("D6", "damage d6 | damage 6"),
    // Rerolls.
    ("[full] hit reroll; full reroll [to] hit; reroll [all] hits|misses|to_hit|hit_rolls; reroll [all] ones|dice|those that|which miss; rrh|frh", "reroll hits"),
    ("[full] wound reroll; full reroll [to] wound; reroll [all] wounds|to_wound|wound_rolls; rrw|frw", "reroll wounds"),
    ("reroll [all] missed hits|shots|attacks|hit_rolls; [all] misses reroll", "reroll failed hits"),
    ("reroll [all] misses with|from|using oath [of_moment]", "reroll hits"),
    ("full reroll", "reroll hits and wounds | reroll hits"),
    ("reroll everything|all|both; [full] reroll [all|both] [to] hits and|+|/ [all] [to] wounds [rolls]; hit and|/ wound reroll", "reroll hits and wounds"),
    ("reroll [all] 1s; reroll of 1", "unless auto wound; reroll hit 1s"),
    ("reroll [all] 1s|of_1 to|on|for hit [roll]; reroll hit [roll] 1s|of_1; rr1 [s] [to] [hits]; rrh1 [s]", "reroll hit 1s"),
    ("reroll [all] 1s|of_1 to|on|for wound [roll]; reroll wound [roll] 1s|of_1; rr1 [s] [to] wounds; rrw1 [s]", "reroll wound 1s"),
    ("reroll [all] 1s|of_1 to|on|for hit and|+|/ [1s] [to] wound [roll]; reroll 1s on|for both; rr1 [s] [to] hit and|+|/ wound; rr1 [s] both", "reroll hit and wound 1s"),
    ("hit|hitting {n} + [,] rerolling|rerollable|with_rerolls [failures|fails]", "hit $1+; reroll hits"),
    ("wound|wounding {n} + [,] rerolling|rerollable|with_rerolls [everything|all|failures|fails]; wound|wounding {n} + and reroll [all] fail", "wound $1+; reroll wounds"),
    ("[hit|hitting|touch] {n} + [to_hit] with full reroll; hit|hitting {n} + full reroll", "hit $1+; reroll hits | hit $1+; reroll hits and wounds"),
    ("hit|hitting {n} + [with] full reroll hit", "hit $1+; reroll hits"),
    ("hit|hitting {n} + reroll 1s", "hit $1+; reroll hit 1s"),
    ("wound|wounding {n} + reroll 1s; {n} + [to] wound reroll 1s", "wound $1+; reroll wound 1s | wound $1+; reroll hit and wound 1s"),
    ("and 1s [to] wound", "if reroll hits; reroll wound 1s"),
    ("{n} + rerolling|rerollable [,|/|and] {n} +", "hit $1+; reroll hits; wound $2+"),
    ("1 hit reroll; reroll 1 hit|miss [roll|dice]", "reroll one hit"),
    ("1 wound reroll; reroll 1 wound [roll|dice]", "reroll one wound"),
    ("how many shots|attacks|hits|of_them [will|would] wound", "if wound 4+"),
    ("before [any] saves", "unless save 4+"),
    ("get|gets|go|goes past", "vs"),
    // A line that starts at the saves.
    ("i|he|she|they|we wounded {n} [times]; been|was|got wounded {n} times; {n} [successful] wounds [went_through|got_through|through|to_save]; {n} [armour] saves|saving_throws [to_make|to_take|to_roll]", "unless hit 3+; $1 attacks; auto hit; auto wound"),
    ("{n} [armour] saves|saving_throws|wounds_to_save [to_make|to_take|to_roll] {n} [+]; {n} [x] {n} + [armour] saves|saving_throws", "unless hit 3+; $1 attacks; auto hit; auto wound; vs save $2+"),
    ("{n} fail|unsaved saves|wounds", "unless hit 3+; $1 attacks; auto hit; auto wound"),
    ("{n} [dice|d6] [,] [and] each|every|any {n} + [does|deals|causes|is|=] [1] mortal|mortal_wound|mortal_damage|mw; {n} dice [,] mortal|mortal_wound|mortal_damage|mw [each|every] {n} +; {n} dice {n} + mortal|mortal_wound|mortal_damage|mw", "x $1; 1 mortal wound on $2+"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("save|armour|salvation [throw|roll] {n} +; {n} + save|armour|salvation [save|throw]; salvation {n}; [need] {n} + to save|block|stop; block|stop them {n} +", "save $1+"),
    ("a {n} save", "save $1+"),
    ("save on force|fores", "save 4+"),
    ("+{n} {n} + save", "save $2+; +$1 to save"),
    ("save [roll] +{n}; add {n} [to] save [roll]", "+$1 to save"),
    ("reroll 1s", "if auto wound; reroll save 1s"),
    ("he|she reroll 1s", "if save 4+; reroll save 1s"),
    ("reroll [armour] saves [rolls] of 1; reroll 1s save", "reroll save 1s"),
    ("save {n} + [,] reroll 1s; {n} + save reroll 1s", "save $1+; reroll save 1s"),
    ("{n} x|model|strong|of_them; squad|unit|mob|blob|brick|block|group|pack {n} [model]; {n} man|model unit|squad|blob; there are|is {n} [of_them]", "$1 models"),
    ("{n} {keyword}", "$1 models; $2"),
    ("single|lone [model]", "1 model"),
    ("{n} wound model; {n} wounds apiece|a_piece|per_model|a_model|a_pop", "$1 wounds"),
    ("{n} [x] {n} wound|W [model]", "$1 models; $2 wounds"),
    ("{n} wounds|W|hp left; on last {n} wounds; down to {n} wounds", "unless 2 wounds/5 models/unit; $1 wounds; assume 1 model"),
    ("on last wound", "unless 2 wounds/5 models/unit; 1 wounds; assume 1 model"),
    ("{n} of|/|out_of {n} wounds|W|health left", "$2 wounds; $1 wounds left"),
    ("-{n} hit; -{n} to be hit", "-$1 to hit"),
    ("-{n} wound; -{n} to be wounded", "-$1 to wound"),
    ("-{n} damage|D; reduce|subtract [incoming|all] damage [taken] {n}; {n} less damage; {n} damage reduction", "-$1 damage"),
    ("in ruins|terrain|woods|crater; behind cover|wall|ruins|barricade|terrain; benefit of cover", "cover"),
    ("[i] am|im on {n} + [save]", "save $1+"),
    ("in the open", "not cover"),
];

/// The parts of one roll of plain dice, but for the name of its test.
#[rustfmt::skip]
const SIDE_ROLL: &[(&str, &str)] = &[
    ("[make|making] {n} [+] inch|in|\" [away]; on|at|need|needing|roll|rolling [at_least] {n} [+] [inch|\"]; {n} +; at least {n} [inch|\"]", "dice for $1+"),
    ("[on|with|roll|rolling] {dice}", "dice on $1"),
    ("on|with|roll|rolling {n} dice", "dice on $1d6"),
    ("[on|with] 3d6 [,] [and] drop|dropping|discard|discarding lowest; 3d6 [,] [and] pick|keep|take [2] highest|best [2]", "dice on 3d6dl1"),
    ("[cp|command|command_point|free|full|1] reroll|rerollable [fail] [charge|test|both_dice|dice|it] [if_i_fail|if_it_fails|if_needed]; if [i|it|he|she|they|we] fail [,] [i|he|she|they|we] [can] reroll; [1] cp|command_point [for_reroll]", "dice twice"),
    ("reroll 1s", "dice ones"),
    ("[at_least_1|any] [of_them] roll|get|throw|rolling|getting [any|at_least_1] 1 [s]", "dice showing 1"),
    ("[extra|modifier] +{n} [roll|test|result|modifier]; add|adding {n} [roll|test|result]", "dice +$1"),
    ("[penalty|modifier] -{n} [roll|test|result|modifier]", "dice -$1"),
    ("pass|passing|succeed|succeeding|success|successful|successfully; get|getting in|there; not|dont|doesnt|wont fail; cant|cannot|no|without [cp|command] reroll", "dice"),
    ("[freak_out_and] fail|miss|missed|faceplant|missing|whiff|whiffing; fail to make|pass; fall|falling|come_up|coming_up short; bottle|bottling it; go|goes wrong; not|dont|doesnt|wont|cant make|making|pass|passing|get|getting|reach|work|succeed [it|in|there]", "dice fail"),
    ("pass|passing|make|making|save|stop|stopping|ignore|ignoring|shrug|block|negate [off] {cmp} [of_them|saves|damage|wounds]; {cmp} [of_them] pass|succeed|successes|saved|get_in|make_it", "dice pass $1"),
    ("pass|passing|save|stop|stopping|shrug [off] {n} [of_them]; pass|passing|make|making|stop|stopping|save|ignore all {n}; make|making {n} of them; i|he|she|they make {n}; [make|making|pass|passing|need] [at_least] {n} [+] of|out_of", "dice pass $1+"),
    ("at least 1 [of_them] pass|succeed|get_in|make_it|land; either [of_them|one] pass|succeed|get_in|make_it|land; pass|make|making|land either|at_least_1", "dice pass 1+"),
    ("pass|passing|make|making|stop|stopping|save|ignore all|the_lot|them_all|every_one|every_last_one [of_them]; all [of_them] [will] pass|passed|succeed", "dice pass all"),
    ("pass|passing|make|making|land both; both [of_them] pass|succeed|get_in|make_it|land", "dice pass all"),
    ("at least 1 [of_them] fail; fail either|at_least_1", "dice fail 1+"),
    ("fail all|both|every_one|everything [of_them]; all|both [of_them] fail; pass|make|save none [of_them]", "dice fail all"),
    ("how many|much [saves|of_them|damage|wounds] [do|does|will|would|should|can] [i|he|she|they|we] [expect_to] pass|make|save|stop|shrug|ignore|block|negate|succeed [off]", "dice pass"),
    ("{n} [armour|invuln] saves|saving_throws [to_make|to_take|to_roll] {n} [+|++] [invuln]; {n} [x] {n} +|++ [armour|invuln] saves|invulns|saving_throws", "dice d6; dice times $1; dice for $2+"),
    ("make|making|pass|passing {n} +|++ save|invuln|ward|fnp|feel_no_pain [save]", "dice d6; dice for $1+"),
    ("fail {n} +|++ save|invuln|ward|fnp|feel_no_pain [save]", "dice d6; dice for $1+; dice fail"),
    ("chance|odds|probability [i] make|making|pass|passing [all] {n} [x] {n} +|++ saves|invuln|ward|fnp [saves] [in_a_row]; chance|odds|probability [i] make|making|pass|passing [all] {n} saves|invuln|ward|fnp [saves] [in_a_row] {n} +|++", "dice d6; dice times $1; dice for $2+; dice pass all"),
    ("chance|odds|probability [i] fail [all] {n} [x] {n} +|++ saves|invuln|ward|fnp [saves] [in_a_row]", "dice d6; dice times $1; dice for $2+; dice fail all"),
];

/// They stand for words such as `10 attacks`, `hit 3+`, `damage d3` and the rerolls, or for parts of a side roll.
pub fn of_weapon() -> Vec<Idiom> {
    [Idiom::all(WEAPON), Idiom::all(SIDE_ROLL)].concat()
}

pub fn of_target() -> Vec<Idiom> {
    Idiom::all(TARGET)
}
