//! The clauses that change dice: `add 1 to the Hit roll`, `those weapons have the [LANCE] ability`.

use super::attacks::{Attacks, attacks_on, qualify, weapons};
use super::conditions::{Frame, Trigger};
use super::cursor::Cursor;
use super::parties::{Mentions, Party, Whose, name, party};
use super::signs::{PERMISSIONS, touches_dice};
use crate::units::ability::Condition;

#[derive(Clone, Copy, PartialEq)]
pub enum Stat {
    Hit,
    Wound,
    Save,
    Attacks,
    Skill,
    Strength,
    Ap,
    Damage,
    Toughness,
    Wounds,
    /// Such as Leadership, which no attack's dice depend on.
    Other,
}

#[derive(Clone, PartialEq)]
pub enum Change {
    /// A positive number makes the stat better.
    Modifier(Stat, i32),
    Set(Stat, String),
    Halve(Stat),
    /// A word of the attack.
    Gift(String),
    /// The same, but one weapon has it for all of them.
    GiftToOne(String),
    /// The ability that an earlier clause had the player pick.
    Picked,
    /// The player picks one of these.
    Either(Vec<Change>),
    LosesCover,
    /// A word of the target.
    Defence(String),
}

/// What a clause changes.
#[derive(Clone)]
pub enum Subject {
    /// The attacks that the sentence is already about.
    Implied,
    /// The weapons that were last named.
    Those,
    Attacks(Attacks),
    Models(Party),
}

pub struct Clause {
    pub subject: Subject,
    pub changes: Vec<Change>,
}

const STATS: [(&str, Stat); 12] = [
    ("hit roll|rolls", Stat::Hit),
    ("wound roll|rolls", Stat::Wound),
    ("armour_saving_throw|armour_saving_throws|saving_throw|saving_throws|save_rolls|save|sv", Stat::Save),
    ("attacks|a", Stat::Attacks),
    ("ballistic_skill|weapon_skill|bs|ws", Stat::Skill),
    ("strength|s", Stat::Strength),
    ("armour_penetration|ap|rend", Stat::Ap),
    ("damage|d [roll|rolls]", Stat::Damage),
    ("toughness|t", Stat::Toughness),
    ("wounds|w|health", Stat::Wounds),
    ("hit", Stat::Hit),
    (
        "objective_control|control|run_rolls|leadership|move|movement|range|oc|ld|m|advance_rolls|charge_rolls|advance",
        Stat::Other,
    ),
];
const AND: &str = ",_and|and_/_or|and|,";

impl Stat {
    pub fn is_of_models(self) -> bool {
        matches!(self, Self::Save | Self::Toughness | Self::Wounds)
    }
}

impl Change {
    /// Whether it is to a number on a weapon's profile.
    pub fn is_of_weapons(&self) -> bool {
        matches!(self, Self::Modifier(Stat::Attacks | Stat::Strength | Stat::Ap | Stat::Damage, 1..))
    }

    pub fn is_of_models(&self) -> bool {
        match self {
            Self::Modifier(stat, _) | Self::Set(stat, _) | Self::Halve(stat) => stat.is_of_models(),
            Self::Gift(_) | Self::GiftToOne(_) | Self::Picked | Self::Either(_) => false,
            Self::LosesCover | Self::Defence(_) => true,
        }
    }
}

/// `subject` is that of the clause before, which a verb after `and` shares.
pub fn clause(cursor: &mut Cursor, frame: &Frame, mentions: &mut Mentions, last: Option<&Subject>) -> Option<Clause> {
    let implied = |changes| Clause { subject: Subject::Implied, changes };
    cursor
        .attempt(|cursor| {
            cursor.take("you [can|may]");
            let Some(changes) = cursor.attempt(|cursor| rerolls(cursor, frame)).or_else(|| cursor.attempt(ignoring))
            else {
                return of_stats(cursor, frame, mentions);
            };
            let owner = cursor.attempt(|cursor| cursor.need("[made] for").and_then(|()| subject(cursor, mentions)));
            Some(Clause { subject: owner.unwrap_or(Subject::Implied), changes })
        })
        .or_else(|| cursor.attempt(|cursor| of_rolls(cursor, frame)).map(|change| implied(vec![change])))
        .or_else(|| cursor.attempt(|cursor| passive(cursor, mentions)))
        .or_else(|| {
            cursor.attempt(|cursor| {
                let subject = subject(cursor, mentions).or_else(|| named_weapon(cursor))?;
                Some(Clause { subject, changes: predicate(cursor, frame)? })
            })
        })
        .or_else(|| {
            let subject = last?.clone();
            let changes = cursor.attempt(|cursor| predicate(cursor, frame)).or_else(|| cursor.attempt(possession))?;
            Some(Clause { subject, changes })
        })
}

