//! `check`.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::arguments::{CheckArguments, ProblemFormat};
use super::changing::{MadeChange, Saving, make_change};
use super::opening::until_exit;
use super::problem_list::{annotations, problem_list};
use super::terminal::{printable, with_progress};
use super::{CommandError, Reply};
use crate::edit::Refusal;
use crate::insight::check::{Coverage, Problem, Severity, fix_all};
use crate::insight::compare::Edition;
use crate::model::art_files::why_files_unchecked;
use crate::model::game::{MapSource, file_name};
use crate::model::wording::plural;
use crate::sync::Task;
use crate::workspace::{ProblemCache, Workspace};

pub(super) fn check(arguments: &CheckArguments, reply: &mut Reply) -> Result<(), CommandError> {
    if !arguments.fix {
        return check_as_it_is(arguments, reply);
    }
    let saving = if arguments.dry_run { Saving::DryRun } else { Saving::ToDisk };
    let fixed = make_change(&arguments.game, saving, reply, |workspace| {
        Ok(fix_all(workspace.editor(), &workspace.settings().silenced)?)
    });
    match fixed {
        Ok(fixed) => give_problems(fixed.workspace, arguments, Some(&fixed), reply),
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
    give_problems(workspace, arguments, None, reply)
}

/// `fixed` is what `--fix` has done to the game.
fn give_problems(
    workspace: &Workspace,
    arguments: &CheckArguments,
    fixed: Option<&MadeChange>,
    reply: &mut Reply,
) -> Result<(), CommandError> {
    let mut inspection = workspace.inspection();
    if let Some(folder) = &arguments.against {
        inspection.baseline = Some(Edition::Folder(std::path::absolute(folder)?));
    } else if arguments.revision.is_some() || arguments.no_baseline {
        inspection.baseline = arguments.revision.clone().map(Edition::Revision);
    }
    let coverage = Coverage { maps: arguments.all_maps, scenarios: arguments.all_scenarios };
    let run = |task: &Task| inspection.run(coverage, until_exit(ProblemCache::default()), task);
    let found = until_exit(if coverage.maps { with_progress(run) } else { run(&Task::new()) }?);
    let problems = &found.problems;
    reply.has_errors = problems.iter().any(|problem| problem.severity <= arguments.fail_on);

    let for_people = || {
        let mut text = match arguments.format {
            ProblemFormat::Text => problem_list(problems, workspace.root(), arguments.hints),
            ProblemFormat::Github => {
                annotations(problems, arguments.hints || arguments.fail_on == Severity::Hint)
            }
        };
        let mut remarks =
            Vec::from_iter(fixed.map(|fixed| fixed.summary(&fixed.change.all_notes())));
        let analysis = workspace.analysis();
        remarks.extend(why_files_unchecked(&analysis.game, analysis.rules()));
        if let Some(baseline) = &inspection.baseline {
            remarks.push(format!(
                "Left out, since {baseline} has them too: {}.",
                plural(found.known, "problem")
            ));
        }
        remarks.push(format!("{} in {}.", totals(problems), scope(workspace, coverage)));
        text += &printable(&remarks.join("\n"));
        text
    };
    reply.give_styled(|| as_json(problems, fixed), for_people);
    Ok(())
}

/// "a skirmish with Firestorm, and in 30 maps"
fn scope(workspace: &Workspace, coverage: Coverage) -> String {
    let analysis = workspace.analysis();
    let mut text = if coverage.scenarios {
        "every scenario".to_owned()
    } else {
        format!("a {}", analysis.game.describe(analysis.scenario))
    };
    if coverage.maps {
        text += &format!(", and in {}", plural(workspace.maps().index().maps().count(), "map"));
    }
    text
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
    serializer.collect_seq(problems.iter().flat_map(Problem::with_others).map(problem_json))
}

fn problem_json(problem: &Problem) -> Value {
    json!({
        "code": problem.check.code,
        "severity": problem.severity.to_string(),
        "file": file_name(&problem.path),
        "path": problem.path.to_string_lossy(),
        "line": problem.line_number(),
        "section": problem.section,
        "key": problem.key,
        "message": problem.message,
        "fix": problem.fix.as_ref().map(|fix| &fix.label),
        "map": problem.occasion.as_ref().and_then(|occasion| Some(occasion.map.as_ref()?.to_string_lossy())),
        "scenario": problem.occasion.as_ref().map(|occasion| occasion.scenario.to_string()),
    })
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
