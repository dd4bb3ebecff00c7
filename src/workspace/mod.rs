//! An open game: finding its files, holding edits, saving, reloading. All disk access is here.
//!
//! Unsaved edits are never dropped, and a save never overwrites a change that it has not merged.

mod buffer;
mod disk;
mod history;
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
mod text_editor;
mod versions;
mod watch;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use buffer::Buffer;
pub use disk::{MAX_FILE_BYTES, MAX_LINES};
use history::History;
use journal::Journal;
pub use journal::Recovered;
use locate::Layout;
pub use locate::{Location, OpenOptions, Provider};
pub use maps::Maps;
pub use mix::name_hash;
pub use mod_settings::ModSettings;
pub use reload::Reloaded;
pub use sample::write_sample;
pub use store::{Settings, Store, Theme};
pub use text_editor::TextEditor;
pub use versions::{KEPT_VERSIONS, Version};
pub use watch::Watcher;

use crate::edit::{Change, Editor, FileChange};
use crate::format::ini::Document;
use crate::model::analysis::Analysis;
use crate::model::game::{FileId, Game, Layer, LayerId, ScenarioChoice};

/// In a modder's words, with the file and what to do.
#[derive(Clone, Debug, thiserror::Error, PartialEq)]
#[error("{0}")]
pub struct Error(pub String);

pub type Result<T> = std::result::Result<T, Error>;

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
    /// Our side of a merge, for as long as its conflicts are open.
    before_merge: Option<Arc<Analysis>>,
    journal: Option<Journal>,
}

impl Workspace {
    /// Opens the game that a folder is or that a file belongs to. A map is opened with it.
    pub fn open(path: &Path, options: OpenOptions, store: Store) -> Result<Workspace> {
        let (root, options, map) = locate::game_of(path, options)?;
        store.finish_interrupted_save(&root);
        let layout = Layout::find(&root, &options)?;
        let game = Game::default();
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
            journal: None,
        };
        let files: Vec<_> = LayerId::all().filter(|id| !id.is_map()).map(FileId::Layer).collect();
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

    /// Opens a game in order to change it at once. Until the lock is dropped, no other Rulestack saves to it.
    pub fn open_locked(
        path: &Path,
        options: OpenOptions,
        store: Store,
    ) -> Result<(Workspace, store::Lock)> {
        let lock = store.lock(&locate::game_of(path, options.clone())?.0)?;
        Ok((Workspace::open(path, options, store)?, lock))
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
        Editor { analysis: &self.analysis, maps: &self.maps }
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
        let files = map
            .map(|map| self.maps.load_named(map))
            .transpose()?
            .map(|files| [files.map, files.companion]);
        for layer in files.iter().flatten() {
            self.buffers.entry(layer.file.clone()).or_insert_with(|| Buffer::new(layer.clone()));
        }
        self.map = files.map(|files| files.map(|layer| layer.file.clone()));
        self.buffers.retain(|file, buffer| {
            matches!(file, FileId::Layer(_))
                || buffer.is_dirty()
                || self.map.iter().flatten().any(|open| open == file)
        });
        self.refresh(None);
        Ok(())
    }

    /// The layer that a file name or path stands for, in any letter case.
    pub fn layer_named(&self, name: &str) -> Result<LayerId> {
        let game = &self.analysis.game;
        let wanted = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let by_usual_name = || {
            LayerId::all().find(|id| !id.is_map() && id.usual_name().eq_ignore_ascii_case(wanted))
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
        }
        for file in &change.files {
            disk::check_size(&file.after.path, file.after.source.bytes())?;
        }
        for file in &change.files {
            self.buffers
                .entry(file.before.file.clone())
                .or_insert_with(|| Buffer::new(file.before.clone()))
                .edit(file.after.clone());
        }
        self.history.record(change);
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

    /// The folders in which a change can matter.
    pub fn watched_folders(&self) -> Vec<PathBuf> {
        let layers = self.buffers.values().map(|buffer| &buffer.layer);
        let files = layers
            .flat_map(|layer| layer.bases().iter().map(|base| &base.path).chain([&layer.path]));
        let link_targets = files.clone().filter_map(|path| dunce::canonicalize(path).ok());
        let parents = files
            .map(|path| path.to_path_buf())
            .chain(link_targets)
            .filter_map(|path| Some(path.parent()?.to_path_buf()));
        let mut folders: Vec<_> =
            self.layout.listed_folders.iter().cloned().chain(parents).collect();
        folders.sort();
        folders.dedup();
        folders
    }

    /// Makes the snapshot and the analysis follow the buffers. `known` may hold work that has been done already.
    fn refresh(&mut self, known: Option<&Analysis>) {
        let is_open = |file: &FileId| {
            matches!(file, FileId::Layer(_)) || self.map.iter().flatten().any(|open| open == file)
        };
        let open = self
            .buffers
            .iter()
            .filter(|(file, _)| is_open(file))
            .map(|(_, buffer)| buffer.layer.clone());
        let mut game = open.fold(Game::default(), Game::with);
        game.notices = self.layout.notices.as_slice().into();
        let scenario = game.scenario(self.choice);
        self.analysis = Arc::new(known.unwrap_or(&self.analysis).next(game, scenario));
        self.maps.set_buffers(
            self.buffers
                .values()
                .map(|buffer| buffer.layer.clone())
                .filter(|layer| layer.id.is_map())
                .collect(),
        );
        self.write_journal();
    }
}
