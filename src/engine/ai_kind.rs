//! The kinds of object that the computer player's data consists of.

use enum_map::Enum;
use strum::{EnumIter, IntoEnumIterator};

use super::{Kind, TeamKey};

/// The section in which a map switches AI triggers on and off.
pub const ENABLE_SECTION: &str = "AITriggerTypesEnable";

/// One of the engine's ordered lists of AI objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, EnumIter)]
pub enum AiKind {
    /// A task force with a script and a manner of behaving.
    Team,
    /// Which units make up a team.
    TaskForce,
    /// The orders that a team follows.
    Script,
    /// When the computer raises which teams.
    AiTrigger,
    /// Ties a map trigger to things on the map. Teams only point at them.
    Tag,
}

/// Everything that differs from one AI kind to another.
pub struct AiKindSpec {
    /// The section that lists them.
    pub registry: &'static str,
    /// As the command line and the messages that it prints call one.
    pub noun: &'static str,
    /// As the window calls one, where map triggers are in sight too.
    pub label: &'static str,
    /// For a list of them.
    pub heading: &'static str,
    /// What the IDs that we make up end with.
    pub id_suffix: &'static str,
    /// Whether some lines find one by its display name as well as by its ID.
    pub is_found_by_name: bool,
    /// Where one is written.
    pub definition: Definition,
}

/// Where an AI object is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// In a section of named keys. The registry's values list the IDs.
    Keys,
    /// In a section that is mostly numbered lines. The registry's values list the IDs.
    Slots,
    /// In one line of the registry, whose key is the ID.
    Line,
    /// In a row of the map, which we do not edit.
    MapRow,
}

impl AiKind {
    /// Its description.
    #[inline]
    pub const fn spec(self) -> AiKindSpec {
        match self {
            AiKind::Team => AiKindSpec {
                registry: "TeamTypes",
                noun: "team",
                label: "team",
                heading: "Teams",
                id_suffix: "TM",
                is_found_by_name: true,
                definition: Definition::Keys,
            },
            AiKind::TaskForce => AiKindSpec {
                registry: "TaskForces",
                noun: "task force",
                label: "task force",
                heading: "Task forces",
                id_suffix: "TF",
                is_found_by_name: false,
                definition: Definition::Slots,
            },
            AiKind::Script => AiKindSpec {
                registry: "ScriptTypes",
                noun: "script",
                label: "script",
                heading: "Scripts",
                id_suffix: "SC",
                is_found_by_name: false,
                definition: Definition::Slots,
            },
            AiKind::AiTrigger => AiKindSpec {
                registry: "AITriggerTypes",
                noun: "trigger",
                label: "AI trigger",
                heading: "AI triggers",
                id_suffix: "TR",
                is_found_by_name: false,
                definition: Definition::Line,
            },
            AiKind::Tag => AiKindSpec {
                registry: "Tags",
                noun: "tag",
                label: "tag",
                heading: "Tags",
                id_suffix: "TG",
                is_found_by_name: true,
                definition: Definition::MapRow,
            },
        }
    }

    /// The kinds that the AI files define.
    pub fn editable() -> impl DoubleEndedIterator<Item = AiKind> + Clone {
        AiKind::iter().filter(|kind| kind.is_editable())
    }

    /// Whether the AI files define such objects.
    pub fn is_editable(self) -> bool {
        self.spec().definition != Definition::MapRow
    }

    /// The kinds whose objects have a section each.
    pub fn with_sections() -> impl DoubleEndedIterator<Item = AiKind> + Clone {
        AiKind::iter().filter(|kind| kind.has_section())
    }

    /// Whether each object has a section.
    pub fn has_section(self) -> bool {
        match self.spec().definition {
            Definition::Keys | Definition::Slots => true,
            Definition::Line | Definition::MapRow => false,
        }
    }

    /// Whether its sections are numbered lists.
    pub fn has_slots(self) -> bool {
        self.spec().definition == Definition::Slots
    }

    /// The section that lists them.
    pub const fn registry(self) -> &'static str {
        self.spec().registry
    }

    /// "AI trigger"
    pub fn label(self) -> &'static str {
        self.spec().label
    }

    /// "Task forces"
    pub fn heading(self) -> &'static str {
        self.spec().heading
    }

    /// The editable kind whose objects a section lists.
    pub fn of_registry(section: &str) -> Option<AiKind> {
        AiKind::editable().find(|kind| kind.registry() == section)
    }

    /// The kind of a registry whose values are IDs and whose keys mean nothing.
    pub fn of_id_list(section: &str) -> Option<AiKind> {
        AiKind::with_sections().find(|kind| kind.registry() == section)
    }

    /// Whether its objects have this key of a team.
    pub fn has_key(self, key: TeamKey) -> bool {
        match self {
            AiKind::Team => true,
            AiKind::TaskForce => matches!(key, TeamKey::Name | TeamKey::Group),
            AiKind::Script | AiKind::AiTrigger | AiKind::Tag => key == TeamKey::Name,
        }
    }

    /// Its keys that are words rather than slots.
    pub fn named_keys(self) -> Vec<&'static str> {
        TeamKey::iter().filter(|&key| self.has_key(key)).map(TeamKey::name).collect()
    }
}

impl std::fmt::Display for AiKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.spec().noun)
    }
}

/// Whether a section lists types or AI objects.
pub fn is_registry(section: &str) -> bool {
    AiKind::of_registry(section).is_some() || Kind::of_registry(section).is_some()
}
