//! What each face of each die does. The engine's odds and rolls both follow from that.

use crate::engine::trial::Opposition;
use crate::engine::volley::{
    Amount, Characteristic, Check, D6, Damage, Modifiers, Names, Pile, Piles, Rolls, Volley, VolleyStage, Way, Which,
    mortals,
};

pub static NAMES: Names = Names {
    single_reroll: "reroll",
    single_reroll_key: "reroll_used",
    wipe_key: "destroyed",
    ward: "Ward",
    extra_attacks: "extra attacks",
    automatic: "automatic",
    unsavable: "mortal",
    piercing: "rending",
    mortal: ["mortal damage", "mortal damage"],
    health: ["health", "health"],
    lost: ["damage", "damage"],
    lost_so_far: "the damage so far is",
    inflicting: |wanted| format!("deal {} damage", wanted.words()),
};

#[derive(Clone, Copy, PartialEq)]
pub enum Crit {
    Mortal,
    TwoHits,
    AutoWound,
}

impl Crit {
    fn yields(self) -> Piles {
        match self {
            Self::Mortal => Pile::MortalAttacks.of(1),
            Self::TwoHits => Pile::Hits.of(2),
            Self::AutoWound => Pile::Wounds.of(1),
        }
    }

    /// How a plan asks for it.
    fn choice(self) -> &'static str {
        ["use Crit (Mortal)", "use Crit (2 Hits)", "use Crit (Auto-wound)"][self as usize]
    }
}

/// What an Anti ability can be for.
#[derive(Clone, Copy, PartialEq)]
pub enum Keyword {
    Infantry,
    Cavalry,
    Monster,
    Beast,
    WarMachine,
    Hero,
    Wizard,
    Priest,
    Charged,
}

/// The save modifiers that a target ignores.
#[derive(Clone, Copy, PartialEq)]
pub enum Ignores {
    All,
    Penalties,
}

/// A weapon with only the bonuses that it can have.
#[derive(Default)]
pub struct Weapon {
    pub models: u32,
    pub attacks: Amount,
    pub has_champion: bool,
    /// `None` for a roll that is not made.
    pub hit: Option<i32>,
    pub wound: Option<i32>,
    pub rend: i32,
    pub damage: Amount,
    pub crits: Vec<Crit>,
    pub critical_on: i32,
    pub modifiers: Modifiers,
    pub rerolls: Vec<(Rolls, Which)>,
    pub single_rerolls: Vec<Rolls>,
}

/// Mortal damage from a spell or an ability.
#[derive(Clone, Copy, PartialEq)]
pub struct Mortals {
    pub amount: Amount,
    /// The roll of one die that it takes, if any.
    pub on: Option<u32>,
    /// Whether the one die of its amount does nothing on a 1.
    pub ones_fail: bool,
}

impl Mortals {
    pub fn volley(self, target: &Target) -> Volley {
        match self.on {
            Some(needed) => mortals::on_one_die(self.amount, |face| face >= needed, target.mortal_ward),
            None if self.ones_fail => mortals::unless_one(self.amount.sides, target.mortal_ward),
            None => mortals::outright(self.amount, target.mortal_ward),
        }
    }
}

#[derive(Clone, Default)]
pub struct Target {
    /// How much of its penalty to hit is against shooting alone.
    pub screens: i32,
    pub keywords: Vec<Keyword>,
    pub save: Option<i32>,
    pub ward: Option<u32>,
    /// Against mortal damage. It is never the worse of the two.
    pub mortal_ward: Option<u32>,
    pub unbinding: Option<Opposition>,
    pub modifiers: Modifiers,
    pub ignores: Option<Ignores>,
    pub save_rerolls: Option<Which>,
}

impl Target {
    /// One that would need more than a 6 is lost.
    pub fn worsen_wards(&mut self, penalty: u32) {
        for ward in [&mut self.ward, &mut self.mortal_ward] {
            *ward = ward.map(|needed| needed + penalty).filter(|&needed| needed <= 6);
        }
    }

    pub fn lose_wards(&mut self) {
        (self.ward, self.mortal_ward) = (None, None);
    }

    /// With no keyword given, it may have any.
    pub fn may_be(&self, keyword: Keyword) -> bool {
        self.keywords.is_empty() || self.keywords.contains(&keyword)
    }
}

/// One weapon against the target.
#[derive(Clone, Copy)]
pub struct Clash<'a> {
    pub weapon: &'a Weapon,
    pub target: &'a Target,
}

