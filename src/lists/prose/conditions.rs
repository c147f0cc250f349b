//! The clauses that say when an effect holds.

use super::attacks::{self, Attacks, an_attack, each_attack, enemy, enemy_state, strength};
use super::cursor::Cursor;
use super::parties::{Mentions, Party, When, Whose, name, names, party};
use crate::units::ability::Condition;

/// The roll that sets an effect off.
#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    CriticalHit,
    CriticalWound,
}

/// All that the clauses so far have said.
#[derive(Clone, Default)]
pub struct Frame {
    pub when: When,
    pub attacks: Option<Attacks>,
    /// Whether the sentence is about one attack or one roll, and not each of them.
    pub is_once: bool,
    pub is_first_failed_save: bool,
    pub is_after_failed_save: bool,
    pub is_if_stronger: bool,
    pub trigger: Option<Trigger>,
    /// The phase in which the ability is used, and whether its effects outlast that.
    pub phase: Option<Condition<String>>,
    pub outlasts_phase: bool,
}

fn without(words: &[&str]) -> When {
    words.iter().map(|word| Condition::Without((*word).to_owned())).collect()
}

fn charged() -> When {
    [without(&["did not charge"]), vec![Condition::Melee]].concat()
}

fn stationary() -> When {
    [without(&["moved", "advanced"]), vec![Condition::Ranged]].concat()
}

impl Frame {
    /// Reads one whole clause, or else changes nothing.
    pub fn read_condition(&mut self, cursor: &mut Cursor, mentions: &mut Mentions) -> bool {
        type Reader = fn(&mut Frame, &mut Cursor, &mut Mentions) -> Option<()>;
        let readers: [Reader; 6] =
            [Self::timing, Self::each_time, Self::one_attack, Self::activation, Self::dice_fact, Self::circumstances];
        for read in readers {
            let (mut frame, mut ahead, mut noted) = (self.clone(), *cursor, mentions.clone());
            if read(&mut frame, &mut ahead, &mut noted).is_some() && (ahead.is_done() || ahead.sees(",|:|;|and")) {
                (*self, *cursor, *mentions) = (frame, ahead, noted);
                return true;
            }
        }
        false
    }

    fn timing(&mut self, cursor: &mut Cursor, _: &mut Mentions) -> Option<()> {
        if cursor.take("until") {
            self.outlasts_phase = !cursor.up_to(",|:|;").sees("the end of the|that|this [shooting|fight] phase");
        } else if cursor.take("once per|in_each phase|turn") {
            self.is_once = true;
        } else if !cursor.take("in_addition|then|when_resolving_those_attacks|while_resolving_those_attacks") {
            cursor.need("in|during|at_the_start_of your|the")?;
            let is_melee = cursor.take_from(&[("fight phase", true), ("shooting phase", false)])?;
            self.phase = Some(if is_melee { Condition::Melee } else { Condition::Ranged });
        }
        Some(())
    }

    fn each_time(&mut self, cursor: &mut Cursor, mentions: &mut Mentions) -> Option<()> {
        cursor.need("each time")?;
        if let Some(attacks) = cursor.attempt(|cursor| each_attack(cursor, mentions)) {
            *self =
                Self { attacks: Some(attacks), is_once: false, is_if_stronger: false, trigger: None, ..self.clone() };
        } else if cursor.take("a saving throw is made for") {
            self.attacks = Some(Attacks::on(party(cursor, mentions)?));
        } else if cursor.take("you target") {
            party(cursor, mentions).filter(|_| cursor.take("with the [fire] overwatch stratagem"))?;
            self.attacks = Some(Attacks::by(Party::of(Whose::Unit)));
            self.when.push(Condition::With("overwatch".to_owned()));
        } else {
            let who = party(cursor, mentions).filter(Party::is_ours)?;
            mentions.note(&who);
            self.when.extend(movement(cursor)?);
        }
        Some(())
    }

