//! What a line's units and cards cost.

use crate::games::armada::data::cards::Card;
use crate::games::armada::read::Sheet;
use crate::games::armada::rules::Setup;

impl Setup {
    /// The cost of every unit and its own cards; `None` unless every unit is named.
    pub fn points(&self, sheet: &Sheet) -> Option<u32> {
        let mut total = 0;
        for ship in sheet.ships() {
            let (attacks, mut charged) = (&sheet.attacks[ship.clone()], Vec::<&Card>::new());
            for attack in attacks {
                let earlier = charged.clone();
                let is_new = |card: &&Card| earlier.iter().all(|other| !std::ptr::eq(*other, *card));
                charged.extend(attack.cards.iter().copied().filter(is_new));
            }
            let own_cards = charged.into_iter().filter(|card| !card.cost.serves_fleet);
            let cards: u32 = own_cards.filter_map(|card| self.points_of(card)).sum();
            let unit = attacks.iter().find_map(|attack| attack.attacker.unit)?;
            total += (unit.points + cards) * self.attacks[ship.start].repeat;
        }
        Some(total)
    }

    /// A note for each card that [`Self::points`] leaves out.
    pub fn uncharged_cards(&self, sheet: &Sheet) -> Vec<String> {
        let mut notes = Vec::new();
        for card in sheet.attacks.iter().flat_map(|attack| &attack.cards) {
            let (name, points) = (card.name, self.points_of(card));
            if card.cost.serves_fleet {
                let advice = match points {
                    _ if sheet.has_added_points => " beyond the points that you added".to_owned(),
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
