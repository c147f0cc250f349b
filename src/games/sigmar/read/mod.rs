//! From a line's words to its tests and its damage.

mod goal;
mod sections;
mod target;
mod trials;

pub use self::sections::Section;
use super::rules::{NAMES, Target};
use super::words::Typed;
use crate::engine::trial::{MOST_TESTS, Passed, Trial};
use crate::engine::volley::{Armament, Barrage, Loss, MOST_ATTACKS, Uniform, Unit, require_few_attacks, wants_more};
use crate::engine::{Cosmetic, Never};
use crate::line::{Cause, Goal, Refusal};

#[derive(PartialEq)]
pub struct Setup {
    pub trial: Option<Trial>,
    /// `None` for a line of tests alone.
    pub harm: Option<Harm>,
}

/// All the damage that a line can do.
#[derive(PartialEq)]
pub struct Harm {
    /// With every test passed.
    pub barrage: Barrage,
    /// For each of `sources`, the place of the test that it needs.
    needs: Vec<Option<usize>>,
    sources: Cosmetic<Vec<Armament>>,
    victim: Cosmetic<Victim>,
}

struct Victim {
    unit: Uniform,
    goal: Goal<Loss, Never>,
    /// Whether the line has any word after `vs`.
    is_given: bool,
}

impl Victim {
    fn under<'a>(&self, sources: impl Iterator<Item = &'a Armament>) -> Barrage {
        let mut barrage = Barrage::new(Unit::Uniform(self.unit), self.goal.clone(), false, &NAMES);
        // No damage is wasted, so the order of a unit's weapons is no choice.
        for source in sources {
            barrage.add_salvo(std::slice::from_ref(source));
        }
        if self.is_given {
            let health = self.unit.wounds.map(|health| format!("health {health}"));
            barrage.profile_words = Cosmetic(vec![health.unwrap_or_default()]);
        }
        barrage
    }
}

impl Harm {
    /// What is left of it when only those tests are `passed`.
    pub fn after(&self, passed: Passed) -> Barrage {
        let open = self.sources.iter().zip(&self.needs).filter(|(_, needs)| needs.is_none_or(|test| passed.has(test)));
        self.victim.under(open.map(|(source, _)| source))
    }
}

/// The line as it was typed.
pub struct Sheet {
    pub sections: Vec<Section>,
    /// For each section, the place of the one whose test its damage needs.
    pub testers: Vec<Option<usize>>,
    pub target: Target,
    pub unit: Uniform,
}

pub fn resolve(words: &Typed) -> Result<(Setup, Sheet), Refusal> {
    let (target, unit) = target::read(&words.target)?;
    let sections = sections::read(words, &target)?;
    words.require_attacks(MOST_ATTACKS, "sigmar 10 attacks, hit 3+, wound 4+")?;
    let testers = trials::testers(words, &sections);
    if sections.iter().map(|section| section.tests() as usize).sum::<usize>() > MOST_TESTS {
        let problem = format!("A line has at most {MOST_TESTS} casts, chants and charges.");
        return Err(Cause::PastLimit.because(problem, "Use fewer."));
    }
    let (test_goal, goal) = goal::read(&words.goal, &sections, unit)?;

    let (mut tests, mut first_tests) = (Vec::new(), Vec::new());
    for section in &sections {
        first_tests.push(tests.len());
        tests.extend(section.test.iter().flat_map(|test| vec![test.clone(); section.tests() as usize]));
    }
    let harmful = |sections: &[Section]| sections.iter().filter(|section| section.does_damage()).count();
    let (mut sources, mut needs, mut attacks) = (Vec::new(), Vec::new(), 0);
    for (place, (attack, section)) in words.attacks.iter().zip(&sections).enumerate() {
        let volleys = section.volleys(wants_more(&goal));
        // Each copy of a test has a copy of the damage that needs it.
        let tests: Vec<Option<usize>> = match testers[place] {
            Some(tester) => {
                (0..sections[tester].tests() as usize).map(|copy| Some(first_tests[tester] + copy)).collect()
            }
            None => vec![None],
        };
        let each: u32 = volleys.iter().map(|volley| volley.most_attacks().max(1)).sum();
        attacks += u64::from(each) * u64::from(section.copies) * tests.len() as u64;
        require_few_attacks(attacks, attack.span)?;
        if section.does_damage() {
            let names = vec![Armament::name(attack, harmful(&sections[..place]), harmful(&sections))];
            let volleys = volleys.into_iter().map(|volley| vec![volley]).collect();
            sources.extend(vec![Armament { names, kind: place, copies: section.copies, volleys }; tests.len()]);
            needs.extend(tests);
        }
    }
    let victim = Victim { unit, goal, is_given: !words.target.is_empty() };
    let harm = (!sources.is_empty()).then(|| Harm {
        barrage: victim.under(sources.iter()),
        needs,
        sources: Cosmetic(sources),
        victim: Cosmetic(victim),
    });
    let trial = (!tests.is_empty()).then_some(Trial { tests, goal: test_goal });
    Ok((Setup { trial, harm }, Sheet { sections, testers, target, unit }))
}
