//! Who had the better dice in a game, and who played them better.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::account::{Account, Slip, Stake};
use super::choice::Side;
use super::number::{decimal, percent, several};
use super::text::{Line, Text};
use crate::exact::{Bounds, Budget, Dist, Fraction, placing};

/// How many of each player's slips are told.
const WORST_SLIPS: usize = 3;

/// One side of a game.
pub struct Player {
    pub list: String,
    /// Unless one person runs both sides.
    pub person: Option<u64>,
}

/// A roll that stands.
pub struct WeighedAttack {
    /// The place of its attacker among the players.
    pub player: usize,
    pub round: u32,
    pub attacker: String,
    pub target: Option<String>,
    pub account: Account,
}

pub struct LuckReport {
    pub players: [Player; 2],
    pub attacks: Vec<WeighedAttack>,
    /// How many more were too large for best play to value.
    pub unweighed: usize,
}

impl Player {
    pub fn line(&self) -> Line {
        match self.person {
            Some(person) => Line::new().person(person),
            None => Line::new().code(&self.list),
        }
    }
}

impl WeighedAttack {
    fn line(&self) -> Line {
        let line = Line::from(format!("round {}, ", self.round)).typed(&self.attacker);
        self.target.iter().fold(line, |line, target| line.prose(" at ").typed(target))
    }

    /// What the dice did for `player`, whether they attacked or defended.
    fn luck_for(&self, player: usize) -> Fraction {
        if self.player == player { self.account.luck() } else { -self.account.luck() }
    }

    fn slips_by(&self, player: usize) -> impl Iterator<Item = &Slip> {
        let side = if self.player == player { Side::Attacker } else { Side::Defender };
        self.account.slips.iter().filter(move |slip| slip.side == side)
    }
}

impl Stake {
    /// "2.4 damage".
    fn amount(self, amount: &Fraction) -> String {
        format!("{} {}", decimal(amount), if self == Self::Goal && amount.is_one() { "goal" } else { self.noun() })
    }

    pub fn noun(self) -> &'static str {
        if self == Self::Damage { "damage" } else { "goals" }
    }
}

pub fn signed(amount: &Fraction) -> String {
    format!("{}{}", if amount.is_positive() { "+" } else { "" }, decimal(amount))
}

/// As many digits as are sure.
fn share([low, high]: &Bounds) -> String {
    match [low, high].map(percent) {
        [_, high] if low.is_zero() => high,
        [low, _] if high.is_integer() => low,
        [low, high] if low == high => low,
        [low, high] => format!("{low} to {high}"),
    }
}

impl LuckReport {
    /// What most of its attacks count, and then the other if any does.
    pub fn stakes(&self) -> Vec<Stake> {
        let mut stakes = vec![Stake::Damage, Stake::Goal];
        stakes.retain(|&stake| self.at(stake).next().is_some());
        stakes.sort_by_key(|&stake| std::cmp::Reverse(self.at(stake).count()));
        stakes
    }

    pub fn at(&self, stake: Stake) -> impl Iterator<Item = &WeighedAttack> + Clone {
        self.attacks.iter().filter(move |attack| attack.account.stake == stake)
    }

