//! The slash commands. Their doc comments are the descriptions that Discord shows.

mod compare;
mod help;
mod odds;
mod preset;
mod roll;

use std::sync::Arc;

use poise::serenity_prelude::{
    AutocompleteChoice, CreateAutocompleteResponse, InstallationContext, InteractionContext,
};

use super::{Bot, Never};

const MOST_SUGGESTIONS: usize = 25;
/// The most that a suggestion's name or value may hold.
const SUGGESTION_CHARS: usize = 100;

/// Every command, installable on a server or a user, and usable anywhere.
pub fn all() -> Vec<poise::Command<Arc<Bot>, Never>> {
    let mut commands = vec![odds::odds(), roll::roll(), compare::compare(), preset::preset(), help::help()];
    for command in &mut commands {
        command.install_context = Some(vec![InstallationContext::Guild, InstallationContext::User]);
        command.interaction_context =
            Some(vec![InteractionContext::Guild, InteractionContext::BotDm, InteractionContext::PrivateChannel]);
    }
    commands
}

/// Suggestions as pairs of what is shown and what is entered. One too long to enter whole is left out.
fn suggest(suggestions: impl IntoIterator<Item = (String, String)>) -> CreateAutocompleteResponse {
    let whole = suggestions.into_iter().filter(|(_, value)| value.encode_utf16().count() <= SUGGESTION_CHARS);
    let choices = whole.take(MOST_SUGGESTIONS).map(|(shown, value)| {
        let mut units = 0;
        let fits = |c: &char| {
            units += c.len_utf16();
            units <= SUGGESTION_CHARS
        };
        AutocompleteChoice::new(shown.chars().take_while(fits).collect::<String>(), value)
    });
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}
