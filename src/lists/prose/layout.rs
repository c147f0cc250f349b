//! From an ability's text to its sentences, under the headings of its modes.
//!
//! A bullet is made a sentence of its own, with the words that lead to it in front.

use super::cursor::Cursor;
use super::signs::touches_dice;

const BULLETS: &str = "-■▪▫◦•●➤";
const MOST_HEADING_WORDS: usize = 7;
/// A row that ends in one of these goes on in the next.
const LINKS: &str = "a an the of to from and or by in that this its your with for have has is one friendly enemy";
const SLIPS: [(&str, &str); 4] =
    [("unmodifed", "unmodified"), ("armor", "armour"), ("rerolls", "reroll"), ("characteristics", "characteristic")];

pub type Sentence = Vec<String>;

/// What stands under one heading. The first has none.
#[derive(Default)]
pub struct Passage {
    pub heading: String,
    pub sentences: Vec<Sentence>,
}

struct Row {
    /// 0 with no bullet.
    depth: usize,
    text: String,
}

/// Makes one sentence of an offer and of what comes of taking it, if its only price is to have one target, as every line
/// has.
fn take_up_free_offer(sentences: &mut Vec<Sentence>) {
    let [offer, outcome] = &sentences[..] else { return };
    let (mut offer, mut outcome) = (Cursor { rest: offer }, Cursor { rest: outcome });
    let occasion = offer.up_to("it|you can use this ability");
    let is_offer =
        offer.take("it|you can use this ability") && offer.is_done() && outcome.take("if_it_does|if_you_do ,");
    let gain = outcome.up_to("and you can only select one enemy unit as the target");
    if is_offer && !outcome.is_done() && !outcome.has(",|;") && !touches_dice(outcome) {
        *sentences = vec![[occasion.rest, gain.rest].concat()];
    }
}

/// Options that have no heading are numbered after `title`.
pub fn passages(title: &str, text: &str) -> Vec<Passage> {
    let mut passages = vec![Passage::default()];
    // The depth and the words of each row that leads to the rows below it.
    let mut leads: Vec<(usize, Sentence)> = Vec::new();
    for Row { depth, text } in rows(text) {
        if text.starts_with("Designer") || text.starts_with("Example") {
            continue;
        }
        let (heading, body) = split_heading(&text);
        // Some lists have no bullets.
        let is_listed = depth == 0 && !text.ends_with('.') && !leads.is_empty();
        leads.retain(|(own, _)| heading.is_none() && (*own < depth || is_listed));
        let is_option = leads.last().is_some_and(|(_, lead)| Cursor { rest: lead }.has("select|choose one of"))
            && !body.starts_with('[');
        let heading = heading.map(str::to_owned).or_else(|| is_option.then(|| format!("{title} {}", passages.len())));
        passages.extend(heading.map(|heading| Passage { heading, sentences: Vec::new() }));
        let sentences = &mut passages.last_mut().expect("there is always one").sentences;
        for (place, mut sentence) in words(body).split(|word| word == ".").map(<[_]>::to_vec).enumerate() {
            let is_result = Cursor { rest: &sentence }.sees("on_a|for_each 1|2|3|4|5|6");
            if let Some(roll) = sentences.last_mut().filter(|last| is_result && Cursor { rest: last }.has("d6")) {
                roll.extend([";".to_owned()].into_iter().chain(sentence));
                continue;
            }
            match leads.last().filter(|_| place == 0) {
                Some((_, lead))
                    if is_one_sentence(lead, &sentence)
                        && let Some(whole) = sentences.last_mut() =>
                {
                    let is_alternative = sentence.starts_with(&["or", ":"].map(str::to_owned));
                    whole.push(if is_alternative { "or" } else { ";" }.to_owned());
                    whole.extend(sentence.drain(2 * usize::from(is_alternative)..));
                    continue;
                }
                Some((_, lead)) => {
                    // A lead that its bullets complete is no sentence by itself.
                    sentences.pop_if(|last| last == lead);
                    sentence = completed(lead, sentence);
                }
                None => {}
            }
            if sentence.pop_if(|last| last == ":").is_some() {
                leads.push((depth, sentence.clone()));
            }
            sentences.extend((!sentence.is_empty()).then_some(sentence));
        }
    }
    passages.iter_mut().for_each(|passage| take_up_free_offer(&mut passage.sentences));
    passages
}

/// Abilities to choose among stay with what leads to them.
fn is_one_sentence(lead: &Sentence, bullet: &Sentence) -> bool {
    let (lead, bullet) = (Cursor { rest: lead }, Cursor { rest: bullet });
    bullet.sees("or :") || (lead.has("select|choose one") && bullet.peek().starts_with('['))
}

