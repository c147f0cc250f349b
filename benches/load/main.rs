//! The real binary under load, against the stand-in on loopback. `docs/hosting.md` gives the method.

mod catalogues;
#[path = "../../tests/stand_in/mod.rs"]
#[allow(dead_code, unused_imports, reason = "most of it serves the tests")]
mod stand_in;
mod tally;
mod traffic;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use self::stand_in::Bot;
use self::tally::Tally;
use self::traffic::{Command, TYPISTS, Traffic};

const MOST_MEGABYTES: f64 = 150.0;
const SLOWEST_ROLL_IN_A_FLOOD: Duration = Duration::from_millis(300);
/// How long the bot is left idle after the flood.
const REST: Duration = Duration::from_secs(30);
/// How far above its level before the flood memory may then stay. The cache of answers can take 17 of these.
const MOST_MEGABYTES_KEPT: f64 = 50.0;
/// Heavy lines a second, all from one user.
const FLOOD_RATE: u32 = 20;
/// Other people's rolls a second during the flood.
const ROLL_RATE: u32 = 50;
/// Of each person who types.
const KEYSTROKE_RATE: u32 = 4;
const MOST_CLIMBING_STEPS: usize = 16;
/// How long a command is given to finish.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Parser)]
struct Options {
    /// Mixed commands a second in the steady run, and where the climb starts
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    rate: u32,
    /// The length of the steady run
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=3_600))]
    seconds: u32,
    /// The length of the flood; 0 leaves it out
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(..=600))]
    flood_seconds: u32,
    /// How long people type on the server with the most lists; 0 leaves it out
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(..=600))]
    hoard_seconds: u32,
    /// The length of each step of the climb to the highest rate that holds; 0 leaves it out
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(..=600))]
    step_seconds: u32,
    /// Measure catalogues at these multiples of the real size, such as 1,10; 0 leaves them out
    #[arg(long, value_delimiter = ',', default_value = "1", value_parser = clap::value_parser!(u8).range(..=10))]
    catalogues: Vec<u8>,
    /// Measure this build of dicewise instead
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

async fn start(options: &Options) -> Bot {
    launch(Bot::stopped().await, options).await
}

/// An earlier release has no catalogues.
async fn start_with_catalogues(options: &Options) -> Bot {
    let bot = Bot::stopped().await;
    if options.program.is_none() {
        catalogues::stock(&bot, 1).await;
    }
    launch(bot, options).await
}

async fn launch(mut bot: Bot, options: &Options) -> Bot {
    match &options.program {
        Some(program) => bot.launch_through(program.canonicalize().expect("--program names a file"), &[]).await,
        None => bot.launch().await,
    }
    traffic::stock_servers(&bot).await;
    bot
}

/// Sends on a fixed schedule, however the bot is doing, and then waits for the answers.
async fn offer(bot: &Bot, rate: u32, seconds: u32, mut next: impl FnMut() -> Command) -> Tally {
    let (start, mut waiting, mut tally) = (Instant::now(), JoinSet::new(), Tally::default());
    for index in 0..rate * seconds {
        let due = start + Duration::from_secs(index.into()) / rate;
        sleep_until(due).await;
        let (command, discord, lag) = (next(), (*bot).clone(), due.elapsed());
        let exchange = bot.send_slash(command.who, command.name, command.options);
        waiting.spawn(async move { tally::Outcome::of(command.name, lag, &discord.collect(exchange, PATIENCE).await) });
        if (index + 1) % rate == 0 {
            tally.megabytes.extend(megabytes(bot, "VmRSS:"));
        }
    }
    tally.outcomes = waiting.join_all().await;
    tally
}

/// One of the process's memory figures, where Linux's `/proc` has them.
fn megabytes(bot: &Bot, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", bot.pid())).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(field))?.trim().strip_suffix(" kB")?;
    Some(kibibytes.parse::<f64>().ok()? * 1_024.0 / 1e6)
}

