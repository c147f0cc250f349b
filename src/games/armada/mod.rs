//! Star Wars: Armada.

mod dice;

use std::sync::LazyLock;

use self::dice::{Colour, Face};
use super::{Chapter, Game, Question, Stop, Table, Understood};
use crate::exact::{Budget, Dist};
use crate::line::{Cause, Comparison, Dialect, Grammar, Refusal, Shape, Terms, Vocabulary, word};
use crate::report::number::{counted, listed};
use crate::report::{self, Analysis, Figure, Goal, Outcome, Spread, Step};

pub static GAME: Game = Game {
    title: "Star Wars: Armada",
    topic: "armada",
    dialect: Dialect {
        names: &["armada", "star wars armada", "swa"],
        editions: &[&["1.5"], &["1.0"]],
        names_with_then: &[],
    },
    examples: &[
        ("armada 3 red, 2 blue, 3 black", "How hard does this arc hit?"),
        ("armada 3 red, 2 blue for accuracy", "Will I get an accuracy?"),
    ],
    shrink_hint: "Use fewer dice.",
    glossary: || Chapter::all(GRAMMAR.lexicons()),
    read,
};

#[derive(Clone, Copy)]
enum AttackWord {
    Dice,
    Squadron,
    Bomber,
}

#[derive(Clone, Copy)]
enum GoalWord {
    Damage,
    Accuracies,
    Crit,
}

static GRAMMAR: LazyLock<Grammar<AttackWord, (), GoalWord>> = LazyLock::new(|| Grammar {
    attack: Vocabulary::new(
        "Attack",
        vec![Terms::of::<Colour>()],
        [
            word(
                AttackWord::Dice,
                "{n=3} {colour=red} [dice|die]; {colour} [die]",
                "Red, blue or black dice; also `3r 2u 1k`.",
            ),
            word(AttackWord::Squadron, "squadron", "A squadron attacks: only hits count."),
            word(AttackWord::Bomber, "bomber", "A squadron whose crits count against ships."),
        ],
    )
    .separated_by(&["+"]),
    target: Vocabulary::new("Target, after `vs`", Vec::new(), [word((), "squadron", "Only hits count.")]),
    goal: Vocabulary::new(
        "Goals, after `for`",
        vec![Terms::of::<Colour>()],
        [
            word(GoalWord::Damage, "{cmp=6+} [damage]", "That much damage."),
            word(
                GoalWord::Accuracies,
                "accuracy; {n} [+] accuracy~accuracies",
                "At least one accuracy, or `2 accuracies`.",
            ),
            word(GoalWord::Crit, "[{colour}] crit|critical", "A critical, or a `black crit`."),
        ],
    ),
});

struct Attack {
    dice: Vec<Colour>,
    crits_count: bool,
}

#[derive(Default)]
struct Pools {
    attacks: Vec<Attack>,
    damage: Vec<Comparison>,
    accuracies: u32,
    /// The colours that must show a critical; `None` for any.
    crits: Vec<Option<Colour>>,
    goal_words: Vec<String>,
}

fn read(shape: &Shape, _: &Budget) -> Result<Understood, Refusal> {
    let parsed = GRAMMAR.read(shape)?;
    let (mut pools, mut readings) = (Pools::default(), Vec::new());
    for item in &parsed.goal {
        pools.goal_words.push(match item.meaning {
            GoalWord::Damage => {
                pools.damage.extend(item.comparison());
                item.comparison().map(|goal| format!("{} damage", goal.words())).unwrap_or_default()
            }
            GoalWord::Accuracies => {
                pools.accuracies = pools.accuracies.max(item.count(1..=100)?);
                counted(pools.accuracies, "accuracy", "accuracies")
            }
            GoalWord::Crit => {
                pools.crits.push(item.term());
                format!("a {}", item.spelled)
            }
        });
    }
    for attack in &parsed.attacks {
        let (mut dice, mut squadron, mut bomber) = (Vec::new(), false, false);
        for item in &attack.items {
            match item.meaning {
                AttackWord::Dice => {
                    dice.extend(item.term::<Colour>().into_iter().cycle().take(item.count(0..=100)? as usize))
                }
                AttackWord::Squadron => squadron = true,
                AttackWord::Bomber => bomber = true,
            }
        }
        if dice.is_empty() {
            return Err(Cause::Incomplete.at(
                attack.span,
                "This attack has no dice.",
                "Add some, as in `3 red, 2 blue`.",
            ));
        }
        let counts = Colour::EACH.map(|colour| (dice.iter().filter(|&&die| die == colour).count(), colour.name()));
        let pool = listed(counts.iter().filter(|(count, _)| *count > 0).map(|(count, name)| format!("{count} {name}")));
        let attacker = if bomber {
            "bomber"
        } else if squadron {
            "squadron"
        } else {
            "ship"
        };
        readings.push(format!("a {attacker} rolls {pool} {}", counted(attack.repeat, "time", "times")));
        let crits_count = parsed.target.is_empty() && (bomber || !squadron);
        pools.attacks.extend((0..attack.repeat).map(|_| Attack { dice: dice.clone(), crits_count }));
    }
    if pools.attacks.is_empty() {
        return Err(Cause::Incomplete.because("There is no attack.", "Add one, as in `armada 3 red, 2 blue`."));
    }
    let target = if parsed.target.is_empty() { "ship" } else { "squadron" };
    Ok(Understood {
        spelled: parsed.spelled(),
        reading: format!("Armada: {} at a {target} with no defence.", readings.join(", then ")),
        notes: Vec::new(),
        points: None,
        question: Box::new(pools),
    })
}

