//! What the engine reads: kinds, keys, types, defaults, missions and help. The tables are in `assets/schema`.

mod key;
mod kind;
mod mission;
mod spelling;
mod team;
mod trigger;
mod value;
mod verses;
mod words;

pub use key::Key;
pub use kind::{Kind, Lifetime, is_map_data};
pub use mission::{Argument, BUILDING_SELECTORS, Mission, missions};
pub use spelling::{likely_meant, suggestion};
pub use team::{TeamGroup, TeamKey, TeamKeyType};
pub use trigger::{Condition, Difficulty, Operator, TriggerField};
pub use value::{LEPTONS_PER_CELL, PREREQUISITE_GROUPS, Reading, Value, ValueType, spell_float};
pub use verses::{ARMORS, verses_items, with_verse};
pub use words::Words;

/// The rows of one of our tab-separated tables.
fn rows<const COLUMNS: usize>(
    table: &'static str,
) -> impl Iterator<Item = [&'static str; COLUMNS]> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut cells = line.split('\t');
        std::array::from_fn(|_| cells.next().unwrap_or_default())
    })
}
