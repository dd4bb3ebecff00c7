//! Teams that crash the game, or that can never be raised or filled; and the IDs of all AI objects.

use super::{Report, Severity, checks};
use crate::edit::Repair;
use crate::engine::{AiKind, Kind, TeamKey};
use crate::format::ini::value;
use crate::insight::preview::{Obstacle, Reason, fill_obstacles};
use crate::model::ai::{AiTrigger, House, Id, StrayPosition, Team, Via, waypoint_letters};
use crate::model::game::{LayerId, LayerSet, Mode};
use crate::model::scripting::Naming;
use crate::model::wording::plural;

checks! {
    NO_TASK_FORCE = Error "team-without-task-force", "A team without a task force",
        "If any AI trigger names the team, even a disabled one, the game crashes while loading. Otherwise it crashes when the team is raised.";
    NO_SCRIPT = Error "team-without-script", "A team without a script",
        "The game crashes when the team sets out.";
    NONE_AS_ID = Error "none-as-id", "none in an AI registry",
        "Listing none or <none> as a team, task force, script or global trigger crashes the game while it loads.";
    ACTION_WITHOUT_TEAM = Error "unknown-team-in-action", "A map action names an unknown team",
        "The name makes a blank team. The game crashes when an action sends that as reinforcements; other actions do nothing.";
    STRAY_POSITION = Warning "team-position-out-of-range", "A map action names a position that no team has",
        "A parameter of under 3 characters is a position in the list of teams. The game does not check it, and reads past the end.";
    UNSAFE_ID = Warning "unsafe-id", "An ID that is too long or too short",
        "Task force and script IDs, and the team fields of triggers, are cut to 23 characters, other IDs to 24. A map action takes an ID of under 3 characters for a position.";
    UNKNOWN_LINK = Warning "unknown-link", "A team names something that no file defines",
        "The name makes an empty object. With an empty task force the team never starts, with an empty script it disbands on starting, and an empty tag fires nothing.";
    MAX_ZERO = Warning "max-zero", "A team with Max=0",
        "0 is the default, and blocks every trigger that names the team. -1 is no limit.";
    CANNOT_RECRUIT = Warning "cannot-recruit", "A team that can recruit nobody",
        "New units have group -1. A team with another group, other than -2, takes them only with Recruiter=yes.";
    BAD_WAYPOINT = Warning "bad-waypoint", "A waypoint that does not exist",
        "Waypoints are the letters A to CW. Waypoint=none is read as the letters NO, far out of range; write <none>. A number clears the waypoint.";
    NO_OWNER = Warning "team-without-owner", "A map action raises a team for nobody",
        "The team's House is missing or unknown, or is a start position in a campaign, so the action does nothing.";
    UNKNOWN_HOUSE = Warning "unknown-house", "A team's House is no country",
        "The team is left without an owner. AI triggers do not mind, but a map action that raises it does nothing.";
    START_POSITION_LOST = Warning "start-position-not-repeated", "A start position that is not repeated",
        "A later section without House carries the owner over as a country, which can be another player's.";
}

pub(super) fn run(report: &mut Report<'_>) {
    check_ids(report);
    let ai = report.analysis.ai();
    let is_complete = !report.lacks_ai;
    for &StrayPosition { loc, position } in ai.stray_positions.iter().filter(|_| is_complete) {
        let count = plural(ai.count(AiKind::Team), "team");
        report.at(
            &STRAY_POSITION,
            loc,
            format!(
                "This action names team number {position} of {count}, so what it does is undefined."
            ),
        );
    }
    for (id, team) in report.analysis.ai().teams.iter() {
        if check_parts(report, id, team) {
            check_links(report, team);
            check_use(report, id, team);
        }
    }
}

