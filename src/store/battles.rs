//! Games in progress. Each is a log that only grows, with what it comes to kept beside it.

use std::collections::HashSet;
use std::sync::Arc;

use sqlx::SqliteConnection;

use super::armies::{Holder, StoredArmy};
use super::database::Store;
use super::error::StoreError;
use super::ids::{BattleId, ChannelId, ServerId, UserId};
use super::rolls::LIFE_SECONDS;
use crate::units::Roster;
use crate::units::stored::Army;

/// A game that nobody has changed for this long is gone. One that has ended goes after a day.
pub const IDLE_DAYS: i64 = 31;
/// Of those that one person has started and not ended.
pub const MOST_OPEN_BATTLES: i64 = 10;

/// As [`Store::battle_in`] selects it.
type Row = (i64, i64, i64, bool, u32, String, bool, u8);

pub struct NewBattle {
    pub channel: ChannelId,
    pub server: Option<ServerId>,
    /// The host, and then the guest.
    pub players: [UserId; 2],
    pub hides_hints: bool,
}

pub struct StoredBattle {
    pub id: BattleId,
    pub players: [UserId; 2],
    /// The host's, and the guest's once they have joined.
    pub lists: Vec<Arc<Roster>>,
    pub hides_hints: bool,
    pub entries: u32,
    pub position: String,
    pub is_over: bool,
}

/// One more entry, and what the game then comes to.
pub struct Appended<'a> {
    pub number: u32,
    pub entry: String,
    pub position: String,
    /// The list that it brings, with its seat.
    pub army: Option<(u8, &'a Army)>,
    pub ends: bool,
}

pub enum NotStarted {
    ChannelTaken,
    TooMany,
}

async fn add_entry(connection: &mut SqliteConnection, id: BattleId, appended: &Appended<'_>) -> Result<(), StoreError> {
    let insert = sqlx::query("INSERT INTO battle_entries VALUES (?, ?, ?)");
    insert.bind(id.0).bind(appended.number).bind(&appended.entry).execute(&mut *connection).await?;
    if let Some((seat, army)) = appended.army {
        let insert = sqlx::query("INSERT INTO battle_armies VALUES (?, ?, ?)");
        insert.bind(id.0).bind(seat).bind(army.json()).execute(connection).await?;
    }
    Ok(())
}

impl Store {
    /// It takes the place of a game that has ended in its channel.
    pub async fn start_battle(
        &self,
        id: BattleId,
        new: &NewBattle,
        first: &Appended<'_>,
    ) -> Result<Result<(), NotStarted>, StoreError> {
        let mut transaction = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        let (channel, [host, guest]) = (new.channel.0.cast_signed(), new.players.map(|user| user.0.cast_signed()));
        let open = sqlx::query_as(
            "SELECT EXISTS (SELECT 1 FROM battles WHERE channel_id = ? AND NOT is_over),
                    (SELECT count(*) FROM battles WHERE host_id = ? AND NOT is_over)",
        );
        match open.bind(channel).bind(host).fetch_one(&mut *transaction).await? {
            (true, _) => return Ok(Err(NotStarted::ChannelTaken)),
            (false, MOST_OPEN_BATTLES..) => return Ok(Err(NotStarted::TooMany)),
            _ => {}
        }
        sqlx::query("DELETE FROM battles WHERE channel_id = ?").bind(channel).execute(&mut *transaction).await?;
        let insert = sqlx::query("INSERT INTO battles VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, unixepoch())");
        let insert = insert.bind(id.0).bind(channel).bind(new.server.map(|server| server.0.cast_signed()));
        let insert = insert.bind(host).bind(guest).bind(new.hides_hints).bind(first.number).bind(&first.position);
        insert.execute(&mut *transaction).await?;
        add_entry(&mut transaction, id, first).await?;
        transaction.commit().await?;
        Ok(Ok(()))
    }

