//! An open game: finding its files, holding edits, saving, reloading. All disk access is here.
//!
//! Unsaved edits are never dropped, and a save never overwrites a change that it has not merged.

mod bases;
mod buffer;
mod crash;
mod disk;
mod history;
mod interrupted;
mod journal;
mod locate;
mod maps;
mod mix;
mod mod_settings;
mod output;
mod reload;
mod sample;
mod save;
mod store;
mod swap;
mod system;
mod text_editor;
mod versions;
mod watch;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use buffer::Buffer;
pub use disk::{MAX_FILE_BYTES, MAX_LINES};
use history::History;
use journal::Journal;
pub use journal::Recovered;
use locate::Layout;
pub use locate::{Location, OpenOptions, Provider};
pub use maps::Maps;
use maps::Terrain;
pub use mod_settings::ModSettings;
pub use reload::Reloaded;
pub use sample::write_sample;
pub use store::{Settings, Store, Theme};
pub use text_editor::TextEditor;
pub use versions::{KEPT_VERSIONS, Version};
pub use watch::{WatchedFolders, Watcher};

use crate::edit::{Basis, Change, Editor, FileChange};
use crate::engine::Engine;
use crate::format::ini::Document;
use crate::model::analysis::Analysis;
use crate::model::game::{EditedLayers, FileId, Game, Layer, LayerId, LayerSet, ScenarioChoice};

/// In a modder's words, with the file and what to do.
#[derive(Clone, Debug, thiserror::Error, PartialEq)]
#[error("{0}")]
pub struct Error(pub String);

pub type Result<T> = std::result::Result<T, Error>;

/// The whole mod at one moment, for work on another thread.
#[derive(Clone)]
pub struct Snapshot {
    pub analysis: Arc<Analysis>,
    pub maps: Maps,
}

impl Snapshot {
    pub fn editor(&self) -> Editor<'_> {
        Editor::new(&self.analysis, &self.maps)
    }
}

/// An open game with its unsaved edits.
pub struct Workspace {
    options: OpenOptions,
    store: Store,
    layout: Layout,
    buffers: BTreeMap<FileId, Buffer>,
    /// The open map and its INI file.
    map: Option<[FileId; 2]>,
    choice: ScenarioChoice,
    analysis: Arc<Analysis>,
    maps: Maps,
    history: History,
    /// Our side of a merge that has not been proved yet.
    before_merge: Option<Snapshot>,
    merge_caveats: Vec<String>,
    journal: Option<Journal>,
}

impl Workspace {
    /// Opens the game that a folder is or that a file belongs to. A map is opened with it.
    pub fn open(path: &Path, options: OpenOptions, store: Store) -> Result<Workspace> {
        let (root, options, map) = locate::game_of(path, options)?;
        store.finish_interrupted_save(&root);
        let layout = Layout::find(&root, &options)?;
        let game = Game::new(Engine::standard());
        let mut workspace = Workspace {
            maps: Maps::new(&layout),
            analysis: Arc::new(Analysis::new(
                game.clone(),
                game.scenario(ScenarioChoice::default()),
            )),
            options,
            store,
            layout,
            buffers: BTreeMap::new(),
            map: None,
            choice: ScenarioChoice::default(),
            history: History::default(),
            before_merge: None,
            merge_caveats: Vec::new(),
            journal: None,
        };
        let files: Vec<_> = LayerId::global().map(FileId::Layer).collect();
        for layer in workspace.read_all(&files)? {
            workspace.buffers.insert(layer.file.clone(), Buffer::new(layer));
        }
        workspace.refresh(None);
        if map.is_some() {
            workspace.open_map(map.as_deref())?;
        }
        workspace.layout.require_game_files(&workspace.analysis.game)?;
        Ok(workspace)
    }

    pub fn root(&self) -> &Path {
        &self.layout.root
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn analysis(&self) -> &Arc<Analysis> {
        &self.analysis
    }

    pub fn maps(&self) -> &Maps {
        &self.maps
    }

    pub fn editor(&self) -> Editor<'_> {
        Editor::new(&self.analysis, &self.maps)
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { analysis: self.analysis.clone(), maps: self.maps.clone() }
    }

