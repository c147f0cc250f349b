//! What ties a message's buttons to the question that was asked, whoever presses them.
//!
//! A line that names presets or units means what it did only on its asker's shelves. So each button's id ends in
//! `@user.gist`: whose shelves, and a number that changes if what the line names is changed. A line that names
//! no game may have been read as the server's usual one, so `~game` follows if there was such.

use poise::serenity_prelude::{ActionRowComponent, ButtonKind, Message};

use super::quotes::Quotes;
use super::reply::{Failure, Reply};
use super::request::Asker;
use crate::games::GAMES;
use crate::line::Cause;
use crate::service::{self, league, presets};
use crate::store::UserId;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stamp {
    pub user: UserId,
    gist: u32,
    /// The number under which the question is stored, if its message had no room to quote it.
    kept: Option<u32>,
    /// The place of the server's usual game among the games, as an id has no room for its name. The gist covers that.
    game: Option<usize>,
}

impl Stamp {
    pub fn of(message: &Message) -> Option<Self> {
        message.components.iter().flat_map(|row| &row.components).find_map(|control| match control {
            ActionRowComponent::Button(button) if let ButtonKind::NonLink { custom_id, .. } = &button.data => {
                Self::in_id(custom_id)
            }
            _ => None,
        })
    }

    fn in_id(id: &str) -> Option<Self> {
        let stamp = id.rsplit_once('@')?.1;
        let (numbers, game) = stamp.split_once('~').unwrap_or((stamp, ""));
        let mut numbers = numbers.split('.').map(|hex| u64::from_str_radix(hex, 16).ok());
        let (user, gist) = (UserId(numbers.next()??), numbers.next()??.try_into().ok()?);
        let kept = numbers.next().flatten().and_then(|kept| kept.try_into().ok());
        Some(Self { user, gist, kept, game: usize::from_str_radix(game, 16).ok() })
    }

    /// What follows a button's own id.
    pub fn suffix(self) -> String {
        let mut suffix = format!("@{:x}.{:x}", self.user.0, self.gist);
        suffix.extend(self.kept.map(|kept| format!(".{kept:x}")));
        suffix.extend(self.game.map(|game| format!("~{game:x}")));
        suffix
    }

    /// As a server's settings have it.
    pub fn usual_game(self) -> Option<String> {
        GAMES.get(self.game?)?.dialect.names.first().map(|&name| name.to_owned())
    }

    /// Gives `reply` its stamp, if what it quotes does not stand alone.
    pub async fn put_on(mut reply: Reply, asker: &Asker) -> Reply {
        let (user, unquoted) = (asker.shelves_user(), reply.unquoted.take());
        let quotes = unquoted.as_ref().map_or_else(|| reply.quotes(), |text| Quotes::read(text, std::iter::empty()));
        let texts = quotes.texts();
        if reply.stamp.is_some() || !reply.has_buttons() || (unquoted.is_none() && !presets::are_needed(&texts)) {
            return reply;
        }
        let mut kept = None;
        if let Some(text) = unquoted {
            let id = rand::random();
            kept = asker.bot.store.keep_question(id, user, &text).await.ok().map(|()| id);
        }
        // With no gist, its buttons will ask for the command again.
        let gist = gist_of(texts, asker).await.unwrap_or_default();
        let library = league::library(&asker.league);
        let game = GAMES.iter().position(|game| library.is_usual_game(&game.dialect));
        reply.with_stamp(Self { user, gist, kept, game })
    }

    /// What `message` quotes, or else what was stored for it.
    pub async fn quotes(stamp: Option<Self>, message: &Message, asker: &Asker) -> Quotes {
        let quoted = Quotes::of(message);
        let Some(Self { user, kept: Some(id), .. }) = stamp else { return quoted };
        let kept = asker.bot.store.kept_question(id, user).await.ok().flatten().unwrap_or_default();
        Quotes { offers: quoted.offers, ..Quotes::read(&kept, std::iter::empty()) }
    }

    /// Refuses if the `texts` of its message no longer mean what they did. `asker` looks at the stamp's shelves.
    pub async fn require_unchanged(self, texts: Vec<String>, asker: &Asker) -> Result<(), Failure> {
        if gist_of(texts, asker).await? == self.gist {
            return Ok(());
        }
        let problem = "A unit, a list or a preset in this question has changed since it was asked.";
        Err(Cause::Impossible.because(problem, "Use the command again, or press Edit.").into())
    }
}

async fn gist_of(texts: Vec<String>, asker: &Asker) -> Result<u32, Failure> {
    asker.with_library(move |library, budget| Ok(service::gist(&texts, &library, budget))).await
}
