//! One mistake that was found, and how a list of them is put in order.

use std::ffi::OsStr;
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Check, Fix, Severity};
use crate::engine::{AiKind, ENABLE_SECTION};
use crate::format::ini::{LineNumber, value};
use crate::model::game::{LayerId, Loc, Place, Scenario, file_name};
use crate::model::wording::plural;

/// Up to this many problems of one cause are told singly.
const TOLD_SINGLY: usize = 3;

/// A line can be megabytes long.
const QUOTED_BYTES: usize = 400;

/// A line of a file, without the file's text, of which hundreds would otherwise stay in memory.
#[derive(Clone, Debug)]
pub struct QuotedLine {
    /// Counted from 1.
    pub number: LineNumber,
    /// Its beginning.
    pub text: String,
    /// The section that it stands in, if it reaches its layer by inheritance.
    pub inherited_from: Option<String>,
}

impl QuotedLine {
    pub(super) fn of(place: &Place) -> QuotedLine {
        let text = value::cut(&place.document.line_text(place.line), QUOTED_BYTES).to_owned();
        QuotedLine { number: place.line, text, inherited_from: place.inherited_from.clone() }
    }
}

/// Another map or scenario than the one at hand.
#[derive(Clone, Debug)]
pub struct Occasion {
    /// The map that has to be open.
    pub map: Option<Arc<Path>>,
    /// The scenario that has to be chosen.
    pub scenario: Scenario,
}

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
    pub line: Option<QuotedLine>,
    /// The section that it is about.
    pub section: Option<String>,
    /// The key that it is about, which may be one that is missing.
    pub key: Option<String>,
    /// The obvious cure, if there is one.
    pub fix: Option<Fix>,
    /// The name that a mistyped one was probably meant to be.
    pub(super) meant: Option<String>,
    /// Where it shows, if that is not in the scenario at hand. `loc` is then of no use.
    pub occasion: Option<Arc<Occasion>>,
    /// Further problems with the same cause.
    pub also: Vec<Arc<Problem>>,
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
            line: None,
            occasion: None,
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
    pub fn line_number(&self) -> Option<LineNumber> {
        self.line.as_ref().map(|line| line.number)
    }

    /// "RULES.INI:12"
    pub fn place(&self) -> String {
        let mut text = file_name(&self.path);
        if let Some(line) = &self.line {
            text += &format!(":{}", line.number);
            if let Some(section) = &line.inherited_from {
                text += &format!(", inherited from [{section}]");
            }
        }
        text
    }

    /// Itself, and those that it stands for.
    pub fn with_others(&self) -> impl Iterator<Item = &Problem> + Clone {
        [self].into_iter().chain(self.also.iter().map(Arc::as_ref))
    }

    /// The message, with the count of those that it stands for.
    pub fn summary(&self) -> String {
        let files: FxHashSet<&Path> = self.with_others().map(|problem| &*problem.path).collect();
        match (self.also.len(), files.len()) {
            (0, _) => self.message.clone(),
            (more, 1) => {
                format!("{} The same goes for {}.", self.message, plural(more, "more line"))
            }
            (more, files) => format!(
                "{} The same goes for {}, in {files} files in all.",
                self.message,
                plural(more, "more line")
            ),
        }
    }

    /// Makes it one of another map or scenario, in which alone its fix could be made.
    pub(super) fn move_to(&mut self, occasion: &Arc<Occasion>) {
        self.occasion = Some(occasion.clone());
        if let Some(fix) = &mut self.fix {
            fix.repairs = Vec::new();
            fix.is_safe = false;
        }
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
    fn absorb(&mut self, other: Arc<Problem>) {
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
struct Likeness<'a> {
    code: &'static str,
    severity: Severity,
    /// All maps count as one.
    layer: Option<LayerId>,
    cause: Option<&'a CommonCause>,
    /// Only without a cause.
    message: Option<&'a str>,
}

impl Likeness<'_> {
    /// Problems without a common cause are alike if they say the same.
    fn of(problem: &Problem) -> Likeness<'_> {
        Likeness {
            code: problem.check.code,
            severity: problem.severity,
            layer: problem.loc.map(|loc| loc.layer),
            cause: problem.cause.as_ref(),
            message: if problem.cause.is_none() { Some(&problem.message) } else { None },
        }
    }
}

