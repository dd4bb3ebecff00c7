//! `why` and `odds`.

use serde_json::{Value, json};

use super::arguments::PlayerArguments;
use super::reading::remark_on_misreadings;
use super::{CommandError, Reply};
use crate::engine::suggestion;
use crate::insight::preview::{
    Draw, Group, Grouping, Judgement, Odds, Outlook, Player, Reason, Situation, Stage,
};
use crate::model::ai::{Ai, Head};
use crate::model::analysis::Stack;
use crate::model::wording::{credits, percent, plural};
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
    grouping: Option<Grouping>,
    reply: &mut Reply,
) -> Result<(), CommandError> {
    let ai = workspace.analysis().ai();
    let player = arguments.player(workspace)?;
    let odds = player.odds(&Situation::preset(&player, stage));
    let groups = grouping.map(|grouping| odds.by(ai, grouping));
    reply.give(
        || odds_json(ai, &odds, groups.as_deref()),
        || odds_for_people(&player, &odds, groups.as_deref(), stage),
    );
    Ok(())
}

fn odds_json(ai: &Ai, odds: &Odds, groups: Option<&[Group]>) -> Value {
    let triggers: Value = odds.draws.iter().map(|draw| draw_json(ai, draw)).collect();
    let mut answer = json!({ "triggers": triggers, "wasted": odds.wasted_share() });
    if let Some(groups) = groups {
        answer["groups"] = groups.iter().map(|group| group_json(ai, group)).collect();
    }
    answer
}

fn group_json(ai: &Ai, group: &Group) -> Value {
    json!({
        "id": &**group.drawn.id(ai),
        "name": group.drawn.name(ai),
        "chance": group.chance,
        "triggers": group.draws.len(),
        "wasted": group.is_wasted,
    })
}

fn draw_json(ai: &Ai, draw: &Draw) -> Value {
    let head = &ai[draw.trigger].head;
    json!({ "id": &*head.id, "name": &*head.name, "chance": draw.chance, "cost": draw.cost })
}

fn odds_for_people(
    player: &Player<'_>,
    odds: &Odds,
    groups: Option<&[Group]>,
    stage: Stage,
) -> String {
    let ai = player.ai;
    let mut text = player.remark_on_draws().map(|remark| remark + "\n").unwrap_or_default();
    let mut add_row = |chance: f64, id: &str, figure: String, name: &str, is_wasted: bool| {
        let remark = if is_wasted { " (never starts)" } else { "" };
        text += &format!("{:>6.2}%  {id:<24} {figure:>8}  {name}{remark}\n", chance * 100.0);
    };
    if let Some(groups) = groups {
        for group in groups {
            let triggers = format!("{:<15}", plural(group.draws.len(), "AI trigger"));
            add_row(
                group.chance,
                group.drawn.id(ai),
                triggers,
                group.drawn.name(ai),
                group.is_wasted,
            );
        }
    } else {
        for draw in &odds.draws {
            let head = &ai[draw.trigger].head;
            add_row(draw.chance, &head.id, credits(draw.cost), &head.name, draw.is_wasted);
        }
    }
    if odds.wasted_share() > 0.0 {
        text += &format!(
            "{} of the draws are wasted on teams that never start.\n",
            percent(odds.wasted_share())
        );
    }
    text + &format!("{stage}: {} {} AI triggers are ruled out.", odds.pass, odds.stopped.len())
}
