//! What a command, a button or a modal asks, and the reply with which it can be changed and asked again.

use super::answers;
use super::buttons::{Angle, Manner, Offered, Verb};
use super::offers::editable;
use super::plans;
use super::quotes::{self, Quotes};
use super::reply::{Failure, Reply};
use super::request::Asker;
use super::rolls::{self, RollAuthor};
use crate::chart::View;
use crate::report::Length;
use crate::service::{self, Contest, Orders, Pairing, asks_to_compare, contest_in};
use crate::store::RollTerms;

#[derive(Debug, Clone)]
pub enum Ask {
    Odds(String),
    Advise(String),
    Roll(String, RollTerms),
    Compare(Contest),
    Matchup(Pairing),
    /// In a game, with how many entries that had when the plan was first made.
    Plan(Orders, Option<u32>),
    Save {
        name: String,
        line: String,
    },
}

impl Ask {
    /// `asked` is the line, or a comparison's lines; `option` is its target, or the name in a save.
    pub fn new(verb: Verb, asked: Vec<String>, option: Option<String>) -> Self {
        let line = asked.join("\n");
        match verb {
            Verb::Odds => Self::Odds(line),
            Verb::Advise => Self::Advise(line),
            Verb::Roll(terms) => Self::Roll(line, terms),
            Verb::Compare(by) => Self::Compare(Contest::new(asked, by, option)),
            Verb::Matchup(Angle { is_melee, showing }) => {
                Self::Matchup(Pairing::new(&asked.join("; "), option.as_deref(), is_melee, showing))
            }
            Verb::Plan(by, is_melee) => {
                Self::Plan(Orders::new(&asked.join("; "), &option.unwrap_or_default(), by, is_melee), None)
            }
            Verb::Save => Self::Save { name: option.unwrap_or_default(), line },
        }
    }

    /// What an offer's button asks, unless its message no longer says.
    pub fn offered(offer: Offered, quotes: Quotes) -> Option<Self> {
        let line = quotes.offers.get(offer.place)?.clone();
        Some(match offer.manner.verb {
            Verb::Compare(by) => {
                Self::Compare(Contest::new(quotes.asked, by, quotes.option).fixed(offer.faulty?, line)?)
            }
            verb => Self::new(verb, vec![line], quotes.option),
        })
    }

    fn verb(&self) -> Verb {
        match self {
            Self::Odds(_) => Verb::Odds,
            Self::Advise(_) => Verb::Advise,
            Self::Roll(_, terms) => Verb::Roll(*terms),
            Self::Compare(contest) => Verb::Compare(contest.by),
            &Self::Matchup(Pairing { is_melee, showing, .. }) => Verb::Matchup(Angle { is_melee, showing }),
            Self::Plan(orders, _) => Verb::Plan(orders.by, orders.is_melee),
            Self::Save { .. } => Verb::Save,
        }
    }

    fn lines(&self) -> &[String] {
        match self {
            Self::Odds(line) | Self::Advise(line) | Self::Roll(line, _) | Self::Save { line, .. } => {
                std::slice::from_ref(line)
            }
            Self::Compare(contest) => &contest.lines,
            Self::Plan(orders, _) => std::slice::from_ref(&orders.attackers),
            Self::Matchup(pairing) => std::slice::from_ref(&pairing.attackers),
        }
    }

    fn quoted(&self) -> Vec<String> {
        let mut quoted = match self {
            Self::Compare(Contest { target: Some(target), .. })
            | Self::Plan(Orders { targets: target, .. }, _)
            | Self::Matchup(Pairing { targets: Some(target), .. }) => vec![quotes::written(quotes::TARGET, target)],
            Self::Save { name, .. } if !name.trim().is_empty() => vec![quotes::written(quotes::NAME, name)],
            _ => Vec::new(),
        };
        quoted.extend(quotes::asked(self.lines()));
        quoted
    }

    pub async fn answer(self, asker: Asker, author: RollAuthor) -> Result<Reply, Failure> {
        match self.contest(&asker).await {
            Ok(contest) => contest.map_or(self, Self::Compare).answer_as_asked(asker, author).await,
            Err(failure) => self.finished(Err(failure), author.private),
        }
    }

