//! Questions that cover the window until they are answered.
//!
//! Each implements `Dialog`, and is built from the pieces in `parts`.

mod attack;
mod clone;
mod confirm;
mod delay;
mod help;
mod merging;
mod modal;
mod objects;
mod parts;
mod path;
mod reinforcement;
mod revision;
mod rework;
mod saving;
mod search;
mod selection;
mod sides;
mod versions;

pub(super) use attack::NewAttack;
pub(super) use clone::CloneType;
pub(super) use confirm::{Confirm, Proving};
pub(super) use delay::DelayActions;
pub(super) use help::{About, Shortcuts, TextEditorChoice};
pub(super) use merging::{Conflicts, MergeCaveats};
pub(super) use modal::show;
pub(super) use objects::{ChangeId, Delete, UsesOf};
pub(super) use parts::{closing_row, room};
pub(super) use path::{PathKind, PathPrompt};
pub(super) use reinforcement::NewReinforcement;
pub(super) use revision::RevisionPrompt;
pub(super) use rework::{EasierCopies, Paste, ToLayer};
pub(super) use saving::{Recovery, SaveFailed, Unsaved};
pub(super) use search::SearchEverything;
pub(super) use selection::{RenameMany, ReplaceType, Scale, SetShare};
pub(super) use sides::{CopySide, NewSide};
pub(super) use versions::Versions;
