//! Each game's hard questions, and how time grows with size.

use crate::measure;
use crate::reference::armada::{Attack, Effect, Goal, Line};
use crate::report::{Target, code, row, table, time, times};

/// Each with the name and the milliseconds of its target, if it has one.
const QUESTIONS: &[(&str, Option<(&str, f64)>)] = &[
    ("armada 3r 2u 3k, vader, leading shots, cf token", Some(("Armada, 8 dice and three effects", 20.0))),
    (
        "armada 5r 4u 4k, vader, leading shots, ordnance experts, trc, cf token",
        Some(("Armada, 13 dice and five effects", 1_500.0)),
    ),
    (
        "armada 4r 4u, leading shots, cf token then 2r 2u, leading shots, cf token vs vsd 1 for kill",
        Some(("Armada, two attacks on a named ship", 1_000.0)),
    ),
    ("armada isd ii, leading shots, cf token then isd ii side, leading shots, trc vs mc30c scout for kill", None),
    ("xwing 6x 3 dice, focus, lock vs 3 dice, focus, evade, 4 shields, 6 hull for kill", None),
    (
        "40k A40 BS3+ S4 AP0 D1, sustained hits 1 then A40 BS3+ S5 AP-1 D2, lethal hits \
         then A40 BS4+ S6 AP-1, damage d3, reroll hit 1s then A40 BS3+ S4 AP-1 D1, devastating wounds, twin-linked \
         then A40 BS4+ S8 AP-2, damage d6 vs T4 Sv3+ 5+++ W3, 20 models",
        Some(("40k, 200 attacks over five weapons", 250.0)),
    ),
    (
        "40k A20 BS3+ S5 AP-1, damage d3, sustained hits 1, lethal hits, devastating wounds, reroll hits, \
         reroll wounds, reroll damage vs T5 Sv2+ 4++ W3, 10 models for 5+ kills",
        None,
    ),
    (
        "40k A4 BS3+ S9 AP-3, damage d6 then A20 BS3+ S4 AP-1 D1, command reroll vs T5 Sv2+ 4++ W3, 5 models for kill",
        None,
    ),
    (
        "40k 10x A2 BS3+ S4 AP-1 D1, lethal hits plus 5x A2 BS3+ S8 AP-3 D2 plus A4 BS3+ S9 AP-4, damage d6 \
         plus A6 BS2+ S5 AP-2 D2, devastating wounds, precision \
         vs T4 Sv4+ W2, 4 models plus T5 Sv3+ W2, 5 models led by T4 Sv3+ 4++ W5",
        Some(("40k, a unit of four weapons into ten mixed models", 200.0)),
    ),
    (
        "warmachine 2x mat 7, pow 18, charge, focus 3 then 2x mat 6, pow 16, focus 3 \
         then 3x rat 7, pow 12, another model then 2x mat 8, pow 14, focus 6 then mat 8, pow 12, weapon master \
         vs def 15, arm 18, 20 boxes for kill",
        Some(("Warmachine, 10 attacks and 12 focus", 200.0)),
    ),
    ("warmachine 10x mat 7, pow 14, focus 12 vs def 15, arm 18, 20 boxes, tough, focus 4 for kill", None),
    ("heroscape 10 figures, 3 attack, 3 defence vs 6 attack, 3 defence, 9 life for win", None),
    ("heroscape 10 figures, 3 attack, 3 defence vs 10 figures, 3 attack, 5 defence, counter strike for win", None),
    (
        "bloodbowl dodge 3+, dodge skill, sure feet, pro, block skill, 3 rerolls then dodge 4+ then pickup 3+ then rush \
         then pass 3+ then new player, catch 3+, pro, loner 4+ then rush \
         then 3d block, frenzy 2d, wrestle, mighty blow vs av 9+, dodge skill for removal",
        Some(("Blood Bowl, eight steps and three rerolls", 50.0)),
    ),
    (
        "sigmar 30 attacks, hit 3+, wound 3+, rend 1, crit mortal plus 30 attacks, hit 3+, wound 4+, damage 2, crit 2 hits \
         plus 30 attacks, hit 4+, wound 3+, rend 2, damage d3 plus 30 attacks, hit 4+, wound 4+, crit auto-wound \
         plus 30 attacks, hit 4+, wound 2+, rend 1, damage d6 vs save 4+, ward 5+, health 3, 20 models",
        Some(("Age of Sigmar, five weapons of 30 attacks", 200.0)),
    ),
    (
        "killteam fight, 5 attacks, hit 3+, damage 4/5, balanced, 14 wounds \
         vs 5 attacks, hit 3+, damage 4/5, balanced, 14 wounds",
        Some(("Kill Team, a fight with Balanced", 200.0)),
    ),
    (
        "killteam fight, 5 attacks, hit 3+, damage 4/5, ceaseless, 14 wounds \
         vs 5 attacks, hit 3+, damage 4/5, ceaseless, 14 wounds",
        Some(("Kill Team, a fight with Ceaseless", 100.0)),
    ),
    (
        "legion 4 red, 4 black, 4 white, surge to hit, 3 aims, impact 2 vs red defence, heavy cover, 2 dodges, armor 2",
        Some(("Legion, twelve dice and three aims", 200.0)),
    ),
    (
        "legion 4 red, 4 black, 4 white, critical 2, 3 aims, impact 2 vs red defence, heavy cover, 2 dodges, armor 2",
        Some(("The same with Critical", 200.0)),
    ),
    (
        "legion 2r 10b 12w, surge to hit, 3 aims vs red defence, heavy cover",
        Some(("Legion, 24 dice and three aims", 10.0)),
    ),
];

