//! What users of other dice bots type, in this one's notation.

use std::sync::LazyLock;

use super::words::known_words;
use crate::line::{Idiom, Kind, Lexed, Phrasebook, Rewording, Token, loose_tokens, nearest};

/// A piece that opens with `for` is the goal. The rest stands where the idiom did.
const IDIOMS: &[(&str, &str)] = &[
    ("[vs|against|to_hit|to_beat] ac|dc|tn|target|difficulty [of|:] {n}; vs|against {n} ac|dc", "for $1+"),
    ("need|needing|needs|want [a|an|to_roll|to_get] {n} [+|or_more|or_higher|or_better]; at least {n}", "for $1+"),
    (
        "for|to_hit|to_get|to_roll|to_reach|to_beat_or_meet {n} [+|or_more|or_higher|or_better]; {n} or more|higher|better",
        "for $1+",
    ),
    ("at least {n} successes|hits; need|for {n} [+] successes|hits", "for $1+"),
    ("[to] beat|over|above {n}", "for >$1 | for $1+"),
    ("[roll] under|below {n}", "for <$1 | for <=$1"),
    ("{n} or less|lower|under; at most {n}", "for <=$1"),
    ("-L", "dl1"),
    ("-H", "dh1"),
    ("ie {n}", "!>=$1"),
    ("ie|exploding", "!"),
    ("x +", "! +"),
    ("x -", "! -"),
    ("keep|keeping|take best|top|the_highest|the_best {n}; best {n}", "kh$1"),
    ("drop|dropping the lowest", "dl1"),
    ("rerolling|reroll ones|1s [once]", "r1"),
    ("count|counting 5s and 6s", "cs>=5"),
    ("count|counting {n} s", "cs=$1"),
    ("count|counting|success|successes|hit|hits|hitting [on] {n} +|s", "cs>=$1"),
    ("plus", "+"),
    ("minus", "-"),
    ("half|halved", "/2"),
];

/// What may open a line and means nothing.
const OPENINGS: &str = "r|roll|gmroll|rolling|getting; what|whats [is|are]; the; odds|chance|probability [of|on|for|with|to]; average|avg|mean [of|on|for]";

static PHRASEBOOK: LazyLock<Phrasebook> = LazyLock::new(|| Phrasebook::new(Idiom::all(IDIOMS), Vec::new()));
static LEADING_GOALS: LazyLock<Phrasebook> = LazyLock::new(|| {
    let rows = [
        ("{n} +|or_more|or_higher|or_better on|with; at least {n} on|with", "for $1+"),
        ("{n} or less|lower on|with; at most {n} on|with", "for <=$1"),
        ("exactly {n} on|with", "for =$1"),
        ("at least {n} {n} s on|with|in", "cs=$2 for $1+"),
        ("at least 1|one {n} on|with|in", "cs=$1 for 1+"),
    ];
    Phrasebook::new(Idiom::all(&rows), Vec::new())
});
static OPENERS: LazyLock<Phrasebook> = LazyLock::new(|| Phrasebook::new(vec![Idiom::new(OPENINGS, "")], Vec::new()));

/// `follows_game` says that a game's name came first, so that only the dice themselves may be there.
pub fn rewordings(line: &str, follows_game: bool) -> Vec<Rewording> {
    let Ok(Lexed { mut tokens, label }) = loose_tokens(line) else { return Vec::new() };
    while let Some(end) = tokens.first().and_then(|_| OPENERS.at(&tokens, 0).iter().map(|found| found.end).max()) {
        tokens.drain(..end);
    }
    if !(0..tokens.len()).any(|at| is_die(&tokens, at)) {
        return Vec::new();
    }
    if let [open, _, inside @ .., _, close] = &tokens[..]
        && [open, &tokens[1]].iter().all(|it| it.is("["))
        && [&tokens[tokens.len() - 2], close].iter().all(|it| it.is("]"))
    {
        tokens = inside.to_vec();
    }
    move_goal_last(&mut tokens);
    take_advantage(&mut tokens);
    take_minimums(&mut tokens);
    take_best_of_group(&mut tokens);
    let comments = take_comments(&mut tokens, line);
    if follows_game && !comments.is_empty() {
        return Vec::new();
    }
    let label = label.or(Some(comments.join(", ")).filter(|comments| !comments.is_empty()));
    let label = label.map(|label| format!(" # {label}")).unwrap_or_default();

    let mut found = Vec::new();
    for (text, is_unlikely) in translations(&tokens) {
        let readings = endings(&text, follows_game).into_iter();
        found.extend(readings.map(|(text, idioms)| Rewording { is_unlikely, idioms, ..Rewording::of(text + &label) }));
    }
    found
}

