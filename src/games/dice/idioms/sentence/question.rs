//! What a sentence asks: all of it that is neither dice nor fact.
//!
//! ```text
//! question = clause {("and" | "or") clause}
//! clause   = {lead} (what is asked of the faces | values)
//! ```

use super::ask::{Ask, Count};
use super::cursor::Cursor;
use super::facts::Fact;
use super::patterns::about_faces;
use super::pieces::{Item, Piece};
use super::values::Values;
use super::vocabulary::LINKS;
use crate::line::{Formula, Relation};

const MOST_CLAUSES: usize = 8;
/// Words that some other step looks for, or that only name what the line has anyway.
const IDLE: &str = "together|damage|hp|ac|dc|target|skill|pool|coin|explained|row|any|vs|attack|kill|win|inches|'too";
const RELATIONS: &[(&str, Relation)] =
    &[(">=", Relation::AtLeast), (">", Relation::Above), ("<=", Relation::AtMost), ("<", Relation::Below)];

#[derive(Debug, Clone)]
pub struct Question {
    pub asks: Formula<Ask>,
    pub leads: Leads,
}

/// What the words before some values say of them.
#[derive(Debug, Clone, Copy, Default)]
pub struct Leads {
    /// Without `chance of`, they may only describe the roll, as the `5+` of `6 dice 5+` does.
    pub is_asked: bool,
    pub is_needed: bool,
    pub is_to_beat: bool,
    /// Whether any word says that they are a result.
    pub is_result: bool,
    pub is_damage: bool,
    is_total: bool,
    is_denied: bool,
    is_counted: bool,
}

#[derive(Debug, Default)]
pub struct Asked {
    pub questions: Vec<Question>,
    pub wants_chance: bool,
    pub wants_mean: bool,
    pub says_total: bool,
    /// Whether it asks for success, or for failure, with no word of what that takes.
    pub succeeds: bool,
    pub fails: bool,
    pub counts_failures: bool,
    pub counts_successes: bool,
    /// The `under` of `roll under`, which has no number of its own.
    pub relation: Option<Relation>,
}

impl Question {
    pub fn needing(ask: Ask) -> Self {
        Self { asks: Formula::Part(ask), leads: Leads { is_needed: true, is_result: true, ..Leads::default() } }
    }

    pub fn only_ask(&self) -> Option<&Ask> {
        if let Formula::Part(ask) = &self.asks { Some(ask) } else { None }
    }
}

#[derive(Default)]
struct Reader {
    asked: Asked,
    leads: Leads,
    /// Whether `or` or `and` has come since the last clause, with nothing that opens another question.
    joins_by_or: Option<bool>,
    follows_clause: bool,
    clauses: usize,
}

impl Asked {
    /// `None` if some piece has no place in it.
    pub fn read(pieces: &[Piece]) -> Option<Self> {
        let (mut reader, mut cursor) = (Reader::default(), Cursor { pieces, at: 0 });
        while cursor.peek().is_some() {
            match cursor.attempt(|cursor| ask(cursor, &mut reader.leads)) {
                Some(ask) => reader.add(ask)?,
                None => reader.hear(&mut cursor)?,
            }
        }
        reader.is_settled().then_some(reader.asked)
    }
}

impl Reader {
    fn is_settled(&self) -> bool {
        !self.leads.is_denied && self.joins_by_or != Some(true)
    }

