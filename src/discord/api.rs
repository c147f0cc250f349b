//! Clients for Discord's HTTP API, which share one pool of connections.

use poise::serenity_prelude::{ApplicationId, Http, HttpBuilder};

pub struct Api {
    pub connections: reqwest::Client,
    token: String,
    /// What stands in for Discord's own address.
    base: Option<String>,
}

impl Api {
    pub fn new(token: &str, base: Option<String>) -> Self {
        let connections = reqwest::Client::builder().build().expect("the TLS settings are built in");
        Self { connections, token: token.to_owned(), base }
    }

    pub fn client(&self) -> Http {
        let builder = HttpBuilder::new(&self.token).client(self.connections.clone());
        match &self.base {
            // serenity ignores a proxy unless its rate limiter is off.
            Some(base) => builder.proxy(base).ratelimiter_disabled(true).build(),
            None => builder.build(),
        }
    }

    /// Discord limits each interaction's requests by themselves, but one of serenity's limiters counts the edits of
    /// all interactions together. So each gets a limiter of its own.
    pub fn client_for_one_interaction(&self, application: ApplicationId) -> Http {
        let http = self.client();
        http.set_application_id(application);
        http
    }
}

#[cfg(test)]
mod tests {
    use poise::serenity_prelude::Route;

    use super::*;

    /// The stand-in cannot show this, since reaching it turns the limiter off.
    #[tokio::test]
    async fn an_edit_that_waits_out_a_rate_limit_holds_up_no_other_interaction() {
        let (api, application_id) = (Api::new("unused", None), ApplicationId::new(1));
        let bucket_of_edits = async |token| {
            let limiter = api.client_for_one_interaction(application_id).ratelimiter.expect("it obeys Retry-After");
            let key = Route::WebhookOriginalInteractionResponse { application_id, token }.ratelimiting_bucket();
            limiter.routes().write().await.entry(key).or_default().clone()
        };
        // serenity sleeps out a 429 with its bucket locked.
        let _limited = bucket_of_edits("first").await.lock_owned().await;
        assert!(bucket_of_edits("second").await.try_lock().is_ok());
    }
}
