//! Mistakes, each with its consequence in the game and, where one is obvious, a fix.
//!
//! A check is declared with `checks!` in the file that looks for it. Files that find causes run before those that
//! would find their symptoms, so that one cause gives one problem.

mod base_building;
mod files;
mod fixing;
mod keys;
mod layering;
mod report;
mod scripts;
mod sections;
mod syntax;
mod task_forces;
mod teams;
mod trigger_lines;
mod triggers;
mod values;

use std::collections::BTreeSet;

pub use fixing::fix_all;
use rayon::prelude::*;
use report::Report;
pub use report::{Fix, Problem};
use rustc_hash::FxHashSet;

use crate::model::analysis::{Analysis, Stack};
use crate::model::game::{IndexedFile, LayerSet, ModIndex, ScenarioChoice};
use crate::sync::Task;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// The game will crash or fail to load.
    Error,
    /// It will run, and do something other than what is written.
    Warning,
    Hint,
}

#[derive(Debug)]
pub struct Check {
    pub code: &'static str,
    /// The worst that it can be; a harmless case is reported as less.
    pub severity: Severity,
    pub title: &'static str,
    pub explanation: &'static str,
}

macro_rules! checks {
    ($($name:ident = $severity:ident $code:literal, $title:literal, $explanation:literal;)*) => {
        $(static $name: $crate::insight::check::Check = $crate::insight::check::Check {
            code: $code,
            severity: $crate::insight::check::Severity::$severity,
            title: $title,
            explanation: $explanation,
        };)*
        pub(super) static CHECKS: &[&$crate::insight::check::Check] = &[$(&$name),*];
    };
}
use checks;

struct Group {
    heading: &'static str,
    checks: &'static [&'static Check],
    run: fn(&mut Report<'_>),
}

macro_rules! groups {
    ($($module:ident: $heading:literal,)*) => {
        &[$(Group { heading: $heading, checks: $module::CHECKS, run: $module::run }),*]
    };
}

/// About how the text is read.
static READING: &[Group] = groups! {
    files: "Files",
    syntax: "Lines",
    sections: "Sections",
    keys: "Keys",
    values: "Values and references",
    trigger_lines: "Trigger lines",
};

/// About what it means.
static MEANING: &[Group] = groups! {
    layering: "Layers",
    base_building: "Base building",
    teams: "Teams",
    task_forces: "Task forces",
    scripts: "Scripts",
    triggers: "Triggers",
};

fn groups() -> impl Iterator<Item = &'static Group> {
    READING.iter().chain(MEANING)
}

pub fn all_checks() -> impl Iterator<Item = &'static Check> {
    groups().flat_map(|group| group.checks.iter().copied())
}

/// Pairs of a code and an object's ID, where `*` is the whole mod.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Silenced(pub BTreeSet<(String, String)>);

impl Silenced {
    pub const EVERYWHERE: &str = "*";

    pub fn covers(&self, problem: &Problem) -> bool {
        let of_code = self
            .0
            .range((problem.check.code.into(), String::new())..)
            .take_while(|(code, _)| code == problem.check.code);
        !self.0.is_empty()
            && of_code.into_iter().any(|(_, id)| {
                id == Self::EVERYWHERE
                    || problem.subject().is_some_and(|subject| subject.eq_ignore_ascii_case(id))
            })
    }
}

fn run(analysis: &Analysis, groups: impl Iterator<Item = &'static Group>) -> Vec<Problem> {
    let mut report = Report::new(analysis);
    for group in groups {
        if !report.is_hopeless {
            (group.run)(&mut report);
        }
    }
    report.finish()
}

/// Only the lines of one stack that the game skips or misreads, for commands whose answer such a line can explain.
pub fn misreadings(analysis: &Analysis, stack: Stack) -> Vec<Problem> {
    let rules_alone = analysis.next(analysis.game.only(LayerSet::RULES), analysis.scenario);
    // A map's own teams lean on the AI files.
    let needs_ai = stack == Stack::Ai || analysis.game.map().is_some();
    let mut problems = run(if needs_ai { analysis } else { &rules_alone }, READING.iter());
    problems.retain(|problem| problem.severity != Severity::Hint && problem.loc.is_some());
    problems
}

/// The worst first, and within a severity by check and line.
pub fn check(analysis: &Analysis, silenced: &Silenced) -> Vec<Problem> {
    let mut problems = run(analysis, groups());
    problems.retain(|problem| silenced.0.is_empty() || !silenced.covers(problem));
    report::merge_common_causes(problems)
}

/// The errors that an edit brings, in a sentence each.
pub fn new_errors(before: &Analysis, after: &Analysis) -> Vec<String> {
    // What the reading explains can make an error a warning, so none of that is left out.
    let finds_errors =
        |group: &&Group| group.checks.iter().any(|check| check.severity == Severity::Error);
    let errors = |analysis| {
        run(analysis, READING.iter().chain(MEANING.iter().filter(finds_errors)))
            .into_iter()
            .filter(|problem| problem.severity == Severity::Error)
    };
    let mut found: Vec<_> = errors(after).map(|problem| problem.message).collect();
    if !found.is_empty() {
        let known: FxHashSet<_> = errors(before).map(|problem| problem.message).collect();
        found.retain(|message| !known.contains(message));
    }
    found
}

/// The game's own problems, then what each other map adds to them.
pub fn check_all_maps(
    analysis: &Analysis,
    choice: ScenarioChoice,
    index: &ModIndex,
    silenced: &Silenced,
    task: &Task,
) -> Vec<Problem> {
    let mut problems = check(analysis, silenced);
    let others: Vec<_> =
        index.maps().filter(|map| !analysis.game.is_open_map(map.path())).collect();
    task.expect_steps(others.len());
    let of_map = |map: &IndexedFile| {
        let game = analysis.game.clone().with_map(Some(&map.files.unshelved()));
        let scenario = game.scenario(ScenarioChoice { mode: None, ..choice });
        let mut found = check(&analysis.next(game, scenario), silenced);
        found.retain(|problem| {
            problem.severity == Severity::Error || problem.loc.is_some_and(|loc| loc.layer.is_map())
        });
        task.advance();
        found
    };
    problems.extend(others.into_par_iter().flat_map_iter(of_map).collect::<Vec<_>>());
    problems.extend(index.unreadable.iter().map(files::unreadable_map));
    report::tidy(&mut problems);
    problems
}

/// The manual's page on the checks.
pub fn manual_page() -> String {
    let mut page = String::from(include_str!("../../../assets/checks-introduction.md"));
    for Group { heading, checks, .. } in groups() {
        page += &format!("\n## {heading}\n");
        for Check { code, severity, title, explanation } in *checks {
            page += &format!(
                "\n### {code}\n\n**{title}** ({severity}). {}\n",
                explanation.replace('<', "\\<")
            );
        }
    }
    page
}
