//! Pure functions from a loaded game to a [`Change`]. Nothing here touches the disk.
//!
//! An edit changes only what was asked: other bytes stay, and so do other values in force and the
//! targets of references.
//!
//! Each edit is a method of [`Editor`]. It checks its input, begins an `Edit`, writes into the
//! drafts of some files, and ends in `Edit::finish`, which runs the proof.

mod ai_trigger;
mod art;
mod attack;
mod change;
mod clone;
mod companions;
mod convert;
mod copy_side;
mod create;
mod definition;
mod destination;
mod diff;
mod difficulty;
mod digest;
mod duplicate;
pub mod export;
mod files;
mod finish;
mod force;
mod id_pattern;
mod ignored;
mod intent;
mod leaks;
mod links;
mod map_points;
mod map_trigger;
mod map_trigger_copy;
mod map_trigger_delay;
mod merge;
mod names;
mod naming;
mod paste;
mod proof;
mod reinforcement;
mod relocate;
mod remove;
mod rename;
mod repair;
mod rule_batch;
mod rule_removal;
mod rule_values;
mod rule_writing;
mod script;
mod selection;
mod set;
mod side_words;
mod slots;
mod step_row;
mod substitution;
mod team;
mod transaction;

pub use ai_trigger::AiTriggerEdit;
pub use attack::{AttackPlan, Provocation};
pub use change::{Basis, Change, FileChange};
pub use clone::ClonePlan;
pub use copy_side::{SidePlan, side_called, triggers_of_side};
pub use destination::Destination;
pub use diff::{DiffLine, DiffMark, diff, merge_lines};
pub use difficulty::EasierPercents;
pub use digest::signed;
pub use duplicate::CopyExtent;
pub use force::{ForceEdit, UnitCount};
pub use intent::{Conflict, Intent, Keep};
pub use map_points::Spot;
pub use map_trigger::{NewTrigger, TriggerEdit};
pub use map_trigger_copy::map_triggers_as_ini_text;
pub use map_trigger_delay::{DelayPlan, why_undelayable};
pub use names::{RenamePattern, Renamed};
pub use paste::as_ini_text;
pub use reinforcement::ReinforcementPlan;
pub use relocate::Transfer;
pub use repair::{LineRepair, Repair};
pub use rule_batch::RuleEdit;
pub use script::ScriptEdit;
pub use selection::{Scaled, types_named_by};
pub use step_row::StepEdit;
pub use substitution::Replacement;
use transaction::Edit;

use std::sync::Arc;

use crate::format::ini::Unwritable;
use crate::model::ai::Handle;
use crate::model::analysis::{AiName, Analysis, ObjectName};
use crate::model::game::{EditedMaps, MapSource, ModIndex};
use crate::sync::Task;

/// Why an edit cannot be made, in a modder's words.
#[derive(Debug, thiserror::Error, PartialEq)]
#[error("{0}")]
pub struct Refusal(pub String);

impl Refusal {
    /// For a file that could not be read in full.
    fn blind(cause: &str) -> Refusal {
        Refusal(format!("{cause} Nothing is written until that is repaired."))
    }
}

impl From<Unwritable> for Refusal {
    fn from(error: Unwritable) -> Refusal {
        Refusal(error.to_string())
    }
}

/// A change that is ready to be made, or why there is none.
pub type Outcome = Result<Change, Refusal>;

/// Returns a [`Refusal`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::edit::Refusal(format!($($message)*)))
    };
}
use refuse;

/// The edits that can be made to one revision of a game.
#[derive(Clone, Copy)]
pub struct Editor<'a> {
    /// The open game, in the scenario that the user is looking at.
    pub analysis: &'a Analysis,
    /// The other files of the mod, which a change may reach.
    pub maps: &'a dyn MapSource,
    /// Lets another thread watch the proof, and cancel it.
    pub task: &'a Task,
}

impl<'a> Editor<'a> {
    /// An editor whose work nobody watches or cancels.
    pub fn new(analysis: &'a Analysis, maps: &'a dyn MapSource) -> Editor<'a> {
        static UNWATCHED: Task = Task::new();
        Editor { analysis, maps, task: &UNWATCHED }
    }

    /// A hurried task gives up rather than wait for the index, and then no change comes of it.
    fn index(self) -> Arc<ModIndex> {
        if !self.maps.is_ready() {
            self.task.expect_long_work();
        }
        if self.task.is_cancelled() { Arc::default() } else { self.maps.index() }
    }

    /// `label` is what the undo menu will call the change.
    fn begin(self, label: impl Into<String>) -> Edit<'a> {
        Edit::new(self, label.into())
    }

    fn find(self, name: &AiName) -> Result<Handle, Refusal> {
        name.find(self.analysis.ai())
            .ok_or_else(|| Refusal(format!("This scenario has no {} {}.", name.kind, name.id)))
    }

    fn find_all(self, names: &[AiName]) -> Result<Vec<Handle>, Refusal> {
        if names.is_empty() {
            refuse!("Nothing is selected.");
        }
        names.iter().map(|name| self.find(name)).collect()
    }

    /// The object under the spelling that the game stores, if any scenario has it.
    fn existing(self, object: &ObjectName) -> Result<ObjectName, Refusal> {
        let found = self.analysis.with_object(object, |_, found| found.object_name());
        found.ok_or_else(|| Refusal(format!("This game has no {} {}.", object.kind, object.id)))
    }

    /// `first`, and then an edit to its result, as one step.
    pub fn and_then(self, first: Change, next: impl FnOnce(Editor<'_>) -> Outcome) -> Outcome {
        let edits = first.files.iter().map(|file| file.after.clone()).collect();
        let maps = EditedMaps::new(self.maps, edits);
        let second = next(Editor { analysis: &first.after, maps: &maps, ..self })?;
        Ok(first.followed_by(second))
    }
}
