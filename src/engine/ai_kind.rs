//! The kinds of object that the computer player's data consists of.

use strum::IntoEnumIterator;

use super::{Kind, TeamKey};
use crate::format::ini::value;

/// The longest ID that every reader of the engine takes whole.
pub const SAFE_ID_LENGTH: usize = 23;
pub const MAX_MEMBERS: usize = 6;
pub const MAX_SCRIPT_LINES: usize = 50;
/// The section in which a map switches AI triggers on and off.
pub const ENABLE_SECTION: &str = "AITriggerTypesEnable";

/// One of the engine's ordered lists of AI objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum AiKind {
    Team,
    #[strum(to_string = "task force")]
    TaskForce,
    Script,
    Trigger,
    /// Defined by the map; teams only point at them.
    Tag,
}

impl AiKind {
    pub const WITH_SECTIONS: [AiKind; 3] = [AiKind::Team, AiKind::TaskForce, AiKind::Script];
    pub const EDITABLE: [AiKind; 4] =
        [AiKind::Team, AiKind::TaskForce, AiKind::Script, AiKind::Trigger];

    pub fn registry(self) -> &'static str {
        ["TeamTypes", "TaskForces", "ScriptTypes", "AITriggerTypes", "Tags"][self as usize]
    }

    pub fn of_registry(section: &str) -> Option<AiKind> {
        AiKind::EDITABLE.into_iter().find(|kind| kind.registry() == section)
    }

    /// The kind of a registry whose values are IDs and whose keys mean nothing.
    pub fn of_id_list(section: &str) -> Option<AiKind> {
        AiKind::of_registry(section).filter(|&kind| kind != AiKind::Trigger)
    }

    pub fn heading(self) -> &'static str {
        ["Teams", "Task forces", "Scripts", "Triggers", "Tags"][self as usize]
    }

    /// The ID that a registry value stands for.
    pub fn listed_id(self, text: &str) -> &str {
        value::string(text, if self == AiKind::Team { 31 } else { SAFE_ID_LENGTH })
    }

    /// How many numbered keys its section can have.
    pub fn slots(self) -> usize {
        match self {
            AiKind::TaskForce => MAX_MEMBERS,
            AiKind::Script => MAX_SCRIPT_LINES,
            _ => 0,
        }
    }

    /// Whether the engine reads this key from a section of this kind.
    pub fn reads(self, key: &str) -> bool {
        match self {
            AiKind::Team => key.parse::<TeamKey>().is_ok(),
            _ => {
                key == "Name"
                    || self.slot(key).is_some()
                    || self == AiKind::TaskForce && key == "Group"
            }
        }
    }

    /// Its keys that are words rather than slots.
    pub fn named_keys(self) -> Vec<&'static str> {
        TeamKey::iter().map(TeamKey::name).filter(|key| self.reads(key)).collect()
    }

    /// The slot that a key stands for: `00` and `+1` are none.
    pub fn slot(self, key: &str) -> Option<usize> {
        let is_canonical = key == "0" || key.starts_with(|first| matches!(first, '1'..='9'));
        key.parse().ok().filter(|&slot| is_canonical && slot < self.slots())
    }
}

/// Whether a section lists types or AI objects.
pub fn is_registry(section: &str) -> bool {
    AiKind::of_registry(section).is_some() || Kind::of_registry(section).is_some()
}
