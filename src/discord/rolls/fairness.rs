//! Makes it plain when a roll is not its player's first try.

use poise::serenity_prelude::Message;

use crate::discord::buttons::{Button, Manner, Verb};
use crate::discord::offers::editable;
use crate::discord::reply::{Failure, Reply};
use crate::discord::request::{Asker, owner};
use crate::line::Cause;
use crate::report::Line;
use crate::store::{MINUTES_COUNTED, RollCircumstances, RollId, RollTerms, UserId};

/// The terms on a button of `message`, for whoever pressed it. Nobody inherits another's attempts, or opposes
/// themselves by accident.
pub fn passed_on(terms: RollTerms, message: &Message, presser: UserId) -> RollTerms {
    match owner(message) == Some(presser) {
        true => terms,
        false => RollTerms { opponent: terms.opponent.filter(|&opponent| opponent != presser), attempt: 0, ..terms },
    }
}

/// The verb on a button that asks again what `message` answers.
pub fn repeated(verb: Verb, message: &Message, presser: UserId) -> Verb {
    let Verb::Roll(terms) = verb else { return verb };
    Verb::Roll(passed_on(terms, message, presser))
}

/// The terms of the roll `id`, which follows the one with `terms`. A first roll in public is there for all to see, so
/// it is not logged.
pub async fn counted(asker: &Asker, id: RollId, terms: RollTerms, is_private: bool) -> RollTerms {
    let mut attempt = terms.attempt.saturating_add(1);
    if is_private || terms.series.is_some() {
        match asker.bot.store.log_roll(id, asker.caller.user, terms, is_private).await {
            Ok(logged) => attempt = logged,
            Err(error) => tracing::error!("the database {error}"),
        }
    }
    RollTerms { series: terms.series.or(Some(id)), attempt, ..terms }
}

/// A private roll for all to see. `message` is the bot's own, which nobody else can edit.
pub async fn reveal(asker: Asker, id: RollId, name: String, message: Box<Message>) -> Result<Reply, Failure> {
    if asker.league.bars_reveal {
        return Err(Cause::Impossible.because("This server does not allow Reveal.", "Roll in public.").into());
    }
    let known = asker.bot.store.circumstances(id, asker.caller.user).await.map_err(Failure::Store)?;
    let (rolled_at, others) = match known {
        Some(RollCircumstances { rolled_at, before, since }) => {
            (rolled_at, format!("{before} in the {MINUTES_COUNTED} minutes before it, {since} since"))
        }
        None => (message.timestamp.unix_timestamp(), "no longer known".to_owned()),
    };
    let heading = Line::new().typed(name).prose(" reveals a private roll of ").moment(rolled_at);
    let heading = heading.prose(format!(". Their other private rolls: {others}.")).small().essential();
    let buttons = [Button::Details(Verb::Roll(RollTerms::default())), Button::Save(None)];
    let manner = Manner { verb: Verb::Roll(RollTerms::default()), private: false };
    Ok(editable(Reply::repeating(&message.content, heading.into()).buttons(buttons), manner, None))
}