    /// A snapshot that stays with what has been read so far, even if the disk changes.
    pub fn as_last_read(&self) -> Snapshot {
        Snapshot { analysis: self.analysis.clone(), maps: self.maps.frozen() }
    }

    /// Whether the files are still those that something was proved with.
    pub fn is_current(&self, basis: &Basis) -> bool {
        self.analysis.game.has_same_text(&basis.game, LayerSet::ALL)
            && basis.index.is_none_or(|version| self.maps.on_disk().version == version)
    }

    pub fn settings(&self) -> &ModSettings {
        &self.layout.settings
    }

    pub fn location(&self, layer: LayerId) -> Option<&Location> {
        self.layout.locations.get(&layer)
    }

    /// The files that the game would offer as base rules.
    pub fn rules_candidates(&self) -> &[String] {
        &self.layout.rules_candidates
    }

    pub fn choice(&self) -> ScenarioChoice {
        self.choice
    }

    pub fn choose(&mut self, choice: ScenarioChoice) {
        self.choice = choice;
        self.refresh(None);
    }

    /// Takes a path, a path within the game, or a map's file name in any letter case.
    pub fn open_map(&mut self, map: Option<&Path>) -> Result<()> {
        self.map = map.map(|map| self.buffer_map(map)).transpose()?;
        self.drop_idle_buffers();
        self.refresh(None);
        Ok(())
    }

    /// Makes sure that a map and its INI file have buffers, and whole ones.
    fn buffer_map(&mut self, wanted: &Path) -> Result<[FileId; 2]> {
        let path = self.maps.places().path_of(wanted)?;
        let file = FileId::Map(path.clone());
        if self.buffers.contains_key(&file) {
            self.restore_terrain(&file)?;
        } else {
            let map = self.read(&file, Terrain::Kept)?;
            if !map.exists {
                return Err(Error(format!(
                    "There is no map {}. Check the path; `rulestack maps` lists the game's maps.",
                    path.display()
                )));
            }
            self.buffers.insert(file.clone(), Buffer::new(map));
        }
        let places = self.maps.places();
        let companion =
            Arc::new(places.companion(&path, places.find_companion(&path, disk::child))?);
        let companion_file = companion.file.clone();
        self.buffers.entry(companion_file.clone()).or_insert_with(|| Buffer::new(companion));
        Ok([file, companion_file])
    }

    /// Gives a map that was edited while it was closed its terrain back.
    fn restore_terrain(&mut self, file: &FileId) -> Result<()> {
        let is_abridged = |buffer: &Buffer| buffer.terrain() == Terrain::LeftOut;
        if !self.buffers.get(file).is_some_and(is_abridged) {
            return Ok(());
        }
        self.reload()?;
        let whole = self.read(file, Terrain::Kept)?;
        let Some(buffer) = self.buffers.get_mut(file) else { return Ok(()) };
        if buffer.question.is_some() {
            return Err(Error("Choose between the conflicting values first.".into()));
        }
        let on_disk = whole.exists.then(|| whole.source.bytes());
        let text = swap::whole_text(&whole.path, buffer.layer.source.bytes(), on_disk)?;
        let edited = Arc::new(whole.with_source(Arc::new(Document::parse(text))));
        *buffer = Buffer::new(whole);
        buffer.edit(edited);
        Ok(())
    }

    fn is_open(&self, file: &FileId) -> bool {
        matches!(file, FileId::Layer(_)) || self.map.iter().flatten().any(|open| open == file)
    }

    /// A closed map without edits is the index's affair.
    fn drop_idle_buffers(&mut self) {
        let mut buffers = std::mem::take(&mut self.buffers);
        buffers.retain(|file, buffer| self.is_open(file) || buffer.is_dirty());
        self.buffers = buffers;
    }

    fn buffered_layers(&self) -> EditedLayers {
        self.buffers.values().map(|buffer| buffer.layer.clone()).collect()
    }

