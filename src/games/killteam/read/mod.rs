//! From a line's words to its shots and its fight.

mod operative;

use self::operative::Operative;
use super::rules::{Count, Event, Fight, Setup};
use super::words::{SideWord as Word, Typed};
use crate::engine::{Health, Rules, Side, settle_survival};
use crate::line::{Cause, Goal, GoalWord, Refusal, missing};

const MOST_SHOTS: u32 = 100;

/// What the reading has to tell, and the setup has not kept.
pub struct Sheet {
    /// Whether a side rolls worse for wounds that are below half, without the word `injured`.
    pub implies_injury: bool,
}

pub fn resolve(words: &Typed) -> Result<(Setup, Sheet), Refusal> {
    let target = Operative::read(&words.target, words.target_span())?;
    let attackers = words.attacks.iter().map(|attack| Operative::read(&attack.items, attack.span));
    let mut shooters: Vec<Operative> = attackers.collect::<Result<_, _>>()?;
    words.require_attacks(MOST_SHOTS, "killteam 4 attacks, hit 3+, damage 3/4")?;
    let anyone_has = |word| shooters.iter().chain([&target]).any(|side| side.stats.has(word));
    let (is_fight, is_net) = (target.is_armed() || anyone_has(Word::Fight), anyone_has(Word::Net));
    check_order(words, &shooters, &target, is_fight)?;
    let fighter = if is_fight { shooters.pop() } else { None };

    let mut setup = Setup { health: [Health::default(), Health::of_one(target.wounds.get())], ..Setup::default() };
    for (attack, shooter) in words.attacks.iter().zip(&shooters) {
        shooter.check_shooter(&target)?;
        setup.attacks.extend(vec![target.shot_by(shooter)?; attack.repeat as usize]);
        setup.is_obscured = target.stats.has(Word::Obscured);
    }
    if let Some(fighter) = &fighter {
        setup.is_net = is_net;
        add_fight(&mut setup, [fighter, &target])?;
    }
    let is_hurt_by_normals = setup.attacks.iter().any(|[weapon, _]| weapon.damage[1] > 0);
    setup.has_scratch[1] = target.stats.has(Word::Scratch) && is_hurt_by_normals;
    setup.goal = goal(words, &setup, &target)?;
    let unhurt = target.wounds.get().filter(|_| setup.goal.needs(Event::TargetInjured));
    setup.full_wounds = target.full_wounds.get().or(unhurt).map(u16::from);
    let mut rollers = shooters.iter().chain(&fighter).chain(fighter.as_ref().map(|_| &target));
    let implies_injury = rollers.any(|side| side.is_injured() && !side.stats.has(Word::Injured));
    Ok((setup, Sheet { implies_injury }))
}

/// Shots come first, and then at most one fight. Only a lone attack can meet dice that are rolled already.
fn check_order(words: &Typed, attackers: &[Operative], target: &Operative, is_fight: bool) -> Result<(), Refusal> {
    let (last, earlier) = attackers.split_last().expect("the line has an attack");
    let is_repeated = words.attacks[earlier.len()].repeat > 1;
    if let Some(early) = earlier.iter().find_map(|side| side.stats.given(Word::Fight)) {
        return Err(early.refuse(
            Cause::Impossible,
            "must be the line's last attack.",
            "Ask about one fight at a time.",
        ));
    } else if is_fight && is_repeated {
        return Err(Cause::Impossible.at(last.span, "A fight cannot be repeated.", "Ask about one at a time."));
    } else if is_fight && !earlier.is_empty() && !last.stats.has(Word::Fight) {
        let problem = "The target fights back, but no attack is marked as the fight.";
        return Err(Cause::Ambiguous.at(last.span, problem, "Write the last attack as `then fight …`."));
    } else if target.given.is_some() && (is_repeated || !earlier.is_empty()) {
        let problem = "Only attacks whose target has still to roll can be chained.";
        return Err(Cause::Impossible.at(target.span, problem, "Ask about one at a time."));
    } else if target.given.is_some() && last.given.is_none() {
        let problem = "The target's dice are rolled, but the attacker's are not.";
        return Err(Cause::Impossible.at(target.span, problem, "Give those too, as in `1 crit, 2 hits`."));
    }
    Ok(())
}

fn add_fight(setup: &mut Setup, sides: [&Operative; 2]) -> Result<(), Refusal> {
    let [fighter, target] = sides;
    let mut weapons = [fighter.melee_weapon(fighter.is_injured())?, target.melee_weapon(target.is_injured())?];
    weapons[0].reductions = fighter.reductions_of(&weapons[1]);
    weapons[1].reductions = target.reductions_of(&weapons[0]);
    let mut once_injured = None;
    if let Some(injury) = target.injury()
        && !setup.attacks.is_empty()
    {
        let roll = target.melee_weapon(true)?.roll;
        once_injured = (roll != weapons[1].roll).then_some((injury, roll));
    }
    let target_if = |holds| if holds { Side::Defender } else { Side::Attacker };
    setup.fight = Some(Fight {
        initiative: target_if(target.stats.has(Word::Initiative) && weapons.iter().all(|it| it.roll.can_reroll())),
        first: target_if(target.stats.has(Word::StrikesFirst) && !fighter.stats.has(Word::StrikesFirst)),
        has_early_block: sides.map(|side| side.stats.has(Word::EarlyBlock)),
        once_injured,
        search: Default::default(),
    });
    setup.health[0] = Health::of_one(fighter.wounds.get());
    setup.has_scratch[0] = fighter.stats.has(Word::Scratch) && weapons[1].damage[1] > 0;
    setup.attacks.push(weapons);
    Ok(())
}

fn goal(words: &Typed, setup: &Setup, target: &Operative) -> Result<Goal<Count, Event>, Refusal> {
    let mut items = words.goal.clone();
    for item in &mut items {
        settle_survival(item, setup.fight.is_some(), Event::TargetKilled);
        match item.meaning {
            GoalWord::Count(_) => item.meaning = GoalWord::Count(setup.measure()),
            GoalWord::Short(_) => item.meaning = GoalWord::Short(setup.measure()),
            GoalWord::Never(_) if setup.health[0].wounds.is_none() => {
                return Err(missing(item.span, "The left side", "wounds", "12 wounds"));
            }
            GoalWord::Never(_) => {}
            _ if setup.health[1].wounds.is_none() => {
                return Err(missing(item.span, "The target", "wounds", "vs 8 wounds"));
            }
            GoalWord::Event(Event::TargetInjured) if target.stats.has(Word::Injured) => {
                let problem = "is what the target is said to be already.";
                return Err(item.refuse(
                    Cause::Impossible,
                    problem,
                    "Ask for `kill`, or take `injured` off the target.",
                ));
            }
            _ => {}
        }
    }
    Goal::read(&items)
}
