//! The real binary, run against the stand-in with a database of its own.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;
use tokio::process::Child;

use super::{Discord, GIVE_UP, TOKEN};

/// The program in `folder` with an empty environment, so that it finds no real token or proxy.
pub fn program(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dicewise"));
    command.env_clear().current_dir(folder);
    command
}

pub struct Bot {
    discord: Discord,
    pub folder: TempDir,
    /// Further settings, for the next start.
    pub settings: Vec<(&'static str, String)>,
    process: Option<Child>,
}

impl Bot {
    pub async fn start() -> Self {
        let mut bot = Self::stopped().await;
        bot.launch().await;
        bot
    }

    pub async fn stopped() -> Self {
        Self { discord: Discord::start().await, folder: TempDir::new().unwrap(), settings: Vec::new(), process: None }
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("dicewise.db")
    }

    /// Opens the database as another program would.
    pub async fn open_database(&self) -> SqliteConnection {
        SqliteConnection::connect(self.database().to_str().unwrap()).await.unwrap()
    }

    /// Runs a verb with the bot's settings, and returns what it printed, as an error if it failed.
    pub async fn verb(&self, arguments: &[&str]) -> Result<String, String> {
        let output = tokio::process::Command::from(self.command()).args(arguments).output().await.unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() { Ok(stdout) } else { Err(stderr) }
    }

    pub async fn until_logged(&self, text: &str) {
        self.until(text, |_| self.log().contains(text)).await;
    }

    pub fn command(&self) -> Command {
        let mut command = program(self.folder.path());
        command.env("DISCORD_TOKEN", TOKEN).env("DISCORD_API_BASE", self.base()).envs(self.settings.clone());
        command
    }

    /// Starts the process, and waits until every shard is connected.
    pub async fn launch(&mut self) {
        self.launch_as(self.command()).await;
    }

    /// As [`Self::launch`], with the bot's folder and settings given to another program that becomes the bot.
    pub async fn launch_through(&mut self, program: impl AsRef<OsStr>, arguments: &[&str]) {
        let (usual, mut command) = (self.command(), Command::new(program));
        let settings = usual.get_envs().filter_map(|(name, value)| Some((name, value?)));
        command.args(arguments).env_clear().envs(settings).current_dir(self.folder.path());
        self.launch_as(command).await;
    }

    async fn launch_as(&mut self, command: Command) {
        self.state().forget_sessions();
        let log = File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        let mut process = tokio::process::Command::from(command).stderr(log).kill_on_drop(true).spawn().unwrap();
        let connected = self.until("the bot to connect", |state| {
            assert_eq!(process.try_wait().unwrap(), None, "{}", self.log());
            state.is_connected()
        });
        connected.await;
        self.process = Some(process);
    }

    pub fn pid(&self) -> u32 {
        self.process.as_ref().and_then(Child::id).expect("the bot is running")
    }

    /// Sends a signal such as `TERM`, and waits for the process to end.
    pub async fn stop(&mut self, signal: &str) -> ExitStatus {
        assert!(Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", self.pid())).status().unwrap().success());
        self.exit().await
    }

    /// Waits for the process to end by itself.
    pub async fn exit(&mut self) -> ExitStatus {
        let mut process = self.process.take().expect("the bot is running");
        tokio::time::timeout(GIVE_UP, process.wait()).await.expect("the bot never exited").unwrap()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }
}

impl Deref for Bot {
    type Target = Discord;

    fn deref(&self) -> &Discord {
        &self.discord
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The bot's log:\n{}", self.log());
        }
    }
}
