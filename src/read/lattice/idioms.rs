//! The steps over an idiom. A clause of its meaning is words for the idiom's own side, unless it opens with a verb:
//!
//! | Verb | Meaning |
//! |---|---|
//! | `by`, `vs`, `for` | The words are the attack's, the target's or the goal's. `vs` alone goes on to the target, and `by` alone back to the attack. |
//! | `name` | It only names someone, and the answer says so. |
//! | `then` | They are a further attack, in which `*` stands for the other words of this one. |
//! | `x` | The attack is repeated so many times. |
//! | `models` | A list's unit has so many models, and any other attack is repeated. |
//! | `dice` | The whole line is plain dice: `dice 2d6`, and the other parts that `side_roll.rs` lists. |
//! | `not` | The side has no word of that kind: `not 4++` denies any invulnerable save. `not vs` denies the target's. |
//! | `assume` | The rest of the clause was not typed, and the answer says so. |
//! | `if a/b`, `unless a/b` | The rest of the line has a word of one of those kinds, or of none. A `preset` and a list's `unit` count on the idiom's own side, `dice` is any such clause, and `by` or `vs` may give a word's side. |
//! | `asked` | It is a goal only after such a word as `chance`. |
//! | `unsure` | It is refused in a line that is otherwise in the manual's words, which can say what it means. |
//! | `first` | It holds only before the first stat of its side. |
//!
//! A game's own word wins over an idiom that is spelled alike, so such an idiom is a fallback for a line that does not
//! read otherwise: `overwatch` as `overwatch; assume hit 6+`.

use super::line::Line;
use super::names::taken_as_name;
use super::step::{Condition, Piece, SLIGHT, Step, Subject, WORD};
use crate::line::{Lexicons, Match, Part, Phrasebook, Token, Word, quote};
use crate::query::{Count, Denial, Element};

/// The tables in which an idiom's meaning is read.
#[derive(Clone, Copy)]
pub struct Tables {
    pub lexicons: Lexicons,
    pub edition: usize,
}

impl Tables {
    /// A step for each meaning of each of `book`'s idioms that starts at `at`. They are about `part`.
    pub fn idioms(self, line: &Line, at: usize, book: &Phrasebook, part: Part) -> Vec<Step> {
        book.at(&line.tokens, at).iter().flat_map(|found| self.meanings(line, found, part)).collect()
    }

    fn meanings(self, line: &Line, found: &Match, part: Part) -> Vec<Step> {
        let (meanings, has_likeliest) = (found.meanings(&line.tokens), found.idiom.has_likeliest());
        let typed = || line.verbatim(found.start, found.end);
        let mut steps: Vec<Step> = Vec::new();
        for clauses in &meanings {
            let mut step = Step { is_idiom: true, ..Step::passing(found.end, WORD) };
            step.is_unlikely = has_likeliest && !steps.is_empty();
            step.ambiguous = (!has_likeliest).then(|| line.span(found.start, found.end));
            if clauses.iter().try_for_each(|clause| self.add(&mut step, clause, part, &typed)).is_some() {
                steps.push(step);
            }
        }
        if let ([likeliest, _, ..], true) = (&mut steps[..], has_likeliest) {
            let words = spelled(likeliest.pieces.iter().flat_map(Piece::words));
            if likeliest.note.is_none() && !words.is_empty() {
                likeliest.note = Some(format!("{} is read as {}.", quote(typed()), quote(words)));
            }
        }
        steps
    }

    fn words(self, tokens: &[Token], part: Part) -> Option<Vec<Word>> {
        let (lexicon, shorthand) = (self.lexicons[part as usize], self.lexicons[0].shorthand);
        lexicon.words(&shorthand(tokens, self.edition)).ok()
    }

