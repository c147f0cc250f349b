//! The terminal's verbs and flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::report;

/// Exact odds, best play and rolls for dice wargames. With no verb, runs the Discord bot.
#[derive(Parser)]
#[command(name = "dicewise", version, disable_help_subcommand = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub verb: Option<Verb>,
    #[command(flatten)]
    pub who: Who,
}

impl Arguments {
    pub fn from_process() -> Self {
        // A space in front keeps `-5d10` and `-d6` from being taken for flags.
        let protect = |argument: OsString| match argument.to_str() {
            Some(text) if text.starts_with('-') && !text.starts_with("--") && !["-", "-h", "-V"].contains(&text) => {
                format!(" {text}").into()
            }
            _ => argument,
        };
        Self::parse_from(std::env::args_os().map(protect))
    }
}

/// Whose presets to use. The terminal has personal ones of its own.
#[derive(Args, Clone, Copy)]
pub struct Who {
    /// Use this Discord server's presets, as one of its managers
    #[arg(long, global = true, value_name = "ID", help_heading = "Presets")]
    pub server: Option<u64>,
    /// Use this Discord user's personal presets
    #[arg(long, global = true, value_name = "ID", help_heading = "Presets")]
    pub user: Option<u64>,
}

#[derive(Args)]
pub struct LineWords {
    /// The line, such as "armada 3 red, 2 blue for accuracy"
    #[arg(required = true, value_name = "LINE")]
    words: Vec<String>,
}

impl LineWords {
    pub fn joined(&self) -> String {
        self.words.iter().map(|word| word.trim()).collect::<Vec<_>>().join(" ")
    }
}

#[derive(ValueEnum, Clone, Copy)]
pub enum RankBy {
    /// The chance of each line's goal
    Goal,
    /// The mean
    Mean,
    /// The mean per 10 points
    Points,
    /// The goal's chance, or else the mean, from the defender's side
    #[value(alias = "defense")]
    Defence,
}

impl From<RankBy> for report::RankBy {
    fn from(by: RankBy) -> Self {
        match by {
            RankBy::Goal => Self::Goal,
            RankBy::Mean => Self::Mean,
            RankBy::Points => Self::Points,
            RankBy::Defence => Self::Defence,
        }
    }
}

#[derive(ValueEnum, Clone, Copy)]
pub enum Showing {
    /// The share of the target that is destroyed
    Share,
    /// The chance to destroy it
    Kill,
    /// The share times the target's points
    Points,
}

impl From<Showing> for report::matchup::Showing {
    fn from(showing: Showing) -> Self {
        match showing {
            Showing::Share => Self::Share,
            Showing::Kill => Self::Kill,
            Showing::Points => Self::Points,
        }
    }
}

#[derive(ValueEnum, Clone, Copy)]
pub enum PlanBy {
    /// The mean cost of the targets that are destroyed
    Kills,
    /// Each target's cost times the share of it that is lost
    Points,
    /// The chance to destroy every target
    All,
}

impl From<PlanBy> for report::plan::PlanBy {
    fn from(by: PlanBy) -> Self {
        Self::EACH[by as usize]
    }
}

