//! The same verbs from a terminal.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::assert_has;
use super::catalogues::FOLDER;
use super::stand_in::program;

pub struct Terminal(pub TempDir);

impl Terminal {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Standard output, or else the status and standard error.
    pub fn try_run(&self, arguments: &[&str]) -> Result<String, (i32, String)> {
        let output = program(self.0.path()).args(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() { Ok(stdout) } else { Err((output.status.code().unwrap(), stderr)) }
    }

    pub fn run(&self, arguments: &[&str]) -> String {
        self.try_run(arguments).unwrap_or_else(|(_, message)| panic!("{arguments:?}: {message}"))
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(&[arguments, &["--json"]].concat())).unwrap()
    }
}

#[test]
fn a_question_needs_no_token_and_leaves_no_file() {
    let terminal = Terminal::new();
    let odds = terminal.json(&["odds", "-d2", "for", "=-1"]);
    assert_eq!(
        (&odds["mean"], &odds["goal"], &odds["distribution"]),
        (&json!("-3/2"), &json!("1/2"), &json!({"-2": "1/2", "-1": "1/2"}))
    );
    let (status, message) = terminal.try_run(&["odds", "banana"]).unwrap_err();
    assert!(status == 2 && message.starts_with("I do not know `banana`.\nbanana\n^^^^^^\n"), "{message}");
    assert_has(&terminal.run(&["help", "Armada"]), "3 red");
    assert_eq!(fs::read_dir(terminal.0.path()).unwrap().count(), 0);
}

#[test]
fn charts_and_tables_go_to_files() {
    let terminal = Terminal::new();
    terminal.run(&["odds", "2d6", "--chart", "a.png", "--at-least", "--csv", "a.csv"]);
    let ranking = terminal.json(&["compare", "d6", "d8; d4", "--chart", "b.png"]);
    assert_eq!(
        ranking["ranking"][0],
        json!({"place": 1, "index": 1, "name": "d8", "value": "9/2", "gain": "1", "gain_per_point": null})
    );
    for (file, start) in [("a.png", &b"\x89PNG"[..]), ("b.png", b"\x89PNG"), ("a.csv", b"outcome,")] {
        assert!(fs::read(terminal.0.path().join(file)).unwrap().starts_with(start));
    }
    assert_eq!(terminal.try_run(&["odds", "d6", "--chart", "nowhere/a.png"]).unwrap_err().0, 1);
}

#[test]
fn a_seed_repeats_a_roll() {
    let terminal = Terminal::new();
    let roll = |seed: &str| terminal.json(&["roll", "20d100", "--seed", seed]);
    assert_eq!(roll("1"), roll("1"));
    assert_ne!(roll("1"), roll("2"));
    assert_ne!(terminal.run(&["roll", "20d100"]), terminal.run(&["roll", "20d100"]));
}

#[test]
fn presets_are_kept_where_the_settings_say() {
    let terminal = Terminal::new();
    fs::write(terminal.0.path().join(".env"), "DATABASE_URL=sqlite://mine.db\n").unwrap();
    terminal.run(&["preset", "save", "pair", "2d6"]);
    assert!(terminal.0.path().join("mine.db").exists());
    terminal.run(&["preset", "export", "all.json"]);
    terminal.run(&["preset", "forget"]);
    assert_eq!(terminal.try_run(&["odds", "$pair"]).unwrap_err().0, 2);
    terminal.run(&["preset", "import", "all.json", "--server", "5"]);
    assert_eq!(terminal.json(&["odds", "pair", "--server", "5"])["mean"], "7");
    assert_has(&terminal.run(&["preset", "list"]), "no presets yet");
}

/// The text of the README, and of each page of the manual.
pub fn manual() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages =
        fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    let pages = pages.filter(|path| path.extension().is_some_and(|end| end == "md"));
    pages.map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// Each `$ dicewise …` on a page, with the output shown under it.
pub fn commands_on(page: &str) -> Vec<(String, String)> {
    let blocks = page.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
    let commands =
        blocks.flat_map(|block| block.split("$ dicewise ").skip(1)).filter_map(|command| command.split_once('\n'));
    commands.map(|(command, output)| (command.to_owned(), output.to_owned())).collect()
}

/// Splits a command as a shell does, minding single quotes only.
pub fn arguments_of(command: &str) -> Vec<&str> {
    let parts = command.split('\'').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

/// A `…` in the manual stands for anything left out. Each page starts with nothing stored.
#[test]
fn the_manuals_commands_print_what_it_shows() {
    let mut wrong = Vec::new();
    for page in manual() {
        let terminal = Terminal::new();
        fs::write(terminal.0.path().join("patrol.ros"), include_bytes!("../lists/patrol.ros")).unwrap();
        fs::write(terminal.0.path().join("watch.json"), include_bytes!("../lists/watch.json")).unwrap();
        fs::write(terminal.0.path().join("tide.txt"), include_bytes!("../lists/tide.txt")).unwrap();
        let catalogue = terminal.0.path().join("catalogue");
        fs::create_dir(&catalogue).unwrap();
        for file in fs::read_dir(FOLDER).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), catalogue.join(file.file_name())).unwrap();
        }
        for (command, shown) in commands_on(&page) {
            let printed = terminal.run(&arguments_of(&command));
            let mut pieces = shown.split('…').map(str::trim);
            if pieces.try_fold(printed.as_str(), |rest, piece| Some(rest.split_once(piece)?.1)).is_none() {
                wrong.push(format!("dicewise {command} prints:\n{printed}"));
            }
        }
    }
    assert!(manual().iter().flat_map(|page| commands_on(page)).count() > 50);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The benchmark runs those of `performance.md`, some of which are refused.
#[test]
fn a_line_of_a_game_in_the_manuals_prose_is_answered() {
    let games = ["armada", "xwing", "40k", "warmachine", "dba", "heroscape", "bb", "sigmar", "killteam", "legion"];
    let half_typed = ["40k A10 BS3+", "40k A10 BS3+ S4 vs", "xwing 3 dice vs soont"];
    let (terminal, mut answered) = (Terminal::new(), 0);
    for page in manual().iter().filter(|page| !page.starts_with("# Performance")) {
        let codes = page.split("```").step_by(2).flat_map(|prose| prose.split('`').skip(1).step_by(2));
        let lines = codes.filter(|code| code.split_once(' ').is_some_and(|(first, _)| games.contains(&first)));
        for line in lines.filter(|line| !half_typed.contains(&line.trim())) {
            assert!(!terminal.run(&["odds", line]).is_empty());
            answered += 1;
        }
    }
    assert!(answered > 5);
}

#[test]
fn the_lines_in_the_readmes_slash_commands_are_answered() {
    let commands = include_str!("../../README.md").split('`').filter(|code| code.starts_with('/'));
    let fields = commands.flat_map(|command| command.split(" b:")).filter_map(|part| match part.split_once(':') {
        Some((_, rest)) => rest.rsplit("dice:").next(),
        None => (!part.starts_with('/')).then_some(part),
    });
    let (terminal, lines) = (Terminal::new(), fields.collect::<Vec<_>>());
    assert!(lines.len() > 5);
    for line in lines {
        assert!(!terminal.run(&["odds", line]).is_empty());
    }
}
