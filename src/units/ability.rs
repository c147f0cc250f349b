//! What an ability does to dice, for whom and when. It is stored with `W` as canonical spellings, and used with `W` as
//! words.

use serde::{Deserialize, Serialize};

use crate::line::Part;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "W: Deserialize<'de>"))]
pub struct Ability<W> {
    pub name: String,
    /// The ability of which this is one mode. A line that names only that gets the mode which does most.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub mode_of: String,
    pub effects: Vec<Effect<W>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_once_a_battle: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "W: Deserialize<'de>"))]
pub struct Effect<W> {
    pub side: Role,
    pub grant: Grant<W>,
    pub covers: Covers,
    /// All of them must hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub when: Vec<Condition<W>>,
    /// The place of a later effect of the ability, which holds instead of this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub yields_to: Option<usize>,
}

/// What the unit that an effect covers is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Attacker,
    Target,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grant<W> {
    /// A word of its own side. A stat replaces the unit's.
    Word(W),
    /// A word of the other side, as when an attacker lowers its target's Toughness.
    Imposes(W),
    /// Adds this stat's number to the unit's: `W1` is one more wound.
    Raises(W),
    /// Halves the unit's stat of this kind, rounding up.
    Halves(W),
    /// An attack of its own, before the unit's weapons.
    Attack { words: Vec<W>, times: Times },
    /// Something that touches dice, and that no word says.
    Uncounted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Times {
    Fixed(u32),
    PerModel,
    PerTargetModel,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Covers {
    /// The models of the owner's profiles at these places.
    Bearers(Vec<usize>),
    /// The owner's models, and none that are attached to them.
    Owner,
    /// The owner, with its leaders or its bodyguard.
    Unit,
    /// The owner's unit unasked, and any other of the list if the line names the ability.
    Friends,
    /// Any unit of the list but the owner's, if the line names the ability.
    Others,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition<W> {
    /// A choice, or a fact that no line gives. It holds if the line names the ability.
    Named,
    /// This, or else something that no line gives.
    OrNamed(Box<Self>),
    Melee,
    Ranged,
    /// The line gives the unit a word like this, such as `lock`.
    With(W),
    /// The line gives the unit no word like this, such as `did not charge`.
    Without(W),
    /// The attack is made with a weapon that has this word.
    WeaponHas(W),
    WeaponLacks(W),
    /// The attack is made with a weapon that has one of these names.
    WeaponIs(Vec<String>),
    /// Only one weapon has the effect: the one that does most with it.
    OneWeapon,
    /// The covered unit, leaders and all, has one of these runs of keywords, such as `necrons infantry`.
    Is(Vec<String>),
    IsNot(Vec<String>),
    /// The same for the leader or the bodyguard that the covered model belongs to.
    ModelIs(Vec<String>),
    ModelIsNot(Vec<String>),
    /// The other side has one of these runs of keywords.
    Against(Vec<String>),
    NotAgainst(Vec<String>),
    /// The owner is attached to another unit.
    Leading,
    /// A leader with one of these runs of keywords is attached to the unit; any leader, if there are none.
    LedBy(Vec<String>),
    /// The two sides are at most so many inches apart.
    Within(u32),
    Beyond(u32),
    HalfRange,
    /// The unit has at most so many wounds left, or the line says that it is damaged.
    Damaged(u32),
    /// The same, for having lost at least so many.
    DamageTaken(u32),
    /// What is left of the covered unit, and of the other side.
    OwnStrength(Strength),
    TargetStrength(Strength),
    /// Each has at least so many models.
    OwnModels(u32),
    TargetModels(u32),
}

/// How much of a unit is left: of its models, or of a lone model's wounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strength {
    Full,
    BelowFull,
    BelowHalf,
    AtLeastHalf,
}

/// An ability that a line, or an adjustment, turns on or off by its name.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    pub name: String,
    pub is_on: bool,
}

impl Role {
    /// That of a unit which stands in that `part` of a line.
    pub fn of(part: Part) -> Self {
        if part == Part::Attack { Self::Attacker } else { Self::Target }
    }

    pub fn part(self) -> Part {
        if self == Self::Attacker { Part::Attack } else { Part::Target }
    }

    pub fn other(self) -> Self {
        if self == Self::Attacker { Self::Target } else { Self::Attacker }
    }
}

impl<W> Ability<W> {
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.mode_of == name
    }

    pub fn is_counted(&self) -> bool {
        self.effects.iter().any(|effect| !matches!(effect.grant, Grant::Uncounted))
    }

    /// Whether it can do anything that a line has not asked for.
    pub fn is_on(&self) -> bool {
        let is_asked = |condition: &Condition<W>| {
            matches!(condition, Condition::Named | Condition::Damaged(_) | Condition::DamageTaken(_))
        };
        let mut counted = self.effects.iter().filter(|effect| !matches!(effect.grant, Grant::Uncounted));
        counted.any(|effect| effect.covers != Covers::Others && !effect.when.iter().any(is_asked))
    }

    /// Whether it hangs on the wounds that its owner has lost.
    pub fn minds_damage(&self) -> bool {
        let minds = |condition: &Condition<W>| {
            matches!(condition, Condition::Damaged(_) | Condition::DamageTaken(_) | Condition::OwnStrength(_))
        };
        self.effects.iter().any(|effect| effect.when.iter().any(minds))
    }

    /// Whether a unit that lacks it can gain by it.
    pub fn is_shared(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect.covers, Covers::Friends | Covers::Others))
    }

    pub fn new(name: &str, effects: Vec<Effect<W>>) -> Self {
        Self { name: name.to_owned(), mode_of: String::new(), effects, is_once_a_battle: false }
    }
}

