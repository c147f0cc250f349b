//! The pilots whose abilities touch the dice.

use super::clause::Ban::{ModifyingAttack, ModifyingDefence, SpendingLock, TokenInDefence};
use super::clause::Does::{AttackDice, Bans, DefenceDice, Finishes, Modify, Rule};
use super::clause::Moment::{AfterDefence, AttackRolled, Attacking, DefenceRolled, Defending, Disrupting, Hindering};
use super::clause::Price::{Charge, Free, Spend, SpendTwo};
use super::clause::When::{
    AsDefender, Bullseye, First, Not, Obstructed, OutOfArc, Primary, SaidOrdnance, SaidRangeOne, SaidRangeThree, Second,
};
use super::clause::{
    Ability, EYE_TO_CRIT, EYES_TO_EVADES, EYES_TO_HITS, Finish, REROLL_ONE, REROLL_TWO, ShipToken, Special,
};
use crate::engine::pool::ANY;
use crate::games::xwing::data::dice::EVERY_SYMBOL as ALL;
use crate::games::xwing::data::dice::Op::{Add, Cancel, Reroll, RerollEvery, RollAgain, Turn};
use crate::games::xwing::data::dice::Symbol::{Blank, Evade, Eye, Hit};

/// Each row has a name, spellings, editions, ships, what it assumes, help and clauses.
macro_rules! pilots {
    ($($name:literal, $spellings:literal, $editions:literal, $ships:tt, $assumes:literal, $help:literal,
        [$($when:tt => $does:expr),+];)+) => {
        &[$(Ability {
            name: $name, spellings: $spellings, editions: $editions, help: $help, clauses: &[$((&$when, $does)),+],
            ships: &$ships, assumes: $assumes,
        }),+]
    };
}

