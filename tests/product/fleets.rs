//! An imported Armada fleet: which of its cards are on, which are switches, and for whom.

use super::armies::{assert_means, with};

const REBELS: &str = "Name: Long Shore
MC30c Torpedo Frigate (63)
• Mon Mothma (27)
• Lando Calrissian (4)
• Ordnance Experts (4)
• External Racks (4)
• Engine Techs (8)
MC80 Star Cruiser (96)
• Mon Karren (6)
• Point Defense Ion Cannons (6)
• Cluster Bombs (5)
Starhawk-class Mk.I (140)
• Concord (12)
• DBY-827 Heavy Turbolasers (3)
Nebulon-B Support Refit (51)
• Vanguard (4)
GR-75 Combat Retrofits (24)
• Toryn Farr (7)
• Bomber Command Center (8)
Squadrons:
• Wedge Antilles (19)
• Luke Skywalker (20)
• Jan Ors (19)
• B-wing Squadron (14)
• YT-2400 (16)
";

const IMPERIALS: &str = "Name: Grey Tide
SSD Command Prototype (220)
• Admiral Sloane (24)
• Agent Kallus (3)
• Annihilator (8)
Squadrons:
• Howlrunner (16)
• Darth Vader (25)
• TIE Interceptor Squadron (11)
• Firespray-31 (18)
";

/// Each line that names the fleet's units means the one beside it.
fn check(fleet: &str, cases: &[(&str, &str)]) {
    let terminal = with(fleet);
    for (named, typed) in cases {
        assert_means(&terminal, named, &format!("armada 1.5 {typed}"));
    }
}

#[test]
fn a_card_that_always_holds_is_on_until_it_is_denied() {
    check(
        REBELS,
        &[
            ("$mc30c-torpedo-frigate vs hull 9", "mc30c torpedo, oe vs hull 9"),
            ("$mc30c-torpedo-frigate, no ordnance experts vs hull 9", "mc30c torpedo vs hull 9"),
            ("2 blue vs $nebulon-b-support-refit", "2 blue vs nebulon-b support, mon mothma"),
            ("$luke-skywalker vs shields 3 for hull", "1 black, bomber vs hull 9 for hull"),
        ],
    );
}

#[test]
fn a_card_that_needs_a_choice_or_a_fact_is_a_switch() {
    check(
        REBELS,
        &[
            ("$mc30c-torpedo-frigate, external racks vs hull 9", "mc30c torpedo, oe, racks vs hull 9"),
            ("2 red vs $mc30c-torpedo-frigate", "2 red vs mc30c torpedo, mon mothma"),
            ("2 red vs $mc30c-torpedo-frigate, lando calrissian", "2 red vs mc30c torpedo, mon mothma, lando"),
            ("$wedge-antilles vs squadron", "4 blue, squadron vs squadron"),
            ("$wedge-antilles, activated target vs squadron", "6 blue, squadron vs squadron"),
            (
                "4 red vs $nebulon-b-support-refit, vanguard for hull",
                "4 red vs shields 3, adjacent 1/1, evade, brace, redirect, mon mothma for hull",
            ),
        ],
    );
}

#[test]
fn a_card_waits_for_the_line_to_show_its_condition() {
    check(
        REBELS,
        &[
            ("$mc80-star-cruiser, long vs brace, evade", "mc80 star, long vs brace, evade"),
            ("$mc80-star-cruiser, long, cf token vs brace, evade", "3 red, cf token, mon karren vs brace, evade"),
            ("2 blue vs $mc80-star-cruiser", "2 blue vs mc80 star"),
            ("2 black vs $mc80-star-cruiser", "2 black vs mc80 star, pdic"),
        ],
    );
    check(
        IMPERIALS,
        &[
            ("$ssd-command-prototype, long vs hull 9", "4 red vs hull 9"),
            ("$ssd-command-prototype vs $firespray-31", "2 blue, reroll 1 vs firespray"),
            ("$ssd-command-prototype vs $howlrunner", "2 blue, add 1, reroll 1 vs squadron, hull 3, brace, scatter"),
        ],
    );
}

#[test]
fn a_card_that_helps_friends_is_a_switch_on_those_that_it_can_help() {
    check(
        REBELS,
        &[
            ("$b-wing vs hull 9", "b-wing vs hull 9"),
            ("$b-wing, toryn farr, bomber command center vs hull 9", "b-wing, reroll 1 blue, reroll 1 vs hull 9"),
            ("$yt-2400, bomber command center vs hull 9", "yt-2400 vs hull 9"),
            ("2 blue hit, blue accuracy vs $b-wing, jan ors", "2 blue hit vs squadron, hull 5, brace"),
        ],
    );
    check(
        IMPERIALS,
        &[
            ("$tie-interceptor, admiral sloane vs hull 9", "tie interceptor, reroll 1 crit vs hull 9"),
            ("$darth-vader, admiral sloane vs brace", "2 red, bomber, adept 2 vs brace"),
            ("$tie-interceptor, howlrunner, swarm vs squadron", "5 blue, squadron, reroll 1 vs squadron"),
        ],
    );
}

#[test]
fn cards_serve_return_fire_only_when_the_line_asks_about_it() {
    check(
        REBELS,
        &[
            ("red hit vs $starhawk-class-mk-i", "red hit vs starhawk i"),
            ("2x red hit, net vs $starhawk-class-mk-i", "2x red hit, net vs starhawk i, 2 salvo, their dby-827"),
            (
                "$nebulon-b-support-refit, medium, net vs salvo 2 red",
                "nebulon-b support, medium, own mon mothma, net vs salvo 2 red",
            ),
        ],
    );
}
