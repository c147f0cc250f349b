//! Finds every word, idiom and name of a game in a line, once.

mod goals;
mod steps;

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::denials;
use super::everyday::{COUNTS, GOALS, Sign};
use super::fielding::{self, named_units};
use super::idioms::Tables;
use super::line::Line;
use super::shared::{Setting, opening_part, shifts};
use super::step::{Piece, Step, WORD};
use super::things::is_thing;
use super::units::Units;
use crate::line::{Lexicons, Part, Token, Word, is_harmless};
use crate::query::Element;
use crate::read::narration::is_recollected;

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
    /// Whether it asks `how many`, or for an average.
    pub asks_for_mean: bool,
    /// Whether it asks for no chance as well, so that `die` is no goal.
    pub asks_only_for_mean: bool,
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
            asks_for_mean: line.last(Sign::Average).is_some(),
            asks_only_for_mean: line.last(Sign::Average).is_some() && line.last(Sign::Chance).is_none(),
            has_names: !setting.text.presets.is_empty(),
        };
        let with_digits = line.with_ones_as_digits();
        for at in 0..line.tokens.len() {
            let mut words = Part::EACH.map(|part| survey.words_in(line, at, part));
            // A `one` that is all of its clause is no pronoun.
            let is_edge = |token: Option<&Token>| token.is_none_or(|it| it.is_any(&[",", "vs", "then", "for"]));
            let is_lone_number = is_edge(line.tokens[..at].last()) && is_edge(line.tokens.get(at + 1));
            if let Some(with_digits) = &with_digits {
                for (part, words) in Part::EACH.into_iter().zip(&mut words) {
                    let mut more = survey.words_in(with_digits, at, part);
                    more.retain(|new| {
                        !new.assumes
                            && (new.end > at + 1 || is_lone_number)
                            && words.iter().all(|old| old.end != new.end)
                    });
                    words.extend(more);
                }
            }
            survey.words.push(words);
            let counts = survey.tables().idioms(line, at, &COUNTS, Part::Attack);
            survey.counts.push(if is_recollected(&line.tokens, at) { Vec::new() } else { counts });
        }
        for at in 0..line.tokens.len() {
            for part in [Part::Attack, Part::Target] {
                let denials = denials::steps(&survey, at, part);
                survey.words[at][part as usize].extend(denials);
            }
        }
        (0..line.tokens.len()).for_each(|at| survey.weigh_against_goals(at));
        survey.add_units(units, with_digits.as_ref().unwrap_or(line));
        survey.drop_idle_conditions();
        survey.last_versus = (0..line.tokens.len()).rfind(|&at| survey.is_versus(at));
        survey.settle_sides_of_names();
        survey.drop_stock_targets_that_attack();
        survey
    }

    /// Marks the words at `at` that could be a goal. `no damage` and `0 evades` can be nothing else.
    fn weigh_against_goals(&mut self, at: usize) {
        let is_zero = self.line.tokens[at].number() == Some(0);
        let [attacks, targets, goals] = &mut self.words[at];
        for words in [attacks, targets] {
            words.retain_mut(|word| {
                let mut alike = goals.iter().filter(|goal| goal.end == word.end).peekable();
                word.may_be_goal = alike.peek().is_some();
                let is_denial = word.pieces.iter().any(|it| matches!(it, Piece::Element(_, Element::Denial(_))));
                !alike.any(|goal| (is_zero || (is_denial && !goal.only_asked)) && goal.is_nothing_happening())
            });
        }
    }

    /// In `5 terminators A15 … vs`, a target's name is only the attacker's label. In `my a-wing has 3 agility`, the name
    /// is the target's wherever it stands.
    fn settle_sides_of_names(&mut self) {
        let turn = if self.line.last(Sign::AttackedBy).is_none() { self.last_versus.unwrap_or(0) } else { 0 };
        for at in 0..self.words.len() {
            let names = self.words_of(at, Part::Target).iter().filter(|word| word.is_name_in(Part::Target));
            if names.map(|name| name.end).any(|end| self.is_said_to_defend(end)) {
                self.words[at][Part::Attack as usize].retain(|word| !word.is_name_in(Part::Attack));
            } else if at < turn {
                self.words[at][Part::Target as usize].retain(|word| !word.is_unit());
            }
        }
    }

    /// Whether a verb stands at `at`, and then what only a target has or does.
    fn is_said_to_defend(&self, at: usize) -> bool {
        const LINKS: &[&str] = &["has", "have", "is", "got", "gets", "rolls", "rolling", "on", "only", "just", "still"];
        let start = at + self.line.tokens[at..].iter().take_while(|token| token.is_any(LINKS)).count();
        let is_stated = start > at && self.opens_targets_own_stat(start);
        !self.has_units() && (is_stated || self.line.has_at(Sign::Defending, start))
    }

    /// It is only a label too in `my 5 terminators have 3 attacks each`.
    fn drop_stock_targets_that_attack(&mut self) {
        let tokens = &self.line.tokens;
        let is_verb = |at: &usize| tokens[*at].is_any(&["have", "has", "get", "each", "shoot", "fire", "make", "do"]);
        for at in (0..tokens.len()).filter(|&at| at == 0 || !self.line.has_at(Sign::Versus, at - 1)) {
            let attacks = |unit: &Step| {
                let verbs = (unit.end..tokens.len()).take_while(is_verb).count();
                unit.is_unit() && !unit.needs_list() && verbs > 0 && self.has_key_at(unit.end + verbs, Part::Attack)
            };
            if self.setting.game.dialect.has_units && self.words[at][Part::Target as usize].iter().any(attacks) {
                self.words[at][Part::Target as usize].retain(|word| !word.is_unit() || word.needs_list());
            }
        }
    }

    /// Drops the steps that need a word which the line has nowhere, so that they crowd out no others.
    fn drop_idle_conditions(&mut self) {
        let mut seen = FxHashSet::default();
        let pieces = self.words.iter().flatten().flatten().flat_map(|step| &step.pieces);
        let is_subject = |piece: &&Piece| !matches!(piece, Piece::Condition(_));
        let distinct = pieces.filter(is_subject).filter(|piece| seen.insert(FxBuildHasher.hash_one(piece)));
        let subjects: Vec<Piece> = distinct.cloned().collect();
        let may_hold = |piece: &Piece| match piece {
            Piece::Condition(condition) if condition.is_wanted => subjects.iter().any(|it| condition.is_about(it)),
            _ => true,
        };
        self.words.iter_mut().flatten().for_each(|steps| steps.retain(|step| step.pieces.iter().all(may_hold)));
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
            let is_tallied = self.asks_only_for_mean && at > 1 && line.tokens[at - 1].is("many");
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
                        .filter_map(|name| {
                            units.counted(counted, at, name).or_else(|| units.reinforced(line, at, name))
                        }),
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
        let named = sides.map(|part| named_units(self.words.iter().flat_map(|words| &words[part as usize])));
        self.has_names |= self.words.iter().flatten().flatten().any(Step::needs_list);
        for at in (0..line.tokens.len()).filter(|_| self.has_names) {
            for part in sides {
                let said = fielding::steps(self, at, part, &named[part as usize]);
                self.words[at][part as usize].extend(said);
                self.words[at][part as usize].extend(shifts(&line.tokens, at, self.lexicons[part as usize], part));
            }
        }
    }

    /// The `at` of `at least 3`, `at BS3+` or `at all` is not.
    fn is_versus(&self, at: usize) -> bool {
        let opens = |at: usize, part: Part| self.words.get(at).is_some_and(|words| !words[part as usize].is_empty());
        let leads_to_target = opens(at + 1, Part::Target) || !opens(at + 1, Part::Attack);
        let is_part_of_word = || opens(at, Part::Goal) || (self.has_names && opens(at, Part::Attack));
        let leads_nowhere = at + 1 == self.words.len() || self.line.ends(Sign::Filler, at).any(|end| end > at + 1);
        self.line.has_at(Sign::Versus, at)
            && !leads_nowhere
            && (!self.line.tokens[at].is("at") || (leads_to_target && !is_part_of_word()))
    }

    /// Whether the name of a target starts at `at`.
    pub fn names_target_at(&self, at: usize) -> bool {
        let is_name = |step: &Step| step.is_unit() || step.pieces.iter().flat_map(Piece::words).any(Word::is_name);
        self.words.get(at).is_some_and(|words| words[Part::Target as usize].iter().any(is_name))
    }

    /// Whether a word of `part` that makes a weapon or a profile of its own starts at `at`.
    pub fn has_key_at(&self, at: usize, part: Part) -> bool {
        self.words_of(at, part).iter().any(|step| !step.assumes && step.pieces.iter().any(Piece::is_key))
    }

    /// Whether such a word starts at `at`, or a stat that only a target has.
    pub fn opens_profile_at(&self, at: usize) -> bool {
        self.has_key_at(at, Part::Attack) || self.has_key_at(at, Part::Target) || self.opens_targets_own_stat(at)
    }

    pub fn opens_targets_own_stat(&self, at: usize) -> bool {
        self.words_of(at, Part::Target).iter().any(|step| {
            let has_number = step.pieces.iter().flat_map(Piece::words).any(|it| it.has_numbers() && !it.is_signed());
            has_number && self.words_of(at, Part::Attack).iter().all(|other| other.end < step.end)
        })
    }

    pub fn names_list_unit_at(&self, at: usize) -> bool {
        self.words[at].iter().flatten().any(Step::needs_list)
    }

    /// Whether `step` takes for a mere label what a catalogue has a unit for on that side.
    pub fn hides_catalogued_unit(&self, step: &Step) -> bool {
        let side = step.pieces.iter().find_map(|it| if let Piece::Label(side, _) = it { Some(*side) } else { None });
        let Some((side, label)) = side.zip(step.stray.as_ref()) else { return false };
        let pieces = self.words.iter().flat_map(|words| &words[side as usize]).flat_map(|step| &step.pieces);
        let mut units =
            pieces.filter_map(|piece| if let Piece::Element(_, element) = piece { element.unit() } else { None });
        units.any(|it| it.unit.list.origin.is_some() && it.size.is_none() && it.span.overlaps(label.span))
    }

    pub fn is_fight(&self) -> bool {
        self.lexicons[0].is_shared_in(&self.line.tokens)
    }

    /// Whether both sides may strike in one attack, so that either may be hurt and the order of the two matters.
    pub fn may_be_exchange(&self) -> bool {
        let arms_either = |[attacks, targets, _]: &[Vec<Step>; 3]| {
            let mut keys = attacks.iter().filter(|step| step.pieces.iter().any(Piece::is_key));
            keys.find(|key| targets.iter().any(|step| step.end == key.end)).map(|key| key.end)
        };
        let first_end = self.words.iter().find_map(arms_either);
        let has_second = first_end.is_some_and(|end| self.words[end..].iter().any(|it| arms_either(it).is_some()));
        self.is_fight() || (has_second && self.lexicons[0].find("net").is_some())
    }

    pub fn has_units(&self) -> bool {
        self.setting.game.dialect.has_units
    }

    pub fn has_versus_after(&self, at: usize) -> bool {
        self.last_versus.is_some_and(|versus| versus >= at)
    }

    /// The same, but for an `at`.
    pub fn has_plain_versus_after(&self, at: usize) -> bool {
        self.last_versus.is_some_and(|versus| versus >= at && !self.line.tokens[versus].is("at"))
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
            // A game's own idiom comes before an everyday goal that is spelled alike.
            let mut everyday = self.tables().idioms(line, at, &GOALS, part);
            for goal in &mut everyday {
                goal.cost += u32::from(steps.iter().any(|own| own.is_idiom && own.end == goal.end && !own.only_asked));
            }
            steps.extend(everyday);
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
        // The number of `2 kids` or `10 edition` counts those.
        let next =
            line.tokens.get(at + 1).filter(|next| token.number().is_some() && !next.is_slight && !is_thing(next));
        if next.is_some_and(|next| is_harmless(next) && next.text.len() > 4 && next.synonym.is_none()) {
            steps.retain(|step| step.end > at + 1 || !step.assumes);
        }
        // So does that of `4 vikings`, and that of `attack 3 times`.
        if line.tokens.get(at + 1).is_some_and(is_thing) && token.number().is_some() {
            steps.retain(|step| step.end > at + 1 || step.is_idiom);
        }
        // The plus of `5+ for 1 damage` is its number's.
        let is_suffix = token.is("+") && token.glued && line.tokens.get(at + 1).is_none_or(|next| !next.glued);
        steps.retain(|step| !is_suffix && !line.is_cut_badly(at, step.end) && !line.ends_in_times(step.end));
        for step in &mut steps {
            step.cost += line.slight_between(at, step.end);
            step.is_each = line.tokens.get(step.end).is_some_and(|next| next.is_any(&["each", "apiece", "per"]));
        }
        steps
    }

    /// The steps over the words of `part` that start at `at`, wherever a path may stand.
    pub fn words_of(&self, at: usize, part: Part) -> &[Step] {
        self.words.get(at).map_or(&[], |words| &words[part as usize])
    }
}
