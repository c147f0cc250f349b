//! Settings, from the environment or else from `.env` in the current folder.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::SocketAddr;

const DEFAULT_DATABASE: &str = "sqlite://dicewise.db";

/// No message quotes the file, since any line of it may hold the token.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("Cannot read .env: {0}.")]
    Unreadable(std::io::Error),
    #[error(".env is not UTF-8 or UTF-16 text; save it as UTF-8.")]
    NotText,
    #[error("Line {0} of .env is not NAME=value; put quotes around a value with spaces, and # before a comment.")]
    BadLine(usize),
    #[error("{0} has two different values in .env; keep one.")]
    Twice(String),
    #[error(
        "DISCORD_TOKEN is not set: put the bot's token in the environment or in .env, or try `dicewise odds 2d6`, which needs none."
    )]
    NoToken,
    #[error(
        "DISCORD_TOKEN holds a space or another character that no token has; copy it again from Discord's developer portal."
    )]
    BadToken,
    #[error("HEALTH_ADDRESS is not an IP address and a port; write it as in 127.0.0.1:8080.")]
    BadHealthAddress,
    #[error("{0} is not a web address; write it as in http://127.0.0.1:3000.")]
    BadAddress(&'static str),
}

pub struct Settings {
    file: BTreeMap<String, String>,
}

impl Settings {
    pub fn load() -> Result<Self, SettingsError> {
        match std::fs::read(".env") {
            Ok(bytes) => Self::parse(&bytes),
            // A folder of that name is most likely a Python environment.
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::IsADirectory) => Self::parse(b""),
            Err(error) => Err(SettingsError::Unreadable(error)),
        }
    }

    fn parse(bytes: &[u8]) -> Result<Self, SettingsError> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            return Err(SettingsError::NotText);
        }
        let text = text.replace("\r\n", "\n");
        let mut file = BTreeMap::new();
        for (index, line) in text.split(['\n', '\r']).enumerate() {
            for setting in dotenvy::from_read_iter(line.trim().as_bytes()) {
                let (name, value) = setting.map_err(|_| SettingsError::BadLine(index + 1))?;
                if !value.is_empty() && file.insert(name.clone(), value.clone()).is_some_and(|old| old != value) {
                    return Err(SettingsError::Twice(name));
                }
            }
        }
        Ok(Self { file })
    }

    /// An empty value counts as none.
    fn get(&self, name: &str) -> Option<String> {
        let values = [std::env::var(name).ok(), self.file.get(name).cloned()];
        values.into_iter().flatten().map(|value| value.trim().to_owned()).find(|value| !value.is_empty())
    }

    pub fn token(&self) -> Result<String, SettingsError> {
        let token = self.get("DISCORD_TOKEN").ok_or(SettingsError::NoToken)?;
        let token = token.strip_prefix("Bot ").unwrap_or(&token);
        let sound = token.bytes().all(|byte| byte.is_ascii_graphic());
        sound.then(|| token.to_owned()).ok_or(SettingsError::BadToken)
    }

    pub fn database_url(&self) -> String {
        self.get("DATABASE_URL").unwrap_or_else(|| DEFAULT_DATABASE.to_owned())
    }

    fn web_address(&self, name: &'static str) -> Result<Option<String>, SettingsError> {
        match self.get(name) {
            Some(base) if !base.starts_with("http://") && !base.starts_with("https://") => {
                Err(SettingsError::BadAddress(name))
            }
            base => Ok(base),
        }
    }

    pub fn api_base(&self) -> Result<Option<String>, SettingsError> {
        self.web_address("DISCORD_API_BASE")
    }

    pub fn catalogue_base(&self) -> Result<Option<String>, SettingsError> {
        self.web_address("CATALOGUE_BASE")
    }

    /// The names of those that the bot keeps current.
    pub fn catalogues(&self) -> Vec<String> {
        let names = self.get("CATALOGUES").unwrap_or_default();
        names.split([',', ' ']).filter(|name| !name.is_empty()).map(str::to_owned).collect()
    }

    pub fn health_address(&self) -> Result<Option<SocketAddr>, SettingsError> {
        self.get("HEALTH_ADDRESS").map(|address| address.parse().or(Err(SettingsError::BadHealthAddress))).transpose()
    }

    pub fn log_filter(&self) -> String {
        self.get("RUST_LOG").unwrap_or_else(|| "warn,dicewise=info".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_alike_however_it_was_saved() {
        let utf16: Vec<u8> = "\u{FEFF}A=1\r\nB=two\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let files = [
            &b"A=1\nB=two"[..],
            b"\xEF\xBB\xBFA=1\r\n\r\nB=\"two\"\r\n",
            b"# note\r export A = 1 \rB='two' # too",
            &utf16,
        ];
        for file in files {
            let settings: Vec<_> =
                Settings::parse(file).unwrap().file.into_iter().map(|(name, value)| name + &value).collect();
            assert_eq!(settings, ["A1", "Btwo"]);
        }
    }

    #[test]
    fn a_file_in_another_encoding_is_refused() {
        assert!(matches!(Settings::parse(b"DATABASE_URL=caf\xE9.db"), Err(SettingsError::NotText)));
    }

    #[test]
    fn a_bad_line_is_named_by_number_and_never_quoted() {
        let message = Settings::parse(b"A=1\nDISCORD_TOKEN: secret").err().unwrap().to_string();
        assert!(message.starts_with("Line 2 of .env") && !message.contains("secret"), "{message}");
    }
}
