//! The twin's armour, injury and casualty rolls, counted over every way that their dice can fall.

use super::turn::{Action, HARMS, Turn};
use crate::exact::Fraction;
use crate::testing::whole;

/// A player who is to be rolled against, and what is added to the rolls.
struct Blow<'a> {
    first_roll: &'a str,
    armour: i32,
    to_armour: i32,
    /// Mighty Blow or Dirty Player.
    spare: i32,
    has_claws: bool,
    has: &'a dyn Fn(&str) -> bool,
}

/// One fall of the dice for armour and injury.
struct Fall {
    armour: [i32; 2],
    injury: [i32; 2],
    is_broken: bool,
    /// Of the 6 × 16 falls for Regeneration and the casualty roll, those that do the harm.
    harmful: i64,
}

impl Blow<'_> {
    fn falls(&self, harm: &str) -> Vec<Fall> {
        let pairs = || (1..=6).flat_map(|a| (1..=6).map(move |b| [a, b]));
        let mut falls = Vec::new();
        for (armour, injury) in pairs().flat_map(|armour| pairs().map(move |injury| (armour, injury))) {
            let (roll, is_soft) = (armour[0] + armour[1], !(self.has)("iron hard skin"));
            let short_by = self.armour - roll - if is_soft { self.to_armour } else { self.to_armour.min(0) };
            let is_skipped = self.first_roll != "armour roll" || (is_soft && self.has_claws && roll >= 8);
            let spent = if is_skipped { 0 } else { short_by.max(0) };
            let is_broken = spent <= if is_soft { self.spare } else { 0 };
            let total =
                if self.first_roll == "casualty roll" { 12 } else { injury[0] + injury[1] + self.spare - spent };
            falls.push(Fall {
                armour,
                injury,
                is_broken,
                harmful: if is_broken { self.harmful(total, harm) } else { 0 },
            });
        }
        falls
    }

    fn harmful(&self, injury: i32, harm: &str) -> i64 {
        let (knock_out, casualty) = if (self.has)("stunty") { (7, 9) } else { (8, 10) };
        let unhealed = if (self.has)("regeneration") { 3 } else { 6 };
        let on_table =
            |least| (1..=16).filter(|die| injury >= 10 && die + i32::from((self.has)("decay")) >= least).count();
        match harm {
            "break" => 96,
            "removal" => 96 * i64::from(injury > knock_out || (injury == knock_out && !(self.has)("thick skull"))),
            "casualty" => unhealed * 16 * i64::from(injury >= casualty),
            "miss next game" => unhealed * on_table(9) as i64,
            "lasting injury" => unhealed * on_table(13) as i64,
            _ => unhealed * on_table(15) as i64,
        }
    }
}

fn share(of_all_falls: i64) -> Fraction {
    whole(of_all_falls) / whole(36 * 36 * 96)
}

impl Turn {
    /// The chance that the acting player, once fallen, comes to `harm`.
    pub fn own_harm(&self, step: usize, harm: &str) -> Fraction {
        let has = |skill: &str| self.has(step, skill);
        let blow = Blow {
            first_roll: "armour roll",
            armour: self.own_armour,
            to_armour: 0,
            spare: 0,
            has_claws: false,
            has: &has,
        };
        share(blow.falls(harm).iter().map(|fall| fall.harmful).sum())
    }

    /// Once a step's target is down: the chance that nobody is sent off, and that the goal's harm is done as well.
    pub fn target_harm(&self, step: usize) -> [Fraction; 2] {
        let (is_last, is_foul) = (self.last_hit() == Some(step), self.is(step, &["foul"]));
        let target_has = |skill: &str| is_last && self.target.skills.contains(&skill);
        let is_knock_down = !self.is(step, &["foul", "stab"]);
        let [assists, against] = if is_foul && is_last { self.target.assists } else { [0, 0] };
        let general = if is_last { self.target.to_armour } else { 0 };
        let [bonus, penalty] = [assists + general.max(0), against - general.min(0)];
        let blow = Blow {
            first_roll: match self.steps[step].action {
                Action::Hit(name) if name.ends_with("roll") => name,
                _ => "armour roll",
            },
            armour: self.target.armour + penalty,
            to_armour: bonus,
            spare: i32::from(
                (is_knock_down && self.has(step, "mighty blow")) || (is_foul && self.has(step, "dirty player")),
            ),
            has_claws: is_knock_down && self.has(step, "claws"),
            has: &target_has,
        };
        let is_asked = is_last && HARMS[2..].contains(&self.goal);
        let (mut unseen, mut harmful) = (0, 0);
        for Fall { armour, injury, is_broken, harmful: ways } in blow.falls(self.goal) {
            let is_seen = match is_broken {
                true => armour[0] == armour[1] || injury[0] == injury[1],
                false => armour[0] == armour[1] && !self.has(step, "sneaky git"),
            };
            if !(is_foul && is_seen) {
                unseen += 96;
                harmful += if is_asked { ways } else { 96 };
            }
        }
        [share(unseen), share(harmful)]
    }
}
