//! The spellings and help of the words that describe a weapon and how it is used.

use super::meanings::{AttackWord, Effect, Flag, Keyword, On};
use crate::engine::volley::{Characteristic, FightWord, Rolls, Which, spelling};
use crate::line::{Row, Terms, Vocabulary, word};

pub const MIRACLE_DIE: &str = "miracle die {n=6}; miracle [die|dice] [of|showing] [a] {n}";

pub fn vocabulary() -> Vocabulary<AttackWord> {
    let fights = FightWord::rows(AttackWord::Fight).into();
    let words = [stats(), modifiers(), rerolls(), abilities(), triggers(), circumstances(), fights, inert()];
    Vocabulary::new("Weapon", vec![Terms::of::<Keyword>()], words.into_iter().flatten()).separated_by(&["/"])
}

fn stats() -> Vec<Row<AttackWord>> {
    use AttackWord::*;
    vec![
        word(
            Attacks,
            "{roll=10} attack~attacks; {roll} shots; A|attacks|shots {roll}",
            "Also `A10`, `A2D6` or `d3+1 attacks`.",
        ),
        word(BallisticSkill, "BS{n=3}+; BS|ballistic_skill {n} [+]", "The skill of a ranged weapon."),
        word(
            WeaponSkill,
            "WS{n=3}+; WS|weapon_skill {n} [+]",
            "The skill of a melee weapon, which cover does not affect.",
        ),
        word(Hit, spelling::to_hit(), "The roll to hit, before modifiers."),
        word(Strength, "S{n=4}; strength|str {n}", "Strength, set against the target's `T`."),
        word(Wound, spelling::to_wound(), "The roll to wound, in place of `S` and `T`."),
        word(Ap, "AP-{n=1}; AP {n}; -{n} AP; armour_penetration [-] {n}", "Armour penetration; `AP 1` is the same."),
        word(
            Damage,
            "damage {roll=d3}; dmg {roll}; {roll} damage|dmg; D {dice}",
            "Also `D2` or `D6+2`; 1 if left out. For `D3` write `damage 3` or `damage d3`.",
        ),
        // A word needs a spelling with `{roll}` to be written back; `Damage` wins where both fit.
        word(BareDamage, "damage {roll=2}; {dice}", ""),
    ]
}

fn modifiers() -> Vec<Row<AttackWord>> {
    let modifier = |characteristic: Characteristic, direction, help| {
        characteristic.modifier(direction, AttackWord::Modifier, help)
    };
    vec![
        modifier(Characteristic::Hit, 1, "Also `-1 to hit`. The total counts as 1 at most, except in `8e`."),
        modifier(Characteristic::Wound, 1, "Also `-1 to wound`, with the same cap."),
        word(
            AttackWord::EasierIfNeeding(5),
            "+{n=1} to wound if weaker",
            "Only if its `S` is below the target's `T`; also `+1 to wound if not stronger`.",
        ),
        word(AttackWord::EasierIfNeeding(4), "+{n=1} to wound if not stronger", ""),
        modifier(Characteristic::Skill, 1, "Improves BS or WS, outside the cap; also `-1 BS`."),
        modifier(Characteristic::Ap, 1, "One more AP. Likewise `+1 attack`, `+1 strength` and `+1 damage`."),
        word(AttackWord::Modifier(Characteristic::Ap, 1), "+{n=1} AP; AP+{n}; [{n}] extra|more AP; one more AP", ""),
        modifier(Characteristic::Attacks, 1, ""),
        modifier(Characteristic::Strength, 1, ""),
        modifier(Characteristic::Damage, 1, ""),
        modifier(Characteristic::Hit, -1, ""),
        modifier(Characteristic::Wound, -1, ""),
        modifier(Characteristic::Skill, -1, ""),
        modifier(Characteristic::Attacks, -1, ""),
        modifier(Characteristic::Strength, -1, ""),
    ]
}

fn rerolls() -> Vec<Row<AttackWord>> {
    use AttackWord::*;
    let mut words = spelling::rerolls(Reroll);
    words.push(word(RerollOnes, "reroll|rr 1s|ones", ""));
    let help = "One die of this weapon, picked after they are rolled; also `reroll one wound` and `reroll one damage`.";
    words.extend(spelling::single_rerolls(RerollOne, help));
    words.extend([
        word(RerollOne(Rolls::Damage), "reroll one damage; reroll|rr one|1|a|a_single damage [roll|die]", ""),
        word(
            Reroll(Rolls::Attacks, Which::Any),
            "reroll attacks|shots|number_of_attacks",
            "Reroll a low number of attacks.",
        ),
        word(Reroll(Rolls::Damage, Which::Any), "reroll damage [rolls]", "Reroll low damage; also `reroll damage 1s`."),
        word(Reroll(Rolls::Damage, Which::Ones), "reroll damage 1s|ones|rolls_of_1", ""),
        word(CommandReroll, "command|cp|command_point reroll", "One die in the whole line, at the best moment."),
        word(MiracleDie, MIRACLE_DIE, "Once in the line, in place of a hit, wound or damage die before it is rolled."),
        word(
            Rolled(Rolls::Hits),
            "hit rolls {n/=2/3/6}; rolled {n/} to|for hit|hits; hits rolled {n/}; hit roll|dice [of] {n/}",
            "The dice as they fell, to ask what to reroll; also `wound rolls` and `damage rolls`.",
        ),
        word(
            Rolled(Rolls::Wounds),
            "wound rolls {n/=1/4/5}; rolled {n/} to|for wound|wounds; wounds rolled {n/}; wound roll|dice [of] {n/}",
            "",
        ),
        word(
            Rolled(Rolls::Damage),
            "damage rolls {n/=1/3}; rolled {n/} for damage; damage rolled {n/}; damage roll|dice [of] {n/}",
            "",
        ),
    ]);
    words
}

