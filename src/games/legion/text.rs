//! An attack's rolls, moves and results in words.

use super::reading::TOKENS;
use super::rolls::{self, Roll};
use super::setup::{AIMS, Attack, Count, Event, MOST, Setup};
use super::state::{Moment, Move, State};
use crate::engine::pool::Pool;
use crate::engine::{Forecast, MoveText, Narration, Phase, Played};
use crate::line::Demand;
use crate::report::number::{all_of, several, those_of};
use crate::report::{Adjust, Aftermath, Figure, Remains, Side};

/// The dice that still count.
fn results(state: &State) -> String {
    all_of([(state.hits, "hit"), (state.crits, "crit"), (state.blocks, "block"), (state.surges, "surge")])
}

impl Moment {
    /// The name of its moves, their words with `#` for what they take, the noun for that, and the words of a pass.
    fn wording(self) -> [&'static str; 4] {
        match self {
            Self::Surging | Self::DefenceSurging => ["Surge tokens", "spend #", "surge token", "spend no surge token"],
            Self::Marksman => ["Marksman", "improve # (Marksman)", "", "spend no aim"],
            Self::Dodging => ["Dodge", "dodge #", "", "spend no dodge"],
            Self::Impact => ["Impact", "make # critical (Impact)", "", "change nothing"],
            Self::Ram => ["Ram", "make # critical (Ram)", "", "change nothing"],
            Self::Lethal => ["Lethal", "spend # on Pierce (Lethal)", "aim", "spend no aim"],
            Self::Armor => ["Armor", "cancel #", "hit", "cancel nothing"],
            Self::Guarding => ["Guardian", "give # to the guardian", "hit", "give the guardian nothing"],
            Self::GuardianSuffering => [
                "Pierce on the guardian",
                "cancel # of the guardian (Pierce)",
                "block",
                "spend no Pierce on the guardian",
            ],
            Self::Shields => ["Shields", "flip #", "shield", "flip no shield"],
            _ => ["Pierce", "cancel # (Pierce)", "block", "cancel nothing"],
        }
    }
}

impl Narration for Setup {
    const READS_AMOUNTS: bool = true;