    /// Adds one clause to `step`. `None` if the game has no such words, as it may not for an everyday goal.
    fn add(self, step: &mut Step, clause: &[Token], part: Part, typed: &dyn Fn() -> String) -> Option<()> {
        let (verb, rest) = clause.split_first()?;
        let mut bring = |tokens: &[Token], part: Part| {
            step.pieces.extend(self.words(tokens, part)?.into_iter().map(|word| Piece::word(part, word)));
            Some(())
        };
        let piece = match verb.text.as_str() {
            "by" if rest.is_empty() => {
                step.turns_to = Some(Part::Attack);
                return Some(());
            }
            "name" => {
                step.note = Some(taken_as_name(&typed()));
                return Some(());
            }
            "by" => return bring(rest, Part::Attack),
            "for" => return bring(rest, Part::Goal),
            "vs" if !rest.is_empty() => return bring(rest, Part::Target),
            "vs" => {
                step.goes_to = Some(Part::Target);
                return Some(());
            }
            "first" if rest.is_empty() => {
                step.only_first = true;
                return Some(());
            }
            "unsure" => {
                step.picked = Some(verb.span);
                return Some(());
            }
            "asked" => {
                step.only_asked = true;
                return Some(());
            }
            "assume" => {
                let before = step.pieces.len();
                self.add(step, rest, part, typed)?;
                let assumed = match &step.pieces[before..] {
                    [Piece::Repeat(times) | Piece::Models(times)] => format!("x {times}"),
                    _ => Token::spell(&rest[usize::from(rest[0].is_any(&["vs", "by"]))..]),
                };
                step.cost += SLIGHT;
                (step.assumes, step.note) = (true, Some(format!("{} is assumed.", quote(assumed))));
                return Some(());
            }
            "if" | "unless" => {
                let subjects = rest.split(|token| token.is("/")).map(|subject| self.subject(subject, part));
                Piece::Condition(Condition { is_wanted: verb.is("if"), subjects: subjects.collect::<Option<_>>()? })
            }
            "not" => {
                let (part, kind) = if rest[0].is("vs") { (Part::Target, &rest[1..]) } else { (part, rest) };
                Piece::Element(
                    part,
                    Element::Denial(Denial { kind: self.words(kind, part)?.first()?.kind(), typed: typed() }),
                )
            }
            "then" => {
                let own: Vec<Token> = rest.iter().filter(|token| !token.is("*")).cloned().collect();
                Piece::LaterAttack(self.words(&own, Part::Attack)?, own.len() < rest.len())
            }
            "x" => Piece::Repeat(Count::of(rest.first()?)?),
            "models" => Piece::Models(Count::of(rest.first()?)?),
            "dice" => Piece::Dice(rest.to_vec()),
            _ => return bring(clause, part),
        };
        step.pieces.push(piece);
        Some(())
    }

    /// A word is looked for on the idiom's own side first.
    fn subject(self, tokens: &[Token], part: Part) -> Option<Subject> {
        Some(match tokens {
            [only] if only.is("preset") => Subject::Preset(part),
            [only] if only.is("unit") => Subject::Unit(part),
            [only] if only.is("dice") => Subject::Dice,
            [side, word @ ..] if side.is("by") => return self.subject(word, Part::Attack),
            [side, word @ ..] if side.is("vs") => return self.subject(word, Part::Target),
            _ => Subject::Word(
                [part].into_iter().chain(Part::EACH).find_map(|it| self.lexicons[it as usize].word(tokens))?.kind(),
            ),
        })
    }
}

fn spelled<'a>(words: impl Iterator<Item = &'a Word>) -> String {
    words.map(Word::to_string).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GAMES;
    use crate::line::lex;

    #[test]
    fn every_meaning_of_every_idiom_is_words_of_its_game() {
        let (mut swept, mut unread) = (0, Vec::new());
        for (game, lexicons) in GAMES.iter().filter_map(|game| Some((game, game.tables()?))) {
            for (part, lexicon) in Part::EACH.into_iter().zip(lexicons) {
                for sample in lexicon.phrasebook().samples() {
                    let typed = Vec::from_iter(sample.chars());
                    let line = Line::of(lex(&sample).unwrap().tokens, &typed);
                    for found in lexicon.phrasebook().at(&line.tokens, 0) {
                        swept += 1;
                        if (Tables { lexicons, edition: 0 }).meanings(&line, &found, part).len()
                            < found.meanings(&line.tokens).len()
                        {
                            unread.push(format!("{}: {sample}", game.topic));
                        }
                    }
                }
            }
        }
        assert!(swept > 500 && unread.is_empty(), "{swept} swept, and these do not read: {unread:#?}");
    }
}