fn abilities() -> Vec<Row<AttackWord>> {
    use self::Flag::*;
    use AttackWord::*;
    vec![
        word(
            SustainedHits,
            "sustained hits {roll=1} [{keyword/}]; sustained|sus [hits] [{roll}]",
            "A critical hit scores more hits; also `sustained hits d3`.",
        ),
        word(
            Flag(LethalHits),
            "lethal hits [{keyword/}]; lethal",
            "A critical hit wounds with no roll. In `11e`, only if that is better.",
        ),
        word(
            Flag(DevastatingWounds),
            "devastating wounds [{keyword/}]; devastating|dev [wounds]",
            "A critical wound allows no save. It does not carry over.",
        ),
        word(
            CriticalHits,
            "critical hits {n=5}+; critical|crit [hits] [on] {n} +|s; {n}+ crits|critical_hits",
            "The natural roll that is a critical hit.",
        ),
        word(CriticalIfHit, "critical hits {n=5}+ if they hit", "The same, but a roll that misses stays a miss."),
        word(
            Anti,
            "anti-{keyword/=infantry} {n=4}+; anti {n}+; anti|anti- [{keyword/}] {n} [+]",
            "The natural roll that is a critical wound; also `anti 4+`.",
        ),
        word(CriticalWounds, "critical wounds {n=5}+; critical|crit wounds [on] {n} +|s", ""),
        word(
            Flag(MortalCriticals),
            "mortal wounds on critical hits; mortal_wounds|mortals|mw on critical_hits|crit_hits|crits_to_hit|6s_to_hit",
            "A critical hit does its damage as mortal wounds, which carry over, and does not roll to wound.",
        ),
        word(Flag(TwinLinked), "twin-linked; twin|tl", "As `reroll wounds`."),
        word(Flag(Torrent), "torrent; auto hit; hits automatically; BS|hit N/A", "Hits with no roll."),
        word(Flag(AutoWound), "auto wound; wounds automatically", "Every hit wounds with no roll."),
        word(Flag(HitsOnly), "hits only", "Counts the hits, for a line with no target."),
        word(MinimumDamage, "minimum damage {n=3}; min damage|dmg {n}", "A lower damage roll counts as this."),
        word(Blast, "blast [{n}]", "One more attack for every five `models`; in `11e` also `blast 2`."),
        word(Cleave, "cleave {n=1}; cleave", "Blast for melee, in `11e`."),
        word(
            RapidFire,
            "rapid fire {roll=1}; rapid fire; rf {roll}",
            "More attacks within half range; in `8e`, twice as many.",
        ),
        word(Melta, "melta {n=2}; melta", "More damage within half range; in `8e`, the higher of two dice."),
        word(Flag(Lance), "lance", "+1 to wound after a charge."),
        word(Flag(Heavy), "heavy", "+1 to hit when stationary; in `8e`, -1 after moving."),
        word(Flag(Assault), "assault", "In `8e`, -1 to hit after advancing."),
        word(Flag(Indirect), "indirect [fire]", "Fired at a target that is out of sight."),
        word(Flag(IgnoresCover), "ignores|ignoring cover", "The target gets nothing from cover."),
        word(
            Flag(IgnoresModifiers),
            "ignore modifiers; ignore|ignores|ignoring [all|any] [negative] modifiers|mods|penalties",
            "Drops penalties to skill and to hit and wound rolls, and so cover in `11e`. Bonuses stay.",
        ),
        word(
            Flag(IgnoresHitModifiers),
            ignoring("hit"),
            "Only those to the roll; also `ignore wound modifiers` and `ignore skill modifiers`.",
        ),
        word(Flag(IgnoresWoundModifiers), ignoring("wound"), ""),
        word(Flag(IgnoresSkillModifiers), "ignore skill modifiers; ignore|ignores BS|WS modifiers", ""),
        word(Flag(Conversion), "conversion", "A natural 4 or more that hits is a critical hit."),
        word(Flag(Precision), "precision", "Its attacks go to the Character after `led by`, until that dies."),
        word(Flag(Psychic), "psychic", "In `11e`, ignores every penalty to hit."),
    ]
}

fn ignoring(roll: &str) -> String {
    let (ignore, modifiers) = ("ignore|ignores|ignoring [all|any] [negative]", "modifiers|mods|penalties");
    format!("ignore {roll} modifiers; {ignore} [to] {roll} [roll] {modifiers}; {ignore} {modifiers} to {roll} [rolls]")
}

