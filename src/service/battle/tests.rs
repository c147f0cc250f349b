use num_traits::Zero;

use super::aim::{self, Aim};
use super::attack::{self, Fresh, Shown, Stage};
use super::*;
use crate::engine::Table;
use crate::exact::testing::every_roll;
use crate::exact::{Budget, Fraction};
use crate::games::{GAMES, tracking_of};
use crate::muster::state::gauge_example;
use crate::read::Reader;
use crate::report::{Account, Choice, Side, Style, Text};
use crate::service::{self, army_file, live};
use crate::store::RollId;
use crate::testing::{read, whole};

const HOST: UserId = UserId(1);
const GUEST: UserId = UserId(2);
const PATROL: &[u8] = include_bytes!("../../../tests/lists/patrol.ros");
const WATCH: &[u8] = include_bytes!("../../../tests/lists/watch.json");
const FLEET: &[u8] = include_bytes!("../../../tests/lists/fleet.txt");
const SQUAD: &[u8] = include_bytes!("../../../tests/lists/squad.json");

/// A game in memory, between the lists `ours` and `theirs`.
struct Played {
    battle: Battle,
    entries: Vec<Entry>,
}

impl Played {
    fn between(ours: &[u8], theirs: &[u8]) -> Self {
        let army = |file, name| army_file::read(file, Some(name), &[], &Budget::request()).unwrap().armies.remove(0);
        let (players, position) = ([HOST, GUEST], Position::default());
        let battle = Battle {
            id: BattleId(1),
            players,
            rosters: Vec::new(),
            hides_hints: false,
            entries: 0,
            is_over: false,
            position,
        };
        let mut game = Self { battle, entries: Vec::new() };
        game.take(opening(army(ours, "ours")));
        game.take(join(&game.battle, GUEST, army(theirs, "theirs")).unwrap());
        game
    }

    /// By way of its JSON, as the store would have it.
    fn take(&mut self, step: Step) {
        let stored = step.stored();
        self.entries.push(Entry::read(&stored.entry).unwrap());
        self.battle = Battle { position: serde_json::from_str(&stored.position).unwrap(), ..self.battle.after(&step) };
    }

    fn set(&mut self, unit: &str, to: &str) -> Result<String, String> {
        let step = set(&self.battle, HOST, unit, to, &Budget::request()).map_err(|refusal| refusal.problem)?;
        let changed = Text::from_iter(attack::changed(&self.battle, &step, &Budget::request()));
        self.take(step);
        Ok(changed.render(Style::Plain).replace("▸ ", ""))
    }

    fn library(&self) -> Library {
        self.battle.library_for(HOST, Library::default())
    }

    fn mean(&self, line: &str) -> Result<Fraction, String> {
        let odds = service::odds(line, &self.library(), &Budget::request()).map_err(|it| it.refusal.problem)?;
        Ok(odds.mean().unwrap())
    }

    /// Rolls with the dice of `seed` and best play, and gives the result.
    fn roll(&mut self, line: &str, seed: u8) -> i64 {
        let (library, budget) = (self.library(), Budget::request());
        let fresh = Fresh { id: RollId(seed.into()), seed: [seed; 32], hides_hints: false, best_play_lasts: None };
        let reader = Reader { library: &library, budget: &budget };
        let mut made = attack::begin(&self.battle, HOST, line, fresh, reader).unwrap().unwrap();
        loop {
            let (step, Shown { stage, .. }) = made;
            self.take(step);
            let side = match stage {
                Stage::Done { roll, .. } => return roll.outcome.result,
                Stage::Waiting(pause) => pause.choice.side,
            };
            made = attack::make_move(&self.battle, HOST, live::best_from_here(side).to_owned(), &budget).unwrap();
        }
    }

    fn undo(&mut self) {
        let last = self.battle.last_entry().map(|number| self.entries[number as usize - 1].clone());
        self.take(undo(&self.battle, HOST, last).unwrap().0);
    }

    fn next_round(&mut self) {
        self.take(round(&self.battle, HOST).unwrap());
    }

    fn status(&self) -> String {
        let Status { armies, .. } = status(&self.battle, &Budget::request()).unwrap();
        Text::from_iter(armies.into_iter().flatten()).render(Style::Plain)
    }
}

fn mean_of_stats(line: &str) -> Result<Fraction, String> {
    Ok(crate::testing::odds(line).mean().unwrap())
}

