//! Catalogues of units. Each is one row, so a load is all or nothing, and is read into memory once.

use std::sync::Arc;

use super::database::Store;
use super::error::StoreError;
use crate::units::catalogue::Catalogue;

/// What is known of a catalogue's last download.
pub struct Download {
    pub etag: Option<String>,
    pub seconds_ago: i64,
}

impl Store {
    /// By name.
    pub async fn catalogues(&self) -> Result<Vec<Arc<Catalogue>>, StoreError> {
        let query = sqlx::query_scalar("SELECT revision FROM catalogues ORDER BY name");
        let revisions: Vec<i64> = query.fetch_all(&self.readers).await?;
        let mut kept = self.catalogues.lock().await;
        let mut current = Vec::new();
        for revision in revisions {
            if let Some(known) = kept.iter().find(|known| known.revision == revision) {
                current.push(known.clone());
                continue;
            }
            let query = sqlx::query_as("SELECT contents, packed FROM catalogues WHERE revision = ?");
            let row: Option<(String, Vec<u8>)> = query.bind(revision).fetch_optional(&self.readers).await?;
            // It has just been replaced, so the copy in memory serves once more.
            let Some((contents, packed)) = row else { return Ok(kept.clone()) };
            let contents = serde_json::from_str(&contents).map_err(|_| StoreError::Corrupt)?;
            current.push(Arc::new(Catalogue::new(contents, packed, revision)));
        }
        kept.clone_from(&current);
        Ok(current)
    }

    /// Replaces any that has its name.
    pub async fn put_catalogue(
        &self,
        mut catalogue: Catalogue,
        etag: Option<String>,
    ) -> Result<Arc<Catalogue>, StoreError> {
        catalogue.revision = rand::random();
        let contents = serde_json::to_string(&catalogue.contents).expect("strings and numbers always serialise");
        let catalogue = Arc::new(catalogue);
        let query = sqlx::query("INSERT OR REPLACE INTO catalogues VALUES (?, ?, unixepoch(), ?, ?, ?)");
        let query = query.bind(&catalogue.contents.name).bind(catalogue.revision).bind(etag).bind(contents);
        query.bind(&catalogue.packed).execute(&self.writer).await?;
        self.catalogues.lock().await.push(catalogue.clone());
        self.empty_log().await;
        Ok(catalogue)
    }

    pub async fn last_download(&self, name: &str) -> Result<Option<Download>, StoreError> {
        let query = sqlx::query_as("SELECT etag, unixepoch() - checked_at FROM catalogues WHERE name = ?");
        let row = query.bind(name).fetch_optional(&self.readers).await?;
        Ok(row.map(|(etag, seconds_ago)| Download { etag, seconds_ago }))
    }

    pub async fn note_catalogue_is_current(&self, name: &str) -> Result<(), StoreError> {
        sqlx::query("UPDATE catalogues SET checked_at = unixepoch() WHERE name = ?")
            .bind(name)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// Says whether there was one.
    pub async fn remove_catalogue(&self, name: &str) -> Result<bool, StoreError> {
        let removed = sqlx::query("DELETE FROM catalogues WHERE name = ?").bind(name).execute(&self.writer).await?;
        Ok(removed.rows_affected() > 0)
    }
}
