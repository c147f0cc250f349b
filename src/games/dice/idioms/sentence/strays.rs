//! Words that are on no list. Where one can only name a game, a person or a thing, it is the roll's label.

use super::vocabulary::{Meaning, is_among, phrase_at};
use crate::line::{Kind, Token, is_harmless, nearest, stem};

/// A name follows these: `the goblin`, `in Talisman`, `to escape`.
const BEFORE_NAMES: &str = "the|a|an|my|me|his|her|our|their|your|this|that|some|in|playing|play|called|for|to|of|at|from|into|past|on|vs|against";
/// What follows these may be a rule, or the very thing that is asked: `with my lucky charm`, `chance of a hardway`.
const BEFORE_RULES: &str = "with|using|use|uses|have|has|ive|got|is|are|im|am|its|be|being|no|not|or|plus|\
    chance|chances|odds|probability|likely|roll|rolls|rolling|rolled|get|getting|gets|throw|need|needs";
const SMALL_WORDS: &str = "the|a|an|my|me|his|her|our|their|your|of|for|to";
/// What these follow is someone, or something that is rolled: `Bob rolls`, `fireball does`.
const AFTER_NAMES: &str = "is|does|do|deals|has|have|needs|need|rolls|roll|rolled|throws|says|said|gets|wins|heals|check|test|damage|question";
/// Role-players' creatures, arms and spells, which are labels wherever they stand.
const NAMES: &str = "goblin|orc|kobold|bugbear|hobgoblin|gnoll|ogre|troll|dragon|skeleton|zombie|ghoul|bandit|cultist|wolf|bear|spider|rat|owlbear|\
    lich|beholder|mimic|demon|devil|fighter|rogue|wizard|cleric|paladin|ranger|barbarian|bard|druid|monk|sorcerer|warlock|artificer|elf|dwarf|gnome|\
    tiefling|investigator|longsword|shortsword|greatsword|rapier|dagger|greataxe|battleaxe|handaxe|maul|mace|warhammer|longbow|shortbow|crossbow|\
    scimitar|spear|glaive|halberd|staff|pistol|shotgun|fireball|firebolt|missile|eldritch|potion|healing|heal|spell|cantrip|trap|sanity|breath";
/// A slip for one of these would change the roll.
const RULE_WORDS: [&str; 12] = [
    "advantage",
    "disadvantage",
    "highest",
    "lowest",
    "exploding",
    "reroll",
    "rerolling",
    "successes",
    "doubles",
    "exactly",
    "critical",
    "natural",
];

#[derive(Debug, Clone, Copy)]
pub struct Stray<'a> {
    pub token: &'a Token,
    pub is_label: bool,
    /// Whether the wargames have it for their own.
    pub is_wargames: bool,
    /// Whether a number follows it, as one does a skill.
    pub names_number: bool,
    pub has_article: bool,
    place: usize,
}

impl<'a> Stray<'a> {
    /// `earlier` is the stray before it.
    pub fn at(tokens: &[&'a Token], place: usize, is_wargames: bool, earlier: Option<&Stray>) -> Self {
        let token = tokens[place];
        let is_label = match earlier.filter(|earlier| earlier.place + 1 == place) {
            _ if is_among(&stem(&token.text), NAMES) && !is_wargames => true,
            _ if may_be_a_rule(tokens, place) => false,
            Some(earlier) => earlier.is_label,
            None => stands_as_name(tokens, place),
        };
        let names_number = tokens[place + 1..].iter().take(3).any(|next| next.number().is_some());
        let has_article = place > 0 && tokens[place - 1].is_any(&["the", "to"]);
        Self { token, is_label, is_wargames, names_number, has_article, place }
    }

    pub fn follows(&self, earlier: &Self) -> bool {
        earlier.place + 1 == self.place
    }
}

/// By its spelling, or by the number or the dice that it describes: `fireball 3`, `3 cursed dice`, `a perfect number`.
fn may_be_a_rule(tokens: &[&Token], at: usize) -> bool {
    let (word, next) = (tokens[at], tokens.get(at + 1));
    let describes_dice = next
        .is_some_and(|next| next.is_any(&["die", "dice", "number", "numbers", "success", "successes", "hit", "hits"]));
    let opens_dice = tokens.get(at + 2).is_some_and(|it| it.is_any(&["d", "dice", "dices", "die", "df"]));
    let has_number = next.is_some_and(|next| next.number().is_some() && (next.glued || !opens_dice));
    let is_form_of_verb = word.text.ends_with("ed") && word.capitals == 0;
    // `inferior to 9`.
    let compares = next.is_some_and(|next| next.is_any(&["to", "than"]))
        && tokens.get(at + 2).is_some_and(|it| it.number().is_some());
    // `quit the lowest`.
    let picks = tokens[at + 1..].iter().find(|it| !it.is("the")).is_some_and(|it| it.is_any(&["lowest", "highest"]));
    describes_dice
        || has_number
        || compares
        || picks
        || is_form_of_verb
        || word.text.len() < 3
        || nearest(&word.text, RULE_WORDS).is_some()
}

fn stands_as_name(tokens: &[&Token], at: usize) -> bool {
    let is = |token: Option<&&Token>, words: &str| token.is_some_and(|token| is_among(&token.text, words));
    let is_unknown =
        |at: usize| tokens[at].kind == Kind::Word && !is_harmless(tokens[at]) && phrase_at(&tokens[at..]).is_none();
    let end = (at + 1..tokens.len().min(at + 3)).find(|&next| !is_unknown(next)).unwrap_or(at + 1);
    let (before, after) = (tokens[..at].last(), tokens.get(end));
    let governing = tokens[..at].iter().rev().take(4).find(|token| !is_among(&token.text, SMALL_WORDS));
    if is(after, AFTER_NAMES) && !is(governing, "with|using|have|has") {
        return true;
    }
    if is(governing, BEFORE_RULES) {
        return false;
    }
    let opens_line = tokens[..at]
        .iter()
        .all(|token| is_harmless(token) || matches!(phrase_at(&[token]), Some((Meaning::Words(","), _))));
    let follows_dice = tokens[..at]
        .iter()
        .rev()
        .take(5)
        .find(|it| it.number().is_none() && !it.is_any(&["+", "-"]))
        .is_some_and(|it| it.is("d"));
    opens_line || follows_dice || is(before, BEFORE_NAMES) || tokens[at].capitals == 1 || is_in_aside(&tokens[..at])
}

/// Whether `before` ends in a purpose or a reason that has said nothing of dice: `to get out of`, `cos he`.
fn is_in_aside(before: &[&Token]) -> bool {
    let clause = before
        .iter()
        .rev()
        .take(6)
        .take_while(|token| token.kind == Kind::Word && !is_among(&token.text, "with|using|have|has|im|and|but"));
    clause.into_iter().any(|token| token.is_any(&["to", "cos", "because", "cause"]))
}
