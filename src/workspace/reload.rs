//! Reading layers from disk, at first and whenever something may have changed. Contents are
//! compared, not dates.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::bases::read_whole;
use super::buffer::{Buffer, text_of};
use super::locate::GameLayout;
use super::maps::Terrain;
use super::{Result, Snapshot, Workspace, disk};
use crate::edit::Intent;
use crate::format::ini::{Document, client_text};
use crate::model::game::{FileId, Layer, LayerId, LayerSet};
use crate::sync::both;

/// A file that another program changed.
pub struct Reloaded {
    /// The part that it plays.
    pub layer: LayerId,
    /// Its name before the change.
    pub name: String,
    /// False if it has been deleted.
    pub exists: bool,
    /// What has changed in the text that the user sees.
    pub changes: Intent,
}

/// An unchanged text stays the same document, so that all that was worked out from it holds.
fn parse_unless_known(bytes: Vec<u8>, known: Option<&Arc<Document>>) -> Arc<Document> {
    if let Some(known) = known
        && known.size() == bytes.len()
        && *known.peek() == bytes
    {
        return known.clone();
    }
    Arc::new(Document::parse(bytes))
}

fn has_same_bases(a: &Layer, b: &Layer) -> bool {
    let mut pairs = a.bases().iter().zip(b.bases());
    a.bases().len() == b.bases().len()
        && pairs.all(|(a, b)| a.path == b.path && a.document == b.document)
}

/// Whether the buffer has taken in this text already, from the same place and over the same bases.
fn is_up_to_date(buffer: &Buffer, fresh: &Layer) -> bool {
    let layer = &buffer.layer;
    text_of(fresh) == buffer.last_seen()
        && fresh.path == layer.path
        && fresh.is_read_only == layer.is_read_only
        && has_same_bases(fresh, layer)
        // An edited layer counts as loose, wherever its file is.
        && (fresh.is_mounted_late == layer.is_mounted_late || fresh.source != layer.source)
}

fn is_ai_layer(file: &FileId) -> bool {
    match file {
        FileId::Layer(id) => LayerSet::AI.contains(*id),
        FileId::Map(_) | FileId::MapIni(_) => false,
    }
}

impl Workspace {
    /// A file as it is on disk. `terrain` matters only to maps.
    pub(super) fn read(&self, file: &FileId, terrain: Terrain) -> Result<Arc<Layer>> {
        let known = self.buffers.get(file).and_then(|buffer| buffer.on_disk.as_ref());
        let (id, path) = match file {
            FileId::Layer(id) => return self.read_global(*id, known).map(Arc::new),
            FileId::Map(path) if self.layout.part_of(path).is_lobby() => {
                return self.read_lobby_file(path, known).map(Arc::new);
            }
            FileId::Map(path) => (LayerId::Map, path),
            FileId::MapIni(path) => (LayerId::MapIni, path),
        };
        match terrain {
            Terrain::Kept => self.read_whole_map(id, path, known).map(Arc::new),
            Terrain::LeftOut => self.read_abridged_map(id, path),
        }
    }

    /// A map that is in the index is taken from there.
    fn read_abridged_map(&self, id: LayerId, path: &Path) -> Result<Arc<Layer>> {
        if let Some(indexed) = self.maps.on_disk().get(path)
            && id == LayerId::Map
        {
            return Ok(indexed.files.map.clone());
        }
        self.maps.places().read(id, path, Terrain::LeftOut).map(Arc::new)
    }

    fn read_whole_map(
        &self,
        id: LayerId,
        path: &Path,
        known: Option<&Arc<Document>>,
    ) -> Result<Layer> {
        let places = self.maps.places();
        let text = places.bytes(path)?.map(|bytes| parse_unless_known(bytes, known));
        places.layer(id, path, text, &mut read_whole)
    }

    /// The client reads texts that the engine cannot. We show those, but cannot write them back.
    fn read_lobby_file(&self, path: &Path, known: Option<&Arc<Document>>) -> Result<Layer> {
        let bytes = disk::read(path)?;
        let converted = bytes.as_deref().and_then(client_text);
        let is_converted = converted.is_some();
        let text = converted.or(bytes).map(|bytes| parse_unless_known(bytes, known));
        let part = self.layout.part_of(path);
        let mut layer = self.maps.places().layer(part, path, text, &mut read_whole)?;
        layer.is_read_only |= is_converted;
        Ok(layer)
    }