    /// The layer that a file name or path stands for, in any letter case.
    pub fn layer_named(&self, name: &str) -> Result<LayerId> {
        let game = &self.analysis.game;
        let wanted = name.rsplit(['/', '\\']).next().unwrap_or(name);
        // The usual name stands for a layer only if no file has it, which would be taken to be meant.
        let by_usual_name = || {
            let mut layers = LayerId::global();
            let id = layers.find(|id| id.usual_name().eq_ignore_ascii_case(wanted))?;
            if self.layout.has_file(wanted) { None } else { Some(id) }
        };
        // A name with a folder has to be that very file, not a namesake.
        let is_that_file = |id: &LayerId| {
            let paths = [
                std::path::absolute(name).ok(),
                disk::follow(self.root(), name),
                Some(self.root().join(name)),
            ];
            let real = |path: &Path| dunce::canonicalize(path).unwrap_or(path.into());
            wanted == name
                || game.slot(*id).is_some_and(|layer| {
                    paths.iter().flatten().any(|path| real(path) == real(&layer.path))
                })
        };
        game.slots()
            .find(|layer| layer.name.to_lowercase() == wanted.to_lowercase())
            .map(|layer| layer.id)
            .or_else(by_usual_name)
            .filter(is_that_file)
            .ok_or_else(|| {
                let names: Vec<_> = game.slots().map(|layer| layer.name.as_str()).collect();
                Error(format!(
                    "{name} is not a layer of this game. The layers are {}; a map is named with --map.",
                    names.join(", ")
                ))
            })
    }

    /// Makes a change to the buffers, as one step of undo.
    pub fn apply(&mut self, change: &Change) -> Result<()> {
        self.put_into_buffers(change)?;
        self.history.record(change);
        Ok(())
    }

    fn put_into_buffers(&mut self, change: &Change) -> Result<()> {
        let is_stale = |file: &&FileChange| {
            self.buffers
                .get(&file.before.file)
                .is_some_and(|buffer| buffer.layer.source != file.before.source)
        };
        if let Some(stale) = change.files.iter().find(is_stale) {
            return Err(Error(format!(
                "{} changed in the meantime. Make the edit again.",
                stale.before.name
            )));
        } else if self.conflicts().next().is_some() {
            return Err(Error("Choose between the conflicting values first.".into()));
        } else if !self.is_current(&change.basis) {
            return Err(Error("The mod changed in the meantime. Make the edit again.".into()));
        }
        for file in &change.files {
            disk::check_size(&file.after.path, &file.after.source.peek())?;
        }
        for file in &change.files {
            self.buffers
                .entry(file.before.file.clone())
                .or_insert_with(|| Buffer::new(file.before.clone()))
                .edit(file.after.clone());
        }
        self.refresh(Some(&change.after));
        Ok(())
    }

    /// Each file with unsaved edits, and what it holds on disk.
    pub fn unsaved(&self) -> impl Iterator<Item = (&Arc<Layer>, Option<&Arc<Document>>)> {
        self.buffers
            .values()
            .filter(|buffer| buffer.is_dirty())
            .map(|buffer| (&buffer.layer, buffer.on_disk.as_ref()))
    }

    pub fn is_dirty(&self) -> bool {
        self.unsaved().next().is_some()
    }

    pub fn watched_folders(&self) -> WatchedFolders {
        let files = self.analysis.game.slots().flat_map(|layer| layer.paths());
        let link_targets = files.clone().filter_map(|path| dunce::canonicalize(path).ok());
        let parents = files
            .map(|path| path.to_path_buf())
            .chain(link_targets)
            .filter_map(|path| Some(path.parent()?.to_path_buf()));
        let mut folders: Vec<_> =
            self.layout.listed_folders.iter().cloned().chain(parents).collect();
        folders.sort();
        folders.dedup();
        WatchedFolders { of_layers: folders, of_maps: self.maps.folders() }
    }

    /// Makes the snapshot and the analysis follow the buffers. `known` may hold work that has been done already.
    fn refresh(&mut self, known: Option<&Analysis>) {
        let layers = self.buffered_layers();
        for buffer in self.buffers.values_mut() {
            buffer.layer = layers.rebased(&buffer.layer);
        }
        let mut game = Game::new(Engine::standard());
        for (file, buffer) in &self.buffers {
            if self.is_open(file) {
                game = game.with(buffer.layer.clone());
            }
        }
        game.notices = self.layout.notices.as_slice().into();
        let scenario = game.scenario(self.choice);
        self.analysis = Arc::new(known.unwrap_or(&self.analysis).next(game, scenario));
        self.maps = self.maps.with_edits(self.buffered_layers());
        self.write_journal();
    }
}
