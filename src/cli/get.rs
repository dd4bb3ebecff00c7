//! `get`: one key in every file.

use serde_json::{Value, json};

use super::reading::{located, remark_on_misreadings};
use super::{Failure, Output};
use crate::model::analysis::{Analysis, Assignment, KeyTrace, Stack, Verdict};
use crate::model::rules::BetweenGames;
use crate::workspace::Workspace;

pub(super) fn get(
    workspace: &Workspace,
    section: &str,
    key: &str,
    output: &mut Output,
) -> Result<(), Failure> {
    let analysis = workspace.analysis();
    let traced = analysis.trace_key(section, key);
    if !traced.as_ref().is_ok_and(is_as_written) {
        let is_rules_key = traced.as_ref().is_ok_and(|row| row.schema.is_some());
        let about = |text: &Option<String>, wanted: &str| {
            text.as_ref().is_none_or(|text| text.to_lowercase().contains(&wanted.to_lowercase()))
        };
        remark_on_misreadings(
            analysis,
            if is_rules_key { Stack::Rules } else { Stack::Ai },
            |problem| {
                about(&problem.section, section) && about(&problem.key, key)
                    || problem.message.contains(&format!("[{section}]"))
            },
        );
    }
    let row = traced?;
    output.give(|| as_json(analysis, &row), || for_people(analysis, section, &row));
    Ok(())
}

/// An answer that is a line's own text needs no explaining.
fn is_as_written(row: &KeyTrace) -> bool {
    row.assignments
        .iter()
        .any(|line| line.verdict == Verdict::Wins && Some(&line.text) == row.value.as_ref())
}

fn as_json(analysis: &Analysis, row: &KeyTrace) -> Value {
    let line = |line: &Assignment| {
        let fields = json!({ "value": line.text, "verdict": line.verdict.word(), "reason": analysis.reason(&line.verdict) });
        located(analysis, Some(line.loc), fields)
    };
    let mut answer =
        located(analysis, row.source.map(|source| source.loc()), json!({ "value": row.value }));
    answer["between_games"] = json!(row.between_games.to_string());
    answer["assignments"] = row.assignments.iter().map(line).collect();
    answer
}

fn for_people(analysis: &Analysis, section: &str, row: &KeyTrace) -> String {
    let source = row.source.map_or("the default".into(), |source| analysis.source_text(source));
    let mut lines = vec![match &row.value {
        Some(value) => format!("[{section}] {} = {value}  ({source})", row.key),
        None => format!("[{section}] {} has no known value in a {}", row.key, analysis.scenario),
    }];
    for line in &row.assignments {
        let place =
            analysis.game.place(line.loc).map(|place| place.to_string()).unwrap_or_default();
        let reason =
            analysis.reason(&line.verdict).map(|reason| format!(": {reason}")).unwrap_or_default();
        lines.push(format!("  {place:<20} {:<12} {}{reason}", line.text, line.verdict.word()));
    }
    if row.between_games == BetweenGames::Leaks {
        let leaks = analysis.leaks().all.iter();
        for leak in
            leaks.filter(|leak| leak.section.eq_ignore_ascii_case(section) && leak.key == row.key)
        {
            let harmless = if leak.is_harmless { ", harmlessly" } else { "" };
            lines.push(format!("It {}{harmless}: {}.", leak.verb(), leak.story()));
        }
    } else {
        lines.push(row.between_games.explanation().into());
    }
    lines.join("\n")
}
