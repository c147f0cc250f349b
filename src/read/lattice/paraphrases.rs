//! Puts the usual words in place of roundabout ones, for every game.

use super::things::is_thing;
use crate::line::{Kind, Retelling, Token, is_harmless};

/// How many tokens may stand between `roll` and `again`.
const LONGEST_OBJECT: usize = 4;

pub fn paraphrased(tokens: Vec<Token>) -> Vec<Token> {
    let mut line = Retelling(tokens);
    write_rerolls(&mut line);
    write_faces_as_rolls(&mut line);
    write_dice_worth(&mut line);
    write_one_shot_by(&mut line);
    count_one_shot(&mut line);
    // In `I failed the rush, what are the odds of that`, the failure is what is asked.
    let is_of_the_past = |that: &usize| line.follows(*that, "of was") || line.is(*that, "unlikely");
    if line.places("that unlikely").iter().any(is_of_the_past) {
        line.places("failed").into_iter().for_each(|at| line.replace(at, at + 1, "fail"));
    }
    // A line that ends in `minimum 3 damage` asks for that much.
    let last = line.0.len().saturating_sub(1);
    if last > 2 && line.is(last, "damage") && line.has_number(last - 1) && line.is(last - 2, "minimum min") {
        line.replace(last - 2, last - 1, "atleast");
    }
    // In `how many marines do 10 shots kill`, nothing does 10.
    if line.is(0, "how")
        && line.is(1, "many")
        && line.is(last, "kill")
        && let Some(verb) = line.places("do does did").into_iter().find(|&verb| line.has_number(verb + 1))
    {
        line.replace(verb, verb + 1, "will");
    }
    drop_count_of_weapons(&mut line);
    put_comparisons_first(&mut line);
    // `he is at +2` has no target in it.
    for at in line.places("at") {
        let is_stated = line.follows(at, "im hes shes theyre is are am") && line.has_number(at + 1);
        if is_stated || (line.is(at + 1, "+ plus") && line.has_number(at + 2)) {
            line.replace(at, at + 1, "on");
        }
    }
    line.0
}

/// The two of `two weapons: 8 shots … and 2 shots …` are those that follow.
fn drop_count_of_weapons(line: &mut Retelling) {
    let opens_second = |and: &usize| line.has_number(and + 1) && line.is(and + 2, "shots attacks");
    let has_two = line.0.first().is_some_and(|count| count.number() == Some(2)) && line.is(1, "weapons guns profiles");
    if has_two && line.is(2, ": ,") && line.places("and plus").iter().any(opens_second) {
        line.0.drain(..3);
    }
}

/// A comparison goes before what it counts.
fn put_comparisons_first(line: &mut Retelling) {
    // `3 of them or more` is `3 or more of them`.
    for or in line.places("or").into_iter().filter(|&or| or > 2) {
        if line.has_number(or - 3) && line.is(or - 2, "of") && line.follows(or, "them") && line.is(or + 1, "more") {
            (0..2).for_each(|_| rotate(&mut line.0[or - 2..=or + 1]));
        }
    }
    // `evades>=3` is `>=3 evades`.
    for sign in line.places(">= <= > <") {
        if line.follows(sign, "evades acc accuracy accuracies crit crits hits kills skulls")
            && line.has_number(sign + 1)
        {
            rotate(&mut line.0[sign - 1..=sign + 1]);
        }
    }
    // `10 hits or more` is `10 or more hits`.
    for or in line.places("or") {
        let is_counted = or > 1
            && line.0[or - 2].number().is_some()
            && line.follows(or, "hit hits model models kills crits skulls shields evades");
        if is_counted && line.is(or + 1, "more less") && !line.is(or + 2, "than") {
            rotate(&mut line.0[or - 1..=or + 1]);
        }
    }
}

/// Puts the first of `tokens` last. Each then stands where they all do.
fn rotate(tokens: &mut [Token]) {
    let span = tokens[0].span.to(tokens[tokens.len() - 1].span);
    tokens[..2].iter_mut().for_each(|token| token.glued = false);
    tokens.rotate_left(1);
    tokens.iter_mut().for_each(|token| token.span = span);
}

