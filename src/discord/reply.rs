//! A message to send, and what is sent when there is no answer.

use poise::serenity_prelude::{
    CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateEmbed, CreateInteractionResponseFollowup,
    CreateInteractionResponseMessage, EditAttachments, EditInteractionResponse, Message,
};

use super::buttons::{self, Button};
use super::quota::Party;
use super::quotes::{self, Quotes, units};
use super::stamp::Stamp;
use crate::chart::Picture;
use crate::line::Cause;
use crate::read::RefusedLine;
use crate::report::{Attachment, Line, Offer, Style, Text};
use crate::service::presets;
use crate::store::{StoreError, UserId};

pub const MESSAGE_CHARS: usize = 2_000;
const EMBED_CHARS: usize = 4_000;
const EMBEDS_CHARS: usize = 6_000;
const MOST_EMBEDS: usize = 10;
const KEY_CHARS: usize = 2_000;
const ALT_CHARS: usize = 1_024;
/// Room for what a reply holds beside its text and files: buttons, alt text and names.
const TRIMMINGS_BYTES: usize = 4_096;

#[derive(Debug, Clone)]
pub struct Reply {
    pub content: String,
    /// The quotes for which the content has no room, each of which becomes an embed.
    overflow: Vec<String>,
    files: Vec<CreateAttachment>,
    /// The names that its picture could not draw, which become the last embed.
    key: Option<String>,
    /// Its menus, or the controls of a roll that waits, which come before the two rows of buttons.
    controls: Vec<CreateActionRow>,
    buttons: Vec<Button>,
    offers: Vec<Button>,
    /// The lines that its text offers.
    pub offered: Vec<Offer>,
    pub stamp: Option<Stamp>,
    /// Quotes for which even the embeds have no room.
    pub unquoted: Option<String>,
    /// The one person whom it may ping.
    pub pinged: Option<UserId>,
    /// The same without emojis. Discord refuses a whole message for one on a button that has been deleted.
    pub in_words: Option<Box<Reply>>,
}

impl Reply {
    pub fn new(text: impl Into<Text>) -> Self {
        Self::within(text.into(), MESSAGE_CHARS)
    }

    /// Keeps the content to `most` characters. An offer is never shortened, since its button would ask another line.
    pub fn within(mut text: Text, most: usize) -> Self {
        let mut overflow = Vec::new();
        if !text.fits(Style::Markdown, most) {
            for line in std::mem::take(&mut text) {
                match Text::from(line.clone()).render(Style::Markdown) {
                    written if quotes::is_offer(&written) => overflow.push(written),
                    _ => text.push(line),
                }
            }
        }
        let content = text.render_within(Style::Markdown, most);
        let reply = Self {
            content,
            overflow,
            files: vec![],
            key: None,
            controls: vec![],
            buttons: vec![],
            offers: vec![],
            offered: vec![],
            stamp: None,
            unquoted: None,
            pinged: None,
            in_words: None,
        };
        reply.without_excess()
    }

    /// Ends it with `quotes`: all of them, or none if even the embeds cannot hold them.
    pub fn quoting(mut self, quotes: Vec<String>) -> Self {
        let size: usize = quotes.iter().map(|quote| 1 + units(quote)).sum();
        if units(&self.content) + size <= MESSAGE_CHARS {
            self.content.extend(quotes.iter().map(|quote| format!("\n{quote}")));
        } else if size <= EMBEDS_CHARS {
            self.overflow.splice(..0, quotes);
        } else {
            self.unquoted = Some(quotes.join("\n"));
        }
        self.without_excess()
    }

    /// With an embed for each of `texts`, which share the room that there is.
    pub fn embedding(mut self, texts: Vec<Text>) -> Self {
        let most = (EMBEDS_CHARS / texts.len().max(1)).min(EMBED_CHARS);
        let written = texts.into_iter().map(|text| text.render_within(Style::Markdown, most));
        self.overflow.extend(written.filter(|text| !text.is_empty()));
        self.without_excess()
    }

    /// `content` under a `heading`, which goes in an embed if there is no room for it.
    pub fn repeating(content: &str, heading: Text) -> Self {
        let mut reply = Self::new(heading);
        match units(&reply.content) + units(content) < MESSAGE_CHARS {
            true => reply.content += &format!("\n{content}"),
            false => reply.overflow.push(std::mem::replace(&mut reply.content, content.to_owned())),
        }
        reply
    }

