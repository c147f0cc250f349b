//! A button for each line that a reply offers: the fixes of a refusal, and the other readings of an answer.

use super::answers;
use super::buttons::{self, Button, Offer, Verb};
use super::reply::{Failure, Reply};
use super::request::Asker;
use super::rolls::{self, RollAuthor};
use crate::chart::View;

const LABEL_CHARS: usize = 60;

/// Answers `line`, with a button for each line that the reply offers. A button answers as `asked_by` was answered.
pub async fn answer(asker: Asker, verb: Verb, line: String, asked_by: RollAuthor) -> Result<Reply, Failure> {
    let private = asked_by.private;
    let answer = match verb {
        Verb::Odds => answers::odds(asker, line, View::Exactly).await,
        Verb::Advise => answers::advice(asker, line).await,
        Verb::Roll => rolls::start(asker, line, asked_by).await,
    };
    match answer {
        // A roll stands as it fell, and its rows are for its own choices.
        Ok(roll) if verb == Verb::Roll => Ok(roll),
        Ok(reply) => Ok(with_buttons(reply, verb, private)),
        Err(Failure::Refused(rejection)) => {
            Err(Failure::Fixable(with_buttons(Reply::new(rejection.text()), verb, private)))
        }
        Err(failure) => Err(failure),
    }
}

/// The lines that a message offers, in order.
pub fn offered(content: &str) -> Vec<&str> {
    let quoted = content.lines().filter_map(|line| line.strip_prefix("Try `").or(line.strip_prefix("-# Or `")));
    quoted.filter_map(|line| line.strip_suffix('`')).collect()
}

fn with_buttons(reply: Reply, verb: Verb, private: bool) -> Reply {
    let lines = offered(&reply.content);
    let rivals: Vec<&str> = lines.iter().copied().chain(buttons::line_of(&reply.content)).collect();
    let button = |(place, line): (usize, &&str)| Button::Offer(Offer { verb, private, place }, label(line, &rivals));
    let row = buttons::row(lines.iter().enumerate().map(button));
    reply.row(row)
}

/// The words of `line` that are not in all of `rivals`, or else the whole of it.
fn label(line: &str, rivals: &[&str]) -> String {
    let lines: Vec<Vec<&str>> = rivals.iter().map(|rival| rival.split(' ').collect()).collect();
    let words: Vec<&str> = line.split(' ').collect();
    let front = (0..words.len()).take_while(|&at| lines.iter().all(|rival| rival.get(at) == words.get(at))).count();
    let shares_end = |count: &usize| lines.iter().all(|rival| rival.ends_with(&words[words.len() - count..]));
    let back = (1..=words.len() - front).take_while(shares_end).count();
    // One word of context makes `4 black` of `black`.
    let shown =
        if front + back == words.len() { &words[..] } else { &words[front.saturating_sub(1)..words.len() - back] };
    shown.join(" ").trim_end_matches(',').chars().take(LABEL_CHARS).collect()
}
