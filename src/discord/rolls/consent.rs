//! A roll whose target may be in the opponent's own lists. Nobody looks there until they accept.

use std::sync::Arc;

use crate::discord::buttons::Button;
use crate::discord::quotes;
use crate::discord::reply::{Failure, Reply};
use crate::discord::request::Asker;
use crate::line::Cause;
use crate::read::RefusedLine;
use crate::report::Line;
use crate::service::{self, presets};
use crate::store::{Owner, RollTerms, UserId};

/// The request to the opponent, if the line was `refused` for its target and they have a list.
pub async fn request(asker: &Asker, line: &str, terms: RollTerms, refused: &RefusedLine) -> Option<Reply> {
    let opponent = terms.opponent.filter(|_| service::lacks_its_target(line, refused))?;
    asker.bot.store.shelf(Owner::User(opponent)).await.ok().filter(|shelf| !shelf.armies.is_empty())?;
    let text = Line::new().person(asker.caller.user.0).prose(" is to roll against ").person(opponent.0);
    let text = text.prose(", whose lists may have the target. Accepting looks there, and shows that unit's stats.");
    let mut reply = Reply::new(text).quoting(quotes::asked(&[line.to_owned()]));
    reply.pinged = Some(opponent);
    Some(reply.buttons([Button::Accept { roller: asker.caller.user, opponent, hides_hints: terms.hides_hints }]))
}

/// The roll's line with its units written out, and `asker` as its roller. Whoever asks must be the `opponent`.
pub async fn accept(
    mut asker: Asker,
    line: String,
    roller: UserId,
    opponent: UserId,
) -> Result<(Asker, String), Failure> {
    if asker.caller.user != opponent {
        return Err(Cause::Impossible
            .because("Only the opponent can accept.", "Wait for them, or type the target's stats.")
            .into());
    }
    let theirs = presets::Caller { server: None, ..asker.caller };
    let (_, theirs) = presets::visible(&asker.bot.store, theirs).await.map_err(Failure::Store)?;
    (asker.caller.user, asker.caller.manages, asker.on_shelves_of) = (roller, false, None);
    let lent: Vec<_> = theirs.lists().iter().map(Arc::clone).collect();
    let written_out = asker
        .with_shelves(move |_, library, budget| Ok(service::stats_line(&line, &library.borrowing(&lent), budget)?));
    let line = written_out.await?;
    Ok((asker, line))
}
