//! What players type for the words of the tables.

use crate::line::{Idiom, Kind, Token, WordPairs};

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    ("{n} pow|power|p+s {n} attack|shot|swing", "$1 attacks; pow $2"),
    // What the dice need, in place of the stats.
    ("need|needing {n} [+] [to_hit]", "unless mat 6/rat 6; mat 0; vs def $1"),
    // `20 shots hitting on 3s` is another game's, in which each is one die.
    ("hit|hitting on {n} [+]; {n} + to hit", "unless mat 6/rat 6/2 attacks; mat 0; vs def $1"),
    ("hit|hitting on {n} [+]; {n} + to hit", "unless mat 6/rat 6; if pow 12/boost attack; mat 0; vs def $1"),
    ("dice -{n} [damage]; dice off [by] {n} [damage]", "pow 0; vs arm $1"),
    ("dice -{n} [damage]; dice off [by] {n} [damage]", "unless mat 6/rat 6/auto hit; pow 0; vs arm $1; assume auto hit"),
    ("dice +{n} [damage]", "pow $1; vs arm 0"),
    ("dice +{n} [damage]", "unless mat 6/rat 6/auto hit; pow $1; vs arm 0; assume auto hit"),
    ("straight dice [damage]; dice even", "pow 0; vs arm 0"),
    ("straight dice [damage]; dice even", "unless mat 6/rat 6/auto hit; pow 0; vs arm 0; assume auto hit"),
    // Stats.
    ("pow|power|p+s|ps {n}", "unless mat 6/rat 6/arcane 7/def 13/auto hit/knocked down; pow $1; assume auto hit"),
    ("melee attack|skill {n}; melee attack stat {n}; attack skill {n}", "mat $1"),
    ("ranged|shooting attack|skill {n}", "rat $1"),
    ("m {n} p {n}", "mat $1; pow $2"),
    ("p plus s {n}; pow|power +|and|plus strength {n}; pns {n}", "p+s $1"),
    ("spell|magic [attack] focus|fury|stat {n}; focus|fury {n} spell|caster|casting [cast]", "unless mat 6/rat 6; arcane $1"),
    ("{n} focus|fury [points] [to_spend|to_buy|to_boost|left|allocated]; full load of {n}", "focus $1"),
    // Boosts.
    ("boost|boosted boost|boosted; fully|double|full boost|boosted|boosting", "boost both"),
    ("[all] boost|boosted|boosting [both] hit|attack [roll] and|+|/|& damage [roll]", "boost both"),
    ("boost|boosted|boosting both|everything|all|2 [roll]; both|everything [roll] boosted; all [roll] boosted", "boost both"),
    ("[both] hit|attack [roll] and|+|/|& damage [roll] [both] boosted", "boost both"),
    ("[all|free] boost|boosted|boosting hit|attack [roll]; hit|attack [roll] boosted", "boost attack"),
    ("[all|free] boost|boosted|boosting damage [roll]; damage [roll] boosted", "boost damage"),
    ("boosting; boost|boosted|boosting shot|swing|roll", "boost attack = boost damage"),
    ("spend|spending|spent|use|using|pay|paying a|{n} focus|fury boost|boosting hit|attack [roll]", "boost attack"),
    ("spend|spending|spent|use|using|pay|paying a|{n} focus|fury boost|boosting damage [roll]", "boost damage"),
    ("spend|spending|spent|use|using|pay|paying {n} focus|fury boost|boosting both|hit_and_damage|attack_and_damage [roll]", "boost both"),
    ("[should_i] boost or buy [attack]; [should_i] buy or boost; should i boost", "if focus 3/fury 3"),
    ("boost|boosted|boosting mat {n}; mat {n} boost|boosted|boosting", "unless boost attack/boost damage/boost both; mat $1; boost attack | mat $1; boost both"),
    ("boost|boosted|boosting rat {n}; rat {n} boost|boosted|boosting", "unless boost attack/boost damage/boost both; rat $1; boost attack | rat $1; boost both"),
    ("boost|boosted arcane|magic|aat {n}; arcane|magic|aat {n} boosted", "unless boost attack/boost damage/boost both; arcane $1; boost attack | arcane $1; boost both"),
    ("boost|boosted|boosting pow|power|p+s {n}; pow|power|p+s {n} boosted", "if mat 6/rat 6/arcane 7; unless boost damage/boost both; pow $1; boost damage | pow $1; boost both"),
    ("pow|power|p+s {n} boosted hit|attack [roll]", "pow $1; boost attack"),
    ("boost|boosted|boosting pow|power|p+s {n}; pow|power|p+s {n} boosted", "unless mat 6/rat 6/arcane 7/def 13/auto hit; pow $1; boost damage; assume auto hit"),
    ("mat {n} boost|boosted [,] pow|power|p+s {n} boost|boosted; boosted mat {n} [,] boosted pow|power|p+s {n}", "mat $1; pow $2; boost both"),
    ("rat {n} boost|boosted [,] pow|power {n} boost|boosted; boosted rat {n} [,] boosted pow|power {n}", "rat $1; pow $2; boost both"),
    ("no|not|without boost|boosting|boosted", "not boost attack; not boost damage; not boost both"),
    ("unboosted [hit|attack|damage] [roll]; hit|attack|damage [roll] unboosted", ""),
    // A number of dice has counted the words that give them.
    ("[on|with] 2 dice|d6 [to_hit|damage]", ""),
    ("[on|with] 3 dice|d6", "unless charge/weapon master/brutal damage; boost attack = unless charge/weapon master/brutal damage; boost damage"),
    ("[on|with] 3 dice|d6 hit", "unless boost attack/boost both; boost attack"),
    ("[on|with] 3 dice|d6 [hit]", "if boost attack/boost both"),
    ("[on|with] 3 dice|d6 damage; 3 damage dice", "unless charge/weapon master/brutal damage/boost damage/boost both; boost damage"),
    ("[on|with] 3 dice|d6 [damage]; 3 damage dice", "if charge/weapon master/brutal damage/boost damage"),
    ("[on|with] 4 dice|d6 [damage]; 4 damage dice", "if charge/boost damage/boost both; if weapon master/brutal damage"),
    ("[on|with] 4 dice|d6 damage; 4 damage dice", "unless charge/boost damage/boost both/weapon master/brutal damage; 2 extra damage dice"),
    ("charge|charging|charged so|for [free] boosted damage; charge|charging|charged so damage boosted; on the charge", "charge"),
    // Attacks.
    ("x {n} attacks; {n} swing|punch|initial|attack; attacks {n}", "$1 attacks"),
    ("{n} melee attacks", "$1 attacks; melee"),
    ("{n} ranged attacks", "$1 attacks; ranged"),
    ("{n} pow|power|p+s {n} s|attack|shot|swing|hit", "x $1; pow $2"),
    ("{n} pow|power|p+s {n} s|attack|shot|swing|hit", "unless mat 6/rat 6/arcane 7/def 13/auto hit; x $1; pow $2; assume auto hit"),
    ("{n} boosted pow|power|p+s {n} [s|attack|shot|swing|hit]", "unless mat 6/rat 6/arcane 7/def 13/auto hit; x $1; pow $2; boost damage; assume auto hit"),
    ("first|1st [one|attack] charge|charging; charge first [one|attack]", "unless focus 3/fury 3; charge; focus 0"),
    ("a reroll", "1 reroll"),
    ("{n} model|infantry|jack|warjack|beast|warbeast|solo; unit|squad {n} [model]; {n} model unit|squad", "x $1"),
    ("cra|cma [of] {n} [model]; {n} model cra|cma", "combined $1"),
    ("hits auto; auto hit|hitting; autohit", "auto hit"),
    ("{n} [auto] hits", "unless mat 6/rat 6; x $1; auto hit"),
    ("pow|power|p+s {n} hit; hit with pow|power|p+s {n}", "unless mat 6/rat 6/arcane 7/def 13; pow $1; auto hit"),
    ("wm; weaponmaster", "weapon master"),
    ("back arc; from behind", "back strike"),
    ("dropping|discarding lowest [die]", "drop lowest"),
    ("spell|nuke|gun|weapon|melee_attack|shot|swing|beast|warbeast|caster|warcaster|warlock|solo|heavy|hand_cannon", ""),
    // Tough rolls alone.
    ("[pass|passing] [a] tough roll|check|save", "dice d6; dice for 5+"),
    ("{n} tough roll|check|save", "dice $1d6t5"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("defence {n}; {n} defence", "def $1"),
    ("d {n} a {n}", "def $1; arm $2"),
    ("+{n} armour", "+$1 arm"),
    ("-{n} armour", "-$1 arm"),
    ("+{n} defence", "+$1 def"),
    ("-{n} defence", "-$1 def"),
    ("v|vs|versus|against|into arm|armour {n}", "if def 13; arm $1"),
    ("knocked down|over; kd", "unless mat 6/rat 6/melee/ranged; knocked down; assume by melee"),
    ("knocked over; on the floor|ground", "knocked down"),
    ("tough", "unless 5 boxes; tough; assume 1 box"),
    ("no camp|focus|fury|transfers; not camping", "focus 0"),
    ("camp|camping|camped|sitting_on {n} [s|focus]; {n} camp|camped; {n} focus camped|left", "focus $1"),
    ("camp|camping|camped|sitting_on {n} fury; {n} fury camped|left; {n} transfer left", "fury $1"),
    ("{n} boxes|health|wound|hitboxes|hit_boxes|health_boxes|damage_boxes [left]; health|boxes [left] {n}", "$1 boxes"),
    ("single wound [model|infantry]", "1 box"),
    ("def {n} +2 [from|for] concealment", "def $1; concealment"),
    ("def {n} +4 [from|for] cover", "def $1; cover"),
    ("behind wall|cover", "cover"),
    ("[in] forest|woods|cloud|smoke", "concealment"),
    ("on hill", "elevation"),
    ("caster|warcaster|warlock|heavy|light|jack|warjack|beast|warbeast|solo|trooper|infantry", ""),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("assassination run; assassinating|box|boxing|scrap|scrapping; caster kill; [get|getting] the kill|assassination", "kill"),
    ("miss|missing", "unless 2 attacks/focus 3/fury 3; for not 1+ hits"),
    ("hitting|connect|connecting|impact|touch; it lands; at least 1 hit; [land|landing|get|getting|score] a|the hit", "hit"),
    ("critting; at least 1 crit; [land|landing|get|getting|score] a|the crit [hit]", "crit"),
    ("{n} [+] boxes", "$1+"),
    ("all {n} [attack|shot] hit; hit|hitting [with] all {n}", "$1 hits"),
    ("both [attack|shot] hit; hit|hitting twice|both", "2 hits"),
    ("pass|passing|make|making all|both [of_them]", "dice for all"),
    ("pass|passing|make|making {cmp}", "dice for $1"),
    ("break|breaking|crack|cracking|beat|beating armour", "1+"),
];

