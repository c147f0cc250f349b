//! One side of a matchup: the units of a list, or whatever was typed between `;`.

use crate::engine::Listing;
use crate::exact::Budget;
use crate::games::{game_of, importer_for};
use crate::line::{Army, Cause, Presets, Refusal, Unit, one_line, quote};
use crate::report::matchup::Contender;
use crate::service::army_file::list_name;
use crate::service::fragment::Fragment;
use crate::service::interpret::shape;
use crate::service::join::{as_preset, split_label};
use crate::service::rejection::Rejection;
use crate::service::units::find::Found;
use crate::service::units::mention::{self, Mention};

/// An attacker or a target.
pub struct Member {
    pub name: String,
    /// As they would stand in a line.
    pub words: String,
    /// The unit that it names and then its leaders, without what only tells one from another.
    units: Vec<Unit>,
    /// What is typed beside that unit.
    beside: Vec<String>,
    game: Option<&'static Listing>,
    /// A fault in one that was typed is the player's to mend; one in a list only marks its cells.
    pub is_typed: bool,
}

pub fn members(side: &str, presets: &Presets) -> Result<Vec<Member>, Rejection> {
    if let Some(army) = list(side, presets) {
        let of_unit = |unit| {
            let found = Found { army, unit, gives_way: false };
            let leaders = army.leaders_of(unit).into_iter().map(|unit| Found { unit, ..found }).collect();
            let mention = Mention { found, leaders, times: 1, words: Vec::new() };
            Member { is_typed: false, ..Member::of_unit(&mention, found.full_handle()) }
        };
        return Ok(army.units.iter().map(of_unit).collect());
    }
    let pieces = side.split(';').map(one_line).filter(|piece| !piece.is_empty());
    let members = pieces.map(|piece| Member::typed(&piece, presets)).collect::<Result<Vec<_>, _>>()?;
    if members.is_empty() {
        return Err(Cause::Incomplete.because("One side is empty.", "Name a list, or give lines split by `;`.").into());
    }
    Ok(members)
}

fn list<'a>(side: &str, presets: &'a Presets) -> Option<&'a Army> {
    let wanted = list_name(side).ok()?;
    presets
        .armies()
        .iter()
        .map(|list| &*list.army)
        .find(|army| list_name(&army.name).is_ok_and(|name| name.folded() == wanted.folded()))
}

/// Those of the game that `attacker` is in.
pub fn stock_targets(attacker: &Member, presets: &Presets, budget: &Budget) -> Result<Vec<Member>, Rejection> {
    let game = match attacker.game {
        Some(game) => game,
        None => game_of(&Fragment::typed(&attacker.words, presets, budget).map_err(or_a_list)?.shape),
    };
    if game.stock_targets.is_empty() {
        let problem = format!("{} has no stock targets.", game.title);
        return Err(Cause::Incomplete.because(problem, "Give the targets as the second side, split by `;`.").into());
    }
    Ok(game.stock_targets.iter().map(|(name, words)| Member::plain(name, words)).collect())
}

/// A side that reads as nothing may have been meant as a list's name.
pub fn or_a_list(mut rejection: Rejection) -> Rejection {
    rejection.fixes.clear();
    if rejection.refusal.cause == Cause::Unreadable {
        rejection.refusal.fix += "\nFor a whole list, give its name alone; `army list` shows them.";
    }
    rejection
}

pub fn contenders(members: &[Member]) -> Vec<Contender> {
    let contender = |(place, member): (usize, &Member)| Contender {
        name: member.name.clone(),
        points: member.points(),
        kind: members.iter().position(|other| other.is_like(member)).unwrap_or(place),
    };
    members.iter().enumerate().map(contender).collect()
}

impl Member {
    fn plain(name: &str, words: &str) -> Self {
        let (name, words) = (name.to_owned(), words.to_owned());
        Self { name, words, units: Vec::new(), beside: Vec::new(), game: None, is_typed: true }
    }

    fn of_unit(mention: &Mention, words: String) -> Self {
        let plain = |unit: &Unit| Unit { handle: String::new(), led_by: Vec::new(), ..unit.clone() };
        Self {
            name: mention.found.unit.name.clone(),
            words,
            units: mention.units().into_iter().map(plain).collect(),
            beside: mention.words.clone(),
            game: importer_for(&mention.found.army.game).map(|importer| importer.game),
            is_typed: true,
        }
    }

    fn typed(piece: &str, presets: &Presets) -> Result<Self, Rejection> {
        let (body, label) = split_label(piece);
        let words = as_preset(body, presets);
        let name = Some(label.trim_start_matches('#').trim()).filter(|label| !label.is_empty()).unwrap_or(body);
        let parts = mention::parts(&words, presets).map_err(or_a_list)?;
        let member = match parts.as_ref().and_then(|parts| parts.mentions().next()) {
            Some(mention) => Self::of_unit(mention, words.clone()),
            None => Self::plain(name, &words),
        };
        Ok(Self { name: name.to_owned(), ..member })
    }

    pub fn is_unit(&self) -> bool {
        !self.units.is_empty()
    }

    pub fn has_melee_weapons(&self) -> bool {
        self.units.iter().any(|unit| !unit.melee.is_empty())
    }

    /// That of a whole unit with its leaders. Words beside it could change its size, so they leave it with none.
    fn points(&self) -> Option<u32> {
        let points = self.units.iter().try_fold(0u32, |sum, unit| sum.checked_add(unit.points?));
        points.filter(|_| self.is_unit() && self.beside.is_empty())
    }

    fn is_like(&self, other: &Self) -> bool {
        self.name == other.name && self.units == other.units && (!self.is_typed || self.words == other.words)
    }

    /// Refuses an attacker that says more than who attacks.
    pub fn require_only_attack(&self, presets: &Presets) -> Result<(), Refusal> {
        if shape(&self.words, &[], presets).is_ok_and(|shape| shape.target.is_some()) {
            let problem = format!("{} has a target of its own.", quote(&self.name));
            return Err(Cause::Impossible.because(problem, "Put the targets on the second side."));
        }
        Ok(())
    }
}