fn is_die(tokens: &[Token], at: usize) -> bool {
    let has_sides = tokens.get(at + 1).is_some_and(|sides| sides.glued && sides.kind != Kind::Word);
    (tokens[at].is("d") && has_sides) || tokens[at].is("df")
}

/// `7+ on 2d6`.
fn move_goal_last(tokens: &mut Vec<Token>) {
    if let Some(found) = LEADING_GOALS.at(tokens, 0).into_iter().max_by_key(|found| found.end) {
        let goal = found.filled().map(|goal| Token::new(Kind::Symbol, &format!(" {goal}"), tokens[0].span));
        *tokens = tokens[found.end..].iter().cloned().chain(goal).collect();
    }
}

/// `4d6min3` is `4d{3,3,3,4,5,6}`.
fn take_minimums(tokens: &mut Vec<Token>) {
    const MOST_SIDES: i64 = 100;
    for at in (0..tokens.len()).rev() {
        if let [d, sides, min, least, ..] = &tokens[at..]
            && d.is("d")
            && ["min", "mi", "minimum"].iter().any(|word| min.is(word))
            && let (Some(sides @ 1..=MOST_SIDES), Some(least)) = (sides.number(), least.number())
            // `2d6 min 3` may be about the total.
            && min.glued
        {
            let faces: Vec<String> = (1..=sides).map(|face| face.max(least).to_string()).collect();
            let die =
                Token { glued: d.glued, ..Token::new(Kind::Symbol, &format!("d{{{}}}", faces.join(",")), d.span) };
            tokens.splice(at..at + 4, [die]);
        }
    }
}

/// `{d8,d10}kh1` is `max(d8,d10)`.
fn take_best_of_group(tokens: &mut Vec<Token>) {
    let Some(close) = tokens.iter().position(|token| token.is("}")).filter(|_| tokens[0].is("{")) else { return };
    let function = match tokens.get(close + 1) {
        Some(keep) if keep.is("kh") || keep.is("k") => "max(",
        Some(keep) if keep.is("kl") => "min(",
        _ => return,
    };
    let end = match tokens.get(close + 2).and_then(Token::number) {
        None => close + 2,
        Some(1) => close + 3,
        Some(_) => return,
    };
    let span = tokens[close].span;
    tokens.splice(close..end, [Token::new(Kind::Symbol, ")", span)]);
    tokens[0] = Token::new(Kind::Symbol, function, tokens[0].span);
}

/// `d20+5 adv`: the first lone die is rolled twice.
fn take_advantage(tokens: &mut Vec<Token>) {
    let keep = |token: &Token| match token.text.as_str() {
        "adv" | "advantage" => Some("kh"),
        "dis" | "disadv" | "disadvantage" => Some("kl"),
        _ => None,
    };
    let Some((word, keep)) = tokens.iter().enumerate().find_map(|(at, token)| Some((at, keep(token)?))) else { return };
    let Some(die) = (0..tokens.len())
        .find(|&at| is_die(tokens, at) && tokens[at + 1..].first().is_some_and(|it| it.number().is_some()))
    else {
        return;
    };
    let count = tokens[..die].last().and_then(Token::number).filter(|_| tokens[die].glued);
    if count.is_some_and(|count| count != 1) {
        return;
    }
    let twice = format!("2d{}{keep}1", tokens[die + 1].text);
    let is_lead_in = word > 0 && ["with", "at", "w"].iter().any(|lead| tokens[word - 1].is(lead));
    let gone = [word - usize::from(is_lead_in)..word + 1, die - usize::from(count.is_some())..die + 1];
    tokens[die + 1] = Token::new(Kind::Symbol, &twice, tokens[die].span);
    let mut places = 0..;
    tokens.retain(|_| places.next().is_some_and(|at| !gone.iter().any(|gone| gone.contains(&at))));
}

