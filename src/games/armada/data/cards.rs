//! Upgrade cards, commands and keywords, as data over the general effects.

use self::Does::{Armament, Battery, Critical, ForOneColour, Modify, Rule, Scaled};
use self::When::{
    Again, Alone, Arc, Bombards, Bomber, Close, Commanded, First, FirstPrinting, NotClose, NotLong, Revised,
};
use self::When::{AtRear, AtSquadron, FromRear, MayBeUnique, MayCounter, Medium, NoSalvo, Salvo, Shielded};
use self::When::{SidesOnly, Squadron, Unspent, VsShip, VsSquadron};
use super::dice::Colour::{self, Black, Blue, Red};
use super::dice::Op::{self, Add, AddShowing, Cancel, Need, Reroll, RerollEvery, Spend, Turn};
use super::dice::Symbol::{self, Accuracy, Crit, Double, Hit, HitCrit};
use super::dice::{ANY_DIE, Which};
use super::tokens::{DefenceToken, TokenKind};
use super::units::Zone::{self, Front, Rear, Side};
use crate::engine::pool::ANY;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edition {
    Revised,
    First,
}

/// A condition. Typing the card asserts it, so it fails only if the line says otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum When {
    VsShip,
    VsSquadron,
    Bomber,
    /// A squadron without Rogue attacks.
    Squadron,
    Close,
    NotClose,
    NotLong,
    Arc(&'static [Zone]),
    FirstPrinting,
    Revised,
    /// The card is exhausted, discarded or good once an activation, and the ship has not used it yet.
    Unspent,
    /// The ship's one Concentrate Fire command goes to this attack.
    Commanded,
    /// It is the ship's first attack.
    First,
    /// It is not.
    Again,
    /// It is the ship's only attack.
    Alone,
    /// The ship fires from neither front nor rear.
    SidesOnly,
    /// The target is no generic squadron.
    MayBeUnique,
    /// The target is no squadron that lacks both Counter and Intel.
    MayCounter,
    /// In 1.5 and against a ship, the attacker has the Bombard tag.
    Bombards,
    /// The struck zone has a shield when the attack begins.
    Shielded,
    // No card asserts the rest: the line must show them.
    /// The struck zone has none.
    Bare,
    Medium,
    AtRear,
    FromRear,
    /// The target is a squadron.
    AtSquadron,
    VsUnique,
    NoReadyToken,
    Counter,
    Salvo,
    NoSalvo,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CriticalEffect {
    /// One hull damage, whatever the shields.
    Torpedo,
    /// One damage to each adjacent zone.
    Concussion,
    /// The struck and adjacent zones each lose a shield.
    Ion,
    /// Every defence token is exhausted.
    Overload,
    /// Changes only which cards are face up.
    FaceUp,
    /// The struck zone loses a shield.
    Drain,
    /// One hull damage, in place of all that the dice would do.
    Pride,
    /// The attacker picks a token for the defender to discard.
    TakesToken,
    /// The defender picks it.
    CostsToken,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AttackRule {
    SwapsDice,
    IgnoresObstruction,
    SpendsDefendersToken,
    NamesToken,
    CritsDouble,
    BlueAccuraciesHurt,
    BlueReachesLong,
    RedirectOneEach,
    RedirectOneInAll,
    WeakensBrace,
    OneToken,
    OneExhaustedToken,
    NoExhaustedToken,
    /// Crits are damage, though a squadron is on either side.
    CritsHurt,
    IgnoresShields,
    IgnoresCounter,
    /// A target that takes any damage takes one more.
    OneMoreIfHurt,
    /// The target takes one more, whatever the dice and its tokens have done.
    OneMoreAfter,
    BlackReachesMedium,
    /// An attack between squadrons is obstructed, both ways.
    Jammed,
    SecondCritical,
    /// A blue accuracy joins the pool, and cannot be modified.
    FixedAccuracy,
}

#[derive(Debug, Clone, Copy)]
pub enum Does {
    /// Optional, once in the attack.
    Modify(&'static [Op]),
    /// Likewise, for a colour of the attacker's choice.
    ForOneColour(&'static [Op]),
    /// Likewise, for as many dice as the number that is typed with the card.
    Scaled(Op),
    Battery(u8, Colour),
    /// Changes the red, blue and black dice that are gathered.
    Armament(fn([u8; 3]) -> [u8; 3]),
    /// Needs a crit of that colour, or of any.
    Critical(Option<Colour>, CriticalEffect),
    Rule(AttackRule),
    Oddity(Oddity),
}

impl Does {
    pub fn adds_dice(self) -> bool {
        match self {
            Modify(ops) | ForOneColour(ops) => ops.iter().any(|op| matches!(op, Add(..) | AddShowing(..))),
            Scaled(op) => matches!(op, Add(..)),
            _ => false,
        }
    }
}

/// The few ways in which a card is more than what it does to an attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Oddity {
    StacksInFirstPrinting,
    /// It stands for a bomber with Keyan Farlander's dice, unless the line gives others.
    IsBomber,
    /// It is the keyword that a named squadron may have.
    IsSwarm,
    /// Its number goes no higher.
    AtMostTwo,
    /// Once it is used, no round readies it.
    IsDiscarded,
    /// Its use spends one of its ship's own defence tokens.
    Spends(OwnToken),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OwnToken {
    Any,
    Evade,
}

impl OwnToken {
    pub fn allows(self, token: DefenceToken) -> bool {
        self == Self::Any || token.kind == TokenKind::Evade
    }
}

#[derive(Debug)]
pub struct Cost {
    /// In each edition; `None` where they are not known.
    pub points: Option<[u32; 2]>,
    /// Such a card is bought once for many attackers, so no attack is charged for it.
    pub serves_fleet: bool,
}

#[derive(Debug)]
pub struct Card {
    pub name: &'static str,
    pub spellings: &'static str,
    pub cost: Cost,
    pub help: &'static str,
    pub clauses: &'static [(&'static [When], Does)],
}

/// The cards that name a ship. After `vs` they say who the target is, and not what the attacker has.
const TITLES: [&str; 20] = [
    "Annihilator",
    "Avenger",
    "Defiance",
    "Devastator",
    "Dodonna's Pride",
    "Dominator",
    "Home One",
    "Insidious",
    "Jaina's Light",
    "Lucid Voice",
    "Mon Karren",
    "Nevoota Bee",
    "Paragon",
    "Patriot Fist",
    "Ravager",
    "Salvation",
    "Task Force Organa",
    "Unity",
    "Warlord",
    "Yavaris",
];

impl Card {
    pub fn is_title(&self) -> bool {
        TITLES.contains(&self.name)
    }

    pub fn is(&self, oddity: Oddity) -> bool {
        self.clauses.iter().any(|(_, does)| matches!(does, Does::Oddity(own) if *own == oddity))
    }

    /// Whether it can do anything for a salvo or a Counter.
    pub fn serves_return_fire(&self) -> bool {
        self.deeds().any(|(when, does)| !when.contains(&Commanded) && !matches!(does, Battery(..) | Critical(..)))
    }

    pub fn rules(&self) -> impl Iterator<Item = AttackRule> + use<> {
        self.deeds().filter_map(|(_, does)| if let Rule(rule) = does { Some(*rule) } else { None })
    }

    /// Its clauses about the attack.
    pub fn deeds(&self) -> impl Iterator<Item = &'static (&'static [When], Does)> + use<> {
        self.clauses.iter().filter(|(_, does)| !matches!(does, Does::Oddity(_)))
    }
}

const fn showing(symbols: &[Symbol]) -> Which {
    ANY_DIE.showing(symbols)
}

const RED: Which = ANY_DIE.of(Red);
pub const BLUE: Which = ANY_DIE.of(Blue);
const BLACK: Which = ANY_DIE.of(Black);
pub const ACCURACY: Which = showing(&[Accuracy]);
pub const CRIT: Which = showing(&[Crit, HitCrit]);
const REROLL_ONE: Does = Modify(&[Reroll(1, ANY_DIE)]);
pub const REROLL_TWO: Does = Modify(&[Reroll(2, ANY_DIE)]);
pub const REROLL_ANY: Does = Modify(&[Reroll(ANY, ANY_DIE)]);
pub const TO_ACCURACY: Op = Turn(1, ANY_DIE, ACCURACY);
/// A Providence has one die of each colour there.
const LUCID_REAR: Does = Armament(|[red, blue, black]| [red + 2, blue.saturating_sub(1), black.saturating_sub(1)]);
pub const ADD_FROM_POOL: &[Op] = &[Need(ANY_DIE), Add(1, ANY_DIE)];

macro_rules! cards {
    ($($name:expr, $spellings:literal, $cost:expr, $help:literal, [$($when:tt => $does:expr),+];)+) => {
        &[$(Card { name: $name, spellings: $spellings, cost: $cost, help: $help, clauses: &[$((&$when, $does)),+] }),+]
    };
}
pub(super) use cards;

const UNKNOWN: Cost = Cost { points: None, serves_fleet: false };

const fn by_edition(points: [u32; 2]) -> Cost {
    Cost { points: Some(points), serves_fleet: false }
}

pub const fn costs(points: u32) -> Cost {
    by_edition([points; 2])
}

const fn for_the_fleet(cost: Cost) -> Cost {
    Cost { serves_fleet: true, ..cost }
}

pub static CARDS: &[Card] = cards! {
    "Concentrate Fire dial", "cf dial; concentrate fire dial; con fire dial", costs(0),
        "Add a die of the best colour in the pool.", [[Commanded] => ForOneColour(ADD_FROM_POOL)];
    "Concentrate Fire token", "cf token; concentrate fire token; con fire token", costs(0),
        "Reroll a die.", [[Commanded] => REROLL_ONE];
    "Swarm", "swarm", costs(0), "Reroll a die against a squadron.",
        [[VsSquadron] => REROLL_ONE, [] => Does::Oddity(Oddity::IsSwarm)];
    "Ordnance Experts", "ordnance|ordinance experts; oe", costs(4), "Reroll 2 black; in 1.0, any number.",
        [[Revised] => Modify(&[Reroll(2, BLACK)]), [FirstPrinting] => Modify(&[Reroll(ANY, BLACK)])];
    "Leading Shots", "leading shots; ls", by_edition([5, 4]), "Spend a blue to reroll any dice.",
        [[] => Modify(&[Spend(BLUE), Reroll(ANY, ANY_DIE)])];
    "Darth Vader", "[darth] vader", for_the_fleet(by_edition([34, 36])), "Reroll any dice against a ship.",
        [[VsShip] => REROLL_ANY, [] => Does::Oddity(Oddity::Spends(OwnToken::Any))];
    "Admiral Screed", "[admiral] screed", for_the_fleet(by_edition([24, 26])), "Spend a die to turn another to a crit.",
        [[Unspent] => Modify(&[Spend(ANY_DIE), Turn(1, ANY_DIE, CRIT)])];
    "Admiral Ackbar", "[admiral] ackbar", for_the_fleet(costs(38)), "Add 2 red to a side shot at a ship.",
        [[VsShip, Arc(&[Side]), SidesOnly] => Modify(&[Add(2, RED)])];
    "Commander Sato", "[commander] sato", for_the_fleet(by_edition([27, 32])), "Swap 2 dice for any colours before rolling.",
        [[VsShip] => Rule(AttackRule::SwapsDice)];
    "General Romodi", "[general] romodi", for_the_fleet(by_edition([28, 20])), "An obstructed shot at a ship keeps its die and adds a red.",
        [[VsShip] => Rule(AttackRule::IgnoresObstruction), [VsShip] => Modify(&[Add(1, RED)])];
    "Admiral Sloane", "[admiral] sloane", for_the_fleet(costs(24)), "An accuracy spends a token; reroll a crit against a ship.",
        [[Squadron] => Rule(AttackRule::SpendsDefendersToken), [Squadron, VsShip] => Modify(&[Reroll(1, CRIT)])];
    "Kraken", "kraken", for_the_fleet(costs(30)), "Turn a die to a hit, a crit or an accuracy.",
        [[VsShip, Unspent] => Modify(&[Turn(1, ANY_DIE, showing(&[Hit, Crit, Accuracy]))])];
    "Intensify Firepower", "intensify firepower [!]; intensify", for_the_fleet(costs(6)), "Turn a die to a hit against a ship.",
        [[VsShip] => Modify(&[Turn(1, ANY_DIE, showing(&[Hit]))])];
    "Turbolaser Reroute Circuits", "trc; [turbolaser] reroute circuits", costs(7), "Turn a red to a crit or a double.",
        [[Unspent] => Modify(&[Turn(1, RED, showing(&[Crit, Double]))]), [] => Does::Oddity(Oddity::Spends(OwnToken::Evade))];
    "Linked Turbolaser Towers", "ltt; linked turbolaser [towers]", costs(7), "Reroll a red, which against a ship needs the Bombard tag; add 2 dice against a squadron.",
        [[Bombards] => Modify(&[Reroll(1, RED)]), [VsSquadron, Unspent] => Modify(&[Add(2, ANY_DIE)])];
    "Dual Turbolaser Turrets", "dtt; dual turbolaser [turrets]", by_edition([4, 5]), "Add a red, then cancel a die.",
        [[Unspent] => Modify(&[Add(1, RED), Cancel(1, ANY_DIE)])];
    "Veteran Gunners", "veteran|vet gunners", costs(5), "Reroll the whole pool.", [[Unspent] => Modify(&[RerollEvery(ANY_DIE)])];
    "Caitken and Shollan", "caitken [and_shollan]", costs(6), "Reroll any dice of one colour.",
        [[Unspent] => ForOneColour(&[Reroll(ANY, ANY_DIE)])];
    "H9 Turbolasers", "h9 [turbolasers]; h9s", costs(8), "Turn a hit or a crit to an accuracy.",
        [[] => Modify(&[Turn(1, showing(&[Hit, Crit, Double]), ACCURACY)])];
    "Sensor Team", "sensor team", costs(5), "Spend a die to turn another to an accuracy.",
        [[Unspent] => Modify(&[Spend(ANY_DIE), TO_ACCURACY])];
    "Home One", "home one", for_the_fleet(by_edition([5, 7])), "Turn a die to an accuracy.", [[] => Modify(&[TO_ACCURACY])];
    "Quad Turbolaser Cannons", "qtc; quad turbolaser [cannons]", costs(10), "A red accuracy adds another.",
        [[] => Modify(&[Need(ACCURACY.of(Red)), AddShowing(1, ACCURACY.of(Red))])];
    "Weapons Battery Techs", "wbt; [weapons] battery techs", costs(4), "Turn an accuracy to a crit against a ship.",
        [[VsShip] => Modify(&[Turn(1, ACCURACY, CRIT)])];
    "Warlord", "warlord", costs(8), "Turn an accuracy to a hit or a double.",
        [[] => Modify(&[Turn(1, ACCURACY, showing(&[Hit, Double]))])];
    "External Racks", "external racks; racks; ex racks", by_edition([4, 3]), "Add 2 black at close range.",
        [[Close, Unspent] => Modify(&[Add(2, BLACK)]), [] => Does::Oddity(Oddity::IsDiscarded)];
    "Spinal Armament", "spinal armament; spinal", costs(9), "One more red, front or rear.",
        [[VsShip, Arc(&[Front, Rear])] => Battery(1, Red)];
    "Enhanced Armament", "enhanced armament", costs(10), "One more red on a side.", [[VsShip, Arc(&[Side])] => Battery(1, Red)];
    "Expanded Launchers", "expanded launchers", by_edition([8, 13]), "Two more black in front.",
        [[VsShip, Arc(&[Front])] => Battery(2, Black)];
    "Rapid Reload", "rapid reload", by_edition([4, 8]), "One more black on a side.", [[VsShip, Arc(&[Side])] => Battery(1, Black)];
    "Quad Battery Turrets", "qbt; quad battery [turrets]", costs(5), "Add a blue against a faster ship.",
        [[VsShip] => Modify(&[Add(1, BLUE)])];
    "Salvation", "salvation", costs(7), "Front crits do 2 damage to a ship.",
        [[VsShip, Arc(&[Front])] => Rule(AttackRule::CritsDouble)];
    "Paragon", "paragon", UNKNOWN, "Add a black against a ship that it has attacked.", [[VsShip, Again] => Modify(&[Add(1, BLACK)])];
    "Toryn Farr", "toryn [farr]", for_the_fleet(UNKNOWN), "Reroll a blue.", [[] => Modify(&[Reroll(1, BLUE)])];
    "Keyan Farlander", "keyan [farlander]", UNKNOWN, "Reroll any dice against a bare zone.",
        [[VsShip] => REROLL_ANY, [] => Does::Oddity(Oddity::IsBomber)];
    "Bomber Command Center", "bcc; bomber command [center|centre]; bcc x{n}", for_the_fleet(costs(8)), "A bomber rerolls a die; stacks only in 1.0, as `bcc x2`.",
        [[Bomber, VsShip] => REROLL_ONE, [] => Does::Oddity(Oddity::StacksInFirstPrinting)];
    "Assault Proton Torpedoes", "apt; assault proton [torpedoes]", by_edition([4, 5]), "Black crit: 1 hull damage.",
        [[VsShip, Revised, Unspent] => Critical(Some(Black), CriticalEffect::Torpedo),
            [VsShip, FirstPrinting] => Critical(Some(Black), CriticalEffect::Torpedo)];
    "Assault Concussion Missiles", "acm; assault concussion [missiles]", by_edition([5, 7]), "Black crit: 1 damage to each adjacent zone.",
        [[VsShip, Revised, Unspent] => Critical(Some(Black), CriticalEffect::Concussion),
            [VsShip, FirstPrinting] => Critical(Some(Black), CriticalEffect::Concussion)];
    "Heavy Ion Emplacements", "hie; heavy ion [emplacements]", costs(9), "Blue crit: three zones lose a shield.",
        [[VsShip, Unspent] => Critical(Some(Blue), CriticalEffect::Ion)];
    "XX-9 Turbolasers", "xx-9 [turbolasers]", by_edition([2, 5]), "A critical that contain does not stop.",
        [[VsShip] => Critical(None, CriticalEffect::FaceUp)];
    "XI7 Turbolasers", "xi7 [turbolasers]; xi7s; x17", costs(6), "Redirect moves 1 to a zone; in 1.0, 1 in all.",
        [[Revised] => Rule(AttackRule::RedirectOneEach), [FirstPrinting] => Rule(AttackRule::RedirectOneInAll)];
    "Heavy Turbolaser Turrets", "htt; heavy turbolaser [turrets]", by_edition([4, 6]), "Brace saves 1 unless it is spent alone.",
        [[] => Rule(AttackRule::WeakensBrace)];
    "Intel Officer", "intel officer", costs(7), "Name a token, which is discarded if spent.", [[Unspent] => Rule(AttackRule::NamesToken)];
    "Avenger", "avenger", costs(5), "One exhausted token may be spent; in 1.0, none.",
        [[Revised, Unspent] => Rule(AttackRule::OneExhaustedToken), [FirstPrinting] => Rule(AttackRule::NoExhaustedToken)];
    "Mon Karren", "mon karren", by_edition([6, 8]), "A ship may spend only one token.",
        [[VsShip, Revised, Commanded] => Rule(AttackRule::OneToken), [VsShip, FirstPrinting] => Rule(AttackRule::OneToken)];
    "Slaved Turrets", "slaved turrets; slaved", costs(6), "Add a red against a ship.", [[VsShip, Alone] => Modify(&[Add(1, RED)])];
    "SW-7 Ion Batteries", "sw-7 [ion_batteries]; sw7s", costs(5), "An unspent blue accuracy does 1 damage to a ship.",
        [[VsShip] => Rule(AttackRule::BlueAccuraciesHurt)];
    "High-Capacity Ion Turbines", "hcit; high-capacity ion [turbines]", costs(6), "One more blue on a side.",
        [[VsShip, Arc(&[Side])] => Battery(1, Blue)];
    "Disposable Capacitors", "disposable capacitors; dcaps; d caps", costs(3), "Blue dice reach a ship at long range.",
        [[VsShip] => Rule(AttackRule::BlueReachesLong)];
    "DBY-827 Heavy Turbolasers", "dby-827; dby", costs(3), "Turn a die of a salvo to a crit.", [[] => Modify(&[Turn(1, ANY_DIE, CRIT)])];
    "Defiance", "defiance", costs(5), "Add any die against a ship that has activated.", [[VsShip] => Modify(&[Add(1, ANY_DIE)])];
    "Dominator", "dominator", costs(7), "Add 2 blue at close or medium range.", [[NotLong] => Modify(&[Add(2, BLUE)])];
    "Patriot Fist", "patriot fist", costs(6), "Add 2 blue against a ship at medium or long range.",
        [[VsShip, NotClose, Alone] => Modify(&[Add(2, BLUE)])];
    "Annihilator", "annihilator", costs(8), "Reroll a die against a squadron.", [[VsSquadron] => REROLL_ONE];
    "Jaina's Light", "jaina's light", costs(5), "An obstructed shot keeps its die.", [[] => Rule(AttackRule::IgnoresObstruction)];
    "Ravager", "ravager", costs(4), "In place of `cf token`, add a die of a colour in the pool.", [[Commanded] => ForOneColour(ADD_FROM_POOL)];
    "Unity", "unity", costs(10), "Reroll a die against an engaged squadron.", [[VsSquadron] => REROLL_ONE];
    "B2 Rocket Troopers", "b2 rocket troopers; rocket troopers", costs(7), "Add a die of a colour in the pool against a squadron.",
        [[VsSquadron, Unspent] => ForOneColour(ADD_FROM_POOL)];
    "Overload Pulse", "overload pulse", costs(6), "Blue crit: exhaust every token, for the attacks that follow.",
        [[VsShip] => Critical(Some(Blue), CriticalEffect::Overload)];
    "Task Force Organa", "task force organa; tfo", costs(1), "Reroll 2 dice.", [[Unspent] => REROLL_TWO];
    "Director Krennic", "[director] krennic", costs(8), "With `cf dial`, reroll any red at medium or long range.",
        [[NotClose, Commanded] => Modify(&[Reroll(ANY, RED)])];
    "Shu Mai", "shu mai", costs(4), "Reroll 3 dice against a ship.", [[VsShip] => Modify(&[Reroll(3, ANY_DIE)])];
    "Clone Captain Zak", "zak; [clone] captain zak", costs(5), "Add a die of a colour in the pool, side or rear.",
        [[Arc(&[Side, Rear]), Unspent] => ForOneColour(ADD_FROM_POOL)];
    "Clone Gunners", "clone gunners", costs(4), "Add a blue accuracy.", [[Commanded] => Modify(&[AddShowing(1, ACCURACY.of(Blue))])];
    "Agent Kallus", "[agent] kallus", costs(3), "Add any die against a unique squadron.", [[VsSquadron, MayBeUnique] => Modify(&[Add(1, ANY_DIE)])];
    "General Draven", "[general] draven", costs(3), "Add any die against Counter or Intel.", [[VsSquadron, MayCounter] => Modify(&[Add(1, ANY_DIE)])];
    "Anakin Skywalker", "anakin [skywalker]", for_the_fleet(costs(27)), "The commander: reroll 3 dice against a ship.",
        [[VsShip] => Modify(&[Reroll(3, ANY_DIE)])];
    "Mar Tuuk", "mar tuuk; tuuk", for_the_fleet(costs(28)), "Add a red against a zone with shields.", [[VsShip, Shielded] => Modify(&[Add(1, RED)])];
    "Captain Jonus", "[captain] jonus", for_the_fleet(costs(16)), "Turn a die to an accuracy against a ship.",
        [[VsShip] => Modify(&[TO_ACCURACY])];
    "Malee Hurra", "malee [hurra]", for_the_fleet(costs(21)), "Against a ship, spend a die to turn another to a crit.",
        [[VsShip, Unspent] => Modify(&[Spend(ANY_DIE), Turn(1, ANY_DIE, CRIT)])];
    "Howlrunner", "howlrunner", for_the_fleet(costs(16)), "A swarm adds a blue against a squadron.", [[VsSquadron] => Modify(&[Add(1, BLUE)])];
    "Lieutenant Blount", "[lieutenant] blount", for_the_fleet(costs(14)), "A swarm rerolls one more die.", [[VsSquadron] => REROLL_ONE];
    "Commander Woldar", "[commander] woldar", for_the_fleet(costs(4)), "A squadron rerolls a die against another.", [[VsSquadron] => REROLL_ONE];
    "Flight Controllers", "flight controllers", for_the_fleet(costs(6)), "One more blue against a squadron.", [[VsSquadron] => Battery(1, Blue)];
    "Yavaris", "yavaris", for_the_fleet(costs(5)), "A squadron adds a die of a colour in the pool.",
        [[Revised] => ForOneColour(ADD_FROM_POOL)];
    "Nevoota Bee", "nevoota bee", for_the_fleet(costs(5)), "A swarm rerolls a die against a ship.", [[VsShip] => REROLL_ONE];
    "Norra Wexley", "norra [wexley]", for_the_fleet(costs(17)), "A bomber's crit: the zone loses a shield.",
        [[Bomber, VsShip] => Critical(None, CriticalEffect::Drain)];
    "Plo Koon", "plo koon", for_the_fleet(costs(26)), "The commander: a squadron adds a blue accuracy against a ship.",
        [[VsShip] => Rule(AttackRule::FixedAccuracy)];
    "Jamming Field", "jamming field", for_the_fleet(costs(2)), "An attack between squadrons is obstructed.",
        [[AtSquadron] => Rule(AttackRule::Jammed)];
    "Devastator", "devastator; devastator x{n}", costs(10), "Add a blue in front; `devastator x2` for two discarded tokens.",
        [[Arc(&[Front]), Unspent] => Scaled(Add(1, BLUE))];
    "TF-1726", "tf-1726; tf-1726 x{n}", for_the_fleet(costs(26)), "Add a black against a ship; `tf-1726 x2` for two raid tokens.",
        [[VsShip, Unspent] => Scaled(Add(1, BLACK)), [] => Does::Oddity(Oddity::AtMostTwo)];
    "Governor Pryce", "[governor] pryce", costs(6), "Against a ship, turn a die to any face but an accuracy.",
        [[VsShip, Unspent] => Modify(&[Turn(1, ANY_DIE, showing(&[Double, HitCrit, Crit, Hit]))]),
         [] => Does::Oddity(Oddity::IsDiscarded)];
    "Varnillian's red double", "varnillian; gunnery chief varnillian", costs(6), "Against a ship, swap a die for a red double.",
        [[VsShip, Unspent] => Modify(&[Spend(ANY_DIE), AddShowing(1, showing(&[Double]))])];
    "Krennic's token", "krennic's token", costs(0), "With `cf token`, reroll 2 red at medium or long range.",
        [[NotClose, Commanded] => Modify(&[Reroll(2, RED)])];
    "Point-Defense Reroute", "pdr; point defence reroute", costs(5), "Reroll crits against a squadron at close range.",
        [[AtSquadron, Close] => Modify(&[Reroll(ANY, CRIT)])];
    "Ruthless Strategists", "ruthless strategists", costs(4), "A squadron takes 1 more damage after the attack.",
        [[AtSquadron] => Rule(AttackRule::OneMoreAfter)];
    "Heavy Fire Zone", "heavy fire zone; hfz", by_edition([2, 4]), "Blue dice become red against a squadron.",
        [[AtSquadron] => Armament(|[red, blue, black]| [red.saturating_add(blue), 0, black])];
    "Flak Guns", "flak guns", costs(3), "All dice are black against a squadron; a salvo's dice reach one range further.",
        [[AtSquadron] => Armament(|dice| [0, 0, dice.into_iter().fold(0, u8::saturating_add)]),
            [VsShip, Salvo] => Rule(AttackRule::BlackReachesMedium), [VsShip, Salvo] => Rule(AttackRule::BlueReachesLong)];
    "Lucid Voice", "lucid voice", costs(6), "A Providence has 3 red in the rear, and a black for a blue on a side.",
        [[VsShip, NoSalvo, Arc(&[Side])] => Armament(|[red, blue, black]| [red, blue.saturating_sub(1), black + 1]),
            [VsShip, NoSalvo, FromRear] => LUCID_REAR, [VsShip, Salvo] => LUCID_REAR];
    "Insidious", "insidious", costs(3), "Black dice reach a ship's `rear` at `medium` range.",
        [[AtRear, Medium, NoSalvo] => Rule(AttackRule::BlackReachesMedium)];
    "Ion Cannon Batteries", "icb; ion cannon batteries", costs(5), "Blue crit: a ship with no command token loses a shield.",
        [[VsShip] => Critical(Some(Blue), CriticalEffect::Drain)];
    "NK-7 Ion Cannons", "nk-7 [ion_cannons]", by_edition([6, 10]), "Blue crit: the defender discards a token of its choice.",
        [[VsShip, Unspent] => Critical(Some(Blue), CriticalEffect::CostsToken)];
    "Dodonna's Pride", "dodonna's pride", by_edition([4, 6]), "Blue crit: 1 hull damage, in place of the dice.",
        [[VsShip] => Critical(Some(Blue), CriticalEffect::Pride)];
    "Fire-Control Team", "fire-control team; fct", costs(2), "Resolve a second critical effect.",
        [[VsShip, NoSalvo, Unspent] => Rule(AttackRule::SecondCritical)];
    "Most Wanted", "most wanted", costs(0), "The objective: add a die of a colour in the pool.", [[VsShip] => ForOneColour(ADD_FROM_POOL)];
    "Opening Salvo", "opening salvo", costs(0), "The objective: add 2 red; for the second player, use `add 2`.",
        [[VsShip, First] => Modify(&[Add(2, RED)])];
    "Targeting Beacons", "targeting beacons", costs(0), "The objective: reroll 2 dice against a ship.", [[VsShip] => REROLL_TWO];
};
