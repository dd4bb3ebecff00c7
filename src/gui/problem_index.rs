//! The problems of one revision, by the object or section that they are about.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::insight::check::{Coverage, Problem, Severity};
use crate::model::analysis::{AiName, Analysis, Field, Target};
use crate::model::art_files::why_files_unchecked;
use crate::sync::Task;
use crate::workspace::{Inspection, ProblemCache};

/// Finds a problem in the list.
#[derive(Clone, Copy)]
struct ProblemPosition {
    /// Among all problems.
    in_list: usize,
    /// Among those that are told with that one, if it is one of them.
    in_also: Option<usize>,
}

/// A problem with an object or a section, and the field or key in it that it is about.
struct Attached<F> {
    position: ProblemPosition,
    at: Option<F>,
}

#[derive(Default)]
struct SeverityCounts {
    errors: usize,
    warnings: usize,
    hints: usize,
}

/// Every problem, ready to be looked up while drawing. Each lookup gives the worst first.
#[derive(Default)]
pub(super) struct ProblemIndex {
    /// The worst first.
    pub all: Arc<[Problem]>,
    /// Something that makes the whole game look wrong.
    pub headline: Option<String>,
    /// A sentence if no file can be called missing.
    pub why_files_unchecked: Option<String>,
    /// What the baseline hides, or why it cannot be read.
    pub baseline_note: Option<String>,
    /// For each map, how many of its places have an error or a warning, and the worst of those.
    of_maps: FxHashMap<Arc<Path>, MapTally>,
    /// One for each of `all`.
    targets: Vec<Option<Target>>,
    counts: SeverityCounts,
    of_objects: FxHashMap<AiName, Vec<Attached<Field>>>,
    of_map_triggers: FxHashMap<Arc<str>, Vec<Attached<()>>>,
    of_sections: FxHashMap<Arc<str>, Vec<Attached<Arc<str>>>>,
}

/// What is wrong with one map.
#[derive(Clone, Copy)]
pub(super) struct MapTally {
    pub count: usize,
    pub worst: Severity,
}

/// A key that is missing has no line, so the problem names it.
fn target_of(analysis: &Analysis, problem: &Problem) -> Option<Target> {
    if problem.occasion.is_some() {
        return None;
    }
    let mut target = analysis.target_of(problem.loc?)?;
    if let Some(named) = problem.key.as_deref() {
        match &mut target {
            Target::Section { key: key @ None, .. } => *key = Some(named.into()),
            Target::Ai(_, field @ None) => *field = named.parse().ok().map(Field::Team),
            Target::Section { .. }
            | Target::Ai(..)
            | Target::MapTrigger(_)
            | Target::Waypoint(_) => {}
        }
    }
    Some(target)
}

fn headline(analysis: &Analysis) -> Option<String> {
    if let Some(other) = analysis.game.other_game() {
        return Some(other.message);
    }
    let cause = analysis.game.blind_spot()?;
    Some(format!("{cause} Nothing can be edited until that is repaired; see Problems."))
}

impl ProblemIndex {
    /// Runs every check. A baseline that cannot be read hides nothing.
    pub(super) fn of(
        analysis: &Analysis,
        mut inspection: Inspection,
        coverage: Coverage,
        cache: &ProblemCache,
        task: &Task,
    ) -> ProblemIndex {
        let (found, baseline_note) = match inspection.run(coverage, cache, task) {
            Ok(found) => {
                let note = inspection.baseline.map(|baseline| {
                    format!("{} hidden, since {baseline} has them too", found.known)
                });
                (found, note)
            }
            Err(error) => {
                inspection.baseline = None;
                (
                    inspection.run(coverage, cache, task).unwrap_or_default(),
                    Some(format!("Nothing is hidden. {error}")),
                )
            }
        };
        let all: Arc<[Problem]> = found.problems.into();
        let headline = headline(analysis);
        let why_files_unchecked = why_files_unchecked(&analysis.game, analysis.rules());
        let mut index = ProblemIndex {
            all: all.clone(),
            headline,
            why_files_unchecked,
            baseline_note,
            ..ProblemIndex::default()
        };
        for (in_list, problem) in all.iter().enumerate() {
            match problem.severity {
                Severity::Error => index.counts.errors += 1,
                Severity::Warning => index.counts.warnings += 1,
                Severity::Hint => index.counts.hints += 1,
            }
            for place in problem.with_others().filter(|place| place.severity != Severity::Hint) {
                let map = place
                    .occasion
                    .as_ref()
                    .and_then(|occasion| occasion.map.as_ref())
                    .unwrap_or(&place.path);
                index
                    .of_maps
                    .entry(map.clone())
                    .or_insert(MapTally { count: 0, worst: place.severity })
                    .count += 1;
            }
            let target = target_of(analysis, problem);
            index.targets.push(target.clone());
            index.attach(ProblemPosition { in_list, in_also: None }, target);
            for (in_also, other) in problem.also.iter().enumerate() {
                let position = ProblemPosition { in_list, in_also: Some(in_also) };
                index.attach(position, target_of(analysis, other));
            }
        }
        index
    }

