//! The moves, throws and results of a line in words.

use super::super::rules::{Count, Event, Moment, Move, Promotion, Setup, State};
use super::reading::{SCRATCH, promotion_words, source_name, wounds_words};
use crate::engine::graded::{GradedDice, Pick, faces_words, successes};
use crate::engine::{Forecast, GainOf, MoveText, Moved, NET_DAMAGE, Narration, Played, Rules, Side, Thrown};
use crate::line::Demand;
use crate::report::number::capitalised;
use crate::report::{Adjust, Aftermath, Figure, Remains, Step};

const HAS: [&str; 2] = ["attacker has", "target has"];

/// The damage to both sides.
fn damage_in(totals: &GainOf<Setup>) -> i64 {
    totals.amount(Count::Damage) + totals.amount(Count::Taken)
}

impl Setup {
    fn holding(&self, state: &State, side: Side) -> String {
        let hand = &state.hands[side as usize];
        let [_, normals, crits] = hand.grades(self.roll(state, side));
        format!("{} {}", HAS[side as usize], successes([0, normals + hand.unrolled, crits]))
    }

    fn left(&self, state: &State, side: Side) -> Option<String> {
        Some(self.health[side as usize].words(state.lost[side as usize], "").pop()? + " left")
    }

    /// The dice by which the throw of `state` is judged.
    fn thrown(&self, state: &State) -> GradedDice {
        match state.moment {
            Moment::Rolling(side) | Moment::Rerolling(side) => self.roll(state, side).clone(),
            Moment::Resisting(victim, _) => self.resisting_die(state, victim),
            _ => unreachable!("no other moment has a throw"),
        }
    }
}

