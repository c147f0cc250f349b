//! Who acts, and whose a skill or a mishap is. But for [`side_at`], the line is told by the attacker.

use super::{DICE, has_dice_at, has_roll_at, is_player};
use crate::line::{Part, Retelling, Token};

const HITTING: &str = "blocking blitz blitzes blitzing foul fouls fouling boot stab stabs stabbing hit hits hitting punch punches punching";
const TESTING: &str = "dodges dodging rushes rushing leaps";
const PERSONS: &str = "i my he his who defender target attacker";
const STOPS: &str = ", . vs against";

/// Skills that do nothing for a target, and those that do nothing for a blocker.
const ATTACKING: &str = "mighty mb claw claws tackle frenzy juggernaut jugg brawler dauntless pro dirty dp sneaky";
const DEFENDING: &str = "stunty thick regen regeneration iron decay";

pub fn side_at(tokens: &[Token], at: usize) -> Option<Part> {
    let line = Retelling(tokens.to_vec());
    let is_strength = |at: usize| line.is(at, "st str strength") && line.has_number(at + 1) && is_player(&line, at + 2);
    let is_noun = |at: &usize| {
        is_player(&line, *at)
            || line.is(*at, "big star ball blodger stunty")
            || (at.saturating_sub(1)..=*at).any(is_strength)
    };
    let subject_end = (at..tokens.len()).find(|at| !is_noun(at)).unwrap_or(tokens.len());
    let verb = line.past(subject_end, "is are am was get gets getting got being about to be");
    if line.is(verb, "blocked blitzed fouled punched attacked stabbed") && !line.is(verb + 1, "a an the him his me my")
        || (verb > subject_end && line.is(verb, "hit") && line.is(verb + 1, "by with"))
    {
        return Some(Part::Target);
    }
    // `getting blocked by an ogre` has no subject but the asker.
    let has_no_subject = |&verb: &usize| line.last(verb, "getting being", ", .") == Some(0);
    if line.follows(at, "i im ive my") && line.places("blocked blitzed fouled").iter().any(has_no_subject) {
        return Some(Part::Target);
    }
    // `her player has Block and rolls two dice`.
    let sentence = (subject_end..tokens.len()).take_while(|&at| !line.is(at, PERSONS) && !line.is(at, "she her ."));
    let mut later_verbs = sentence.filter(|&at| line.is(at, "and") && line.is(at + 1, "is rolls throws gets"));
    (attacks(&line, subject_end) || later_verbs.any(|and| attacks(&line, and + 1))).then_some(Part::Attack)
}

/// Whether the subject that ends at `at` is said to roll or to hit.
fn attacks(line: &Retelling, at: usize) -> bool {
    let verb = line.past(at, "is are am will just now then can");
    let object =
        line.past(verb, "has have got gets get rolls roll rolling throws throw throwing needs need must to do make a");
    let lets_defender_pick = !line.places("uphill red picks chooses").is_empty();
    line.is(verb, HITTING)
        || line.is(verb, TESTING)
        || line.is(verb, "block blocks")
        || (line.is(verb, "knock knocks knocked break breaks broke injures puts")
            && line.is(verb + 1, "me my him his her"))
        || (line.is(object, "block") && line.follows(at, "he hes she shes") && fears_a_block(line))
        || (has_dice_at(line, object) && !lets_defender_pick)
        || (object > verb && has_roll_at(line, object) && !line.is(object + 2, "av armour armor"))
        || (line.follows(object, "to must") && line.is(object, "dodge rush block blitz foul pick leap"))
}

/// Whether the asker has only Dodge, which is no use to a blocker, and asks about going down.
fn fears_a_block(line: &Retelling) -> bool {
    let is_askers =
        |at: &usize| line.last(*at, "i ive my he hes she shes", "").is_some_and(|it| line.is(it, "i ive my"));
    let asker_has = |words| line.places(words).iter().any(is_askers);
    let has_test = (0..line.0.len()).any(|at| has_roll_at(line, at));
    asker_has("dodge")
        && !asker_has("block")
        && !has_test
        && line.places("down").iter().any(|at| is_askers(at) && line.follows(*at, "go goes knocked"))
}

