//! What to say of a word that changes nothing.

use crate::engine::Idle;
use crate::games::armada::data::cards::{AttackRule, Does};
use crate::games::armada::data::defences::Defence;
use crate::games::armada::data::tokens::TokenKind;
use crate::games::armada::read::Sheet;
use crate::games::armada::rules::{Attack, Setup};
use crate::games::armada::words::{AttackWord, TargetWord};
use crate::line::Item;

const UNANSWERED: Idle = Idle::Because("nothing fires back");

pub fn idle_in_attack(word: &Item<AttackWord>, setup: &Setup, sheet: &Sheet) -> Idle {
    use AttackWord::{Bomber, Card, Dice, Obstructed, Range, Ship, Squadron, Unit, Zone};
    let has_second_attack = sheet.ships().any(|ship| ship.len() > 1);
    match word.meaning {
        // Dice that do not reach have a note of their own.
        Dice | Unit(_) | Zone | Ship | Squadron | Bomber | Range | AttackWord::Ignition => Idle::Expected,
        AttackWord::OneShip if !has_second_attack => Idle::Because("it needs a second attack, after `then`"),
        // Either of two attacks can say it for both, and a named ship is charged only once.
        AttackWord::OneShip if setup.attacks.iter().any(Attack::bears_on_its_ship) || setup.points(sheet).is_some() => {
            Idle::Expected
        }
        AttackWord::OneShip => Idle::Because("no card that is spent is in both attacks"),
        AttackWord::Net | AttackWord::Own(_) | AttackWord::OwnCard(_) if !setup.is_answered() => UNANSWERED,
        AttackWord::Net => Idle::Expected,
        AttackWord::Own(_) | AttackWord::OwnCard(_) if has_second_attack => Idle::Expected,
        AttackWord::Own(&meaning) => idle_in_target(&word.meaning_instead(meaning), setup),
        AttackWord::OwnCard(card) => idle_in_target(&word.meaning_instead(TargetWord::Card(card)), setup),
        Obstructed => Idle::Because("no die is left to be rolled"),
        Card(card) => match card.clauses[0].1 {
            Does::Rule(AttackRule::NamesToken | AttackRule::OneExhaustedToken) => {
                Idle::Because("it needs tokens, and `discards` or `for kill`")
            }
            Does::Rule(_) => Idle::Noted,
            _ => Idle::Because("it does not apply to this attack, or has no die to work on"),
        },
        _ => Idle::Because("it has no die to work on"),
    }
}

pub fn idle_in_target(word: &Item<TargetWord>, setup: &Setup) -> Idle {
    use TargetWord::{Adjacent, Discards, Everywhere, Exhausted, Hull, Shields, Ship, Smaller, Squadron, Unit, Zone};
    match (word.meaning, word.term()) {
        (Everywhere(AttackWord::FewerDice), _) => Idle::Because("no such die is left to be rolled"),
        (
            Unit(_)
            | Zone
            | Ship
            | Squadron
            | Smaller
            | Everywhere(_)
            | Shields
            | Adjacent
            | TargetWord::ZoneShields
            | Hull
            | Discards
            | TargetWord::AnyToken,
            _,
        ) => Idle::Expected,
        (TargetWord::Card(Defence::RangeAsRead), _) => Idle::Expected,
        (TargetWord::ReturnFire, _) => {
            if setup.is_answered() {
                Idle::Expected
            } else {
                UNANSWERED
            }
        }
        (TargetWord::Salvo, _) if !setup.is_answered() => Idle::Because("no attack here can be answered by a salvo"),
        (TargetWord::Counter, _) if !setup.is_answered() => {
            Idle::Because("it answers only a squadron, and neither Snipe nor Counter")
        }
        (TargetWord::Salvo | TargetWord::Counter, _) => Idle::Expected,
        (TargetWord::Their(_), _) if !setup.is_answered() => UNANSWERED,
        (TargetWord::Their(_), _) => Idle::Because("it does not apply to this return fire, or has no die to work on"),
        (TargetWord::Title(_), _) => Idle::Because("it helps only an attacker, before `vs`"),
        (_, Some(TokenKind::Salvo)) => Idle::Expected,
        (Exhausted, _) => Idle::Because("an exhausted token is spent only with `discards` or `for kill`"),
        (_, Some(TokenKind::Redirect)) => Idle::Because("it needs shields to move damage to, as in `adjacent 2/2`"),
        (_, Some(TokenKind::Contain)) => Idle::Because("it is spent only `for crit`"),
        _ => Idle::Noted,
    }
}
