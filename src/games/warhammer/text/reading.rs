//! The line in plain words. Rolls are given as they stand after every modifier.

use crate::engine::volley::mortals::piles;
use crate::engine::volley::{Amount, Defence, GivenDice, Pile, Piles, Reroll, RerollKind, Volley, VolleyStage};
use crate::games::warhammer::read::Sheet;
use crate::games::warhammer::rules::{Defender, Target, Weapon};
use crate::games::warhammer::words::{AttackWord, Flag, TargetWord};
use crate::report::Summary;
use crate::report::number::{counted, listed};

/// `victim` is what to call the target.
pub fn attacks_and_target(sheet: &Sheet, victim: &str) -> Summary {
    Summary::new(attacks(sheet), format!(" {}", target(sheet, victim)))
}

/// Each weapon in a few words: "5 × 2 attacks of Bolt rifle on 3+".
pub fn weapons_in_outline(Sheet { words, weapons, armaments, .. }: &Sheet) -> String {
    let mut text = String::new();
    for (place, (attack, armament)) in words.attacks.iter().zip(armaments).enumerate() {
        if place > 0 {
            text += if attack.is_joined { ", plus " } else { ", then " };
        }
        if armament.copies > 1 {
            text += &format!("{} × ", attack.repeat);
        }
        let Some(volley) = armament.volleys.first().map(|versions| &versions[0]) else { continue };
        if !volley.makes_attacks() {
            text += &side_roll_words(volley, &weapons[place]);
            continue;
        }
        text += &volley.given.as_ref().map_or_else(|| attack_words(volley), given_words);
        text.extend(attack.name.as_ref().map(|name| format!(" of {name}")));
        let to_hit = volley.stage(Pile::Attacks).map(|stage| &stage.ways[0]).filter(|way| way.sides() > 1);
        text.extend(to_hit.and_then(|way| way.needed(Pile::Attacks)).map(|lowest| format!(" on {lowest}+")));
    }
    text
}

fn attacks(Sheet { words, weapons, armaments, defender, .. }: &Sheet) -> String {
    let (mut text, fronts) = (String::new(), defender.facings.fronts());
    for (place, (attack, weapon)) in words.attacks.iter().zip(weapons).enumerate() {
        let volleys: Vec<String> =
            armaments[place].volleys.iter().map(|versions| volley_words(&versions[..fronts], weapon)).collect();
        let copies = if armaments[place].copies > 1 { format!("{} × ", attack.repeat) } else { String::new() };
        let modifiers =
            attack.items.iter().filter(|item| changes_a_number(item.meaning)).map(|item| item.spelled.clone());
        let opening = match (place, attack.is_joined) {
            (0, _) => "",
            (_, true) => "Plus ",
            (_, false) => "Then ",
        };
        let name = attack.name.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
        text += &format!("{opening}{name}{copies}{}{}. ", volleys.join(", and "), counting(modifiers));
    }
    text.trim_end().to_owned()
}

fn target(Sheet { words, all_words, weapons, defender, has_command_reroll, .. }: &Sheet, victim: &str) -> String {
    let mut text = String::new();
    // An invulnerable save is a stat, and so is given even where it is never taken.
    let modifiers = all_words.as_ref().unwrap_or(words).target.iter().filter(|item| {
        use TargetWord::*;
        let is_modifier = matches!(
            item.meaning,
            Cover | Stealth | Modifier(..) | HarderIfStronger | LowestRoll(_) | HalfDamage | SetDamage | Own(_)
        );
        (is_modifier && words.target.iter().any(|kept| kept.place == item.place))
            || matches!(item.meaning, Invulnerable | RangedInvulnerable | MeleeInvulnerable | Tied(_))
    });
    if weapons[0].has(Flag::HitsOnly) {
        text += "Only the hits are counted.";
    } else {
        let mut said = Vec::from_iter(modifiers);
        // Each profile has its own copy of a defence that its whole unit is given.
        said.dedup_by(|later, earlier| {
            matches!(later.meaning, TargetWord::Tied(_)) && later.word == earlier.word && !later.is_signed()
        });
        let said = counting(said.into_iter().map(|item| item.spelled.clone()));
        text += &format!("{victim}: {}{said}.", defender_words(defender));
    }
    let reserves = words.target.iter().filter(|item| matches!(item.meaning, TargetWord::Once(_)));
    let reserves = listed(reserves.map(|item| format!("`{}`", item.spelled)));
    if !reserves.is_empty() {
        text += &format!(" The defender has {reserves}.");
    }
    let mut items = words.attacks.iter().flat_map(|attack| &attack.items);
    if let Some(die) = items.find(|item| item.meaning == AttackWord::MiracleDie) {
        text += &format!(" The attacker has `{}`.", die.spelled);
    }
    text + if *has_command_reroll { " One command reroll." } else { "" }
}

