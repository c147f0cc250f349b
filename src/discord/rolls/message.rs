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
pub const ROLL_CHARS: usize = MESSAGE_CHARS - 200;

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

/// Whose move it is, when `side` has a choice.
pub fn turn(roll: &StoredRoll, side: Side) -> Line {
    let whose = Line::new().strong(if side == Side::Attacker { "Attacker's move" } else { "Defender's move" });
    match roll.terms.opponent {
        None => Line::new().strong("Your move"),
        Some(opponent) if opponent == roll.user => whose,
        Some(_) => whose.prose(": ").person(player(roll, side).0),
    }
}

/// Draws a roll with the bot's emojis, and one that waits without them too.
pub fn drawn(asker: &Asker, is_waiting: bool, draw: impl Fn(&Emojis) -> Reply) -> Reply {
    let emojis = asker.bot.emojis.borrow().clone();
    let mut reply = draw(&emojis);
    if is_waiting && !emojis.0.is_empty() {
        reply.in_words = Some(Box::new(draw(&Emojis::default())));
    }
    reply
}

impl RollMessage<'_> {
    /// `open` is the group of moves whose dice are on offer.
    pub fn reply(&self, mut played: LiveRoll, open: Option<usize>, pinged: Option<UserId>) -> Reply {
        match &mut played {
            LiveRoll::Done(roll) => roll.heading.end_as_typed(),
            LiveRoll::Waiting(pause, _) => pause.heading.end_as_typed(),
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
        drawn(self.asker, matches!(played, LiveRoll::Waiting(..)), drawn_with)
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
        let text = pause.brief_within(
            self.byline("is rolling").as_ref(),
            &turn(self.roll, pause.choice.side),
            emojis,
            ROLL_CHARS,
        );
        let panel = Panel { pause, moment: self.moment, open, hides_hints: self.roll.terms.hides_hints, emojis };
        Reply::within(text, ROLL_CHARS).offering(&pause.heading.alternatives).controls(panel.rows())
    }

    fn finished(&self, roll: &Roll, emojis: &Emojis) -> Reply {
        let (terms, may_reveal) = (self.roll.terms, self.author.private && !self.asker.league.bars_reveal);
        let afresh = RollTerms { series: None, attempt: 0, ..terms };
        let mut buttons = Vec::from_iter(roll.next.as_ref().map(|_| Button::NextAttack(self.manner(afresh))));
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
