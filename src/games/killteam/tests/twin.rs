//! A second statement of the rules that keeps every die's number and tries every move.

use std::collections::BTreeMap;

use super::dice::{Dice, Hand, Successes, best, rolling};
use crate::exact::Fraction;
use crate::testing::{over_every_fall, whole};

#[derive(Debug, Clone)]
pub struct Line {
    pub shots: Vec<Dice>,
    pub defence: Dice,
    pub fight: Option<[Dice; 2]>,
    pub wounds: [i64; 2],
    pub full_wounds: i64,
    /// Each side's words that are about the operative, and not about its dice.
    pub traits: [Vec<&'static str>; 2],
    /// `kill`, `injured`, `survive`, `net` or nothing.
    pub aim: &'static str,
}

/// What lasts from one attack to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Board {
    wounds: [i64; 2],
    has_scratch: [bool; 2],
    has_command_reroll: bool,
}

/// Everything that can get through when the saves are allocated one by one, or not at all.
fn unsaved(hits: Successes, saves: Successes) -> Vec<Successes> {
    let less =
        |from: Successes, taken: Successes| Some([from[0].checked_sub(taken[0])?, from[1].checked_sub(taken[1])?]);
    let mut ways = vec![hits];
    for (hit, save) in [([1, 0], [1, 0]), ([1, 0], [0, 1]), ([0, 1], [0, 1]), ([0, 1], [2, 0])] {
        if let Some((hits, saves)) = less(hits, hit).zip(less(saves, save)) {
            ways.extend(unsaved(hits, saves));
        }
    }
    ways.sort_unstable();
    ways.dedup();
    ways
}

pub struct Twin<'a> {
    line: &'a Line,
    attacks: BTreeMap<(usize, Board), Fraction>,
    rerolling: BTreeMap<([Hand; 2], usize, bool, Board), Fraction>,
    fighting: BTreeMap<([Successes; 2], [bool; 2], usize, Board), Fraction>,
}

impl<'a> Twin<'a> {
    pub fn value(line: &'a Line) -> Fraction {
        let mut twin = Self { line, attacks: BTreeMap::new(), rerolling: BTreeMap::new(), fighting: BTreeMap::new() };
        let has_scratch = [0, 1].map(|side| twin.has(side, "just a scratch"));
        twin.attack(0, Board { wounds: line.wounds, has_scratch, has_command_reroll: twin.has(1, "command reroll") })
    }

    fn has(&self, side: usize, word: &str) -> bool {
        self.line.traits[side].contains(&word)
    }

    fn worth(&self, Board { wounds: [own, theirs], .. }: Board) -> Fraction {
        let [taken, dealt] = [self.line.wounds[0] - own.max(0), self.line.wounds[1] - theirs.max(0)];
        whole(match self.line.aim {
            "kill" => (theirs <= 0).into(),
            "injured" => (2 * theirs < self.line.full_wounds).into(),
            "survive" => (own > 0).into(),
            "net" => dealt - taken,
            _ => dealt,
        })
    }

    fn attack(&mut self, number: usize, board: Board) -> Fraction {
        if !self.attacks.contains_key(&(number, board)) {
            let value = match (self.line.shots.get(number), &self.line.fight) {
                _ if board.wounds[1] <= 0 => self.worth(board),
                (Some(weapon), _) => self.shot(weapon, number, board),
                (None, Some(weapons)) => self.fight(weapons.clone(), board),
                (None, None) => self.worth(board),
            };
            self.attacks.insert((number, board), value);
        }
        self.attacks[&(number, board)].clone()
    }

    fn shot(&mut self, weapon: &Dice, number: usize, board: Board) -> Fraction {
        let starts =
            (0..=weapon.has("accurate 1").into()).map(|sure| weapon.hand([sure, 0], weapon.has("command reroll")));
        let mut known = BTreeMap::new();
        weapon.alone(0, weapon.count, starts.collect(), &mut |hits, _| {
            known.entry(hits).or_insert_with(|| self.defence(weapon, number, hits, board)).clone()
        })
    }

