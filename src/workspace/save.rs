//! Saving: only what has been proved with the files as they are now.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::buffer::Buffer;
use super::locate::Opening;
use super::swap::{NewFile, Replacement, SaveOutcome, wait_for_writers, whole_text};
use super::{Error, OpenOptions, Result, Store, Workspace, disk};
use crate::edit::{Change, Conflict};
use crate::format::ini::is_abridged;
use crate::model::game::{FileId, Layer};

/// A program that has just changed one file may be about to change the next.
const SETTLING_TIME: Duration = Duration::from_millis(100);
const ATTEMPTS: usize = 20;

fn files_keep_changing() -> Error {
    Error("The game's files keep changing on disk. Save again when that has stopped.".into())
}

/// What saving a buffer does to its file. `None` if the file is as it should be.
fn replacement_for(buffer: &Buffer) -> Option<Replacement<'_>> {
    let layer = &buffer.layer;
    // What comes from an archive or a base game is not at this path yet.
    let old = if layer.path.exists() { buffer.on_disk.as_deref() } else { None };
    let new = if layer.exists { Some(&*layer.source) } else { None };
    if old == new {
        return None;
    }
    Some(Replacement { path: &layer.path, old, new })
}

/// A layer's bytes, with the terrain of its file if it was edited without.
fn whole_bytes(layer: &Layer) -> Result<Vec<u8>> {
    let text = layer.source.peek();
    let on_disk = if is_abridged(&text) { disk::read(&layer.path)? } else { None };
    Ok(whole_text(&layer.path, &text, on_disk.as_deref())?.into_owned())
}

impl Workspace {
    /// Gives the files that were written. On an error every file is as it was, and the edits stay
    /// here.
    pub fn save(&mut self) -> Result<Vec<Arc<Path>>> {
        let _lock = self.store.lock(self.root())?;
        for _ in 0..ATTEMPTS {
            self.wait_for_writers()?;
            let is_at_rest = self.reload()?.is_empty();
            if is_at_rest && let Some(paths) = self.write_buffers()? {
                return Ok(paths);
            }
            std::thread::sleep(SETTLING_TIME);
        }
        Err(files_keep_changing())
    }

    /// Opens a game, makes a change and saves it, while no other Rulestack saves to that game. If
    /// another program gets in between, it all begins again, so no merge is ever needed.
    pub fn change_on_disk<E: From<Error>>(
        path: &Path,
        options: &OpenOptions,
        store: &Store,
        mut make: impl FnMut(&mut Workspace) -> Result<Change, E>,
    ) -> Result<(Workspace, Change), E> {
        let root = Opening::of(path, options.clone())?.root;
        let _lock = store.lock(&root)?;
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
        Err(files_keep_changing().into())
    }

    fn wait_for_writers(&self) -> Result<()> {
        wait_for_writers(self.files_in_use())
    }

    /// Gives the files that had edits. `None`, with nothing written, if another program changed one
    /// of them first.
    fn write_buffers(&mut self) -> Result<Option<Vec<Arc<Path>>>> {
        self.check_may_save()?;
        let files: Vec<_> = self.dirty_buffers().filter_map(replacement_for).collect();
        if self.store.save_files(self.root(), &files)? == SaveOutcome::Overtaken {
            return Ok(None);
        }
        let paths = self.dirty_buffers().map(|buffer| buffer.layer.path.clone()).collect();
        self.mark_saved();
        Ok(Some(paths))
    }

    /// Takes the buffers' texts for what the disk holds.
    fn mark_saved(&mut self) {
        let has_saved_maps = self.dirty_buffers().any(|buffer| buffer.layer.id.is_map());
        for buffer in self.buffers.values_mut() {
            *buffer = Buffer::new(buffer.layer.clone());
        }
        self.before_merge = None;
        self.maps = self.maps.rescanned(&self.layout);
        if has_saved_maps && self.maps.last_version().is_some() {
            // Otherwise the next reload would take our own save for another program's.
            self.maps.read_now();
        }
        self.drop_idle_buffers();
        self.refresh();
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
        self.check_one_layer_per_file()
    }

    /// The second layer's text would overwrite the first's.
    fn check_one_layer_per_file(&self) -> Result<()> {
        let mut paths = FxHashSet::default();
        for buffer in self.dirty_buffers() {
            let is_first = paths.insert(disk::real_path(&buffer.layer.path));
            if !is_first {
                return Err(Error(format!(
                    "{} serves as two layers, and both have edits. Save one layer's at a time.",
                    buffer.layer.name
                )));
            }
        }
        Ok(())
    }

    /// Repairs of damaged or missing files can be saved one at a time, but nothing else can.
    fn blind_spot_under_edits(&self) -> Option<String> {
        if self.dirty_buffers().all(|buffer| self.is_repair(buffer)) {
            return None;
        }
        let game = &self.analysis.game;
        let mut edited = self.dirty_buffers().map(|buffer| &buffer.layer);
        let is_open_map_edited = edited.any(|layer| layer.id.is_map() && game.is_open(layer));
        if is_open_map_edited {
            game.blind_spot()
        } else {
            game.clone().with_map(None).blind_spot()
        }
    }

    /// Whether a buffer replaces a damaged file, or supplies a layer that is certainly missing.
    fn is_repair(&self, buffer: &Buffer) -> bool {
        match &buffer.on_disk {
            Some(text) => text.damage().is_some(),
            None => matches!(buffer.layer.file, FileId::Layer(_)) && !self.layout.hides_files(),
        }
    }

    /// Writes the edited files into another folder, for when the game's own cannot be written. They
    /// stay unsaved here.
    pub fn save_elsewhere(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for buffer in self.dirty_buffers() {
            let layer = &buffer.layer;
            if !layer.exists {
                continue;
            }
            let name = Path::new(layer.path.file_name().unwrap_or_default());
            let relative = layer.path.strip_prefix(self.root()).unwrap_or(name);
            files.push(NewFile { path: folder.join(relative), bytes: whole_bytes(layer)? });
        }
        self.write_beside_game(files)
    }
}
