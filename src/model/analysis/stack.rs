//! The sets of files that are laid over each other.

use strum::EnumIter;

use crate::engine::AiKind;
use crate::model::game::{LayerId, LayerSet};

/// Layers that are read one over the other for the same purpose. The map is in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter)]
pub enum Stack {
    /// Types and global sections.
    Rules,
    /// The computer player's data.
    Ai,
}

/// Everything that differs from one stack to another, but for how it is loaded.
pub struct StackSpec {
    /// Its layers.
    pub layers: LayerSet,
    /// The one that is read first.
    pub base_layer: LayerId,
    /// To follow "the game reads no".
    pub contents: &'static str,
    /// To follow "[Section] is".
    pub one_section: &'static str,
    /// A section that does no harm when it is empty. The game cannot load a file without any.
    pub idle_section: &'static str,
}

impl Stack {
    /// Its description.
    pub const fn spec(self) -> StackSpec {
        match self {
            Stack::Rules => StackSpec {
                layers: LayerSet::RULES,
                base_layer: LayerId::Rules,
                contents: "rules",
                one_section: "a rules section",
                idle_section: "General",
            },
            Stack::Ai => StackSpec {
                layers: LayerSet::AI,
                base_layer: LayerId::Ai,
                contents: "AI data",
                one_section: "AI data",
                idle_section: AiKind::Team.registry(),
            },
        }
    }

    /// Its layers.
    pub const fn layers(self) -> LayerSet {
        self.spec().layers
    }
}
