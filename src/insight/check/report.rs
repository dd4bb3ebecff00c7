//! Problems as they are gathered, and what has been explained already.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Check, Severity};
use crate::edit::Repair;
use crate::engine::{AiKind, ENABLE_SECTION, likely_meant};
use crate::format::ini::{CaselessMap, LineNumber};
use crate::model::analysis::Analysis;
use crate::model::game::{Layer, LayerSet, Loc, Place};

/// Once this many names have been compared, problems come without a suggestion, so that a check stays linear.
const COMPARISONS: usize = 1_000_000;

#[derive(Clone, Debug)]
pub struct Fix {
    pub label: String,
    /// It leaves the game's behaviour as it is, or closes a leak without changing a fresh game.
    pub is_safe: bool,
    pub repairs: Vec<Repair>,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub check: &'static Check,
    pub severity: Severity,
    pub message: String,
    pub path: Arc<Path>,
    /// `None` for a problem with a file as a whole.
    pub loc: Option<Loc>,
    pub place: Option<Place>,
    pub section: Option<String>,
    pub key: Option<String>,
    pub fix: Option<Fix>,
    /// Further problems with the same cause.
    pub also: Vec<Problem>,
    cause: Option<String>,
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
            also: Vec::new(),
            cause: None,
        }
    }

    /// The object that it can be silenced for.
    pub fn subject(&self) -> Option<&str> {
        let is_trigger = self.section.as_deref().is_some_and(|section| {
            section == AiKind::AiTrigger.registry() || section == ENABLE_SECTION
        });
        if is_trigger { self.key.as_deref() } else { self.section.as_deref() }
    }

    pub fn line(&self) -> Option<LineNumber> {
        self.place.as_ref().map(|place| place.line)
    }

    /// Lowers the severity in a case that is less bad than the check's worst.
    pub(super) fn lower(&mut self, severity: Severity, applies: bool) -> &mut Problem {
        self.severity = if applies { self.severity.max(severity) } else { self.severity };
        self
    }

    /// Many problems of one check with the same cause are told as one.
    pub(super) fn caused_by(&mut self, cause: impl Into<String>) -> &mut Problem {
        self.cause = Some(cause.into());
        self
    }

    pub(super) fn about_key(&mut self, key: &str) -> &mut Problem {
        self.key = Some(key.into());
        self
    }

    /// No repairs mean no fix.
    pub(super) fn fix(
        &mut self,
        label: impl Into<String>,
        repairs: impl IntoIterator<Item = Repair>,
    ) -> &mut Problem {
        let repairs: Vec<_> = repairs.into_iter().collect();
        self.fix =
            (!repairs.is_empty()).then(|| Fix { label: label.into(), is_safe: false, repairs });
        self
    }

    /// Offers to write what was meant, if that is known, as the line's value or as one field of it.
    pub(super) fn offer(
        &mut self,
        field: Option<usize>,
        meant: Option<impl Into<String>>,
    ) -> &mut Problem {
        let Some((loc, meant)) = self.loc.zip(meant.map(Into::into)) else { return self };
        self.fix(format!("Write {meant}"), [Repair::Rewrite(loc, field, meant)])
    }

    pub(super) fn safe_fix(
        &mut self,
        label: impl Into<String>,
        repairs: impl IntoIterator<Item = Repair>,
    ) -> &mut Problem {
        if let Some(fix) = &mut self.fix(label, repairs).fix {
            fix.is_safe = true;
        }
        self
    }
}

pub(super) struct Report<'a> {
    pub analysis: &'a Analysis,
    problems: Vec<Problem>,
    symptom: Option<Problem>,
    explained_lines: FxHashSet<Loc>,
    /// IDs that are missing or blank for a reason that has been reported.
    explained_names: CaselessMap<()>,
    comparisons_left: std::cell::Cell<usize>,
    /// Nothing more can usefully be said.
    pub is_hopeless: bool,
    /// A file that others lean on is unreadable, so unknown names prove nothing.
    pub lacks_rules: bool,
    pub lacks_ai: bool,
}

