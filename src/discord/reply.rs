//! A message to send, and what is sent when there is no answer.

use poise::serenity_prelude::{
    CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateInteractionResponseFollowup,
    CreateInteractionResponseMessage, EditAttachments, EditInteractionResponse,
};

use super::quota::Party;
use crate::chart::Picture;
use crate::report::{Attachment, Style, Text};
use crate::service::{Rejection, presets};
use crate::store::StoreError;

pub const MESSAGE_CHARS: usize = 2_000;
const ALT_CHARS: usize = 1_024;
/// Room for what a reply holds beside its text and files: buttons, alt text and names.
const TRIMMINGS_BYTES: usize = 4_096;

#[derive(Debug, Clone)]
pub struct Reply {
    pub content: String,
    files: Vec<CreateAttachment>,
    rows: Vec<CreateActionRow>,
}

impl Reply {
    pub fn new(text: impl Into<Text>) -> Self {
        Self { content: text.into().render_within(Style::Markdown, MESSAGE_CHARS), files: Vec::new(), rows: Vec::new() }
    }

    pub fn picture(mut self, picture: Picture) -> Self {
        let alt: String = picture.alt.chars().take(ALT_CHARS).collect();
        self.files.push(CreateAttachment::bytes(picture.png, "chart.png").description(alt));
        self
    }

    pub fn file(mut self, file: Option<Attachment>) -> Self {
        self.files.extend(file.map(|file| CreateAttachment::bytes(file.bytes, file.name)));
        self
    }

    pub fn row(mut self, row: impl Into<Option<CreateActionRow>>) -> Self {
        self.rows.extend(row.into());
        self
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        TRIMMINGS_BYTES + self.content.len() + self.files.iter().map(|file| file.data.len()).sum::<usize>()
    }

    // Each of the three forms allows no mentions: by default they all ping.

    pub fn into_response(self, private: bool) -> CreateInteractionResponseMessage {
        let message =
            CreateInteractionResponseMessage::new().content(self.content).files(self.files).components(self.rows);
        let message = message.allowed_mentions(CreateAllowedMentions::new());
        if private { message.ephemeral(true) } else { message }
    }

    pub fn into_edit(self) -> EditInteractionResponse {
        let files = self.files.into_iter().fold(EditAttachments::new(), EditAttachments::add);
        let edit = EditInteractionResponse::new().content(self.content).attachments(files).components(self.rows);
        edit.allowed_mentions(CreateAllowedMentions::new())
    }

    pub fn into_private_followup(self) -> CreateInteractionResponseFollowup {
        let message = CreateInteractionResponseFollowup::new().content(self.content).ephemeral(true);
        message.allowed_mentions(CreateAllowedMentions::new())
    }
}

impl From<presets::Done> for Reply {
    fn from(done: presets::Done) -> Self {
        Self::new(done.text).file(done.file)
    }
}

/// Why there is no answer. The player is told privately.
#[derive(Debug)]
pub enum Failure {
    Refused(Rejection),
    /// A refusal, with buttons for its fixes.
    Fixable(Reply),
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

impl<R: Into<Rejection>> From<R> for Failure {
    fn from(rejection: R) -> Self {
        Self::Refused(rejection.into())
    }
}

impl From<presets::Failure> for Failure {
    fn from(failure: presets::Failure) -> Self {
        match failure {
            presets::Failure::Refused(rejection) => Self::Refused(rejection),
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
            Failure::Refused(rejection) => Self::new(rejection.text()),
            Failure::Fixable(reply) => reply,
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
