//! Tells a supervisor over HTTP whether every shard is connected.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};

use super::gateway::{Gateway, ShardStatus};

const PATIENCE: Duration = Duration::from_secs(2);
const MOST_REQUEST_BYTES: u64 = 8 << 10;

/// A sentence, as an error unless all is well.
fn report(shards: &[ShardStatus]) -> Result<String, String> {
    let with_session = shards.iter().filter(|shard| **shard != ShardStatus::Down).count();
    let count = format!("Shards connected: {with_session} of {}.", shards.len());
    if shards.is_empty() {
        Err("The bot is starting.".to_owned())
    } else if with_session < shards.len() {
        Err(count)
    } else if shards.contains(&ShardStatus::Resuming) {
        Err("A shard is reconnecting.".to_owned())
    } else {
        Ok(count)
    }
}

/// Gives every request the same answer, whatever its path.
pub async fn serve(gateway: Arc<Gateway>, listener: TcpListener) {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => drop(tokio::spawn(timeout(PATIENCE, answer(gateway.clone(), stream)))),
            Err(error) => {
                tracing::warn!(%error, "the health check could not take a connection");
                sleep(PATIENCE).await;
            }
        }
    }
}

async fn answer(gateway: Arc<Gateway>, mut stream: TcpStream) -> io::Result<()> {
    // Closing with the request unread would reset the connection.
    let mut request = BufReader::new((&mut stream).take(MOST_REQUEST_BYTES)).lines();
    while request.next_line().await?.is_some_and(|line| !line.is_empty()) {}
    let (status, text) = match report(&gateway.standings()) {
        Ok(text) => ("200 OK", text + "\n"),
        Err(text) => ("503 Service Unavailable", text + "\n"),
    };
    let headers = format!("Content-Type: text/plain\r\nContent-Length: {}\r\nConnection: close", text.len());
    stream.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{text}").as_bytes()).await
}
