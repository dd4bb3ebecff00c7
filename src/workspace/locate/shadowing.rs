//! Whether a new file would get in the way of the one that a layer is read from.

use std::path::{Path, PathBuf};

use super::{FileCopy, GameLayout, Provider};
use crate::model::game::{LayerId, file_name};
use crate::workspace::disk;

impl GameLayout {
    /// Whether a file of a layer's name in `folder` would replace or hide the layer's source, or be
    /// overwritten from it.
    pub(crate) fn would_shadow(&self, folder: &Path, id: LayerId) -> bool {
        let Some(source) = self.winner(id) else { return false };
        self.is_searched_before(folder, source)
            || self.would_be_searched_before(folder, source)
            || would_replace(folder, source)
    }

    /// By the searched folders that exist. A folder counts as coming before its own files.
    fn is_searched_before(&self, folder: &Path, source: &FileCopy) -> bool {
        let Some(rank) = self.rank_among_existing(folder) else { return false };
        let is_archived = source.extent.is_some();
        if is_archived {
            return true;
        }
        let source_rank = source.path.parent().and_then(|path| self.rank_among_existing(path));
        let Some(source_rank) = source_rank else { return true };
        if source.is_preprocessed {
            // The client writes what it makes of the source into the next folder.
            rank <= source_rank + 1
        } else {
            rank <= source_rank
        }
    }

    /// By the mod's search paths, for a folder that may not exist yet.
    fn would_be_searched_before(&self, folder: &Path, source: &FileCopy) -> bool {
        let Some(rank) = self.rank_among_search_paths(folder) else { return false };
        match source.path.parent().and_then(|path| self.rank_among_search_paths(path)) {
            Some(source_rank) => rank <= source_rank,
            // The mod's other loose files come before every search path, and all else after.
            None => source.extent.is_some() || source.provider == Provider::BaseGame,
        }
    }

    fn rank_among_existing(&self, folder: &Path) -> Option<usize> {
        self.folders.iter().position(|searched| searched.path == folder)
    }

    fn rank_among_search_paths(&self, folder: &Path) -> Option<usize> {
        self.search_folders.iter().position(|searched| {
            let tidied: PathBuf = searched.components().collect();
            tidied.as_os_str().eq_ignore_ascii_case(folder)
        })
    }
}

/// Whether the source's name in `folder` is the source itself, perhaps through a link.
fn would_replace(folder: &Path, source: &FileCopy) -> bool {
    let namesake = folder.join(file_name(&source.path));
    disk::real_path(&namesake) == disk::real_path(&source.path)
}
