//! Edits on their way to the workspace. A quick one is proved within the frame, and one that
//! reaches many maps in the background.

use std::sync::Arc;

use super::cache::{Job, Revision, Workers};
use super::widgets::DiffView;
use crate::edit::{Change, Editor, Outcome, Refusal};
use crate::model::game::IndexVersion;
use crate::workspace::Workspace;

/// Changes whenever any file of the mod does, open or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ModRevision {
    pub open: Revision,
    pub index: IndexVersion,
}

/// When a change is shown before it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preview {
    /// If it does more than the user can have expected.
    IfSurprising,
    /// For a fix: also if it does more than its label says.
    UnlessOneLine,
    Always,
}

type MakeChange = dyn Fn(Editor<'_>) -> Outcome + Send + Sync;

/// An edit that can be worked out again, on any thread and from any revision.
#[derive(Clone)]
pub struct Plan {
    pub make: Arc<MakeChange>,
    pub preview: Preview,
}

/// A plan's change, with its diff if it is to be shown first.
pub struct Prepared {
    pub plan: Plan,
    pub change: Change,
    pub diff: Option<DiffView>,
}

impl Plan {
    pub fn new(
        preview: Preview,
        make: impl Fn(Editor<'_>) -> Outcome + Send + Sync + 'static,
    ) -> Plan {
        Plan { make: Arc::new(make), preview }
    }

    pub fn prepare(&self, editor: Editor<'_>) -> Result<Box<Prepared>, Refusal> {
        let change = (self.make)(editor)?;
        let is_shown = match self.preview {
            Preview::IfSurprising => change.needs_consent(),
            Preview::UnlessOneLine => change.needs_consent() || !change.is_one_line(),
            Preview::Always => true,
        };
        let diff = is_shown.then(|| DiffView::of(&change));
        Ok(Box::new(Prepared { plan: self.clone(), change, diff }))
    }
}

/// A plan that is being worked out in the background.
pub struct SlowEdit {
    plan: Plan,
    /// By egui's clock.
    pub started_at: f64,
    job: Job<ModRevision, Result<Box<Prepared>, Refusal>>,
}

impl SlowEdit {
    pub fn new(plan: Plan, started_at: f64) -> SlowEdit {
        SlowEdit { plan, started_at, job: Job::default() }
    }

    /// It begins again if the mod changes meanwhile.
    pub fn poll(
        &mut self,
        workers: &Workers,
        workspace: &Workspace,
        revision: ModRevision,
    ) -> Option<Result<Box<Prepared>, Refusal>> {
        let plan = &self.plan;
        self.job.current(workers, revision, || {
            let (plan, snapshot) = (plan.clone(), workspace.snapshot());
            move |task: &_| plan.prepare(Editor { task, ..snapshot.editor() })
        })?;
        self.job.take()
    }

    pub fn has_failed(&self) -> bool {
        self.job.has_failed()
    }

    pub fn progress(&self) -> (usize, usize) {
        self.job.progress()
    }
}
