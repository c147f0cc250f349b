//! A unit with its stats as words.

use std::sync::OnceLock;

use super::ability::Effect;
use super::index::{Fit, NameIndex};
use super::names::{key_of, stems};
use super::stored::{self, Adjustment};
use crate::line::{Cause, Lexicon, Lexicons, Part, Refusal, Source, Span, Token, Word, lex, one_line, quote};

const MOST_NAME_CHARS: usize = 30;
/// Each of these asks for every profile that is used only on request.
const HAZARDOUS: [&str; 5] = ["hazardous", "supercharge", "supercharged", "overcharge", "overcharged"];

#[derive(Debug)]
pub struct Unit {
    pub name: String,
    pub handle: String,
    pub points: Option<u32>,
    pub models: u32,
    /// Each of these is used, in one of its ways.
    pub ranged: Vec<Choice>,
    pub melee: Vec<Choice>,
    /// Its kinds of model as targets, in the order in which they take wounds.
    pub profiles: Vec<Vec<Word>>,
    /// Words that hold for the whole unit as a target.
    pub traits: Vec<Word>,
    /// What its player has added to its attacks, and to it as a target.
    pub adjustments: [Vec<Word>; 2],
    /// The stems of each of its keywords.
    pub keywords: Vec<Vec<String>>,
    /// What it has that is not applied.
    pub ignored: Vec<String>,
    on_offer: [Vec<String>; 2],
    picks: OnceLock<(Vec<Pick>, [NameIndex; 2])>,
}

/// Sets of weapons, of which only one can be used.
pub type Choice = Vec<Vec<Weapon>>;

#[derive(Debug, Clone, PartialEq)]
pub struct Weapon {
    pub name: String,
    /// The name of this profile, for a weapon with several.
    pub mode: String,
    pub count: u32,
    pub words: Vec<Word>,
    /// The same as they are stored.
    pub spelled: String,
    /// In inches.
    pub range: Option<u32>,
    /// The place of the profile whose models have it, in equal shares.
    pub carrier: Option<usize>,
    /// Whether it is used only when the line asks for it.
    pub on_request: bool,
    /// If there are any, the target must have one of these keywords.
    pub only_against: Vec<String>,
    /// The target must have none of these.
    pub not_against: Vec<String>,
    /// The names of the abilities that have changed its words.
    pub changed_by: Vec<String>,
}

/// What a line says of a unit's weapons.
#[derive(Debug, Clone, PartialEq, Hash)]
pub enum Pick {
    /// If there are any, only these are used.
    Weapon(String),
    /// A catalogue's unit has just so many of the weapon, which is also picked.
    Count(String, u32),
    Without(String),
    /// A catalogue's unit has this weapon or wargear, in place of what that replaces.
    Swap(String),
    /// The weapon has this word too.
    On(String, Word),
    Profile(String),
    Hazardous,
}

impl Pick {
    /// The name of the weapon or the wargear that the unit must have.
    pub fn needs(&self) -> Option<&str> {
        match self {
            Self::Weapon(name) | Self::Swap(name) | Self::On(name, _) | Self::Count(name, _) => Some(name),
            Self::Without(_) | Self::Profile(_) | Self::Hazardous => None,
        }
    }

    /// How many of the weapon called `name` some `picks` ask for, if they say.
    pub fn count_of(name: &str, picks: &[Self]) -> Option<u32> {
        picks.iter().find_map(|pick| match pick {
            Self::Count(own, count) if own == name => Some(*count),
            _ => None,
        })
    }
}

impl Weapon {
    /// As much of its name as `named` can hold.
    pub fn short_name(&self) -> Option<String> {
        let name = self.name.chars().filter(|c| c.is_alphanumeric() || " -".contains(*c)).take(MOST_NAME_CHARS);
        Some(one_line(&name.collect::<String>())).filter(|name| !name.is_empty())
    }

    pub fn title(&self) -> String {
        if self.mode.is_empty() { self.name.clone() } else { format!("{} ({})", self.name, self.mode) }
    }
}

/// Reads stored words.
#[derive(Clone, Copy)]
pub(super) struct Speller<'a> {
    /// The name of the unit or the list that has them.
    pub owner: &'a str,
    pub lexicons: Lexicons,
    pub edition: usize,
}

