//! Finds the words by which one line asks for a comparison, and the ways to cut it into the lines compared.

use std::ops::Range;

use crate::line::{Kind, Span, Token, lex};

/// A line with more places to cut at is not tried at each.
const MOST_JOINTS: usize = 6;

/// Words that ask for a comparison: one of `openings`, and then one of `endings`.
struct Frame {
    openings: &'static [&'static str],
    endings: &'static [&'static str],
    /// What can stand between the lines. A row is tried only if no earlier row cuts the line soundly.
    joints: &'static [&'static [&'static str]],
    /// Whether it asks for a comparison only as the first words of its line.
    must_open: bool,
}

const OR: &[&str] = &["or"];
const VERSUS: &[&str] = &["vs", "versus"];
const TO_USE: &[&str] = &["use", "take", "roll", "pick", "choose", "bring", "go with", "go for", "shoot", "fire"];

const FRAMES: [Frame; 5] = [
    Frame {
        openings: &["which", "which one", "what"],
        endings: &[
            "is better",
            "is best",
            "is the better",
            "is the best",
            "is stronger",
            "is safer",
            "is more likely",
            "is likelier",
            "would be better",
            "is higher",
            "is higher on average",
            "is higher on avg",
            "has the higher average",
            "has the better average",
            "has a higher average",
            "does more damage",
            "deals more damage",
            "does more",
            "kills more",
            "has better odds",
            "has the better odds",
            "has a better chance",
            "has the better chance",
        ],
        joints: &[OR, VERSUS],
        must_open: false,
    },
    Frame {
        openings: &["whats", "whichs"],
        endings: &["better", "best", "stronger", "safer", "more likely", "likelier"],
        joints: &[OR, VERSUS],
        must_open: false,
    },
    Frame {
        openings: &["should i", "should we", "which should i", "what should i", "is it better to", "better to"],
        endings: TO_USE,
        joints: &[OR],
        must_open: false,
    },
    Frame {
        openings: &["compare", "please compare", "can you compare"],
        endings: &[],
        joints: &[OR, &["and", "with", "to"], VERSUS],
        must_open: false,
    },
    Frame {
        openings: &["is", "are"],
        endings: &[],
        joints: &[&["better than", "worse than", "stronger than", "safer than", "more likely than", "as good as"]],
        must_open: true,
    },
];

/// After `or`, each of these makes it part of a goal, or of a question with one line.
const NO_RIVALS: &[&str] = &[
    "more", "less", "fewer", "better", "worse", "higher", "lower", "greater", "above", "below", "over", "under", "up",
    "so", "not",
];

/// A line that asks for a comparison.
pub struct Wording {
    typed: String,
    /// Without the frame's own.
    tokens: Vec<Token>,
    /// The places of the joints among those, for each of the frame's rows that has any.
    joints: Vec<Vec<Range<usize>>>,
}

impl Wording {
    /// `None` if the line has no frame, or nothing that could stand between two lines.
    pub fn of(typed: &str) -> Option<Self> {
        let all = lex(typed).ok()?.tokens;
        FRAMES.iter().find_map(|frame| {
            let own = frame.place_in(&all)?;
            let rest = all[own.end..].iter().skip_while(|token| is_punctuation(token));
            let tokens: Vec<Token> = all[..own.start].iter().chain(rest).cloned().collect();
            let mut joints: Vec<_> = frame.joints.iter().map(|row| joints_in(&tokens, row)).collect();
            joints.retain(|row| !row.is_empty());
            (!joints.is_empty()).then(|| Self { typed: typed.to_owned(), tokens, joints })
        })
    }

    /// For each row of joints, the ways to cut the line there: at each one alone, and at all of them.
    pub fn cuts(&self) -> impl Iterator<Item = Vec<Vec<String>>> {
        self.joints.iter().filter(|row| row.len() <= MOST_JOINTS).map(|row| {
            let mut cuts: Vec<Vec<String>> = row.chunks(1).map(|joint| self.cut_at(joint)).collect();
            if row.len() > 1 {
                cuts.push(self.cut_at(row));
            }
            cuts
        })
    }

    fn cut_at(&self, joints: &[Range<usize>]) -> Vec<String> {
        let starts = [0].into_iter().chain(joints.iter().map(|joint| joint.end));
        let ends = joints.iter().map(|joint| joint.start).chain([self.tokens.len()]);
        starts.zip(ends).map(|(start, end)| self.text_of(&self.tokens[start..end])).collect()
    }

    /// As they were typed, without the punctuation around them.
    fn text_of(&self, mut tokens: &[Token]) -> String {
        while let [first, rest @ ..] = tokens
            && is_punctuation(first)
        {
            tokens = rest;
        }
        while let [rest @ .., last] = tokens
            && is_punctuation(last)
        {
            tokens = rest;
        }
        let runs = tokens.chunk_by(|token, next| token.span.end == next.span.start);
        let runs = runs.map(|run| Span::to(run[0].span, run[run.len() - 1].span).of(&self.typed));
        runs.collect::<Vec<_>>().join(" ")
    }
}

impl Frame {
    fn place_in(&self, tokens: &[Token]) -> Option<Range<usize>> {
        let starts = if self.must_open { 0..1 } else { 0..tokens.len() };
        starts.into_iter().find_map(|start| {
            let opened = end_of(self.openings, tokens, start)?;
            Some(start..if self.endings.is_empty() { opened } else { end_of(self.endings, tokens, opened)? })
        })
    }
}

/// Where the longest of `phrases` ends, if one starts at `start`.
fn end_of(phrases: &[&str], tokens: &[Token], start: usize) -> Option<usize> {
    let end = |phrase: &&str| {
        phrase.split(' ').try_fold(start, |at, word| tokens.get(at).is_some_and(|it| it.is(word)).then_some(at + 1))
    };
    phrases.iter().filter_map(end).max()
}

fn joints_in(tokens: &[Token], phrases: &[&str]) -> Vec<Range<usize>> {
    let mut joints = Vec::new();
    for start in 1..tokens.len() {
        if let Some(end) = end_of(phrases, tokens, start)
            && tokens.get(end).is_some_and(|next| !next.is_any(NO_RIVALS))
        {
            joints.push(start..end);
        }
    }
    joints
}

/// A dash may be a sign and a `!` may explode a die, so neither is among these.
fn is_punctuation(token: &Token) -> bool {
    token.is_any(&[",", ":", "."]) || (token.kind == Kind::Mark && token.text == "?")
}