/// Whether the word's effect shows only as a different number.
fn changes_a_number(word: AttackWord) -> bool {
    use self::Flag::*;
    use AttackWord::*;
    matches!(word, Modifier(..) | Blast | Cleave | Melta | RapidFire | CriticalWounds | Anti | OverwatchOn)
        || matches!(word, Flag(IgnoresModifiers | IgnoresHitModifiers | IgnoresWoundModifiers | IgnoresSkillModifiers))
        || matches!(word, Flag(Conversion) | CriticalIfHit | EasierIfNeeding(_))
        || matches!(word, Flag(Lance | Heavy | Assault | Indirect | IgnoresCover | Psychic | PlungingFire | Overwatch))
}

fn counting(words: impl Iterator<Item = String>) -> String {
    let words = listed(words);
    if words.is_empty() { words } else { format!("; counting {words}") }
}

/// "4+", or "6s".
fn roll_words(lowest: u32) -> String {
    if lowest == 6 { "6s".to_owned() } else { format!("{lowest}+") }
}

fn amount_words(amount: Amount, one: &str, many: &str) -> String {
    format!("{amount} {}", if amount == Amount::ONE { one } else { many })
}

fn mortals(amount: Amount) -> String {
    amount_words(amount, "mortal wound", "mortal wounds")
}

/// A volley that makes no attacks.
fn side_roll_words(volley: &Volley, weapon: &Weapon) -> String {
    let Some(way) = volley.stage(Pile::MortalTests).map(|test| &test.ways[0]) else {
        return weapon.mortals.map(mortals).unwrap_or_default();
    };
    let dice = volley.start[Pile::MortalTests];
    if let Some(safe) = way.lowest(Piles::is_empty).filter(|_| volley.can_yield(Pile::Unsaved)) {
        let (tests, each) = (counted(dice, "Hazardous test", "Hazardous tests"), volley.damage.bounds().0);
        return format!("{tests}, passed on {safe}+, with {} on one model for a failure", mortals(Amount::fixed(each)));
    }
    if let Some(amounts) = weapon.mortals_by_roll.filter(|amounts| *way.faces == amounts.map(piles)) {
        return format!("one die, for {} mortal wounds by its face", amounts.map(|it| it.to_string()).join("/"));
    }
    let roll = way.needed(Pile::MortalTests).map_or_else(|| "no roll".to_owned(), roll_words);
    match (volley.most_mortals, weapon.extra_mortals) {
        (Some(most), _) => {
            format!("{}, for a mortal wound on each {roll}, {most} at most", counted(dice, "die", "dice"))
        }
        (None, extra) => {
            format!("one die, for {} on {roll}", extra.map(|(amount, _)| mortals(amount)).unwrap_or_default())
        }
    }
}

/// The rolls in turn, or the one that they all are: "3+/4+/none".
fn in_turn(rolls: impl Iterator<Item = Option<u32>>) -> String {
    let rolls: Vec<String> =
        rolls.map(|roll| roll.map_or_else(|| "none".to_owned(), |roll| format!("{roll}+"))).collect();
    if rolls.iter().all(|roll| *roll == rolls[0]) { rolls[0].clone() } else { rolls.join("/") }
}

/// The save of each profile of a mixed unit against the wounds of `pile`.
fn mixed_save_words(defences: &[Defence], pile: Pile) -> String {
    let condition = if pile == Pile::PiercingWounds { " if rending" } else { "" };
    if defences.iter().all(|defence| defence.save(pile).is_none()) {
        return format!("no save{condition}");
    }
    format!("saved on {}{condition}", in_turn(defences.iter().map(|defence| defence.save(pile)?.needed(pile))))
}

