//! `why` and `odds`.

use serde_json::{Value, json};

use super::arguments::PlayerArguments;
use super::reading::remark_on_misreadings;
use super::{CommandError, Reply};
use crate::engine::suggestion;
use crate::insight::preview::{Draw, Judgement, Odds, Outlook, Player, Reason, Situation, Stage};
use crate::model::ai::{Ai, Head};
use crate::model::analysis::Stack;
use crate::model::wording::credits;
use crate::workspace::Workspace;

impl PlayerArguments {
    fn player<'a>(&self, workspace: &'a Workspace) -> Result<Player<'a>, CommandError> {
        let difficulty = workspace.analysis().game.lobby_choice.difficulty;
        let difficulty = difficulty.ok_or("Give --difficulty easy, normal or hard.")?;
        Ok(Player::called(workspace.analysis().ai(), &self.house, difficulty)?)
    }
}

/// `subject` is a team's ID or name, or an AI trigger's ID.
pub(super) fn why(
    workspace: &Workspace,
    subject: &str,
    arguments: &PlayerArguments,
    reply: &mut Reply,
) -> Result<(), CommandError> {
    let ai = workspace.analysis().ai();
    let player = arguments.player(workspace)?;
    let (head, judgement) = judge(&player, subject)?;
    remark_on_misreadings(workspace.analysis(), Stack::Ai, |problem| {
        let team = problem.section.as_deref().and_then(|section| ai.teams.get(section));
        team.is_some_and(|team| team.head.name == head.name)
    });
    reply.give(
        || judgement_json(&player, &judgement),
        || judgement_for_people(&player, &head.name, &judgement),
    );
    Ok(())
}

fn judge<'a>(player: &Player<'a>, subject: &str) -> Result<(&'a Head, Judgement), String> {
    let ai = player.ai;
    if let Some(team) = ai.teams.find(subject).or(ai.team_called(subject)) {
        return Ok((&ai[team].head, player.judge_team(team)));
    }
    if let Some(trigger) = ai.triggers.find(subject) {
        return Ok((&ai[trigger].head, player.judge_trigger(trigger)));
    }
    let names = ai.teams.all().iter().flat_map(|team| [&*team.head.id, &*team.head.name]);
    Err(format!("There is no team {subject} in a {}.{}", ai.scenario, suggestion(subject, names)))
}

fn judgement_json(player: &Player<'_>, judgement: &Judgement) -> Value {
    let reasons: Value =
        judgement.reasons.iter().map(|reason| reason_json(player, reason)).collect();
    json!({ "verdict": judgement.outlook.to_string(), "reasons": reasons })
}

fn reason_json(player: &Player<'_>, reason: &Reason) -> Value {
    json!({
        "code": reason.obstacle.code(),
        "message": reason.message(player),
        "trigger": reason.trigger.map(|trigger| &*player.ai[trigger].head.id),
    })
}

fn judgement_for_people(player: &Player<'_>, name: &str, judgement: &Judgement) -> String {
    let verdict = match judgement.outlook {
        Outlook::Built => "is built",
        Outlook::OnlyWhen => "is built only when",
        Outlook::Never => "is never built",
    };
    let house = player.country.name();
    let end = if judgement.reasons.is_empty() { '.' } else { ':' };
    let mut text = format!("For {house} on {}, {name} {verdict}{end}", player.difficulty);
    for reason in &judgement.reasons {
        text += &format!("\n  {}", reason.message(player));
        if let Some(trigger) = reason.trigger {
            text += &format!(" (AI trigger {})", player.ai[trigger].head.name);
        }
    }
    text
}

pub(super) fn odds(
    workspace: &Workspace,
    arguments: &PlayerArguments,
    stage: Stage,
    reply: &mut Reply,
) -> Result<(), CommandError> {
    let ai = workspace.analysis().ai();
    let player = arguments.player(workspace)?;
    let odds = player.odds(&Situation::preset(&player, stage));
    reply.give(|| odds_json(ai, &odds), || odds_for_people(&player, &odds, stage));
    Ok(())
}

fn odds_json(ai: &Ai, odds: &Odds) -> Value {
    let triggers: Value = odds.draws.iter().map(|draw| draw_json(ai, draw)).collect();
    json!({ "triggers": triggers })
}

fn draw_json(ai: &Ai, draw: &Draw) -> Value {
    let head = &ai[draw.trigger].head;
    json!({ "id": &*head.id, "name": &*head.name, "chance": draw.chance, "cost": draw.cost })
}

fn odds_for_people(player: &Player<'_>, odds: &Odds, stage: Stage) -> String {
    let ai = player.ai;
    let mut text = player.remark_on_draws().map(|remark| remark + "\n").unwrap_or_default();
    for draw in &odds.draws {
        let Head { id, name, .. } = &ai[draw.trigger].head;
        let percent = draw.chance * 100.0;
        let cost = credits(draw.cost);
        text += &format!("{percent:>6.2}%  {id:<24} {cost:>8}  {name}\n");
    }
    text + &format!("{stage}: {} {} AI triggers are ruled out.", odds.pass, odds.stopped.len())
}
