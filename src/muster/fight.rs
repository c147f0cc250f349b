//! A unit as one side of a fight: groups of models, each with its melee weapons and its stats.

use super::abilities::Findings;
use super::attack::{Attacker, melee_words};
use super::standing::Standing;
use super::target::Rank;
use super::weapons::dealt;
use super::{Muster, merged, priced};
use crate::games::game_of;
use crate::line::{Cause, OF_A_SIDE, Part, Reach, Refusal, Source, Span, Word, quote};
use crate::query::{Count, Element, Fielded, Leaders, LinedUp, Lineup, Query, Section};
use crate::units::Weapon;

/// No game takes a longer side, and a list's counts are not to be trusted.
const MOST_WEAPONS: u32 = 1_000;

/// For one unit's melee attacks on another, the fight in which the other strikes back.
pub fn as_fight(query: &Query) -> Option<Query> {
    let (game, [attack]) = (game_of(query.dialect), &query.attacks[..]) else { return None };
    attack.section.unit().and(query.target.as_ref()?.unit())?;
    let (fight, melee) = (game.tables()?[0].fight_word()?, melee_words(game));
    if attack.section.words().any(|word| *word == fight) || !attack.section.words().any(|word| melee.contains(word)) {
        return None;
    }
    let mut both = query.clone();
    let elements = &mut both.attacks[0].section.elements;
    elements.retain(|element| element.word() != melee.first());
    elements.insert(0, Element::Word(fight));
    Some(both)
}

/// A list's unit in a fight, with the words beside it sorted.
struct Fighter {
    unit: Fielded,
    /// Its profiles and its leaders', as after `vs`.
    ranks: Vec<Rank>,
    /// What its abilities take for granted, unless its words say otherwise.
    assumed: Option<Word>,
    of_weapons: Vec<Word>,
    of_side: Vec<Word>,
    /// Whether the other side can slay its leader first.
    is_sniped: bool,
}

/// The words from one `plus` to the next, and the name of the weapon that they open with.
type Clause = (Vec<Word>, Option<String>);

