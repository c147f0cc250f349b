//! What a roll leaves of its two sides: in words, and as a game in progress keeps it.

use super::reading::battery;
use super::survivor::{Survivor, TokenCounts, zones_of};
use crate::engine::{Happening, Record, ShipDamage, Side};
use crate::games::armada::data::aces::{Printed, printed_on};
use crate::games::armada::data::cards::{AttackRule, Card, Edition, Oddity};
use crate::games::armada::data::defences::{DEFENCES, Defence};
use crate::games::armada::data::tokens::TokenKind;
use crate::games::armada::data::units::Size;
use crate::games::armada::data::zones::Facing;
use crate::games::armada::rules::{Firefight, Move, Named, ReturnFire, Setup};
use crate::line::{Term, first_spelling};
use crate::report::{Adjust, Aftermath, Remains, Return};

/// By kind of token, the gauges of those that are exhausted and of those that are discarded.
const TOKEN_GAUGES: [[&str; 2]; 6] = [
    ["exhausted brace", "discarded brace"],
    ["exhausted redirect", "discarded redirect"],
    ["exhausted evade", "discarded evade"],
    ["exhausted scatter", "discarded scatter"],
    ["exhausted contain", "discarded contain"],
    ["exhausted salvo", "discarded salvo"],
];

/// `None` if the line says nothing of the target that an attack could change.
pub fn of(firefight: &Firefight, history: &[Record<Firefight>]) -> Option<Aftermath> {
    let survivor = Survivor::of(firefight, Side::Defender, history)?;
    if survivor.typed.hull.is_none() && !survivor.typed.has_state() {
        return None;
    }
    let left = (survivor.hull() != Some(0)).then(|| survivor.words(&firefight.setup));
    Some(Aftermath { changes: survivor.changes(), left })
}

pub fn remains(firefight: &Firefight, side: Side, history: &[Record<Firefight>]) -> Remains {
    let survivor = Survivor::of(firefight, side, history);
    let mut remains = survivor.map(|it| it.remains(side, firefight.setup.edition)).unwrap_or_default();
    for card in cards_used(firefight, side, history) {
        let back = if card.is(Oddity::IsDiscarded) { Return::Never } else { Return::NextRound };
        remains.spent.push((first_spelling(card.spellings), back));
    }
    remains
}

/// Those that `side` has used up in firing.
fn cards_used(firefight: &Firefight, side: Side, history: &[Record<Firefight>]) -> Vec<&'static Card> {
    let mut used: Vec<&Card> = Vec::new();
    for record in history {
        let Some(standing) = record.before.state.standing().filter(|standing| standing.firer == side) else { continue };
        let attack = firefight.shot(standing).attack;
        let is_used = |card: &&Card| match &record.what {
            Happening::Used(name) => card.name == name,
            Happening::Moved(Move::Critical(name)) => Some(card.name) == *name,
            // A card that only changes a rule is used unasked, where no later attack could want it.
            Happening::Settled(..) => card.rules().any(|rule| {
                rule != AttackRule::NamesToken
                    && attack.has(rule)
                    && attack.spent_rules.iter().all(|it| it.rule != rule)
            }),
            _ => false,
        };
        used.extend(attack.spendable.iter().copied().filter(is_used));
    }
    used
}

