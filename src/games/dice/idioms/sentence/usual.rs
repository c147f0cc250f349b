//! The dice that are meant where a sentence names none.

use super::ask::Ask;
use super::dice::{Dice, Die};
use super::doubts::Doubts;
use super::facts::{Fact, Target};
use super::question::Asked;
use super::scene::Scene;
use super::side::Side;
use super::systems::Style;

/// `Throwing two sixes` is with two dice. Many more are likelier some of a large pool.
const MOST_IMPLIED: i64 = 6;
const ROLLING: &str = "'threw|'roll|'rolls|'rolling|'rolled|'throw|'throws|'throwing";

pub fn give_dice(side: &mut Side, scene: &Scene, asked: &Asked, doubts: &mut Doubts) -> Option<()> {
    let share = scene.facts().find_map(|fact| if let Fact::Share(_, sides) = fact { Some(*sides) } else { None });
    if !side.lacks_dice() {
        return share.is_none_or(|sides| side.sides() == Some(sides)).then_some(());
    }
    let has_skill = scene.facts().any(|fact| matches!(fact, Fact::Target(Target::Skill, 21..) | Fact::TensDice(..)));
    let dice = match (share, scene.system) {
        (Some(sides), _) => Dice::new(1, Die::Sides(sides)),
        (_, Some(system)) if system.count > 0 => Dice::new(system.count, system.die),
        (_, Some(system)) if system.style == Style::Blades && scene.has("'zero") => Dice::new(0, system.die),
        (_, Some(_)) => return None,
        _ if scene.implies_d20() => Dice::new(1, Die::Sides(20)),
        _ if has_skill => Dice::new(1, Die::Sides(100)),
        _ if side.sum.bonus != 0 || side.count() > 0 => return None,
        _ => {
            let dice = fitting(scene, asked)?;
            if dice.die != Die::Coin {
                doubts.assume(&format!("No dice were named, so this is for {}.", dice.notation()));
            }
            dice
        }
    };
    side.start_with(dice);
    Some(())
}

/// The fewest common dice that can show what is asked.
fn fitting(scene: &Scene, asked: &Asked) -> Option<Dice> {
    let asks: Vec<&Ask> = asked.questions.iter().flat_map(|question| question.asks.parts()).collect();
    let is_repeated = scene.has("row") || scene.facts().any(|fact| matches!(fact, Fact::Tries(2..)));
    if scene.has("heads|tails") {
        return (is_repeated || matches!(asks[..], [Ask::Values(_)])).then(|| Dice::new(1, Die::Coin));
    }
    let is_rolled = scene.has(ROLLING) || scene.has("die") || is_repeated;
    let (mut dice, mut highest) = (if scene.has("both|'neither") && scene.has("die") { 2 } else { 1 }, 0);
    for ask in asks {
        let values = match ask {
            Ask::Set(size, face) => {
                dice = *size;
                face
            }
            Ask::Pattern(words) if words == "pair" && scene.has("double") => {
                dice = 2;
                continue;
            }
            Ask::Dice(_) | Ask::Successes(_) => continue,
            Ask::AllSame | Ask::AllDifferent if dice == 2 => continue,
            Ask::Showing(_, faces) if is_repeated || dice == 2 => faces,
            Ask::Showing(count, faces)
                if is_rolled && (scene.has("all") || (faces.faces_named().is_some() && !scene.has(">=|=|ormore"))) =>
            {
                dice = count.least().filter(|least| (2..=MOST_IMPLIED).contains(least))?;
                faces
            }
            // With no roll in it, `chance of a 6` may be about anything.
            Ask::Values(values) | Ask::Total(values) | Ask::EachDie(values) if is_rolled => values,
            _ => return None,
        };
        highest =
            values.comparisons().unwrap_or_default().iter().map(|test| test.number).fold(highest.max(1), i64::max);
    }
    let sides = match highest {
        0 if dice == 1 => return None,
        0..=6 => 6,
        7..=12 if dice <= 2 && !scene.has("double") => {
            return Some(Dice { is_assumed: true, ..Dice::new(2, Die::Sides(6)) });
        }
        20 => 20,
        _ => return None,
    };
    Some(Dice { is_assumed: sides == 6, ..Dice::new(dice, Die::Sides(sides)) })
}
