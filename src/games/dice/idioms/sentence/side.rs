//! One player's roll: its dice, with all that the sentence's facts do to them.

use super::dice::{Dice, Die, Sum};
use super::doubts::Doubts;
use super::facts::{Fact, Reroll};
use super::pieces::{Piece, facts};
use super::systems::{Style, System};
use super::values::Values;
use super::writing::tests;
use crate::engine::sums::End;
use crate::line::Relation;

/// No more dice than this are written out one by one.
const MOST_LISTED: i64 = 10;

#[derive(Debug, Clone, Default)]
pub struct Side {
    pub sum: Sum,
    /// Whether its pools were only named side by side, with no word that adds them.
    pub is_listed: bool,
    /// Whether it is one die that is rolled again and again.
    pub is_in_turn: bool,
    /// Notation that stands for all of the dice, where they are not simply added.
    group: Option<String>,
    /// What is done to the whole roll, which `@` stands for.
    wrappers: Vec<String>,
}

fn keyword(is_kept: bool, end: End) -> String {
    format!("{}{}", if is_kept { "k" } else { "d" }, if end == End::Highest { "h" } else { "l" })
}

impl Side {
    /// The sums among `pieces`, as one. It may have no dice yet.
    pub fn of(pieces: &[Piece], system: Option<&System>) -> Option<Self> {
        let (mut side, mut seen) = (Self::default(), Vec::<&Sum>::new());
        for (at, piece) in pieces.iter().enumerate() {
            let Some(sum) = piece.sum() else { continue };
            let next = &pieces[at + 1..];
            if sum.is_signed
                && next.iter().take(2).any(|piece| piece.is("each"))
                && next.iter().take(3).any(|piece| piece.is("die"))
            {
                return None;
            }
            // A bonus that is said after the roll has been halved or doubled is no part of that.
            if sum.is_signed && !seen.is_empty() && facts(&pieces[..at]).any(|fact| matches!(fact, Fact::Whole(_))) {
                return None;
            }
            let is_joined = at > 0 && pieces[at - 1].is("and|or|,|then");
            if !sum.is_signed && !is_joined && seen.iter().any(|earlier| earlier.dice == sum.dice && sum.bonus == 0) {
                continue;
            }
            // The die of `d8+4 (d10)` may stand in for the first.
            if !sum.is_signed && !side.sum.dice.is_empty() && pieces[at - 1].is("'(") {
                return None;
            }
            // `A move at +1, on 2d6+1` has one bonus.
            if !sum.is_signed && side.sum.dice.is_empty() && side.sum.bonus == sum.bonus {
                side.sum.bonus = 0;
            }
            side.is_listed |= !sum.is_signed && seen.iter().any(|earlier| !earlier.is_signed);
            let place = if sum.is_signed || side.is_listed { side.sum.dice.len() } else { 0 };
            side.sum.dice.splice(place..place, sum.dice.iter().cloned());
            side.sum.bonus += sum.bonus;
            side.sum.is_damage |= sum.is_damage;
            seen.push(sum);
        }
        side.sum.is_signed = seen.iter().all(|sum| sum.is_signed);
        if let Some(system) = system {
            for (dice, _) in side.sum.dice.iter_mut().filter(|(dice, _)| dice.is_assumed) {
                (dice.die, dice.is_assumed) = (system.die, false);
            }
        }
        Some(side)
    }

    /// Whether the line names no dice but those that are added to some others.
    pub fn lacks_dice(&self) -> bool {
        self.sum.is_signed
    }

    pub fn start_with(&mut self, dice: Dice) {
        self.sum.dice.insert(0, (dice, false));
        self.sum.is_signed = false;
    }

    pub fn pools(&self) -> impl Iterator<Item = &Dice> {
        self.sum.dice.iter().map(|(dice, _)| dice)
    }

    pub fn count(&self) -> i64 {
        self.pools().map(|dice| dice.count).sum()
    }

    /// The most that any die has.
    pub fn sides(&self) -> Option<i64> {
        self.pools().map(Dice::sides).max()?
    }

    pub fn selects(&self) -> bool {
        self.group.is_some() || self.pools().any(|dice| dice.selects)
    }

    pub fn counts(&self) -> bool {
        self.pools().any(|dice| dice.counts)
    }

    pub fn is_assumed(&self) -> bool {
        self.pools().any(|dice| dice.is_assumed)
    }

    /// Whether it is one pool, with nothing added to it.
    pub fn is_lone(&self) -> bool {
        matches!(self.sum.dice[..], [(_, false)]) && self.sum.bonus == 0 && !self.is_wrapped()
    }

    pub fn is_wrapped(&self) -> bool {
        self.group.is_some() || !self.wrappers.is_empty()
    }

