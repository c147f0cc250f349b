//! Army lists, which share their owner's shelf with the presets. A shelf only names them, since they can be large.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashlink::LinkedHashMap;
use sqlx::SqliteConnection;

use super::error::StoreError;
use super::ids::{BattleId, Owner, UserId};
use crate::line::PresetName;
use crate::units::Roster;
use crate::units::stored::Army;

/// Lists of this much JSON are kept in memory. It is room for two servers that are as full as can be.
const MOST_BYTES_KEPT: usize = 32 << 20;

/// A list as its shelf names it.
#[derive(Debug, Clone, Copy)]
pub struct ArmyEntry {
    pub author: Option<UserId>,
    /// It changes whenever the list does.
    pub revision: i64,
    /// It is higher for each later import to its shelf.
    pub imported: i64,
}

pub(super) async fn entries(
    connection: &mut SqliteConnection,
    owner: Owner,
) -> Result<BTreeMap<PresetName, ArmyEntry>, StoreError> {
    let (kind, id) = owner.key();
    let query =
        sqlx::query_as("SELECT name, revision, author_id, imported FROM armies WHERE owner_kind = ? AND owner_id = ?");
    let rows: Vec<(String, i64, Option<i64>, i64)> = query.bind(kind).bind(id).fetch_all(connection).await?;
    let mut entries = BTreeMap::new();
    for (name, revision, author, imported) in rows {
        let name = PresetName::new(&name).map_err(|_| StoreError::Corrupt)?;
        entries.insert(name, ArmyEntry { revision, imported, author: author.map(|id| UserId(id.cast_unsigned())) });
    }
    Ok(entries)
}

/// A list as it is stored now.
#[derive(Debug, Clone)]
pub struct StoredArmy {
    pub roster: Arc<Roster>,
    pub revision: i64,
    /// The size of its JSON.
    bytes: usize,
}

impl StoredArmy {
    pub(super) fn of(json: &str, revision: i64) -> Result<Self, StoreError> {
        let army = serde_json::from_str(json).map_err(|_| StoreError::Corrupt)?;
        Ok(Self { roster: Arc::new(Roster::of(army)), revision, bytes: json.len() })
    }
}

pub(super) async fn read(
    connection: &mut SqliteConnection,
    owner: Owner,
    name: &PresetName,
) -> Result<Option<StoredArmy>, StoreError> {
    let (kind, id) = owner.key();
    let query = sqlx::query_as("SELECT army, revision FROM armies WHERE owner_kind = ? AND owner_id = ? AND name = ?");
    let row: Option<(String, i64)> = query.bind(kind).bind(id).bind(name.as_str()).fetch_optional(connection).await?;
    let Some((json, revision)) = row else { return Ok(None) };
    StoredArmy::of(&json, revision).map(Some)
}

pub(super) async fn put(
    connection: &mut SqliteConnection,
    owner: Owner,
    army: &Army,
    ArmyEntry { author, imported, .. }: ArmyEntry,
) -> Result<(), StoreError> {
    let (kind, id) = owner.key();
    let query = sqlx::query(
        "INSERT OR REPLACE INTO armies (owner_kind, owner_id, name, army, author_id, imported, revision)
         VALUES (?, ?, ?, ?, ?, ?, random())",
    );
    let author = author.map(|author| author.0.cast_signed());
    query
        .bind(kind)
        .bind(id)
        .bind(&army.name)
        .bind(army.json())
        .bind(author)
        .bind(imported)
        .execute(connection)
        .await?;
    Ok(())
}

pub(super) async fn delete(connection: &mut SqliteConnection, owner: Owner, name: &str) -> Result<(), StoreError> {
    let (kind, id) = owner.key();
    let query = sqlx::query("DELETE FROM armies WHERE owner_kind = ? AND owner_id = ? AND name = ?");
    query.bind(kind).bind(id).bind(name).execute(connection).await?;
    Ok(())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Shelf(Owner),
    Battle(BattleId),
}

/// The lists of the shelves and the games that were used last, so that none is parsed again for each keystroke.
#[derive(Debug, Default)]
pub(super) struct ArmyCache(Mutex<Kept>);

#[derive(Debug, Default)]
struct Kept {
    /// The one that was used longest ago is first.
    holders: LinkedHashMap<Holder, HashMap<String, StoredArmy>>,
    bytes: usize,
}

impl Kept {
    fn remove(&mut self, holder: Holder) {
        let lists = self.holders.remove(&holder).unwrap_or_default();
        self.bytes -= lists.values().map(|list| list.bytes).sum::<usize>();
    }
}

impl ArmyCache {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, holder: Holder, name: &str, revision: i64) -> Option<StoredArmy> {
        self.kept().holders.to_back(&holder)?.get(name).filter(|list| list.revision == revision).cloned()
    }

    pub fn put(&self, holder: Holder, name: &str, list: StoredArmy) {
        let mut kept = self.kept();
        kept.bytes += list.bytes;
        let old = kept.holders.entry(holder).or_insert_with(HashMap::new).insert(name.to_owned(), list);
        kept.bytes -= old.map_or(0, |old| old.bytes);
        while kept.bytes > MOST_BYTES_KEPT
            && let Some((&oldest, _)) = kept.holders.front()
        {
            kept.remove(oldest);
        }
    }

    pub fn forget(&self, holder: Holder) {
        self.kept().remove(holder);
    }
}
