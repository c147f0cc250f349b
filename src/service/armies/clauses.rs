//! From what a player types for `army adjust` to what is stored.

use std::sync::Arc;

use crate::engine::Listing;
use crate::games::datasheet_of;
use crate::line::{Cause, Part, Refusal, Token, Word, lex, one_line, quote};
use crate::read::{Library, Reader};
use crate::units::ability::{Condition, Covers, Effect, Role};
use crate::units::stored::Adjustment;
use crate::units::{List, Pick};

/// The ways to say each scope, after the words that it is for.
const MELEE: [&str; 5] = ["in melee", "in combat", "when fighting", "in the fight phase", "melee only"];
const RANGED: [&str; 6] =
    ["in shooting", "when shooting", "shooting", "at range", "in the shooting phase", "ranged only"];
const ALONE: [&str; 4] = ["alone", "itself only", "leader only", "only"];

/// What stands between the commas of an adjustment. `vs` and `led by` need none before them.
pub enum Clause {
    Words(String),
    Versus,
    LedBy(String),
    Clear,
}

/// Reads the clauses of an adjustment to some units of one list.
pub struct Adjuster<'a> {
    pub game: (&'static Listing, usize),
    pub list: &'a Arc<List>,
    /// The places of the units.
    pub places: Vec<usize>,
    pub reader: Reader<'a>,
}

