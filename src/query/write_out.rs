//! From a query to its lineup.

use super::cost::Bill;
use super::element::{Count, Element, Fielded, Section, Shift};
use super::lineup::{LinedUp, Lineup};
use super::{Attack, Query};
use crate::line::{Cause, Kind, MAX_LINE_CHARS, Part, Refusal, Span, Token, quote, range};

const MAX_REPEATS: u32 = 1_000;
/// Bounds the work when presets and groups use others many times over.
const MOST_ELEMENTS: usize = 2 * MAX_LINE_CHARS;

impl Query {
    /// `cell` has the place of the number to take from each range; without one it is the first.
    pub fn lineup(&self, cell: &[usize]) -> Result<Lineup, Refusal> {
        self.written_out(cell, &mut { MOST_ELEMENTS })
    }

    fn written_out(&self, cell: &[usize], room: &mut usize) -> Result<Lineup, Refusal> {
        let lineup = Lineup::empty(self.dialect, self.edition);
        let mut writer = Writer { lineup, bill: Bill::default(), cell, room, open: 0, rounds: 1 };
        for attack in &self.attacks {
            writer.attack(attack)?;
        }
        // A cost alone makes no attack.
        if let ([only], [written]) = (&self.attacks[..], &writer.lineup.attacks[..])
            && !only.section.elements.is_empty()
            && written.section.elements.iter().all(|element| matches!(element, Element::Denial(_)))
        {
            writer.lineup.attacks.clear();
        }
        for (part, section) in self.sections().filter(|(part, _)| *part != Part::Attack) {
            writer.open(part, section.span)?;
            section.elements.iter().try_for_each(|element| writer.element(element, part, false))?;
        }
        let costs = writer.bill.settle(!writer.lineup.attacks.is_empty());
        Ok(Lineup { costs, ..writer.lineup })
    }
}

struct Writer<'a> {
    lineup: Lineup,
    bill: Bill,
    cell: &'a [usize],
    /// How many more elements may be written.
    room: &'a mut usize,
    /// The first of the attacks that the next word goes to. They are several beside a chain from a preset or a group.
    open: usize,
    /// How often that chain is made.
    rounds: u32,
}

