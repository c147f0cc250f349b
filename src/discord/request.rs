//! One interaction, from its arrival to its reply.

use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use poise::FrameworkContext;
use poise::serenity_prelude::{
    self as serenity, AuthorizingIntegrationOwner, AuthorizingIntegrationOwners, ComponentInteraction, CreateModal,
    GuildId, InteractionId, Member, Message, MessageFlags, MessageInteractionMetadata, ModalInteraction, User,
};
use tokio::runtime::Handle;
use tokio::task::JoinHandle;

use super::bot::{Bot, Context, NoError};
use super::quotes::Quotes;
use super::reply::{Failure, Reply};
use super::responder::{Destination, Responder};
use super::stamp::Stamp;
use crate::exact::{Budget, Watch};
use crate::read::Library;
use crate::service::battle::Battle;
use crate::service::league;
use crate::service::presets::{self, Caller};
use crate::store::{ChannelId, League, RoleId, ServerId, Shelf, UserId};

/// Work that takes longer is deferred, which leaves most of Discord's three seconds for the network.
const PATIENCE: Duration = Duration::from_millis(900);

const PROGRESS_INTERVAL: Duration = Duration::from_millis(1_500);

type Framework<'a> = FrameworkContext<'a, Arc<Bot>, NoError>;

/// The bot, and who is asking it.
#[derive(Clone)]
pub struct Asker {
    pub bot: Arc<Bot>,
    pub caller: Caller,
    pub channel: ChannelId,
    /// The settings of the server that they ask in.
    pub league: League,
    /// Whether Discord shows every reply to them alone, whatever the bot asks for.
    pub is_kept_private: bool,
    /// Whose shelves a line is read on, if a button asks someone else's question again.
    pub on_shelves_of: Option<UserId>,
    watch: Arc<Watch>,
}

impl Asker {
    pub fn shelves_user(&self) -> UserId {
        self.on_shelves_of.unwrap_or(self.caller.user)
    }

    /// The game of their channel, which may have ended.
    pub async fn battle(&self) -> Result<Option<Battle>, Failure> {
        if !self.bot.battle_channels.may_have_one(self.channel) {
            return Ok(None);
        }
        let stored = self.bot.store.battle_in(self.channel).await.map_err(Failure::Store)?;
        stored.map(Battle::try_from).transpose().map_err(Failure::Store)
    }

    /// Runs `work` on all that the asker's lines can name, with the units of their game as those stand.
    pub async fn with_library<T: Send + 'static>(
        &self,
        work: impl FnOnce(Library, &Budget) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let (battle, user) = (self.battle().await?, self.shelves_user());
        let in_game = move |library| battle.iter().fold(library, |library, battle| battle.library_for(user, library));
        self.with_shelves(move |_, library, budget| work(in_game(library), budget)).await
    }

    /// Runs `work` on all that the asker has stored or can see. Lists can be large, so they are read in the lanes too.
    pub async fn with_shelves<T: Send + 'static>(
        &self,
        work: impl FnOnce(&[Shelf], Library, &Budget) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let (store, caller) = (self.bot.store.clone(), self.caller);
        let reader = Caller { user: self.shelves_user(), ..caller };
        // A button's question keeps the usual game that it was asked under.
        let game = self.league.game.clone();
        let job = move |budget: &Budget| {
            let visible = Handle::current().block_on(presets::visible(&store, reader));
            let (shelves, library) = visible.map_err(Failure::Store)?;
            work(&shelves, library.with_usual_game(game), budget)
        };
        self.bot.workers.run(caller, self.watch.clone(), job).await
    }

    async fn library_for(&self, lines: &[String]) -> Result<Library, Failure> {
        match presets::are_needed(lines) {
            true => self.with_library(|library, _| Ok(library)).await,
            false => Ok(league::library(&self.league)),
        }
    }

    /// Fetches the presets that `lines` need, then runs `work` once, away from the async threads. If the work is
    /// turned away or cancelled part of the way through, what it returns is discarded.
    pub async fn compute<T: Send + 'static>(
        &self,
        lines: &[String],
        work: impl Fn(&Library, &Budget) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let library = self.library_for(lines).await?;
        self.bot.workers.run(self.caller, self.watch.clone(), move |budget| work(&library, budget)).await
    }

    /// As [`Self::compute`], but reuses a recent reply to the same `kind`, `lines` and presets, whoever asked.
    /// `kind` must hold everything else that the reply depends on, so a roll can never use this.
    pub async fn cached(
        &self,
        kind: impl Hash,
        lines: &[String],
        work: impl Fn(&Library, &Budget) -> Result<Reply, Failure> + Send + 'static,
    ) -> Result<Reply, Failure> {
        let (library, cache) = (self.library_for(lines).await?, &self.bot.cache);
        let question = cache.fingerprint((kind, lines, &library));
        if let Some(reply) = cache.get(question) {
            tracing::debug!("answered from the cache");
            return Ok(reply);
        }
        let reply = self.bot.workers.run(self.caller, self.watch.clone(), move |budget| work(&library, budget)).await?;
        cache.put(question, &reply);
        Ok(reply)
    }
}

