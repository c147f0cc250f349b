//! The rules that find facts among a sentence's plain words. `matching.rs` explains their patterns.

use super::facts::{Fact, Grade, Reroll, Target};
use super::matching::{Caught, Rule};
use super::values::Values;
use crate::engine::sums::End;
use crate::line::Relation;

/// An earlier rule has the first pick of the words.
pub const RULES: [&[Rule]; 6] = [ATTACKS, TARGETS, REROLLS, SHAPES, TESTS, OTHERS];

#[rustfmt::skip]
const ATTACKS: &[Rule] = &[
    ("[vs|beat] [a] ac [of|is|=|':] #", armour_class),
    ("[vs] [a] # ac", armour_class),
    ("^a # attack", |it| Some(Fact::Attacks(it.number()))),
    ("# thing attack", |it| Some(Fact::Attacks(it.number()))),
    ("'crits for ?S", |_| Some(Fact::Idle)),
    ("attack # times", |it| Some(Fact::Attacks(it.number()))),
    ("'per attack", |_| Some(Fact::OneAttack)),
    ("sneak", |_| Some(Fact::OneAttack)),
    ("no|not|drop [howmany] crit", |_| Some(Fact::NoCriticals)),
    ("crit [hit] double die", |_| Some(Fact::Idle)),
    ("double die on [a] crit", |_| Some(Fact::Idle)),
    ("nat # double die", |it| (it.number() == 20).then_some(Fact::Idle)),
    ("nat # miss|hit|crit !chance", |it| (it.number() == if it.has("miss") { 1 } else { 20 }).then_some(Fact::Idle)),
    ("including|'counting|with 'crits|'criticals", |_| Some(Fact::Idle)),
    ("crit on|of|with F", critical_range),
    ("crit V", critical_range),
    ("V crit", |it| critical_range(it).filter(|fact| *fact != Fact::CriticalFrom(20))),
];

#[rustfmt::skip]
const TARGETS: &[Rule] = &[
    ("[vs|beat] [a] dc [of|is|=|':] # [ormore]", |it| it.target(Target::Class)),
    ("[vs] [a] # dc", |it| it.target(Target::Class)),
    ("deathsave", |_| Some(Fact::Target(Target::Class, 10))),
    ("[vs] [a] # hp", |it| it.target(Target::HitPoints)),
    ("hp [of|is|=|':] #", |it| it.target(Target::HitPoints)),
    ("[vs|beat] [a] target [of|is|=|':] # [ormore]", |it| it.target(Target::Difficulty)),
    ("[<|<=] skill [of|is|=|':|on] # [percent]", |it| it.target(Target::Skill)),
    ("^>|<|>=|<= # percent [skill|'chance]", |it| Some(Fact::Share(Values::of(Relation::AtMost, it.number()), 100))),
    ("# [in] skill", |it| it.target(Target::Skill)),
    ("vs [a] # !hit|die", |it| it.target(Target::Total)),
    ("^>|<|<=|= # inches [ormore]", |it| it.target(Target::Total)),
    ("# in # 'chance", |it| Some(Fact::Share(Values::of(Relation::AtMost, it.number()), it.numbers[1]))),
    ("[on] # sides of|in #", marked_sides),
    ("[on] # of|in # sides", marked_sides),
    ("[on] half [of] sides", |_| Some(Fact::Share(Values::of(Relation::AtLeast, 4), 6))),
    ("level #", |_| Some(Fact::Idle)),
    ("# level", |_| Some(Fact::Idle)),
    ("[>=] [a] partial|full|hard|extreme|raise|glitch [ormore]", grade),
];

