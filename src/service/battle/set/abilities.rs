//! Changes to what a unit can do: its switches, what it has used up, and its words for the round.

use std::sync::Arc;

use super::Setter;
use super::clause::{Clause, Readiness};
use crate::games::{datasheet_of, tracking_of};
use crate::line::{Refusal, either};
use crate::read::{Library, Reader};
use crate::service::armies::Adjuster;
use crate::units::ability::Role;
use crate::units::names::stems;
use crate::units::state::{Spent, UnitState};
use crate::units::stored::Adjustment;
use crate::units::{List, ListUnit};

/// Of the words that one unit has for the round, on one side.
const MOST_WORDS: usize = 8;

impl Setter<'_> {
    /// A weapon or an ability is used up, or ready again.
    pub(super) fn set_spent(&self, clause: &Clause, unit: &ListUnit, state: &mut UnitState) -> Result<(), Refusal> {
        let is_spent = clause.readiness == Some(Readiness::Spent);
        let is_it = |name: &str| clause.nouns.iter().all(|stem| stems(name).contains(stem));
        let shots = tracking_of(self.game).shots;
        let limited = unit
            .unit
            .weapons()
            .find_map(|it| Some((&it.name, shots(&it.name, &it.words)?)).filter(|_| is_it(&it.name)));
        let ability = unit.rulebook.within_reach(unit.place).map(|entry| &entry.ability.name).find(|name| is_it(name));
        match (limited, ability) {
            (Some((name, shots)), _) if is_spent => drop(state.shots.insert(name.clone(), shots)),
            (Some((name, _)), _) => drop(state.shots.remove(name)),
            (None, Some(name)) if is_spent => drop(state.spent.insert(name.clone(), Spent::ForTheGame)),
            (None, Some(name)) => drop(state.spent.remove(name)),
            (None, None) => {
                let fix = "Name a limited weapon or an ability of its own. For a token, write such as `-1 focus`.";
                return Err(clause.refuse("names nothing that this unit can use up.", fix));
            }
        }
        Ok(())
    }

    /// An ability by its name, or a word for the rest of the round.
    pub(super) fn set_words(&self, clause: &Clause, unit: &ListUnit, state: &mut UnitState) -> Result<(), Refusal> {
        let denied = clause.denied.as_deref();
        if let Some(denied) = denied.filter(|denied| state.words.iter().flatten().any(|word| word == denied)) {
            state.words.iter_mut().for_each(|words| words.retain(|word| word != denied));
            return Ok(());
        }
        let unreadable = || {
            let gauges = tracking_of(self.game).gauges.iter().take(3).map(|gauge| format!("2 {}", gauge.name));
            let squad =
                datasheet_of(self.game).into_iter().flat_map(|_| ["2 models", "1 wound left"]).map(str::to_owned);
            let examples = either(squad.chain(gauges).chain(["3 damage", "destroyed"].map(str::to_owned)));
            clause.refuse(
                "is nothing that I keep of this unit.",
                format!("Write such as {examples}, or an ability's name."),
            )
        };
        // The unit is named as its list has it, since it may be in no state to attack.
        let list = Arc::new(List { states: Arc::default(), ..List::clone(self.list) });
        let library = Library::default().with_first([list.clone()]);
        let reader = Reader { library: &library, ..self.reader };
        let adjuster = Adjuster { game: self.battle.game(), list: &list, places: vec![unit.place], reader };
        let mut added = Adjustment::default();
        adjuster
            .add(clause.after_vs.as_ref().unwrap_or(&clause.typed), clause.after_vs.is_some(), &mut added)
            .map_err(|_| unreadable())?;
        if !added.scoped.is_empty() {
            return Err(clause.refuse("holds only at times.", "Say it in the line of the attack that it is for."));
        }
        // In the line of an attack, `no cover` would be said of the enemy.
        if !added.attack.is_empty() && denied.is_some_and(|word| self.game.word(Role::Target.part(), word).is_some()) {
            return Err(clause.refuse("takes nothing away.", "The unit does not have that. See `/game status`."));
        }
        for switch in added.switches {
            state.set_switch(&switch.name, switch.is_on);
            state.spent.retain(|name, _| !switch.is_on || *name != switch.name);
        }
        for (role, texts) in [(Role::Attacker, added.attack), (Role::Target, added.target)] {
            for text in texts {
                let word = self.game.word(role.part(), &text).ok_or_else(unreadable)?;
                let words = &mut state.words[role as usize];
                words.retain(|known| self.game.word(role.part(), known).is_some_and(|known| !known.is_like(&word)));
                words.push(word.to_string());
                if words.len() > MOST_WORDS {
                    return Err(clause
                        .refuse("is one word too many.", format!("A unit has at most {MOST_WORDS} on each side.")));
                }
            }
        }
        Ok(())
    }
}
