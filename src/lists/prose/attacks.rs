//! Which attacks a clause is about: `each time a model in this unit makes a ranged attack that targets a Vehicle`, or
//! `melee weapons equipped by the bearer`.

use super::cursor::Cursor;
use super::parties::{Mentions, Party, When, Whose, exclusion, name, names, party};
use super::signs::touches_dice;
use crate::units::ability::{Condition, Role, Strength};

/// Any other word before `unit`, such as `spotted`, is a state that no line gives.
const TARGET_KEYWORDS: &str = "infantry vehicle monster character fly psyker mounted beast swarm walker titanic aircraft daemon \
    chaos imperium tyranid xenos fortification towering battleline transport hero heroes cavalry wizard priest";
const WEAPON_ABILITIES: [&str; 5] = ["psychic", "torrent", "blast", "lethal hits", "devastating wounds"];
/// Without their brackets, these are parts of weapons' names.
const BRACKETED_ABILITIES: [&str; 2] = ["heavy", "lance"];

/// A change may open with one of these, with no comma before it.
pub const VERBS: &str = "add|subtract|reroll|improve|worsen|you_can";

/// A party that is not said is anyone.
#[derive(Clone, Default)]
pub struct Attacks {
    pub by: Option<Party>,
    pub on: Option<Party>,
    pub when: When,
}

impl Attacks {
    pub fn by(party: Party) -> Self {
        Self { by: Some(party), ..Self::default() }
    }

    pub fn on(party: Party) -> Self {
        Self { on: Some(party), ..Self::default() }
    }

    /// Whom they concern on the owner's side. What befalls a marked enemy helps any friend that names it.
    pub fn beneficiary(&self) -> Option<(Role, Party)> {
        let any_friend = || Party::of(Whose::Friends).and([Condition::Named]);
        let is_marked = |party: &Option<Party>| party.as_ref().is_some_and(|party| !party.when.is_empty());
        let marked = |party: &Option<Party>| is_marked(party).then_some(Condition::Named);
        match (&self.by, &self.on) {
            (Some(by), on) if by.is_ours() => Some((Role::Attacker, by.clone().and(marked(on)))),
            (by, Some(on)) if on.is_ours() => Some((Role::Target, on.clone().and(marked(by)))),
            (Some(_), None) => Some((Role::Target, any_friend())),
            (None, Some(_)) => Some((Role::Attacker, any_friend())),
            _ => None,
        }
    }
}

/// `melee`, `psychic`, or nothing.
fn kind(cursor: &mut Cursor) -> When {
    if cursor.take("melee|ranged and|or melee|ranged") {
        return Vec::new();
    }
    let mut when = Vec::from_iter(phase(cursor));
    let is_known = |ability: &&str| WEAPON_ABILITIES.contains(ability) || BRACKETED_ABILITIES.contains(ability);
    let bracketed = cursor.attempt(|cursor| cursor.bracketed().filter(is_known));
    let ability = bracketed.or_else(|| WEAPON_ABILITIES.into_iter().find(|ability| cursor.take(ability)));
    when.extend(ability.map(|ability| Condition::WeaponHas(ability.to_owned())));
    when.extend(phase(cursor));
    when
}

pub fn phase(cursor: &mut Cursor) -> Option<Condition<String>> {
    // A combat knife is a weapon's name.
    if cursor.sees("combat|shooting") && !cursor.sees("combat|shooting attack|attacks") {
        return None;
    }
    cursor.take_from(&[("melee|combat", Condition::Melee), ("ranged|shooting", Condition::Ranged)])
}

/// `a melee attack`.
pub fn an_attack(cursor: &mut Cursor) -> Option<When> {
    cursor.attempt(|cursor| {
        cursor.need("a|an")?;
        Some(kind(cursor)).filter(|_| cursor.take("attack"))
    })
}

/// What follows `each time`, if that is an attack.
pub fn each_attack(cursor: &mut Cursor, mentions: &mut Mentions) -> Option<Attacks> {
    let mut attacks = cursor.attempt(|cursor| active(cursor, mentions)).or_else(|| {
        let mut when = an_attack(cursor)?;
        if cursor.take("with a|an [unmodified] damage characteristic of 1") {
            when.push(Condition::WeaponHas("D1".to_owned()));
        }
        cursor.take("[is] made");
        Some(Attacks { when, ..Attacks::default() })
    })?;
    attacks.by.iter().for_each(|by| mentions.note(by));
    while qualify(cursor, &mut attacks, mentions) {}
    if attacks.when.contains(&Condition::WeaponIs(Vec::new())) {
        attacks.by.get_or_insert(Party::of(Whose::Holder));
    }
    let unread = cursor.up_to(&format!(",|:|scores|{VERBS}"));
    if touches_dice(unread) || (!unread.is_done() && attacks.by.is_none() && attacks.on.is_none()) {
        return None;
    }
    attacks.when.extend((!unread.is_done()).then_some(Condition::Named));
    Some(attacks)
}

