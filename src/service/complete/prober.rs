//! Reads what a field could hold, a limited number of times.

use std::cell::Cell;

use crate::engine::Listing;
use crate::exact::Budget;
use crate::games::GAMES;
use crate::line::{Lexicon, Part};
use crate::query::Query;
use crate::read::{Library, Reader, Reading};
use crate::service::guided::{self, opened, part_of};

/// How many readings one keystroke gets. One in players' idiom costs far more than one in the manual's language.
const EXACT_READINGS: usize = 400;
const LOOSE_READINGS: usize = 24;

/// What the field that is being typed in is for.
pub enum Place {
    Line,
    /// A field of a game's own command, with what its first two hold.
    Guided {
        game: &'static Listing,
        field: Part,
        attack: String,
        target: String,
    },
    /// The target of these lines.
    TargetOf(String),
}

/// A field that holds one part of a line.
struct Slot {
    game: &'static Listing,
    field: Part,
    /// The line up to it.
    before: String,
}

/// Where the next word would stand.
pub struct Spot {
    /// The line so far, without any last word that needs more.
    pub fragment: Reading,
    pub game: &'static Listing,
    pub part: Part,
    /// Whether the line is in the manual's language.
    pub is_exact: bool,
    /// Whether it ends in a word such as `vs`, which opens `part`.
    pub follows_signpost: bool,
    /// Whether it ends in a number that has yet to say what it counts.
    pub follows_number: bool,
}

impl Spot {
    /// Whether `longer` is still of its game, has taken no further word for a label, and can be finished.
    pub fn goes_on_as(&self, longer: &Reading) -> bool {
        let is_as_labelled = self.is_exact || longer.query.label == self.fragment.query.label;
        // A goal ends a line, so it cannot wait for a stat that would have come before it.
        let is_out_of_reach = longer.query.goal.is_some() && longer.lack.is_some() && self.fragment.lack.is_none();
        longer.game().topic == self.game.topic && is_as_labelled && !is_out_of_reach
    }
}

pub struct Prober<'a> {
    pub reader: Reader<'a>,
    part: Option<Slot>,
    /// The most that the field can hold.
    room: usize,
    exact_left: Cell<usize>,
    loose_left: Cell<usize>,
}

impl<'a> Prober<'a> {
    pub fn new(place: &Place, library: &'a Library, budget: &'a Budget, room: usize) -> Self {
        let reader = Reader { library, budget };
        let read = |line: &str| reader.fragment(line).ok();
        let part = match place {
            Place::Line => None,
            &Place::Guided { game, field, ref attack, ref target } => {
                let line = guided::line(game, [attack, if field == Part::Goal { target } else { "" }, ""]);
                let earlier = if field == Part::Attack { None } else { read(&line) };
                let earlier = earlier.filter(|it| it.game().topic == game.topic && it.query.last_part() < field);
                Some(Slot { game, field, before: earlier.map_or(game.dialect.names[0].to_owned(), |it| body(&it)) })
            }
            Place::TargetOf(lines) => {
                let first = read(lines.split(';').next().unwrap_or(lines));
                let game = first.as_ref().map_or(GAMES[0], Reading::game);
                Some(Slot { game, field: Part::Target, before: first.map(|it| body(&it)).unwrap_or_default() })
            }
        };
        Self { reader, part, room, exact_left: EXACT_READINGS.into(), loose_left: LOOSE_READINGS.into() }
    }

    /// The part of a line that the field holds, if it holds only one.
    pub fn field(&self) -> Option<Part> {
        self.part.as_ref().map(|part| part.field)
    }

