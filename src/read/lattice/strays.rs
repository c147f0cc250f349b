//! The steps over words that a game does not have. Before a profile they name it; elsewhere they are slips or noise.

use std::cell::OnceCell;

use super::everyday::{PLAIN, Sign, TELLING};
use super::footing::Footing;
use super::names::{Place, as_question, is_predicate, place_of, taken_as_name};
use super::signposts;
use super::step::{DROPPED, FILLER_WORD, MOVED, NAME, Piece, RESPELLED, SIGNPOST, Step, Taken, WORD};
use super::survey::Survey;
use super::things::is_thing;
use super::units::models;
use crate::line::{Kind, Part, Respelling, Token, Word, is_harmless, quote, respellings};
use crate::query::Count;

const MOST_NAME_TOKENS: usize = 8;
/// Looking for the word that was meant is slow, and with more unknown words than this it would not help.
const MOST_SLIPS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Covered,
    /// A word of the game's that makes no sense here, a number or a symbol.
    Misplaced,
    Unknown,
}

pub struct Strays<'a> {
    survey: &'a Survey<'a>,
    standings: Vec<Standing>,
    has_few_strays: bool,
    /// For each token, looked up when first needed.
    respellings: Vec<OnceCell<(Vec<Respelling>, bool)>>,
}

/// Whether a word is likely to change the question, and so is never part of a name. Such are the forms of a game's
/// words, as `assisting` is of `assist`.
fn is_telling(survey: &Survey, token: &Token) -> bool {
    let stem = token.text.strip_suffix("ing").filter(|stem| stem.len() > 3);
    let is_known = |stem: String| survey.lexicons.iter().any(|it| it.knows(&stem));
    let is_form = stem.is_some_and(|stem| is_known(stem.to_owned()) || is_known(format!("{stem}e")));
    let is_denial = token.text.starts_with("un") && token.text.ends_with("able");
    TELLING.split_whitespace().any(|word| token.is(word))
        || ((is_form || is_denial) && !survey.lexicons.iter().any(|lexicon| lexicon.knows(&token.text)))
}

fn is_stray_word(token: &Token, standing: Standing) -> bool {
    token.kind == Kind::Word && standing != Standing::Covered
}

impl<'a> Strays<'a> {
    pub fn of(survey: &'a Survey<'a>) -> Self {
        let (tokens, mut standings, mut covered_to) = (&survey.line.tokens, Vec::new(), 0);
        for (at, token) in tokens.iter().enumerate() {
            let ends = survey
                .word_ends(at)
                .chain(signposts::ends(survey, at))
                .chain(survey.counts[at].iter().map(|it| it.end));
            covered_to = ends.fold(covered_to, usize::max);
            let is_known =
                || survey.lexicons.iter().any(|lexicon| lexicon.knows(&token.text)) || is_telling(survey, token);
            standings.push(match token.kind {
                _ if at < covered_to => Standing::Covered,
                Kind::Noun => Standing::Unknown,
                Kind::Word if !is_known() => Standing::Unknown,
                _ => Standing::Misplaced,
            });
        }
        let strays = tokens.iter().zip(&standings).filter(|(token, standing)| is_stray_word(token, **standing));
        let has_few_strays = strays.count() <= MOST_SLIPS;
        Self { survey, standings, has_few_strays, respellings: vec![OnceCell::new(); tokens.len()] }
    }

    /// The words that the token at `at` is a slip or a short form of, and whether it is surely a slip.
    fn respellings(&self, at: usize) -> &(Vec<Respelling>, bool) {
        let tokens = &self.survey.line.tokens;
        self.respellings[at].get_or_init(|| {
            let is_stray = is_stray_word(&tokens[at], self.standings[at]) && !self.survey.names_list_unit_at(at);
            // `no` is never a slip of another word.
            let is_meant = TELLING.split_whitespace().any(|word| tokens[at].is(word));
            if self.has_few_strays && is_stray && !is_meant {
                respellings(self.survey.lexicons, tokens, at)
            } else {
                (Vec::new(), false)
            }
        })
    }

