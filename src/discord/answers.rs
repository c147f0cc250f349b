//! The replies that both commands and buttons give.

use std::cmp::Reverse;

use super::buttons::{self, Angle, Button, Change, Verb};
use super::menus;
use super::reply::{Failure, MESSAGE_CHARS, Reply};
use super::request::Asker;
use crate::chart::{self, View};
use crate::report::matchup::Showing;
use crate::report::{Grid, Length, Line, Style, Subject, Text, grid_file, table_file};
use crate::service::{self, Answer, Contest, Pairing, armies, help, presets};
use crate::store::RollTerms;

/// What Discord takes from everyone, whatever the server's boosts.
const FILE_BYTES: usize = 10 << 20;
const ROLL_IT: Button = Button::Roll(RollTerms { opponent: None, hides_hints: false, series: None, attempt: 0 });

/// The headline, what was assumed, and the chart.
pub async fn odds(asker: Asker, line: String) -> Result<Reply, Failure> {
    let lines = [line.clone()];
    let work = asker.cached("odds", &lines, move |library, budget| {
        if let Some(answer) = service::how_many(&line, library, budget)? {
            return Ok(Reply::new(answer.text(Length::Brief)).picture(chart::how_many(&answer)));
        }
        let buttons = [Button::Details(Verb::Odds), Button::Save(None)];
        Ok(match service::answer_with_switches(&line, Length::Brief, library, budget)? {
            Answer::Table(grid) => heat_map(*grid, Length::Brief).buttons(buttons),
            Answer::Single(mut odds) => {
                odds.heading.end_as_typed();
                Reply::new(odds.brief())
                    .offering(&odds.heading.alternatives)
                    .picture(chart::odds(&odds, View::Exactly))
                    .controls(menus::switches(&odds.switches))
                    .buttons([ROLL_IT])
                    .buttons(odds.sides.is_attack.then_some(Button::Helps))
                    .buttons(buttons)
            }
        })
    });
    work.await
}

/// The whole answer, with the rarer buttons.
pub async fn details(asker: Asker, line: String, view: View) -> Result<Reply, Failure> {
    let lines = [line.clone()];
    let work = asker.cached(("details", view == View::Exactly), &lines, move |library, budget| {
        let mut odds = match service::answer_with_switches(&line, Length::Full, library, budget)? {
            Answer::Single(odds) => odds,
            Answer::Table(grid) => return Ok(heat_map(*grid, Length::Full).buttons([Button::Save(None)])),
        };
        let stats = odds.heading.end_as_typed();
        odds.heading.remarks.extend(stats.map(|stats| stats_note(&stats)));
        let other_view = if view == View::Exactly { View::AtLeast } else { View::Exactly };
        // Steps have only the one chart.
        let other_view = odds.analysis.steps.is_none().then_some(Button::View(other_view));
        let buttons = [
            Some(ROLL_IT),
            odds.sides.is_attack.then_some(Button::Helps),
            other_view,
            Some(Button::Table),
            Some(Button::Save(None)),
        ]
        .into_iter()
        .flatten();
        Ok(Reply::new(odds.text())
            .offering(&odds.heading.alternatives)
            .picture(chart::odds(&odds, view))
            .buttons(buttons))
    });
    work.await
}

pub async fn helps(asker: Asker, line: String) -> Result<Reply, Failure> {
    let lines = [line.clone()];
    let work = asker.cached("helps", &lines, move |library, budget| {
        let mut helps = service::what_helps(&line, library, budget)?;
        helps.odds.heading.end_as_typed();
        helps.odds.heading.alternatives.clear();
        Ok(Reply::new(helps.text(Length::Brief)).picture(chart::helps(&helps)))
    });
    work.await
}

pub async fn reading(asker: Asker, line: String) -> Result<Reply, Failure> {
    let lines = [line.clone()];
    let mut heading =
        asker.compute(&lines, move |library, budget| Ok(service::reading(&line, library, budget)?)).await?;
    let stats = heading.end_as_typed();
    heading.remarks.extend(stats.map(|stats| stats_note(&stats)));
    Ok(Reply::new(heading.text()))
}

