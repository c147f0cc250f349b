//! Saved lines and army lists, on one shelf for each server and each person.

use std::collections::BTreeMap;

use sqlx::{Sqlite, SqliteConnection, Transaction};

use super::armies::{self, ArmyEntry, Holder, StoredArmy};
use super::database::Store;
use super::error::StoreError;
use super::ids::{Owner, ServerId, UserId};
use super::leagues::{self, League};
use super::roll_log;
use crate::line::PresetName;
use crate::units::stored::Army;

#[derive(Debug, Clone)]
pub struct Preset {
    pub line: String,
    pub author: Option<UserId>,
}

#[derive(Debug, Clone)]
pub struct Shelf {
    pub owner: Owner,
    pub presets: BTreeMap<PresetName, Preset>,
    pub armies: BTreeMap<PresetName, ArmyEntry>,
    /// Whether only managers may change it.
    pub locked: bool,
    /// The settings of the server whose shelf it is.
    pub league: Option<League>,
}

impl Shelf {
    /// `name` as it is stored here, in whatever case or form it is given.
    pub fn stored_name(&self, name: &PresetName) -> Option<&PresetName> {
        name.find(&[&self.presets]).map(|(_, stored)| stored)
    }
}

async fn read_shelf(connection: &mut SqliteConnection, owner: Owner) -> Result<Shelf, StoreError> {
    let (kind, id) = owner.key();
    let query = sqlx::query_as("SELECT name, line, author_id FROM presets WHERE owner_kind = ? AND owner_id = ?");
    let rows: Vec<(String, String, Option<i64>)> = query.bind(kind).bind(id).fetch_all(&mut *connection).await?;
    let presets = rows.into_iter().map(|(name, line, author)| {
        let author = author.map(|id| UserId(id.cast_unsigned()));
        Ok((PresetName::new(&name).map_err(|_| StoreError::Corrupt)?, Preset { line, author }))
    });
    let armies = armies::entries(&mut *connection, owner).await?;
    let league = match owner {
        Owner::Server(server) => leagues::read(&mut *connection, Some(server)).await?.remove(&server),
        Owner::User(_) => None,
    };
    let locked = match owner {
        Owner::Server(_) => {
            sqlx::query_scalar("SELECT locked FROM servers WHERE id = ?").bind(id).fetch_optional(connection).await?
        }
        Owner::User(_) => None,
    };
    Ok(Shelf {
        owner,
        presets: presets.collect::<Result<_, StoreError>>()?,
        armies,
        league,
        locked: locked.unwrap_or(false),
    })
}

impl Store {
    pub async fn shelf(&self, owner: Owner) -> Result<Shelf, StoreError> {
        read_shelf(&mut *self.readers.acquire().await?, owner).await
    }

    /// One of the lists that `shelf` names, unless it has just been deleted.
    pub async fn army(&self, shelf: &Shelf, name: &PresetName) -> Result<Option<StoredArmy>, StoreError> {
        if let Some(kept) = shelf
            .armies
            .get(name)
            .and_then(|entry| self.armies.get(Holder::Shelf(shelf.owner), name.as_str(), entry.revision))
        {
            return Ok(Some(kept));
        }
        let read = armies::read(&mut *self.readers.acquire().await?, shelf.owner, name).await?;
        if let Some(list) = &read {
            self.armies.put(Holder::Shelf(shelf.owner), name.as_str(), list.clone());
        }
        Ok(read)
    }

    /// Starts a change to one shelf. Nobody else writes until it ends.
    pub async fn change(&self, owner: Owner) -> Result<ShelfEdit, StoreError> {
        let transaction = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        Ok(ShelfEdit { store: self.clone(), transaction, owner })
    }

    pub async fn set_locked(&self, server: ServerId, locked: bool) -> Result<(), StoreError> {
        let query = sqlx::query(
            "INSERT INTO servers (id, locked) VALUES (?, ?) ON CONFLICT DO UPDATE SET locked = excluded.locked",
        );
        query.bind(server.0.cast_signed()).bind(locked).execute(&self.writer).await?;
        Ok(())
    }