    /// "better than 62% of games, and worse than 30%", for what the dice of `attacks` did for `player`.
    fn placing<'a>(attacks: impl Iterator<Item = &'a WeighedAttack>, player: usize, budget: &Budget) -> Option<String> {
        let (mut parts, mut value) = (Vec::<Dist>::new(), Fraction::zero());
        for attack in attacks {
            let (dist, expected) = (attack.account.dist(), attack.account.expected.clone());
            let is_own = attack.player == player;
            value += attack.luck_for(player) + if is_own { expected } else { -expected };
            parts.push(if is_own { dist } else { dist.negated() });
        }
        let [below, above] = placing(&parts, &value, budget).ok()?;
        Some(format!("better than {} of games with these attacks, worse than {}", share(&below), share(&above)))
    }

    /// The verdict, each player's luck and play, and the swing.
    pub fn text(&self, budget: &Budget) -> Text {
        let mut text = Text::default();
        if self.attacks.is_empty() {
            text.push(Line::new().strong("No attack has been weighed.").essential());
        }
        for stake in self.stakes() {
            text.push(self.verdict(stake, budget).essential());
            for player in 0..self.players.len() {
                text.extend(self.of_player(player, stake, budget));
            }
            text.extend(self.swing(stake));
        }
        if self.unweighed > 0 {
            let attacks = several(self.unweighed, "attack");
            text.push(Line::from(format!("Left out, as too large to weigh: {attacks}.")).small().essential());
        }
        if self.attacks.iter().any(|attack| !attack.account.slips.is_empty()) {
            text.push(
                Line::from("A choice is weighed by its own attack, so a token that is saved counts as a cost.").small(),
            );
        }
        text
    }

    fn verdict(&self, stake: Stake, budget: &Budget) -> Line {
        let lead: Fraction = self.at(stake).map(|attack| attack.luck_for(0)).sum();
        let opening = Line::from(if stake == Stake::Damage { "🎲 " } else { "🎯 In rolls for a goal: " });
        if lead.is_zero() {
            return opening.strong("The dice favoured nobody");
        }
        let luckier = usize::from(lead.is_negative());
        let placing = Self::placing(self.at(stake), luckier, budget).map(|it| format!(": {it}")).unwrap_or_default();
        let line = opening.strong("The dice favoured").prose(" ").then(self.players[luckier].line());
        line.prose(format!(" by {}{placing}.", stake.amount(&lead.abs())))
    }

    fn of_player(&self, player: usize, stake: Stake, budget: &Budget) -> Vec<Line> {
        let own = self.at(stake).filter(|attack| attack.player == player);
        let mut lines = Vec::new();
        let mut line = self.players[player].line();
        if own.clone().next().is_some() {
            let result: i64 = own.clone().map(|attack| attack.account.result).sum();
            let expected: Fraction = own.clone().map(|attack| &attack.account.expected).sum();
            let luck: Fraction = own.clone().map(|attack| attack.account.luck()).sum();
            let (attacks, result) =
                (several(own.clone().count(), "attack"), stake.amount(&BigInt::from(result).into()));
            line = line.prose(format!(": {attacks}, {result}, {} expected. ", decimal(&expected)));
            line = line.strong(format!("Luck {}", signed(&luck)));
            line = line.prose(Self::placing(own, player, budget).map_or(".".to_owned(), |it| format!(": {it}.")));
        } else {
            line = line.prose(": no attack.");
        }
        let mut slips = Vec::from_iter(self.at(stake).flat_map(|it| it.slips_by(player).map(move |slip| (it, slip))));
        let cost: Fraction = slips.iter().map(|(_, slip)| &slip.cost).sum();
        let cost = if slips.is_empty() { "nothing".to_owned() } else { stake.amount(&cost) };
        lines.push(line.prose(format!(" Choices cost {cost}.")).essential());
        slips.sort_by(|(_, a), (_, b)| b.cost.cmp(&a.cost));
        for (attack, Slip { cost, made, better, .. }) in slips.into_iter().take(WORST_SLIPS) {
            let line = Line::from(format!("• {} in ", decimal(cost))).then(attack.line());
            lines.push(line.prose(format!(": {made}. Better: {better}.")));
        }
        lines
    }

    fn swing(&self, stake: Stake) -> Option<Line> {
        let swing =
            self.at(stake).max_by_key(|it| it.account.luck().abs()).filter(|it| !it.account.luck().is_zero())?;
        let Account { result, expected, .. } = &swing.account;
        let what = match (stake, result) {
            (Stake::Damage, _) => format!("{result} damage, {} expected", decimal(expected)),
            (Stake::Goal, 0) => format!("missed at {}", percent(expected)),
            (Stake::Goal, _) => format!("met at {}", percent(expected)),
        };
        Some(Line::new().strong("The swing").prose(": ").then(swing.line()).prose(format!(": {what}.")))
    }

    /// For each player, every unit's damage against its expectation.
    pub fn units(&self) -> Text {
        let mut text = Text::default();
        for (place, player) in self.players.iter().enumerate() {
            let mut units: Vec<(&str, i64, Fraction)> = Vec::new();
            for attack in self.attacks.iter().filter(|attack| attack.player == place) {
                let Some((dealt, expected)) = &attack.account.damage else { continue };
                match units.iter_mut().find(|(name, ..)| *name == attack.attacker) {
                    Some(unit) => (unit.1, unit.2) = (unit.1 + dealt, &unit.2 + expected),
                    None => units.push((&attack.attacker, *dealt, expected.clone())),
                }
            }
            units.sort_by_key(|(_, dealt, _)| std::cmp::Reverse(*dealt));
            text.extend((!units.is_empty()).then(|| Line::new().strong("Damage").prose(" by ").then(player.line())));
            for (name, dealt, expected) in units {
                text.push(Line::from("• ").typed(name).prose(format!(": {dealt}, {} expected", decimal(&expected))));
            }
        }
        text
    }
}