/// The identity holds for every fall of the dice. Its parts are right because luck, and only luck, averages to nothing.
#[test]
fn luck_parts_from_play_in_every_game() {
    let lines = [
        "2d4",
        "40k A2 BS3+ S4 AP0, damage 1, command reroll vs T4 Sv4+ W1, 2 models",
        "armada red, blue, trc vs brace, evade, shields 1, hull 3",
        "armada red, black, oe vs contain, shields 0, hull 2 for kill",
        "xwing 1 die, focus, lock vs agility 1, focus, evade",
        "legion 2 black, aim vs red defence",
        "killteam 1 attack, hit 4+, damage 2/3, command reroll vs save 4+, 3 wounds",
        "killteam fight, 2 attacks, hit 4+, damage 2/3, 4 wounds vs 1 attack, hit 4+, damage 2/3, 4 wounds",
        "sigmar 1 attack, hit 3+, wound 4+, rend 1, damage d3 vs save 4+",
        "bloodbowl dodge 4+, 1 reroll then rush",
        "bloodbowl 2d block, 1 reroll",
        "warmachine mat 6, pow 12 vs def 13, arm 16",
        "heroscape 2 attack vs 2 defence",
        "dba blades vs spears",
    ];
    let (mut games, mut slips) = (Vec::from_iter(GAMES.iter().filter_map(|game| game.dialect.names.first())), [0, 0]);
    for line in lines {
        let (budget, (heading, read)) = (Budget::request(), read(line));
        games.retain(|name| !heading.line.starts_with(*name));
        let analysis = read.question.odds(&budget).unwrap();
        let lucks = every_roll(|dice| {
            let mut picks = 0;
            let mut careless = |choice: &Choice| {
                picks += 1;
                Some(picks % choice.moves.len())
            };
            let mut table = Table::live(dice, &mut careless).with_defender();
            let outcome = read.question.roll(&mut table, &Budget::request()).ok().unwrap();
            let account = Account::of(&analysis, &table.decisions, &outcome).unwrap_or_else(|| panic!("{line}"));
            let [by_attacker, by_defender] = [Side::Attacker, Side::Defender].map(|side| account.given_away_by(side));
            assert_eq!(whole(account.result), &account.expected + account.luck() - by_attacker + by_defender, "{line}");
            for slip in &account.slips {
                assert!(slip.cost > Fraction::zero(), "{line}");
                slips[usize::from(slip.side == Side::Defender)] += 1;
            }
            account.luck()
        });
        let mean: Fraction = lucks.iter().map(|(luck, weight)| luck * num_bigint::BigInt::from(weight.clone())).sum();
        assert!(mean.is_zero(), "{line}: {mean}");
    }
    assert!(games.is_empty(), "{games:?}");
    assert!(slips.iter().all(|&count| count > 0));
}

#[test]
fn all_that_a_game_keeps_or_offers_is_a_word_of_its_own() {
    for game in GAMES {
        let tracking = tracking_of(game);
        for (gauge, role) in tracking.gauges.iter().flat_map(|it| [(it, Role::Attacker), (it, Role::Target)]) {
            let is_spelled = gauge.spelled(role, Default::default()).is_some();
            assert_eq!(gauge_example(game, gauge, role).is_some(), is_spelled, "{}", gauge.name);
        }
        let ranges = tracking.ranges.iter().map(|text| (Role::Attacker.part(), *text));
        for (part, text) in tracking.extras.iter().copied().chain(ranges) {
            assert!(game.word(part, text).is_some(), "{text}");
        }
    }
}

#[test]
fn a_name_means_the_unit_as_it_stands() {
    let mut game = Played::between(PATROL, WATCH);
    assert_eq!(game.set("lanterns", "2 models").unwrap(), "Lantern Squad: 2/5 models");
    assert_eq!(game.set("beacon engine", "3 wounds left").unwrap(), "Beacon Engine: 3/10 wounds");
    let stats = "40k 10e A4 BS3+ S7 AP-2, damage 1, -1 to hit vs T9 Sv3+ W10, 1 model, 3 wounds left";
    assert_eq!(game.mean("lanterns vs beacon engine"), mean_of_stats(stats));
    game.set("beacon engine", "3 damage").unwrap();
    assert_eq!(game.mean("lanterns vs beacon engine").unwrap_err(), "`Beacon Engine` has been destroyed.");
    assert!(game.status().contains("lost 150 of 340 points"), "{}", game.status());
}