/// `versions` are those for each Toughness that the target can come to have.
fn volley_words(versions: &[Volley], weapon: &Weapon) -> String {
    let volley = &versions[0];
    if !volley.makes_attacks() {
        return side_roll_words(volley, weapon);
    }
    let mut parts = vec![volley.given.as_ref().map_or_else(|| attack_words(volley), given_words)];
    let first = volley.given.as_ref().map_or(Pile::AttackDice, |given| given.pile);
    let is_made =
        |stage: &&VolleyStage| stage.pile >= first && (stage.pile < Pile::Hits || !weapon.has(Flag::HitsOnly));
    for stage in volley.stages.iter().filter(is_made) {
        let way = &stage.ways[0];
        let effect = |test: &dyn Fn(&Piles) -> bool, words: String| way.lowest(test).map(|lowest| (lowest, words));
        let (roll, effects) = match (stage.pile, way.needed(stage.pile)) {
            (Pile::Attacks, _) if way.sides() == 1 => ("hitting automatically".to_owned(), Vec::new()),
            (Pile::Attacks, None) => ("unable to hit".to_owned(), Vec::new()),
            (Pile::Attacks, Some(lowest)) => {
                let extra = weapon.extra_hits.map(|(hits, _)| amount_words(hits, "hit", "hits")).unwrap_or_default();
                let sustains = |face: &Piles| face.reaching(Pile::Hits) > 1 || face[Pile::ExtraHitDice] > 0;
                let effects = [
                    effect(&sustains, format!("add {extra}")),
                    effect(&|face| face[Pile::Wounds] > 0, "are lethal".to_owned()),
                    effect(&|face| face[Pile::MortalTests] > 0, "do their damage as mortal wounds".to_owned()),
                ];
                (format!("hitting on {lowest}+"), effects.into())
            }
            (Pile::Hits, _) if way.sides() == 1 => ("wounding automatically".to_owned(), Vec::new()),
            (Pile::Hits, None) => ("unable to wound".to_owned(), Vec::new()),
            (Pile::Hits, Some(lowest)) => {
                let extra = weapon.extra_mortals.map(|(amount, _)| mortals(amount)).unwrap_or_default();
                let effects = [
                    effect(
                        &|face| face.reaching(Pile::Unsaved) > 0,
                        format!(
                            "are devastating{}",
                            if weapon.holds_devastating { ", and held to the end" } else { "" }
                        ),
                    ),
                    effect(&|face| face[Pile::PiercingWounds] > 0, "rend".to_owned()),
                    effect(&|face| face[Pile::Mortal] + face[Pile::MortalDice] > 0, format!("add {extra}")),
                ];
                let rolls = versions.iter().map(|version| version.stage(Pile::Hits)?.ways[0].needed(Pile::Hits));
                let change = if rolls.clone().all(|roll| roll == Some(lowest)) { "" } else { " as models fall" };
                (format!("wounding on {}{change}", in_turn(rolls)), effects.into())
            }
            (pile @ (Pile::Wounds | Pile::PiercingWounds), _) if !volley.defences.is_empty() => {
                (mixed_save_words(&volley.defences, pile), Vec::new())
            }
            (Pile::Wounds, None) => ("no save".to_owned(), Vec::new()),
            (Pile::Wounds, Some(lowest)) => (format!("saved on {lowest}+"), Vec::new()),
            (Pile::PiercingWounds, None) => ("no save if rending".to_owned(), Vec::new()),
            (Pile::PiercingWounds, Some(lowest)) => (format!("on {lowest}+ if rending"), Vec::new()),
            _ => continue,
        };
        parts.push(roll + &aside(stage, effects.into_iter().flatten().collect()));
    }
    parts.extend((!weapon.has(Flag::HitsOnly)).then(|| damage_words(volley, weapon)));
    if volley.is_precise {
        parts.push("at the leader first".to_owned());
    }
    parts.join(", ")
}