pub static PILOTS: &[Ability] = pilots! {
    "Howlrunner", "howlrunner|howl", "1e 2e", ["tielnfighter"], "", "Reroll a die of a primary attack.",
        [[Primary] => Modify(Attacking, Free, REROLL_ONE)];
    "Wedge Antilles", "wedge [antilles]", "1e 2e", ["t65xwing", "rz1awing"], "", "One defence die fewer.", [[] => DefenceDice(-1)];
    "Han Solo", "han solo; han", "1e 2e", ["modifiedyt1300lightfreighter"], "",
        "Straight after the roll, roll it all again; in 1e, reroll all attack dice.", [
        [Second] => Modify(AttackRolled, Free, &[RollAgain]),
        [AsDefender, Second] => Modify(DefenceRolled, Free, &[RollAgain]),
        [First] => Modify(Attacking, Free, &[RerollEvery])];
    "Fenn Rau", "fenn rau; fenn", "2e", ["fangfighter"], "", "One more die at `range 1`, attacking or defending.",
        [[SaidRangeOne] => AttackDice(1), [AsDefender, SaidRangeOne] => DefenceDice(1)];

    // Rebel Alliance
    "Luke Skywalker", "luke skywalker; luke", "2e", ["t65xwing"], "", "Recovers a Force before each attack on him.",
        [[AsDefender] => Rule(Special::RegainsForce)];
    "Braylen Stramm", "braylen stramm; braylen", "2e", ["asf01bwing"], "he is stressed", "Reroll two dice.",
        [[] => Modify(Attacking, Free, REROLL_TWO), [AsDefender] => Modify(Defending, Free, REROLL_TWO)];
    "Ten Numb", "ten numb", "2e", ["asf01bwing"], "he has one stress to spend", "Turn all eyes, once.",
        [[] => Modify(Attacking, Charge, EYES_TO_HITS), [AsDefender] => Modify(Defending, Charge, EYES_TO_EVADES)];
    "Ezra Bridger", "ezra bridger; ezra", "2e", ["attackshuttle", "sheathipedeclassshuttle", "tielnfighter"], "he is stressed",
        "Spend a Force: turn two eyes.", [
        [] => Modify(Attacking, Spend(ShipToken::Force), &[Turn(2, &[Eye], Hit)]),
        [AsDefender] => Modify(Defending, Spend(ShipToken::Force), &[Turn(2, &[Eye], Evade)])];
    "Norra Wexley", "norra wexley; norra", "2e", ["arc170starfighter", "btla4ywing"], "an enemy is at range 0–1", "Add an evade.",
        [[AsDefender] => Modify(Defending, Free, &[Add(1, Evade)])];
    "Shara Bey", "shara bey; shara", "2e", ["arc170starfighter"], "", "Spend the lock: add an eye to a primary attack.",
        [[Primary] => Modify(Attacking, Spend(ShipToken::Lock), &[Add(1, Eye)])];
    "Horton Salm", "horton salm; horton", "2e", ["btla4ywing"], "one friend is at range 0–1 of the defender", "Reroll a die.",
        [[] => Modify(Attacking, Free, REROLL_ONE)];
    "Pops Krail", "pops krail", "2e", ["btla4ywing"], "", "Reroll two dice with a turret.",
        [[Not(&Primary), Not(&SaidOrdnance)] => Modify(Attacking, Free, REROLL_TWO)];
    "Wullffwarro", "wullffwarro", "2e", ["auzituckgunship"], "he is damaged", "One more die.", [[Primary] => AttackDice(1)];
    "Lieutenant Blount", "lieutenant blount; blount", "2e", ["z95af4headhunter"], "a friend is at range 0–1 of the defender",
        "One more die.", [[Primary] => AttackDice(1)];
    "Zeb Orrelios", "zeb orrelios; zeb", "2e", ["attackshuttle", "sheathipedeclassshuttle", "tielnfighter"], "",
        "Crits are cancelled first.", [[AsDefender] => Rule(Special::CritsFirst)];

    // Galactic Empire
    "Darth Vader", "vader tie defender; darth vader tie defender", "2e", ["tieddefender"], "",
        "Spend a Force: a blank becomes a hit. He spends none in defence.", [
        [] => Modify(Attacking, Spend(ShipToken::Force), &[Turn(1, &[Blank], Hit)]), [AsDefender] => Bans(TokenInDefence(ShipToken::Force))];
    "Mauler Mithel", "mauler mithel; mauler", "2e", ["tielnfighter"], "", "One more die at `range 1`.", [[SaidRangeOne] => AttackDice(1)];
    "Scourge Skutu", "scourge skutu; scourge", "2e", ["tielnfighter"], "the defender is in his bullseye", "One more die in the bullseye.",
        [[Bullseye] => AttackDice(1)];
    "Gideon Hask", "gideon hask; hask", "2e", ["tielnfighter", "tieininterceptor"], "the defender is damaged", "One more die.",
        [[] => AttackDice(1)];
    "Wampa", "wampa", "2e", ["tielnfighter"], "he has his charge", "One more die.", [[] => AttackDice(1)];
    "Del Meeko", "del meeko", "2e", ["tielnfighter"], "the attacker is damaged", "Reroll a die.",
        [[AsDefender] => Modify(Defending, Free, REROLL_ONE)];
    "Dark Curse", "dark curse", "2e", ["tielnfighter"], "", "The attack dice cannot be modified.", [[AsDefender] => Bans(ModifyingAttack)];
    "Pure Sabacc", "pure sabacc; sabacc", "2e", ["tieskstriker"], "he has at most one damage card", "One more die.", [[] => AttackDice(1)];
    "Captain Jonus", "captain jonus; jonus", "2e", ["tiesabomber"], "", "Reroll two dice of a torpedo or missile.",
        [[SaidOrdnance] => Modify(Attacking, Free, REROLL_TWO)];
    "Colonel Vessery", "colonel vessery; vessery", "2e", ["tieddefender"], "a friend has locked the defender",
        "Reroll any dice, with the lock that he gains.", [[] => Modify(Attacking, Free, &[Reroll(ANY, ALL)])];
    "Major Vermeil", "major vermeil; vermeil", "2e", ["tiereaper"], "the defender has no green token", "A blank or an eye becomes a hit.",
        [[] => Modify(Attacking, Free, &[Turn(1, &[Blank, Eye], Hit)])];
    "Captain Feroph", "captain feroph; feroph", "2e", ["tiereaper"], "the attacker has no green token left",
        "A blank or an eye becomes an evade.", [[AsDefender] => Modify(Defending, Free, &[Turn(1, &[Blank, Eye], Evade)])];
    "Rear Admiral Chiraneau", "chiraneau|rac; [rear] admiral chiraneau", "2e", ["vt49decimator"], "he is reinforced toward the defender",
        "An eye becomes a crit.", [[] => Modify(Attacking, Free, EYE_TO_CRIT)];
    "Major Vynder", "major vynder; vynder", "2e", ["alphaclassstarwing"], "he is disarmed", "One more die.", [[AsDefender] => DefenceDice(1)];
    "Lieutenant Kestal", "lieutenant kestal; kestal", "2e", ["tieagaggressor"], "", "Spend a focus: cancel the defender's blanks and eyes.",
        [[] => Modify(Hindering, Spend(ShipToken::Focus), &[Cancel(ANY, &[Blank, Eye])])];
    "Scythe 6", "scythe 6", "2e", ["tielnfighter"], "", "One more die, but not at `range 3`.", [[Not(&SaidRangeThree)] => AttackDice(1)];
    "Fifth Brother", "fifth brother", "2e", ["tieadvancedv1"], "", "Spend 2 Force: add a crit to an attack that hits.",
        [[] => Finishes(SpendTwo(ShipToken::Force), Finish::AddCrit)];
    "Seventh Sister", "seventh sister", "2e", ["tieadvancedv1"], "", "Spend 2 Force: cancel an evade.",
        [[Primary] => Modify(AfterDefence, SpendTwo(ShipToken::Force), &[Cancel(1, &[Evade])])];
    "Second Sister", "second sister", "2e", ["tieininterceptor"], "", "Spend 2 Force: the uncancelled hits become crits.",
        [[] => Finishes(SpendTwo(ShipToken::Force), Finish::HitsToCrits)];

    // Scum and Villainy
    "Boba Fett", "boba fett; boba", "2e", ["firesprayclasspatrolcraft"], "one enemy is at range 0–1", "Reroll a die.",
        [[] => Modify(Attacking, Free, REROLL_ONE), [AsDefender] => Modify(Defending, Free, REROLL_ONE)];
    "Koshka Frost", "koshka frost; koshka", "2e", ["firesprayclasspatrolcraft"], "the enemy is stressed", "Reroll a die.",
        [[] => Modify(Attacking, Free, REROLL_ONE), [AsDefender] => Modify(Defending, Free, REROLL_ONE)];
    "Krassis Trelix", "krassis trelix; krassis", "2e", ["firesprayclasspatrolcraft"], "", "Reroll a die of a special weapon.",
        [[Not(&Primary)] => Modify(Attacking, Free, REROLL_ONE)];
    "Talonbane Cobra", "talonbane cobra; talonbane", "2e", ["kihraxzfighter"], "", "One more die attacking at `range 1`, or defending at `range 3`.",
        [[SaidRangeOne] => AttackDice(1), [AsDefender, SaidRangeThree] => DefenceDice(1)];
    "Graz", "graz", "2e", ["kihraxzfighter"], "he is behind the enemy", "One more die.", [[] => AttackDice(1), [AsDefender] => DefenceDice(1)];
    "Kavil", "kavil", "2e", ["btla4ywing"], "the weapon is a turret", "One more die with a turret.",
        [[Not(&Primary), Not(&SaidOrdnance)] => AttackDice(1)];
    "Ahhav", "ahhav", "2e", ["modifiedtielnfighter"], "the enemy is larger", "One more die.", [[] => AttackDice(1), [AsDefender] => DefenceDice(1)];
    "Serissu", "serissu", "2e", ["m3ainterceptor"], "", "Reroll a die.", [[AsDefender] => Modify(Defending, Free, REROLL_ONE)];
    "Bossk", "bossk", "2e", ["yv666lightfreighter", "z95af4headhunter"], "", "An uncancelled crit becomes two hits.",
        [[Primary] => Finishes(Free, Finish::CritToTwoHits)];

    // Resistance
    "Rey", "rey", "2e", ["scavengedyt1300"], "the enemy is in her front arc", "Spend a Force: turn a blank.", [
        [] => Modify(Attacking, Spend(ShipToken::Force), &[Turn(1, &[Blank], Hit)]),
        [AsDefender] => Modify(Defending, Spend(ShipToken::Force), &[Turn(1, &[Blank], Evade)])];
    "Jessika Pava", "jessika pava; jess|jessika; jess pava", "2e", ["t70xwing"], "one friend is at range 0–1, and she has a charge for each attack",
        "Reroll a die.", [[] => Modify(Attacking, Free, REROLL_ONE), [AsDefender] => Modify(Defending, Free, REROLL_ONE)];
    "L’ulo L’ampar", "lulo [lampar]", "2e", ["rz2awing"], "he is stressed", "One more attack die, and one defence die fewer.",
        [[Primary] => AttackDice(1), [AsDefender] => DefenceDice(-1)];
    "Kazuda Xiono", "kazuda xiono; kazuda|kaz", "2e", ["fireball"], "the enemy's initiative is above his damage", "One more die.",
        [[Primary] => AttackDice(1), [AsDefender] => DefenceDice(1)];
    "Cova Nell", "cova nell; cova", "2e", ["resistancetransport"], "her manoeuvre was red", "One more die.",
        [[Primary] => AttackDice(1), [AsDefender] => DefenceDice(1)];

    // First Order
    "Midnight", "midnight", "2e", ["tiefofighter"], "she keeps a lock on the enemy", "The enemy's dice cannot be modified.",
        [[] => Bans(ModifyingDefence), [] => Bans(SpendingLock), [AsDefender] => Bans(ModifyingAttack)];
    "Scorch", "scorch", "2e", ["tiefofighter"], "he takes the stress", "One more die.", [[Primary] => AttackDice(1)];
    "DT-798", "dt-798", "2e", ["tiefofighter"], "he takes the strain", "One more die.", [[Primary] => AttackDice(1)];
    "Longshot", "longshot", "2e", ["tiefofighter"], "", "One more die at `range 3`.", [[Primary, SaidRangeThree] => AttackDice(1)];
    "Backdraft", "backdraft", "2e", ["tiesffighter"], "his turret fires to the rear", "One more die.", [[Primary] => AttackDice(1)];
    "Blackout", "blackout", "2e", ["tievnsilencer"], "", "Two defence dice fewer when `obstructed`.", [[Obstructed] => DefenceDice(-2)];

    // Galactic Republic and Separatists
    "Ric Olié", "ric olie; ric", "2e", ["nabooroyaln1starfighter"], "he is the faster", "One more die.",
        [[Primary] => AttackDice(1), [AsDefender] => DefenceDice(1)];
    "Wolffe", "wolffe", "2e", ["arc170starfighter"], "he fires forward, with his charge", "Reroll a die, once.",
        [[Primary] => Modify(Attacking, Charge, REROLL_ONE)];
    "Broadside", "broadside", "2e", ["btlbywing"], "his turret fires to the side", "With a turret, a blank becomes an eye.",
        [[Not(&Primary), Not(&SaidOrdnance)] => Modify(Attacking, Free, &[Turn(1, &[Blank], Eye)])];
    "General Grievous", "general grievous; grievous", "2e", ["belbullab22starfighter"], "he is out of the defender's arc", "Reroll two dice.",
        [[Primary, OutOfArc] => Modify(Attacking, Free, REROLL_TWO)];
    "Jango Fett", "jango fett; jango", "2e", ["firesprayclasspatrolcraft"], "his manoeuvre was the easier", "An enemy's eye becomes a blank.", [
        [Primary] => Modify(Hindering, Free, &[Turn(1, &[Eye], Blank)]), [AsDefender] => Modify(Disrupting, Free, &[Turn(1, &[Eye], Blank)])];
    "DBS-404", "dbs-404", "2e", ["hyenaclassdroidbomber"], "", "One more die at `range 1`.", [[SaidRangeOne] => AttackDice(1)];
    "Sun Fac", "sun fac", "2e", ["nantexclassstarfighter"], "the defender is tractored", "One more die; add `tractored` after `vs`.",
        [[Primary] => AttackDice(1)];
    "Chertek", "chertek", "2e", ["nantexclassstarfighter"], "the defender is tractored", "Reroll two dice; add `tractored` after `vs`.",
        [[Primary] => Modify(Attacking, Free, REROLL_TWO)];
};
