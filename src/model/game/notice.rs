//! What is wrong with a game's folder, rather than with a line.

use std::path::Path;
use std::sync::Arc;

use super::LayerId;

/// Something that was noticed while the game's files were looked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// What it is about.
    pub kind: NoticeKind,
    /// The file that it is about.
    pub path: Arc<Path>,
    /// A sentence for the user.
    pub message: String,
}

/// What a [`Notice`] is about.
#[derive(Clone, Debug, PartialEq)]
pub enum NoticeKind {
    /// An archive cannot be read in full.
    BrokenArchive(ArchiveLoss),
    /// rulestack.ini cannot be followed.
    BrokenSettings,
    /// A file such as `rules.ini.txt`.
    Misnamed {
        /// The layer that it was meant to be.
        layer: LayerId,
        /// Its text.
        bytes: Vec<u8>,
    },
}

impl NoticeKind {
    /// Whether a layer may come from somewhere that we could not look.
    pub fn hides_files(&self) -> bool {
        matches!(self, NoticeKind::BrokenSettings | NoticeKind::BrokenArchive(ArchiveLoss::Rules))
    }
}

/// The worst that the unreadable part of an archive may hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArchiveLoss {
    /// Any layer.
    Rules,
    /// Maps, which name the rules' types.
    Maps,
    /// Movies, music and sounds name nothing.
    Media,
}