    fn add(&mut self, ask: Ask) -> Option<()> {
        let leads = self.leads;
        self.leads = Leads { is_asked: leads.is_asked, ..Leads::default() };
        self.clauses += 1;
        let joint = self.joins_by_or.take();
        // In `the chance of a miss, so 6 or less`, the number says what a miss is.
        let is_ceiling =
            matches!(&ask, Ask::Values(it) if it.as_comparison().is_some_and(|it| it.wants_high() == Some(false)));
        if is_ceiling && !leads.is_needed && !leads.is_asked && self.asked.wants_chance {
            self.asked.fails = false;
        }
        let is_apart = |ask: &Ask| matches!(ask, Ask::EachDie(_) | Ask::Dice(_));
        let is_count = |ask: &Ask| matches!(ask, Ask::Successes(_) | Ask::Failures(_));
        let goes_with = |last: &&mut Question| {
            last.asks.parts().iter().all(|own| !is_apart(own) && !is_apart(&ask) && is_count(own) == is_count(&ask))
        };
        let last = self.asked.questions.last_mut().filter(goes_with);
        let asks = if leads.is_denied { Formula::Part(ask).negated() } else { Formula::Part(ask) };
        self.follows_clause = true;
        match (last, joint) {
            _ if self.clauses > MOST_CLAUSES => return None,
            // In `need 12 and no 1s`, a 13 may do too.
            (Some(last), Some(false))
                if last.leads.is_needed
                    && matches!(last.only_ask(), Some(Ask::Values(it)) if it.is_bare && !it.has_article) =>
            {
                return None;
            }
            (Some(last), Some(is_or)) => last.asks = joined(&last.asks, asks, is_or)?,
            (None, Some(true)) => return None,
            _ => self.asked.questions.push(Question { asks, leads }),
        }
        Some(())
    }