pub struct Request {
    pub asker: Asker,
    responder: Responder,
    /// The stamp of the message whose question is asked again, with the texts that it covers.
    stamped: Option<(Stamp, Vec<String>)>,
}

impl Request {
    pub fn of(ctx: Context<'_>) -> Self {
        let (command, member) = (ctx.interaction, ctx.interaction.member.as_deref());
        let request = Self::new(
            ctx.framework,
            (command.id, &command.token),
            &command.user,
            (command.guild_id, command.channel_id),
            member,
        );
        request.installed_by(&command.authorizing_integration_owners, member)
    }

    pub fn of_click(framework: Framework<'_>, click: &ComponentInteraction) -> Self {
        let request = Self::new(
            framework,
            (click.id, &click.token),
            &click.user,
            (click.guild_id, click.channel_id),
            click.member.as_ref(),
        );
        request.installed_by(&click.authorizing_integration_owners, click.member.as_ref())
    }

    pub fn of_modal(framework: Framework<'_>, modal: &ModalInteraction) -> Self {
        Self::new(
            framework,
            (modal.id, &modal.token),
            &modal.user,
            (modal.guild_id, modal.channel_id),
            modal.member.as_ref(),
        )
    }

    fn new(
        framework: Framework<'_>,
        (id, token): (InteractionId, &str),
        user: &User,
        (server, channel): (Option<GuildId>, serenity::ChannelId),
        member: Option<&Member>,
    ) -> Self {
        let (bot, server) = (framework.user_data.clone(), server.map(|id| ServerId(id.get())));
        let league = bot.leagues.of(server);
        let mut roles = member.iter().flat_map(|member| &member.roles);
        let manages = manages_server(member) || roles.any(|role| Some(RoleId(role.get())) == league.role);
        let caller = Caller { user: UserId(user.id.get()), server, manages };
        Self {
            asker: Asker {
                bot,
                caller,
                channel: ChannelId(channel.get()),
                league,
                is_kept_private: false,
                on_shelves_of: None,
                watch: Arc::default(),
            },
            responder: Responder::new(framework.serenity_context.http.clone(), id, token),
            stamped: None,
        }
    }

    /// In a server that has not added the bot, a member's own app speaks in public only if they may use such apps.
    fn installed_by(mut self, owners: &AuthorizingIntegrationOwners, member: Option<&Member>) -> Self {
        let is_own_app = matches!(owners.0[..], [AuthorizingIntegrationOwner::UserInstall(_)]);
        let permissions = member.and_then(|member| member.permissions);
        self.asker.is_kept_private =
            is_own_app && permissions.is_some_and(|may| !may.use_external_apps() && !may.administrator());
        self
    }

    /// Has it ask the question of a message again, as that was meant.
    pub fn asking_again(mut self, stamp: Option<Stamp>, quotes: &Quotes) -> Self {
        self.asker.on_shelves_of = stamp.map(|stamp| stamp.user);
        Self { stamped: stamp.map(|stamp| (stamp, quotes.texts())), ..self.in_game_of(stamp) }
    }

    /// Has a line that fits several games read as it was when the message with that `stamp` was made.
    pub fn in_game_of(mut self, stamp: Option<Stamp>) -> Self {
        if let Some(stamp) = stamp {
            self.asker.league.game = stamp.usual_game();
        }
        self
    }

    /// Sends what `work` makes as a new message.
    pub async fn answer<F>(self, private: bool, work: impl FnOnce(Asker) -> F)
    where
        F: Future<Output = Result<Reply, Failure>> + Send + 'static,
    {
        self.deliver(if private { Destination::Private } else { Destination::Public }, work(self.asker.clone())).await;
    }