    /// `when an attack is allocated to this model and the saving throw is failed`.
    fn one_attack(&mut self, cursor: &mut Cursor, mentions: &mut Mentions) -> Option<()> {
        self.is_first_failed_save =
            cursor.take("the first time [each_turn|each_phase|in_each_turn|in_each_phase] [that]");
        if !self.is_first_failed_save {
            cursor.need("when|after|just_after")?;
        }
        self.is_after_failed_save = cursor.take("a saving throw is failed for");
        let when = match self.is_after_failed_save {
            true => Vec::new(),
            false => an_attack(cursor).filter(|_| cursor.take("is|has_been allocated to"))?,
        };
        self.attacks = Some(Attacks { when, ..Attacks::on(party(cursor, mentions)?) });
        self.is_after_failed_save |= cursor.take("and the saving throw is failed");
        self.is_once = true;
        Some(())
    }

    /// `each time this unit is selected to shoot`.
    fn activation(&mut self, cursor: &mut Cursor, mentions: &mut Mentions) -> Option<()> {
        cursor.need("each_time|when")?;
        let who = party(cursor, mentions).filter(Party::is_ours)?;
        if !cursor.take("is_selected_to_shoot_or_fight|shoots_or_fights") {
            let is_melee =
                cursor.take_from(&[("is_selected_to_fight|fights", true), ("is_selected_to_shoot|shoots", false)])?;
            cursor.take("in your|the shooting|fight phase");
            self.phase = Some(if is_melee { Condition::Melee } else { Condition::Ranged });
        }
        mentions.note(&who);
        self.attacks = Some(Attacks::by(who));
        Some(())
    }

    fn dice_fact(&mut self, cursor: &mut Cursor, mentions: &mut Mentions) -> Option<()> {
        let criticals = [("a critical hit", Trigger::CriticalHit), ("a critical wound", Trigger::CriticalWound)];
        if cursor.take("on|if_that_attack_scores|if")
            && let Some(trigger) = cursor.take_from(&criticals)
        {
            cursor.take("is scored");
            self.trigger = Some(trigger);
            return Some(());
        }
        cursor.need(
            "the_strength_characteristic_of_that_attack|that_attack_'s_strength_characteristic is greater|higher than",
        )?;
        let is_of = cursor.take("the toughness characteristic of");
        party(cursor, mentions).filter(|who| who.is_ours() && (is_of || cursor.take("'s toughness characteristic")))?;
        self.is_if_stronger = true;
        Some(())
    }

    /// `while this model is leading a unit`, `if the target is a Vehicle`.
    fn circumstances(&mut self, cursor: &mut Cursor, mentions: &mut Mentions) -> Option<()> {
        cursor.need("while|if")?;
        let has_target = self.attacks.as_ref().is_some_and(|attacks| attacks.by.as_ref().is_some_and(Party::is_ours));
        let of_attack = cursor.attempt(|cursor| of_the_attack(cursor, has_target));
        if let Some((attacks, when)) = self.attacks.as_mut().zip(of_attack) {
            attacks.when.extend(when);
            return Some(());
        }
        self.when.extend(cursor.attempt(|cursor| aura(cursor, mentions)).or_else(|| state(cursor, mentions))?);
        Some(())
    }
}

/// What follows `if`, when that is about the attack or its target.
pub fn of_the_attack(cursor: &mut Cursor, is_ours: bool) -> Option<When> {
    if let Some(kind) = cursor.attempt(|cursor| cursor.need("it|that_attack is").and_then(|()| an_attack(cursor))) {
        return Some(kind);
    }
    if !is_ours {
        return None;
    }
    if cursor.take("that_attack_targets|it_targets|targeting") {
        return enemy(cursor);
    }
    cursor.need(
        "the_target_of_that_attack|the_target_unit|the_target|that_enemy_unit|that_target|that_attack_'s_target",
    )?;
    let is_a = cursor.attempt(|cursor| cursor.need("is").filter(|()| cursor.sees("a|an")).and_then(|()| enemy(cursor)));
    is_a.or_else(|| Some(vec![enemy_state(cursor)?]))
}

