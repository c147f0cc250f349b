//! Small random lines, and the rules as the brute-force twin knows them: die by die, from the typed
//! words, sharing nothing with the product.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

/// Each word, whether it is the target's, and its first edition.
pub const ABILITIES: &[(&str, bool, u32)] = &[
    ("+1 to hit", false, 8),
    ("-1 to hit", true, 8),
    ("+1 to wound", false, 8),
    ("-1 to wound", true, 8),
    ("reroll hit 1s", false, 8),
    ("reroll failed hits", false, 8),
    ("reroll non-critical hits", false, 10),
    ("reroll hits", false, 8),
    ("reroll wound 1s", false, 8),
    ("reroll failed wounds", false, 8),
    ("twin-linked", false, 10),
    ("reroll attacks", false, 8),
    ("reroll damage", false, 8),
    ("command reroll", false, 8),
    ("sustained hits 1", false, 10),
    ("sustained hits d3", false, 10),
    ("lethal hits", false, 10),
    ("devastating wounds", false, 10),
    ("anti 4+", false, 10),
    ("critical hits 5+", false, 10),
    ("blast", false, 10),
    ("cleave 1", false, 11),
    ("melta", false, 8),
    ("rapid fire 1", false, 8),
    ("torrent", false, 8),
    ("lance", false, 10),
    ("heavy", false, 8),
    ("indirect", false, 10),
    ("ignores cover", false, 8),
    ("overwatch", false, 8),
    ("overwatch 5+", false, 8),
    ("conversion", false, 10),
    ("ignore modifiers", false, 8),
    ("ignore hit modifiers", false, 8),
    ("ignore wound modifiers", false, 8),
    ("-1 to wound if stronger", true, 8),
    ("psychic", false, 11),
    ("1 mortal wound on 6+", false, 8),
    ("AP-3 on 6+", false, 8),
    ("mortal wounds on critical hits", false, 10),
    ("only wounded on 5+", true, 8),
    ("cover", true, 8),
    ("stealth", true, 10),
    ("4++", true, 8),
    ("5+++", true, 8),
    ("fnp 4+ on mortals", true, 8),
    ("-1 damage", true, 8),
    ("half damage", true, 8),
];

pub fn abilities(edition: u32) -> Vec<&'static str> {
    let all = ABILITIES.iter().filter(|(.., first)| *first <= edition).map(|(word, ..)| *word);
    all.chain((edition == 8).then_some("1 extra hit on 6+")).collect()
}

#[derive(Debug, Clone)]
pub struct Gun {
    pub copies: usize,
    /// `None` is a d3, for damage too.
    pub attacks: Option<i32>,
    pub skill: i32,
    pub strength: i32,
    pub ap: i32,
    pub damage: Option<i32>,
}

#[derive(Debug, Clone)]
pub struct Case {
    pub edition: u32,
    pub guns: Vec<Gun>,
    /// Those of the attacker apply to every gun.
    pub words: Vec<&'static str>,
    pub save: i32,
    /// Wounds each, and models.
    pub unit: Option<(i32, Option<i32>)>,
    pub wounded: bool,
    /// The fewest and the most wounds wanted.
    pub goal: Option<(i32, i32)>,
}

const TOUGHNESS: i32 = 4;

pub fn gun() -> impl Strategy<Value = Gun> {
    let attacks = select(&[Some(1), Some(2), None][..]);
    let damage = select(&[Some(1), Some(2), Some(3), None, None][..]);
    (attacks, 2..=6, select(&[2, 3, 4, 5, 8][..]), 0..=2, damage)
        .prop_map(|(attacks, skill, strength, ap, damage)| Gun { copies: 1, attacks, skill, strength, ap, damage })
}

pub fn case(edition: u32, most_guns: usize, most_words: usize) -> impl Strategy<Value = Case> {
    let units = [None, Some((2, None)), Some((4, Some(1))), Some((3, Some(2))), Some((2, Some(5))), Some((1, Some(5)))];
    let goals = [None, None, None, Some((2, 99)), Some((4, 99)), Some((1, 2))];
    let guns = prop::collection::vec(gun(), 1..=most_guns);
    (
        guns,
        subsequence(abilities(edition), 0..=most_words),
        2..=6,
        select(units.to_vec()),
        any::<bool>(),
        select(goals.to_vec()),
    )
        .prop_map(move |(guns, words, save, unit, wounded, goal)| Case {
            edition,
            guns,
            words,
            save,
            unit,
            wounded,
            goal,
        })
}

