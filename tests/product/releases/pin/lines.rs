//! The lines to pin: the cases, the manual's examples, and lines made from each word that the manual lists.

use std::collections::HashSet;
use std::fs;

use crate::releases::terminal::{Program, Run};
use crate::releases::{LINES, PROJECT, Release};
use crate::terminal::{arguments_of, commands_on, manual};

/// A page of the manual, and an attack and a target of its game to which its words are added.
const SETTINGS: [(&str, &str, &str); 16] = [
    ("armada", "armada 1.5 1 red, 1 blue, 1 black", "brace"),
    ("armada", "armada 1.0 1 red, 1 blue, 1 black", "redirect, shields 1, hull 3"),
    ("xwing", "xwing 2e 3 dice, focus", "2 dice, 3 hull"),
    ("xwing", "xwing 1e 2 dice, lock", "1 die, evade"),
    ("warhammer", "40k 11e A4 BS3+ S5 AP-1 D2", "T4 Sv3+ W3, 3 models"),
    ("warhammer", "40k 10e A3 WS3+ S4", "T5 Sv4+ W2"),
    ("warmachine", "warmachine mk4 mat 6, pow 12, focus 1", "def 13, arm 16, 8 boxes"),
    ("warmachine", "warmachine mk3 rat 6, pow 12", "def 12, arm 15"),
    ("dba", "dba 3.0 spears", "warband"),
    ("dba", "dba 2.2 bows", "knights"),
    ("heroscape", "heroscape 3 attack, 3 defence, 2 life", "2 attack, 3 defence, 3 life"),
    ("sigmar", "sigmar 4e 4 attacks, hit 3+, wound 4+", "save 4+, health 2, 3 models"),
    ("killteam", "killteam 3 attacks, hit 3+, damage 3/4", "save 4+, 8 wounds"),
    ("killteam", "killteam fight, 2 attacks, hit 3+, damage 3/4, 7 wounds", "2 attacks, hit 4+, damage 2/3, 7 wounds"),
    ("legion", "legion 1 red, 2 black", "red defence, 3 minis"),
    ("bloodbowl", "bloodbowl dodge 3+, 1 reroll then 2d block", "av 9+"),
];

/// What the other sources leave out: chains, repeats, costs, labels, ranges and a phone's characters.
const FURTHER_LINES: &str = include_str!("lines.txt");

/// The odds of each line that the program answers and no earlier release has pinned, and rolls of some.
pub fn runs(program: &Program, earlier: &[Release]) -> Vec<Run> {
    let mut lines = case_lines();
    lines.extend(FURTHER_LINES.lines().map(str::to_owned));
    lines.extend(word_lists("dice").into_iter().flat_map(|(_, words)| words));
    for (page, attack, target) in SETTINGS {
        lines.extend(generated_lines(program, page, attack, target));
    }

    let mut commands = documented();
    commands.extend(lines.iter().map(|line| owned(&["odds", line, "--json"])));
    for line in FURTHER_LINES.lines() {
        let seed = line.bytes().map(u64::from).sum::<u64>().to_string();
        commands.push(owned(&["roll", line, "--json", "--seed", &seed]));
    }
    let pinned = earlier.iter().flat_map(|release| release.read_rows::<Run>(LINES));
    let mut seen: HashSet<Vec<String>> = pinned.map(|run| run.arguments).collect();
    commands.retain(|arguments| seen.insert(arguments.clone()));
    let answered = |arguments: Vec<String>| Some(Run { meaning: program.meaning(&arguments).ok()?, arguments });
    commands.into_iter().filter_map(answered).collect()
}

pub fn owned(arguments: &[&str]) -> Vec<String> {
    arguments.iter().map(|&argument| argument.to_owned()).collect()
}

fn case_lines() -> Vec<String> {
    let mut files: Vec<_> =
        fs::read_dir(format!("{PROJECT}/tests/cases")).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    let mut lines = Vec::new();
    for file in files {
        let table = fs::read_to_string(file).unwrap();
        lines.extend(table.lines().skip(1).filter_map(|row| Some(row.split_once('\t')?.0.to_owned())));
    }
    lines
}

fn documented() -> Vec<Vec<String>> {
    let mut commands = Vec::new();
    for (command, _) in manual().iter().flat_map(|page| commands_on(page)) {
        let mut arguments = arguments_of(&command);
        if ["odds", "advise", "compare", "matchup"].contains(&arguments[0]) {
            arguments.retain(|&argument| argument != "--json");
            arguments.push("--json");
            commands.push(owned(&arguments));
        }
    }
    commands.sort();
    commands
}

/// The heading and the words of each table under a page's "Words".
fn word_lists(page: &str) -> Vec<(String, Vec<String>)> {
    let page = fs::read_to_string(format!("{PROJECT}/docs/{page}.md")).unwrap();
    let mut lists = Vec::new();
    let section = page.split("\n## ").find(|section| section.starts_with("Words")).unwrap();
    for table in section.split("\n\n").filter(|block| block.starts_with('|')) {
        let words = table.lines().filter_map(|row| Some(row.strip_prefix("| `")?.split_once('`')?.0.to_owned()));
        lists.push((table.lines().next().unwrap().to_owned(), words.collect()));
    }
    lists
}

/// One line for each word of an attack. The words of the target take turns beside them, as do the goals on every
/// other line. Where the program refuses the mixture, a plainer one stands in.
fn generated_lines(program: &Program, page: &str, attack: &str, target: &str) -> Vec<String> {
    let lists = word_lists(page);
    let list = |heading: &str| lists.iter().find(|(title, _)| title.contains(heading)).map(|(_, words)| words);
    let attack_words = &lists[0].1;
    let mut target_words = list("Target").unwrap_or(attack_words).iter().rev().cycle();
    let mut goals = list("Goals").unwrap().iter().cycle();
    let has_edition = !["heroscape", "killteam", "legion", "bloodbowl"].contains(&page);
    let game_and_edition = attack.split(' ').take(1 + usize::from(has_edition)).collect::<Vec<_>>().join(" ");

    let mut lines = Vec::new();
    for (index, word) in attack_words.iter().enumerate() {
        let defence = target_words.next().unwrap();
        let goal = if index % 2 == 1 { format!(" for {}", goals.next().unwrap()) } else { String::new() };
        let mut mixtures = Vec::new();
        for goal in [goal.as_str(), ""] {
            for target in [&format!("{target}, {defence}"), defence, target] {
                mixtures.push(format!("{attack}, {word} vs {target}{goal}"));
                mixtures.push(format!("{game_and_edition} {word} vs {target}{goal}"));
            }
        }
        lines.extend(mixtures.into_iter().find(|line| program.meaning(&owned(&["odds", line])).is_ok()));
    }
    lines
}