/// " (rerolling 1s; 6s are lethal)".
fn aside(stage: &VolleyStage, effects: Vec<(u32, String)>) -> String {
    let rerolls = match stage.ways[0].reroll {
        _ if stage.picks_rerolls => Some("with rerolls"),
        Reroll::Faces(_, RerollKind::Ones) => Some("rerolling 1s"),
        Reroll::Faces(_, RerollKind::Failures) => Some("rerolling failures"),
        Reroll::Faces(_, RerollKind::Fishing) => Some("rerolling all but criticals"),
        Reroll::Never | Reroll::UpTo(_) => None,
    };
    let group = |group: &[(u32, String)]| {
        format!("{} {}", roll_words(group[0].0), listed(group.iter().map(|effect| effect.1.clone())))
    };
    let rerolls = rerolls.into_iter().chain(stage.has_own_reroll.then_some("rerolling one die"));
    let parts: Vec<String> = rerolls.map(str::to_owned).chain(effects.chunk_by(|a, b| a.0 == b.0).map(group)).collect();
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join("; ")) }
}

fn given_words(GivenDice { pile, faces }: &GivenDice) -> String {
    let kind = match pile {
        Pile::Attacks => "hit",
        Pile::Hits => "wound",
        Pile::Wounds => "save",
        _ => "damage",
    };
    format!("{kind} dice that fell as {}", listed(faces.iter().map(u32::to_string)))
}

fn attack_words(volley: &Volley) -> String {
    let rolled = volley.stages.iter().filter(|stage| stage.pile < Pile::Attacks);
    let dice = rolled.clone().map(|stage| {
        let dice = Amount { dice: volley.start[stage.pile], sides: stage.ways[0].sides(), plus: 0 };
        if stage.ways[0].yields(1)[Pile::Attacks] > 1 { format!("twice {dice}") } else { dice.to_string() }
    });
    let fixed = Some(volley.start[Pile::Attacks]).filter(|&fixed| fixed > 0).map(|fixed| fixed.to_string());
    let number = dice.chain(fixed).collect::<Vec<_>>().join("+");
    let rerolls: String = rolled.map(|stage| aside(stage, Vec::new())).collect();
    format!("{number} {}{rerolls}", if number == "1" { "attack" } else { "attacks" })
}

fn damage_words(volley: &Volley, weapon: &Weapon) -> String {
    let (damage, (least, most)) = (&volley.damage, volley.damage.bounds());
    let Some(amount) = weapon.damage.filter(|_| damage.dice > 0) else { return format!("{least} damage each") };
    let asides = [
        (damage.keeps_highest, "the higher of two".to_owned()),
        (damage.picks_rerolls, "with rerolls".to_owned()),
        (damage.rerolls == [Reroll::UpTo(1)], "rerolling 1s".to_owned()),
        (damage.has_own_reroll, "rerolling one die".to_owned()),
        (amount.range() != (least..=most), format!("{least} to {most} after modifiers")),
    ];
    let asides: Vec<String> = asides.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect();
    format!(
        "{amount} damage each{}",
        if asides.is_empty() { String::new() } else { format!(" ({})", asides.join("; ")) }
    )
}

pub fn defender_words(Defender { unit, profiles, .. }: &Defender) -> String {
    let Some(mixed) = unit.mixed() else { return profile_words(&profiles[0], unit.models()) };
    let mut text = String::new();
    for (place, (profile, target)) in mixed.profiles().zip(profiles).enumerate() {
        if place > 0 {
            text += if place < mixed.troops.len() { ", plus " } else { ", led by " };
        }
        text += &profile_words(target, Some(profile.models));
    }
    text
}

fn profile_words(target: &Target, models: Option<u32>) -> String {
    let mut parts = vec![match (target.wounds.map(|wounds| counted(wounds, "wound", "wounds")), models) {
        (None, _) => "no limit of wounds, so nothing is wasted".to_owned(),
        (Some(wounds), None) => format!("any number of models of {wounds}"),
        (Some(wounds), Some(models)) => format!("{} of {wounds}", counted(models, "model", "models")),
    }];
    let left = target.wounds.filter(|_| target.lost > 0).map(|wounds| wounds - target.lost);
    parts.extend(left.map(|left| format!("{}with {left} left", if models == Some(1) { "" } else { "one " })));
    parts.extend(target.feel_no_pain.map(|roll| format!("Feel No Pain {roll}+")));
    let mortal = target.mortal_feel_no_pain.filter(|&roll| Some(roll) != target.feel_no_pain);
    parts.extend(mortal.map(|roll| format!("Feel No Pain {roll}+ against mortal wounds")));
    parts.extend(target.psychic_feel_no_pain.map(|roll| format!("Feel No Pain {roll}+ against Psychic attacks")));
    parts.join(", ")
}
