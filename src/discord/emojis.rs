//! Gives Discord the pictures of dice that it lacks, as the application's emojis.

use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{
    self as serenity, ApplicationId, CreateAttachment, EmojiId, Http, LightMethod, Request, Route,
};
use serde::Deserialize;
use serde_json::json;

use super::bot::Bot;
use super::retry;
use crate::chart;
use crate::report::FacePicture;

/// For one request. After it the emojis are listed again, since one that seemed to fail may have got through.
const PATIENCE: Duration = Duration::from_secs(2);

/// serenity's own type fails if it cannot read every detail of the emoji's maker.
#[derive(Deserialize)]
struct Emoji {
    id: EmojiId,
    name: String,
}

#[derive(Deserialize)]
struct Listed {
    items: Vec<Emoji>,
}

/// Each picture is used as soon as Discord has it. Until then, and if this fails, its dice are words.
pub async fn provide(bot: Arc<Bot>, application: ApplicationId) {
    let http = bot.api.client();
    let chore = || upload_missing(&bot, &http, Route::Emojis { application_id: application });
    let uploaded = match chore().await {
        Err(error) if retry::may_pass(&error) => {
            tracing::warn!(%error, "some dice have no picture yet, and are shown as words while the bot keeps trying");
            retry::until_settled(chore).await
        }
        uploaded => uploaded,
    };
    match uploaded {
        Ok(()) => tracing::info!("the pictures of dice are ready"),
        Err(error) => tracing::warn!(%error, "some dice have no picture, and are shown as words until the next start"),
    }
}

async fn upload_missing(bot: &Bot, http: &Http, route: Route<'_>) -> serenity::Result<()> {
    let listed: Listed = retry::within(PATIENCE, || http.fire(Request::new(route, LightMethod::Get))).await?;
    let have =
        |picture, id: EmojiId| bot.emojis.send_modify(|emojis| Arc::make_mut(emojis).0.extend([(picture, id.get())]));
    let mut missing = Vec::new();
    for picture in FacePicture::all() {
        match listed.items.iter().find(|emoji| emoji.name == picture.name()) {
            Some(emoji) => have(picture, emoji.id),
            None => missing.push(picture),
        }
    }
    for picture in missing {
        let png = tokio::task::spawn_blocking(move || chart::face(picture)).await.map_err(std::io::Error::from)?;
        let body = json!({"name": picture.name(), "image": CreateAttachment::bytes(png, "").to_base64()}).to_string();
        let create = || http.fire(Request::new(route, LightMethod::Post).body(Some(body.clone().into_bytes())));
        let emoji: Emoji = retry::within(PATIENCE, create).await?;
        have(picture, emoji.id);
    }
    Ok(())
}