    /// The steps from `at` that take unknown words for a name.
    pub fn names(&self, at: usize, footing: Footing) -> Vec<Step> {
        let mut steps = Vec::new();
        if let Some(name) = self.name(at, footing.side).filter(|name| !is_predicate(self.survey, at, name.end)) {
            let place = place_of(self.survey, at, name.end);
            let opens_profile = footing.is_fresh && !footing.wants_goal && self.has_profile_from(name.end);
            if place == Place::Question && !opens_profile {
                let note = Some(format!("{} is left out.", quote(self.survey.line.verbatim(at, name.end))));
                steps.push(Step { pieces: Vec::new(), note, ..name });
            } else if opens_profile || place != Place::Elsewhere {
                // A line may open with its target, as in `knight T12 W22, 6 shots`.
                let as_target = self.name(at, Part::Target).filter(|_| opens_profile && !footing.has_words());
                let name = as_target.filter(|it| self.opens_target_after(it.end)).unwrap_or(name);
                if opens_profile && name.pieces.iter().any(|it| matches!(it, Piece::Label(Part::Target, _))) {
                    steps.extend(self.as_one_model(at, &name));
                }
                steps.push(name);
            }
            // `… and the orks have a 5+`.
            let other = if footing.side == Part::Attack { Part::Target } else { Part::Attack };
            if place == Place::Subject && footing.has_words() && !footing.wants_goal {
                let cost = if other == Part::Target { NAME - SIGNPOST } else { NAME + SIGNPOST };
                if let Some(name) = self.name(at, other).map(|name| Step { turns_to: Some(other), cost, ..name }) {
                    if other == Part::Target {
                        steps.extend(self.as_one_model(at, &name));
                    }
                    steps.push(name);
                }
            }
        }
        if footing.wants_goal && footing.has_words() {
            return steps;
        }
        if footing.is_fresh || footing.side == Part::Target {
            let counted = self.counted_name(at, footing.side);
            // In `10 wyches, T3 …, against 25 attacks`, the count is the target's.
            if !footing.has_words() && counted.iter().any(|name| self.opens_target_after(name.end)) {
                steps.extend(self.counted_name(at, Part::Target).into_iter().map(|it| it.going_to(Part::Target)));
            } else {
                steps.extend(counted);
            }
        }
        steps.extend(self.words_inside_word(at, footing));
        if footing.side == Part::Target && !footing.has_attack {
            let attacking = self.words_inside_word(at, Footing { side: Part::Attack, is_fresh: true, ..footing });
            steps.extend(
                attacking.into_iter().map(|step| Step { cost: step.cost + MOVED, ..step }.going_to(Part::Attack)),
            );
        }
        steps
    }

    /// Whether the first stat from `at` on can only be a target's.
    fn opens_target_after(&self, at: usize) -> bool {
        let tokens = &self.survey.line.tokens;
        let is_passed = |at: &usize| tokens[*at].is_any(&[",", "(", ":", "with", "at", "is", "are", "has", "have"]);
        (at..tokens.len()).find(|at| !is_passed(at)).is_some_and(|at| self.survey.opens_targets_own_stat(at))
    }

    /// One name may be one model, where a bare profile is as many as it takes.
    fn as_one_model(&self, at: usize, name: &Step) -> Option<Step> {
        let one = self.survey.word(Part::Target, "1 model", at, name.end)?;
        Some(Step { pieces: [name.pieces.clone(), vec![one]].concat(), is_unlikely: true, ..name.clone() })
    }

    /// Where the shortest filler from `at` ends.
    fn filler(&self, at: usize) -> Option<usize> {
        self.survey.line.ends(Sign::Filler, at).chain(self.survey.line.ends(Sign::NoExtras, at)).min()
    }

    fn has_profile_from(&self, at: usize) -> bool {
        let mut side = self.survey.line.tokens[at..].iter().take_while(|token| !token.is("vs") && !token.is("for"));
        side.any(|token| token.number().is_some())
    }