    /// Takes a piece that opens no clause.
    fn hear(&mut self, cursor: &mut Cursor) -> Option<()> {
        let piece = cursor.peek()?;
        let before = *cursor;
        cursor.at += 1;
        let word = match &piece.item {
            Item::Word(word) => *word,
            Item::Sum(_) => {
                // `A d6 or a d8` is for the roll to settle.
                self.joins_by_or.take_if(|_| before.follows("or"));
                return Some(());
            }
            Item::Fact(fact) => {
                if matches!(fact, Fact::Test(_) | Fact::Stage(_) | Fact::Stages(_)) {
                    self.leads.is_counted = false;
                }
                if matches!(fact, Fact::Test(_) | Fact::Stage(_) | Fact::Target(..) | Fact::ArmourClass(_)) {
                    (self.leads.is_needed, self.leads.is_to_beat) = (false, false);
                }
                return Some(());
            }
            Item::Number(_) | Item::Dice(_) => return None,
        };
        match word {
            "," if piece.is("'(|':") && self.leads.is_asked => {}
            "," | "chance" | "percent" => {
                let is_chance = word != ",";
                // `the chance that I never get one`.
                if self.leads.is_denied && self.leads.is_asked && before.follows("'get|'never|'dont") {
                    (self.leads.is_denied, self.asked.fails) = (false, true);
                }
                self.is_settled().then_some(())?;
                self.asked.wants_chance |= is_chance;
                self.asked.counts_successes |= self.leads.is_counted;
                if self.leads.is_to_beat {
                    self.asked.relation.get_or_insert(Relation::AtLeast);
                }
                self.leads = Leads { is_asked: is_chance, is_result: is_chance, ..Leads::default() };
                self.joins_by_or = None;
                self.follows_clause &= !is_chance;
            }
            "and" if self.follows_clause => self.joins_by_or = Some(false),
            "or" => self.joins_by_or = Some(true),
            "need" => {
                self.joins_by_or.take_if(|is_or| !*is_or);
                (self.leads.is_needed, self.leads.is_result, self.follows_clause) = (true, true, false);
            }
            "beat" => (self.leads.is_to_beat, self.leads.is_result, self.asked.succeeds) = (true, true, true),
            // `they say you can't get over 15` is a claim, and may not be what is asked.
            "not" if piece.is("'cant|'cannot") && !self.leads.is_asked => return None,
            "not" | "no"
                if !self.leads.is_denied && (word == "not" || piece.is("'neither") || cursor.sees("'take")) =>
            {
                self.leads.is_denied = true
            }
            "total" | "points" => {
                (self.leads.is_total, self.leads.is_result, self.asked.says_total) = (true, true, true)
            }
            // In `chance that the average is even`, it is the dice that are averaged.
            "mean" if self.leads.is_asked && !before.follows("and") => return None,
            "mean" => self.asked.wants_mean = true,
            "howmany" if !cursor.sees("roll") && (cursor.sees("mean") || !cursor.ahead(1).sees("need|to|for")) => {
                (self.leads.is_counted, self.asked.wants_mean) = (true, true)
            }
            "hit" | "kill" | "damage" | "hp" if self.leads.is_counted => {
                self.asked.counts_successes |= word == "hit" || word == "kill";
                self.leads.is_counted = false;
            }
            "miss" if self.leads.is_counted || (self.asked.wants_mean && !self.leads.is_asked) => {
                (self.asked.counts_failures, self.leads.is_counted) = (true, false);
            }
            "hit" | "kill" | "win" | "miss" | "lose" | "survive" => self.hear_outcome(word, cursor)?,
            "bonus" if piece.is("'stat") && self.asked.wants_mean => {}
            // To `take an 8` is to roll one.
            "keep" if piece.is("'take|'takes|'taking") && Values::read(&mut { *cursor }).is_some() => {
                self.leads.is_result = true
            }
            // The number of `roll that or under` has been said.
            "orless" if before.follows("roll|is|need") => {
                self.asked.relation.replace(Relation::AtMost).is_none().then_some(())?
            }
            "bonus" | "penalty" => {
                let beside = [before.last(), cursor.peek(), cursor.ahead(1).peek()];
                let sum =
                    beside.into_iter().flatten().filter_map(Piece::sum).find(|sum| sum.is_signed || sum.bonus != 0)?;
                (word == "bonus" || sum.bonus < 0 || sum.dice.iter().any(|(_, is_taken_off)| *is_taken_off))
                    .then_some(())?;
            }
            "for" if cursor.sees_number() => {
                (self.leads.is_asked, self.leads.is_result) = (!self.leads.is_needed, true)
            }
            // `3d6 straight` is no straight if something else is asked.
            "straight" if cursor.sees_sum() || before.last().is_some_and(|it| it.sum().is_some()) => {
                self.asked.succeeds = true
            }
            "again" if before.follows("roll") => return None,
            "both" if cursor.sees("die|roll") || cursor.sees_sum() => {}
            // The unknown of `P(X > 7)`.
            "x" if piece.is("'x") && piece.token.capitals == 1 && !cursor.sees_number() && !cursor.sees_sum() => {}
            "is" | "roll" | "for" | "of" | "to" | "on" => self.leads.is_result = true,
            _ if piece.is(LINKS) || piece.is(IDLE) => {}
            _ => {
                let relation = RELATIONS.iter().find(|(symbol, _)| piece.is(symbol))?.1;
                self.asked.relation.replace(relation).is_none().then_some(())?;
            }
        }
        Some(())
    }

    /// `chance I fail`, `will it hit`, `need 8 to win`.
    fn hear_outcome(&mut self, word: &str, cursor: &mut Cursor) -> Option<()> {
        let is_bad = matches!(word, "miss" | "lose" | "survive");
        if word == "miss" && !self.leads.is_denied {
            let mut ahead = *cursor;
            if let Some(Ask::Dice(count)) = ahead.attempt(failed_count) {
                *cursor = ahead;
                return self.add(Ask::Failures(count));
            }
        }
        // `A miss (6 or less)` and `losing 5 or more` say what they mean.
        let is_explained = (cursor.sees("'(") && cursor.ahead(1).sees_number())
            || (word == "lose" && Values::read(&mut { *cursor }).is_some());
        if is_explained {
            return Some(());
        }
        let is_last = cursor.pieces[cursor.at..]
            .iter()
            .all(|piece| !matches!(piece.item, Item::Word(_)) || piece.is(LINKS) || piece.is(IDLE));
        let is_question = self.leads.is_asked || is_last || cursor.sees("chance|percent") || cursor.at == 1;
        if is_bad != std::mem::take(&mut self.leads.is_denied) {
            (is_question && !self.asked.fails).then_some(())?;
            self.asked.fails = true;
        } else {
            self.asked.succeeds |= is_question && !self.asked.wants_mean;
            self.asked.counts_successes |= word == "hit" && self.asked.wants_mean && cursor.follows("'hits|'successes");
            self.leads.is_needed |= word == "hit" && cursor.is_adjacent() && (cursor.sees("a") || cursor.sees_number());
            self.leads.is_result = true;
        }
        Some(())
    }
}

