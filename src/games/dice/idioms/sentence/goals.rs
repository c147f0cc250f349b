//! Completes a sentence's questions from its facts and its game: a DC, a skill, `need 8`, a partial success.

use super::ask::{Ask, Count};
use super::doubts::Doubts;
use super::facts::{Fact, Grade, Target};
use super::question::{Asked, Question};
use super::scene::Scene;
use super::side::Side;
use super::systems::Style;
use super::values::Values;
use crate::line::{Formula, Relation};

/// With so many dice, a difficulty that one face can reach is hardly for their total.
const MANY_DICE: i64 = 4;
/// How far past its target a roll of Savage Worlds has to be.
const RAISE: i64 = 4;

pub fn yahtzee() -> Formula<Ask> {
    Formula::Part(Ask::Pattern("5 of a kind".to_owned()))
}

pub fn complete(asked: &mut Asked, side: &mut Side, scene: &Scene, doubts: &mut Doubts) -> Option<()> {
    let style = scene.style();
    let is_under = style == Some(Style::Under) || matches!(asked.relation, Some(Relation::Below | Relation::AtMost));
    let mut questions = std::mem::take(&mut asked.questions);
    // `I need a 6, so at least one 6` says it twice.
    let shown: Vec<Option<Vec<i64>>> = questions
        .iter()
        .filter_map(
            |it| if let Some(Ask::Showing(_, faces)) = it.only_ask() { Some(faces.faces_named()) } else { None },
        )
        .collect();
    questions.retain(|it| !matches!(it.only_ask(), Some(Ask::Values(values)) if it.leads.is_needed && values.is_bare && shown.contains(&values.faces_named())));
    count_failed_tries(&mut questions, asked, scene);
    for question in &mut questions {
        with_relation(question, side, scene, is_under, asked.wants_chance, doubts)?;
    }
    let targets = scene.facts().filter(|fact| matches!(fact, Fact::Target(..))).count();
    for fact in scene.facts() {
        let ask = match fact {
            // Beside a difficulty, a skill is a bonus.
            Fact::Target(Target::Skill, skill) if targets > 1 && !is_under => {
                side.sum.bonus += skill;
                continue;
            }
            Fact::Target(target, number) => aimed_at(*target, *number, side, style, is_under, asked.relation)?,
            Fact::ArmourClass(number) if number.range.is_none() => {
                aimed_at(Target::Class, number.number()?, side, style, false, asked.relation)?
            }
            Fact::Test(test) => {
                Ask::EachDie(test.clone().or_beyond(if is_under { Relation::AtMost } else { Relation::AtLeast }))
            }
            Fact::Share(..) if asked.relation.is_some() => return None,
            Fact::Share(test, _) => Ask::EachDie(test.clone()),
            Fact::ArmourClass(_) | Fact::Ties { .. } | Fact::TiesToNext => return None,
            _ => continue,
        };
        questions.push(Question::needing(ask));
    }
    if (asked.relation.is_some() && !questions.iter().any(|it| it.leads.is_needed))
        || (style == Some(Style::Under) && side.sum.bonus != 0)
    {
        return None;
    }
    with_criticals(&mut questions, side, scene)?;
    for question in &mut questions {
        question.asks = question.asks.map(&|ask| as_the_dice_allow(ask, side));
    }
    with_game(&mut questions, side, scene, asked, doubts)?;
    for question in questions {
        // In `6 dice 4+, chance of 4+`, the second is a number of successes.
        let may_be_count = side.count() > 2 && matches!(question.only_ask(), Some(Ask::Values(_)));
        if may_be_count || !asked.questions.iter().any(|known| says_the_same(known, &question)) {
            asked.questions.push(question);
        }
    }
    // In `a 1 and I am out, chance I lose`, the 1 is no success to be failed.
    let has_aim = |it: &Question| {
        it.leads.is_needed
            || it.asks.parts().iter().all(
                |ask| !matches!(ask, Ask::Values(values) | Ask::Showing(_, values) if values.faces_named().is_some()),
            )
    };
    (!asked.fails || asked.questions.iter().all(|it| has_aim(it) && (it.leads.is_needed || !it.leads.is_asked)))
        .then_some(())
}

