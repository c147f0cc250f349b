//! A line's goal and figures, and its moves in words.

use num_traits::Zero;

use crate::engine::pool::Pool;
use crate::engine::{Forecast, MoveText, NET_DAMAGE, Narration, Played, Rules};
use crate::exact::Fraction;
use crate::games::armada::data::cards::AttackRule;
use crate::games::armada::data::defences::Defence;
use crate::games::armada::data::dice::{ANY_DIE, Colour, Symbol};
use crate::games::armada::data::tokens::TokenKind;
use crate::games::armada::rules::{AttackPhase, Count, Event, Firefight, Move, ReplyKind, Setup, Shot, Spend, State};
use crate::line::Demand;
use crate::report::number::{capitalised, counted, listed};
use crate::report::{Aftermath, Figure, Remains, Side};

/// The mean for dice that nothing touches. Counting them beside the damage would cost far more than all the rest.
fn plain_accuracies(setup: &Setup) -> Fraction {
    let mut eighths = 0;
    for attack in &setup.attacks {
        for (colour, _, face) in ANY_DIE.showing(&[Symbol::Accuracy]).faces() {
            let sides = colour.sides().into_iter().filter(|&side| side == Symbol::Accuracy).count() as u32;
            let (shown, unrolled) = (attack.shown.count(face), attack.unrolled[colour as usize]);
            eighths += attack.repeat * (8 * u32::from(shown) + sides * u32::from(unrolled));
        }
    }
    Fraction::new(eighths.into(), 8.into())
}