    fn without_excess(mut self) -> Self {
        self.overflow.truncate(MOST_EMBEDS);
        while self.overflow.iter().map(|quote| units(quote)).sum::<usize>() > EMBEDS_CHARS {
            self.overflow.pop();
        }
        self
    }

    /// Takes the text of `old` if that says all that this does. It may also say how the line was first typed.
    pub fn keeping_text_of(mut self, old: &Message) -> Self {
        if self.content.lines().all(|line| old.content.contains(line)) {
            self.content.clone_from(&old.content);
            self.overflow = old.embeds.iter().filter_map(|embed| embed.description.clone()).collect();
            self.overflow.retain(|quote| Some(quote) != self.key.as_ref());
        }
        self
    }

    /// What its buttons will read.
    pub fn quotes(&self) -> Quotes {
        Quotes::read(&self.content, self.overflow.iter().map(String::as_str))
    }

    pub fn picture(mut self, picture: Picture) -> Self {
        let alt: String = picture.alt.chars().take(ALT_CHARS).collect();
        self.files.push(CreateAttachment::bytes(picture.png, "chart.png").description(alt));
        if let Some(key) = picture.key {
            self.key = Some(Text::from(key).render_within(Style::Markdown, KEY_CHARS));
        }
        self
    }

    pub fn file(mut self, file: Option<Attachment>) -> Self {
        self.files.extend(file.map(|file| CreateAttachment::bytes(file.bytes, file.name)));
        self
    }

    pub fn controls(self, controls: Vec<CreateActionRow>) -> Self {
        Self { controls, ..self }
    }

    pub fn buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        self.buttons.extend(buttons);
        self
    }

    pub fn offers(self, offers: Vec<Button>) -> Self {
        Self { offers, ..self }
    }

    pub fn offering(self, offers: &[Offer]) -> Self {
        Self { offered: offers.to_vec(), ..self }
    }

    pub fn has_buttons(&self) -> bool {
        !self.buttons.is_empty()
    }

    pub fn with_stamp(self, stamp: Stamp) -> Self {
        Self { stamp: Some(stamp), in_words: self.in_words.map(|plain| Box::new(plain.with_stamp(stamp))), ..self }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let text = self.content.len() + self.overflow.iter().map(String::len).sum::<usize>();
        TRIMMINGS_BYTES + text + self.files.iter().map(|file| file.data.len()).sum::<usize>()
    }

    fn rows(&self) -> Vec<CreateActionRow> {
        let mut rows = self.controls.clone();
        rows.extend(buttons::rows(self.buttons.clone(), self.offers.clone(), self.stamp));
        rows
    }

    fn embeds(&self) -> Vec<CreateEmbed> {
        let used: usize = self.overflow.iter().map(|quote| units(quote)).sum();
        let has_room = |key: &&String| self.overflow.len() < MOST_EMBEDS && used + units(key) <= EMBEDS_CHARS;
        self.overflow
            .iter()
            .chain(self.key.iter().filter(has_room))
            .map(|it| CreateEmbed::new().description(it))
            .collect()
    }

    /// By default every mention pings, in each of the three forms.
    fn mentions(&self) -> CreateAllowedMentions {
        CreateAllowedMentions::new().users(self.pinged.map(|user| user.0))
    }

    pub fn into_response(self, private: bool) -> CreateInteractionResponseMessage {
        let message = CreateInteractionResponseMessage::new().components(self.rows()).embeds(self.embeds());
        let message = message.allowed_mentions(self.mentions()).content(self.content).files(self.files);
        if private { message.ephemeral(true) } else { message }
    }

    pub fn into_edit(self) -> EditInteractionResponse {
        let edit = EditInteractionResponse::new()
            .components(self.rows())
            .embeds(self.embeds())
            .allowed_mentions(self.mentions());
        let files = self.files.into_iter().fold(EditAttachments::new(), EditAttachments::add);
        edit.content(self.content).attachments(files)
    }

    /// Tells `user` of the message before it.
    pub fn ping(user: UserId) -> CreateInteractionResponseFollowup {
        let text = Text::from(Line::new().person(user.0).prose(", this is for you."));
        let message = CreateInteractionResponseFollowup::new().content(text.render(Style::Markdown));
        message.allowed_mentions(CreateAllowedMentions::new().users([user.0]))
    }

    pub fn into_private_followup(self) -> CreateInteractionResponseFollowup {
        let message = CreateInteractionResponseFollowup::new().components(self.rows()).embeds(self.embeds());
        message.content(self.content).ephemeral(true).allowed_mentions(CreateAllowedMentions::new())
    }
}

