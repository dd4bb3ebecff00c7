//! Our own small mod, for a first look at the editor.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Result, Store, disk};

static SAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/sample");

/// Writes the sample into a folder that does not have it yet.
pub fn write_sample(folder: &Path) -> Result<()> {
    let files = SAMPLE.files().chain(SAMPLE.dirs().flat_map(Dir::files));
    let mut missing = files.map(|file| (folder.join(file.path()), file.contents())).filter(|(path, _)| !path.exists());
    missing.try_for_each(|(path, contents)| disk::write(&path, contents))
}

impl Store {
    /// The user's own copy of the sample. Once it is there, it is theirs to change.
    pub fn sample(&self) -> Result<PathBuf> {
        let folder = self.root.join("Ashfall sample mod");
        if !folder.join("RULES.INI").exists() {
            write_sample(&folder)?;
        }
        Ok(folder)
    }
}
