//! What a unit attacks with: the weapons that reach, for the models that it has, with all that its abilities give them.

use super::abilities::{Active, Findings, Models, Scene, Strike};
use super::attack::{Attacker, shooting_word};
use super::defences::{give, raise};
use super::standing::{Standing, full_strength, models_by_profile};
use super::weapons::{gathered, is_same_weapon, names_weapons, narrowed, resized};
use super::{Choosing, Muster, introduced, require_size};
use crate::games::{importer_of, tracking_of};
use crate::line::{Cause, Part, Refusal, Remedy, Source, Word, quote};
use crate::query::{Element, Fielded, LinedUp, Lineup, Section};
use crate::report::number::listed;
use crate::units::ability::{Condition, Grant, Role, Times};
use crate::units::{Choice, Pick, Weapon};

#[derive(Default)]
pub(super) struct Arms {
    /// Its own weapons, and then each leader's.
    pub by_member: Vec<Vec<Weapon>>,
    /// How many whole units that makes, if it makes any.
    pub units: Option<u32>,
    /// The attacks that its abilities make before them, and the words that they give the target, by their names.
    pub own_attacks: Vec<(String, LinedUp)>,
    pub imposed: Vec<(String, Word)>,
}

impl Muster<'_> {
    /// What it uses on the target of `lineup`, which has that `standing`.
    pub(super) fn arms(
        &mut self,
        attacker: &Attacker,
        repeat: u32,
        (lineup, standing): (&Lineup, &Standing),
        is_only_attack: bool,
    ) -> Result<Arms, Refusal> {
        let Fielded { unit: own, size, .. } = attacker.unit;
        let size = size.as_ref().map(|size| require_size(u32::try_from(size.first).ok(), size.span)).transpose()?;
        let (times, size) =
            if own.unit.models <= 1 { (repeat.saturating_mul(size.unwrap_or(1)), None) } else { (repeat, size) };
        let size = size.filter(|size| *size != own.unit.models);

        let (is_melee, mut choices) = self.choices(attacker, standing, size)?;
        let scene = Scene::of(attacker.unit, Role::Attacker, attacker.facts.clone(), standing, self.sheet);
        let mut findings = Findings::default();
        for (member, choices) in choices.iter_mut().enumerate() {
            for weapon in choices.iter_mut().flatten().flatten() {
                self.fit_to_line(weapon, attacker, standing);
                let effects = effects_on(weapon, member, is_melee, attacker, &scene, &mut findings);
                for active in effects.iter().filter(|it| !it.effect.when.contains(&Condition::OneWeapon)) {
                    apply(weapon, active, &mut findings);
                }
            }
        }

        // A goal is for the whole attack, so it can judge only a choice that is all of it.
        let mut trial = lineup.clone();
        let is_one_choice = choices.iter().flatten().all(|choice| is_same_choice(choice, &choices.concat()[0]));
        trial
            .goal
            .take_if(|_| !is_only_attack || !is_one_choice || choices.iter().filter(|it| !it.is_empty()).count() > 1);
        let by_member = choices.iter().map(|own| self.chosen(own, attacker, &mut trial)).collect::<Result<_, _>>()?;
        let mut arms = Arms { by_member, units: size.is_none().then_some(times), ..Arms::default() };
        if let Some(size) = size {
            resize_loose_weapons(&mut arms.by_member[0], attacker.unit, size)?;
        }
        trial.goal = lineup.goal.clone().filter(|_| is_only_attack);
        self.apply_to_unit(&mut arms, is_melee, attacker, &scene, &mut trial, &mut findings)?;
        arms.by_member.iter_mut().flatten().for_each(|weapon| weapon.count = weapon.count.saturating_mul(times));
        arms.own_attacks.iter_mut().for_each(|(_, attack)| attack.repeat = attack.repeat.saturating_mul(times));

        let weapons = gathered(arms.by_member.concat(), is_same_weapon);
        if weapons.len() > 1 {
            self.require_shareable(&attacker.beside)?;
        }
        for name in arms.by_member.iter().flatten().flat_map(|weapon| &weapon.changed_by) {
            findings.note(scene.lever(name, true));
        }
        for (member, weapons) in attacker.unit.members().zip(&arms.by_member) {
            for weapon in weapons
                .iter()
                .filter(|it| it.count > 0 && (tracking_of(self.game).shots)(&it.name, &it.words).is_some())
            {
                let fired = (member.clone(), weapon.name.clone());
                findings.fired.extend((!findings.fired.contains(&fired)).then_some(fired));
            }
        }
        self.findings.take_in(findings);
        let named = gathered(weapons, |a, b| a.title() == b.title());
        let names = listed(named.iter().map(|weapon| format!("{} × {}", weapon.count, quote(weapon.title()))));
        let had_choice = choices.iter().flatten().any(|choice| choice.len() > 1);
        // An answer's summary names its weapons if there are several.
        let is_unsaid = had_choice || own.list.origin.is_some();
        let comments = if is_unsaid && (named.len() == 1 || !self.game.dialect.has_units) {
            &mut self.notes
        } else {
            &mut self.remarks
        };
        comments.push(format!("{} uses {names}.", introduced(attacker.unit)));
        Ok(arms)
    }

    /// Whether it fights, and the choices of the unit and of each leader, of which at least one has some.
    fn choices(
        &self,
        attacker: &Attacker,
        target: &Standing,
        size: Option<u32>,
    ) -> Result<(bool, Vec<Vec<Choice>>), Refusal> {
        let unit = attacker.unit;
        let of_phase = |is_melee: bool, distance: Option<u32>| {
            let mut choices = Vec::new();
            for (place, member) in unit.members().enumerate() {
                let mut own = if is_melee { member.unit.melee.clone() } else { member.unit.ranged.clone() };
                let full = full_strength(&member.unit.profiles, self.sheet);
                let present = models_by_profile(member, size.filter(|_| place == 0), self.sheet);
                for way in own.iter_mut().flatten() {
                    for weapon in way.iter_mut() {
                        if let Some((full, present)) = weapon.carrier.and_then(|it| full.get(it).zip(present.get(it))) {
                            weapon.count = (weapon.count / full.max(&1)).saturating_mul(*present);
                        }
                    }
                    way.retain(|weapon| {
                        weapon.count > 0 && weapon.range.zip(distance).is_none_or(|(range, inches)| inches <= range)
                    });
                }
                choices.push(narrowed(&own, &unit.picks, &|keyword| target.is_any(&[keyword.to_owned()])));
            }
            Some((is_melee, choices)).filter(|(_, choices)| choices.iter().any(|member| !member.is_empty()))
        };
        // A weapon that is named has only one phase.
        let is_named = names_weapons(&unit.picks) || unit.unit.unit.profiles.is_empty();
        let is_usual_phase = attacker.is_melee == shooting_word(self.game).is_some() && !attacker.is_in_fight;
        of_phase(attacker.is_melee, attacker.distance)
            .or_else(|| {
                of_phase(!attacker.is_melee, None).filter(|_| is_named && is_usual_phase && attacker.distance.is_none())
            })
            .ok_or_else(|| {
                let name = quote(&unit.unit.unit.name);
                if let Some(inches) = attacker.distance.filter(|_| of_phase(false, None).is_some()) {
                    let problem = format!("{name} has no weapon here that reaches {inches}\".");
                    return Cause::Unarmed.at(unit.span, problem, "`army show` gives their ranges.");
                }
                let kind = if attacker.is_melee { "melee" } else { "ranged" };
                let unarmed = |fix: String| {
                    Cause::Unarmed.at(unit.span, format!("{name} has no {kind} weapon to use here."), fix)
                };
                match of_phase(true, None) {
                    Some(_) if let Some(melee) = importer_of(self.game).and_then(|it| it.melee_words.first()) => {
                        unarmed(format!("Add `{melee}` to have it fight."))
                            .remedied_by(Remedy::Add((*melee).to_owned()))
                    }
                    _ if unit.unit.list.origin.is_some() => unarmed("Name an option after `with`.".to_owned()),
                    _ => unarmed("`army show` gives what it has.".to_owned()),
                }
            })
    }

    /// Gives `weapon` what the line says of it alone, and what follows from the distance and the target's keywords.
    fn fit_to_line(&mut self, weapon: &mut Weapon, attacker: &Attacker, target: &Standing) {
        for pick in &attacker.unit.picks {
            if let Pick::On(name, word) = pick
                && *name == weapon.name
            {
                weapon.words.push(word.clone());
            }
        }
        let Some(sheet) = self.sheet else { return };
        if let Some((range, inches)) = weapon.range.zip(attacker.distance)
            && let Some(reach) = &sheet.reach
            && !attacker.beside.iter().any(|word| reach.range.contains(word))
        {
            let fact = &reach.range[usize::from(inches.saturating_mul(2) > range)];
            weapon.words.push(fact.given_by(Source::Circumstance, attacker.unit.span));
        }
        let needs_keyword = |word: &mut Word| word.source == Source::Unit && !(sheet.keywords_in)(word).is_empty();
        for word in weapon.words.extract_if(.., |word| !target.has_any_keyword && needs_keyword(word)) {
            if !target.has_all_keywords {
                let keyword = (sheet.keywords_in)(&word)[0];
                self.notes.push(format!("{} is off, unless the target has `{keyword}`.", quote(&word)));
            }
        }
    }

    /// The weapons of one way of each choice. Models that have the same choice make it together.
    fn chosen(&self, choices: &[Choice], attacker: &Attacker, trial: &mut Lineup) -> Result<Vec<Weapon>, Refusal> {
        let mut weapons = Vec::new();
        for (place, choice) in choices.iter().enumerate() {
            if choices[..place].iter().any(|earlier| is_same_choice(earlier, choice)) {
                continue;
            }
            let alike = || choices[place..].iter().filter(|other| is_same_choice(other, choice));
            let ways: Vec<Vec<Weapon>> =
                (0..choice.len()).map(|way| alike().flat_map(|it| it[way].clone()).collect()).collect();
            weapons.extend_from_slice(&ways[self.best_of(&ways, attacker, trial)?]);
        }
        Ok(weapons)
    }

    /// The place of the way that does most by itself in `trial`, or of the first of several that do.
    fn best_of(&self, ways: &[Vec<Weapon>], attacker: &Attacker, trial: &mut Lineup) -> Result<usize, Refusal> {
        let mut best = (None, 0);
        for (place, way) in ways.iter().enumerate().filter(|_| ways.len() > 1 && self.choosing == Choosing::Best) {
            trial.attacks = attacker.lined_up(way, self.game);
            let worth = self.worth(trial)?;
            if worth > best.0 {
                best = (worth, place);
            }
        }
        Ok(best.1)
    }

    /// Applies the effects that a unit has once, however many weapons it uses.
    fn apply_to_unit(
        &mut self,
        arms: &mut Arms,
        is_melee: bool,
        attacker: &Attacker,
        scene: &Scene,
        trial: &mut Lineup,
        findings: &mut Findings,
    ) -> Result<(), Refusal> {
        let mut once: Vec<(Active, Vec<(usize, usize)>)> = Vec::new();
        for (member, weapons) in arms.by_member.iter().enumerate() {
            for (place, weapon) in weapons.iter().enumerate() {
                for active in effects_on(weapon, member, is_melee, attacker, scene, findings) {
                    match once.iter_mut().find(|(known, _)| *known == active) {
                        Some((_, weapons)) => weapons.push((member, place)),
                        None => once.push((active, vec![(member, place)])),
                    }
                }
            }
        }
        // A leader's ability needs no weapon of his.
        for member in 0..arms.by_member.len() {
            let effects = scene.effects(
                Models { member, profile: None },
                &Strike { is_melee, ..Strike::default() },
                &mut Findings::default(),
            );
            let attacks = effects.into_iter().filter(|it| matches!(it.effect.grant, Grant::Attack { .. }));
            let new: Vec<Active> = attacks.filter(|it| once.iter().all(|(known, _)| known != it)).collect();
            once.extend(new.into_iter().map(|active| (active, Vec::new())));
        }

        for (Active { name, effect, .. }, _) in &once {
            match &effect.grant {
                Grant::Imposes(word) => {
                    arms.imposed.push(((*name).to_owned(), word.given_by(Source::Ability, scene.unit.span)))
                }
                Grant::Attack { words, times } => {
                    let times = match times {
                        Times::Fixed(times) => Some(*times),
                        Times::PerModel => scene.own.models,
                        Times::PerTargetModel => scene.other.models,
                    };
                    let repeat = times.ok_or_else(|| {
                        let problem = format!("{} needs the size of the target.", quote(name));
                        Cause::Incomplete.at(scene.unit.span, problem, "Give it, as in `10 models`.")
                    })?;
                    let section = Section::of(
                        words.iter().map(|word| Element::Word(word.given_by(Source::Ability, scene.unit.span))),
                    );
                    arms.own_attacks.push(((*name).to_owned(), LinedUp { repeat, ..LinedUp::of(section) }));
                }
                _ => continue,
            }
            findings.note(scene.lever(name, true));
        }
        once.retain(|(active, _)| active.effect.when.contains(&Condition::OneWeapon));
        for of_ability in once.chunk_by(|(a, _), (b, _)| a.name == b.name) {
            self.apply_to_best_weapon(arms, of_ability, attacker, trial, findings)?;
        }
        Ok(())
    }

    /// `effects` are those of one ability, each with the member and the place of every weapon that could have it.
    fn apply_to_best_weapon(
        &mut self,
        arms: &mut Arms,
        effects: &[(Active, Vec<(usize, usize)>)],
        attacker: &Attacker,
        trial: &mut Lineup,
        findings: &mut Findings,
    ) -> Result<(), Refusal> {
        let (Active { name, effect, .. }, candidates) = &effects[0];
        let is_for_one_die =
            matches!(&effect.grant, Grant::Word(word) if self.for_one_weapon().iter().any(|it| it.is_like(word)));
        let mut outcomes: Vec<(String, Vec<Vec<Weapon>>)> = Vec::new();
        for &(member, place) in candidates {
            let mut by_member = arms.by_member.clone();
            let mut weapon = by_member[member][place].clone();
            if outcomes.iter().any(|(title, _)| *title == weapon.title()) {
                continue;
            }
            let copies: u32 =
                by_member[member].iter().filter(|it| is_same_weapon(it, &weapon)).map(|it| it.count).sum();
            match self.pooled(&weapon, copies, attacker).filter(|_| is_for_one_die) {
                Some(words) => {
                    by_member[member].iter_mut().filter(|it| is_same_weapon(it, &weapon)).for_each(|it| it.count = 0);
                    weapon.words = words;
                }
                None => by_member[member][place].count = by_member[member][place].count.saturating_sub(1),
            }
            effects.iter().for_each(|(active, _)| apply(&mut weapon, active, findings));
            let title = weapon.title();
            by_member[member].push(Weapon { count: 1, ..weapon });
            outcomes.push((title, by_member));
        }
        let ways: Vec<Vec<Weapon>> = outcomes.iter().map(|(_, by_member)| by_member.concat()).collect();
        let best = self.best_of(&ways, attacker, trial)?;
        if let Some((title, by_member)) = outcomes.get(best) {
            self.notes.extend((outcomes.len() > 1).then(|| format!("{} goes to {}.", quote(name), quote(title))));
            arms.by_member.clone_from(by_member);
        }
        Ok(())
    }

    /// The words of one weapon that makes the attacks of all its `copies`, unless each has to count its own.
    fn pooled(&self, weapon: &Weapon, copies: u32, attacker: &Attacker) -> Option<Vec<Word>> {
        let sheet = self.sheet?;
        let adds_up =
            |word: &Word| word.is_like(&sheet.attacks) || sheet.more_attacks.iter().any(|kind| kind.is_like(word));
        let is_scaled =
            |word: &Word| sheet.is_hazardous(word) || sheet.scaled_attacks.iter().any(|kind| kind.is_like(word));
        if attacker.is_in_fight
            || attacker.beside.iter().any(adds_up)
            || weapon.words.iter().chain(&attacker.beside).any(is_scaled)
        {
            return None;
        }
        let pooled = |word: &Word| {
            Some(if adds_up(word) { word.with_amount(word.amount()? * i64::from(copies)) } else { word.clone() })
        };
        weapon.words.iter().map(pooled).collect()
    }

    fn for_one_weapon(&self) -> Vec<Word> {
        let texts = importer_of(self.game).into_iter().flat_map(|importer| importer.for_one_weapon);
        texts.filter_map(|text| self.game.word(Part::Attack, text)).collect()
    }

    fn require_shareable(&self, beside: &[Word]) -> Result<(), Refusal> {
        let kinds = if beside.is_empty() { Vec::new() } else { self.for_one_weapon() };
        let Some(word) = beside.iter().find(|word| kinds.iter().any(|kind| kind.is_like(word))) else { return Ok(()) };
        let problem = format!("{} belongs to one weapon, and this unit uses several.", quote(word));
        Err(Cause::Ambiguous.at(word.span, problem, "Name the weapon, or edit the unit's stats."))
    }
}

