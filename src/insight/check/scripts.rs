//! Script lines that stall a team, end it early, or point at nothing.

use super::{Fix, Report, Severity, checks};
use crate::engine::{Argument, Mission, TeamKey, keys};
use crate::format::ini::trim;
use crate::model::ai::{Ai, AiTrigger, Id, Script, ScriptLine, ScriptNumbers, Team};
use crate::model::wording::plural;

checks! {
    MALFORMED {
        code: "malformed-script-line",
        severity: Warning,
        title: "A line that is not mission,argument",
        explanation: "With a space before the comma, or either number missing, what the game reads \
            is undefined.",
    }
    EMPTY {
        code: "empty-script",
        severity: Warning,
        title: "A script without lines",
        explanation: "Its teams fill and then disband. A later file's section replaces all lines, \
            even if it has only a name.",
    }
    UNKNOWN_MISSION {
        code: "unknown-mission",
        severity: Warning,
        title: "A mission that OpenTS does not have",
        explanation: "Missions are 0 to 52. Any other number loads, and then stalls the team on \
            that line, unless an engine extension knows it.",
    }
    BAD_ARGUMENT {
        code: "argument-out-of-range",
        severity: Warning,
        title: "An argument that names nothing",
        explanation: "Teams, scripts, buildings, waypoints and speeds are not checked by the game, \
            so it reads past the end of its list. Other unknown arguments make it skip the line.",
    }
    BAD_JUMP {
        code: "bad-jump",
        severity: Warning,
        title: "A jump to a line that does not exist",
        explanation: "Lines count from 1 with gaps closed, not by their keys. A bad line disbands \
            the team.",
    }
    CHANGE_SCRIPT {
        code: "change-script-idles",
        severity: Warning,
        title: "Change script leaves the team idle",
        explanation: "The mission swaps the script but does not start it. Only a team with \
            Reinforce=yes picks it up, when it next regroups.",
    }
    UNREACHABLE {
        code: "unreachable-lines",
        severity: Warning,
        title: "Lines after a mission that never ends",
        explanation: "Assign mission never moves on, so what follows it does not run.",
    }
    NEVER_LOADED {
        code: "waits-for-no-passengers",
        severity: Warning,
        title: "Waiting for a transport that nothing fills",
        explanation: "Wait until loaded orders nobody aboard. Without Load transport before it, \
            the team waits for ever.",
    }
    NEVER_SUCCEEDS {
        code: "never-succeeds",
        severity: Hint,
        title: "A script without Mark success",
        explanation: "Every team that follows it counts as a failure, so the weights of its \
            AI triggers can only sink.",
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    for (id, script) in report.analysis.ai().scripts.iter() {
        if !report.looks_at_object(&script.head) {
            continue;
        }
        check_empty_script(report, id);
        for position in 0..script.lines.len() {
            check_line(report, id, position);
        }
        check_never_succeeds(report, id);
    }
}

fn check_empty_script(report: &mut Report<'_>, id: Id<Script>) {
    let ai = report.analysis.ai();
    let Script { head, lines } = &ai[id];
    if !lines.is_empty() || head.listed.is_empty() || report.is_name_explained(&head.id) {
        return;
    }
    let message = format!("{} has no lines, so its teams disband as they start.", head.name);
    let problem = report.at(&EMPTY, head.loc(), message);
    if ai.is_unused(id.into()) {
        problem.lower_to(Severity::Hint);
    }
}

/// A line gets one problem at most.
fn check_line(report: &mut Report<'_>, id: Id<Script>, position: usize) {
    let script = &report.analysis.ai()[id];
    let line = &script.lines[position];
    if !line.is_well_formed {
        report_malformed_line(report, line);
        return;
    }
    let Some(mission) = report.analysis.engine().mission(line.mission) else {
        report_unknown_mission(report, script, line);
        return;
    };
    if names_nothing(report, mission.argument, line.argument) {
        let message =
            format!("{} names nothing for {} in this scenario.", line.argument, mission.name);
        report.at(&BAD_ARGUMENT, line.loc, message);
        return;
    }
    match line.mission {
        Mission::JUMP => check_jump(report, script, line),
        Mission::CHANGE_SCRIPT => check_change_script(report, id, line),
        Mission::ASSIGN_MISSION => check_unreachable_lines(report, id, position),
        Mission::WAIT_UNTIL_LOADED => check_never_loaded(report, id, position),
        _ => {}
    }
}

fn report_malformed_line(report: &mut Report<'_>, line: &ScriptLine) {
    let text = report.text_at(line.loc);
    let message =
        format!("\"{text}\" is not mission,argument, so what the game reads is undefined.");
    let problem = report.at(&MALFORMED, line.loc, message);

    let mut numbers = text.split(',').map(trim);
    let mission = numbers.next().unwrap_or_default();
    let argument = numbers.next().unwrap_or("0");
    let tidied = format!("{mission},{argument}");
    if ScriptNumbers::parse(&tidied).argument.is_some() {
        problem.fix = Some(Fix::write_value(line.loc, &tidied));
    }
}

fn report_unknown_mission(report: &mut Report<'_>, script: &Script, line: &ScriptLine) {
    let message = format!(
        "OpenTS has no mission {}, so a team that follows {} stalls here.",
        line.mission, script.head.name
    );
    report.at(&UNKNOWN_MISSION, line.loc, message).caused_by(line.mission.to_string());
}

/// Whether an argument is known to be out of range.
fn names_nothing(report: &Report<'_>, kind: Argument, argument: i32) -> bool {
    let is_from_rules = matches!(kind, Argument::Building | Argument::House | Argument::Anim);
    if report.lacks_ai || (report.lacks_rules && is_from_rules) {
        return false;
    }
    let takes_any_number = matches!(kind, Argument::Idle | Argument::Unload);
    !takes_any_number && report.analysis.ai().known_argument_text(kind, argument).is_none()
}

fn check_jump(report: &mut Report<'_>, script: &Script, line: &ScriptLine) {
    let count = script.lines.len();
    if (1..=count as i32).contains(&line.argument) {
        return;
    }
    let message = format!(
        "{} has {}, counted from 1, so a jump to {} disbands the team.",
        script.head.name,
        plural(count, "line"),
        line.argument
    );
    report.at(&BAD_JUMP, line.loc, message);
}

fn check_change_script(report: &mut Report<'_>, id: Id<Script>, line: &ScriptLine) {
    let ai = report.analysis.ai();
    let is_picked_up = !ai.is_unused(id.into())
        && ai.users::<Team>(id).all(|team| ai[team].flag(TeamKey::Reinforce));
    if !is_picked_up {
        let message = "Change script does not start the new script, so the team idles from here.";
        report.at(&CHANGE_SCRIPT, line.loc, message.into());
    }
}

/// `position` is that of a line that never ends.
fn check_unreachable_lines(report: &mut Report<'_>, id: Id<Script>, position: usize) {
    let ai = report.analysis.ai();
    let script = &ai[id];
    // As a jump counts.
    let number = position + 1;
    let later = &script.lines[number..];
    let Some(next) = later.first() else { return };
    let jumps_past =
        |line: &ScriptLine| line.mission == Mission::JUMP && line.argument > number as i32;
    if script.lines.iter().any(jumps_past) {
        return;
    }

    let message = format!(
        "Assign mission never ends, so {} never gets past line {number}.",
        script.head.name
    );
    let problem = report.at(&UNREACHABLE, next.loc, message);
    let loses_nothing = later.iter().all(|line| {
        matches!(line.mission, Mission::JUMP | Mission::MARK_SUCCESS | Mission::ASSIGN_MISSION)
    });
    if loses_nothing || ai.is_unused(id.into()) {
        problem.lower_to(Severity::Hint);
    }
    for line in later {
        report.explain_line(line.loc);
    }
}

/// `position` is that of a line that waits for passengers.
fn check_never_loaded(report: &mut Report<'_>, id: Id<Script>, position: usize) {
    let ai = report.analysis.ai();
    let lines = &ai[id].lines;
    let loads_first = lines[..position].iter().any(|line| line.mission == Mission::LOAD_TRANSPORT);
    let waits = |team| has_transport(ai, team) && !is_loaded_without_script(ai, team);
    if loads_first || !ai.users::<Team>(id).any(waits) {
        return;
    }
    let message = "Nothing before this line loads the transport, so the team waits for ever.";
    report.at(&NEVER_LOADED, lines[position].loc, message.into());
}

/// Without one, the mission ends at once.
fn has_transport(ai: &Ai, team: Id<Team>) -> bool {
    let Some(force) = ai.force_of(&ai[team]) else { return false };
    let mut units = force.members().filter_map(|member| member.unit());
    units.any(|unit| ai.rules[unit].int(keys::techno::PASSENGERS) > 0)
}

fn is_loaded_without_script(ai: &Ai, team: Id<Team>) -> bool {
    ai[team].flag(TeamKey::Loadable)
        || ai.uses(team).iter().any(|used| used.user.is_reinforcement())
}

fn check_never_succeeds(report: &mut Report<'_>, id: Id<Script>) {
    let ai = report.analysis.ai();
    let script = &ai[id];
    if script.has(Mission::MARK_SUCCESS) || script.lines.is_empty() {
        return;
    }
    let mut sinking = 0;
    for team in ai.users::<Team>(id) {
        for trigger in ai.users::<AiTrigger>(team) {
            let AiTrigger { teams: [first_team, _], weights, .. } = &ai[trigger];
            if *first_team == Some(team) && weights.minimum < weights.maximum {
                sinking += 1;
            }
        }
    }
    if sinking > 0 {
        let message = format!(
            "{} never marks success, so the weight of {} can only sink.",
            script.head.name,
            plural(sinking, "AI trigger")
        );
        report.at(&NEVER_SUCCEEDS, script.head.loc(), message);
    }
}
