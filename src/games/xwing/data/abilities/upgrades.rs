//! Upgrades, ship abilities and tokens other than green ones.

use super::clause::Ban::{GreenTokensInDefence, ModifyingAttack, ModifyingDefence, SpendingLock, TokenInDefence};
use super::clause::Does::{AttackDice, AttackDieUpTo, Bans, DefenceDice, Modify, Remark, Rule};
use super::clause::Moment::{AfterDefence, Attacking, Blocking, Defending, Disrupting, Hindering};
use super::clause::Price::{Charge, Free, Holding, Spend};
use super::clause::When::{
    AsDefender, AttackerHas, Bullseye, DefenderHas, First, HighPrimary, LowSkill, Not, Obstructed, Ordnance, OutOfArc,
    Primary, RangeOne, SaidBullseye, SaidOrdnance, SaidRangeOne, SaidRangeThree, SaidRangeZero, Second,
};
use super::clause::{
    Ability, EYE_TO_CRIT, EYE_TO_EVADE, EYE_TO_HIT, EYES_TO_HITS, HIT_TO_CRIT, Price, REROLL_BLANK, REROLL_ONE,
    REROLL_TWO, ShipToken, Special, abilities,
};
use crate::engine::pool::ANY;
use crate::games::xwing::data::dice::EVERY_SYMBOL as ALL;
use crate::games::xwing::data::dice::Op;
use crate::games::xwing::data::dice::Op::{Add, AtLeast, Cancel, CancelAll, Exactly, Reroll, Turn, TurnAll};
use crate::games::xwing::data::dice::Symbol::{Blank, Crit, Evade, Eye, Hit};

const HEROIC: &[Op] = &[Exactly(0, &[Crit, Hit, Evade, Eye]), AtLeast(2, &[Blank]), Reroll(ANY, ALL)];

