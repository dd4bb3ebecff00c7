//! Problems for people, and for a GitHub workflow.
//!
//! The text is styled, so each part that comes from the mod is made printable here.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use rustc_hash::FxHashMap;

use super::terminal::printable;
use crate::insight::check::{Occasion, Problem, Severity};
use crate::model::game::file_name;
use crate::model::wording::plural;

/// More problems than this get a line each rather than a snippet.
const MOST_SNIPPETS: usize = 30;
/// Of the warnings of one check in one map, this many are listed, and the rest counted.
const LISTED_PER_MAP: usize = 2;

/// With the scenario, if only another has it.
fn message(problem: &Problem, text: String) -> String {
    match problem.occasion.as_deref() {
        Some(Occasion { map: None, scenario }) => format!("In a {scenario}: {text}"),
        Some(Occasion { map: Some(map), .. }) if *map != problem.path => {
            format!("With {}: {text}", file_name(map))
        }
        _ => text,
    }
}

fn short_path(path: &Path, root: &Path) -> String {
    printable(&path.strip_prefix(root).unwrap_or(path).to_string_lossy()).into_owned()
}

/// By file, the worst file first, and then the counts of each check.
pub(super) fn problem_list(problems: &[Problem], root: &Path, shows_hints: bool) -> String {
    let (mut shown, hints): (Vec<&Problem>, Vec<&Problem>) =
        problems.iter().partition(|problem| shows_hints || problem.severity != Severity::Hint);
    let mut ranks = FxHashMap::<&Path, usize>::default();
    for problem in &shown {
        let next = ranks.len();
        ranks.entry(&problem.path).or_insert(next);
    }
    shown.sort_by_key(|problem| ranks[&*problem.path]);

    let mut text = String::new();
    if shown.len() <= MOST_SNIPPETS {
        for problem in shown {
            text += &snippet(problem, root);
            text += "\n\n";
        }
    } else {
        for of_file in shown.chunk_by(|a, b| a.path == b.path) {
            text += &file_block(of_file, root, shows_hints);
        }
        text += &check_counts(problems);
    }
    for of_one_check in hints.chunk_by(|a, b| a.check.code == b.check.code) {
        text += &printable(&hint_line(of_one_check));
        text += "\n";
    }
    text
}

fn file_block(problems: &[&Problem], root: &Path, is_complete: bool) -> String {
    let mut text = format!("{}\n", short_path(&problems[0].path, root));
    for alike in problems.chunk_by(|a, b| a.check.code == b.check.code && a.severity == b.severity)
    {
        let is_in_closed_map =
            alike[0].occasion.as_ref().is_some_and(|occasion| occasion.map.is_some());
        let is_cut = !is_complete && is_in_closed_map && alike[0].severity != Severity::Error;
        let listed = &alike[..if is_cut { alike.len().min(LISTED_PER_MAP) } else { alike.len() }];
        for (count, problem) in (1..).zip(listed) {
            let number =
                problem.line_number().map(|number| format!("{number}:")).unwrap_or_default();
            let mut line = format!(
                "{number:>8} {}[{}]: {}",
                problem.severity,
                problem.check.code,
                message(problem, problem.summary())
            );
            if count == listed.len() && count < alike.len() {
                line += &format!(" ({} more here; --hints shows them)", alike.len() - count);
            }
            text += &printable(&line);
            text += "\n";
        }
    }
    text + "\n"
}

/// A line for each check that has found errors or warnings.
fn check_counts(problems: &[Problem]) -> String {
    let mut text = String::new();
    for alike in problems.chunk_by(|a, b| a.check.code == b.check.code && a.severity == b.severity)
    {
        let Problem { check, severity, .. } = alike[0];
        if severity != Severity::Hint {
            let places = plural(alike.iter().flat_map(Problem::with_others).count(), "place");
            text += &format!(
                "{:>6} × {severity}[{}]: {}, in {places}\n",
                alike.len(),
                check.code,
                check.title
            );
        }
    }
    text
}

/// A problem with its line, as a compiler shows one.
fn snippet(problem: &Problem, root: &Path) -> String {
    let level = match problem.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::NOTE.with_name("hint"),
    };
    let title = printable(&message(problem, problem.summary())).into_owned();
    let mut group = Group::with_title(level.primary_title(title).id(problem.check.code));
    let path = short_path(&problem.path, root);
    if let Some(line) = &problem.line {
        let shown = printable(&line.text).into_owned();
        let before_comment = shown.split(';').next().unwrap_or_default().trim_end();
        let underline = AnnotationKind::Primary.span(0..before_comment.len());
        let source = Snippet::source(shown).path(path).line_start(line.number as usize);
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
    let mut line = format!(
        "hint[{}]: {}: {}",
        first.check.code,
        first.place(),
        message(first, first.summary())
    );
    if hints.len() > 1 {
        line += &format!(" ({} more; --hints shows them)", hints.len() - 1);
    }
    line
}

/// So that no text of a mod can end a workflow command, or begin another.
fn escaped(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn escaped_property(text: &str) -> String {
    escaped(text).replace(':', "%3A").replace(',', "%2C")
}

/// A workflow command for each place. GitHub counts paths from the folder that the command runs in.
pub(super) fn annotations(problems: &[Problem], shows_hints: bool) -> String {
    let folder = dunce::canonicalize(".").unwrap_or_default();
    let mut text = String::new();
    for problem in problems.iter().flat_map(Problem::with_others) {
        let command = match problem.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Hint if shows_hints => "notice",
            Severity::Hint => continue,
        };
        let path = pathdiff::diff_paths(&problem.path, &folder)
            .unwrap_or_else(|| problem.path.to_path_buf());
        let file =
            escaped_property(&path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
        let line =
            problem.line_number().map(|number| format!(",line={number}")).unwrap_or_default();
        text += &format!(
            "::{command} file={file}{line},title={}::{}\n",
            problem.check.code,
            escaped(&message(problem, problem.message.clone()))
        );
    }
    text
}