    fn measure_name(&self) -> &'static str {
        "wounds"
    }

    fn demand_words(&self, demand: Demand<Count, Event>) -> String {
        match demand {
            Demand::Count(Count::Minis, wanted) => format!("defeat {}", wanted.counting("mini")),
            Demand::Count(_, wanted) => format!("deal {}", wanted.counting("wound")),
            Demand::Event(Event::Suppressed) => "leave the unit suppressed".to_owned(),
            Demand::Event(_) | Demand::Never(_) => "defeat the unit".to_owned(),
        }
    }

    fn figures(&self, forecast: &Forecast<Count, Event>) -> Vec<Figure> {
        let (target, any) = (&self.target, |holds: fn(&Attack) -> bool| self.attacks.iter().any(holds));
        let mean = |key, label, count| Figure::amount(key, label, forecast.mean(count));
        let chance = |key, label, event| Figure::chance(key, label, forecast.chance(event));
        let figures = [
            mean("minis_defeated", "minis defeated", Count::Minis).leading().only_if(target.health.counts_models()),
            chance("kill", "unit defeated", Event::Defeated).prominent().only_if(target.health.wounds.is_some()),
            mean("guardian_wounds", "guardian's wounds", Count::GuardianWounds).only_if(any(|it| it.meets_guardians)),
            mean("suppression", "suppression given", Count::Suppression).only_if(target.courage.is_some()),
            chance("suppressed", "left suppressed", Event::Suppressed).only_if(target.courage.is_some()),
            mean("aims_spent", "aims spent", Count::Aims).only_if(any(|it| it.rerolls[AIMS] > 0)),
            mean("dodges_spent", "dodges spent", Count::Dodges).only_if(any(|it| it.is_dodgeable)),
            chance("attacker_wounded", "attacker wounded", Event::Deflected).only_if(any(|it| it.meets_deflect)),
        ];
        figures.into_iter().flatten().collect()
    }

    fn capacity(&self) -> Option<u32> {
        if self.target.counts_guardians { None } else { self.target.health.wounds.map(u32::from) }
    }

    fn result(&self, Played { totals, .. }: &Played<Self>) -> String {
        let mut words = several(totals.amount(Count::Wounds), "wound");
        let (guarded, deflected) = (totals.amount(Count::GuardianWounds), -totals.amount(Count::OwnWounds));
        if guarded > 0 && self.target.counts_guardians {
            words += &format!(" ({guarded} to the guardian)");
        }
        words.extend(totals.has(Event::Defeated).then_some(", unit defeated"));
        words.extend(totals.has(Event::Suppressed).then_some(", unit suppressed"));
        if guarded > 0 && !self.target.counts_guardians {
            words += &format!(", and {guarded} to the guardian");
        }
        words.extend((deflected > 0).then(|| format!(", and {deflected} to the attacker (Deflect)")));
        words
    }

    fn aftermath(&self, Played { last, totals, .. }: &Played<Self>) -> Option<Aftermath> {
        let given = totals.amount(Count::Suppression);
        let suppression = (i64::from(self.target.suppression.unwrap_or(0)) + given).min(MOST.into());
        let mut tokens = those_of(last.tokens.into_iter().zip(TOKENS));
        tokens.extend((suppression > 0).then(|| format!("{suppression} suppression")));
        let mut aftermath = self.target.health.aftermath(last.lost, ["mini", "defeated"], tokens)?;
        if given > 0 && aftermath.left.is_some() {
            aftermath.changes.push(format!("gain {}", several(given, "suppression token")));
        }
        Some(aftermath)
    }

    fn remains(&self, Played { last, totals, history, .. }: &Played<Self>) -> [Remains; 2] {
        let surges = history.iter().filter(|record| record.before.state.moment == Moment::Surging);
        let surges: i64 = surges.map(|record| record.gained(Count::Tokens(Side::Attacker))).sum();
        let spent = [("aim", totals.amount(Count::Aims)), ("surge token", surges)];
        let attacker =
            Remains { gauges: spent.map(|(name, count)| (name, Adjust::By(-count))).into(), ..Remains::default() };
        let change = |token: usize| i64::from(last.tokens[token]) - i64::from(self.target.tokens[token]);
        let mut gauges = Vec::from_iter((0..TOKENS.len()).map(|token| (TOKENS[token], Adjust::By(change(token)))));
        gauges.push(("suppression", Adjust::By(totals.amount(Count::Suppression))));
        let (is_destroyed, wounds_lost) = (self.target.health.is_gone(last.lost), [last.lost.into(), 0]);
        [attacker, Remains { is_destroyed, wounds_lost, gauges, ..Remains::default() }]
    }

    fn move_text(&self, state: &State, made: &Move) -> MoveText {
        let [name, words, noun, pass] = state.moment.wording();
        let taken = match *made {
            Move::Times(0) | Move::Dice([0, 0, 0]) => return MoveText::passing(pass),
            Move::Times(times) => several(times, noun),
            Move::Dice(dice) => all_of(dice.into_iter().zip(["crit", "hit", "blank"])),
            Move::DodgeNothing if self.target.has_block => "nothing, for Block".to_owned(),
            Move::DodgeNothing => "nothing, for Duelist".to_owned(),
        };
        let mut text = MoveText::new(name, words.replace('#', &taken));
        if state.moment == Moment::Dodging && self.target.is_nimble {
            text.words += ", and get a dodge back (Nimble)";
        }
        text
    }

    fn situation(&self, state: &State) -> String {
        match state.moment {
            Moment::Attacking => String::new(),
            Moment::GuardianSuffering => {
                let (blocks, left) = (several(state.blocks, "block"), results(&State { blocks: 0, ..*state }));
                format!("the guardian has {blocks}, with {left} left for the target and Pierce {}", state.pierce)
            }
            _ => format!("{} on the table", results(state)),
        }
    }

    fn throw_title(&self, state: &State) -> String {
        let title = if state.moment == Moment::Cover { "Cover" } else { "Guardian" };
        if self.attacks.len() > 1 { format!("{title} {}", state.attack + 1) } else { title.to_owned() }
    }

    fn readings_words(&self, state: &State, blocks: &[u8]) -> String {
        let (fewest, most) = (blocks[0], blocks[blocks.len() - 1]);
        if state.moment != Moment::Cover {
            let blocks = if fewest < most { format!("{fewest}–{most}") } else { most.to_string() };
            return format!("the guardian blocks {blocks} of {}", several(state.guarded, "hit"));
        }
        let [low, high] = [most, fewest].map(|blocks| self.hits_past_cover(state, blocks));
        if low < high { format!("{low}–{high} hits left") } else { results(&State { hits: low, ..*state }) + " left" }
    }

    fn attack_count(&self) -> usize {
        self.attacks.len()
    }

    fn attack_at(&self, state: &State) -> usize {
        state.attack.into()
    }

    fn pool_title(&self, phase: &Roll) -> Option<&'static str> {
        match phase {
            Roll::Attack(_) => Some("Attack"),
            Roll::Defence => Some("Defence"),
            _ => None,
        }
    }

    fn pool_summary(&self, opener: &State, _: &Roll, pool: Pool) -> String {
        if opener.moment == Moment::Attacking {
            return results(&self.attack_results(*opener, pool.tally(&rolls::as_shown().worth)));
        }
        let rolled = self.defence_results(*opener, pool.tally(&Roll::Defence.tallying(self).worth));
        format!("{} against {}", results(&State { hits: 0, ..rolled }), several(opener.hits, "hit"))
    }
}
