//! Small random lines of whole units, for `unit_twin`.

use proptest::prelude::*;

#[derive(Debug, Clone)]
pub struct Gun {
    pub attacks: usize,
    pub skill: i32,
    pub strength: i32,
    pub ap: i32,
    /// `None` for a d3.
    pub damage: Option<i32>,
    /// Its words, and `plus` if it is of the same unit as the gun before it.
    pub words: Vec<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Model {
    pub toughness: i32,
    pub save: i32,
    pub invulnerable: Option<i32>,
    pub feel_no_pain: Option<i32>,
    /// The word after `while`, if its Feel No Pain may end.
    pub tie: Option<&'static str>,
    pub lessens_damage: bool,
    pub wounds: i32,
    pub is_character: bool,
}

#[derive(Debug, Clone)]
pub struct Case {
    pub is_tenth: bool,
    pub guns: Vec<Gun>,
    pub models: Vec<Model>,
    /// Whether its models are all alike, and typed as one profile.
    pub is_uniform: bool,
    pub reserves: Vec<Reserve>,
    pub goal: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reserve {
    CommandReroll,
    Miracle(i32),
    DefenderMiracle(i32),
    SaveReroll,
    FirstFailedSave,
    OneFailedSave,
    OneAttack,
}

impl Reserve {
    /// As it is typed before `vs`, and after it.
    fn words(self) -> [String; 2] {
        let defenders = |word: &str| [String::new(), format!(", {word}")];
        match self {
            Self::CommandReroll => [", command reroll".to_owned(), String::new()],
            Self::Miracle(face) => [format!(", miracle die {face}"), String::new()],
            Self::DefenderMiracle(face) => defenders(&format!("miracle die {face}")),
            Self::SaveReroll => defenders("reroll one save"),
            Self::FirstFailedSave => defenders("first failed save to 0"),
            Self::OneFailedSave => defenders("one failed save to 0"),
            Self::OneAttack => defenders("one attack to 0"),
        }
    }
}

impl Gun {
    pub fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }
}

impl Case {
    pub fn line(&self) -> String {
        let mut line = format!("40k {}", if self.is_tenth { "10e" } else { "11e" });
        for (place, gun) in self.guns.iter().enumerate() {
            if place > 0 {
                line += if gun.has("plus") { " plus" } else { " then" };
            }
            let damage = gun.damage.map_or("d3".to_owned(), |damage| damage.to_string());
            line += &format!(" A{} BS{}+ S{} AP-{}, damage {damage}", gun.attacks, gun.skill, gun.strength, gun.ap);
            line.extend(gun.words.iter().filter(|word| **word != "plus").map(|word| format!(", {word}")));
        }
        line.extend(self.reserves.iter().map(|reserve| reserve.words()[0].clone()));
        line += " vs";
        let (profiles, each) = if self.is_uniform { (1, self.models.len()) } else { (self.models.len(), 1) };
        for (place, model) in self.models[..profiles].iter().enumerate() {
            if place > 0 {
                line += if model.is_character { " led by" } else { " plus" };
            }
            line += &format!(" T{} Sv{}+ W{}, {each} models", model.toughness, model.save, model.wounds);
            line.extend(model.invulnerable.map(|save| format!(", {save}++")));
            line.extend(model.feel_no_pain.map(|roll| format!(", {roll}+++")));
            line.extend(model.feel_no_pain.and(model.tie).map(|tie| format!(" while {tie}")));
            line.extend(model.lessens_damage.then_some(", -1 damage when allocated"));
        }
        line.extend(self.reserves.iter().map(|reserve| reserve.words()[1].clone()));
        line + self.goal
    }

    /// Whether a weapon's saves are all rolled before any damage.
    pub fn rolls_saves_together(&self, gun: &Gun) -> bool {
        let saves =
            |reserve: &Reserve| matches!(*reserve, Reserve::DefenderMiracle(face) if self.models[0].saves(gun, face));
        !(self.is_tenth || (self.is_uniform && self.reserves.iter().any(saves)))
    }

