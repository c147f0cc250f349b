//! A line's goal and figures, and its pools in words.

use num_traits::One;

use crate::engine::pool::{Pool, Tally};
use crate::engine::{Forecast, MoveText, Narration, Never, Played, Side};
use crate::exact::Fraction;
use crate::games::xwing::data::abilities::{ABILITIES, ShipToken};
use crate::games::xwing::data::dice::Colour;
use crate::games::xwing::rules::{Count, Dogfight, Event, Results, Setup, ShotPhase, State, Window, worth};
use crate::line::Demand;
use crate::report::number::{counted, listed};
use crate::report::{Aftermath, Figure, Remains};

impl Narration for Dogfight {
    fn measure_name(&self) -> &'static str {
        if self.setup.counts_evades { "evades" } else { "damage" }
    }

    fn demand_words(&self, demand: Demand<Count, Event>) -> String {
        match demand {
            Demand::Count(Count::IonTokens, wanted) if wanted.holds(1) && !wanted.holds(0) => {
                "give an ion token".to_owned()
            }
            Demand::Count(Count::IonTokens, wanted) => format!("give {}", wanted.counting("ion token")),
            Demand::Count(_, wanted) if self.setup.counts_evades => format!("get {}", wanted.counting("evade")),
            Demand::Count(Count::HullDamage, wanted) => format!("deal {} hull damage", wanted.words()),
            Demand::Count(_, wanted) => format!("deal {} damage", wanted.words()),
            Demand::Event(Event::Hit) => "hit".to_owned(),
            Demand::Event(Event::Crit) => "land a crit".to_owned(),
            Demand::Event(_) | Demand::Never(_) => "destroy it".to_owned(),
        }
    }

    fn figures(&self, forecast: &Forecast<Count, Event>) -> Vec<Figure> {
        let (setup, chance) = (&self.setup, |key, label, event| Figure::chance(key, label, forecast.chance(event)));
        let mut figures = vec![chance("hit", "hit", Event::Hit), chance("crit", "crit", Event::Crit)];
        figures.retain(|_| !setup.counts_evades);
        if setup.target.as_ref().is_some_and(|target| target.hull.is_some()) {
            figures.push(chance("kill", "destroyed", Event::Destroyed).prominent());
        }
        if setup.has_ion_weapon() {
            figures.push(chance("ion", "any ion token", Event::Ion));
            figures.push(Figure::amount("ion_tokens", "ion tokens", forecast.mean(Count::IonTokens)));
        }
        if setup.abilities.iter().any(|&(_, place)| ABILITIES[place].gains_evade()) {
            figures.push(chance("evade_gained", "evade gained", Event::EvadeGained));
        }
        add_spending(&mut figures, setup, |event| forecast.chance(event));
        figures
    }

    fn capacity(&self) -> Option<u32> {
        let target = self.setup.target.as_ref()?;
        Some(u32::from(target.hull? + target.shields))
    }

    fn result(&self, Played { totals, .. }: &Played<Self>) -> String {
        if self.setup.counts_evades {
            return counted(totals.amount(Count::Damage), "evade", "evades");
        }
        let mut words = format!("{} damage", totals.amount(Count::Damage));
        if self.setup.has_ion_weapon() {
            words += &format!(", {}", counted(totals.amount(Count::IonTokens), "ion token", "ion tokens"));
        }
        if totals.has(Event::Destroyed) {
            words += ", destroyed";
        }
        words
    }

    fn aftermath(&self, played: &Played<Self>) -> Option<Aftermath> {
        super::aftermath::of(self, &played.history)
    }

    fn remains(&self, played: &Played<Self>) -> [Remains; 2] {
        super::aftermath::remains(self, &played.history)
    }

    fn move_text(&self, _: &State, never: &Never) -> MoveText {
        match *never {}
    }

    fn tie_break_names(&self) -> Option<[&'static str; 2]> {
        self.setup.has_ion_weapon().then_some(["ion token", "ion tokens"])
    }

    fn attack_count(&self) -> usize {
        self.attacks.len()
    }

    fn attack_at(&self, state: &State) -> usize {
        match state {
            State::Attack(standing) | State::Defence(standing, _) => standing.attack - self.attacks.start,
            State::Over => self.attacks.len(),
        }
    }

    fn pool_title(&self, phase: &ShotPhase) -> Option<&'static str> {
        match phase.window {
            Window::Roll(Colour::Attack) => Some("Attack"),
            Window::Roll(Colour::Defence) => Some("Defence"),
            _ => None,
        }
    }

    fn pool_summary(&self, state: &State, phase: &ShotPhase, pool: Pool) -> String {
        let Tally([hits, crits, evades, ..]) = pool.tally(&worth());
        match state {
            _ if self.setup.counts_evades => counted(evades, "evade", "evades"),
            State::Defence(_, results) => {
                format!("{} uncancelled", self.uncancelled(phase, *results, evades).words())
            }
            _ => Results { hits, crits }.words(),
        }
    }

    fn situation(&self, state: &State) -> String {
        match state {
            State::Defence(_, results) if !self.setup.counts_evades => format!("against {}", results.words()),
            _ => String::new(),
        }
    }
}

impl Results {
    fn words(self) -> String {
        let crits = (self.crits > 0).then(|| counted(self.crits, "crit", "crits"));
        listed((self.hits > 0 || self.crits == 0).then(|| counted(self.hits, "hit", "hits")).into_iter().chain(crits))
    }
}

/// Adds the figures of tokens and abilities. The target's start with `target_`, and go without too where the attacker
/// has no such thing.
fn add_spending(figures: &mut Vec<Figure>, setup: &Setup, chance: impl Fn(Event) -> Fraction) {
    let mut add = |side: Side, key: String, label: String, value: Fraction| {
        if side == Side::Attacker {
            return figures.push(Figure::chance(key, label, value));
        }
        let label = if label.is_empty() { label } else { format!("their {label}") };
        figures.push(Figure::chance(format!("target_{key}"), label, value.clone()));
        if figures.iter().all(|figure| figure.key != key) {
            figures.push(Figure::chance(key, "", value));
        }
    };
    for side in [Side::Attacker, Side::Defender] {
        let has = |token: &ShipToken| match side {
            Side::Attacker => setup.shots.iter().any(|shot| shot.tokens[*token as usize] > 0),
            Side::Defender => setup.target.as_ref().is_some_and(|target| target.tokens[*token as usize] > 0),
        };
        for token in ShipToken::EACH.into_iter().filter(has) {
            let (name, spent) = (token.name(), chance(Event::Spent(side, token)));
            add(side, format!("{name}_kept"), format!("{name} kept"), Fraction::one() - &spent);
            add(side, format!("{name}_spent"), String::new(), spent);
        }
        for &(_, place) in setup.abilities.iter().filter(|(owner, _)| *owner == side) {
            let (ability, used) = (&ABILITIES[place], chance(Event::Used(side, place as u8)));
            let is_obvious = used.is_one() || !ability.acts(setup.edition, side == Side::Defender);
            let label = if is_obvious { String::new() } else { format!("{} used", ability.name) };
            add(side, format!("{}_used", ability.key()), label, used);
        }
    }
}
