//! Catalogues of made-up units in BSData's JSON, and a stand-in for the server that they are downloaded from.

use std::collections::VecDeque;
use std::io::{Cursor, Write};
use std::sync::{Arc, Mutex, MutexGuard};

use axum::Router;
use axum::extract::State;
use axum::http::header::{ETAG, IF_NONE_MATCH, LOCATION, RETRY_AFTER};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub const TENTH: &str = "sys-352e-adc2-7639-d6a9";
pub const ELEVENTH: &str = "sys-352e-adc2-7639-d610";
pub const SIGMAR: &str = "e51d-b1a3-75fc-dc3g";
pub const KILL_TEAM: &str = "c521-ad27-44df-f959";
pub const BLOOD_BOWL: &str = "sys-783d-8aac-9dfc-917b";

pub fn profile(name: &str, kind: &str, stats: &[(&str, &str)]) -> Value {
    let stats: Vec<Value> = stats.iter().map(|(name, text)| json!({"name": name, "$text": text})).collect();
    json!({"name": name, "typeName": kind, "characteristics": stats})
}

/// One that its parent has so many of, at the least and at the most. Its name is its id.
pub fn entry(name: &str, kind: &str, [least, most]: [u32; 2], profiles: &[Value], children: &[Value]) -> Value {
    let limit = |kind, value| json!({"id": format!("{name} {kind}"), "type": kind, "value": value, "field": "selections", "scope": "parent"});
    let constraints = [limit("min", least), limit("max", most)];
    json!({"id": name, "name": name, "type": kind, "constraints": constraints, "profiles": profiles, "selectionEntries": children})
}

pub fn costing(points: u32, keywords: &[&str], mut entry: Value) -> Value {
    entry["costs"] = json!([{"name": "pts", "value": points}]);
    entry["categoryLinks"] = keywords.iter().map(|name| json!({"name": name, "targetId": name})).collect();
    entry
}

/// One file of the game system with the id `system`.
pub fn file(system: &str, faction: &str, units: &[Value]) -> String {
    let costs = json!([{"id": "points", "name": "pts"}]);
    json!({"catalogue": {"id": faction, "name": faction, "gameSystemId": system, "costTypes": costs, "selectionEntries": units}}).to_string()
}

/// Each file is a name and a text. They are in a folder, as in a repository's archive.
pub fn zipped<Name: AsRef<str>, Text: AsRef<str>>(files: &[(Name, Text)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(format!("repository-main/{}", name.as_ref()), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_ref().as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[derive(Default)]
pub struct Archives {
    /// The one archive that it has, whatever is asked for.
    pub zip: Vec<u8>,
    /// The statuses of its next answers.
    pub faults: VecDeque<u16>,
    /// The path and the status of each answer.
    pub served: Vec<(String, u16)>,
}

/// It redirects each request to a second path, as GitHub does to a second host.
pub struct Host {
    pub base: String,
    archives: Arc<Mutex<Archives>>,
}

impl Host {
    pub async fn start(zip: Vec<u8>) -> Self {
        let archives = Arc::new(Mutex::new(Archives { zip, ..Archives::default() }));
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let base = format!("http://{}", listener.local_addr().unwrap());
        let routes = Router::new().fallback(serve).with_state(archives.clone());
        tokio::spawn(async move { axum::serve(listener, routes).await });
        Self { base, archives }
    }

    pub fn archives(&self) -> MutexGuard<'_, Archives> {
        self.archives.lock().unwrap()
    }
}

async fn serve(State(archives): State<Arc<Mutex<Archives>>>, uri: Uri, headers: HeaderMap) -> Response {
    let mut archives = archives.lock().unwrap();
    let etag = format!("\"{}\"", archives.zip.len());
    let response = if let Some(status) = archives.faults.pop_front() {
        let wait = (status == 429).then_some([(RETRY_AFTER, "1")]);
        (StatusCode::from_u16(status).unwrap(), wait, ()).into_response()
    } else if !uri.path().starts_with("/codeload") {
        (StatusCode::FOUND, [(LOCATION, format!("/codeload{}", uri.path()))]).into_response()
    } else if headers.get(IF_NONE_MATCH).is_some_and(|known| *known == etag) {
        StatusCode::NOT_MODIFIED.into_response()
    } else {
        ([(ETAG, etag)], archives.zip.clone()).into_response()
    };
    archives.served.push((uri.path().to_owned(), response.status().as_u16()));
    response
}
