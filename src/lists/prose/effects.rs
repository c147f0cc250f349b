//! From what a text says to the words of a line, for the models that have the ability.

use super::changes::{Change, Stat};
use super::parties::{When, Whose};
use super::reader::{Deed, Rule};
use crate::units::ability::{Condition, Covers, Effect, Grant, Role};

/// Whoever has an ability.
pub struct Holder<'a> {
    /// Whom `this model` and `the bearer` are. With none, it is a rule of the whole army, and holds only when named.
    pub covers: Option<Covers>,
    /// What `this weapon` is.
    pub weapon: Option<&'a str>,
    /// Whether the ability is a mode that has to be picked.
    pub is_mode: bool,
    /// Whether its mortal wounds are a Psychic attack.
    pub is_psychic: bool,
    /// The places of its unit's profiles that have one of these names or keywords. All have the empty name.
    pub profiles_called: &'a dyn Fn(&[String]) -> Vec<usize>,
    /// Whether the list's builder has put the bonuses that always hold into the stats.
    pub has_lasting_bonuses: bool,
    /// The same for those that hold while it leads a unit.
    pub has_leaders_bonuses: bool,
    /// The canonical spelling of a word of one side, if the game has it.
    pub spelling: &'a mut dyn FnMut(Role, &str) -> Option<String>,
}

impl Holder<'_> {
    pub(super) fn widest(&self) -> Covers {
        if self.covers.is_some() { Covers::Unit } else { Covers::Friends }
    }

    /// Those of `rules` that are for `option`. One that the game has no word for is marked as not counted.
    pub(super) fn effects(&mut self, rules: &[Rule], option: &Option<String>) -> Vec<Effect<String>> {
        let mut rules = rules.to_vec();
        let is_in_stats: Vec<bool> = rules.iter().map(|rule| self.is_in_stats(rule)).collect();
        // A larger bonus that holds instead adds only the difference.
        for lower in (0..rules.len()).filter(|&place| is_in_stats[place]) {
            if let (Deed::Change(Change::Modifier(stat, counted)), Some(upper)) =
                (rules[lower].does.clone(), rules[lower].yields_to)
                && let Deed::Change(Change::Modifier(own, size)) = &mut rules[upper].does
                && *own == stat
            {
                *size -= counted;
            }
        }
        let kept: Vec<usize> =
            (0..rules.len()).filter(|&place| !is_in_stats[place] && rules[place].option == *option).collect();
        let effect = |&place: &usize| {
            let rule = &rules[place];
            let (covers, mut when) = self.scope(rule);
            let grant = self.grant(rule, &mut when).unwrap_or(Grant::Uncounted);
            let yields_to = rule.yields_to.and_then(|upper| kept.iter().position(|&place| place == upper));
            Effect { side: rule.role, grant, covers, when, yields_to }
        };
        kept.iter().map(effect).collect()
    }

    fn is_in_stats(&self, rule: &Rule) -> bool {
        use Condition::*;
        let is_printed = |stat| !matches!(stat, Stat::Hit | Stat::Wound | Stat::Save);
        let is_to_stat = match rule.does {
            // What is done to an enemy's attack is in nobody's stats.
            Deed::Change(Change::Modifier(stat, 1..)) => {
                is_printed(stat) && stat.is_of_models() == (rule.role == Role::Target)
            }
            _ => false,
        };
        let is_lasting = |condition: &Condition<String>| match condition {
            Leading => self.has_leaders_bonuses,
            Melee | Ranged | WeaponIs(_) | WeaponHas(_) | WeaponLacks(_) | ModelIs(_) | ModelIsNot(_) | Is(_)
            | IsNot(_) => true,
            _ => false,
        };
        let is_aura = self.covers.is_some() && matches!(rule.whose, Whose::Friends | Whose::Others);
        self.has_lasting_bonuses
            && is_to_stat
            && !rule.is_for_each_attack
            && !is_aura
            && !self.is_mode
            && rule.when.iter().all(is_lasting)
    }

    fn scope(&self, rule: &Rule) -> (Covers, When) {
        let mut when = rule.when.clone();
        when.extend(self.is_mode.then_some(Condition::Named));
        let covers = match (&rule.whose, &self.covers) {
            (_, None) => {
                when.push(Condition::Named);
                Covers::Friends
            }
            (Whose::Holder, Some(own)) => own.clone(),
            (Whose::Models(kinds), _) => match (self.profiles_called)(kinds) {
                places if places.is_empty() => {
                    when.push(Condition::ModelIs(kinds.clone()));
                    Covers::Unit
                }
                places => Covers::Bearers(places),
            },
            (Whose::Unit, _) => self.those_not_spared(&mut when).map_or(Covers::Unit, Covers::Bearers),
            (Whose::Friends, _) => Covers::Friends,
            (Whose::Others | Whose::Enemy, _) => Covers::Others,
        };
        // A line says how the attacker moved, and not how its target did.
        if rule.role == Role::Target && when.iter().any(|condition| matches!(condition, Condition::Without(_))) {
            when.retain(|condition| !matches!(condition, Condition::Without(_)));
            when.push(Condition::Named);
        }
        let mut distinct = Vec::new();
        for condition in when {
            distinct.extend((!distinct.contains(&condition)).then_some(condition));
        }
        (covers, distinct)
    }

    /// The places of the unit's other profiles, if `when` excludes some of its own models, which it then does no more.
    fn those_not_spared(&self, when: &mut When) -> Option<Vec<usize>> {
        let (place, spared) = when.iter().enumerate().find_map(|(place, condition)| match condition {
            Condition::ModelIsNot(kinds) => Some((place, (self.profiles_called)(kinds))),
            _ => None,
        })?;
        let mut others = (self.profiles_called)(&[String::new()]);
        others.retain(|profile| !spared.contains(profile));
        if spared.is_empty() || others.is_empty() {
            return None;
        }
        when.remove(place);
        Some(others)
    }

    fn grant(&mut self, rule: &Rule, when: &mut When) -> Option<Grant<String>> {
        if let Some(this_weapon) = when.iter_mut().find(|it| **it == Condition::WeaponIs(Vec::new())) {
            *this_weapon = Condition::WeaponIs(vec![self.weapon?.to_owned()]);
        }
        let change = match &rule.does {
            Deed::Attack(word, times) => {
                let words = [Some(word.as_str()), self.is_psychic.then_some("psychic")].into_iter().flatten();
                let words = words.map(|word| (self.spelling)(Role::Attacker, word)).collect::<Option<_>>()?;
                return Some(Grant::Attack { words, times: *times });
            }
            Deed::Change(change) => change,
        };
        let is_ours = |side: Role| side == rule.role;
        let (side, word) = match change {
            Change::Modifier(stat @ (Stat::Toughness | Stat::Wounds), more @ 1..) if is_ours(Role::Target) => {
                return (self.spelling)(Role::Target, &set(*stat, &more.to_string())?).map(Grant::Raises);
            }
            Change::Halve(Stat::Attacks) if is_ours(Role::Attacker) => {
                return (self.spelling)(Role::Attacker, "A1").map(Grant::Halves);
            }
            Change::Modifier(stat, size) => modifier(*stat, *size, rule.role)?,
            Change::Halve(Stat::Damage) => (Role::Target, "half damage".to_owned()),
            Change::Set(Stat::Damage, value) if is_ours(Role::Target) => {
                (Role::Target, format!("damage set to {value}"))
            }
            Change::Set(stat, value) if stat.is_of_models() == is_ours(Role::Target) => (rule.role, set(*stat, value)?),
            Change::Gift(word) => (Role::Attacker, word.clone()),
            Change::GiftToOne(word) => {
                when.push(Condition::OneWeapon);
                (Role::Attacker, word.clone())
            }
            Change::LosesCover => (Role::Attacker, "ignores cover".to_owned()),
            Change::Defence(word) => (Role::Target, with_its_phase(word, when)),
            Change::Set(..) | Change::Halve(_) | Change::Picked | Change::Either(_) => return None,
        };
        let word = (self.spelling)(side, &word)?;
        Some(if is_ours(side) { Grant::Word(word) } else { Grant::Imposes(word) })
    }
}

