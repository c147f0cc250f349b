//! Whom a clause is about: `this model`, `models in that unit`, `a friendly Lantern Infantry unit`.

use super::cursor::Cursor;
use crate::units::ability::Condition;

pub type When = Vec<Condition<String>>;

/// No run of keywords, and no name, has one of these.
const NOT_IN_A_NAME: &str = "unit|units|model|models|weapon|weapons|attack|attacks|a|an|that|this|those|these|which|is|are|has|\
    have|gain|gains|can|cannot|makes|make|in|from|within|by|to|against|equipped|enemy|friendly|or|and|if|while|each|until|when|\
    characteristic|ability|abilities|keyword|keywords|one|you|your|its|it|their|other|another|all|any|such|selected|target|\
    targets|targeted|instead|as|for|at|on|was|were|excluding|add|subtract|reroll|improve|worsen|only|score|used";
const MOST_NAME_WORDS: usize = 6;

#[derive(Clone, PartialEq)]
pub enum Whose {
    /// `This model`, or `the bearer`.
    Holder,
    /// The models of the holder's unit that have one of these names or keywords.
    Models(Vec<String>),
    Unit,
    Friends,
    Others,
    Enemy,
}

#[derive(Clone, PartialEq)]
pub struct Party {
    pub whose: Whose,
    pub when: When,
}

/// What `that unit` and `it` stand for.
#[derive(Clone)]
pub struct Mentions {
    pub unit: Option<Party>,
    pub subject: Party,
    /// The last subject that was not the enemy.
    own_subject: Party,
    /// Whose `those weapons` are, and which.
    pub weapons: Option<(Party, When)>,
    has_friend: bool,
}

impl Party {
    pub fn of(whose: Whose) -> Self {
        Self { whose, when: Vec::new() }
    }

    pub fn is_ours(&self) -> bool {
        self.whose != Whose::Enemy
    }

    pub fn and(mut self, more: impl IntoIterator<Item = Condition<String>>) -> Self {
        self.when.extend(more);
        self
    }
}

impl Default for Mentions {
    fn default() -> Self {
        Self {
            unit: None,
            subject: Party::of(Whose::Holder),
            own_subject: Party::of(Whose::Holder),
            weapons: None,
            has_friend: false,
        }
    }
}

impl Mentions {
    pub fn note(&mut self, party: &Party) {
        if !matches!(party.whose, Whose::Holder | Whose::Models(_)) {
            self.unit = Some(party.clone());
        }
        self.has_friend |= matches!(party.whose, Whose::Friends | Whose::Others);
        self.subject = party.clone();
        if party.is_ours() {
            self.own_subject = party.clone();
        }
    }

    /// Notes the unit that a clause picks, though the clause itself is not read.
    pub fn glean(&mut self, clause: Cursor) {
        let start = clause.onwards().find(|place| place.sees("select|choose")).unwrap_or(clause);
        let is_picked = start.sees("select|choose");
        for mut place in start.onwards() {
            let is_enemy = place.sees("enemy") && (is_picked || clause.sees("while an enemy"));
            if is_enemy || (is_picked && place.sees("unit|units from|in|of your opponent")) {
                return self.note(&Party::of(Whose::Enemy));
            }
            let is_named = place.sees("this|the_bearer");
            if let Some(party) = friends(&mut place).or_else(|| if is_named { holder(&mut place) } else { None }) {
                return self.note(&party);
            }
        }
        if self.unit.is_none() && clause.sees("while a unit") {
            self.note(&Party::of(Whose::Friends));
        }
    }
}

/// A few words that are a name or a run of keywords.
pub fn name(cursor: &mut Cursor) -> Option<String> {
    let mut words = Vec::new();
    while cursor.peek().starts_with(char::is_alphanumeric) && !cursor.sees(NOT_IN_A_NAME) {
        words.extend(cursor.next_word());
    }
    let is_name = (1..=MOST_NAME_WORDS).contains(&words.len()) && !["the", "of"].contains(&words[0]);
    is_name.then(|| words.join(" "))
}

/// `A, B or C`.
pub fn names(cursor: &mut Cursor) -> Option<Vec<String>> {
    cursor.list(",_or|,_and|and_/_or|,|or|and|/", name)
}

/// The keywords of `(excluding A and B units)`.
pub fn exclusion(cursor: &mut Cursor) -> Option<Vec<String>> {
    cursor.attempt(|cursor| {
        cursor.need("( excluding [the]")?;
        let keywords = names(cursor)?;
        cursor.need("[unit|units|model|models] )").map(|()| keywords)
    })
}

pub fn party(cursor: &mut Cursor, mentions: &Mentions) -> Option<Party> {
    cursor.attempt(|cursor| models_in(cursor, mentions)).or_else(|| whole(cursor, mentions))
}

