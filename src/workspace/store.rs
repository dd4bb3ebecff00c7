//! The user's data folder: settings, locks, earlier versions and unsaved edits. Nothing of this
//! goes near a game.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use sha1::{Digest, Sha1};

/// How much of a path's hash names its entry in the data folder.
const PATH_HASH_BYTES: usize = 8;

/// A data folder, which is made when something is first written to it.
#[derive(Clone, Debug)]
pub struct Store {
    /// Where it is.
    pub root: PathBuf,
}

/// Two lower-case digits for each byte.
pub(super) fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A file name that stands for a whole path.
pub(super) fn path_hash(path: &Path) -> String {
    let digest = Sha1::digest(path.to_string_lossy().as_bytes());
    to_hex(&digest[..PATH_HASH_BYTES])
}

impl Store {
    /// `RULESTACK_HOME`, or else the system's place for application data.
    pub fn of_user() -> Store {
        if let Some(home) = std::env::var_os("RULESTACK_HOME")
            && !home.is_empty()
        {
            return Store { root: home.into() };
        }
        let root = match ProjectDirs::from("", "", "Rulestack") {
            Some(folders) => folders.data_local_dir().to_path_buf(),
            None => std::env::temp_dir().join("rulestack"),
        };
        Store { root }
    }

    /// The entry of one of our folders that stands for a path.
    pub(super) fn place(&self, folder: &str, path: &Path) -> PathBuf {
        self.root.join(folder).join(path_hash(path))
    }
}