impl Narration for Firefight {
    fn measure_name(&self) -> &'static str {
        match (self.setup.measure, self.setup.counts_hull) {
            (Count::Net, true) => "net hull damage",
            (Count::Net, false) => NET_DAMAGE,
            (_, true) => "hull damage",
            (_, false) => "damage",
        }
    }

    fn demand_words(&self, demand: Demand<Count, Event>) -> String {
        match (demand, self.setup.accuracies_wanted) {
            (Demand::Count(Count::HullDamage, wanted), _) => format!("deal {} hull damage", wanted.words()),
            (Demand::Count(Count::Net, wanted), _) => format!("deal {} {}", wanted.words(), self.measure_name()),
            (Demand::Never(_), _) => "survive the return fire".to_owned(),
            (Demand::Count(_, wanted), _) => format!("deal {} damage", wanted.words()),
            (Demand::Event(Event::Crit(Some(colour))), _) => format!("roll a {} crit", colour.name()),
            (Demand::Event(Event::Crit(None)), _) => "roll a crit".to_owned(),
            (Demand::Event(Event::EnoughAccuracies), 1) => "roll an accuracy".to_owned(),
            (Demand::Event(Event::EnoughAccuracies), wanted) => format!("roll {wanted} accuracies"),
            _ => "destroy it".to_owned(),
        }
    }

    fn figures(&self, forecast: &Forecast<Count, Event>) -> Vec<Figure> {
        let (setup, mut figures) = (&self.setup, Vec::new());
        let label = |is_shown: bool, label: &'static str| if is_shown { label } else { "" };
        if let Some(hull) = setup.target.hull {
            let kill = match setup.is_independent() {
                true => forecast.chance_of_at_least(hull.into()),
                false => forecast.chance(Event::Destroyed),
            };
            figures.push(
                Figure::chance("kill", label(!setup.goal.needs(Event::Destroyed), "destroyed"), kill).prominent(),
            );
        }
        if setup.replies().any(|reply| reply.target.hull.is_some()) {
            let is_asked = setup.goal.demands().contains(&Demand::Never(Event::AttackerDestroyed));
            let death = forecast.chance(Event::AttackerDestroyed);
            figures
                .push(Figure::chance("attacker_destroyed", label(!is_asked, "attacker destroyed"), death).prominent());
        }
        let counts_hull = setup.counts_hull;
        let shows_hull = setup.target.has_shields() && !counts_hull;
        figures.push(Figure::amount("damage", label(counts_hull, "all damage"), forecast.mean(Count::Damage)));
        figures.push(Figure::amount("hull_damage", label(shows_hull, "hull damage"), forecast.mean(Count::HullDamage)));
        if self.has_fine_figures {
            for (key, name, event) in [
                ("accuracy", "accuracy", Event::Accuracy),
                ("crit", "critical", Event::Crit(None)),
                ("red_crit", "", Event::Crit(Some(Colour::Red))),
                ("blue_crit", "", Event::Crit(Some(Colour::Blue))),
                ("black_crit", "black crit", Event::Crit(Some(Colour::Black))),
            ] {
                let chance = forecast.chance(event);
                figures.push(Figure::chance(key, label(!chance.is_zero(), name), chance));
            }
            if !setup.shots().any(Shot::disturbs) {
                let mean = if setup.is_plain() { plain_accuracies(setup) } else { forecast.mean(Count::Accuracies) };
                figures.push(Figure::amount("accuracies", "", mean));
            }
        }
        for kind in TokenKind::EACH.into_iter().filter(|&kind| setup.typed.has(kind)) {
            figures.push(Figure::chance(format!("{}_spent", kind.name()), "", forecast.chance(Event::Spent(kind))));
        }
        figures
    }

    /// Its hull, with the shields that are struck and those that one redirect can reach.
    fn capacity(&self) -> Option<u32> {
        if self.setup.measure == Count::Net {
            return None;
        }
        let target = &self.setup.target;
        let redirected = if target.has(TokenKind::Redirect) { target.shields.others[0] } else { 0 };
        let meets_shields = self.setup.attacks.iter().any(|attack| !attack.has(AttackRule::IgnoresShields));
        let shields =
            if self.setup.measure == Count::Damage && meets_shields { target.shields.struck + redirected } else { 0 };
        Some(u32::from(target.hull?) + u32::from(shields))
    }

    fn result(&self, played: &Played<Self>) -> String {
        let Some(tolls) = self.exchange() else {
            return format!("{} {}", played.totals.amount(self.setup.measure), self.measure_name());
        };
        let to_hull = if self.setup.counts_hull { " (hull only)" } else { "" };
        let fate = if played.totals.has(Event::AttackerDestroyed) { ", attacker destroyed" } else { "" };
        format!("{}{to_hull}{fate}", tolls.result(&played.totals))
    }

    fn aftermath(&self, played: &Played<Self>) -> Option<Aftermath> {
        super::aftermath::of(self, &played.history)
    }

    fn remains(&self, played: &Played<Self>) -> [Remains; 2] {
        [Side::Attacker, Side::Defender].map(|side| super::aftermath::remains(self, side, &played.history))
    }

    fn move_text(&self, state: &State, made: &Move) -> MoveText {
        let shot = state.standing().map(|standing| self.shot(standing));
        match *made {
            Move::Spend { brace, redirect, salvo, cards, discarded } => {
                let mut parts = Vec::new();
                if brace.or(redirect).or(salvo).is_some() {
                    parts.push(format!(
                        "spend {}",
                        listed(brace.into_iter().chain(redirect).chain(salvo).map(Spend::words))
                    ));
                }
                if cards.count() > 0 {
                    parts.push(format!("use {}", listed(cards.iter().map(|card| card.name().to_owned()))));
                }
                let cause = if cards.has(Defence::Fisto) { "" } else { " (Admonition)" };
                parts.extend(discarded.map(|token| format!("discard {}{cause}", token.name())));
                match parts.join(", ") {
                    words if words.is_empty() && shot.is_some_and(|shot| shot.is_answered_by(ReplyKind::Salvo)) => {
                        MoveText::passing("spend no further token")
                    }
                    words if words.is_empty() => MoveText::passing("neither brace nor redirect"),
                    words => MoveText::new(capitalised(&words), words),
                }
            }
            Move::Critical(None) => MoveText::passing("use no critical card"),
            Move::Critical(Some(name)) => MoveText::new(name, format!("resolve {name}")),
            Move::Discard(token) => {
                let words = format!("discard {}", token.name());
                MoveText::new(capitalised(&words), words)
            }
            Move::Suffer { .. } if shot.is_some_and(|shot| !shot.target.has_shields()) => MoveText::passing(""),
            Move::Suffer { struck, zones, moved, hull } => {
                let away = zones.into_iter().zip(moved).filter(|(_, moved)| *moved > 0);
                let mut parts = Vec::from_iter(away.map(|(had, moved)| format!("{moved} on a zone with {had}")));
                for (damage, place) in [(struck, "the struck shields"), (hull, "the hull")] {
                    if damage > 0 {
                        parts.push(format!("{damage} on {place}"));
                    }
                }
                let words =
                    if parts.is_empty() { "take no damage".to_owned() } else { format!("take {}", listed(parts)) };
                if moved == [0; 3] {
                    MoveText::passing(words)
                } else {
                    MoveText::new("Redirect as much as helps", words)
                }
            }
        }
    }

    fn attack_count(&self) -> usize {
        self.attacks.len()
    }

    fn attack_at(&self, state: &State) -> usize {
        state.standing().map_or(self.attacks.len(), |standing| standing.attack)
    }

    fn pool_title(&self, phase: &AttackPhase) -> Option<&'static str> {
        phase.is_roll().then(|| match phase.reply(self) {
            None => "Attack",
            Some(ReplyKind::Salvo) => "Salvo",
            Some(ReplyKind::Counter) => "Counter",
        })
    }

    fn pool_summary(&self, _: &State, phase: &AttackPhase, pool: Pool) -> String {
        if Colour::EACH.iter().any(|colour| pool.count(colour.unrolled()) > 0) {
            return String::new();
        }
        let shot = phase.shot(self);
        let sum = |each: &dyn Fn(Colour, Symbol) -> u16| -> u16 {
            ANY_DIE.faces().map(|(colour, symbol, face)| each(colour, symbol) * u16::from(pool.count(face))).sum()
        };
        let accuracies = sum(&|_, symbol| (symbol == Symbol::Accuracy).into());
        let mut parts = vec![format!("{} damage", sum(&|colour, symbol| shot.worth(colour, symbol).0))];
        if sum(&|colour, symbol| shot.worth(colour, symbol).1.into()) > 0 {
            parts.push("critical".to_owned());
        }
        if accuracies > 0 {
            parts.push(counted(accuracies, "accuracy", "accuracies"));
        }
        parts.join(", ")
    }

    fn situation(&self, state: &State) -> String {
        match state {
            State::Tokens(.., blow)
            | State::Critical(_, blow)
            | State::Discard(_, blow, _)
            | State::Damage(_, blow) => {
                format!("{} damage", blow.damage)
            }
            State::Dice(_) | State::Over => String::new(),
        }
    }
}
