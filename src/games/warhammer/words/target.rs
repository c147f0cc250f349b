//! The words that describe the unit under attack.

use super::attack::MIRACLE_DIE;
use super::meanings::{Keyword, TargetWord};
use crate::engine::volley::{self, Characteristic, Which};
use crate::line::{Row, Terms, Vocabulary, word};

pub fn vocabulary() -> Vocabulary<TargetWord> {
    use TargetWord::*;
    let modifier = |characteristic: Characteristic, direction, help| characteristic.modifier(direction, Modifier, help);
    let (invulnerable, fnp) = ("invuln|invulnerable|invul|inv|insv", "fnp|feel_no_pain");
    let limited_to = |attacks| {
        format!(
            "invuln {{n=5}}+ on {attacks}; {invulnerable} [save] {{n}} +|++ on {attacks} [attacks]; {{n}}++ on {attacks} [attacks]"
        )
    };
    let words = [
        word(Toughness, "T{n=4}; toughness {n}", "Toughness."),
        word(
            Save,
            "Sv{n=3}+; Sv|save|armour|armour_save|save_on|saving_on {n} [+]; {n}+ [save|sv|armour|armour_save]",
            "The armour save; also `save 3+`. None if left out.",
        ),
        word(NoSave, "no save", ""),
        word(
            Invulnerable,
            format!("{{n=4}}++; Sv {{n}}++; {invulnerable} [save] {{n}} [+|++]; {{n}} +|++ {invulnerable} [save]"),
            "An invulnerable save; also `invuln 4+`.",
        ),
        word(RangedInvulnerable, limited_to("ranged|shooting"), "Only against shooting; also `invuln 4+ on melee`."),
        word(MeleeInvulnerable, limited_to("melee"), ""),
        word(FeelNoPain, format!("{{n=5}}+++; {fnp} {{n}} [+|+++]; {{n}} +|+++ {fnp}"), "Feel No Pain; also `fnp 5+`."),
        word(
            MortalFeelNoPain,
            format!(
                "fnp {{n=4}}+ on mortals; {fnp} {{n}}+ [on] mortal [wounds]; {{n}}+++ [on] mortal [wounds]; mortal fnp {{n}}+"
            ),
            "Only for mortal wounds, Devastating Wounds included.",
        ),
        word(
            PsychicFeelNoPain,
            format!("fnp {{n=4}}+ on psychic; {fnp} {{n}}+ on psychic [attacks]; {{n}}+++ on psychic [attacks]"),
            "Only against weapons that have `psychic`.",
        ),
        word(Wounds, "W{n=2}; wounds {n}; {n} wounds [each]", "Each model's wounds. Without it, no damage is wasted."),
        word(
            Models,
            "{n=5} model~models; models {n}; unit of {n}; x{n}",
            "The size of the unit; as many as needed if left out.",
        ),
        word(
            WoundsLeft,
            "{n=1} wound~wounds left; {n} [wounds] left|remaining; wounds left|remaining {n}",
            "One model starts wounded; also `2 wounds lost`.",
        ),
        word(
            WoundsLost,
            "{n=2} wound~wounds lost; {n} wounds|damage taken; wounded [by] {n}; lost|taken {n} wounds",
            "",
        ),
        word(
            Cover,
            "cover; in|benefit_of cover",
            "Against shooting: BS worse by 1 in `11e`, otherwise +1 to the armour save.",
        ),
        word(Stealth, "stealth", "Against shooting: cover in `11e`, -1 to hit in `10e`."),
        modifier(Characteristic::Hit, -1, "For every weapon; also `-1 to wound` and `+1 toughness`."),
        modifier(Characteristic::Wound, -1, ""),
        word(
            HarderIfStronger,
            "-{n=1} to wound if stronger; -{n} [to] wound if|when|against stronger [weapons|attacks]; \
             -{n} [to] wound if|when S|strength >|exceeds|beats T|toughness; \
             -{n} [to] wound if|when S|strength [is] higher|greater [than_T|than_toughness]",
            "Only for weapons whose `S` is above its `T`.",
        ),
        modifier(Characteristic::Hit, 1, ""),
        modifier(Characteristic::Wound, 1, ""),
        modifier(Characteristic::Toughness, 1, ""),
        modifier(Characteristic::Toughness, -1, ""),
        modifier(Characteristic::Save, 1, "Changes the armour save; also `-1 to save`."),
        modifier(Characteristic::Save, -1, ""),
        modifier(Characteristic::Ap, -1, "Each attack has that much less AP; also `armour of contempt`."),
        word(Modifier(Characteristic::Ap, -1), "armour of contempt; aoc", ""),
        modifier(Characteristic::Damage, -1, "Each attack does that much less, but at least 1."),
        word(
            Modifier(Characteristic::Damage, -1),
            "-{n=1} damage; damage -{n}; damage reduction|reduced_by {n}; reduce damage [by] {n}",
            "",
        ),
        word(
            LowestRoll(Characteristic::Wound),
            "only wounded on {n=4}+; only wounded on {n} [s]; wounded only on {n} +|s",
            "Lower natural rolls fail, whatever else holds; also `only hit on 4+`.",
        ),
        word(LowestRoll(Characteristic::Hit), "only hit on {n=4}+; only hit on {n} [s]; hit only on {n} +|s", ""),
        word(HalfDamage, "half|halve|halved damage; damage halved", "Rounded up."),
        word(SetDamage, "damage set to {n=1}; set damage to {n}", "Replaces the weapon's damage; Melta still adds."),
        word(
            RerollSaves(Which::Ones),
            "reroll save 1s|ones|rolls_of_1; reroll 1s to save",
            "Also `reroll failed saves`.",
        ),
        word(RerollSaves(Which::Failures), "reroll failed saves; reroll saves", ""),
        word(
            Once(volley::Once::LastSaveReroll),
            "command reroll; cp|command_point reroll",
            "The defender rerolls one save in the whole line, at the best moment.",
        ),
        word(
            Once(volley::Once::SaveReroll),
            "reroll one save; reroll|rr one|1|a|a_single [failed] save [roll]",
            "The same from an ability, so a unit can have both.",
        ),
        word(Once(volley::Once::DefenderDie), MIRACLE_DIE, "Once, in place of a save that is about to be rolled."),
        word(
            Once(volley::Once::FirstFailedSave),
            to_zero("first failed save", "[the] first|1st failed save"),
            "The first failed save in the line does no damage. Devastating Wounds roll none.",
        ),
        word(
            Once(volley::Once::FailedSave),
            to_zero("one failed save", "one|1|a failed save"),
            "The same for one that the defender picks, before its damage is rolled.",
        ),
        word(
            Once(volley::Once::Attack),
            to_zero("one attack", "one|1|an attack"),
            "One attack that the defender picks does no damage. In `10e`, it picks before the save.",
        ),
        word(
            RolledSaves,
            "save rolls {n/=1/3/5}; rolled {n/} to|for save|saves; saves rolled {n/}; save roll|dice [of] {n/}",
            "The first weapon's saves, as they fell.",
        ),
        word(Keyword, "{keyword=vehicle}", "Once any keyword is given, Anti needs its own among them."),
        word(Plus, "plus", "Starts another profile of the unit. Before `vs`, it starts another weapon."),
        word(
            LedBy,
            "led|lead by; leader; attached [leader|character]",
            "Starts the profile of a Character, who takes wounds last.",
        ),
        word(Inert, "M{n=6} [\"]", ""),
        word(Inert, "Ld{n=6}+; Ld {n}", ""),
        word(Inert, "OC{n=1}", ""),
    ];
    let terms = vec![Terms::of::<self::Keyword>(), Terms::of::<volley::Tie>()];
    Vocabulary::new("Target, after `vs`", terms, words.into_iter().chain(own_defences()).chain(tied_defences()))
        .separated_by(&["/"])
}

