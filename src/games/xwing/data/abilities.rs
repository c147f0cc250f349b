//! Tokens, abilities and weapons, as data over the general effects.

use self::Does::{AttackDice, DefenceDice, Modify, Remark, Rule, Weapon};
use self::Moment::{AfterAttack, AfterDefence, AttackRolled, Attacking, DefenceRolled, Defending, Hindering};
use self::Price::{Charge, Free, Spend};
use self::When::{
    AsDefender, Bullseye, First, HighPrimary, LowSkill, Not, Ordnance, OutOfArc, Primary, RangeOne, SaidRangeOne,
    Second,
};
use super::dice::EVERY_SYMBOL as ALL;
use super::dice::Op::{self, Add, AtLeast, Cancel, CancelAll, Exactly, Reroll, RerollEvery, RollAgain, Turn, TurnAll};
use super::dice::Symbol::{Blank, Crit, Evade, Eye, Hit};
use crate::engine::pool::ANY;
use crate::line::Term;

pub const MOST_DICE: u8 = 12;
pub const MOST_TOKENS: u8 = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edition {
    Second,
    First,
}

impl Edition {
    pub fn name(self) -> &'static str {
        ["2e", "1e"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ShipToken {
    Focus,
    Lock,
    Calculate,
    Force,
    Evade,
}

impl Term for ShipToken {
    const SLOT: &str = "token";
    const ALL: &[(Self, &str)] = &[
        (Self::Focus, "focus"),
        (Self::Lock, "lock|target lock|tl"),
        (Self::Calculate, "calculate|calc"),
        (Self::Force, "force"),
        (Self::Evade, "evade"),
    ];
}

impl ShipToken {
    pub const EACH: [Self; 5] = [Self::Focus, Self::Lock, Self::Calculate, Self::Force, Self::Evade];

    pub fn name(self) -> &'static str {
        ["focus", "lock", "calculate", "force", "evade"][self as usize]
    }
}

/// A condition. Typing the ability asserts those about the table, unless the line says otherwise.
#[derive(Debug, Clone, Copy)]
pub enum When {
    AsDefender,
    First,
    Second,
    Primary,
    Ordnance,
    RangeOne,
    Bullseye,
    OutOfArc,
    /// These hold only if the line says so.
    SaidRangeOne,
    LowSkill,
    HighPrimary,
    Not(&'static When),
}

/// The steps of an attack at which dice are modified, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Moment {
    AttackRolled,
    Attacking,
    AfterAttack,
    DefenceRolled,
    /// The attacker modifies the defence dice.
    Hindering,
    Defending,
    AfterDefence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Price {
    /// Once in each attack.
    Free,
    /// Once in the line for that ship.
    Charge,
    /// Once in each attack, for a token.
    Spend(ShipToken),
    /// As often as there are tokens.
    Each(ShipToken),
    /// Needs the lock, which then cannot be spent in this attack.
    HoldLock,
    /// Once in the line, and gains an evade token.
    GainEvade,
    /// Free, and ends the attacker's modifications.
    Last,
    /// Happens whether its owner likes it or not.
    Forced,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Special {
    SpendsLock,
    /// Two attacks.
    Twin,
    OneDamage,
    /// Each result after the first is an ion token.
    Ion,
    OneIonToken,
    /// Crits are cancelled first, and a hit strips a shield before its damage.
    Plasma,
    /// A hit strips a shield that its damage has left.
    LatePlasma,
    CritsStand,
    HitsStand,
    /// One more defence die until the ship is damaged.
    Stealth,
    /// It is used only on an obstructed shot.
    NeedsObstruction,
    /// Guess the evades before rolling: once in 1e, and for a calculate in 2e.
    Guess,
}

#[derive(Debug, Clone, Copy)]
pub enum Does {
    Modify(Moment, Price, &'static [Op]),
    AttackDice(i8),
    DefenceDice(i8),
    Weapon {
        dice: u8,
        is_ordnance: bool,
    },
    Rule(Special),
    /// What the answer says of a text that is not played, or only in part.
    Remark(&'static str),
}

pub type Clause = (&'static [When], Does);

#[derive(Debug)]
pub struct Ability {
    pub name: &'static str,
    /// The first names its figure.
    pub spellings: &'static str,
    /// The editions that printed it, as `1e`, `2e` or both.
    pub editions: &'static str,
    pub help: &'static str,
    pub clauses: &'static [Clause],
}

const EYE_TO_HIT: &[Op] = &[Turn(1, &[Eye], Hit)];
const EYE_TO_EVADE: &[Op] = &[Turn(1, &[Eye], Evade)];
const EYES_TO_HITS: &[Op] = &[AtLeast(1, &[Eye]), TurnAll(&[Eye], Hit)];
const HIT_TO_CRIT: Does = Modify(Attacking, Free, &[Turn(1, &[Hit], Crit)]);
const REROLL_ONE: &[Op] = &[Reroll(1, ALL)];
const HEROIC: &[Op] = &[Exactly(0, &[Crit, Hit, Evade, Eye]), AtLeast(2, &[Blank]), Reroll(ANY, ALL)];
const CRITS_TO_HITS: &[Op] = &[TurnAll(&[Crit], Hit)];

/// What each token does when it is spent.
pub static TOKENS: &[(ShipToken, Clause)] = &[
    (ShipToken::Lock, (&[], Modify(Attacking, Price::Each(ShipToken::Lock), &[Reroll(ANY, ALL)]))),
    (ShipToken::Calculate, (&[], Modify(Attacking, Price::Each(ShipToken::Calculate), EYE_TO_HIT))),
    (ShipToken::Calculate, (&[AsDefender], Modify(Defending, Price::Each(ShipToken::Calculate), EYE_TO_EVADE))),
    (ShipToken::Focus, (&[], Modify(Attacking, Price::Each(ShipToken::Focus), EYES_TO_HITS))),
    (
        ShipToken::Focus,
        (
            &[AsDefender],
            Modify(Defending, Price::Each(ShipToken::Focus), &[AtLeast(1, &[Eye]), TurnAll(&[Eye], Evade)]),
        ),
    ),
    (ShipToken::Force, (&[], Modify(Attacking, Price::Each(ShipToken::Force), EYE_TO_HIT))),
    (ShipToken::Force, (&[AsDefender], Modify(Defending, Price::Each(ShipToken::Force), EYE_TO_EVADE))),
    (
        ShipToken::Evade,
        (&[AsDefender, Second], Modify(Defending, Price::Each(ShipToken::Evade), &[Turn(1, &[Blank, Eye], Evade)])),
    ),
    (ShipToken::Evade, (&[AsDefender, First], Modify(Defending, Price::Each(ShipToken::Evade), &[Add(1, Evade)]))),
];

macro_rules! abilities {
    ($($name:literal, $spellings:literal, $editions:literal, $help:literal, [$($when:tt => $does:expr),+];)+) => {
        &[$(Ability {
            name: $name, spellings: $spellings, editions: $editions, help: $help, clauses: &[$((&$when, $does)),+]
        }),+]
    };
}

const fn cannon(dice: u8) -> Does {
    Weapon { dice, is_ordnance: false }
}

const fn ordnance(dice: u8) -> Does {
    Weapon { dice, is_ordnance: true }
}

/// A clause is the attacker's unless it says `AsDefender`.
pub static ABILITIES: &[Ability] = abilities! {
    "Predator", "predator", "1e 2e", "Reroll a die; in 1e two, against `pilot skill 2` or less.", [
        [Second, Primary, Bullseye] => Modify(Attacking, Free, REROLL_ONE),
        [First, Not(&LowSkill)] => Modify(Attacking, Free, REROLL_ONE),
        [First, LowSkill] => Modify(Attacking, Free, &[Reroll(2, ALL)])];
    "Howlrunner", "howlrunner|howl", "1e 2e", "Reroll a die of a primary attack.", [[Primary] => Modify(Attacking, Free, REROLL_ONE)];
    "Fire-Control System", "fcs; fire-control [system]", "1e 2e", "Reroll a die, and keep the lock; in 1e it changes no dice.", [
        [Second] => Modify(Attacking, Price::HoldLock, REROLL_ONE),
        [First] => Remark("changes no dice; for the lock that it gives, add `lock` to the next attack")];
    "Lone Wolf", "lone wolf", "1e 2e", "Reroll a die, once; in 1e a blank, in every attack.", [
        [Second] => Modify(Attacking, Charge, REROLL_ONE),
        [AsDefender, Second] => Modify(Defending, Charge, REROLL_ONE),
        [First] => Modify(Attacking, Free, &[Reroll(1, &[Blank])]),
        [AsDefender, First] => Modify(Defending, Free, &[Reroll(1, &[Blank])])];
    "Elusive", "elusive", "2e", "Reroll a defence die, once.", [[AsDefender] => Modify(Defending, Charge, REROLL_ONE)];
    "Heroic", "heroic", "2e", "Reroll two or more dice that are all blank.",
        [[] => Modify(Attacking, Free, HEROIC), [AsDefender] => Modify(Defending, Free, HEROIC)];
    "Marksmanship", "marksmanship", "1e 2e", "A hit becomes a crit; in 1e an eye does, and the others become hits.", [
        [Second, Bullseye] => HIT_TO_CRIT,
        [First] => Modify(Attacking, Free, &[Turn(1, &[Eye], Crit), TurnAll(&[Eye], Hit)])];
    "Fearless", "fearless", "2e", "Any result becomes a hit, at range 1.",
        [[Primary, RangeOne] => Modify(Attacking, Free, &[Turn(1, ALL, Hit)])];
    "Fanatical", "fanatical", "2e", "An eye becomes a hit.", [[Primary] => Modify(Attacking, Free, EYE_TO_HIT)];
    "Advanced Optics", "advanced optics; optics", "1e 2e", "Spend a focus: a blank becomes a hit; in 1e it changes no dice.", [
        [Second] => Modify(Attacking, Spend(ShipToken::Focus), &[Turn(1, &[Blank], Hit)]),
        [First] => Remark("changes no dice")];
    "Expertise", "expertise", "1e", "All eyes become hits.", [[] => Modify(Attacking, Free, EYES_TO_HITS)];
    "Juke", "juke", "1e 2e", "An evade becomes an eye.", [[] => Modify(Hindering, Free, &[Turn(1, &[Evade], Eye)])];
    "Crack Shot", "crack shot", "1e 2e", "Cancel an evade, once.", [
        [Second, Primary, Bullseye] => Modify(AfterDefence, Charge, &[Cancel(&[Evade])]),
        [First] => Modify(AfterDefence, Charge, &[Cancel(&[Evade])])];
    "Outmaneuver", "outmaneuver|outmanoeuvre", "1e 2e", "One defence die fewer.", [[OutOfArc] => DefenceDice(-1)];
    "Wedge Antilles", "wedge [antilles]", "1e 2e", "One defence die fewer.", [[] => DefenceDice(-1)];
    "Trick Shot", "trick shot", "1e 2e", "One more die; add `obstructed` for the defender's.",
        [[] => AttackDice(1), [] => Rule(Special::NeedsObstruction)];
    "Deplete", "deplete|depleted", "2e", "One die fewer.", [[] => AttackDice(-1)];
    "Advanced Targeting Computer", "atc; advanced targeting [computer]", "1e 2e",
        "One more die, and a hit becomes a crit; in 1e add a crit, and keep the lock.", [
        [Second, Primary] => AttackDice(1), [Second, Primary] => HIT_TO_CRIT,
        [First, Primary] => Modify(Attacking, Price::HoldLock, &[Add(1, Crit)])];
    "Finn", "finn", "1e 2e", "Add a blank.", [
        [Primary] => Modify(Attacking, Free, &[Add(1, Blank)]), [AsDefender] => Modify(Defending, Free, &[Add(1, Blank)])];
    "Zuckuss", "zuckuss", "1e 2e", "Force a defence die to be rerolled; in 1e, any number.",
        [[Second] => Modify(Hindering, Free, REROLL_ONE), [First] => Modify(Hindering, Free, &[Reroll(ANY, ALL)])];
    "Saturation Salvo", "saturation salvo", "1e 2e", "Force two to be rerolled; in 1e it changes no dice.", [
        [Second] => Modify(Hindering, Free, &[Reroll(2, ALL)]),
        [First] => Remark("changes no dice of the attack, and its damage after a miss is not counted")];
    "Han Solo", "han solo; han", "1e 2e", "Straight after the roll, roll it all again; in 1e, reroll all attack dice.", [
        [Second] => Modify(AttackRolled, Free, &[RollAgain]),
        [AsDefender, Second] => Modify(DefenceRolled, Free, &[RollAgain]),
        [First] => Modify(Attacking, Free, &[RerollEvery])];
    "Accuracy Corrector", "accuracy corrector", "1e", "Replace the roll with 2 hits.",
        [[] => Modify(Attacking, Price::Last, &[CancelAll, Add(2, Hit)])];
    "Guidance Chips", "guidance chips; chips", "1e", "An ordnance result becomes a hit; with `primary 3`, a crit.", [
        [Ordnance, Not(&HighPrimary)] => Modify(Attacking, Charge, &[Turn(1, ALL, Hit)]),
        [Ordnance, HighPrimary] => Modify(Attacking, Charge, &[Turn(1, ALL, Crit)])];
    "R3 Astromech", "r3 [astromech]", "1e 2e", "In 1e, cancel an eye to gain an evade token, if it costs no damage.", [
        [First, Primary] => Modify(Attacking, Price::GainEvade, &[Cancel(&[Eye])]),
        [Second] => Remark("changes no dice; the card that gains an evade token is in `xwing 1e`")];
    "Proton Torpedoes", "proton torpedoes|torps; protons", "1e 2e", "4 dice; a hit (1e: an eye) becomes a crit.", [
        [] => ordnance(4), [Second] => HIT_TO_CRIT,
        [First] => Modify(Attacking, Free, &[Turn(1, &[Eye], Crit)]), [First] => Rule(Special::SpendsLock)];
    "Advanced Proton Torpedoes", "advanced|adv proton torpedoes|torps; adv. proton torpedoes; apt", "1e 2e",
        "5 dice; a hit becomes a crit (1e: three blanks become eyes).", [
        [] => ordnance(5), [Second] => HIT_TO_CRIT,
        [First] => Modify(Attacking, Free, &[Turn(3, &[Blank], Eye)]), [First] => Rule(Special::SpendsLock)];
    "Plasma Torpedoes", "plasma torpedoes|torps; plasmas", "1e 2e", "3 dice (1e: 4); a hit also strips a shield.", [
        [Second] => ordnance(3), [Second] => Rule(Special::Plasma),
        [First] => ordnance(4), [First] => Rule(Special::LatePlasma), [First] => Rule(Special::SpendsLock)];
    "Proton Rockets", "proton rockets; prockets", "1e 2e", "5 dice; in 1e that assumes an attacker of agility 3.",
        [[] => ordnance(5), [First] => Remark("roll 5 dice for an attacker of agility 3; for agility 2, add `4 dice`")];
    "Concussion Missiles", "concussion missiles", "1e 2e", "3 dice; in 1e 4, and a blank becomes a hit.", [
        [Second] => ordnance(3), [First] => ordnance(4),
        [First] => Modify(Attacking, Free, &[Turn(1, &[Blank], Hit)]), [First] => Rule(Special::SpendsLock)];
    "Heavy Laser Cannon", "hlc; heavy laser cannon", "1e 2e", "4 dice whose crits become hits.", [
        [] => cannon(4), [Second] => Modify(AfterAttack, Price::Forced, CRITS_TO_HITS),
        [First] => Modify(AttackRolled, Price::Forced, CRITS_TO_HITS)];
    "Ion Cannon", "ion cannon [turret]; ion [turret]", "1e 2e", "3 dice; 1 damage, and the rest are ion tokens (1e: one token).", [
        [] => cannon(3), [] => Rule(Special::OneDamage),
        [Second] => Rule(Special::Ion), [First] => Rule(Special::OneIonToken)];
    "Autoblasters", "autoblasters", "1e 2e",
        "2 dice, 3 in bullseye; crits cannot be cancelled from out of arc. In 1e, 3 dice whose hits cannot be.", [
        [Second] => cannon(2), [Second, Bullseye] => AttackDice(1), [Second, OutOfArc] => Rule(Special::CritsStand),
        [First] => cannon(3), [First] => Rule(Special::HitsStand)];
    "Twin Laser Turret", "tlt; twin laser turret", "1e", "Two attacks of 3 dice, each for 1 damage.",
        [[] => cannon(3), [] => Rule(Special::OneDamage), [] => Rule(Special::Twin)];
    "Autothrusters", "autothrusters", "1e", "A blank becomes an evade.",
        [[AsDefender] => Modify(Defending, Free, &[Turn(1, &[Blank], Evade)])];
    "Brilliant Evasion", "brilliant evasion", "2e", "Spend a Force: two eyes become evades.",
        [[AsDefender] => Modify(Defending, Spend(ShipToken::Force), &[Turn(2, &[Eye], Evade)])];
    "Concordia Faceoff", "concordia faceoff; concordia", "2e", "Any result becomes an evade, at range 1.",
        [[AsDefender, RangeOne] => Modify(Defending, Free, &[Turn(1, ALL, Evade)])];
    "Stealth Device", "stealth device; stealth", "1e 2e", "One more die until it is damaged.", [[AsDefender] => Rule(Special::Stealth)];
    "C-3PO", "c-3po|threepio", "1e 2e", "Spend a calculate: guess 1 or more evades, and add one if right. In 1e once, free, and 0 too.",
        [[AsDefender] => Rule(Special::Guess)];
    "Cloak", "cloak|cloaked", "1e 2e", "Two more dice.", [[AsDefender] => DefenceDice(2)];
    "Tractored", "tractored|tractor", "1e 2e", "One die fewer.", [[AsDefender] => DefenceDice(-1)];
    "Fenn Rau", "fenn rau", "2e", "One more die at `range 1`, attacking or defending.",
        [[SaidRangeOne] => AttackDice(1), [AsDefender, SaidRangeOne] => DefenceDice(1)];
    "Intimidation", "intimidation", "1e 2e", "One defence die fewer.", [[] => DefenceDice(-1)];
    "a defence die fewer", "-1 defence die; -1 green|agility [die]", "1e 2e", "For a card that is not listed, as are the next words.",
        [[] => DefenceDice(-1)];
    "an extra die", "extra die; 1 extra die", "1e 2e", "One more die.", [[] => AttackDice(1), [AsDefender] => DefenceDice(1)];
    "a reroll of 1", "reroll 1 [die]", "1e 2e", "Also `reroll 2` and `reroll 3`.",
        [[] => Modify(Attacking, Free, REROLL_ONE), [AsDefender] => Modify(Defending, Free, REROLL_ONE)];
    "a reroll of 2", "reroll 2 [dice]", "1e 2e", "",
        [[] => Modify(Attacking, Free, &[Reroll(2, ALL)]), [AsDefender] => Modify(Defending, Free, &[Reroll(2, ALL)])];
    "a reroll of 3", "reroll 3", "1e 2e", "",
        [[] => Modify(Attacking, Free, &[Reroll(3, ALL)]), [AsDefender] => Modify(Defending, Free, &[Reroll(3, ALL)])];
};

pub fn is_defenders((when, _): &Clause) -> bool {
    when.iter().any(|when| matches!(when, AsDefender))
}

impl Ability {
    /// Its name in JSON: the start of its first spelling.
    pub fn key(&self) -> String {
        let first = self.spellings.split([';', '[']).next().unwrap_or_default().split_whitespace();
        first.filter_map(|word| word.split('|').next()).collect::<Vec<_>>().join("_").replace('-', "")
    }

    /// Those of its card in `edition`, whatever their other conditions.
    fn clauses_in(&self, edition: Edition) -> impl Iterator<Item = &Clause> {
        let rules_out =
            move |when: &When| matches!((when, edition), (First, Edition::Second) | (Second, Edition::First));
        self.clauses.iter().filter(move |(when, _)| !when.iter().any(rules_out))
    }

    /// Whether its card in `edition` can do anything for that side.
    pub fn acts(&self, edition: Edition, as_defender: bool) -> bool {
        self.clauses_in(edition).any(|clause| is_defenders(clause) == as_defender && !matches!(clause.1, Remark(_)))
    }

    /// Whether its card in either edition gains an evade token.
    pub fn gains_evade(&self) -> bool {
        self.clauses.iter().any(|(_, does)| matches!(does, Modify(_, Price::GainEvade, _)))
    }

    pub fn weapon(&self, edition: Edition) -> Option<(u8, bool)> {
        self.clauses_in(edition).find_map(|(_, does)| match *does {
            Weapon { dice, is_ordnance } => Some((dice, is_ordnance)),
            _ => None,
        })
    }

    /// To follow its name.
    pub fn remark(&self, edition: Edition) -> Option<&'static str> {
        self.clauses_in(edition).find_map(|(_, does)| match *does {
            Remark(words) => Some(words),
            _ => None,
        })
    }
}
