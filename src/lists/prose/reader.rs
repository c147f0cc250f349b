//! Reads sentences one clause at a time. A sentence with a clause that touches dice and is not read gives nothing.

use super::attacks::{Attacks, enemy, weapons};
use super::changes::{Change, Clause, Stat, Subject, clause};
use super::conditions::{Frame, Trigger, ends_clause, trailing};
use super::cursor::Cursor;
use super::mortals::mortal_wounds;
use super::parties::{Mentions, Party, When, Whose, party};
use super::signs::{is_beside_the_point, is_gate, is_limit, touches_dice};
use crate::units::ability::{Condition, Role, Times};

/// One change, with all that was said of it.
#[derive(Clone)]
pub struct Rule {
    pub role: Role,
    pub whose: Whose,
    pub does: Deed,
    pub when: When,
    /// Whether it is said of each attack as that is made, and so is in no printed stat.
    pub is_for_each_attack: bool,
    /// The one of several abilities to pick from that it is for.
    pub option: Option<String>,
    /// The place of the rule that holds instead of it.
    pub yields_to: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub enum Deed {
    Change(Change),
    Attack(String, Times),
}

impl Deed {
    fn is_worse_than(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Change(Change::Modifier(_, own)), Self::Change(Change::Modifier(_, other))) => {
                own.abs() < other.abs()
            }
            // Saves of one kind are spelled alike, but for their rolls.
            (Self::Change(Change::Defence(own)), Self::Change(Change::Defence(other))) => own > other,
            _ => false,
        }
    }
}

/// What the sentences so far have left for the next to refer to.
#[derive(Clone, Default)]
pub struct Reader {
    pub rules: Vec<Rule>,
    /// Whether all that follows hangs on a choice, or on something that was not read.
    pub is_gated: bool,
    mentions: Mentions,
    frame: Frame,
    /// The abilities that `that ability` is one of.
    options: Vec<Change>,
    /// The keywords that an enemy needs to be picked.
    marked: When,
    /// Where the rules of the last sentence that had any begin.
    last_rules: usize,
}

impl Reader {
    /// Says `false` if it declines the sentence.
    pub fn read(&mut self, sentence: &[String]) -> bool {
        let cursor = Cursor { rest: sentence };
        if sentence.last().is_some_and(|last| last == "only") || cursor.has("model|unit only (") {
            // It says who may take the ability, and the list has seen to that.
            if !touches_dice(cursor) {
                return true;
            }
        }
        let mut ahead = self.clone();
        let is_read = ahead.choice(cursor).or_else(|| ahead.sentence(cursor)).is_some();
        if is_read {
            *self = ahead;
        } else {
            self.mentions.glean(cursor);
            self.frame = Frame { when: vec![Condition::Named], ..Frame::default() };
        }
        let has_no_rule = !is_read || !touches_dice(cursor);
        if has_no_rule && is_limit(cursor) {
            self.rules.iter_mut().for_each(|rule| rule.when.push(Condition::Named));
        }
        self.is_gated |= has_no_rule && is_gate(cursor);
        is_read
    }

    /// `select one of the following abilities: [LANCE], [LETHAL HITS]`.
    fn choice(&mut self, sentence: Cursor) -> Option<()> {
        let options: Vec<&str> = sentence.rest.iter().filter_map(|word| word.strip_prefix('[')).collect();
        if options.len() < 2 || !sentence.has("select|choose one|either") {
            return None;
        }
        self.options = options.into_iter().map(|option| Change::Gift(option.to_owned())).collect();
        (self.is_gated, self.frame) = (true, Frame::default());
        let mut opening = sentence;
        while self.frame.read_condition(&mut opening, &mut self.mentions) && opening.take(",") {}
        self.mentions.glean(opening);
        let gifted = sentence
            .onwards()
            .find_map(|mut place| place.need("to_apply_to|for").and_then(|()| weapons(&mut place, &self.mentions)));
        match gifted {
            Some(attacks) => {
                self.apply(Clause { subject: Subject::Attacks(attacks), changes: vec![Change::Picked] }, Vec::new())
            }
            None => Some(()),
        }
    }

