//! `check`, with source snippets for people.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde_json::json;

use super::arguments::CheckArguments;
use super::changing::{change, change_summary, changed_files, diff_text};
use super::{Failure, Output, printable, until_exit, with_progress};
use crate::edit::{Change, Refusal};
use crate::format::ini::value;
use crate::insight::check::{self, Problem, Severity, check_all_maps, fix_all};
use crate::model::game::{MapSource, Place, file_name};
use crate::model::wording::plural;
use crate::workspace::Workspace;

/// A line can be megabytes long.
const SHOWN_BYTES: usize = 400;

fn snippet(problem: &Problem, root: &Path) -> String {
    let level = match problem.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::NOTE.with_name("hint"),
    };
    let path = problem.path.strip_prefix(root).unwrap_or(&problem.path).to_string_lossy();
    let path = printable(&path);
    let group =
        Group::with_title(level.primary_title(printable(&problem.message)).id(problem.check.code));
    let text_of = |place: &Place| printable(&place.document.line_text(place.line)).into_owned();
    let line = problem.place.as_ref().map(|place| (place.line, text_of(place)));
    let group = match &line {
        Some((number, text)) => {
            let text = value::cut(text, SHOWN_BYTES);
            let code = text.split(';').next().unwrap_or_default().trim_end();
            group.element(
                Snippet::source(text)
                    .path(path)
                    .line_start(*number as usize)
                    .annotation(AnnotationKind::Primary.span(0..code.len())),
            )
        }
        None => group.element(Origin::path(path)),
    };
    let help = problem.fix.iter().map(|fix| {
        Level::HELP.message(format!(
            "{}{}",
            printable(&fix.label),
            if fix.is_safe { " (--fix does this)" } else { "" }
        ))
    });
    Renderer::styled().render(&[group.elements(help)])
}

pub(super) fn check(arguments: &CheckArguments, output: &mut Output) -> Result<(), Failure> {
    let mut refusal = None;
    let (workspace, fixed) = if arguments.fix {
        let fix = |workspace: &mut Workspace| {
            Ok(fix_all(workspace.editor(), &workspace.settings().silenced)?)
        };
        match change(&arguments.game, arguments.dry_run, output, fix) {
            Ok((workspace, fixed)) => (workspace, Some(fixed)),
            // The report shows where the obstacle is.
            Err(failure) if failure.is::<Refusal>() => {
                refusal = Some(failure);
                (until_exit(arguments.game.open_quietly()?), None)
            }
            Err(failure) => return Err(failure),
        }
    } else {
        (until_exit(arguments.game.open_quietly()?), None)
    };
    let analysis = workspace.analysis();
    let silenced = &workspace.settings().silenced;
    let problems = if arguments.all_maps {
        let index = workspace.maps().index();
        with_progress(|task| check_all_maps(analysis, workspace.choice(), &index, silenced, task))
    } else {
        check::check(analysis, silenced)
    };
    let count = |severity| problems.iter().filter(|problem| problem.severity == severity).count();
    output.has_errors = count(Severity::Error) > 0;
    let as_json = || Answer {
        problems: &problems,
        changed: fixed.as_ref().map(changed_files),
        notes: fixed.as_ref().map(Change::all_notes),
        diff: if arguments.dry_run { fixed.as_ref().map(diff_text) } else { None },
    };
    output.give_styled(as_json, || {
        let (shown, counted): (Vec<_>, Vec<_>) = problems
            .iter()
            .partition(|problem| arguments.hints || problem.severity != Severity::Hint);
        let hints = counted.chunk_by(|a, b| a.check.code == b.check.code).map(|same| {
            let first = same[0]
                .place
                .as_ref()
                .map_or_else(|| file_name(&same[0].path), ToString::to_string);
            let more = if same.len() > 1 {
                format!(" ({} more; --hints shows them)", same.len() - 1)
            } else {
                String::new()
            };
            format!("hint[{}]: {first}: {}{more}\n", same[0].check.code, same[0].message)
        });
        let totals = [Severity::Error, Severity::Warning, Severity::Hint]
            .map(|severity| plural(count(severity), &severity.to_string()));
        let snippets = shown.into_iter().map(|problem| snippet(problem, workspace.root()) + "\n\n");
        let changes = fixed
            .iter()
            .map(|fixed| change_summary(fixed, &fixed.all_notes(), arguments.dry_run) + "\n");
        snippets
            .chain(hints.chain(changes).map(|text| printable(&text).into_owned()))
            .chain([format!("{} in a {}.", totals.join(", "), analysis.scenario)])
            .collect()
    });
    refusal.map_or(Ok(()), Err)
}

#[derive(serde::Serialize)]
struct Answer<'a> {
    #[serde(serialize_with = "one_at_a_time")]
    problems: &'a [Problem],
    changed: Option<serde_json::Value>,
    notes: Option<Vec<String>>,
    diff: Option<String>,
}

/// As one tree of values, many problems would take several times the memory of their text.
fn one_at_a_time<S: serde::Serializer>(
    problems: &[Problem],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(problems.iter().map(|problem| {
        json!({
            "code": problem.check.code,
            "severity": problem.severity.to_string(),
            "file": file_name(&problem.path),
            "path": problem.path.to_string_lossy(),
            "line": problem.line(),
            "section": problem.section,
            "key": problem.key,
            "message": problem.message,
            "fix": problem.fix.as_ref().map(|fix| &fix.label),
        })
    }))
}
