//! Puts a turn's words in order: one roll to a step, and each skill with the roll that it serves.

use crate::games::bloodbowl::data::{Harm, Skill, TestKind};
use crate::games::bloodbowl::words::{GRAMMAR, TurnWord};
use crate::line::{Source, Span, Word, quote};
use crate::query::{Attack, Element, Query, Section};

/// The tests that a skill rerolls, with a word for each.
const TESTS: [(TestKind, &str); 5] = [
    (TestKind::Dodge, "dodge 3+"),
    (TestKind::Rush, "rush 3+"),
    (TestKind::Pickup, "pickup 3+"),
    (TestKind::Pass, "pass 3+"),
    (TestKind::Catch, "catch 3+"),
];

/// Says what it has assumed.
pub fn rearrange(query: &mut Query) -> Vec<String> {
    // A word with a range in it is never dropped or rewritten.
    let has_ranges = !query.ranges.is_empty();
    query.attacks = std::mem::take(&mut query.attacks).into_iter().flat_map(|it| split(it, has_ranges)).collect();
    // A preset, a group or a player by name may hold any step.
    let is_whole = |element: &Element| matches!(element, Element::Preset(..) | Element::Group(..) | Element::Unit(_));
    if query.sections().any(|(_, section)| section.elements.iter().any(is_whole)) {
        return Vec::new();
    }
    let mut notes = Vec::from_iter(assume_armour_roll(query));
    notes.extend(break_armour_alone(query));
    take_success_for_break(query);
    join_skills_to_rolls(&mut query.attacks);
    if !has_ranges {
        join_frenzy(&mut query.attacks);
    }
    if query.attacks.iter().any(|step| has(step, is_hit)) {
        query.target.take_if(|target| target.elements.is_empty());
    } else if !has_ranges {
        take_target_for_player(query);
        take_harm_for_players_own(query);
    }
    ask_for_last_need(query);
    mark_new_players(&mut query.attacks);
    notes.extend(name_bare_rolls(&mut query.attacks));
    move_skills(&mut query.attacks);
    notes
}

fn meaning(element: &Element) -> Option<TurnWord> {
    let word = element.word()?;
    let table = if word.is_of(&GRAMMAR.attack.lexicon) { &GRAMMAR.attack } else { &GRAMMAR.target };
    Some(*table.meaning(word))
}

fn has(step: &Attack, wanted: impl Fn(TurnWord) -> bool) -> bool {
    step.section.elements.iter().filter_map(meaning).any(wanted)
}

fn take(section: &mut Section, wanted: impl Fn(TurnWord) -> bool) -> Vec<Element> {
    section.elements.extract_if(.., |it| meaning(it).is_some_and(&wanted)).collect()
}

/// Adds what the step does not have yet.
fn give(step: &mut Attack, element: Element) {
    if element.word().is_none_or(|word| step.section.words().all(|own| own != word)) {
        step.section.push(element);
    }
}

fn step_word(text: &str, span: Span) -> Option<Element> {
    Some(Element::Word(GRAMMAR.attack.lexicon.find(text)?.given_by(Source::Typed, span)))
}

fn is_block(word: TurnWord) -> bool {
    matches!(word, TurnWord::Block(_) | TurnWord::Strength)
}

fn is_hit(word: TurnWord) -> bool {
    is_block(word) || matches!(word, TurnWord::Foul | TurnWord::Stab | TurnWord::StartAt(_))
}

fn is_roll(word: TurnWord) -> bool {
    is_hit(word) || matches!(word, TurnWord::Test(_))
}