    fn sentence(&mut self, mut cursor: Cursor) -> Option<()> {
        let (whole, first_rule, mut subject) = (cursor, self.rules.len(), None);
        let goes_on = cursor.sees("if|in_addition|until|then|when_doing_so") || cursor.has("instead|as_well");
        self.frame = match goes_on {
            true => Frame { trigger: None, ..self.frame.clone() },
            false => Frame::default(),
        };
        // What follows an `and` cannot limit what came before it.
        let mut first_limited = first_rule;
        while !cursor.is_done() {
            let first_new = self.rules.len();
            let is_of_attack = self.frame.trigger.is_some() || self.frame.is_of_each_attack;
            if !is_of_attack && let Some((word, times)) = mortal_wounds(&mut cursor, &mut self.mentions, whole) {
                self.add(Role::Attacker, Party::of(Whose::Holder), Deed::Attack(word, times), vec![Condition::Named]);
            } else if let Some(read) = clause(&mut cursor, &self.frame, &mut self.mentions, subject.as_ref()) {
                subject = Some(read.subject.clone());
                let (when, is_instead) = self.ending(&mut cursor, &read)?;
                self.apply(read, when)?;
                if is_instead {
                    self.replace_earlier(first_rule, first_new);
                }
            } else if !self.frame.read_condition(&mut cursor, &mut self.mentions) {
                self.pass_over(&mut cursor, first_limited)?;
            }
            if self.rules.len() > first_new && !ends_clause(cursor) {
                return None;
            }
            cursor.take(",|;|:");
            if cursor.take("and [,]") {
                first_limited = self.rules.len();
            }
        }
        if self.rules.len() > first_rule {
            self.last_rules = first_rule;
        }
        Some(())
    }

    /// Takes a clause that is not read. Unless it is harmless, the rules from `first_limited` on become switches.
    fn pass_over(&mut self, cursor: &mut Cursor, first_limited: usize) -> Option<()> {
        let sets_condition = cursor.sees("if|while|each_time|when|after|unless");
        let unread = cursor.up_to(if sets_condition { ",|;|:" } else { ",|;|:|and" });
        let mut victim = unread;
        let is_a_price = party(&mut victim, &self.mentions).is_some_and(|it| it.is_ours()) && victim.sees("suffers");
        if (touches_dice(unread) && !is_a_price)
            || unread.sees("for each")
            || (self.frame.is_of_each_attack && unread.has("d6"))
        {
            return None;
        }
        if is_beside_the_point(unread) {
            return Some(());
        }
        self.mentions.glean(unread);
        if let Some(mut marked) = unread.onwards().find(|place| place.sees("select one [visible] enemy")) {
            marked.take("select one [visible]");
            self.marked = enemy(&mut marked).unwrap_or_default();
            self.marked.retain(|it| matches!(it, Condition::Against(_) | Condition::NotAgainst(_)));
        }
        self.frame.when.push(Condition::Named);
        self.rules[first_limited..].iter_mut().for_each(|rule| rule.when.push(Condition::Named));
        if unread.has("attack") && !unread.sees("if") {
            self.frame.attacks = None;
        }
        self.frame.is_once |= unread.sees("once|twice");
        if let Some(mut picked) = unread.onwards().find(|place| place.sees("select one")) {
            picked.take("select one [of]");
            let one = weapons(&mut picked, &self.mentions);
            self.mentions.weapons =
                one.and_then(|one| Some((one.by?, [one.when, vec![Condition::OneWeapon]].concat())));
        }
        Some(())
    }

    /// The conditions that follow an effect, and whether it holds instead of an earlier one.
    fn ending(&mut self, cursor: &mut Cursor, read: &Clause) -> Option<(When, bool)> {
        let is_of_attacks = !read.changes.iter().any(Change::is_of_models);
        let (mut when, mut is_instead) = (Vec::new(), false);
        loop {
            if cursor.take("instead") {
                is_instead = true;
            } else if let Some(more) = cursor.attempt(|cursor| {
                trailing(cursor, &mut self.mentions, is_of_attacks)
                    .filter(|_| ends_clause(*cursor) || cursor.sees("instead|as_well|until"))
            }) {
                when.extend(more);
            } else if cursor.sees("until") {
                self.frame.read_condition(cursor, &mut self.mentions).then_some(())?;
            } else if cursor.take("while|when resolving those attacks") {
                continue;
            } else if cursor.take("if|while|when|unless|provided") {
                let unread = cursor.up_to(",|;|instead");
                when.push((!touches_dice(unread)).then_some(Condition::Named)?);
            } else if !cursor
                .take("as_well|for_the_rest_of_the_turn|(_positive_and_negative_)|against_that_attack|for_that_attack|(_to_a_minimum_of_0_)|(_to_a_minimum_of_1_)")
            {
                return Some((when, is_instead));
            }
        }
    }

    /// The rules from `first_new` on hold instead of the earlier ones of their kind, or else of all the last sentence's.
    fn replace_earlier(&mut self, first_own: usize, first_new: usize) {
        let earlier = if first_new > first_own { first_own..first_new } else { self.last_rules..first_own };
        let kind = |rule: &Rule| match &rule.does {
            Deed::Change(Change::Modifier(stat, _) | Change::Set(stat, _)) => Ok(*stat),
            Deed::Change(Change::Gift(word) | Change::Defence(word)) => {
                Err(word.replace("1s", "").replace(|c: char| !c.is_alphabetic() || c == 's', ""))
            }
            _ => Err(String::new()),
        };
        for new in first_new..self.rules.len() {
            let alike: Vec<usize> =
                earlier.clone().filter(|&old| kind(&self.rules[old]) == kind(&self.rules[new])).collect();
            let replaced = if alike.is_empty() { earlier.clone().collect() } else { alike };
            for old in replaced {
                // The better of the two is on only if the line can tell that the worse is not.
                if self.rules[new].when.contains(&Condition::Named)
                    && self.rules[new].does.is_worse_than(&self.rules[old].does)
                {
                    self.rules[old].when.push(Condition::Named);
                }
                self.rules[old].yields_to = Some(new);
            }
        }
    }