#[derive(Subcommand)]
pub enum Verb {
    /// Run the Discord bot
    Serve,
    /// Copy the database to a new file, even while the bot runs
    Backup { file: PathBuf },
    /// Ask the running bot whether its shards are connected
    Health,
    /// The exact odds of a line, or a table if it has ranges
    Odds {
        #[command(flatten)]
        line: LineWords,
        /// Print JSON with exact fractions
        #[arg(long)]
        json: bool,
        /// Also draw a PNG chart
        #[arg(long, value_name = "FILE")]
        chart: Option<PathBuf>,
        /// Chart the chance of at least each result
        #[arg(long, requires = "chart")]
        at_least: bool,
        /// Rank the game's usual buffs and defences by what each would change
        #[arg(long, conflicts_with_all = ["at_least", "csv"])]
        helps: bool,
        /// Also write the full exact table
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
    },
    /// The best move and what the others cost; before the roll, the plan
    Advise {
        #[command(flatten)]
        line: LineWords,
        /// Print JSON with exact fractions
        #[arg(long)]
        json: bool,
        /// Also draw the decision tree, or the odds where there is none
        #[arg(long, value_name = "FILE")]
        chart: Option<PathBuf>,
    },
    /// Roll a line
    Roll {
        #[command(flatten)]
        line: LineWords,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Roll the same dice each time
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Rank 2 to 24 lines
    Compare {
        /// One line each, or several split by ";"
        #[arg(required = true, value_name = "LINE")]
        lines: Vec<String>,
        /// What to rank by; without it, the first of goal, points and mean that every line has
        #[arg(long)]
        by: Option<RankBy>,
        /// What would follow "vs" in every line; several are split by ";"
        #[arg(long)]
        target: Option<String>,
        /// Print JSON with exact fractions
        #[arg(long)]
        json: bool,
        /// Also draw a PNG chart
        #[arg(long, value_name = "FILE")]
        chart: Option<PathBuf>,
        /// Also write the table
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
    },
    /// Every unit of one side against every unit of another
    Matchup {
        /// The attackers: a list, or units, presets and lines split by ";"
        a: String,
        /// The targets, likewise; without them, the game's stock targets
        b: Option<String>,
        /// Units fight, and do not shoot
        #[arg(long)]
        melee: bool,
        /// What the text and the chart give for each pair
        #[arg(long, default_value = "share")]
        show: Showing,
        /// Print JSON with exact fractions
        #[arg(long)]
        json: bool,
        /// Also draw a PNG heat map
        #[arg(long, value_name = "FILE")]
        chart: Option<PathBuf>,
        /// Also write a row for each pair
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
    },
    /// Who should attack what, and what to do after each result
    Plan {
        /// A list, or units, presets and lines split by ";"; "A vs X or Y" limits what A can reach
        attackers: String,
        /// Likewise
        targets: String,
        /// What to play for
        #[arg(long, default_value = "kills")]
        by: PlanBy,
        /// Units fight, and do not shoot
        #[arg(long)]
        melee: bool,
        /// Print JSON with exact fractions
        #[arg(long)]
        json: bool,
        /// Also draw the plan as a PNG tree
        #[arg(long, value_name = "FILE")]
        chart: Option<PathBuf>,
    },
    /// Saved lines
    #[command(subcommand)]
    Preset(PresetVerb),
    /// Army lists, whose units a line can name
    #[command(subcommand)]
    Army(ArmyVerb),
    /// The community's catalogues, whose units any line can name
    #[command(subcommand)]
    Catalogue(CatalogueVerb),
    /// Words and examples for each game
    Help {
        /// A game, "dice", "presets" or a verb
        topic: Vec<String>,
    },
}

#[derive(Subcommand)]
pub enum PresetVerb {
    /// Save a line, an attack or a target under a name
    Save {
        name: String,
        #[command(flatten)]
        line: LineWords,
    },
    /// Show one preset
    Show { name: String },
    /// List the presets
    List,
    /// Delete one preset
    Delete { name: String },
    /// Write the presets as JSON, to a file or standard output
    Export { file: Option<PathBuf> },
    /// Add the presets of an exported file: all of them, or none
    Import { file: PathBuf },
    /// Keep changes to a server's presets to its managers
    Lock {
        /// Unlock them instead
        #[arg(long)]
        off: bool,
    },
    /// Delete everything stored about the user
    Forget,
}

#[derive(Subcommand)]
pub enum ArmyVerb {
    /// Store the list that a builder exports
    Import {
        file: PathBuf,
        /// What to call it; a list of that name is replaced
        #[arg(long)]
        name: Option<String>,
    },
    /// List the army lists
    List,
    /// Show a list's units, with their stats and what is not applied
    Show {
        name: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Give a unit or a whole list words, a switch or a leader, once and for all
    Adjust {
        unit: String,
        /// Words of a line, an ability, or "led by" a unit; "clear" takes them off
        #[arg(required = true)]
        words: Vec<String>,
    },
    /// Delete a list
    Delete { name: String },
    /// Write a list as JSON, to a file or standard output
    Export { name: String, file: Option<PathBuf> },
}

#[derive(Subcommand)]
pub enum CatalogueVerb {
    /// Store the catalogue that a folder or a zip holds
    Load { path: PathBuf },
    /// Download and store catalogues: those that are named, or else those of CATALOGUES, or else all
    Update { names: Vec<String> },
    /// List the catalogues, loaded or not
    List,
    /// Delete a catalogue; lists keep the stats that they took from it
    Remove { name: String },
}

impl Verb {
    pub fn wants_json(&self) -> bool {
        matches!(
            self,
            Self::Odds { json: true, .. }
                | Self::Advise { json: true, .. }
                | Self::Roll { json: true, .. }
                | Self::Compare { json: true, .. }
                | Self::Matchup { json: true, .. }
                | Self::Plan { json: true, .. }
                | Self::Army(ArmyVerb::Show { json: true, .. })
        )
    }
}