/// Takes out `[slashing]`, `! a comment`, and unknown words at the end, and gives them as they were typed.
fn take_comments(tokens: &mut Vec<Token>, line: &str) -> Vec<String> {
    let typed = |words: &[Token]| -> String {
        let (start, end) = (words[0].span.start, words[words.len() - 1].span.end);
        line.chars().take(end).skip(start).collect()
    };
    let is_word = |token: &Token| token.kind == Kind::Word;
    let mut comments = Vec::new();
    while let Some(open) = tokens.iter().position(|token| token.is("[")) {
        let length = tokens[open + 1..].iter().take_while(|token| is_word(token)).count();
        if length == 0 || !tokens.get(open + 1 + length).is_some_and(|close| close.is("]")) {
            break;
        }
        comments.push(typed(&tokens[open + 1..=open + length]));
        tokens.drain(open..open + length + 2);
    }
    let mut start = tokens.len() - tokens.iter().rev().take_while(|token| is_word(token) && !token.glued).count();
    let is_marked = start > 0 && start < tokens.len() && tokens[start - 1].is("!") && !tokens[start - 1].glued;
    // A word that may be meant to change the roll is never a label.
    const TELLING: [&str; 14] = [
        "crit",
        "critical",
        "double",
        "twice",
        "advantage",
        "disadvantage",
        "adv",
        "dis",
        "best",
        "worst",
        "highest",
        "lowest",
        "successes",
        "gwf",
    ];
    let may_tell = |at: usize| {
        let word = tokens[at].text.as_str();
        let known = known_words().filter(|known| known.len() > 2).chain(TELLING).chain(["for", "then", "vs"]);
        !PHRASEBOOK.at(tokens, at).is_empty()
            || known_words().any(|known| known == word)
            || (nearest(word, known).is_some())
    };
    if is_marked || (start < tokens.len() && !(start..tokens.len()).any(may_tell)) {
        comments.push(typed(&tokens[start..]));
        start -= usize::from(is_marked);
        tokens.truncate(start);
    }
    comments
}

/// The tokens with each idiom replaced: by its likeliest meaning, and then by its other one.
fn translations(tokens: &[Token]) -> [(String, bool); 2] {
    [false, true].map(|is_unlikely| {
        let (mut text, mut goal, mut at) = (String::new(), String::new(), 0);
        // `6 4d6` is six rolls.
        if let [count, dice, ..] = tokens
            && count.number().and(dice.number()).is_some()
        {
            (text, at) = (format!("{}x", count.text), 1);
        }
        while at < tokens.len() {
            let is_sides = at > 0 && tokens[at].glued && tokens[at - 1].is("d");
            let Some(found) = PHRASEBOOK.at(tokens, at).into_iter().filter(|_| !is_sides).max_by_key(|it| it.end)
            else {
                text += &format!("{}{}", if tokens[at].glued { "" } else { " " }, tokens[at].typed());
                at += 1;
                continue;
            };
            let meant = if is_unlikely { found.filled().last() } else { found.filled().next() }.unwrap_or_default();
            text.truncate(text.trim_end_matches(',').len());
            *(if meant.starts_with("for ") { &mut goal } else { &mut text }) += &format!(" {meant}");
            at = found.end;
        }
        (text.trim().to_owned() + &goal, is_unlikely)
    })
}

/// The line as it is, and with the other meanings of a test at its end, each with how many idioms it takes.
fn endings(line: &str, follows_game: bool) -> Vec<(String, u32)> {
    let mut all = vec![(line.to_owned(), 0)];
    if line.contains(" for ") {
        return all;
    }
    if let Some((dice, test)) = line.rsplit_once(' ').filter(|(_, test)| test.ends_with('+')) {
        // After a game's name, `d20 16+` asks for a chance.
        all[0].1 = 2 * u32::from(follows_game && dice.trim_start_matches('1').starts_with('d'));
        all.push((format!("{dice} for {test}"), 1));
    } else if let Some((dice, test)) = line.find(['<', '>']).map(|at| line.split_at(at)) {
        all.extend([format!("{}cs{test}", dice.trim_end()), format!("{dice} for {test}")].map(|line| (line, 1)));
    }
    all
}
