//! Table talk. A line is reworded (`wording`, `sides`), read with `idioms`, and then put in order (`steps`).

pub mod idioms;
mod sides;
mod steps;
mod wording;

pub use self::sides::side_at;
pub use self::steps::rearrange;
use crate::line::{Retelling, Token};

const DICE: &str = "d db dice dices die dicer";

/// Players whose names bring no skill that could matter.
const PLAIN_PLAYERS: &str = "black lineman linemen lino linewoman carrier ballcarrier piece player guy model elf elves orc \
    human skaven rat zombie rookie";
/// Those whose names may.
const OTHER_PLAYERS: &str = "blitzer catcher thrower runner blocker gutter wardancer witch dwarf longbeard slayer goblin \
    gobbo halfling fling snotling gnoblar skink saurus kroxigor krox ogre troll treeman minotaur mino mummy ghoul wight \
    skeleton werewolf golem beastman amazon norse yhetee stormvermin";

/// Skills that change the odds, and could pass for a name.
const UNLISTED_SKILLS: &str =
    "horns guard fend grab appearance tail tentacles chainsaw presence bloodlust accurate titchy";

pub fn reworded(tokens: &[Token]) -> Vec<Token> {
    let mut line = Retelling(tokens.to_vec());
    line.places(UNLISTED_SKILLS).into_iter().for_each(|at| line.bar(at));
    // In other games, `score` is only the name of a stat.
    line.places("score").into_iter().for_each(|at| line.0[at].is_slight = false);
    wording::add_tackle_zones(&mut line);
    wording::drop_reasons(&mut line);
    wording::write_arrows_as_then(&mut line);
    wording::complete_listed_rolls(&mut line);
    wording::name_each_roll(&mut line);
    wording::tell_skills_from_actions(&mut line);
    wording::mark_uphill_dice(&mut line);
    sides::mark_target(&mut line);
    sides::name_players_by_person(&mut line);
    sides::mark_owners(&mut line);
    sides::mark_own_mishaps(&mut line);
    line.0
}

/// Whether block dice start at `at`: `2d`, `one die`, `2 red dice`.
fn has_dice_at(line: &Retelling, at: usize) -> bool {
    let noun = line.past(at + 1, "red uphill block blocking -");
    let has_sides = line.0.get(noun + 1).is_some_and(|next| next.glued && next.number().is_some());
    line.has_number(at) && line.is(noun, DICE) && !has_sides
}

/// Whether a roll such as `3+` starts at `at`.
fn has_roll_at(line: &Retelling, at: usize) -> bool {
    line.has_number(at) && line.is(at + 1, "+")
}

fn is_player(line: &Retelling, at: usize) -> bool {
    line.is(at, PLAIN_PLAYERS) || line.is(at, OTHER_PLAYERS)
}
