//! A button for each line that a reply offers, labelled with the words that set it apart.

use super::buttons::{self, Button, Manner};
use super::quotes::{cut, units};
use super::reply::Reply;
use crate::report::Offer;

const MOST_BUTTONS: usize = 5;
const LABEL_CHARS: usize = 60;

/// Gives a reply its Edit button, and one for each line that it has had room to offer. `faulty` is the place of the
/// line that those replace in a comparison.
pub fn editable(reply: Reply, manner: Manner, faulty: Option<usize>) -> Reply {
    let offers = offer_buttons(&reply.quotes().offers, &reply.offered, manner, faulty);
    reply.buttons([Button::Edit(manner)]).offers(offers)
}

fn offer_buttons(lines: &[String], offered: &[Offer], manner: Manner, faulty: Option<usize>) -> Vec<Button> {
    let label = |(place, line): (usize, &String)| {
        offered.get(place).and_then(|it| it.difference.clone()).unwrap_or(line.clone())
    };
    let labels: Vec<String> = lines.iter().enumerate().map(label).collect();
    let mut buttons = Vec::new();
    for (place, label) in labels.iter().enumerate().take(MOST_BUTTONS) {
        let has_twin = labels.iter().filter(|other| *other == label).count() > 1;
        let mut label = if units(label) <= LABEL_CHARS { label.clone() } else { cut(label, LABEL_CHARS - 1) + "…" };
        if has_twin {
            label += &format!(" ({})", place + 1);
        }
        buttons.push(Button::Offer(buttons::Offered { manner, place, faulty }, label));
    }
    buttons
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::discord::buttons::Verb;

    #[test]
    fn labels_fit_on_their_buttons_and_differ() {
        let manner = Manner { verb: Verb::Odds, private: false };
        let labels =
            offer_buttons(&vec!["🎲".repeat(99); 7], &[], manner, None).into_iter().map(|button| match button {
                Button::Offer(_, label) => label,
                other => panic!("{other:?}"),
            });
        assert!(labels.eq((1..=MOST_BUTTONS).map(|number| format!("{}… ({number})", "🎲".repeat(29)))));
    }
}