    /// The comparison that a line for `/odds` asks for, if it asks for one.
    async fn contest(&self, asker: &Asker) -> Result<Option<Contest>, Failure> {
        match self.clone() {
            Self::Odds(line) if asks_to_compare(&line) => {
                asker.compute(self.lines(), move |library, budget| Ok(contest_in(&line, library, budget)?)).await
            }
            _ => Ok(None),
        }
    }

    async fn answer_as_asked(self, asker: Asker, author: RollAuthor) -> Result<Reply, Failure> {
        let (bot, user, private) = (asker.bot.clone(), asker.caller.user, author.private);
        let outcome = match self.clone() {
            Self::Odds(line) => answers::odds(asker, line).await,
            Self::Advise(line) => answers::advice(asker, line).await,
            Self::Roll(line, terms) => rolls::start(asker, line, terms, author).await,
            Self::Compare(contest) => answers::compare(asker, contest, Length::Brief).await,
            Self::Matchup(pairing) => answers::matchup(asker, pairing).await,
            Self::Plan(orders, since) => plans::answer(asker, orders, since).await,
            Self::Save { name, line } => answers::save(asker, name, line, private).await,
        };
        if outcome.is_ok() && !matches!(self, Self::Save { .. } | Self::Matchup(_) | Self::Plan(..)) {
            bot.recent.note(user, self.lines());
        }
        self.finished(outcome, private)
    }

    /// All that the short answer leaves out, in private. For a roll that is the odds, unless it hides them.
    pub async fn details(self, asker: Asker) -> Result<Reply, Failure> {
        match self.clone() {
            Self::Compare(contest) => self.finished(answers::compare(asker, contest, Length::Full).await, true),
            Self::Roll(line, terms) => {
                let is_hidden = terms.hides_hints || asker.league.hides_hints;
                let odds = if is_hidden {
                    None
                } else {
                    answers::details(asker.clone(), line.clone(), View::Exactly).await.ok()
                };
                match odds {
                    Some(odds) => Self::Odds(line).finished(Ok(odds), true),
                    None => answers::reading(asker, line).await,
                }
            }
            _ => {
                let line = self.lines().join("\n");
                Self::Odds(line.clone()).finished(answers::details(asker, line, View::Exactly).await, true)
            }
        }
    }

    /// A comparison or a matchup as a file.
    pub async fn sheet(self, asker: Asker) -> Result<Reply, Failure> {
        let (texts, quoted) = match &self {
            Self::Compare(contest) => (contest.texts(), self.quoted()),
            Self::Matchup(pairing) => (pairing.texts(), self.quoted()),
            _ => return Err(Failure::stale()),
        };
        let file = asker.compute(&texts, move |library, budget| match &self {
            Self::Compare(contest) => Ok(service::crosstable(contest, library, budget)?.file()),
            Self::Matchup(pairing) => Ok(service::matchup(pairing, true, library, budget)?.file()),
            _ => Err(Failure::stale()),
        });
        Ok(Reply::new("A row for each attacker and target.").file(Some(file.await?)).quoting(quoted))
    }

    /// Gives an outcome its Edit button and a button for each offer, with the quotes that they need.
    pub fn finished(&self, outcome: Result<Reply, Failure>, private: bool) -> Result<Reply, Failure> {
        let manner = Manner { verb: self.verb(), private };
        match (self, outcome) {
            // A roll has its own Edit, which counts the attempts.
            (Self::Save { .. } | Self::Roll(..), Ok(reply)) => Ok(reply),
            (Self::Compare(_) | Self::Matchup(_) | Self::Plan(..), Ok(answer)) => {
                Ok(editable(answer.quoting(self.quoted()), manner, None))
            }
            // It ends with its line already.
            (_, Ok(answer)) => Ok(editable(answer, manner, None)),
            (_, Err(failure)) => Err(Failure::Written(Box::new(self.refusal(failure, manner)))),
        }
    }

    fn refusal(&self, failure: Failure, manner: Manner) -> Reply {
        let faulty = if let Failure::Refused(refused) = &failure { refused.compared } else { None };
        editable(Reply::from(failure).quoting(self.quoted()), manner, faulty)
    }
}