/// `the Strength characteristic of its weapons is improved by 1`.
fn passive(cursor: &mut Cursor, mentions: &mut Mentions) -> Option<Clause> {
    let (subject, stats) = owned_stats(cursor, mentions).filter(|_| cursor.take("is|are"))?;
    let changes = match cursor.amount() {
        Some(value) => {
            cursor.take("[+]").then(|| stats.into_iter().map(|stat| Change::Set(stat, value.clone())).collect())
        }
        None => improved(cursor, stats),
    };
    Some(Clause { subject, changes: changes? })
}

fn improved(cursor: &mut Cursor, stats: Vec<Stat>) -> Option<Vec<Change>> {
    let size = cursor.need("improved|increased by").and_then(|()| cursor.number())? as i32;
    Some(stats.into_iter().map(|stat| Change::Modifier(stat, size)).collect())
}

/// A weapon that has a name of its own, and no owner before that.
fn named_weapon(cursor: &mut Cursor) -> Option<Subject> {
    let named =
        name(cursor).filter(|_| cursor.sees("has the") && cursor.rest.get(2).is_some_and(|it| it.starts_with('[')))?;
    Some(Subject::Attacks(Attacks {
        when: vec![Condition::WeaponIs(vec![named])],
        ..Attacks::by(Party::of(Whose::Holder))
    }))
}

fn subject(cursor: &mut Cursor, mentions: &mut Mentions) -> Option<Subject> {
    if cursor.take("that_attack|those_attacks|the_attack|such_attacks|the_target_unit|the_target") {
        return Some(Subject::Implied);
    }
    if cursor.take("those|such|that weapons|weapon ['s_attacks]") {
        return Some(Subject::Those);
    }
    if let Some(attacks) = attacks_on(cursor, mentions) {
        return Some(Subject::Attacks(attacks));
    }
    if let Some(mut attacks) = weapons(cursor, mentions) {
        while (cursor.sees("that|(") || (cursor.sees("for attacks that target") && cursor.take("for attacks")))
            && qualify(cursor, &mut attacks, mentions)
        {}
        if cursor.sees("that|in|within") {
            let unread = cursor.up_to("have|has|can|,");
            attacks.when.push((!touches_dice(unread) && cursor.sees("have|has|can")).then_some(Condition::Named)?);
        }
        attacks.by.iter().for_each(|by| mentions.note(by));
        return Some(Subject::Attacks(attacks));
    }
    let who = party(cursor, mentions)?;
    mentions.note(&who);
    Some(Subject::Models(who))
}

fn stats(cursor: &mut Cursor) -> Option<Vec<Stat>> {
    let mut stats = cursor.list(",_and|and_/_or|and|,|or", |cursor| {
        cursor.take("the|that|any");
        let stat = cursor.take_from(&STATS)?;
        cursor.take("characteristic");
        // In `and a successful roll`, that is no Attacks.
        (stat != Stat::Attacks
            || !cursor.peek().starts_with(char::is_alphabetic)
            || cursor.sees("and|of|by|for|until|instead|as"))
        .then_some(stat)
    })?;
    // A weapon has only one of the two skills.
    stats.dedup();
    Some(stats)
}

/// `the Strength characteristic of that attack`, `that attack's Hit roll`, `its Wounds characteristic`.
fn owned_stats(cursor: &mut Cursor, mentions: &mut Mentions) -> Option<(Subject, Vec<Stat>)> {
    let possessed = cursor.attempt(|cursor| {
        let owner = match () {
            () if cursor.take("that attack 's") => Subject::Implied,
            () if cursor.take("that weapon 's") => Subject::Those,
            () if cursor.take("its|their") => Subject::Models(mentions.subject.clone()),
            () => Subject::Models(party(cursor, mentions).filter(|_| cursor.take("'s"))?),
        };
        Some((owner, stats(cursor)?))
    });
    possessed.or_else(|| {
        let stats = stats(cursor)?;
        let owner = cursor
            .attempt(|cursor| cursor.need("of|for|made_for|made_against").and_then(|()| subject(cursor, mentions)));
        Some((owner.unwrap_or(Subject::Implied), stats))
    })
}

