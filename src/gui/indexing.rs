//! Keeping the index of the whole mod current, off the window's thread.

use std::sync::Arc;

use super::cache::{Job, Revision, Workers};
use super::editing::ModRevision;
use crate::model::game::{MapSource, ModIndex};
use crate::workspace::{Maps, Workspace};

#[derive(Default)]
pub struct Indexing {
    /// The look at the disk that is being waited for, and how many have come before it.
    maps: Maps,
    scans: u64,
    job: Job<(Revision, u64), Arc<ModIndex>>,
    latest: Option<Arc<ModIndex>>,
    open: Revision,
}

impl Indexing {
    /// True when an index has arrived that differs on disk from the one before.
    pub fn update(&mut self, workers: &Workers, workspace: &Workspace, open: Revision) -> bool {
        if !self.maps.is_same_scan(workspace.maps()) {
            self.scans += 1;
        }
        self.maps = workspace.maps().clone();
        self.open = open;
        let (index, _) = self.job.get(workers, (open, self.scans), || {
            let maps = workspace.maps().clone();
            move |_: &_| maps.index()
        });
        let is_new =
            index.map(|index| index.version) != self.latest.as_ref().map(|index| index.version);
        self.latest = index.cloned();
        is_new
    }

    pub fn latest(&self) -> Option<&ModIndex> {
        self.latest.as_deref()
    }

    /// `None` while the disk is being looked at.
    pub fn current_revision(&self) -> Option<ModRevision> {
        // After a panic, asking again gives each caller a failure of its own rather than a wait.
        (self.maps.is_ready() || self.job.has_failed()).then(|| self.revision())
    }

    /// By the last look at the disk that is complete.
    pub fn revision(&self) -> ModRevision {
        ModRevision { open: self.open, index: self.maps.last_version().unwrap_or_default() }
    }
}
