//! A roll as a message: whose it is, its dice, and its buttons.

use super::author::RollAuthor;
use super::controls::{Panel, RollMoment};
use crate::discord::buttons::{Button, Manner, ROW_BUTTONS, Verb};
use crate::discord::offers::editable;
use crate::discord::reply::{MESSAGE_CHARS, Reply};
use crate::discord::request::Asker;
use crate::report::{Emojis, Line, Pause, Roll, Side};
use crate::service::live::LiveRoll;
use crate::store::{RollTerms, StoredRoll, UserId};

/// What a roll may take of a message. The rest is for the words that reveal it.
const ROLL_CHARS: usize = MESSAGE_CHARS - 200;

pub struct RollMessage<'a> {
    pub asker: &'a Asker,
    pub roll: &'a StoredRoll,
    pub moment: RollMoment,
    pub author: &'a RollAuthor,
}

/// Who makes the choices of `side`.
pub fn player(roll: &StoredRoll, side: Side) -> UserId {
    roll.terms.opponent.filter(|_| side == Side::Defender).unwrap_or(roll.user)
}

impl RollMessage<'_> {
    /// `open` is the group of moves whose dice are on offer.
    pub fn reply(&self, mut played: LiveRoll, open: Option<usize>, pinged: Option<UserId>) -> Reply {
        match &mut played {
            LiveRoll::Done(Roll { heading, .. }) | LiveRoll::Waiting(Pause { heading, .. }, _) => {
                heading.end_as_typed()
            }
        };
        let drawn_with = |emojis: &Emojis| {
            let reply = match &played {
                LiveRoll::Done(roll) => self.finished(roll, emojis),
                LiveRoll::Waiting(pause, _) => self.waiting(pause, open, emojis),
            };
            let is_plain = matches!(&played, LiveRoll::Done(roll) if roll.is_plain);
            let mut reply =
                editable(reply.buttons((!is_plain).then_some(Button::Save(None))), self.manner(self.roll.terms), None);
            reply.pinged = pinged;
            reply
        };
        let emojis = self.asker.bot.emojis.borrow().clone();
        let mut reply = drawn_with(&emojis);
        if matches!(played, LiveRoll::Waiting(..)) && !emojis.0.is_empty() {
            reply.in_words = Some(Box::new(drawn_with(&Emojis::default())));
        }
        reply
    }

    fn manner(&self, terms: RollTerms) -> Manner {
        Manner { verb: Verb::Roll(terms), private: self.author.private }
    }

    fn byline(&self, did: &str) -> Option<Line> {
        let RollTerms { opponent, attempt, .. } = self.roll.terms;
        let who = match (opponent, &self.author.name) {
            (Some(opponent), _) => Some(Line::new().person(self.roll.user.0).prose(" against ").person(opponent.0)),
            (None, name) => name.as_ref().map(|name| Line::new().typed(name).prose(format!(" {did}"))),
        };
        let attempt = (attempt > 1).then(|| Line::new().strong(format!("attempt {attempt}")));
        who.into_iter().chain(attempt).reduce(|who, attempt| who.prose(" · ").then(attempt))
    }

    fn waiting(&self, pause: &Pause, open: Option<usize>, emojis: &Emojis) -> Reply {
        let side = pause.choice.side;
        let turn = match (self.roll.terms.opponent, side) {
            (None, _) => Line::new().strong("Your move"),
            (Some(_), Side::Attacker) => {
                Line::new().strong("Attacker's move").prose(": ").person(player(self.roll, side).0)
            }
            (Some(_), Side::Defender) => {
                Line::new().strong("Defender's move").prose(": ").person(player(self.roll, side).0)
            }
        };
        let text = pause.brief_within(self.byline("is rolling").as_ref(), &turn, emojis, ROLL_CHARS);
        let panel = Panel { pause, moment: self.moment, open, hides_hints: self.roll.terms.hides_hints, emojis };
        Reply::within(text, ROLL_CHARS).offering(&pause.heading.alternatives).controls(panel.rows())
    }

    fn finished(&self, roll: &Roll, emojis: &Emojis) -> Reply {
        let (terms, may_reveal) = (self.roll.terms, self.author.private && !self.asker.league.bars_reveal);
        let afresh = RollTerms { series: None, attempt: 0, ..terms };
        let mut buttons = Vec::from_iter(roll.target_left.as_ref().map(|_| Button::NextAttack(self.manner(afresh))));
        buttons.push(Button::Roll(terms));
        buttons.extend(may_reveal.then_some(Button::Reveal(self.moment.id)));
        buttons.extend((!roll.is_plain).then_some(Button::Details(Verb::Roll(afresh))));
        // Save and Edit are still to come, and Edit also rolls again.
        if buttons.len() + 2 > ROW_BUTTONS {
            buttons.retain(|button| !matches!(button, Button::Roll(_)));
        }
        Reply::within(roll.brief_within(self.byline("rolled").as_ref(), emojis, ROLL_CHARS), ROLL_CHARS)
            .offering(&roll.heading.alternatives)
            .buttons(buttons)
    }
}