fn of_stats(cursor: &mut Cursor, frame: &Frame, mentions: &mut Mentions) -> Option<Clause> {
    let each = |(subject, stats): (Subject, Vec<Stat>), change: &dyn Fn(Stat) -> Change| {
        Some(Clause { subject, changes: stats.into_iter().map(change).collect() })
    };
    if let Some(sign) = cursor.take_from(&[("add", 1), ("subtract", -1)]) {
        let size = cursor.number()? as i32;
        cursor.take("[\"] [to|from|form]");
        // More is worse for these, and a text that means better says `improve`.
        let owned = owned_stats(cursor, mentions).filter(|(_, stats)| !stats.contains(&Stat::Skill))?;
        let own = each(owned, &|stat| Change::Modifier(stat, sign * size))?;
        // In `add 1 to the Attacks and add 2 to the Strength of its weapons`, both are those weapons'.
        let lacks_subject =
            matches!(own.subject, Subject::Implied) && frame.attacks.is_none() && cursor.sees("and add");
        let next = cursor
            .attempt(|cursor| of_stats((lacks_subject && cursor.take("and")).then_some(cursor)?, frame, mentions));
        return Some(
            next.into_iter().fold(own, |own, next| Clause { changes: [own.changes, next.changes].concat(), ..next }),
        );
    }
    if let Some(sign) = cursor.take_from(&[("improve|increase", 1), ("worsen|reduce|decrease", -1)]) {
        let owned = owned_stats(cursor, mentions).filter(|_| cursor.take("by"))?;
        let size = cursor.number()? as i32;
        cursor.take("\"");
        return each(owned, &|stat| Change::Modifier(stat, sign * size));
    }
    if cursor.take("halve") {
        return each(owned_stats(cursor, mentions)?, &Change::Halve);
    }
    cursor.need("change")?;
    let (subject, stats) = owned_stats(cursor, mentions).filter(|_| cursor.take("to"))?;
    let value = cursor.amount()?;
    if stats == [Stat::Damage] && value == "0" {
        let attack = match () {
            () if frame.is_first_failed_save && frame.is_after_failed_save => "first failed save",
            () if frame.is_first_failed_save || !frame.is_once => return None,
            () if frame.is_after_failed_save => "one failed save",
            () => "one attack",
        };
        return Some(Clause { subject, changes: vec![Change::Defence(format!("{attack} to 0"))] });
    }
    cursor.take("+");
    each((subject, stats), &|stat| Change::Set(stat, value.clone()))
}

fn rerolls(cursor: &mut Cursor, frame: &Frame) -> Option<Vec<Change>> {
    const ROLLS: [(&str, &str); 5] = [
        ("hit", "hit"),
        ("wound", "wound"),
        ("damage", "damage"),
        ("saving_throw|saving_throws|save", "save"),
        ("rolls|roll|dice to determine the number_of_attacks|a [made|of_a_weapon]", "attack"),
    ];
    cursor.need("reroll")?;
    let start = *cursor;
    let mut changes = cursor.list(",_and|,_or|and_/_or|and|or_you_can_reroll|or|,", |cursor| {
        let is_one = cursor.take("one|a_single");
        cursor.take("that_attack_'s|a|the|any|all");
        let roll = cursor.take_from(&ROLLS)?;
        if !cursor.take("roll|rolls") && ["hit", "wound", "damage"].contains(&roll) {
            return None;
        }
        let is_ones = cursor.take("of 1");
        Some(match roll {
            "save" if is_one => Change::Defence("reroll one save".to_owned()),
            _ if is_one => Change::GiftToOne(format!("reroll one {roll}")),
            _ if frame.is_once => return None,
            "save" => Change::Defence(if is_ones { "reroll save 1s" } else { "reroll failed saves" }.to_owned()),
            _ if is_ones => Change::Gift(format!("reroll {roll} 1s")),
            "damage" => Change::Gift("reroll damage".to_owned()),
            _ => Change::Gift(format!("reroll {roll}s")),
        })
    })?;
    let listed = cursor.since(start);
    if listed.has("or") && !listed.has("and / or") {
        changes = vec![Change::Either(changes)];
    }
    cursor.take("when|while resolving|making those|its attacks");
    Some(changes)
}

