use crate::discord::reply::Reply;
use crate::discord::request::Request;
use crate::discord::{Context, Never};
use crate::{chart, service};

/// Rank 2 to 24 lines side by side
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each of the command's options is an argument")]
pub async fn compare(
    ctx: Context<'_>,
    #[description = "The line to measure the others against; any field can hold several, split by ;"] a: String,
    #[description = "Another line"] b: Option<String>,
    #[description = "Another line"] c: Option<String>,
    #[description = "Another line"] d: Option<String>,
    #[description = "Another line"] e: Option<String>,
    #[description = "Another line"] f: Option<String>,
    #[description = "Show the answer only to you"] private: Option<bool>,
) -> Result<(), Never> {
    let lines = service::split_lines([Some(a), b, c, d, e, f].into_iter().flatten());
    let answer = Request::of(ctx).answer(private == Some(true), |asker| async move {
        let compared = lines.clone();
        let work = asker.compute(&lines, move |presets, budget| {
            let ranking = service::compare(&compared, presets, budget)?;
            Ok(Reply::new(ranking.text()).picture(chart::ranking(&ranking)))
        });
        work.await
    });
    answer.await;
    Ok(())
}
