//! Files that are written for the user to take away: exports and reports.

use std::path::{Component, Path, PathBuf};

use super::swap::NewFile;
use super::{Error, Result, Workspace, disk};
use crate::edit::export::Export;
use crate::format::ini::{decode_as_meant, utf_16_text};
use crate::model::game::{LayerId, LayerSet};

/// The real path of a folder that may not exist yet.
fn resolved(folder: &Path) -> PathBuf {
    let absolute = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    let mut path = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir && path.parent().is_some() {
            path.pop();
        } else {
            path.push(part);
        }
        // A drive's letter alone would stand for the current folder on that drive.
        if path.has_root()
            && let Ok(real) = dunce::canonicalize(&path)
        {
            path = real;
        }
    }
    path
}

/// The start of a sentence about what a write to `path` may replace, if anything.
fn what_is_replaced(path: &Path) -> Option<&'static str> {
    if let Ok(mut entries) = std::fs::read_dir(path) {
        if entries.next().is_some() {
            return Some("This folder is not empty. Files of the same names");
        }
    } else if path.exists() {
        return Some("This file exists. It");
    }
    None
}

impl Workspace {
    /// Refuses a folder in which the cleaned files would replace or hide their sources. Gives its
    /// real path.
    pub fn check_export_folder(&self, folder: &Path) -> Result<PathBuf> {
        let folder = resolved(folder);
        for id in LayerId::global() {
            if LayerSet::AI.contains(id) && self.layout.would_shadow(&folder, id) {
                return Err(Error(format!(
                    "In {}, the cleaned {} would replace or hide its source. Choose another \
                     folder.",
                    folder.display(),
                    self.analysis.game.name(id)
                )));
            }
        }
        Ok(folder)
    }

    /// Gives the files' paths. A different file that is there already is kept as a version.
    pub fn write_export(&self, export: &Export, folder: &Path) -> Result<Vec<PathBuf>> {
        let folder = self.check_export_folder(folder)?;
        // The watcher may not have told of a map that was saved a moment ago.
        let fresh_maps = self.maps.rescanned(&self.layout);
        if !self.is_current(&export.basis) || !fresh_maps.is_as_proved(&export.basis) {
            return Err(Error(Export::STALE.into()));
        }
        let mut files = Vec::new();
        for cleaned in &export.files {
            let path = disk::child_or_new(&folder, &cleaned.source.name);
            files.push(NewFile { path, bytes: cleaned.text.bytes().to_vec() });
        }
        self.write_beside_game(files)
    }

    /// The text of a sheet that a spreadsheet has saved.
    pub fn read_sheet(&self, path: &Path) -> Result<String> {
        let Some(bytes) = disk::read(path)? else {
            return Err(Error(format!("There is no file {}.", path.display())));
        };
        Ok(utf_16_text(&bytes)
            .unwrap_or_else(|| decode_as_meant(&bytes, self.analysis.game.code_page).into_owned()))
    }

    /// `name`, or that with a number if the game's folder has something of that name.
    pub fn unused_name(&self, name: &str) -> String {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let mut candidate = name.to_owned();
        let mut number = 1;
        while disk::child(self.root(), &candidate).is_some() {
            number += 1;
            candidate = format!("{stem}-{number}{extension}");
        }
        candidate
    }

    /// A sentence if writing a file to `path`, or files into it, may replace something.
    pub fn replacement_notice(&self, path: &Path) -> Option<String> {
        let what = what_is_replaced(path)?;
        let store = self.store.root.display();
        Some(format!("{what} will be replaced, with a copy kept under {store}."))
    }

    /// Writes any file but one of the game's own. A relative path starts at the game's folder.
    pub fn write_report(&self, path: &Path, bytes: Vec<u8>) -> Result<()> {
        let path = self.root().join(path);
        self.write_beside_game(vec![NewFile { path, bytes }])?;
        Ok(())
    }

    /// Writes all of the files, or none if one of them is the game's own. Gives their paths.
    pub(super) fn write_beside_game(&self, files: Vec<NewFile>) -> Result<Vec<PathBuf>> {
        let in_use: Vec<PathBuf> = self.files_in_use().map(disk::real_path).collect();
        for file in &files {
            if in_use.contains(&disk::real_path(&file.path)) {
                return Err(Error(format!(
                    "{} is one of the game's own files. Choose another place.",
                    file.path.display()
                )));
            }
        }
        self.store.write_files(&files)?;
        Ok(files.into_iter().map(|file| file.path).collect())
    }
}
