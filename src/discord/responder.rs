//! Gets an outcome to whoever is waiting on an interaction, or else word of why it cannot come.

use std::sync::Arc;
use std::time::{Duration, Instant};

use poise::serenity_prelude::{
    self as serenity, Builder, CreateAutocompleteResponse, CreateInteractionResponse,
    CreateInteractionResponseFollowup, CreateInteractionResponseMessage, CreateModal, Http, InteractionId,
    InteractionType,
};

use super::reply::{Failure, Reply};
use super::retry;

/// Discord drops an interaction that has had no response for this long.
const FIRST_RESPONSE: Duration = Duration::from_secs(3);
/// How long a deferred answer is offered to a Discord that keeps failing.
const LATER_RESPONSE: Duration = Duration::from_secs(60);
/// Discord's code for a second response to one interaction.
const ALREADY_ACKNOWLEDGED: isize = 40_060;
/// Discord's code for a message that breaks its rules, as one with an unknown emoji does.
const INVALID_BODY: isize = 50_035;
/// Discord's code for a message that is not there.
const UNKNOWN_MESSAGE: isize = 10_008;
/// Discord's codes for an unknown webhook, an unknown interaction and an invalid token: nothing more can be sent.
const EXPIRED: [isize; 3] = [10_015, 10_062, 50_027];

/// Where an answer goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Public,
    Private,
    /// Over the message whose button was pressed.
    Clicked,
}

pub struct Responder {
    http: Arc<Http>,
    id: InteractionId,
    token: String,
    arrived: Instant,
}

impl Responder {
    pub fn new(http: Arc<Http>, id: InteractionId, token: &str) -> Self {
        Self { http, id, token: token.to_owned(), arrived: Instant::now() }
    }

    /// For an interaction on which no work can start.
    pub async fn apologise(&self, kind: InteractionType) {
        let sent = if kind == InteractionType::Autocomplete {
            self.respond(CreateInteractionResponse::Autocomplete(CreateAutocompleteResponse::new())).await
        } else {
            self.send_directly(Destination::Private, Err(Failure::Bug)).await
        };
        if let Err(error) = sent {
            self.log_loss(&error);
        }
    }

    pub fn log_loss(&self, error: &serenity::Error) {
        tracing::warn!(%error, interaction = %self.id, "could not reply");
    }

    pub async fn send_directly(&self, place: Destination, outcome: Result<Reply, Failure>) -> serenity::Result<()> {
        let response = |reply: Reply| match place {
            Destination::Clicked => CreateInteractionResponse::UpdateMessage(reply.into_response(false)),
            _ => CreateInteractionResponse::Message(reply.into_response(place == Destination::Private)),
        };
        let mut reply = match outcome {
            Ok(reply) => reply,
            Err(failure) => {
                return self
                    .respond_or_explain(CreateInteractionResponse::Message(Reply::from(failure).into_response(true)))
                    .await;
            }
        };
        let Some(in_words) = reply.in_words.take() else { return self.respond_or_explain(response(reply)).await };
        match unless(ALREADY_ACKNOWLEDGED, self.respond(response(reply)).await) {
            Err(error) if retry::discord_code(&error) == Some(INVALID_BODY) => {
                self.respond_or_explain(response(*in_words)).await
            }
            Err(error) if is_refusal(&error) => self.explain_refused_response(&error).await,
            sent => sent,
        }
    }

    pub async fn open(&self, modal: CreateModal) -> serenity::Result<()> {
        self.respond_or_explain(CreateInteractionResponse::Modal(modal)).await
    }

    async fn respond_or_explain(&self, response: CreateInteractionResponse) -> serenity::Result<()> {
        match unless(ALREADY_ACKNOWLEDGED, self.respond(response).await) {
            Err(error) if is_refusal(&error) => self.explain_refused_response(&error).await,
            sent => sent,
        }
    }

    /// Promises an outcome, which [`Self::send_deferred`] must then bring.
    pub async fn defer(&self, place: Destination) -> serenity::Result<()> {
        let deferral = if place == Destination::Clicked {
            CreateInteractionResponse::Acknowledge
        } else {
            CreateInteractionResponse::Defer(
                CreateInteractionResponseMessage::new().ephemeral(place == Destination::Private),
            )
        };
        let sent = unless(ALREADY_ACKNOWLEDGED, self.respond(deferral).await);
        if let Err(error) = &sent
            && is_refusal(error)
        {
            self.explain_refused_response(error).await?;
        }
        sent
    }