/// Code holds any canonical line, since that has no backtick outside its label.
fn stats_note(line: &str) -> String {
    format!("As stats, `{}`.", line.replace('`', "ˋ"))
}

fn heat_map(mut grid: Grid, length: Length) -> Reply {
    let mut offers = Vec::new();
    if let Subject::One(heading) = &mut grid.subject {
        heading.end_as_typed();
        offers.clone_from(&heading.alternatives);
    }
    let text = match length {
        Length::Brief => grid.brief_text(),
        Length::Full => grid.text_within(Style::Markdown, MESSAGE_CHARS),
    };
    Reply::new(text)
        .offering(&offers)
        .picture(chart::grid(&grid))
        .file(grid.plays.is_empty().then(|| grid_file(&grid, FILE_BYTES / 2)))
}

pub async fn compare(asker: Asker, contest: Contest, length: Length) -> Result<Reply, Failure> {
    let texts = contest.texts();
    let work = asker.cached(("compare", contest.clone(), length), &texts, move |library, budget| {
        let sheet = Button::Sheet(Verb::Compare(contest.by));
        if contest.targets().len() > 1 {
            let table = service::crosstable(&contest, library, budget)?;
            return Ok(chart::crosstable(&table)
                .into_iter()
                .fold(Reply::new(table.text()), Reply::picture)
                .buttons([sheet]));
        }
        let (reply, best) = match service::compare(&contest, library, budget)? {
            Answer::Single(ranking) => (
                Reply::new(ranking.text(length)).picture(chart::ranking(&ranking)).buttons([sheet]),
                Some(ranking.order()[0].0),
            ),
            Answer::Table(grid) => {
                let best = (0..contest.lines.len()).min_by_key(|&place| Reverse(grid.wins(place)));
                (heat_map(*grid, length), best)
            }
        };
        let details = (length == Length::Brief).then_some(Button::Details(Verb::Compare(contest.by)));
        Ok(reply.buttons(details).buttons([Button::Save(best)]))
    });
    work.await
}

pub async fn matchup(asker: Asker, pairing: Pairing) -> Result<Reply, Failure> {
    let texts = pairing.texts();
    let work = asker.cached(pairing.clone(), &texts, move |library, budget| {
        let matchup = service::matchup(&pairing, false, library, budget)?;
        let own = Angle { is_melee: pairing.is_melee, showing: pairing.showing };
        let other_phase = Angle { is_melee: !own.is_melee, ..own };
        let is_offered = |showing: &Showing| match showing {
            _ if *showing == own.showing => false,
            Showing::Points => matchup.has(Showing::Points),
            _ => matchup.has(Showing::Share),
        };
        let views = [Showing::Share, Showing::Kill, Showing::Points].into_iter().filter(is_offered);
        let mut buttons = Vec::from_iter(matchup.can_swap.then_some(Button::Matchup(Change::Sides, own)));
        buttons.extend(matchup.has_melee.then_some(Button::Matchup(Change::Phase, other_phase)));
        buttons.extend(views.map(|showing| Button::Matchup(Change::View, Angle { showing, ..own })));
        buttons.push(Button::Sheet(Verb::Matchup(own)));
        let reply = Reply::new(matchup.text_within(Style::Markdown, MESSAGE_CHARS));
        Ok(reply.picture(chart::matchup(&matchup)).buttons(buttons))
    });
    work.await
}

pub async fn advice(asker: Asker, line: String) -> Result<Reply, Failure> {
    let lines = [line.clone()];
    let work = asker.cached("advice", &lines, move |library, budget| {
        let reply = match service::advise(&line, library, budget)? {
            Answer::Table(grid) => heat_map(*grid, Length::Brief),
            Answer::Single(mut advice) => {
                advice.odds.heading.end_as_typed();
                chart::advice(&advice)
                    .into_iter()
                    .fold(
                        Reply::new(advice.text(Length::Brief)).offering(&advice.odds.heading.alternatives),
                        Reply::picture,
                    )
                    .buttons([ROLL_IT])
                    .buttons(advice.odds.sides.is_attack.then_some(Button::Helps))
            }
        };
        Ok(reply.buttons([Button::Details(Verb::Odds), Button::Save(None)]))
    });
    work.await
}

