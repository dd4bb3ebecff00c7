//! The sprites, voxels and samples of a game, loose and in its archives.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::mounts::open_archive;
use super::{FileCopy, GameLayout, Provider};
use crate::model::game::{ArtSource, Holder, file_name};
use crate::sync::OnceMap;
use crate::workspace::disk;
use crate::workspace::mix::Archive;

/// Nothing with these extensions is art. A theater's sprites can have any other.
const OTHER_EXTENSIONS: [&str; 12] =
    [".ini", ".map", ".mpr", ".sed", ".txt", ".log", ".sav", ".exe", ".dll", ".md", ".png", ".tmp"];

/// Files whose contents matter to us, so that a change to one has to be noticed.
const STAMPED_EXTENSIONS: [&str; 3] = [".mix", ".vxl", ".hva"];

#[derive(Debug, PartialEq)]
struct LooseFile {
    path: PathBuf,
    stamp: Option<(u64, SystemTime)>,
}

/// Those files by one look at the folders. The archives of theaters and sides are opened when they
/// are first asked for.
pub(in crate::workspace) struct ArtOnDisk {
    /// By lower-case name.
    loose: BTreeMap<String, LooseFile>,
    startup_names: Vec<String>,
    startup: Vec<Archive>,
    later: OnceMap<String, Option<Archive>>,
}

impl std::fmt::Debug for ArtOnDisk {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ArtOnDisk").finish_non_exhaustive()
    }
}

impl PartialEq for ArtOnDisk {
    fn eq(&self, other: &ArtOnDisk) -> bool {
        self.loose == other.loose
    }
}

impl LooseFile {
    fn at(path: &Path, lower_case_name: &str) -> LooseFile {
        let mut stamp = None;
        if STAMPED_EXTENSIONS.iter().any(|extension| lower_case_name.ends_with(extension))
            && let Ok(metadata) = std::fs::metadata(path)
            && let Ok(modified) = metadata.modified()
        {
            stamp = Some((metadata.len(), modified));
        }
        LooseFile { path: path.into(), stamp }
    }
}

impl GameLayout {
    /// `None` if the folders have nothing that could be art.
    pub(super) fn find_art(&self) -> Option<Arc<ArtOnDisk>> {
        let mut loose = BTreeMap::new();
        for (name, path) in self.folders.iter().flat_map(|folder| &folder.files) {
            let has_extension = name.rfind('.').is_some_and(|dot| dot > 0);
            if has_extension && !OTHER_EXTENSIONS.iter().any(|extension| name.ends_with(extension))
            {
                loose.entry(name.clone()).or_insert_with(|| LooseFile::at(path, name));
            }
        }
        if loose.is_empty() {
            return None;
        }
        let names =
            self.archives.iter().map(|archive| file_name(&archive.path).to_ascii_uppercase());
        Some(Arc::new(ArtOnDisk {
            loose,
            startup_names: names.collect(),
            startup: self.archives.clone(),
            later: OnceMap::default(),
        }))
    }
}

impl ArtOnDisk {
    fn loose(&self, name: &str) -> Option<&PathBuf> {
        Some(&self.loose.get(&name.to_lowercase())?.path)
    }

    /// A loose archive, or else a member of one that is mounted at the start.
    fn copy_of_archive(&self, name: &str) -> Option<FileCopy> {
        let copy = |path, provider, extent| FileCopy {
            path,
            provider,
            extent,
            is_preprocessed: false,
            is_mounted_late: true,
        };
        if let Some(path) = self.loose(name) {
            return Some(copy(path.clone(), Provider::Loose, None));
        }
        self.startup.iter().find_map(|outer| {
            Some(copy(outer.path.join(name), Provider::Archive, Some(outer.find(name)?)))
        })
    }

    fn with_archive<T>(&self, name: &str, read: impl FnOnce(&Archive) -> Option<T>) -> Option<T> {
        if let Some(position) = self.startup_names.iter().position(|own| own == name) {
            return read(&self.startup[position]);
        }
        let archive =
            self.later.get(name.into(), || open_archive(&self.copy_of_archive(name)?).ok()?);
        read(archive.as_ref().as_ref()?)
    }
}

impl ArtSource for ArtOnDisk {
    fn startup_archives(&self) -> &[String] {
        &self.startup_names
    }

    fn is_archive_whole(&self, name: &str) -> Option<bool> {
        self.with_archive(name, |archive| Some(!archive.is_truncated()))
    }

    fn has(&self, holder: Holder<'_>, name: &str) -> bool {
        match holder {
            Holder::Loose => self.loose(name).is_some(),
            Holder::Archive(archive) => {
                self.with_archive(archive, |archive| archive.find(name)).is_some()
            }
        }
    }

    fn path(&self, holder: Holder<'_>, name: &str) -> Option<PathBuf> {
        match holder {
            Holder::Loose => self.loose(name).cloned(),
            Holder::Archive(archive) => {
                self.with_archive(archive, |archive| Some(archive.path.clone()))
            }
        }
    }

    fn read(&self, holder: Holder<'_>, name: &str) -> Result<Vec<u8>, String> {
        let bytes = match holder {
            Holder::Loose => self.loose(name).and_then(|path| disk::read(path).transpose()),
            Holder::Archive(archive) => self.with_archive(archive, |archive| {
                Some(archive.find(name)?.read_binary(&archive.path.join(name)))
            }),
        };
        bytes.ok_or_else(|| format!("{name} is gone."))?.map_err(|error| error.0)
    }
}