impl Muster<'_> {
    /// Puts its models in place of the unit on either side.
    pub(super) fn fight(&mut self, lineup: &mut Lineup) -> Result<(), Refusal> {
        let sides: [Vec<&Section>; 2] =
            [lineup.attacks.iter().map(|attack| &attack.section).collect(), lineup.target.iter().collect()];
        let typed = |side: usize| section_of(self.first_profile(&sides[side]));
        let standings = [0, 1].map(|side| match sides[side].iter().find(|section| section.unit().is_some()) {
            Some(section) => Standing::of(Some(section), self.sheet),
            None => Standing::of(Some(&typed(side)), self.sheet),
        });
        let typed = [typed(0), typed(1)];
        let (mut left, mut right) = (self.fighter(&sides[0], &standings[1])?, self.fighter(&sides[1], &standings[0])?);
        self.settle_charge(&sides, [&mut left, &mut right]);
        for (fighter, enemy) in [(&mut left, &sides[1]), (&mut right, &sides[0])] {
            fighter.iter_mut().for_each(|fighter| fighter.is_sniped = self.has_precision(enemy));
        }
        let struck = |fighter: &Option<Fighter>, typed: &Section| {
            let target =
                fighter.as_ref().map_or(typed.clone(), |it| section_of(self.joined(it.ranks.clone(), &it.unit, None)));
            Lineup { target: Some(target), ..Lineup::empty(lineup.dialect, lineup.edition) }
        };
        let (at_left, at_right) = (struck(&left, &typed[0]), struck(&right, &typed[1]));
        let (at_left, at_right) = ((&at_left, &standings[0]), (&at_right, &standings[1]));

        if let Some(left) = &left {
            let repeat = lineup.attacks[0].repeat;
            let attack = |(place, (words, name)): (usize, Clause)| LinedUp {
                repeat,
                is_joined: place > 0,
                name,
                section: section_of(words),
            };
            lineup.attacks = self.clauses(left, at_right)?.into_iter().enumerate().map(attack).collect();
            if let ([only], []) = (&mut lineup.attacks[..], left.unit.leaders()) {
                only.name = None;
            }
            let is_whole =
                left.unit.size.as_ref().is_none_or(|size| size.first == i64::from(left.unit.unit.unit.models));
            lineup.costs = priced(lineup.costs, left.unit.points().filter(|_| is_whole));
        }
        if let Some(right) = &right {
            let clauses: Vec<Vec<Word>> = self.clauses(right, at_left)?.into_iter().map(|(words, _)| words).collect();
            lineup.target = Some(section_of(clauses.join(&self.target_word("plus", right.unit.span))));
        }
        Ok(())
    }

    /// Only one side has charged: the left, unless the right is said to have.
    fn settle_charge(&self, sides: &[Vec<&Section>; 2], fighters: [&mut Option<Fighter>; 2]) {
        let Some([charged, did_not]) = self.sheet.and_then(|sheet| sheet.charge.as_ref()) else { return };
        let says = |side: usize| sides[side].iter().flat_map(|section| section.words()).any(|word| word == charged);
        let other = usize::from(!says(1));
        if let Some(fighter) = fighters.into_iter().nth(other).and_then(Option::as_mut).filter(|_| !says(other)) {
            fighter.assumed = Some(did_not.clone());
        }
    }

    fn has_precision(&self, side: &[&Section]) -> bool {
        let members = side.iter().filter_map(|section| section.unit()).flat_map(Fielded::members);
        let carried = members.flat_map(|member| member.unit.melee.iter().flatten().flatten()).flat_map(|it| &it.words);
        let mut words = side.iter().flat_map(|section| section.words()).chain(carried);
        self.game.word(Part::Attack, "precision").is_some_and(|precision| words.any(|word| *word == precision))
    }

    /// The weapons of the member at `place`, if the rest of its unit can fall before it strikes.
    fn when_parted(
        &self,
        fighter: &Fighter,
        place: usize,
        against: (&Lineup, &Standing),
    ) -> Result<Vec<Weapon>, Refusal> {
        let member = fighter.unit.members().nth(place).filter(|_| place > 0 || fighter.is_sniped);
        let Some(member) = member.filter(|_| !fighter.unit.leaders().is_empty()) else { return Ok(Vec::new()) };
        let (leaders, size) = (Leaders::Named(Vec::new()), fighter.unit.size.clone().filter(|_| place == 0));
        let alone = Fielded { unit: member.clone(), leaders, size, ..fighter.unit.clone() };
        // Nothing is said of how it is mustered.
        let mut quiet = Self::of(against.0, self.choosing, self.budget);
        match quiet.arms(&self.striker(fighter, &alone), 1, against, true) {
            Err(refusal) if refusal.cause == Cause::OverBudget => Err(refusal),
            arms => Ok(arms.map(|arms| arms.by_member.concat()).unwrap_or_default()),
        }
    }

    fn striker<'u>(&self, fighter: &Fighter, unit: &'u Fielded) -> Attacker<'u> {
        let mut attacker = Attacker::of(unit, true, fighter.of_weapons.iter().cloned(), self.sheet);
        attacker.is_in_fight = true;
        attacker.facts.extend(fighter.assumed.clone());
        attacker
    }

    fn target_word(&self, text: &str, span: Span) -> Word {
        let word = self.game.word(Part::Target, text).expect("a game with fights has units of several profiles");
        word.given_by(Source::Unit, span)
    }

    fn is_of_models(&self, word: &Word) -> bool {
        self.game.tables().is_some_and(|tables| word.is_of(tables[Part::Target as usize]))
    }

    /// The first of each kind of stat that a side is given, by which the other side chooses its weapons.
    fn first_profile(&self, sections: &[&Section]) -> Vec<Word> {
        let mut stats: Vec<Word> = Vec::new();
        for word in sections.iter().flat_map(|section| section.words()) {
            if self.is_of_models(word) && word.reach() != Reach::Divider && !stats.iter().any(|it| it.is_like(word)) {
                stats.push(word.clone());
            }
        }
        stats
    }

    /// `None` for a side whose stats are typed.
    fn fighter(&mut self, sections: &[&Section], other: &Standing) -> Result<Option<Fighter>, Refusal> {
        let Some(unit) = sections.iter().find_map(|section| section.unit()) else { return Ok(None) };
        let elements = || sections.iter().flat_map(|section| &section.elements);
        if sections.len() > 1 || elements().filter_map(Element::word).any(|word| word.reach() == Reach::Divider) {
            let fix = "Name one unit on each side, and its leaders after `led by`.";
            return Err(Cause::Impossible.at(unit.span, "A fight is one unit against another.", fix));
        }
        if let Some(shift) = elements().find(|element| matches!(element, Element::Shift(_))) {
            let (problem, fix) = ("A fight takes no change to a unit's stat.", "Type the stat itself, with no sign.");
            return Err(Cause::Impossible.at(shift.span(), problem, fix));
        }
        let words = elements().filter_map(Element::word).cloned();
        let (of_models, others): (Vec<Word>, Vec<Word>) = words.partition(|word| self.is_of_models(word));
        let said_once: Vec<Word> = OF_A_SIDE.iter().filter_map(|text| self.game.word(Part::Attack, text)).collect();
        let (of_side, mut of_weapons): (Vec<Word>, Vec<Word>) =
            others.into_iter().partition(|it| said_once.contains(it));
        let melee = melee_words(self.game);
        of_weapons.retain(|word| Some(word) != melee.first());

        // What it does to the other side's weapons has no place among its own stats.
        let blow = self.sheet.into_iter().flat_map(|sheet| [&sheet.attacks, &sheet.melee_signs[0]]).cloned();
        let (mut blows, mut findings) = ([LinedUp::of(section_of(blow.collect()))], Findings::default());
        let ranks = self.ranks(unit, of_models, other, &mut blows, &mut findings)?;
        if let Some(imposed) = blows[0].section.words().find(|word| word.source == Source::Ability) {
            let problem =
                format!("A fight cannot count the {} that this unit's ability gives its enemy.", quote(imposed));
            return Err(Cause::Impossible.at(
                unit.span,
                problem,
                "Turn it off with `no` and its name, or ask about each strike.",
            ));
        }
        self.findings.take_in(findings);
        // `5 models` beside it says how many strike, too.
        let models: u32 =
            ranks.iter().filter(|rank| rank.member == 0).flat_map(|rank| &rank.profiles).map(|(_, count)| count).sum();
        let size = Some(Count { span: unit.span, ..Count::fixed(models.into()) });
        Ok(Some(Fighter {
            unit: Fielded { size, ..unit.clone() },
            ranks,
            assumed: None,
            of_weapons,
            of_side,
            is_sniped: false,
        }))
    }

    /// The side's words, with the weapons that do most to the target of `against`.
    fn clauses(&mut self, fighter: &Fighter, against: (&Lineup, &Standing)) -> Result<Vec<Clause>, Refusal> {
        let (unit, span) = (&fighter.unit, fighter.unit.span);
        let attacker = self.striker(fighter, unit);
        let arms = self.arms(&attacker, 1, against, true)?;
        for name in arms.own_attacks.iter().map(|(name, _)| name).chain(arms.imposed.iter().map(|(name, _)| name)) {
            self.findings.levers.retain(|lever| lever.name != *name);
            self.findings.cannot_count(name);
        }
        let weapons = arms.by_member.iter().flatten().map(|weapon| u64::from(weapon.count));
        let models = fighter.ranks.iter().flat_map(|rank| &rank.profiles).map(|(_, count)| u64::from(*count));
        if weapons.sum::<u64>().max(models.sum()) > MOST_WEAPONS.into() {
            return Err(Cause::PastLimit.at(span, "This unit is too large for a fight.", "Give it fewer models."));
        }
        let words_of = |weapon: &Weapon| merged(&weapon.words, span, &attacker.beside);

        let one = self.target_word("1 model", span);
        let mut clauses = Vec::<Clause>::new();
        for (place, weapons) in arms.by_member.into_iter().enumerate() {
            let own: Vec<&Rank> = fighter.ranks.iter().filter(|rank| rank.member == place).collect();
            let carriers =
                own.iter().flat_map(|rank| &rank.profiles).flat_map(|&(profile, count)| vec![profile; count as usize]);
            let has_carriers = weapons.iter().any(|weapon| weapon.carrier.is_some());
            let (weapons, hands) = dealt(weapons, &Vec::from_iter(carriers));
            if place == 0 && !has_carriers && hands.iter().any(|hand| *hand != hands[0]) {
                self.notes.push("A unit's commonest weapons are taken to fall first.".to_owned());
            }
            let (mut hands, parted) = (&hands[..], self.when_parted(fighter, place, against)?);
            let alone =
                |weapon: &Weapon| words_of(parted.iter().find(|it| it.title() == weapon.title()).unwrap_or(weapon));
            for Rank { words, profiles, .. } in own {
                let mut stats: Vec<Word> = words.iter().filter(|word| !word.is_like(&one)).cloned().collect();
                let models: u32 = profiles.iter().map(|(_, count)| count).sum();
                let of_profile = hands.split_off(..models as usize).expect("each model has a hand");
                for group in of_profile.chunk_by(|a, b| a == b) {
                    let carried = || group[0].iter().map(|&place| &weapons[place]);
                    let first = carried().next();
                    let mut words = Vec::from_iter(one.renumbered(1, group.len() as i64));
                    words.extend(first.into_iter().flat_map(words_of).chain(stats.iter().cloned()));
                    match clauses.last_mut().filter(|_| place > 0) {
                        Some((last, _)) => last.extend([self.target_word("led by", span)].into_iter().chain(words)),
                        None => clauses.push((words, first.and_then(Weapon::short_name))),
                    }
                    clauses.extend(carried().skip(1).map(|weapon| (words_of(weapon), weapon.short_name())));
                    if carried().any(|weapon| alone(weapon) != words_of(weapon)) {
                        let mark =
                            self.game.word(Part::Attack, "once parted").map(|it| it.given_by(Source::Unit, span));
                        clauses.extend(
                            carried().map(|it| (alone(it).into_iter().chain(mark.clone()).collect(), it.short_name())),
                        );
                    }
                    // What holds for the unit is said once, and only its first model can be wounded.
                    stats.retain(|word| !matches!(word.reach(), Reach::Unit | Reach::FirstProfile));
                }
            }
        }
        let Some((first, _)) = clauses.first_mut() else {
            return Err(Cause::PastLimit.at(span, "This unit has no models.", "Give it at least one."));
        };
        first.splice(..0, fighter.of_side.iter().cloned());
        Ok(clauses)
    }
}

fn section_of(words: Vec<Word>) -> Section {
    Section::of(words.into_iter().map(Element::Word))
}