/// Rolls in a row need no `then` between them. A repeat is that of the nearest.
fn split(mut attack: Attack, has_ranges: bool) -> Vec<Attack> {
    let has_dice = has(&attack, |word| matches!(word, TurnWord::Block(_)));
    let sizes_break_tackle = has(&attack, |word| word == TurnWord::BreakTackle);
    if has_dice && !has_ranges && !sizes_break_tackle && !has(&attack, |word| word == TurnWord::Skill(Skill::Dauntless))
    {
        take(&mut attack.section, |word| word == TurnWord::Strength);
    }
    let is_own_roll = |word| is_roll(word) && !(word == TurnWord::Strength && sizes_break_tackle);
    let mut steps = vec![Attack { section: Section::empty(attack.section.span), ..Attack::default() }];
    for element in attack.section.elements {
        let word = meaning(&element);
        // What is said twice of the last roll is no second one: `a foul, and I foul with 2 assists`.
        let is_once = matches!(word, Some(TurnWord::Foul | TurnWord::Stab | TurnWord::StartAt(_) | TurnWord::Strength));
        if is_once && steps.iter().any(|step| step.section.words().any(|it| Some(it) == element.word())) {
            continue;
        }
        let opens = word.is_some_and(|word| is_own_roll(word) || word == TurnWord::NewPlayer);
        if opens && steps.last().is_some_and(|last| has(last, is_own_roll)) {
            steps.push(Attack::default());
        }
        steps.last_mut().expect("there is a first step").section.push(element);
    }
    for repeat in attack.repeats {
        let gap = |step: &&mut Attack| {
            let roll = step.section.elements.iter().find(|it| meaning(it).is_some_and(is_roll)).map(Element::span);
            roll.map_or(usize::MAX, |roll| {
                roll.start.max(repeat.span.start).saturating_sub(roll.end.min(repeat.span.end))
            })
        };
        steps.iter_mut().min_by_key(gap).expect("there is a first step").repeats.push(repeat);
    }
    steps
}

/// An armour with no roll against it is rolled by itself.
fn assume_armour_roll(query: &mut Query) -> Option<String> {
    let armour = query.target.as_ref()?.elements.iter().find(|it| meaning(it) == Some(TurnWord::Armour))?.span();
    if query.attacks.len() > 1 || query.attacks.iter().any(|step| has(step, is_roll)) {
        return None;
    }
    query.attacks.resize_with(1, Attack::default);
    query.attacks[0].section.push(step_word("armour roll", armour)?);
    Some(format!("{} is assumed.", quote("armour roll")))
}

/// `I foul with 2 assists, what is the chance to break it` asks of the armour roll, whoever is then sent off.
fn break_armour_alone(query: &mut Query) -> Option<String> {
    let ([step], Some(goal), Some(target)) = (&mut query.attacks[..], &query.goal, &query.target) else { return None };
    let asks_for_break = goal.words().eq([&GRAMMAR.goal.lexicon.example("break")]);
    let is_plain = |word| matches!(word, TurnWord::Foul | TurnWord::Assists);
    let is_plain_foul = has(step, |word| word == TurnWord::Foul) && !has(step, |word| !is_plain(word));
    let has_only_armour = target.elements.iter().all(|it| meaning(it) == Some(TurnWord::Armour));
    if !asks_for_break || !is_plain_foul || !has_only_armour || !query.ranges.is_empty() || !step.repeats.is_empty() {
        return None;
    }
    let as_armour_roll = |word: &Word| match word.amount() {
        Some(assists) => step_word(&format!("+{assists} to armour"), word.span),
        None => step_word("armour roll", word.span),
    };
    step.section = Section::of(step.section.words().map(as_armour_roll).collect::<Option<Vec<_>>>()?);
    Some(format!("Only the armour roll is counted. Write {} to need no sending off too.", quote("foul … for break")))
}

/// An armour roll by itself cannot fail, but for not breaking the armour.
fn take_success_for_break(query: &mut Query) {
    let [success, broken] = ["success", "break"].map(|text| GRAMMAR.goal.lexicon.example(text));
    let armour_roll = GRAMMAR.attack.lexicon.example("armour roll");
    if matches!(&query.attacks[..], [only] if only.section.words().any(|word| *word == armour_roll)) {
        for element in query.goal.iter_mut().flat_map(|goal| &mut goal.elements) {
            if let Element::Word(word) = element
                && *word == success
            {
                *word = broken.clone().given_by(word.source, word.span);
            }
        }
    }
}

/// `I have dodge and then roll 3+` is one step.
fn join_skills_to_rolls(steps: &mut Vec<Attack>) {
    let is_more = |word| !matches!(word, TurnWord::Skill(_) | TurnWord::Rerolls | TurnWord::Loner);
    while steps.len() > 1
        && let Some(place) = steps.iter().position(|step| !has(step, is_more) && step.repeats.is_empty())
    {
        let skills = steps.remove(place).section.elements;
        let next = place.min(steps.len() - 1);
        skills.into_iter().for_each(|skill| give(&mut steps[next], skill));
    }
}

