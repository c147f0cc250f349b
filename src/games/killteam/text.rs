//! Shots and fights in words.

use super::profile::{Profile, Rule};
use super::rules::{Count, Event, Moment, Move, Setup, State};
use crate::engine::graded::{Source, faces_words, successes};
use crate::engine::{Description, Forecast, MoveText, Moved, NET_DAMAGE, Narration, Played, Rules, Side, Thrown};
use crate::line::Demand;
use crate::report::number::{capitalised, in_turn, several};
use crate::report::{Aftermath, Figure, Step};

const HAS: [&str; 2] = ["attacker has", "target has"];

pub fn describe(setup: &Setup) -> Description {
    let side = |words: String, side: usize| [vec![words], setup.health[side].words(0, "")].concat().join(", ");
    let (kind, defence) = (if setup.is_fight() { "A fight" } else { "Shooting" }, &setup.attacks[0][1]);
    let mut target = if *defence == Profile::default() { "no save".to_owned() } else { profile_words(defence) };
    target.extend(setup.is_obscured.then_some(", obscured"));
    let attacker = side(in_turn(&setup.attacks, |[weapon, _]| profile_words(weapon)), 0);
    let reading = format!("Kill Team. {kind}: {attacker} against {}.", side(target, 1));
    let has_both = setup.attacks.iter().any(|[weapon, _]| (1..weapon.piercing[1]).contains(&weapon.piercing[0]));
    let note = has_both.then(|| "Piercing and Piercing Crits do not add up; the larger counts.".to_owned());
    Description { reading, notes: Vec::from_iter(note), ..Description::default() }
}

fn profile_words(profile: &Profile) -> String {
    let Profile { roll, damage: [_, normal, crit], devastating, piercing, rules } = profile;
    let named = if profile.has(Rule::Relentless) { roll.rerolls } else { profile.has(Rule::Balanced).into() };
    let optional = [
        ((1..6).contains(&roll.critical), format!("critical on {}+", roll.critical)),
        (roll.sure > 0, format!("up to {} unrolled", roll.sure)),
        (*devastating > 0, format!("Devastating {devastating}")),
        (piercing[0] > 0, format!("Piercing {}", piercing[0])),
        (piercing[1] > piercing[0], format!("Piercing Crits {}", piercing[1])),
        (roll.rerolls_number > 0, source_name(profile, Source::Number).to_owned()),
        (roll.rerolls > named, several(roll.rerolls - named, "reroll")),
        (roll.has_command_reroll, "a command reroll".to_owned()),
    ];
    let mut extras: Vec<String> = rules.iter().map(|rule| format!("{rule:?}")).collect();
    extras.extend(optional.into_iter().filter_map(|(holds, words)| holds.then_some(words)));
    let mut words = roll.words();
    words.extend((normal + crit > 0).then(|| format!(" for {normal}/{crit} damage")));
    words.extend((!extras.is_empty()).then(|| format!(" ({})", extras.join(", "))));
    words
}

fn source_name(profile: &Profile, source: Source) -> &'static str {
    match source {
        Source::Number if profile.roll.rerolls_number == 1 => "reroll 1s",
        Source::Number => "Ceaseless",
        Source::Free if profile.has(Rule::Relentless) => "Relentless",
        Source::Free if profile.has(Rule::Balanced) && profile.roll.rerolls == 1 => "Balanced",
        Source::Free => "free reroll",
        Source::Command => "command reroll",
    }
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
}

impl Narration for Setup {
    const ATTACK: &'static str = "shot";