impl Speller<'_> {
    fn unreadable(&self, text: &str) -> Refusal {
        let problem = format!("I cannot read {}, which is stored with {}.", quote(text), quote(self.owner));
        Cause::Impossible.because(problem, "Clear its adjustments, or import its list again.")
    }

    fn words(&self, text: &str, part: Part, source: Source) -> Result<Vec<Word>, Refusal> {
        let lexicon: &'static Lexicon = self.lexicons[part as usize];
        let tokens = lex(text).map(|lexed| (self.lexicons[0].shorthand)(&lexed.tokens, self.edition));
        let words = tokens.ok().and_then(|tokens| lexicon.words(&tokens).ok()).ok_or_else(|| self.unreadable(text))?;
        Ok(words.iter().map(|word| word.given_by(source, Span::default())).collect())
    }

    pub fn effect(&self, effect: &Effect<String>) -> Result<Effect<Word>, Refusal> {
        effect.read(&|text, role| {
            let words = <[Word; 1]>::try_from(self.words(text, role.part(), Source::Ability)?);
            words.map(|[word]| word).map_err(|_| self.unreadable(text))
        })
    }

    fn weapon(&self, weapon: &stored::Weapon) -> Result<Weapon, Refusal> {
        Ok(Weapon {
            name: weapon.name.clone(),
            mode: weapon.mode.clone(),
            count: weapon.count,
            words: self.words(&weapon.words, Part::Attack, Source::Unit)?,
            spelled: weapon.words.clone(),
            range: weapon.range,
            carrier: weapon.carrier,
            on_request: weapon.on_request,
            only_against: weapon.only_against.clone(),
            not_against: weapon.not_against.clone(),
            changed_by: Vec::new(),
        })
    }

    fn choices(&self, choices: &[stored::Choice]) -> Result<Vec<Choice>, Refusal> {
        let way = |way: &Vec<stored::Weapon>| way.iter().map(|weapon| self.weapon(weapon)).collect();
        choices.iter().map(|choice| choice.iter().map(way).collect()).collect()
    }

    /// The words of one side's adjustments. A cost among those of the attack goes to `points`, and a signed number that
    /// is no word of its own, as in `+1 hull`, adds to that stat among the unit's `own`.
    fn adjustments(
        &self,
        pieces: &[String],
        part: Part,
        points: &mut Option<u32>,
        mut own: Vec<&mut Word>,
    ) -> Result<Vec<Word>, Refusal> {
        let mut words = Vec::new();
        for piece in pieces.iter().flat_map(|piece| piece.split(", ")) {
            let cost = piece.strip_suffix(" points").or(piece.strip_suffix(" pts"));
            match cost.and_then(|cost| cost.parse::<u32>().ok()) {
                Some(_) if part == Part::Target => {}
                Some(added) if piece.starts_with('+') => *points = Some(points.unwrap_or(0).saturating_add(added)),
                Some(whole) => *points = Some(whole),
                None => {
                    let mut added = self.words(piece, part, Source::Adjustment)?;
                    if let ([more], true) = (&added[..], piece.starts_with('+'))
                        && let Some(amount) =
                            more.amount().filter(|_| !more.to_string().starts_with('+') && !more.is_signed())
                    {
                        let stats = own.iter_mut().filter(|word| word.is_like(more));
                        let raised = stats.filter_map(|word| {
                            word.renumbered(word.amount()?, word.amount()? + amount).map(|new| **word = new)
                        });
                        added.truncate(usize::from(raised.count() == 0));
                    }
                    words.extend(added);
                }
            }
        }
        Ok(words)
    }
}