    fn read_global(&self, id: LayerId, known: Option<&Arc<Document>>) -> Result<Layer> {
        let engine = self.layout.engine;
        let location = &self.layout.locations[&id];
        let Some(copy) = location.winner() else {
            return Ok(Layer::new(engine, id, location.path.clone(), None));
        };
        let text = copy.read()?.map(|bytes| parse_unless_known(bytes, known));
        let mut layer = Layer::new(engine, id, location.path.clone(), text);
        layer.is_mounted_late = copy.is_mounted_late;
        if copy.is_preprocessed {
            return self.layout.overlay().assemble(layer, &copy.path, &mut read_whole);
        }
        Ok(layer)
    }

    /// A map is read as its buffer holds it, with or without terrain.
    fn read_each(&self, files: &[&FileId]) -> Result<Vec<Arc<Layer>>> {
        let mut layers = Vec::new();
        for file in files {
            let terrain = self.buffers.get(file).map_or(Terrain::Kept, Buffer::terrain);
            layers.push(self.read(file, terrain)?);
        }
        Ok(layers)
    }

    /// Reads files on two threads. The layers come in the order of their files' IDs.
    pub(super) fn read_all(&self, files: &[FileId]) -> Result<Vec<Arc<Layer>>> {
        // The AI files are the larger half of most games.
        let (ai_files, other_files): (Vec<_>, Vec<_>) =
            files.iter().partition(|file| is_ai_layer(file));
        let (other_layers, ai_layers) =
            both(|| self.read_each(&other_files), || self.read_each(&ai_files));
        let mut layers = other_layers?;
        layers.extend(ai_layers?);
        layers.sort_by(|a, b| a.file.cmp(&b.file));
        Ok(layers)
    }

    /// Takes in whatever has changed on disk. On an error nothing changes.
    pub fn reload(&mut self) -> Result<Vec<Reloaded>> {
        let before = self.as_last_read();
        let mut layout = GameLayout::find(&self.layout.root, &self.options)?;
        let has_art_changed = layout.art != self.layout.art;
        if !has_art_changed {
            // Pictures are kept for as long as it is the very same.
            layout.art.clone_from(&self.layout.art);
        }
        let old_layout = std::mem::replace(&mut self.layout, layout);
        self.maps = self.maps.rescanned(&self.layout);
        let files: BTreeSet<FileId> =
            self.buffers.keys().cloned().chain(self.lobby_files()).collect();
        let files = Vec::from_iter(files);
        let fresh = match self.read_all(&files) {
            Ok(fresh) => fresh,
            Err(error) => {
                self.layout = old_layout;
                self.maps = before.maps;
                return Err(error);
            }
        };

        let reloaded = self.take_in(fresh);
        let has_lobby_changed = old_layout.lobby != self.layout.lobby;
        if has_lobby_changed {
            self.drop_idle_buffers();
        }
        let have_layers_changed = !reloaded.is_empty() || has_lobby_changed;
        if have_layers_changed
            || has_art_changed
            || old_layout.engine != self.layout.engine
            || old_layout.notices != self.layout.notices
            || old_layout.settings != self.layout.settings
        {
            self.refresh();
        }
        // Asking whether the maps have changed waits for them to be read.
        let is_of_concern = self.is_dirty() || self.history.has_current_steps();
        if is_of_concern && (have_layers_changed || self.have_maps_changed(&before)) {
            self.history.note_outside_change(&before);
            if self.is_dirty() {
                self.note_merge(before);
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

    /// `fresh` has a layer for each buffer, and for each file that the lobby has gained.
    fn take_in(&mut self, fresh: Vec<Arc<Layer>>) -> Vec<Reloaded> {
        // A base that has a buffer is compared, and reloaded, as that buffer.
        let in_memory = self.buffered_layers();
        let mut reloaded = Vec::new();
        for fresh in fresh {
            let fresh = in_memory.rebased(&fresh);
            let known = self.buffers.entry(fresh.file.clone());
            let buffer = known.or_insert_with(|| Buffer::new(fresh.clone()));
            if is_up_to_date(buffer, &fresh) {
                continue;
            }
            let old = buffer.layer.clone();
            let exists = fresh.exists;
            buffer.reload(fresh);
            let changes = Intent::between(old.engine, &old.document, &buffer.layer.document);
            reloaded.push(Reloaded { layer: old.id, name: old.name.clone(), exists, changes });
        }
        reloaded
    }
}