impl<'a> Report<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let (problems, symptom, explained_lines, explained_names) = Default::default();
        Report {
            analysis,
            problems,
            symptom,
            explained_lines,
            explained_names,
            comparisons_left: COMPARISONS.into(),
            is_hopeless: false,
            lacks_rules: false,
            lacks_ai: false,
        }
    }

    /// Whether a search of this length for a problem's details is still affordable.
    pub fn may_search(&self, length: usize) -> bool {
        self.comparisons_left.replace(self.comparisons_left.get().saturating_sub(length)) >= length
    }

    /// What a name that finds nothing was probably meant to be.
    pub fn guess<'c>(
        &self,
        text: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Option<&'c str> {
        let candidates = candidates.into_iter();
        let length = candidates.size_hint().1.unwrap_or(self.analysis.rules().objects().len());
        self.may_search(length).then(|| likely_meant(text, candidates)).flatten()
    }

    /// The layers of `set` that this scenario reads.
    pub fn layers(&self, set: LayerSet) -> impl Iterator<Item = &'a Arc<Layer>> + Clone + use<'a> {
        self.analysis.game.layers(set & self.analysis.scenario.layers())
    }

    pub fn rules_and_ai_layers(&self) -> impl Iterator<Item = &'a Arc<Layer>> + Clone + use<'a> {
        self.layers(LayerSet::ALL).filter(|layer| !LayerSet::ART.contains(layer.id))
    }

    pub fn of_file(
        &mut self,
        check: &'static Check,
        path: &Arc<Path>,
        message: String,
    ) -> &mut Problem {
        self.problems.push_mut(Problem::of_file(check, path.clone(), message))
    }

    /// On a line that is explained already, only an error is kept.
    pub fn at(&mut self, check: &'static Check, loc: Loc, message: String) -> &mut Problem {
        let game = &self.analysis.game;
        let place = game.place(loc);
        let problem = Problem {
            loc: Some(loc),
            section: game
                .layer(loc.layer)
                .and_then(|layer| layer.document.section_at(loc.line))
                .map(|section| section.name().into()),
            key: game.entry(loc).map(|entry| entry.key.into()),
            place: place.clone(),
            ..Problem::of_file(
                check,
                place.map_or_else(|| Path::new("").into(), |place| place.path),
                message,
            )
        };
        let is_symptom = check.severity != Severity::Error && self.explained_lines.contains(&loc);
        if is_symptom { self.symptom.insert(problem) } else { self.problems.push_mut(problem) }
    }

    /// Reports a problem that accounts for whatever else is wrong with its line.
    pub fn cause(&mut self, check: &'static Check, loc: Loc, message: String) -> &mut Problem {
        self.at(check, loc, message);
        match (
            self.explained_lines.insert(loc) || check.severity == Severity::Error,
            &mut self.problems[..],
            &mut self.symptom,
        ) {
            (true, [.., problem], _) | (_, _, Some(problem)) => problem,
            _ => unreachable!("`at` stores every problem in one of the two"),
        }
    }

    /// Drops what has been said of a line, for a worse consequence of the same mistake. Its fix is handed on.
    pub fn supersede(&mut self, loc: Loc) -> Option<Fix> {
        self.problems
            .extract_if(.., |problem| {
                problem.loc == Some(loc) && problem.severity != Severity::Error
            })
            .last()?
            .fix
    }

    pub fn explain_line(&mut self, loc: Loc) {
        self.explained_lines.insert(loc);
    }

    pub fn explain(&mut self, name: &str) {
        self.explained_names.get_or_insert(name, ());
    }

    pub fn is_explained(&self, name: &str) -> bool {
        self.explained_names.contains(name)
    }

    /// For a key that is missing because a line that was meant to be it has been reported.
    pub fn explain_key(&mut self, section: &str, key: &str) {
        self.explain(&format!("{section}]{key}"));
    }

    pub fn is_key_explained(&self, section: &str, key: &str) -> bool {
        self.is_explained(&format!("{section}]{key}"))
    }

    /// A line's number in its layer's own file, unless it is inherited.
    pub fn own_line(&self, loc: Loc) -> Option<LineNumber> {
        self.analysis
            .game
            .place(loc)
            .filter(|place| place.inherited_from.is_none())
            .map(|place| place.line)
    }

    pub fn text_at(&self, loc: Loc) -> &'a str {
        self.analysis.game.entry(loc).map_or("", |entry| entry.value)
    }

    pub fn finish(mut self) -> Vec<Problem> {
        tidy(&mut self.problems);
        self.problems
    }
}

/// Up to this many problems of one cause are told singly.
const TOLD_SINGLY: usize = 3;

pub(super) fn merge_common_causes(problems: Vec<Problem>) -> Vec<Problem> {
    let group = |problem: &Problem| {
        Some((problem.check.code, problem.severity, problem.loc?.layer, problem.cause.clone()?))
    };
    let mut groups = FxHashMap::<_, (usize, Option<usize>)>::default();
    for key in problems.iter().filter_map(group) {
        groups.entry(key).or_default().0 += 1;
    }
    let mut merged = Vec::<Problem>::new();
    for mut problem in problems {
        match group(&problem)
            .and_then(|key| groups.get_mut(&key))
            .filter(|(count, _)| *count > TOLD_SINGLY)
        {
            Some((_, Some(first))) => {
                let first = &mut merged[*first];
                for (all, own) in first.fix.iter_mut().zip(&problem.fix) {
                    all.repairs.extend_from_slice(&own.repairs);
                }
                first.also.push(problem);
            }
            Some((count, first)) => {
                *first = Some(merged.len());
                problem.message += &format!(" The same goes for {} more lines.", *count - 1);
                merged.push(problem);
            }
            None => merged.push(problem),
        }
    }
    merged
}

/// Sorts, and keeps one problem for a line that several sections inherit or several maps share.
pub(super) fn tidy(problems: &mut Vec<Problem>) {
    let mut seen = FxHashSet::with_capacity_and_hasher(problems.len(), Default::default());
    let is_first = problems.iter().map(|problem| {
        let is_inherited =
            problem.place.as_ref().is_some_and(|place| place.inherited_from.is_some());
        let message = if is_inherited { "" } else { &problem.message };
        seen.insert((problem.check.code, problem.path.as_os_str(), problem.line(), message))
    });
    let mut is_first = is_first.collect::<Vec<_>>().into_iter();
    problems.retain(|_| is_first.next() == Some(true));
    problems.sort_by_cached_key(|problem| (problem.severity, problem.check.code, problem.loc));
}