#[rustfmt::skip]
const REROLLS: &[Rule] = &[
    ("no|not [any|a] reroll", |_| reroll(Reroll::Never)),
    // A die that is rolled again on its highest face may be added to.
    ("^hit on F [,] reroll ?,", |it| {
        let faces = it.values.clone().filter(|faces| faces.faces_named().is_some())?;
        if faces.holds(1) { reroll(Reroll::Faces(faces, false)) } else { Some(Fact::InDoubt) }
    }),
    ("reroll each F", |it| reroll(Reroll::Faces(it.values.clone()?, false))),
    ("gwf", |_| reroll(Reroll::Faces(Values::of(Relation::AtMost, 2), false))),
    ("F [is] 'rerolled|'re !miss", plural_faces),
    ("each|any F [is] 'rerolled|'re", |it| reroll(Reroll::Faces(it.values.clone()?, false))),
    ("reroll [<=|any] # [of|die] miss [die|roll]", |it| chosen(format!("up to {} misses", it.number()))),
    ("reroll a miss [die|roll]", |_| chosen("up to 1 misses".to_owned())),
    ("reroll [all|any|of|die|on] miss [die|roll]", |_| reroll(Reroll::Misses)),
    ("'misses|'fails|'failures [is] 'rerolled|'re", |_| reroll(Reroll::Misses)),
    ("^then reroll [all|any|of] 'hits|'successes !on", |_| reroll(Reroll::Successes)),
    ("reroll [all|any|die] not F", |it| reroll(Reroll::Faces(it.values.clone()?.negated(), false))),
    ("reroll [any|die] # times", |it| rerolled_again(it)),
    ("reroll any [die|of|howmany] [,|<=] # times", |it| rerolled_again(it)),
    ("reroll [<=] # [of] V", |it| {
        let faces = it.values.as_ref().filter(|faces| faces.is_bare && (faces.is_plural || it.number() == 1))?;
        chosen(format!("up to {} {}s", it.number(), faces.as_comparison()?.number))
    }),
    ("reroll [<=|any] # die|of [die]", |it| chosen(format!("up to {}", it.number()))),
    ("reroll <=|any #", |it| chosen(format!("up to {}", it.number()))),
    ("reroll 'one", |_| chosen("up to 1".to_owned())),
    ("reroll a die", |_| chosen("up to 1".to_owned())),
    ("^a|with reroll [all|any|of|on|die|roll|is] F [forever]", |it| {
        let faces = it.values.clone().filter(|faces| !faces.is_bare || faces.is_plural || faces.has_article || it.has("nat"))?;
        // In `with a reroll, 8 or more`, it is the goal that follows.
        let is_goal = !faces.is_plural && faces.as_comparison().is_some_and(|it| it.wants_high() == Some(true));
        if is_goal { None } else { reroll(Reroll::Faces(faces, it.has("forever"))) }
    }),
    ("reroll [of|on] F", plural_faces),
    ("F [is] 'reroll !miss", plural_faces),
    ("reroll any [die|of|howmany]", |_| chosen("any".to_owned())),
    ("^a|>=|need # reroll [of|all|both|die] [iffail]", |it| match it.has("all|both") {
        true => chosen(times("all", it.number())),
        false => reroll(Reroll::Unsaid(it.number())),
    }),
    ("reroll [of] all|both [die] [iffail]", |_| chosen("all".to_owned())),
    ("[iffail] [,] reroll [,] [iffail]", |it| reroll(if it.has("'rerolls") { Reroll::Misses } else { Reroll::Unsaid(1) })),
];

