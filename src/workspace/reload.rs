//! Reading layers from disk, at first and whenever something may have changed. Contents are compared, not dates.

use std::path::Path;
use std::sync::Arc;

use super::buffer::text_of;
use super::locate::Layout;
use super::{Result, Workspace, disk};
use crate::edit::Intent;
use crate::format::ini::Document;
use crate::model::game::{
    BASED_ON, Base, FileId, Game, INI_SYSTEM, InheritanceFault, Layer, LayerId, LayerSet, Place,
    file_name,
};
use crate::sync::both;

const MAX_BASE_FILES: usize = 256;

/// A file that another program changed.
pub struct Reloaded {
    pub layer: LayerId,
    pub name: String,
    pub exists: bool,
    pub changes: Intent,
}

pub(super) fn parse_unless_known(bytes: Vec<u8>, known: Option<&Arc<Document>>) -> Arc<Document> {
    known
        .filter(|known| known.bytes() == bytes)
        .cloned()
        .unwrap_or_else(|| Arc::new(Document::parse(bytes)))
}

/// Follows `BasedOn` from file to file. A file among `edited` counts with its unsaved edits.
pub(super) fn with_bases(layer: Layer, source_path: &Path, edited: &[Base]) -> Layer {
    let mut chain =
        vec![Base { path: disk::real_path(source_path).into(), document: layer.source.clone() }];
    let fault = loop {
        let Base { path, document } = chain[chain.len() - 1].clone();
        let Some(entry) = document.get(INI_SYSTEM, BASED_ON) else { break None };
        let found = path
            .parent()
            .and_then(|folder| disk::follow(folder, entry.value))
            .map(|found| disk::real_path(&found));
        let size: usize = chain.iter().map(|base| base.document.bytes().len()).sum();
        let trouble = match found.map(|found| (disk::read(&found), found)) {
            Some((_, found)) if chain.iter().any(|base| *base.path == found) => {
                "which leads back to it in a cycle".into()
            }
            _ if chain.len() > MAX_BASE_FILES || size as u64 > disk::MAX_FILE_BYTES => {
                format!(
                    "past the limit of {MAX_BASE_FILES} files and {} MB",
                    disk::MAX_FILE_BYTES >> 20
                )
            }
            Some((Ok(Some(bytes)), found)) => {
                let unsaved = edited
                    .iter()
                    .find(|base| *base.path == found)
                    .map(|base| base.document.clone());
                chain.push(Base {
                    path: found.into(),
                    document: unsaved.unwrap_or_else(|| Arc::new(Document::parse(bytes))),
                });
                continue;
            }
            Some((Err(error), _)) => {
                format!("which cannot be read ({})", error.0.trim_end_matches('.'))
            }
            _ => "which does not exist".into(),
        };
        let message = format!("{} is based on {}, {trouble}.", file_name(&path), entry.value);
        break Some(InheritanceFault {
            place: Place {
                path,
                document: document.clone(),
                line: entry.line,
                inherited_from: None,
            },
            message,
            is_in_chain_of_files: true,
        });
    };
    layer.inheriting(chain.split_off(1), fault)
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
    fn read(&self, file: &FileId) -> Result<Layer> {
        let known = self.buffers.get(file).and_then(|buffer| buffer.on_disk.as_ref());
        let id = match file {
            FileId::Layer(id) => *id,
            FileId::Map(path) => return self.maps.read(LayerId::Map, path, known),
            FileId::MapIni(path) => return self.maps.read(LayerId::MapIni, path, known),
        };
        let location = &self.layout.locations[&id];
        let Some(copy) = location.copies.first() else {
            return Ok(Layer::new(id, location.path.clone(), None));
        };
        let bytes = copy
            .extent
            .as_ref()
            .map_or_else(|| disk::read(&copy.path), |extent| extent.read(&copy.path).map(Some))?;
        let mut layer = Layer::new(
            id,
            location.path.clone(),
            bytes.map(|bytes| parse_unless_known(bytes, known)),
        );
        layer.is_mounted_late = copy.is_mounted_late;
        let edited = || {
            self.unsaved()
                .map(|(layer, _)| Base { path: layer.path.clone(), document: layer.source.clone() })
                .collect::<Vec<_>>()
        };
        Ok(if copy.is_preprocessed { with_bases(layer, &copy.path, &edited()) } else { layer })
    }

    /// In the order of their IDs.
    pub(super) fn read_all(&self, files: &[FileId]) -> Result<Vec<Arc<Layer>>> {
        // The AI files are the larger half of most games.
        let read = |is_ai: bool| -> Result<Vec<_>> {
            let half = files
                .iter()
                .filter(|file| is_ai == matches!(file, FileId::Layer(LayerId::Ai | LayerId::AiFs)));
            half.map(|file| self.read(file).map(Arc::new)).collect()
        };
        let (others, ai) = both(|| read(false), || read(true));
        let mut layers = [others?, ai?].concat();
        layers.sort_by(|a, b| a.file.cmp(&b.file));
        Ok(layers)
    }

    /// Takes in whatever has changed on disk. On an error nothing changes.
    pub fn reload(&mut self) -> Result<Vec<Reloaded>> {
        let layout = Layout::find(&self.layout.root, &self.options)?;
        let old_layout = std::mem::replace(&mut self.layout, layout);
        let old_maps = self.maps.clone();
        self.maps = self.maps.with_layout(&self.layout);
        let fresh = match self.read_all(&self.buffers.keys().cloned().collect::<Vec<_>>()) {
            Ok(fresh) => fresh,
            Err(error) => {
                (self.layout, self.maps) = (old_layout, old_maps);
                return Err(error);
            }
        };
        let (ours, mut reloaded) = (self.analysis.clone(), Vec::new());
        for (buffer, fresh) in self.buffers.values_mut().zip(fresh) {
            if text_of(&fresh) != buffer.on_disk || !has_same_surroundings(&fresh, &buffer.layer) {
                let (old, exists) = (buffer.layer.clone(), fresh.exists);
                buffer.reload(fresh);
                reloaded.push(Reloaded {
                    layer: old.id,
                    name: old.name.clone(),
                    exists,
                    changes: Intent::between(&old.document, &buffer.layer.document),
                });
            }
        }
        if !reloaded.is_empty()
            || old_layout.notices != self.layout.notices
            || old_layout.settings != self.layout.settings
        {
            self.refresh(None);
        }
        if !reloaded.is_empty() {
            self.before_merge.get_or_insert(ours);
            self.follow_merge()?;
        }
        Ok(reloaded)
    }

    /// Both sides may have added teams or scripts, which moves those of one side down the list.
    pub(super) fn follow_merge(&mut self) -> Result<()> {
        let is_decided = self.conflicts().next().is_none();
        let Some(ours) = self.before_merge.take_if(|_| is_decided) else { return Ok(()) };
        let is_open = |layer: &Layer| self.analysis.game.is_open(layer);
        let mut merged = self
            .unsaved()
            .filter(|(layer, _)| LayerSet::AI.contains(layer.id) && is_open(layer))
            .peekable();
        if merged.peek().is_none() {
            return Ok(());
        }
        let on_disk = merged
            .map(|(layer, text)| layer.with_text(text.cloned()))
            .fold(self.analysis.game.clone(), Game::with);
        let theirs = self.analysis.next(on_disk, self.analysis.scenario);
        let change = self
            .editor()
            .follow_merge([ours.ai(), theirs.ai()])
            .ok()
            .filter(|change| !change.files.is_empty());
        change.map_or(Ok(()), |change| self.apply(&change))
    }
}
