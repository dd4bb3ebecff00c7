//! Every kind of thing that a line can name.

use super::{AiKind, Kind};

/// One of the engine's ordered lists of objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ObjectKind {
    Type(Kind),
    Ai(AiKind),
    MapTrigger,
}

impl ObjectKind {
    /// The section that lists objects of this kind.
    pub fn registry(self) -> Option<&'static str> {
        match self {
            ObjectKind::Type(kind) => kind.registry(),
            ObjectKind::Ai(kind) => Some(kind.registry()),
            ObjectKind::MapTrigger => Some("Triggers"),
        }
    }

    /// As the command line spells it: `task-force`.
    pub fn word(self) -> String {
        self.to_string().trim_end_matches(" type").to_lowercase().replace(' ', "-")
    }
}

impl std::fmt::Display for ObjectKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            ObjectKind::Type(kind) => f.write_str(kind.noun()),
            ObjectKind::Ai(kind) => kind.fmt(f),
            ObjectKind::MapTrigger => f.write_str("map trigger"),
        }
    }
}