#[rustfmt::skip]
pub const CAUSES: WordPairs = &[
    ("mat 6; rat 6; arcane 7", "+2 attack; -2 attack; aiming; back strike"),
    ("pow 12; p+s 12", "+2 damage; -2 damage"),
    ("vs def 13", "vs cover; vs concealment; vs elevation; vs in melee; vs +2 def; vs -2 def"),
    ("vs arm 18", "vs shield; vs buckler; vs +2 arm; vs -2 arm; armour-piercing"),
];

#[rustfmt::skip]
pub const EFFECTS: WordPairs = &[
    ("weapon master; brutal damage", "extra damage die; extra die"),
    ("aiming; back strike", "+2 attack"),
    ("vs cover; vs concealment; vs elevation; vs in melee", "vs +2 def"),
    ("vs shield; vs buckler", "vs +2 arm"),
];

/// A second POW with no MAT or RAT of its own has the one before it: `mat 7 pow 18 and pow 14`.
pub fn with_attacks_in_full(tokens: &[Token]) -> Vec<Token> {
    let is_pow = |token: &Token| token.is_any(&["pow", "power", "ps", "p"]);
    let is_joint = |token: &Token| token.is_any(&["and", "then", "plus"]) || (token.is("+") && !token.glued);
    let stat_in = |tokens: &[Token]| {
        let is_stat = |pair: &&[Token]| (pair[0].means("mat") || pair[0].is("rat")) && pair[1].number().is_some();
        tokens.windows(2).rfind(is_stat).map(<[Token]>::to_vec)
    };
    let (tokens, mut full) = (with_warjacks_as_things(tokens), Vec::<Token>::new());
    for (at, token) in tokens.iter().enumerate() {
        let rest = &tokens[at + 1..];
        let next = &rest[..rest.iter().position(is_joint).unwrap_or(rest.len())];
        let is_further_attack = is_joint(token) && next.iter().any(is_pow) && full.iter().any(is_pow);
        let is_ordinal = token.is_any(&["second", "third", "another"]) && full.iter().any(|it| it.is("then"));
        if is_ordinal && rest.first().is_some_and(|it| it.is_any(&["attack", "swing", "weapon", "at"])) {
            continue;
        }
        if !is_further_attack || next.first().is_some_and(|it| it.glued) {
            full.push(token.clone());
            continue;
        }
        let has_own_roll = stat_in(next).is_some() || next.iter().any(|it| it.means("auto") || it.is_any(OTHER_ROLLS));
        let earlier = stat_in(&full).filter(|_| !has_own_roll);
        full.push(if earlier.is_some() || stat_in(next).is_some() {
            token.becoming(Kind::Word, "then")
        } else {
            token.clone()
        });
        full.extend(earlier.into_iter().flatten().map(|it| Token { span: token.span, ..it }));
    }
    full
}

/// `my warjack` only says who attacks, unless the line speaks of focus.
fn with_warjacks_as_things(tokens: &[Token]) -> Vec<Token> {
    let mut said = tokens.to_vec();
    if tokens.iter().all(|token| !token.is("focus")) {
        for at in 1..said.len() {
            if said[at].is_any(&["warjack", "jack", "warjacks", "jacks"])
                && said[at - 1].is_any(&["my", "his", "her", "their", "the", "a"])
            {
                said[at] = said[at].becoming(Kind::Word, "robot");
            }
        }
    }
    said
}

/// With one of these, an attack does not use the stat of the one before it.
const OTHER_ROLLS: &[&str] = &["mat", "rat", "blast", "arcane", "aat", "magic", "spell", "gun", "shot", "shots"];

pub fn of_attack() -> Vec<Idiom> {
    Idiom::all(ATTACK)
}

pub fn of_target() -> Vec<Idiom> {
    Idiom::all(TARGET)
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
}
