//! Teams that crash the game, or that can never be raised or filled; and the IDs of all AI objects.

use super::fix::{MAKE_COMMENT, set_key};
use super::{Check, Fix, Report, Severity, checks};
use crate::engine::{AiKind, Definition, Kind, TeamKey};
use crate::format::ini::{Entry, value};
use crate::insight::preview::{
    NO_GROUP, Obstacle, Reason, can_recruit_new_units, map_may_fill_group,
};
use crate::model::ai::{
    Ai, AiTrigger, House, Id, Mention, Presence, StrayPosition, Team, Via, waypoint_letters,
};
use crate::model::analysis::Stack;
use crate::model::game::{Layer, LayerSet, Loc, Mode};
use crate::model::scripting::Naming;
use crate::model::wording::plural;

checks! {
    NO_TASK_FORCE {
        code: "team-without-task-force",
        severity: Error,
        title: "A team without a task force",
        explanation: "If any AI trigger names the team, even a disabled one, the game crashes \
            while loading. Otherwise it crashes when the team is raised.",
    }
    NO_SCRIPT {
        code: "team-without-script",
        severity: Error,
        title: "A team without a script",
        explanation: "The game crashes when the team sets out.",
    }
    NONE_AS_ID {
        code: "none-as-id",
        severity: Error,
        title: "none in an AI registry",
        explanation: "Listing none or <none> as a team, task force, script or global AI trigger \
            crashes the game while it loads.",
    }
    ACTION_WITHOUT_TEAM {
        code: "unknown-team-in-action",
        severity: Error,
        title: "A map action names an unknown team",
        explanation: "The name makes a blank team. The game crashes when an action sends that as \
            reinforcements; other actions do nothing.",
    }
    STRAY_POSITION {
        code: "team-position-out-of-range",
        severity: Warning,
        title: "A map action names a position that no team has",
        explanation: "A parameter of under 3 characters is a position in the list of teams. The \
            game does not check it, and reads past the end.",
    }
    UNSAFE_ID {
        code: "unsafe-id",
        severity: Warning,
        title: "An ID that is too long or too short",
        explanation: "Task force and script IDs, and the team fields of AI triggers, are cut to 23 \
            characters, other IDs to 24. A map action takes an ID of under 3 characters for a \
            position.",
    }
    UNKNOWN_LINK {
        code: "unknown-link",
        severity: Warning,
        title: "A team names something that no file defines",
        explanation: "The name makes an empty object. With an empty task force the team never \
            starts, with an empty script it disbands on starting, and an empty tag fires nothing.",
    }
    MAX_ZERO {
        code: "max-zero",
        severity: Warning,
        title: "A team with Max=0",
        explanation: "0 is the default, and blocks every AI trigger that names the team. -1 is no \
            limit.",
    }
    CANNOT_RECRUIT {
        code: "cannot-recruit",
        severity: Warning,
        title: "A team that can recruit nobody",
        explanation: "New units have group -1. A team with another group, other than -2, takes \
            them only with Recruiter=yes.",
    }
    BAD_WAYPOINT {
        code: "bad-waypoint",
        severity: Warning,
        title: "A waypoint that does not exist",
        explanation: "Waypoints are the letters A to CW. Waypoint=none is read as the letters NO, \
            far out of range; write <none>. A number clears the waypoint.",
    }
    NO_OWNER {
        code: "team-without-owner",
        severity: Warning,
        title: "A map action raises a team for nobody",
        explanation: "The team's House is missing, unknown or not in play, or is a start position \
            in a campaign, so the action does nothing.",
    }
    UNKNOWN_HOUSE {
        code: "unknown-house",
        severity: Warning,
        title: "A team's House is no country",
        explanation: "The team is left without an owner. AI triggers do not mind, but a map action \
            that raises it does nothing.",
    }
    START_POSITION_LOST {
        code: "start-position-not-repeated",
        severity: Warning,
        title: "A start position that is not repeated",
        explanation: "A later section without House carries the owner over as a country, which can \
            be another player's.",
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    for layer in report.layers(LayerSet::AI) {
        for kind in AiKind::editable() {
            for entry in layer.document.entries(kind.registry()) {
                check_listed_id(report, layer, kind, entry);
            }
        }
    }
    check_stray_positions(report);
    for (id, _) in report.analysis.ai().teams.iter() {
        check_team(report, id);
    }
}

fn check_team(report: &mut Report<'_>, id: Id<Team>) {
    let ai = report.analysis.ai();
    let team = &ai[id];
    let is_only_named_by_a_map = team.head.listed.is_empty() && !is_in_ai_trigger(ai, id);
    if is_only_named_by_a_map {
        check_unknown_team_in_action(report, id);
        return;
    }

    // Without AI.INI, the parts that a team in a later file lacks may well be in there.
    let is_in_later_file = team.head.created.layer != Stack::Ai.spec().base_layer;
    let lacks_a_part = team.task_force.is_none() || team.script.is_none();
    if report.lacks_ai && is_in_later_file && lacks_a_part {
        return;
    }

    check_no_task_force(report, id);
    // A team without a section has no keys to check.
    if !team.head.is_defined() {
        return;
    }
    check_no_script(report, id);
    check_unknown_link(report, team, TeamKey::TaskForce, "never starts");
    check_unknown_link(report, team, TeamKey::Script, "disbands as it starts");
    check_unknown_link(report, team, TeamKey::Tag, "fires nothing");
    check_waypoint(report, team);
    check_start_position_lost(report, team);
    check_max_zero(report, id);
    check_cannot_recruit(report, id);
    check_owner(report, id);
}

fn is_in_ai_trigger(ai: &Ai, team: Id<Team>) -> bool {
    ai.users::<AiTrigger>(team).next().is_some()
}

// IDs.

fn check_listed_id(report: &mut Report<'_>, layer: &Layer, kind: AiKind, entry: Entry<'_>) {
    let limits = &layer.engine.limits;
    let is_one_line = kind.spec().definition == Definition::Line;
    let id = if is_one_line { entry.key } else { entry.value };
    let loc = layer.loc(entry.line);
    let longest = if kind.has_slots() { limits.safe_id_length } else { limits.id_length };
    let may_be_none = is_one_line && layer.id.is_map_or_lobby();

    if value::is_none(id) && !may_be_none {
        let message = format!("\"{id}\" in [{}] crashes the game while it loads.", kind.registry());
        let problem = report.at(&NONE_AS_ID, loc, message);
        problem.fix = Fix::comment_out(MAKE_COMMENT, layer, entry.line);
    } else if id.len() > longest {
        let message = format!(
            "The game cuts {id} to {longest} characters and then does not find its definition."
        );
        report.at(&UNSAFE_ID, loc, message);
        report.explain_name(value::cut(id, longest));
        report.explain_name(value::cut(id, limits.id_length));
    } else if kind == AiKind::Team {
        check_team_can_be_named(report, id, loc);
    }
}

/// Looks for an ID that loads, but by which an AI trigger or a map action cannot find the team.
fn check_team_can_be_named(report: &mut Report<'_>, id: &str, loc: Loc) {
    let limits = &report.analysis.engine().limits;
    if id.len() == limits.id_length {
        let message = format!(
            "{id} loads, but no AI trigger can name it: their team fields hold {} characters.",
            limits.safe_id_length
        );
        report.at(&UNSAFE_ID, loc, message);
        report.explain_name(id);
    } else if value::decimal(id) == -1 {
        let message = format!("A map action takes {id} for -1, which is no team.");
        report.at(&UNSAFE_ID, loc, message);
    } else if matches!(Naming::of(id), Naming::Position(_)) {
        let is_harmless = !is_used_as_position(report, id);
        let message = format!("A map action takes {id} for a position, not for this team's ID.");
        let problem = report.at(&UNSAFE_ID, loc, message);
        if is_harmless {
            problem.lower_to(Severity::Hint);
        }
    }
}

/// Whether the open map has this very text where the game reads a position.
fn is_used_as_position(report: &Report<'_>, id: &str) -> bool {
    report.analysis.ai().mentions.iter().any(|mention| {
        if mention.via != Via::Position || !mention.loc.layer.is_map() {
            return false;
        }
        let mut fields = value::items(report.text_at(mention.loc));
        fields.nth(mention.field.unwrap_or(0)) == Some(id)
    })
}

// Map actions that find no team.

fn check_stray_positions(report: &mut Report<'_>) {
    if report.lacks_ai {
        return;
    }
    let ai = report.analysis.ai();
    for &StrayPosition { loc, position } in &ai.stray_positions {
        let teams = plural(ai.count(AiKind::Team), "team");
        let message = format!(
            "This action names team number {position} of {teams}, so what it does is undefined."
        );
        report.at(&STRAY_POSITION, loc, message);
    }
}

fn check_unknown_team_in_action(report: &mut Report<'_>, id: Id<Team>) {
    if report.lacks_ai {
        return;
    }
    let ai = report.analysis.ai();
    let head = &ai[id].head;
    let name = &head.name;
    let logic = ai.logic();
    let is_read = |used: &&Mention| {
        logic
            .trigger_at(used.loc)
            .is_some_and(|trigger| ai.presence(&logic[trigger].owner) != Presence::Absent)
    };
    if let Some(action) =
        ai.uses(id).iter().filter(is_read).find(|used| used.user.is_reinforcement())
    {
        let message =
            format!("No team has the ID {name}, so the game crashes when this action fires.");
        report.at(&ACTION_WITHOUT_TEAM, action.loc, message);
    } else {
        let action = ai.uses(id).iter().find(|used| used.user.raises_team());
        let loc = action.map_or(head.created, |action| action.loc);
        let message = format!("No team has the ID {name}, so this action does nothing.");
        report.at(&ACTION_WITHOUT_TEAM, loc, message).lower_to(Severity::Warning);
    }
}

// What a team is made of.

/// Whether nothing can raise a team, so that it crashes nothing. Another map may raise a global
/// team, but not a map's own.
fn is_never_raised(report: &Report<'_>, id: Id<Team>) -> bool {
    let ai = report.analysis.ai();
    let head = &ai[id].head;
    ai.uses(id).is_empty() && (head.created.layer.is_map() || report.is_name_explained(&head.id))
}

fn check_no_task_force(report: &mut Report<'_>, id: Id<Team>) {
    let ai = report.analysis.ai();
    let team = &ai[id];
    if team.task_force.is_some() {
        return;
    }
    let cause = if team.head.is_defined() {
        "has no TaskForce"
    } else {
        "is listed without a section, and so without a TaskForce"
    };
    let when = if is_in_ai_trigger(ai, id) {
        "while loading, because an AI trigger names it"
    } else {
        "when it is raised"
    };
    let is_harmless = is_never_raised(report, id);
    let message = format!("{} {cause}, so the game crashes {when}.", team.head.name);
    let problem = report.at(&NO_TASK_FORCE, team.loc_near(TeamKey::TaskForce), message);
    // Without a section, the line is in the registry.
    problem.section = Some(team.head.id.to_string());
    problem.about_key(TeamKey::TaskForce.name());
    if is_harmless {
        problem.lower_to(Severity::Warning);
    }
}

fn check_no_script(report: &mut Report<'_>, id: Id<Team>) {
    let team = &report.analysis.ai()[id];
    if team.script.is_some() {
        return;
    }
    let is_harmless = is_never_raised(report, id);
    let message =
        format!("{} has no Script, so the game crashes when it sets out.", team.head.name);
    let problem = report.at(&NO_SCRIPT, team.loc_near(TeamKey::Script), message);
    problem.about_key(TeamKey::Script.name());
    if is_harmless {
        problem.lower_to(Severity::Warning);
    }
}

/// `result` is what the team does if the key names nothing.
fn check_unknown_link(report: &mut Report<'_>, team: &Team, key: TeamKey, result: &str) {
    let ai = report.analysis.ai();
    let Some(target) = team.link(key) else { return };
    let head = ai.head(target);
    let id = &*head.id;
    let is_known = head.is_defined() || !head.listed.is_empty();
    if is_known || report.lacks_ai || report.is_name_explained(id) {
        return;
    }
    let others = ai.handles(target.kind).map(|other| ai.head(other));
    let defined = others.filter(|other| other.is_defined());
    let meant = report.guess(id, defined.map(|other| &*other.id));

    let loc = team.loc_near(key);
    let message =
        format!("No file defines the {} {id}, so {} {result}.", target.kind, team.head.name);
    let problem = report.at(&UNKNOWN_LINK, loc, message);
    problem.caused_by(id);
    problem.fix = meant.map(|meant| Fix::write_value(loc, meant));
    // Tags are defined by maps.
    if key == TeamKey::Tag && ai.game.map().is_none() {
        problem.lower_to(Severity::Hint);
    }
}

fn check_waypoint(report: &mut Report<'_>, team: &Team) {
    let Some(loc) = team.loc_of(TeamKey::Waypoint) else { return };
    let last = report.analysis.engine().limits.last_waypoint;
    let text = report.text_at(loc);
    if let Some(number) = team.waypoint
        && number > last
    {
        let message = format!("{text} is read as waypoint {number}, which does not exist.");
        let problem = report.at(&BAD_WAYPOINT, loc, message);
        if value::is_none(text) {
            problem.fix = Some(Fix::write_value(loc, "<none>"));
        }
    } else if let Ok(number) = text.parse::<i32>()
        && (0..=last).contains(&number)
    {
        let message = "A team's waypoint is written in letters; a number clears it.";
        let problem = report.at(&BAD_WAYPOINT, loc, message.into());
        problem.fix = Some(Fix::write_value(loc, &waypoint_letters(number)));
    }
}

// Whether it can be raised and filled.

fn check_max_zero(report: &mut Report<'_>, id: Id<Team>) {
    let ai = report.analysis.ai();
    let team = &ai[id];
    if team.number(TeamKey::Max) == 0 && is_in_ai_trigger(ai, id) {
        let loc = team.loc_near(TeamKey::Max);
        report_obstacle(report, &MAX_ZERO, id, TeamKey::Max, loc, Obstacle::MaxZero(id));
    }
}

fn check_cannot_recruit(report: &mut Report<'_>, id: Id<Team>) {
    let ai = report.analysis.ai();
    let team = &ai[id];
    // A map's own team may be meant for units that the map has placed in its group.
    let is_unused_and_global = ai.uses(id).is_empty() && !team.head.created.layer.is_map();
    let needs_new_units = is_in_ai_trigger(ai, id) || is_unused_and_global;
    if needs_new_units && !can_recruit_new_units(ai, team) && !map_may_fill_group(ai, id) {
        let loc = group_line(ai, team).unwrap_or(team.head.loc());
        let obstacle = Obstacle::CannotRecruit(id);
        report_obstacle(report, &CANNOT_RECRUIT, id, TeamKey::Group, loc, obstacle);
    }
}

/// The line that gives a team its group: its own, or else its task force's.
fn group_line(ai: &Ai, team: &Team) -> Option<Loc> {
    if team.number(TeamKey::Group) != NO_GROUP
        && let Some(own) = team.loc_of(TeamKey::Group)
    {
        return Some(own);
    }
    ai.force_of(team)?.group_loc
}

/// Tells of a key that stops a team, in the AI preview's words and with its cure.
fn report_obstacle(
    report: &mut Report<'_>,
    check: &'static Check,
    team: Id<Team>,
    key: TeamKey,
    loc: Loc,
    obstacle: Obstacle,
) {
    let ai = report.analysis.ai();
    if report.is_key_explained(&ai[team].head.id, key.name()) {
        return;
    }
    let message = format!("{}.", obstacle.team_message(ai).unwrap_or_default());
    let problem = report.at(check, loc, message);
    problem.about_key(key.name());
    problem.fix = Fix::against(Reason { obstacle, trigger: None }, ai);
    if !is_in_ai_trigger(ai, team) {
        problem.lower_to(Severity::Hint);
    }
}

// Whom it is for.

fn check_start_position_lost(report: &mut Report<'_>, team: &Team) {
    let House::Start(_) = team.house else { return };
    let Some(house_line) = team.loc_of(TeamKey::House) else { return };
    let header = team.head.loc();
    if house_line.layer == header.layer {
        return;
    }
    let key = TeamKey::House.name();
    let repair = set_key(header.layer, &team.head.id, key, report.text_at(house_line));
    let message = format!(
        "This section leaves House out, so {} can pass to another player of the same country.",
        team.head.name
    );
    let problem = report.at(&START_POSITION_LOST, header, message);
    problem.about_key(key);
    problem.fix = Some(Fix::new("Repeat House here", repair));
}

fn check_owner(report: &mut Report<'_>, id: Id<Team>) {
    let ai = report.analysis.ai();
    let team = &ai[id];
    let has_no_owner = match team.house {
        House::Start(_) => ai.scenario.mode == Mode::Campaign,
        House::Country(_) => ai.presence(&team.house) == Presence::Absent,
        House::Nobody | House::Unknown(_) => !report.lacks_rules,
    };
    if !has_no_owner {
        return;
    }
    if ai.uses(id).iter().any(|used| used.user.raises_team()) {
        report_raised_for_nobody(report, team);
    } else if let House::Unknown(house) = &team.house {
        report_unknown_house(report, team, house);
    }
}

fn report_raised_for_nobody(report: &mut Report<'_>, team: &Team) {
    let absence =
        if matches!(team.house, House::Country(_)) { ", which is not in play" } else { "" };
    let message = format!(
        "The House of {} is {}{absence}, so the map's action raises nothing.",
        team.head.name,
        report.analysis.ai().house_text(&team.house)
    );
    report.at(&NO_OWNER, team.loc_near(TeamKey::House), message).about_key(TeamKey::House.name());
}

fn report_unknown_house(report: &mut Report<'_>, team: &Team, house: &str) {
    let countries = report.analysis.ai().rules.of_kind(Kind::Country);
    let mut message = format!("No country is called {house}, so the team has no owner.");
    if let Some(meant) = report.guess(house, countries.map(|country| &*country.id)) {
        message += &format!(" Did you mean {meant}?");
    }
    let problem = report.at(&UNKNOWN_HOUSE, team.loc_near(TeamKey::House), message);
    problem.about_key(TeamKey::House.name());
    problem.caused_by(house);
}