/// The side of a line on which the word stands, and the word.
fn modifier(stat: Stat, size: i32, role: Role) -> Option<(Role, String)> {
    let helps = if size > 0 { Role::Attacker } else { Role::Target };
    let (side, name) = match stat {
        Stat::Hit => (role, "to hit"),
        Stat::Wound => (role, "to wound"),
        Stat::Attacks => (Role::Attacker, "attacks"),
        Stat::Skill => (Role::Attacker, "skill"),
        Stat::Strength => (Role::Attacker, "strength"),
        Stat::Ap => (helps, "AP"),
        Stat::Damage => (helps, "damage"),
        Stat::Save => (Role::Target, "to save"),
        Stat::Toughness => (Role::Target, "toughness"),
        Stat::Wounds | Stat::Other => return None,
    };
    Some((side, format!("{size:+} {name}")))
}

fn set(stat: Stat, value: &str) -> Option<String> {
    Some(match stat {
        Stat::Attacks => format!("{value} attacks"),
        Stat::Strength => format!("S{value}"),
        Stat::Ap => format!("AP-{value}"),
        Stat::Damage => format!("damage {value}"),
        Stat::Save => format!("Sv{value}+"),
        Stat::Toughness => format!("T{value}"),
        Stat::Wounds => format!("W{value}"),
        Stat::Skill => format!("hit {value}+"),
        Stat::Hit | Stat::Wound | Stat::Other => return None,
    })
}

/// A word that says by itself which attacks it is for takes that out of its conditions, and so can meet both kinds.
fn with_its_phase(word: &str, when: &mut When) -> String {
    let mut takes = |phase: Condition<String>| when.extract_if(.., |own| *own == phase).count() > 0;
    match word.strip_suffix("++").filter(|roll| roll.len() == 1) {
        Some(roll) if takes(Condition::Ranged) => format!("invuln {roll}+ on ranged"),
        Some(roll) if takes(Condition::Melee) => format!("invuln {roll}+ on melee"),
        _ => {
            if ["cover", "stealth"].contains(&word) {
                takes(Condition::Ranged);
            }
            word.to_owned()
        }
    }
}