/// `ignore any or all modifiers to the Hit roll`.
fn ignoring(cursor: &mut Cursor) -> Option<Vec<Change>> {
    let of_saves = [
        ("ignore [all] modifiers to save rolls", "ignore save modifiers"),
        ("ignore negative modifiers to save rolls", "ignore negative save modifiers"),
    ];
    if let Some(word) = cursor.take_from(&of_saves) {
        return Some(vec![Change::Defence(word.to_owned())]);
    }
    cursor.need("ignore any|all [or_all] modifiers to [the_following_:]")?;
    let stats = cursor.list(",_and|and_/_or|and|,|;|or", |cursor| {
        cursor.take("[any_or_all_modifiers] [to] [that_attack_'s|its]");
        stats(cursor).filter(|_| cursor.take("[of_that_attack]"))
    })?;
    let words: &[&str] = match [Stat::Skill, Stat::Hit, Stat::Wound].map(|stat| stats.concat().contains(&stat)) {
        [true, true, true] => &["ignore modifiers"],
        [true, true, false] => &["ignore skill modifiers", "ignore hit modifiers"],
        [false, true, true] => &["ignore hit modifiers", "ignore wound modifiers"],
        [false, true, false] => &["ignore hit modifiers"],
        [false, false, true] => &["ignore wound modifiers"],
        _ => return None,
    };
    Some(words.iter().map(|word| Change::Gift((*word).to_owned())).collect())
}

/// A clause whose subject is a roll, or the target.
fn of_rolls(cursor: &mut Cursor, frame: &Frame) -> Option<Change> {
    if cursor.take("hits are scored on unmodified hit rolls of") {
        let roll = cursor.roll().filter(|_| frame.when.contains(&Condition::With("overwatch".to_owned())))?;
        cursor.take("when|while resolving that stratagem");
        return Some(Change::Gift(format!("overwatch {roll}+")));
    }
    if cursor.take("the target [unit] cannot|does_not have|receive the benefit of cover") {
        return Some(Change::Gift("ignores cover".to_owned()));
    }
    if cursor.take("the_target_unit|the_target|that_unit|that_enemy_unit suffers") {
        let amount = cursor.amount().filter(|_| frame.trigger == Some(Trigger::CriticalWound))?;
        cursor.need("mortal wound|wounds [in_addition] [to_any_normal_damage]")?;
        return Some(Change::Gift(format!("{amount} mortal wounds")));
    }
    let opens_with_result = cursor.take("a critical hit|wound is scored on");
    cursor.need("a|an|every|each")?;
    let mut must_succeed = cursor.take("successful");
    cursor.take("unmodified");
    must_succeed |= cursor.take("successful");
    let roll = cursor.take_from(&[("hit roll", "hit"), ("wound roll", "wound")])?;
    if cursor.take("of 1 -") {
        let highest = cursor.number().filter(|_| cursor.take("[for_that_attack] always fails"))?;
        return Some(Change::Defence(format!(
            "only {} on {}+",
            if roll == "hit" { "hit" } else { "wounded" },
            highest + 1
        )));
    }
    let lowest = if cursor.take("of") { cursor.roll()? } else { must_succeed.then_some(2)? };
    if !opens_with_result {
        cursor.need("scores|is a critical hit|wound")?;
    }
    match (roll, must_succeed) {
        ("hit", true) => Some(Change::Gift(format!("critical hits {lowest}+ if they hit"))),
        (_, true) if lowest < 5 => None,
        _ => Some(Change::Gift(format!("critical {roll}s {lowest}+"))),
    }
}

