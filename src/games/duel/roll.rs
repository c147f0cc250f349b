//! Plays a line once, and tells each step.

use num_bigint::BigInt;

use super::{Duel, Engagement, Told, WORDING_WORK, words};
use crate::exact::{Budget, Fraction};
use crate::games::{Stop, Table};
use crate::play::{Chooser, Deed, Pool, Prompt, Side, Walk};
use crate::report::number::capitalised;
use crate::report::{Face, Outcome, Step};

pub fn play<E: Engagement>(duel: &Duel<E>, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
    let solved = duel.solved(budget)?;
    let (mut measure, mut goal_met, mut to_come, mut before) = (0, false, solved.mean(), 0);
    let mut first_tie = 0;
    for (part, times) in &solved.parts {
        let mean = part.mean();
        for _ in 0..*times {
            to_come -= &mean;
            let mut walk = part.walk();
            let mut player = Player { duel, table, budget, elsewhere: &to_come + BigInt::from(measure), before };
            goal_met = player.finish(&mut walk)?;
            measure += walk.measure;
            first_tie += walk.first_tie;
            before += 1;
        }
    }
    Ok(Outcome {
        result: measure,
        words: duel.line.result(measure, first_tie),
        goal_met: duel.line.has_goal().then_some(goal_met),
    })
}

struct Player<'a, 'b, E: Engagement> {
    duel: &'a Duel<E>,
    table: &'a mut Table<'b>,
    budget: &'a Budget,
    /// The measure of the line's other contests: as rolled for those past, the mean for those to come.
    elsewhere: Fraction,
    /// How many contests came before this one.
    before: usize,
}

impl<E: Engagement> Player<'_, '_, E> {
    /// Plays to the end, and says whether the goal is met.
    fn finish(&mut self, walk: &mut Walk<E::Contest>) -> Result<bool, Stop> {
        loop {
            let (chooser, moves) = match walk.prompt(self.budget)? {
                Prompt::Over { goal_met } => return Ok(goal_met),
                Prompt::Move(chooser, moves) => (chooser, moves),
                Prompt::Settle => {
                    walk.settle();
                    continue;
                }
                Prompt::Roll => unreachable!("dice are rolled with the move that calls for them"),
            };
            let is_choice = moves.len() > 1;
            let mut place = 0;
            if is_choice && chooser == Chooser::Player(Side::Attacker) {
                self.budget.foresee(moves.len(), WORDING_WORK)?;
                place = self.table.choose(|| self.duel.choice(walk, Side::Attacker, &moves, &self.elsewhere))?;
            }
            let (deed, worded) = (&moves[place].deed, words::deed(walk, &moves[place].deed));
            let roll_name = walk.pool().and_then(|(_, phase, _)| walk.contest().roll_name(phase));
            let attack = self.before + walk.contest().attack(walk.state()) + 1;
            walk.make(&moves[place]);
            let rolled = self.roll(walk);

            let is_idle = matches!(deed, Deed::Use(each, changes) if changes.is_empty() && each.words.contains("{}"));
            let title = match (roll_name, chooser) {
                (Some(name), _) if self.duel.line.attack_count() > 1 => format!("{name} {attack}"),
                (Some(name), _) => name.to_owned(),
                _ if worded.words.is_empty() || (is_idle && !is_choice) => continue,
                (_, Chooser::Player(Side::Defender)) if is_choice => {
                    format!("Defender, by best play: {}", worded.words)
                }
                _ if worded.passes && !is_choice && matches!(deed, Deed::Use(..)) => continue,
                _ => capitalised(&worded.words),
            };
            let step = walk.pool().map(|(set, phase, pool)| {
                let shown = if roll_name.is_some() { pool } else { rolled };
                let faces = shown.iter().flat_map(|(face, count)| {
                    std::iter::repeat_n(Face::named(face.index() as i64, set.name(face, 1)), count.into())
                });
                let is_news = roll_name.is_some() || matches!(deed, Deed::Use(_, changes) if !changes.is_empty());
                let summary = is_news.then(|| walk.contest().summary(walk.state(), phase, pool));
                (faces.collect(), summary.unwrap_or_default())
            });
            let (faces, result) = step.unwrap_or_default();
            self.table.show(Step::new(title, faces, result));
        }
    }

    /// Rolls any dice that the last move called for.
    fn roll(&mut self, walk: &mut Walk<E::Contest>) -> Pool {
        let mut faces = Pool::default();
        if let Some((set, ..)) = walk.pool() {
            for kind in walk.rolling() {
                faces = faces.with(*self.table.dice.pick(set.sides(kind)), 1);
            }
            walk.land(faces);
        }
        faces
    }
}
