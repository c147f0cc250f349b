//! The HTTP side of the stand-in.

use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::model::{self, EPHEMERAL, Exchange, File, Message, list};
use super::{APPLICATION, Discord, TOKEN, gateway, limits};

/// The type of the command that launches an app's Activity.
const ENTRY_POINT: u64 = 4;

pub fn routes(discord: Discord) -> Router {
    let router =
        Router::new().route("/gateway", get(gateway::accept)).route("/resume", get(gateway::accept)).fallback(handle);
    router.layer(DefaultBodyLimit::max(2 * limits::FILE_BYTES)).with_state(discord)
}

fn error(status: u16, code: u32, message: &str) -> Response {
    let body = json!({"code": code, "message": message, "retry_after": 0.1});
    (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
}

async fn read_body(request: Request) -> Option<(Value, Vec<File>)> {
    let kind = request.headers().get("content-type").and_then(|kind| kind.to_str().ok());
    if !kind.is_some_and(|kind| kind.starts_with("multipart")) {
        let bytes = axum::body::to_bytes(request.into_body(), limits::FILE_BYTES).await.ok()?;
        return Some((serde_json::from_slice(&bytes).unwrap_or_default(), Vec::new()));
    }
    let (mut parts, mut body, mut files) = (Multipart::from_request(request, &()).await.ok()?, Value::Null, Vec::new());
    while let Some(part) = parts.next_field().await.ok()? {
        match part.file_name().map(str::to_owned) {
            Some(name) => files.push(File { name, alt: String::new(), bytes: part.bytes().await.ok()?.to_vec() }),
            None => body = serde_json::from_slice(&part.bytes().await.ok()?).ok()?,
        }
    }
    for (file, listed) in files.iter_mut().zip(list(&body.get("data").unwrap_or(&body)["attachments"])) {
        file.alt = listed["description"].as_str().unwrap_or("").to_owned();
    }
    Some((body, files))
}

async fn handle(State(discord): State<Discord>, request: Request) -> Response {
    let (method, path) = (request.method().to_string(), request.uri().path().to_owned());
    let authorised = request.headers().get("authorization").is_some_and(|given| *given == format!("Bot {TOKEN}"));
    let Some((body, files)) = read_body(request).await else { return error(400, 0, "The request was cut short") };
    let mut state = discord.state();
    if let Some((_, status)) = state.faults.pop_front_if(|(part, _)| path.contains(*part)) {
        return error(status, if status == 404 { 10_062 } else { 0 }, "An injected fault");
    }
    let gateway_url = state.other_gateway.clone().unwrap_or_else(|| format!("ws://{}/gateway", state.address));
    let id = state.id();
    let route: Vec<&str> = path.trim_start_matches("/api/v10").split('/').skip(1).collect();
    let handled = match (method.as_str(), &route[..]) {
        ("GET", ["uploads", id]) => return state.uploads[*id].clone().into_response(),
        ("GET", ["gateway"]) => Ok(json!({"url": gateway_url})),
        (method, ["interactions" | "webhooks", _, token, rest @ ..]) => {
            let Some(exchange) = state.exchanges.get(*token) else { return error(404, 10_062, "Unknown interaction") };
            if rest == ["callback"] && exchange.borrow().receipt_lost {
                return error(400, 40_060, "Interaction has already been acknowledged.");
            }
            let content = body.get("data").unwrap_or(&body)["content"].as_str().unwrap_or("");
            if let Some((_, code)) = state.blocked.filter(|(text, _)| content.contains(text)) {
                if rest == ["callback"] && state.blocking_acknowledges {
                    exchange.send_modify(|exchange| {
                        exchange.acknowledged = Some(exchange.sent.elapsed());
                        exchange.receipt_lost = true;
                    });
                }
                return error(400, code, "The message was blocked");
            }
            let mut handled = Ok(Value::Null);
            exchange.send_modify(|exchange| handled = reply(exchange, (method, rest), id, &body, files));
            if rest == ["callback"] && handled.is_ok() && state.lost_receipts > 0 {
                exchange.send_modify(|exchange| exchange.receipt_lost = true);
                state.lost_receipts -= 1;
                return error(502, 0, "An injected fault");
            }
            handled
        }
        _ if !authorised => return error(401, 0, "401: Unauthorized"),
        ("GET", ["gateway", "bot"]) => {
            let (remaining, wait) = state.out_of_sessions.map_or((1_000, 0), |wait| (0, wait.as_millis()));
            let limit = json!({"total": 1000, "remaining": remaining, "reset_after": wait, "max_concurrency": 1});
            Ok(json!({"url": gateway_url, "shards": state.shards, "session_start_limit": limit}))
        }
        ("GET", ["guilds", id]) => match id.parse() {
            Ok(id) if state.servers.contains(&id) => Ok(model::server(id)),
            _ => return error(404, 10_004, "Unknown Guild"),
        },
        ("GET", ["oauth2", "applications", "@me"]) => Ok(json!({
            "id": APPLICATION, "name": "Dicewise", "description": "", "verify_key": "", "bot_public": true,
            "bot_require_code_grant": false, "owner": model::user(1), "team": state.team,
        })),
        (method, ["applications", APPLICATION, "emojis"]) => {
            let Some(emojis) = &mut state.emojis else { return error(403, 50_001, "Missing Access") };
            let name = body["name"].as_str().unwrap_or("");
            match method {
                "GET" => Ok(
                    json!({"items": Vec::from_iter(emojis.iter().map(|(name, id)| json!({"id": id, "name": name})))}),
                ),
                _ if emojis.insert(name.to_owned(), id.clone()).is_some() => {
                    Err(format!("there is an emoji {name} already"))
                }
                _ => limits::emoji(&body).map(|()| json!({"id": id, "name": name})),
            }
        }
        ("GET", ["applications", APPLICATION, "commands"]) => Ok(state.commands.clone().into()),
        ("PUT", ["applications", APPLICATION, "commands"]) => {
            let has_entry_point = |commands: &[Value]| commands.iter().any(|command| command["type"] == ENTRY_POINT);
            if has_entry_point(&state.commands) && !has_entry_point(list(&body)) {
                return error(400, 50_240, "You cannot remove this app's Entry Point command in a bulk update");
            }
            let is_for_users = |command: &Value| list(&command["integration_types"]).contains(&json!(1));
            if state.user_install_is_off && list(&body).iter().any(is_for_users) {
                return error(400, 50_035, "Invalid Form Body");
            }
            state.commands = list(&body).to_vec();
            limits::commands(&state.commands).map(|()| json!([]))
        }
        _ => Err("no such route".to_owned()),
    };
    match handled {
        Ok(Value::Null) => StatusCode::NO_CONTENT.into_response(),
        Ok(body) => Json(body).into_response(),
        Err(violation) => {
            state.violations.push(format!("{method} {path}: {violation}"));
            state.exchanges.values().for_each(|exchange| {
                exchange.send_modify(|exchange| exchange.finished = Some(exchange.sent.elapsed()))
            });
            error(400, 50_035, &violation)
        }
    }
}

/// Applies one of the bot's requests about an interaction. `id` is for any message that it creates.
fn reply(
    exchange: &mut Exchange,
    route: (&str, &[&str]),
    id: String,
    body: &Value,
    files: Vec<File>,
) -> Result<Value, String> {
    let (age, data) = (exchange.sent.elapsed(), body.get("data").unwrap_or(body));
    let mut blank = Message::new(id, data["flags"].as_u64().unwrap_or(0) & EPHEMERAL != 0);
    blank.origin = exchange.origin.clone();
    let message = match (route, exchange.acknowledged) {
        (("POST", ["callback"]), Some(_)) => return Err("it was already acknowledged".to_owned()),
        (("POST", ["callback"]), None) if age > limits::FIRST_RESPONSE => {
            return Err(format!("the first response took {age:?}"));
        }
        (("POST", ["callback"]), None) => {
            exchange.acknowledged = Some(age);
            let kind = body["type"].as_u64().unwrap_or(0);
            exchange.deferred = matches!(kind, 5 | 6);
            exchange.original = match (exchange.kind, kind) {
                (2 | 3 | 5, 4 | 5) => Some(blank),
                (3 | 5, 6 | 7) => exchange.clicked.clone(),
                // A modal cannot answer a modal.
                (2 | 3, 9) => {
                    (exchange.modal, exchange.finished) = (Some(data.clone()), Some(age));
                    return limits::modal(data).map(|()| Value::Null);
                }
                (4, 8) => {
                    let choices = list(&data["choices"]);
                    exchange.choices =
                        choices.iter().filter_map(|choice| Some(choice["value"].as_str()?.to_owned())).collect();
                    exchange.finished = Some(age);
                    return limits::choices(choices).map(|()| Value::Null);
                }
                _ => return Err(format!("response type {kind} does not fit the interaction")),
            };
            if exchange.deferred {
                return Ok(Value::Null);
            }
            exchange.original.as_mut()
        }
        (_, None) => return Err("it has not been acknowledged".to_owned()),
        (("PATCH", ["messages", "@original"]), _) => exchange.original.as_mut(),
        (("DELETE", ["messages", "@original"]), _) => {
            return exchange.original.take().map(|_| Value::Null).ok_or("no message".to_owned());
        }
        (("POST", []), _) if exchange.original.as_ref().is_some_and(|original| original.content.is_empty()) => {
            return Err("a follow-up cannot stand in for a deferred reply".to_owned());
        }
        (("POST", []), _) => {
            exchange.followups.push(blank);
            exchange.followups.last_mut()
        }
        _ => None,
    };
    let message = message.ok_or("no such route or message")?;
    limits::message(data, &files)?;
    message.edit(data, files);
    // Discord pings nobody for an edit.
    if route.0 == "PATCH" {
        message.pinged.clear();
    }
    let mut echo = message.to_json();
    echo["interaction"] = json!({"id": "1", "type": 2, "name": "odds", "user": exchange.origin["user"]});
    let sent = if route.1 == ["callback"] { Value::Null } else { echo };
    match Some(message.content.clone()).filter(|content| content.starts_with("Working on it")) {
        Some(progress) => exchange.progress.push(progress),
        None => exchange.finished = Some(age),
    }
    Ok(sent)
}