fn check_ids(report: &mut Report<'_>) {
    let engine = report.analysis.engine();
    let safe_id_length = engine.limits.safe_id_length;
    let ai = report.analysis.ai();
    for (layer, kind) in report
        .layers(LayerSet::AI)
        .flat_map(|layer| AiKind::editable().map(move |kind| (layer, kind)))
    {
        for entry in layer.document.entries(kind.registry()) {
            let id = if kind == AiKind::AiTrigger { entry.key } else { entry.value };
            let loc = layer.loc(entry.line);
            let limit = if kind.has_slots() {
                engine.limits.safe_id_length
            } else {
                engine.limits.id_length
            };
            let is_taken_for_position = || {
                ai.mentions.iter().any(|used| {
                    used.via == Via::Position
                        && used.loc.layer.is_map()
                        && value::items(report.text_at(used.loc)).nth(used.field.unwrap_or(0))
                            == Some(id)
                })
            };
            if value::is_none(id) && !(kind == AiKind::AiTrigger && layer.id.is_map()) {
                let repair = report.own_line(loc).map(|line| Repair::CommentOut(layer.id, line));
                report
                    .at(
                        &NONE_AS_ID,
                        loc,
                        format!(
                            "\"{id}\" in [{}] crashes the game while it loads.",
                            kind.registry()
                        ),
                    )
                    .fix("Make it a comment", repair);
            } else if id.len() > limit {
                report.at(
                    &UNSAFE_ID,
                    loc,
                    format!("The game cuts {id} to {limit} characters and then does not find its definition."),
                );
                report.explain(value::cut(id, limit));
                report.explain(value::cut(id, engine.limits.id_length));
            } else if kind == AiKind::Team && id.len() == engine.limits.id_length {
                report.at(
                    &UNSAFE_ID,
                    loc,
                    format!(
                        "{id} loads, but no trigger can name it: their team fields hold {safe_id_length} characters."
                    ),
                );
                report.explain(id);
            } else if kind == AiKind::Team && value::decimal(id) == -1 {
                report.at(
                    &UNSAFE_ID,
                    loc,
                    format!("A map action takes {id} for -1, which is no team."),
                );
            } else if kind == AiKind::Team && matches!(Naming::of(id), Naming::Position(_)) {
                let is_harmless = !is_taken_for_position();
                report
                    .at(
                        &UNSAFE_ID,
                        loc,
                        format!("A map action takes {id} for a position, not for this team's ID."),
                    )
                    .lower(Severity::Hint, is_harmless);
            }
        }
    }
}

/// Whether the team has enough to it to be checked further.
fn check_parts(report: &mut Report<'_>, id: Id<Team>, team: &Team) -> bool {
    let (ai, name) = (report.analysis.ai(), &team.head.name);
    let is_in_trigger = ai.users::<AiTrigger>(id).next().is_some();
    let raising_action = ai.uses(id).iter().find(|used| used.user.raises_team());
    if team.head.listed.is_empty() && !is_in_trigger {
        if !report.lacks_ai {
            let reinforcement = ai.uses(id).iter().find(|used| used.user.is_reinforcement());
            let result = if reinforcement.is_some() {
                "the game crashes when this action fires"
            } else {
                "this action does nothing"
            };
            let loc = reinforcement.or(raising_action).map_or(team.head.created, |used| used.loc);
            report
                .at(&ACTION_WITHOUT_TEAM, loc, format!("No team has the ID {name}, so {result}."))
                .lower(Severity::Warning, reinforcement.is_none());
        }
        return false;
    }
    // Another map may raise a global team, but nothing else can raise a map's own.
    let is_idle = ai.uses(id).is_empty()
        && (team.head.created.layer.is_map() || report.is_explained(&team.head.id));
    if report.lacks_ai
        && team.head.created.layer != LayerId::Ai
        && (team.task_force.is_none() || team.script.is_none())
    {
        return false;
    }
    if team.task_force.is_none() {
        let when = if is_in_trigger {
            "while loading, because a trigger names it"
        } else {
            "when it is raised"
        };
        let cause = if team.head.is_defined() {
            "has no TaskForce"
        } else {
            "is listed without a section, and so without a TaskForce"
        };
        let problem = report.at(
            &NO_TASK_FORCE,
            team.loc_near(TeamKey::TaskForce),
            format!("{name} {cause}, so the game crashes {when}."),
        );
        problem.about_key("TaskForce").lower(Severity::Warning, is_idle).section =
            Some(team.head.id.to_string());
    }
    if team.script.is_none() && team.head.is_defined() {
        let message = format!("{name} has no Script, so the game crashes when it sets out.");
        report
            .at(&NO_SCRIPT, team.loc_near(TeamKey::Script), message)
            .about_key("Script")
            .lower(Severity::Warning, is_idle);
    }
    team.head.is_defined()
}