impl<W: Clone> Ability<W> {
    /// Gives `grant` if all the conditions of any of those `ways` hold. It is given once, by the last that does.
    pub fn give_once(&mut self, side: Role, grant: &Grant<W>, covers: &Covers, ways: &[Vec<Condition<W>>]) {
        let last = self.effects.len() + ways.len() - 1;
        for when in ways {
            let yields_to = (self.effects.len() < last).then_some(last);
            self.effects.push(Effect {
                side,
                grant: grant.clone(),
                covers: covers.clone(),
                when: when.clone(),
                yields_to,
            });
        }
    }
}

impl<W> Grant<W> {
    pub fn word(&self) -> Option<&W> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

impl<W> Effect<W> {
    /// The owner has `word` when all of `when` hold.
    pub fn giving(side: Role, word: W, when: Vec<Condition<W>>) -> Self {
        Self { side, grant: Grant::Word(word), covers: Covers::Owner, when, yields_to: None }
    }
}

impl Effect<String> {
    /// The same with each spelling read by `word`, which is told whose word it is.
    pub fn read<W, E>(&self, word: &impl Fn(&str, Role) -> Result<W, E>) -> Result<Effect<W>, E> {
        let Self { side, grant, covers, when, yields_to } = self;
        let grant = match grant {
            Grant::Word(own) => Grant::Word(word(own, *side)?),
            Grant::Imposes(own) => Grant::Imposes(word(own, side.other())?),
            Grant::Raises(own) => Grant::Raises(word(own, *side)?),
            Grant::Halves(own) => Grant::Halves(word(own, *side)?),
            Grant::Attack { words, times } => {
                let words = words.iter().map(|own| word(own, Role::Attacker)).collect::<Result<_, _>>()?;
                Grant::Attack { words, times: *times }
            }
            Grant::Uncounted => Grant::Uncounted,
        };
        let when = when.iter().map(|condition| condition.read(*side, word)).collect::<Result<_, _>>()?;
        Ok(Effect { side: *side, grant, covers: covers.clone(), when, yields_to: *yields_to })
    }
}

impl Condition<String> {
    fn read<W, E>(&self, side: Role, word: &impl Fn(&str, Role) -> Result<W, E>) -> Result<Condition<W>, E> {
        use Condition::*;
        Ok(match self.clone() {
            With(own) => With(word(&own, side)?),
            Without(own) => Without(word(&own, side)?),
            WeaponHas(own) => WeaponHas(word(&own, Role::Attacker)?),
            WeaponLacks(own) => WeaponLacks(word(&own, Role::Attacker)?),
            Named => Named,
            OrNamed(own) => OrNamed(Box::new(own.read(side, word)?)),
            Melee => Melee,
            Ranged => Ranged,
            WeaponIs(names) => WeaponIs(names),
            OneWeapon => OneWeapon,
            Is(keywords) => Is(keywords),
            IsNot(keywords) => IsNot(keywords),
            ModelIs(keywords) => ModelIs(keywords),
            ModelIsNot(keywords) => ModelIsNot(keywords),
            Against(keywords) => Against(keywords),
            NotAgainst(keywords) => NotAgainst(keywords),
            Leading => Leading,
            LedBy(keywords) => LedBy(keywords),
            Within(inches) => Within(inches),
            Beyond(inches) => Beyond(inches),
            HalfRange => HalfRange,
            Damaged(wounds) => Damaged(wounds),
            DamageTaken(wounds) => DamageTaken(wounds),
            OwnStrength(strength) => OwnStrength(strength),
            TargetStrength(strength) => TargetStrength(strength),
            OwnModels(least) => OwnModels(least),
            TargetModels(least) => TargetModels(least),
        })
    }
}
