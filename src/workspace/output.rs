//! Files that are written for the user to take away: exports and reports.

use std::path::{Path, PathBuf};

use super::{Error, Result, Workspace, disk};
use crate::export::Export;
use crate::game::LayerId;

/// The real path of a folder that may not exist yet.
fn resolved(folder: &Path) -> PathBuf {
    let absolute = std::path::absolute(folder).unwrap_or(folder.into());
    absolute.components().fold(PathBuf::new(), |mut path, part| {
        if part != std::path::Component::ParentDir || !path.pop() {
            path.push(part);
        }
        dunce::canonicalize(&path).ok().filter(|_| path.has_root()).unwrap_or(path)
    })
}

impl Workspace {
    /// Refuses a folder in which the cleaned files would replace or hide their sources.
    pub fn check_export_folder(&self, folder: &Path) -> Result<PathBuf> {
        let folder = resolved(folder);
        // A search folder that does not exist yet would hide an archive's copy all the same.
        let is_future_search_folder = |id| {
            let is_archived = self
                .location(id)
                .and_then(|location| location.copies.first())
                .is_some_and(|copy| copy.provider == super::Provider::Archive);
            is_archived
                && folder.parent() == Some(self.root())
                && ["INI", "MIX", "Maps"]
                    .iter()
                    .any(|name| folder.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
        };
        match [LayerId::Ai, LayerId::AiFs]
            .into_iter()
            .find(|&id| self.layout.would_shadow(&folder, id) || is_future_search_folder(id))
        {
            Some(id) => Err(Error(format!(
                "In {}, the cleaned {} would replace or hide its source. Choose another folder.",
                folder.display(),
                self.analysis.game.name(id)
            ))),
            None => Ok(folder),
        }
    }

    /// A different file that is there already is kept as a version.
    pub fn write_export(&self, export: &Export, folder: &Path) -> Result<Vec<PathBuf>> {
        let folder = self.check_export_folder(folder)?;
        let place = |name: &str| disk::child(&folder, name).unwrap_or_else(|| folder.join(name));
        let contents: Vec<_> =
            export.files.iter().map(|file| (place(&file.source.name), Some(file.text.bytes().to_vec()))).collect();
        self.write_beside_game(&contents)?;
        Ok(contents.into_iter().map(|(path, _)| path).collect())
    }

    pub fn write_report(&self, path: &Path, bytes: Vec<u8>) -> Result<()> {
        self.write_beside_game(&[(self.root().join(path), Some(bytes))])
    }

    fn write_beside_game(&self, contents: &[(PathBuf, Option<Vec<u8>>)]) -> Result<()> {
        let is_layer = |path: &Path| {
            self.buffers.values().any(|buffer| disk::real_path(&buffer.layer.path) == disk::real_path(path))
        };
        if let Some((path, _)) = contents.iter().find(|(path, _)| is_layer(path)) {
            return Err(Error(format!("{} is one of the game's own files. Choose another place.", path.display())));
        }
        self.store.replace_files(&self.store.lock(self.root())?, self.root(), contents)
    }
}