/// In `2d with frenzy then 1d`, the second block is the Frenzy.
fn join_frenzy(steps: &mut Vec<Attack>) {
    let is_given = |step: &Attack| has(step, |word| matches!(word, TurnWord::Block(_))) && step.repeats.is_empty();
    let is_pair = |pair: &[Attack]| {
        pair.iter().all(is_given)
            && pair.iter().any(|step| has(step, |word| word == TurnWord::Frenzy))
            && !has(&pair[1], |word| word == TurnWord::NewPlayer)
    };
    let Some(first) = steps.windows(2).position(is_pair) else { return };
    for element in steps.remove(first + 1).section.elements {
        let (Some(TurnWord::Block(sign)), Some(dice)) = (meaning(&element), element.word().and_then(Word::amount))
        else {
            if meaning(&element) != Some(TurnWord::Frenzy) {
                give(&mut steps[first], element);
            }
            continue;
        };
        take(&mut steps[first].section, |word| word == TurnWord::Frenzy);
        let dice = if sign < 0 { -dice.abs() } else { dice };
        steps[first].section.elements.extend(step_word(&format!("frenzy {dice}d"), element.span()));
    }
}

/// Where nobody is hit, `he` is the player who rolls. Only Tackle is an opponent's.
fn take_target_for_player(query: &mut Query) {
    let Some(target) = query.target.as_mut().filter(|it| !it.elements.is_empty() && !query.attacks.is_empty()) else {
        return;
    };
    let is_dodge = |step: &&mut Attack| has(step, |word| word == TurnWord::Test(TestKind::Dodge));
    let is_tackle = |word| word == TurnWord::Skill(Skill::Tackle);
    if let [dodge] = &mut query.attacks.iter_mut().filter(is_dodge).collect::<Vec<_>>()[..] {
        dodge
            .section
            .elements
            .extend(take(target, is_tackle).iter().filter_map(|it| step_word("from tackle", it.span())));
    }
    let is_players =
        |word| !is_tackle(word) && matches!(word, TurnWord::Skill(_) | TurnWord::Trait(_) | TurnWord::Armour);
    for element in take(target, is_players) {
        let owner = if meaning(&element) == Some(TurnWord::Armour) { "own " } else { "" };
        let own = element.word().and_then(|word| step_word(&format!("{owner}{word}"), word.span));
        query.attacks[0].section.elements.extend(own);
    }
    query.target.take_if(|target| target.elements.iter().all(|it| matches!(it, Element::Denial(_))));
}

/// Where nobody is hit, only the player who falls can be hurt.
fn take_harm_for_players_own(query: &mut Query) {
    if !query.attacks.iter().any(|step| has(step, |word| word == TurnWord::OwnArmour)) {
        return;
    }
    for element in query.goal.iter_mut().flat_map(|goal| &mut goal.elements) {
        if let Element::Word(word) = element
            && let Some(own) = GRAMMAR.goal.lexicon.find(&format!("own {word}"))
        {
            *word = own.given_by(word.source, word.span);
        }
    }
}

/// What the last block `needs` is the goal.
fn ask_for_last_need(query: &mut Query) {
    let Some(last) = query.attacks.last_mut().filter(|last| query.goal.is_none() && last.repeats.is_empty()) else {
        return;
    };
    for need in take(&mut last.section, |word| matches!(word, TurnWord::Needs(_))) {
        let harm = if meaning(&need) == Some(TurnWord::Needs(Harm::Push)) { "push" } else { "down" };
        let goal = GRAMMAR.goal.lexicon.example(harm).given_by(Source::Typed, need.span());
        query.goal.get_or_insert_default().push(Element::Word(goal));
    }
}