/// `a friendly Lantern unit is within 6" of this model`, which its owner's own unit always is.
fn aura(cursor: &mut Cursor, mentions: &mut Mentions) -> Option<When> {
    let who = party(cursor, mentions).filter(|who| matches!(who.whose, Whose::Friends | Whose::Others))?;
    cursor.need("is within")?;
    cursor.inches().filter(|_| cursor.take("of"))?;
    party(cursor, mentions).filter(|centre| matches!(centre.whose, Whose::Holder | Whose::Models(_) | Whose::Unit))?;
    mentions.note(&who);
    Some(Vec::new())
}

fn movement(cursor: &mut Cursor) -> Option<When> {
    let when = if cursor.take("ends|makes|made|has_made a charge move") {
        charged()
    } else {
        cursor.need("remains|remained|has_remained stationary").map(|()| stationary())?
    };
    cursor.take("this_turn|in_your_movement_phase");
    Some(when)
}

/// What follows `while` or `if`, when that is about the owner's unit.
pub fn state(cursor: &mut Cursor, mentions: &mut Mentions) -> Option<When> {
    let leader = cursor.attempt(|cursor| {
        cursor.need("a|an|one_or_more")?;
        let kinds = names(cursor);
        cursor.need("[model|models|unit|units] is|are leading this unit").map(|()| kinds.unwrap_or_default())
    });
    if let Some(kinds) = leader {
        return Some(vec![Condition::LedBy(kinds)]);
    }
    if cursor.take("there is|are") {
        return contents(cursor).filter(|_| cursor.take("in this unit"));
    }
    let who = party(cursor, mentions).filter(Party::is_ours)?;
    mentions.note(&who);
    let facts = cursor.list("and", |cursor| {
        if cursor.take("is leading a|an") {
            let kinds = names(cursor);
            let led = Party::of(Whose::Unit).and([Condition::Leading]).and(kinds.map(Condition::Is));
            mentions.unit = Some(led.clone());
            return Some(led.when).filter(|_| cursor.take("unit"));
        }
        if cursor.take("is being led by a|an") {
            return Some(vec![Condition::LedBy(names(cursor)?)]).filter(|_| cursor.take("[model|unit]"));
        }
        if cursor.take("contains") {
            return contents(cursor);
        }
        if cursor.take("has 1 -") {
            return cursor
                .number()
                .filter(|_| cursor.take("wounds remaining"))
                .map(|most| vec![Condition::Damaged(most)]);
        }
        let left = cursor.attempt(|cursor| cursor.need("is").and_then(|()| strength(cursor)));
        left.map(|left| vec![Condition::OwnStrength(left)]).or_else(|| movement(cursor))
    });
    Some(facts?.concat())
}

/// `one or more Psyker models`, `10 or more models`.
fn contents(cursor: &mut Cursor) -> Option<When> {
    if let Some(least) = cursor.attempt(|cursor| cursor.number().filter(|_| cursor.take("or more models"))) {
        return Some(vec![Condition::OwnModels(least)]);
    }
    cursor.need("one_or_more|a|an")?;
    let kind = name(cursor)?;
    cursor.take("model|models");
    Some(vec![Condition::Is(vec![kind])])
}

/// What may follow an effect, and limit it alone: `against ranged attacks`, `if this unit is below half strength`.
pub fn trailing(cursor: &mut Cursor, mentions: &mut Mentions, is_ours: bool) -> Option<When> {
    cursor.attempt(|cursor| {
        if cursor.take("against") {
            return Some(vec![attacks::phase(cursor)?]).filter(|_| cursor.take("attacks [only]"));
        }
        cursor.need("if|while|when")?;
        cursor.attempt(|cursor| of_the_attack(cursor, is_ours)).or_else(|| state(cursor, mentions))
    })
}
