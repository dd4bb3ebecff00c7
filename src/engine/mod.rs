//! What one release of OpenTS knows: its keys, defaults, missions, limits and quirks.
//!
//! All that can differ between releases is in an [`Engine`], which every game carries. The rest of
//! this part is the vocabulary that releases share. The tables are in `assets/schema`.

mod ai_kind;
mod ai_trigger;
pub mod crashes;
mod key;
mod key_group;
pub mod keys;
mod kind;
mod knowledge;
mod limits;
mod map_script;
mod media_kind;
mod mission;
mod naming;
mod object_kind;
pub mod quirks;
mod release;
mod spelling;
mod table;
mod team;
mod typed_key;
mod unit;
mod value;
mod value_type;
mod verses;
mod words;

pub use ai_kind::{AiKind, Definition, ENABLE_SECTION, is_registry};
pub use ai_trigger::{AiTriggerField, Condition, Difficulty, Operator};
pub use key::{ArtSection, Key, KeyHome};
pub use key_group::KEY_GROUPS;
pub use kind::{COLORS, Kind, Lifetime, SIDES, is_map_data};
pub use knowledge::Engine;
pub use limits::Limits;
pub use map_script::{
    Affects, Behaviour, MapStep, Nature, Parameter, Remembered, Reporter, action, event,
    start_position_of_number,
};
pub use media_kind::MediaKind;
pub use mission::{Argument, BUILDING_SELECTORS, Mission, Packed};
pub use naming::{Among, Feature, NamingKey, NeededType};
pub use object_kind::ObjectKind;
pub use release::{Release, Releases, UnknownRelease};
pub use spelling::{likely_meant, suggestion};
pub use team::{TeamGroup, TeamKey, TeamKeyType};
pub use typed_key::{KnownKey, TypedKey, holds};
pub use unit::{FRAMES_PER_MINUTE, FRAMES_PER_SECOND, Unit};
pub use value::{Powerup, Value, spell_float};
pub use value_type::{LEPTONS_PER_CELL, Reading, ValueType};
pub use verses::{ARMORS, verses_items, with_verse};
pub use words::Words;
