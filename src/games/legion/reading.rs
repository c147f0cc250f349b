//! A line in plain words.

use super::dice::{ATTACK, SYMBOLS, Symbol};
use super::setup::{Attack, Guardian, Impervious, Setup, Target};
use crate::report::Summary;
use crate::report::number::{in_turn, several, those_of};

pub const TOKENS: [&str; 3] = ["dodge", "shield", "surge token"];

pub fn reading(Setup { attacks, target, .. }: &Setup) -> Summary {
    // Only a later attack can find that the target has been suppressed meanwhile.
    let attacks = in_turn(attacks, |attack| attack_words(attack, attacks.len() > 1));
    Summary::new(attacks, format!(". Target: {}.", target_words(target))).in_game("Legion")
}

fn attack_words(attack: &Attack, may_cover_change: bool) -> String {
    let Attack { pool, surge, rerolls, critical, impact, ram, lethal, pierce, .. } = *attack;
    let mut words: Vec<String> = pool.iter().map(|(face, count)| ATTACK.set.counted(face, count)).collect();
    words.push(match surge {
        Symbol::Blank => "no surge".to_owned(),
        _ => format!("surge to {}", SYMBOLS[surge as usize].1),
    });
    words.extend(those_of(rerolls.into_iter().zip(["reroll", "observation", "aim"])));
    words.extend(attack.rerolls_only_blanks.then(|| "rerolling only blanks".to_owned()));
    words.extend(those_of([(attack.surge_tokens, "surge token")]));
    let keywords = [("Critical", critical), ("Impact", impact), ("Ram", ram), ("Lethal", lethal), ("Pierce", pierce)];
    words.extend(keywords.into_iter().filter(|it| it.1 > 0).map(|(name, number)| format!("{name} {number}")));
    words.extend(attack.has_duelist.then(|| "Duelist".to_owned()));
    words.extend(attack.is_suppressive.then(|| "Suppressive".to_owned()));

    let [cover, once_suppressed] = attack.cover.map(|level| ["no", "light", "heavy"][usize::from(level)]);
    let mut cover_words = format!("into {cover} cover");
    if may_cover_change && cover != once_suppressed {
        cover_words += &format!(" ({once_suppressed} once suppressed)");
    }
    if attack.is_dug_in {
        cover_words += " on red dice";
    }
    words.push(cover_words);
    words.extend((attack.armor > 0).then(|| format!("with {} cancelled", several(attack.armor, "hit"))));
    words.extend(attack.meets_duelist.then(|| "against a Duelist".to_owned()));
    words.extend(attack.meets_impervious.map(|wording| match wording {
        Impervious::LessPierce => "against Impervious (1 less Pierce)".to_owned(),
        Impervious::MoreDice => "against Impervious (a die for each Pierce)".to_owned(),
    }));
    words.join(", ")
}

fn surge_words(has_surge_to_block: bool) -> &'static str {
    if has_surge_to_block { "surge to block" } else { "no surge" }
}

fn target_words(target: &Target) -> String {
    let mut words = vec![format!("{} defence dice", target.die.map_or("no", |hue| hue.name()))];
    words.extend((target.extra_dice != 0).then(|| format!("{:+} to their number", target.extra_dice)));
    words.extend(target.die.map(|_| surge_words(target.has_surge_to_block).to_owned()));
    words.extend(those_of(target.tokens.into_iter().zip(TOKENS).chain([(target.luck, "reroll")])));
    words.extend(target.is_nimble.then(|| "Nimble".to_owned()));
    words.extend((target.danger_sense > 0).then(|| format!("Danger Sense {}", target.danger_sense)));
    words.extend(target.courage.map(|courage| format!("Courage {courage}")));
    words.extend(target.suppression.map(|tokens| several(tokens, "suppression token")));
    words.extend(target.health.in_full("mini"));
    for &Guardian { hits, die, has_surge_to_block } in &target.guardians {
        words.push(format!("a friend with Guardian {hits} ({} dice, {})", die.name(), surge_words(has_surge_to_block)));
    }
    words.extend(target.counts_guardians.then(|| "whose wounds count too".to_owned()));
    words.join(", ")
}