#[test]
fn in_a_mirror_each_side_has_its_own_and_twins_have_numbers() {
    let mut game = Played::between(FLEET, FLEET);
    game.set("$theirs.x-wing-2", "hull 1").unwrap();
    for (target, hull) in [("x-wing 1", ""), ("x-wing 2", ", hull 1")] {
        let named = service::odds(&format!("y-wing 1 vs {target} for kill"), &game.library(), &Budget::request());
        let stock = crate::testing::odds(&format!("armada y-wing vs x-wing{hull} for kill"));
        assert_eq!(named.unwrap().goal(), stock.goal(), "{target}");
    }
    game.set("cr90 corvette a", "destroyed").unwrap();
    assert!(game.mean("cr90 corvette a vs mc30c").unwrap_err().contains("destroyed"));
    assert!(game.mean("mc30c vs cr90 corvette a").is_ok());
}

#[test]
fn what_happened_off_the_bot() {
    let cases: [(&[u8], &str, &str, &str); 17] = [
        (PATROL, "lanterns", "lose 2 models, 1 wound left", "Lantern Squad: 3/5 models · one on 1/2 wounds"),
        (PATROL, "lanterns", "5 damage", "Lantern Squad: 3/5 models · one on 1/2 wounds"),
        (PATROL, "lanterns", "1 model, +2 models", "Lantern Squad: 3/5 models"),
        (PATROL, "marshal", "4 mortal wounds, heal 1", "Marshal Éda: 2/5 wounds"),
        (PATROL, "marshal", "dead, 2 wounds", "Marshal Éda: 2/5 wounds"),
        (PATROL, "marshal", "-1 to wound", "Marshal Éda: -1 to wound"),
        (PATROL, "marshal", "+1 damage", "Marshal Éda: +1 damage"),
        (PATROL, "marshal", "add 3 damage, remove 1 damage", "Marshal Éda: 3/5 wounds"),
        (PATROL, "marshal", "-2 wounds", "Marshal Éda: 3/5 wounds"),
        (PATROL, "wardens", "cover", "Iron Wardens: cover"),
        (WATCH, "night captain", "last light", "Night Captain: Last Light on"),
        (SQUAD, "vader", "3 damage, focus, -1 force", "Darth Vader: hull 2/3 · shields 0/2 · force 2/3 · focus"),
        (SQUAD, "vader", "lock on soontir", "Darth Vader: lock on soontir-fel"),
        (SQUAD, "rhymer", "proton torpedoes spent", "Major Rhymer: Proton Torpedoes spent"),
        (
            FLEET,
            "mc30c",
            "front shields 1, exhaust evade",
            "MC30c Torpedo Frigate: front shields 1/3 · exhausted evade",
        ),
        (FLEET, "mc30c", "hull 1, repair 2 hull", "MC30c Torpedo Frigate: hull 3/4"),
        (FLEET, "mc30c", "hull 1, fresh", "MC30c Torpedo Frigate: as listed"),
    ];
    for (list, unit, to, wanted) in cases {
        assert_eq!(Played::between(list, list).set(unit, to).as_deref(), Ok(wanted), "{to}");
    }
    let refused =
        [(PATROL, "lanterns", "6 models"), (PATROL, "lanterns", "3 wounds left"), (FLEET, "mc30c", "shields 1")];
    for (list, unit, to) in
        refused.into_iter().chain([(PATROL, "lanterns", "banana"), (FLEET, "mc30c", "exhaust brace")])
    {
        assert!(Played::between(list, list).set(unit, to).is_err(), "{to}");
    }
}

#[test]
fn every_wound_that_is_rolled_is_lost_once_and_comes_back_with_an_undo() {
    for seed in 0..12 {
        let mut game = Played::between(PATROL, WATCH);
        let (fresh, mut left) = (game.status(), 10);
        while left > 0 && game.entries.len() < 8 {
            left -= game.roll("wardens melee vs beacon engine", seed * 16 + game.entries.len() as u8);
            let wanted = if left == 0 { "Destroyed: Beacon Engine".to_owned() } else { format!("{left}/10 wounds") };
            assert!(left == 10 || game.status().contains(&wanted), "{wanted}: {}", game.status());
        }
        while game.battle.last_entry().is_some() {
            game.undo();
        }
        assert_eq!(game.status(), fresh);
        assert!(luck(&game.battle, &game.entries).attacks.is_empty());
    }
}

