//! A game of volleys, with fights added to it.

use super::answer::name;
use super::question::fought;
use super::rules::Fight;
use super::words::{FightWord, Haste, spelled};
use super::{force, read};
use crate::engine::game::{Description, Game, Idle, WordsOf};
use crate::engine::question::Question;
use crate::engine::volley::barrage::Barrage;
use crate::engine::volley::goal::LossGoal;
use crate::line::{Cause, Grammar, Item, LookAlike, Reach, Refusal, Source, Span, quote};
use crate::report::number::capitalised;
use crate::report::{Side, Summary};

/// What a game says for its lines to be fights. Its table of weapons has the [`FightWord`]s, and its target's table has
/// `1 model` and the divider `plus`.
pub trait Fighting: Game<AttackWord: Send + Sync, TargetWord: Send + Sync, GoalWord: Send + Sync> + Sized {
    /// The words of a weapon, and the stats of a model, for a refusal to show.
    const EXAMPLES: [&'static str; 2];

    fn fight_word(word: &Self::AttackWord) -> Option<FightWord>;

    /// `None` for a goal that no fight can have.
    fn loss_goal(word: &Self::GoalWord) -> Option<LossGoal>;

    /// For a word of the game's own that says when its side strikes, as a charge may. It overrides `strikes first`.
    fn haste(_word: &Self::AttackWord, _edition: usize) -> Option<Haste> {
        None
    }

    /// Whether a word that stands with a weapon is its whole unit's.
    fn outlives_its_bearer(_word: &Self::AttackWord) -> bool {
        false
    }

    /// One side's weapons against the other, given as a line that is no fight.
    fn strike(words: WordsOf<Self>) -> Result<(Barrage, Self::Sheet), Refusal>;

    /// What opens a reading: "40k 11th edition".
    fn title(sheet: &Self::Sheet) -> String;

    /// For a fight's summary: the strike's weapons, and the unit that it strikes, each in a few words.
    fn outline(sheet: &Self::Sheet) -> [String; 2];

    /// With a reading that lacks the title, and in which the unit that is struck is the `victim`: "Target".
    fn describe_strike(strike: &Barrage, sheet: &Self::Sheet, victim: &str) -> Description;

    fn idle_in_strike(word: &Item<Self::AttackWord>, sheet: &Self::Sheet) -> Idle;

    fn idle_against_strike(word: &Item<Self::TargetWord>, sheet: &Self::Sheet) -> Idle;

    /// The canonical spelling of some words of one table.
    fn joined<M>(items: &[Item<M>]) -> String {
        items.iter().map(|item| item.spelled.as_str()).collect::<Vec<_>>().join(", ")
    }

    /// The weapon's word `text`, for a strike that has it untyped.
    fn implied(text: &str, span: Span) -> Item<Self::AttackWord> {
        let table = &Self::grammar().attack;
        force::implied(table, &table.lexicon.example(text), span)
    }
}

/// The game `G`, in which a line that opens with `fight` is one.
pub struct WithFights<G>(G);

#[derive(PartialEq)]
pub enum Setup<S> {
    Attack(S),
    Fight(Box<Fight>),
}

pub struct Sheets<G: Game> {
    /// One, or one for each side's strike.
    each: Vec<G::Sheet>,
    /// What to say of how a fight's words were placed.
    notes: Vec<String>,
}

fn is_fight<G: Fighting>(words: &WordsOf<G>) -> bool {
    let first = words.attacks.first().and_then(|attack| attack.items.first());
    first.is_some_and(|item| G::fight_word(&item.meaning) == Some(FightWord::Fight))
}

/// Refuses the first word that only a fight can have where it stands.
fn require_no_fight_words<G: Fighting>(words: &WordsOf<G>) -> Result<(), Refusal> {
    let (problem, fix) =
        ("is for a fight.", "Open the line with `fight`, and give each side its weapons and its stats.");
    if let Some(item) = words.attacks.iter().flat_map(|it| &it.items).find(|it| G::fight_word(&it.meaning).is_some()) {
        return Err(item.refuse(Cause::Impossible, problem, fix));
    }
    match words.target.iter().find(|item| !item.is_of(&G::grammar().target.lexicon)) {
        Some(item) => Err(item.refuse(Cause::Impossible, problem, fix)),
        None => Ok(()),
    }
}

/// A note for each typed word that was taken to be about a side's models, but could have been its weapon's.
fn placings<G: Fighting>(words: &WordsOf<G>) -> Vec<String> {
    let [weapon, target, _] = G::grammar().lexicons();
    let left = words.attacks.iter().flat_map(|attack| &attack.items).map(|item| (&item.word, &item.spelled));
    let mut notes = Vec::new();
    for (word, spelled) in left.chain(words.target.iter().map(|item| (&item.word, &item.spelled))) {
        let is_typed_defence = word.is_of(target) && word.reach() == Reach::Unit && word.source == Source::Typed;
        if is_typed_defence && weapon.find(spelled).is_some() {
            notes.push(format!(
                "{} follows a side's stats, so it counts when that side is struck. For its own attacks, put it with \
                 the weapon.",
                quote(spelled)
            ));
        }
    }
    notes
}

/// What to say of an idle word of `side`, from either table.
fn idle<G: Fighting, M>(item: &Item<M>, side: Side, first: Side, sheets: &Sheets<G>) -> Idle {
    let grammar = G::grammar();
    if item.is_of(&grammar.target.lexicon) {
        let item = item.meaning_instead(grammar.target.meaning(item).clone());
        return match item.reach() {
            _ if item.source >= Source::Ability || item.source == Source::State => Idle::Expected,
            Reach::Unit => G::idle_against_strike(&item, &sheets.each[side.other() as usize]),
            // A side states its models in full, though one group's stats may be the next one's too.
            _ => Idle::Expected,
        };
    }
    let item = item.meaning_instead(grammar.attack.meaning(item).clone());
    match G::fight_word(&item.meaning) {
        Some(FightWord::StrikesFirst) if side != first => Idle::Because("the other side is at least as early"),
        Some(_) => Idle::Expected,
        None if G::haste(&item.meaning, 0).is_some() => Idle::Expected,
        None => G::idle_in_strike(&item, &sheets.each[side as usize]),
    }
}

fn describe<G: Fighting>(fight: &Fight, sheets: &Sheets<G>) -> Description {
    let (first, second) = (fight.first, fight.first.other());
    let [opening, reply] = [first, second].map(|side| {
        let victim = capitalised(name(side.other()));
        G::describe_strike(&fight.strikes[side as usize], &sheets.each[side as usize], &victim)
    });
    let reading = format!(
        "{}, a fight. The {} strikes first: {} Then the {}'s survivors strike; at full strength: {}",
        G::title(&sheets.each[0]),
        name(first),
        opening.reading,
        name(second),
        reply.reading
    );
    let mut notes = sheets.notes.clone();
    for note in opening.notes.into_iter().chain(reply.notes) {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    if fight.rosters[second as usize].len() > 1 {
        notes.push("Models fall in the order typed, and their weapons with them.".to_owned());
    }
    let remarks = [opening.remarks, reply.remarks].concat();
    Description { reading, summary: Some(summary::<G>(first, sheets)), notes, remarks, ..Description::default() }
}

fn summary<G: Fighting>(first: Side, sheets: &Sheets<G>) -> Summary {
    let [opening, reply] = [first, first.other()].map(|side| {
        let [weapons, _] = G::outline(&sheets.each[side as usize]);
        let [_, unit] = G::outline(&sheets.each[side.other() as usize]);
        format!("the {} ({unit}) with {weapons}", name(side))
    });
    Summary::new(format!("{}, a fight: first {opening}", G::title(&sheets.each[0])), format!("; then {reply}."))
}

impl<G: Fighting> Game for WithFights<G> {
    type AttackWord = G::AttackWord;
    type TargetWord = G::TargetWord;
    type GoalWord = G::GoalWord;
    type Setup = Setup<G::Setup>;
    type Sheet = Sheets<G>;

    fn grammar() -> &'static Grammar<G::AttackWord, G::TargetWord, G::GoalWord> {
        G::grammar()
    }

    fn settle(words: &mut WordsOf<G>) {
        G::settle(words);
        if !is_fight::<G>(words) {
            for item in words.goal.iter_mut().filter(|item| G::loss_goal(&item.meaning) == Some(LossGoal::Survive)) {
                G::grammar().goal.turn(item, "target survives");
            }
        }
    }

    fn spell(words: &WordsOf<G>) -> String {
        if !is_fight::<G>(words) {
            return G::spell(words);
        }
        words.spelled_with(|items| spelled(items, G::joined), &spelled(&words.target, G::joined))
    }

    fn resolve(words: &WordsOf<G>) -> Result<(Self::Setup, Sheets<G>), Refusal> {
        if is_fight::<G>(words) {
            let (fight, sheets) = read::resolve::<G>(words)?;
            return Ok((Setup::Fight(Box::new(fight)), Sheets { each: sheets.into(), notes: placings::<G>(words) }));
        }
        require_no_fight_words::<G>(words)?;
        G::resolve(words).map(|(setup, sheet)| (Setup::Attack(setup), Sheets { each: vec![sheet], notes: Vec::new() }))
    }

    fn describe(setup: &Self::Setup, sheets: &Sheets<G>) -> Description {
        match setup {
            Setup::Attack(setup) => G::describe(setup, &sheets.each[0]),
            Setup::Fight(fight) => describe::<G>(fight, sheets),
        }
    }

    fn look_alikes(words: &WordsOf<G>) -> Vec<LookAlike> {
        if is_fight::<G>(words) { Vec::new() } else { G::look_alikes(words) }
    }

    fn pass_over(sheets: &mut Sheets<G>, idle_place: usize) {
        for sheet in &mut sheets.each {
            G::pass_over(sheet, idle_place);
        }
    }

    fn question(setup: Self::Setup) -> Box<dyn Question> {
        match setup {
            Setup::Attack(setup) => G::question(setup),
            Setup::Fight(fight) => fought(*fight),
        }
    }

    fn lasts(word: &G::TargetWord, setup: &Self::Setup) -> bool {
        matches!(setup, Setup::Attack(setup) if G::lasts(word, setup))
    }

    fn typed_dice(words: &WordsOf<G>) -> Vec<String> {
        G::typed_dice(words)
    }

    fn idle_in_attack(word: &Item<G::AttackWord>, setup: &Self::Setup, sheets: &Sheets<G>) -> Idle {
        match setup {
            Setup::Attack(setup) => G::idle_in_attack(word, setup, &sheets.each[0]),
            Setup::Fight(fight) => idle::<G, _>(word, Side::Attacker, fight.first, sheets),
        }
    }

    fn idle_in_target(word: &Item<G::TargetWord>, setup: &Self::Setup, sheets: &Sheets<G>) -> Idle {
        match setup {
            Setup::Attack(setup) => G::idle_in_target(word, setup, &sheets.each[0]),
            Setup::Fight(fight) => idle::<G, _>(word, Side::Defender, fight.first, sheets),
        }
    }
}
