//! Answers as JSON. Every probability and mean is a reduced fraction in a string.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value, json};

use super::advice::Advice;
use super::basis::Basis;
use super::die::{DieStatus, RolledDie, Verdict};
use super::exchange::{Exchange, Losses};
use super::grid::{Grid, Subject};
use super::heading::Heading;
use super::matchup::{Contender, Matchup, Showing};
use super::odds::Odds;
use super::ranking::Ranking;
use super::roll::Roll;
use super::spread::Spread;
use super::steps::StepOdds;
use super::switch::SwitchOffer;
use crate::exact::Reducer;

fn write_heading<M: SerializeMap>(map: &mut M, heading: &Heading) -> Result<(), M::Error> {
    map.serialize_entry("line", &heading.line)?;
    map.serialize_entry("label", &heading.label)?;
    map.serialize_entry("reading", &heading.reading)?;
    map.serialize_entry("notes", &[&heading.notes[..], &heading.remarks].concat())?;
    map.serialize_entry("alternatives", &heading.alternative_lines())
}

fn write_odds<M: SerializeMap>(map: &mut M, odds: &Odds) -> Result<(), M::Error> {
    let figures = odds.figures().into_iter().map(|figure| (figure.key, figure.value.to_string().into()));
    write_heading(map, &odds.heading)?;
    map.serialize_entry("measure", &odds.analysis.measure.name)?;
    map.serialize_entry("mean", &odds.mean().map(|mean| mean.to_string()))?;
    map.serialize_entry("goal", &odds.goal().map(|chance| chance.to_string()))?;
    map.serialize_entry("figures", &figures.collect::<Map<String, Value>>())?;
    map.serialize_entry("points", &odds.points)?;
    let moves = odds.analysis.choice.iter().flat_map(|choice| &choice.moves);
    map.serialize_entry(
        "moves",
        &moves
            .map(|each| json!({"move": each.words, "value": each.value.as_ref().map(ToString::to_string)}))
            .collect::<Value>(),
    )?;
    map.serialize_entry("plan", &odds.analysis.plan)?;
    map.serialize_entry("distribution", &odds.analysis.measure)?;
    if !odds.switches.is_empty() {
        let switch = |it: &SwitchOffer| json!({"name": it.label, "line": it.line, "value": it.change.as_ref().map(|it| it.to.to_string())});
        map.serialize_entry("switches", &odds.switches.iter().map(switch).collect::<Value>())?;
    }
    if let Some(steps) = &odds.analysis.steps {
        let step =
            |it: &StepOdds| json!({"name": it.name, "reached": it.reached.to_string(), "done": it.done.to_string()});
        map.serialize_entry("steps", &steps.each().iter().map(step).collect::<Value>())?;
        map.serialize_entry("steps_done", &steps.mean_done().to_string())?;
    }
    if let Some(exchange) = &odds.analysis.exchange {
        map.serialize_entry("losses", exchange)?;
    }
    Ok(())
}

impl Serialize for Exchange {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.sides())
    }
}

impl Serialize for Losses {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("mean", &self.damage.dist.mean().to_string())?;
        map.serialize_entry("distribution", &self.damage)?;
        if let Some(models) = &self.models {
            map.serialize_entry("models_mean", &models.dist.mean().to_string())?;
            map.serialize_entry("models_distribution", models)?;
        }
        map.end()
    }
}

/// The object that `dicewise odds --json` prints.
impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        write_odds(&mut map, self)?;
        map.end()
    }
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        write_odds(&mut map, &self.odds)?;
        map.serialize_entry("rules", &self.strategy.rules)?;
        map.end()
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match &self.subject {
            Subject::One(heading) => {
                write_heading(&mut map, heading)?;
                ["mean", "goal"].iter().try_for_each(|key| map.serialize_entry(key, &Value::Null))?;
                ["figures", "distribution"].iter().try_for_each(|key| map.serialize_entry(key, &json!({})))?;
                map.serialize_entry("moves", &json!([]))?;
            }
            Subject::Several(ranking) => {
                map.serialize_entry(
                    "names",
                    &ranking.entrants.iter().map(|entrant| &entrant.name).collect::<Vec<_>>(),
                )?;
                map.serialize_entry("best_for", &ranking.viewpoint.key())?;
            }
        }
        map.serialize_entry("measure", &self.measure)?;
        map.serialize_entry("axes", &self.axes.iter().map(|axis| &axis.title).collect::<Vec<_>>())?;
        let cells = self.cells.iter().map(|cell| {
            let mut object = json!({"at": cell.at, "value": cell.best().to_string()});
            if !self.plays.is_empty() {
                object["move"] = json!(cell.play.first_move);
                object["plan"] = json!(cell.play.plan);
            }
            if cell.values.len() > 1 {
                object["best"] = cell.winners().into();
                object["margin"] = cell.margin().to_string().into();
                object["values"] = cell.values.iter().map(ToString::to_string).collect();
            }
            object
        });
        map.serialize_entry("cells", &cells.collect::<Value>())?;
        map.end()
    }
}