    fn attach(&mut self, position: ProblemPosition, target: Option<Target>) {
        match target {
            Some(Target::Ai(name, field)) => {
                self.of_objects.entry(name).or_default().push(Attached { position, at: field });
            }
            Some(Target::Section { name, key, .. }) => {
                self.of_sections.entry(name).or_default().push(Attached { position, at: key });
            }
            Some(Target::MapTrigger(id)) => {
                self.of_map_triggers.entry(id).or_default().push(Attached { position, at: None });
            }
            Some(Target::Waypoint(_)) | None => {}
        }
    }

    fn problem(&self, position: ProblemPosition) -> &Problem {
        let listed = &self.all[position.in_list];
        match position.in_also {
            Some(in_also) => &listed.also[in_also],
            None => listed,
        }
    }

    fn attached_to_object(&self, name: &AiName) -> &[Attached<Field>] {
        self.of_objects.get(name).map_or(&[], Vec::as_slice)
    }

    fn attached_to_section(&self, name: &str) -> &[Attached<Arc<str>>] {
        self.of_sections.get(name).map_or(&[], Vec::as_slice)
    }

    /// How many problems are exactly that bad.
    pub(super) fn count(&self, severity: Severity) -> usize {
        match severity {
            Severity::Error => self.counts.errors,
            Severity::Warning => self.counts.warnings,
            Severity::Hint => self.counts.hints,
        }
    }

    /// `None` for a map without errors or warnings.
    pub(super) fn of_map(&self, path: &Path) -> Option<MapTally> {
        self.of_maps.get(path).copied()
    }

    /// Where the problem at a position of `all` is shown.
    pub(super) fn target(&self, position: usize) -> Option<&Target> {
        self.targets[position].as_ref()
    }

    /// All problems with an object or any of its fields.
    pub(super) fn of_object<'a>(
        &'a self,
        name: &AiName,
    ) -> impl Iterator<Item = &'a Problem> + use<'a> {
        self.attached_to_object(name).iter().map(|attached| self.problem(attached.position))
    }

    /// The worst problem with one field.
    pub(super) fn of_field(&self, name: &AiName, field: Field) -> Option<&Problem> {
        let mut all = self.attached_to_object(name).iter();
        let attached = all.find(|attached| attached.at == Some(field))?;
        Some(self.problem(attached.position))
    }

    /// The problems with one key, or without a key those with the section as a whole.
    pub(super) fn of_key<'a>(
        &'a self,
        section: &str,
        key: Option<&'a str>,
    ) -> impl Iterator<Item = &'a Problem> + use<'a> {
        let all = self.attached_to_section(section).iter();
        all.filter(move |attached| attached.at.as_deref() == key)
            .map(|attached| self.problem(attached.position))
    }

    /// All problems with the rows of a map trigger, or of its tag.
    pub(super) fn of_map_trigger<'a>(
        &'a self,
        id: &str,
    ) -> impl Iterator<Item = &'a Problem> + use<'a> {
        self.of_map_triggers
            .get(id)
            .into_iter()
            .flatten()
            .map(|attached| self.problem(attached.position))
    }

    /// The mark of a map trigger in a list.
    pub(super) fn mark_of_map_trigger(&self, id: &str) -> Option<Severity> {
        self.mark(self.of_map_triggers.get(id)?)
    }

    /// The mark of an object in a list.
    pub(super) fn mark_of_object(&self, name: &AiName) -> Option<Severity> {
        self.mark(self.attached_to_object(name))
    }

    /// The mark of a section in a list.
    pub(super) fn mark_of_section(&self, name: &str) -> Option<Severity> {
        self.mark(self.attached_to_section(name))
    }

    /// Hints get no mark in a list: there they would drown the rest.
    fn mark<F>(&self, attached: &[Attached<F>]) -> Option<Severity> {
        match self.problem(attached.first()?.position).severity {
            Severity::Hint => None,
            worst @ (Severity::Error | Severity::Warning) => Some(worst),
        }
    }
}