    /// Replaces the message whose button was pressed with what `work` makes.
    pub async fn update<F>(self, work: impl FnOnce(Asker) -> F)
    where
        F: Future<Output = Result<Reply, Failure>> + Send + 'static,
    {
        self.deliver(Destination::Clicked, work(self.asker.clone())).await;
    }

    pub async fn open(self, modal: CreateModal) {
        let _replying = self.asker.bot.replying.read().await;
        if let Err(error) = self.responder.open(modal).await {
            self.responder.log_loss(&error);
        }
    }

    async fn deliver(&self, place: Destination, work: impl Future<Output = Result<Reply, Failure>> + Send + 'static) {
        let Asker { bot, caller, .. } = self.asker.clone();
        let (asker, stamped) = (self.asker.clone(), self.stamped.clone());
        let work = async move {
            if let Some((stamp, texts)) = stamped {
                stamp.require_unchanged(texts, &asker).await?;
            }
            match work.await {
                Ok(reply) => Ok(Stamp::put_on(reply, &asker).await),
                Err(Failure::Written(reply)) => Err(Failure::Written(Box::new(Stamp::put_on(*reply, &asker).await))),
                failed => failed,
            }
        };
        let _replying = self.asker.bot.replying.read().await;
        let mut work = tokio::spawn(async move {
            let (_in_hand, mut giving_up) = (bot.workers.admit(caller)?, bot.giving_up.subscribe());
            tokio::select! {
                outcome = work => outcome,
                _ = giving_up.wait_for(|now| *now) => Err(Failure::Stopping),
            }
        });
        let sent = match tokio::time::timeout(PATIENCE, settle(&mut work)).await {
            Ok(outcome) => self.responder.send_directly(place, outcome).await,
            Err(_) => self.send_deferred(place, &mut work).await,
        };
        if let Err(error) = sent {
            work.abort();
            self.responder.log_loss(&error);
        }
    }

    async fn send_deferred(
        &self,
        place: Destination,
        work: &mut JoinHandle<Result<Reply, Failure>>,
    ) -> serenity::Result<()> {
        self.responder.defer(place).await?;
        loop {
            if let Some((done, total)) = self.asker.watch.progress().filter(|_| place != Destination::Clicked) {
                let progress = Reply::new(format!("Working on it: {done} of {total} cells done…"));
                self.responder.show_progress(progress).await?;
            }
            if let Ok(outcome) = tokio::time::timeout(PROGRESS_INTERVAL, settle(work)).await {
                return self.responder.send_deferred(place, outcome).await;
            }
        }
    }
}

/// The work's outcome, with a panic in it turned into an apology.
async fn settle(work: &mut JoinHandle<Result<Reply, Failure>>) -> Result<Reply, Failure> {
    work.await?
}

pub fn is_private(message: &Message) -> bool {
    message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL))
}

/// Whose command, press or modal made `message`.
pub fn owner(message: &Message) -> Option<UserId> {
    let owner = match message.interaction_metadata.as_deref()? {
        MessageInteractionMetadata::Command(command) => &command.user,
        MessageInteractionMetadata::Component(click) => &click.user,
        MessageInteractionMetadata::ModalSubmit(modal) => &modal.user,
        _ => return None,
    };
    Some(UserId(owner.id.get()))
}

pub fn manages_server(member: Option<&Member>) -> bool {
    let permissions = member.and_then(|member| member.permissions).unwrap_or_default();
    permissions.manage_guild() || permissions.administrator()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::discord::quota::tests::member;
    use crate::discord::workers::Workers;

    #[tokio::test]
    async fn a_panic_becomes_an_apology_and_the_workers_go_on() {
        let workers = Arc::new(Workers::new());
        for _ in 0..20 {
            let workers = workers.clone();
            let mut work = tokio::spawn(async move {
                workers.run(member(1, 1), Arc::default(), |_| panic!("a fault in a game")).await
            });
            assert!(Reply::from(settle(&mut work).await.unwrap_err()).content.starts_with("Sorry"));
        }
        let failure = settle(&mut tokio::spawn(async { panic!("a fault in a command") })).await.unwrap_err();
        assert!(matches!(failure, Failure::Bug));
        assert_eq!(workers.run(member(1, 1), Arc::default(), |_| Ok(7)).await.unwrap(), 7);
    }
}
