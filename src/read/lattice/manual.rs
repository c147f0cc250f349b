//! The steps of the manual's language.
//!
//! Every spelling is tried at every token, with or without commas. The path with the fewest words wins, so `reroll 2
//! black` is one word and not `reroll 2` and a black die. A tie is refused with both readings.

use std::borrow::Cow;

use super::footing::Footing;
use super::search::{Lattice, Path, cheapest_paths};
use super::shared::{Setting, group_brackets, opening_part, shifts};
use super::step::{Piece, SIGNPOST, Step, WORD};
use crate::line::{Cause, Kind, Lexicons, Part, Phrase, Refusal, Span, Token, either, explain, quote};
use crate::query::{Count, Element, Query};
use crate::read::arrange::arrange;
use crate::read::input::Input;

const MOST_READINGS: usize = 12;

struct Manual<'a> {
    setting: Setting<'a>,
    tokens: Cow<'a, [Token]>,
    /// Plain dice have none.
    lexicons: Option<Lexicons>,
    brackets: Vec<Option<Piece>>,
}

pub fn query_of(input: &Input) -> Result<Query, Refusal> {
    let (text, game) = (&input.text, input.game());
    let setting = Setting {
        text,
        game,
        edition: input.edition_in(game),
        target_start: input.target_start,
        explains: input.explains,
    };
    Ok(Query { label: text.label.clone(), ranges: input.ranges.clone(), ..preset_query(setting, Part::Attack)? })
}

/// The text of `setting`, whose first words are of `part`.
pub(super) fn preset_query(setting: Setting, part: Part) -> Result<Query, Refusal> {
    let lexicons = setting.game.tables();
    let tokens = match lexicons {
        Some([attack, ..]) => {
            let tokens = setting.text.game_tokens();
            let (sides, goal) =
                tokens.split_at(tokens.iter().position(|token| token.is("for")).unwrap_or(tokens.len()));
            [&(attack.shorthand)(sides, setting.edition), goal].concat().into()
        }
        None => Cow::from(&setting.text.tokens),
    };
    let manual =
        Manual { setting, brackets: group_brackets(&tokens, setting.game.dialect.has_units), tokens, lexicons };
    let paths = cheapest_paths(&manual, manual.tokens.len(), [Footing::opening(part)]);
    let paths = paths.map_err(|reached| manual.stuck(&reached))?;
    manual.require_one_reading(&paths)?;
    let steps: Vec<&Step> = paths[0].steps().into_iter().map(|(_, step)| step).collect();
    arrange(&steps, Query::empty(&setting.game.dialect, setting.edition))
}

impl Lattice for Manual<'_> {
    const KEEPS_ONLY_TIES: bool = true;

    fn beam(&self) -> usize {
        2 * MOST_READINGS
    }

    fn steps(&self, at: usize, footing: Footing) -> Vec<Step> {
        if let Some(step) = self.structure(at, footing) {
            return vec![step];
        }
        let (token, part) = (&self.tokens[at], footing.side);
        let Some(lexicon) = self.lexicons.map(|lexicons| lexicons[part as usize]) else {
            return Vec::from_iter(self.notation(at, footing));
        };
        let words = lexicon.words_at(&self.tokens, at).into_iter();
        let mut steps: Vec<Step> =
            words.map(|(end, word)| Step::bringing(Piece::word(part, word), end, WORD)).collect();
        if lexicon.is_separator(token) {
            // Where a word can have the sign as its own, it does.
            steps.push(Step::passing(at + 1, if token.is("+") { SIGNPOST } else { 0 }));
        }
        if !self.setting.text.presets.is_empty() {
            steps.extend(shifts(&self.tokens, at, lexicon, part));
        }
        steps
    }

    /// Only the part matters, and whether its attack has begun.
    fn after(footing: Footing, step: &Step) -> Footing {
        let opens = |piece: &Piece| matches!(piece, Piece::NextAttack(_) | Piece::NextWeapon(_) | Piece::OpenGroup(_));
        let has_words = |piece: &Piece| match piece {
            Piece::Element(_, element) => !matches!(element, Element::Cost(_)),
            other => matches!(other, Piece::CloseGroup(_)),
        };
        let is_fresh = step.pieces.iter().any(opens) || (footing.is_fresh && !step.pieces.iter().any(has_words));
        Footing { side: step.goes_to.unwrap_or(footing.side), is_fresh, ..footing }
    }
}

