//! Reading layers from disk, at first and whenever something may have changed. Contents are compared, not dates.

use std::sync::Arc;

use super::bases::read_whole;
use super::buffer::text_of;
use super::locate::Layout;
use super::maps::Terrain;
use super::{Result, Snapshot, Workspace, disk, system};
use crate::edit::Intent;
use crate::engine::Engine;
use crate::format::ini::Document;
use crate::model::game::{Base, EditedLayers, FileId, Layer, LayerId, MapSource};
use crate::sync::both;

/// A file that another program changed.
pub struct Reloaded {
    pub layer: LayerId,
    pub name: String,
    pub exists: bool,
    pub changes: Intent,
}

fn parse_unless_known(bytes: Vec<u8>, known: Option<&Arc<Document>>) -> Arc<Document> {
    match known {
        Some(known) if known.size() == bytes.len() && *known.peek() == bytes => known.clone(),
        _ => Arc::new(Document::parse(bytes)),
    }
}

fn has_same_surroundings(a: &Layer, b: &Layer) -> bool {
    let same_base = |(a, b): (&Base, &Base)| a.path == b.path && a.document == b.document;
    let same_bases =
        a.bases().len() == b.bases().len() && a.bases().iter().zip(b.bases()).all(same_base);
    a.path == b.path
        && same_bases
        && (a.is_mounted_late == b.is_mounted_late || a.source != b.source)
}

impl Workspace {
    pub(super) fn read(&self, file: &FileId, terrain: Terrain) -> Result<Arc<Layer>> {
        let known = self.buffers.get(file).and_then(|buffer| buffer.on_disk.as_ref());
        let places = self.maps.places();
        let (id, path) = match file {
            FileId::Layer(id) => return self.read_global(*id, known).map(Arc::new),
            FileId::Map(path) => (LayerId::Map, path),
            FileId::MapIni(path) => (LayerId::MapIni, path),
        };
        if terrain == Terrain::Kept {
            let text = places.bytes(path)?.map(|bytes| parse_unless_known(bytes, known));
            return places.layer(id, path, text, &read_whole).map(Arc::new);
        }
        match self.maps.on_disk().get(path) {
            Some(indexed) if id == LayerId::Map => Ok(indexed.files.map.clone()),
            _ => places.read(id, path, terrain).map(Arc::new),
        }
    }

    fn read_global(&self, id: LayerId, known: Option<&Arc<Document>>) -> Result<Layer> {
        let location = &self.layout.locations[&id];
        let Some(copy) = location.copies.first() else {
            return Ok(Layer::new(Engine::standard(), id, location.path.clone(), None));
        };
        let bytes = match &copy.extent {
            Some(extent) => Some(extent.read(&copy.path)?),
            None => disk::read(&copy.path)?,
        };
        let text = bytes.map(|bytes| parse_unless_known(bytes, known));
        let mut layer = Layer::new(Engine::standard(), id, location.path.clone(), text);
        layer.is_mounted_late = copy.is_mounted_late;
        if copy.is_preprocessed {
            return self.layout.overlay().assemble(layer, &copy.path, &read_whole);
        }
        Ok(layer)
    }

    /// In the order of their IDs. A map is read as its buffer holds it, with or without terrain.
    pub(super) fn read_all(&self, files: &[FileId]) -> Result<Vec<Arc<Layer>>> {
        let read_one = |file: &FileId| {
            let buffer = self.buffers.get(file);
            self.read(file, buffer.map_or(Terrain::Kept, |buffer| buffer.terrain()))
        };
        // The AI files are the larger half of most games.
        let is_ai = |file: &&FileId| matches!(file, FileId::Layer(LayerId::Ai | LayerId::AiFs));
        let (others, ai) = both(
            || files.iter().filter(|file| !is_ai(file)).map(read_one).collect::<Result<Vec<_>>>(),
            || files.iter().filter(is_ai).map(read_one).collect::<Result<Vec<_>>>(),
        );
        let mut layers = [others?, ai?].concat();
        layers.sort_by(|a, b| a.file.cmp(&b.file));
        Ok(layers)
    }