pub fn games() -> Vec<Target> {
    table("The games", &["Line", "Time"]);
    let mut targets = Vec::new();
    for (line, target) in QUESTIONS {
        let seconds = measure::odds(line);
        row(&[&code(line), &time(seconds)]);
        targets.extend(target.map(|(what, milliseconds)| Target::time(what, milliseconds / 1e3, seconds)));
    }
    targets.push(against_plain_search());
    targets
}

/// Every line that is timed here.
pub fn all() -> Vec<String> {
    let mut lines: Vec<String> = QUESTIONS.iter().map(|(line, _)| (*line).to_owned()).collect();
    lines.push(fourteen_dice().text());
    lines.extend(GROWING.iter().flat_map(|&(line, usual)| usual_and_tenfold(line, usual)));
    lines
}

fn fourteen_dice() -> Line {
    let dice = [vec![0; 5], vec![1; 5], vec![2; 4]].concat();
    let effects = vec![Effect::Reroll(14, None), Effect::LeadingShots, Effect::Reroll(1, None)];
    let attacks = vec![Attack { dice, effects }];
    Line {
        attacks,
        tokens: Vec::new(),
        defences: Vec::new(),
        shields: [0; 3],
        hull: 10,
        discards: false,
        goal: Goal::Mean,
    }
}

fn against_plain_search() -> Target {
    let line = fourteen_dice();
    let (text, (plain, [_, mean, _])) = (line.text(), measure::once(|| line.solve()));
    assert_eq!(measure::answer(&text).mean(), Some(mean), "the solver and the plain search differ");
    let solver = measure::odds(&text);
    row(&["Armada: 5 red, 5 blue and 4 black, with three rerolls", &time(solver)]);
    row(&["The same by plain memoised search", &time(plain)]);
    Target::ratio("Armada, 14 dice and three effects, over the plain search", 50.0, plain / solver)
}

/// Each line, with the usual value of its `N`.
const GROWING: &[(&str, u32)] = &[
    ("Nd6", 10),
    ("Nd6", 100),
    ("Nd20kh10", 20),
    ("Nd6!", 10),
    ("Nd{hit,2 hit,crit,blank} for 4+ hit and crit", 8),
    ("armada N red, N blue", 4),
    ("armada N red, N blue, vader", 2),
    ("armada Nx 3r 2u 3k, vader", 10),
    ("xwing Nx 3 dice, focus vs 2 dice, evade", 3),
    ("40k AN BS3+ S4 AP-1, damage d3 vs T4 Sv3+ W2", 20),
    ("40k AN BS3+ S4 AP-1 D1 plus A4 BS3+ S8 AP-3 D2 vs T4 Sv4+ W2, 9 models led by T4 Sv3+ 4++ W5", 10),
    ("warmachine Nx mat 7, pow 14, focus 3 vs def 15, arm 18", 3),
    ("heroscape Nx 3 attack vs 4 defence", 4),
    ("sigmar N attacks, hit 3+, wound 3+, damage d3, crit mortal vs save 4+, ward 5+", 20),
    ("killteam Nx 4 attacks, hit 3+, damage 3/4 vs save 4+", 2),
    ("legion N black, aim vs red defence, light cover, dodge", 3),
];

fn usual_and_tenfold(line: &str, usual: u32) -> [String; 2] {
    [usual, 10 * usual].map(|size| line.replace('N', &size.to_string()))
}

pub fn growth() -> Vec<Target> {
    table("Ten times the size", &["Line", "N", "Time", "At 10 N", "Growth"]);
    for &(line, usual) in GROWING {
        let [small, large] = usual_and_tenfold(line, usual).map(|line| measure::odds(&line));
        row(&[&code(line), &usual.to_string(), &time(small), &time(large), &times(large / small)]);
    }
    Vec::new()
}