/// The processor time that the process has used. Unlike a latency, it changes little on a busy machine.
fn processor_time(bot: &Bot) -> Option<Duration> {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", bot.pid())).ok()?;
    // After the name come eleven other fields, then user and system time in hundredths of a second.
    let ticks = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2).map(|ticks| ticks.parse::<u64>().ok());
    Some(Duration::from_millis(10 * ticks.sum::<Option<u64>>()?))
}

fn verdict(target: &str, met: bool) -> bool {
    println!("  {}: {target}", if met { "met" } else { "MISSED" });
    met
}

fn are_undisturbed(rolls: &Tally) -> bool {
    let target = format!("other people's rolls all answered, with a p99 under {SLOWEST_ROLL_IN_A_FLOOD:?}");
    verdict(&target, rolls.all_answered() && rolls.percentile("roll", 99) < SLOWEST_ROLL_IN_A_FLOOD)
}

async fn steady(options: &Options) -> bool {
    println!("Steady: {} mixed commands a second for {} s", options.rate, options.seconds);
    let bot = start_with_catalogues(options).await;
    let mut traffic = Traffic::new(&bot);
    let before = processor_time(&bot);
    let tally = offer(&bot, options.rate, options.seconds, || traffic.ordinary()).await;
    println!("  {tally}\n  {}\n  {}", tally.latency("roll"), tally.latency("odds"));
    if let Some((before, after)) = before.zip(processor_time(&bot)) {
        println!("  processor time {:.1?} a command", (after - before) / (options.rate * options.seconds));
    }
    let holds = verdict("every command answered, and none acknowledged past 3 s", tally.all_answered());
    let Some(peak) = megabytes(&bot, "VmHWM:") else {
        println!("  memory is measured only on Linux");
        return holds;
    };
    println!("  memory in MB: {}; peak {peak:.0}", tally.memory_over_time());
    holds & verdict(&format!("memory under {MOST_MEGABYTES} MB"), peak < MOST_MEGABYTES)
}

async fn flood(options: &Options) -> bool {
    let seconds = options.flood_seconds;
    println!(
        "Flood: one user sends {FLOOD_RATE} heavy lines a second for {seconds} s, among {ROLL_RATE} rolls a second"
    );
    let bot = start(options).await;
    let (mut flooder, mut others) = (Traffic::new(&bot), Traffic::new(&bot));
    let resting = megabytes(&bot, "VmRSS:");
    let (heavy, rolls) = tokio::join!(
        offer(&bot, FLOOD_RATE, seconds, || flooder.heavy()),
        offer(&bot, ROLL_RATE, seconds, || others.roll_beside_the_flooder()),
    );
    println!("  the flooder: {heavy}\n  the others: {rolls}\n  {}", rolls.latency("roll"));
    let holds = are_undisturbed(&rolls);
    sleep(REST).await;
    let (Some(resting), Some(peak), Some(after)) = (resting, megabytes(&bot, "VmHWM:"), megabytes(&bot, "VmRSS:"))
    else {
        return holds;
    };
    println!("  memory in MB: {resting:.0} before, {peak:.0} at the peak, {after:.0} after {REST:?} of rest");
    let target = format!("memory back within {MOST_MEGABYTES_KEPT} MB of where it was");
    holds & verdict(&target, after - resting < MOST_MEGABYTES_KEPT)
}

/// Says how many keystrokes got suggestions, and how many there were.
async fn type_lines(bot: &Bot, seconds: u32) -> (usize, usize) {
    let (start, rate, mut waiting) = (Instant::now(), TYPISTS * KEYSTROKE_RATE, JoinSet::new());
    for number in 0..rate * seconds {
        sleep_until(start + Duration::from_secs(number.into()) / rate).await;
        let (who, typed) = traffic::keystroke(number);
        let (exchange, discord) = (bot.send_keystroke(who, "odds", "dice", typed), (*bot).clone());
        waiting.spawn(async move { !discord.collect(exchange, PATIENCE).await.choices.is_empty() });
    }
    let helped = waiting.join_all().await;
    (helped.iter().filter(|&&is_helped| is_helped).count(), helped.len())
}

