//! Words that are a skill in one place and an action in another, and rolls that share a name.

use super::{DICE, has_dice_at, has_roll_at, is_player};
use crate::line::Retelling;

const TESTS: &str = "dodge dodges dodging rush rushes gfi gfis pickup pass catch leap";
const HAVING: &str = "with w has have got having using no without";

/// `agility 3+, dodging into one tackle zone` is a dodge on 4+.
pub fn add_tackle_zones(line: &mut Retelling) {
    let ([agility], Some(&zone)) = (&line.places("agility ag")[..], line.places("zone zones tz tzs").first()) else {
        return;
    };
    let (roll, end) = (line.past(agility + 1, "is of"), zone + 1);
    let Some(count) = line.before(zone, "tackle").filter(|&count| count > roll + 1) else { return };
    let zones =
        if line.is(count, "no") { Some(0) } else { line.0[count].number().or(line.is(count, "a one").then_some(1)) };
    let (Some(zones), Some(needed), true) = (zones, line.0[roll].number(), has_roll_at(line, roll)) else { return };
    let is_entered = zones == 0 || line.follows(count, "into to in");
    if !is_entered || line.places("dodge dodges dodging").is_empty() || line.0[roll].range.is_some() {
        return;
    }
    line.0.drain(count - usize::from(zones > 0)..end);
    line.0[roll] = line.0[roll].with_number(needed.saturating_add(zones).min(6));
    if line.is(roll + 2, ",") && line.is(roll + 3, "dodging") {
        line.0.remove(roll + 2);
    }
}

/// What makes a test harder is counted in its number, if the line says `so` or `because`. Otherwise it may not be.
pub fn drop_reasons(line: &mut Retelling) {
    for at in line.places("rain raining blizzard zone zones tz tzs") {
        let is_counted = |at: &usize| line.has_number(*at) && line.follows(*at, "into in through of");
        let is_part = |at: &usize| is_counted(at) || line.is(*at, "tackle a the of to in into through its");
        let start = (0..at).rev().take_while(is_part).last().unwrap_or(at);
        let result = line.past(at + 1, ", so its thats a on needing");
        if line.follows(start, "because due thanks including counting after") {
            line.0.drain(start - 1..=at);
        } else if (at..result).any(|it| line.is(it, "so needing"))
            && has_roll_at(line, result)
            && !line.follows(start, "+")
        {
            line.0.drain(start..result);
        } else {
            line.bar(at);
        }
    }
}

/// `3+ dodge -> 4+ pickup` has no target.
pub fn write_arrows_as_then(line: &mut Retelling) {
    for at in line.places("-> => > into") {
        let next = line.past(at + 1, "a");
        let is_armour = line.is(next + 2, "av armour armor");
        if !is_armour
            && (has_roll_at(line, next) || has_dice_at(line, next) || line.is(next, "gfi rush pickup"))
            && line.last(at, TESTS, "").is_some()
        {
            line.replace(at, at + 1, "then");
        }
    }
}

/// `need a 3, a 4 and a 2` as three rolls.
pub fn complete_listed_rolls(line: &mut Retelling) {
    let mut at = 0;
    while at < line.0.len() {
        let next = line.past(at + 2, ", and then a");
        let is_last_word = next + 1 == line.0.len() || line.is(next + 1, ", and then with in on");
        if has_roll_at(line, at) && line.follows(next, "a") && line.has_number(next) && is_last_word {
            line.insert(next + 1, "+");
        }
        at += 1;
    }
}

/// `3+ 3+ 4+ dodges` and `two rushes on 2+ and 3+` as rolls that each have the name.
pub fn name_each_roll(line: &mut Retelling) {
    for name in line.places("dodges rushes gfis leaps") {
        let test = line.0[name].text.clone();
        let count = name.checked_sub(1).and_then(|before| line.0[before].number());
        let later = rolls_from(line, line.past(name + 1, "on at of a needing : , ("));
        let lead = name - line.0[..name].iter().rev().take_while(|it| it.is_any(&["on", "for", "the"])).count();
        let first = (0..name).find(|&at| rolls_from(line, at).last().is_some_and(|last| last + 2 == lead));
        let earlier = first.map_or(Vec::new(), |first| rolls_from(line, first));
        // In `dodge 4+ 2+ 2+ rushes`, the first roll has a name already.
        let is_named = first.is_some_and(|first| line.before(first, "on a").is_some_and(|it| line.is(it, TESTS)));
        if earlier.len() > 1 && !is_named {
            for roll in earlier.iter().rev().skip(1) {
                line.insert(roll + 2, &test);
            }
            let counted = earlier[0].checked_sub(1).filter(|&at| line.0[at].number() == Some(earlier.len() as i64));
            line.0.drain(counted.map_or(0..0, |at| at..at + 1));
        } else if earlier.is_empty() && later.len() > 1 {
            let mut own: Vec<usize> = later.into_iter().take_while(|roll| !line.is(roll + 2, TESTS)).collect();
            own.truncate(count.map_or(own.len(), |count| count as usize));
            if own.len() > 1 && count.is_none_or(|count| count == own.len() as i64) {
                own.iter().rev().for_each(|roll| line.insert(roll + 2, &test));
                line.0.drain(name - usize::from(count.is_some())..own[0]);
            }
        }
    }
}