/// The `at least one` of `failing at least one`.
fn failed_count(cursor: &mut Cursor) -> Option<Ask> {
    let count = match cursor.take_from(&[("all|both", Some(())), ("no", None)]) {
        Some(Some(())) => cursor.number().map_or(Count::All, Count::at_least),
        Some(None) => Count::none(),
        None if cursor.take("any") => Count::at_least(1),
        None => Count::Of(Values::read(cursor).filter(|it| !it.has_article && !it.is_plural)?.or_more()),
    };
    cursor.take("times");
    Some(Ask::Dice(count))
}

/// Speech has no rule for how far a `not` reaches, or for `and` beside `or`. `A 6 and a 6` is two dice.
fn joined(earlier: &Formula<Ask>, next: Formula<Ask>, is_or: bool) -> Option<Formula<Ask>> {
    let is_in_doubt = match earlier {
        Formula::Not(_) | Formula::All(_) => is_or,
        Formula::Any(_) => !is_or,
        Formula::Part(_) => false,
    };
    if is_in_doubt || next.parts().iter().any(|ask| earlier.parts().contains(ask)) {
        return None;
    }
    Some(if is_or { Formula::any([earlier.clone(), next]) } else { Formula::all([earlier.clone(), next]) })
}

fn ask(cursor: &mut Cursor, leads: &mut Leads) -> Option<Ask> {
    if leads.is_counted {
        let faces = Values::read_faces(cursor)?;
        (leads.is_counted, leads.is_result) = (false, true);
        return Some(Ask::EachDie(if std::mem::take(&mut leads.is_denied) { faces.negated() } else { faces }));
    }
    if !leads.is_total
        && let Some(ask) = about_faces(cursor, leads.is_asked || leads.is_needed || cursor.follows("roll"))
    {
        return Some(ask);
    }
    if cursor.take("crit") {
        return Some(Ask::Criticals(Count::at_least(1)));
    }
    let (follows_on, follows_is) = (cursor.follows("on"), cursor.follows("'is"));
    let values = Values::read(cursor).filter(|_| !cursor.sees("thing|attack|hp|again|x"))?;
    // `On 4s` is 4 or more.
    let is_a_test = leads.is_needed || (!leads.is_asked && (follows_on || !values.is_bare));
    if values.is_plural && !leads.is_denied && is_a_test {
        return Some(Ask::EachDie(values.or_more()));
    }
    leads.is_result |=
        !values.is_bare || values.has_article || cursor.sees("on|with|of|or|total|points|damage|in|'for");
    // `His armour is 17` states something, and asks nothing.
    if follows_is && values.is_bare && !values.has_article && !(leads.is_asked || leads.is_needed || leads.is_total) {
        leads.is_result = false;
    }
    // `The 12 that I need`.
    leads.is_needed |= cursor.sees("need") && cursor.ahead(1).sees(",|kill|for")
        || cursor.sees("need") && cursor.ahead(2).sees("kill|win|hit");
    leads.is_damage =
        cursor.sees("damage|hp") || cursor.follows("damage") || (cursor.sees("of") && cursor.ahead(1).sees("damage"));
    Some(if leads.is_total || leads.is_damage { Ask::Total(values) } else { Ask::Values(values) })
}
