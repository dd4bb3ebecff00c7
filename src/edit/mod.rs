//! Pure functions from a loaded game to a [`Change`]. Nothing here touches the disk.
//!
//! An edit changes only what was asked: other bytes stay, and so do other effective values and positional references.

mod attack;
mod change;
mod clone;
mod companions;
mod create;
mod definition;
mod diff;
mod difficulty;
pub mod export;
mod force;
mod intent;
mod leaks;
mod naming;
mod paste;
mod positions;
mod references;
mod rename;
mod repair;
mod rework;
mod rules;
mod script;
mod set;
mod slots;
mod team;
mod transaction;
mod trigger;

pub use attack::{AttackPlan, Provocation};
pub use change::{Change, FileChange};
pub use diff::{DiffLine, DiffMark, diff, merge_lines};
pub use difficulty::EASIER_PERCENTS;
pub use force::ForceEdit;
pub use intent::{Conflict, Intent, Keep};
use naming::{check_id, check_name};
pub use paste::as_ini_text;
pub use repair::Repair;
pub use script::ScriptEdit;
use transaction::Edit;
pub use transaction::signed;
pub use trigger::TriggerEdit;

use crate::format::ini::Unwritable;
use crate::model::ai::Handle;
use crate::model::analysis::{AiName, Analysis};
use crate::model::game::MapSource;

/// Why an edit cannot be made, in a modder's words.
#[derive(Debug, thiserror::Error, PartialEq)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<Unwritable> for Refusal {
    fn from(error: Unwritable) -> Refusal {
        Refusal(error.to_string())
    }
}

pub type Outcome = Result<Change, Refusal>;

macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::edit::Refusal(format!($($message)*)))
    };
}
use refuse;

/// The edits that can be made to one revision of a game.
#[derive(Clone, Copy)]
pub struct Editor<'a> {
    pub analysis: &'a Analysis,
    pub maps: &'a dyn MapSource,
}

impl<'a> Editor<'a> {
    fn begin(self, label: impl Into<String>) -> Edit<'a> {
        Edit::new(self, label.into())
    }

    fn find(self, name: &AiName) -> Result<Handle, Refusal> {
        name.find(self.analysis.ai())
            .ok_or_else(|| Refusal(format!("This scenario has no {} {}.", name.kind, name.id)))
    }

    /// `first`, and then an edit to its result, as one step.
    pub fn and_then(self, first: Change, next: impl FnOnce(Editor<'_>) -> Outcome) -> Outcome {
        let second = next(Editor { analysis: &first.after, maps: self.maps })?;
        Ok(first.followed_by(second))
    }
}