/// Where each roll of the list that opens at `at` starts.
fn rolls_from(line: &Retelling, mut at: usize) -> Vec<usize> {
    let mut rolls = Vec::new();
    while has_roll_at(line, at) {
        rolls.push(at);
        at = line.past(at + 2, ", / and then a");
    }
    rolls
}

/// Writes `skill` after the `block` of `2d with block`, and `blocking` for that of `I block with 2 dice`.
pub fn tell_skills_from_actions(line: &mut Retelling) {
    for at in line.places("block blocks dodge dodges pass catch") {
        let next = line.past(at + 1, "on at of a");
        let opens_test = has_roll_at(line, next) && !line.is(next + 2, TESTS) && !line.is(at, "block");
        if line.is(at + 1, "skill skills") {
            keep_apart(line, at);
        } else if is_had(line, at) && !opens_test && !line.is(at + 1, "the it dice") && !line.is(at, "blocks dodges") {
            line.insert(at + 1, "skill");
            keep_apart(line, at);
        } else if line.is(at, "block") && (line.follows(at, "db") || line.is(at + 1, "/")) {
            line.insert(at + 1, "skill");
            line.insert(at, ",");
        } else if line.is(at, "block blocks") && is_an_action(line, at) {
            line.replace(at, at + 1, "blocking");
        } else if line.is(at, "dodge dodges") && is_an_action(line, at) {
            line.replace(at, at + 1, "dodging");
        }
    }
    // A turn ends at its first failure, so it has no two in a row.
    if !line.places("row").is_empty() {
        line.places("fail").into_iter().for_each(|at| line.bar(at));
    }
    // The first dice of `frenzy 2d then 1d` are those of the first block.
    if let Some(first) = (0..line.0.len()).find(|&at| has_dice_at(line, at))
        && line.follows(first, "frenzy")
    {
        line.insert(first, ",");
    }
}

/// So that the words before `at` are never inside one that ends there.
fn keep_apart(line: &mut Retelling, at: usize) {
    line.0[..at]
        .iter_mut()
        .rev()
        .take_while(|token| token.is_slight)
        .for_each(|token| token.is_slight &= !token.is("with"));
}

/// Whether the word at `at` is in a list of what a player has.
fn is_had(line: &Retelling, at: usize) -> bool {
    if line.follows(at, "(") && line.is(at + 1, ")") {
        return true;
    }
    let listed = "and / the both block dodge pass catch skill tackle wrestle sure hands feet pro";
    line.before(at, listed).is_some_and(|before| line.is(before, HAVING))
}

fn is_an_action(line: &Retelling, at: usize) -> bool {
    let leads_to_dice = line.is(at + 1, "with of on at") && has_dice_at(line, line.past(at + 2, "a"));
    let is_led = line.follows(at, "i to must will can a my uphill") && !is_player(line, at + 1);
    let is_a_step = line.is(at + 1, "then :") && (at == 0 || line.follows(at, "then"));
    let has_object = line.is(at + 1, "him") || (line.is(at + 1, "a an his") && !line.has_number(at + 2));
    line.is(at, "blocks dodges")
        || is_led
        || is_a_step
        || has_object
        || (has_dice_at(line, at + 1) && line.places("block").iter().any(|&later| later > at && is_had(line, later)))
        || (leads_to_dice && line.is(at, "block") && !line.follows(at, DICE))
}

/// However a line says that the defender picks, writes `uphill` after the dice.
pub fn mark_uphill_dice(line: &mut Retelling) {
    for at in line.places("against he his defender defenders") {
        let verb = line.past(at + 1, "gets get to will can");
        if line.is(at, "against") && (line.is(at + 1, "me us") || line.is(at + 1, ",") || at + 1 == line.0.len()) {
            line.replace(at, at + 1 + usize::from(line.is(at + 1, "me us")), "uphill");
        } else if line.is(verb, "picks pick picking chooses choose choosing choice decides selects favour favor")
            && !line.is(line.past(verb + 1, "it the ball"), "up")
        {
            line.replace(at, verb + 1, "uphill");
        }
    }
    let dice: Vec<usize> = (0..line.0.len()).filter(|&at| has_dice_at(line, at)).collect();
    if let [only] = dice[..]
        && !line.places("uphill").is_empty()
        && !line.follows(only, "-")
    {
        line.insert(only + 1, "uphill");
    }
}
