//! What a line's units and cards cost.

use super::Line;
use super::cards::Card;

impl Line {
    /// The cost of every attack's unit and its own cards; `None` unless every unit is named.
    pub fn points(&self) -> Option<u32> {
        let mut total = 0;
        for attack in &self.attacks {
            let own_cards = attack.cards.iter().filter(|card| !card.cost.serves_fleet);
            let cards: u32 = own_cards.filter_map(|card| self.points_of(card)).sum();
            total += (attack.unit_points? + cards) * attack.repeat;
        }
        Some(total)
    }

    /// A note for each card that [`Self::points`] leaves out. `has_added_points` says that the line adds some itself.
    pub fn uncharged_cards(&self, has_added_points: bool) -> Vec<String> {
        let mut notes = Vec::new();
        for card in self.attacks.iter().flat_map(|attack| &attack.cards) {
            let (name, points) = (card.name, self.points_of(card));
            if card.cost.serves_fleet {
                let advice = match points {
                    _ if has_added_points => " beyond the points that you added".to_owned(),
                    Some(points) => format!("; `+{points} points` would count it"),
                    None => "; add its cost to count it, as in `+10 points`".to_owned(),
                };
                notes.push(format!("{name} serves the whole fleet, so it is not charged{advice}."));
            } else if points.is_none() {
                notes.push(format!("The points leave out {name}."));
            }
        }
        notes
    }

    fn points_of(&self, card: &Card) -> Option<u32> {
        card.cost.points.map(|points| points[self.edition as usize])
    }
}
