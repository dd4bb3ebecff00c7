//! Who uses an object, over the whole mod. It is worked out in the background.

use std::sync::Arc;

use super::cache::{Job, ModRevision, Workers};
use crate::insight::uses::{Use, uses};
use crate::model::analysis::ObjectName;
use crate::model::game::MapSource;
use crate::model::wording::plural;
use crate::sync::Task;
use crate::workspace::{Snapshot, Workspace};

/// The uses of some objects.
pub(super) struct FoundUses {
    objects: Vec<ObjectName>,
    /// Object by object.
    pub all: Vec<Use>,
    /// How many files they are in.
    files: usize,
    /// How many files could not be looked into.
    pub unreadable: usize,
}

impl FoundUses {
    fn find(snapshot: &Snapshot, objects: Vec<ObjectName>, task: &Task) -> FoundUses {
        let index = snapshot.maps.index();
        let mut all = Vec::new();
        for object in &objects {
            all.extend(uses(&snapshot.analysis, &index, object, task));
        }
        let mut paths: Vec<_> = all.iter().map(|used| &used.path).collect();
        paths.sort();
        paths.dedup();
        let files = paths.len();
        FoundUses { objects, all, files, unreadable: index.unreadable.len() }
    }

    /// "12 uses in 3 files"
    pub(super) fn summary(&self) -> String {
        let known = match self.all.len() {
            0 => "Nothing in the mod or its maps".into(),
            count => format!("{} in {}", plural(count, "use"), plural(self.files, "file")),
        };
        match self.unreadable {
            0 => known,
            count => format!("{known}, apart from {} that cannot be read", plural(count, "file")),
        }
    }
}

/// Looks for the uses of whichever objects it was last asked about.
#[derive(Default)]
pub(super) struct UsesJob {
    job: Job<(ModRevision, Vec<ObjectName>), Arc<FoundUses>>,
}

impl UsesJob {
    /// The answer for an earlier revision stays on show, so that nothing jumps with each edit.
    pub(super) fn get(
        &mut self,
        workers: &Workers,
        workspace: &Workspace,
        revision: ModRevision,
        objects: &[ObjectName],
    ) -> Option<Arc<FoundUses>> {
        let latest = self.job.latest(workers, (revision, objects.to_vec()), || {
            let snapshot = workspace.snapshot();
            let objects = objects.to_vec();
            move |task: &Task| Arc::new(FoundUses::find(&snapshot, objects, task))
        });
        latest.value.filter(|found| found.objects == objects).cloned()
    }
}
