//! What is left to do once each buffer has merged its own file: the user's decisions, and the proof
//! that the files still mean together what each side meant.

use std::sync::Arc;

use super::{Error, Result, Snapshot, Workspace, system};
use crate::edit::{Conflict, Keep};
use crate::model::game::{EditedLayers, MapSource};

/// The refusal of whatever would change a buffer while conflicts are open.
pub(super) fn undecided_conflicts() -> Error {
    Error("Choose between the conflicting values first.".into())
}

impl Workspace {
    /// What both we and another program changed, each with its file's name. Nothing is saved until
    /// they are decided.
    pub fn conflicts(&self) -> impl Iterator<Item = (&str, &Conflict)> {
        self.buffers.values().flat_map(|buffer| {
            let name = buffer.layer.name.as_str();
            buffer.conflicts().iter().map(move |conflict| (name, conflict))
        })
    }

    pub(super) fn has_conflicts(&self) -> bool {
        self.conflicts().next().is_some()
    }

    /// Takes one decision for each of [`Self::conflicts`], in order.
    pub fn decide(&mut self, decisions: &[Keep]) -> Result<()> {
        let mut decisions = decisions.iter().copied();
        for buffer in self.buffers.values_mut() {
            buffer.decide(&mut decisions);
        }
        self.refresh();
        self.follow_merge()
    }

    /// Why unsaved edits have not been merged with a file that changed under them.
    pub fn waiting_merge(&self) -> Option<String> {
        self.buffers.values().find_map(|buffer| buffer.unmergeable.as_ref()?.damage())
    }

    /// What our edits and an outside change do together that neither does alone.
    /// Nothing is saved until the user has accepted it.
    pub fn merge_caveats(&self) -> &[String] {
        &self.merge_caveats
    }

    /// Whether a merge waits for the user's word.
    pub fn has_questions(&self) -> bool {
        self.has_conflicts() || !self.merge_caveats.is_empty()
    }

    /// Agrees to the [`Self::merge_caveats`], so that the merge can be saved.
    pub fn accept_merge(&mut self) {
        self.merge_caveats.clear();
    }

    /// Keeps our side of a merge for its proof. Several merges in a row are proved as one.
    pub(super) fn note_merge(&mut self, ours: Snapshot) {
        if self.before_merge.is_none() {
            self.before_merge = Some(ours);
        }
    }

    /// The game as it would be without the unsaved edits.
    pub(super) fn on_disk(&self) -> Snapshot {
        let mut saved = EditedLayers::default();
        for buffer in self.dirty_buffers() {
            if self.analysis.game.is_open(&buffer.layer) {
                saved.insert(Arc::new(buffer.layer.with_text(buffer.on_disk.clone())));
            }
        }
        let mut game = saved.game(&self.analysis.game);
        // The open map may be based on one that is closed, and edited too.
        if let Some(open) = game.map_files()
            && !open.map.bases().is_empty()
            && let Some(indexed) = self.maps.on_disk().get(&open.map.path)
        {
            game = game.with_map(Some(&indexed.files));
        }
        let analysis = Arc::new(self.analysis.next(game, self.analysis.scenario));
        Snapshot { analysis, maps: self.maps.with_edits(EditedLayers::default()) }
    }

    /// Whether some file is undecided, damaged or still being written.
    fn is_unsettled(&self) -> bool {
        self.has_conflicts()
            || self.waiting_merge().is_some()
            || self.analysis.game.blind_spot().is_some()
            || self.files_in_use().any(system::is_being_written)
    }

    /// Proves the merged game against both sides, once every file is decided, whole and at rest.
    pub(super) fn follow_merge(&mut self) -> Result<()> {
        if !self.is_dirty() {
            self.before_merge = None;
            self.merge_caveats.clear();
        }
        if self.before_merge.is_none() || self.is_unsettled() {
            return Ok(());
        }
        let Some(ours) = self.before_merge.take() else { return Ok(()) };
        let theirs = self.on_disk();
        if theirs.analysis.game.blind_spot().is_some() {
            // Our edit is the repair of that file, and has no earlier meaning to keep.
            return Ok(());
        }
        if ours.maps.is_ready() {
            self.maps.read_now();
        }
        match self.editor().follow_merge(theirs.editor(), ours.editor()) {
            Ok(change) => {
                self.merge_caveats.clone_from(&change.caveats);
                self.apply(&change)
            }
            Err(refusal) => {
                self.merge_caveats = vec![refusal.to_string()];
                Ok(())
            }
        }
    }
}