    fn defence(&mut self, weapon: &Dice, number: usize, hits: Successes, mut board: Board) -> Fraction {
        let defence = &self.line.defence;
        board.wounds[1] -= if weapon.has("devastating 2") { 2 * hits[1] as i64 } else { 0 };
        let piercing = match () {
            _ if defence.has("ignore piercing") => 0,
            _ if weapon.has("piercing 2") => 2,
            _ => usize::from(weapon.has("piercing crits 1") && hits[1] > 0),
        };
        let count = 3 - piercing.saturating_sub(defence.has("-1 piercing").into());
        let covers: &[Successes] = match () {
            _ if defence.has("improved cover") => &[[0, 0], [1, 0], [2, 0], [0, 1]],
            _ if defence.has("critical cover") => &[[0, 0], [0, 1]],
            _ if defence.has("cover") => &[[0, 0], [1, 0]],
            _ => &[[0, 0]],
        };
        let starts = covers.iter().map(|&cover| defence.hand(cover, board.has_command_reroll)).collect();
        let mut known = BTreeMap::new();
        defence.alone(1, count, starts, &mut |saves, has_command_reroll| {
            let board = Board { has_command_reroll, ..board };
            let land =
                |through| self.land(weapon, 1, through, board, &mut |twin, board| twin.attack(number + 1, board));
            known
                .entry((saves, board))
                .or_insert_with(|| best(1, unsaved(hits, saves).into_iter().map(land).collect()))
                .clone()
        })
    }

    fn land(
        &mut self,
        weapon: &Dice,
        victim: usize,
        dice: Successes,
        board: Board,
        then: &mut dyn FnMut(&mut Self, Board) -> Fraction,
    ) -> Fraction {
        let mut values = vec![self.suffer(weapon, victim, dice, board, then)];
        if board.has_scratch[victim] && dice[0] > 0 {
            let mut used = board;
            used.has_scratch[victim] = false;
            values.push(self.suffer(weapon, victim, [dice[0] - 1, dice[1]], used, then));
        }
        best(victim, values)
    }

    /// Takes the dice one at a time.
    fn suffer(
        &mut self,
        weapon: &Dice,
        victim: usize,
        mut dice: Successes,
        board: Board,
        then: &mut dyn FnMut(&mut Self, Board) -> Fraction,
    ) -> Fraction {
        let Some(grade) = (0..2).find(|&grade| dice[grade] > 0) else { return then(self, board) };
        dice[grade] -= 1;
        let mut damage = weapon.damage[grade];
        damage -= i64::from(damage >= 4 && self.has(victim, "-1 damage to minimum 3"));
        damage -= i64::from(damage >= 3 && grade == 0 && self.has(victim, "-1 normal damage"));
        let coin: &[i64] = if damage >= 3 && self.has(victim, "-1 damage on 4+") { &[0, 1] } else { &[0] };
        over_every_fall(1, coin, &mut |less| {
            let mut board = board;
            board.wounds[victim] -= damage - less[0];
            self.suffer(weapon, victim, dice, board, then)
        })
    }

    fn fight(&mut self, mut weapons: [Dice; 2], board: Board) -> Fraction {
        if 2 * board.wounds[1] < self.line.full_wounds {
            weapons[1].needed = 6.min(weapons[1].needed + 1);
        }
        let own = weapons[0].hand([0, 0], weapons[0].has("command reroll"));
        let (theirs, first) = (weapons[1].hand([0, 0], board.has_command_reroll), self.has(1, "initiative").into());
        rolling(&own, weapons[0].count, false, &mut |left| {
            rolling(&theirs, weapons[1].count, false, &mut |right| {
                self.weigh(&weapons, [left.clone(), right], (first, false), board)
            })
        })
    }

