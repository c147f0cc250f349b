//! The settings of a server.

use std::collections::HashMap;

use sqlx::SqliteConnection;

use super::database::Store;
use super::error::StoreError;
use super::ids::{RoleId, ServerId};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct League {
    /// The game of a line that fits several, as a line opens with it.
    pub game: Option<String>,
    /// Games with the edition that a line gets if it names none: "40k 10e".
    pub editions: Vec<String>,
    pub hides_hints: bool,
    pub bars_reveal: bool,
    /// Its members may manage the server's presets and lists.
    pub role: Option<RoleId>,
}

/// A server's id, and its settings in the order of a [`League`].
type Row = (i64, Option<String>, String, bool, bool, Option<i64>);

/// Those of one server, or of all.
pub(super) async fn read(
    connection: &mut SqliteConnection,
    only: Option<ServerId>,
) -> Result<HashMap<ServerId, League>, StoreError> {
    let query = match only {
        Some(server) => {
            sqlx::query_as("SELECT id, game, editions, hides_hints, bars_reveal, role_id FROM servers WHERE id = ?")
                .bind(server.0.cast_signed())
        }
        None => sqlx::query_as("SELECT id, game, editions, hides_hints, bars_reveal, role_id FROM servers"),
    };
    let rows: Vec<Row> = query.fetch_all(connection).await?;
    let mut leagues = HashMap::new();
    for (id, game, editions, hides_hints, bars_reveal, role) in rows {
        let editions = serde_json::from_str(&editions).map_err(|_| StoreError::Corrupt)?;
        let role = role.map(|id| RoleId(id.cast_unsigned()));
        leagues.insert(ServerId(id.cast_unsigned()), League { game, editions, hides_hints, bars_reveal, role });
    }
    Ok(leagues)
}

impl Store {
    pub async fn leagues(&self) -> Result<HashMap<ServerId, League>, StoreError> {
        read(&mut *self.readers.acquire().await?, None).await
    }

    pub async fn set_league(&self, server: ServerId, league: &League) -> Result<(), StoreError> {
        let query = sqlx::query(
            "INSERT INTO servers (id, editions, hides_hints, bars_reveal, role_id, game) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
             ON CONFLICT DO UPDATE SET editions = ?2, hides_hints = ?3, bars_reveal = ?4, role_id = ?5, game = ?6",
        );
        let query = query.bind(server.0.cast_signed()).bind(serde_json::Value::from(&league.editions[..]).to_string());
        let query =
            query.bind(league.hides_hints).bind(league.bars_reveal).bind(league.role.map(|id| id.0.cast_signed()));
        query.bind(league.game.as_deref()).execute(&self.writer).await?;
        Ok(())
    }
}
