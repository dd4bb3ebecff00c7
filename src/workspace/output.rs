//! Files that are written for the user to take away: exports and reports.

use std::path::{Path, PathBuf};

use super::{Error, Result, Workspace, disk};
use crate::edit::export::Export;
use crate::model::game::LayerId;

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
        match [LayerId::Ai, LayerId::AiFs]
            .into_iter()
            .find(|&id| self.layout.would_shadow(&folder, id))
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
        // The watcher may not have told of a map that was saved a moment ago.
        let maps = self.maps.rescanned(&self.layout);
        let is_same_index = |version| maps.on_disk().version == version;
        if !self.is_current(&export.basis) || !export.basis.index.is_none_or(is_same_index) {
            return Err(Error(Export::STALE.into()));
        }
        let place = |name: &str| disk::child(&folder, name).unwrap_or_else(|| folder.join(name));
        self.write_beside_game(
            export
                .files
                .iter()
                .map(|file| (place(&file.source.name), file.text.bytes().to_vec()))
                .collect(),
        )
    }

    /// `name`, or that with a number if the game's folder has something of that name.
    pub fn unused_name(&self, name: &str) -> String {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let numbered = (2..).map(|number| format!("{stem}-{number}{extension}"));
        let mut names = [name.to_owned()].into_iter().chain(numbered);
        names.find(|name| disk::child(self.root(), name).is_none()).unwrap_or_default()
    }

    /// A sentence if writing a file to `path`, or files into it, may replace something.
    pub fn replacement_notice(&self, path: &Path) -> Option<String> {
        let what = match std::fs::read_dir(path) {
            Ok(mut entries) => {
                entries.next().map(|_| "This folder is not empty. Files of the same names")?
            }
            Err(_) => path.exists().then_some("This file exists. It")?,
        };
        Some(format!(
            "{what} will be replaced, with a copy kept under {}.",
            self.store.root.display()
        ))
    }

    pub fn write_report(&self, path: &Path, bytes: Vec<u8>) -> Result<()> {
        self.write_beside_game(vec![(self.root().join(path), bytes)]).map(drop)
    }

    pub(super) fn write_beside_game(
        &self,
        contents: Vec<(PathBuf, Vec<u8>)>,
    ) -> Result<Vec<PathBuf>> {
        let sources: Vec<_> = self.files_in_use().map(disk::real_path).collect();
        if let Some((path, _)) =
            contents.iter().find(|(path, _)| sources.contains(&disk::real_path(path)))
        {
            return Err(Error(format!(
                "{} is one of the game's own files. Choose another place.",
                path.display()
            )));
        }
        self.store.write_files(&contents)?;
        Ok(contents.into_iter().map(|(path, _)| path).collect())
    }
}