/// In `failing a 2+ twice in a row`, it is the failures that come twice.
fn count_failed_tries(questions: &mut [Question], asked: &mut Asked, scene: &Scene) {
    if let [test, times] = questions
        && let (Some(Ask::Values(values)), Some(Ask::Dice(count))) = (test.only_ask(), times.only_ask())
        && asked.fails
        && scene.has("row")
        && values.faces_named().is_none()
    {
        *test = Question::needing(Ask::EachDie(values.clone()));
        times.asks = Formula::Part(Ask::Failures(count.clone()));
        asked.fails = false;
    }
}

fn says_the_same(one: &Question, other: &Question) -> bool {
    match (one.only_ask(), other.only_ask()) {
        (Some(Ask::Values(ours) | Ask::Total(ours)), Some(Ask::Values(theirs) | Ask::Total(theirs)))
        | (Some(Ask::EachDie(ours)), Some(Ask::EachDie(theirs))) => ours.formula == theirs.formula,
        _ => false,
    }
}

/// Gives a bare number the relation that its leads imply.
fn with_relation(
    question: &mut Question,
    side: &Side,
    scene: &Scene,
    is_under: bool,
    wants_chance: bool,
    doubts: &mut Doubts,
) -> Option<()> {
    use Relation::{Above, AtLeast, AtMost, Exactly};
    let leads = &mut question.leads;
    let (Formula::Part(Ask::Values(values) | Ask::Total(values)) | Formula::Part(Ask::EachDie(values))) =
        &mut question.asks
    else {
        return Some(());
    };
    leads.is_asked |= wants_chance && values.has_article && !leads.is_needed;
    if is_under && values.as_comparison().is_some_and(|it| it.relation == Relation::Below) {
        let number = values.as_comparison()?.number;
        values.formula =
            Values::of(doubts.likelier(AtMost, Relation::Below, "A roll of just that number succeeds."), number)
                .formula;
    }
    if !values.is_bare || values.faces_named().is_none() {
        return Some(());
    }
    let is_a_move = (scene.style() == Some(Style::Board) || scene.has("exact")) && !scene.has("past");
    let is_common = side.is_assumed()
        && side.count() <= 2
        && !side.is_in_turn
        && values.has_article
        && Some(values.as_comparison()?.number) != side.sides();
    let relation = match () {
        _ if is_under && (leads.is_needed || !leads.is_asked) => AtMost,
        _ if !leads.is_result => return None,
        _ if leads.is_to_beat => doubts.likelier(Above, AtLeast, "To beat a number is to roll more."),
        _ if leads.is_damage => AtLeast,
        _ if !leads.is_needed => Exactly,
        _ if is_a_move => doubts.likelier(Exactly, AtLeast, "Only that very number will do."),
        _ if side.sides() == Some(100) => doubts.toss_up(AtMost, AtLeast),
        _ if is_common => doubts.likelier(AtLeast, Exactly, "A higher number will do too."),
        _ => AtLeast,
    };
    leads.is_needed |= relation != Exactly;
    *values = values.clone().or_beyond(relation);
    Some(())
}

