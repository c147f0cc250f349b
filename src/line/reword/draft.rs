//! A path through a line, written out in the manual's language.

use rustc_hash::FxHashSet;

use super::step::{Denial, Part, Piece, Step, Stray};
use crate::line::lexicon::Lexicon;
use crate::line::token::lex;

/// One way to take a line.
#[derive(Debug, Clone, Default)]
pub struct Rewording {
    pub line: String,
    /// Only the cheapest rewordings are readings of the line. The others are near it.
    pub cost: u32,
    /// How many of the game's words it finds, and how many idioms. A game's own word wins over an idiom.
    pub words: usize,
    pub idioms: u32,
    /// Whether it takes a meaning other than the likeliest.
    pub is_unlikely: bool,
    pub assumes: bool,
    /// How many words it changes or drops. With any, it may only be offered.
    pub guesses: usize,
    /// The typed words of which it takes one meaning among equals.
    pub ambiguous: Vec<String>,
    pub notes: Vec<String>,
    pub strays: Vec<Stray>,
    /// Each with the words of the attack or the profile that it is said of.
    pub denials: Vec<(Denial, String)>,
}

impl Rewording {
    pub fn of(line: String) -> Self {
        Self { line, ..Self::default() }
    }

    fn along(steps: &[&Step]) -> Self {
        Self {
            line: String::new(),
            cost: steps.iter().map(|step| step.cost).sum(),
            words: steps.iter().flat_map(|step| &step.pieces).filter_map(Piece::words).count(),
            idioms: steps.iter().map(|step| u32::from(step.is_idiom)).sum(),
            is_unlikely: steps.iter().any(|step| step.is_unlikely),
            assumes: steps.iter().any(|step| step.assumes),
            guesses: steps.iter().filter(|step| step.is_guess()).count(),
            ambiguous: steps.iter().filter_map(|step| step.ambiguous.clone()).collect(),
            notes: steps.iter().filter_map(|step| step.note.clone()).collect(),
            strays: steps.iter().filter_map(|step| step.stray.clone()).collect(),
            denials: Vec::new(),
        }
    }
}

/// What is written of the words that a unit's name gives.
#[derive(Clone, Copy, PartialEq)]
enum Defaults {
    /// Each of them, unless one of its kind is typed.
    FillGaps,
    /// None, if any of their kinds is typed: the name is then only a label.
    AllOrNone,
}

#[derive(Default)]
struct SectionDraft<'a> {
    /// Repeats and brackets.
    opening: String,
    typed: Vec<&'a str>,
    defaults: Vec<&'a str>,
    has_lead: bool,
    /// Whether it is a weapon of the same unit as the attack before it.
    is_joined: bool,
    denials: Vec<&'a Denial>,
    /// Those that came before any word, and so are said of every profile.
    opening_denials: Vec<&'a Denial>,
    /// Those of the words that are written out.
    closed_denials: Vec<(Denial, String)>,
}

impl<'a> SectionDraft<'a> {
    fn deny(&mut self, denial: &'a Denial) {
        let is_blank = self.opening.is_empty() && self.typed.is_empty() && self.defaults.is_empty();
        (if is_blank { &mut self.opening_denials } else { &mut self.denials }).push(denial);
    }

    fn all_denials(&self, lexicon: &Lexicon, defaults: Defaults) -> Vec<(Denial, String)> {
        let open = self.opening_denials.iter().chain(&self.denials);
        let open = open.map(|&denial| (denial.clone(), self.words(lexicon, defaults)));
        self.closed_denials.iter().cloned().chain(open).collect()
    }

    fn is_whole(&self, lexicon: &Lexicon) -> bool {
        self.typed.iter().chain(&self.defaults).any(|words| is_key_word(words, lexicon))
    }

    /// Writes out its words so far, and `mark` after them.
    fn close(&mut self, mark: &str, lexicon: &Lexicon, defaults: Defaults) {
        let opening = format!("{} {mark} ", self.text(lexicon, defaults));
        let (closed_denials, opening_denials) = (self.all_denials(lexicon, defaults), self.opening_denials.clone());
        *self = Self { opening, is_joined: self.is_joined, opening_denials, closed_denials, ..Self::default() };
    }

    fn text(&self, lexicon: &Lexicon, defaults: Defaults) -> String {
        self.opening.clone() + &self.words(lexicon, defaults)
    }

