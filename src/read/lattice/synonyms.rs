//! Words that mean what another does, in every game. A spelling that has the first is met by any of the others.

/// The first is a stem, as `line/phrase.rs` makes them. A plural of one of the others counts too.
#[rustfmt::skip]
pub const SYNONYMS: &[(&str, &str)] = &[
    ("reroll", "relaunch relaunching rerolling rerolled rr repeat repeating repeated rethrow redo retry"),
    ("damage", "dmg dam dmge damge"),
    ("attack", "atk att attk"),
    ("dice", "cube dye"),
    ("save", "saving saved sv"),
    ("invuln", "invulnerable invul inv invun invulnerability"),
    ("crit", "critical critting critic"),
    ("defence", "def defensive defending defend"),
    ("health", "life lives hp hitpoint lifepoint"),
    ("them", "em"),
    // As dictation takes them down.
    ("rend", "rent wren"),
    ("red", "read"),
    ("hitting", "impacting"),
    ("wound", "wnd"),
    ("squadron", "sqd sqn sqdn"),
    ("mat", "matt"),
    ("left", "remaining remain"),
    ("auto", "automatic automatically"),
    ("ignore", "ignoring ignored"),
    ("reduce", "reducing reduced"),
    ("extra", "additional bonus"),
    ("atleast", "minimum minimal min"),
    ("atmost", "maximum maximal"),
    ("less", "fewer"),
    ("more", "greater"),
    ("model", "figurine guy dude man men miniature mini figure fig trooper soldier body bloke lad chap fella"),
    ("kill", "killing destroy destroying wipe wiping finish finishing slay slaying pop popping delete deleting table clear clearing \
        defeat defeating incapacitate incapacitating incap eliminate eliminating annihilate obliterate vaporise vaporize \
        slaughter murder massacre exterminate execute flatten squash squish splat krump nuke mulch shred wreck wrecking oneshot \
        bin"),
    ("die", "dying died dead killed slain destroyed wiped defeated eliminated incapacitated finished perish deleted \
        annihilated obliterated slaughtered flattened squashed squished toasted toast krumped wrecked explode snuff croak"),
    ("survive", "surviving survival survived live alive"),
    ("fail", "failing failed failure fluff fluffing botch flub flubbing botching fluffed"),
];

/// Words that are one, though typed or dictated apart.
#[rustfmt::skip]
pub const JOINED: &[(&[&str], &str)] = &[
    (&["re", "roll"], "reroll"), (&["re", "-", "roll"], "reroll"),
    (&["re", "rolls"], "rerolls"), (&["re", "-", "rolls"], "rerolls"),
    (&["re", "rolling"], "rerolling"), (&["re", "-", "rolling"], "rerolling"),
    (&["re", "rolled"], "rerolled"), (&["re", "-", "rolled"], "rerolled"),
    (&["roll", "again"], "reroll"), (&["throw", "again"], "reroll"), (&["try", "again"], "reroll"),
    (&["roll", "it", "again"], "reroll"), (&["throw", "it", "again"], "reroll"),
    (&["second", "try"], "reroll"), (&["another", "try"], "reroll"), (&["second", "attempt"], "reroll"),
    (&["second", "go"], "reroll"), (&["another", "go"], "reroll"), (&["second", "chance"], "reroll"),
    // Its stem is that of `his`.
    (&["hi"], "hello"),
    (&["after", "each", "other"], "consecutive"), (&["after", "one", "another"], "consecutive"),
    (&["in", "vulnerable"], "invulnerable"),
    (&["life", "points"], "health"), (&["life", "point"], "health"), (&["health", "points"], "health"),
    (&["hit", "points"], "hp"), (&["hit", "point"], "hp"),
    (&["damage", "points"], "damage"), (&["damage", "point"], "damage"),
    (&["damage", "cards"], "damagecards"), (&["damage", "card"], "damagecard"),
    (&["points", "of", "damage"], "damage"), (&["point", "of", "damage"], "damage"),
    (&["no", "less", "than"], "minimum"), (&["no", "fewer", "than"], "minimum"), (&["atleast"], "minimum"),
    (&["no", "more", "than"], "maximum"),
    (&["is", "left", "with"], "has"),

];
