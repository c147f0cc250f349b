//! What can be told of words that the grammar does not read.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::cursor::Cursor;
use crate::units::ability::Role;

/// These say when a weapon may be used, and change none of its dice.
pub const PERMISSIONS: [&str; 5] = ["assault", "close-quarters", "extra attacks", "indirect fire", "pistol"];

const DICE: [&str; 5] = [
    "hit|wound|damage|save roll|rolls",
    "saving_throw|saving_throws|invulnerable|insv|feel_no_pain|stealth|benefit_of_cover|critical|mortal|ward_(|ward_roll|ward_rolls|crit_(",
    "attacks|strength|damage|penetration|toughness|wounds|save|skill|rend|health characteristic",
    "+|- 1|2|3|4|5|6 [to] a|s|ap|d|t|w|bs|ws|sv|hit|wound",
    "automatically_hits|automatically_wounds|to_determine_the_a|to_determine_the_number_of_attacks",
];

/// The first words of those signs. Most words of most texts are none of them.
static OPENINGS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    let alternatives = DICE.iter().filter_map(|sign| sign.split(' ').next()).flat_map(|first| first.split('|'));
    alternatives.filter_map(|words| words.split('_').next()).collect()
});

/// Whether they speak of the dice of an attack, a save or damage.
pub fn touches_dice(words: Cursor) -> bool {
    // No line has the penalty for shooting while engaged, nor what a wreck does to those around it.
    if (words.has("suffer the penalty") && words.has("engagement range")) || words.has("deadly demise") {
        return false;
    }
    let is_a_name =
        |place: &Cursor| place.peek() == "stealth" && place.sees("stealth battlesuits|battlesuit|drone|drones");
    words.onwards().filter(|place| !is_a_name(place)).any(|place| {
        let ability = place.peek().strip_prefix('[');
        let is_sign = || OPENINGS.contains(place.peek()) && DICE.iter().any(|sign| place.sees(sign));
        ability.is_some_and(|ability| !PERMISSIONS.contains(&ability)) || is_sign()
    })
}

/// Whether they set no condition, and speak only of moving, morale and the like.
pub fn is_beside_the_point(words: Cursor) -> bool {
    const TOPICS: &str = "move|movement|advance|advanced|charge|leadership|control|battle_shock|range_characteristic|\
        eligible|keyword|keywords|deep_strike|scouts|infiltrators|fights_first|lone_operative|firing_deck|fall_back|fell_back|1cp|\
        pile|consolidate|consolidation|[assault|[pistol";
    words.has(TOPICS) && !is_gate(words) && !words.has("if|while|each_time|when|after|unless|within|during|for_each")
}

/// Whether whatever follows them hangs on a choice or a cost.
pub fn is_gate(words: Cursor) -> bool {
    words.has(
        "select|selected|choose|once|twice|use|uses|spend|following|below|token|tokens|d6|2d6|test|if_you_do|if_it_does|\
         faction|active",
    )
}

/// Whether they may take something back from the sentences before them.
pub fn is_limit(words: Cursor) -> bool {
    words.has("this_ability|this_enhancement|only_be|only_once|unless|not_apply|however|cumulative")
}

/// The roles in which words that touch dice could matter.
pub fn roles(words: Cursor) -> Vec<Role> {
    let is_defence = words.has(
        "attack_targets|target_this_unit|ward|save_rolls|made_against|allocated_to|invulnerable|insv|pain|throw|throws|toughness|stealth|cover|subtract|worsen",
    );
    let is_offence = words.has("makes|weapons|weapon|reroll|mortal") && !words.has("invulnerable|pain");
    [(Role::Attacker, is_offence || !is_defence), (Role::Target, is_defence)]
        .into_iter()
        .filter_map(|(role, is_so)| is_so.then_some(role))
        .collect()
}