impl Writer<'_> {
    fn is_beside_chain(&self) -> bool {
        self.lineup.attacks.len() > self.open + 1
    }

    fn pay(&mut self, elements: usize) -> Result<(), Refusal> {
        *self.room = self.room.checked_sub(elements).ok_or_else(too_long)?;
        Ok(())
    }

    fn attack(&mut self, attack: &Attack) -> Result<(), Refusal> {
        let span = attack.section.span;
        if attack.is_joined && has_several_units(&self.lineup.attacks[self.open..]) {
            return Err(joins_a_chain(span));
        }
        self.open = self.lineup.attacks.len();
        let (is_joined, name) = (attack.is_joined, attack.name.clone());
        let section = Section { elements: Vec::with_capacity(attack.section.elements.len()), span };
        self.lineup.attacks.push(LinedUp { repeat: 1, is_joined, name, section });
        attack.repeats.iter().try_for_each(|times| self.repeat(times.at(self.cell), times.span))?;
        let is_alone = attack.section.elements.iter().filter(|it| !matches!(it, Element::Cost(_))).count() == 1;
        attack.section.elements.iter().try_for_each(|element| self.element(element, Part::Attack, is_alone))
    }

    fn repeat(&mut self, times: i64, span: Span) -> Result<(), Refusal> {
        for attack in &mut self.lineup.attacks[self.open..] {
            let total = u32::try_from(times * i64::from(attack.repeat)).ok();
            attack.repeat = total.filter(|total| (1..=MAX_REPEATS).contains(total)).ok_or_else(|| {
                let fix = format!("Repeat it 1 to {MAX_REPEATS} times.");
                Cause::PastLimit.at(span, "An attack cannot be repeated that many times.", fix)
            })?;
        }
        Ok(())
    }

    /// Starts the target or the goal, of which a line has one each.
    fn open(&mut self, part: Part, span: Span) -> Result<(), Refusal> {
        let section = if part == Part::Target { &mut self.lineup.target } else { &mut self.lineup.goal };
        match section.replace(Section::empty(span)) {
            Some(_) => Err(part.is_there_twice(span)),
            None => Ok(()),
        }
    }

    /// `is_alone` says that nothing else is in its attack.
    fn element(&mut self, element: &Element, part: Part, is_alone: bool) -> Result<(), Refusal> {
        let cell = self.cell;
        let written = match element {
            Element::Cost(cost) => return self.bill.enter(cost, part, cell),
            Element::Preset(token, preset) => {
                let inside = |refusal| Refusal { span: Some(token.span), ..refusal };
                let lineup = preset.written_out(cell, self.room).map_err(inside)?;
                let name = quote(Token::spell(std::slice::from_ref(token)));
                return self.splice(Insert { lineup, name, span: token.span, is_alone }, part);
            }
            Element::Group(span, group) => {
                let (lineup, name) = (group.written_out(cell, self.room)?, "This group".to_owned());
                return self.splice(Insert { lineup, name, span: *span, is_alone }, part);
            }
            Element::Notation(token) if token.range.is_some() => {
                // A range's sign is written with its number.
                let tokens =
                    if token.number().is_some() { range::at_cell(std::slice::from_ref(token), cell) } else { vec![] };
                let has_sign = token.range.as_ref().is_some_and(|range| range.is_signed || range.values[0] < 0);
                let glued =
                    |(place, own): (usize, Token)| Token { glued: own.glued && (place > 0 || !has_sign), ..own };
                return tokens
                    .into_iter()
                    .enumerate()
                    .map(glued)
                    .try_for_each(|it| self.push(part, Element::Notation(it)));
            }
            Element::Word(word) => Element::Word(word.at_cell(cell)?),
            Element::Shift(shift) => Element::Shift(Shift { by: shift.by.at_cell(cell)?, ..*shift }),
            Element::Unit(unit) => {
                let size = unit.size.as_ref().map(|size| Count { span: size.span, ..Count::fixed(size.at(cell)) });
                Element::Unit(Fielded { size, ..unit.clone() })
            }
            Element::Notation(_) | Element::Denial(_) => element.clone(),
        };
        self.push(part, written)
    }

    fn push(&mut self, part: Part, element: Element) -> Result<(), Refusal> {
        self.pay(if part == Part::Attack { self.lineup.attacks.len() - self.open } else { 1 })?;
        match part {
            Part::Attack => {
                let Some((first, later)) = self.lineup.attacks[self.open..].split_first_mut() else { return Ok(()) };
                for (place, attack) in (1..).zip(later) {
                    attack.section.push(echoed(&element, place));
                }
                first.section.push(element);
            }
            Part::Target => self.lineup.target.get_or_insert_default().push(element),
            Part::Goal => self.lineup.goal.get_or_insert_default().push(element),
        }
        Ok(())
    }

    fn splice(&mut self, insert: Insert, part: Part) -> Result<(), Refusal> {
        insert.check(part, self.is_beside_chain())?;
        let last_repeat = self.lineup.attacks.last().map_or(1, |attack| attack.repeat);
        self.bill.inherit(&insert.lineup, part, if self.is_beside_chain() { self.rounds } else { last_repeat });
        match &insert.lineup.attacks[..] {
            [] => {}
            [only] => {
                if part == Part::Attack {
                    self.repeat(only.repeat.into(), insert.span)?;
                    for attack in self.lineup.attacks[self.open..].iter_mut().filter(|attack| attack.name.is_none()) {
                        attack.name.clone_from(&only.name);
                    }
                }
                insert.fenced(&only.section).try_for_each(|element| self.push(part, element))?;
            }
            _ => self.write_chain(&insert)?,
        }
        for (own, section) in [(Part::Target, &insert.lineup.target), (Part::Goal, &insert.lineup.goal)] {
            let Some(section) = section else { continue };
            if own != part {
                self.open(own, insert.span)?;
            }
            insert.fenced(section).try_for_each(|element| self.push(own, element))?;
        }
        Ok(())
    }

    /// Puts a chain in place of the attack being written, as often as that is repeated. The words that it has so far go
    /// to each attack of the chain.
    fn write_chain(&mut self, insert: &Insert) -> Result<(), Refusal> {
        let (chain, beside) = (&insert.lineup.attacks, self.lineup.attacks.pop().expect("an attack is being written"));
        if beside.is_joined && has_several_units(chain) {
            return Err(joins_a_chain(insert.span));
        }
        self.rounds = beside.repeat;
        for (place, attack) in (0..beside.repeat).flat_map(|_| chain).enumerate() {
            let echoes = beside.section.elements.iter().map(|element| echoed(element, place));
            let mut section = Section::of(echoes.chain(insert.fenced(&attack.section)));
            section.span = if section.span.is_empty() { insert.span } else { section.span };
            self.pay(1 + section.elements.len())?;
            let (is_joined, name) = (beside.is_joined || attack.is_joined, beside.name.clone().or(attack.name.clone()));
            self.lineup.attacks.push(LinedUp { repeat: attack.repeat, is_joined, name, section });
        }
        Ok(())
    }
}