fn whole(cursor: &mut Cursor, mentions: &Mentions) -> Option<Party> {
    holder(cursor)
        .or_else(|| cursor.attempt(|cursor| mentioned(cursor, mentions)))
        .or_else(|| friends(cursor))
        .or_else(|| cursor.need("a|an enemy unit|model").map(|()| Party::of(Whose::Enemy)))
}

/// `a Hound model in this unit`.
fn models_in(cursor: &mut Cursor, mentions: &Mentions) -> Option<Party> {
    cursor.take("a|an|the|each|all|any|every");
    let spared = cursor.attempt(|cursor| cursor.need("non").and_then(|()| names(cursor)));
    let spared = spared.or_else(|| cursor.take("bodyguard").then(|| vec!["character".to_owned()]));
    let kinds = names(cursor);
    cursor.need("model|models")?;
    let spared = spared.or_else(|| exclusion(cursor));
    cursor.need("[from_your_army] in|from|within")?;
    let mut party = whole(cursor, mentions).or_else(|| in_a_state(cursor, mentions))?;
    party.when.extend(spared.or_else(|| exclusion(cursor)).map(Condition::ModelIsNot));
    match kinds {
        Some(kinds) if party.whose == Whose::Unit && party.when.is_empty() => party.whose = Whose::Models(kinds),
        kinds => party.when.extend(kinds.map(Condition::ModelIs)),
    }
    Some(party)
}

/// `a suppressed unit`: whichever the text has put in that state.
fn in_a_state(cursor: &mut Cursor, mentions: &Mentions) -> Option<Party> {
    let whose = cursor.take_from(&[("a|an", Whose::Friends), ("their", Whose::Others)])?;
    name(cursor).filter(|_| cursor.take("unit"))?;
    let is_enemy = mentions.unit.as_ref().is_some_and(|unit| !unit.is_ours()) && !mentions.has_friend;
    Some(Party::of(if is_enemy { Whose::Enemy } else { whose }).and([Condition::Named]))
}

fn holder(cursor: &mut Cursor) -> Option<Party> {
    const HOLDERS: &str = "the_bearer|this_model|this_psyker|this_character|this_fortification|this_transport|this_vehicle|this_officer|this_hero|the_wearer";
    let one_kind = cursor.attempt(|cursor| {
        cursor.need("this unit 's")?;
        name(cursor).filter(|_| cursor.take("model|models"))
    });
    if let Some(kind) = one_kind {
        return Some(Party::of(Whose::Models(vec![kind])));
    }
    if cursor.take(HOLDERS) {
        return Some(Party::of(if cursor.take("['s] unit") { Whose::Unit } else { Whose::Holder }));
    }
    cursor.attempt(|cursor| {
        cursor.need("this|its|your")?;
        name(cursor);
        cursor.need("unit").map(|()| Party::of(Whose::Unit))
    })
}

fn mentioned(cursor: &mut Cursor, mentions: &Mentions) -> Option<Party> {
    if cursor.take("it|they|them") {
        return Some(mentions.subject.clone());
    }
    if cursor.take("that|those enemy unit|units") {
        return Some(Party::of(Whose::Enemy));
    }
    cursor.need("that|those|the_selected|such_a")?;
    cursor.take("friendly|selected");
    let has_keyword = name(cursor).is_some();
    if cursor.take("model|models") || (has_keyword && !cursor.sees("unit|units|weapon|weapons|attack|attacks")) {
        return Some(
            if has_keyword && !mentions.subject.is_ours() { &mentions.own_subject } else { &mentions.subject }.clone(),
        );
    }
    cursor.need("unit|units")?;
    mentions.unit.clone()
}

/// `another friendly Lantern unit`, `Lantern models from your army with this ability`.
fn friends(cursor: &mut Cursor) -> Option<Party> {
    cursor.attempt(|cursor| {
        cursor.take("a|an|one_or_more|one|each|all|any");
        let whose = if cursor.take("another|other") { Whose::Others } else { Whose::Friends };
        let mut is_friendly = cursor.take("friendly");
        let kinds = names(cursor);
        let mut spared = exclusion(cursor);
        let is_model = cursor.take("model|models");
        if !is_model {
            cursor.need("unit|units")?;
        }
        spared = spared.or_else(|| exclusion(cursor));
        is_friendly |= cursor.take("from|in your [crusade] army");
        let has_ability = cursor.attempt(|cursor| {
            cursor.need("with this|the")?;
            cursor.up_to("ability|makes|have|has|,");
            cursor.take("ability");
            Some(())
        });
        if !is_friendly && has_ability.is_none() {
            return None;
        }
        let spared = spared.or_else(|| exclusion(cursor));
        let [is, is_not] = match is_model {
            true => [Condition::ModelIs, Condition::ModelIsNot],
            false => [Condition::Is, Condition::IsNot],
        };
        let when = [kinds.map(is), spared.map(is_not), has_ability.map(|()| Condition::Named)];
        Some(Party::of(whose).and(when.into_iter().flatten()))
    })
}
