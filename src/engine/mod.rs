//! What the engine reads: kinds, keys, types, defaults, missions and help. The tables are in `assets/schema`.

mod ai_kind;
mod key;
mod kind;
mod map_script;
mod mission;
mod naming;
mod object_kind;
mod spelling;
mod team;
mod trigger;
mod value;
mod verses;
mod words;

pub use ai_kind::{
    AiKind, ENABLE_SECTION, MAX_MEMBERS, MAX_SCRIPT_LINES, SAFE_ID_LENGTH, is_registry,
};
pub use key::Key;
pub use kind::{Kind, Lifetime, is_map_data};
pub use map_script::{MapStep, Parameter, is_start_position};
pub use mission::{Argument, BUILDING_SELECTORS, Mission, missions};
pub use naming::{Among, EngineId, Feature, KeyHome, NamingKey, engine_ids};
pub use object_kind::ObjectKind;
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