/// What some dice add up to.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    damage: i64,
    accuracies: u32,
    /// By colour.
    crits: [bool; 3],
}

impl Tally {
    fn of(colour: Colour, face: Face, attack: &Attack) -> Self {
        let crit = face.has_crit() && attack.crits_count;
        Self {
            damage: i64::from(face.hits()) + i64::from(crit),
            accuracies: u32::from(face == Face::Accuracy),
            crits: Colour::EACH.map(|each| crit && each == colour),
        }
    }

    /// `accuracies` joins the two counts: they add within an attack, but not across attacks.
    fn and(&self, other: &Self, accuracies: fn(u32, u32) -> u32) -> Self {
        Self {
            damage: self.damage + other.damage,
            accuracies: accuracies(self.accuracies, other.accuracies),
            crits: [0, 1, 2].map(|colour| self.crits[colour] || other.crits[colour]),
        }
    }
}

impl Pools {
    fn meets_goal(&self, tally: &Tally) -> bool {
        let has =
            |colour: &Option<Colour>| colour.map_or(tally.crits.contains(&true), |colour| tally.crits[colour as usize]);
        !self.goal_words.is_empty()
            && self.damage.iter().all(|goal| goal.holds(tally.damage))
            && tally.accuracies >= self.accuracies
            && self.crits.iter().all(has)
    }
}

impl Question for Pools {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let mut total = Dist::certain(Tally::default());
        for attack in &self.attacks {
            let mut pool = Dist::certain(Tally::default());
            for &colour in &attack.dice {
                let die = Dist::uniform(colour.sides().map(|face| Tally::of(colour, face, attack)));
                pool = pool.combine(&die, budget, |a, b| a.and(b, u32::saturating_add))?;
            }
            total = total.combine(&pool, budget, |a, b| a.and(b, u32::max))?;
        }
        let figures = vec![
            Figure::chance("accuracy", "accuracy", total.chance(|tally| tally.accuracies > 0)),
            Figure::chance("crit", "critical", total.chance(|tally| tally.crits.contains(&true))),
        ];
        let goal = (!self.goal_words.is_empty()).then(|| Goal {
            words: format!("to roll {}", listed(self.goal_words.clone())),
            wants_low: Comparison::want_low(&self.damage),
        });
        let joint = total.map(|tally| (tally.damage, self.meets_goal(tally)));
        Ok(Analysis::new(Spread::new("damage", joint), goal, figures))
    }

    fn roll(&self, table: &mut Table, _: &Budget) -> Result<Outcome, Stop> {
        let mut total = Tally::default();
        for attack in &self.attacks {
            let (mut pool, mut faces) = (Tally::default(), Vec::new());
            for &colour in &attack.dice {
                let face = *table.dice.pick(colour.sides());
                pool = pool.and(&Tally::of(colour, face, attack), u32::saturating_add);
                faces.push(report::Face::named(face as i64, format!("{} {}", colour.name(), face.name())));
            }
            table.show(Step::new("Roll", faces, format!("{} damage", pool.damage)));
            total = total.and(&pool, u32::max);
        }
        Ok(Outcome {
            result: total.damage,
            words: format!("{} damage", total.damage),
            goal_met: (!self.goal_words.is_empty()).then(|| self.meets_goal(&total)),
        })
    }
}
