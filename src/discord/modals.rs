//! The boxes that Edit, Save and `/army import` open, and what is done with their text. A button's modal has its id and
//! comes back with its message, so nothing waits in memory for it.

use std::sync::Arc;

use poise::FrameworkContext;
use poise::serenity_prelude::{
    ActionRowComponent, CreateActionRow, CreateInputText, CreateModal, InputTextStyle, Message, ModalInteraction,
};

use super::answers;
use super::ask::Ask;
use super::bot::{Bot, NoError};
use super::buttons::{Button, Manner, Verb};
use super::quotes::{Quotes, units};
use super::reply::{Failure, Reply};
use super::request::{Asker, Request, is_private, owner};
use super::rolls::{self, RollAuthor};
use super::stamp::Stamp;
use crate::line::Cause;
use crate::service::{Contest, stats_line};
use crate::store::UserId;

const MOST_BOXES: usize = 5;
/// The id of the box for a target or a name. The others hold lines.
const OPTION: &str = "option";
/// The ids of the modals for a pasted list.
/// What a box holds at most. Discord takes a space off its end.
const MOST_PASTED: usize = 4_000;
const PERSONAL_LIST: &str = "list:personal";
const SERVER_LIST: &str = "list:server";

fn text_box(style: InputTextStyle, label: &str, id: impl Into<String>, text: Option<String>) -> CreateInputText {
    let input = CreateInputText::new(style, label, id);
    match text {
        Some(text) => input.value(text),
        None => input,
    }
}

fn name_box(name: Option<String>) -> CreateInputText {
    text_box(InputTextStyle::Short, "Name, to use as $name", OPTION, name).placeholder("isd-front")
}

fn modal(button: Button, title: impl Into<String>, boxes: Vec<CreateInputText>) -> CreateModal {
    CreateModal::new(button.id(), title).components(boxes.into_iter().map(CreateActionRow::InputText).collect())
}

pub fn for_edit(manner: Manner, quotes: Quotes) -> Result<CreateModal, Failure> {
    let line = text_box(InputTextStyle::Paragraph, "Line", "line", quotes.line());
    let (title, boxes) = match manner.verb {
        Verb::Odds | Verb::Advise => ("Edit the line", vec![line]),
        Verb::Roll(_) => ("Edit, and make a new roll", vec![line]),
        Verb::Save => ("Edit the preset", vec![line, name_box(quotes.option)]),
        Verb::Compare(_) => ("Edit the comparison", comparison_boxes(quotes)),
        Verb::Matchup(_) | Verb::Plan(..) => {
            let attackers = text_box(InputTextStyle::Paragraph, "Attackers", "line", quotes.line());
            let targets = text_box(InputTextStyle::Paragraph, "Targets", OPTION, quotes.option).required(false);
            (
                if matches!(manner.verb, Verb::Plan(..)) { "Edit the plan" } else { "Edit the matchup" },
                vec![attackers, targets],
            )
        }
    };
    if boxes.len() > MOST_BOXES {
        return Err(Cause::PastLimit
            .because("This comparison is too long for Discord's boxes.", "Use the command again.")
            .into());
    }
    Ok(modal(Button::Edit(manner), title, boxes))
}

pub fn for_next_attack(manner: Manner, line: String) -> CreateModal {
    let line = text_box(InputTextStyle::Paragraph, "Change the attack, the range or the facing", "line", Some(line));
    modal(Button::NextAttack(manner), "Next attack on this target", vec![line])
}

fn comparison_boxes(Quotes { asked, option, .. }: Quotes) -> Vec<CreateInputText> {
    let mut rows = asked.into_iter().map(|lines| lines.replace("; ", "\n"));
    let mut boxes = vec![text_box(InputTextStyle::Paragraph, "Lines, one to a row", "line", rows.next())];
    for (number, more) in (2..).zip(rows) {
        let id = format!("line-{number}");
        boxes.push(text_box(InputTextStyle::Paragraph, "More lines", id, Some(more)).required(false));
    }
    boxes.push(text_box(InputTextStyle::Short, "One target for all the lines", OPTION, option).required(false));
    boxes
}

/// `place` is that of the line to save from a comparison.
pub fn for_save(place: Option<usize>, personal: bool) -> CreateModal {
    let what = if place.is_some() { "the best line" } else { "the line" };
    let title = format!("Save {what} for {}", if personal { "yourself" } else { "this server" });
    modal(Button::Save(place), title, vec![name_box(None)])
}

pub fn for_list(name: Option<String>, personal: bool) -> CreateModal {
    let boxes = [
        text_box(InputTextStyle::Paragraph, "The list, as its builder exports it", "list", None),
        text_box(InputTextStyle::Short, "Name", OPTION, name).required(false),
    ];
    let modal = CreateModal::new(if personal { PERSONAL_LIST } else { SERVER_LIST }, "Paste a list");
    modal.components(boxes.map(CreateActionRow::InputText).into())
}