impl Manual<'_> {
    /// The step over what gives a line its shape, which is never a word.
    fn structure(&self, at: usize, footing: Footing) -> Option<Step> {
        let (token, rest, part) = (&self.tokens[at], &self.tokens[at + 1..], footing.side);
        let (span, is_attack) = (token.span, part == Part::Attack);
        let takes_weapons = is_attack && self.setting.game.dialect.has_units;
        let only = |piece| Step::bringing(piece, at + 1, 0);
        if let Some((cost, end)) = self.cost(at) {
            return Some(Step::bringing(Piece::Element(part, cost), end, 0));
        }
        Some(match token.kind {
            Kind::Preset(_) => self.preset(at, part)?,
            Kind::Word if token.is("then") && is_attack => only(Piece::NextAttack(span)),
            Kind::Word if token.is("then") => {
                let fix = "Put every attack before `vs` and `for`; they share the target.";
                let late = Cause::Unreadable.at(span, "`then` comes too late.", fix);
                Step::bringing(Piece::Fault(Box::new(late)), self.tokens.len(), DEAD_END)
            }
            Kind::Word if token.is("plus") && takes_weapons => only(Piece::NextWeapon(span)),
            Kind::Word if token.is("for") || token.is_versus() => {
                let opened = if token.is("for") { Part::Goal } else { Part::Target };
                let end = at + 1 + usize::from(rest.first().is_some_and(|dot| dot.is(".")));
                Step::bringing(Piece::Open(opened, span), end, 0).going_to(opened)
            }
            Kind::Name if takes_weapons => only(Piece::WeaponName(token.name().unwrap_or_default().to_owned())),
            // A weapon's name says nothing of a target.
            Kind::Name if token.depth > 0 => Step::passing(at + 1, 0),
            Kind::Number(_) if is_attack && footing.is_fresh && is_times(rest) => {
                let times = Count { span: span.to(rest[0].span), ..Count::of(token)? };
                let mut step = Step::bringing(Piece::Repeat(times), at + 2, 0);
                if let Some(die) = rest[0].text.strip_prefix('x').filter(|die| !die.is_empty()) {
                    step.pieces
                        .push(Piece::Element(part, Element::Notation(Token::new(Kind::Word, die, rest[0].span))));
                }
                Some(step).filter(|step| step.pieces.len() == 1 || self.lexicons.is_none())?
            }
            Kind::Symbol if is_attack && footing.is_fresh && token.is_any(&[",", ":"]) => Step::passing(at + 1, 0),
            _ => match self.brackets[at].clone()? {
                close @ Piece::CloseGroup(_) => only(close).going_to(Part::Attack),
                open => Some(only(open)).filter(|_| is_attack)?,
            },
        })
    }

    /// The step over all the plain dice from `start` to whatever next gives the line its shape.
    fn notation(&self, start: usize, footing: Footing) -> Option<Step> {
        let is_notation = |at: &usize| match self.tokens[*at].kind {
            Kind::Mark | Kind::Handle | Kind::Preset(_) => false,
            _ => *at == start || self.structure(*at, Footing { is_fresh: false, ..footing }).is_none(),
        };
        let end = (start..self.tokens.len()).take_while(is_notation).last()? + 1;
        let piece = |token: &Token| Piece::Element(footing.side, Element::Notation(token.clone()));
        Some(Step { pieces: self.tokens[start..end].iter().map(piece).collect(), ..Step::passing(end, 0) })
    }

    /// A cost, with the comma before it. A face such as `2 points` is none.
    fn cost(&self, at: usize) -> Option<(Element, usize)> {
        let cost = self.setting.cost_at(&self.tokens, at + usize::from(self.tokens[at].is(",")))?;
        let brace = self.tokens[..at].iter().rfind(|token| token.is_any(&["{", "}"]));
        brace.is_none_or(|brace| brace.is("}")).then_some(cost)
    }

    /// One that holds no attack opens its own part.
    fn preset(&self, at: usize, part: Part) -> Option<Step> {
        let token = &self.tokens[at];
        let preset = match self.setting.preset(token, part)? {
            Ok(preset) => preset,
            Err(fault) => return Some(Step::bringing(Piece::Fault(Box::new(fault)), self.tokens.len(), 0)),
        };
        let own = if part == Part::Attack { opening_part(&preset) } else { part };
        let mut step = Step::bringing(Piece::Element(own, Element::Preset(token.clone(), preset)), at + 1, 0);
        step.pieces.splice(..0, (own != part).then_some(Piece::Open(own, token.span)));
        Some(step.going_to(own))
    }

    /// Says why no path goes on from the last of the places that were `reached`.
    fn stuck(&self, reached: &[(usize, Footing)]) -> Refusal {
        let (stuck, footing) = *reached.last().expect("a path stands at the first token");
        let token = &self.tokens[stuck];
        let Some([attack, target, goal]) =
            self.lexicons.filter(|_| token.kind != Kind::Handle && self.setting.explains)
        else {
            return token.is_out_of_place();
        };
        let in_attack = (attack, "It describes the attack: put it before `vs` and `for`.");
        let in_target = (target, "It describes the target: put it after `vs`.");
        let in_goal = (goal, "It is a goal: put it after `for`.");
        let (lexicon, elsewhere) = match footing.side {
            Part::Attack => (attack, [in_target, in_goal]),
            Part::Target => (target, [in_attack, in_goal]),
            Part::Goal => (goal, [in_target, in_attack]),
        };
        let is_edge = |token: &Token| token.is_versus() || token.is_any(&["then", "for"]) || token.is_handle();
        let start = self.tokens[..stuck].iter().rposition(is_edge).map_or(0, |edge| edge + 1);
        let end = stuck + 1 + self.tokens[stuck + 1..].iter().take_while(|token| !is_edge(token)).count();
        let mut starts: Vec<usize> = reached.iter().filter_map(|(at, _)| at.checked_sub(start)).collect();
        starts.dedup();
        explain(lexicon, &self.tokens[start..end], &starts, &elsewhere)
    }

    /// Refuses the first stretch over which equally good `paths` differ.
    fn require_one_reading(&self, paths: &[Path]) -> Result<(), Refusal> {
        if paths.len() == 1 {
            return Ok(());
        }
        let cost = |steps: &Vec<(usize, &Step)>| steps.iter().map(|(_, step)| step.cost).sum::<u32>();
        let mut paths: Vec<Vec<(usize, &Step)>> = paths.iter().map(Path::steps).collect();
        let least = cost(&paths[0]);
        paths.retain(|path| cost(path) == least);
        let is_meeting = |at: &usize| paths.iter().all(|path| path.iter().any(|(_, step)| step.end == *at));
        let mut start = 0;
        for end in (1..=self.tokens.len()).filter(is_meeting) {
            let mut readings: Vec<String> = Vec::new();
            for path in &paths {
                let pieces = path.iter().filter(|(at, _)| (start..end).contains(at)).flat_map(|(_, step)| &step.pieces);
                let reading = pieces.flat_map(Piece::words).map(ToString::to_string).collect::<Vec<_>>().join(", ");
                readings.extend((!readings.contains(&reading)).then_some(reading));
            }
            if readings.len() > 1 {
                let problem =
                    format!("{} can be read in more than one way.", quote(Token::join(&self.tokens[start..end])));
                let span = Span::to(self.tokens[start].span, self.tokens[end - 1].span);
                return Err(Cause::Ambiguous.at(
                    span,
                    problem,
                    format!("Write {}.", either(readings.iter().take(MOST_READINGS))),
                ));
            }
            start = end;
        }
        Ok(())
    }
}

/// The cost of a fault, which any path that reads is cheaper than.
const DEAD_END: u32 = 1_000_000;

/// Whether `rest` opens with the `x` of a repeat, which is not that of `3 x-wings`.
fn is_times(rest: &[Token]) -> bool {
    let is_x = |token: &Token| token.is("x") || (token.kind == Kind::Word && token.text.starts_with("xd"));
    rest.first().is_some_and(is_x) && Phrase::longest(["xwing"], rest, 0).is_none()
}
