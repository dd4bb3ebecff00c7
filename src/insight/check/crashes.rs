//! The crashes and hangs of the engine's table, as problems. Each code there is a check.

use std::sync::LazyLock;

use super::fix::set_key;
use super::{Check, Fix, Problem, Report, Severity};
use crate::engine::crashes::{self, Certainty, Crash, Need, Subject};
use crate::model::analysis::Stack;
use crate::model::crashes::{FoundCrash, find_crashes};
use crate::model::game::Loc;

static CHECKS: LazyLock<Vec<&'static Check>> = LazyLock::new(|| {
    let rows: Vec<&Crash> = crashes::all().collect();
    rows.chunk_by(|a, b| a.code == b.code).map(declare).collect()
});

pub(super) fn checks() -> &'static [&'static Check] {
    &CHECKS
}

fn severity_of(crash: &Crash) -> Severity {
    match crash.certainty {
        Certainty::Certain => Severity::Error,
        Certainty::Possible => Severity::Warning,
    }
}

/// The check of the rows that share a code, of which there is at least one.
fn declare(rows: &[&Crash]) -> &'static Check {
    let mut sentences: Vec<String> = Vec::new();
    for same_effect in rows.chunk_by(|a, b| a.effect == b.effect) {
        sentences.extend(same_effect.iter().map(|row| condition_of(row)));
        sentences.push(same_effect[0].effect.into());
    }
    sentences.dedup();
    if let Some(release) = rows[0].releases.until {
        sentences.push(format!("That ends with {release}."));
    }
    Box::leak(Box::new(Check {
        code: rows[0].code,
        severity: rows.iter().map(|row| severity_of(row)).fold(Severity::Hint, Severity::min),
        title: rows[0].title,
        explanation: sentences.join(" ").leak(),
    }))
}

/// "[AudioVisual] has no Dig, and a type burrows."
fn condition_of(crash: &Crash) -> String {
    let subject = match crash.subject {
        Subject::Objects([kind]) => match kind.fixed_sections() {
            [section] => format!("[{section}]"),
            _ => format!("A {}", kind.noun()),
        },
        Subject::Objects(_) => "A type".into(),
        Subject::Rules => "The rules".into(),
        Subject::Map(_) => "A map's line".into(),
        Subject::LongMovieName => "A name in [Movies]".into(),
    };
    let needs: Vec<String> = crash.needs.iter().filter_map(need_text).collect();
    if needs.is_empty() {
        format!("{subject} {}.", crash.fault)
    } else {
        format!("{subject} {}, and {}.", crash.fault, needs.join(" or "))
    }
}

fn need_text(need: &Need) -> Option<String> {
    match need {
        Need::Nothing | Need::Skirmish => None,
        Need::Type { does, .. } => Some(format!("a type {does}")),
        Need::Mission(number) => Some(format!("a script has mission {number}")),
        Need::DropPodTeam => Some("a team comes in drop pods".into()),
        Need::MapAction(number) => Some(format!("a map has action {number}")),
        Need::MapFlag(key) => Some(format!("a map has {key}=yes")),
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    if report.lacks_rules {
        return;
    }
    for found in find_crashes(report.analysis) {
        let is_told = found.crash.code == "weapon-incomplete"
            && found.object.is_some_and(|weapon| report.crashing_weapons.contains(&weapon));
        if !is_told && let Some(check) = CHECKS.iter().find(|check| check.code == found.crash.code)
        {
            report_crash(report, check, &found);
        }
    }
}

fn report_crash(report: &mut Report<'_>, check: &'static Check, found: &FoundCrash) {
    let analysis = report.analysis;
    let mut message = found.message();
    let mut fix = remedy(report, found);
    let problem = if let Some(loc) = found.loc {
        if let Some(cause) = report.withdraw(loc, |problem| is_same_mistake(problem, found)) {
            fix = cause.fix.or(fix);
            if let Some(meant) = cause.meant {
                message += &format!(" Did you mean {meant}?");
            }
        }
        report.at(check, loc, message)
    } else {
        let Some(rules) = analysis.game.layer(Stack::Rules.spec().base_layer) else { return };
        let problem = report.of_file(check, &rules.path, message);
        problem.section = Some(found.section.to_string());
        problem
    };
    problem.severity = severity_of(found.crash);
    problem.fix = fix;
    if let Some(key) = found.key {
        problem.about_key(key.name);
    }
}

/// Whether a lesser problem on the crash's line tells of the blank weapon or the reset behind it.
fn is_same_mistake(problem: &Problem, found: &FoundCrash) -> bool {
    match problem.check.code {
        "blank-type" => found.key.is_none() && problem.message.contains(&*found.section),
        "reset-by-omission" => {
            found.key.is_some_and(|key| problem.key.as_deref() == Some(key.name))
        }
        _ => false,
    }
}

fn remedy(report: &Report<'_>, found: &FoundCrash) -> Option<Fix> {
    let value = found.remedy()?;
    let has_value = |loc: &Loc| report.analysis.game.entry(*loc).is_some();
    if let Some(line) = found.loc.filter(has_value) {
        return Some(Fix::write_value(line, value));
    }
    let key = found.key?.name;
    let layer = found.loc.map_or(Stack::Rules.spec().base_layer, |header| header.layer);
    Some(Fix::new(format!("Write {key}={value}"), set_key(layer, &found.section, key, value)))
}
