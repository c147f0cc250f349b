//! A second statement of the rules that keeps every die in a list and tries every move.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use proptest::prelude::*;

use crate::exact::Fraction;
use crate::exact::testing::seeded;
use crate::testing::{odds, over_every_fall, whole};

/// A side is a crit, a hit or a block, a surge, or blank.
fn sides(colour: &str) -> &'static [u8] {
    match colour {
        "red" => b"chhhhhs.",
        "black" => b"chhhs...",
        "white" => b"chs.....",
        "red defence" => b"bbbs..",
        _ => b"bs....",
    }
}

fn count(dice: &[u8], face: u8) -> usize {
    dice.iter().filter(|&&die| die == face).count()
}

fn turned(dice: &[u8], from: u8, to: u8, most: usize) -> Vec<u8> {
    let mut dice = dice.to_vec();
    dice.iter_mut().filter(|die| **die == from).take(most).for_each(|die| *die = to);
    dice.sort_unstable();
    dice
}

/// The places of every set of up to `most` of so many dice.
fn subsets(dice: usize, most: usize) -> Vec<Vec<usize>> {
    let all = (0..1usize << dice).map(|bits| (0..dice).filter(|place| bits >> place & 1 == 1).collect::<Vec<_>>());
    all.filter(|places| places.len() <= most).collect()
}

/// What one attack leaves to the next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    attacks: usize,
    dodges: usize,
    shields: usize,
    surges: usize,
    lost: usize,
    suppression: usize,
    /// The suppression and the dodges that come once the attack is over.
    gains: [usize; 2],
    guardian_wounds: usize,
}

/// A step, the dice, the counts that the step needs, and the target.
type Key = (&'static str, Vec<u8>, [usize; 3], Standing);

#[derive(Debug)]
struct Line {
    colours: Vec<&'static str>,
    attacks: usize,
    aims: usize,
    words: Vec<&'static str>,
    die: &'static str,
    /// Of each mini, in the order in which they fall.
    wounds: Vec<usize>,
    target_words: Vec<&'static str>,
    goal: &'static str,
}

struct Twin<'a> {
    line: &'a Line,
    known: RefCell<BTreeMap<Key, Fraction>>,
}

impl Line {
    fn text(&self) -> String {
        let dice = self.colours.iter().map(|colour| format!("1 {colour}"));
        let attack: Vec<String> = dice.chain(self.words.iter().map(|word| word.to_string())).collect();
        let target = [&[self.die], &self.target_words[..]].concat().join(", ");
        let minis: Vec<String> = self.wounds.iter().map(|wounds| format!("1 mini, {wounds} wounds each")).collect();
        let Self { attacks, aims, goal, .. } = self;
        format!("legion {attacks}x {}, {aims} aims vs {target}, {} {goal}", attack.join(", "), minis.join(" plus "))
    }
}