pub static UPGRADES: &[Ability] = abilities! {
    "Predator", "predator", "1e 2e", "Reroll a die; in 1e two, against `pilot skill 2` or less.", [
        [Second, Primary, Bullseye] => Modify(Attacking, Free, REROLL_ONE),
        [First, Not(&LowSkill)] => Modify(Attacking, Free, REROLL_ONE),
        [First, LowSkill] => Modify(Attacking, Free, REROLL_TWO)];
    "Fire-Control System", "fcs; fire-control [system]", "1e 2e", "Reroll a die, and keep the lock; in 1e it changes no dice.", [
        [Second] => Modify(Attacking, Price::HoldLock, REROLL_ONE),
        [First] => Remark("changes no dice; for the lock that it gives, add `lock` to the next attack")];
    "Lone Wolf", "lone wolf", "1e 2e", "Reroll a die, once; in 1e a blank, in every attack.", [
        [Second] => Modify(Attacking, Charge, REROLL_ONE),
        [AsDefender, Second] => Modify(Defending, Charge, REROLL_ONE),
        [First] => Modify(Attacking, Free, REROLL_BLANK),
        [AsDefender, First] => Modify(Defending, Free, REROLL_BLANK)];
    "Elusive", "elusive", "2e", "Reroll a defence die, once.", [[AsDefender] => Modify(Defending, Charge, REROLL_ONE)];
    "Heroic", "heroic", "2e", "Reroll two or more dice that are all blank.",
        [[] => Modify(Attacking, Free, HEROIC), [AsDefender] => Modify(Defending, Free, HEROIC)];
    "Marksmanship", "marksmanship", "1e 2e", "A hit becomes a crit; in 1e an eye does, and the others become hits.", [
        [Second, Bullseye] => HIT_TO_CRIT,
        [First] => Modify(Attacking, Free, &[Turn(1, &[Eye], Crit), TurnAll(&[Eye], Hit)])];
    "Fearless", "fearless", "2e", "Any result becomes a hit, at range 1.",
        [[Primary, RangeOne] => Modify(Attacking, Free, &[Turn(1, ALL, Hit)])];
    "Fanatical", "fanatical", "2e", "An eye becomes a hit.", [[Primary] => Modify(Attacking, Free, EYE_TO_HIT)];
    "Advanced Optics", "advanced optics; optics", "1e 2e", "Spend a focus: a blank becomes a hit; in 1e it changes no dice.", [
        [Second] => Modify(Attacking, Spend(ShipToken::Focus), &[Turn(1, &[Blank], Hit)]),
        [First] => Remark("changes no dice")];
    "Expertise", "expertise", "1e", "All eyes become hits.", [[] => Modify(Attacking, Free, EYES_TO_HITS)];
    "Juke", "juke", "1e 2e", "An evade becomes an eye.", [[] => Modify(Hindering, Free, &[Turn(1, &[Evade], Eye)])];
    "Crack Shot", "crack shot", "1e 2e", "Cancel an evade, once.", [
        [Second, Primary, Bullseye] => Modify(AfterDefence, Charge, &[Cancel(1, &[Evade])]),
        [First] => Modify(AfterDefence, Charge, &[Cancel(1, &[Evade])])];
    "Outmaneuver", "outmaneuver|outmanoeuvre", "1e 2e", "One defence die fewer.", [[OutOfArc] => DefenceDice(-1)];
    "Trick Shot", "trick shot", "1e 2e", "One more die; add `obstructed` for the defender's.",
        [[] => AttackDice(1), [] => Rule(Special::NeedsObstruction)];
    "Deplete", "deplete|depleted", "2e", "One die fewer.", [[] => AttackDice(-1)];
    "Advanced Targeting Computer", "atc; advanced targeting [computer]", "1e 2e",
        "One more die, and a hit becomes a crit; in 1e add a crit, and keep the lock.", [
        [Second, Primary] => AttackDice(1), [Second, Primary] => HIT_TO_CRIT,
        [First, Primary] => Modify(Attacking, Price::HoldLock, &[Add(1, Crit)])];
    "Finn", "finn", "1e 2e", "Add a blank.", [
        [Primary] => Modify(Attacking, Free, &[Add(1, Blank)]), [AsDefender] => Modify(Defending, Free, &[Add(1, Blank)])];
    "Zuckuss", "zuckuss", "1e 2e", "Force a defence die to be rerolled; in 1e, any number.",
        [[Second] => Modify(Hindering, Free, REROLL_ONE), [First] => Modify(Hindering, Free, &[Reroll(ANY, ALL)])];
    "Saturation Salvo", "saturation salvo", "1e 2e", "Force two to be rerolled; in 1e it changes no dice.", [
        [Second] => Modify(Hindering, Free, REROLL_TWO),
        [First] => Remark("changes no dice of the attack, and its damage after a miss is not counted")];
    "Accuracy Corrector", "accuracy corrector", "1e", "Replace the roll with 2 hits.",
        [[] => Modify(Attacking, Price::Last, &[CancelAll, Add(2, Hit)])];
    "Guidance Chips", "guidance chips; chips", "1e", "An ordnance result becomes a hit; with `primary 3`, a crit.", [
        [Ordnance, Not(&HighPrimary)] => Modify(Attacking, Charge, &[Turn(1, ALL, Hit)]),
        [Ordnance, HighPrimary] => Modify(Attacking, Charge, &[Turn(1, ALL, Crit)])];
    "R3 Astromech", "r3 [astromech]", "1e 2e", "In 1e, cancel an eye to gain an evade token, if it costs no damage.", [
        [First, Primary] => Modify(Attacking, Price::GainEvade, &[Cancel(1, &[Eye])]),
        [Second] => Remark("changes no dice; the card that gains an evade token is in `xwing 1e`")];
    "Autothrusters", "autothrusters", "1e", "A blank becomes an evade.",
        [[AsDefender] => Modify(Defending, Free, &[Turn(1, &[Blank], Evade)])];
    "Brilliant Evasion", "brilliant evasion", "2e", "Spend a Force: two eyes become evades.",
        [[AsDefender, Not(&SaidBullseye)] => Modify(Defending, Spend(ShipToken::Force), &[Turn(2, &[Eye], Evade)])];
    "Concordia Faceoff", "concordia faceoff; concordia", "2e", "Any result becomes an evade, at range 1.",
        [[AsDefender, RangeOne] => Modify(Defending, Free, &[Turn(1, ALL, Evade)])];
    "Stealth Device", "stealth device; stealth", "1e 2e", "One more die until it is damaged.", [[AsDefender] => Rule(Special::Stealth)];
    "C-3PO", "c-3po|threepio", "1e 2e", "Spend a calculate: guess 1 or more evades, and add one if right. In 1e once, free, and 0 too.",
        [[AsDefender] => Rule(Special::Guess)];
    "Cloak", "cloak|cloaked", "1e 2e", "Two more dice.", [[AsDefender] => DefenceDice(2)];
    "Tractored", "tractored|tractor", "1e 2e", "One die fewer.", [[AsDefender] => DefenceDice(-1)];
    "Intimidation", "intimidation", "1e 2e", "One defence die fewer.", [[] => DefenceDice(-1)];
    "Calibrated Laser Targeting", "clt; calibrated laser [targeting]", "2e", "Add an eye in the bullseye.",
        [[Primary, Bullseye] => Modify(Attacking, Free, &[Add(1, Eye)])];
    "Malice", "malice", "2e", "Spend a Force: an eye or a hit becomes a crit.",
        [[] => Modify(Attacking, Spend(ShipToken::Force), &[Turn(1, &[Eye, Hit], Crit)])];
    "Shattering Shot", "shattering shot", "2e", "Spend a Force: add an eye.",
        [[] => Modify(Attacking, Spend(ShipToken::Force), &[Add(1, Eye)])];
    "Fifth Brother as gunner", "fifth brother gunner", "2e", "Spend a Force: an eye becomes a crit.",
        [[] => Modify(Attacking, Spend(ShipToken::Force), EYE_TO_CRIT)];
    "Agent Kallus", "agent kallus", "2e", "An eye becomes a hit.", [[] => Modify(Attacking, Free, EYE_TO_HIT)];
    "Emperor Palpatine", "palpatine|palp; emperor palpatine", "2e", "His Force turns an eye, once.",
        [[] => Modify(Attacking, Charge, EYE_TO_HIT), [AsDefender] => Modify(Defending, Charge, EYE_TO_EVADE)];
    "Admiral Sloane", "sloane; admiral sloane", "2e", "Reroll a die against a stressed ship.", [[] => Modify(Attacking, Free, REROLL_ONE)];
    "Ruthless", "ruthless", "2e", "Any result becomes a hit.", [[] => Modify(Attacking, Free, &[Turn(1, ALL, Hit)])];
    "Notorious", "notorious", "2e", "Reroll a blank against a strained ship.", [[] => Modify(Attacking, Free, REROLL_BLANK)];
    "No Escape", "no escape", "2e", "Reroll a blank of a primary attack.", [[Primary] => Modify(Attacking, Free, REROLL_BLANK)];
    "Apex Predator", "apex predator", "2e", "Reroll a die of a primary attack.", [[Primary] => Modify(Attacking, Free, REROLL_ONE)];
    "Fire Convergence", "fire convergence", "2e", "Reroll two dice.", [[] => Modify(Attacking, Free, REROLL_TWO)];
    "Marauder", "marauder", "2e", "Reroll a die of a rear primary attack.", [[Primary] => Modify(Attacking, Free, REROLL_ONE)];
    "Punishing One", "punishing one", "2e", "One more die in front.", [[Primary] => AttackDice(1)];
    "Special Forces Gunner", "special forces gunner; sf gunner", "2e", "One more die in front.", [[Primary] => AttackDice(1)];
    "closed S-foils", "closed foils; closed s-foils; foils|s-foils closed", "2e", "One die fewer.", [[Primary] => AttackDice(-1)];
    "Alpha-3B Besh", "besh", "2e", "Spend the lock: a blank or an eye becomes a hit.",
        [[Primary] => Modify(Attacking, Spend(ShipToken::Lock), &[Turn(1, &[Blank, Eye], Hit)])];
    "R7-A7", "r7-a7", "2e", "A hit becomes a crit.", [[] => HIT_TO_CRIT];
    "M9-G8", "m9-g8", "2e", "Reroll an attack die, or as defender force that.",
        [[] => Modify(Attacking, Free, REROLL_ONE), [AsDefender] => Modify(Disrupting, Free, REROLL_ONE)];
    "Dead to Rights", "dead to rights", "2e", "In the bullseye, green tokens modify no defence dice.",
        [[Bullseye] => Bans(GreenTokensInDefence)];
    "Plated Hull", "plated hull", "2e", "A rolled crit becomes a hit.",
        [[AsDefender] => Modify(Disrupting, Free, &[Turn(1, &[Crit], Hit)])];
    "Sensor Jammer", "sensor jammer", "2e", "A rolled hit becomes an eye.",
        [[AsDefender] => Modify(Disrupting, Free, &[Turn(1, &[Hit], Eye)])];
    "Selfless", "selfless", "2e", "A friend takes one crit of each attack.",
        [[AsDefender] => Modify(Blocking, Free, &[Cancel(1, &[Crit])])];
    "Enduring", "enduring", "2e", "Crits are cancelled first, unless the attack says `bullseye`.",
        [[AsDefender, Not(&SaidBullseye)] => Rule(Special::CritsFirst)];
    "Blank Signature", "blank signature", "2e", "An eye becomes an evade, once.", [[AsDefender] => Modify(Defending, Charge, EYE_TO_EVADE)];
    "Dedicated", "dedicated", "2e", "Reroll a blank.", [[AsDefender] => Modify(Defending, Free, REROLL_BLANK)];
    "Soulless One", "soulless one", "2e", "Reroll a die.", [[AsDefender] => Modify(Defending, Free, REROLL_ONE)];
    "Millennium Falcon title", "falcon title; millennium falcon title", "2e", "Reroll a die while it is evading.", [
        [AsDefender, DefenderHas(ShipToken::Evade)] => Modify(Defending, Holding(ShipToken::Evade), REROLL_ONE),
        [AsDefender, Not(&DefenderHas(ShipToken::Evade))] => Modify(Defending, Free, REROLL_ONE)];
    "Gravitic Deflection", "gravitic deflection", "2e", "Reroll a die, for one tractored ship.",
        [[AsDefender] => Modify(Defending, Free, REROLL_ONE)];
    "Tactical Scrambler", "tactical scrambler", "2e", "One more die when the attack is `obstructed`.",
        [[AsDefender, Obstructed] => DefenceDice(1)];
    "Republic C-3PO", "republic c-3po", "2e", "Reroll a die while it has a `calculate`.",
        [[AsDefender] => Modify(Defending, Holding(ShipToken::Calculate), REROLL_ONE)];
    "Hate", "hate power", "2e", "Recovers a Force for each damage, up to what it began with.",
        [[AsDefender] => Rule(Special::ForceFromDamage(u8::MAX))];
    "The Child", "grogu", "2e", "Recovers a Force when it is damaged, up to what it began with.",
        [[AsDefender] => Rule(Special::ForceFromDamage(1))];
    "Greedo", "greedo", "2e", "The attacker may turn a hit to a crit, whichever side he is on.",
        [[] => HIT_TO_CRIT, [AsDefender] => HIT_TO_CRIT];
    "Rey as gunner", "rey gunner", "2e", "Spend a Force: turn a blank.", [
        [] => Modify(Attacking, Spend(ShipToken::Force), &[Turn(1, &[Blank], Hit)]),
        [AsDefender] => Modify(Defending, Spend(ShipToken::Force), &[Turn(1, &[Blank], Evade)])];
    "Gar Saxon as gunner", "gar saxon gunner", "2e", "One more primary die, up to 4.", [[Primary] => AttackDieUpTo(4)];
    "Seventh Fleet Gunner", "seventh fleet gunner", "2e", "One more primary die, up to 4.", [[Primary] => AttackDieUpTo(4)];
    "Bo-Katan Kryze as crew", "bo-katan crew", "2e", "Reroll a die at `range 1`.", [[SaidRangeOne] => Modify(Attacking, Free, REROLL_ONE)];
    "Tristan Wren", "tristan wren", "2e", "A hit of a torpedo or missile becomes a crit.", [[SaidOrdnance] => HIT_TO_CRIT];
    "Mandalorian Optics", "mandalorian optics", "2e", "An `obstructed` primary attack gives the defender no die.",
        [[Primary, Obstructed] => DefenceDice(-1)];
    "Tracking Fob", "tracking fob", "2e", "The lock is kept, and the defender spends no green token.",
        [[] => Bans(GreenTokensInDefence), [] => Bans(SpendingLock)];
    "Outrider", "outrider title", "2e", "One more primary die at `range 3`; when `obstructed`, an evade becomes an eye.",
        [[Primary, SaidRangeThree] => AttackDice(1), [Obstructed] => Modify(Hindering, Free, &[Turn(1, &[Evade], Eye)])];
    "Sensor Blindspot", "sensor blindspot", "2e", "At `range 1`, one primary die fewer and no bonus.",
        [[Primary, SaidRangeOne] => AttackDice(-2), [Primary, SaidRangeZero] => AttackDice(-1)];
    "Sensor Blackout", "sensor blackout", "2e", "At `range 1`, one primary or defence die fewer.", [
        [Primary, SaidRangeOne] => AttackDice(-1), [Primary, SaidRangeZero] => AttackDice(-1),
        [AsDefender, SaidRangeOne] => DefenceDice(-1)];
    "Linked Battery", "linked battery", "2e", "One more die with a cannon.", [[Not(&Primary), Not(&SaidOrdnance)] => AttackDice(1)];
    "Networked Aim", "networked aim", "2e", "A `lock` rerolls one die, and is not spent.", [
        [] => Bans(SpendingLock), [AttackerHas(ShipToken::Lock)] => Modify(Attacking, Free, REROLL_ONE),
        [] => Remark("counts only the ship's own lock; add `reroll 1` for each friend's")];
    "Devastating Barrage", "devastating barrage", "2e", "In the bullseye, evades cancel no crits of a torpedo or missile.",
        [[SaidOrdnance, Bullseye] => Rule(Special::CritsStand)];

    // Pilots' abilities that the pilot's name does not bring: another card of that name, a choice, or help for a friend.
    "Darth Vader of Yavin", "yavin vader", "2e", "Spend a Force: a blank becomes a hit.",
        [[] => Modify(Attacking, Spend(ShipToken::Force), &[Turn(1, &[Blank], Hit)])];
    "Han Solo of Scum", "scum han solo", "2e", "One more primary or defence die when `obstructed`.",
        [[Primary, Obstructed] => AttackDice(1), [AsDefender, Obstructed] => DefenceDice(1)];
    "Lando Calrissian of Scum", "scum lando", "2e", "Reroll the blanks, once.", [
        [] => Modify(Attacking, Charge, &[Reroll(ANY, &[Blank])]), [AsDefender] => Modify(Defending, Charge, &[Reroll(ANY, &[Blank])])];
    "Shara Bey's lock", "shara in defence", "2e", "Add an eye, once.", [[AsDefender] => Modify(Defending, Charge, &[Add(1, Eye)])];
    "the Grand Inquisitor's bonus", "inquisitor bonus", "2e", "A Force buys one more primary die at range 2 or 3.", [
        [Primary, AttackerHas(ShipToken::Force), Not(&SaidRangeZero), Not(&SaidRangeOne)] => AttackDice(1),
        [Primary, AttackerHas(ShipToken::Force), Not(&SaidRangeZero), Not(&SaidRangeOne)] => Rule(Special::Costs(ShipToken::Force))];
    "Ember's ability", "ember ability", "2e", "The defender spends no focus or calculate.",
        [[] => Bans(TokenInDefence(ShipToken::Focus)), [] => Bans(TokenInDefence(ShipToken::Calculate))];
    "Gideon Hask's shuttle", "hask nearby", "2e", "One more primary die, up to 3.", [[Primary] => AttackDieUpTo(3)];
    "Barriss Offee", "barriss nearby", "2e", "Once, an eye becomes a hit or a hit a crit.",
        [[Bullseye] => Modify(Attacking, Charge, EYE_TO_HIT), [Bullseye] => Modify(Attacking, Charge, &[Turn(1, &[Hit], Crit)])];
    "Captain Sear", "sear nearby", "2e", "In the bullseye, spend a calculate: cancel an evade.",
        [[Primary, Bullseye] => Modify(AfterDefence, Spend(ShipToken::Calculate), &[Cancel(1, &[Evade])])];

    // What several cards do.
    "a borrowed token", "borrowed token; networked calculations", "2e", "A friend's token turns an eye, once.",
        [[] => Modify(Attacking, Charge, EYE_TO_HIT), [AsDefender] => Modify(Defending, Charge, EYE_TO_EVADE)];
    "modifications denied", "denies modifications", "2e", "The enemy's dice cannot be modified.",
        [[] => Bans(ModifyingDefence), [AsDefender] => Bans(ModifyingAttack)];
};