#[rustfmt::skip]
const SHAPES: &[Rule] = &[
    ("advantage [,|and|with] elven", |_| Some(Fact::Advantage(End::Highest, 3))),
    ("elven [,|and|with] [advantage]", |_| Some(Fact::Advantage(End::Highest, 3))),
    ("no|not advantage [or] [disadvantage]", |_| Some(Fact::Idle)),
    ("advantage", |_| Some(Fact::Advantage(End::Highest, 2))),
    ("disadvantage", |_| Some(Fact::Advantage(End::Lowest, 2))),
    ("bless|bane", |it| Some(Fact::Blessing { is_taken_off: it.has("bane") })),
    ("wild", |_| Some(Fact::Wild)),
    ("# bonus|penalty die", tens_dice),
    ("bonus|penalty die", tens_dice),
    ("# again", |it| (8..=10).contains(&it.number()).then(|| Fact::Explode(Some(Values::of(Relation::AtLeast, it.number()))))),
    ("explode on|in|is F", |it| Some(Fact::Explode(it.values.clone()))),
    ("explode F", exploding_faces),
    ("^on|need F [is] explode", exploding_faces),
    ("each|any F explode", |it| Some(Fact::Explode(it.values.clone()))),
    ("[both|all] explode", |_| Some(Fact::Explode(None))),
    ("drop|-|not # highest|lowest|higher|lower", |it| Some(Fact::Drop(it.end(), it.number()))),
    ("drop|-|not highest|lowest|higher|lower # !hit|times", |it| Some(Fact::Drop(it.end(), it.number()))),
    ("drop|-|not highest|lowest|higher|lower", |it| Some(Fact::Drop(it.end(), 1))),
    ("highest|lowest [die|is|roll] 'dropped|'discarded|'removed", |it| Some(Fact::Drop(it.end(), 1))),
    ("[keep|only|+|'count] highest|lowest # ['kept] !hit|times|to|or", |it| it.is_led_plainly().then(|| Fact::Keep(it.end(), it.number()))),
    ("keep|total [of] # highest|lowest", |it| Some(Fact::Keep(it.end(), it.number()))),
    ("'keep|'keeping # !hit|times", |it| Some(Fact::Keep(End::Highest, it.number()))),
    ("keep [only] higher|lower|max|min ['one]", |it| Some(Fact::Keep(it.end(), 1))),
    ("higher|lower|highest|lowest [die|roll|is|'one] 'kept|'counts", |it| Some(Fact::Keep(it.end(), 1))),
    ("[keep] highest|lowest between ?S", |it| Some(Fact::Keep(it.end(), 1))),
    ("[keep|only] highest|lowest", |it| it.is_led_plainly().then(|| Fact::Keep(it.end(), 1))),
    ("^is|roll higher|lower ?of|die|is|'one|'roll ['one]", |it| Some(Fact::Keep(it.end(), 1))),
    ("^roll|is|need|N max|min [of] ?die|is|,|>=|<=|>|<|=|S", |it| Some(Fact::Keep(it.end(), 1))),
    ("'multiply [of|S] by #", multiplied),
    ("'multiplied #", multiplied),
    ("divided # [,] up", |it| divided_up(it.number())),
    ("divided # [,] [down]", |it| divided_down(it.number())),
    ("product", |_| Some(Fact::Product)),
    ("half [damage|,] up", |_| divided_up(2)),
    ("half [damage] [,] [down]", |_| divided_down(2)),
];

#[rustfmt::skip]
const TESTS: &[Rule] = &[
    ("F count|is|hit [as|for] double|'twice [times]", counts_double),
    ("F count|is [as|for] 'two|'2 [hit]", counts_double),
    ("[each] F -|cancel|'remove [a|'one] [hit]", |it| (it.values.as_ref()?.faces_named()? == [1]).then_some(Fact::OnesCancel)),
    ("then [roll|reroll|hit|again|and|,|all|die|kill|with|for|need|each] [on] V !hit|of|times", stage),
    ("roll [all] 'hits|'successes again [and|,|hit|kill|with|for|need] [on] V", stage),
    ("hit all #", |it| Some(Fact::Stages(it.number()))),
    ("^chance|to|of miss on F", |it| Some(Fact::Test(it.values.clone()?.or_beyond(Relation::AtMost).negated()))),
    ("[each] [die] hit on|'with F !times|of|die", |it| it.test()),
    ("each [die] need [to|roll|is|hit] F", |it| it.test()),
    ("[each|any] [die|is|roll|with|of] F [on|die] is|count [as|a|'one] hit", |it| it.test()),
    ("[need] F to hit", |it| it.test().filter(|_| it.is_plural() || !it.has("need"))),
    ("F hit|count", |it| it.test().filter(|_| it.is_plural() || (it.has("count|'succeeds") && !it.has(">=|<=|=|'one")))),
    ("'success|'successes|'hit|'hits 'is|'are|= F", |it| it.test()),
    ("[need] F 'each !of|die", |it| it.test()),
    ("'count F !hit|times", |it| it.test()),
];