    /// Takes in whatever has changed on disk. On an error nothing changes.
    pub fn reload(&mut self) -> Result<Vec<Reloaded>> {
        let before = self.as_last_read();
        let layout = Layout::find(&self.layout.root, &self.options)?;
        let old_layout = std::mem::replace(&mut self.layout, layout);
        self.maps = self.maps.rescanned(&self.layout);
        let fresh = match self.read_all(&self.buffers.keys().cloned().collect::<Vec<_>>()) {
            Ok(fresh) => fresh,
            Err(error) => {
                self.layout = old_layout;
                self.maps = before.maps;
                return Err(error);
            }
        };
        let reloaded = self.take_in(fresh);
        if !reloaded.is_empty()
            || old_layout.notices != self.layout.notices
            || old_layout.settings != self.layout.settings
        {
            self.refresh(None);
        }
        let is_of_concern = self.is_dirty() || self.history.has_current_steps();
        if is_of_concern && (!reloaded.is_empty() || self.have_maps_changed(&before)) {
            self.history.note_outside_change(&before);
            if self.is_dirty() {
                self.before_merge.get_or_insert(before);
            }
        }
        self.follow_merge()?;
        Ok(reloaded)
    }

    /// Until something has asked for the index, no edit has depended on any map.
    fn have_maps_changed(&self, before: &Snapshot) -> bool {
        let Some(version) = before.maps.last_version() else { return false };
        self.maps.on_disk().version != version
    }

    /// `fresh` has one layer for each buffer, in their order.
    fn take_in(&mut self, fresh: Vec<Arc<Layer>>) -> Vec<Reloaded> {
        // A base that has a buffer is compared, and reloaded, as that buffer.
        let in_memory = self.buffered_layers();
        let mut reloaded = Vec::new();
        for (buffer, fresh) in self.buffers.values_mut().zip(fresh) {
            let fresh = in_memory.rebased(&fresh);
            if text_of(&fresh) == buffer.last_seen() && has_same_surroundings(&fresh, &buffer.layer)
            {
                continue;
            }
            let (old, exists) = (buffer.layer.clone(), fresh.exists);
            buffer.reload(fresh);
            reloaded.push(Reloaded {
                layer: old.id,
                name: old.name.clone(),
                exists,
                changes: Intent::between(&old.document, &buffer.layer.document),
            });
        }
        reloaded
    }

    /// Why unsaved edits have not been merged with a file that changed under them.
    pub fn waiting_merge(&self) -> Option<String> {
        self.buffers.values().find_map(|buffer| buffer.unmergeable.as_ref()?.damage())
    }

    /// What our edits and an outside change do together that neither does alone.
    /// Nothing is saved until the user has accepted it.
    pub fn merge_caveats(&self) -> &[String] {
        &self.merge_caveats
    }

    /// Whether a merge waits for the user's word.
    pub fn has_questions(&self) -> bool {
        self.conflicts().next().is_some() || !self.merge_caveats.is_empty()
    }

    pub fn accept_merge(&mut self) {
        self.merge_caveats.clear();
    }

    /// The game as it would be without the unsaved edits.
    fn on_disk(&self) -> Snapshot {
        let saved = self.unsaved().filter(|(layer, _)| self.analysis.game.is_open(layer));
        let saved: EditedLayers =
            saved.map(|(layer, text)| Arc::new(layer.with_text(text.cloned()))).collect();
        let mut game = saved.game(&self.analysis.game);
        // The open map may be based on one that is closed, and edited too.
        if let Some(open) = game.map_files()
            && !open.map.bases().is_empty()
            && let Some(indexed) = self.maps.on_disk().get(&open.map.path)
        {
            game = game.with_map(Some(&indexed.files));
        }
        let analysis = Arc::new(self.analysis.next(game, self.analysis.scenario));
        Snapshot { analysis, maps: self.maps.with_edits(EditedLayers::default()) }
    }

    /// Proves the merged game against both sides, once every file is decided, whole and at rest.
    pub(super) fn follow_merge(&mut self) -> Result<()> {
        if !self.is_dirty() {
            self.before_merge = None;
            self.merge_caveats.clear();
        }
        if self.before_merge.is_none()
            || self.conflicts().next().is_some()
            || self.waiting_merge().is_some()
            || self.analysis.game.blind_spot().is_some()
            || self.files_in_use().any(system::is_being_written)
        {
            return Ok(());
        }
        let Some(ours) = self.before_merge.take() else { return Ok(()) };
        let theirs = self.on_disk();
        if theirs.analysis.game.blind_spot().is_some() {
            // Our edit is the repair of that file, and has no earlier meaning to keep.
            return Ok(());
        }
        if ours.maps.is_ready() {
            self.maps.on_disk();
        }
        match self.editor().follow_merge(theirs.editor(), ours.editor()) {
            Ok(change) => {
                self.merge_caveats.clone_from(&change.caveats);
                self.apply(&change)
            }
            Err(refusal) => {
                self.merge_caveats = vec![refusal.0];
                Ok(())
            }
        }
    }
}