impl Twin<'_> {
    fn own(&self, word: &str) -> usize {
        self.line.words.contains(&word).into()
    }

    fn theirs(&self, word: &str) -> usize {
        self.line.target_words.contains(&word).into()
    }

    fn once(&self, key: Key, value: impl FnOnce() -> Fraction) -> Fraction {
        let known = self.known.borrow().get(&key).cloned();
        let value = known.unwrap_or_else(value);
        self.known.borrow_mut().insert(key, value.clone());
        value
    }

    fn value(&self) -> Fraction {
        let [dodges, shields, surges, suppression] =
            ["dodge", "1 shield", "1 surge token", "1 suppression"].map(|word| self.theirs(word));
        let attacks = self.line.attacks;
        self.attack(Standing { attacks, dodges, shields, surges, suppression, ..Standing::default() })
    }

    fn all_wounds(&self) -> usize {
        self.line.wounds.iter().sum()
    }

    fn attack(&self, at: Standing) -> Fraction {
        if at.attacks == 0 || at.lost == self.all_wounds() {
            return whole(match self.line.goal {
                "for kill" => (at.lost == self.all_wounds()).into(),
                "for 1+ kills" => (at.lost >= self.line.wounds[0]).into(),
                _ => (at.lost + at.guardian_wounds) as i64,
            });
        }
        let [suppression, dodges] = [at.suppression + at.gains[0], at.dodges + at.gains[1]];
        let at = Standing { suppression, dodges, gains: [self.own("suppressive"), 0], ..at };
        let (dice, tokens) = (self.line.colours.len(), [self.line.aims, self.own("observation")]);
        self.once(("attack", Vec::new(), [0; 3], at), || self.roll(vec![0; dice], &Vec::from_iter(0..dice), tokens, at))
    }

    fn roll(&self, dice: Vec<u8>, places: &[usize], tokens: [usize; 2], at: Standing) -> Fraction {
        let Some((&place, rest)) = places.split_first() else { return self.reroll(dice, tokens, at) };
        over_every_fall(1, sides(self.line.colours[place]), &mut |face| {
            self.roll([&dice[..place], face, &dice[place + 1..]].concat(), rest, tokens, at)
        })
    }

    fn reroll(&self, dice: Vec<u8>, [aims, observations]: [usize; 2], at: Standing) -> Fraction {
        self.once(("reroll", dice.clone(), [aims, observations, 0], at), || {
            let converted = turned(&dice, b's', b'c', self.own("critical 1"));
            let converted = turned(&converted, b's', b'h', 9 * self.own("surge to hit"));
            let duels = self.own("duelist") * self.own("melee") * usize::from(aims < self.line.aims);
            let spending = |tokens| {
                let dice = turned(&turned(&converted, b's', b'h', tokens), b's', b'.', 9);
                self.marksman(dice, [aims, self.own("pierce 1") + duels], at)
            };
            let mut best = spending(0).max(spending(self.own("1 surge token")));
            let by_aim = aims.checked_sub(1).map(|aims| (2 + self.own("precise 1"), [aims, observations]));
            for (most, tokens) in by_aim.into_iter().chain((observations > 0).then_some((1, [aims, 0]))) {
                let converts = self.own("critical 1") + self.own("surge to hit") + self.own("1 surge token") > 0;
                let blanks: &[u8] = if converts { b"." } else { b".s" };
                let is_allowed =
                    |&place: &usize| blanks.contains(&dice[place]) || self.own("only blanks rerolled") == 0;
                for places in subsets(dice.len(), most).into_iter().filter(|places| places.iter().all(is_allowed)) {
                    best = best.max(self.roll(dice.clone(), &places, tokens, at));
                }
            }
            best
        })
    }

    fn marksman(&self, dice: Vec<u8>, [aims, pierce]: [usize; 2], at: Standing) -> Fraction {
        self.once(("marksman", dice.clone(), [aims, pierce, 0], at), || {
            let changes = [(b'.', b'h'), (b'h', b'c')].into_iter().filter(|_| aims * self.own("marksman") > 0);
            let changed = changes.map(|(from, to)| self.marksman(turned(&dice, from, to, 1), [aims - 1, pierce], at));
            changed.fold(self.cover(&dice, pierce + aims.min(self.own("lethal 1")), at), Fraction::max)
        })
    }

    fn cover(&self, dice: &[u8], pierce: usize, mut at: Standing) -> Fraction {
        at.gains[0] += usize::from(count(dice, b'.') < dice.len() && self.own("melee") == 0);
        let suppressed = self.theirs("suppressed").max(self.theirs("courage 2") * usize::from(at.suppression >= 2));
        let levels = (self.theirs("light cover") + suppressed + self.theirs("cover 1")).min(2);
        let level = levels.saturating_sub(self.own("sharpshooter 1") + 2 * self.own("melee"));
        let hits = if level > 0 { count(dice, b'h') } else { 0 };
        let sure = hits.min(self.theirs("low profile"));
        over_every_fall(hits - sure, sides(["white defence", "red defence"][self.theirs("dug in")]), &mut |faces| {
            let cancelled = sure + count(faces, b'b') + if level == 2 { count(faces, b's') } else { 0 };
            self.dodge(turned(dice, b'h', b'x', cancelled), pierce, at)
        })
    }

    fn dodge(&self, dice: Vec<u8>, pierce: usize, at: Standing) -> Fraction {
        let spent = Standing { dodges: 0, gains: [at.gains[0], self.theirs("nimble")], ..at };
        let faces = [b'h', b'x', if self.theirs("outmaneuver") > 0 { b'c' } else { b'x' }];
        let dodged = faces.into_iter().filter(|_| at.dodges > 0 && self.own("high velocity") == 0);
        let dodged = dodged.map(|face| self.modify(turned(&dice, face, b'x', 1), [pierce, 1], spent));
        dodged.fold(self.modify(dice.clone(), [pierce, 0], at), Fraction::min)
    }

    fn modify(&self, dice: Vec<u8>, [pierce, has_dodged]: [usize; 2], at: Standing) -> Fraction {
        self.once(("modify", dice.clone(), [pierce, has_dodged, 0], at), || {
            let dice = turned(&dice, b'h', b'c', self.own("impact 1") * self.theirs("armor 1"));
            let armor = self.theirs("armor 1") + 2 * self.theirs("backup") * (1 - self.own("melee"));
            let pierce = pierce.saturating_sub(self.theirs("impervious"));
            let rammed = |face| {
                let dice = turned(&turned(&dice, face, b'c', self.own("ram 1")), b'h', b'x', armor);
                self.guard(&dice, [pierce, has_dodged], at)
            };
            rammed(b'.').max(rammed(b'h'))
        })
    }

    fn guard(&self, dice: &[u8], [pierce, has_dodged]: [usize; 2], at: Standing) -> Fraction {
        let is_white = self.theirs("guardian 2 white surge");
        let most = (self.theirs("guardian 1 red") + 2 * is_white) * (1 - self.own("melee"));
        let taking = |taken: usize| {
            over_every_fall(taken, sides(["red defence", "white defence"][is_white]), &mut |faces| {
                let blocks = count(faces, b'b') + is_white * count(faces, b's');
                let piercing = |spent: usize| {
                    let guardian_wounds = at.guardian_wounds + (taken - blocks + spent) * self.theirs("count guardian");
                    let hits = count(dice, b'h') + count(dice, b'c') - taken;
                    self.shield(hits, [pierce, pierce - spent, has_dodged], Standing { guardian_wounds, ..at })
                };
                (0..=blocks.min(pierce)).map(piercing).max().unwrap()
            })
        };
        (0..=most.min(count(dice, b'h'))).map(taking).min().unwrap()
    }

    fn shield(&self, hits: usize, counts: [usize; 3], at: Standing) -> Fraction {
        let flipping = |flipped| self.defend(hits - flipped, counts, Standing { shields: at.shields - flipped, ..at });
        (0..=hits.min(at.shields * (1 - self.own("melee")))).map(flipping).min().unwrap()
    }

    fn defend(
        &self,
        hits: usize,
        counts @ [all_pierce, pierce_left, has_dodged]: [usize; 3],
        at: Standing,
    ) -> Fraction {
        let is_immune = self.theirs("immune pierce") + self.theirs("duelist") * self.own("melee") * has_dodged > 0;
        let [all_pierce, pierce] = if is_immune { [0, 0] } else { [all_pierce, pierce_left] };
        let deflects = self.theirs("deflect") > self.own("melee") + self.own("high velocity");
        let converts = deflects || self.theirs("surge to block") + self.theirs("block") * has_dodged > 0;
        let suffer = |dice: &[u8]| {
            let spending = |tokens: usize| {
                let blocks = count(dice, b'b') + if converts { count(dice, b's') } else { tokens };
                let lost = (at.lost + hits.saturating_sub(blocks.saturating_sub(pierce))).min(self.all_wounds());
                self.attack(Standing { attacks: at.attacks - 1, surges: at.surges - tokens, lost, ..at })
            };
            (0..=at.surges.min(count(dice, b's'))).map(spending).min().unwrap()
        };
        let more = at.suppression.min(self.theirs("danger sense 1")) + all_pierce * self.theirs("impervious 2025");
        self.once(("defend", vec![b'h'; hits], counts, at), || {
            over_every_fall(if hits > 0 { hits + more } else { 0 }, sides(self.line.die), &mut |faces| {
                let again = |&face: &u8| {
                    over_every_fall(1, sides(self.line.die), &mut |new| suffer(&turned(faces, face, new[0], 1)))
                };
                faces.iter().filter(|_| self.theirs("uncanny luck 1") > 0).map(again).fold(suffer(faces), Fraction::min)
            })
        })
    }
}

