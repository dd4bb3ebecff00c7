//! The one map that is open, and the buffers that closed maps have while they are edited.

use std::path::Path;
use std::sync::Arc;

use super::buffer::Buffer;
use super::maps::Terrain;
use super::merge::undecided_conflicts;
use super::swap::whole_text;
use super::{Error, Result, Workspace, disk};
use crate::format::ini::Document;
use crate::model::game::{FileId, LayerId};

/// The files that are read after the global layers.
pub(super) struct OpenMap {
    map: FileId,
    /// The INI file of the map's name, whether or not it exists.
    companion: FileId,
}

impl Workspace {
    /// Takes a path, a path within the game, or a map's file name in any letter case. `None` closes
    /// the open map, and so does one of the lobby's files, which is merged instead.
    pub fn open_map(&mut self, map: Option<&Path>) -> Result<()> {
        let path = map.map(|wanted| self.maps.places().path_of(wanted)).transpose()?;
        self.open_map = match path {
            Some(path) if self.layout.part_of(&path).is_lobby() => {
                self.choose_lobby_file(self.layout.part_of(&path));
                None
            }
            Some(path) => Some(self.buffer_map(&path)?),
            None => None,
        };
        self.drop_idle_buffers();
        self.refresh();
        Ok(())
    }

    /// Changes the lobby's options so that one of its files is merged.
    pub fn choose_lobby_file(&mut self, layer: LayerId) {
        let Some(lobby) = &self.layout.lobby else { return };
        let Some(file) = lobby.file(layer) else { return };
        let mut choice = (*self.lobby_choice).clone();
        lobby.choose_file(&mut choice, file);
        self.choose_lobby(choice);
    }

    /// Makes sure that a map and its INI file have buffers, and whole ones.
    fn buffer_map(&mut self, path: &Path) -> Result<OpenMap> {
        let map = FileId::Map(path.into());
        if self.buffers.contains_key(&map) {
            self.restore_terrain(&map)?;
        } else {
            let layer = self.read(&map, Terrain::Kept)?;
            if !layer.exists {
                return Err(Error(format!(
                    "There is no map {}. Check the path; `rulestack maps` lists the game's maps.",
                    path.display()
                )));
            }
            self.buffers.insert(map.clone(), Buffer::new(layer));
        }
        let companion = self.buffer_companion(path)?;
        Ok(OpenMap { map, companion })
    }

    fn buffer_companion(&mut self, map: &Path) -> Result<FileId> {
        let places = self.maps.places();
        let found = places.find_companion(map, disk::child);
        let layer = places.companion(map, found)?;
        let file = layer.file.clone();
        self.buffers.entry(file.clone()).or_insert_with(|| Buffer::new(Arc::new(layer)));
        Ok(file)
    }

    /// Gives a map that was edited while it was closed its terrain back.
    pub(super) fn restore_terrain(&mut self, file: &FileId) -> Result<()> {
        let terrain = self.buffers.get(file).map(Buffer::terrain);
        if terrain != Some(Terrain::LeftOut) {
            return Ok(());
        }
        self.reload()?;
        let whole = self.read(file, Terrain::Kept)?;
        let Some(buffer) = self.buffers.get_mut(file) else { return Ok(()) };
        if buffer.question.is_some() {
            return Err(undecided_conflicts());
        }
        let on_disk = if whole.exists { Some(whole.source.bytes()) } else { None };
        let text = whole_text(&whole.path, buffer.layer.source.bytes(), on_disk)?;
        let edited = whole.with_source(Arc::new(Document::parse(text)));
        *buffer = Buffer::new(whole);
        buffer.edit(Arc::new(edited));
        Ok(())
    }

    /// Whether a file is a layer of the open game.
    pub(super) fn is_open(&self, file: &FileId) -> bool {
        match file {
            FileId::Layer(_) => true,
            FileId::Map(path) if self.layout.part_of(path).is_lobby() => true,
            FileId::Map(_) | FileId::MapIni(_) => {
                let Some(open) = &self.open_map else { return false };
                open.map == *file || open.companion == *file
            }
        }
    }

    /// A closed map without edits is the index's affair.
    pub(super) fn drop_idle_buffers(&mut self) {
        let mut buffers = std::mem::take(&mut self.buffers);
        buffers.retain(|file, buffer| self.is_open(file) || buffer.is_dirty());
        self.buffers = buffers;
    }
}
