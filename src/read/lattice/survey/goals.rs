//! Where words that could be a goal are one.

use super::Survey;
use crate::line::{Kind, Part, Word};
use crate::read::lattice::everyday::Sign;
use crate::read::lattice::footing::Footing;
use crate::read::lattice::step::{MOVED, Piece, SIGNPOST, Step};
use crate::read::lattice::victims::victim_of;

impl Survey<'_> {
    /// The steps over a goal that starts at `at`.
    pub(super) fn goals(&self, at: usize, footing: Footing) -> Vec<Step> {
        let mut steps = Vec::new();
        // A line that asks `how many` has a goal only as the manual gives one.
        if self.asks_only_for_mean && !(footing.has_attack && at > 0 && self.line.tokens[at - 1].is("for")) {
            return steps;
        }
        let follows_verb =
            at > 0 && self.line.tokens[at - 1].is_any(&["show", "shows", "roll", "rolls", "get", "gets"]);
        let is_asked = |goal: &&Step| {
            footing.wants_goal
                || self.line.has_at(Sign::Chance, goal.end)
                || (follows_verb && goal.is_nothing_happening() && self.line.last(Sign::Chance).is_some())
        };
        for goal in self.words[at][Part::Goal as usize].iter().filter(|goal| !goal.only_asked || is_asked(goal)) {
            // The plus that `4 on 3` implies makes no goal by itself.
            if !footing.wants_goal && goal.end == at + 2 && self.line.tokens[at + 1].span.is_empty() {
                continue;
            }
            let leads_on = self.line.has_at(Sign::LeadingOn, goal.end);
            // Nor does a bare `3+` in mid-line, and nobody asks for `0+`.
            let is_bare = goal.end == at + 2 && self.line.tokens[at + 1].is("+") && goal.end < self.line.tokens.len();
            if (is_bare && !is_asked(&goal) && !leads_on) || goal.is_sure_to_happen() {
                continue;
            }
            let is_plain = |word: &&Step| !word.pieces.iter().any(|it| matches!(it, Piece::Condition(_)));
            let is_also_attack = self.words[at][Part::Attack as usize]
                .iter()
                .filter(is_plain)
                .any(|it| it.end == goal.end && !it.is_side_roll());
            // `odds of 2 hits on 3 dice` opens with a goal, and `odds of 2 hits, 1 eye` with the dice as they fell.
            let may_be_dice = !(footing.has_attack || (footing.has_target && footing.wants_goal));
            if self.is_only_a_count(goal) {
                continue;
            }
            if may_be_dice && is_also_attack && !leads_on && !self.line.has_at(Sign::Killing, at) {
                continue;
            }
            // In `kill 10 T3`, the number is the target's size.
            let is_bound = self.line.tokens[at..goal.end].iter().any(|it| it.is("least") || it.means("atleast"));
            let ends_in_count =
                self.line.tokens[goal.end - 1].number().is_some() && self.line.has_at(Sign::Killing, at) && !is_bound;
            if ends_in_count && !footing.has_target && self.opens_profile_at(goal.end) {
                continue;
            }
            let mut goal = Step { victim: victim_of(self.line, at, goal.end), ..goal.clone() };
            // In `chance to kill T12 with A6`, the target comes first.
            if !footing.has_attack && !leads_on && self.has_with_after(goal.end) && !self.is_versus(goal.end) {
                goal.goes_to = Some(Part::Target);
            }
            // `crit chance` is a goal wherever it stands. In `hit crit chance`, both words are.
            let cost = if goal.end > at + 1 { goal.cost - SIGNPOST } else { goal.cost };
            steps.extend(self.line.ends(Sign::Wanted, goal.end).map(|end| Step { end, cost, ..goal.clone() }));
            let cost = if footing.wants_goal || self.joins_a_goal(at) {
                goal.cost - SIGNPOST
            } else if self.ends_line(&goal) && footing.side == Part::Target && footing.has_attack {
                // In `… vs 2 dice, 3 hits` and `… 11 wounds, one shot?`, the last words are no longer the attack's.
                goal.cost + MOVED - SIGNPOST
            } else {
                goal.cost + MOVED + SIGNPOST
            };
            steps.push(Step { cost, ..goal });
        }
        steps
    }

    /// Whether `at` is that of the `a crit` in `5 damage and a crit`.
    fn joins_a_goal(&self, at: usize) -> bool {
        let is_of_damage = |and: usize| self.line.tokens[and].is("and") && self.line.tokens[and - 1].means("damage");
        !self.has_units() && at > 1 && is_of_damage(at - 1)
    }

    /// A weapon's damage is often said last, and is no goal for that.
    fn ends_line(&self, goal: &Step) -> bool {
        goal.end == self.line.tokens.len() && !self.line.tokens[goal.end - 1].means("damage")
    }

    /// Whether `goal` is only the number of `at least 2 crits`, which counts what follows it.
    fn is_only_a_count(&self, goal: &Step) -> bool {
        let (last, next) = (&self.line.tokens[goal.end - 1], self.line.tokens.get(goal.end));
        let is_noun = |step: &Step, part: Part| {
            let is_bare = |word: &Word| !word.has_numbers() && word.comparison().is_none() && !word.is_name();
            let mut words = step.pieces.iter().flat_map(Piece::words);
            !step.is_unit() && words.any(|word| is_bare(word) && (part == Part::Goal || word.is_key()))
        };
        let counts = |part: Part| self.words_of(goal.end, part).iter().any(|step| is_noun(step, part));
        (last.number().is_some() || last.is_any(&["+", "one"]))
            && next.is_some_and(|next| next.kind == Kind::Word && !next.is_slight && !next.is_any(&["a", "an"]))
            && !self.line.has_at(Sign::Killing, goal.end)
            && (counts(Part::Goal) || counts(Part::Attack))
    }
}