    pub fn unit_of(&self, gun: usize) -> Vec<usize> {
        let number = |gun: usize| (1..=gun).filter(|&gun| !self.guns[gun].has("plus")).count();
        (0..self.guns.len()).filter(|&other| number(other) == number(gun)).collect()
    }

    /// Whether the two hold Devastating Wounds that nothing tells apart.
    pub fn hold_alike(&self, first: usize, second: usize) -> bool {
        let has_leader = self.models.iter().any(|model| model.is_character);
        let kind = |place: usize| {
            let gun = &self.guns[place];
            let has_own_reroll = gun.damage.is_none() && gun.has("reroll one damage");
            (gun.damage, has_leader && gun.has("precision"), has_own_reroll.then_some(place))
        };
        kind(first) == kind(second)
    }
}

impl Model {
    pub fn saves(&self, gun: &Gun, face: i32) -> bool {
        face - gun.ap >= self.save || self.invulnerable.is_some_and(|save| face >= save)
    }
}

fn guns() -> impl Strategy<Value = Vec<Gun>> {
    let words = ["precision", "sustained hits 1", "reroll one hit", "reroll one wound", "reroll one damage"];
    let words = prop::sample::subsequence(words.to_vec(), 0..=2);
    let on_sixes = prop::sample::subsequence(vec!["lethal hits", "devastating wounds"], 0..=1);
    let gun = (1..=2usize, 2..=4, 0..=2, prop::option::of(1..=3), words, on_sixes, prop::bool::weighted(0.8));
    // No two have one Strength, so none are alike.
    (prop::collection::vec(gun, 1..=3), Just(vec![3, 4, 6, 8]).prop_shuffle()).prop_map(|(guns, strengths)| {
        let mut all = Vec::new();
        for ((attacks, skill, ap, damage, mut words, on_sixes, is_joined), strength) in guns.into_iter().zip(strengths)
        {
            words.extend(on_sixes.into_iter().chain(is_joined.then_some("plus")));
            let attacks = if words.contains(&"sustained hits 1") { 1 } else { attacks };
            all.push(Gun { attacks, skill, strength, ap, damage, words });
        }
        all
    })
}

pub fn cases() -> impl Strategy<Value = Case> {
    let model = (3..=6, 2..=6, prop::option::weighted(0.3, 4..=5), prop::option::weighted(0.3, 5..=6), 1..=2);
    let goal = prop::sample::select(&["", " for kill", " for 2+ kills", " for kill leader"][..]);
    let (is_tenth, has_command_reroll) = (any::<bool>(), prop::bool::weighted(0.3));
    (is_tenth, guns(), prop::collection::vec(model, 2..=3), 1..=3usize, has_command_reroll, goal).prop_map(
        |(is_tenth, guns, stats, troops, has_command_reroll, goal)| {
            let mut models = Vec::new();
            for (place, (toughness, save, invulnerable, feel_no_pain, wounds)) in stats.into_iter().enumerate() {
                models.push(Model {
                    toughness,
                    save,
                    invulnerable,
                    feel_no_pain,
                    tie: None,
                    lessens_damage: false,
                    wounds,
                    is_character: place >= troops,
                });
            }
            let goal = if goal == " for kill leader" && troops >= models.len() { "" } else { goal };
            let reserves = Vec::from_iter(has_command_reroll.then_some(Reserve::CommandReroll));
            Case { is_tenth, guns, models, is_uniform: false, reserves, goal }
        },
    )
}

pub fn reserves() -> impl Strategy<Value = Vec<Reserve>> {
    use Reserve::*;
    (1..=6, 2..=6).prop_flat_map(|(attackers, defenders)| {
        let all = vec![Miracle(attackers), DefenderMiracle(defenders), FirstFailedSave, OneFailedSave, OneAttack];
        prop::sample::subsequence(all, 1..=3)
    })
}
