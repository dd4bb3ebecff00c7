//! Script lines that stall a team, end it early, or point at nothing.

use super::{Report, Severity, checks};
use crate::engine::{Argument, Mission, TeamKey};
use crate::format::ini::trim;
use crate::model::ai::{AiTrigger, Id, Script, ScriptLine, ScriptNumbers, Team};
use crate::model::wording::plural;

checks! {
    MALFORMED = Warning "malformed-script-line", "A line that is not mission,argument",
        "With a space before the comma, or either number missing, what the game reads is undefined.";
    EMPTY = Warning "empty-script", "A script without lines",
        "Its teams fill and then disband. A later file's section replaces all lines, even if it has only a name.";
    UNKNOWN_MISSION = Warning "unknown-mission", "A mission that OpenTS does not have",
        "Missions are 0 to 52. Any other number loads, and then stalls the team on that line, unless an engine extension knows it.";
    BAD_ARGUMENT = Warning "argument-out-of-range", "An argument that names nothing",
        "Teams, scripts, buildings, waypoints and speeds are not checked by the game, so it reads past the end of its list. Other unknown arguments make it skip the line.";
    BAD_JUMP = Warning "bad-jump", "A jump to a line that does not exist",
        "Lines count from 1 with gaps closed, not by their keys. A bad line disbands the team.";
    CHANGE_SCRIPT = Warning "change-script-idles", "Change script leaves the team idle",
        "The mission swaps the script but does not start it. Only a team with Reinforce=yes picks it up, when it next regroups.";
    UNREACHABLE = Warning "unreachable-lines", "Lines after a mission that never ends",
        "Assign mission never moves on, so what follows it does not run.";
    NEVER_LOADED = Warning "waits-for-no-passengers", "Waiting for a transport that nothing fills",
        "Wait until loaded orders nobody aboard. Without Load transport before it, the team waits for ever.";
    NEVER_SUCCEEDS = Hint "never-succeeds", "A script without Mark success",
        "Every team that follows it counts as a failure, so the weights of its triggers can only sink.";
}

pub(super) fn run(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    for (id, script) in ai.scripts.iter() {
        let head = &script.head;
        if script.lines.is_empty() && !head.listed.is_empty() && !report.is_explained(&head.id) {
            let message =
                format!("{} has no lines, so its teams disband as they start.", head.name);
            report.at(&EMPTY, head.loc(), message).lower(Severity::Hint, ai.is_unused(id.into()));
        }
        for (position, line) in script.lines.iter().enumerate() {
            check_line(report, id, position, line);
        }
        let can_sink = |team: Id<Team>| {
            ai.users::<AiTrigger>(team).filter(move |&trigger| {
                ai[trigger].teams[0] == Some(team)
                    && ai[trigger].weights.minimum < ai[trigger].weights.maximum
            })
        };
        let sinking = if script.has(Mission::MARK_SUCCESS) || script.lines.is_empty() {
            0
        } else {
            ai.users::<Team>(id).flat_map(can_sink).count()
        };
        if sinking > 0 {
            report.at(
                &NEVER_SUCCEEDS,
                head.loc(),
                format!(
                    "{} never marks success, so the weight of {} can only sink.",
                    head.name,
                    plural(sinking, "trigger")
                ),
            );
        }
    }
}

fn check_line(report: &mut Report<'_>, id: Id<Script>, position: usize, line: &ScriptLine) {
    let engine = report.analysis.engine();
    let ai = report.analysis.ai();
    let lines = &ai[id].lines;
    let name = &ai[id].head.name;
    let loc = line.loc;
    let is_unused = ai.is_unused(id.into());
    if !line.is_well_formed {
        let text = report.text_at(loc);
        let tidy =
            Some(text.split(',').map(trim).chain(["0"]).take(2).collect::<Vec<_>>().join(","))
                .filter(|text| ScriptNumbers::parse(text).argument.is_some());
        let message =
            format!("\"{text}\" is not mission,argument, so what the game reads is undefined.");
        report.at(&MALFORMED, loc, message).offer(None, tidy);
        return;
    }
    let Some(mission) = engine.mission(line.mission) else {
        report
            .at(
                &UNKNOWN_MISSION,
                loc,
                format!(
                    "OpenTS has no mission {}, so a team that follows {name} stalls here.",
                    line.mission
                ),
            )
            .caused_by(line.mission.to_string());
        return;
    };
    let teams = || ai.users::<Team>(id).map(|team| &ai[team]);
    let is_jump_target = |from: usize| {
        lines.iter().any(|jump| jump.mission == Mission::JUMP && jump.argument > from as i32)
    };
    let is_filled_otherwise = |team: Id<Team>| {
        ai[team].flag(TeamKey::Loadable)
            || ai.uses(team).iter().any(|used| used.user.is_reinforcement())
    };
    let is_checkable = !(report.lacks_rules
        && matches!(mission.argument, Argument::Building | Argument::House | Argument::Anim)
        || report.lacks_ai);
    let is_lenient = matches!(mission.argument, Argument::Idle | Argument::Unload);
    let (check, message) = match line.mission {
        _ if is_checkable
            && !is_lenient
            && ai.known_argument_text(mission.argument, line.argument).is_none() =>
        {
            (
                &BAD_ARGUMENT,
                format!("{} names nothing for {} in this scenario.", line.argument, mission.name),
            )
        }
        Mission::JUMP if !(1..=lines.len() as i32).contains(&line.argument) => (
            &BAD_JUMP,
            format!(
                "{name} has {}, counted from 1, so a jump to {} disbands the team.",
                plural(lines.len(), "line"),
                line.argument
            ),
        ),
        Mission::CHANGE_SCRIPT
            if is_unused || !teams().all(|team| team.flag(TeamKey::Reinforce)) =>
        {
            (
                &CHANGE_SCRIPT,
                "Change script does not start the new script, so the team idles from here.".into(),
            )
        }
        Mission::ASSIGN_MISSION if position + 1 < lines.len() && !is_jump_target(position + 1) => {
            let is_harmless = lines[position + 1..].iter().all(|later| {
                matches!(
                    later.mission,
                    Mission::JUMP | Mission::MARK_SUCCESS | Mission::ASSIGN_MISSION
                )
            });
            let message = format!(
                "Assign mission never ends, so {name} never gets past line {}.",
                position + 1
            );
            report
                .at(&UNREACHABLE, lines[position + 1].loc, message)
                .lower(Severity::Hint, is_harmless || is_unused);
            for later in &lines[position + 1..] {
                report.explain_line(later.loc);
            }
            return;
        }
        Mission::WAIT_UNTIL_LOADED
            if lines[..position]
                .iter()
                .all(|earlier| earlier.mission != Mission::LOAD_TRANSPORT)
                && !ai.users::<Team>(id).all(is_filled_otherwise) =>
        {
            (
                &NEVER_LOADED,
                "Nothing before this line loads the transport, so the team waits for ever.".into(),
            )
        }
        _ => return,
    };
    report.at(check, loc, message);
}
