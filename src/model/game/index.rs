//! The index of the whole mod: every file beyond the layers that names their objects.
//!
//! It is immutable, and holds each file's text without its packed terrain.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{EditedLayers, MapFacts, MapFiles};

/// How a file comes to be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    /// A map, a seed, or a mission saved as an INI file.
    Map,
    /// No map itself, but some map is `BasedOn` it.
    MapBase,
    /// The client merges it into maps: a game mode, a lobby option or a difficulty.
    LobbyFile,
}

/// One map or lobby file.
#[derive(Clone, Debug)]
pub struct IndexedFile {
    /// How it comes to be loaded.
    pub role: FileRole,
    /// Its text, usually shelved.
    pub files: MapFiles,
}

impl IndexedFile {
    /// Where it is.
    pub fn path(&self) -> &Arc<Path> {
        &self.files.map.path
    }
}

/// A map, or a place that may hold maps, of which nothing certain can be said.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{reason}")]
pub struct UnreadableMap {
    /// The file or the folder.
    pub path: Arc<Path>,
    /// A sentence for the user.
    pub reason: String,
    /// The files that it is known to be based on.
    pub bases: Vec<Arc<Path>>,
}

/// Changes whenever a file of the index does on disk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct IndexVersion(pub u64);

/// Every map and lobby file of a mod, at one moment.
#[derive(Debug, Default)]
pub struct ModIndex {
    /// What was on disk when it was made.
    pub version: IndexVersion,
    files: Vec<IndexedFile>,
    /// What could not be indexed.
    pub unreadable: Vec<UnreadableMap>,
    positions: Arc<FxHashMap<Arc<Path>, usize>>,
}

impl ModIndex {
    /// The files keep their order.
    pub fn new(
        version: IndexVersion,
        files: Vec<IndexedFile>,
        unreadable: Vec<UnreadableMap>,
    ) -> ModIndex {
        let mut positions = FxHashMap::default();
        for (position, file) in files.iter().enumerate() {
            positions.insert(file.path().clone(), position);
        }
        ModIndex { version, files, unreadable, positions: Arc::new(positions) }
    }

    /// Maps, their bases and the lobby's files.
    pub fn files(&self) -> &[IndexedFile] {
        &self.files
    }

    /// The files that can be played.
    pub fn maps(&self) -> impl Iterator<Item = &IndexedFile> + Clone {
        self.files.iter().filter(|file| file.role == FileRole::Map)
    }

    /// A summary of each file that can be played.
    pub fn map_facts(&self) -> impl Iterator<Item = &MapFacts> {
        self.maps().map(|file| file.files.map.facts())
    }

    /// The file at a path.
    pub fn get(&self, path: &Path) -> Option<&IndexedFile> {
        Some(&self.files[*self.positions.get(path)?])
    }

    /// The index as it will be once these layers are saved.
    pub fn with_edits(&self, edits: &EditedLayers) -> ModIndex {
        let mut files = Vec::with_capacity(self.files.len());
        for file in &self.files {
            files.push(IndexedFile { role: file.role, files: edits.map_files(&file.files) });
        }
        let mut unreadable = self.unreadable.clone();
        unreadable.retain(|map| edits.at(&map.path).is_none_or(|layer| layer.damage().is_some()));
        ModIndex { version: self.version, files, unreadable, positions: self.positions.clone() }
    }
}

/// Gives the index, which is built when it is first needed.
pub trait MapSource: Sync {
    /// Waits until it is built. It must not be called from within a parallel loop.
    fn index(&self) -> Arc<ModIndex>;

    /// Whether the files have been read, so that [`Self::index`] does not wait for the disk.
    fn is_ready(&self) -> bool;
}

/// A game that is only in memory.
pub struct NoMaps;

impl MapSource for NoMaps {
    fn index(&self) -> Arc<ModIndex> {
        Arc::default()
    }

    fn is_ready(&self) -> bool {
        true
    }
}
