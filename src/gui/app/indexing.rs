//! Keeping the index of the whole mod current, off the window's thread.

use std::sync::Arc;

use crate::gui::cache::{Job, ModRevision, Revision, Workers};
use crate::model::game::{IndexVersion, MapSource, ModIndex};
use crate::sync::Task;
use crate::workspace::{Maps, Workspace};

/// The latest index, and the work on the next.
#[derive(Default)]
pub(super) struct Indexing {
    /// The look at the disk that is being waited for.
    maps: Maps,
    /// How many looks have come before it.
    scans: u64,
    job: Job<(Revision, u64), Arc<ModIndex>>,
    latest: Option<Arc<ModIndex>>,
    open: Revision,
}

impl Indexing {
    /// Follows the workspace, whose open game is at revision `open`.
    pub(super) fn update(&mut self, workers: &Workers, workspace: &Workspace, open: Revision) {
        if !self.maps.is_same_scan(workspace.maps()) {
            self.scans += 1;
        }
        self.maps = workspace.maps().clone();
        self.open = open;
        let index = self.job.latest(workers, (open, self.scans), || {
            let maps = workspace.maps().clone();
            move |_: &Task| maps.index()
        });
        self.latest = index.value.cloned();
    }

    /// `None` until the maps have been read once.
    pub(super) fn latest(&self) -> Option<&ModIndex> {
        self.latest.as_deref()
    }

    /// Changes when an index arrives that differs on disk from the one before.
    pub(super) fn latest_version(&self) -> Option<IndexVersion> {
        self.latest().map(|index| index.version)
    }

    /// `None` while the disk is being looked at.
    pub(super) fn current_revision(&self) -> Option<ModRevision> {
        // After a panic, asking again gives each caller a failure of its own rather than a wait.
        if self.maps.is_ready() || self.job.has_failed() { Some(self.revision()) } else { None }
    }

    /// By the last look at the disk that is complete.
    pub(super) fn revision(&self) -> ModRevision {
        ModRevision { open: self.open, index: self.maps.last_version().unwrap_or_default() }
    }
}