    /// Fails only if nothing more can be sent.
    pub async fn show_progress(&self, progress: Reply) -> serenity::Result<()> {
        match self.edit(progress, Duration::ZERO).await {
            Err(error) if has_expired(&error) => Err(error),
            _ => Ok(()),
        }
    }

    pub async fn send_deferred(&self, place: Destination, outcome: Result<Reply, Failure>) -> serenity::Result<()> {
        let pinged = outcome.as_ref().ok().and_then(|reply| reply.pinged);
        let (sent, placeholder_stands) = match outcome {
            Ok(mut reply) => match (reply.in_words.take(), self.edit(reply, LATER_RESPONSE).await) {
                (Some(in_words), Err(error)) if retry::discord_code(&error) == Some(INVALID_BODY) => {
                    (self.edit(*in_words, LATER_RESPONSE).await, true)
                }
                (_, sent) => (sent, true),
            },
            Err(failure) => (self.fail_deferred(place, failure).await, place == Destination::Private),
        };
        match sent {
            Err(error) if is_refusal(&error) && placeholder_stands => {
                self.fail_deferred(place, self.undeliverable(&error)).await
            }
            Err(error) if is_refusal(&error) => self.follow_up(self.undeliverable(&error)).await,
            // An edit pings nobody.
            Ok(()) if let Some(user) = pinged => self.send_follow_up(Reply::ping(user)).await,
            sent => sent,
        }
    }

    async fn fail_deferred(&self, place: Destination, failure: Failure) -> serenity::Result<()> {
        if place == Destination::Private {
            return self.edit(failure.into(), LATER_RESPONSE).await;
        }
        // The deferral fixed the first message as public, and a failure must not be.
        if place == Destination::Public {
            let delete = || self.http.delete_original_interaction_response(&self.token);
            if let Err(error) = unless(UNKNOWN_MESSAGE, retry::within(LATER_RESPONSE, delete).await) {
                tracing::warn!(%error, interaction = %self.id, "could not delete a deferred reply");
            }
        }
        self.follow_up(failure).await
    }

    async fn explain_refused_response(&self, refusal: &serenity::Error) -> serenity::Result<()> {
        let notice = Reply::from(self.undeliverable(refusal));
        match self.respond(CreateInteractionResponse::Message(notice.clone().into_response(true))).await {
            // Discord may count the response that it refused.
            Err(error) if retry::discord_code(&error) == Some(ALREADY_ACKNOWLEDGED) => self.follow_up(notice).await,
            sent => sent,
        }
    }

    fn undeliverable(&self, refusal: &serenity::Error) -> Failure {
        let code = retry::discord_code(refusal);
        tracing::warn!(error = %refusal, code, interaction = %self.id, "Discord refused a reply");
        Failure::Undeliverable { code }
    }

    async fn respond(&self, response: CreateInteractionResponse) -> serenity::Result<()> {
        let send = || response.clone().execute(&self.http, (self.id, &self.token));
        retry::within(FIRST_RESPONSE.saturating_sub(self.arrived.elapsed()), send).await
    }

    async fn edit(&self, reply: Reply, patience: Duration) -> serenity::Result<()> {
        let send = || reply.clone().into_edit().execute(&self.http, &self.token);
        ignore_echo(retry::within(patience, send).await)
    }

    async fn follow_up(&self, notice: impl Into<Reply>) -> serenity::Result<()> {
        self.send_follow_up(notice.into().into_private_followup()).await
    }

    async fn send_follow_up(&self, message: CreateInteractionResponseFollowup) -> serenity::Result<()> {
        let send = || message.clone().execute(&self.http, (None, &self.token));
        ignore_echo(retry::within(LATER_RESPONSE, send).await)
    }
}

fn has_expired(error: &serenity::Error) -> bool {
    retry::discord_code(error).is_some_and(|code| EXPIRED.contains(&code))
}

/// Whether this message will never be taken, though another might be.
fn is_refusal(error: &serenity::Error) -> bool {
    !retry::may_pass(error) && !has_expired(error)
}

/// Discord echoes a message that it has taken. The echo names the asker, whom serenity may be unable to read.
fn ignore_echo(sent: serenity::Result<serenity::Message>) -> serenity::Result<()> {
    match sent {
        Ok(_) | Err(serenity::Error::Json(_)) => Ok(()),
        Err(error) => Err(error),
    }
}

/// Passes on an error unless it has `code`, which says that an attempt that seemed to fail had got through.
fn unless(code: isize, sent: serenity::Result<()>) -> serenity::Result<()> {
    sent.or_else(|error| if retry::discord_code(&error) == Some(code) { Ok(()) } else { Err(error) })
}