#[test]
fn what_is_used_up_stays_so_until_the_rules_refresh_it() {
    let mut game = Played::between(WATCH, PATROL);
    game.roll("night captain melee, last light vs wardens", 1);
    game.next_round();
    assert!(game.mean("night captain melee, last light vs lanterns").unwrap_err().contains("has used up `Last Light`"));

    let mut game = Played::between(SQUAD, SQUAD);
    game.roll("rhymer, proton torpedoes, range 2 vs vader", 1);
    assert!(game.status().contains("Proton Torpedoes: 1 shot left"), "{}", game.status());
    game.set("vader", "1 force, focus").unwrap();
    game.next_round();
    assert!(game.status().contains("Darth Vader: force 2/3\n"), "{}", game.status());

    let mut game = Played::between(FLEET, FLEET);
    let line = "cr90 corvette a, front, long vs mc30c, rear";
    let with_its_card = game.mean(line).unwrap();
    let used = |seed: &u8| {
        let mut trial = Played::between(FLEET, FLEET);
        trial.roll(line, *seed);
        trial.status().contains("CR90 Corvette A: exhausted evade · Turbolaser Reroute Circuits spent")
    };
    game.roll(line, (0..20).find(used).unwrap());
    game.set("$theirs.mc30c-torpedo-frigate", "fresh").unwrap();
    assert!(game.mean(line).unwrap() < with_its_card);
    game.next_round();
    assert_eq!(game.mean(line).unwrap(), with_its_card);
    game.set("cr90 corvette a", "2 discarded evade").unwrap();
    assert!(game.mean(line).unwrap() < with_its_card, "the card needs an evade");
}

#[test]
fn a_zone_keeps_its_own_shields() {
    let mut game = Played::between(FLEET, FLEET);
    game.set("$theirs.cr90-corvette-a", "left shields 0").unwrap();
    let kills = ["side", "right side"].map(|zone| {
        let line = format!("mc30c, side, close vs cr90 corvette a, {zone} for kill");
        service::odds(&line, &game.library(), &Budget::request()).unwrap().goal().unwrap()
    });
    assert!(kills[0] > kills[1]);
}

#[test]
fn every_way_that_a_menu_offers_can_be_rolled() {
    for (ours, theirs) in [(PATROL, WATCH), (WATCH, PATROL), (FLEET, FLEET), (SQUAD, SQUAD)] {
        let (battle, budget) = (Played::between(ours, theirs).battle, Budget::request());
        for (attacker, target) in [(0, 1), (1, 2), (2, 0)] {
            let aim = Aim { seat: Seat::Host, attacker, target: Some(target), angle: 0, extras: 0 };
            for way in aim::options(&battle, aim, true, &budget).unwrap().ways.unwrap() {
                let (line, mut game) =
                    (aim::line(&battle, aim, way.place, &budget).unwrap(), Played::between(ours, theirs));
                assert_eq!(game.mean(&line).ok(), way.worth.map(|(mean, _)| mean), "{line}");
                game.roll(&line, 3);
                assert_eq!(luck(&game.battle, &game.entries).attacks.len(), 1, "{line}");
            }
        }
    }
}

#[test]
fn a_roll_cannot_resize_a_unit_or_turn_it_on_itself() {
    let mut game = Played::between(PATROL, WATCH);
    game.set("lamplighters", "6 models").unwrap();
    let (library, budget) = (game.library(), Budget::request());
    let fresh = Fresh { id: RollId(1), seed: [0; 32], hides_hints: false, best_play_lasts: None };
    let is_entered =
        |line| attack::begin(&game.battle, HOST, line, fresh, Reader { library: &library, budget: &budget }).is_ok();
    for line in ["lanterns vs 10 lamplighters", "lanterns vs beacon engine, 3 wounds left", "lanterns vs $ours.lantern"]
    {
        assert!(!is_entered(line), "{line}");
    }
    assert!(is_entered("lanterns vs 6 lamplighters") && is_entered("2 lanterns vs lamplighters"));
}

/// The file has a game's position and then its entries, as the database keeps them.
#[test]
fn a_stored_game_is_read_whole() {
    use serde_json::{Value, from_str, to_value};

    let mut lines = include_str!("../../../tests/stored/game.jsonl").lines();
    let stored = lines.next().unwrap();
    let position: position::Position = from_str(stored).unwrap();
    assert_eq!(to_value(position).unwrap(), from_str::<Value>(stored).unwrap());
    for stored in lines {
        assert_eq!(to_value(position::Entry::read(stored).unwrap()).unwrap(), from_str::<Value>(stored).unwrap());
    }
}