fn effects_on<'a>(
    weapon: &Weapon,
    member: usize,
    is_melee: bool,
    attacker: &Attacker,
    scene: &Scene<'a>,
    findings: &mut Findings,
) -> Vec<Active<'a>> {
    let title = weapon.title();
    let strike =
        Strike { is_melee, distance: attacker.distance, words: &weapon.words, weapon: &title, range: weapon.range };
    scene.effects(Models { member, profile: weapon.carrier }, &strike, findings)
}

fn apply(weapon: &mut Weapon, Active { name, effect, .. }: &Active, findings: &mut Findings) {
    let before = weapon.words.clone();
    match &effect.grant {
        Grant::Word(word) => give(&mut weapon.words, word),
        Grant::Raises(by) => raise(&mut weapon.words, by),
        Grant::Halves(kind) => {
            match weapon.words.iter_mut().find_map(|own| own.amount().filter(|_| own.is_like(kind)).zip(Some(own))) {
                Some((whole, stat)) => *stat = stat.with_amount((whole + 1) / 2),
                None => findings.cannot_count(name),
            }
        }
        Grant::Imposes(_) | Grant::Attack { .. } | Grant::Uncounted => {}
    }
    if weapon.words != before {
        weapon.changed_by.push((*name).to_owned());
    }
}

/// Whether the two differ at most in who makes them, and in how many do.
fn is_same_choice(a: &Choice, b: &Choice) -> bool {
    let is_same_way =
        |(a, b): (&Vec<Weapon>, &Vec<Weapon>)| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same_weapon(a, b));
    a.len() == b.len() && a.iter().zip(b).all(is_same_way)
}

/// Of the weapons that no known model carries, leaves those of `size` models.
fn resize_loose_weapons(weapons: &mut Vec<Weapon>, unit: &Fielded, size: u32) -> Result<(), Refusal> {
    let loose: Vec<Weapon> = weapons.extract_if(.., |weapon| weapon.carrier.is_none()).collect();
    match resized(loose.clone(), unit.unit.unit.models, size) {
        Some(left) => weapons.extend(left),
        None if loose.is_empty() || unit.unit.unit.weapons().any(|weapon| weapon.carrier.is_some()) => {
            weapons.extend(loose)
        }
        None => {
            let problem = format!("I cannot tell what {size} models of {} carry.", quote(&unit.unit.unit.name));
            return Err(Cause::Ambiguous.at(unit.span, problem, "Leave out the number, or type their weapons' stats."));
        }
    }
    Ok(())
}
