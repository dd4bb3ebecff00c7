//! Mistakes, each with its consequence in the game and, where one is obvious, a fix.
//!
//! Each file from `art` to `values` is one group of checks, and one heading of the manual.
//!
//! # Adding a check
//!
//! 1. Declare it in the `checks!` block of the group that fits. Its code is for good, since mods
//!    silence checks by it.
//! 2. In the same file, write a function `check_…` that looks for the mistake and tells of it
//!    with `Report::at`. Call it from the file's `run`, or from the function there that visits each
//!    object, such as `check_team`.
//! 3. If one edit is the obvious cure, give the problem a [`Fix`]; the usual ones are in `fix.rs`.
//! 4. Add a case to the file of the same name in `tests/all/checks`, and run
//!    `cargo run -- checks > docs/checks.md`.
//!
//! `check_negative_count` in `task_forces.rs` is a small example, and `check_malformed_member`
//! one with a fix. A new group also needs a line in `READING` or `MEANING` below. A crash that
//! follows from the rules' values needs only a row in `engine::crashes`.
//!
//! # One cause gives one problem
//!
//! Groups that find causes run before those that would find their symptoms. A check that finds a
//! cause marks the line, name or key with one of the `Report`'s `explain_…` methods. A later
//! problem on such a line is dropped unless it is an error; about a name or key, its check asks.

mod declaration;
mod fix;
mod fixing;
mod known;
mod problem;
mod report;
mod silenced;
mod spelling;
mod whole_mod;

mod art;
mod art_files;
mod base_building;
mod crashes;
mod files;
mod keys;
mod layering;
mod lobby;
mod map_logic;
mod map_objects;
mod map_rows;
mod prerequisites;
mod scripts;
mod sections;
mod syntax;
mod task_forces;
mod teams;
mod trigger_lines;
mod triggers;
mod values;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::Arc;

use crate::model::analysis::{Analysis, Stack};
use crate::model::game::{LayerId, LayerSet};
use declaration::checks;
use report::{Findings, Report};

pub use declaration::{Check, Severity};
pub use fix::Fix;
pub use fixing::fix_all;
pub use known::KnownProblems;
pub use problem::{Occasion, Problem, QuotedLine};
pub use silenced::{Silence, Silenced};
pub use whole_mod::{CheckCache, Coverage, find_problems};

/// The checks of one file.
struct CheckGroup {
    /// Its heading in the manual.
    heading: &'static str,
    checks: fn() -> &'static [&'static Check],
    run: fn(&mut Report<'_>),
}

impl CheckGroup {
    fn can_find_errors(&self) -> bool {
        (self.checks)().iter().any(|check| check.severity == Severity::Error)
    }
}

/// The groups about how the text is read, in the order in which they run.
static READING: &[CheckGroup] = &[
    CheckGroup { heading: "Files", checks: files::checks, run: files::run },
    CheckGroup { heading: "The client's lobby", checks: lobby::checks, run: lobby::run },
    CheckGroup { heading: "Lines", checks: syntax::checks, run: syntax::run },
    CheckGroup { heading: "Sections", checks: sections::checks, run: sections::run },
    CheckGroup { heading: "Keys", checks: keys::checks, run: keys::run },
    CheckGroup { heading: "Values and references", checks: values::checks, run: values::run },
    CheckGroup {
        heading: "AI trigger lines",
        checks: trigger_lines::checks,
        run: trigger_lines::run,
    },
];

/// The groups about what it means, which run after those.
static MEANING: &[CheckGroup] = &[
    CheckGroup { heading: "Layers", checks: layering::checks, run: layering::run },
    CheckGroup { heading: "Art and sounds", checks: art::checks, run: art::run },
    CheckGroup {
        heading: "Picture and sound files",
        checks: art_files::checks,
        run: art_files::run,
    },
    CheckGroup { heading: "Prerequisites", checks: prerequisites::checks, run: prerequisites::run },
    CheckGroup { heading: "Base building", checks: base_building::checks, run: base_building::run },
    CheckGroup { heading: "Teams", checks: teams::checks, run: teams::run },
    CheckGroup { heading: "Task forces", checks: task_forces::checks, run: task_forces::run },
    CheckGroup { heading: "Scripts", checks: scripts::checks, run: scripts::run },
    CheckGroup { heading: "AI triggers", checks: triggers::checks, run: triggers::run },
    CheckGroup { heading: "Rows of map triggers", checks: map_rows::checks, run: map_rows::run },
    CheckGroup { heading: "What map triggers do", checks: map_logic::checks, run: map_logic::run },
    CheckGroup {
        heading: "Houses, objects and waypoints",
        checks: map_objects::checks,
        run: map_objects::run,
    },
];

/// The engine's table of crashes, which runs last so that it can take over the other checks' fixes.
static CRASHES: CheckGroup =
    CheckGroup { heading: "Crashes and hangs", checks: crashes::checks, run: crashes::run };

