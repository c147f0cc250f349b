//! A release's database, kept as SQL so that it can be read and compared.

use std::path::Path;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, Connection, SqliteConnection};

use super::{DATABASE, Release};

/// A roll waits for only a day, so the restored ones start theirs afresh.
const REVIVE_ROLLS: &str =
    "UPDATE live_rolls SET touched_at = unixepoch();\nUPDATE roll_log SET rolled_at = unixepoch();\n";

pub async fn dump(mut database: SqliteConnection) -> String {
    let schema = sqlx::query_as("SELECT type, name, sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY rowid");
    let schema: Vec<(String, String, String)> = schema.fetch_all(&mut database).await.unwrap();
    let mut script = String::from("PRAGMA journal_mode = WAL;\nBEGIN;\n");
    for (kind, name, definition) in schema {
        script += &format!("{definition};\n");
        if kind == "table" {
            script += &inserts(&mut database, &name).await;
        }
    }
    script + REVIVE_ROLLS + "COMMIT;\n"
}

async fn inserts(database: &mut SqliteConnection, table: &str) -> String {
    let columns = sqlx::query_scalar("SELECT 'quote(' || name || ')' FROM pragma_table_info(?)").bind(table);
    let columns: Vec<String> = columns.fetch_all(&mut *database).await.unwrap();
    let rows =
        sqlx::query_scalar(AssertSqlSafe(format!("SELECT concat_ws(', ', {}) FROM {table}", columns.join(", "))));
    let rows: Vec<String> = rows.fetch_all(database).await.unwrap();
    rows.iter().map(|row| format!("INSERT INTO {table} VALUES ({row});\n")).collect()
}

/// Makes the release's database in `folder`, where the program looks for it.
pub async fn restore(release: &Release, folder: &Path) {
    let options = SqliteConnectOptions::new().filename(folder.join("dicewise.db")).create_if_missing(true);
    let mut database = SqliteConnection::connect_with(&options).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(release.read(DATABASE))).execute(&mut database).await.unwrap();
    database.close().await.unwrap();
}
