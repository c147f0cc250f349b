//! What users of other dice bots type, and what anyone says of dice, in this bot's notation.
//!
//! `odds of 15 or more on d20+5 adv, stealth` is cut into parts (`cutter.rs`): filler, a goal, a die, some arithmetic, an
//! idiom and a label. An idiom has one meaning or several (`phrases.rs`). Each choice of meanings is written out
//! (`compose.rs`), here as `2d20kh1+5 for 15+ # stealth`, unless it does not suit the dice. The first that suits is the
//! likeliest.
//!
//! A line that does not read so, or only with a label that may mean more, is read as a `sentence`.

mod compose;
mod cutter;
mod draft;
mod labels;
mod notation;
mod part;
mod phrases;
mod sentence;
#[cfg(test)]
mod tests;
mod verbs;

use self::draft::Written;
pub use self::notation::Notation;
use self::notation::prepared;
use self::part::Part;
pub use self::sentence::stumbling_blocks;
use crate::line::{Token, label_of, quote};

/// How many choices of meanings are tried.
const MOST_CHOICES: usize = 64;

/// The `typed_tokens` are those of `typed`. `follows_game` says that a game's name came first, so that only the dice
/// themselves may be there.
pub fn readings(typed_tokens: Vec<Token>, typed: &str, follows_game: bool) -> Vec<Notation> {
    let tokens = prepared(&typed_tokens);
    let parts = cutter::parts(&tokens, typed).unwrap_or_default();
    let terse = if parts.is_empty() { Vec::new() } else { written(&parts, follows_game) };
    let labels = || parts.iter().filter_map(|part| if let Part::Label(label) = part { Some(label) } else { None });
    let has = |words: &[&str]| tokens.iter().any(|token| token.is_any(words));
    // No damage is rolled against an armour class.
    let opens_with_damage = parts
        .iter()
        .find_map(|part| if let Part::Dice(dice) = part { Some(dice.sides) } else { None })
        .is_some_and(|sides| sides != Some(20));
    let is_attack = has(&["ac"]) && (has(&["damage", "dmg"]) || opens_with_damage);
    let is_telling = is_attack || labels().any(|label| label.has_a_say);
    let is_doubtful = is_telling || labels().any(|label| !label.is_in_place);
    // A goal that was passed on unread may be words that a sentence has a use for.
    let has_written_goal = parts.iter().any(|part| matches!(part, Part::WrittenGoal(_)));
    if !terse.is_empty() && !is_doubtful && !has_written_goal && !is_spoken(&tokens) {
        return terse;
    }
    let spoken = sentence::readings(&typed_tokens, follows_game);
    match (spoken.first(), terse.first()) {
        (Some(spoken), Some(first)) if spoken.ignored.is_empty() && is_same_sum(&spoken.tokens, &first.tokens) => terse,
        (None, _) if !is_doubtful => terse,
        _ => spoken,
    }
}

/// Whether the line has wording that the cutter would take for something else.
fn is_spoken(tokens: &[Token]) -> bool {
    // `2d6 > d12` and `2d6 != 7`, as a programmer writes them.
    let is_coded = tokens.windows(2).any(|pair| pair[0].is_any(&["=", "!"]) && pair[1].is("="))
        || tokens.windows(3).any(|it| it[0].is_any(&[">", ">=", "<", "<="]) && (it[1].is("d") || it[2].is("d")));
    // `the minimum of two d20` has no floor.
    let picks = tokens.windows(4).any(|it| it[0].is_any(&["min", "minimum"]) && it[1].is("of") && it[3].is("d"));
    // In `two or more of 8 or higher`, the first number counts dice.
    let counts_dice = (2..tokens.len())
        .any(|at| tokens[at - 1].is("or") && tokens[at].is("more") && opens_with_test(&tokens[at + 1..]));
    let has_own_word = tokens.iter().any(|token| token.is_any(&["sided", "["]));
    is_coded || picks || counts_dice || has_own_word || tokens.first().is_some_and(|first| first.is("to"))
}

/// Whether `tokens` open as `8+` or `of 8 or higher` do.
fn opens_with_test(tokens: &[Token]) -> bool {
    let mut rest = tokens.iter().skip_while(|it| it.is_any(&["of", "with", "at", "results", "rolls", "dice", "are"]));
    rest.next().is_some_and(|it| it.number().is_some()) && rest.next().is_some_and(|it| it.is_any(&["+", "or", "and"]))
}

/// Whether they differ only in the order of their terms, and as `1d8` does from `d8`.
fn is_same_sum(ours: &[Token], theirs: &[Token]) -> bool {
    !ours.iter().any(|token| token.is("vs")) && terms_and_goal(ours) == terms_and_goal(theirs)
}

/// The terms, sorted and each with its sign, and the goal as it stands.
fn terms_and_goal(tokens: &[Token]) -> (Vec<Vec<&str>>, Vec<&str>) {
    let mut sum = texts(tokens);
    let goal = sum.split_off(sum.iter().position(|text| *text == "for").unwrap_or(sum.len()));
    sum.insert(0, "+");
    let mut terms = Vec::from_iter(sum.chunk_by(|_, next| !["+", "-"].contains(next)).map(<[_]>::to_vec));
    terms.sort_unstable();
    (terms, goal)
}

fn texts(tokens: &[Token]) -> Vec<&str> {
    let is_lone_count = |at: &usize| tokens[*at].number() == Some(1) && tokens.get(at + 1).is_some_and(|it| it.is("d"));
    (0..tokens.len()).filter(|at| !is_lone_count(at)).map(|at| tokens[at].text.as_str()).collect()
}

/// The likeliest way to take `parts`, and then each that differs from it in one part.
fn written(parts: &[Part], follows_game: bool) -> Vec<Notation> {
    let comments: Vec<&str> = parts.iter().filter_map(Part::label).collect();
    let has_dice = parts.iter().any(|part| matches!(part, Part::Dice(_)));
    if (follows_game && !has_dice) || (!comments.is_empty() && (follows_game || !has_dice)) {
        return Vec::new();
    }
    let label = label_of(&comments.join(", "));
    let notation = |tokens, is_unlikely| Notation { tokens, label: label.clone(), is_unlikely, ..Notation::default() };

    let mut suited = choices(parts).filter_map(|choice| Some((compose::write(parts, &choice)?, choice)));
    let Some((Written { tokens, is_toss_up }, likeliest)) = suited.next() else { return Vec::new() };
    let mut found = vec![notation(tokens, false)];
    for (other, choice) in suited {
        let changed: Vec<&Part> =
            (0..parts.len()).filter(|&at| choice[at] != likeliest[at]).map(|at| &parts[at]).collect();
        let is_known = found.iter().any(|known| texts(&known.tokens) == texts(&other.tokens));
        if let ([Part::Idiom { typed, .. }], false) = (&changed[..], is_known) {
            let note = format!("{} has several readings; this is the likeliest.", quote(typed));
            if !found[0].notes.contains(&note) {
                found[0].notes.push(note);
            }
            found.push(notation(other.tokens, !is_toss_up));
        }
    }
    found
}

/// For each part, the place of one of its meanings. The likeliest choice comes first.
fn choices(parts: &[Part]) -> impl Iterator<Item = Vec<usize>> {
    let next = |choice: &Vec<usize>| {
        let turned = (0..parts.len()).rfind(|&at| choice[at] + 1 < parts[at].ways())?;
        let mut next = choice.clone();
        next[turned] += 1;
        next[turned + 1..].fill(0);
        Some(next)
    };
    std::iter::successors(Some(vec![0; parts.len()]), next).take(MOST_CHOICES)
}
