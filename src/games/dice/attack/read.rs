//! Reads d20 attacks.
//!
//! ```text
//! attack = sum {[","] ("damage" sum | "crit" number ["+"] | "crit" "adds" sum | "no" "crits")}
//! target = "AC" number
//! ```

use super::rules::AttackRoll;
use super::text;
use crate::engine::sums::{self, Attack, Attacks, Criticals, DiceTerm, Expr, Sign, TermModifier};
use crate::engine::{Description, Interpretation};
use crate::exact::Budget;
use crate::games::dice::goal::{self, DiceGoal, Subject};
use crate::games::dice::read::{check, parse};
use crate::line::{Cause, Kind, Refusal, Span, Token};
use crate::query::{Lineup, Section};

const MAX_ATTACKS: u32 = 1_000;
const MAX_D20S: i64 = 10;
const EXAMPLE: &str = "Write it like `d20+7, damage d8+4, crit 19+ vs AC 15`.";

/// Whether the line is of attacks. One roll against an AC, and no more, is a plain test of its total.
pub fn are_in(lineup: &Lineup) -> bool {
    let has_clause = |section: &Section| {
        section.tokens().skip(1).zip(section.tokens().skip(2)).any(|(word, next)| are_a_clause(word, next))
    };
    let has_ac = || lineup.target.iter().any(|target| target.tokens().any(|token| token.is("ac")));
    let is_more = lineup.goal.is_some() || lineup.attacks.iter().map(|attack| attack.repeat).sum::<u32>() > 1;
    lineup.attacks.iter().any(|attack| has_clause(&attack.section)) || (is_more && has_ac())
}

fn opens_clause(tokens: &[Token]) -> bool {
    matches!(tokens, [word, next, ..] if are_a_clause(word, next))
}

fn are_a_clause(word: &Token, next: &Token) -> bool {
    let is_operand = matches!(next.kind, Kind::Number(_) | Kind::Enter) || next.is_any(&["d", "(", "{", "max", "min"]);
    (word.is("damage") && is_operand)
        || (word.is("crit") && (next.number().is_some() || next.is("adds")))
        || (word.is("no") && next.is("crits"))
}

pub fn read(lineup: &Lineup, budget: &Budget) -> Result<Interpretation, Refusal> {
    let (mut each, mut notes) = (Vec::new(), Vec::new());
    for lined_up in &lineup.attacks {
        let attack = attack(&lined_up.section)?;
        let extra = attack.criticals.as_ref().and_then(|criticals| criticals.extra.clone());
        let typed: Vec<Expr> = [attack.to_hit()].into_iter().chain(attack.damage.clone()).chain(extra).collect();
        sums::check(&Vec::from_iter(typed.iter().chain(&attack.largest_damage())), budget)?;
        typed.iter().try_for_each(|expr| check::terms(expr, &mut notes))?;
        each.push((attack, lined_up.repeat));
    }
    let (Some(target), false) = (&lineup.target, each.is_empty()) else {
        return Err(Cause::Incomplete.because("An attack needs a roll to hit and an armour class.", EXAMPLE));
    };
    let attacks = Attacks { each, armour_class: armour_class(target)? };
    if attacks.count() > MAX_ATTACKS {
        return Err(Cause::PastLimit.because("The line has too many attacks.", format!("Use at most {MAX_ATTACKS}.")));
    }
    if attacks.have_damage() && attacks.each.iter().any(|(attack, _)| attack.damage.is_none()) {
        return Err(Cause::Ambiguous.because("Only some of the attacks have damage.", "Give each its own `damage`."));
    }
    let goal = goal::read(lineup.goal.as_ref(), &[], Subject::Attacks { has_damage: attacks.have_damage() })?;
    let spelled = text::spelled(&attacks, &goal.as_ref().map(DiceGoal::spelled).unwrap_or_default());
    let description = Description { reading: text::reading(&attacks), notes, ..Description::default() };
    Ok(Interpretation::new(spelled, description, Box::new(AttackRoll { attacks, goal })))
}

fn armour_class(target: &Section) -> Result<i64, Refusal> {
    match parse::unwrapped(&target.notation()) {
        [ac, Token { kind: Kind::Number(number), .. }] if ac.is("ac") => Ok(*number),
        _ => Err(Cause::Unreadable.at(
            target.span,
            "An attack's target is an armour class.",
            "Write it like `vs AC 15`.",
        )),
    }
}

/// The roll to hit, and then each clause, without the commas between them.
fn clauses(tokens: &[Token]) -> Vec<&[Token]> {
    let starts: Vec<usize> = (0..tokens.len()).filter(|&at| at == 0 || opens_clause(&tokens[at..])).collect();
    let ends = starts.iter().skip(1).map(|&next| next - usize::from(tokens[next - 1].is(","))).chain([tokens.len()]);
    starts.iter().zip(ends).map(|(&start, end)| &tokens[start..end]).collect()
}