/// Those that work once an attack has gone to a model, each with its spelling.
const ON_ALLOCATION: [(&TargetWord, &str); 4] = [
    (&TargetWord::Modifier(Characteristic::Damage, -1), "-{n=1} damage"),
    (&TargetWord::HalfDamage, "half damage"),
    (&TargetWord::Modifier(Characteristic::Ap, -1), "-{n=1} AP"),
    (&TargetWord::Modifier(Characteristic::Save, 1), "+{n=1} to save"),
];

fn own_defences() -> impl Iterator<Item = Row<TargetWord>> {
    let helps = ["For one profile alone; also with `half damage`, `-1 AP` and `+1 to save`.", "", "", ""];
    let row = |((defence, spelling), help)| word(TargetWord::Own(defence), format!("{spelling} when allocated"), help);
    ON_ALLOCATION.into_iter().zip(helps).map(row)
}

/// The defences that a leader and its bodyguard give each other.
fn tied_defences() -> impl Iterator<Item = Row<TargetWord>> {
    use Characteristic::{Hit, Toughness, Wound};
    use TargetWord::*;
    let defences: [(&TargetWord, &str); 12] = [
        (&FeelNoPain, "{n=5}+++"),
        (&MortalFeelNoPain, "fnp {n=4}+ on mortals"),
        (&PsychicFeelNoPain, "fnp {n=4}+ on psychic"),
        (&Invulnerable, "{n=4}++"),
        (&RangedInvulnerable, "invuln {n=5}+ on ranged"),
        (&MeleeInvulnerable, "invuln {n=5}+ on melee"),
        (&Cover, "cover"),
        (&Stealth, "stealth"),
        (&Modifier(Hit, -1), "-{n=1} to hit"),
        (&Modifier(Wound, -1), "-{n=1} to wound"),
        (&HarderIfStronger, "-{n=1} to wound if stronger"),
        (&Modifier(Toughness, 1), "+{n=1} toughness"),
    ];
    defences.into_iter().chain(ON_ALLOCATION).map(|(defence, spelling)| {
        let help = "A defence that ends with the bodyguard or the Character; also `while guarded` and `while led`.";
        let help = if *defence == FeelNoPain { help } else { "" };
        word(TargetWord::Tied(defence), format!("{spelling} while {{tie=attached}}"), help)
    })
}

/// `spellings` are those of the attack that is `canonical`.
fn to_zero(canonical: &str, spellings: &str) -> String {
    format!(
        "{canonical} to 0; {spellings} [damage] [set] to 0|zero [damage]; {spellings} does|is 0|zero|no damage; \
         blank|blanks|ignore|ignores|negate|negates {spellings}"
    )
}