fn aimed_at(
    target: Target,
    number: i64,
    side: &Side,
    style: Option<Style>,
    is_under: bool,
    said: Option<Relation>,
) -> Option<Ask> {
    let relation = match said {
        Some(Relation::Above) => Relation::Above,
        _ if is_under || target == Target::Skill => Relation::AtMost,
        _ => Relation::AtLeast,
    };
    let values = Values::of(relation, number);
    let is_pool = side.is_lone()
        && !side.selects()
        && !side.counts()
        && side.sides().is_some_and(|sides| values.are_faces_of(sides));
    Some(match (target, style) {
        // The DC beside `8d6` is for a saving throw against it.
        (Target::Class, _) if side.sides() != Some(20) && (side.count() >= MANY_DICE || side.sum.is_damage) => {
            return None;
        }
        (Target::HitPoints, _) if side.sides() == Some(20) => return None,
        (Target::Difficulty, Some(Style::Storyteller(_) | Style::Chronicles)) if is_pool && number > 3 => {
            Ask::EachDie(values)
        }
        (Target::Total, _) if side.is_assumed() || style.is_some_and(|it| it.least_success().is_some()) => return None,
        (Target::Difficulty, Some(style)) if style.least_success().is_some() => Ask::Successes(Count::Of(values)),
        (Target::Difficulty, None) if is_pool && side.count() >= MANY_DICE => Ask::EachDie(values),
        _ if is_pool && side.is_in_turn && target != Target::HitPoints => Ask::EachDie(values),
        _ => Ask::Total(values),
    })
}

/// A test of each die is one of the total where there is only one die, or where no face can pass it.
fn as_the_dice_allow(ask: &Ask, side: &Side) -> Ask {
    let is_summed = |test: &Values| {
        side.count() == 1
            || side.selects()
            || side.sides().is_none_or(|sides| !test.are_faces_of(sides))
            || (!side.is_lone() && side.count() <= 2)
    };
    match ask {
        Ask::EachDie(test) if is_summed(test) => Ask::Total(test.clone()),
        Ask::Showing(count, faces) if side.count() == 1 && count.least() == Some(1) => Ask::Total(faces.clone()),
        other => other.clone(),
    }
}

/// A critical is a natural 20, or in Blades in the Dark two 6s.
fn with_criticals(questions: &mut Vec<Question>, side: &mut Side, scene: &Scene) -> Option<()> {
    let range = scene.facts().find_map(|fact| if let Fact::CriticalFrom(least) = fact { Some(*least) } else { None });
    let is_critical = |it: &Question| it.asks.parts().iter().any(|ask| matches!(ask, Ask::Criticals(_)));
    if range.is_some() && questions.is_empty() {
        questions.push(Question::needing(Ask::Criticals(Count::at_least(1))));
    }
    let has_critical = questions.iter().any(is_critical);
    if has_critical && scene.style() == Some(Style::Blades) {
        side.only_pool().filter(|dice| dice.count > 1 && !dice.modifiers.contains("kl"))?;
        side.keep_all()?;
        questions[0].asks = Formula::Part(Ask::Set(2, Values::of(Relation::Exactly, 6)));
        return Some(());
    }
    if has_critical || scene.has("'fumble|'fumbles|'critical|'crit") {
        (side.sides() == Some(20) && scene.style() != Some(Style::Pathfinder)).then_some(())?;
    }
    if has_critical || scene.has("nat") {
        side.as_natural()?;
        // With advantage, `two natural 1s` are both of the dice.
        let is_several = |ask: &&Ask| {
            matches!(ask, Ask::Set(..) | Ask::Showing(Count::All, _))
                || matches!(ask, Ask::Showing(count, _) if count.least() == Some(2))
        };
        let is_once =
            !scene.has("row") && !scene.facts().any(|fact| matches!(fact, Fact::Tries(2..) | Fact::Attacks(2..)));
        if is_once && questions.iter().any(|it| it.asks.parts().iter().any(is_several)) {
            side.keep_all()?;
        }
    }
    let faces = Values::of(if range.is_some() { Relation::AtLeast } else { Relation::Exactly }, range.unwrap_or(20));
    for question in questions {
        question.asks = question.asks.map(&|ask| match ask {
            Ask::Criticals(count) if side.selects() && *count == Count::at_least(1) => Ask::Total(faces.clone()),
            Ask::Criticals(count) => Ask::Showing(count.clone(), faces.clone()),
            other => other.clone(),
        });
    }
    Some(())
}