#[rustfmt::skip]
const OTHERS: &[Rule] = &[
    ("win|lose [on|in|a|all] tie", |it| Some(Fact::Ties { are_won: it.has("win") })),
    ("tie 'go|'goes|'going to", |_| Some(Fact::TiesToNext)),
    ("'ties to", |_| Some(Fact::TiesToNext)),
    ("[in|on] first roll", |_| Some(Fact::Tries(1))),
    ("in|with|on [a|only] 'one|'single|'1 hit|attack", |_| Some(Fact::Tries(1))),
    ("[only] [a] 'one|'single roll", |_| Some(Fact::Tries(1))),
    ("^a|is|need|of '1 'roll ?,", |_| Some(Fact::Tries(1))),
    ("group #", |it| Some(Fact::Tries(it.number()))),
    ("in [a] # roll", |it| Some(Fact::Tries(it.number()))),
    ("^>=|<=|=|< ['over] # 'rolls|'throws|'tosses|'flips|'tries|'goes|'attempts|'turns|'rounds|'trials|'tests|'chances|'launches", |it| Some(Fact::Tries(it.number()))),
    ("^>=|<=|=|< # 'checks roll", |it| Some(Fact::Tries(it.number()))),
    ("roll [S] # times !row|N", |it| Some(Fact::Tries(it.number()))),
    ("^on|with|in ?S [S] # times !row", |it| Some(Fact::Tries(it.number()))),
    ("'triples count including", |_| Some(Fact::Idle)),
    ("including triple", |_| Some(Fact::Idle)),
];

fn armour_class(it: &Caught) -> Option<Fact> {
    let number = it.pieces.iter().find(|piece| piece.number().is_some())?.token;
    Some(Fact::ArmourClass(if number.range.is_some() { number.clone() } else { number.with_number(it.number()) }))
}

fn critical_range(it: &Caught) -> Option<Fact> {
    let faces = it.values.clone()?.or_more();
    let least = (15..=20).find(|&face| faces.holds(face))?;
    (1..=20).all(|face| faces.holds(face) == (face >= least)).then_some(Fact::CriticalFrom(least))
}

fn marked_sides(it: &Caught) -> Option<Fact> {
    Some(Fact::Share(Values::of(Relation::AtLeast, it.numbers[1] - it.numbers[0] + 1), it.numbers[1]))
}

fn grade(it: &Caught) -> Option<Fact> {
    use Grade::{Extreme, Full, Glitch, Hard, Partial, Raise};
    let grades = [
        ("partial", Partial),
        ("full", Full),
        ("hard", Hard),
        ("extreme", Extreme),
        ("raise", Raise),
        ("glitch", Glitch),
    ];
    let (_, grade) = grades.into_iter().find(|(word, _)| it.has(word))?;
    Some(Fact::Grade(grade, it.has(">=|ormore")))
}

fn reroll(reroll: Reroll) -> Option<Fact> {
    Some(Fact::Reroll(reroll))
}

fn chosen(words: String) -> Option<Fact> {
    reroll(Reroll::Chosen(words))
}

/// `rerolls` in the manual's words, made so many `times`.
pub fn times(rerolls: &str, times: i64) -> String {
    if times == 1 { rerolls.to_owned() } else { format!("{rerolls}, {times} times") }
}

fn rerolled_again(it: &Caught) -> Option<Fact> {
    if it.has("any") { chosen(times("any", it.number())) } else { reroll(Reroll::Unsaid(it.number())) }
}

fn divided_up(by: i64) -> Option<Fact> {
    Some(Fact::Whole(format!("ceil((@)/{by})")))
}

fn divided_down(by: i64) -> Option<Fact> {
    Some(Fact::Whole(format!("(@)/{by}")))
}

fn multiplied(it: &Caught) -> Option<Fact> {
    Some(Fact::Whole(format!("(@)*{}", it.number())))
}

fn plural_faces(it: &Caught) -> Option<Fact> {
    reroll(Reroll::Faces(it.values.clone().filter(|faces| faces.is_plural)?, false))
}

fn exploding_faces(it: &Caught) -> Option<Fact> {
    it.is_plural().then(|| Fact::Explode(it.values.clone()))
}

fn tens_dice(it: &Caught) -> Option<Fact> {
    Some(Fact::TensDice(if it.has("bonus") { End::Lowest } else { End::Highest }, it.number()))
}

fn counts_double(it: &Caught) -> Option<Fact> {
    let faces = it.values.as_ref().filter(|faces| faces.is_plural || it.has("count"))?;
    Some(Fact::CountsDouble(faces.as_comparison().filter(|_| faces.is_bare)?.number))
}

/// In `then need 3`, the number is a goal.
fn stage(it: &Caught) -> Option<Fact> {
    let test = it.values.clone()?;
    let is_rolled = it.has("roll|reroll|on") || test.is_plural || (!test.is_bare && !it.has("need"));
    is_rolled.then(|| Fact::Stage(test.or_more()))
}