impl Narration for Setup {
    fn measure_name(&self) -> &'static str {
        if self.is_net { NET_DAMAGE } else { "damage" }
    }

    fn demand_words(&self, demand: Demand<Count, Event>) -> String {
        match demand {
            Demand::Count(_, wanted) => format!("deal {} {}", wanted.words(), self.measure_name()),
            Demand::Event(Event::TargetInjured) => "injure or kill the target".to_owned(),
            Demand::Event(_) => "kill the target".to_owned(),
            Demand::Never(_) => "survive".to_owned(),
        }
    }

    fn figures(&self, forecast: &Forecast<Count, Event>) -> Vec<Figure> {
        let chance = |key, label, event| Figure::chance(key, label, forecast.chance(event)).prominent();
        let [own, theirs] = self.health.map(|health| health.wounds.is_some());
        let kill = chance("kill", "kill", Event::TargetKilled).only_if(theirs);
        let injury = chance("injured", "injured or killed", Event::TargetInjured).only_if(self.full_wounds.is_some());
        let death = chance("attacker_killed", "attacker killed", Event::AttackerKilled).only_if(own);
        [kill, injury, death].into_iter().flatten().collect()
    }

    fn capacity(&self) -> Option<u32> {
        self.health[1].wounds.filter(|_| !self.is_net).map(u32::from)
    }

    fn result(&self, Played { totals, .. }: &Played<Self>) -> String {
        let mut words = match self.exchange() {
            Some(tolls) => tolls.result(totals),
            None => format!("{} damage", totals.amount(Count::Damage)),
        };
        if totals.has(Event::TargetKilled) {
            words += ", target killed";
        } else if totals.has(Event::TargetInjured) {
            words += ", target injured";
        }
        words.extend(totals.has(Event::AttackerKilled).then_some(", attacker killed"));
        words
    }

    /// Another fight would need the attacker's new wounds too, so none is offered.
    fn aftermath(&self, Played { last, totals, .. }: &Played<Self>) -> Option<Aftermath> {
        let defence = &self.attacks[0][1].roll;
        let has_reroll = defence.has_command_reroll && totals.amount(Count::CommandPoints(Side::Defender)) == 0;
        let mut tokens = Vec::from_iter(has_reroll.then(|| "command reroll".to_owned()));
        tokens.extend(last.has_scratch[1].then(|| SCRATCH.to_lowercase()));
        let Aftermath { mut changes, mut left } =
            self.health[1].aftermath(last.lost[1], ["", "incapacitated"], tokens)?;
        if let Some(words) = &mut left {
            words[0] = wounds_words(self, Side::Defender, last.lost[1])?;
        }
        changes.extend(self.left(last, Side::Attacker).map(|left| format!("the attacker has {left}")));
        Some(Aftermath { changes, left: left.filter(|_| self.fight.is_none() && defence.given.is_none()) })
    }

    fn remains(&self, Played { last, totals, .. }: &Played<Self>) -> [Remains; 2] {
        [Side::Attacker, Side::Defender].map(|side| {
            let (health, lost) = (self.health[side as usize], last.lost[side as usize]);
            let mut remains = Remains { is_destroyed: health.is_gone(lost), ..Remains::default() };
            remains.gauges.extend(health.wounds.map(|wounds| ("wounds", Adjust::To((wounds - lost).into()))));
            remains.note_reserve("command reroll", totals.amount(Count::CommandPoints(side)) > 0);
            remains
        })
    }

    fn move_text(&self, state: &State, made: &Move) -> MoveText {
        match (*made, state.moment) {
            (Move::Spare([0, 0, 0]), _) => MoveText::passing("roll every die"),
            (Move::Spare(spared), moment) => {
                let is_cover = moment == Moment::Sparing(Side::Defender) && self.fight_at(state).is_none();
                let name = if is_cover { "Cover" } else { "Accurate" };
                MoveText::new(name, format!("take {} unrolled ({name})", successes(spared)))
            }
            (Move::Reroll(pick, source), Moment::Weighing { side, .. }) => {
                let (name, die) = (source_name(self.profile(state, side), source), pick.name());
                let reroll = format!("reroll a {die}");
                let grade = match pick {
                    Pick::Showing(face) => self.roll(state, side).grade(face),
                    Pick::Graded(grade) => grade,
                };
                MoveText::new(format!("{name} on a {}", grade.name()), format!("{reroll} ({name})")).briefly(reroll)
            }
            (Move::Keep | Move::Reroll(..), _) => MoveText::passing("keep the dice"),
            (Move::Promote(Promotion { failures: 0, normals: 0 }), _) => {
                MoveText::passing("retain the dice as they are")
            }
            (Move::Promote(promotion), _) => {
                MoveText::new("Retain a die as better", format!("retain {}", promotion_words(promotion)))
            }
            (Move::ForgoBlock, _) => MoveText::passing("make no early block"),
            (Move::Scratch(false), _) => MoveText::passing("take the damage"),
            (Move::Scratch(true), _) => MoveText::new(SCRATCH, format!("ignore a normal ({SCRATCH})")).briefly(SCRATCH),
            (Move::Retain(side, grades), _) => {
                let words = format!("{} {}", HAS[side as usize], successes(grades));
                MoveText { passes: words == self.holding(state, side), ..MoveText::new("", words) }
            }
            (Move::Save(through), _) => MoveText::passing(format!("let {} through", successes(through))),
            (Move::Strike(grade), _) => MoveText::new("Strike", format!("strike with a {}", grade.name())),
            (Move::Block(grade, blocked), moment) => {
                let blocked = blocked.map_or("nothing".to_owned(), |blocked| format!("a {}", blocked.name()));
                let group = if matches!(moment, Moment::Guarding(_)) { "Early block" } else { "Block" };
                MoveText::new(group, format!("block {blocked} with a {}", grade.name()))
            }
        }
    }

    fn situation(&self, state: &State) -> String {
        let side_words = |side: Side| {
            let faces = faces_words(state.hands[side as usize].faces());
            let mut words = self.holding(state, side);
            words.extend((!faces.is_empty()).then(|| format!(" ({faces} may be rerolled)")));
            words.extend(self.left(state, side).map(|left| format!(", {left}")));
            words
        };
        let is_fight = self.fight_at(state).is_some();
        let both = || format!("{}; {}", side_words(Side::Attacker), side_words(Side::Defender));
        match state.moment {
            Moment::Sparing(side) if side == Side::Attacker || is_fight => "before the roll".to_owned(),
            Moment::Weighing { side: Side::Attacker, .. } | Moment::Promoting(Side::Attacker) | Moment::Sparing(_)
                if !is_fight =>
            {
                side_words(Side::Attacker)
            }
            Moment::Scratching(_, landed) if is_fight => format!("{} strikes; {}", successes(landed), both()),
            Moment::Scratching(victim, landed) => {
                let left = self.left(state, victim).map(|left| format!("; target has {left}"));
                format!("{} unsaved{}", successes(landed), left.unwrap_or_default())
            }
            Moment::Guarding(_) => format!("before the first strike, {}", both()),
            _ => both(),
        }
    }

    fn attack_count(&self) -> usize {
        self.attacks.len()
    }

    fn attack_at(&self, state: &State) -> usize {
        state.attack.into()
    }

    fn throw_title(&self, state: &State) -> String {
        let number = if self.shots().len() > 1 { format!(" {}", state.attack + 1) } else { String::new() };
        let name = match state.moment {
            Moment::Rolling(side) if self.fight_at(state).is_some() => ["Attacker", "Target"][side as usize].to_owned(),
            Moment::Rolling(side) => ["Attack", "Defence"][side as usize].to_owned() + &number,
            Moment::Resisting(..) => "Less damage".to_owned(),
            _ => return "Reroll".to_owned(),
        };
        format!("{name} on {}+", self.thrown(state).needed)
    }

    fn reading_words(&self, state: &State, faces: &Vec<u8>) -> String {
        let grades = self.thrown(state).grades(faces.iter().copied());
        match state.moment {
            Moment::Resisting(..) => format!("{} of {} lessened", grades[2], faces.len()),
            _ => successes(grades),
        }
    }

    fn tell_move(&self, moved: &Moved<Self>, steps: &mut Vec<Step>) {
        let (before, after) = (moved.before, moved.after);
        let MoveText { words, passes, .. } = self.move_text(&before.state, moved.made);
        let damage = damage_in(&after.totals) - damage_in(&before.totals);
        let result = if damage > 0 { format!("{damage} damage") } else { String::new() };
        let title = match (moved.made, moved.chooser, before.state.moment) {
            (Move::Save(through), None, _) => format!("Unsaved: {}", successes(*through)),
            (Move::Retain(..), ..) if damage > 0 => format!("Devastating, as the {words}"),
            (_, None, _) if passes => return,
            (_, Some(Side::Defender), _) => format!("{}: {words}", moved.defender),
            (_, None, Moment::Fighting(Side::Defender)) => format!("Defender: {words}"),
            _ => capitalised(&words),
        };
        steps.push(Step::new(title, Vec::new(), result));
    }

    fn tell_throw(&self, thrown: Thrown<Self>, steps: &mut Vec<Step>) {
        let state = &thrown.before.state;
        let (judge, mut result) = (self.thrown(state), self.reading_words(state, &thrown.reading));
        if matches!(state.moment, Moment::Resisting(..)) {
            result += &format!(", {} damage", damage_in(&thrown.after.totals) - damage_in(&thrown.before.totals));
        }
        let dice = thrown.casts.into_iter().flat_map(|cast| cast.dice).map(|die| judge.judged(die));
        steps.push(Step::new(self.throw_title(state), dice.collect(), result));
    }
}
