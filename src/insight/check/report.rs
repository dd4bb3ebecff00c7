//! Problems as they are gathered, and what has been explained already.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::problem::sort_without_repeats;
use super::{Check, Problem, QuotedLine, Severity};
use crate::engine::likely_meant;
use crate::format::ini::{CaselessMap, LineNumber};
use crate::model::ai::Head;
use crate::model::analysis::{Analysis, Stack};
use crate::model::game::{Layer, LayerId, LayerList, LayerSet, Loc};
use crate::model::rules::{Object, ObjectId, Setting};

/// Once this many names have been compared, problems come without a suggestion, so that checking
/// takes no more than linear time.
const COMPARISONS: usize = 1_000_000;

/// What one run of the checks has come to.
#[derive(Default)]
pub(super) struct Findings {
    /// The worst first, and within a severity by check and line.
    pub problems: Vec<Arc<Problem>>,
    explained_names: CaselessMap<()>,
}

/// What every check is given: the mod to look at, and the place to tell what it finds.
///
/// The methods that tell of a problem return it, for the check to add a fix or other details.
pub(super) struct Report<'a> {
    pub analysis: &'a Analysis,
    /// The files to look through, where the rest has been checked without them.
    additions: Option<LayerList>,
    /// Nothing more can usefully be said.
    pub is_hopeless: bool,
    /// A rules file that others lean on is unreadable, so unknown names prove nothing.
    pub lacks_rules: bool,
    /// The same for the AI files.
    pub lacks_ai: bool,
    /// The same for the art.
    pub lacks_art: bool,
    /// The weapons whose crash has been told already.
    pub crashing_weapons: FxHashSet<ObjectId>,
    problems: Vec<Arc<Problem>>,
    /// Holds a problem that is left out, so that its check can add details all the same.
    symptom: Option<Problem>,
    explained_lines: FxHashSet<Loc>,
    /// IDs and keys that are missing or blank for a reason that has been reported.
    explained_names: CaselessMap<()>,
    /// Those that the check of the other files has explained.
    inherited_names: Option<&'a CaselessMap<()>>,
    comparisons_left: usize,
}

impl<'a> Report<'a> {
    pub(super) fn new(analysis: &'a Analysis) -> Self {
        Report {
            analysis,
            additions: None,
            is_hopeless: false,
            lacks_rules: false,
            lacks_ai: false,
            lacks_art: false,

            crashing_weapons: FxHashSet::default(),
            problems: Vec::new(),
            symptom: None,
            explained_lines: FxHashSet::default(),
            explained_names: CaselessMap::default(),
            inherited_names: None,
            comparisons_left: COMPARISONS,
        }
    }

    /// For what some layers add to a game whose own check came to `base`.
    pub(super) fn of_additions(
        analysis: &'a Analysis,
        layers: LayerList,
        base: &'a Findings,
    ) -> Self {
        Report {
            additions: Some(layers),
            inherited_names: Some(&base.explained_names),
            ..Report::new(analysis)
        }
    }

    pub(super) fn finish(mut self) -> Findings {
        sort_without_repeats(&mut self.problems);
        Findings { problems: self.problems, explained_names: self.explained_names }
    }

    pub(super) fn is_for_additions(&self) -> bool {
        self.additions.is_some()
    }

    /// Whether a layer's lines are to be judged.
    pub(super) fn looks_at(&self, layer: LayerId) -> bool {
        self.additions.as_ref().is_none_or(|layers| layers.contains(layer))
    }

    /// Whether any line that makes an AI object is.
    pub(super) fn looks_at_object(&self, head: &Head) -> bool {
        self.looks_at(head.created.layer)
            || head.listed.iter().chain(&head.read).any(|loc| self.looks_at(loc.layer))
    }

    /// The layers of `set` that this scenario reads.
    pub(super) fn all_layers(
        &self,
        set: LayerSet,
    ) -> impl Iterator<Item = &'a Arc<Layer>> + Clone + use<'a> {
        self.analysis.game.layers(set & self.analysis.scenario.layers())
    }

    /// Those of them to look through.
    pub(super) fn layers(
        &self,
        set: LayerSet,
    ) -> impl Iterator<Item = &'a Arc<Layer>> + Clone + use<'a> {
        let additions = self.additions.clone();
        self.all_layers(set)
            .filter(move |layer| additions.as_ref().is_none_or(|layers| layers.contains(layer.id)))
    }

