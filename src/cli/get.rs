//! `get`: one key in every file.

use serde_json::{Value, json};

use super::reading::{add_place, remark_on_misreadings};
use super::{CommandError, Reply};
use crate::insight::check::Problem;
use crate::model::analysis::{Analysis, Assignment, KeyTrace, Stack, Verdict};
use crate::model::rules::BetweenGames;
use crate::workspace::Workspace;

pub(super) fn get(
    workspace: &Workspace,
    section: &str,
    key: &str,
    reply: &mut Reply,
) -> Result<(), CommandError> {
    let analysis = workspace.analysis();
    let traced = analysis.trace_key(section, key);
    // A line that the game misreads may be why there is no answer, or an unexpected one.
    if !traced.as_ref().is_ok_and(is_as_written) {
        let is_rules_key = traced.as_ref().is_ok_and(|trace| trace.schema.is_some());
        let stack = if is_rules_key { Stack::Rules } else { Stack::Ai };
        remark_on_misreadings(analysis, stack, |problem| may_be_about(problem, section, key));
    }
    let trace = traced?;
    reply.give(|| as_json(analysis, &trace), || for_people(analysis, section, &trace));
    Ok(())
}

/// An answer that is a line's own text needs no explaining.
fn is_as_written(trace: &KeyTrace) -> bool {
    let mut winners = trace.assignments.iter().filter(|line| line.verdict == Verdict::Wins);
    winners.any(|line| Some(&line.text) == trace.value.as_ref())
}

fn may_be_about(problem: &Problem, section: &str, key: &str) -> bool {
    let is_on_its_line =
        may_mean(problem.section.as_deref(), section) && may_mean(problem.key.as_deref(), key);
    is_on_its_line || problem.message.contains(&format!("[{section}]"))
}

/// A name that is misspelled may still hold the wanted one, and a missing one could be any.
fn may_mean(written: Option<&str>, wanted: &str) -> bool {
    written.is_none_or(|written| written.to_lowercase().contains(&wanted.to_lowercase()))
}

fn as_json(analysis: &Analysis, trace: &KeyTrace) -> Value {
    let mut answer = json!({
        "value": trace.value,
        "converted": trace.converted_value(),
        "help": analysis.key_help(trace),
    });
    add_place(&mut answer, analysis, trace.source.map(|source| source.loc()));
    answer["between_games"] = json!(trace.between_games.to_string());
    answer["assignments"] =
        trace.assignments.iter().map(|line| assignment_json(analysis, line)).collect();
    answer
}

fn assignment_json(analysis: &Analysis, assignment: &Assignment) -> Value {
    let mut object = json!({
        "value": assignment.text,
        "verdict": assignment.verdict.word(),
        "reason": analysis.reason(&assignment.verdict),
    });
    add_place(&mut object, analysis, Some(assignment.loc));
    object
}

fn for_people(analysis: &Analysis, section: &str, trace: &KeyTrace) -> String {
    let mut lines = vec![value_line(analysis, section, trace)];
    for assignment in &trace.assignments {
        lines.push(assignment_line(analysis, assignment));
    }
    if trace.between_games == BetweenGames::Leaks {
        for leak in &analysis.leaks().all {
            if leak.section.eq_ignore_ascii_case(section) && leak.key == trace.key {
                let harmless = if leak.is_harmless { ", harmlessly" } else { "" };
                lines.push(format!("It {}{harmless}: {}.", leak.verb(), leak.story()));
            }
        }
    } else {
        lines.push(trace.between_games.explanation().into());
    }
    if let Some(help) = analysis.key_help(trace) {
        lines.push(help);
    }
    lines.join("\n")
}

fn value_line(analysis: &Analysis, section: &str, trace: &KeyTrace) -> String {
    let key = &trace.key;
    let Some(value) = &trace.value else {
        return format!("[{section}] {key} has no known value in a {}", analysis.scenario);
    };
    let source = match trace.source {
        Some(source) => analysis.source_text(source),
        None => "the default".into(),
    };
    match trace.converted_value() {
        Some(converted) => format!("[{section}] {key} = {value}, which is {converted}  ({source})"),
        None => format!("[{section}] {key} = {value}  ({source})"),
    }
}

fn assignment_line(analysis: &Analysis, assignment: &Assignment) -> String {
    let Assignment { loc, text, verdict } = assignment;
    let place = analysis.game.place(*loc).map(|place| place.to_string()).unwrap_or_default();
    let mut line = format!("  {place:<20} {text:<12} {}", verdict.word());
    if let Some(reason) = analysis.reason(verdict) {
        line += &format!(": {reason}");
    }
    line
}
