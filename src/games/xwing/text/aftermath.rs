//! What a roll leaves of its target, and of its attacker.

use crate::engine::pool::Tally;
use crate::engine::{Happening, Record, ShipDamage, Side};
use crate::games::xwing::data::abilities::{ABILITIES, ShipToken, Special, charge_bit};
use crate::games::xwing::rules::{Count, Dogfight, State, Target, worth};
use crate::report::number::counted;
use crate::report::{Adjust, Aftermath, Remains, Return};

/// The abilities that a ship can use up, with when each is back. Others that work once in an attack are paid for by
/// something that no line gives.
const CHARGED: [(&str, Return); 9] = [
    ("Crack Shot", Return::Never),
    ("Elusive", Return::Never),
    ("Stealth Device", Return::Never),
    ("Wolffe", Return::Never),
    ("Lone Wolf", Return::NextRound),
    ("Blank Signature", Return::NextRound),
    ("Guidance Chips", Return::NextRound),
    ("R3 Astromech", Return::NextRound),
    ("C-3PO", Return::NextRound),
];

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
    let survivor = Survivor::of(target, dogfight, history);
    let is_destroyed = target.hull.is_some_and(|hull| survivor.damage.left_of(hull) == 0);
    let spent = if is_destroyed { Vec::new() } else { survivor.spending(target) };
    let changes = [spent, survivor.harm(target)].concat();
    Some(Aftermath { changes, left: (!is_destroyed).then(|| survivor.words(target)) })
}

/// By side.
pub fn remains(dogfight: &Dogfight, history: &[Record<Dogfight>]) -> [Remains; 2] {
    let target = dogfight.setup.target.as_ref().filter(|_| !dogfight.setup.counts_evades);
    let of_target = target.map(|target| Survivor::of(target, dogfight, history).remains(target));
    [attacker(dogfight, history), of_target.unwrap_or_default()]
}

fn attacker(dogfight: &Dogfight, history: &[Record<Dogfight>]) -> Remains {
    let (mut spent, mut drained) = ([0u8; 5], 0);
    for record in history {
        if let Happening::Settled(phase, _) = &record.what {
            let more = dogfight.spent_by_attacker(&record.before.state, phase);
            spent = std::array::from_fn(|token| spent[token].saturating_add(more[token]));
            drained |= phase.kits[Side::Attacker as usize].drained;
        }
    }
    let shots = &dogfight.setup.shots;
    // A pilot's name brings its Force, so there may be no word to count down from.
    let gauge = |token: ShipToken| match token {
        ShipToken::Force => Adjust::To(shots[0].tokens[token as usize].saturating_sub(spent[token as usize]).into()),
        _ => Adjust::By(-i64::from(spent[token as usize])),
    };
    let tokens = ShipToken::EACH.into_iter().filter(|&token| spent[token as usize] > 0);
    let applied = shots.iter().flat_map(|shot| &shot.applied).filter(|(side, _)| *side == Side::Attacker);
    let used = applied.map(|&(_, place)| place).filter(|&place| drained & charge_bit(place) != 0);
    Remains {
        gauges: tokens.map(|token| (token.name(), gauge(token))).collect(),
        spent: charged(used),
        ..Remains::default()
    }
}

/// Those of the abilities at `places` that stay used up.
fn charged(places: impl Iterator<Item = usize>) -> Vec<(String, Return)> {
    let lasting = |place: usize| {
        let (_, back) = CHARGED.iter().find(|(name, _)| *name == ABILITIES[place].name)?;
        Some((ABILITIES[place].spelled(), *back))
    };
    places.filter_map(lasting).collect()
}

impl Survivor {
    fn of(target: &Target, dogfight: &Dogfight, history: &[Record<Dogfight>]) -> Self {
        let (tokens, strain) = (target.tokens, target.strain);
        let mut survivor = Self { tokens, lost: Vec::new(), strain, damage: ShipDamage::default(), crits: 0 };
        history.iter().for_each(|record| survivor.undergo(record, dogfight, target));
        survivor
    }

    fn remains(&self, target: &Target) -> Remains {
        let hull = target.hull.map(|hull| self.damage.left_of(hull));
        let mut levels = vec![("shields", u16::from(target.typed.shields) - self.damage.shields)];
        levels.extend(hull.map(|hull| ("hull", hull)));
        levels.push(("strain", self.strain.into()));
        let tokens = ShipToken::EACH.into_iter().filter(|&token| token != ShipToken::Lock);
        levels.extend(tokens.map(|token| (token.name(), self.tokens[token as usize].into())));
        Remains {
            is_destroyed: hull == Some(0),
            gauges: levels.into_iter().map(|(name, level)| (name, Adjust::To(level.into()))).collect(),
            spent: charged(self.lost.iter().copied()),
            ..Remains::default()
        }
    }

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
