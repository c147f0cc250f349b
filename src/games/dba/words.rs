//! DBA's words. Both sides take the same ones.

use std::sync::LazyLock;

use super::data::fighter::Mark::{self, *};
use super::data::fighter::Troop::{self, *};
use super::data::{v2, v3};
use super::rules::{Event, Margin};
use super::talk::{self, idioms};
use crate::line::{Grammar, Vocabulary, rows, survival_word, word};

/// A troop type, with what a name or a code says beyond the type.
pub type Element = (Troop, &'static [Mark]);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Melee,
    Shoots,
    IsShotAt,
    Reply,
    NoReply,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SideWord {
    Element(Element),
    Number,
    Factor,
    /// With its sign.
    Modifier(i64),
    ExtraDice,
    RerollOnes,
    MinimumRoll,
    /// A mark on this side, so many times unless the word has a number.
    Own(Mark, u32),
    Enemy(Mark, u32),
    Both(Mark),
    /// A mark on the one side or the other, wherever it is typed.
    Attackers(Mark),
    Targets(Mark),
    /// Further shooters or assaulters; the number is how many of those typed are not further ones.
    Helpers(u32),
    Stance(Stance),
    UntilDecided,
}

/// A word after `for`. What winning and losing mean depends on `until decided`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Win,
    Lose,
    Survive,
    TargetSurvives,
    Event(Event),
    UntilDecided,
}

const TYPES: &[(Element, &str)] = &[
    ((Elephants, &[]), "elephants; El"),
    ((Knights, &[]), "knights; Kn"),
    ((Cavalry, &[]), "cavalry; Cv; cav"),
    ((LightHorse, &[]), "light horse; LH"),
    ((ScythedChariots, &[]), "scythed chariots; SCh"),
    ((Camelry, &[Camels]), "camelry; Cm; camels"),
    ((Blades, &[]), "blades; Bd"),
    ((Spears, &[]), "spears; Sp; spearmen"),
    ((Pikes, &[]), "pikes; Pk; pikemen"),
    ((Auxilia, &[]), "auxilia; Ax; aux|auxiliaries"),
    ((Warband, &[]), "warband; Wb"),
    ((Hordes, &[]), "hordes; Hd"),
    ((Bows, &[]), "bows; Bw; bowmen|archers"),
    ((Psiloi, &[Fast]), "psiloi; Ps; skirmishers"),
    ((WarWagons, &[]), "war wagons; WWg; wagons"),
    ((Artillery, &[]), "artillery; Art"),
    ((Civilians, &[Fast]), "camp followers; CF"),
];

const VARIANTS: &[(Element, &str, &str)] = &[
    ((Civilians, &[Fast]), "denizens; civilians", "As camp followers."),
    ((Knights, &[]), "heavy chariots; HCh", "HCh: as knights."),
    ((Cavalry, &[]), "light chariots; LCh", "LCh: as cavalry."),
    ((LightHorse, &[Camels]), "light camels; LCm|2Cm|light_camelry", "LCm: as light horse."),
    ((Bows, &[HeavyBows]), "longbows; Lb; longbowmen", "Lb: bows that in 3.0 destroy knights or camelry on a tie."),
    ((Bows, &[HeavyBows]), "crossbows; Cb; crossbowmen", "Cb: as longbows."),
    ((Blades, &[Fast]), "3Bd", "An army list's code, such as `4Kn`, `8Sp` or `5Hd`, gives the type and its kind."),
];

