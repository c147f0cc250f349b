//! Finds every word, idiom and name of a game in a line, once, and takes steps over them.

use super::everyday::{COUNTS, GOALS, Sign};
use super::idioms::Tables;
use super::line::Line;
use super::shared::{Setting, opening_part, shifts};
use super::step::{Footing, MOVED, Piece, SIGNPOST, Step, WORD};
use super::units::{Units, armed, picks};
use crate::line::{Lexicons, Part, Source, Word};
use crate::query::Element;

pub struct Survey<'a> {
    pub line: &'a Line<'a>,
    pub setting: Setting<'a>,
    pub lexicons: Lexicons,
    /// For each token, the words of each part that start there.
    words: Vec<[Vec<Step>; 3]>,
    /// For each token, the repeats that start there.
    pub counts: Vec<Vec<Step>>,
    last_versus: Option<usize>,
    last_with: Option<usize>,
    /// `how many die` has no goal.
    pub asks_for_mean: bool,
    /// Whether a preset or a list's unit may bring words.
    pub has_names: bool,
}

impl<'a> Survey<'a> {
    pub fn of(line: &'a Line<'a>, setting: Setting<'a>, lexicons: Lexicons, units: &Units) -> Self {
        let mut survey = Self {
            line,
            setting,
            lexicons,
            words: Vec::new(),
            counts: Vec::new(),
            last_versus: None,
            last_with: line.last(Sign::ArmedWith),
            asks_for_mean: line.last(Sign::Average).is_some() && line.last(Sign::Chance).is_none(),
            has_names: !setting.text.presets.is_empty(),
        };
        let with_digits = line.with_ones_as_digits();
        for at in 0..line.tokens.len() {
            let mut words = Part::EACH.map(|part| survey.words_in(line, at, part));
            // `one shot` is a kill, and no count.
            let is_own_word = line.tokens[at].is("one") && words.iter().any(|words| !words.is_empty());
            if let Some(with_digits) = with_digits.as_ref().filter(|_| !is_own_word) {
                for (part, words) in Part::EACH.into_iter().zip(&mut words) {
                    let mut more = survey.words_in(with_digits, at, part);
                    more.retain(|new| !new.assumes && words.iter().all(|old| old.end != new.end));
                    words.extend(more);
                }
            }
            survey.words.push(words);
            survey.counts.push(survey.tables().idioms(line, at, &COUNTS, Part::Attack));
        }
        survey.add_units(units, with_digits.as_ref().unwrap_or(line));
        survey.last_versus = (0..line.tokens.len()).rfind(|&at| survey.is_versus(at));
        // In `5 terminators A15 … vs`, a target's name is only the attacker's label.
        if line.last(Sign::AttackedBy).is_none() {
            for words in &mut survey.words[..survey.last_versus.unwrap_or(0)] {
                words[Part::Target as usize].retain(|word| !word.is_unit());
            }
        }
        survey
    }

    fn tables(&self) -> Tables {
        Tables { lexicons: self.lexicons, edition: self.setting.edition }
    }

    /// `counted` is the line with all its numbers as digits.
    fn add_units(&mut self, units: &Units, counted: &Line) {
        let (line, sides) = (self.line, [Part::Attack, Part::Target]);
        // Where each of the game's own words ends that is no name.
        let plain = |words: &[Vec<Step>; 3]| -> Vec<usize> {
            let is_plain =
                |step: &&Step| step.pieces.iter().flat_map(Piece::words).any(|word| !word.is_name()) && !step.is_idiom;
            words.iter().flatten().filter(is_plain).map(|step| step.end).collect()
        };
        for at in (0..line.tokens.len()).rev() {
            let others = plain(&self.words[at]);
            // `how many marines does it kill` asks of the target.
            let is_tallied = self.asks_for_mean && at > 1 && line.tokens[at - 1].is("many");
            for part in sides.into_iter().filter(|part| !is_tallied || *part == Part::Target) {
                let names = |at: usize| -> Vec<Step> {
                    let words = self.words.get(at).into_iter().flat_map(|words| &words[part as usize]);
                    words.filter(|step| step.is_unit()).cloned().collect()
                };
                // In `wardens and marshal fight each other`, he is no leader of theirs.
                let parts_sides = self.is_fight() && line.tokens[at].is("and") && line.last(Sign::Versus).is_none();
                let mut more = if parts_sides { Vec::new() } else { units.leaders(line, at, part, &names) };
                more.extend(
                    names(at + 1)
                        .iter()
                        .filter(|_| counted.tokens.get(at + 1).is_some_and(|it| it.number().is_none()))
                        .filter_map(|name| units.counted(counted, at, name)),
                );
                let words = &mut self.words[at][part as usize];
                units.add_names(line, at, part, words, &|end| others.contains(&end));
                // `3 y-wings` may be one of the game's words too.
                for word in words.iter_mut().filter(|word| !word.needs_list() && word.rank == 0) {
                    let is_name = word.pieces.iter().flat_map(Piece::words).any(Word::is_name);
                    word.rank = u32::from(
                        is_name && more.iter().any(|unit| unit.end == word.end && unit.needs_list() && unit.rank == 0),
                    );
                }
                words.extend(more);
                words.retain(|step| !line.is_cut_badly(at, step.end));
            }
        }
        let armed = armed(self.words.iter().flat_map(|words| &words[0]));
        self.has_names |= self.words.iter().flatten().flatten().any(Step::needs_list);
        for at in (0..line.tokens.len()).filter(|_| self.has_names) {
            let others: Vec<usize> = self.word_ends(at).collect();
            self.words[at][0].extend(picks(line, at, &armed, &|end| others.contains(&end)));
            for part in sides {
                self.words[at][part as usize].extend(shifts(&line.tokens, at, self.lexicons[part as usize], part));
            }
        }
    }

