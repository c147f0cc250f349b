//! Two rolls against each other: `I roll d6+2 and he rolls d6, chance I beat him`, `is 2d6 higher than a d12`.

use super::ask::Ask;
use super::cursor::Cursor;
use super::dice::{Dice, Die};
use super::doubts::Doubts;
use super::facts::{Fact, Grade, Reroll};
use super::owners::{Halves, are_alike, compares, is_of_first, rolls, split, with_plain_references};
use super::pieces::{Item, ME, Piece, facts, has};
use super::question::Asked;
use super::scene::Scene;
use super::side::Side;
use super::systems::Style;
use super::values::Values;
use super::writing::amount;
use crate::engine::sums::End;
use crate::line::Relation;

/// The words that only an opposed roll has a use for.
const OWN_WORDS: &str = "vs|mirror|first|as|than|or|'hits|'successes";

/// How the asker's roll has to compare with the other.
#[derive(Clone, Copy, Default, PartialEq)]
struct Outcomes {
    wins: bool,
    ties: bool,
    loses: bool,
}

pub fn is_one(scene: &Scene) -> bool {
    let pieces = &scene.pieces[..];
    let is_compared = (0..pieces.len()).any(|at| compares(pieces, at) && !pieces[at].is("same|equal"));
    let has_target = scene.facts().any(|fact| matches!(fact, Fact::Target(..) | Fact::ArmourClass(_)));
    let sums = pieces.iter().filter(|piece| piece.sum().is_some()).count();
    match rolls(pieces).len() {
        _ if scene.style() == Some(Style::Ironsworn) || scene.has("mirror") => true,
        _ if has_target => false,
        0 => sums == 2 && (is_compared || scene.has("vs")),
        1 => is_compared && scene.has("each|both"),
        _ if scene.facts().any(|fact| matches!(fact, Fact::Ties { .. } | Fact::TiesToNext)) => true,
        _ => {
            is_compared
                || scene.has("vs")
                || (scene.has("same|equal") && pieces.iter().any(|it| it.subject == ME) && scene.has("as"))
        }
    }
}

pub fn write(scene: &Scene, doubts: &mut Doubts) -> Option<String> {
    if scene.style() == Some(Style::Ironsworn) && rolls(&scene.pieces).len() < 2 {
        return action_roll(scene);
    }
    let pieces = &with_plain_references(&scene.pieces)[..];
    let (halves, owners, between) = split(pieces)?;
    let (mut outcomes, asker) = outcomes(pieces, &between)?;
    let is_first = match asker {
        None => true,
        // Of two equal rolls, it does not matter whose is whose.
        Some(name) => is_of_first(name, owners).or(are_alike(&halves).then_some(true))?,
    };
    for (at, piece) in pieces.iter().enumerate() {
        let (name, are_won) = match piece.fact() {
            Some(Fact::Ties { are_won }) => (piece.subject, *are_won),
            Some(Fact::TiesToNext) => (pieces.get(at + 1).filter(|next| !next.subject.is_empty())?.subject, true),
            _ => continue,
        };
        let is_askers = if Some(name) == asker { true } else { is_of_first(name, owners)? == is_first };
        outcomes.wins |= outcomes == Outcomes::default();
        outcomes.ties |= (outcomes.wins && is_askers == are_won) || (outcomes.loses && is_askers != are_won);
    }

    let is_spent = |at: usize| {
        compares(pieces, at)
            || (pieces[at].is(OWN_WORDS)
                && !(at > 0 && Values::read(&mut Cursor { pieces, at: at - 1 }).is_some() && pieces[at].is("or")))
    };
    let rest: Vec<Piece> = (0..pieces.len())
        .map(|at| if is_spent(at) { pieces[at].becoming(Item::Word("is")) } else { pieces[at].clone() })
        .collect();
    let asked = Asked::read(&rest).filter(|asked| !asked.fails)?;
    let (mut margin, mut tests) = (None, [None, None]);
    for (half, test) in halves.iter().zip(&mut tests) {
        *test = test_in(half);
    }
    for question in &asked.questions {
        match question.only_ask()? {
            Ask::EachDie(_) => {}
            Ask::Values(values)
                if !question.leads.is_asked
                    && tests.iter().flatten().any(|test| test.formula == values.clone().or_more().formula) => {}
            Ask::Values(values) | Ask::Total(values) if margin.is_none() && has(pieces, "by|'net") => {
                margin = Some(values.clone().or_more())
            }
            Ask::Successes(count) if margin.is_none() && has(pieces, "'net") => margin = Some(count.among(0)),
            _ => return None,
        }
    }
    let mut sides = sides(&halves, tests, scene, doubts)?;
    // `3 dice vs 2 dice` is left to the games whose dice have no numbers.
    let is_numbered = |side: &Side| !side.is_assumed() || side.counts() || side.selects() || asked.says_total;
    if !sides.iter().all(is_numbered)
        && (has(pieces, "vs|damage|attack") || scene.has_strays() || outcomes == Outcomes::default())
    {
        return None;
    }
    if !is_first {
        sides.reverse();
    }
    let roll = format!("{} vs {}", sides[0].notation()?, sides[1].notation()?);
    let goal = match (margin, outcomes) {
        (Some(margin), Outcomes { ties: false, loses: false, .. }) => amount(&margin, "")?.written(&String::clone),
        (Some(_), _) | (_, Outcomes { wins: true, ties: true, loses: true }) => return None,
        (None, Outcomes { wins: false, ties: false, loses: false }) if !asked.wants_chance && !asked.succeeds => {
            return Some(roll);
        }
        (None, Outcomes { wins: false, ties: false, loses: false }) => "win".to_owned(),
        (None, Outcomes { wins, ties, loses }) => {
            let words = [(wins, "win"), (loses, "lose"), (ties, "tie")];
            Vec::from_iter(words.into_iter().filter(|(is_wanted, _)| *is_wanted).map(|(_, word)| word)).join(" or ")
        }
    };
    Some(format!("{roll} for {goal}"))
}

