//! Mortal wounds that a roll does to an enemy: `roll one D6 for each model in this unit: for each 4+, …`.

use super::cursor::Cursor;
use super::parties::{Mentions, Party, Whose, party};
use crate::units::ability::Times;

/// The attack's word, and how often it is made. Whoever suffers it must be an enemy.
pub fn mortal_wounds(cursor: &mut Cursor, mentions: &mut Mentions, sentence: Cursor) -> Option<(String, Times)> {
    cursor.attempt(|cursor| {
        if !cursor.take("[then] [you_can] roll") {
            let is_certain = !sentence.has("roll|d6|2d6|test|result|on_a|for_each|fails|failed|instead");
            return suffered(cursor, mentions)
                .filter(|_| is_certain)
                .map(|amount| (format!("{amount} mortal wounds"), Times::Fixed(1)));
        }
        let times = times(cursor)?;
        if cursor.take("for each enemy unit") {
            cursor.up_to(":|;");
            mentions.note(&Party::of(Whose::Enemy));
        }
        cursor.need(":|;|,")?;
        let rows = cursor.list(";_and|,_and|;|,|and", |cursor| row(cursor, mentions))?;
        let mut faces = ["0"; 6];
        for (lowest, highest, amount) in &rows {
            faces.get_mut(lowest.checked_sub(1)? as usize..*highest as usize)?.fill(amount);
        }
        Some(match &rows[..] {
            [(lowest @ 2.., 6, amount)] => (format!("{amount} mortal wounds on {lowest}+"), times),
            _ => (format!("mortal wounds by roll {}", faces.join("/")), times),
        })
    })
}

fn times(cursor: &mut Cursor) -> Option<Times> {
    let dice = cursor.number().or(cursor.take("a").then_some(1)).filter(|_| cursor.take("d6"))?;
    if cursor.take("for each model in this_unit|this_model_'s_unit|the_bearer_'s_unit") {
        // Every model is taken to be in reach, as in a fight.
        cursor.take("that is within engagement range of it|that_unit|that_enemy_unit");
        return (dice == 1).then_some(Times::PerModel);
    }
    if cursor.take("for each model in that [enemy] unit") {
        return (dice == 1).then_some(Times::PerTargetModel);
    }
    cursor.take("for that [enemy] unit");
    Some(Times::Fixed(dice))
}

/// The lowest and the highest face, and what each does.
fn row(cursor: &mut Cursor, mentions: &Mentions) -> Option<(u32, u32, String)> {
    cursor.need("on_a|for_each [roll_of|result_of]")?;
    let lowest = cursor.number()?;
    let highest = match () {
        () if cursor.take("+") => 6,
        () if cursor.take("-") => cursor.number()?,
        () => lowest,
    };
    cursor.take(",");
    Some((lowest, highest, suffered(cursor, mentions)?))
}

fn suffered(cursor: &mut Cursor, mentions: &Mentions) -> Option<String> {
    party(cursor, mentions).filter(|victim| !victim.is_ours() && cursor.take("suffers"))?;
    cursor.amount().filter(|_| cursor.take("mortal wound|wounds"))
}
