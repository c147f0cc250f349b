//! The saves that are printed as an ability of their own, and whose they are.
//!
//! `Models in this unit (excluding the Hound) have a 5+ invulnerable save against ranged attacks` is a subject, a verb,
//! and clauses that each give one roll. Text with any other condition gives nothing.

use crate::units::names;

/// The words of a subject that name no model.
const ANY_SUBJECT: &str = "this the a an all in model models unit units bearer";
/// The words of a clause that say no more than its roll does.
const PLAIN: &str = "a an the of save saves ability characteristic against attacks only feel no pain";
const CONDITIONS: &str = "while if when once until unless within friendly leading";

#[derive(Default, Clone, Copy, PartialEq)]
pub struct Saves {
    pub ranged_invulnerable: Option<u32>,
    pub melee_invulnerable: Option<u32>,
    pub feel_no_pain: Option<u32>,
}

impl Saves {
    pub fn best(self, other: Self) -> Self {
        let best = |ours: Option<u32>, theirs: Option<u32>| ours.into_iter().chain(theirs).min();
        Self {
            ranged_invulnerable: best(self.ranged_invulnerable, other.ranged_invulnerable),
            melee_invulnerable: best(self.melee_invulnerable, other.melee_invulnerable),
            feel_no_pain: best(self.feel_no_pain, other.feel_no_pain),
        }
    }

    pub fn has_invulnerable(self) -> bool {
        self.ranged_invulnerable.or(self.melee_invulnerable).is_some()
    }

    /// As a sentence that the grammar of abilities reads.
    pub fn as_prose(self) -> String {
        let against = |roll: Option<u32>, kind| {
            roll.map(|roll| format!("The bearer has a {roll}+ invulnerable save against {kind} attacks."))
        };
        let feels_no_pain = self.feel_no_pain.map(|roll| format!("The bearer has Feel No Pain {roll}+."));
        let sentences =
            [against(self.ranged_invulnerable, "ranged"), against(self.melee_invulnerable, "melee"), feels_no_pain];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }

    /// As a line has them, with a space after the last.
    pub fn words(self) -> String {
        let [ranged, melee] = [self.ranged_invulnerable, self.melee_invulnerable].map(|roll| roll.unwrap_or(7));
        let mut words = if ranged.max(melee) < 7 { format!("{}++ ", ranged.max(melee)) } else { String::new() };
        words.extend((ranged < melee).then(|| format!("invuln {ranged}+ on ranged, ")));
        words.extend((melee < ranged).then(|| format!("invuln {melee}+ on melee, ")));
        words.extend(self.feel_no_pain.map(|roll| format!("{roll}+++ ")));
        words
    }
}

#[derive(Clone)]
pub enum Subject {
    /// `This model` or `the bearer`, or nobody at all.
    Holder,
    Unit {
        excluding: String,
    },
    Named {
        name: String,
        is_plural: bool,
    },
}

pub struct Grant {
    pub subject: Subject,
    pub saves: Saves,
    /// Whether the ability does something more, which is not applied.
    pub has_more: bool,
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn says_invulnerable(word: &str) -> bool {
    word.len().abs_diff("invulnerable".len()) <= 2 && strsim::osa_distance(word, "invulnerable") <= 2
}

/// Whether the ability called `title` is only a part of its datasheet's stats.
pub fn is_save(title: &str) -> bool {
    names::words(title).iter().any(|word| says_invulnerable(word)) || names::squeezed(title).starts_with("feelnopain")
}

/// What the ability called `title` gives, if it is a save that always holds against some kind of attack.
pub fn granted(title: &str, prose: &str) -> Option<Grant> {
    // Every save has its roll.
    if !prose.trim().is_empty() && ![title, prose].iter().any(|text| text.contains(|c: char| c.is_ascii_digit())) {
        return None;
    }
    let prose = prose.to_lowercase();
    let (before, aside) = prose.split_once("(excluding").unwrap_or((&prose, ")"));
    let (excluding, after) = aside.split_once(')')?;
    let prose = format!("{before}{after}");
    if names::words(&prose).iter().any(|word| is_among(CONDITIONS, word)) {
        return None;
    }
    let mut grant = Grant { subject: Subject::Holder, saves: Saves::default(), has_more: false };
    let mut sentences: Vec<Vec<String>> = prose.split(['.', '*']).map(names::words).collect();
    sentences.retain(|words| !words.is_empty() && !words.concat().starts_with("youcannotreroll"));
    match &sentences[..] {
        // The text is only a footnote to the title, or opens with the roll that its footnote qualifies.
        [] => return Some(Grant { saves: clause(&names::words(title), "")?, ..grant }),
        [roll, _, ..] if roll.len() == 1 => drop(sentences.remove(0)),
        _ => {}
    }
    for words in &sentences {
        let verb = words.iter().position(|word| is_among("has have improved", word));
        let (subject, rest) = verb.map_or((&[][..], &words[..]), |verb| (&words[..verb], &words[verb + 1..]));
        let is_improvement = verb.is_some_and(|verb| words[verb] == "improved");
        if !is_improvement && grant.saves == Saves::default() {
            grant.subject = Subject::of(subject, verb.is_some_and(|verb| words[verb] == "have"), excluding);
        }
        let rest = if is_improvement { rest.get(1..)? } else { rest };
        let clauses: Vec<Option<Saves>> = rest.split(|word| word == "and").map(|it| clause(it, title)).collect();
        if clauses[0].is_none() && !is_improvement {
            return None;
        }
        grant.has_more |= clauses.contains(&None);
        grant.saves = clauses.into_iter().flatten().fold(grant.saves, Saves::best);
    }
    Some(grant).filter(|grant| grant.saves != Saves::default())
}

/// The one save that `words` give. Where they do not say which kind it is, `title` does.
pub fn clause(words: &[String], title: &str) -> Option<Saves> {
    let kind = |words: &[String]| match words {
        _ if words.iter().any(|word| word == "pain") => Some(false),
        _ => words.iter().any(|word| says_invulnerable(word)).then_some(true),
    };
    let is_invulnerable = kind(words).or_else(|| kind(&names::words(title)))?;
    let telling = words.iter().map(String::as_str).filter(|word| !is_among(PLAIN, word) && !says_invulnerable(word));
    let telling: Vec<&str> = telling.collect();
    let (roll, attacks) = telling.split_first()?;
    let roll = Some(roll.parse().ok().filter(|roll| (2..=6).contains(roll))?);
    match (is_invulnerable, attacks) {
        (true, []) => Some(Saves { ranged_invulnerable: roll, melee_invulnerable: roll, feel_no_pain: None }),
        (true, ["ranged"]) => Some(Saves { ranged_invulnerable: roll, ..Saves::default() }),
        (true, ["melee"]) => Some(Saves { melee_invulnerable: roll, ..Saves::default() }),
        (false, []) => Some(Saves { feel_no_pain: roll, ..Saves::default() }),
        _ => None,
    }
}

impl Subject {
    fn of(words: &[String], is_plural: bool, excluding: &str) -> Self {
        let name: Vec<&str> = words.iter().map(String::as_str).filter(|word| !is_among(ANY_SUBJECT, word)).collect();
        if !name.is_empty() {
            Self::Named { name: name.join(" "), is_plural }
        } else if words.iter().any(|word| is_among("unit units models", word)) {
            Self::Unit { excluding: excluding.to_owned() }
        } else {
            Self::Holder
        }
    }
}
