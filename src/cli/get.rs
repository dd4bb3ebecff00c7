//! `get`: one key in every file.

use super::reading::{located, remark_on_misreadings};
use super::{Failure, Output};
use crate::analysis::{Stack, Verdict};
use crate::rules::BetweenGames;
use crate::workspace::Workspace;
use serde_json::json;

pub(super) fn get(workspace: &Workspace, section: &str, key: &str, output: &mut Output) -> Result<(), Failure> {
    let analysis = workspace.analysis();
    let traced = analysis.trace_key(section, key);
    let is_plain = traced.as_ref().is_ok_and(|row| {
        row.assignments.iter().any(|line| line.verdict == Verdict::Wins && Some(&line.text) == row.value.as_ref())
    });
    if !is_plain {
        let about = |text: &Option<String>, wanted: &str| {
            text.as_ref().is_none_or(|text| text.to_lowercase().contains(&wanted.to_lowercase()))
        };
        let is_rules_key = traced.as_ref().is_ok_and(|row| row.schema.is_some());
        remark_on_misreadings(analysis, if is_rules_key { Stack::Rules } else { Stack::Ai }, |problem| {
            about(&problem.section, section) && about(&problem.key, key)
                || problem.message.contains(&format!("[{section}]"))
        });
    }
    let row = traced?;
    let as_json = || {
        let line = |line: &crate::analysis::Assignment| {
            located(
                analysis,
                Some(line.loc),
                json!({ "value": line.text, "verdict": line.verdict.word(), "reason": analysis.reason(&line.verdict) }),
            )
        };
        let mut answer = located(analysis, row.source.map(|source| source.loc()), json!({ "value": row.value }));
        answer["between_games"] = json!(row.between_games.to_string());
        answer["assignments"] = row.assignments.iter().map(line).collect();
        answer
    };
    output.give(as_json, || {
        let source = row.source.map_or("the default".into(), |source| analysis.source_text(source));
        let mut lines = vec![match &row.value {
            Some(value) => format!("[{section}] {key} = {value}  ({source})"),
            None => format!("[{section}] {key} has no known value in a {}", analysis.scenario),
        }];
        for line in &row.assignments {
            let (place, reason) =
                (analysis.game.place(line.loc).map(|place| place.to_string()), analysis.reason(&line.verdict));
            lines.push(format!(
                "  {:<20} {:<12} {}{}",
                place.unwrap_or_default(),
                line.text,
                line.verdict.word(),
                reason.map(|reason| format!(": {reason}")).unwrap_or_default()
            ));
        }
        lines.extend(match row.between_games {
            BetweenGames::Resets | BetweenGames::Rewritten => vec![row.between_games.explanation().into()],
            BetweenGames::Leaks => {
                let leaks = analysis
                    .leaks()
                    .all
                    .iter()
                    .filter(|leak| leak.section.eq_ignore_ascii_case(section) && &*leak.key == key);
                leaks
                    .map(|leak| {
                        format!(
                            "It {}{}: {}.",
                            leak.verb(),
                            if leak.is_harmless { ", harmlessly" } else { "" },
                            leak.story()
                        )
                    })
                    .collect()
            }
        });
        lines.join("\n")
    });
    Ok(())
}
