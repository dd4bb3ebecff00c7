//! Edits on their way to the workspace. A quick one is proved within the frame, and one that
//! reaches many maps in the background.

use std::sync::Arc;

use super::cache::{Job, ModRevision, Workers};
use super::widgets::DiffView;
use crate::edit::{Change, Editor, Outcome, Refusal};
use crate::sync::{Progress, Task};
use crate::workspace::Workspace;

/// When a change is shown before it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AskFirst {
    /// If it does more than the user can have expected.
    IfSurprising,
    /// For a fix: also if it does more than its label says.
    UnlessOneLine,
    /// Whatever it does.
    Always,
}

/// A function that works out a change, on any thread and as often as needed.
pub(super) trait MakeChange: Fn(Editor<'_>) -> Outcome + Send + Sync + 'static {}

impl<F: Fn(Editor<'_>) -> Outcome + Send + Sync + 'static> MakeChange for F {}

/// An edit that can be worked out again, on any thread and from any revision.
#[derive(Clone)]
pub(super) struct Recipe {
    make: Arc<dyn MakeChange>,
    /// When its change is shown first.
    pub ask_first: AskFirst,
}

/// A recipe's change, proved and ready to be made.
pub(super) struct PreparedEdit {
    /// For working it out again if a file changes meanwhile.
    pub recipe: Recipe,
    /// What would be written.
    pub change: Change,
    /// There if the change is to be shown first.
    pub diff: Option<DiffView>,
}

/// What comes of working a recipe out.
pub(super) type Preparation = Result<Box<PreparedEdit>, Refusal>;

impl Recipe {
    /// Nothing is worked out yet.
    pub(super) fn new(ask_first: AskFirst, make: impl MakeChange) -> Recipe {
        Recipe { make: Arc::new(make), ask_first }
    }

    /// Works it out on this thread. `None` if that would make the user wait.
    pub(super) fn prepare_at_once(&self, workspace: &Workspace) -> Option<Preparation> {
        let task = Task::hurried();
        let preparation = self.prepare(Editor { task: &task, ..workspace.editor() });
        if task.is_cancelled() { None } else { Some(preparation) }
    }

    fn prepare(&self, editor: Editor<'_>) -> Preparation {
        let change = (self.make)(editor)?;
        let is_shown = match self.ask_first {
            AskFirst::IfSurprising => change.needs_consent(),
            AskFirst::UnlessOneLine => change.needs_consent() || !change.is_one_line(),
            AskFirst::Always => true,
        };
        let diff = if is_shown { Some(DiffView::of(&change)) } else { None };
        Ok(Box::new(PreparedEdit { recipe: self.clone(), change, diff }))
    }
}

/// A recipe that is being worked out in the background.
pub(super) struct SlowEdit {
    recipe: Recipe,
    /// By egui's clock.
    pub started_at: f64,
    job: Job<ModRevision, Preparation>,
}

impl SlowEdit {
    /// The work begins with the first [`Self::poll`].
    pub(super) fn new(recipe: Recipe, started_at: f64) -> SlowEdit {
        SlowEdit { recipe, started_at, job: Job::default() }
    }

    /// The result, once there is one. It begins again if the mod changes meanwhile.
    pub(super) fn poll(
        &mut self,
        workers: &Workers,
        workspace: &Workspace,
        revision: ModRevision,
    ) -> Option<Preparation> {
        self.job.current(workers, revision, || {
            let recipe = self.recipe.clone();
            let snapshot = workspace.snapshot();
            move |task: &Task| recipe.prepare(Editor { task, ..snapshot.editor() })
        })?;
        self.job.take()
    }

    /// Whether the work panicked.
    pub(super) fn has_failed(&self) -> bool {
        self.job.has_failed()
    }

    /// How far the proof has come.
    pub(super) fn progress(&self) -> Progress {
        self.job.progress()
    }
}