    /// Unknown words from `at`, with what may join or lead them, unless they look like a slip.
    fn name(&self, at: usize, side: Part) -> Option<Step> {
        let (line, lexicon) = (self.survey.line, self.survey.lexicons[Part::Attack as usize]);
        // The `destroyer` of `star destroyer` is part of a game's word, which cannot be read here.
        let is_unknown = |place: &usize| match self.standings[*place] {
            Standing::Misplaced => {
                let before_thing =
                    line.tokens.get(place + 1).is_some_and(is_thing) && !is_telling(self.survey, &line.tokens[*place]);
                is_thing(&line.tokens[*place]) || (before_thing && line.tokens[*place].kind == Kind::Word)
            }
            standing => standing == Standing::Unknown,
        };
        let is_part = |place: &usize| {
            let token = &line.tokens[*place];
            let joins = (token.is("-") && token.glued) || token.is("of") || token.is("the") || token.is("and");
            // A word that could not be read by itself does no harm there: the `fire` of `fire warriors`.
            let is_idle = token.kind == Kind::Word
                && self.standings[*place] == Standing::Misplaced
                && !is_telling(self.survey, token);
            is_unknown(place) || is_idle || lexicon.name_words.contains(&token.text.as_str()) || (joins && *place > at)
        };
        let run = (at..line.tokens.len()).take(MOST_NAME_TOKENS).take_while(is_part);
        let unknown: Vec<usize> = run.filter(is_unknown).collect();
        let end = unknown.last()? + 1;
        // `plague marines` are not the stock `marines`.
        let is_stock = |step: &Step| step.end == end + 1 && step.is_unit() && !step.needs_list();
        let has_stock_noun = self.survey.words_of(end, Part::Target).iter().any(is_stock)
            && self.survey.has_units()
            && !is_thing(&line.tokens[end - 1]);
        let has_plain_noun = line
            .tokens
            .get(end)
            .is_some_and(|next| is_thing(next) && is_harmless(next) && self.survey.word_ends(end).next().is_none());
        let end = end + usize::from(has_stock_noun || has_plain_noun);
        // The `d` of `d3` is part of a stat.
        let is_stat = line.tokens.get(end).is_some_and(|next| next.glued && next.number().is_some());
        let is_slip = |&place: &usize| !is_thing(&line.tokens[place]) && self.respellings(place).1;
        if is_stat || unknown.iter().all(is_slip) {
            return None;
        }
        let typed = line.verbatim(at, end);
        let note = Some(taken_as_name(&typed));
        let stray = Some(line.stray(at, end, Taken::AsName));
        let question = as_question(self.survey, at, end);
        Some(Step { note, stray, question, ..Step::bringing(Piece::Label(side, typed), end, NAME) })
    }

    /// `2 lascannons`, before their profile: that of each, or else of them all together.
    fn counted_name(&self, at: usize, side: Part) -> Vec<Step> {
        let line = self.survey.line;
        let has_x = line.tokens.get(at + 1).is_some_and(|x| x.is("x")) && side == Part::Target;
        let is_plural = |name: &Step| {
            let last = line.verbatim(name.end - 1, name.end).to_lowercase();
            has_x
                || side == Part::Target
                || (last.ends_with(['s', 'z']) && !last.ends_with("ss"))
                || last.ends_with("men")
                || line.tokens.get(name.end).is_some_and(|next| is_thing(next) && next.text.ends_with('s'))
        };
        let Some(count) = Count::of(&line.tokens[at]).filter(|_| !line.tokens[at].glued || at == 0) else {
            return Vec::new();
        };
        let Some(mut each) = self.name(at + 1 + usize::from(has_x), side).filter(is_plural) else { return Vec::new() };
        if side == Part::Target {
            let Some(models) = models(self.survey.lexicons, &line.tokens[at]) else { return Vec::new() };
            each.pieces.push(models);
            return vec![each];
        }
        let mut together = each.clone();
        each.pieces.push(Piece::Repeat(count.clone()));
        let (likeliest, other, whose) = match self.survey.has_units() && self.has_total_from(each.end, count.first) {
            true => (&mut together, &mut each, "all"),
            false => (&mut each, &mut together, "each of the"),
        };
        likeliest.note = likeliest.note.take().map(|note| format!("{note} The profile is that of {whose} {count}."));
        other.is_unlikely = true;
        vec![each, together]
    }

    /// Whether the next number looks like the sum for `count` models: `5 terminators, 15 attacks`.
    fn has_total_from(&self, at: usize, count: i64) -> bool {
        let line = self.survey.line;
        let is_passed = |place: &usize| {
            self.survey.lexicons[0].is_separator(&line.tokens[*place])
                || self.filler(*place).is_some()
                || line.has_at(Sign::Attacking, *place)
        };
        let next = (at..line.tokens.len()).find(|place| !is_passed(place)).unwrap_or(line.tokens.len());
        let says_each =
            line.tokens[next..].iter().take(4).any(|token| ["each", "apiece", "per"].iter().any(|word| token.is(word)));
        match &line.tokens[next..] {
            [number, noun, ..] if noun.kind == Kind::Word && !noun.is("d") => {
                !says_each && count > 0 && number.number().is_some_and(|total| total % count == 0)
            }
            _ => false,
        }
    }

