//! d20 attacks as a canonical line, and in plain words.

use crate::engine::sums::{Attack, Attacks, Criticals, Tally};
use crate::line::spell_line;
use crate::report::number::{listed, several};

pub fn spelled(attacks: &Attacks, goal: &str) -> String {
    let each = attacks.each.iter().map(|(attack, times)| {
        let mut words = vec![attack.to_hit().to_string()];
        words.extend(attack.damage.iter().map(|damage| format!("damage {damage}")));
        match &attack.criticals {
            None => words.push("no crits".to_owned()),
            Some(Criticals { from, extra }) => {
                words.extend((*from < 20).then(|| format!("crit {from}+")));
                words.extend(extra.iter().map(|extra| format!("crit adds {extra}")));
            }
        }
        (*times, words.join(", "))
    });
    spell_line(each, &format!("AC {}", attacks.armour_class), goal)
}

pub fn reading(attacks: &Attacks) -> String {
    let each = attacks.each.iter().map(|(attack, times)| {
        let damage = attack.damage.as_ref().map(|damage| format!(" for {}", damage.words())).unwrap_or_default();
        format!("{} at {}{damage} ({})", several(*times, "attack"), attack.to_hit().words(), criticals(attack))
    });
    let measure = if attacks.have_damage() { "damage" } else { "hits" };
    let armour_class = attacks.armour_class;
    format!("The {measure} of {} against AC {armour_class}. A natural 1 misses, and a natural 20 hits.", listed(each))
}

fn criticals(attack: &Attack) -> String {
    let Some(Criticals { from, extra }) = &attack.criticals else { return "no criticals".to_owned() };
    let range = if *from == 20 { "20".to_owned() } else { format!("{from} to 20") };
    let doubles = if attack.damage.is_some() { " that doubles the dice" } else { "" };
    let adds = extra.as_ref().map(|extra| format!(" and adds {}", extra.words())).unwrap_or_default();
    format!("{range} is a critical{doubles}{adds}")
}

pub fn result(attacks: &Attacks, tally: Tally) -> String {
    let strikes = match (attacks.count(), tally.hits, tally.crits) {
        (1, 0, _) => return "a miss".to_owned(),
        (1, _, 0) => "a hit".to_owned(),
        (1, ..) => "a critical hit".to_owned(),
        (_, hits, 0) => several(hits, "hit"),
        (_, hits, crits) => format!("{} ({crits} critical)", several(hits, "hit")),
    };
    if attacks.have_damage() { format!("{} damage from {strikes}", tally.damage) } else { strikes }
}