    /// The `at` of `at least 3` or `at BS3+` is not.
    fn is_versus(&self, at: usize) -> bool {
        let opens = |at: usize, part: Part| self.words.get(at).is_some_and(|words| !words[part as usize].is_empty());
        let leads_to_target = opens(at + 1, Part::Target) || !opens(at + 1, Part::Attack);
        let is_part_of_word = || opens(at, Part::Goal) || (self.has_names && opens(at, Part::Attack));
        self.line.has_at(Sign::Versus, at)
            && (!self.line.tokens[at].is("at") || (leads_to_target && !is_part_of_word()))
    }

    /// Whether the name of a target starts at `at`.
    pub fn names_target_at(&self, at: usize) -> bool {
        let is_name = |step: &Step| step.is_unit() || step.pieces.iter().flat_map(Piece::words).any(Word::is_name);
        self.words.get(at).is_some_and(|words| words[Part::Target as usize].iter().any(is_name))
    }

    pub fn names_list_unit_at(&self, at: usize) -> bool {
        self.words[at].iter().flatten().any(Step::needs_list)
    }

    pub fn is_fight(&self) -> bool {
        self.lexicons[0].is_shared_in(&self.line.tokens)
    }

    pub fn has_units(&self) -> bool {
        self.setting.game.dialect.has_units
    }

    pub fn has_versus_after(&self, at: usize) -> bool {
        self.last_versus.is_some_and(|versus| versus >= at)
    }

    pub fn has_with_after(&self, at: usize) -> bool {
        self.last_with.is_some_and(|with| with >= at)
    }

    /// The word that the program names as `text`, standing over some tokens.
    pub fn word(&self, part: Part, text: &str, start: usize, end: usize) -> Option<Piece> {
        let word = self.lexicons[part as usize].find(text)?;
        Some(Piece::word(part, word.given_by(word.source, self.line.span(start, end))))
    }

    /// Where each word of any part that starts at `at` ends. A list's names are not words.
    pub fn word_ends(&self, at: usize) -> impl Iterator<Item = usize> {
        self.words[at].iter().flatten().filter(|word| !word.needs_list()).map(|word| word.end)
    }

