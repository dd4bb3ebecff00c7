//! `why` and `odds`.

use serde_json::{Value, json};

use super::arguments::PlayerArguments;
use super::{Failure, Output, remark};
use crate::engine::suggestion;
use crate::insight::preview::{Outlook, Player, Reason, Situation, Stage};
use crate::model::ai::Ai;
use crate::model::analysis::Stack;
use crate::model::wording::credits;
use crate::workspace::Workspace;

impl PlayerArguments {
    fn player<'a>(&self, ai: &'a Ai) -> Result<Player<'a>, Failure> {
        let player = Player::called(ai, &self.house, self.difficulty)?;
        if let Some(absence) = player.absence() {
            remark(format!("note: {absence} This is what it would do if it were."));
        }
        Ok(player)
    }
}

pub(super) fn why(
    workspace: &Workspace,
    team: &str,
    arguments: &PlayerArguments,
    output: &mut Output,
) -> Result<(), Failure> {
    let ai = workspace.analysis().ai();
    let player = arguments.player(ai)?;
    let (name, judgement) =
        match (ai.teams.find(team).or(ai.team_called(team)), ai.triggers.find(team)) {
            (Some(team), _) => (&ai[team].head.name, player.judge_team(team)),
            (_, Some(trigger)) => (&ai[trigger].head.name, player.judge_trigger(trigger)),
            _ => {
                let names =
                    ai.teams.all().iter().flat_map(|team| [&*team.head.id, &*team.head.name]);
                return Err(format!(
                    "There is no team {team} in a {}.{}",
                    ai.scenario,
                    suggestion(team, names)
                )
                .into());
            }
        };
    let is_about_it =
        |section: &str| ai.teams.get(section).is_some_and(|found| found.head.name == *name);
    super::reading::remark_on_misreadings(workspace.analysis(), Stack::Ai, |problem| {
        problem.section.as_deref().is_some_and(is_about_it)
    });
    let trigger = |reason: &Reason| reason.trigger.map(|trigger| &ai[trigger].head);
    let as_json = || {
        let reasons = judgement.reasons.iter().map(|reason| json!({ "code": reason.obstacle.code(), "message": reason.message(&player), "trigger": trigger(reason).map(|head| &*head.id) }));
        json!({ "verdict": judgement.outlook.to_string(), "reasons": reasons.collect::<Value>() })
    };
    output.give(as_json, || {
        let verdict = match judgement.outlook {
            Outlook::Built => "is built",
            Outlook::OnlyWhen => "is built only when",
            Outlook::Never => "is never built",
        };
        let reasons = judgement.reasons.iter().map(|reason| {
            format!(
                "\n  {}{}",
                reason.message(&player),
                trigger(reason).map(|head| format!(" (trigger {})", head.name)).unwrap_or_default()
            )
        });
        format!(
            "For {} on {}, {name} {verdict}{}{}",
            player.country.name(),
            player.difficulty,
            if judgement.reasons.is_empty() { "." } else { ":" },
            reasons.collect::<String>()
        )
    });
    Ok(())
}

pub(super) fn odds(
    workspace: &Workspace,
    arguments: &PlayerArguments,
    stage: Stage,
    output: &mut Output,
) -> Result<(), Failure> {
    let ai = workspace.analysis().ai();
    let player = arguments.player(ai)?;
    let odds = player.odds(&Situation::preset(&player, stage));
    let as_json = || {
        let draws = odds.draws.iter().map(|draw| json!({ "id": &*ai[draw.trigger].head.id, "name": &*ai[draw.trigger].head.name, "chance": draw.chance, "cost": draw.cost }));
        json!({ "triggers": draws.collect::<Value>() })
    };
    output.give(as_json, || {
        let lines = odds.draws.iter().map(|draw| {
            let head = &ai[draw.trigger].head;
            format!(
                "{:>6.2}%  {:<24} {:>8}  {}\n",
                draw.chance * 100.0,
                head.id,
                credits(draw.cost),
                head.name
            )
        });
        format!(
            "{}{stage}: {} {} triggers are ruled out.",
            lines.collect::<String>(),
            odds.pass,
            odds.stopped.len()
        )
    });
    Ok(())
}