    fn words(&self, lexicon: &Lexicon, defaults: Defaults) -> String {
        let mut kept = self.defaults.clone();
        if !kept.is_empty() {
            let kind = |words: &&str| lex(words).ok().and_then(|lexed| lexicon.entry_of(&lexed.tokens));
            let typed: Vec<_> = self.typed.iter().filter_map(kind).collect();
            kept.retain(|words| kind(words).is_none_or(|own| !typed.contains(&own)));
        }
        if defaults == Defaults::AllOrNone && kept.len() < self.defaults.len() {
            kept.clear();
        }
        kept.extend(&self.typed);
        kept.join(", ")
    }
}

/// `prefix` is the game and its edition. There is nothing if the steps make no line, and a second, unlikely rewording if
/// a unit's name may be only a label for the stats beside it.
pub fn write(prefix: &str, steps: &[&Step], lexicons: [&Lexicon; 3], label: Option<&str>) -> Vec<Rewording> {
    let pieces = || steps.iter().flat_map(|step| &step.pieces);
    let names: Vec<&str> =
        pieces().filter_map(|piece| if let Piece::Name(name) = piece { Some(&**name) } else { None }).collect();
    let label = match label {
        Some(label) => format!(" # {label}"),
        None if names.is_empty() => String::new(),
        None => format!(" # {}", names.join(" vs ")),
    };
    let rewording = Rewording::along(steps);
    if pieces().any(|piece| matches!(piece, Piece::Dice(_))) {
        return Vec::from_iter(plain_dice(pieces()).map(|line| Rewording { line: line + &label, ..rewording }));
    }
    if repeats_a_number(steps) {
        return Vec::new();
    }
    let written = |defaults| {
        let (body, denials) = body(steps, lexicons, defaults);
        Rewording { line: format!("{prefix}{body}{label}"), denials, ..rewording.clone() }
    };
    let mut rewordings = vec![written(Defaults::FillGaps)];
    if steps.iter().any(|step| step.is_unit) {
        rewordings.push(Rewording { is_unlikely: true, ..written(Defaults::AllOrNone) });
    }
    rewordings
}

/// A stat may be said twice in the manual's language, but the bare numbers of `3+ 3+` are two stats.
fn repeats_a_number(steps: &[&Step]) -> bool {
    steps.windows(2).any(|pair| {
        let is_numbered =
            |piece: &&Piece| matches!(piece, Piece::Words(_, words) if words.contains(|c: char| c.is_ascii_digit()));
        pair.iter().all(|step| step.is_idiom)
            && pair[0].pieces.iter().filter(is_numbered).any(|it| pair[1].pieces.contains(it))
    })
}

