//! The Discord front end: interactions in, replies out.

mod answers;
mod api;
mod ask;
mod bot;
mod buttons;
mod cache;
mod clicks;
mod commands;
mod connect;
mod download;
mod emojis;
mod events;
mod gateway;
mod health;
mod housekeeping;
mod leagues;
mod menus;
mod modals;
mod offers;
mod quota;
mod quotes;
mod recent;
mod registration;
mod reply;
mod request;
mod responder;
mod retry;
mod rolls;
mod roster;
mod salvage;
mod stamp;
mod workers;

pub use self::connect::{ServeError, serve};
pub use self::gateway::close_listener;
