//! The index of the whole mod: every file beyond the layers that names their objects.
//!
//! It is immutable, and holds each file's text without its packed terrain.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{FileId, Game, Layer, MapFacts, MapFiles};
use crate::engine::ObjectKind;
use crate::model::references::Word;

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

#[derive(Clone, Debug)]
pub struct IndexedFile {
    pub role: FileRole,
    pub files: MapFiles,
}

impl IndexedFile {
    pub fn path(&self) -> &Arc<Path> {
        &self.files.map.path
    }
}

impl MapFiles {
    pub fn layers(&self) -> [&Arc<Layer>; 2] {
        [&self.map, &self.companion]
    }

    pub fn unshelved(&self) -> MapFiles {
        MapFiles { map: self.map.unshelved(), companion: self.companion.unshelved() }
    }

    /// False only if neither file can refer to an object by this ID or name.
    pub fn may_mention(&self, word: Word) -> bool {
        self.layers().iter().any(|layer| layer.mentions().has(word))
    }

    /// The highest position in a list that either file names.
    pub fn last_position(&self, kind: ObjectKind) -> Option<usize> {
        self.layers().iter().filter_map(|layer| layer.mentions().last_position(kind)).max()
    }

    pub fn extends(&self, kind: ObjectKind) -> bool {
        self.layers().iter().any(|layer| layer.mentions().extends(kind))
    }

    /// Whether the map is this file, has it as its INI file, or is based on it.
    pub fn is_made_of(&self, path: &Path) -> bool {
        self.layers().iter().any(|layer| layer.paths().any(|own| own == path))
    }

    /// Whether the engine would read the very same texts.
    pub fn has_same_text(&self, other: &MapFiles) -> bool {
        self.map.document == other.map.document
            && self.companion.document == other.companion.document
    }
}

/// A map, or a place that may hold maps, of which nothing certain can be said.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{reason}")]
pub struct UnreadableMap {
    pub path: Arc<Path>,
    pub reason: String,
    /// The files that it is known to be based on.
    pub bases: Vec<Arc<Path>>,
}

/// Changes whenever a file of the index does on disk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct IndexVersion(pub u64);

#[derive(Debug, Default)]
pub struct ModIndex {
    pub version: IndexVersion,
    files: Vec<IndexedFile>,
    pub unreadable: Vec<UnreadableMap>,
    positions: Arc<FxHashMap<Arc<Path>, usize>>,
}

impl ModIndex {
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

    pub fn files(&self) -> &[IndexedFile] {
        &self.files
    }

    /// The files that can be played.
    pub fn maps(&self) -> impl Iterator<Item = &IndexedFile> + Clone {
        self.files.iter().filter(|file| file.role == FileRole::Map)
    }

    pub fn map_facts(&self) -> impl Iterator<Item = &MapFacts> {
        self.maps().map(|file| file.files.map.facts())
    }

    pub fn get(&self, path: &Path) -> Option<&IndexedFile> {
        Some(&self.files[*self.positions.get(path)?])
    }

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

/// Layers that count instead of their files, also where another file is based on one.
#[derive(Clone, Debug, Default)]
pub struct EditedLayers {
    by_file: FxHashMap<FileId, Arc<Layer>>,
    by_path: FxHashMap<Arc<Path>, Arc<Layer>>,
}

impl FromIterator<Arc<Layer>> for EditedLayers {
    fn from_iter<T: IntoIterator<Item = Arc<Layer>>>(layers: T) -> Self {
        let mut edits = EditedLayers::default();
        for layer in layers {
            edits.insert(layer);
        }
        edits
    }
}

impl EditedLayers {
    pub fn insert(&mut self, layer: Arc<Layer>) {
        self.by_path.insert(layer.path.clone(), layer.clone());
        self.by_file.insert(layer.file.clone(), layer);
    }

    pub fn at(&self, path: &Path) -> Option<&Arc<Layer>> {
        self.by_path.get(path)
    }

    /// The layer as edited, and assembled from its bases as they are edited.
    pub fn layer(&self, layer: &Arc<Layer>) -> Arc<Layer> {
        self.rebased(self.by_file.get(&layer.file).unwrap_or(layer))
    }

    /// The layer's own text, assembled from its bases as they are edited.
    pub fn rebased(&self, layer: &Arc<Layer>) -> Arc<Layer> {
        let mut bases = layer.bases().to_vec();
        let mut has_edited_base = false;
        for base in &mut bases {
            if let Some(edited) = self.at(&base.path)
                && edited.exists
                && edited.source != base.document
            {
                base.document = edited.source.clone();
                has_edited_base = true;
            }
        }
        if has_edited_base { Arc::new(layer.with_bases(bases)) } else { layer.clone() }
    }

    /// Whether both give the same texts for all that a map is made of.
    pub fn has_same_sources(&self, other: &EditedLayers, files: &MapFiles) -> bool {
        let source =
            |edits: &EditedLayers, path| edits.at(path).map(|layer| Arc::as_ptr(&layer.source));
        let mut paths = files.layers().into_iter().flat_map(|layer| layer.paths());
        paths.all(|path| source(self, path) == source(other, path))
    }

    pub fn map_files(&self, files: &MapFiles) -> MapFiles {
        MapFiles { map: self.layer(&files.map), companion: self.layer(&files.companion) }
    }

    pub fn game(&self, game: &Game) -> Game {
        let mut edited = game.clone();
        for layer in game.slots() {
            edited = edited.with(self.layer(layer));
        }
        edited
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

/// Another source, with edits laid over its files.
pub struct EditedMaps<'a> {
    source: &'a dyn MapSource,
    edits: EditedLayers,
    index: OnceLock<Arc<ModIndex>>,
}

impl<'a> EditedMaps<'a> {
    pub fn new(source: &'a dyn MapSource, edits: EditedLayers) -> Self {
        EditedMaps { source, edits, index: OnceLock::new() }
    }
}

impl MapSource for EditedMaps<'_> {
    fn index(&self) -> Arc<ModIndex> {
        self.index.get_or_init(|| Arc::new(self.source.index().with_edits(&self.edits))).clone()
    }

    fn is_ready(&self) -> bool {
        self.source.is_ready()
    }
}