fn body(steps: &[&Step], lexicons: [&Lexicon; 3], defaults: Defaults) -> (String, Vec<(Denial, String)>) {
    let mut attacks = vec![SectionDraft::default()];
    let (mut target, mut goal, mut later) = (SectionDraft::default(), SectionDraft::default(), Vec::new());
    // The attack that words go to: the latest, unless it began with no `then`, as the second of `3+ 2+ dodge skill` does.
    let mut current = 0;
    for (place, step) in steps.iter().enumerate() {
        for piece in &step.pieces {
            match piece {
                Piece::Words(Part::Target, words) if is_divider(words, lexicons[1]) => {
                    target.close(words, lexicons[1], defaults);
                }
                Piece::Joint(part) if !opens_a_whole(*part, &steps[place + 1..], lexicons[*part as usize]) => {}
                Piece::Joint(Part::Attack) if attacks[current].is_whole(lexicons[0]) => {
                    current = attacks.len();
                    attacks.push(SectionDraft { is_joined: true, ..SectionDraft::default() });
                }
                Piece::Joint(Part::Target) if target.is_whole(lexicons[1]) => {
                    target.close("plus", lexicons[1], defaults)
                }
                Piece::Words(part, words) | Piece::Default(part, words) => {
                    let section = match part {
                        Part::Attack => &mut attacks[current],
                        Part::Target => &mut target,
                        Part::Goal => &mut goal,
                    };
                    let is_default = matches!(piece, Piece::Default(..));
                    (if is_default { &mut section.defaults } else { &mut section.typed }).push(words);
                }
                Piece::Lead(words) if attacks[current].has_lead => {
                    attacks.push(SectionDraft { typed: vec![words], ..SectionDraft::default() });
                }
                Piece::Lead(words) => {
                    attacks[current].typed.push(words);
                    attacks[current].has_lead = true;
                }
                Piece::Repeat(times) => attacks[current].opening += &format!("{times}x "),
                Piece::Bracket(bracket) => attacks[current].close(bracket, lexicons[0], defaults),
                Piece::NextAttack => {
                    current = attacks.len();
                    attacks.push(SectionDraft::default());
                }
                Piece::LaterAttack(words) => later.push((current, step, words)),
                Piece::Denial(denial) if denial.part == Part::Target => target.deny(denial),
                Piece::Denial(denial) => attacks[current].deny(denial),
                Piece::Joint(_) | Piece::Dice(_) | Piece::Name(_) => {}
            }
        }
    }
    let mut texts: Vec<String> = attacks.iter().map(|attack| attack.text(lexicons[0], defaults)).collect();
    for (attack, step, words) in later {
        let is_steps_own = |typed: &&str| step.pieces.iter().filter_map(Piece::words).any(|(_, own)| own == *typed);
        let others: Vec<&str> = attacks[attack].typed.iter().copied().filter(|typed| !is_steps_own(typed)).collect();
        texts.push(words.replace('*', &others.join(", ")));
    }
    let mut body = texts[0].clone();
    for (place, text) in texts.iter().enumerate().skip(1) {
        let is_joined = attacks.get(place).is_some_and(|attack| attack.is_joined);
        body.extend([if is_joined { " plus " } else { " then " }, text]);
    }
    let mut denials = target.all_denials(lexicons[1], defaults);
    let is_target_announced =
        denials.is_empty() && steps.iter().any(|step| step.goes_to == Some(Part::Target) && step.pieces.is_empty());
    denials.extend(attacks.iter().flat_map(|attack| attack.all_denials(lexicons[0], defaults)));
    let target = target.text(lexicons[1], defaults);
    if !target.is_empty() || is_target_announced {
        body += &format!(" vs {target}");
    }
    let mut seen = FxHashSet::default();
    goal.typed.retain(|words| seen.insert(*words));
    if !goal.typed.is_empty() {
        body += &format!(" for {}", goal.typed.join(", "));
    }
    (body, denials)
}

/// Whether `words` are what each weapon or profile has once, such as a number of attacks.
fn is_key_word(words: &str, lexicon: &Lexicon) -> bool {
    let entry = lex(words).ok().and_then(|lexed| lexicon.entry_of(&lexed.tokens));
    entry.is_some_and(|(entry, _)| lexicon.key_entries.contains(&entry))
}

fn is_divider(words: &str, lexicon: &Lexicon) -> bool {
    if lexicon.dividers.is_empty() {
        return false;
    }
    let tokens = lex(words).map(|lexed| lexed.tokens).unwrap_or_default();
    !tokens.is_empty() && lexicon.words_at(&tokens, 0).iter().any(|(_, word)| lexicon.dividers.contains(&word.as_str()))
}

/// Whether `steps` bring a whole weapon or profile, before anything that could begin another.
fn opens_a_whole(part: Part, steps: &[&Step], lexicon: &Lexicon) -> bool {
    for piece in steps.iter().flat_map(|step| &step.pieces) {
        match piece.words().filter(|(own, _)| *own == part) {
            Some((_, words)) if is_key_word(words, lexicon) => return true,
            Some((_, words)) if is_divider(words, lexicon) => break,
            None if matches!(piece, Piece::Joint(_) | Piece::NextAttack) => break,
            _ => {}
        }
    }
    false
}

/// The line of plain dice that `pieces` come to, if they are all parts of one.
fn plain_dice<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Option<String> {
    let (mut dice, mut bonus, mut goal, mut is_rerolled) = (None, String::new(), None, false);
    for piece in pieces {
        let part = match piece {
            Piece::Dice(part) => part,
            Piece::Joint(_) | Piece::Denial(_) => continue,
            _ => return None,
        };
        let slot = match part.as_str() {
            "twice" => {
                is_rerolled = true;
                continue;
            }
            _ if part.starts_with(['+', '-']) => {
                bonus += part;
                continue;
            }
            _ if part.starts_with("for ") => &mut goal,
            _ => &mut dice,
        };
        if slot.replace(part).is_some_and(|earlier| earlier != part) {
            return None;
        }
    }
    let roll = format!("{}{bonus}", dice?);
    match goal {
        // The better of two rolls passes a test as often as a roll that is repeated if it fails.
        Some(goal) if is_rerolled => Some(format!("max({roll},{roll}) {goal}")),
        Some(goal) => Some(format!("{roll} {goal}")),
        None => (!is_rerolled).then_some(roll),
    }
}