impl From<presets::Done> for Reply {
    fn from(done: presets::Done) -> Self {
        done.files.into_iter().map(Some).fold(Self::new(done.text), Self::file)
    }
}

/// Why there is no answer. The player is told privately.
#[derive(Debug)]
pub enum Failure {
    Refused(RefusedLine),
    /// Any of these as a message, with buttons for trying again.
    Written(Box<Reply>),
    Store(StoreError),
    /// This party's share of the workers is used up.
    Busy(Party),
    /// The bot is shutting down, and the work would not have ended in time.
    Stopping,
    /// Discord would not take the reply, and perhaps gave a code for why.
    Undeliverable {
        code: Option<isize>,
    },
    /// A panic, or anything else that should never happen. It has been logged.
    Bug,
}

impl Failure {
    /// For a button or a modal whose message does not say what it needs.
    pub fn stale() -> Self {
        Cause::Unreadable.because("I cannot read this button any more.", "Use the command again.").into()
    }
}

impl<R: Into<RefusedLine>> From<R> for Failure {
    fn from(refused: R) -> Self {
        Self::Refused(refused.into())
    }
}

impl From<presets::Failure> for Failure {
    fn from(failure: presets::Failure) -> Self {
        match failure {
            presets::Failure::Refused(refused) => Self::Refused(refused),
            presets::Failure::Store(error) => Self::Store(error),
        }
    }
}

impl From<tokio::task::JoinError> for Failure {
    fn from(error: tokio::task::JoinError) -> Self {
        tracing::error!(%error, "a command panicked");
        Self::Bug
    }
}

impl From<Failure> for Reply {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(refused) => Self::new(refused.text()).offering(&refused.offers()),
            Failure::Written(reply) => *reply,
            Failure::Store(error) => {
                tracing::error!("the database {error}");
                Self::new(format!(
                    "Presets and waiting rolls are out of reach, and nothing was changed; other lines still work. For whoever runs this bot: the database {error}."
                ))
            }
            Failure::Busy(party) => Self::new(match party {
                Party::User(_) => {
                    "Sorry, I am still busy with your earlier lines. Please ask again once they are answered."
                }
                Party::Server(_) => "Sorry, I am busy with other lines from this server. Please ask again in a moment.",
                Party::Everyone => "Sorry, I am very busy just now. Please ask again in a moment.",
            }),
            Failure::Stopping => {
                Self::new("Sorry, I am shutting down and cannot finish this. Please ask again when I am back.")
            }
            Failure::Undeliverable { code } => Self::new(undeliverable(code)),
            Failure::Bug => Self::new("Sorry, something went wrong on my side. It is in the log; please try again."),
        }
    }
}

/// It repeats nothing that the player wrote, since that may be what was refused.
fn undeliverable(code: Option<isize>) -> String {
    let cause_and_fix = match code {
        Some(200_000 | 200_001 | 240_000) => {
            "This server's AutoMod or Discord's link filter blocked my reply. Replies repeat your line, its label, preset names and your name, so try other words, or ask me in a direct message.".to_owned()
        }
        Some(40_005) => "Discord refused my reply because its file is too large. Please try a smaller line.".to_owned(),
        Some(50_001 | 50_013) => {
            "Discord refused my reply because I lack a permission here. Ask a moderator to give me Attach Files and Embed Links, or ask me in a direct message.".to_owned()
        }
        Some(code @ 1..) => format!("Discord refused my reply with error {code}. It is in my log; please try again."),
        _ => "Discord refused my reply. It is in my log; please try again.".to_owned(),
    };
    format!("{cause_and_fix} If you saved or changed anything, that still stands.")
}
