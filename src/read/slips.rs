//! Puts right the slips of the finger that can only be of one word: `attakcs`, `fcous`, `leigon`.

use super::head::Head;
use super::input::Input;
use super::lattice::Taken;
use super::weigh::Doubt;
use crate::line::{Token, is_sure_slip, quote};

/// `input` with the slips of its nearest candidate put right, or else one in its game's name, and a note on each.
pub fn corrected<'a>(input: &Input<'a>, doubt: &Doubt) -> Option<(Input<'a>, Vec<String>)> {
    let note = |typed: &str, meant: &str| format!("{} is read as {}.", quote(typed), quote(meant));
    if input.text.game.is_none()
        && let Some((head, name)) = Head::respelled(&input.text.tokens)
        && let typed = Token::join(&input.text.tokens[..1])
        && is_sure_slip(&typed, name)
    {
        return Some((input.clone().with_head(head).ok()?, vec![note(&typed, name)]));
    }
    let (mut corrected, mut notes) = (input.clone(), Vec::new());
    for stray in &doubt.nearest.as_ref()?.strays {
        if let Taken::ForSlipOf(word) = stray.taken {
            if !is_sure_slip(&stray.typed, word) {
                return None;
            }
            corrected = corrected.respelled(stray.span, word);
            notes.push(note(&stray.typed, word));
        }
    }
    (!notes.is_empty()).then_some((corrected, notes))
}
