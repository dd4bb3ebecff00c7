//! Everything that belongs to the open game and goes with it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use super::indexing::Indexing;
use super::shifts::OutsideShifts;
use crate::gui::cache::{Job, Memo, Revision, Workers};
use crate::gui::context::{OutsideChanges, Request};
use crate::gui::editing::SlowEdit;
use crate::gui::mod_problems_job::ModProblemsJob;
use crate::gui::navigation::Navigation;
use crate::gui::picture_job::PictureJob;
use crate::gui::portraits::Portraits;
use crate::gui::problem_index::ProblemIndex;
use crate::gui::uses_job::UsesJob;
use crate::gui::views::Views;
use crate::model::analysis::Analysis;
use crate::workspace::{ProblemCache, Workspace};

/// One game's time in the window.
pub(super) struct Session {
    /// The game with its edits.
    pub workspace: Workspace,
    /// Where the user is in it.
    pub navigation: Navigation,
    /// What each view remembers.
    pub views: Views,
    /// What the last reload brought.
    pub outside_changes: OutsideChanges,
    /// Whether the user has left the questions of a merge for later.
    pub is_merge_put_off: bool,
    /// The closed maps.
    pub index: Indexing,
    /// Positions that reloads have shifted.
    pub shifts: OutsideShifts,
    /// In the order in which they were asked for.
    pub slow_edits: VecDeque<SlowEdit>,
    /// Requests that wait until those are made.
    pub after_slow_edits: Vec<Request>,
    /// The checks, which run in the background.
    pub problems: Job<Revision, ProblemIndex>,
    /// What they keep of the baseline.
    pub problem_cache: ProblemCache,
    /// Those of the whole mod.
    pub mod_problems: RefCell<ModProblemsJob>,
    /// The uses of the object on show.
    pub uses: RefCell<UsesJob>,
    /// The picture of the open map.
    pub picture: RefCell<PictureJob>,
    /// The pictures of the types in sight.
    pub portraits: Portraits,
    /// By the revision and the app's count of activity, since saving makes no new revision.
    pub is_dirty: Memo<(Revision, u64), bool>,
    /// Counts the analyses that the workspace has had.
    pub revision: Revision,
    /// The one that `revision` stands for.
    counted_analysis: Arc<Analysis>,
}

impl Session {
    /// Nothing is selected or worked out yet.
    pub(super) fn new(workspace: Workspace) -> Session {
        Session {
            counted_analysis: workspace.analysis().clone(),
            revision: Revision::default(),
            workspace,
            navigation: Navigation::default(),
            views: Views::default(),
            outside_changes: OutsideChanges::default(),
            is_merge_put_off: false,
            index: Indexing::default(),
            shifts: OutsideShifts::default(),
            slow_edits: VecDeque::new(),
            after_slow_edits: Vec::new(),
            problems: Job::default(),
            problem_cache: ProblemCache::default(),
            mod_problems: RefCell::default(),
            uses: RefCell::default(),
            picture: RefCell::default(),
            portraits: Portraits::default(),
            is_dirty: Memo::default(),
        }
    }

    /// Whether a merge's questions lie over the views.
    pub(super) fn is_asking_about_merge(&self) -> bool {
        self.workspace.has_questions() && !self.is_merge_put_off
    }

    /// Makes the revision, the index and the shifts follow the workspace.
    pub(super) fn catch_up(&mut self, workers: &Workers) {
        let analysis = self.workspace.analysis();
        if !Arc::ptr_eq(&self.counted_analysis, analysis) {
            self.counted_analysis = analysis.clone();
            self.revision = self.revision.next();
        }
        if !self.workspace.has_questions() {
            self.is_merge_put_off = false;
        }
        self.index.update(workers, &self.workspace, self.revision);
        if let Some(revision) = self.index.current_revision() {
            self.shifts.update(workers, &self.workspace, revision);
        }
    }
}