impl Unit {
    /// `of_army` is what has been added to every unit of its list.
    pub fn read(
        unit: &stored::Unit,
        of_army: &Adjustment,
        lexicons: Lexicons,
        edition: usize,
    ) -> Result<Self, Refusal> {
        let (speller, mut points) = (Speller { owner: &unit.name, lexicons, edition }, unit.points);
        let added_to_attack = [&of_army.attack[..], &unit.adjustment.attack].concat();
        let added_to_target = [&of_army.target[..], &unit.adjustment.target].concat();
        let of_target = |text: &String| speller.words(text, Part::Target, Source::Unit);
        let (mut ranged, melee) = (speller.choices(&unit.ranged)?, speller.choices(&unit.melee)?);
        let mut profiles: Vec<Vec<Word>> = unit.profiles.iter().map(of_target).collect::<Result<_, _>>()?;
        let weapons = ranged.iter_mut().flatten().flatten().flat_map(|weapon| &mut weapon.words);
        let adjustments = [
            speller.adjustments(&added_to_attack, Part::Attack, &mut points, weapons.collect())?,
            speller.adjustments(
                &added_to_target,
                Part::Target,
                &mut points,
                profiles.iter_mut().flatten().collect(),
            )?,
        ];
        Ok(Self {
            name: unit.name.clone(),
            handle: unit.handle.clone(),
            points,
            models: unit.models,
            ranged,
            melee,
            profiles,
            traits: of_target(&unit.traits.join(", "))?,
            adjustments,
            keywords: unit.keywords.iter().map(|keyword| stems(keyword)).collect(),
            ignored: unit.ignored.clone(),
            on_offer: unit.on_offer.clone(),
            picks: OnceLock::new(),
        })
    }

    /// For a stock unit, which has one weapon at most, and one profile.
    pub fn words_for(&self, part: Part) -> Option<&[Word]> {
        match part {
            Part::Attack => self.weapons().next().map(|weapon| &weapon.words[..]),
            _ => self.profiles.first().map(Vec::as_slice),
        }
    }

    /// How many of the weapon called `name` it can use at once.
    pub fn copies_of(&self, name: &str) -> u32 {
        let in_set = |set: &Vec<Weapon>| set.iter().filter(|it| it.name == name).map(|it| it.count).sum::<u32>();
        let in_phase =
            |choices: &[Choice]| choices.iter().filter_map(|choice| choice.iter().map(in_set).max()).sum::<u32>();
        in_phase(&self.ranged).max(in_phase(&self.melee))
    }

    /// What an answer says of a stock unit.
    pub fn taken_as(&self, part: Part) -> String {
        let words: Vec<String> = self.words_for(part).into_iter().flatten().map(Word::to_string).collect();
        let left_out =
            self.ignored.first().map_or(", with no other rule".to_owned(), |it| format!("; no {it} is counted"));
        format!("{} is taken as {}{left_out}.", self.handle, quote(words.join(", ")))
    }

    /// `lexicon` is that of its game's targets.
    pub fn is_character(&self, lexicon: &'static Lexicon) -> bool {
        lexicon.find("character").is_some_and(|character| self.traits.contains(&character))
    }

    pub fn weapons(&self) -> impl Iterator<Item = &Weapon> {
        self.ranged.iter().chain(&self.melee).flatten().flatten()
    }

    /// Each of its weapons and profiles that is named from `at` on: where the name ends, and how well it fits.
    pub fn picks_at(&self, tokens: &[Token], at: usize) -> Vec<(usize, Fit, Pick)> {
        let (picks, indexes) = self.picks.get_or_init(|| self.index_picks());
        let named = indexes.iter().flat_map(|index| index.at(tokens, at));
        let mut found: Vec<_> = named.map(|named| (named.end, named.fit, picks[named.place].clone())).collect();
        let asks_for_hazard = HAZARDOUS.iter().any(|word| key_of(word) == key_of(&tokens[at].text));
        if found.is_empty() && asks_for_hazard && self.weapons().any(|weapon| weapon.on_request) {
            found.push((at + 1, Fit::Whole, Pick::Hazardous));
        }
        found
    }

    fn index_picks(&self) -> (Vec<Pick>, [NameIndex; 2]) {
        let (mut picks, mut names) = (Vec::new(), [Vec::new(), Vec::new()]);
        for weapon in self.weapons() {
            let both =
                [(&weapon.name, Pick::Weapon(weapon.name.clone())), (&weapon.mode, Pick::Profile(weapon.mode.clone()))];
            for (names, (name, pick)) in names.iter_mut().zip(both) {
                if !name.is_empty() && !picks.contains(&pick) {
                    names.push((name.as_str(), picks.len()));
                    picks.push(pick);
                }
            }
        }
        let [mut weapons, modes] = names;
        for (names, pick) in self.on_offer.iter().zip([Pick::Weapon, Pick::Swap]) {
            weapons.extend(names.iter().map(String::as_str).zip(picks.len()..));
            picks.extend(names.iter().cloned().map(pick));
        }
        (picks, [NameIndex::with_parts(weapons), NameIndex::of_wholes(modes)])
    }
}