    /// Says `false`, and changes nothing, unless it follows the last entry of a game that is still going on.
    pub async fn append(&self, id: BattleId, appended: &Appended<'_>) -> Result<bool, StoreError> {
        let mut transaction = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        let update = sqlx::query(
            "UPDATE battles SET entries = ?1, position = ?2, is_over = ?3, touched_at = unixepoch()
             WHERE id = ?4 AND entries = ?1 - 1 AND NOT is_over",
        );
        let update = update.bind(appended.number).bind(&appended.position).bind(appended.ends).bind(id.0);
        if update.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(false);
        }
        add_entry(&mut transaction, id, appended).await?;
        transaction.commit().await?;
        Ok(true)
    }

    pub async fn battle_in(&self, channel: ChannelId) -> Result<Option<StoredBattle>, StoreError> {
        let query = sqlx::query_as(
            "SELECT id, host_id, guest_id, hides_hints, entries, position, is_over,
                    (SELECT count(*) FROM battle_armies WHERE battle_id = id)
             FROM battles WHERE channel_id = ?",
        );
        let row: Option<Row> = query.bind(channel.0.cast_signed()).fetch_optional(&self.readers).await?;
        let Some((id, host, guest, hides_hints, entries, position, is_over, seats)) = row else { return Ok(None) };
        let (id, mut lists) = (BattleId(id), Vec::new());
        for seat in 0..seats {
            let Some(list) = self.battle_army(id, seat).await? else { return Ok(None) };
            lists.push(list);
        }
        let players = [host, guest].map(|user| UserId(user.cast_unsigned()));
        Ok(Some(StoredBattle { id, players, lists, hides_hints, entries, position, is_over }))
    }

    /// `None` if its game has just been deleted.
    async fn battle_army(&self, id: BattleId, seat: u8) -> Result<Option<Arc<Roster>>, StoreError> {
        let (holder, name) = (Holder::Battle(id), seat.to_string());
        if let Some(kept) = self.armies.get(holder, &name, id.0) {
            return Ok(Some(kept.roster));
        }
        let query = sqlx::query_scalar("SELECT army FROM battle_armies WHERE battle_id = ? AND seat = ?");
        let json: Option<String> = query.bind(id.0).bind(seat).fetch_optional(&self.readers).await?;
        let Some(json) = json else { return Ok(None) };
        let list = StoredArmy::of(&json, id.0)?;
        self.armies.put(holder, &name, list.clone());
        Ok(Some(list.roster))
    }

    /// The entries from `first` to `last`, in order.
    pub async fn battle_entries(&self, id: BattleId, first: u32, last: u32) -> Result<Vec<String>, StoreError> {
        let query = sqlx::query_scalar(
            "SELECT entry FROM battle_entries WHERE battle_id = ? AND number BETWEEN ? AND ? ORDER BY number",
        );
        Ok(query.bind(id.0).bind(first).bind(last).fetch_all(&self.readers).await?)
    }

    pub async fn channels_with_battles(&self) -> Result<HashSet<ChannelId>, StoreError> {
        let query = sqlx::query_scalar("SELECT channel_id FROM battles");
        let ids: Vec<i64> = query.fetch_all(&self.readers).await?;
        Ok(ids.into_iter().map(|id| ChannelId(id.cast_unsigned())).collect())
    }

    pub async fn delete_expired_battles(&self) -> Result<(), StoreError> {
        let query = sqlx::query_scalar(
            "DELETE FROM battles WHERE touched_at <= unixepoch() - ?1 AND (is_over OR touched_at <= unixepoch() - ?1 * ?2)
             RETURNING id",
        );
        self.forget_battle_armies(query.bind(LIFE_SECONDS).bind(IDLE_DAYS).fetch_all(&self.writer).await?);
        Ok(())
    }

    /// Drops from memory the lists of the games that had these ids.
    pub(super) fn forget_battle_armies(&self, ids: Vec<i64>) {
        ids.into_iter().for_each(|id| self.armies.forget(Holder::Battle(BattleId(id))));
    }
}