/// What is asked, and of whom. A comparison `between` the rolls is of the first.
fn outcomes<'a>(pieces: &[Piece<'a>], between: &std::ops::Range<usize>) -> Option<(Outcomes, Option<&'a str>)> {
    let places: Vec<usize> = (0..pieces.len()).filter(|&at| compares(pieces, at)).collect();
    // `The higher wins` is a rule, where a question follows it.
    let question =
        pieces.iter().rposition(|piece| piece.is("chance")).filter(|chance| places.iter().any(|at| at > chance));
    let is_rule = |at: &&usize| question.is_some_and(|chance| **at < chance);
    if places.iter().filter(is_rule).any(|&at| !pieces[at].is("higher|win")) {
        return None;
    }
    let places: Vec<usize> = places.iter().filter(|at| !is_rule(at)).copied().collect();
    let mut outcomes = Outcomes::default();
    for &at in &places {
        outcomes.wins |= pieces[at].is("beat|win|higher|>|>=");
        outcomes.ties |= pieces[at].is("tie|=|equal|same|>=|<=");
        outcomes.loses |= pieces[at].is("lose|lower|<|<=");
    }
    let kinds = [outcomes.wins, outcomes.ties, outcomes.loses].iter().filter(|is| **is).count();
    if kinds > 1 && !has(pieces, "or|>=|<=") {
        return None;
    }
    let asker = match places.first() {
        Some(at) if between.contains(at) => None,
        Some(&at) => Some(pieces[at].subject),
        None => pieces
            .windows(2)
            .rfind(|pair| pair[0].is("chance"))
            .map(|pair| if pair[1].subject.is_empty() { pair[0].subject } else { pair[1].subject }),
    };
    Some((outcomes, asker.filter(|name| !name.is_empty())))
}

/// What a die of one `half` needs: `hitting on 4s`, `needing 4+`.
fn test_in(half: &[Piece]) -> Option<Values> {
    (0..half.len()).find_map(|at| {
        let mut cursor = Cursor { pieces: half, at };
        match half[at].fact() {
            Some(Fact::Test(test)) => Some(test.clone().or_more()),
            _ if cursor.take("need|on") => {
                Values::read(&mut cursor).filter(|it| it.is_plural || !it.is_bare).map(Values::or_more)
            }
            _ => None,
        }
    })
}