fn active(cursor: &mut Cursor, mentions: &Mentions) -> Option<Attacks> {
    let mut attacks = attacker(cursor, mentions)?;
    if cursor.sees("that|which|whose|within") {
        cursor.attempt(|cursor| Some(cursor.up_to("makes|,")).filter(|unread| !touches_dice(*unread)))?;
        attacks.when.push(Condition::Named);
    }
    if cursor.take("makes|make") {
        attacks.when.extend(an_attack(cursor)?);
    } else if !cursor.take("attacks") {
        cursor.need("targets")?;
        attacks.when.extend(enemy(cursor).filter(|_| attacks.by.as_ref().is_some_and(Party::is_ours))?);
        attacks.when.extend(
            cursor.attempt(|cursor| cursor.need("with").and_then(|()| an_attack(cursor))).into_iter().flatten(),
        );
    }
    Some(attacks)
}

/// One who is neither friend nor enemy, such as `a Monster model`, is taken for an enemy.
fn attacker(cursor: &mut Cursor, mentions: &Mentions) -> Option<Attacks> {
    party(cursor, mentions).map(Attacks::by).or_else(|| {
        cursor.need("a|an")?;
        let keywords = names(cursor);
        cursor.need("model|unit")?;
        Some(Attacks { when: Vec::from_iter(keywords.map(|it| against(it, Condition::Against))), ..Attacks::default() })
    })
}

/// Reads one more thing that is said of `attacks`.
pub fn qualify(cursor: &mut Cursor, attacks: &mut Attacks, mentions: &mut Mentions) -> bool {
    let is_ours = attacks.by.as_ref().is_some_and(Party::is_ours);
    let read = |cursor: &mut Cursor| {
        if cursor.take("by") {
            let Attacks { by, when, .. } = attacker(cursor, mentions)?;
            attacks.by = by;
            attacks.when.extend(when);
        } else if cursor.take("[that|which] targets|target|targeting|against|is_allocated_to|is_made_against") {
            if is_ours {
                attacks.when.extend(enemy(cursor)?);
            } else {
                let on = party(cursor, mentions)?;
                mentions.note(&on);
                attacks.on = Some(on);
            }
        } else if cursor.take("with that_weapon|such_a_weapon|one_of_those_weapons") {
            let (by, when) = mentions.weapons.clone()?;
            attacks.by.get_or_insert(by);
            attacks.when.extend(when);
        } else if cursor.take("with|using") {
            attacks.when.extend(weapon_used(cursor)?);
        } else if cursor.take("( excluding psychic attacks|weapons )") {
            attacks.when.push(Condition::WeaponLacks("psychic".to_owned()));
        } else {
            cursor.need("( excluding attacks that target")?;
            attacks.when.push(against(names(cursor)?, Condition::NotAgainst));
            cursor.need("[unit|units] )")?;
        }
        Some(())
    };
    cursor.attempt(read).is_some()
}

/// `this weapon` has no name yet.
fn weapon_used(cursor: &mut Cursor) -> Option<When> {
    if cursor.take("this weapon") {
        return Some(vec![Condition::WeaponIs(Vec::new())]);
    }
    cursor.need("a|an|its|their|the_bearer_'s|this_model_'s")?;
    let when = kind(cursor);
    if !when.is_empty() && cursor.take("weapon|weapons") {
        return Some(when);
    }
    let named = cursor.list("or|,|/", |cursor| cursor.take("[a|an|its]").then(|| name(cursor))?)?;
    cursor.take("weapon|weapons");
    Some(vec![Condition::WeaponIs(named)])
}

fn against(keywords: Vec<String>, test: fn(Vec<String>) -> Condition<String>) -> Condition<String> {
    let is_known =
        |word: &str| TARGET_KEYWORDS.split(' ').any(|known| word == known || word.strip_suffix('s') == Some(known));
    if keywords.iter().flat_map(|run| run.split(' ')).all(is_known) { test(keywords) } else { Condition::Named }
}

/// The target of the owner's attacks: `an enemy Infantry unit that is below half strength`.
pub fn enemy(cursor: &mut Cursor) -> Option<When> {
    cursor.attempt(|cursor| {
        let is_marked = cursor.take("that|the|their|your");
        let mut when = Vec::from_iter(is_marked.then_some(Condition::Named));
        cursor.take("[a|an] [enemy]");
        let test = if cursor.take("non") { Condition::NotAgainst } else { Condition::Against };
        let is_nearest = cursor.take("closest [eligible]");
        when.extend(is_nearest.then_some(Condition::Named));
        let keywords = cursor.list(",_or|,|or_a|or_an|or|/", name);
        let has_noun = cursor.take("[enemy] unit|units|model|models|target");
        if keywords.is_none() && !has_noun {
            return None;
        }
        when.extend(keywords.map(|keywords| against(keywords, test)));
        while let Some(more) =
            exclusion(cursor).map(|it| against(it, Condition::NotAgainst)).or_else(|| enemy_state(cursor))
        {
            when.push(more);
        }
        Some(when)
    })
}