/// Writes `vs` in `2d on a blodger` and `I blitz his catcher`.
pub fn mark_target(line: &mut Retelling) {
    for at in (1..line.0.len()).rev() {
        let noun = line.past(at, "a an the his their some");
        let is_a_profile = line
            .is(noun, "av armour armor st str strength blodge blodger dodger wrodge wrodger stunty dodge ball")
            && !line.is(noun + 1, "roll rolls")
            && line.is(noun, "ball") == line.is(noun + 1, "carrier");
        let is_described = noun > at && (is_player(line, noun + 1) || line.is(noun + 2, "av armour armor"));
        if !is_a_profile && !is_player(line, noun) && !is_described {
            continue;
        }
        let has_hit = line.last(at, HITTING, "").or(line.last(at, DICE, "")).is_some();
        let is_harmed = line.follows(at, "down over remove injure cas ko kill pow") && noun > at;
        let is_hit = line.follows(at, HITTING) && (noun > at || line.is(noun, "st str strength"));
        if line.follows(at, "on at") && has_hit {
            line.replace(at - 1, at, "vs");
        } else if is_harmed || is_hit || (line.follows(at, DICE) && line.is(at, "blodger wrodger dodger")) {
            line.insert(at, "vs");
        }
    }
}

/// In `I throw 2 dice and the catcher has dodge`, the catcher is the target, unless the line has him attack.
pub fn name_players_by_person(line: &mut Retelling) {
    for at in (1..line.0.len()).rev() {
        let noun = at + usize::from(line.is(at, "the"));
        let verb = (noun..).find(|&it| !is_player(line, it) && !line.is(it, "ball other")).unwrap_or(noun);
        let opens_phrase =
            if noun > at { !line.follows(at, "vs against into") } else { line.follows(at, ", . and but") };
        if verb == noun || !line.is(verb, "has have is got") || !opens_phrase {
            continue;
        }
        let earlier = line.0[..at].iter().position(|token| token.text == line.0[verb - 1].text);
        let is_target = match earlier {
            Some(earlier) => line.last(earlier, "vs against into his", "i my ,").is_some(),
            None => {
                line.is(verb - 1, "carrier ballcarrier")
                    || line.is(noun, "other")
                    || line.last(at, "i my", "").is_some()
            }
        };
        if !attacks(line, verb) && (is_target || earlier.is_some()) {
            line.insert(noun, if is_target { "he" } else { "i" });
        }
    }
}

/// Gives a skill that the line gives to nobody to the side where it matters: `2d on av 9+ with claws`.
pub fn mark_owners(line: &mut Retelling) {
    let is_owned = |line: &Retelling, at| line.last(at, PERSONS, STOPS).is_some();
    for at in line.places(ATTACKING) {
        let is_after_target = line.last(at, "vs against into av armour armor", "then").is_some();
        let follows_armour = line.before(at, "+ with").is_some_and(|it| line.follows(it, "av armour armor"));
        let is_added = line.follows(at, "with w using") && at > 1 && !is_player(line, at - 2);
        if is_after_target && (is_added || follows_armour) && line.last(at, "he who defender has", ". vs i").is_none() {
            line.insert(at, "i");
        }
    }
    let has_armour = !line.places("av armour armor").is_empty();
    for at in line.places(DEFENDING) {
        let is_before_target = line.places("vs against into").first().is_some_and(|&versus| versus > at);
        if has_armour && !is_before_target && !is_owned(line, at) && !line.follows(at, "no not without") {
            line.insert(at, "he");
        }
    }
    // Assists that are named once are the attacker's, in a foul or after `with`.
    if let [assists] = line.places("assist assists")[..]
        && assists > 2
        && (line.has_number(assists - 1) || line.follows(assists, "an"))
        && (line.last(assists, "foul fouls fouling boot", "").is_some()
            || (line.is(assists - 2, "with")
                && (!is_player(line, assists - 3) || line.last(assists, HITTING, ", . and").is_some())))
        && line
            .last(assists, "he who defender has", ", . i")
            .is_none_or(|it| line.is(it, "has") && line.follows(it, "and"))
    {
        line.insert(assists - 1 - usize::from(line.follows(assists - 1, "+") && line.0[assists - 1].glued), "i");
    }
}

/// Writes `own` before what befalls the attacker: `will I fall over`, `chance my elf gets injured`.
pub fn mark_own_mishaps(line: &mut Retelling) {
    for at in line.places("fall falls falling go goes going get gets getting am is end ends die knocked injured") {
        let is_noun = |at: &usize| is_player(line, *at) || line.is(*at, "will would just also own to");
        let subject = (0..at).rfind(|at| !is_noun(at));
        let result = line.past(at, "go goes going get gets getting am is end ends up");
        let is_mishap = line
            .is(result, "fall falls falling down knocked injured hurt die ko kod koed removed stretchered")
            || (line.is(result, "on") && line.is(line.past(result + 1, "the my his"), "floor ground deck arse"));
        let has_object =
            line.is(result, "knocked injured") && line.is(line.past(result + 1, "over down"), "him his a an the");
        if subject.is_some_and(|it| line.is(it, "i my attacker")) && !line.follows(at, "my") && is_mishap && !has_object
        {
            line.replace(at, result + 1, &line.0[result].text.clone());
            line.insert(at, "own");
        }
    }
}