pub async fn submitted(framework: FrameworkContext<'_, Arc<Bot>, NoError>, modal: &ModalInteraction) {
    let request = Request::of_modal(framework, modal);
    let author = |private| RollAuthor::named(&modal.user, modal.member.as_ref(), private);
    let ((texts, option), sender) = (entered(modal), request.asker.caller.user);
    if let id @ (PERSONAL_LIST | SERVER_LIST) = modal.data.custom_id.as_str() {
        let (file, name) = (texts.concat().into_bytes(), option.filter(|name| !name.trim().is_empty()));
        let (is_cut_off, personal) = (units(&texts.concat()) + 1 >= MOST_PASTED, id == PERSONAL_LIST);
        let import = move |asker| async move {
            if is_cut_off {
                let problem = format!("Discord cuts a paste off at {MOST_PASTED} characters, and this one fills them.");
                return Err(Cause::PastLimit.because(problem, "Save the list as a text file, and attach that.").into());
            }
            answers::import_list(asker, file, name, personal).await
        };
        return request.answer(true, import).await;
    }
    match (Button::from_id(&modal.data.custom_id), modal.message.as_deref()) {
        (Some(Button::NextAttack(Manner { verb: Verb::Roll(terms), private })), Some(message)) => {
            let ask = Ask::Roll(texts.concat(), rolls::passed_on(terms, message, sender));
            request.answer(private, |asker| ask.answer(asker, author(private))).await;
        }
        (Some(Button::Edit(mut manner)), message) => {
            manner.verb = message.map_or(manner.verb, |message| rolls::repeated(manner.verb, message, sender));
            let request = request.in_game_of(message.and_then(Stamp::of));
            let lines = texts.iter().flat_map(|text| text.lines()).map(str::to_owned).collect();
            let work = |asker| Ask::new(manner.verb, lines, option).answer(asker, author(manner.private));
            if message.is_some_and(|message| is_replaced(message, manner, sender)) {
                request.update(work).await;
            } else {
                request.answer(manner.private, work).await;
            }
        }
        (Some(Button::Save(place)), Some(message)) => {
            // A line that was asked in private is not put on the server's shelf for all to read.
            let (stamp, author) = (Stamp::of(message), author(is_private(message)));
            let quotes = Stamp::quotes(stamp, message, &request.asker).await;
            request
                .asking_again(stamp, &quotes)
                .answer(author.private, |asker| save(asker, author, option.unwrap_or_default(), quotes, place))
                .await;
        }
        _ => request.answer(true, |_| async { Err(Failure::stale()) }).await,
    }
}

/// The text of the boxes that hold lines, and of the other.
fn entered(modal: &ModalInteraction) -> (Vec<String>, Option<String>) {
    let (mut texts, mut option) = (Vec::new(), None);
    for component in modal.data.components.iter().flat_map(|row| &row.components) {
        match component {
            ActionRowComponent::InputText(input) if input.custom_id == OPTION => option.clone_from(&input.value),
            ActionRowComponent::InputText(input) => texts.extend(input.value.clone()),
            _ => {}
        }
    }
    (texts, option)
}

/// Whether an edit by `editor` takes the place of `message`. A roll stands as it fell, and the private refusal of a
/// public command cannot become its answer.
pub fn is_replaced(message: &Message, manner: Manner, editor: UserId) -> bool {
    owner(message) == Some(editor) && !matches!(manner.verb, Verb::Roll(_)) && manner.private == is_private(message)
}

async fn save(
    mut asker: Asker,
    author: RollAuthor,
    name: String,
    quotes: Quotes,
    place: Option<usize>,
) -> Result<Reply, Failure> {
    let is_in_a_game = asker.battle().await?.is_some_and(|it| !it.is_over && it.seat_of(asker.caller.user).is_some());
    let line = match place {
        // Another's presets and lists, and a game's, are not there for the one who saves, so the line is written out.
        None if (is_in_a_game || asker.shelves_user() != asker.caller.user)
            && let Some(line) = quotes.line() =>
        {
            let lines = [line.clone()];
            Some(asker.compute(&lines, move |library, budget| Ok(stats_line(&line, library, budget)?)).await?)
        }
        None => quotes.line(),
        Some(place) => {
            let contest = Contest::new(quotes.asked, None, quotes.option);
            let texts = contest.texts();
            asker.compute(&texts, move |library, budget| Ok(contest.whole_line(place, library, budget)?)).await?
        }
    };
    asker.on_shelves_of = None;
    Ask::Save { name, line: line.ok_or_else(Failure::stale)? }.answer(asker, author).await
}
