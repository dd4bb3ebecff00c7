//! Our own small mod, for a first look at the editor.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Error, Result, Store, Workspace};

const FOLDER: &str = "Ashfall sample mod";
static SAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/sample");

fn is_free(folder: &Path) -> bool {
    std::fs::read_dir(folder).into_iter().flatten().next().is_none()
}

/// Refuses a folder with anything in it, where the sample's files could join or hide those of a real mod.
pub fn write_sample(folder: &Path) -> Result<()> {
    if !is_free(folder) {
        return Err(Error(format!(
            "{} is not empty. Name a new folder for the sample.",
            folder.display()
        )));
    }
    let files = SAMPLE.files().chain(SAMPLE.dirs().flat_map(Dir::files));
    let contents = files.map(|file| (folder.join(file.path()), file.contents().to_vec()));
    Store::of_user().write_files(&contents.collect::<Vec<_>>())
}

impl Workspace {
    pub fn is_sample(&self) -> bool {
        self.root().ends_with(FOLDER)
    }
}

impl Store {
    /// The user's own copy of the sample. Once it is there, it is theirs to change.
    pub fn sample(&self) -> Result<PathBuf> {
        let folder = self.root.join(FOLDER);
        if is_free(&folder) {
            write_sample(&folder)?;
        }
        Ok(folder)
    }
}