fn triggers() -> Vec<Row<AttackWord>> {
    use AttackWord::*;
    let effects = [
        (
            Effect::ExtraHits,
            "hit",
            "{roll=1} extra hit~hits",
            "More hits on a natural roll. In `8e`, `on 6+` counts modifiers.",
        ),
        (
            Effect::MortalWounds,
            "wound",
            "{roll=1} mortal wound~wounds",
            "Extra, on a wound roll or `on critical wounds`. With no weapon, on one die.",
        ),
        (Effect::Ap, "wound", "AP-{n=3}", "The AP of those wound rolls."),
    ];
    let mut words = vec![
        word(
            MortalWounds,
            "{roll=d3} mortal wound~wounds; {roll} mortals|mw; mortal_wounds|mortals {roll}",
            "No roll to hit, wound or save, and they carry over to the next model.",
        ),
        word(
            MortalsByRoll,
            "mortal wounds by roll {roll/=0/d3/d3/d3/d3/3}",
            "One die, with the mortal wounds for each face from 1 to 6.",
        ),
        word(
            TankShock,
            "tank shock {n=9}; tank shock [at|with] T|toughness {n}; tank shock [with] {n} dice; T {n} tank shock",
            "That many dice, the vehicle's Toughness: a mortal wound for each 5+, and 6 at most.",
        ),
        word(
            HazardousTests,
            "{n=3} hazardous test~tests; hazardous test|check|roll; {n} hazardous|hazard checks|rolls; {n} hazard tests",
            "The target is the unit that takes them. `for 1+` asks whether any fails.",
        ),
        word(MoreApOnCriticals, "+{n=1} AP on critical wounds; +{n} AP on crits", "More AP for those wound rolls."),
        word(Triggered(Effect::ExtraHits, On::Natural), "exploding {n=6}s", ""),
    ];
    for (effect, roll, name, help) in effects {
        let short = match effect {
            Effect::ExtraHits => "extra hit",
            Effect::MortalWounds => "[{roll}] mortal|mortal_wound|mw",
            Effect::Ap => name,
        };
        let spellings = |endings: &[String]| {
            let each = endings.iter().flat_map(|ending| [format!("{name} {ending}"), format!("{short} {ending}")]);
            each.collect::<Vec<_>>().join("; ")
        };
        let natural = [format!("on {{n=6}}s [to_{roll}]"), "on unmodified|natural {n} [+]".to_owned()];
        words.extend([
            word(Triggered(effect, On::Natural), spellings(&natural), help),
            word(Triggered(effect, On::Roll), spellings(&[format!("on {{n=6}}+ [to_{roll}]")]), ""),
            word(Triggered(effect, On::Criticals), spellings(&[format!("on|per critical_{roll}s|crits")]), ""),
        ]);
    }
    words
}

fn circumstances() -> Vec<Row<AttackWord>> {
    use Flag::*;
    let words = [
        (
            Overwatch,
            "overwatch; snap shooting|shot; fire overwatch",
            "Only a natural 6 hits; in `11e`, with no rerolls.",
        ),
        (PlungingFire, "plunging fire; plunging", "In `11e`, improves BS by 1."),
        (Melee, "melee; range melee", "As `WS` implies: cover and Stealth do nothing."),
        (HalfRange, "[within|at|in] half range", ""),
        (
            LongRange,
            "long|full range; over|beyond|outside half range",
            "Turns Rapid Fire and Melta off; `half range` is assumed.",
        ),
        (Moved, "moved; moving", "Says whether Heavy applies, as do `stationary` and `advanced`."),
        (Stationary, "stationary; remained stationary; stayed|stood still; did not move", ""),
        (Advanced, "advanced", ""),
        (Charged, "charged; charging; on the charge", ""),
        (DidNotCharge, "did not charge; no charge; not charging", "Turns Lance off; `charged` is assumed."),
        (Spotted, "spotted; spotter", "In `11e`, stationary Indirect fire can hit on a natural 4 or more."),
        (Visible, "visible; in sight", "Turns Indirect off."),
    ];
    let mut words = Vec::from(words.map(|(flag, spellings, help)| word(AttackWord::Flag(flag), spellings, help)));
    let spellings = "overwatch {n=5}+; overwatch [hits|hitting] on {n} +|s";
    words.insert(1, word(AttackWord::OverwatchOn, spellings, "That natural roll hits too. Only a 6 is critical."));
    words
}

fn inert() -> Vec<Row<AttackWord>> {
    let others = ["hazardous", "close-quarters", "extra attacks", "one shot", "range {n=24} [\"]; {n}\""];
    let help = "Read and noted, as are Hazardous, Extra Attacks, One Shot and a range.";
    let others = others.map(|spellings| word(AttackWord::Inert, spellings, ""));
    [word(AttackWord::Inert, "pistol", help), word(AttackWord::Edition, "{n=9}e; {n}th [edition]", "")]
        .into_iter()
        .chain(others)
        .collect()
}
