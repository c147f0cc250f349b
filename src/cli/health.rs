//! `dicewise health`: asks a running bot's health check, so that an image needs no HTTP client.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use super::failure::{CliError, Unhealthy};
use super::output::print;
use crate::settings::Settings;

const PATIENCE: Duration = Duration::from_secs(3);
const MOST_RESPONSE_BYTES: u64 = 4 << 10;

pub fn run() -> Result<(), CliError> {
    let mut address = Settings::load()?.health_address()?.ok_or(Unhealthy::Off)?;
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    let (head, report) = fetch(address).map_err(|error| Unhealthy::Silent(address, error))?;
    if head.starts_with("HTTP/1.1 200") { print(&report.into()) } else { Err(Unhealthy::Reported(report).into()) }
}

/// The response's head and body.
fn fetch(address: SocketAddr) -> io::Result<(String, String)> {
    let (mut stream, mut response) = (TcpStream::connect_timeout(&address, PATIENCE)?, String::new());
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET / HTTP/1.0\r\n\r\n")?;
    stream.take(MOST_RESPONSE_BYTES).read_to_string(&mut response)?;
    let (head, body) = response.split_once("\r\n\r\n").ok_or_else(|| io::Error::other("the reply is not HTTP"))?;
    Ok((head.to_owned(), body.trim().to_owned()))
}
