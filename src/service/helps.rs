//! What would help an attack most, and what would hinder it most.

use std::cmp::Reverse;

use super::problem::Problem;
use super::switches::{Flip, TARGETS, flips, offers};
use crate::exact::{Budget, MILLISECOND};
use crate::line::{Cause, Part};
use crate::query::Element;
use crate::read::{Library, Reader, RefusedLine};
use crate::report::number::capitalised;
use crate::report::{Helps, Length, Side};
use crate::units::ability::Role;

const MOST_WORK: u64 = 2_000 * MILLISECOND;

pub fn what_helps(line: &str, library: &Library, budget: &Budget) -> Result<Helps, RefusedLine> {
    let problem = Problem::single(line, Reader { library, budget })?;
    if problem.game.each_buff().next().is_none() {
        return Err(Cause::Impossible
            .because("Plain dice have no buffs.", "Use `compare` for lines of your own.")
            .into());
    }
    let odds = problem.odds(budget).map_err(|refusal| problem.refuse(refusal))?;
    let query = &problem.reading.query;
    let buff = |(part, text): (Part, &str)| {
        let query = query.clone().with(part, [Element::Word(problem.game.word(part, text)?)]);
        Some(Flip { label: capitalised(text), role: Role::of(part), query })
    };
    let mut all = flips(query, &problem.roll_call.levers);
    // Each side has its own list, so a name need not say whose it is.
    all.iter_mut().for_each(|flip| flip.label = flip.label.trim_start_matches(TARGETS).to_owned());
    for buff in problem.game.each_buff().filter_map(buff) {
        all.extend(all.iter().all(|known| (known.role, &known.label) != (buff.role, &buff.label)).then_some(buff));
    }
    let (mut ranked, mut untried) = ([Vec::new(), Vec::new()], 0);
    for (role, offer) in budget.within(MOST_WORK, || offers(&problem, &odds, all, Length::Brief, budget)) {
        let is_attackers = offer.change.as_ref().map(|it| (it.to > it.from) == (odds.goal_side() == Side::Attacker));
        untried += usize::from(is_attackers.is_none());
        ranked[role as usize].extend((is_attackers == Some(role == Role::Attacker)).then_some(offer));
    }
    ranked.iter_mut().for_each(|offers| offers.sort_by_key(|offer| Reverse(offer.change.as_ref().map(|it| it.size()))));
    Ok(Helps { odds, ranked, untried })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GAMES;
    use crate::testing::odds;

    #[test]
    fn every_game_has_buffs_for_both_sides() {
        for game in GAMES.iter().filter(|game| !game.dialect.is_plain_dice()) {
            game.each_buff()
                .for_each(|(part, text)| assert!(game.word(part, text).is_some(), "{}: {text}", game.title));
            let helps = game
                .examples
                .iter()
                .filter_map(|(line, _)| what_helps(line, &Library::default(), &Budget::request()).ok());
            assert!(helps.into_iter().any(|helps| helps.ranked.iter().all(|side| !side.is_empty())), "{}", game.title);
        }
    }

    #[test]
    fn each_is_worth_what_its_line_is_and_the_largest_is_first() {
        let helps = what_helps("xwing 3 dice vs 2 dice", &Library::default(), &Budget::request()).unwrap();
        for (offers, is_gain) in helps.ranked.iter().zip([true, false]) {
            let changes = Vec::from_iter(offers.iter().map(|offer| offer.change.clone().unwrap()));
            assert!(changes.is_sorted_by(|a, b| a.size() >= b.size()));
            for (offer, change) in offers.iter().zip(changes) {
                assert_eq!((odds(&offer.line).mean(), change.to > change.from), (Some(change.to), is_gain));
            }
        }
    }
}