    fn apply(&mut self, Clause { subject, changes }: Clause, ending: When) -> Option<()> {
        if let Subject::Attacks(attacks) = &subject {
            self.mentions.weapons = attacks.by.clone().zip(Some(attacks.when.clone()));
        }
        for change in changes {
            if matches!(
                change,
                Change::Modifier(Stat::Other, _) | Change::Set(Stat::Other, _) | Change::Halve(Stat::Other)
            ) {
                continue;
            }
            let those = self.mentions.weapons.clone().map(|(by, when)| Attacks { when, ..Attacks::by(by) });
            let attacks = match &subject {
                Subject::Implied => self.frame.attacks.clone().or(those.filter(|_| change.is_of_weapons()))?,
                Subject::Those => those.or(self.frame.attacks.clone())?,
                Subject::Attacks(attacks) => attacks.clone(),
                Subject::Models(who) if change.is_of_models() => Attacks::on(who.clone()),
                Subject::Models(who) => Attacks::by(who.clone()),
            };
            let (role, who) = attacks.beneficiary()?;
            let mut when = [attacks.when, ending.clone()].concat();
            if let Some(framed) = &self.frame.attacks {
                let is_same_role = framed.beneficiary().is_some_and(|(own, _)| own == role);
                when.extend(if is_same_role { framed.when.clone() } else { vec![Condition::Named] });
            }
            match change {
                Change::Picked => self.offer(self.options.clone(), role, &who, when)?,
                Change::Either(options) => self.offer(options, role, &who, when)?,
                _ => self.add(role, who, Deed::Change(self.framed(change)?), when),
            }
        }
        Some(())
    }

    fn offer(&mut self, options: Vec<Change>, role: Role, who: &Party, mut when: When) -> Option<()> {
        when.push(Condition::Named);
        options.first()?;
        for option in options {
            let (role, name) = match &option {
                Change::Gift(word) | Change::GiftToOne(word) => (role, word.clone()),
                Change::Defence(word) => (Role::Target, word.clone()),
                _ => return None,
            };
            self.add(role, who.clone(), Deed::Change(self.framed(option)?), when.clone());
            self.rules.last_mut()?.option = Some(name);
        }
        Some(())
    }

    /// `change` as the word that has the roll or the comparison that it hangs on.
    fn framed(&self, change: Change) -> Option<Change> {
        let on_wounds = |word: String| Some(Change::Gift(format!("{word} on critical wounds")));
        match (change, self.frame.trigger, self.frame.if_strength) {
            (change, None, None) => Some(change),
            (Change::Modifier(Stat::Wound, -1), None, Some(test)) => {
                Some(Change::Defence(format!("-1 to wound if {test}")))
            }
            (Change::Modifier(Stat::Wound, 1), None, Some(test)) => {
                Some(Change::Gift(format!("+1 to wound if {test}")))
            }
            (Change::Set(Stat::Ap, ap), Some(Trigger::CriticalWound), None) => on_wounds(format!("AP-{ap}")),
            (Change::Modifier(Stat::Ap, more @ 1..), Some(Trigger::CriticalWound), None) => {
                on_wounds(format!("+{more} AP"))
            }
            (Change::Gift(word), Some(Trigger::CriticalWound), None) if word.ends_with("mortal wounds") => {
                on_wounds(word)
            }
            _ => None,
        }
    }

    fn add(&mut self, role: Role, who: Party, does: Deed, own: When) {
        let Frame { when, phase, outlasts_phase, is_in_own_turn, .. } = &self.frame;
        let mut when = [when.clone(), who.when, own, self.marked.clone()].concat();
        when.extend(phase.clone().filter(|_| !outlasts_phase));
        let is_own_shooting = *is_in_own_turn && role == Role::Attacker && when.contains(&Condition::Ranged);
        when.extend(
            (is_own_shooting && !when.contains(&Condition::Named)).then(|| Condition::Without("overwatch".to_owned())),
        );
        when.extend(self.is_gated.then_some(Condition::Named));
        let is_for_each_attack = self.frame.attacks.is_some();
        self.rules.push(Rule { role, whose: who.whose, does, when, is_for_each_attack, option: None, yields_to: None });
    }
}
