//! The terminal: arguments in, a report out.

mod arguments;
mod armies;
mod backup;
mod catalogues;
mod failure;
mod health;
mod output;
mod presets;
mod serve;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::CommandFactory;
use serde::Serialize;
use serde_json::json;

use self::arguments::{Arguments, Verb};
use self::failure::CliError;
use self::output::{print, print_json, write_file, write_picture};
use crate::chart::{self, Picture, View};
use crate::exact::Budget;
use crate::report::{Crosstable, Grid, Length, Ranking, Style, Text, grid_file, table_file};
use crate::service::{self, Answer, Contest, Orders, Pairing, RandomDice, help};

const REFUSED: u8 = 2;
/// A roll longer than this shrinks to counts, as it does in Discord.
const ROLL_CHARS: usize = 8_000;
const TABLE_BYTES: usize = 1 << 30;

/// Runs the `dicewise` program with the process's arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::from_process();
    let wants_json = arguments.verb.as_ref().is_some_and(Verb::wants_json);
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen enough, as `head` does.
        Err(CliError::Io(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            let _ = writeln!(io::stderr(), "{failure}");
            let CliError::Refused(refused) = &failure else { return ExitCode::FAILURE };
            if wants_json {
                let _ = print_json(&json!({"refused": refused.refusal.to_string(), "fixes": refused.fix_lines()}));
            }
            REFUSED.into()
        }
    }
}

fn run(Arguments { verb, who }: Arguments) -> Result<(), CliError> {
    let budget = Budget::request();
    match verb.unwrap_or(Verb::Serve) {
        Verb::Serve => serve::run(),
        Verb::Backup { file } => backup::run(&file),
        Verb::Health => health::run(),
        Verb::Odds { line, json, chart, at_least, helps, csv } => {
            let line = line.joined();
            let library = presets::for_lines(std::slice::from_ref(&line), who)?;
            if helps {
                let helps = service::what_helps(&line, &library, &budget)?;
                return show(&helps, helps.text(Length::Full), json, chart.map(|path| (path, chart::helps(&helps))));
            }
            if let Some(answer) = service::how_many(&line, &library, &budget)? {
                csv.map(|path| write_file(&path, &answer.file().bytes)).transpose()?;
                return show(
                    &answer,
                    answer.text(Length::Full),
                    json,
                    chart.map(|path| (path, chart::how_many(&answer))),
                );
            }
            if let Some(contest) = service::contest_in(&line, &library, &budget)? {
                return show_comparison(service::compare(&contest, &library, &budget)?, json, chart, csv);
            }
            let odds = match service::answer_with_switches(&line, Length::Full, &library, &budget)? {
                Answer::Single(odds) => odds,
                Answer::Table(grid) => return show_table(&grid, json, chart, csv),
            };
            if let Some(path) = chart {
                write_picture(&path, chart::odds(&odds, if at_least { View::AtLeast } else { View::Exactly }))?;
            }
            if let Some(path) = csv {
                write_file(&path, &table_file(&odds, TABLE_BYTES)?.bytes)?;
            }
            if json { print_json(&odds) } else { print(&odds.text()) }
        }
        Verb::Advise { line, json, chart } => {
            let line = line.joined();
            let advice = match service::advise(&line, &presets::for_lines(std::slice::from_ref(&line), who)?, &budget)?
            {
                Answer::Single(advice) => advice,
                Answer::Table(grid) => return show_table(&grid, json, chart, None),
            };
            if let Some(path) = chart {
                let tree = chart::advice(&advice);
                write_picture(&path, tree.unwrap_or_else(|| chart::odds(&advice.odds, View::Exactly)))?;
            }
            if json { print_json(&advice) } else { print(&advice.text(Length::Full)) }
        }
        Verb::Roll { line, json, seed } => {
            let (line, mut dice) = (line.joined(), seed.map_or_else(RandomDice::new, RandomDice::seeded));
            let roll =
                service::roll(&line, &presets::for_lines(std::slice::from_ref(&line), who)?, &mut dice, &budget)?;
            if json { print_json(&roll) } else { print(&roll.text_within(Style::Plain, ROLL_CHARS)) }
        }
        Verb::Compare { lines, by, target, json, chart, csv } => {
            let contest = Contest::new(lines, by.map(Into::into), target);
            let library = presets::for_lines(&contest.texts(), who)?;
            if contest.targets().len() <= 1 {
                return show_comparison(service::compare(&contest, &library, &budget)?, json, chart, csv);
            }
            let table = service::crosstable(&contest, &library, &budget)?;
            csv.map(|path| write_file(&path, &table.file().bytes)).transpose()?;
            show(&table, table.text(), json, chart.and_then(|path| Some((path, chart::crosstable(&table)?))))
        }
        Verb::Matchup { a, b, melee, show: showing, json, chart, csv } => {
            let pairing = Pairing::new(&a, b.as_deref(), melee, showing.into());
            let library = presets::for_lines(&pairing.texts(), who)?;
            let matchup = service::matchup(&pairing, json || csv.is_some(), &library, &budget)?;
            csv.map(|path| write_file(&path, &matchup.file().bytes)).transpose()?;
            let picture = chart.map(|path| (path, chart::matchup(&matchup)));
            show(&matchup, matchup.text_within(Style::Plain, usize::MAX), json, picture)
        }
        Verb::Plan { attackers, targets, by, melee, json, chart } => {
            let orders = Orders::new(&attackers, &targets, by.into(), melee);
            let plan = service::plan(&orders, &presets::for_lines(&orders.texts(), who)?, &budget)?;
            show(&plan, plan.text(), json, chart.map(|path| (path, chart::plan(&plan))))
        }
        Verb::Preset(verb) => presets::run(verb, who),
        Verb::Army(verb) => armies::run(verb, who),
        Verb::Catalogue(verb) => catalogues::run(verb),
        Verb::Help { topic } => {
            let topic = Some(topic.join(" ")).filter(|topic| !topic.is_empty());
            let mut program = Arguments::command();
            match (
                topic.as_deref().map(help::topic).transpose(),
                topic.and_then(|verb| program.find_subcommand_mut(&verb)),
            ) {
                (Ok(topic), _) => help::pages(topic, "dicewise ").iter().try_for_each(print),
                (Err(_), Some(verb)) => Ok(verb.print_long_help()?),
                (Err(refusal), None) => Err(refusal.into()),
            }
        }
    }
}

