//! Members that are dropped, and task forces that never fill.

use super::{Report, Severity, checks};
use crate::edit::Repair;
use crate::engine::Kind;
use crate::format::ini::trim;
use crate::model::ai::{Id, Member, MemberFate, TaskForce};
use crate::model::scripting;

checks! {
    MALFORMED = Warning "malformed-member", "A member that is not count,ID",
        "With a space before the comma, or either half missing, what the game reads is undefined.";
    UNKNOWN_MEMBER = Warning "unknown-member", "A member that is dropped",
        "Only infantry, vehicles and aircraft that the rules in force know can be members. The rest still form the task force.";
    EMPTY = Warning "empty-task-force", "A task force without members",
        "Its teams never start. A later file's section replaces the whole member list, even if it has only a name.";
    REPEATED = Warning "repeated-member", "One unit in two slots",
        "Recruits are only ever credited to the first slot, so the team never fills.";
    NEGATIVE = Warning "negative-count", "A member with a negative count",
        "The team never reaches its full strength.";
}

pub(super) fn run(report: &mut Report<'_>) {
    for (id, force) in report.analysis.ai().task_forces.iter() {
        for member in &force.slots {
            check_member(report, id, member);
        }
        check_whole(report, id, force);
    }
}

fn check_member(report: &mut Report<'_>, force: Id<TaskForce>, member: &Member) {
    let ai = report.analysis.ai();
    let loc = member.loc;
    let id = &*member.id;
    let is_unused = ai.is_unused(force.into());
    match member.fate {
        MemberFate::Malformed => {
            let tidy = Some(id.split(',').map(trim).collect::<Vec<_>>().join(","))
                .filter(|text| scripting::member(text).is_some());
            let message = format!("\"{id}\" is not count,ID, so what the game reads is undefined.");
            report
                .at(&MALFORMED, loc, message)
                .fix("Remove the spaces", tidy.map(|text| Repair::Rewrite(loc, None, text)));
        }
        MemberFate::Unknown if !report.lacks_rules && !report.is_explained(id) => {
            let is_in_other_rules =
                report.analysis.replays().of_all_layers().find_among(&Kind::UNITS, id).is_some();
            let cause = match ai.rules.find(Kind::Building, id) {
                Some(_) => "is a building",
                None if is_in_other_rules => "does not exist in this scenario",
                None => "is no infantry, vehicle or aircraft",
            };
            let meant = report
                .guess(id, ai.rules.of_kinds(&Kind::UNITS).map(|unit| &*unit.id))
                .filter(|_| !is_in_other_rules);
            let problem = report.at(
                &UNKNOWN_MEMBER,
                loc,
                format!("{id} {cause}, so the game drops it from {}.", ai[force].head.name),
            );
            problem.caused_by(id).lower(Severity::Hint, is_unused && is_in_other_rules);
            problem.offer(Some(1), meant);
        }
        _ if member.count < 0 => {
            report.at(
                &NEGATIVE,
                loc,
                format!("With a count of {}, {} never fills.", member.count, ai[force].head.name),
            );
        }
        _ => {}
    }
}

fn check_whole(report: &mut Report<'_>, id: Id<TaskForce>, force: &TaskForce) {
    let (ai, head) = (report.analysis.ai(), &force.head);
    if let Some(repeat) = force.repeated_member() {
        let first = force.members().find(|member| member.id == repeat.id);
        let merged = first.zip(report.own_line(repeat.loc)).map(|(first, line)| {
            [
                Repair::Rewrite(
                    first.loc,
                    Some(0),
                    first.count.saturating_add(repeat.count).to_string(),
                ),
                Repair::RemoveLine(repeat.loc.layer, line),
            ]
        });
        let message = format!(
            "{} is in two slots of {}, so its teams never fill and never start.",
            repeat.id, head.name
        );
        report
            .at(&REPEATED, repeat.loc, message)
            .fix("Merge the two slots", merged.into_iter().flatten());
    }
    let is_empty = force.slots.iter().all(|member| member.is_loaded() && member.count == 0);
    if is_empty && !head.listed.is_empty() && !report.is_explained(&head.id) {
        let cause = match head.read.len() {
            0 => "is listed without a section",
            1 => "has no members",
            _ => "loses its members to this section, which replaces the whole list",
        };
        report
            .at(&EMPTY, head.loc(), format!("{} {cause}, so its teams never start.", head.name))
            .lower(Severity::Hint, ai.is_unused(id.into()));
    }
}
