//! Puts what the steps of a path bring in their places in a query.

use super::lattice::{Leader, Piece, Step};
use crate::games::{datasheet_of, game_of, importer_of};
use crate::line::{Cause, Part, Reach, Refusal, Source, Span, Word};
use crate::muster::shooting_word;
use crate::query::{Attack, Element, Fielded, Leaders, Query, Section};
use crate::units::ListUnit;
use crate::units::ability::Switch;

const MAX_GROUP_DEPTH: usize = 50;

/// A line, or a group in it.
struct Draft<'a> {
    query: Query,
    /// Whether an ability goes to every attack so far.
    is_for_all: bool,
    /// Where the group opened.
    start: Span,
    later: Vec<LaterAttack<'a>>,
}

/// A further attack that the idiom of `step` brings.
struct LaterAttack<'a> {
    /// The place of the attack that it follows.
    after: usize,
    step: &'a Step,
    words: &'a [Word],
    /// Whether it has that attack's other words too.
    has_others: bool,
}

/// `empty` has the game and the edition.
pub fn arrange(steps: &[&Step], empty: Query) -> Result<Query, Refusal> {
    let draft = |start| Draft { query: empty.clone(), is_for_all: false, start, later: Vec::new() };
    let (mut outer, mut own) = (Vec::new(), draft(Span::default()));
    for (place, step) in steps.iter().enumerate() {
        let is_said_of_each = step.is_each && !empty.dialect.has_units && !step.is_name_in(Part::Attack);
        for piece in &step.pieces {
            match piece {
                Piece::EveryAttack => own.is_for_all = true,
                Piece::Element(Part::Attack, Element::Word(word))
                    if !word.is_key() && (own.is_for_all || (is_said_of_each && !word.has_numbers())) =>
                {
                    own.give_every_attack(word)
                }
                Piece::OpenGroup(span) if outer.len() == MAX_GROUP_DEPTH => {
                    let problem = format!("Brackets nest at most {MAX_GROUP_DEPTH} deep.");
                    return Err(Cause::PastLimit.at(*span, problem, "Take some out."));
                }
                Piece::OpenGroup(span) => outer.push(std::mem::replace(&mut own, draft(*span))),
                Piece::CloseGroup(span) => {
                    let group = std::mem::replace(&mut own, outer.pop().ok_or_else(|| out_of_place(*span))?);
                    own.section(Part::Attack).push(Element::Group(group.start.to(*span), Box::new(group.finish())));
                }
                Piece::LaterAttack(words, has_others) => own.later.push(LaterAttack {
                    after: own.query.attacks.len().saturating_sub(1),
                    step,
                    words,
                    has_others: *has_others,
                }),
                Piece::Joint(part, span) => own.divide(*part, *span, &steps[place + 1..]),
                _ => own.take(piece)?,
            }
        }
        if step.goes_to == Some(Part::Target) && step.pieces.is_empty() {
            own.section(Part::Target);
        }
    }
    if !outer.is_empty() {
        return Err(out_of_place(own.start));
    }
    let mut query = own.finish();
    carry_units_on(&mut query);
    // `vs no save` denies what a line with no target lacks anyway.
    let is_denial = |element: &Element| matches!(element, Element::Denial(_));
    query.target.take_if(|target| !target.elements.is_empty() && target.elements.iter().all(is_denial));
    Ok(query)
}

/// In `mc30 front then side` and `immortals then melee`, the later attack is the same unit's.
fn carry_units_on(query: &mut Query) {
    for later in 1..query.attacks.len() {
        let Some(unit) = query.attacks[later - 1].section.unit().cloned() else { continue };
        let Attack { section, is_joined, .. } = &mut query.attacks[later];
        let only_qualifies =
            |element: &Element| element.word().is_some_and(|word| !word.is_key() && !word.has_numbers());
        if !*is_joined && !section.elements.is_empty() && section.elements.iter().all(only_qualifies) {
            section.elements.insert(0, Element::Unit(Fielded { picks: Vec::new(), ..unit }));
        }
    }
}