/// A troop type and one of its codes in the army lists.
type Code = (Troop, &'static str);

const CODES: &[(&[Mark], &[Code])] = &[
    (&[], &[(Cavalry, "3Cv"), (LightHorse, "2LH")]),
    (&[Lancers], &[(Knights, "3Kn")]),
    (&[Cataphracts], &[(Knights, "4Kn; cataphracts")]),
    (&[Camels], &[(Camelry, "3Cm")]),
    (&[DoubleElement], &[(Knights, "6Kn"), (Cavalry, "6Cv")]),
    (&[Fast], &[(Pikes, "3Pk"), (Auxilia, "3Ax"), (Warband, "3Wb"), (Bows, "3Bw"), (Hordes, "5Hd"), (Psiloi, "2Ps")]),
    (&[Solid], &[(Blades, "4Bd"), (Pikes, "4Pk"), (Auxilia, "4Ax"), (Warband, "4Wb"), (Bows, "4Bw"), (Hordes, "7Hd")]),
    (&[Solid], &[(Spears, "3Sp"), (Spears, "4Sp"), (Warband, "5Wb")]),
    (&[Fast, DoubleElement], &[(Blades, "6Bd")]),
    (&[Solid, DoubleElement], &[(Spears, "8Sp"), (Bows, "8Bw")]),
    (&[Fast, HeavyBows], &[(Bows, "3Lb"), (Bows, "3Cb")]),
    (&[Solid, HeavyBows], &[(Bows, "4Lb"), (Bows, "4Cb")]),
    (&[Solid, HeavyBows, DoubleElement], &[(Bows, "8Lb"), (Bows, "8Cb")]),
];

const UNTIL_DECIDED: &str =
    "until decided; until destroyed|dead|decisive|resolved|a_decision; to|until the death|finish|end";

#[rustfmt::skip]
const SITUATIONS: &[(SideWord, &str, &str)] = {
    use SideWord::{Both, Enemy, Helpers, Modifier, Own};
    &[
        (SideWord::Number, "{n=4}", "A bare factor, with no troop type; it counts as foot."),
        (SideWord::Element((AnyMounted, &[])), "mounted", "Makes a bare factor mounted."),
        (SideWord::Element((AnyFoot, &[])), "foot; infantry", ""),
        (SideWord::Factor, "factor {n=4}; combat factor {n}", "Replaces a troop type's own factor."),
        (Modifier(1), "+{n=1}", "Any other modifier; also `-1`."),
        (Modifier(-1), "-{n=1}", ""),
        (SideWord::ExtraDice, "+{n=1} die~dice; [{n}] extra die|dice", "For a house rule, as are the next two: the highest die counts."),
        (SideWord::RerollOnes, "reroll 1s; reroll ones", "Once each."),
        (SideWord::MinimumRoll, "minimum roll {n=2}; minimum|min [roll] {n}", "A lower die counts as that."),
        (Own(General, 1), "general; [a|the] general|gen|cinc|c_in_c", "+1 in close combat or when shot at."),
        (Own(Overlapped, 1), "overlapped; {n} overlap~overlaps; [an|one|single] overlap; overlapped once; overlapped x {n}", "This side is overlapped: -1, or -2 for `2 overlaps`."),
        (Own(Overlapped, 2), "overlapped twice; double|doubly|twice|two overlapped|overlap; overlapped on both flanks|sides", ""),
        (Enemy(Overlapped, 1), "overlapping", "The other side is overlapped."),
        (Own(Flanked, 1), "flanked; [hard] flanked|flank_contact; {n} flank contact~contacts; hit|contacted in|on [the] flank", "An enemy's front touches its flank: -1, and it cannot recoil."),
        (Enemy(Flanked, 1), "flanking", ""),
        (Own(RearContact, 1), "rear contact; hit|contacted in|on [the] rear", "The same, from behind."),
        (Own(Blocked, 1), "recoil blocked; blocked [recoil]; no|cannot|can't|unable_to|no_room_to recoil", "A recoil destroys it."),
        (Own(RearSupport, 1), "rear support; [rear] supported; support; second|2nd|rear rank; two|2|double ranks|ranked|deep", "A second rank, where the edition gives it a bonus."),
        (Own(SideSupport, 1), "side support; side|flank support|supported", "3.0: +1 for spears or solid bows against foot."),
        (Own(PsiloiSupport, 1), "psiloi support; psiloi|Ps support|supported|backed|behind|rear_support; supported|backed by psiloi|Ps", "2.2: +1 for spears, blades or auxilia against mounted or warband."),
        (Own(DoubleElement, 1), "double element; double based", "3.0: +1 against foot."),
        (Own(Fast, 1), "fast", "3.0: fast foot; foot are otherwise `solid`."),
        (Own(Solid, 1), "solid", ""),
        (Own(Uphill, 1), "uphill; on [a] hill", "+1 in close combat; `downhill` gives it to the other side."),
        (Enemy(Uphill, 1), "downhill", ""),
        (Own(RiverBank, 1), "river bank; [defending|holding|on] [a] river_bank|bank", "+1 in close combat, but not as well as `uphill`."),
        (Own(BadGoing, 1), "bad going; [in] bad_going|BG|woods|marsh", "This side is in bad going; also `both in bad going`."),
        (Both(BadGoing), "both in bad going; both bad going", ""),
        (Own(RoughGoing, 1), "rough going; [in] rough [going]", "3.0: no penalty, but not good going. In 2.2 it is bad going."),
        (Both(RoughGoing), "both in rough going; both rough going", ""),
        (Own(GoodGoing, 1), "good going; [in] good_going|GG", ""),
        (Own(Dunes, 1), "dunes; [in] [an] dunes|oasis", "Good going for camels and bad for the rest; also `oasis`."),
        (Own(Charging, 1), "charging; charged|charges; moved into contact", "2.2: knights that moved into bows this bound die if beaten."),
        (SideWord::Attackers(QuickKill), "quick kill; [a] quick_kill|qk", "With bare factors: the attacker destroys a target that it beats."),
        (SideWord::Targets(QuickKill), "quick killed", "The same, for the target against the attacker."),
        (Own(Camp, 1), "in camp; [in|defending] [a] camp", "Defends its camp."),
        (Own(City, 1), "in city; [in|defending|garrisoning] [a] city|BUA|built-up_area; garrison", "Defends a city or built-up area; also `in fort`."),
        (Own(Fort, 1), "in fort; [in|defending|garrisoning] [a] fort", ""),
        (SideWord::Stance(Stance::Shoots), "shooting; shoots|distant_shooting|firing|fires|shot", "Shoots from a distance; `shot at` says that the other side does."),
        (SideWord::Stance(Stance::IsShotAt), "shot at", ""),
        (SideWord::Stance(Stance::Reply), "shooting back; shoots|shot back [at]; [a] reply|replying; returns|returning fire", "The shot is answered, so the shooter can lose; also `with reply`."),
        (SideWord::Stance(Stance::NoReply), "no reply; without [a] reply; unanswered", ""),
        (Own(ShotInRear, 1), "shot from behind; shot from|in [the] rear", "3.0: beaten scythed chariots die and do not flee."),
        (Helpers(0), "{n=1} extra shooter~shooters; [{n}] extra|supporting|aiding shooter|bows", "-1 each to the side shot at, 2 at most; also `3 shooters`."),
        (Helpers(1), "{n=3} shooter~shooters", ""),
        (Helpers(0), "{n=1} extra assaulter~assaulters; extra assaulter", "-1 each to the defender of a camp, city or fort."),
        (SideWord::Stance(Stance::Melee), "close combat; [in] melee|close_combat; combat|fight", "The default; after `then` it stands for the same element."),
        (SideWord::UntilDecided, UNTIL_DECIDED, "Repeats the last combat until an element is destroyed."),
    ]
};

#[rustfmt::skip]
const GOALS: &[(Aim, &str, &str)] = &[
    (Aim::Win, "win; [a] win|winning|victory", "The higher total; with `until decided`, the kill."),
    (Aim::Event(Event::TargetDestroyed), "kill; [a] kill; [target] destroy|destroyed", "The target is destroyed."),
    (Aim::Event(Event::TargetRecoils), "recoil; target recoils", "The target recoils."),
    (Aim::Event(Event::TargetFlees), "flee; target flees; flight", "The target flees."),
    (Aim::Lose, "lose; loss", "The opposite side wins."),
    (Aim::Survive, "survive; survival", "The attacker is not destroyed."),
    (Aim::Event(Event::AttackerDestroyed), "attacker destroyed", "The opposite of `survive`."),
    (Aim::Event(Event::Scored(Margin::Doubles)), "doubles", "That very result; also `beats`, `tie`, `beaten` and `doubled`."),
    (Aim::Event(Event::Scored(Margin::Beats)), "beats", ""),
    (Aim::Event(Event::Scored(Margin::Tie)), "tie; draw", ""),
    (Aim::Event(Event::Scored(Margin::Beaten)), "beaten", ""),
    (Aim::Event(Event::Scored(Margin::Doubled)), "doubled", ""),
];

/// A type's abbreviation and its factors, from the editions' own tables.
fn type_help(troop: Troop, spellings: &str) -> String {
    let [old, new] = [v2::EDITION, v3::EDITION].map(|edition| {
        let row = edition.factors.iter().find(|row| row.0 == troop);
        row.map(|(_, foot, mounted)| format!("{foot}/{mounted}")).unwrap_or_default()
    });
    let abbreviation = spellings.split("; ").nth(1).unwrap_or_default();
    if old == new { format!("{abbreviation}: {new}.") } else { format!("{abbreviation}: {new}; in 2.2, {old}.") }
}

fn side() -> Vocabulary<SideWord> {
    let troop = |element, spellings: &str, help: &str| word(SideWord::Element(element), spellings, help);
    let types = TYPES.iter().map(|&(element, spellings)| troop(element, spellings, &type_help(element.0, spellings)));
    let variants = VARIANTS.iter().map(|&(element, spellings, help)| troop(element, spellings, help));
    let codes =
        CODES.iter().flat_map(|&(marks, codes)| codes.iter().map(move |&(kind, code)| troop((kind, marks), code, "")));
    let words = types.chain(variants).chain(codes).chain(rows(SITUATIONS));
    Vocabulary::new("Either side (factors against foot/mounted)", Vec::new(), words).with_idioms(idioms::of_either_side)
}

pub static GRAMMAR: LazyLock<Grammar<SideWord, SideWord, Aim>> =
    LazyLock::new(|| Grammar {
        attack: side().with_restatements(idioms::CAUSES, &[]).with_loose_shorthand(talk::reworded),
        target: side(),
        goal: Vocabulary::of_goals(rows(GOALS).chain([
            survival_word(Aim::TargetSurvives, true),
            word(Aim::UntilDecided, UNTIL_DECIDED, "").joined_by(" "),
        ]))
        .with_idioms(idioms::of_goal),
    });
