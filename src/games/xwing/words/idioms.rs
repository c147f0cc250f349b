//! What players type for the words of the tables.

use crate::games::xwing::data::abilities::{ABILITIES, Clause, Does};
use crate::games::xwing::data::dice::Op;
use crate::line::{Idiom, Kind, Token};

#[rustfmt::skip]
const EITHER_SIDE: &[(&str, &str)] = &[
    ("[all] f|foc|focused|focussed|focusing|focus_action", "focus"),
    ("both [have|with|has] [a] focus|focused; focus on both [sides]", "by focus; vs focus"),
    ("r {n}; rng {n}", "range $1"),
    ("no|without [a] focus [token]", "not focus"),
    ("no|without [a] lock|target_lock|tl [token]", "not lock"),
    ("no|without [a] calc|calculate [token]", "not calculate"),
    ("no|without [a|an] evade [token]", "not vs evade"),
    ("calculating|calculated", "calculate"),
    ("double {token}; {token} x2", "2 $1"),
    ("{n} force charges|points|left", "$1 force"),
    ("through|behind|over [a|an|the] rock|asteroid|debris|obstacle|gas_cloud|cloud; obstruction|obs", "obstructed"),
    ("rerolling {n} [die|dice]; {n} reroll; rr {n}", "reroll $1"),
    ("[pilot] ability|talent|action|die_mod", ""),
];

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    ("{n} a {n} d; {n} v|vs {n} [die|dice|green|greens|green_dice|agility|agi]", "$1 dice; vs $2 dice; vs"),
    ("atk|att {n}; {n} a|atk|att|d|r; {n} die|dice attack|shot|primary|gun; {n} primary [weapon|attack]", "$1 dice"),
    ("{n} attacks|shots|ships [of|with|at|each] {n} [attack|red] dice|die|reds|attack", "x $1; $2 dice"),
    ("{n} {n} dice|die|red", "x $1; $2 dice"),
    ("{n} ships|attackers|shots", "x $1"),
    ("double|full|fully modded|mods|modified|mod; double-modded; both mods", "focus; lock"),
    ("vs|v {n}", "vs $1 dice; vs"),
    ("howlrunner|howl nearby; howl [reroll]", "howlrunner"),
    ("pred [reroll]", "predator"),
    ("han [solo] reroll", "han solo"),
    ("[target] locked; [target] lock reroll|rerolls", "lock"),
    ("crack|crackshot", "crack shot"),
    ("optics", "advanced optics"),
    ("marks", "marksmanship"),
    ("[change|turn] {n} hit to|into [a] crit", "if proton torpedoes/proton cannons/marksmanship"),
    ("[change|turn] {n} hit to|into [a] crit", "unless proton torpedoes/proton cannons/marksmanship; change $1 hit to crit"),
    ("[a|an|1] auto|automatic|free|added hit", "1 hit"),
    ("primary [weapon|attack]; shot", ""),
    ("push the limit; ptl", ""),
    ("shoot|fire [at]; shot on|at", "if unit; vs"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("{n} agi|ag|agil|def|d|g|evade_dice|defence_dice|green_die; agi|def|defence {n}", "$1 dice"),
    ("no|zero agility|greens|dice", "0 dice"),
    ("-{n} [agility|agi|die|green]", "if wedge/outmaneuver/intimidation"),
    ("-{n} [agility|agi|die|green]", "unless wedge/outmaneuver/intimidation; by -$1 defence die"),
    ("e|evading|evaded|evade_action", "evade"),
    ("{n} hp|health|h [left|remaining]; {n} hull left|remaining; down to {n} hull", "$1 hull"),
    ("{n} shields left|remaining; {n} s", "$1 shields"),
    ("no shields [left]; shields down|gone; shieldless|unshielded", "0 shields"),
    ("thrusters", "autothrusters"),
    ("cloaked", "cloak"),
    ("stealth", "stealth device"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("{n} [or_more|+] hits [through|or_more]", "unless ion cannon/ion missiles/ion torpedoes; $1+"),
    ("2 [or_more|+] hits [through|or_more]", "if ion cannon/ion missiles/ion torpedoes; ion | 2+"),
    ("at least {n} [hits] through", "$1+"),
    ("hitting|connect|landing_a_hit", "hit"),
    ("dodge|evade|dodging|evading|cancel all|everything|it_all; miss|missing; take|taking no damage", "=0"),
    ("at least 1 crit; crit through", "crit"),
    ("ionize|ionise|ionized|ionised|ioning|ioned", "ion"),
];

pub fn of_attack() -> Vec<Idiom> {
    [Idiom::all(EITHER_SIDE), Idiom::all(ATTACK), rerolls(false)].concat()
}

pub fn of_target() -> Vec<Idiom> {
    [Idiom::all(EITHER_SIDE), Idiom::all(TARGET), rerolls(true)].concat()
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
}

/// `serissu reroll`, for each ability that is one.
fn rerolls(is_defender: bool) -> Vec<Idiom> {
    let rerolls = |(_, does): &Clause| matches!(does, Does::Modify(_, _, ops) if ops.iter().any(|op| matches!(op, Op::Reroll(..))));
    let abilities = ABILITIES
        .iter()
        .filter(|ability| ability.clauses.iter().any(rerolls) && super::is_word_of(ability, is_defender));
    abilities.map(|ability| Idiom::reroll_by(ability.spellings, &ability.spelled())).collect()
}

fn is_one_of(token: &Token, words: &[&str]) -> bool {
    words.iter().any(|word| token.is(word) || token.text.strip_suffix('s') == Some(word))
}

/// In `3 focus v 2 focus`, the numbers are dice.
pub fn with_bare_numbers_as_dice(tokens: &[Token]) -> Vec<Token> {
    let opens_with_dice = |side: &[Token]| match side {
        [number, next, rest @ ..] => {
            let has_stats = rest.iter().take_while(|token| !is_versus(token)).any(|token| {
                is_face(token) || is_one_of(token, &["die", "dice", "red", "green", "attack", "agility", "agi"])
            });
            let is_token =
                is_one_of(next, &["focus", "f", "lock", "tl", "evade", "e", "force", "calc", "w", "with", ","]);
            number.number().is_some() && is_token && !has_stats
        }
        _ => false,
    };
    let mut tokens = tokens.to_vec();
    if opens_with_dice(&tokens) {
        let target = tokens.iter().position(is_versus).map(|versus| versus + 1);
        for side in target.filter(|&target| opens_with_dice(&tokens[target..])).into_iter().chain([0]) {
            tokens.insert(side + 1, Token::new(Kind::Word, "dice", tokens[side].span));
        }
    }
    tokens
}

fn is_versus(token: &Token) -> bool {
    token.is_versus() || token.is_any(&["v", "into"])
}

/// In a run of rolled faces, `focus` and `evade` are faces too: `hit focus blank, lock`.
pub fn with_runs_as_faces(tokens: &[Token]) -> Vec<Token> {
    let is_in_run = |token: &Token| is_face(token) || is_either(token) || token.number().is_some();
    let (mut tidy, mut is_effect) = (Vec::new(), false);
    for run in tokens.chunk_by(|a, b| is_in_run(a) && is_in_run(b)) {
        // The faces of `add 1 hit` are not on the table, so a `focus` after them is the token.
        let (start, has_face) = (tidy.len(), !is_effect && run.iter().any(is_face));
        let goes_on = is_in_run(&run[0]) || is_one_of(&run[0], &["/", "a", "an", "all"]);
        is_effect = (is_effect && goes_on) || is_one_of(&run[0], &["reroll", "add", "cancel", "to"]);
        tidy.extend(run.iter().map(|token| (token.clone(), has_face && is_either(token))));
        // The first face after `rolled` is read as one already.
        if start > 0 && (tidy[start - 1].0.is("rolled") || tidy[start - 1].0.is("/")) {
            tidy[start..].iter_mut().filter(|(token, _)| token.kind == Kind::Word).take(1).for_each(|it| it.1 = false);
        }
    }
    as_faces(tokens, |at| tidy[at].1)
}

fn is_face(token: &Token) -> bool {
    is_one_of(token, &["hit", "crit", "eye", "eyeball", "blank"])
}

fn is_either(token: &Token) -> bool {
    token.is("focuses") || is_one_of(token, &["focus", "evade"])
}

/// Writes `result` after each `focus` or `evade` at a place that `is_face`, unless the line says which it is.
fn as_faces(tokens: &[Token], is_face: impl Fn(usize) -> bool) -> Vec<Token> {
    let mut tidy = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        tidy.push(token.clone());
        let is_told = tokens.get(at + 1).is_some_and(|next| is_one_of(next, &["token", "result"]));
        if is_face(at) && is_either(token) && !is_told {
            tidy.push(Token { depth: token.depth, ..Token::new(Kind::Word, "result", token.span) });
        }
    }
    tidy
}
