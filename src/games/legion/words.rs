//! The words of a Legion line.

use std::sync::LazyLock;

use super::dice::{Colour, Symbol};
use super::idioms;
use super::setup::{Count, Event, Impervious, Token};
use super::shorthand::{spelled_out, with_keywords_apart};
use crate::engine::{HealthWord, MAXIMUM_DAMAGE, MINIMUM_DAMAGE};
use crate::line::{GoalWord, Grammar, Item, Reach, Terms, Vocabulary, Words, rows, shortfall_word, survival_word};
use crate::report::Hue;

pub type Typed = Words<AttackWord, TargetWord, GoalWord<Count, Event>>;

#[derive(Clone, Copy, PartialEq)]
pub enum AttackWord {
    Dice,
    Rolled,
    Surge(Symbol),
    Aims,
    Observations,
    SurgeTokens,
    Melee,
    Precise,
    Critical,
    Marksman,
    Sharpshooter,
    Blast,
    HighVelocity,
    Impact,
    Ram,
    Lethal,
    Pierce,
    Duelist,
    Suppressive,
    OnlyBlanks,
    Reroll,
    BlanksToHits,
    Minimum,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TargetWord {
    Die(Hue),
    SurgeToBlock,
    /// The level of the terrain's cover.
    Terrain(u8),
    Suppressed,
    Token(Token),
    Health(HealthWord),
    Plus,
    Cover,
    LowProfile,
    DugIn,
    Nimble,
    Duelist,
    Guardian {
        surges: bool,
    },
    CountGuardian,
    Outmaneuver,
    Block,
    Armor,
    Backup,
    DangerSense,
    Suppression,
    Courage,
    Luck,
    Deflect,
    ImmuneToPierce,
    Impervious(Impervious),
    MoreDice,
    FewerDice,
    Cancel,
    Maximum,
}

#[rustfmt::skip]
const ATTACK: &[(AttackWord, &str, &str)] = &[
    (AttackWord::Dice, "{n=4} {colour=black}; {n} {colour} [attack] die|dice", "Red, black or white; also `2r 4b 1w`."),
    (AttackWord::Surge(Symbol::Hit), "surge to hit; surge|surges|surging to|: hit|hits", "Also `surge to crit`. Other surges are blanks."),
    (AttackWord::Surge(Symbol::Crit), "surge to crit; surge|surges|surging to|: crit|crits|critical", ""),
    (AttackWord::Aims, "aim; {n=2} aim~aims; [{n}] aim token|tokens", "Each rerolls up to two dice; also `2 aims`."),
    (AttackWord::Observations, "observation; {n} observation~observations; [{n}] observation token|tokens", "Each rerolls one die."),
    (AttackWord::SurgeTokens, "{n=1} surge token~tokens; surge token", "Each makes a surge a hit."),
    (AttackWord::Melee, "melee", "No cover, Backup, Guardian, shields or Deflect."),
    (AttackWord::Pierce, "pierce {n=1}; pierce; {n} pierce", "Cancels that many blocks. Like all numbers here, several add up."),
    (AttackWord::Impact, "impact {n=2}; {n} impact", "Against Armor, that many hits become crits."),
    (AttackWord::Critical, "critical {n=1}", "That many surges become crits."),
    (AttackWord::Precise, "precise {n=1}; precise", "Each aim rerolls that many more dice."),
    (AttackWord::Sharpshooter, "sharpshooter {n=1}; sharpshooter", "That many levels less cover."),
    (AttackWord::Blast, "blast", "No cover."),
    (AttackWord::HighVelocity, "high velocity; hv", "No dodges and no Deflect."),
    (AttackWord::Marksman, "marksman", "A saved aim makes a blank a hit, or a hit a crit."),
    (AttackWord::Lethal, "lethal {n=1}; lethal", "Up to that many saved aims each give Pierce 1."),
    (AttackWord::Ram, "ram {n=1}", "That many results become crits, after cover and dodges."),
    (AttackWord::Duelist, "duelist; duellist", "In melee, spending an aim on rerolls, even of no dice, gives Pierce 1."),
    (AttackWord::Suppressive, "suppressive", "The target gains one more suppression token."),
    (AttackWord::OnlyBlanks, "only blanks rerolled; reroll|rerolling only blanks; reroll|rerolling blanks only; only reroll|rerolling blanks", "Rerolls take only blanks, and surges that nothing can convert."),
    (AttackWord::Rolled, "{n=2} {colour=red} {result=hit}; {n} {result}", "Dice as they fell: `hit`, `crit`, `surge` or `blank`."),
    (AttackWord::Reroll, "reroll {n=2}; reroll {n} die|dice", "For a card that is not listed, as are the next words."),
    (AttackWord::BlanksToHits, "change {n=1} blank~blanks to hit; change|turn {n} blank|blanks to [a] hit|hits", "After the rerolls."),
    (AttackWord::Minimum, MINIMUM_DAMAGE, "The attack deals at least that many wounds."),
];

#[rustfmt::skip]
const TARGET: &[(TargetWord, &str, &str)] = &[
    (TargetWord::Die(Hue::Red), "red defence; red [defence|def|save|saves|sv] [die|dice]", "Or `white defence`. With neither, no dice are rolled."),
    (TargetWord::Die(Hue::White), "white defence; white [defence|def|save|saves|sv] [die|dice]", ""),
    (TargetWord::SurgeToBlock, "surge to block; surge|surges|surging to|: block|blocks|defend", "Other surges are blanks."),
    (TargetWord::Terrain(1), "light cover", "A white die for each hit, which a block cancels."),
    (TargetWord::Terrain(2), "heavy cover", "A surge cancels it too."),
    (TargetWord::Suppressed, "suppressed", "One more level of cover."),
    (TargetWord::Token(Token::Dodge), "dodge; {n=2} dodge~dodges; [{n}] dodge token|tokens", "Each cancels a hit. Tokens last for the whole line."),
    (TargetWord::Token(Token::Shield), "{n=2} shield~shields; shield; [{n}] shield token|tokens; shielded {n}", "Each cancels a ranged hit or crit."),
    (TargetWord::Token(Token::Surge), "{n=1} surge token~tokens; surge token", "Each makes a surge a block."),
    (TargetWord::Health(HealthWord::Wounds), "{n=6} wound~wounds; {n} wounds|health|hp [left|remaining]", "All that the unit has left."),
    (TargetWord::Health(HealthWord::Models), "{n=4} mini~minis; {n} models|miniatures|troopers", "Of one wound, unless `2 wounds each` is added."),
    (TargetWord::Health(HealthWord::WoundsEach), "{n=2} wound~wounds each; {n} health|hp each", ""),
    (TargetWord::Health(HealthWord::WoundsTaken), "{n=1} wound~wounds taken", "One of the minis starts wounded."),
    (TargetWord::Plus, "plus", "Starts other minis: `3 minis plus 1 mini, 2 wounds each`. Wounds go in that order."),
    (TargetWord::Armor, "armor {n=3}; armour {n}", "Cancels that many hits."),
    (TargetWord::Backup, "backup", "Cancels two ranged hits."),
    (TargetWord::Cover, "cover {n=1}", "That many more levels of cover."),
    (TargetWord::LowProfile, "low profile", "One cover die is a block unrolled."),
    (TargetWord::DugIn, "dug in; dugin; red cover [die|dice]", "Cover dice are red."),
    (TargetWord::Nimble, "nimble", "After an attack that cost any dodges, one returns."),
    (TargetWord::Duelist, "duelist; duellist", "In melee, spending a dodge, even on nothing, gives immunity to Pierce."),
    (TargetWord::Guardian { surges: false }, "guardian {n=2} {colour=red}; guardian {n} [with] {colour} die|dice; {colour} guardian {n}; guardian [{n}]", "A friend with that defence die may take so many ranged hits."),
    (TargetWord::Guardian { surges: true }, "guardian {n=2} {colour=red} surge; guardian {n} [with] {colour} [die|dice] [with] surge|surges|surging [to_block]", "The same, with surge to block."),
    (TargetWord::CountGuardian, "count guardian; count|counting|include|including [the] guardian|guardians [wounds]", "The guardian's wounds count beside the target's."),
    (TargetWord::Outmaneuver, "outmaneuver; outmanoeuvre", "Dodges may cancel crits."),
    (TargetWord::Block, "block", "Spending a dodge, even on nothing, gives surge to block."),
    (TargetWord::Deflect, "deflect", "Surge to block at range, and a surge wounds the attacker."),
    (TargetWord::DangerSense, "danger sense {n=3}", "One more die for each suppression token, up to that many."),
    (TargetWord::Suppression, "{n=2} suppression; {n} suppression token|tokens", "The tokens that it starts with."),
    (TargetWord::Courage, "courage {n=2}; {n} courage", "With that much suppression it has one more level of cover."),
    (TargetWord::Luck, "uncanny luck {n=3}; reroll {n} [defence] [die|dice]", "Reroll that many defence dice."),
    (TargetWord::ImmuneToPierce, "immune pierce; immune to|: pierce; pierce immune", "Pierce and Lethal do nothing."),
    (TargetWord::Impervious(Impervious::LessPierce), "impervious; impervious 2026; new impervious", "Pierce is 1 less."),
    (TargetWord::Impervious(Impervious::MoreDice), "impervious 2025; old impervious", "The older wording: one more defence die for each Pierce."),
    (TargetWord::MoreDice, "+{n=1} defence die~dice; +{n} die|dice", "For a card that is not listed, as are the next words; also `-1`."),
    (TargetWord::FewerDice, "-{n=1} defence die~dice; -{n} die|dice", ""),
    (TargetWord::Cancel, "cancel {n=1} hit~hits", "As Armor, but Impact does not work against it."),
    (TargetWord::Maximum, MAXIMUM_DAMAGE, "No attack deals more wounds."),
];

#[rustfmt::skip]
const GOALS: &[(GoalWord<Count, Event>, &str, &str)] = &[
    (GoalWord::Count(Count::Wounds), "{cmp=3+} [wounds|damage]", "That many wounds."),
    (GoalWord::Event(Event::Defeated), "kill; wipe|defeat [the_unit]", "The unit loses all of its wounds."),
    (GoalWord::Event(Event::Suppressed), "suppressed; suppress [the_unit]", "It ends standing, with as much suppression as its `courage`."),
    (GoalWord::Count(Count::Minis), "{cmp=2+} kills; {cmp}|{n} kills|minis|models", "That many minis are defeated."),
];

pub static GRAMMAR: LazyLock<Grammar<AttackWord, TargetWord, GoalWord<Count, Event>>> = LazyLock::new(|| Grammar {
    attack: Vocabulary::new("Attack", vec![Terms::of::<Colour>(), Terms::of::<Symbol>()], rows(ATTACK))
        .with_idioms(idioms::of_attack)
        .with_restatements(idioms::CAUSES, idioms::EFFECTS)
        .with_shorthand(with_keywords_apart)
        .with_loose_shorthand(spelled_out),
    target: Vocabulary::new("Target, after `vs`", vec![Terms::of::<Colour>()], rows(TARGET))
        .with_idioms(idioms::of_target)
        .reaching(|word| if *word == TargetWord::Plus { Reach::Divider } else { Reach::Unit }),
    goal: Vocabulary::of_goals(rows(GOALS).chain([
        survival_word(GoalWord::Survives(Event::Defeated), false),
        shortfall_word(GoalWord::Short(Count::Wounds)),
    ]))
    .with_idioms(idioms::of_goal),
});

/// The canonical line, in which `plus` stands between minis without commas.
pub fn spelled(words: &Typed) -> String {
    fn joined<M>(items: &[Item<M>]) -> String {
        items.iter().map(|item| item.spelled.as_str()).collect::<Vec<_>>().join(", ")
    }
    let parts = words.target.chunk_by(|a, b| a.meaning != TargetWord::Plus && b.meaning != TargetWord::Plus);
    words.spelled_with(joined, &parts.map(joined).collect::<Vec<_>>().join(" "))
}
