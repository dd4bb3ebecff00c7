//! What the game plays from lists of its own, which the rules have no part in.

use enum_map::Enum;
use strum::EnumIter;

/// One of those lists. Maps and scripts name their entries by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, EnumIter)]
pub enum MediaKind {
    /// In the sound files.
    Sound,
    /// In the theme files.
    Theme,
    /// In the art.
    Movie,
}

impl MediaKind {
    /// "music track"
    pub fn noun(self) -> &'static str {
        match self {
            MediaKind::Sound => "sound",
            MediaKind::Theme => "music track",
            MediaKind::Movie => "movie",
        }
    }

    /// "Sounds"
    pub fn heading(self) -> &'static str {
        match self {
            MediaKind::Sound => "Sounds",
            MediaKind::Theme => "Music",
            MediaKind::Movie => "Movies",
        }
    }

    /// The section whose values list them.
    pub const fn registry(self) -> &'static str {
        match self {
            MediaKind::Sound => "SoundList",
            MediaKind::Theme => "Themes",
            MediaKind::Movie => "Movies",
        }
    }
}
