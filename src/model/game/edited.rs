//! Edits that are not on disk, laid over the files of a game or of the index.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{FileId, Game, Layer, MapFiles, MapSource, ModIndex};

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
    /// Lets a layer count instead of its file.
    pub fn insert(&mut self, layer: Arc<Layer>) {
        self.by_path.insert(layer.path.clone(), layer.clone());
        self.by_file.insert(layer.file.clone(), layer);
    }

    /// The edited layer that has this path.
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

    /// A map's layers as edited.
    pub fn map_files(&self, files: &MapFiles) -> MapFiles {
        MapFiles { map: self.layer(&files.map), companion: self.layer(&files.companion) }
    }

    /// A game's layers as edited.
    pub fn game(&self, game: &Game) -> Game {
        let mut edited = game.clone();
        for layer in game.slots() {
            edited = edited.with(self.layer(layer));
        }
        edited
    }
}

/// Edits, and the index that results from them once it has been asked for.
#[derive(Default)]
pub struct EditedIndex {
    edits: Arc<EditedLayers>,
    index: OnceLock<Arc<ModIndex>>,
}

impl EditedIndex {
    /// Nothing is worked out yet.
    pub fn new(edits: EditedLayers) -> EditedIndex {
        EditedIndex { edits: Arc::new(edits), index: OnceLock::new() }
    }

    /// The same edits, to be laid over another index.
    pub fn anew(&self) -> EditedIndex {
        EditedIndex { edits: self.edits.clone(), index: OnceLock::new() }
    }

    /// The index with the edits. Only the first call asks for the one without them.
    pub fn over(&self, unedited: impl FnOnce() -> Arc<ModIndex>) -> Arc<ModIndex> {
        self.index.get_or_init(|| Arc::new(unedited().with_edits(&self.edits))).clone()
    }
}

/// Another source, with edits laid over its files.
pub struct EditedMaps<'a> {
    source: &'a dyn MapSource,
    edited: EditedIndex,
}

impl<'a> EditedMaps<'a> {
    /// The index is made when it is first asked for.
    pub fn new(source: &'a dyn MapSource, edits: EditedLayers) -> Self {
        EditedMaps { source, edited: EditedIndex::new(edits) }
    }
}

impl MapSource for EditedMaps<'_> {
    fn index(&self) -> Arc<ModIndex> {
        self.edited.over(|| self.source.index())
    }

    fn is_ready(&self) -> bool {
        self.source.is_ready()
    }
}