    /// The words and idioms of `part` that start at `at` in `line`, which is the survey's or a variant of it.
    pub fn words_in(&self, line: &Line, at: usize, part: Part) -> Vec<Step> {
        if part == Part::Goal && self.asks_for_mean {
            return Vec::new();
        }
        let (lexicon, token) = (self.lexicons[part as usize], &line.tokens[at]);
        let found = lexicon.words_at(&line.tokens, at);
        let step = |(end, word): &(usize, Word)| {
            let is_ambiguous = found.iter().filter(|(other, _)| other == end).count() > 1;
            Step {
                ambiguous: is_ambiguous.then_some(word.span),
                ..Step::bringing(Piece::word(part, word.clone()), *end, WORD)
            }
        };
        let mut steps: Vec<Step> = found.iter().map(step).collect();
        steps.extend(self.tables().idioms(line, at, lexicon.phrasebook(), part));
        if lexicon.is_shared_in(&line.tokens) {
            let other = if part == Part::Attack { Part::Target } else { Part::Attack };
            steps.extend(self.tables().idioms(line, at, self.lexicons[other as usize].phrasebook(), other));
            steps = steps.into_iter().filter_map(|step| step.in_fight_on(part)).collect();
        }
        if part == Part::Goal {
            steps.extend(self.tables().idioms(line, at, &GOALS, part));
        } else if let Some((cost, end)) =
            self.setting.cost_at(&line.tokens, at + usize::from(token.is_any(&["costs", "costing"])))
        {
            steps.push(Step { is_idiom: true, ..Step::bringing(Piece::Element(part, cost), end, WORD) });
        }
        if let Some(Ok(preset)) = self.setting.preset(token, part)
            && opening_part(&preset) == part
        {
            steps.push(Step::bringing(Piece::Element(part, Element::Preset(token.clone(), preset)), at + 1, WORD));
        }
        if let Some(name) = token.name().filter(|_| part == Part::Attack && self.has_units()) {
            steps.push(Step::bringing(Piece::WeaponName(name.to_owned()), at + 1, WORD));
        }
        steps.retain(|step| !line.is_cut_badly(at, step.end));
        steps
    }

    /// The steps over a word that starts at `at`.
    pub fn steps(&self, at: usize, footing: Footing) -> Vec<Step> {
        let mut steps = self.goals(at, footing);
        // What follows `chance of` in mid-line is a goal, even if it could be a token or a face.
        if footing.wants_goal && footing.has_words() {
            return steps;
        }
        let surcharge = if footing.wants_goal { 2 * SIGNPOST } else { 0 };
        let own = || self.words[at][footing.side as usize].iter().filter(|word| footing.allows(word));
        for word in own().filter(|word| footing.is_fresh || !word.only_first) {
            steps.push(Step { cost: word.cost + surcharge, ..word.clone() });
        }
        let other_side = if footing.side == Part::Attack { Part::Target } else { Part::Attack };
        // Whatever is named after `… vs` is no attacker.
        let is_past_attack = other_side == Part::Attack && self.last_versus.is_some_and(|it| (1..at).contains(&it));
        for word in &self.words[at][other_side as usize] {
            if self.is_fight() || word.only_first || !footing.allows(word) || (is_past_attack && word.is_unit()) {
                continue;
            }
            let fits_here = own().any(|own| own.end == word.end && !own.only_first);
            let mut moved = Step { cost: word.cost + surcharge + MOVED + u32::from(fits_here), ..word.clone() };
            // In `vs sagitaur 4+ wounds`, a word on the wrong side is too weak a sign to override a unit's own.
            if footing.has_list_unit(other_side) {
                for piece in &mut moved.pieces {
                    if let Piece::Element(_, Element::Word(word)) = piece {
                        word.source = Source::Unit;
                    }
                }
            }
            // A side's first word turns to it, unless a `vs` will: in `S4 T4 3+` and `T4 3+ vs S4`, that is a save.
            if !footing.has_attack || (other_side == Part::Target && !self.has_versus_after(at)) {
                moved.goes_to = Some(other_side);
            }
            steps.push(moved);
        }
        if footing.side == Part::Attack {
            steps.extend_from_slice(&self.counts[at]);
        }
        steps
    }

    fn goals(&self, at: usize, footing: Footing) -> Vec<Step> {
        let mut steps = Vec::new();
        for goal in &self.words[at][Part::Goal as usize] {
            let leads_on = self.line.has_at(Sign::LeadingOn, goal.end);
            let is_also_attack = self.words[at][Part::Attack as usize].iter().any(|word| word.end == goal.end);
            // `odds of 2 hits on 3 dice` opens with a goal, and `odds of 2 hits, 1 eye` with the dice as they fell.
            if !footing.has_attack && is_also_attack && !leads_on {
                continue;
            }
            let mut goal = goal.clone();
            // In `chance to kill T12 with A6`, the target comes first.
            if !footing.has_attack && !leads_on && self.has_with_after(goal.end) {
                goal.goes_to = Some(Part::Target);
            }
            // `crit chance` is a goal wherever it stands. In `hit crit chance`, both words are.
            let cost = if goal.end > at + 1 { WORD - SIGNPOST } else { WORD };
            steps.extend(self.line.ends(Sign::Wanted, goal.end).map(|end| Step { end, cost, ..goal.clone() }));
            steps.push(Step {
                cost: if footing.wants_goal { WORD - SIGNPOST } else { WORD + MOVED + SIGNPOST },
                ..goal
            });
        }
        steps
    }
}
