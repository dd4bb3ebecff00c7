//! AI objects as rows: filtered, sorted, and with a text for each column.
//!
//! # Adding a column
//!
//! 1. Add a variant to [`Column`]. The compiler then asks for its heading, its length and its cell.
//! 2. List it in [`Column::available`] for each kind that has it, and in [`Column::usual`] if a
//!    table should show it from the start.
//!
//! Sorting goes by the cells, and the window offers whatever is available, so neither needs more.
//! A new team key or AI trigger field gets its column by itself.
//!
//! A new way to narrow the list is a field of [`Filter`], a test in its `passes`, and a line in
//! [`Filter::count`].

mod column;
mod filter;

pub use column::{Column, TableCell, TextLength, contents};
pub use filter::{Filter, Sorting};

use crate::model::ai::{Ai, AiObject, Handle, TaskForce};

/// The task forces that an object is, or sends. One that an AI trigger sends twice is there twice.
fn task_forces_of(ai: &Ai, handle: Handle) -> Vec<&TaskForce> {
    let teams = match ai.object(handle) {
        AiObject::TaskForce(force) => return vec![force],
        AiObject::AiTrigger(trigger) => trigger.teams.into_iter().flatten().collect(),
        AiObject::Team(_) | AiObject::Script(_) | AiObject::Tag(_) => ai.teams_around(handle),
    };
    teams.into_iter().filter_map(|team| ai.force_of(&ai[team])).collect()
}