fn completed(lead: &Sentence, bullet: Sentence) -> Sentence {
    let is_unfinished =
        lead.last().is_some_and(|last| ["have", "has", "can", "attacks", "and"].contains(&last.as_str()));
    if is_unfinished && (Cursor { rest: &bullet }).sees("this|that|each|while|if|when") {
        return bullet;
    }
    lead.iter().cloned().chain((!is_unfinished).then(|| ",".to_owned())).chain(bullet).collect()
}

fn rows(text: &str) -> Vec<Row> {
    let mut text = text.replace(['‐', '‑', '–', '—', '−'], "-").replace("<ins>", "").replace("</ins>", "");
    text.retain(|c| !"*^".contains(c));
    let mut rows: Vec<Row> = Vec::new();
    for line in text.replace('■', "\n■").lines().map(str::trim).filter(|line| !line.is_empty()) {
        let is_number = line.starts_with('-') && line[1..].starts_with(char::is_numeric);
        let body = if is_number { line } else { line.trim_start_matches(|c| BULLETS.contains(c)) };
        let bullet = &line[..line.len() - body.len()];
        let depth = if bullet.contains(['▫', '◦']) { 2 } else { bullet.chars().count() };
        let is_unfinished = |row: &&mut Row| {
            let last = row.text.split_whitespace().next_back().unwrap_or_default();
            let has_ended = row.text.ends_with(['.', ':']);
            last.ends_with(',')
                || LINKS.split(' ').any(|link| link == last)
                || (!has_ended && body.starts_with(char::is_lowercase))
        };
        match rows.last_mut().filter(|_| depth == 0).filter(is_unfinished) {
            Some(row) => row.text += &format!(" {body}"),
            None => rows.push(Row { depth, text: body.trim().to_owned() }),
        }
    }
    rows
}

/// A heading is a few capitalised words, alone in their row or before a colon.
fn split_heading(row: &str) -> (Option<&str>, &str) {
    let (title, body) = row.split_once(':').unwrap_or((row, ""));
    let words = words(title);
    let is_capitalised = |word: &str| word.len() < 4 || !word.starts_with(char::is_lowercase);
    let is_heading = (1..=MOST_HEADING_WORDS).contains(&title.split_whitespace().count())
        && title.starts_with(char::is_uppercase)
        && title.split_whitespace().all(is_capitalised)
        && !title.ends_with('.')
        && !touches_dice(Cursor { rest: &words })
        && !Cursor { rest: &words }.sees("if|while|when|or|in|at|on|then");
    if is_heading { (Some(title.trim()), body) } else { (None, row) }
}

/// In lower case. A dice roll is one word, as is all that stands in square brackets, which keeps only the first of them.
pub fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['’', '‘', 'ʼ'], "'").replace(['”', '“', '″'], "\"").replace("''", "\"");
    let text =
        text.replace("re-roll", "reroll").replace(" it's", " its").replace("e.g.", "").replace("emperor's", "emperors");
    let (mut words, mut rest) = (Vec::<String>::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '[' => rest.find(']').unwrap_or(rest.len()),
            _ if first.is_alphanumeric() => word_length(rest),
            _ => first.len_utf8(),
        };
        let (word, after) = rest.split_at(length);
        let follows_word = text[..text.len() - rest.len()].ends_with(char::is_alphabetic);
        rest = after;
        match word {
            "'" if follows_word => {
                rest = after.strip_prefix('s').unwrap_or(after);
                words.push("'s".to_owned());
            }
            "-" if after.starts_with(char::is_alphabetic) => {}
            "]" | "'" => {}
            "!" => words.push(".".to_owned()),
            _ if first.is_whitespace() => {}
            _ => {
                let mended = SLIPS.iter().find(|(slip, _)| *slip == word).map_or(word, |(_, right)| right);
                words.push(mended.split_whitespace().collect::<Vec<_>>().join(" "));
            }
        }
    }
    words
}

/// Of the word that opens `text`. That takes in the `'` of `t'au`, the `+3` of `d3+3` and the `!` of a name.
fn word_length(text: &str) -> usize {
    let run = |text: &str| text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
    let length = run(text);
    let (word, after) = text.split_at(length);
    let is_dice = word.ends_with("d3") || word.ends_with("d6");
    match after.chars().next() {
        Some('+') if is_dice && after[1..].starts_with(char::is_numeric) => length + 1 + run(&after[1..]),
        Some('\'') if run(&after[1..]) > 1 => length + 1 + run(&after[1..]),
        Some('!') if !after[1..].trim_start().starts_with("if ") => length + 1,
        _ => length,
    }
}