/// A catch is another player's, and so is a step that lacks an earlier one's skill.
fn mark_new_players(steps: &mut [Attack]) {
    for place in 1..steps.len() {
        let is_denied = |element: &Element| {
            let mut earlier = steps[..place].iter().flat_map(|step| step.section.words());
            let is_skill = |word: &Word| matches!(GRAMMAR.attack.meaning(word), TurnWord::Skill(_));
            matches!(element, Element::Denial(denial) if earlier.any(|word| denial.kind.includes(word) && is_skill(word)))
        };
        let step = &steps[place];
        if has(step, |word| word == TurnWord::Test(TestKind::Catch)) || step.section.elements.iter().any(is_denied) {
            step_word("new player", step.section.span).into_iter().for_each(|word| give(&mut steps[place], word));
        }
    }
}

/// The rolls of `3+ 4+ with dodge` are dodges, if the skill would otherwise serve nothing.
fn name_bare_rolls(steps: &mut [Attack]) -> Option<String> {
    let anywhere = |word: TurnWord| steps.iter().any(|step| has(step, |own| own == word));
    let is_idle = |(kind, _): &&(TestKind, &str)| {
        kind.rerolled_by().is_some_and(|skill| anywhere(TurnWord::Skill(skill))) && !anywhere(TurnWord::Test(*kind))
    };
    let [&(kind, example)] = TESTS.iter().filter(is_idle).collect::<Vec<_>>()[..] else { return None };
    let is_bare = |element: &&mut Element| meaning(element) == Some(TurnWord::Test(TestKind::Other));
    let mut rolls: Vec<_> = steps.iter_mut().flat_map(|step| &mut step.section.elements).filter(is_bare).collect();
    match kind {
        TestKind::Dodge => {}
        TestKind::Rush => rolls.retain(|roll| roll.word().and_then(Word::amount) == Some(2)),
        _ if rolls.len() > 1 => return None,
        _ => {}
    }
    let name = example.split(' ').next().filter(|_| !rolls.is_empty())?;
    for roll in rolls {
        *roll = Element::Word(roll.word()?.becoming(&GRAMMAR.attack.lexicon.example(example)));
    }
    Some(format!("A roll with no name is read as a {name}."))
}

/// Whether `word` does something in a step that has `roll`.
fn serves(word: TurnWord, roll: TurnWord) -> bool {
    match (word, roll) {
        (TurnWord::Skill(Skill::Pro) | TurnWord::Loner, _) => is_roll(roll) || matches!(roll, TurnWord::Trait(_)),
        (TurnWord::Skill(skill), TurnWord::Test(kind)) => kind.rerolled_by() == Some(skill),
        (TurnWord::BreakTackle, TurnWord::Test(kind)) => kind == TestKind::Dodge,
        (TurnWord::Skill(skill), _) => is_hit(roll) && TESTS.iter().all(|(kind, _)| kind.rerolled_by() != Some(skill)),
        _ => false,
    }
}

/// A skill is the player's from the start, wherever the line names it. One that its player has no use for is another's.
fn move_skills(steps: &mut [Attack]) {
    for place in 0..steps.len() {
        let is_new = |step: &Attack| has(step, |word| word == TurnWord::NewPlayer);
        let start = steps[..=place].iter().rposition(is_new).unwrap_or(0);
        let end = (place + 1..steps.len()).find(|&next| is_new(&steps[next])).unwrap_or(steps.len());
        for word in steps[place].section.elements.iter().filter_map(meaning).collect::<Vec<_>>() {
            let is_served = |step: &usize| has(&steps[*step], |roll| serves(word, roll));
            // Two blocks are seldom one player's.
            let stays =
                serves(word, TurnWord::Block(1)) && !serves(word, TurnWord::Test(TestKind::Other)) && is_served(&place);
            // Pro and Loner stay too, in a line that gives its skills step by step.
            let follows_skill = steps[start..place].iter().any(|step| has(step, |it| matches!(it, TurnWord::Skill(_))));
            let stays = stays || (serves(word, TurnWord::Test(TestKind::Other)) && follows_skill);
            let is_of_a_test = TESTS.iter().any(|(kind, _)| serves(word, TurnWord::Test(*kind)));
            let anothers = (0..steps.len()).find(|step| is_of_a_test && is_served(step));
            if let Some(to) =
                (start..end).find(is_served).or(anothers).filter(|&to| !stays && !(place..end).contains(&to))
            {
                take(&mut steps[place].section, |own| own == word).into_iter().for_each(|it| give(&mut steps[to], it));
            }
        }
    }
}
