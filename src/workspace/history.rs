//! Undo and redo, over any number of files and across outside changes.

use std::collections::BTreeMap;

use super::buffer::Buffer;
use super::maps::Terrain;
use super::merge::undecided_conflicts;
use super::patch::{Applied, Patch};
use super::{Error, Result, Snapshot, Workspace};
use crate::edit::{Change, Keep};
use crate::model::game::FileId;
use crate::sync::for_each_file;

/// The patches that take the workspace one step away from where it is.
pub(super) struct HistoryStep {
    label: String,
    patches: Vec<Patch>,
    /// Whether another program has changed the mod since the step was proved.
    is_outdated: bool,
}

impl HistoryStep {
    pub(super) fn new(label: String, patches: Vec<Patch>) -> HistoryStep {
        HistoryStep { label, patches, is_outdated: false }
    }

    fn reversed(self) -> HistoryStep {
        let patches = self.patches.into_iter().map(Patch::reversed).collect();
        HistoryStep { patches, ..self }
    }
}

/// Which way to go through the history.
#[derive(Clone, Copy)]
enum Travel {
    Undo,
    Redo,
}

impl Travel {
    fn opposite(self) -> Travel {
        match self {
            Travel::Undo => Travel::Redo,
            Travel::Redo => Travel::Undo,
        }
    }
}

/// The steps back and the steps forward. In each list, the next one to take is last.
#[derive(Default)]
pub(super) struct History {
    undo: Vec<HistoryStep>,
    redo: Vec<HistoryStep>,
    /// The mod before the first outside change that outdated a step.
    before_outside_changes: Option<Snapshot>,
}

impl History {
    fn steps(&mut self, travel: Travel) -> &mut Vec<HistoryStep> {
        match travel {
            Travel::Undo => &mut self.undo,
            Travel::Redo => &mut self.redo,
        }
    }

    /// Whether an outside change would outdate any step.
    pub(super) fn has_current_steps(&self) -> bool {
        self.undo.iter().chain(&self.redo).any(|step| !step.is_outdated)
    }

    /// Marks every step as one that has to be proved again when it is taken.
    pub(super) fn note_outside_change(&mut self, before: &Snapshot) {
        if self.undo.is_empty() && self.redo.is_empty() {
            return;
        }
        for step in self.undo.iter_mut().chain(&mut self.redo) {
            step.is_outdated = true;
        }
        if self.before_outside_changes.is_none() {
            self.before_outside_changes = Some(before.clone());
        }
    }

    /// Makes a change that has been applied the next thing to undo.
    pub(super) fn record(&mut self, change: &Change) {
        let patches = for_each_file(change.files.iter().collect(), Patch::of_change);
        self.push(HistoryStep::new(change.label.clone(), patches));
    }

    /// Makes a step that has been taken the next thing to undo.
    pub(super) fn push(&mut self, taken: HistoryStep) {
        if !taken.patches.is_empty() {
            self.undo.push(taken.reversed());
            self.redo.clear();
        }
    }
}

impl Workspace {
    /// What [`Self::undo`] would take back.
    pub fn undo_label(&self) -> Option<&str> {
        self.history.undo.last().map(|step| step.label.as_str())
    }

    /// What [`Self::redo`] would make again.
    pub fn redo_label(&self) -> Option<&str> {
        self.history.redo.last().map(|step| step.label.as_str())
    }

    /// Takes the last change back in the buffers, even if it has been saved.
    pub fn undo(&mut self) -> Result<()> {
        self.travel(Travel::Undo)
    }

    /// Makes the change again that was last undone.
    pub fn redo(&mut self) -> Result<()> {
        self.travel(Travel::Redo)
    }

    fn travel(&mut self, travel: Travel) -> Result<()> {
        let Some(step) = self.history.steps(travel).pop() else { return Ok(()) };
        // An outside change is never reverted unasked, so conflicts go its way at first.
        if let Err(error) = self.take_step(&step, Keep::Theirs) {
            self.history.steps(travel).push(step);
            return Err(error);
        }
        self.history.steps(travel.opposite()).push(step.reversed());
        self.follow_merge()
    }

    /// Applies a step to the buffers. Conflicts go `at_first` one way until they are decided.
    pub(super) fn take_step(&mut self, step: &HistoryStep, at_first: Keep) -> Result<()> {
        if self.has_conflicts() {
            return Err(undecided_conflicts());
        }
        for patch in &step.patches {
            self.prepare_buffer(patch)?;
        }
        let before = self.snapshot();
        let applied = self.apply_patches(&step.patches, at_first);
        self.refresh();
        self.merge_caveats.clear();
        if applied.contains(&Applied::ByIntent) {
            self.note_merge(before);
        } else if step.is_outdated {
            self.follow_outdated_step(&before);
        }
        Ok(())
    }

    /// Makes sure that a patch's file has a buffer, with its terrain if the patch counts on that.
    fn prepare_buffer(&mut self, patch: &Patch) -> Result<()> {
        if !self.buffers.contains_key(&patch.file) {
            let layer = self.read(&patch.file, patch.terrain)?;
            self.buffers.insert(patch.file.clone(), Buffer::new(layer));
        } else if patch.terrain == Terrain::Kept {
            self.restore_terrain(&patch.file)?;
        }
        Ok(())
    }

    fn apply_patches(&mut self, patches: &[Patch], at_first: Keep) -> Vec<Applied> {
        let by_file: BTreeMap<&FileId, &Patch> =
            patches.iter().map(|patch| (&patch.file, patch)).collect();
        let mut work = Vec::new();
        for (file, buffer) in &mut self.buffers {
            if let Some(&patch) = by_file.get(file) {
                work.push((patch, buffer));
            }
        }
        for_each_file(work, |(patch, buffer)| patch.apply(buffer, at_first))
    }

    /// Lines that came from outside after a step was made are not among its patches.
    fn follow_outdated_step(&mut self, before_step: &Snapshot) {
        let Some(known) = &self.history.before_outside_changes else { return };
        let is_partly_unread = before_step.analysis.game.blind_spot().is_some()
            || self.analysis.game.blind_spot().is_some();
        if is_partly_unread {
            return;
        }
        let change = match self.editor().follow_undo(before_step.editor(), known.editor()) {
            Ok(change) => change,
            Err(refusal) => {
                self.merge_caveats = vec![refusal.to_string()];
                return;
            }
        };
        self.merge_caveats = match self.put_into_buffers(&change) {
            Ok(()) => change.caveats,
            Err(Error(message)) => vec![message],
        };
    }
}