/// What one hit roll does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    pub lands: bool,
    pub is_lethal: bool,
    pub is_mortal: bool,
    pub sustains: bool,
}

/// What one wound roll does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wound {
    pub lands: bool,
    pub devastates: bool,
    pub rends: bool,
    pub adds_mortal: bool,
}

impl Case {
    pub fn line(&self) -> String {
        let words = |of_target: bool| -> String {
            let is_targets = |word: &str| ABILITIES.iter().any(|ability| ability.0 == word && ability.1);
            let spell =
                |&word: &&str| format!(", {word}{}", if word == "melta" && self.edition > 8 { " 2" } else { "" });
            self.words.iter().filter(|word| is_targets(word) == of_target).map(spell).collect()
        };
        let amount = |amount: Option<i32>| amount.map_or("d3".to_owned(), |fixed| fixed.to_string());
        let guns = self.guns.iter().map(|Gun { copies, attacks, skill, strength, ap, damage }| {
            format!(
                "{copies}x {} attacks, hit {skill}+, S{strength} AP-{ap}, damage {}{}",
                amount(*attacks),
                amount(*damage),
                words(false)
            )
        });
        let guns = guns.collect::<Vec<_>>().join(" then ");
        let mut line = format!("40k {}e {guns} vs T{TOUGHNESS} Sv{}+{}", self.edition, self.save, words(true));
        line.extend(self.unit.map(|(wounds, _)| format!(", W{wounds}, {} wounds lost", self.start())));
        line.extend(self.models().map(|models| format!(", {models} models")));
        line.extend(self.goal.map(|(fewest, most)| match most {
            99 => format!(" for {fewest}+"),
            _ => format!(" for {fewest}+ and <={most}"),
        }));
        line
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    fn count(&self, word: &str) -> i32 {
        self.has(word).into()
    }

    pub fn models(&self) -> Option<i32> {
        self.unit.and_then(|(_, models)| models)
    }

    pub fn start(&self) -> i32 {
        self.unit.map_or(0, |(wounds, _)| i32::from(self.wounded && wounds > 1))
    }

    /// `lost` is what the target has lost when the gun is picked.
    pub fn attacks(&self, rolled: i32, lost: i32) -> i32 {
        let models = self.models().unwrap_or(0) - self.unit.map_or(0, |(wounds, _)| lost / wounds);
        let rapid_fire = self.count("rapid fire 1") * if self.edition == 8 { rolled } else { 1 };
        rolled + rapid_fire + i32::from(self.has("blast") || self.has("cleave 1")) * (models.max(0) / 5)
    }

    fn shoots_with(&self, word: &str) -> bool {
        self.has(word) && !self.has("cleave 1")
    }

    fn has_cover(&self) -> bool {
        let stealth = self.edition == 11 && self.shoots_with("stealth");
        (self.shoots_with("cover") || self.shoots_with("indirect") || stealth) && !self.has("ignores cover")
    }

    pub fn may_reroll_hits(&self) -> bool {
        self.edition < 11 || !(self.is_overwatch() || self.shoots_with("indirect"))
    }

    pub fn is_overwatch(&self) -> bool {
        self.has("overwatch") || self.has("overwatch 5+")
    }

    fn capped(&self, modifier: i32) -> i32 {
        if self.edition == 8 { modifier } else { modifier.signum() }
    }

    pub fn is_critical_hit(&self, gun: &Gun, face: i32) -> bool {
        let only_sixes = self.is_overwatch() || (self.edition == 11 && self.shoots_with("indirect"));
        let converts = face >= 4 && self.has("conversion") && self.hit_roll(face) >= self.skill(gun);
        let is_high = converts || (face == 5 && self.has("critical hits 5+"));
        self.edition > 8 && (face == 6 || (is_high && !only_sixes))
    }

    fn minds_skill_penalties(&self) -> bool {
        !self.has("psychic") && !self.has("ignore modifiers")
    }

    fn skill(&self, gun: &Gun) -> i32 {
        gun.skill + i32::from(self.edition == 11 && self.has_cover() && self.minds_skill_penalties())
    }

    fn hit_roll(&self, face: i32) -> i32 {
        let (mut bonus, mut penalty) = (self.count("+1 to hit"), self.count("-1 to hit"));
        *(if self.edition == 8 { &mut penalty } else { &mut bonus }) += self.count("heavy");
        if self.edition == 10 {
            penalty += i32::from(self.shoots_with("stealth")) + i32::from(self.shoots_with("indirect"));
        }
        if !self.minds_skill_penalties() || self.has("ignore hit modifiers") {
            penalty = 0;
        }
        if self.is_overwatch() { face } else { face + self.capped(bonus - penalty) }
    }

    pub fn hit(&self, gun: &Gun, face: i32, takes_lethal: bool) -> Hit {
        let (roll, is_critical) = (self.hit_roll(face), self.is_critical_hit(gun, face));
        let lands = match self.shoots_with("indirect") {
            _ if self.is_overwatch() => face >= 6 - self.count("overwatch 5+"),
            true if self.edition == 11 => face == 6,
            true if face <= 3 => false,
            _ => face > 1 && (is_critical || roll >= self.skill(gun)),
        };
        let sustains = (is_critical && (self.has("sustained hits 1") || self.has("sustained hits d3")))
            || (lands && roll >= 6 && self.has("1 extra hit on 6+"));
        let is_mortal = is_critical && self.has("mortal wounds on critical hits");
        Hit { lands, is_lethal: is_critical && takes_lethal && !is_mortal, is_mortal, sustains }
    }

    pub fn wounds_on(&self, gun: &Gun) -> i32 {
        [(2, 6), (3, 5), (4, 4), (5, 3), (8, 2)].into_iter().find(|row| row.0 == gun.strength).unwrap().1
    }

    pub fn wound(&self, gun: &Gun, face: i32) -> Wound {
        let mut penalty =
            self.count("-1 to wound") + self.count("-1 to wound if stronger") * i32::from(gun.strength > TOUGHNESS);
        if self.has("ignore modifiers") || self.has("ignore wound modifiers") {
            penalty = 0;
        }
        let roll = face + self.capped(self.count("+1 to wound") + self.count("lance") - penalty);
        let is_critical = self.is_critical_wound(face);
        let lands = face >= self.lowest_wound() && (is_critical || roll >= self.wounds_on(gun));
        let is_high = lands && if self.edition == 8 { roll >= 6 } else { face == 6 };
        Wound {
            lands,
            devastates: is_critical && self.has("devastating wounds"),
            rends: is_high && self.has("AP-3 on 6+"),
            adds_mortal: is_high && self.has("1 mortal wound on 6+"),
        }
    }

    /// Whether some of its damage waits for the end of its batch.
    pub fn holds_back_mortals(&self, gun: &Gun) -> bool {
        if self.has("mortal wounds on critical hits") && !self.has("torrent") {
            return true;
        }
        let resists_mortals = (1..=6).any(|face| self.ignores(true, face) != self.ignores(false, face));
        (1..=6)
            .map(|face| self.wound(gun, face))
            .any(|wound| wound.adds_mortal || (wound.devastates && resists_mortals))
    }

    pub fn is_critical_wound(&self, face: i32) -> bool {
        self.edition > 8 && face >= self.lowest_wound() && face >= if self.has("anti 4+") { 4 } else { 6 }
    }

    pub fn lowest_wound(&self) -> i32 {
        if self.has("only wounded on 5+") { 5 } else { 2 }
    }

    pub fn saves(&self, ap: i32, face: i32) -> bool {
        let cover = self.has_cover() && (self.edition == 8 || (self.edition == 10 && !(self.save <= 3 && ap == 0)));
        face > 1 && (face - ap + i32::from(cover) >= self.save || (self.has("4++") && face >= 4))
    }

    pub fn damage(&self, rolled: i32) -> i32 {
        let melta = if self.edition > 8 { 2 * self.count("melta") } else { 0 };
        let halved = |damage: i32| if self.has("half damage") { (damage + 1) / 2 } else { damage };
        let damage = if self.edition == 11 { halved(rolled + melta) } else { halved(rolled) + melta };
        (damage - self.count("-1 damage")).max(1)
    }

    pub fn ignores(&self, is_mortal: bool, face: i32) -> bool {
        (self.has("5+++") && face >= 5) || (is_mortal && self.has("fnp 4+ on mortals") && face >= 4)
    }
}