fn all_groups() -> impl Iterator<Item = &'static CheckGroup> {
    READING.iter().chain(MEANING).chain([&CRASHES])
}

/// In the order of the manual.
pub fn all_checks() -> impl Iterator<Item = &'static Check> {
    all_groups().flat_map(|group| (group.checks)().iter().copied())
}

fn run(analysis: &Analysis, groups: impl Iterator<Item = &'static CheckGroup>) -> Vec<Problem> {
    fill(Report::new(analysis), groups).problems.into_iter().map(Arc::unwrap_or_clone).collect()
}

fn fill(mut report: Report<'_>, groups: impl Iterator<Item = &'static CheckGroup>) -> Findings {
    for group in groups {
        (group.run)(&mut report);
        if report.is_hopeless {
            break;
        }
    }
    report.finish()
}

/// The problems of one scenario, and those of the lobby's files that it does not merge: the worst
/// first, and within a severity by check and line.
pub fn check(analysis: &Analysis, silenced: &Silenced) -> Vec<Problem> {
    presented(check_scenario(analysis).problems, silenced)
}

/// With one problem for each place.
fn check_scenario(analysis: &Analysis) -> Findings {
    let mut findings = fill(Report::new(analysis), all_groups());
    let of_other_files = check_other_lobby_files(analysis, &findings);
    if !of_other_files.is_empty() {
        findings.problems.extend(of_other_files);
        problem::sort_without_repeats(&mut findings.problems);
    }
    findings
}

/// Without those that are silenced, and with one problem for each cause.
pub fn presented(mut problems: Vec<Arc<Problem>>, silenced: &Silenced) -> Vec<Problem> {
    problems.retain(|problem| !silenced.covers(problem));
    problem::merge_common_causes(problems)
}

/// What is wrong with the lines of each file that the scenario leaves out, when it is merged alone.
fn check_other_lobby_files(analysis: &Analysis, base: &Findings) -> Vec<Arc<Problem>> {
    let game = &analysis.game;
    if !game.has_client() {
        return Vec::new();
    }
    let without_map = analysis.with_map(None);
    let files = game.layers(LayerSet::LOBBY).map(|layer| layer.id);
    let left_out: Vec<LayerId> =
        files.filter(|&id| analysis.scenario.skips(id).is_some()).collect();
    let check_alone = |layer: LayerId| {
        let scenarios = without_map.game.scenarios_of_lobby_file(layer);
        let like_ours =
            scenarios.iter().min_by_key(|own| own.firestorm != analysis.scenario.firestorm);
        let Some(&scenario) = like_ours else { return Vec::new() };
        let load = without_map.in_scenario(scenario);
        let report = Report::of_additions(&load, [layer].into_iter().collect(), base);
        let mut problems = fill(report, all_groups()).problems;
        problems.retain(|problem| problem.loc.is_some_and(|loc| loc.layer == layer));
        problems
    };
    left_out.into_par_iter().flat_map_iter(check_alone).collect()
}

/// Only the lines of one stack that the game skips or misreads, for commands whose answer such a
/// line can explain.
pub fn misreadings(analysis: &Analysis, stack: Stack) -> Vec<Problem> {
    let needs_ai = match stack {
        Stack::Ai => true,
        // A map's own teams lean on the AI files.
        Stack::Rules | Stack::Art | Stack::Sounds | Stack::Music => {
            analysis.rules().played_map().is_some()
        }
    };
    let mut problems = if needs_ai {
        run(analysis, READING.iter())
    } else {
        let rules_alone =
            analysis.next(analysis.game.only(LayerSet::RULES_AND_MEDIA), analysis.scenario);
        run(&rules_alone, READING.iter())
    };
    problems.retain(|problem| problem.severity != Severity::Hint && problem.loc.is_some());
    problems
}

/// The errors that an edit brings, in a sentence each, beyond the crashes that a change itself tells.
pub fn new_errors(before: &Analysis, after: &Analysis) -> Vec<String> {
    let mut errors = error_messages(after);
    if !errors.is_empty() {
        let known: FxHashSet<String> = error_messages(before).into_iter().collect();
        errors.retain(|message| !known.contains(message));
    }
    errors
}

fn error_messages(analysis: &Analysis) -> Vec<String> {
    // What the reading explains can make an error a warning, so none of that is left out.
    let groups = READING.iter().chain(MEANING.iter().filter(|group| group.can_find_errors()));
    let mut problems = run(analysis, groups);
    problems.retain(|problem| problem.severity == Severity::Error);
    problems.into_iter().map(|problem| problem.message).collect()
}

/// The manual's page on the checks, in Markdown.
pub fn manual_page() -> String {
    let mut page = String::from(include_str!("../../../assets/checks-introduction.md"));
    for group in all_groups() {
        page += &format!("\n## {}\n", group.heading);
        for Check { code, severity, title, explanation } in (group.checks)() {
            let explanation = explanation.replace('<', "\\<");
            page += &format!("\n### {code}\n\n**{title}** ({severity}). {explanation}\n");
        }
    }
    page
}
