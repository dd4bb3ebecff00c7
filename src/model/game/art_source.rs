//! The game's files that are no layers: sprites, palettes, voxels and samples.

use std::path::PathBuf;

/// Where a file is looked for.
#[derive(Clone, Copy, Debug)]
pub enum Holder<'a> {
    /// In the searched folders.
    Loose,
    /// In the archive of this name, wherever the game finds that.
    Archive(&'a str),
}

/// Gives those files by their names, in any letter case. Which of them the game would use is not
/// for it to say.
pub trait ArtSource: Send + Sync + std::fmt::Debug {
    /// The archives that are mounted when the game starts, in their order and in upper case.
    fn startup_archives(&self) -> &[String];

    /// Whether the archive of this name can be read. `None` if there is none.
    fn is_archive_whole(&self, name: &str) -> Option<bool>;

    /// Whether there is such a file.
    fn has(&self, holder: Holder<'_>, name: &str) -> bool;

    /// Where the file or its archive is on disk.
    fn path(&self, holder: Holder<'_>, name: &str) -> Option<PathBuf>;

    /// Waits for the disk. The error is a sentence for the user.
    fn read(&self, holder: Holder<'_>, name: &str) -> Result<Vec<u8>, String>;
}