impl Adjuster<'_> {
    pub fn clauses(&self, typed: &str) -> Result<Vec<Clause>, Refusal> {
        let tokens = lex(typed).map_err(|refusal| Refusal { span: None, ..refusal })?.tokens;
        let text = |tokens: &[Token]| tokens[0].span.to(tokens[tokens.len() - 1].span).of(typed).to_lowercase();
        let mut clauses = Vec::new();
        for run in tokens.split(|token| token.is(",")).filter(|run| !run.is_empty()) {
            // In `reroll hits vs vehicles`, what follows `vs` is a scope.
            let is_scoped = !self.scope(&text(run)).1.is_empty();
            for run in run.chunk_by(|last, next| is_scoped || (!last.is("vs") && !next.is_any(&["vs", "led"]))) {
                clauses.push(match run {
                    [only] if only.is("vs") => Clause::Versus,
                    [only] if only.is_any(&["clear", "none", "reset"]) => Clause::Clear,
                    [led, by, _, ..] if led.is("led") && by.is("by") => Clause::LedBy(text(&run[2..])),
                    _ => Clause::Words(text(run)),
                });
            }
        }
        Ok(clauses)
    }

    /// Adds one clause to `adjustment`. After `vs` it `is_target`'s, as is any other that is no attack's.
    pub fn add(&self, typed: &str, is_target: bool, adjustment: &mut Adjustment) -> Result<(), Refusal> {
        // A penalty, such as `-1 to hit`, is far more often a defence than a handicap.
        let parts: &[Part] = match is_target {
            true => &[Part::Target],
            false if typed.starts_with('-') => &[Part::Target, Part::Attack],
            false => &[Part::Attack, Part::Target],
        };
        let (alone, unscoped) = match strip_ending(typed, &ALONE)
            .filter(|_| strip_ending(typed, &[&MELEE[..], &RANGED].concat()).is_none())
        {
            Some(rest) => (true, rest),
            None => (false, typed),
        };
        let (words, when) = self.scope(unscoped);
        let covers = if alone { Covers::Owner } else { Covers::Unit };
        if self.add_named(words, parts, &when, adjustment) {
            return Ok(());
        }
        let Some((part, spelled, words)) = parts.iter().find_map(|&part| self.words(words, part)) else {
            let fix = "Use the words of a line or the name of an ability, split by commas, as in `reroll hits, 5+++`; or `clear`.";
            return Err(Cause::Unreadable.because(format!("I cannot add {} to a unit.", quote(typed)), fix));
        };
        if when.is_empty() && !alone {
            if part == Part::Target { &mut adjustment.target } else { &mut adjustment.attack }.push(spelled);
            return Ok(());
        }
        if words.is_empty() {
            return Err(Cause::Impossible
                .because(format!("{} holds always or not at all.", quote(spelled)), "Leave out its scope."));
        }
        let side = if part == Part::Target { Role::Target } else { Role::Attacker };
        let effect =
            |word: &Word| Effect { covers: covers.clone(), ..Effect::giving(side, word.to_string(), when.clone()) };
        adjustment.scoped.extend(words.iter().map(effect));
        Ok(())
    }

    /// The words before the scopes that `typed` ends in, and those.
    fn scope<'t>(&self, typed: &'t str) -> (&'t str, Vec<Condition<String>>) {
        let phases = [(&MELEE[..], Condition::Melee), (&RANGED[..], Condition::Ranged)];
        let phase = phases.into_iter().find_map(|(endings, phase)| Some((strip_ending(typed, endings)?, phase)));
        let against = || {
            let (words, keywords) = typed.rsplit_once(" vs ").or(typed.rsplit_once(" against "))?;
            Some((words, Condition::Against(self.keywords(keywords)?)))
        };
        match phase.or_else(against).filter(|_| datasheet_of(self.game.0).is_some()) {
            Some((words, condition)) => {
                let (words, mut when) = self.scope(words);
                when.push(condition);
                (words, when)
            }
            None => (typed, Vec::new()),
        }
    }

    /// Those of `vehicles or monsters`.
    fn keywords(&self, typed: &str) -> Option<Vec<String>> {
        let sheet = datasheet_of(self.game.0)?;
        let keyword =
            |name: &str| (sheet.keywords_in)(&self.game.0.word(Part::Target, name)?).first().map(|it| (*it).to_owned());
        typed.split([' ', '/']).filter(|word| !["or", "and", ""].contains(word)).map(keyword).collect()
    }

    /// Says whether `typed` is an ability's name or a word for one weapon, which it then adds.
    fn add_named(&self, typed: &str, parts: &[Part], when: &[Condition<String>], adjustment: &mut Adjustment) -> bool {
        for (&place, &part) in self.places.iter().flat_map(|place| parts.iter().map(move |part| (place, part))) {
            let beside_unit =
                self.reader.side(&format!("{}, {typed}", self.list.full_handle(place)), part, Some(self.game));
            let Some(query) = beside_unit.ok().map(|reading| reading.query).filter(|it| it.elements().len() == 1)
            else {
                continue;
            };
            let Some(unit) = query.units().next() else { continue };
            match (&unit.switches[..], &unit.picks[..]) {
                ([switch], []) if when.is_empty() => adjustment.switches.push(switch.clone()),
                ([], [Pick::On(weapon, word)]) => {
                    let when = [when, &[Condition::WeaponIs(vec![weapon.clone()])]].concat();
                    adjustment.scoped.push(Effect::giving(Role::Attacker, word.to_string(), when));
                }
                _ => continue,
            }
            return true;
        }
        false
    }

    /// How `typed` is stored if it is only words of `part`, and those words unless it is more than they say.
    fn words(&self, typed: &str, part: Part) -> Option<(Part, String, Vec<Word>)> {
        let reading = Reader { library: &Library::default(), ..self.reader }.side(typed, part, Some(self.game)).ok()?;
        let query = &reading.query;
        let [(own, section)] = query.sections().collect::<Vec<_>>()[..] else { return None };
        let is_plain = query.attacks.iter().all(|it| it.repeats.is_empty() && it.name.is_none());
        if own != part
            || !is_plain
            || query.label.is_some()
            || !query.ranges.is_empty()
            || *query.dialect != self.game.0.dialect
        {
            return None;
        }
        // The sign of `+1 hull` is no part of its word.
        let is_signed = typed.starts_with('+') && reading.exact.is_some();
        let spelled = if is_signed { one_line(typed) } else { section.spelled(part) };
        let words: Vec<Word> = section.words().cloned().collect();
        let says_all = words.len() == section.elements.len() && (!is_signed || words.iter().all(Word::is_signed));
        (!spelled.is_empty()).then(|| (part, spelled, if says_all { words } else { Vec::new() }))
    }
}

fn strip_ending<'t>(typed: &'t str, endings: &[&str]) -> Option<&'t str> {
    endings.iter().find_map(|ending| typed.strip_suffix(ending)?.strip_suffix(' '))
}
