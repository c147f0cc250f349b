//! Which of the words that were found a path may step over, and at what cost.

use super::Survey;
use crate::line::{Part, Source, Token, stem};
use crate::query::Element;
use crate::read::lattice::everyday::Sign;
use crate::read::lattice::footing::Footing;
use crate::read::lattice::step::{MOVED, Piece, SIGNPOST, Step, WORD};

impl Survey<'_> {
    /// The steps over a word that starts at `at`.
    pub fn steps(&self, at: usize, footing: Footing) -> Vec<Step> {
        let mut steps = self.goals(at, footing);
        steps.extend(self.named_again(at, footing));
        // What follows `chance of` in mid-line is a goal, even if it could be a token or a face.
        if footing.wants_goal && footing.has_words() {
            return steps;
        }
        let surcharge = if footing.wants_goal { 2 * SIGNPOST } else { 0 };
        // In `we both have focus 3 attack 2 defence`, the numbers are no longer both sides'.
        let follows_word = || (at.saturating_sub(3)..at).any(|start| self.word_ends(start).any(|end| end == at));
        if footing.is_for_both && !(self.line.tokens[at].number().is_some() && follows_word()) {
            let [attacks, targets, _] = &self.words[at];
            for attack in attacks {
                let alike = targets.iter().filter(|target| target.end == attack.end);
                steps.extend(alike.map(|target| Step { cost: attack.cost, ..attack.followed_by(target) }));
            }
            return steps;
        }
        let own = || self.words[at][footing.side as usize].iter().filter(|word| footing.allows(word));
        for word in own().filter(|word| (footing.is_fresh || !word.only_first) && !self.is_asked_for(at, word)) {
            let sizes_target = footing.side == Part::Attack && self.sizes_target(at, word.end, footing);
            let surcharge = surcharge + if sizes_target { 2 * MOVED } else { 0 };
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
            // `… vs T10, 2 models` counts the target.
            if is_past_attack && fits_here && word.pieces.iter().any(|piece| matches!(piece, Piece::Models(_))) {
                continue;
            }
            let mut moved = Step { cost: word.cost + surcharge + MOVED + u32::from(fits_here), ..word.clone() };
            moved.is_moved = fits_here;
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
                // But `cover, 4 attacks` may go on with the attack.
                if !footing.has_attack
                    && !word.pieces.iter().flat_map(Piece::words).any(|it| it.has_numbers() || it.is_key())
                {
                    steps.push(Step { cost: moved.cost + SIGNPOST, ..moved.clone() });
                }
                moved.goes_to = Some(other_side);
            }
            steps.push(moved);
        }
        if footing.side == Part::Attack {
            steps.extend_from_slice(&self.counts[at]);
        }
        // In `my boyz need a 9 to charge`, the unit only makes the roll.
        if self.has_units() && at > 0 && self.line.tokens[at - 1].is_any(&["my", "his", "her", "the"]) {
            let unit = self.words[at][Part::Target as usize].iter().rfind(|word| word.is_unit());
            steps.extend(unit.map(|unit| Step::bringing(Piece::Dice(Vec::new()), unit.end, WORD + MOVED)));
        }
        steps
    }

    /// Whether the tokens from `at` to `end` count models that are the target's: `10 models, T3`, `A20 … on 10 models`.
    fn sizes_target(&self, at: usize, end: usize, footing: Footing) -> bool {
        let tokens = &self.line.tokens;
        let next = end + usize::from(tokens.get(end).is_some_and(|it| it.is(",")));
        let is_led = |before: &Token| before.is_any(&["on", "to", "unit"]);
        let follows_attack =
            footing.has_key(Part::Attack) && tokens[..at].iter().rfind(|it| !it.is("of")).is_some_and(is_led);
        (tokens[end - 1].means("model") || tokens[end - 1].is("models"))
            && self.words_of(at, Part::Target).iter().any(|step| step.end == end)
            && (self.opens_targets_own_stat(next) || follows_attack)
    }

    /// Whether `word` is the `2 blanks` of `chance of 2 blanks on 4 dice` or of `need 2 blanks`, which are not rolled yet.
    fn is_asked_for(&self, at: usize, word: &Step) -> bool {
        let leads_to_dice = self.line.tokens.get(word.end).is_some_and(|next| next.is_any(&["on", "from"]))
            && self.has_key_at(word.end + 1, Part::Attack)
            && self.line.tokens[word.end + 1].number().is_some();
        let is_faces = word.pieces.iter().any(Piece::is_key) && !word.is_name_in(Part::Attack);
        let lead = self.line.tokens[..at].iter().rfind(|it| !it.is_any(&["a", "an"]));
        let is_needed = lead.is_some_and(|it| it.is_any(&["need", "needs", "needing", "want"]))
            && ["crit", "hit", "accuracy", "blank"].contains(&&*stem(&self.line.tokens[word.end - 1].text))
            && is_faces;
        is_needed || (leads_to_dice && is_faces && !self.has_units() && self.line.is_in_clause_of(Sign::Chance, at))
    }

    /// The steps over a unit that the question names again: `… vs 10 orks T5, how many orks die`.
    fn named_again(&self, at: usize, footing: Footing) -> Vec<Step> {
        let tokens = &self.line.tokens;
        let follows = |signs: &[Sign]| signs.iter().any(|&sign| self.line.is_in_clause_of(sign, at));
        // `how many orks die to …` may name them before their stats.
        if !footing.has_words() && at > 0 && tokens[at - 1].is("many") {
            let units = self.words_of(at, Part::Target).iter().filter(|step| step.is_unit() && !step.needs_list());
            return units.map(|unit| Step::passing(unit.end, WORD + 2 * MOVED)).collect();
        }
        if !footing.has_attack || !footing.has_target || !follows(&[Sign::Average, Sign::Wanting, Sign::Killing]) {
            return Vec::new();
        }
        let is_said_before =
            |end: usize| tokens[..at].iter().any(|earlier| stem(&earlier.text) == stem(&tokens[end - 1].text));
        let units = self.words[at].iter().flatten().filter(|step| step.is_unit() && tokens[at].number().is_none());
        let again = units.filter(|unit| is_said_before(unit.end) || !unit.needs_list() && self.asks_only_for_mean);
        again.map(|unit| Step::passing(unit.end, WORD - SIGNPOST)).collect()
    }
}