    pub fn game(&self) -> Option<&'static Listing> {
        self.part.as_ref().map(|part| part.game)
    }

    /// As much of a whole line as belongs in the field.
    pub fn part_of(&self, line: &str) -> Option<String> {
        match &self.part {
            Some(Slot { game, field, .. }) => part_of(*field, game, line),
            None => Some(line.to_owned()),
        }
    }

    pub fn has_room(&self, text: &str) -> bool {
        text.encode_utf16().count() <= self.room
    }

    /// The line that `text` in the field would make.
    fn line(&self, text: &str) -> String {
        match &self.part {
            None => text.to_owned(),
            Some(Slot { game, field: Part::Attack, .. }) => opened(Part::Attack, game, text),
            Some(Slot { before, .. }) if text.trim().is_empty() => before.clone(),
            Some(Slot { game, field, before }) => format!("{before} {}", opened(*field, game, text)),
        }
    }

    /// Whether the budget's supervisor still has time for more.
    fn is_wanted(&self) -> bool {
        self.reader.budget.hold(0, 0).is_ok()
    }

    /// Reads a whole line in the manual's language.
    pub fn exact_line(&self, line: &str) -> Option<Reading> {
        self.exact_left.set(self.exact_left.get().checked_sub(1).filter(|_| self.is_wanted())?);
        self.reader.exact(line).ok()
    }

    /// Reads the field as holding `text`, in the manual's language.
    pub fn exact(&self, text: &str) -> Option<Reading> {
        self.has_room(text).then(|| self.exact_line(&self.line(text)))?
    }

    /// Reads the field as holding `text`, as a player may type it.
    pub fn loose(&self, text: &str) -> Option<Reading> {
        self.exact(text).or_else(|| {
            self.loose_left
                .set(self.loose_left.get().checked_sub(1).filter(|_| self.has_room(text) && self.is_wanted())?);
            self.reader.fragment(&self.line(text)).ok()
        })
    }

    /// Whether `text`, which goes on from `spot`, reads.
    pub fn allows(&self, spot: &Spot, text: &str) -> bool {
        let read = if spot.is_exact { self.exact(text) } else { self.loose(text) };
        read.is_some_and(|read| spot.goes_on_as(&read))
    }

    /// Where a word after `head` would stand, if `head` reads as far as its last word.
    pub fn spot(&self, head: &str) -> Option<Spot> {
        if self.line(head).trim().is_empty() {
            return None;
        }
        if let Some(fragment) = self.exact(head) {
            return Some(self.at_end_of(fragment));
        }
        self.before_last_word(head, Self::exact)
            .or_else(|| self.loose(head).map(|fragment| self.at_end_of(fragment)))
            .or_else(|| self.before_last_word(head, Self::loose))
    }

    /// The spot after `head`, if that is a line and then a number or a word such as `vs`.
    fn before_last_word(&self, head: &str, read: fn(&Self, &str) -> Option<Reading>) -> Option<Spot> {
        let (stem, last) = head.trim_end().rsplit_once(' ').unwrap_or(("", head.trim_end()));
        if self.line(stem).trim().is_empty() {
            return None;
        }
        let spot = self.at_end_of(read(self, stem)?);
        if last.parse::<i32>().is_ok() {
            return Some(Spot { follows_number: true, ..spot });
        }
        // It leads to another part if that part's first word can follow it. A word that is half typed leads nowhere.
        let read = if head.ends_with(' ') { read } else { Self::exact };
        let parts = [Part::Target, Part::Goal, Part::Attack].into_iter();
        parts.filter(|part| *part >= spot.part).find_map(|part| {
            let probe = format!("{} {}", head.trim_end(), first_word(spot.game, part)?);
            let longer = read(self, &probe).filter(|longer| longer.query.label == spot.fragment.query.label)?;
            let longer = self.at_end_of(longer);
            (longer.part == part).then_some(Spot { follows_signpost: true, ..longer })
        })
    }

    fn at_end_of(&self, fragment: Reading) -> Spot {
        let (game, is_exact) = (fragment.game(), fragment.exact.is_some());
        let part = self.field().unwrap_or(Part::Attack).max(fragment.query.last_part());
        Spot { fragment, game, part, is_exact, follows_signpost: false, follows_number: false }
    }

    /// The whole question that `odds` would make of a line that seems to lack something.
    pub fn made_whole(&self, fragment: &Reading) -> Option<Reading> {
        fragment.lack.as_ref().and_then(|_| self.reader.line(&fragment.typed).ok())
    }
}

/// The line without its label.
pub fn body(fragment: &Reading) -> String {
    Query { label: None, ..fragment.query.clone() }.to_string()
}

/// What a part most often opens with.
pub fn first_word(game: &Listing, part: Part) -> Option<String> {
    let own = lexicon(game, part)?;
    // Where both sides take the same words, the table opens with an attacker's.
    if part == Part::Target && lexicon(game, Part::Attack).is_some_and(|attack| attack.title == own.title) {
        let target = game.examples.iter().find_map(|(line, _)| part_of(part, game, line))?;
        return target.split(',').next().map(str::to_owned);
    }
    own.entries().next().map(|entry| entry.example.clone())
}

/// The words for one part of a game's lines. Plain dice have such a table only for goals.
pub fn lexicon(game: &Listing, part: Part) -> Option<&'static Lexicon> {
    if let Some(lexicons) = game.tables() {
        return Some(lexicons[part as usize]);
    }
    (game.glossary)().into_iter().find_map(|chapter| chapter.lexicon).filter(|_| part == Part::Goal)
}
