//! Members that are dropped, and task forces that never fill.

use super::fix::{own_line, rewrite_field};
use super::{Fix, Report, Severity, checks};
use crate::edit::{LineRepair, Repair};
use crate::engine::Kind;
use crate::format::ini::trim;
use crate::model::ai::{Id, Member, MemberFate, TaskForce};
use crate::model::game::Game;
use crate::model::scripting;

checks! {
    MALFORMED {
        code: "malformed-member",
        severity: Warning,
        title: "A member that is not count,ID",
        explanation: "With a space before the comma, or either half missing, what the game reads \
            is undefined.",
    }
    UNKNOWN_MEMBER {
        code: "unknown-member",
        severity: Warning,
        title: "A member that is dropped",
        explanation: "Only infantry, vehicles and aircraft that the rules in force know can be \
            members. The rest still form the task force.",
    }
    EMPTY {
        code: "empty-task-force",
        severity: Warning,
        title: "A task force without members",
        explanation: "Its teams never start. A later file's section replaces the whole member \
            list, even if it has only a name.",
    }
    REPEATED {
        code: "repeated-member",
        severity: Warning,
        title: "One unit in two slots",
        explanation: "Recruits are only ever credited to the first slot, so the team never fills.",
    }
    NEGATIVE {
        code: "negative-count",
        severity: Warning,
        title: "A member with a negative count",
        explanation: "Full strength is the sum of the counts, so the team starts before its other \
            members are complete, or never.",
    }
}

/// The fields of a member's line, `count,ID`.
const COUNT_FIELD: usize = 0;
const ID_FIELD: usize = 1;

pub(super) fn run(report: &mut Report<'_>) {
    for (id, force) in report.analysis.ai().task_forces.iter() {
        if !report.looks_at_object(&force.head) {
            continue;
        }
        for member in &force.slots {
            check_malformed_member(report, member);
            check_unknown_member(report, id, member);
            check_negative_count(report, force, member);
        }
        check_repeated_member(report, force);
        check_empty_task_force(report, id);
    }
}

fn check_malformed_member(report: &mut Report<'_>, member: &Member) {
    if member.fate != MemberFate::Malformed {
        return;
    }
    // Such a member has its whole line as its ID.
    let text = &member.id;
    let message = format!("\"{text}\" is not count,ID, so what the game reads is undefined.");
    let problem = report.at(&MALFORMED, member.loc, message);

    let tidied = text.split(',').map(trim).collect::<Vec<_>>().join(",");
    if scripting::member(&tidied).is_some() {
        problem.fix = Some(Fix::rewrite("Remove the spaces", member.loc, tidied));
    }
}

/// Whether a member names no unit, for no reason that has been reported.
fn is_unknown(report: &Report<'_>, member: &Member) -> bool {
    member.fate == MemberFate::Unknown
        && !report.lacks_rules
        && !report.is_name_explained(&member.id)
}

fn check_unknown_member(report: &mut Report<'_>, force: Id<TaskForce>, member: &Member) {
    if !is_unknown(report, member) {
        return;
    }
    let ai = report.analysis.ai();
    let id = &*member.id;
    let all_rules = report.analysis.replays().of_all_layers();
    let is_in_other_scenario = all_rules.find_among(&Kind::UNITS, id).is_some();
    let cause = if ai.rules.find(Kind::Building, id).is_some() {
        "is a building"
    } else if is_in_other_scenario {
        "does not exist in this scenario"
    } else {
        "is no infantry, vehicle or aircraft"
    };
    let meant = report.guess(id, ai.rules.of_kinds(&Kind::UNITS).map(|unit| &*unit.id));

    let message = format!("{id} {cause}, so the game drops it from {}.", ai[force].head.name);
    let problem = report.at(&UNKNOWN_MEMBER, member.loc, message);
    problem.caused_by(id);
    if !is_in_other_scenario {
        problem.fix = meant.map(|meant| Fix::write_field(member.loc, ID_FIELD, meant));
    } else if ai.is_unused(force.into()) {
        problem.lower_to(Severity::Hint);
    }
}

fn check_negative_count(report: &mut Report<'_>, force: &TaskForce, member: &Member) {
    if member.count >= 0 || member.fate == MemberFate::Malformed || is_unknown(report, member) {
        return;
    }
    let result = match force.full_strength() {
        ..=0 => "never starts".into(),
        strength => format!("starts as soon as it has {strength} of its other units"),
    };
    let message = format!("With a count of {}, {} {result}.", member.count, force.head.name);
    report.at(&NEGATIVE, member.loc, message);
}

fn check_repeated_member(report: &mut Report<'_>, force: &TaskForce) {
    let Some(repeat) = force.repeated_member() else { return };
    let message = format!(
        "{} is in two slots of {}, so its teams never fill and never start.",
        repeat.id, force.head.name
    );
    let fix = merge_slots(&report.analysis.game, force, repeat);
    report.at(&REPEATED, repeat.loc, message).fix = fix;
}

fn merge_slots(game: &Game, force: &TaskForce, repeat: &Member) -> Option<Fix> {
    let first = force.members().find(|member| member.id == repeat.id)?;
    let layer = game.layer(repeat.loc.layer)?;
    let total = first.count.saturating_add(repeat.count);
    let repairs = vec![
        rewrite_field(first.loc, COUNT_FIELD, total.to_string()),
        Repair::Line {
            layer: layer.id,
            line: own_line(layer, repeat.loc.line)?,
            repair: LineRepair::Remove,
        },
    ];
    Some(Fix::of_several("Merge the two slots", repairs))
}

fn check_empty_task_force(report: &mut Report<'_>, id: Id<TaskForce>) {
    let ai = report.analysis.ai();
    let TaskForce { head, slots, .. } = &ai[id];
    let is_empty = slots.iter().all(|member| member.is_loaded() && member.count == 0);
    if !is_empty || head.listed.is_empty() || report.is_name_explained(&head.id) {
        return;
    }
    let cause = match head.read.len() {
        0 => "is listed without a section",
        1 => "has no members",
        _ => "loses its members to this section, which replaces the whole list",
    };
    let message = format!("{} {cause}, so its teams never start.", head.name);
    let problem = report.at(&EMPTY, head.loc(), message);
    if ai.is_unused(id.into()) {
        problem.lower_to(Severity::Hint);
    }
}