impl Clash<'_> {
    fn total(self, characteristic: Characteristic) -> i32 {
        self.weapon.modifiers.total(characteristic) + self.target.modifiers.total(characteristic)
    }

    fn capped(self, needed: i32, characteristic: Characteristic) -> Check {
        Check { modifier: self.total(characteristic).clamp(-1, 1), ..Check::unmodified(needed) }
    }

    pub fn hit(self) -> Option<Check> {
        let critical = Some(self.weapon.critical_on);
        Some(Check { critical, ..self.capped(self.weapon.hit?, Characteristic::Hit) })
    }

    pub fn wound(self) -> Option<Check> {
        Some(self.capped(self.weapon.wound?, Characteristic::Wound))
    }

    pub fn rend(self) -> i32 {
        (self.weapon.rend + self.total(Characteristic::Ap)).max(0)
    }

    /// `None` if no roll can pass.
    pub fn save(self) -> Option<Check> {
        let changes = self.target.modifiers.each(Characteristic::Save).chain([-self.rend()]);
        let counted = changes.filter(|&change| match self.target.ignores {
            Some(Ignores::All) => false,
            Some(Ignores::Penalties) => change > 0,
            None => true,
        });
        let save = Check { modifier: counted.sum::<i32>().min(1), ..Check::unmodified(self.target.save?) };
        Some(save).filter(|save| save.passes(6))
    }

    /// Those of all of its models.
    pub fn attacks(self) -> Amount {
        let Weapon { models, attacks, has_champion, .. } = *self.weapon;
        let each =
            attacks.plus.saturating_add_signed(self.total(Characteristic::Attacks)).max((attacks.dice == 0).into());
        Amount { dice: attacks.dice * models, plus: each * models + u32::from(has_champion), ..attacks }
    }

    pub fn damage(self) -> Damage {
        let (amount, change) = (self.weapon.damage, self.total(Characteristic::Damage));
        Damage::rolled(amount, amount.range().map(|roll| roll.saturating_add_signed(change).max(1)).collect())
    }

    /// If the goal `wants_more` damage, rerolls that can only lessen it are left out.
    pub fn volley(self, wants_more: bool) -> Volley {
        let attacks = self.attacks();
        let mut stages = Vec::from_iter(attacks.counting(Pile::AttackDice, Pile::Attacks.of(1)));
        stages.push(self.stage(Pile::Attacks, self.hit(), &self.weapon.crits, wants_more));
        stages.push(self.stage(Pile::Hits, self.wound(), &[], wants_more));
        stages.push(VolleyStage::of_saves(Pile::Wounds, self.save(), self.target.save_rerolls, Check::fails));
        let start = Pile::Attacks.of(attacks.plus).with(Pile::AttackDice, attacks.dice);
        let Target { ward, mortal_ward, .. } = *self.target;
        let mortal_ward = if self.weapon.crits.contains(&Crit::Mortal) { mortal_ward } else { ward };
        Volley { ward, mortal_ward, ..Volley::new(start, stages, self.damage()) }
    }

    /// The rolls to hit or to wound, with a way to play them for each of `crits`.
    fn stage(self, pile: Pile, check: Option<Check>, crits: &[Crit], wants_more: bool) -> VolleyStage {
        let (plain, rolls) = match pile {
            Pile::Attacks => (Pile::Hits.of(1), Rolls::Hits),
            _ => (Pile::Wounds.of(1), Rolls::Wounds),
        };
        let Some(check) = check else { return VolleyStage::plain(pile, vec![plain]) };
        let rerolls = self.weapon.rerolls.iter().filter(|(of, _)| of.include(rolls)).map(|(_, which)| *which).max();
        let ways_with = |critical: Piles| {
            let faces =
                D6.map(|face| if check.is_critical(face) { critical } else { plain.times(check.passes(face).into()) });
            check.ways(faces, plain, rerolls, Check::fails, wants_more)
        };
        let ways = match crits {
            [] => ways_with(plain),
            [only] => ways_with(only.yields()),
            _ => crits.iter().flat_map(|crit| Way::named(crit.choice(), ways_with(crit.yields()))).collect(),
        };
        let has_own_reroll = self.weapon.single_rerolls.iter().any(|of| of.include(rolls));
        VolleyStage {
            pile,
            ways,
            picks_rerolls: rerolls == Some(Which::Any),
            allows_single_reroll: true,
            has_own_reroll,
        }
    }
}
