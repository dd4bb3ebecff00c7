//! The two sides that the pages share. They are loaded and compared in the background.

use std::sync::Arc;

use crate::gui::cache::{Job, Latest, ModRevision};
use crate::gui::context::Cx;
use crate::gui::theme::Series;
use crate::insight::compare::{Comparison, SideChoice};
use crate::model::analysis::Analysis;
use crate::sync::Task;
use crate::workspace::{self, EditionCache};

/// All that a comparison depends on.
#[derive(Clone, PartialEq)]
pub(super) struct ComparisonKey {
    revision: ModRevision,
    choices: [SideChoice; 2],
    /// How often other folders and revisions have been read anew.
    readings: u64,
}

/// Both sides, loaded and compared.
pub(super) struct Compared {
    /// For whatever is worked out from it.
    pub key: ComparisonKey,
    /// How they differ.
    pub comparison: Arc<Comparison>,
}

impl Compared {
    /// One side's game.
    pub(super) fn analysis(&self, side: Series) -> &Analysis {
        side.of(&self.comparison.sides)
    }

    /// The side that has the scenario of the top bar, or else the second.
    pub(super) fn current_side(&self, cx: &Cx<'_>) -> Series {
        let is_current = |side| self.analysis(side).scenario == cx.analysis.scenario;
        if is_current(Series::First) && !is_current(Series::Second) {
            Series::First
        } else {
            Series::Second
        }
    }

    /// One side's name.
    pub(super) fn label(&self, side: Series) -> &str {
        side.of(&self.comparison.labels).as_str()
    }
}

/// Keeps a comparison current.
#[derive(Default)]
pub(super) struct ComparisonJob {
    job: Job<ComparisonKey, workspace::Result<Compared>>,
    cache: EditionCache,
    readings: u64,
}

impl ComparisonJob {
    /// Other folders and revisions are not watched.
    pub(super) fn read_again(&mut self) {
        self.cache = EditionCache::default();
        self.readings += 1;
    }

    /// The last comparison stays on show until the next is ready.
    pub(super) fn latest(
        &mut self,
        cx: &Cx<'_>,
        choices: [SideChoice; 2],
    ) -> Latest<'_, workspace::Result<Compared>> {
        let key = ComparisonKey { revision: cx.mod_revision, choices, readings: self.readings };
        self.job.latest(cx.workers, key.clone(), || {
            let editions = cx.workspace.editions();
            let cache = self.cache.clone();
            move |_: &Task| {
                let comparison = Arc::new(editions.compare(&key.choices, &cache)?);
                Ok(Compared { key, comparison })
            }
        })
    }
}
