//! Suggestions while a line is being typed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use poise::serenity_prelude::{AutocompleteChoice, CreateAutocompleteResponse};
use tokio::runtime::Handle;
use tokio::time::timeout;

use crate::discord::bot::Context;
use crate::discord::quotes::{cut, units};
use crate::discord::request::{Asker, Request};
use crate::exact::Budget;
use crate::read::Library;
use crate::service::complete::{MOST_SUGGESTIONS, Place, SUGGESTION_CHARS, complete};
use crate::service::presets;
use crate::store::{Shelf, UserId};

/// Autocomplete cannot be deferred, so a slow database gives no presets, and busy workers give no suggestions.
pub const LOOKUP_TIMEOUT: Duration = Duration::from_millis(1_500);
const BATTLE_TIMEOUT: Duration = Duration::from_millis(200);
/// After this, what has been found so far is offered.
const SEARCH_TIME: Duration = Duration::from_millis(1_800);
const WHOLE_TIMEOUT: Duration = Duration::from_millis(2_500);

pub async fn line(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    at(ctx, typed, Place::Line).await
}

/// For the target that a comparison gives to all its lines.
pub async fn shared_target(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    at(ctx, typed, Place::TargetOf(entered(ctx, "a"))).await
}

/// What another of the command's options holds so far.
pub fn entered(ctx: Context<'_>, name: &str) -> String {
    let option = ctx.interaction.data.options.iter().find(|option| option.name == name);
    option.and_then(|option| option.value.as_str()).unwrap_or_default().to_owned()
}

pub async fn at(ctx: Context<'_>, typed: &str, place: Place) -> CreateAutocompleteResponse {
    // Picking a suggestion replaces the whole field, so a line that none could hold gets none.
    if units(typed) > SUGGESTION_CHARS {
        return suggest([]);
    }
    let (recent, typed) = (ctx.data().recent.of(UserId(ctx.author().id.get())), typed.to_owned());
    let deadline = Instant::now() + SEARCH_TIME;
    let search = move |_: &[Shelf], visible: &Library| {
        let budget = Budget::supervised(Arc::default(), move |_| Instant::now() < deadline);
        complete(&typed, &place, visible, &recent, &budget)
    };
    searching_in_game(ctx, search).await
}

/// As [`searching`], with the units of the asker's game.
pub async fn searching_in_game(
    ctx: Context<'_>,
    search: impl FnOnce(&[Shelf], &Library) -> Vec<String> + Send + 'static,
) -> CreateAutocompleteResponse {
    let asker = Request::of(ctx).asker;
    let battle = timeout(BATTLE_TIMEOUT, asker.battle()).await.ok().and_then(Result::ok).flatten();
    let search = move |shelves: &[Shelf], visible: &Library| {
        let in_game = battle.map(|battle| battle.library_for(asker.caller.user, visible.clone()));
        search(shelves, in_game.as_ref().unwrap_or(visible))
    };
    searching(ctx, search).await
}

/// Suggests what `search` finds among the asker's presets and lists. It all runs in the lanes, as a command does.
pub async fn searching(
    ctx: Context<'_>,
    search: impl FnOnce(&[Shelf], &Library) -> Vec<String> + Send + 'static,
) -> CreateAutocompleteResponse {
    let Asker { bot, caller, .. } = Request::of(ctx).asker;
    let store = bot.store.clone();
    let job = move |_: &Budget| {
        let visible = Handle::current().block_on(timeout(LOOKUP_TIMEOUT, presets::visible(&store, caller)));
        let (shelves, visible) = visible.ok().and_then(Result::ok).unwrap_or_default();
        Ok(search(&shelves, &visible))
    };
    let found = timeout(WHOLE_TIMEOUT, bot.workers.run(caller, Arc::default(), job)).await;
    suggest(found.ok().and_then(Result::ok).unwrap_or_default().into_iter().map(|line| (line.clone(), line)))
}

/// Suggestions as pairs of what is shown and what is entered. One too long to enter whole is left out.
pub fn suggest(suggestions: impl IntoIterator<Item = (String, String)>) -> CreateAutocompleteResponse {
    let whole = suggestions.into_iter().filter(|(_, value)| units(value) <= SUGGESTION_CHARS);
    let choices = whole
        .take(MOST_SUGGESTIONS)
        .map(|(shown, value)| AutocompleteChoice::new(cut(&shown, SUGGESTION_CHARS), value));
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}
