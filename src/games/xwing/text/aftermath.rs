//! What a roll leaves of its target.

use crate::engine::pool::Tally;
use crate::engine::{Happening, Record, ShipDamage, Side};
use crate::games::xwing::data::abilities::{ABILITIES, ShipToken, Special, charge_bit};
use crate::games::xwing::rules::{Count, Dogfight, State, Target, worth};
use crate::report::Aftermath;
use crate::report::number::counted;

struct Survivor {
    tokens: [u8; 5],
    /// The abilities that are used up, by their places in the table.
    lost: Vec<usize>,
    strain: u8,
    damage: ShipDamage,
    crits: u16,
}

pub fn of(dogfight: &Dogfight, history: &[Record<Dogfight>]) -> Option<Aftermath> {
    let target = dogfight.setup.target.as_ref().filter(|_| !dogfight.setup.counts_evades)?;
    let mut survivor = Survivor {
        tokens: target.tokens,
        lost: Vec::new(),
        strain: target.strain,
        damage: ShipDamage::default(),
        crits: 0,
    };
    history.iter().for_each(|record| survivor.undergo(record, dogfight, target));
    let is_destroyed = target.hull.is_some_and(|hull| survivor.damage.left_of(hull) == 0);
    let spent = if is_destroyed { Vec::new() } else { survivor.spending(target) };
    let changes = [spent, survivor.harm(target)].concat();
    Some(Aftermath { changes, left: (!is_destroyed).then(|| survivor.words(target)) })
}

impl Survivor {
    fn undergo(&mut self, record: &Record<Dogfight>, dogfight: &Dogfight, target: &Target) {
        let Happening::Settled(phase, pool) = &record.what else { return };
        let (shot, dealt, mut crits) = (&dogfight.setup.shots[phase.shot], record.gained(Count::Damage) as u16, 0);
        if let State::Defence(_, results) = record.before.state {
            let (Tally([_, _, evades, ..]), kit) = (pool.tally(&worth()), phase.kits[Side::Defender as usize]);
            crits = dogfight.uncancelled(phase, results, evades).dealt_by(shot).crits;
            self.tokens = kit.tokens;
            let is_drained =
                |&place: &usize| kit.drained & charge_bit(place) != 0 && shot.source_of(Special::Guess) != Some(place);
            self.lost.extend(target.typed.abilities.iter().copied().filter(is_drained));
        }
        let force = ShipToken::Force as usize;
        self.tokens[force] = shot.force_after(dealt, self.tokens[force], target.tokens[force]);
        // A defence with nothing to cancel is not rolled here, but it is at the table.
        self.strain -= u8::from(self.strain > 0 && matches!(record.before.state, State::Attack(_)));
        self.lost.extend(shot.source_of(Special::Stealth).filter(|_| dealt > 0));
        let on_shields = dealt.min(u16::from(target.typed.shields) - self.damage.shields);
        self.damage.shields += on_shields;
        self.damage.cards += dealt - on_shields;
        self.damage.face_up += crits.min(dealt - on_shields);
        self.crits += crits.min(dealt);
    }

    fn spending(&self, target: &Target) -> Vec<String> {
        let spent = ShipToken::EACH
            .map(|token| (token, target.tokens[token as usize].saturating_sub(self.tokens[token as usize])));
        spent
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(token, count)| format!("spend {count} {}", token.name()))
            .collect()
    }

    /// Without its shields or hull, there is no telling what is a card.
    fn harm(&self, target: &Target) -> Vec<String> {
        if target.hull.is_some() || target.typed.shields > 0 {
            return self.damage.words(target.hull);
        }
        let results = [(self.damage.cards - self.crits, "hit", "hits"), (self.crits, "crit", "crits")];
        let suffered = results.into_iter().filter(|result| result.0 > 0);
        suffered.map(|(count, one, many)| format!("suffer {}", counted(count, one, many))).collect()
    }

    fn words(&self, target: &Target) -> Vec<String> {
        let mut words = vec![counted(target.typed.agility, "die", "dice")];
        for token in ShipToken::EACH {
            // A pilot's name would bring its Force back.
            let has_had = token == ShipToken::Force && target.tokens[token as usize] > 0;
            match self.tokens[token as usize] {
                1 => words.push(token.name().to_owned()),
                count if count > 1 || has_had => words.push(format!("{count} {}", token.name())),
                _ => {}
            }
        }
        words.extend((self.strain > 0).then(|| format!("{} strain", self.strain)));
        let kept = target.typed.abilities.iter().filter(|place| !self.lost.contains(place));
        words.extend(kept.map(|&place| ABILITIES[place].spelled()));
        let shields = u16::from(target.typed.shields) - self.damage.shields;
        words.extend((shields > 0).then(|| counted(shields, "shield", "shields")));
        words.extend(target.hull.map(|hull| format!("{} hull", self.damage.left_of(hull))));
        words
    }
}
