//! Earlier versions of the files that we have replaced, as plain copies in the user's data folder.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::{Result, Store, disk};
use crate::model::game::file_name;

/// For each file.
pub const KEPT_VERSIONS: usize = 50;
/// The format's version is in the folder's name.
const FOLDER: &str = "versions-1";

#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    pub path: PathBuf,
    pub replaced_at: Timestamp,
}

impl Version {
    pub fn read(&self) -> Result<Vec<u8>> {
        Ok(disk::read(&self.path)?.unwrap_or_default())
    }
}

impl Store {
    /// The latest first.
    pub fn versions(&self, file: &Path) -> Vec<Version> {
        let to_version = |path: PathBuf| {
            Some(Version {
                replaced_at: Timestamp::from_microsecond(
                    file_name(&path).split('-').next()?.parse().ok()?,
                )
                .ok()?,
                path,
            })
        };
        let entries = std::fs::read_dir(self.place(FOLDER, file)).into_iter().flatten().flatten();
        let mut versions: Vec<_> = entries.filter_map(|entry| to_version(entry.path())).collect();
        versions.sort_by_key(|version| std::cmp::Reverse(version.replaced_at));
        versions
    }

    /// The first version ever kept outlives the bound: it is the file as it was before Rulestack touched it.
    pub(super) fn keep_version(&self, file: &Path, bytes: &[u8]) -> Result<()> {
        let versions = self.versions(file);
        let time = Timestamp::now()
            .as_microsecond()
            .max(versions.first().map_or(0, |latest| latest.replaced_at.as_microsecond() + 1));
        disk::write(&self.place(FOLDER, file).join(format!("{time}-{}", file_name(file))), bytes)?;
        for surplus in
            versions.iter().rev().skip(1).take((versions.len() + 1).saturating_sub(KEPT_VERSIONS))
        {
            std::fs::remove_file(&surplus.path)
                .map_err(|error| disk::write_error(&surplus.path, &error))?;
        }
        Ok(())
    }
}
