//! The slash commands. Their doc comments are the descriptions that Discord shows.

mod advise;
mod army;
mod compare;
mod complete;
mod game;
mod guided;
mod help;
mod matchup;
mod odds;
mod plan;
mod preset;
mod roll;
mod settings;

use std::sync::Arc;

use poise::serenity_prelude::{InstallationContext, InteractionContext};

use super::bot::{Bot, NoError};

/// Every command, installable on a server or a user, and usable anywhere.
pub fn all() -> Vec<poise::Command<Arc<Bot>, NoError>> {
    let mut commands = vec![
        odds::odds(),
        advise::advise(),
        roll::roll(),
        roll::r(),
        compare::compare(),
        matchup::matchup(),
        plan::plan(),
        game::game(),
        preset::preset(),
        army::army(),
        settings::settings(),
        help::help(),
    ];
    commands.extend(guided::all());
    for command in &mut commands {
        command.install_context = Some(vec![InstallationContext::Guild, InstallationContext::User]);
        command.interaction_context =
            Some(vec![InteractionContext::Guild, InteractionContext::BotDm, InteractionContext::PrivateChannel]);
    }
    commands
}