fn sides(halves: &Halves, tests: [Option<Values>; 2], scene: &Scene, doubts: &mut Doubts) -> Option<[Side; 2]> {
    let style = scene.style();
    let usual = style.and_then(Style::least_success).map(|least| Values::of(Relation::AtLeast, least));
    let shared = tests.iter().flatten().next().cloned().or(usual);
    let mut sides = Vec::new();
    for (half, test) in halves.iter().zip(tests) {
        let mut side = Side::of(half, scene.system)?;
        if side.lacks_dice() {
            let usual =
                scene.system.filter(|system| system.count > 0).map(|system| Dice::new(system.count, system.die));
            side.start_with(usual.or_else(|| scene.implies_d20().then(|| Dice::new(1, Die::Sides(20))))?);
        }
        let facts: Vec<&Fact> = facts(half).collect();
        let test = test.or(shared.clone());
        let is_known = |fact: &&Fact| match fact {
            Fact::Reroll(Reroll::Misses) | Fact::CountsDouble(_) | Fact::OnesCancel => test.is_some(),
            Fact::Reroll(reroll) => matches!(reroll, Reroll::Faces(..) | Reroll::Never),
            Fact::Tries(count) => *count == 1,
            Fact::Stage(_)
            | Fact::Stages(_)
            | Fact::Target(..)
            | Fact::ArmourClass(_)
            | Fact::Attacks(_)
            | Fact::Grade(..)
            | Fact::Share(..)
            | Fact::CriticalFrom(_) => false,
            _ => true,
        };
        facts.iter().all(is_known).then_some(())?;
        side.shape(&facts, style, doubts)?;
        if let Some(test) = test {
            side.count_by(&test, &facts)?;
        }
        sides.push(side);
    }
    let mut sides: [Side; 2] = sides.try_into().ok()?;
    if style == Some(Style::Risk) && !sides.iter().any(Side::selects) {
        // With two dice a side, two pairs are compared.
        sides.iter().any(|side| side.count() == 1).then_some(())?;
        for side in sides.iter_mut().filter(|side| side.count() > 1) {
            side.shape(&[&Fact::Keep(End::Highest, 1)], None, doubts)?;
        }
    }
    let is_foreign = matches!(style, Some(Style::Under | Style::Exalted));
    // In `3 dice vs 2 dice, highest wins`, the keep is for both.
    if sides[0].count() > 1
        && sides.iter().all(|side| side.is_lone())
        && !sides[0].selects()
        && sides[1].selects()
        && halves[1].iter().skip_while(|it| it.sum().is_none()).any(|it| matches!(it.fact(), Some(Fact::Keep(..))))
    {
        let keeps: Vec<&Fact> = facts(&halves[1]).filter(|fact| matches!(fact, Fact::Keep(..))).collect();
        if sides[1].is_assumed() || style.is_some() || doubts.toss_up(true, false) {
            sides[0].shape(&keeps, None, doubts)?;
        }
    }
    (!is_foreign).then_some(sides)
}

/// Ironsworn's action die, which counts up to 10, against its two challenge dice.
fn action_roll(scene: &Scene) -> Option<String> {
    let mut side = Side::of(&scene.pieces, scene.system)?;
    if side.lacks_dice() {
        side.start_with(Dice::new(1, Die::Sides(6)));
    }
    let asked = Asked::read(&scene.pieces)?;
    let facts: Vec<&Fact> = scene.facts().filter(|fact| !matches!(fact, Fact::System(_))).collect();
    let (keep, goal) = match facts[..] {
        [Fact::Grade(Grade::Full, _)] if !asked.fails => ("kh1", "win"),
        [Fact::Grade(Grade::Partial, true)] if !asked.fails => ("kl1", "win"),
        [] if asked.fails => ("kl1", "not win"),
        [] if asked.succeeds => ("kl1", "win"),
        _ => return None,
    };
    let roll = if side.sum.bonus > 4 { format!("min({},10)", side.notation()?) } else { side.notation()? };
    (asked.questions.is_empty() && side.count() == 1).then(|| format!("{roll} vs 2d10{keep} for {goal}"))
}
