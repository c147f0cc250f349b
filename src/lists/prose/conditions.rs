//! The clauses that say when an effect holds.

use super::attacks::{self, Attacks, VERBS, an_attack, each_attack, enemy, enemy_state, strength};
use super::cursor::Cursor;
use super::parties::{Mentions, Party, When, Whose, name, names, party};
use super::signs::touches_dice;
use crate::units::ability::Condition;

/// The roll that sets an effect off.
#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    CriticalHit,
    CriticalWound,
}

const CRITICALS: [(&str, Trigger); 2] =
    [("a critical hit", Trigger::CriticalHit), ("a critical wound", Trigger::CriticalWound)];

/// All that the clauses so far have said.
#[derive(Clone, Default)]
pub struct Frame {
    pub when: When,
    pub attacks: Option<Attacks>,
    /// Whether those are said of one at a time, and not as all that a unit makes.
    pub is_of_each_attack: bool,
    /// Whether the sentence is about one attack or one roll, and not each of them.
    pub is_once: bool,
    pub is_first_failed_save: bool,
    pub is_after_failed_save: bool,
    /// How the attack's Strength must stand to the target's Toughness, as a word says that.
    pub if_strength: Option<&'static str>,
    pub trigger: Option<Trigger>,
    /// The phase in which the ability is used, and whether its effects outlast that.
    pub phase: Option<Condition<String>>,
    pub outlasts_phase: bool,
    pub is_in_own_turn: bool,
}

pub fn ends_clause(cursor: Cursor) -> bool {
    cursor.is_done() || cursor.sees(",|:|;|and")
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
            if read(&mut frame, &mut ahead, &mut noted).is_some() && (ends_clause(ahead) || ahead.sees(VERBS)) {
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
        } else if !cursor.take(
            "for_the_rest_of_the_turn|in_addition|then|when_resolving_those_attacks|while_resolving_those_attacks",
        ) {
            cursor.need("in|during|at_the_start_of")?;
            self.is_in_own_turn = cursor.take_from(&[("your", true), ("the", false)])?;
            self.phase =
                Some(cursor.take_from(&[("fight phase", Condition::Melee), ("shooting phase", Condition::Ranged)])?);
        }
        Some(())
    }

    fn each_time(&mut self, cursor: &mut Cursor, mentions: &mut Mentions) -> Option<()> {
        cursor.need("each time")?;
        if let Some(mut attacks) = cursor.attempt(|cursor| each_attack(cursor, mentions)) {
            let trigger = cursor.attempt(|cursor| cursor.need("scores").and_then(|()| cursor.take_from(&CRITICALS)));
            while trigger.is_some() && attacks::qualify(cursor, &mut attacks, mentions) {}
            *self = Self {
                attacks: Some(attacks),
                is_of_each_attack: true,
                is_once: false,
                if_strength: None,
                trigger,
                ..self.clone()
            };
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
            let phases =
                [("is_selected_to_fight|fights", Condition::Melee), ("is_selected_to_shoot|shoots", Condition::Ranged)];
            self.phase = Some(cursor.take_from(&phases)?);
            cursor.take("in your|the shooting|fight phase");
        }
        mentions.note(&who);
        self.attacks = Some(Attacks::by(who));
        Some(())
    }

    fn dice_fact(&mut self, cursor: &mut Cursor, mentions: &mut Mentions) -> Option<()> {
        if cursor.take("on|if_that_attack_scores|if")
            && let Some(trigger) = cursor.take_from(&CRITICALS)
        {
            cursor.take("is scored|rolled");
            self.trigger = Some(trigger);
            return Some(());
        }
        cursor.need("the_strength_characteristic_of_that_attack|that_attack_'s_strength_characteristic is")?;
        self.if_strength = Some(cursor.take_from(&[
            ("less|lower than or equal to", "not stronger"),
            ("less|lower than", "weaker"),
            ("greater|higher than", "stronger"),
        ])?);
        let is_of = cursor.take("the toughness characteristic of");
        if !cursor.take("the|that target [unit]") {
            party(cursor, mentions)?;
        }
        (is_of || cursor.take("'s toughness characteristic")).then_some(())
    }

    /// `while this model is leading a unit`, `if the target is a Vehicle`.
    fn circumstances(&mut self, cursor: &mut Cursor, mentions: &mut Mentions) -> Option<()> {
        cursor.need("while|when|if|provided")?;
        let has_target = self.attacks.as_ref().is_some_and(|attacks| attacks.by.as_ref().is_some_and(Party::is_ours));
        let of_attack = cursor.attempt(|cursor| of_the_attack(cursor, has_target));
        if let Some((attacks, when)) = self.attacks.as_mut().zip(of_attack) {
            // A later sentence may be about another kind of target.
            if when.iter().any(|new| matches!(new, Condition::Against(_))) {
                attacks.when.retain(|old| !matches!(old, Condition::Against(_)));
            }
            attacks.when.extend(when);
            return Some(());
        }
        let when = cursor.attempt(|cursor| aura(cursor, mentions)).or_else(|| state(cursor, mentions))?;
        match &when[..] {
            [only] if cursor.take("or") => {
                let is_safe = !touches_dice(cursor.up_to(",|:|;"));
                self.when.push(is_safe.then(|| Condition::OrNamed(Box::new(only.clone())))?);
            }
            _ => self.when.extend(when),
        }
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
    if cursor.take("a model|unit is affected by this ability") {
        mentions.note(&Party::of(Whose::Others));
        return Some(Vec::new());
    }
    let who = party(cursor, mentions).filter(|who| matches!(who.whose, Whose::Friends | Whose::Others))?;
    cursor.need("is within")?;
    cursor.inches().filter(|_| cursor.take("of"))?;
    party(cursor, mentions).filter(|centre| matches!(centre.whose, Whose::Holder | Whose::Models(_) | Whose::Unit))?;
    mentions.note(&who);
    Some(Vec::new())
}

fn movement(cursor: &mut Cursor) -> Option<When> {
    let when = if cursor.take("ends|makes|made|has_made a charge move")
        || cursor.take("[has] charged this_turn|in_the_same_turn")
    {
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
        mentions.note(&Party::of(Whose::Unit));
        mentions.subject = Party::of(Whose::Unit).and([Condition::ModelIs(vec!["character".to_owned()])]);
        return Some(vec![Condition::LedBy(kinds)]);
    }
    if cursor.take("there is|are") {
        return contents(cursor).filter(|_| cursor.take("in this unit"));
    }
    let is_model = cursor.sees("that|this model");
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
        if cursor.take("has the") {
            let keywords = names(cursor).filter(|_| cursor.take("keyword|keywords"))?;
            return Some(vec![if is_model { Condition::ModelIs(keywords) } else { Condition::Is(keywords) }]);
        }
        if let Some(least) = cursor.attempt(|cursor| {
            cursor.need("has").and_then(|()| cursor.number()).filter(|_| cursor.take("or more damage points"))
        }) {
            return Some(vec![Condition::DamageTaken(least)]);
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
        let is_aura = matches!(mentions.subject.whose, Whose::Friends | Whose::Others);
        if is_aura && cursor.take("while they are [wholly] within") {
            return cursor.inches().and_then(|_| cursor.need("of this unit")).map(|()| Vec::new());
        }
        cursor.need("if|while|when")?;
        cursor.attempt(|cursor| of_the_attack(cursor, is_ours)).or_else(|| state(cursor, mentions))
    })
}