/// Written an outcome at a time, since the digits can run to hundreds of megabytes.
impl Serialize for Spread {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let reducer = Reducer::new(self.dist.denominator());
        serializer.collect_map(self.dist.iter().map(|(outcome, weight)| {
            let (top, bottom) = reducer.reduce(weight.clone());
            let chance = if top == bottom { "1".to_owned() } else { format!("{top}/{bottom}") };
            (self.key(*outcome), chance)
        }))
    }
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let steps = self.steps.iter().map(|step| {
            json!({"title": step.title, "dice": step.dice.iter().map(face).collect::<Value>(), "result": step.result})
        });
        let mut map = serializer.serialize_map(None)?;
        write_heading(&mut map, &self.heading)?;
        map.serialize_entry("result", &self.outcome.result)?;
        map.serialize_entry("words", &self.outcome.words)?;
        map.serialize_entry("goal_met", &self.outcome.goal_met)?;
        map.serialize_entry("better_than", &self.luck.as_ref().map(|luck| luck.worse.to_string()))?;
        map.serialize_entry("changes", self.outcome.aftermath.as_ref().map_or(&[][..], |it| &it.changes))?;
        map.serialize_entry("target_left", &self.next.as_ref().map(|next| &next.target))?;
        map.serialize_entry("typed_dice", &self.typed_dice)?;
        map.serialize_entry("steps", &steps.collect::<Value>())?;
        map.end()
    }
}

fn face(face: &RolledDie) -> Value {
    let marks = [
        (face.status == DieStatus::Dropped, "dropped"),
        (face.status == DieStatus::Rerolled, "rerolled"),
        (face.exploded, "exploded"),
        (matches!(face.verdict, Some(Verdict::Success | Verdict::Successes(_))), "success"),
        (face.verdict == Some(Verdict::Failure), "failure"),
    ];
    let marks: Vec<&str> = marks.into_iter().filter_map(|(has, mark)| has.then_some(mark)).collect();
    json!({"face": face.text, "marks": marks})
}

impl Serialize for Ranking {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let basis = match self.basis {
            Basis::ValueForPoints => "per_10_points",
            Basis::Goal => "goal",
            Basis::Mean => "mean",
            Basis::StepsDone => "steps_done",
            Basis::Chance => "chance",
            Basis::Headline => "headline",
        };
        let ranking = self.order().into_iter().map(|(index, place)| {
            let entrant = &self.entrants[index];
            let gain = &entrant.score - &self.entrants[0].score;
            json!({
                "place": place,
                "index": index,
                "name": entrant.name,
                "value": entrant.score.to_string(),
                "gain": gain.to_string(),
                "gain_per_point": self.gain_per_point(index).map(|gain| gain.to_string()),
            })
        });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("ranked_by", basis)?;
        map.serialize_entry("best_for", &self.viewpoint.key())?;
        map.serialize_entry("ranking", &ranking.collect::<Value>())?;
        map.serialize_entry("lines", &self.entrants.iter().map(|entrant| &entrant.odds).collect::<Vec<_>>())?;
        map.end()
    }
}

impl Serialize for Matchup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = |side: &[Contender]| side.iter().map(|it| it.name.as_str()).collect::<Value>();
        let cells = self.places().map(|(row, column)| {
            let value = |showing| self.value(row, column, showing).map(|value| value.to_string());
            let cell = self.cells[row][column].as_ref();
            json!({
                "at": [row, column],
                "mean": value(Showing::Mean),
                "kill": value(Showing::Kill),
                "share": value(Showing::Share),
                "points": value(Showing::Points),
                "line": cell.ok().and_then(|clash| clash.line.as_ref()),
                "refused": cell.err(),
            })
        });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("rows", &names(&self.rows))?;
        map.serialize_entry("columns", &names(&self.columns))?;
        map.serialize_entry("measure", &self.measure)?;
        map.serialize_entry("melee", &self.is_melee)?;
        map.serialize_entry("notes", &self.notes)?;
        map.serialize_entry("cells", &cells.collect::<Value>())?;
        map.end()
    }
}