fn predicate(cursor: &mut Cursor, frame: &Frame) -> Option<Vec<Change>> {
    if cursor.take("cannot have|gain|receive the benefit of cover") {
        return Some(vec![Change::LosesCover]);
    }
    if cursor.take("automatically hits [the_target]") {
        return Some(vec![Change::Gift("torrent".to_owned())]);
    }
    if cursor.take("score|scores critical hits on unmodified hit rolls of") {
        return Some(vec![Change::Gift(format!("critical hits {}+", cursor.roll()?))]);
    }
    if cursor.take("can") {
        return cursor.attempt(|cursor| rerolls(cursor, frame)).or_else(|| ignoring(cursor));
    }
    cursor.need("[also] has|have|gain|gains")?;
    if cursor.take("its|their") {
        return stats(cursor).and_then(|stats| improved(cursor, stats));
    }
    let mut changes = cursor.list(AND, possession)?.concat();
    while let Some(other) = cursor.attempt(|cursor| cursor.need("or").and_then(|()| possession(cursor))) {
        changes = match (&changes[..], &other[..]) {
            ([Change::Either(earlier)], [_]) => vec![Change::Either([earlier.clone(), other].concat())],
            ([_], [_]) => vec![Change::Either([changes, other].concat())],
            _ => return None,
        };
    }
    cursor.take("abilities|ability");
    Some(changes)
}

/// One thing that a weapon or a model has. It changes nothing if it is no matter of dice.
fn possession(cursor: &mut Cursor) -> Option<Vec<Change>> {
    const HARMLESS: &str = "infiltrators|deep_strike|fights_first|lone_operative|scouts";
    if cursor.take("that|the_selected|the_chosen ability") {
        return Some(vec![Change::Picked]);
    }
    if let Some(sign) = cursor.take_from(&[("+", 1), ("-", -1)]) {
        let size = cursor.number().filter(|_| cursor.take("[\"] [to]"))? as i32;
        return Some(stats(cursor)?.into_iter().map(|stat| Change::Modifier(stat, sign * size)).collect());
    }
    cursor.take("the|a|an");
    let changes = if let Some(ability) = cursor.bracketed() {
        Vec::from_iter((!PERMISSIONS.contains(&ability)).then(|| Change::Gift(ability.to_owned())))
    } else if cursor.take(HARMLESS) {
        cursor.inches();
        Vec::new()
    } else if let Some(word) = cursor.take_from(&[("stealth", "stealth"), ("benefit of cover", "cover")]) {
        vec![Change::Defence(word.to_owned())]
    } else if cursor.take("ward (") {
        vec![Change::Defence(format!("ward {}+", cursor.roll().filter(|_| cursor.take(")"))?))]
    } else if cursor.take("crit (") {
        let crit =
            cursor.take_from(&[("mortal )", "mortal"), ("2 hits )", "2 hits"), ("auto wound )", "auto-wound")])?;
        vec![Change::Gift(format!("crit {crit}"))]
    } else if cursor.take("feel no pain") {
        return feel_no_pain(cursor);
    } else if cursor.take("invulnerable save of") {
        vec![Change::Defence(format!("{}++", cursor.roll()?))]
    } else if let Some(roll) = cursor.roll() {
        vec![cursor.take_from(&[
            ("sv", Change::Set(Stat::Save, roll.to_string())),
            ("invulnerable_save|insv", Change::Defence(format!("{roll}++"))),
            ("feel no pain", Change::Defence(format!("{roll}+++"))),
        ])?]
    } else {
        let stats = stats(cursor).filter(|_| cursor.take("of [-]"))?;
        let value = cursor.amount()?;
        cursor.take("+|\"");
        stats.into_iter().map(|stat| Change::Set(stat, value.clone())).collect()
    };
    cursor.take("ability");
    Some(changes)
}

fn feel_no_pain(cursor: &mut Cursor) -> Option<Vec<Change>> {
    let roll = cursor.roll()?;
    cursor.take("ability");
    let limited = cursor.attempt(|cursor| {
        cursor.need("against")?;
        cursor.list(AND, |cursor| {
            let harm = cursor.take_from(&[("mortal wounds", "mortals"), ("psychic attacks", "psychic")])?;
            Some(Change::Defence(format!("fnp {roll}+ on {harm}")))
        })
    });
    Some(limited.unwrap_or_else(|| vec![Change::Defence(format!("{roll}+++"))]))
}