fn check_links(report: &mut Report<'_>, team: &Team) {
    let engine = report.analysis.engine();
    let (ai, name) = (report.analysis.ai(), &team.head.name);
    for (key, result) in [
        (TeamKey::TaskForce, "never starts"),
        (TeamKey::Script, "disbands as it starts"),
        (TeamKey::Tag, "fires nothing"),
    ] {
        let Some(target) = team
            .link(key)
            .filter(|&target| !ai.head(target).is_defined() && ai.head(target).listed.is_empty())
        else {
            continue;
        };
        let (id, loc) = (&ai.head(target).id, team.loc_near(key));
        if !report.lacks_ai && !report.is_explained(id) {
            let defined = ai
                .handles(target.kind)
                .map(|other| ai.head(other))
                .filter(|other| other.is_defined());
            let meant = report.guess(id, defined.map(|other| &*other.id));
            let problem = report.at(
                &UNKNOWN_LINK,
                loc,
                format!("No file defines the {} {id}, so {name} {result}.", target.kind),
            );
            problem
                .caused_by(&**id)
                .lower(Severity::Hint, key == TeamKey::Tag && ai.game.map().is_none());
            problem.offer(None, meant);
        }
    }
    if let Some(loc) = team.loc_of(TeamKey::Waypoint) {
        let text = report.text_at(loc);
        let (message, meant) = match (team.waypoint, text.parse::<i32>()) {
            (Some(number), _) if number > engine.limits.last_waypoint => (
                format!("{text} is read as waypoint {number}, which does not exist."),
                value::is_none(text).then(|| "<none>".into()),
            ),
            (_, Ok(number)) if (0..=engine.limits.last_waypoint).contains(&number) => (
                "A team's waypoint is written in letters; a number clears it.".into(),
                Some(waypoint_letters(number)),
            ),
            _ => (String::new(), None),
        };
        if !message.is_empty() {
            report.at(&BAD_WAYPOINT, loc, message).offer(None, meant);
        }
    }
    if let (House::Start(_), Some(loc)) =
        (&team.house, team.loc_of(TeamKey::House).filter(|loc| loc.layer != team.head.loc().layer))
    {
        let repair = Repair::Set(
            team.head.loc().layer,
            team.head.id.to_string(),
            "House".into(),
            report.text_at(loc).into(),
        );
        let message = format!(
            "This section leaves House out, so {name} can pass to another player of the same country."
        );
        report
            .at(&START_POSITION_LOST, team.head.loc(), message)
            .about_key("House")
            .fix("Repeat House here", [repair]);
    }
}

fn check_use(report: &mut Report<'_>, id: Id<Team>, team: &Team) {
    let ai = report.analysis.ai();
    let is_in_trigger = ai.users::<AiTrigger>(id).next().is_some();
    // A map's own team may be meant for units that the map has placed in its group.
    let needs_new_units =
        is_in_trigger || ai.uses(id).is_empty() && !team.head.created.layer.is_map();
    let group_loc = team
        .loc_of(TeamKey::Group)
        .filter(|_| team.number(TeamKey::Group) != -1)
        .or(ai.force_of(team).and_then(|force| force.group_loc));
    let faults = [
        (
            &MAX_ZERO,
            Obstacle::MaxZero(id),
            TeamKey::Max,
            is_in_trigger && team.number(TeamKey::Max) == 0,
            team.loc_near(TeamKey::Max),
        ),
        (
            &CANNOT_RECRUIT,
            Obstacle::CannotRecruit(id),
            TeamKey::Group,
            needs_new_units && fill_obstacles(ai, id).contains(&Obstacle::CannotRecruit(id)),
            group_loc.unwrap_or(team.head.loc()),
        ),
    ];
    for (check, obstacle, key, _, loc) in faults.into_iter().filter(|fault| fault.3) {
        if !report.is_key_explained(&team.head.id, key.name()) {
            let (label, repair) = Reason { obstacle, trigger: None }.cure(ai).unzip();
            let problem = report.at(
                check,
                loc,
                format!("{}.", obstacle.team_message(ai).unwrap_or_default()),
            );
            problem
                .about_key(key.name())
                .lower(Severity::Hint, !is_in_trigger)
                .fix(label.unwrap_or_default(), repair);
        }
    }
    let has_no_owner = match team.house {
        House::Start(_) => ai.scenario.mode == Mode::Campaign,
        House::Country(_) => false,
        House::Nobody | House::Unknown(_) => !report.lacks_rules,
    };
    if has_no_owner && ai.uses(id).iter().any(|used| used.user.raises_team()) {
        let message = format!(
            "The House of {} is {}, so the map's action raises nothing.",
            team.head.name,
            ai.house_text(&team.house)
        );
        report.at(&NO_OWNER, team.loc_near(TeamKey::House), message).about_key("House");
    } else if let (true, House::Unknown(name)) = (has_no_owner, &team.house) {
        let countries = ai.rules.of_kind(Kind::Country).map(|country| &*country.id);
        let message = format!(
            "No country is called {name}, so the team has no owner.{}",
            report
                .guess(name, countries)
                .map(|meant| format!(" Did you mean {meant}?"))
                .unwrap_or_default()
        );
        report
            .at(&UNKNOWN_HOUSE, team.loc_near(TeamKey::House), message)
            .about_key("House")
            .caused_by(&**name);
    }
}