    /// `4 lascannon shots` is `4 shots` with a name, `3 naked reds` is `3 reds`, and `6 twin-linked shots` is both words.
    fn words_inside_word(&self, at: usize, footing: Footing) -> Vec<Step> {
        const LONGEST_WORD: usize = 6;
        let line = self.survey.line;
        let is_in_number = |token: &&Token| token.number().is_some() || token.is("d") || token.is("+");
        let number = line.tokens[at..].iter().take(LONGEST_WORD).enumerate();
        let start =
            at + number.take_while(|(place, token)| is_in_number(token) && (*place == 0 || token.glued)).count();
        let mut words = Vec::new();
        if start == at || line.tokens[start - 1].is("d") || line.tokens.get(start).is_none_or(|next| next.glued) {
            return words;
        }
        let mut insides = self.adjectives(start, footing.side);
        for first in insides.clone() {
            insides.extend(self.adjectives(first.end, footing.side).into_iter().map(|next| first.followed_by(&next)));
        }
        for inside in insides {
            let rest = line.tokens[inside.end..].iter().take(LONGEST_WORD);
            let shorter = line.with(line.tokens[at..start].iter().chain(rest).cloned().collect());
            let is_only_name = inside.pieces.iter().all(|piece| piece.fills().is_none());
            for word in self.survey.words_in(&shorter, 0, footing.side) {
                let has_noun = word.end > start - at
                    && line.tokens.get(inside.end).is_some_and(|it| it.kind == Kind::Word && !it.is_slight);
                // A bare number before a name is a count, unless the game has an idiom for it.
                let counts_alone = word.end == start - at
                    && !line.tokens[start - 1].is("+")
                    && word.is_idiom
                    && footing.side == Part::Attack
                    && inside.stray.is_some();
                let counts = is_only_name || word.pieces.iter().any(|it| it.is_key() || matches!(it, Piece::Models(_)));
                if ((has_noun && counts) || counts_alone) && (footing.is_fresh || !word.only_first) {
                    let end = inside.end + word.end - (start - at);
                    let cost = if inside.stray.is_some() {
                        inside.cost + word.cost - WORD
                    } else {
                        inside.cost + word.cost + SIGNPOST
                    };
                    words.push(Step { end, cost, ..word.followed_by(&inside) });
                }
            }
        }
        words
    }

    /// The steps from `at` over what may stand between a number and its noun.
    fn adjectives(&self, at: usize, side: Part) -> Vec<Step> {
        let Some(token) = self.survey.line.tokens.get(at).filter(|it| it.kind != Kind::Symbol && it.number().is_none())
        else {
            return Vec::new();
        };
        let is_ability = |step: &&Step| {
            let is_plain = |piece: &Piece| {
                piece.fills() == Some(side) && !piece.is_key() && !piece.words().iter().any(Word::has_numbers)
            };
            !step.pieces.is_empty() && step.pieces.iter().all(is_plain) && side == Part::Attack
        };
        let filler = self.filler(at).filter(|_| {
            token.text.len() > 2 && !token.is_slight && !token.is_any(&["each", "are", "has", "have", "get", "per"])
        });
        let abilities = self.survey.words_of(at, side).iter().filter(is_ability).cloned();
        self.name(at, side)
            .into_iter()
            .chain(filler.map(|end| Step::passing(end, FILLER_WORD)))
            .chain(abilities)
            .collect()
    }

    /// The steps from `at` that change or drop a token that nothing covers.
    pub fn guesses(&self, at: usize, footing: Footing) -> Vec<Step> {
        let line = self.survey.line;
        let stray = |end, taken| Some(line.stray(at, end, taken));
        let mut steps = Vec::new();
        for &Respelling { part, spelling, end } in &self.respellings(at).0 {
            let pieces = vec![self.survey.word(part, spelling, at, end).unwrap_or(Piece::Stem)];
            let cost = RESPELLED + if part == footing.side { 0 } else { MOVED };
            let stray = stray(end, Taken::ForSlipOf(spelling));
            steps.push(Step { stray, pieces, ..Step::passing(end, cost) });
        }
        // Some word can begin at a covered token, though perhaps not on this path.
        let (standing, token) = (self.standings[at], &line.tokens[at]);
        if !token.is_handle() && token.range.is_none() {
            // What is glued to it goes with it: `q9`, `5++`.
            let glued = line.tokens[at + 1..]
                .iter()
                .take_while(|next| next.glued && !self.survey.lexicons[0].is_separator(next));
            let end = at + 1 + glued.count();
            let opens_side = footing.is_fresh && standing == Standing::Unknown;
            let cost = if standing == Standing::Covered { 2 * DROPPED } else { DROPPED };
            if !token.glued || at == 0 || self.survey.lexicons[0].is_separator(&line.tokens[at - 1]) {
                let is_beside_number = line.tokens[..at].last().is_some_and(|it| it.number().is_some());
                let is_no_rule =
                    PLAIN.split_whitespace().any(|word| token.is(word)) && end == at + 1 && !is_beside_number;
                let taken = if is_no_rule || (standing == Standing::Unknown && !self.survey.names_target_at(end)) {
                    Taken::Out { opens_side }
                } else {
                    Taken::Unread
                };
                steps.push(Step { end, cost, stray: stray(end, taken), ..Step::default() });
            }
        }
        steps
    }
}