fn show_comparison(
    answer: Answer<Ranking>,
    json: bool,
    chart: Option<PathBuf>,
    csv: Option<PathBuf>,
) -> Result<(), CliError> {
    let ranking = match answer {
        Answer::Table(grid) => return show_table(&grid, json, chart, csv),
        Answer::Single(ranking) => ranking,
    };
    csv.map(|path| write_file(&path, &Crosstable(vec![ranking.clone()]).file().bytes)).transpose()?;
    show(&ranking, ranking.text(Length::Full), json, chart.map(|path| (path, chart::ranking(&ranking))))
}

/// Writes any picture, and prints the `answer` as JSON or else its `text`.
fn show(answer: &impl Serialize, text: Text, json: bool, picture: Option<(PathBuf, Picture)>) -> Result<(), CliError> {
    picture.map(|(path, picture)| write_picture(&path, picture)).transpose()?;
    if json { print_json(answer) } else { print(&text) }
}

fn show_table(grid: &Grid, json: bool, chart: Option<PathBuf>, csv: Option<PathBuf>) -> Result<(), CliError> {
    if let Some(path) = chart {
        write_picture(&path, chart::grid(grid))?;
    }
    if let Some(path) = csv {
        write_file(&path, &grid_file(grid, TABLE_BYTES).bytes)?;
    }
    if json { print_json(grid) } else { print(&grid.text_within(Style::Plain, usize::MAX)) }
}