fn attack(section: &Section) -> Result<Attack, Refusal> {
    let tokens = opened(section.notation());
    let clauses = clauses(&tokens);
    let (natural, bonus) = to_hit(&parse::sum(clauses.first().unwrap_or(&&[][..]), section.span)?, section.span)?;
    let (mut damage, mut from, mut extra, mut has_criticals) = (None, None, None, true);
    for &clause in clauses.iter().skip(1) {
        let span = clause[0].span.to(clause[clause.len() - 1].span);
        let is_repeated = match clause {
            [word, sum @ ..] if word.is("damage") => damage.replace(parse::sum(sum, span)?).is_some(),
            [_, adds, sum @ ..] if adds.is("adds") => extra.replace(parse::sum(sum, span)?).is_some(),
            [no, _] if no.is("no") => !std::mem::take(&mut has_criticals),
            _ => from.replace(critical_range(&clause[1..], span)?).is_some(),
        };
        if is_repeated {
            return Err(Cause::Ambiguous.at(
                span,
                "The attack has this already.",
                "Say it once, with `+` between dice.",
            ));
        }
    }
    if !has_criticals && (from.is_some() || extra.is_some()) {
        return Err(Cause::Impossible.at(section.span, "`no crits` contradicts `crit`.", "Keep one of them."));
    }
    if extra.is_some() && damage.is_none() {
        return Err(Cause::Impossible.at(section.span, "`crit adds` has no damage to add to.", EXAMPLE));
    }
    let criticals = has_criticals.then(|| Criticals { from: from.unwrap_or(20), extra });
    Ok(Attack { natural, bonus, damage, criticals })
}

/// `tokens` without the ends of a preset that opens them and has clauses of its own, so that more can follow it.
fn opened(tokens: Vec<Token>) -> Vec<Token> {
    let tokens = parse::unwrapped(&tokens);
    let ends_preset = |&end: &usize| {
        let (preset, rest) = tokens.split_at(end);
        let goes_on = rest[0].is(",") || opens_clause(rest);
        goes_on && preset[end - 1].kind == Kind::Leave && clauses(parse::unwrapped(preset)).len() > 1
    };
    match (1..tokens.len()).find(ends_preset) {
        Some(end) => [parse::unwrapped(&tokens[..end]), &tokens[end..]].concat(),
        None => tokens.to_vec(),
    }
}

/// The 19 of `19`, `19+` and `19-20`.
fn critical_range(tokens: &[Token], span: Span) -> Result<i64, Refusal> {
    let is_to_twenty = match &tokens[1..] {
        [] => true,
        [plus] => plus.is("+"),
        [dash, last] => dash.is("-") && last.number() == Some(20),
        _ => false,
    };
    match tokens[0].number() {
        Some(from @ 2..=20) if is_to_twenty => Ok(from),
        _ => {
            Err(Cause::Unreadable.at(span, "This is no range of criticals.", "Give its lowest roll, as in `crit 19+`."))
        }
    }
}

/// Parts a roll to hit into its d20 and the rest.
fn to_hit(expr: &Expr, span: Span) -> Result<(Expr, Vec<(Sign, Expr)>), Refusal> {
    let is_d20 = |(_, term): &(Sign, Expr)| matches!(term, Expr::Dice(pool) if pool.sides() == Some(20));
    let (d20s, bonus): (Vec<_>, Vec<_>) =
        expr.terms().into_iter().map(|(sign, term)| (sign, term.clone())).partition(is_d20);
    match &d20s[..] {
        [(Sign::Plus, natural @ Expr::Dice(pool))] if is_one_face(pool) => Ok((natural.clone(), bonus)),
        _ => {
            let fix = "Write it like `d20+7`, or `2d20kh1+7` for advantage. For several attacks, put `2x` first.";
            Err(Cause::Unreadable.at(span, "A roll to hit keeps one d20.", fix))
        }
    }
}

/// Whether `pool` comes to the face of one of its dice. A raised 1 would be no natural roll.
fn is_one_face(pool: &DiceTerm) -> bool {
    let Expr::Number(count @ 1..=MAX_D20S) = pool.count else { return false };
    let mut kept = 0..count as u32;
    for modifier in &pool.modifiers {
        match modifier {
            TermModifier::Select(selection) => kept = selection.narrow(kept),
            TermModifier::Reroll { .. } => {}
            TermModifier::Explode { .. } | TermModifier::Limit(..) => return false,
        }
    }
    kept.len() == 1 && !pool.counts()
}