/// `roll the misses again`.
fn write_rerolls(line: &mut Retelling) {
    for again in line.places("again") {
        let verb = line.last(again, "roll rolls rolling throw throwing try trying", ", . and");
        if let Some(verb) = verb.filter(|verb| again - verb <= LONGEST_OBJECT + 1) {
            line.0.remove(again);
            line.replace(verb, verb + 1, "reroll");
        }
    }
    // `reroll the 1` is about a face.
    for reroll in line.places("reroll") {
        if line.is(reroll + 1, "the") && line.is(reroll + 2, "1") && !line.is(reroll + 3, "s") {
            line.replace(reroll + 2, reroll + 3, "ones");
        }
    }
    // Any reroll is for a failure, so the `if I miss` of `a reroll if I miss` is no goal.
    for reroll in line.places("reroll rerolled") {
        if line.is(reroll + 1, "once") {
            line.0.remove(reroll + 1);
        }
        let condition = line.past(reroll + 1, "it once");
        let verb = line.past(condition + 1, "i he she it they we");
        if line.is(condition, "if when") && line.is(verb, "fail fails miss misses drop drops fluff") {
            line.0.drain(condition..line.past(verb + 1, "it"));
        }
    }
}

/// `on a 5 or a 6` and `needing 4s, 5s or 6s`, as `5+` and `4+`.
fn write_faces_as_rolls(line: &mut Retelling) {
    for lead in line.places("on need needs needing") {
        let first = line.past(lead + 1, "a");
        let (mut at, mut face) = (first, line.0.get(first).and_then(Token::number));
        while let Some(number @ 2..=5) = face {
            at = line.past(at + 1, "s , or a");
            face = line.0.get(at).and_then(Token::number).filter(|next| *next == number + 1);
        }
        let end = line.past(at + 1, "s");
        let is_plain = line.0[first.min(at)..at.min(line.0.len())].iter().all(|token| token.range.is_none());
        if face == Some(6) && is_plain && line.last(at, "or", "").is_some_and(|or| or > first) && !line.is(end, "+") {
            let plus = Token { glued: true, ..line.0[at].becoming(Kind::Symbol, "+") };
            line.0.splice(first + 1..end, [plus]);
        }
    }
}

/// `two dice worth of shots`, as `2d6 shots`.
fn write_dice_worth(line: &mut Retelling) {
    for worth in line.places("worth") {
        if worth < 2 || !line.follows(worth, "die dies dice dices") || !line.is(worth + 1, "of") {
            continue;
        }
        let (count, noun) = (line.0[worth - 2].number(), line.0[worth - 1].clone());
        let start = if count.is_none() && line.is(worth - 2, "a one") { worth - 2 } else { worth - 1 };
        let die = Token { glued: count.is_some(), ..noun.becoming(Kind::Word, "d") };
        line.0.splice(start..worth + 2, [die, Token { glued: true, ..noun.with_number(6) }]);
    }
}

/// Whoever is `one shot by` an attack is killed by it.
fn write_one_shot_by(line: &mut Retelling) {
    for one in line.places("one 1") {
        if line.is(one + 1, "shot shotted") && line.is(one + 2, "by") {
            line.replace(one, one + 2, "killed");
        }
    }
}

/// The `one` of `one big shot` or of `one lascannon` is a number, where that of `one shot` need not be.
fn count_one_shot(line: &mut Retelling) {
    for one in line.places("one") {
        let is_adjective = line.0.get(one + 1).is_some_and(|it| it.kind == Kind::Word && it.text.len() > 2);
        let counts_a_thing = line.0.get(one + 1).is_some_and(|next| is_thing(next) && !is_harmless(next));
        if counts_a_thing || is_adjective && line.is(one + 2, "shot") && !line.is(one + 1, "more extra shot") {
            line.0[one] = line.0[one].with_number(1);
        }
    }
}
