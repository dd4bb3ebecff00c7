//! Earlier versions of the files that we have replaced, as plain copies in the user's data folder.
//!
//! Each file has a folder, in which a copy's name is its time in microseconds and the file's name.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::{Result, Store, disk};
use crate::model::game::file_name;

/// The most versions that are kept of one file.
pub const KEPT_VERSIONS: usize = 50;
/// The format's version is in the folder's name.
const FOLDER: &str = "versions-1";

/// What a file held before one of our saves.
#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    /// The copy in the data folder.
    pub path: PathBuf,
    /// The time of that save.
    pub replaced_at: Timestamp,
}

impl Version {
    /// `None` for a file that is not named as a version.
    fn at(path: PathBuf) -> Option<Version> {
        let name = file_name(&path);
        let microseconds = name.split('-').next()?.parse().ok()?;
        let replaced_at = Timestamp::from_microsecond(microseconds).ok()?;
        Some(Version { path, replaced_at })
    }

    /// Its bytes, of which it has none if the copy has been removed.
    pub fn read(&self) -> Result<Vec<u8>> {
        Ok(disk::read(&self.path)?.unwrap_or_default())
    }
}

impl Store {
    /// The kept versions of a file, the latest first.
    pub fn versions(&self, file: &Path) -> Vec<Version> {
        let entries = disk::entries_of(&self.place(FOLDER, file));
        let mut versions: Vec<_> = entries.filter_map(|entry| Version::at(entry.path())).collect();
        versions.sort_by_key(|version| Reverse(version.replaced_at));
        versions
    }

    /// Adds a version of a file, and removes the oldest ones past the limit.
    pub(super) fn keep_version(&self, file: &Path, bytes: &[u8]) -> Result<()> {
        let earlier = self.versions(file);
        // It has to sort as the latest, even if the clock has been put back.
        let least_time = match earlier.first() {
            Some(latest) => latest.replaced_at.as_microsecond() + 1,
            None => 0,
        };
        let time = Timestamp::now().as_microsecond().max(least_time);
        let name = format!("{time}-{}", file_name(file));
        disk::write(&self.place(FOLDER, file).join(name), bytes)?;

        let surplus = (earlier.len() + 1).saturating_sub(KEPT_VERSIONS);
        // The first version ever kept stays: it is the file as it was before Rulestack touched it.
        let removable = earlier.iter().rev().skip(1);
        for Version { path, .. } in removable.take(surplus) {
            std::fs::remove_file(path).map_err(|error| disk::write_error(path, &error))?;
        }
        Ok(())
    }
}
