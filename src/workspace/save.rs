//! Saving: only what has been proved with the files as they are now.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::buffer::Buffer;
use super::swap::{Outcome, Replacement, wait_for_writers, whole_text};
use super::{Error, OpenOptions, Result, Store, Workspace, disk, locate};
use crate::edit::{Change, Conflict};
use crate::format::ini::is_abridged;
use crate::model::game::{FileId, LayerSet};

/// A program that has just changed one file may be about to change the next.
const SETTLING_TIME: Duration = Duration::from_millis(100);
const ATTEMPTS: usize = 20;

fn restless() -> Error {
    Error("The game's files keep changing on disk. Save again when that has stopped.".into())
}

impl Workspace {
    /// Gives the files that were written. On an error every file is as it was, and the edits stay here.
    pub fn save(&mut self) -> Result<Vec<Arc<Path>>> {
        let _lock = self.store.lock(self.root())?;
        for _ in 0..ATTEMPTS {
            self.wait_for_writers()?;
            if self.reload()?.is_empty()
                && let Some(paths) = self.write_buffers()?
            {
                return Ok(paths);
            }
            std::thread::sleep(SETTLING_TIME);
        }
        Err(restless())
    }

    /// Opens a game, makes a change and saves it, while no other Rulestack saves to that game. If
    /// another program gets in between, it all begins again, so no merge is ever needed.
    pub fn change_on_disk<E: From<Error>>(
        path: &Path,
        options: &OpenOptions,
        store: &Store,
        mut make: impl FnMut(&mut Workspace) -> std::result::Result<Change, E>,
    ) -> std::result::Result<(Workspace, Change), E> {
        let _lock = store.lock(&locate::game_of(path, options.clone())?.0)?;
        for _ in 0..ATTEMPTS {
            let mut workspace = Workspace::open(path, options.clone(), store.clone())?;
            // What is half written is not even worth a refusal.
            workspace.wait_for_writers()?;
            let made = make(&mut workspace);
            workspace.wait_for_writers()?;
            let has_changed = !workspace.reload()?.is_empty();
            if has_changed {
                continue;
            }
            let change = made?;
            if !workspace.is_current(&change.basis) {
                continue;
            }
            workspace.put_into_buffers(&change)?;
            if workspace.write_buffers()?.is_some() {
                return Ok((workspace, change));
            }
        }
        Err(restless().into())
    }

    /// The files that the open game is read from, or that are to be written.
    pub(super) fn files_in_use(&self) -> impl Iterator<Item = &Path> {
        self.buffers.values().flat_map(|buffer| buffer.layer.paths())
    }

    fn wait_for_writers(&self) -> Result<()> {
        wait_for_writers(self.files_in_use())
    }

    /// `None`, with nothing written, if another program changed one of the files first.
    fn write_buffers(&mut self) -> Result<Option<Vec<Arc<Path>>>> {
        self.check_may_save()?;
        let mut files = Vec::new();
        for (layer, on_disk) in self.unsaved() {
            // What comes from an archive or a base game is not at this path yet.
            let old = if layer.path.exists() { on_disk.map(Arc::as_ref) } else { None };
            let new = if layer.exists { Some(&*layer.source) } else { None };
            if old != new {
                files.push(Replacement { path: &layer.path, old, new });
            }
        }
        if self.store.save_files(self.root(), &files)? == Outcome::Overtaken {
            return Ok(None);
        }
        let has_maps = self.unsaved().any(|(layer, _)| layer.id.is_map());
        let paths = self.unsaved().map(|(layer, _)| layer.path.clone()).collect();
        for buffer in self.buffers.values_mut() {
            *buffer = Buffer::new(buffer.layer.clone());
        }
        self.before_merge = None;
        self.maps = self.maps.rescanned(&self.layout);
        if has_maps && self.maps.last_version().is_some() {
            // Otherwise the next reload would take our own save for another program's.
            self.maps.on_disk();
        }
        self.drop_idle_buffers();
        self.refresh(None);
        Ok(Some(paths))
    }

    fn check_may_save(&self) -> Result<()> {
        if let Some((file, Conflict { section, what, .. })) = self.conflicts().next() {
            return Err(Error(format!(
                "Another program changed [{section}] {what} in {file} too. Nothing was saved."
            )));
        }
        if let Some(cause) = self.waiting_merge().or_else(|| self.blind_spot_under_edits()) {
            return Err(Error(format!("{cause} Nothing is saved until that is repaired.")));
        }
        if !self.merge_caveats.is_empty() {
            let caveats = self.merge_caveats.join(" ");
            return Err(Error(format!(
                "Together with an outside change: {caveats} Nothing was saved."
            )));
        }
        let mut paths = FxHashSet::default();
        for (layer, _) in self.unsaved() {
            if !paths.insert(disk::real_path(&layer.path)) {
                return Err(Error(format!(
                    "{} serves as two layers, and both have edits. Save one layer's at a time.",
                    layer.name
                )));
            }
        }
        Ok(())
    }

    /// Repairs of damaged or missing files can be saved one at a time, but nothing else can.
    fn blind_spot_under_edits(&self) -> Option<String> {
        let is_repair = |buffer: &Buffer| {
            let is_new_layer =
                buffer.on_disk.is_none() && matches!(buffer.layer.file, FileId::Layer(_));
            is_new_layer && !self.layout.hides_files()
                || buffer.on_disk.as_ref().is_some_and(|text| text.damage().is_some())
        };
        if self.buffers.values().filter(|buffer| buffer.is_dirty()).all(is_repair) {
            return None;
        }
        let game = &self.analysis.game;
        let is_map_edited = self
            .unsaved()
            .any(|(layer, _)| LayerSet::MAP.contains(layer.id) && game.is_open(layer));
        if is_map_edited { game.blind_spot() } else { game.clone().with_map(None).blind_spot() }
    }

    /// Writes the edited files into another folder, for when the game's own cannot be written. They stay unsaved here.
    pub fn save_elsewhere(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut contents = Vec::new();
        for (layer, _) in self.unsaved().filter(|(layer, _)| layer.exists) {
            let name = Path::new(layer.path.file_name().unwrap_or_default());
            let relative = layer.path.strip_prefix(self.root()).unwrap_or(name);
            let text = &*layer.source.peek();
            let on_disk = if is_abridged(text) { disk::read(&layer.path)? } else { None };
            let whole = whole_text(&layer.path, text, on_disk.as_deref())?;
            contents.push((folder.join(relative), whole.into_owned()));
        }
        self.write_beside_game(contents)
    }
}