    /// Deletes a person's shelf and its lists, which it returns; their rolls; and their name from every server's shelf.
    pub async fn forget(&self, user: UserId) -> Result<(Shelf, Vec<Army>), StoreError> {
        let mut change = self.change(Owner::User(user)).await?;
        let shelf = change.shelf().await?;
        let mut lists = Vec::new();
        for name in shelf.armies.keys() {
            lists.extend(change.army(name).await?);
        }
        roll_log::forget(&mut change.transaction, user).await?;
        for statement in [
            "DELETE FROM presets WHERE owner_kind = 'user' AND owner_id = ?",
            "UPDATE presets SET author_id = NULL WHERE author_id = ?",
            "DELETE FROM armies WHERE owner_kind = 'user' AND owner_id = ?",
            "UPDATE armies SET author_id = NULL WHERE author_id = ?",
            "DELETE FROM long_questions WHERE user_id = ?",
            "DELETE FROM secret_rolls WHERE ? IN (user_id, master_id)",
            "DELETE FROM live_rolls WHERE ? IN (user_id, opponent_id)",
        ] {
            sqlx::query(statement).bind(user.0.cast_signed()).execute(&mut *change.transaction).await?;
        }
        let battles = sqlx::query_scalar("DELETE FROM battles WHERE ? IN (host_id, guest_id) RETURNING id");
        let battles = battles.bind(user.0.cast_signed()).fetch_all(&mut *change.transaction).await?;
        change.commit().await?;
        self.forget_battle_armies(battles);
        Ok((shelf, lists))
    }
}

/// Dropping it without [`ShelfEdit::commit`] undoes it.
pub struct ShelfEdit {
    store: Store,
    transaction: Transaction<'static, Sqlite>,
    owner: Owner,
}

impl ShelfEdit {
    pub async fn shelf(&mut self) -> Result<Shelf, StoreError> {
        read_shelf(&mut self.transaction, self.owner).await
    }

    pub async fn put(&mut self, name: &PresetName, preset: &Preset) -> Result<(), StoreError> {
        let (kind, id) = self.owner.key();
        let query = sqlx::query(
            "INSERT OR REPLACE INTO presets (owner_kind, owner_id, name, line, author_id) VALUES (?, ?, ?, ?, ?)",
        );
        let author = preset.author.map(|author| author.0.cast_signed());
        query
            .bind(kind)
            .bind(id)
            .bind(name.as_str())
            .bind(&preset.line)
            .bind(author)
            .execute(&mut *self.transaction)
            .await?;
        Ok(())
    }

    pub async fn delete(&mut self, name: &PresetName) -> Result<(), StoreError> {
        let (kind, id) = self.owner.key();
        let query = sqlx::query("DELETE FROM presets WHERE owner_kind = ? AND owner_id = ? AND name = ?");
        query.bind(kind).bind(id).bind(name.as_str()).execute(&mut *self.transaction).await?;
        Ok(())
    }

    pub async fn army(&mut self, name: &PresetName) -> Result<Option<Army>, StoreError> {
        let stored = armies::read(&mut self.transaction, self.owner, name).await?;
        Ok(stored.map(|stored| stored.roster.army.clone()))
    }

    pub async fn put_army(&mut self, army: &Army, entry: ArmyEntry) -> Result<(), StoreError> {
        armies::put(&mut self.transaction, self.owner, army, entry).await
    }

    pub async fn delete_army(&mut self, name: &str) -> Result<(), StoreError> {
        self.store.armies.forget(Holder::Shelf(self.owner));
        armies::delete(&mut self.transaction, self.owner, name).await
    }

    /// Returns once the change is on disk, and what it deleted or replaced has been overwritten there.
    pub async fn commit(self) -> Result<(), StoreError> {
        self.transaction.commit().await?;
        self.store.empty_log().await;
        Ok(())
    }
}
