//! Armada with both sides firing: salvo, Counter, ignition, and a ship that attacks twice. Nobody has shields.

use num_rational::BigRational;

use super::{Ply, search, takings, with};

const COLOURS: [&str; 3] = ["red", "blue", "black"];
/// Red reaches the third of these, blue the second and black the first.
const RANGES: [&str; 4] = ["close", "medium", "long", "extreme"];
const ATTACKER: usize = 0;
const TARGET: usize = 1;

/// A colour, then its damage and whether it is an accuracy.
type Die = (usize, i64, bool);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Card {
    Dial,
    Token,
    Trc,
    Dtt,
    /// It is not spent.
    Toryn,
    Karren,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Token {
    Brace,
    Evade,
    Scatter,
    Salvo,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    Mean,
    AtLeast(i64),
    Kill,
    Survive,
}

#[derive(Debug, Clone)]
pub struct Ship {
    pub cards: Vec<Card>,
    pub tokens: Vec<Token>,
    pub hull: i64,
}

#[derive(Debug, Clone)]
pub struct Duel {
    /// The colours of each attack's dice, and of those that are fired back.
    pub attacks: Vec<Vec<usize>>,
    pub answer: Vec<usize>,
    pub ships: [Ship; 2],
    pub range: usize,
    /// The first attack's range from its targeting token.
    pub ignition: Option<usize>,
    pub is_one_ship: bool,
    /// Then the answer is Counter.
    pub are_squadrons: bool,
    pub is_net: bool,
    pub goal: Goal,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Position {
    attack: usize,
    firer: usize,
    is_defending: bool,
    must_cancel: bool,
    pool: Vec<Die>,
    rolling: Vec<usize>,
    /// In this shot.
    used: Vec<Card>,
    locked: Vec<usize>,
    spent: Vec<Token>,
    /// By side: the cards that are gone, how often each token can still be spent, and the hull that is left.
    gone: [Vec<Card>; 2],
    uses: [Vec<u8>; 2],
    hull: [i64; 2],
    /// The damage that each side has suffered.
    suffered: [i64; 2],
    has_lost_a_ship: bool,
}

impl Duel {
    pub fn text(&self) -> String {
        let dice = |colours: &[usize]| Vec::from_iter(colours.iter().map(|&colour| format!("1 {}", COLOURS[colour])));
        let cards = |side: usize, owner: &str| -> String {
            let name = |card: &Card| ["cf dial", "cf token", "trc", "dtt", "toryn", "mon karren"][*card as usize];
            self.ships[side].cards.iter().map(|card| format!(", {owner}{}", name(card))).collect()
        };
        let defence = |side: usize, owner: &str| -> String {
            let tokens = self.ships[side].tokens.iter().map(|token| format!(", {owner}{token:?}"));
            tokens.chain([format!(", {owner}hull {}", self.ships[side].hull)]).collect()
        };
        let mut attacks: Vec<String> = self.attacks.iter().map(|colours| dice(colours).join(", ")).collect();
        attacks[0].extend(self.ignition.map(|range| format!(", ignition {}", RANGES[range])));
        let (who, answer) = match self.are_squadrons {
            true => ("squadron", format!("squadron, counter {}", self.answer.len())),
            false => (RANGES[self.range], format!("salvo {}", dice(&self.answer).join(" "))),
        };
        let [one_ship, net] = [(self.is_one_ship, ", one ship"), (self.is_net, ", net")]
            .map(|(is_on, word)| if is_on { word } else { "" });
        let goal = match self.goal {
            Goal::Mean => String::new(),
            Goal::AtLeast(damage) => format!(" for {damage}+"),
            named => format!(" for {named:?}"),
        };
        let attacker = format!("{who}{one_ship}{net}{}{}", cards(ATTACKER, ""), defence(ATTACKER, "own "));
        let target = format!("{answer}{}{}", cards(TARGET, "their "), defence(TARGET, ""));
        format!("armada ({}), {attacker} vs {target}{goal}", attacks.join(" then "))
    }

    /// The goal's chance, the measure's mean, and less than nothing by the mean damage taken.
    pub fn solve(&self) -> [BigRational; 3] {
        let uses = [ATTACKER, TARGET].map(|side| self.fresh_tokens(side));
        let start = Position { uses, hull: [0, 1].map(|side| self.ships[side].hull), ..Position::default() };
        search(self.opening(start), |at| self.ply(at))
    }

    /// A ship discards tokens only when its life is the question.
    fn fresh_tokens(&self, side: usize) -> Vec<u8> {
        let is_at_stake = self.goal == [Goal::Survive, Goal::Kill][side];
        vec![1 + u8::from(is_at_stake); self.ships[side].tokens.len()]
    }

    /// Gathers the dice of the shot that `at` has come to. One with none is passed over.
    fn opening(&self, at: Position) -> Position {
        if at.attack == self.attacks.len() {
            return at;
        }
        let (colours, range) = match (at.firer, at.attack) {
            (ATTACKER, 0) => (&self.attacks[0], self.ignition.unwrap_or(self.range)),
            (ATTACKER, later) => (&self.attacks[later], self.range),
            _ => (&self.answer, self.range),
        };
        let rolling = Vec::from_iter(colours.iter().copied().filter(|colour| colour + range.min(2) <= 2));
        if rolling.is_empty() { self.next_attack(at) } else { Position { rolling, ..at } }
    }

    fn next_attack(&self, mut at: Position) -> Position {
        (at.attack, at.firer) = (at.attack + 1, ATTACKER);
        if !self.is_one_ship {
            at.gone[ATTACKER].clear();
            (at.uses[ATTACKER], at.hull[ATTACKER]) = (self.fresh_tokens(ATTACKER), self.ships[ATTACKER].hull);
        } else if at.hull[ATTACKER] <= 0 {
            at.attack = self.attacks.len();
        }
        self.opening(at)
    }

    fn ply(&self, at: &Position) -> Ply<Position> {
        if let Some((&colour, rest)) = at.rolling.split_first() {
            let sides = ["-,-,h,h,c,c,a,hh", "h,h,h,h,c,c,a,a", "-,-,h,h,h,h,hc,hc"][colour].split(',');
            let counts = |icon| icon == 'h' || (icon == 'c' && !self.are_squadrons);
            let land = |icons: &str| Position {
                pool: with(&at.pool, (colour, icons.matches(counts).count() as i64, icons == "a")),
                rolling: rest.to_vec(),
                ..at.clone()
            };
            return Ply::Roll(sides.map(land).collect());
        }
        if at.attack == self.attacks.len() {
            let measure = at.suffered[TARGET] - if self.is_net { at.suffered[ATTACKER] } else { 0 };
            let is_met = match self.goal {
                Goal::Mean => false,
                Goal::AtLeast(damage) => measure >= damage,
                Goal::Kill => at.hull[TARGET] <= 0,
                Goal::Survive => !at.has_lost_a_ship,
            };
            return Ply::End([is_met.into(), measure, -at.suffered[ATTACKER]]);
        }
        let moves = if at.is_defending { self.defending(at) } else { self.firing(at) };
        if (at.firer == ATTACKER) != at.is_defending { Ply::Attacker(moves) } else { Ply::Defender(moves) }
    }

    fn firing(&self, at: &Position) -> Vec<Position> {
        if at.must_cancel {
            return each(&at.pool, 1).map(|(_, pool)| Position { pool, must_cancel: false, ..at.clone() }).collect();
        }
        let mut moves = vec![Position { is_defending: true, ..at.clone() }];
        for token in (0..self.ships[1 - at.firer].tokens.len()).filter(|token| !at.locked.contains(token)) {
            let accuracies = each(&at.pool, 1).filter(|(taken, _)| taken[0].2);
            moves.extend(accuracies.map(|(_, pool)| Position { pool, locked: with(&at.locked, token), ..at.clone() }));
        }
        let is_salvo = at.firer == TARGET && !self.are_squadrons;
        for &card in &self.ships[at.firer].cards {
            if at.used.contains(&card) || at.gone[at.firer].contains(&card) {
                continue;
            }
            let next = Position { used: [&at.used[..], &[card]].concat(), ..at.clone() };
            let rolling = |pool, colour| Position { pool, rolling: vec![colour], ..next.clone() };
            for (taken, rest) in each(&at.pool, 1) {
                if (card, taken[0].0) == (Card::Trc, 0) {
                    moves.extend(self.after_an_evade(Position { pool: with(&rest, (0, 2, false)), ..next.clone() }));
                }
                moves.extend(match (card, taken[0].0) {
                    (Card::Dial, colour) => Some(rolling(at.pool.clone(), colour)),
                    (Card::Token, colour) | (Card::Toryn, colour @ 1) => Some(rolling(rest, colour)),
                    _ => None,
                });
            }
            match card {
                Card::Dtt if !is_salvo => moves.push(Position { must_cancel: true, ..rolling(at.pool.clone(), 0) }),
                Card::Karren if !self.are_squadrons => moves.push(next),
                _ => {}
            }
        }
        moves
    }

    /// Each way for the firer to spend an evade of its own. One that has none in the line is taken to have one elsewhere.
    fn after_an_evade(&self, at: Position) -> Vec<Position> {
        let tokens = &self.ships[at.firer].tokens;
        let evades = Vec::from_iter((0..tokens.len()).filter(|&place| tokens[place] == Token::Evade));
        // A ship that will not discard a token to defend itself still has it once it is exhausted.
        let is_held = |place: &&usize| at.uses[at.firer][**place] > 0 || self.fresh_tokens(at.firer)[**place] == 1;
        let spending = |&place: &usize| {
            let mut next = at.clone();
            next.uses[at.firer][place] = next.uses[at.firer][place].saturating_sub(1);
            next
        };
        if evades.is_empty() { vec![at.clone()] } else { evades.iter().filter(is_held).map(spending).collect() }
    }

    fn defending(&self, at: &Position) -> Vec<Position> {
        let (victim, mut moves) = (1 - at.firer, vec![self.damaged(at)]);
        if at.used.contains(&Card::Karren) && !at.spent.is_empty() {
            return moves;
        }
        for (place, &token) in self.ships[victim].tokens.iter().enumerate() {
            if at.uses[victim][place] == 0 || at.locked.contains(&place) || at.spent.contains(&token) {
                continue;
            }
            let mut next = at.clone();
            next.uses[victim][place] -= 1;
            next.spent.push(token);
            let evaded = |(taken, pool): (Vec<Die>, Vec<Die>)| {
                let rolling = if self.range < 2 { vec![taken[0].0] } else { Vec::new() };
                Position { pool, rolling, ..next.clone() }
            };
            match token {
                Token::Evade => moves.extend(each(&at.pool, self.range.max(2) - 1).map(evaded)),
                Token::Scatter => moves.push(Position { pool: Vec::new(), ..next }),
                Token::Brace | Token::Salvo => moves.push(next),
            }
        }
        moves
    }

    /// Once the shot has done its damage.
    fn damaged(&self, at: &Position) -> Position {
        let total: i64 = at.pool.iter().map(|die| die.1).sum();
        let total = if at.spent.contains(&Token::Brace) { (total + 1) / 2 } else { total };
        let Position { attack, firer, gone, uses, hull, suffered, has_lost_a_ship, .. } = at.clone();
        let mut next = Position { attack, firer, gone, uses, hull, suffered, has_lost_a_ship, ..Position::default() };
        next.suffered[1 - firer] += total;
        next.hull[1 - firer] -= total;
        next.has_lost_a_ship |= next.hull[ATTACKER] <= 0;
        for &card in &at.used {
            next.gone[firer].extend(match card {
                Card::Dial | Card::Token | Card::Karren => vec![Card::Dial, Card::Token, Card::Karren],
                Card::Trc | Card::Dtt => vec![card],
                Card::Toryn => Vec::new(),
            });
        }
        let is_ignition = attack == 0 && self.ignition.is_some();
        let can_answer = self.are_squadrons || (at.spent.contains(&Token::Salvo) && !is_ignition);
        match firer == ATTACKER && at.hull[TARGET] > 0 && can_answer {
            true => self.opening(Position { firer: TARGET, ..next }),
            false => self.next_attack(next),
        }
    }
}

/// Each way of taking from one to `most` dice, with the pool that it leaves.
fn each(pool: &[Die], most: usize) -> impl Iterator<Item = (Vec<Die>, Vec<Die>)> {
    takings(pool, most, |_| true).into_iter().filter(|(taken, _)| !taken.is_empty())
}