async fn hoard(options: &Options) -> bool {
    let seconds = options.hoard_seconds;
    println!("Hoard: {TYPISTS} people type for {seconds} s among 50 lists of 250 units, while another server rolls");
    let bot = start(options).await;
    let mut others = Traffic::new(&bot);
    traffic::hoard_lists(&bot).await;
    let ((helped, keystrokes), rolls) =
        tokio::join!(type_lines(&bot, seconds), offer(&bot, ROLL_RATE, seconds, || others.roll_on_another_server()));
    println!(
        "  {helped} of {keystrokes} keystrokes got suggestions\n  the others: {rolls}\n  {}",
        rolls.latency("roll")
    );
    let holds = are_undisturbed(&rolls);
    let Some(peak) = megabytes(&bot, "VmHWM:") else { return holds };
    println!("  memory in MB: {peak:.0} at the peak");
    holds & verdict(&format!("memory under {MOST_MEGABYTES} MB"), peak < MOST_MEGABYTES)
}

/// The median time of a roll in a game, with a change that mends its target, once the game has so many entries.
async fn long_game(options: &Options) -> bool {
    println!("A long game: a roll and a change, after 10 entries and after 1,000");
    let (bot, who, mut entries, mut times) = (start(options).await, traffic::player_on(1), 2, Vec::new());
    let turn = async |_| {
        assert!(!bot.slash(who, "roll", json!({"dice": traffic::IN_A_GAME})).await.private);
        assert!(
            !bot.slash(who, "game set", json!({"unit": "$dawn-patrol-2.iron-wardens", "to": "fresh"})).await.private
        );
    };
    for wanted in [10, 1_000] {
        while entries < wanted {
            turn(0).await;
            entries += 2;
        }
        times.push(catalogues::median(turn).await);
        entries += 2 * catalogues::ASKED;
    }
    let start = Instant::now();
    bot.slash(who, "game luck", json!({})).await;
    println!("  {:.2?} and {:.2?}; its report then takes {:.2?}", times[0], times[1], start.elapsed());
    verdict("the long game within a quarter of the short", times[1] < times[0].mul_f64(1.25))
}

async fn climb(options: &Options) {
    println!(
        "Climb: a quarter more at each step of {} s, until a command is lost or a p99 passes 1 s",
        options.step_seconds
    );
    let mut highest = None;
    for rate in
        std::iter::successors(Some(options.rate), |rate| Some(rate + rate.div_ceil(4))).take(MOST_CLIMBING_STEPS)
    {
        let bot = start_with_catalogues(options).await;
        let mut traffic = Traffic::new(&bot);
        let tally = offer(&bot, rate, options.step_seconds, || traffic.ordinary()).await;
        println!("  {rate} a second: {tally}; {}", tally.latency("odds"));
        if !tally.all_answered() || ["roll", "odds"].iter().any(|name| tally.percentile(name, 99).as_secs() >= 1) {
            break;
        }
        highest = Some(rate);
    }
    match highest {
        Some(rate) => println!("  the highest rate that held: {rate} a second"),
        None => println!("  no rate held; try a lower --rate"),
    }
}

/// One thread, so that the stand-in takes at most one core from the bot.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let options = Options::parse();
    let mut met = steady(&options).await;
    if options.program.is_none() {
        met &= long_game(&options).await;
    }
    if options.flood_seconds > 0 {
        met &= flood(&options).await;
    }
    if options.hoard_seconds > 0 {
        met &= hoard(&options).await;
    }
    for &growth in options.catalogues.iter().filter(|growth| **growth > 0) {
        met &= catalogues::run(growth.into()).await;
    }
    if options.step_seconds > 0 {
        climb(&options).await;
    }
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
