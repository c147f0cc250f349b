//! One interaction, from its arrival to its reply.

use std::sync::Arc;
use std::time::Duration;

use poise::FrameworkContext;
use poise::serenity_prelude::{
    self as serenity, Builder, CommandInteraction, ComponentInteraction, CreateInteractionResponse,
    CreateInteractionResponseMessage, GuildId, Http, InteractionId, Member, User,
};
use tokio::task::JoinHandle;

use super::reply::{Failure, Reply};
use super::{Bot, Context, Never};
use crate::exact::{Budget, Watch};
use crate::line::Presets;
use crate::service::presets::{self, Caller};
use crate::store::{ServerId, UserId};

/// Work that takes longer is deferred, which leaves most of Discord's three seconds for the network.
const PATIENCE: Duration = Duration::from_millis(900);

const PROGRESS_INTERVAL: Duration = Duration::from_millis(1_500);

type Framework<'a> = FrameworkContext<'a, Arc<Bot>, Never>;

/// The bot, and who is asking it.
#[derive(Clone)]
pub struct Asker {
    pub bot: Arc<Bot>,
    pub caller: Caller,
    watch: Arc<Watch>,
}

impl Asker {
    /// Fetches the presets that `lines` need, then runs `work` away from the async threads.
    pub async fn compute<T: Send + 'static>(
        &self,
        lines: &[String],
        work: impl Fn(&Presets, &Budget) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let presets = match presets::are_needed(lines) {
            true => presets::visible(&self.bot.store, self.caller).await.map_err(Failure::Store)?,
            false => Presets::default(),
        };
        self.bot.workers.run(self.watch.clone(), move |budget| work(&presets, budget)).await
    }
}

pub struct Request {
    pub asker: Asker,
    http: Arc<Http>,
    id: InteractionId,
    token: String,
}

/// Where an answer goes.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Public,
    Private,
    /// Over the message whose button was pressed.
    Clicked,
}

impl Request {
    pub fn of(ctx: Context<'_>) -> Self {
        Self::of_command(ctx.framework, ctx.interaction)
    }

    pub fn of_command(framework: Framework<'_>, command: &CommandInteraction) -> Self {
        Self::new(
            framework,
            command.id,
            &command.token,
            caller(&command.user, command.guild_id, command.member.as_deref()),
        )
    }

    pub fn of_click(framework: Framework<'_>, click: &ComponentInteraction) -> Self {
        Self::new(framework, click.id, &click.token, caller(&click.user, click.guild_id, click.member.as_ref()))
    }

    fn new(framework: Framework<'_>, id: InteractionId, token: &str, caller: Caller) -> Self {
        Self {
            asker: Asker { bot: framework.user_data.clone(), caller, watch: Arc::default() },
            http: framework.serenity_context.http.clone(),
            id,
            token: token.to_owned(),
        }
    }

    /// Sends what `work` makes as a new message.
    pub async fn answer<F>(self, private: bool, work: impl FnOnce(Asker) -> F)
    where
        F: Future<Output = Result<Reply, Failure>> + Send + 'static,
    {
        self.deliver(if private { Place::Private } else { Place::Public }, tokio::spawn(work(self.asker.clone())))
            .await;
    }

    /// Replaces the message whose button was pressed with what `work` makes.
    pub async fn update<F>(self, work: impl FnOnce(Asker) -> F)
    where
        F: Future<Output = Result<Reply, Failure>> + Send + 'static,
    {
        self.deliver(Place::Clicked, tokio::spawn(work(self.asker.clone()))).await;
    }

    async fn deliver(&self, place: Place, mut work: JoinHandle<Result<Reply, Failure>>) {
        let _replying = self.asker.bot.replying.read().await;
        let sent = match tokio::time::timeout(PATIENCE, settle(&mut work)).await {
            Ok(outcome) => self.send_directly(place, outcome).await,
            Err(_) => self.send_deferred(place, &mut work).await,
        };
        if let Err(error) = sent {
            work.abort();
            tracing::warn!(%error, interaction = %self.id, "could not reply");
        }
    }

    async fn respond(&self, response: CreateInteractionResponse) -> serenity::Result<()> {
        response.execute(&self.http, (self.id, &self.token)).await
    }

    async fn send_directly(&self, place: Place, outcome: Result<Reply, Failure>) -> serenity::Result<()> {
        let response = match outcome {
            Ok(reply) if place == Place::Clicked => {
                CreateInteractionResponse::UpdateMessage(reply.into_response(false))
            }
            Ok(reply) => CreateInteractionResponse::Message(reply.into_response(place == Place::Private)),
            Err(failure) => CreateInteractionResponse::Message(Reply::from(failure).into_response(true)),
        };
        self.respond(response).await
    }

    async fn send_deferred(&self, place: Place, work: &mut JoinHandle<Result<Reply, Failure>>) -> serenity::Result<()> {
        let thinking = CreateInteractionResponseMessage::new().ephemeral(place == Place::Private);
        let deferral = if place == Place::Clicked {
            CreateInteractionResponse::Acknowledge
        } else {
            CreateInteractionResponse::Defer(thinking)
        };
        self.respond(deferral).await?;
        let outcome = loop {
            if let Some((done, total)) = self.asker.watch.progress().filter(|_| place != Place::Clicked) {
                let progress = Reply::new(format!("Working on it: {done} of {total} cells done…"));
                progress.into_edit().execute(&self.http, &self.token).await?;
            }
            if let Ok(outcome) = tokio::time::timeout(PROGRESS_INTERVAL, settle(work)).await {
                break outcome;
            }
        };
        let reply = match outcome {
            Ok(reply) => reply,
            Err(failure) if place == Place::Private => failure.into(),
            Err(failure) => {
                // The deferral fixed the first message as public, and a refusal must not be.
                if place == Place::Public {
                    self.http.delete_original_interaction_response(&self.token).await?;
                }
                return Reply::from(failure)
                    .into_private_followup()
                    .execute(&self.http, (None, &self.token))
                    .await
                    .map(drop);
            }
        };
        reply.into_edit().execute(&self.http, &self.token).await.map(drop)
    }
}

/// The work's outcome, with a panic in it turned into an apology.
async fn settle(work: &mut JoinHandle<Result<Reply, Failure>>) -> Result<Reply, Failure> {
    work.await?
}

fn caller(user: &User, server: Option<GuildId>, member: Option<&Member>) -> Caller {
    let permissions = member.and_then(|member| member.permissions).unwrap_or_default();
    Caller {
        user: UserId(user.id.get()),
        server: server.map(|id| ServerId(id.get())),
        manages: permissions.manage_guild() || permissions.administrator(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::discord::Workers;

    #[tokio::test]
    async fn a_panic_becomes_an_apology_and_the_workers_go_on() {
        let workers = Arc::new(Workers::new());
        for _ in 0..20 {
            let workers = workers.clone();
            let mut work =
                tokio::spawn(async move { workers.run(Arc::default(), |_| panic!("a fault in a game")).await });
            assert!(Reply::from(settle(&mut work).await.unwrap_err()).content.starts_with("Sorry"));
        }
        let failure = settle(&mut tokio::spawn(async { panic!("a fault in a command") })).await.unwrap_err();
        assert!(matches!(failure, Failure::Bug));
        assert_eq!(workers.run(Arc::default(), |_| Ok(7)).await.unwrap(), 7);
    }
}