impl Survivor<'_> {
    fn remains(&self, side: Side, edition: Edition) -> Remains {
        let mut levels = Vec::from_iter(self.hull().map(|hull| ("hull", u32::from(hull))));
        let owner = if side == Side::Attacker { "own " } else { "" };
        let mut spent = Vec::new();
        if let Some(named) = *self.typed.named {
            levels.extend(Facing::of(named.card).map(|facing| (facing.gauge(), self.shields[facing as usize].into())));
        }
        for (place, [ready, worn]) in self.tokens.0.into_iter().enumerate() {
            match *self.typed.named {
                _ if self.typed.cards.has(Defence::Borrowed) => {}
                Some(Named { full_tokens, .. }) => {
                    let discarded = (full_tokens[place] as i8 - ready - worn).max(0);
                    levels.extend(TOKEN_GAUGES[place].into_iter().zip([worn as u32, discarded as u32]));
                }
                None if ready < TokenCounts::of(self.typed).0[place][0] => {
                    spent.push((format!("{owner}{}", TokenKind::EACH[place].name()), Return::NextRound));
                }
                None => {}
            }
        }
        for card in self.typed.cards.iter().filter(|&card| !self.cards.has(card)) {
            let is_gone = card == Defence::Lando || (card == Defence::Countermeasures && edition == Edition::Revised);
            let word = format!("{owner}{}", first_spelling(DEFENCES[card as usize].2));
            spent.push((word, if is_gone { Return::Never } else { Return::NextRound }));
        }
        let gauges = levels.into_iter().map(|(name, level)| (name, Adjust::To(level))).collect();
        Remains { is_destroyed: self.hull() == Some(0), gauges, spent, ..Remains::default() }
    }

    fn changes(&self) -> Vec<String> {
        if self.hull() == Some(0) {
            return self.damage.words(self.typed.hull);
        }
        let (mut changes, before) = (Vec::new(), TokenCounts::of(self.typed));
        for (kind, ([was_ready, was_worn], [ready, worn])) in
            TokenKind::EACH.into_iter().zip(before.0.into_iter().zip(self.tokens.0))
        {
            let discarded = was_ready + was_worn - ready - worn;
            let exhausted = (was_ready - ready).min(worn);
            let each = [("exhaust", exhausted), ("discard", discarded)].into_iter().filter(|(_, count)| *count > 0);
            changes.extend(each.map(|(verb, count)| format!("{verb} {}", several(count, kind.name()))));
        }
        changes.extend(match self.hull() {
            Some(hull) if self.typed.is_squadron => ShipDamage::default().words(Some(hull as u8)),
            _ => self.damage.words(self.typed.hull),
        });
        changes
    }

    /// Those that follow its name, if it has one.
    fn words(&self, setup: &Setup) -> Vec<String> {
        let named = *self.typed.named;
        let mut words = named.map_or_else(|| self.stats(), |named| self.losses(named));
        let printed = named.into_iter().flat_map(|named| printed_on(named.card));
        let printed =
            Vec::from_iter(printed.filter_map(|it| if let Printed::Guards(card) = it { Some(card) } else { None }));
        let dodge = self.typed.dodge - named.map_or(0, |named| named.card.keyword("dodge"));
        words.extend(self.cards.iter().filter(|card| !printed.contains(card)).filter_map(|card| match card {
            // The hull and the Counter that are written out have counted these.
            Defence::Motti
            | Defence::QuadLasers
            | Defence::Goran
            | Defence::Dengar
            | Defence::Ti99
            | Defence::PloKoon => None,
            Defence::Dodge => (dodge > 0).then(|| format!("dodge {dodge}")),
            card => Some(first_spelling(DEFENCES[card as usize].2)),
        }));
        words.extend(setup.next_return_fire(self.tokens.0[TokenKind::Salvo as usize] != [0; 2]));
        words
    }

    fn stats(&self) -> Vec<String> {
        let typed = self.typed;
        let mut words = Vec::from_iter(typed.is_squadron.then(|| "squadron".to_owned()));
        words.extend(typed.size.map(|size| format!("{} ship", Size::ALL[size as usize].1)));
        if typed.has_shields() {
            let [struck, left, right, far] = zones_of(typed).map(|zone| self.shields[zone as usize]);
            words.push(format!("shields {struck}"));
            words.extend(
                (left + right + far > 0).then(|| format!("adjacent {}/{}/{far}", left.max(right), left.min(right))),
            );
        }
        words.extend(self.hull().map(|hull| format!("hull {hull}")));
        for (kind, [ready, worn]) in TokenKind::EACH.into_iter().zip(self.tokens.0) {
            words.extend((ready > 0).then(|| several(ready, kind.name())));
            words.extend((worn > 0).then(|| several(worn, &format!("exhausted {}", kind.name()))));
        }
        words
    }

    /// How it differs from its card.
    fn losses(&self, Named { card, full_hull, .. }: Named) -> Vec<String> {
        let weakened = Facing::of(card).filter(|&facing| self.shields[facing as usize] != card.shields_at(facing));
        let mut words =
            Vec::from_iter(weakened.map(|it| format!("{} zone at {}", it.name(), self.shields[it as usize])));
        let hull = self.hull().filter(|&hull| hull != u16::from(card.hull) || full_hull != card.hull);
        words.extend(hull.map(|hull| format!("hull {hull} of {full_hull}")));
        for (kind, [ready, worn]) in TokenKind::EACH.into_iter().zip(self.tokens.0) {
            let lost = card.tokens.iter().filter(|own| **own == kind).count() as i8 - ready - worn;
            words.extend((lost..0).map(|_| format!("extra {}", kind.name())));
            words.extend((worn > 0).then(|| several(worn, &format!("exhausted {}", kind.name()))));
            words.extend((lost > 0).then(|| several(lost, &format!("discarded {}", kind.name()))));
        }
        words
    }
}

impl Setup {
    /// The words that keep the target firing back as it did.
    fn next_return_fire(&self, has_salvo_token: bool) -> Vec<String> {
        let Some(ReturnFire { salvo, counter }) = *self.return_fire else { return Vec::new() };
        let mut words = Vec::new();
        if has_salvo_token && salvo != [0; 3] {
            words.push(format!("salvo {}", battery(salvo).join(" ")));
        }
        if counter > 0 {
            words.push(format!("counter {counter}"));
        }
        // Without a word about return fire, `survive` would come to be about the target.
        if words.is_empty() {
            words.push("return fire".to_owned());
        }
        words
    }
}

fn several(count: i8, token: &str) -> String {
    if count == 1 { token.to_owned() } else { format!("{count} {token}") }
}
