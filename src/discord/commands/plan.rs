use super::matchup::sides;
use crate::discord::ask::Ask;
use crate::discord::bot::{Context, NoError};
use crate::discord::request::Request;
use crate::discord::rolls::RollAuthor;
use crate::report::plan;
use crate::service::Orders;

#[derive(poise::ChoiceParameter)]
enum PlanBy {
    #[name = "kills"]
    Kills,
    #[name = "points"]
    Points,
    #[name = "all"]
    All,
}

/// Who should attack what, and what to do after each result
#[poise::command(slash_command)]
pub async fn plan(
    ctx: Context<'_>,
    #[description = "A list, or units and lines split by ; (A vs X or Y limits what A can reach)"]
    #[autocomplete = "sides"]
    attackers: String,
    #[description = "A list, or units and lines split by ;"]
    #[autocomplete = "sides"]
    targets: String,
    #[description = "kills: cost destroyed (the default); points: cost of the wounds dealt; all: to destroy all"]
    by: Option<PlanBy>,
    #[description = "Units fight, and do not shoot"] melee: Option<bool>,
    #[description = "Show the plan only to you"] private: Option<bool>,
) -> Result<(), NoError> {
    let orders =
        Orders::new(&attackers, &targets, plan::PlanBy::EACH[by.map_or(0, |by| by as usize)], melee == Some(true));
    let author = RollAuthor::of_command(private);
    Request::of(ctx).answer(author.private, |asker| Ask::Plan(orders, None).answer(asker, author)).await;
    Ok(())
}