    fn weigh(
        &mut self,
        weapons: &[Dice; 2],
        hands: [Hand; 2],
        (side, has_other_passed): (usize, bool),
        board: Board,
    ) -> Fraction {
        let key = (hands.clone(), side, has_other_passed, board);
        if !self.rerolling.contains_key(&key) {
            let mut values = vec![match has_other_passed {
                true => self.retain(weapons, &hands, board),
                false => self.weigh(weapons, hands.clone(), (1 - side, true), board),
            }];
            for rest in weapons[side].rerolls(&hands[side]) {
                values.push(rolling(&rest, 1, true, &mut |hand| {
                    let mut hands = hands.clone();
                    hands[side] = hand;
                    self.weigh(weapons, hands, (1 - side, false), board)
                }));
            }
            self.rerolling.insert(key.clone(), best(side, values));
        }
        self.rerolling[&key].clone()
    }

    fn retain(&mut self, weapons: &[Dice; 2], hands: &[Hand; 2], board: Board) -> Fraction {
        let first = usize::from(self.has(1, "strikes first"));
        let early: Vec<usize> = [first, 1 - first].into_iter().filter(|&side| self.has(side, "early block")).collect();
        let mut values = Vec::new();
        for own in weapons[0].retentions(&hands[0]) {
            let answers = weapons[1].retentions(&hands[1]).into_iter();
            values.push(best(
                1,
                answers.map(|theirs| self.guard(weapons, [own, theirs], &early, first, board)).collect(),
            ));
        }
        best(0, values)
    }

    fn guard(
        &mut self,
        weapons: &[Dice; 2],
        dice: [Successes; 2],
        early: &[usize],
        first: usize,
        board: Board,
    ) -> Fraction {
        let Some((&side, later)) = early.split_first() else {
            return self.blows(weapons, dice, weapons.each_ref().map(|it| it.has("shock")), first, board);
        };
        let ways = blocks(weapons, dice, side).into_iter().chain([dice]);
        best(side, ways.map(|dice| self.guard(weapons, dice, later, first, board)).collect())
    }

    fn blows(
        &mut self,
        weapons: &[Dice; 2],
        dice: [Successes; 2],
        shock: [bool; 2],
        side: usize,
        board: Board,
    ) -> Fraction {
        let (other, key) = (1 - side, (dice, shock, side, board));
        if dice == [[0; 2]; 2] || board.wounds.iter().any(|&left| left <= 0) {
            return self.worth(board);
        } else if dice[side] == [0; 2] {
            return self.blows(weapons, dice, shock, other, board);
        } else if let Some(known) = self.fighting.get(&key) {
            return known.clone();
        }
        let blocked = blocks(weapons, dice, side).into_iter();
        let mut values: Vec<_> = blocked.map(|dice| self.blows(weapons, dice, shock, other, board)).collect();
        for grade in (0..2).filter(|&grade| dice[side][grade] > 0) {
            let (mut struck, mut shock) = (dice, shock);
            struck[side][grade] -= 1;
            if grade == 1 && std::mem::take(&mut shock[side]) {
                struck[other].iter_mut().find(|count| **count > 0).into_iter().for_each(|count| *count -= 1);
            }
            let mut then = |twin: &mut Self, board| twin.blows(weapons, struck, shock, other, board);
            values.push(self.land(&weapons[side], other, [1 - grade, grade], board, &mut then));
        }
        self.fighting.entry(key).or_insert(best(side, values)).clone()
    }
}

/// The dice after each block by `side`, of nothing too.
fn blocks(weapons: &[Dice; 2], dice: [Successes; 2], side: usize) -> Vec<[Successes; 2]> {
    let mut ways = Vec::new();
    for grade in (0..2).filter(|&grade| dice[side][grade] > 0 && (grade == 1 || !weapons[1 - side].has("brutal"))) {
        let mut spent = dice;
        spent[side][grade] -= 1;
        ways.push(spent);
        for theirs in (0..=grade).filter(|&theirs| spent[1 - side][theirs] > 0) {
            let mut blocked = spent;
            blocked[1 - side][theirs] -= 1;
            ways.push(blocked);
        }
    }
    ways
}
