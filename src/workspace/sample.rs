//! Our own small mod, for a first look at the editor.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::swap::NewFile;
use super::{Error, Result, Store, Workspace};

const FOLDER: &str = "Ashfall sample mod";
static SAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/sample");

fn is_empty_or_missing(folder: &Path) -> bool {
    match std::fs::read_dir(folder) {
        Ok(mut entries) => entries.next().is_none(),
        Err(_) => true,
    }
}

/// Refuses a folder with anything in it, where the sample's files could join or hide those of a
/// real mod.
pub fn write_sample(folder: &Path) -> Result<()> {
    if !is_empty_or_missing(folder) {
        return Err(Error(format!(
            "{} is not empty. Name a new folder for the sample.",
            folder.display()
        )));
    }
    let in_subfolders = SAMPLE.dirs().flat_map(Dir::files);
    let mut files = Vec::new();
    for file in SAMPLE.files().chain(in_subfolders) {
        files.push(NewFile { path: folder.join(file.path()), bytes: file.contents().to_vec() });
    }
    Store::of_user().write_files(&files)
}

impl Workspace {
    /// Whether the game is the user's copy of the sample, from [`Store::sample`].
    pub fn is_sample(&self) -> bool {
        self.root().ends_with(FOLDER)
    }
}

impl Store {
    /// The user's own copy of the sample. Once it is there, it is theirs to change.
    pub fn sample(&self) -> Result<PathBuf> {
        let folder = self.root.join(FOLDER);
        if is_empty_or_missing(&folder) {
            write_sample(&folder)?;
        }
        Ok(folder)
    }
}
