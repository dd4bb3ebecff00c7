//! Checking an open mod, less what it silences and what its baseline has too.

use std::sync::Arc;

use parking_lot::Mutex;

use super::{EditionCache, Editions, Error, OpenOptions, Result, Workspace, git};
use crate::edit::Editor;
use crate::insight::check::{
    CheckCache, Coverage, KnownProblems, Problem, Silenced, find_problems, presented,
};
use crate::insight::compare::{Contrast, Edition, SideChoice};
use crate::model::game::ScenarioChoice;
use crate::sync::Task;

/// What is kept from one check to the next. Clones share it.
#[derive(Clone, Default)]
pub struct ProblemCache {
    own: Arc<CheckCache>,
    editions: EditionCache,
    baseline: Arc<Mutex<Option<CheckedBaseline>>>,
}

struct CheckedBaseline {
    side: SideChoice,
    coverage: Coverage,
    known: Arc<KnownProblems>,
}

/// What a check has come to.
#[derive(Default)]
pub struct FoundProblems {
    /// One for each cause, the worst first.
    pub problems: Vec<Problem>,
    /// How many more are left out because the baseline has them too.
    pub known: usize,
}

/// All that it takes to check a mod, on any thread.
pub struct Inspection {
    editions: Editions,
    choice: ScenarioChoice,
    silenced: Silenced,
    /// The version whose problems are left out.
    pub baseline: Option<Edition>,
}

impl Workspace {
    /// The version that `rulestack.ini` names as the baseline.
    pub fn baseline(&self) -> Option<Edition> {
        let settings = self.settings();
        let folder = settings
            .baseline
            .as_ref()
            .map(|path| Edition::Folder(self.root().join(path.replace('\\', "/"))));
        folder.or_else(|| settings.baseline_revision.clone().map(Edition::Revision))
    }

    /// Names a folder or a revision as the baseline. One that cannot be found is refused, since it
    /// would make every check of the mod fail.
    pub fn set_baseline(&mut self, baseline: Option<Edition>) -> Result<()> {
        let (mut folder, mut revision) = (None, None);
        match baseline {
            Some(Edition::Folder(path)) => {
                Workspace::open(
                    &self.root().join(&path),
                    OpenOptions::default(),
                    self.store.clone(),
                )?;
                folder = Some(self.relative_path(&path)?);
            }
            Some(Edition::Revision(name)) => {
                git::commit_of(self.root(), &name)?;
                revision = Some(name);
            }
            Some(Edition::Edited | Edition::Saved) | None => {}
        }
        self.change_settings(|settings| {
            settings.baseline = folder;
            settings.baseline_revision = revision;
        })
    }

    /// Of the mod as it is now.
    pub fn inspection(&self) -> Inspection {
        Inspection {
            editions: self.editions(),
            choice: self.choice,
            silenced: self.settings().silenced.clone(),
            baseline: self.baseline(),
        }
    }
}

impl Inspection {
    /// It fails only if the baseline cannot be read.
    pub fn run(
        &self,
        coverage: Coverage,
        cache: &ProblemCache,
        task: &Task,
    ) -> Result<FoundProblems> {
        let known = match &self.baseline {
            Some(edition) => Some(self.problems_of(edition, coverage, cache)?),
            None => None,
        };
        let editor = Editor { task, ..self.editions.edited.editor() };
        let mut problems = find_problems(editor, self.choice, coverage, &cache.own);
        let mut hidden = Vec::new();
        if let Some(known) = known {
            (hidden, problems) = problems.into_iter().partition(|problem| known.has(problem));
        }
        Ok(FoundProblems {
            known: presented(hidden, &self.silenced).len(),
            problems: presented(problems, &self.silenced),
        })
    }

    fn problems_of(
        &self,
        edition: &Edition,
        coverage: Coverage,
        cache: &ProblemCache,
    ) -> Result<Arc<KnownProblems>> {
        let [side, _] = Contrast::Edition(edition.clone()).sides(&self.editions.edited.analysis);
        if let Some(checked) = &*cache.baseline.lock()
            && checked.side == side
            && checked.coverage == coverage
        {
            return Ok(checked.known.clone());
        }

        let open =
            self.editions.open(edition, coverage.maps || side.map.is_some(), &cache.editions)?;
        let files = open.files.editor();
        // The open map may well be new.
        let analysis = side
            .load(files)
            .or_else(|_| SideChoice { map: None, ..side.clone() }.load(files))
            .map_err(Error)?;
        let problems = find_problems(
            Editor { analysis: &analysis, ..files },
            self.choice,
            coverage,
            &CheckCache::default(),
        );
        let known = Arc::new(KnownProblems::of(&problems));
        *cache.baseline.lock() = Some(CheckedBaseline { side, coverage, known: known.clone() });
        Ok(known)
    }
}