fn out_of_place(span: Span) -> Refusal {
    Cause::Unreadable.at(span, "This does not belong here.", "`help` shows how a line is built.")
}

impl Draft<'_> {
    /// Puts each later attack straight after its own, whose repeats then cover both.
    fn finish(self) -> Query {
        let mut query = self.query;
        let empty = Query::empty(query.dialect, query.edition);
        for LaterAttack { after, step, words, has_others } in self.later.into_iter().rev() {
            let Some(first) = query.attacks.get_mut(after) else { continue };
            let is_steps_own = |word: &Word| step.pieces.iter().flat_map(Piece::words).any(|own| own.is(word));
            let is_cost = |element: &Element| matches!(element, Element::Cost(_));
            // A unit makes both attacks.
            let is_shared = |it: &&Element| {
                it.unit().is_some()
                    || it.word().is_some_and(Word::is_name)
                    || (has_others && !is_cost(it) && !it.word().is_some_and(is_steps_own))
            };
            let others = first.section.elements.iter().filter(is_shared).cloned();
            let section = Section::of(words.iter().cloned().map(Element::Word).chain(others));
            let second = Attack { section, ..Attack::default() };
            if first.repeats.is_empty() {
                query.attacks.insert(after + 1, second);
                continue;
            }
            let (costs, elements): (Vec<_>, Vec<_>) = first.section.elements.drain(..).partition(is_cost);
            let attacks = vec![Attack { section: Section::of(elements), ..Attack::default() }, second];
            let both = Element::Group(first.section.span, Box::new(Query { attacks, ..empty.clone() }));
            first.section.elements.extend([both].into_iter().chain(costs));
        }
        query
    }

    fn attack(&mut self) -> &mut Attack {
        if self.query.attacks.is_empty() {
            self.query.attacks.push(Attack::default());
        }
        self.query.attacks.last_mut().expect("there is one by now")
    }

    fn section(&mut self, part: Part) -> &mut Section {
        match part {
            Part::Attack => &mut self.attack().section,
            Part::Target => self.query.target.get_or_insert_default(),
            Part::Goal => self.query.goal.get_or_insert_default(),
        }
    }

    fn next_attack(&mut self, span: Span, is_joined: bool) {
        let before = &mut self.attack().section;
        before.span = if before.span.is_empty() { span } else { before.span };
        self.is_for_all = false;
        self.query.attacks.push(Attack { is_joined, section: Section::empty(span), ..Attack::default() });
    }

    fn give_every_attack(&mut self, word: &Word) {
        self.attack();
        for attack in &mut self.query.attacks {
            if attack.section.words().all(|own| own != word) {
                attack.section.push(Element::Word(word.clone()));
            }
        }
    }

    fn take(&mut self, piece: &Piece) -> Result<(), Refusal> {
        match piece {
            Piece::Element(Part::Attack, Element::Word(word)) if self.is_for_every_unit(word) => {
                for attack in self.query.attacks.iter_mut().filter(|attack| attack.section.unit().is_some()) {
                    attack.section.push(Element::Word(word.clone()));
                }
            }
            Piece::Element(part, element) => self.section(*part).push(element.clone()),
            Piece::Stock(part, unit, span) => {
                for word in unit.words_for(*part).into_iter().flatten() {
                    self.section(*part).push(Element::Word(word.given_by(Source::Unit, *span)));
                }
            }
            Piece::Leader(part, leader) => {
                let section = self.section(*part);
                let span = section.span;
                let may_lead = |it: &Leader, led: &ListUnit| it.unit != *led && (it.is_said || it.unit.may_lead(led));
                let unit = section.unit_mut().filter(|unit| leader.iter().all(|leader| may_lead(leader, &unit.unit)));
                let unit = unit.ok_or_else(|| out_of_place(span))?;
                let earlier = if let Leaders::Named(earlier) = &unit.leaders { earlier.clone() } else { Vec::new() };
                unit.leaders =
                    Leaders::Named(earlier.into_iter().chain(leader.iter().map(|it| it.unit.clone())).collect());
            }
            Piece::Pick(part, pick, owner) => {
                let section = self.section(*part);
                let span = section.span;
                let unit = section.unit_mut().filter(|unit| unit.members().any(|member| member == owner));
                unit.ok_or_else(|| out_of_place(span))?.picks.push(pick.clone());
            }
            Piece::Switch(part, Switch { name, is_on }) => {
                let section = self.section(*part);
                let span = section.span;
                let has_it =
                    |member: &ListUnit| member.rulebook.within_reach(member.place).any(|it| it.ability.is_called(name));
                let unit = section.unit_mut().filter(|unit| unit.members().any(has_it));
                unit.ok_or_else(|| out_of_place(span))?.set_switch(name, *is_on);
            }
            Piece::WoundsLeft(left) => {
                let section = self.section(Part::Attack);
                let span = section.span;
                section.unit_mut().ok_or_else(|| out_of_place(span))?.wounds_left = Some(*left);
            }
            Piece::Models(count)
                if let Some(unit) = self.attack().section.unit_mut().filter(|it| it.unit.unit.models > 1) =>
            {
                unit.size = Some(count.clone())
            }
            Piece::Models(times) | Piece::Repeat(times) => {
                let attack = self.attack();
                attack.section.span = if attack.section.span.is_empty() { times.span } else { attack.section.span };
                attack.repeats.push(times.clone());
            }
            Piece::WeaponName(name) => self.attack().name = Some(name.clone()),
            Piece::Open(part, span) => {
                let section = if *part == Part::Target { &mut self.query.target } else { &mut self.query.goal };
                section.replace(Section::empty(*span)).map_or(Ok(()), |_| Err(part.is_there_twice(*span)))?;
            }
            Piece::NextAttack(span) => self.next_attack(*span, false),
            Piece::NextWeapon(span) => self.next_attack(*span, true),
            Piece::Fault(refusal) => return Err(Refusal::clone(refusal)),
            _ => {}
        }
        Ok(())
    }

    /// After the target, `in melee` and a distance are said of the whole line.
    fn is_for_every_unit(&self, word: &Word) -> bool {
        let has_unit = self.query.attacks.iter().any(|attack| attack.section.unit().is_some());
        has_unit && self.query.target.is_some() && {
            let game = game_of(self.query.dialect);
            let melee = importer_of(game).and_then(|importer| importer.melee_words.first());
            melee.and_then(|text| game.word(Part::Attack, text)).as_ref() == Some(word)
                || shooting_word(game).as_ref() == Some(word)
                || datasheet_of(game).is_some_and(|sheet| sheet.is_distance(word))
        }
    }

    /// Begins another weapon or profile, if there is a whole one before `span` and the `later` steps bring another.
    fn divide(&mut self, part: Part, span: Span, later: &[&Step]) {
        let section = if part == Part::Target {
            self.query.target.as_ref()
        } else {
            self.query.attacks.last().map(|it| &it.section)
        };
        let is_divider = |element: &&Element| element.word().is_some_and(|word| word.reach() == Reach::Divider);
        let mut last = section.into_iter().flat_map(|it| it.elements.iter().rev()).take_while(|it| !is_divider(it));
        let is_whole = |element: &Element| match element {
            Element::Word(word) => word.is_key(),
            other => matches!(other, Element::Unit(_) | Element::Preset(..) | Element::Group(..)),
        };
        let mut next = later
            .iter()
            .flat_map(|step| &step.pieces)
            .take_while(|piece| !matches!(piece, Piece::Joint(..) | Piece::NextAttack(_)) && !piece.is_divider());
        let opens_whole = |piece: &Piece| match piece {
            Piece::Element(own, element) => *own == part && is_whole(element),
            other => other.is_key() && other.fills() == Some(part),
        };
        if !last.any(is_whole) || !next.any(opens_whole) {
            return;
        }
        match game_of(self.query.dialect).word(Part::Target, "plus").filter(|_| part == Part::Target) {
            Some(plus) => self.section(part).push(Element::Word(plus.given_by(Source::Typed, span))),
            None if part == Part::Attack => self.next_attack(span, true),
            None => {}
        }
    }
}
