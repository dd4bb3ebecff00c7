//! One mistake that was found, and how a list of them is put in order.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Check, Fix, Severity};
use crate::engine::{AiKind, ENABLE_SECTION};
use crate::format::ini::LineNumber;
use crate::model::game::{LayerId, Loc, Place};

/// Up to this many problems of one cause are told singly.
const TOLD_SINGLY: usize = 3;

/// A mistake in one place.
#[derive(Clone, Debug)]
pub struct Problem {
    /// What found it.
    pub check: &'static Check,
    /// That of its check, or less in a harmless case.
    pub severity: Severity,
    /// What is wrong here, and what the game does with it.
    pub message: String,
    /// The file to look in.
    pub path: Arc<Path>,
    /// `None` for a problem with a file as a whole.
    pub loc: Option<Loc>,
    /// The line as it is on disk, which may be in a file that the layer is based on.
    pub place: Option<Place>,
    /// The section that it is about.
    pub section: Option<String>,
    /// The key that it is about, which may be one that is missing.
    pub key: Option<String>,
    /// The obvious cure, if there is one.
    pub fix: Option<Fix>,
    /// The name that a mistyped one was probably meant to be.
    pub(super) meant: Option<String>,
    /// Further problems with the same cause.
    pub also: Vec<Problem>,
    cause: Option<CommonCause>,
}

/// What makes problems of one check the same news.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum CommonCause {
    /// A habit of the author's, which is the same wherever it shows.
    Habit,
    /// One missing or wrong thing.
    Named(String),
}

impl Problem {
    pub(super) fn of_file(check: &'static Check, path: Arc<Path>, message: String) -> Problem {
        Problem {
            check,
            severity: check.severity,
            message,
            path,
            loc: None,
            place: None,
            section: None,
            key: None,
            fix: None,
            meant: None,
            also: Vec::new(),
            cause: None,
        }
    }

    /// The ID of the object that it can be silenced for.
    pub fn subject(&self) -> Option<&str> {
        let section = self.section.as_deref()?;
        // An AI trigger is a line, not a section.
        if section == AiKind::AiTrigger.registry() || section == ENABLE_SECTION {
            return self.key.as_deref();
        }
        Some(section)
    }

    /// Its line in [`Self::path`].
    pub fn line(&self) -> Option<LineNumber> {
        self.place.as_ref().map(|place| place.line)
    }

    /// For a case that is less bad than the check's worst.
    pub(super) fn lower_to(&mut self, severity: Severity) {
        self.severity = self.severity.max(severity);
    }

    /// Many problems of one check with the same cause are told as one.
    pub(super) fn caused_by(&mut self, cause: impl Into<String>) {
        self.cause = Some(CommonCause::Named(cause.into()));
    }

    /// Many problems of this check in one file are told as one, whatever they are about.
    pub(super) fn caused_by_habit(&mut self) {
        self.cause = Some(CommonCause::Habit);
    }

    /// For a problem that is shown at another line than its key's, such as the header.
    pub(super) fn about_key(&mut self, key: &str) {
        self.key = Some(key.into());
    }

    /// Takes in a problem of the same cause, so that one fix mends both.
    fn absorb(&mut self, other: Problem) {
        if let Some(fix) = &mut self.fix
            && let Some(other_fix) = &other.fix
        {
            fix.repairs.extend_from_slice(&other_fix.repairs);
        }
        self.also.push(other);
    }
}

/// What problems must have in common to be told as one.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    code: &'static str,
    severity: Severity,
    layer: LayerId,
    cause: CommonCause,
}

impl Likeness {
    fn of(problem: &Problem) -> Option<Likeness> {
        Some(Likeness {
            code: problem.check.code,
            severity: problem.severity,
            layer: problem.loc?.layer,
            cause: problem.cause.clone()?,
        })
    }
}

/// The problems of one likeness.
#[derive(Default)]
struct AlikeProblems {
    count: usize,
    /// Where the first of them is in the merged list.
    first: Option<usize>,
}

/// Where many problems have one cause, the first takes in the others.
pub(super) fn merge_common_causes(problems: Vec<Problem>) -> Vec<Problem> {
    let mut by_likeness = FxHashMap::<Likeness, AlikeProblems>::default();
    for likeness in problems.iter().filter_map(Likeness::of) {
        by_likeness.entry(likeness).or_default().count += 1;
    }
    by_likeness.retain(|_, alike| alike.count > TOLD_SINGLY);

    let mut merged = Vec::<Problem>::new();
    for mut problem in problems {
        let alike = Likeness::of(&problem).and_then(|likeness| by_likeness.get_mut(&likeness));
        let Some(alike) = alike else {
            merged.push(problem);
            continue;
        };
        if let Some(first) = alike.first {
            merged[first].absorb(problem);
        } else {
            alike.first = Some(merged.len());
            problem.message += &format!(" The same goes for {} more lines.", alike.count - 1);
            merged.push(problem);
        }
    }
    merged
}

/// Sorts, and keeps one problem for a line that several sections inherit or several maps share.
pub(super) fn sort_without_repeats(problems: &mut Vec<Problem>) {
    let mut seen = FxHashSet::with_capacity_and_hasher(problems.len(), FxBuildHasher);
    let mut are_first = Vec::with_capacity(problems.len());
    for problem in problems.iter() {
        let is_inherited =
            problem.place.as_ref().is_some_and(|place| place.inherited_from.is_some());
        // The message of an inherited line names the heir, so it differs for each.
        let message = if is_inherited { None } else { Some(&problem.message) };
        let identity = (problem.check.code, problem.path.as_os_str(), problem.line(), message);
        are_first.push(seen.insert(identity));
    }
    let mut are_first = are_first.into_iter();
    problems.retain(|_| are_first.next() == Some(true));
    problems.sort_by_cached_key(|problem| (problem.severity, problem.check.code, problem.loc));
}
