//! A line's parts as the separate fields of a game's own command.

use crate::engine::Listing;
use crate::games::GAMES;
use crate::line::Part;
use crate::read::game_named_by;

/// The games that have a command, each with its name.
pub fn games() -> impl Iterator<Item = (&'static str, &'static Listing)> {
    GAMES.into_iter().filter_map(|game| Some((*game.dialect.names.first()?, game)))
}

/// `words` as one `part` of a line, whether or not they open with its keyword or the game's name.
pub(super) fn opened(part: Part, game: &Listing, words: &str) -> String {
    let words = words.trim_start();
    let is_open = match part {
        Part::Attack => game_named_by(words).is_some_and(|(named, ..)| named.dialect == game.dialect),
        _ => words.to_lowercase().starts_with(part.keyword()),
    };
    match part {
        _ if is_open => words.to_owned(),
        Part::Attack => format!("{} {words}", game.dialect.names[0]),
        _ => format!("{}{words}", part.keyword()),
    }
}

/// One `part` of a line that opens with the game's name.
pub(super) fn part_of(part: Part, game: &Listing, line: &str) -> Option<String> {
    let (rest, goal) = line.split_once(" for ").unwrap_or((line, ""));
    let (attack, target) = rest.split_once(" vs ").unwrap_or((rest, ""));
    let part = [attack.strip_prefix(game.dialect.names.first()?)?, target, goal][part as usize].trim();
    (!part.is_empty()).then(|| part.to_owned())
}

/// The line that the attack, target and goal stand for. A label in any of them goes to the end.
pub fn line(game: &Listing, fields: [&str; 3]) -> String {
    let split = fields.map(|field| field.split_once('#').unwrap_or((field, "")));
    let parts = [Part::Attack, Part::Target, Part::Goal].into_iter().zip(split);
    let parts = parts.filter(|(field, (words, _))| *field == Part::Attack || !words.trim().is_empty());
    let labels: Vec<&str> = split.iter().map(|(_, label)| label.trim()).filter(|label| !label.is_empty()).collect();
    let label = (!labels.is_empty()).then(|| format!("# {}", labels.join(" ")));
    parts.map(|(field, (words, _))| opened(field, game, words.trim_end())).chain(label).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_make_the_line_however_they_open() {
        let (_, game) = games().find(|(name, _)| *name == "xwing").unwrap();
        assert_eq!(line(game, ["1e 3 dice", "", " "]), "xwing 1e 3 dice");
        assert_eq!(line(game, ["X-Wing $a # Wedge", "VS 2 dice", "kill"]), "X-Wing $a VS 2 dice for kill # Wedge");
    }
}
