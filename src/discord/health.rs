//! Tells a supervisor over HTTP whether every shard is connected.

use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use poise::serenity_prelude::{ConnectionStage, ShardManager};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};

use super::Bot;

const PATIENCE: Duration = Duration::from_secs(2);
const MOST_REQUEST_BYTES: u64 = 8 << 10;

pub struct Health {
    bot: Arc<Bot>,
    /// With how many there should be, once Discord has said.
    shards: OnceLock<(Arc<ShardManager>, u32)>,
}

impl Health {
    pub fn new(bot: Arc<Bot>) -> Arc<Self> {
        Arc::new(Self { bot, shards: OnceLock::new() })
    }

    pub fn follow(&self, manager: Arc<ShardManager>, shards: u32) {
        self.shards.get_or_init(|| (manager, shards));
    }

    /// A sentence, as an error unless all is well.
    async fn report(&self) -> Result<String, String> {
        let (manager, shards) = self.shards.get().ok_or("The bot is starting.")?;
        let runners = manager.runners.lock().await;
        let connected = runners.values().filter(|runner| runner.stage == ConnectionStage::Connected).count();
        let count = format!("Shards connected: {connected} of {shards}.");
        if connected < *shards as usize {
            Err(count)
        } else if self.bot.gateway.is_reconnecting() {
            Err("A shard is reconnecting.".to_owned())
        } else {
            Ok(count)
        }
    }

    /// Gives every request the same answer, whatever its path.
    pub async fn serve(self: Arc<Self>, listener: TcpListener) {
        loop {
            match listener.accept().await {
                Ok((stream, _)) => drop(tokio::spawn(timeout(PATIENCE, self.clone().answer(stream)))),
                Err(error) => {
                    tracing::warn!(%error, "the health check could not take a connection");
                    sleep(PATIENCE).await;
                }
            }
        }
    }

    async fn answer(self: Arc<Self>, mut stream: TcpStream) -> io::Result<()> {
        // Closing with the request unread would reset the connection.
        let mut request = BufReader::new((&mut stream).take(MOST_REQUEST_BYTES)).lines();
        while request.next_line().await?.is_some_and(|line| !line.is_empty()) {}
        let (status, text) = match self.report().await {
            Ok(text) => ("200 OK", text + "\n"),
            Err(text) => ("503 Service Unavailable", text + "\n"),
        };
        let headers = format!("Content-Type: text/plain\r\nContent-Length: {}\r\nConnection: close", text.len());
        stream.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{text}").as_bytes()).await
    }
}