/// Adds what the game's name says, where the line does not.
fn with_game(
    questions: &mut Vec<Question>,
    side: &Side,
    scene: &Scene,
    asked: &Asked,
    doubts: &mut Doubts,
) -> Option<()> {
    let grades: Vec<(Grade, bool)> = scene
        .facts()
        .filter_map(|fact| if let Fact::Grade(grade, or_better) = fact { Some((*grade, *or_better)) } else { None })
        .collect();
    if let [(grade, or_better), ..] = grades[..] {
        let asks = graded(grade, or_better, questions, side, scene)?;
        *questions = vec![Question { asks, ..Question::needing(Ask::AllSame) }];
        return (grades.len() == 1).then_some(());
    }
    let Some(system) = scene.system else { return Some(()) };
    let asks: Vec<&Ask> = questions.iter().flat_map(|it| it.asks.parts()).collect();
    if let Some(least) = system.style.least_success() {
        let says_faces =
            asks.iter().any(|ask| matches!(ask, Ask::EachDie(_) | Ask::Showing(..) | Ask::Set(..) | Ask::Pattern(_)));
        let has_test = asks.len() == 2 && asks.iter().any(|ask| matches!(ask, Ask::Values(_)));
        if !says_faces && !has_test && !side.counts() && !asked.says_total && side.is_lone() {
            doubts.assume(system.note);
            questions
                .push(Question::needing(as_the_dice_allow(&Ask::EachDie(Values::of(Relation::AtLeast, least)), side)));
        }
    } else if asks.is_empty() && system.style == Style::Yahtzee {
        questions.push(Question { asks: yahtzee(), ..Question::needing(Ask::AllSame) });
    } else if asks.is_empty() && (asked.succeeds || asked.fails || asked.wants_chance) && !side.sum.is_damage {
        let target = system.style.usual_target().map(|least| Values::of(Relation::AtLeast, least));
        questions.extend(target.map(|target| Question::needing(Ask::Total(target))));
    }
    Some(())
}

fn graded(grade: Grade, or_better: bool, questions: &[Question], side: &Side, scene: &Scene) -> Option<Formula<Ask>> {
    let total = |relation, number| Formula::Part(Ask::Total(Values::of(relation, number)));
    let style = scene.style().or(match (side.count(), side.sides()?) {
        (1, 100) => Some(Style::Under),
        (2, 6) if !side.selects() => Some(Style::Apocalypse),
        _ if scene.facts().any(|fact| *fact == Fact::Wild) => Some(Style::Savage),
        _ => None,
    })?;
    let said = match questions {
        [] => None,
        [only] => match only.only_ask()? {
            // `A partial success (7-9)` says what it is.
            Ask::Values(_) | Ask::Total(_) if matches!(grade, Grade::Partial | Grade::Full) => {
                return Some(only.asks.clone());
            }
            Ask::Values(values) | Ask::Total(values) => Some(values.as_comparison()?.number),
            _ => return None,
        },
        _ => return None,
    };
    let (partial, full) = if style == Style::Blades { (4, 6) } else { (7, 10) };
    Some(match (style, grade) {
        (Style::Blades | Style::Apocalypse, Grade::Partial) if or_better => total(Relation::AtLeast, partial),
        (Style::Blades | Style::Apocalypse, Grade::Partial) => {
            Formula::all([total(Relation::AtLeast, partial), total(Relation::AtMost, full - 1)])
        }
        (Style::Blades | Style::Apocalypse, Grade::Full) => total(Relation::AtLeast, full),
        (Style::Under, Grade::Hard) => total(Relation::AtMost, said? / 2),
        (Style::Under, Grade::Extreme) => total(Relation::AtMost, said? / 5),
        (Style::Savage, Grade::Raise) => total(Relation::AtLeast, said.or(style.usual_target())? + RAISE),
        // More than half of the dice are 1s.
        (Style::Pool(5), Grade::Glitch) if said.is_none() => {
            Formula::Part(Ask::Showing(Count::at_least(side.count() / 2 + 1), Values::of(Relation::Exactly, 1)))
        }
        _ => return None,
    })
}
