//! Every kind of thing that a line can name.

use super::MediaKind;
use super::{AiKind, Kind};

/// One of the engine's ordered lists of objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ObjectKind {
    /// Defined by the rules.
    Type(Kind),
    /// Part of the computer player's data.
    Ai(AiKind),
    /// A row of a map's `[Triggers]`.
    MapTrigger,
    /// A sound, a music track or a movie.
    Media(MediaKind),
}

/// Everything that differs from one kind of object to another.
struct ObjectKindSpec {
    noun: &'static str,
    label: &'static str,
    registry: Option<&'static str>,
    is_found_by_name: bool,
}

impl ObjectKind {
    fn spec(self) -> ObjectKindSpec {
        match self {
            ObjectKind::Type(kind) => ObjectKindSpec {
                noun: kind.noun(),
                label: kind.noun(),
                registry: kind.registry(),
                is_found_by_name: kind == Kind::Country,
            },
            ObjectKind::Ai(kind) => ObjectKindSpec {
                noun: kind.spec().noun,
                label: kind.label(),
                registry: Some(kind.registry()),
                is_found_by_name: kind.spec().is_found_by_name,
            },
            ObjectKind::Media(kind) => ObjectKindSpec {
                noun: kind.noun(),
                label: kind.noun(),
                registry: Some(kind.registry()),
                is_found_by_name: false,
            },
            ObjectKind::MapTrigger => ObjectKindSpec {
                noun: "map trigger",
                label: "map trigger",
                registry: Some("Triggers"),
                is_found_by_name: true,
            },
        }
    }

    /// As the window calls one: "AI trigger".
    pub fn label(self) -> &'static str {
        self.spec().label
    }

    /// The section that lists objects of this kind.
    pub fn registry(self) -> Option<&'static str> {
        self.spec().registry
    }

    /// Whether some lines find such an object by its display name as well as by its ID.
    pub fn is_found_by_name(self) -> bool {
        self.spec().is_found_by_name
    }

    /// As the command line spells it: `task-force`.
    pub fn word(self) -> String {
        self.spec().noun.trim_end_matches(" type").to_lowercase().replace(' ', "-")
    }
}

impl std::fmt::Display for ObjectKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.spec().noun)
    }
}