pub async fn table(asker: Asker, line: String) -> Result<Reply, Failure> {
    let lines = [line.clone()];
    let work = asker.compute(&lines, move |library, budget| {
        let mut odds = service::odds(&line, library, budget)?;
        odds.heading.end_as_typed();
        let mut text = Text::from("Each outcome's exact chance is its `weight` over the `denominator`.");
        text.push(Line::new().code(&odds.heading.line).small().essential());
        Ok(Reply::new(text).file(Some(table_file(&odds, FILE_BYTES)?)).buttons([Button::Save(None)]))
    });
    work.await
}

pub async fn save(asker: Asker, name: String, line: String, personal: bool) -> Result<Reply, Failure> {
    let caller = asker.caller;
    let checking = asker.with_shelves(move |shelves, visible, budget| {
        Ok(presets::check_save((shelves, &visible), caller, &name, &line, personal, budget)?)
    });
    Ok(Reply::new(presets::save(&asker.bot.store, asker.caller, checking.await?).await?))
}

/// One of `pages`, with buttons that turn to its neighbours.
fn paged(mut pages: Vec<Text>, page: usize, turn: impl Fn(usize) -> buttons::Page) -> Reply {
    let (count, page) = (pages.len(), page.min(pages.len() - 1));
    let mut text = pages.swap_remove(page);
    if count > 1 {
        text.push(Line::from(format!("Page {} of {count}", page + 1)).small().essential());
    }
    let previous = page.checked_sub(1).map(|page| Button::Previous(turn(page)));
    let next = (page + 1 < count).then(|| Button::Next(turn(page + 1)));
    Reply::new(text).buttons(previous.into_iter().chain(next))
}

pub async fn help(asker: Asker, topic: Option<String>, page: usize) -> Result<Reply, Failure> {
    let work = asker.compute(&[], move |_, _| {
        let topic = topic.as_deref().map(help::topic).transpose()?;
        Ok(paged(help::pages(topic, "/"), page, |page| buttons::Page::Help(topic.map(str::to_owned), page)))
    });
    work.await
}

pub async fn preset_list(asker: Asker, page: usize) -> Result<Reply, Failure> {
    Ok(paged(presets::list(&asker.bot.store, asker.caller).await?, page, buttons::Page::Presets))
}

pub async fn import_list(asker: Asker, file: Vec<u8>, name: Option<String>, personal: bool) -> Result<Reply, Failure> {
    let catalogues = asker.bot.store.catalogues().await.map_err(Failure::Store)?;
    let upload =
        asker.compute(&[], move |_, budget| Ok(armies::read(&file, name.as_deref(), &catalogues, budget)?)).await?;
    let (done, attachments) = armies::import(&asker.bot.store, asker.caller, upload, personal).await?;
    Ok(Reply::from(done).controls(attachments.map(|it| menus::leaders(&it, personal)).unwrap_or_default()))
}

pub async fn attach(
    asker: Asker,
    list: String,
    personal: bool,
    picked: Vec<armies::Attachment>,
) -> Result<Reply, Failure> {
    let (text, attachments) = armies::attach(&asker.bot.store, asker.caller, &list, personal, &picked).await?;
    Ok(Reply::new(text).controls(menus::leaders(&attachments, personal)))
}

pub async fn army_list(asker: Asker, page: usize) -> Result<Reply, Failure> {
    let pages = asker.with_shelves(|shelves, visible, _| Ok(armies::list(shelves, &visible))).await?;
    Ok(paged(pages, page, buttons::Page::Armies))
}

pub async fn army(asker: Asker, name: String, personal: bool, page: usize) -> Result<Reply, Failure> {
    let name = armies::list_name(&name)?.as_str().to_owned();
    let (owner, army) = armies::find(&asker.bot.store, asker.caller, &name, personal.then_some(true)).await?;
    let pages = asker.compute(&[], move |_, _| Ok(armies::show(owner, &army))).await?;
    Ok(paged(pages, page, |page| buttons::Page::Army(name.clone(), personal, page)))
}