/// A preset or a group, with where it stands.
struct Insert {
    lineup: Lineup,
    /// How a refusal names it.
    name: String,
    span: Span,
    /// Whether nothing else is in its attack.
    is_alone: bool,
}

impl Insert {
    fn check(&self, part: Part, is_beside_chain: bool) -> Result<(), Refusal> {
        let Lineup { attacks, target, dialect, .. } = &self.lineup;
        let is_several = attacks.len() > 1 || attacks.iter().any(|attack| attack.repeat > 1);
        let is_whole = is_several || (!attacks.is_empty() && target.is_some());
        let (problem, fix) = if is_whole && part != Part::Attack {
            ("is a whole line.", "Use it before `vs` and `for`, or save its target as a preset of its own.")
        } else if is_whole && dialect.is_plain_dice() && !self.is_alone {
            ("is more than one sum, so it cannot be part of one.", "Use it alone, or after `then`.")
        } else if attacks.len() > 1 && is_beside_chain {
            ("is a chain of attacks, beside another.", "Put `then` between them.")
        } else {
            return Ok(());
        };
        Err(Cause::Unreadable.at(self.span, format!("{} {problem}", self.name), fix))
    }

    /// The elements of `section`. Notation stands between marks that keep it apart from what is beside it.
    fn fenced(&self, section: &Section) -> impl Iterator<Item = Element> {
        let [enter, leave] = [(Kind::Enter, "("), (Kind::Leave, ")")].map(|(kind, text)| {
            self.lineup.dialect.is_plain_dice().then(|| Element::Notation(Token::new(kind, text, self.span)))
        });
        enter.into_iter().chain(section.elements.iter().cloned()).chain(leave)
    }
}

/// `element`, as it goes to the attack at `place` in a chain.
fn echoed(element: &Element, place: usize) -> Element {
    let mut copy = element.clone();
    if let Element::Word(word) = &mut copy {
        word.is_echo |= place > 0;
    }
    copy
}

fn has_several_units(attacks: &[LinedUp]) -> bool {
    attacks.iter().skip(1).any(|attack| !attack.is_joined)
}

fn joins_a_chain(span: Span) -> Refusal {
    let problem = "`plus` joins the weapons of one unit, but here it joins several units that fire in turn.";
    Cause::Impossible.at(span, problem, "Write `then` in its place.")
}

pub fn too_long() -> Refusal {
    let problem = "With its presets and repeated groups written out, the line is too long.";
    Cause::PastLimit.because(problem, "Use fewer.")
}
