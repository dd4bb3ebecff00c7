//! The sets of files that are laid over each other.

use strum::EnumIter;

use crate::engine::AiKind;
use crate::engine::MediaKind;
use crate::model::game::{LayerId, LayerSet};

/// Layers that are read one over the other for the same purpose. The map is in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter)]
pub enum Stack {
    /// Types and global sections.
    Rules,
    /// The computer player's data.
    Ai,
    /// What types look like, the animations, and the list of movies.
    Art,
    /// The sounds.
    Sounds,
    /// The music tracks.
    Music,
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
    /// Those whose sections can be written into each other's files by mistake.
    pub const RULES_AND_AI: [Stack; 2] = [Stack::Rules, Stack::Ai];

    /// The one whose files list a kind of media.
    pub fn listing(kind: MediaKind) -> Stack {
        match kind {
            MediaKind::Sound => Stack::Sounds,
            MediaKind::Theme => Stack::Music,
            MediaKind::Movie => Stack::Art,
        }
    }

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
            Stack::Art => StackSpec {
                layers: LayerSet::ART,
                base_layer: LayerId::Art,
                contents: "art",
                one_section: "a section of the art",
                idle_section: MediaKind::Movie.registry(),
            },
            Stack::Sounds => StackSpec {
                layers: LayerSet::SOUNDS,
                base_layer: LayerId::Sound,
                contents: "sounds",
                one_section: "a sound",
                idle_section: MediaKind::Sound.registry(),
            },
            Stack::Music => StackSpec {
                layers: LayerSet::MUSIC,
                base_layer: LayerId::Theme,
                contents: "music",
                one_section: "a music track",
                idle_section: MediaKind::Theme.registry(),
            },
        }
    }

    /// Its layers.
    pub const fn layers(self) -> LayerSet {
        self.spec().layers
    }
}