    pub fn only_pool(&mut self) -> Option<&mut Dice> {
        if let [(dice, false)] = &mut self.sum.dice[..] { Some(dice) } else { None }
    }

    /// The d20, or else the only pool.
    fn main_pool(&mut self) -> Option<&mut Dice> {
        match self.sum.dice.iter().position(|(dice, _)| dice.die == Die::Sides(20)) {
            Some(place) => Some(&mut self.sum.dice[place].0),
            None => self.only_pool(),
        }
    }

    /// Leaves only the d20, for a question about its face.
    pub fn as_natural(&mut self) -> Option<()> {
        let dice = self.main_pool()?.clone();
        (self.sum.dice, self.sum.bonus) = (vec![(dice, false)], 0);
        Some(())
    }

    /// Undoes a keep of one die.
    pub fn keep_all(&mut self) -> Option<()> {
        let dice = self.only_pool()?;
        if let Some(others) = dice.modifiers.strip_suffix("kh1").or(dice.modifiers.strip_suffix("kl1")) {
            (dice.modifiers, dice.selects) = (others.to_owned(), false);
        }
        Some(())
    }

    /// Applies those of `facts` that change the dice before they are read.
    pub fn shape(&mut self, facts: &[&Fact], style: Option<Style>, doubts: &mut Doubts) -> Option<()> {
        let mut is_wild = facts.contains(&&Fact::Wild);
        if style == Some(Style::Savage) && !is_wild && self.count() == 1 && !self.sum.is_damage {
            is_wild = doubts.likelier(true, false, "Rolled with the wild die.");
        }
        if is_wild && self.count() == 1 {
            self.sum.dice.push((Dice::new(1, Die::Sides(6)), false));
        }
        let mut keeps = Vec::new();
        let mut explosion = match style {
            _ if is_wild => Some(None),
            Some(Style::Savage | Style::RollAndKeep | Style::Chronicles) => Some(None),
            _ => None,
        };
        for fact in facts {
            match fact {
                Fact::Reroll(Reroll::Faces(faces, is_repeated)) => self.reroll(faces, *is_repeated)?,
                Fact::Explode(faces) if faces.is_some() || explosion.is_none() => explosion = Some(faces.as_ref()),
                Fact::Keep(end, count) => keeps.push((true, *end, *count)),
                Fact::Drop(end, count) => keeps.push((false, *end, *count)),
                Fact::Advantage(end, count) => {
                    let dice = self.main_pool().filter(|dice| !dice.selects && dice.count <= *count)?;
                    (dice.count == 1 || dice.die == Die::Sides(20)).then_some(())?;
                    dice.count = *count;
                    keeps.push((true, *end, 1));
                }
                Fact::Blessing { is_taken_off } => {
                    self.pools().find(|dice| dice.die == Die::Sides(20))?;
                    if self.pools().all(|dice| dice.die != Die::Sides(4)) {
                        self.sum.dice.push((Dice::new(1, Die::Sides(4)), *is_taken_off));
                    }
                    // `With bless, a d4`.
                    self.is_listed = false;
                }
                Fact::Whole(wrapper) => self.wrappers.push(wrapper.clone()),
                _ => {}
            }
        }
        if is_wild || (style == Some(Style::Blades) && keeps.is_empty() && self.count() > 1) {
            keeps.push((true, End::Highest, 1));
        }
        if let Some(faces) = explosion {
            self.explode(faces, !keeps.is_empty() && !self.is_listed && !is_wild)?;
        }
        if style == Some(Style::Blades) && self.count() == 0 {
            self.only_pool()?.count = 2;
            keeps = vec![(true, End::Lowest, 1)];
        }
        keeps.dedup();
        match keeps[..] {
            [] => {}
            [(is_kept, end, count)] => self.select(is_kept, end, count)?,
            [(false, first, dropped), (false, second, more)] if first != second => {
                self.select(false, first, dropped)?;
                self.only_pool()?.modifiers += &format!("{}{more}", keyword(false, second));
            }
            _ => return None,
        }
        facts.iter().try_for_each(|fact| self.combine(fact))
    }

    /// Applies `fact` if it makes one number of the dice in some way other than a sum.
    fn combine(&mut self, fact: &Fact) -> Option<()> {
        let group = match fact {
            Fact::Product => self.each_die()?.join("*"),
            Fact::TensDice(end, more) if self.is_lone() && self.count() == 1 && self.sides() == Some(100) => {
                format!("({}d10{}1-1)*10+d10", more + 1, keyword(true, *end))
            }
            Fact::TensDice(..) => return None,
            _ => return Some(()),
        };
        self.is_listed = false;
        self.group.replace(group).is_none().then_some(())
    }

