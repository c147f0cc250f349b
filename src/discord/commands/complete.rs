//! Suggestions while a line is being typed.

use std::time::Duration;

use poise::serenity_prelude::{AutocompleteChoice, CreateAutocompleteResponse};
use tokio::time::timeout;

use crate::discord::bot::Context;
use crate::discord::request::{Asker, Request};
use crate::engine::Listing;
use crate::service::guided::Field;
use crate::service::{self, presets};

/// Autocomplete cannot be deferred, so a slow database gives no presets.
pub const LOOKUP_TIMEOUT: Duration = Duration::from_millis(1_500);
const MOST_SUGGESTIONS: usize = 25;
/// The most that a suggestion's name or value may hold.
const SUGGESTION_CHARS: usize = 100;

pub async fn line(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    part_of_line(ctx, typed, None).await
}

pub async fn part_of_line(
    ctx: Context<'_>,
    typed: &str,
    field: Option<(&'static Listing, Field)>,
) -> CreateAutocompleteResponse {
    // Picking a suggestion replaces the whole field, so a line that none could hold gets none.
    if typed.encode_utf16().count() > SUGGESTION_CHARS {
        return suggest([]);
    }
    let (Asker { bot, caller, .. }, typed) = (Request::of(ctx).asker, typed.to_owned());
    let presets = timeout(LOOKUP_TIMEOUT, presets::visible(&bot.store, caller)).await;
    let presets = presets.ok().and_then(Result::ok).unwrap_or_default();
    let found = tokio::task::spawn_blocking(move || service::complete(&typed, field, &presets)).await;
    suggest(found.unwrap_or_default().into_iter().map(|line| (line.clone(), line)))
}

/// Suggestions as pairs of what is shown and what is entered. One too long to enter whole is left out.
pub fn suggest(suggestions: impl IntoIterator<Item = (String, String)>) -> CreateAutocompleteResponse {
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
