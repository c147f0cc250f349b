use super::complete::{line, shared_target};
use crate::discord::ask::Ask;
use crate::discord::bot::{Context, NoError};
use crate::discord::request::Request;
use crate::discord::rolls::RollAuthor;
use crate::report;
use crate::service::Contest;

#[derive(poise::ChoiceParameter)]
enum RankBy {
    #[name = "goal"]
    Goal,
    #[name = "mean"]
    Mean,
    #[name = "points"]
    Points,
    #[name = "defence"]
    Defence,
}

impl From<RankBy> for report::RankBy {
    fn from(by: RankBy) -> Self {
        match by {
            RankBy::Goal => Self::Goal,
            RankBy::Mean => Self::Mean,
            RankBy::Points => Self::Points,
            RankBy::Defence => Self::Defence,
        }
    }
}

/// Rank 2 to 24 lines side by side
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each of the command's options is an argument")]
pub async fn compare(
    ctx: Context<'_>,
    #[description = "The line to measure the others against; any field can hold several, split by ;"]
    #[autocomplete = "line"]
    a: String,
    #[description = "Another line"]
    #[autocomplete = "line"]
    b: Option<String>,
    #[description = "Another line"]
    #[autocomplete = "line"]
    c: Option<String>,
    #[description = "Another line"]
    #[autocomplete = "line"]
    d: Option<String>,
    #[description = "Another line"]
    #[autocomplete = "line"]
    e: Option<String>,
    #[description = "Another line"]
    #[autocomplete = "line"]
    f: Option<String>,
    #[description = "What would follow vs in every line; several targets are split by ;"]
    #[autocomplete = "shared_target"]
    target: Option<String>,
    #[description = "What to rank by; defence puts the line that is best for the defender first"] by: Option<RankBy>,
    #[description = "Show the answer only to you"] private: Option<bool>,
) -> Result<(), NoError> {
    let contest = Contest::new([Some(a), b, c, d, e, f].into_iter().flatten(), by.map(Into::into), target);
    let author = RollAuthor::of_command(private);
    Request::of(ctx).answer(author.private, |asker| Ask::Compare(contest).answer(asker, author)).await;
    Ok(())
}