    /// The types and global sections to look at.
    pub(super) fn objects(&self) -> Vec<&'a Object> {
        let rules = self.analysis.rules();
        if !self.is_for_additions() {
            return rules.objects().collect();
        }
        let mut objects = rules.own_objects();
        objects.retain(|object| {
            let is_created_here = object
                .created_in()
                .is_some_and(|layer| self.looks_at(layer) || LayerSet::ART.contains(layer));
            is_created_here
                || object
                    .read_in
                    .iter()
                    .chain(object.log().iter().map(Setting::layer))
                    .any(|layer| self.looks_at(layer))
        });
        objects
    }

    /// The header of the first section that was read for a type.
    pub(super) fn header_of(&self, object: &Object) -> Option<Loc> {
        let layer = self.analysis.game.layer(object.read_in.first()?)?;
        Some(layer.loc(layer.document.section(&object.id)?.header_line()))
    }

    /// The value on a line, which is empty if there is none.
    pub(super) fn text_at(&self, loc: Loc) -> &'a str {
        self.analysis.game.entry(loc).map_or("", |entry| entry.value)
    }

    /// Tells of a problem with a file as a whole.
    pub(super) fn of_file(
        &mut self,
        check: &'static Check,
        path: &Arc<Path>,
        message: String,
    ) -> &mut Problem {
        self.keep(Problem::of_file(check, path.clone(), message))
    }

    fn keep(&mut self, problem: Problem) -> &mut Problem {
        Arc::make_mut(self.problems.push_mut(Arc::new(problem)))
    }

    /// Tells of a problem with a line. On one that is explained already, only an error is kept.
    pub(super) fn at(&mut self, check: &'static Check, loc: Loc, message: String) -> &mut Problem {
        let is_explained = self.explained_lines.contains(&loc);
        let problem = self.problem_at(check, loc, message);
        self.keep_unless_symptom(problem, is_explained)
    }

    /// As [`Self::at`], for a problem that accounts for whatever else is wrong with its line.
    pub(super) fn cause_at(
        &mut self,
        check: &'static Check,
        loc: Loc,
        message: String,
    ) -> &mut Problem {
        let was_explained = !self.explained_lines.insert(loc);
        let problem = self.problem_at(check, loc, message);
        self.keep_unless_symptom(problem, was_explained)
    }

    fn problem_at(&self, check: &'static Check, loc: Loc, message: String) -> Problem {
        let game = &self.analysis.game;
        let place = game.place(loc);
        let path = match &place {
            Some(place) => place.path.clone(),
            None => Path::new("").into(),
        };
        let section = game.layer(loc.layer).and_then(|layer| layer.document.section_at(loc.line));
        let mut problem = Problem::of_file(check, path, message);
        problem.loc = Some(loc);
        problem.line = place.as_ref().map(QuotedLine::of);
        problem.section = section.map(|section| section.name().into());
        problem.key = game.entry(loc).map(|entry| entry.key.into());
        problem
    }

    fn keep_unless_symptom(&mut self, problem: Problem, is_explained: bool) -> &mut Problem {
        if is_explained && problem.severity != Severity::Error {
            self.symptom.insert(problem)
        } else {
            self.keep(problem)
        }
    }

    /// Drops what some checks have said of a line, to make way for a worse consequence of the same
    /// mistake. Returns the last such problem, whose fix can be handed on.
    pub(super) fn withdraw(
        &mut self,
        loc: Loc,
        is_same_mistake: impl Fn(&Problem) -> bool,
    ) -> Option<Problem> {
        if !self.afford_search(self.problems.len()) {
            return None;
        }
        let withdrawn = self.problems.extract_if(.., |problem| {
            problem.loc == Some(loc)
                && problem.severity != Severity::Error
                && is_same_mistake(problem)
        });
        withdrawn.last().map(Arc::unwrap_or_clone)
    }

    /// Notes that a file which the others of its stack lean on cannot be read.
    pub(super) fn mark_as_lacking(&mut self, stack: Stack) {
        match stack {
            Stack::Rules => self.lacks_rules = true,
            Stack::Ai => self.lacks_ai = true,
            Stack::Art => self.lacks_art = true,
            Stack::Sounds | Stack::Music => {}
        }
    }

    /// Leaves out what later checks say of a line, unless it is an error.
    pub(super) fn explain_line(&mut self, loc: Loc) {
        self.explained_lines.insert(loc);
    }

    /// The same for all lines of a layer from `first` on.
    pub(super) fn explain_lines_from(&mut self, layer: &Layer, first: LineNumber) {
        for line in first..=layer.document.line_count() + 1 {
            self.explain_line(layer.loc(line));
        }
    }

    /// For an ID that is missing or blank for a reason that has been reported. A later check has
    /// to ask with [`Self::is_name_explained`].
    pub(super) fn explain_name(&mut self, name: &str) {
        self.explained_names.get_or_insert(name, ());
    }

    pub(super) fn is_name_explained(&self, name: &str) -> bool {
        self.explained_names.contains(name)
            || self.inherited_names.is_some_and(|names| names.contains(name))
    }

    /// For a key that is missing because a line that was meant to be it has been reported. A
    /// later check has to ask with [`Self::is_key_explained`].
    pub(super) fn explain_key(&mut self, section: &str, key: &str) {
        self.explain_name(&name_of_key(section, key));
    }

    pub(super) fn is_key_explained(&self, section: &str, key: &str) -> bool {
        self.is_name_explained(&name_of_key(section, key))
    }

    /// Pays for a search for a problem's details. Returns whether it was still affordable.
    pub(super) fn afford_search(&mut self, comparisons: usize) -> bool {
        let is_affordable = self.comparisons_left >= comparisons;
        self.comparisons_left = self.comparisons_left.saturating_sub(comparisons);
        is_affordable
    }

    /// What a name that finds nothing was probably meant to be, while searches are affordable.
    pub(super) fn guess<'c>(
        &mut self,
        text: &str,
        candidates: impl Iterator<Item = &'c str>,
    ) -> Option<&'c str> {
        let (_, at_most) = candidates.size_hint();
        let comparisons = at_most.unwrap_or(self.analysis.rules().objects().len());
        if !self.afford_search(comparisons) {
            return None;
        }
        likely_meant(text, candidates)
    }
}

/// No section's name holds a closing bracket, so this is never mistaken for one.
fn name_of_key(section: &str, key: &str) -> String {
    format!("{section}]{key}")
}