/// What is said of the target after its name: `is within 12"`, `that can fly`.
pub fn enemy_state(cursor: &mut Cursor) -> Option<Condition<String>> {
    const OF_THE_ATTACKER: &str = "of|from|away_from this_model|this_unit|the_bearer|it|the_attacking_model";
    cursor.attempt(|cursor| {
        cursor.take("[that|which] [is]");
        if let Some(strength) = strength(cursor) {
            return Some(Condition::TargetStrength(strength));
        }
        if cursor.take("within half range") {
            return Some(Condition::HalfRange);
        }
        if cursor.take("without|does_not_have the") {
            return Some(against(names(cursor)?, Condition::NotAgainst)).filter(|_| cursor.take("keyword|keywords"));
        }
        if cursor.take("contains|containing|with|has|have") {
            if cursor.take("[one_or_more_models_with] the stealth ability") {
                return Some(Condition::Against(vec!["stealth".to_owned()]));
            }
            let models = cursor.attempt(|cursor| cursor.number().filter(|_| cursor.take("or more models")));
            return models.map(Condition::TargetModels).or_else(|| {
                cursor.need("the")?;
                Some(against(names(cursor)?, Condition::Against)).filter(|_| cursor.take("keyword|keywords"))
            });
        }
        if let Some(test) =
            cursor.take_from::<fn(_) -> _>(&[("can fly", Condition::Against), ("cannot fly", Condition::NotAgainst)])
        {
            return Some(test(vec!["fly".to_owned()]));
        }
        let test =
            cursor.take_from::<fn(_) -> _>(&[("within", Condition::Within), ("more than", Condition::Beyond)])?;
        let inches = cursor.inches()?;
        // A distance from anything else is not the line's.
        (cursor.take(OF_THE_ATTACKER) || !cursor.sees("of|from|away_from"))
            .then(|| cursor.take("away"))
            .map(|_| test(inches))
    })
}

pub fn strength(cursor: &mut Cursor) -> Option<Strength> {
    cursor.take_from(&[
        ("at [its] starting strength", Strength::Full),
        ("not below [its] starting strength", Strength::Full),
        ("below [its] starting strength", Strength::BelowFull),
        ("below half strength", Strength::BelowHalf),
        ("not below half strength", Strength::AtLeastHalf),
    ])
}

/// `ranged weapons equipped by models in this unit`, `the bearer's melee attacks`, `its lantern`.
pub fn weapons(cursor: &mut Cursor, mentions: &Mentions) -> Option<Attacks> {
    let equipped = |cursor: &mut Cursor| {
        cursor.take("all|the");
        let when = weapon_kinds(cursor)?;
        let is_its = cursor.take("it is equipped with");
        let by = if is_its {
            Some(mentions.subject.clone())
        } else {
            cursor.need("equipped_by|made_by|used_by|equipped_in|in").and_then(|()| party(cursor, mentions))
        };
        Some(Attacks { when, ..Attacks::by(by?) })
    };
    let owned = |cursor: &mut Cursor| {
        let by = if cursor.take("its|their") {
            mentions.subject.clone()
        } else {
            party(cursor, mentions).filter(|_| cursor.take("'s"))?
        };
        Some(Attacks { when: weapon_kinds(cursor)?, ..Attacks::by(by) })
    };
    let made_with = |cursor: &mut Cursor| {
        let when = Some(kind(cursor)).filter(|_| cursor.take("attacks made with"))?;
        owned(cursor).map(|own| Attacks { when: [when, own.when].concat(), ..own })
    };
    cursor.attempt(equipped).or_else(|| cursor.attempt(owned)).or_else(|| cursor.attempt(made_with))
}

/// `shooting attacks that target this unit`, which are anybody's.
pub fn attacks_on(cursor: &mut Cursor, mentions: &mut Mentions) -> Option<Attacks> {
    cursor.attempt(|cursor| {
        cursor.take("weapons used for");
        let when = Some(kind(cursor)).filter(|_| cursor.take("attacks that target"))?;
        let on = party(cursor, mentions)?;
        mentions.note(&on);
        Some(Attacks { when, ..Attacks::on(on) })
    })
}

fn weapon_kinds(cursor: &mut Cursor) -> Option<When> {
    let of_kind = cursor.attempt(|cursor| Some(kind(cursor)).filter(|_| cursor.take("weapons|weapon|attacks")));
    let mut when = of_kind.or_else(|| {
        let named = cursor.list(",_and|,_or|,|or|and|/", weapon_name)?;
        cursor.take("weapons|weapon");
        Some(vec![Condition::WeaponIs(named)])
    })?;
    when.extend(cursor.take("( excluding psychic weapons )").then(|| Condition::WeaponLacks("psychic".to_owned())));
    Some(when)
}

/// `tooth and claw` is one weapon, and `hooks and chains` are two.
fn weapon_name(cursor: &mut Cursor) -> Option<String> {
    let start = *cursor;
    let first = name(cursor).filter(|_| !cursor.since(start).has("melee|ranged"))?;
    let second = cursor.attempt(|cursor| {
        name(cursor.take("and").then_some(cursor)?).filter(|it| !first.ends_with('s') && !it.contains(' '))
    });
    Some(second.into_iter().fold(first, |first, second| format!("{first} and {second}")))
}