    fn each_die(&self) -> Option<Vec<String>> {
        if !(2..=MOST_LISTED).contains(&self.count())
            || self.selects()
            || self.sum.dice.iter().any(|(_, is_taken_off)| *is_taken_off)
        {
            return None;
        }
        Some(
            self.pools()
                .flat_map(|dice| vec![Dice { count: 1, ..dice.clone() }.notation(); dice.count as usize])
                .collect(),
        )
    }

    fn select(&mut self, is_kept: bool, end: End, count: i64) -> Option<()> {
        let modifier = format!("{}{count}", keyword(is_kept, end));
        let has_d20s = self.pools().any(|dice| dice.die == Die::Sides(20) && dice.count > 1) && !self.is_listed;
        if self.sum.dice.len() > 1 && !has_d20s {
            (count < self.count()).then_some(())?;
            self.group = Some(format!("{{{}}}{modifier}", self.each_die()?.join(",")));
            self.is_listed = false;
            return Some(());
        }
        let dice = self.main_pool().filter(|dice| !dice.selects && !dice.counts && (1..dice.count).contains(&count))?;
        dice.selects = true;
        dice.modifiers += &modifier;
        Some(())
    }

    fn explode(&mut self, faces: Option<&Values>, is_compound: bool) -> Option<()> {
        for (dice, _) in self.sum.dice.iter_mut().filter(|(dice, _)| !dice.modifiers.contains('!')) {
            dice.modifiers += if is_compound { "!!" } else { "!" };
            if let Some(faces) = faces {
                let [test] = tests(faces, dice.sides()?)?[..] else { return None };
                if test.number != dice.sides()? {
                    dice.modifiers += &format!("{}{}", test.relation.symbol(), test.number);
                }
            }
            dice.modifiers += " ";
        }
        Some(())
    }

    /// It comes before every other modifier.
    pub fn reroll(&mut self, faces: &Values, is_repeated: bool) -> Option<()> {
        let dice = self.main_pool()?;
        let [test] = tests(faces, dice.sides()?)?[..] else { return None };
        let relation = if test.relation == Relation::Exactly { "" } else { test.relation.symbol() };
        let modifier = format!("{}{relation}{} ", if is_repeated { " rr" } else { " r" }, test.number);
        // `Rerolling 1s and 2s (great weapon fighting)` is one reroll.
        if !dice.modifiers.contains(&modifier) {
            dice.modifiers.insert_str(0, &modifier);
        }
        Some(())
    }

    /// Counts the dice that show `faces`, with the rerolls and the further tests that `facts` have for them.
    pub fn count_by(&mut self, faces: &Values, facts: &[&Fact]) -> Option<()> {
        (self.is_lone() && !self.counts()).then_some(())?;
        let mut modifiers = String::new();
        for test in tests(faces, self.sides()?)? {
            modifiers += &format!(" cs{}{}", test.relation.symbol(), test.number);
        }
        for fact in facts {
            match fact {
                Fact::Reroll(Reroll::Misses) => self.reroll(&faces.clone().negated(), false)?,
                Fact::Reroll(Reroll::Successes) => self.reroll(faces, false)?,
                Fact::CountsDouble(face) if faces.holds(*face) => modifiers += &format!(" cs={face}"),
                Fact::CountsDouble(_) => return None,
                _ => {}
            }
        }
        let dice = self.only_pool()?;
        dice.modifiers += &modifiers;
        if facts.contains(&&Fact::OnesCancel) {
            dice.modifiers += " f1";
        }
        dice.counts = true;
        Some(())
    }

    /// Each success is a die of a further roll, which `faces` pass.
    pub fn roll_successes(&mut self, faces: &Values, facts: &[&Fact]) -> Option<()> {
        let mut next = Self::default();
        next.start_with(Dice::new(1, self.pools().next()?.die));
        next.shape(facts, None, &mut Doubts::default())?;
        next.count_by(faces, facts)?;
        self.wrappers.push(format!("(@){}", next.notation()?));
        Some(())
    }

    /// The total is a number of dice, which `faces` pass.
    pub fn roll_so_many(&mut self, faces: &Values, facts: &[&Fact]) -> Option<()> {
        self.only_pool().filter(|dice| dice.modifiers.is_empty())?.counts = true;
        self.roll_successes(faces, facts)
    }

    pub fn notation(&self) -> Option<String> {
        let mut text = String::new();
        for (dice, is_taken_off) in &self.sum.dice {
            (dice.count > 0).then_some(())?;
            text += &format!(
                "{}{}",
                if *is_taken_off {
                    "-"
                } else if text.is_empty() {
                    ""
                } else {
                    "+"
                },
                dice.notation()
            );
        }
        text = self.group.clone().unwrap_or(text);
        if self.sum.bonus != 0 {
            text += &format!("{:+}", self.sum.bonus);
        }
        Some(self.wrappers.iter().fold(text, |roll, wrapper| wrapper.replace('@', &roll)))
    }
}