const WORDS: &str = "surge to hit, observation, 1 surge token, precise 1, critical 1, marksman, sharpshooter 1, \
    high velocity, impact 1, ram 1, lethal 1, pierce 1, melee, duelist, suppressive, only blanks rerolled";
const TARGET_WORDS: &str = "surge to block, light cover, suppressed, cover 1, dodge, 1 shield, 1 surge token, \
    low profile, block, outmaneuver, armor 1, backup, danger sense 1, 1 suppression, uncanny luck 1, deflect, \
    immune pierce, nimble, duelist, dug in, courage 2, impervious, impervious 2025, guardian 1 red, \
    guardian 2 white surge, count guardian";

/// Of each pair, the first word gives way to the second.
const RIVALS: [[&str; 2]; 3] =
    [["impervious", "impervious 2025"], ["guardian 1 red", "guardian 2 white surge"], ["suppressed", "courage 2"]];

/// Lines with `attacks`, and with about `share` of the words given for each side.
fn lines(attacks: RangeInclusive<usize>, words: [&'static str; 2], share: f64) -> impl Strategy<Value = Line> {
    use prop::collection::vec;
    use prop::sample::{select, subsequence};
    let [words, target_words] = words.map(|words| {
        let words = Vec::from_iter(words.split(", "));
        let usual = (words.len() as f64 * share) as usize;
        subsequence(words, usual - 1..=usual + 1)
    });
    let colours = vec(select(vec!["red", "black", "white"]), 1..=3);
    let target = (select(vec!["red defence", "white defence"]), vec(1..=2usize, 1..=2), target_words);
    (colours, attacks, 0..=2usize, words, target, select(vec!["", "", "for kill", "for 1+ kills"])).prop_map(
        |(mut colours, attacks, aims, words, (die, wounds, mut target_words), goal)| {
            colours.truncate(4 - attacks);
            for [weaker, stronger] in RIVALS {
                if target_words.contains(&stronger) {
                    target_words.retain(|&word| word != weaker);
                }
            }
            Line { colours, attacks, aims, words, die, wounds, target_words, goal }
        },
    )
}

fn check(line: &Line) {
    assert_eq!(odds(&line.text()).score(), Twin { line, known: RefCell::default() }.value(), "{}", line.text());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn attacks_equal_the_twin(line in lines(1..=2, [WORDS, TARGET_WORDS], 0.3)) {
        check(&line);
    }

    #[test]
    fn what_bears_on_pierce_equals_the_twin(line in lines(1..=1, [
        "pierce 1, lethal 1, melee, duelist",
        "dodge, duelist, immune pierce, impervious, impervious 2025, guardian 1 red, guardian 2 white surge, count guardian, \
            1 shield",
    ], 0.5)) {
        check(&line);
    }

    #[test]
    fn what_one_attack_leaves_to_the_next_equals_the_twin(line in lines(2..=3, [
        "suppressive, melee, ram 1, sharpshooter 1",
        "dodge, nimble, block, courage 2, danger sense 1, 1 suppression, light cover, dug in",
    ], 0.6)) {
        check(&line);
    }
}

/// These have enough pools for the kernel that prunes rerolls. With Ram, a blank can be worth more than a hit.
#[test]
fn larger_pools_equal_the_twin() {
    for (words, target_words) in [
        (vec!["critical 1", "observation"], vec!["light cover", "dodge"]),
        (vec!["1 surge token", "ram 1"], vec!["dodge", "armor 1"]),
    ] {
        let (colours, wounds) = (vec!["red", "black", "white", "white"], vec![1, 2]);
        check(&Line { colours, attacks: 1, aims: 1, words, die: "red defence", wounds, target_words, goal: "" });
    }
}
