//! `check`, with source snippets for people.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::arguments::CheckArguments;
use super::changing::{MadeChange, Saving, make_change};
use super::opening::until_exit;
use super::terminal::{printable, with_progress};
use super::{CommandError, Reply};
use crate::edit::Refusal;
use crate::format::ini::value;
use crate::insight::check::{self, Problem, Severity, check_all_maps, fix_all};
use crate::model::art_files::why_files_unchecked;
use crate::model::game::{MapSource, file_name};
use crate::model::wording::plural;
use crate::workspace::Workspace;

/// A line can be megabytes long.
const SHOWN_BYTES: usize = 400;

pub(super) fn check(arguments: &CheckArguments, reply: &mut Reply) -> Result<(), CommandError> {
    if !arguments.fix {
        return check_as_it_is(arguments, reply);
    }
    let saving = if arguments.dry_run { Saving::DryRun } else { Saving::ToDisk };
    let fixed = make_change(&arguments.game, saving, reply, |workspace| {
        Ok(fix_all(workspace.editor(), &workspace.settings().silenced)?)
    });
    match fixed {
        Ok(fixed) => {
            give_problems(fixed.workspace, arguments, Some(&fixed), reply);
            Ok(())
        }
        Err(refusal) if refusal.is::<Refusal>() => {
            // The problems show what stands in the way of fixing.
            check_as_it_is(arguments, reply)?;
            Err(refusal)
        }
        Err(failure) => Err(failure),
    }
}

fn check_as_it_is(arguments: &CheckArguments, reply: &mut Reply) -> Result<(), CommandError> {
    let workspace = until_exit(arguments.game.open_quietly()?);
    give_problems(workspace, arguments, None, reply);
    Ok(())
}

/// `fixed` is what `--fix` has done to the game.
fn give_problems(
    workspace: &Workspace,
    arguments: &CheckArguments,
    fixed: Option<&MadeChange>,
    reply: &mut Reply,
) {
    let analysis = workspace.analysis();
    let silenced = &workspace.settings().silenced;
    let problems = if arguments.all_maps {
        let index = workspace.maps().index();
        with_progress(|task| check_all_maps(analysis, workspace.choice(), &index, silenced, task))
    } else {
        check::check(analysis, silenced)
    };
    reply.has_errors = problems.iter().any(|problem| problem.severity == Severity::Error);
    reply.give_styled(
        || as_json(&problems, fixed),
        || for_people(workspace, arguments, &problems, fixed),
    );
}

/// The fields after the first are null without `--fix`.
#[derive(Serialize)]
struct CheckJson<'a> {
    #[serde(serialize_with = "one_at_a_time")]
    problems: &'a [Problem],
    changed: Option<Value>,
    notes: Option<Vec<String>>,
    diff: Option<String>,
}

fn as_json<'a>(problems: &'a [Problem], fixed: Option<&MadeChange>) -> CheckJson<'a> {
    CheckJson {
        problems,
        changed: fixed.map(MadeChange::files_json),
        notes: fixed.map(|fixed| fixed.change.all_notes()),
        diff: fixed.and_then(MadeChange::dry_run_diff),
    }
}

/// As one tree of values, many problems would take several times the memory of their text.
fn one_at_a_time<S: Serializer>(problems: &[Problem], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(problems.iter().map(problem_json))
}

fn problem_json(problem: &Problem) -> Value {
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
}

/// The text is styled, so each part that comes from the mod is made printable here.
fn for_people(
    workspace: &Workspace,
    arguments: &CheckArguments,
    problems: &[Problem],
    fixed: Option<&MadeChange>,
) -> String {
    let mut text = String::new();
    let mut counted_hints = Vec::new();
    for problem in problems {
        if problem.severity == Severity::Hint && !arguments.hints {
            counted_hints.push(problem);
        } else {
            text += &snippet(problem, workspace.root());
            text += "\n\n";
        }
    }
    for of_one_check in counted_hints.chunk_by(|a, b| a.check.code == b.check.code) {
        text += &printable(&hint_line(of_one_check));
        text += "\n";
    }
    if let Some(fixed) = fixed {
        text += &printable(&fixed.summary(&fixed.change.all_notes()));
        text += "\n";
    }
    let analysis = workspace.analysis();
    if let Some(sentence) = why_files_unchecked(&analysis.game, analysis.rules()) {
        text += &printable(&sentence);
        text += "\n";
    }
    let scenario = printable(&analysis.game.describe(analysis.scenario)).into_owned();
    text + &format!("{} in a {scenario}.", totals(problems))
}

/// A problem with its line, as a compiler shows one.
fn snippet(problem: &Problem, root: &Path) -> String {
    let level = match problem.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::NOTE.with_name("hint"),
    };
    let title = level.primary_title(printable(&problem.message)).id(problem.check.code);
    let mut group = Group::with_title(title);

    let path = problem.path.strip_prefix(root).unwrap_or(&problem.path).to_string_lossy();
    let path = printable(&path);
    if let Some(place) = &problem.place {
        let line = place.document.line_text(place.line);
        let shown = value::cut(&printable(&line), SHOWN_BYTES).to_owned();
        let before_comment = shown.split(';').next().unwrap_or_default().trim_end();
        let underline = AnnotationKind::Primary.span(0..before_comment.len());
        let source = Snippet::source(shown).path(path).line_start(place.line as usize);
        group = group.element(source.annotation(underline));
    } else {
        group = group.element(Origin::path(path));
    }

    if let Some(fix) = &problem.fix {
        let offer = if fix.is_safe { " (--fix does this)" } else { "" };
        group = group.element(Level::HELP.message(format!("{}{offer}", printable(&fix.label))));
    }
    Renderer::styled().render(&[group])
}

/// The first of some hints of one check, and how many more there are.
fn hint_line(hints: &[&Problem]) -> String {
    let first = hints[0];
    let place = match &first.place {
        Some(place) => place.to_string(),
        None => file_name(&first.path),
    };
    let mut line = format!("hint[{}]: {place}: {}", first.check.code, first.message);
    if hints.len() > 1 {
        line += &format!(" ({} more; --hints shows them)", hints.len() - 1);
    }
    line
}

/// "1 error, 0 warnings, 3 hints"
fn totals(problems: &[Problem]) -> String {
    let mut totals = Vec::new();
    for severity in [Severity::Error, Severity::Warning, Severity::Hint] {
        let count = problems.iter().filter(|problem| problem.severity == severity).count();
        totals.push(plural(count, &severity.to_string()));
    }
    totals.join(", ")
}