/// Where one cause gives many problems in a file, or any in several, the first takes in the others.
pub(super) fn merge_common_causes(problems: Vec<Arc<Problem>>) -> Vec<Problem> {
    let mut by_likeness = FxHashMap::<Likeness<'_>, Vec<usize>>::default();
    for (position, problem) in problems.iter().enumerate() {
        by_likeness.entry(Likeness::of(problem)).or_default().push(position);
    }

    // For each problem, the position of the one that stands for it.
    let mut leaders: Vec<usize> = (0..problems.len()).collect();
    for alike in by_likeness.into_values() {
        let first = &problems[alike[0]];
        let is_widespread = alike.iter().any(|&other| problems[other].path != first.path);
        if is_widespread || (first.cause.is_some() && alike.len() > TOLD_SINGLY) {
            for &position in &alike {
                leaders[position] = alike[0];
            }
        }
    }

    let mut merged = Vec::<Problem>::new();
    let mut new_positions = vec![0; problems.len()];
    for (position, problem) in problems.into_iter().enumerate() {
        if leaders[position] == position {
            new_positions[position] = merged.len();
            merged.push(Arc::unwrap_or_clone(problem));
        } else {
            merged[new_positions[leaders[position]]].absorb(problem);
        }
    }
    merged
}

/// What makes two problems the same one, found twice.
#[derive(PartialEq, Eq, Hash)]
struct Identity<'a> {
    code: &'static str,
    path: &'a OsStr,
    line: Option<LineNumber>,
    message: Option<&'a str>,
}

impl Identity<'_> {
    fn of(problem: &Problem) -> Identity<'_> {
        let is_inherited = problem.line.as_ref().is_some_and(|line| line.inherited_from.is_some());
        Identity {
            code: problem.check.code,
            path: problem.path.as_os_str(),
            line: problem.line_number(),
            // The message of an inherited line names the heir, so it differs for each.
            message: if is_inherited { None } else { Some(&problem.message) },
        }
    }
}

pub(super) fn remove_repeats_of(problems: &mut Vec<Arc<Problem>>, known: &[Arc<Problem>]) {
    let known: FxHashSet<Identity<'_>> =
        known.iter().map(|problem| Identity::of(problem)).collect();
    problems.retain(|problem| !known.contains(&Identity::of(problem)));
}

fn remove_repeats(problems: &mut Vec<Arc<Problem>>) {
    // A set of the identities themselves would take seven times the memory.
    let mut seen = HashTable::<Arc<Problem>>::with_capacity(problems.len());
    let hash = |problem: &Arc<Problem>| FxBuildHasher.hash_one(Identity::of(problem));
    problems.retain(|problem| {
        let identity = Identity::of(problem);
        let own_hash = FxBuildHasher.hash_one(&identity);
        let is_first = seen.find(own_hash, |other| Identity::of(other) == identity).is_none();
        if is_first {
            seen.insert_unique(own_hash, problem.clone(), hash);
        }
        is_first
    });
}

/// Sorts, and keeps one problem for a line that several sections inherit or several maps share.
pub(super) fn sort_without_repeats(problems: &mut Vec<Arc<Problem>>) {
    remove_repeats(problems);
    problems.sort_by_cached_key(|problem| {
        let map = problem.occasion.as_ref().map(|occasion| occasion.map.is_some());
        // Those of closed maps stay in the order of the maps.
        let loc = problem.loc.filter(|_| map != Some(true));
        (problem.severity, problem.check.code, map, loc)
    });
}
