//! A sentence about one player's roll.

mod finish;

use super::ask::{Ask, Count};
use super::doubts::Doubts;
use super::facts::{Fact, Reroll};
use super::goals;
use super::pieces::Piece;
use super::question::{Asked, Question};
use super::scene::Scene;
use super::sense::{self, Sense};
use super::side::Side;
use super::systems::Style;
use super::tries;
use super::usual;
use super::values::Values;
use crate::line::Formula;

struct Writer<'a> {
    scene: &'a Scene<'a>,
    asked: Asked,
    side: Side,
    /// Those of the first roll, and then those of each roll of its successes.
    stages: Vec<Vec<&'a Fact>>,
    /// What a die needs, once it is counted.
    test: Option<Values>,
}

pub fn write(scene: &Scene, doubts: &mut Doubts) -> Option<String> {
    (scene.style() != Some(Style::Risk) || !scene.has("vs|win|lose")).then_some(())?;
    let asked = Asked::read(&scene.pieces)?;
    let mut side = Side::of(&scene.pieces, scene.system)?;
    let mut tries = tries::number(scene, &asked)?;
    usual::give_dice(&mut side, scene, &asked, doubts)?;
    tries::count_row(&mut tries, &side, scene, &asked)?;
    let facts: Vec<&Fact> = scene.facts().collect();
    let has_advantage = facts.iter().any(|fact| matches!(fact, Fact::Advantage(..)));
    let has_keep = facts.iter().any(|fact| matches!(fact, Fact::Keep(..) | Fact::Drop(..)));
    if side.count() == 1 && tries > 1 && !has_advantage && (side.is_lone() || has_keep) {
        side.only_pool()?.count = std::mem::replace(&mut tries, 1);
        side.is_in_turn = true;
    }
    let stages: Vec<Vec<&Fact>> =
        facts.chunk_by(|_, next| !matches!(next, Fact::Stage(_))).map(<[_]>::to_vec).collect();
    let stages = if facts.first().is_none_or(|first| matches!(first, Fact::Stage(_))) {
        [vec![Vec::new()], stages].concat()
    } else {
        stages
    };
    side.shape(&stages[0], scene.style(), doubts)?;
    let mut writer = Writer { scene, asked, side, stages, test: None };
    goals::complete(&mut writer.asked, &mut writer.side, scene, doubts)?;
    if tries > 1 && scene.style() != Some(Style::Yahtzee) {
        return writer.write_tries(tries, doubts);
    }
    let goal = writer.goal(doubts)?;
    writer.is_plainly_dice(goal.as_ref()).then_some(())?;
    writer.finish(goal, tries, doubts)
}