    fn measure_name(&self) -> &'static str {
        if self.is_net { NET_DAMAGE } else { "damage" }
    }

    fn demand_words(&self, demand: Demand<Count, Event>) -> String {
        match demand {
            Demand::Count(_, wanted) => format!("deal {} {}", wanted.words(), self.measure_name()),
            Demand::Event(_) => "kill the target".to_owned(),
            Demand::Never(_) => "survive".to_owned(),
        }
    }

    fn figures(&self, forecast: &Forecast<Count, Event>) -> Vec<Figure> {
        let chance = |key, label, event| Figure::chance(key, label, forecast.chance(event)).prominent();
        let [own, theirs] = self.health.map(|health| health.wounds.is_some());
        let kill = chance("kill", "kill", Event::TargetKilled).only_if(theirs);
        let death = chance("attacker_killed", "attacker killed", Event::AttackerKilled).only_if(own);
        [kill, death].into_iter().flatten().collect()
    }

    fn capacity(&self) -> Option<u32> {
        self.health[1].wounds.filter(|_| !self.is_net).map(u32::from)
    }

    fn result(&self, Played { totals, .. }: &Played<Self>) -> String {
        let mut words = match self.exchange() {
            Some(tolls) => tolls.result(totals),
            None => format!("{} damage", totals.amount(Count::Damage)),
        };
        words.extend(totals.has(Event::TargetKilled).then_some(", target killed"));
        words.extend(totals.has(Event::AttackerKilled).then_some(", attacker killed"));
        words
    }

    /// Another fight would need the attacker's new wounds too, so none is offered.
    fn aftermath(&self, Played { last, totals, .. }: &Played<Self>) -> Option<Aftermath> {
        let defence = &self.attacks[0][1].roll;
        let has_reroll = defence.has_command_reroll && totals.amount(Count::CommandPoints(Side::Defender)) == 0;
        let tokens = Vec::from_iter(has_reroll.then(|| "command reroll".to_owned()));
        let Aftermath { mut changes, left } = self.health[1].aftermath(last.lost[1], ["", "incapacitated"], tokens)?;
        changes.extend(self.left(last, Side::Attacker).map(|left| format!("the attacker has {left}")));
        Some(Aftermath { changes, left: left.filter(|_| !self.is_fight() && defence.given.is_none()) })
    }

    fn move_text(&self, state: &State, made: &Move) -> MoveText {
        match (*made, state.moment) {
            (Move::Spare(0), _) => MoveText::passing("roll every die"),
            (Move::Spare(dice), moment) => {
                let is_cover = moment == Moment::Sparing(Side::Defender) && !self.is_fight();
                let name = if is_cover { "Cover" } else { "Accurate" };
                MoveText::new(name, format!("take {} unrolled ({name})", several(dice, "normal")))
            }
            (Move::Reroll(pick, source), Moment::Weighing { side, .. }) => {
                let (name, die) = (source_name(self.profile(state, side), source), pick.name());
                let reroll = format!("reroll a {die}");
                MoveText::new(format!("{name} on a {die}"), format!("{reroll} ({name})")).briefly(reroll)
            }
            (Move::Keep | Move::Reroll(..), _) => MoveText::passing("keep the dice"),
            (Move::Retain(side, grades), _) => {
                let words = format!("{} {}", HAS[side as usize], successes(grades));
                MoveText { passes: words == self.holding(state, side), ..MoveText::new("", words) }
            }
            (Move::Save(through), _) => MoveText::passing(format!("let {} through", successes(through))),
            (Move::Strike(grade), _) => MoveText::new("Strike", format!("strike with a {}", grade.name())),
            (Move::Block(grade, blocked), _) => {
                let blocked = blocked.map_or("nothing".to_owned(), |blocked| format!("a {}", blocked.name()));
                MoveText::new("Block", format!("block {blocked} with a {}", grade.name()))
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
        match state.moment {
            Moment::Sparing(side) if side == Side::Attacker || self.is_fight() => "before the roll".to_owned(),
            Moment::Weighing { side: Side::Attacker, .. } | Moment::Sparing(_) if !self.is_fight() => {
                side_words(Side::Attacker)
            }
            _ => format!("{}; {}", side_words(Side::Attacker), side_words(Side::Defender)),
        }
    }

    fn attack_count(&self) -> usize {
        self.attacks.len()
    }

    fn attack_at(&self, state: &State) -> usize {
        state.attack.into()
    }

    fn throw_title(&self, state: &State) -> String {
        let Moment::Rolling(side) = state.moment else { return "Reroll".to_owned() };
        let name = if self.is_fight() { ["Attacker", "Target"] } else { ["Attack", "Defence"] }[side as usize];
        let number = if self.attacks.len() > 1 { format!(" {}", state.attack + 1) } else { String::new() };
        format!("{name}{number} on {}+", self.roll(state, side).needed)
    }

    fn reading_words(&self, state: &State, faces: &Vec<u8>) -> String {
        let (Moment::Rolling(side) | Moment::Rerolling(side)) = state.moment else { return String::new() };
        successes(self.roll(state, side).grades(faces.iter().copied()))
    }

    fn tell_move(&self, moved: &Moved<Self>, steps: &mut Vec<Step>) {
        let (before, after) = (moved.before, moved.after);
        let MoveText { words, passes, .. } = self.move_text(&before.state, moved.made);
        let gained = |count| after.totals.amount(count) - before.totals.amount(count);
        let damage = gained(Count::Damage) + gained(Count::Taken);
        let result = if damage > 0 { format!("{damage} damage") } else { String::new() };
        let title = match (moved.made, moved.chooser, before.state.moment) {
            (Move::Save(through), None, _) => format!("Unsaved: {}", successes(*through)),
            (Move::Retain(..), ..) if damage > 0 => format!("Devastating, as the {words}"),
            (_, None, _) if passes => return,
            (_, Some(Side::Defender), _) => format!("{}: {words}", moved.defender),
            (_, None, Moment::Fighting { side: Side::Defender, .. }) => format!("Defender: {words}"),
            _ => capitalised(&words),
        };
        steps.push(Step::new(title, Vec::new(), result));
    }

    fn tell_throw(&self, thrown: Thrown<Self>, steps: &mut Vec<Step>) {
        let state = &thrown.before.state;
        let (Moment::Rolling(side) | Moment::Rerolling(side)) = state.moment else { return };
        let dice = thrown.casts.into_iter().flat_map(|cast| cast.dice).map(|die| self.roll(state, side).judged(die));
        steps.push(Step::new(self.throw_title(state), dice.collect(), self.reading_words(state, &thrown.reading)));
    }
}
