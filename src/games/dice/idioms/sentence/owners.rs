//! Which words of an opposed roll belong to which side, by where they stand and by who was last named.

use super::cursor::Cursor;
use super::facts::Fact;
use super::pieces::{Item, ME, Piece, facts, has};
use super::values::Values;
use crate::engine::sums::End;

const COMPARING: &str = "beat|win|lose|tie|higher|lower|>|<|>=|<=|=|equal|same";
/// Subjects that stand for the rolls themselves. No typed word is like them.
const ROLLS: [&str; 2] = ["first roll", "second roll"];

pub fn rolls(pieces: &[Piece]) -> Vec<usize> {
    (0..pieces.len()).filter(|&at| pieces[at].sum().is_some_and(|sum| !sum.is_signed)).collect()
}

/// Whether the piece at `at` compares the rolls, and not one of them with a number.
pub fn compares(pieces: &[Piece], at: usize) -> bool {
    let here = Cursor { pieces, at };
    let has_number =
        Values::read(&mut { here }).is_some() || (here.sees("beat") && Values::read(&mut here.ahead(1)).is_some());
    here.sees(COMPARING) && !has_number && !(here.sees("win") && here.follows("to") && has(pieces, "need"))
}

/// To beat `both of two d10s` is to beat the higher. Dice that are named again only say which roll is meant.
pub fn with_plain_references<'a>(pieces: &[Piece<'a>]) -> Vec<Piece<'a>> {
    let mut pieces = pieces.to_vec();
    for at in 1..pieces.len() {
        if pieces[at - 1].is("beat|>") && pieces[at].is("both|all") {
            pieces[at].item = Item::Fact(Fact::Keep(End::Highest, 1));
        }
    }
    let places = rolls(&pieces);
    let question = pieces.iter().position(|piece| piece.is("chance")).unwrap_or(pieces.len());
    for &at in places.iter().skip(2).filter(|at| **at > question) {
        let Some(known) = (0..2).find(|&known| pieces[places[known]].sum() == pieces[at].sum()) else { continue };
        pieces[at].item = Item::Word("is");
        for piece in pieces[at..].iter_mut().take_while(|piece| !piece.is(",")) {
            piece.subject = ROLLS[known];
        }
    }
    pieces
}

pub type Halves<'a> = [Vec<Piece<'a>>; 2];

/// The pieces of each roll, who makes it, and the places between the two.
pub fn split<'a>(pieces: &[Piece<'a>]) -> Option<(Halves<'a>, [&'a str; 2], std::ops::Range<usize>)> {
    let mut places = rolls(pieces);
    if places.is_empty() {
        places = (0..pieces.len()).filter(|&at| pieces[at].sum().is_some()).collect();
    }
    let is_shared = |piece: &Piece| piece.sum().is_none_or(|sum| !sum.is_signed);
    let (first, second) = match places[..] {
        [first, second] => (first, second),
        [] | [_] => {
            // Both roll the same dice, and a bonus is its subject's.
            let owner = pieces.iter().find(|piece| !is_shared(piece)).map_or(ME, |piece| piece.subject);
            let other = pieces
                .iter()
                .find(|piece| !is_shared(piece) && piece.subject != owner)
                .map_or("", |piece| piece.subject);
            let is_own = |piece: &Piece| {
                !is_shared(piece) || matches!(piece.fact(), Some(Fact::Advantage(..) | Fact::Reroll(_)))
            };
            if owner.is_empty() || pieces.iter().any(|piece| is_own(piece) && piece.subject.is_empty()) {
                return None;
            }
            let half = |is_first: bool| {
                pieces.iter().filter(|piece| !is_own(piece) || (piece.subject == owner) == is_first).cloned().collect()
            };
            return Some(([half(true), half(false)], [owner, other], 0..0));
        }
        _ => return None,
    };
    let owners = [pieces[first].subject, pieces[second].subject];
    let joint = (first + 1..second).find(|&at| pieces[at].is("vs") || compares(pieces, at));
    let turn = (first + 1..second).find(|&at| pieces[at].subject == owners[1] && owners[0] != owners[1]);
    let cut = joint.or(turn).or((first + 1..second).rfind(|&at| pieces[at].is(",|and"))).unwrap_or(second);
    let mut halves = [pieces[..cut].to_vec(), Vec::new()];
    let mut is_of_both = false;
    for (at, piece) in pieces.iter().enumerate().skip(cut) {
        is_of_both |= at > second && piece.is("each|both|mirror");
        let is_of_roll = piece.sum().is_some() || piece.fact().is_some();
        let is_firsts = at > second
            && !piece.subject.is_empty()
            && piece.subject != owners[1]
            && is_of_first(piece.subject, owners) == Some(true);
        if is_of_roll && (is_of_both || is_firsts) {
            halves[0].push(piece.clone());
        }
        if !(is_of_roll && is_firsts && !is_of_both) {
            halves[1].push(piece.clone());
        }
    }
    Some((halves, owners, first + 1..second))
}

pub fn are_alike(halves: &Halves) -> bool {
    let [first, second] = halves.each_ref().map(|half| {
        let shaping: Vec<&Fact> = facts(half)
            .filter(|fact| !matches!(fact, Fact::System(_) | Fact::Ties { .. } | Fact::TiesToNext))
            .collect();
        (half.iter().filter_map(Piece::sum).collect::<Vec<_>>(), shaping)
    });
    first == second
}

/// Whether `name` is of the one who makes the first roll. `None` if the line does not tell.
pub fn is_of_first(name: &str, [first, second]: [&str; 2]) -> Option<bool> {
    let is_other = ["he", "she", "they", "opponent", "enemy", "defender"].contains(&name);
    match () {
        _ if ROLLS.contains(&name) => Some(name == ROLLS[0]),
        _ if first == second && !first.is_empty() => None,
        _ if name == first || name.is_empty() => Some(true),
        _ if name == second => Some(false),
        _ if name == ME || name == "attacker" => Some(true),
        _ if second == ME => Some(true),
        _ if first == ME || (first.is_empty() && is_other) => Some(false),
        _ => None,
    }
}