impl Writer<'_> {
    fn said_sense(&self) -> Option<Sense> {
        let is_added =
            matches!(self.scene.style(), Some(Style::Board | Style::Under | Style::Apocalypse | Style::Total(_)));
        if self.asked.says_total || self.side.sum.is_damage || (is_added && !self.side.is_in_turn) {
            return Some(Sense::Total);
        }
        let is_of_faces = self.scene.has("nat") || matches!(self.scene.style(), Some(Style::Faces | Style::Yahtzee));
        is_of_faces.then_some(Sense::AnyDie)
    }

    fn write_tries(mut self, tries: i64, doubts: &mut Doubts) -> Option<String> {
        let is_shaped = |fact: &&Fact| match fact {
            Fact::Reroll(reroll) => matches!(reroll, Reroll::Faces(..) | Reroll::Never),
            other => !matches!(other, Fact::Stage(_) | Fact::CountsDouble(_) | Fact::OnesCancel),
        };
        (self.stages.concat().iter().all(is_shaped) && !self.side.is_listed).then_some(())?;
        let said = self.said_sense();
        tries::write(tries, &self.side, &mut self.asked, said, doubts)
    }

    /// Counts the dice if the line says how, and gives the goal if it has one.
    fn goal(&mut self, doubts: &mut Doubts) -> Option<Option<Formula<Ask>>> {
        let mut questions = std::mem::take(&mut self.asked.questions);
        let is_alike = questions.iter().any(|it| it.only_ask() == Some(&Ask::AllSame));
        // `The same on all 4 dice` and `at least one double` say nothing by their count.
        if questions
            .iter()
            .any(|it| matches!(it.only_ask(), Some(Ask::AllSame | Ask::AllDifferent | Ask::Set(..) | Ask::Pattern(_))))
        {
            questions.retain(|it| !matches!(it.only_ask(), Some(Ask::Dice(count)) if *count == Count::All || count.least().is_some_and(|least| least == 1 || least == self.side.count() && self.side.is_in_turn && is_alike)));
        }
        let said = questions.iter().position(|it| matches!(it.only_ask(), Some(Ask::EachDie(_))));
        let test = match said.map(|place| questions.remove(place).asks) {
            Some(Formula::Part(Ask::EachDie(test))) => Some(test),
            _ => sense::take_test(&mut questions, &self.side, self.asked.says_total),
        };
        if let Some(test) = test {
            self.count_by(test, &questions, doubts)?;
        }
        let mut goal = match &questions[..] {
            [] => None,
            // In `20 dice 3+ 4+`, the second number is a further roll.
            [only]
                if self.side.counts()
                    && matches!(only.only_ask(), Some(Ask::Values(it)) if self.side.sides().is_none_or(|sides| it.are_faces_of(sides)))
                    && !only.leads.is_asked
                    && !only.leads.is_needed =>
            {
                return None;
            }
            [only] => Some(self.settled(only, doubts)?),
            _ => return None,
        };
        if let Some(Formula::Part(Ask::EachDie(test))) =
            goal.take_if(|goal| matches!(goal, Formula::Part(Ask::EachDie(_))))
        {
            self.count_by(test, &[], doubts)?;
        }
        let is_tried = self.side.is_in_turn && self.asked.wants_chance;
        if goal.is_none() && self.side.counts() && (self.asked.succeeds || self.asked.fails || is_tried) {
            goal = Some(Formula::Part(Ask::Successes(Count::at_least(1))));
        }
        // One kind of face is counted as successes are, which any pool allows.
        if let Some(asks) = goal.as_mut().filter(|_| self.side.is_lone() && !self.side.counts()) {
            let counted = match asks.parts()[..] {
                [Ask::Showing(count, faces)] if !self.side.selects() || self.may_be_kept(count) => {
                    Some((count.clone(), faces.clone()))
                }
                [Ask::Set(size, face)] if !self.side.selects() => Some((Count::at_least(*size), face.clone())),
                _ => None,
            };
            if let Some((count, faces)) = counted {
                *asks = asks.map(&|_| Ask::Successes(count.clone()));
                self.count_by(faces, &[], doubts)?;
            }
        }
        Some(goal.map(|goal| {
            goal.map(&|ask| if let Ask::Failures(count) = ask { self.as_successes(ask, count) } else { ask.clone() })
        }))
    }

    /// Whether `count` is plainly of the dice that are kept.
    fn may_be_kept(&self, count: &Count) -> bool {
        let keeps_one =
            self.side.pools().any(|dice| dice.modifiers.ends_with("kh1") || dice.modifiers.ends_with("kl1"));
        *count != Count::All && (!keeps_one || count.least().is_some_and(|least| least <= 1))
    }

    fn as_successes(&self, ask: &Ask, count: &Count) -> Ask {
        if self.test.is_some() && self.stages.len() == 1 { Ask::Successes(count.clone()) } else { ask.clone() }
    }

    fn settled(&self, question: &Question, doubts: &mut Doubts) -> Option<Formula<Ask>> {
        let asks = sense::settled(question, &self.side, self.said_sense(), doubts)?;
        // A bare number of successes is at least so many.
        Some(asks.map(&|ask| match ask {
            Ask::Total(values) if self.side.counts() => Ask::Total(values.clone().or_more()),
            other => other.clone(),
        }))
    }

    /// `2d6 dice, each hitting on 4+`.
    fn is_number_of_dice(&self) -> bool {
        let is_rolled = |pair: &[Piece]| pair[0].sum().is_some() && pair[1].is("die") && !pair[1].follows_gap;
        self.side.count() <= 3 && self.scene.pieces.windows(2).any(is_rolled)
    }

    /// Where `questions` are about the dice that fail `test`, it is those that are counted.
    fn count_by(&mut self, test: Values, questions: &[Question], doubts: &mut Doubts) -> Option<()> {
        let asks: Vec<&Ask> = questions.iter().flat_map(|question| question.asks.parts()).collect();
        let failures = asks.iter().filter(|ask| matches!(ask, Ask::Failures(_))).count();
        if failures > 0 || self.asked.counts_failures {
            let has_more = |fact: &&Fact| {
                matches!(
                    fact,
                    Fact::Reroll(Reroll::Successes | Reroll::Chosen(_) | Reroll::Unsaid(_))
                        | Fact::Explode(_)
                        | Fact::OnesCancel
                        | Fact::CountsDouble(_)
                )
            };
            (failures == asks.len() && self.stages.len() == 1 && !self.stages[0].iter().any(has_more)).then_some(())?;
            if self.stages[0].contains(&&Fact::Reroll(Reroll::Misses)) {
                self.side.reroll(&test.clone().negated(), false)?;
            }
            self.side.count_by(&test.clone().negated(), &[])?;
        } else if self.is_number_of_dice()
            && doubts.likelier(true, false, "The first roll says how many dice there are.")
        {
            self.side.roll_so_many(&test, &self.stages[0])?;
        } else {
            let has_double = self.stages[0].iter().any(|fact| matches!(fact, Fact::CountsDouble(_)));
            let own = (self.scene.style() == Some(Style::Exalted) && !has_double).then_some(&Fact::CountsDouble(10));
            self.side.count_by(&test, &Vec::from_iter(self.stages[0].iter().copied().chain(own)))?;
        }
        for facts in &self.stages[1..] {
            let Fact::Stage(test) = facts[0] else { return None };
            self.side.roll_successes(test, facts)?;
        }
        self.test = Some(test);
        Some(())
    }
}
