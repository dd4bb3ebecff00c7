//! The problems of the whole mod, which are looked for while a view shows them.

use std::sync::Arc;

use super::cache::{Job, ModRevision, Workers};
use super::problem_index::ProblemIndex;
use crate::insight::check::Coverage;
use crate::model::game::MapSource;
use crate::sync::{Progress, Task};
use crate::workspace::{ProblemCache, Workspace};

/// The latest problems of every scenario and map, and the work on the next.
#[derive(Default)]
pub(super) struct ModProblemsJob {
    job: Job<ModRevision, Arc<ProblemIndex>>,
    cache: ProblemCache,
}

/// What there is to show so far.
pub(super) struct ModProblems {
    /// `None` until the mod has been checked once.
    pub index: Option<Arc<ProblemIndex>>,
    /// Whether they are of the files as they are now.
    pub is_current: bool,
    /// How many maps have been checked.
    pub progress: Progress,
}

impl ModProblemsJob {
    /// Starts the work for a revision if it is needed.
    pub(super) fn get(
        &mut self,
        workers: &Workers,
        workspace: &Workspace,
        revision: ModRevision,
    ) -> ModProblems {
        let latest = self.job.latest(workers, revision, || {
            let analysis = workspace.analysis().clone();
            let inspection = workspace.inspection();
            let maps = workspace.maps().clone();
            let cache = self.cache.clone();
            move |task: &Task| {
                maps.index();
                // On threads of its own, so that the proof of an edit never queues behind it.
                let check = || {
                    Arc::new(ProblemIndex::of(
                        &analysis,
                        inspection,
                        Coverage::WHOLE_MOD,
                        &cache,
                        task,
                    ))
                };
                match rayon::ThreadPoolBuilder::new().build() {
                    Ok(pool) => pool.install(check),
                    Err(_) => check(),
                }
            }
        });
        ModProblems {
            index: latest.value.cloned(),
            is_current: latest.is_current,
            progress: self.job.progress(),
        }
    }
}
