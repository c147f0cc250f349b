//! What was computed, in one short line.

/// The most that the two halves come to, in characters.
const MOST_CHARS: usize = 220;
/// What the target keeps of that, however long the attack is.
const TARGET_CHARS: usize = 100;

/// A reading without its remarks on play. Each half is cut on its own, so a long attack never hides the target.
#[derive(Debug, Clone, Default)]
pub struct Summary {
    /// It opens with the game: "X-Wing 2e: 3 dice at range 2".
    attack: String,
    /// It opens with what joins it to the attack: ", against agility 2.".
    target: String,
}

impl Summary {
    pub fn new(attack: impl Into<String>, target: impl Into<String>) -> Self {
        Self { attack: attack.into(), target: target.into() }
    }

    /// A game's reading opens with its name, and that of plain dice with no name.
    pub fn of_plain_dice(reading: &str) -> Self {
        let mut letters = reading.chars();
        let opening = String::from_iter(letters.next().into_iter().flat_map(char::to_lowercase));
        Self::new(opening + letters.as_str(), "").in_game("Plain dice")
    }

    pub fn whole(&self) -> String {
        format!("{}{}", self.attack, self.target)
    }

    /// With the name of its `game` before it.
    pub fn in_game(self, game: &str) -> Self {
        Self { attack: format!("{game}: {}", self.attack), ..self }
    }

    pub fn ending_with(self, words: &str) -> Self {
        Self { target: self.target + words, ..self }
    }

    /// With a terser `outline` in place of the attack, if it would otherwise be cut.
    pub fn or_outline(self, outline: String) -> Self {
        if self.whole().chars().count() <= MOST_CHARS { self } else { Self { attack: outline, ..self } }
    }

    pub fn line(&self) -> String {
        let target = cut(&self.target, MOST_CHARS.saturating_sub(self.attack.chars().count()).max(TARGET_CHARS));
        cut(&self.attack, MOST_CHARS - target.chars().count()) + &target
    }
}

/// At most `most` characters, which end with a clause if one ends in their second half, and otherwise with a word.
fn cut(text: &str, most: usize) -> String {
    const LEFT_OUT: &str = " …";
    if text.chars().count() <= most {
        return text.to_owned();
    }
    let kept: String = text.chars().take(most.saturating_sub(LEFT_OUT.chars().count())).collect();
    let clause = [", ", "; ", ". "].into_iter().filter_map(|stop| kept.rfind(stop)).max();
    let mut kept = &kept[..clause.filter(|&end| 2 * end >= kept.len()).or(kept.rfind(' ')).unwrap_or(kept.len())];
    if kept.matches('`').count() % 2 == 1 {
        kept = kept.rsplit_once('`').map_or(kept, |(before_code, _)| before_code.trim_end());
    }
    format!("{kept}{LEFT_OUT}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_attack_leaves_room_for_the_target() {
        let line = Summary::new(format!("Game: {}", ["3 red dice"; 40].join(", ")), ", against 2 green dice.").line();
        assert!(line.starts_with("Game: 3 red dice, ") && line.ends_with("3 red dice …, against 2 green dice."));
        assert!((200..=MOST_CHARS).contains(&line.chars().count()), "{line}");
    }

    #[test]
    fn a_long_target_leaves_room_for_the_attack() {
        let line = Summary::new("Game: 3 dice", format!(", against {}.", ["é shield"; 60].join(", "))).line();
        assert!(line.starts_with("Game: 3 dice, against é shield, ") && line.ends_with("é shield …"), "{line}");
        assert!((200..=MOST_CHARS).contains(&line.chars().count()), "{line}");
    }

    #[test]
    fn code_is_left_whole_or_left_out() {
        assert_eq!(cut("it has `a long word`", 18), "it has …");
    }
}
