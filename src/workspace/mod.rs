//! An open game: finding its files, holding edits, saving, reloading. All disk access is here.
//!
//! Unsaved edits are never dropped, and a save never overwrites a change that it has not merged.
//!
//! `locate` finds the layers' files and `maps` the maps. Each file that is open or edited has a
//! `buffer`, which `history` and `reload` change and `merge` proves. `save` writes the buffers
//! through `swap`, and `store` is the user's data folder, in which all else is kept.

mod bases;
mod buffer;
mod checking;
mod crash;
mod disk;
mod editions;
mod git;
mod history;
mod interrupted;
mod journal;
mod json;
mod layer_names;
mod locate;
mod lock;
mod maps;
mod merge;
mod mix;
mod mod_settings;
mod open_map;
mod output;
mod patch;
mod pictures;
mod reload;
mod sample;
mod save;
mod settings;
mod store;
mod swap;
mod system;
mod text_editor;
mod versions;
mod watch;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::edit::{Basis, Change, Editor};
use crate::format::ini::{CodePage, Document};
use crate::model::analysis::Analysis;
use crate::model::game::{
    ArtSource, EditedLayers, FileId, Game, Layer, LayerId, LayerSet, LobbyChoice, ScenarioChoice,
};
use crate::sync::release_memory_after;
use buffer::Buffer;
use history::History;
use journal::Journal;
use locate::{GameLayout, Opening};
use open_map::OpenMap;

pub use checking::{FoundProblems, Inspection, ProblemCache};
pub use disk::{MAX_FILE_BYTES, MAX_LINES};
pub use editions::{EditionCache, Editions};
pub use git::revision_names;
pub use journal::Recovered;
pub use locate::{FileCopy, Location, OpenOptions, Provider};
pub use maps::Maps;
pub use mod_settings::ModSettings;
pub use pictures::Pictures;
pub use reload::Reloaded;
pub use sample::write_sample;
pub use settings::{Settings, Theme};
pub use store::Store;
pub use text_editor::TextEditor;
pub use versions::{KEPT_VERSIONS, Version};
pub use watch::{WatchedFolders, Watcher};

/// What went wrong, in a modder's words, with the file and what to do.
#[derive(Clone, Debug, thiserror::Error, PartialEq)]
#[error("{0}")]
pub struct Error(pub String);

/// The result of anything that touches the disk.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The whole mod at one moment, for work on another thread.
#[derive(Clone)]
pub struct Snapshot {
    /// The layers, with the open map.
    pub analysis: Arc<Analysis>,
    /// Every map, open or not.
    pub maps: Maps,
}

impl Snapshot {
    /// Makes changes to the mod as it was at that moment.
    pub fn editor(&self) -> Editor<'_> {
        Editor::new(&self.analysis, &self.maps)
    }
}

/// An open game with its unsaved edits.
pub struct Workspace {
    options: OpenOptions,
    store: Store,
    layout: GameLayout,
    /// Every global layer, the lobby's files, the open map, and the closed maps that have edits.
    buffers: BTreeMap<FileId, Buffer>,
    open_map: Option<OpenMap>,
    choice: ScenarioChoice,
    lobby_choice: Arc<LobbyChoice>,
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
        let Opening { root, options, map } = Opening::of(path, options)?;
        store.finish_interrupted_save(&root);
        let layout = GameLayout::find(&root, &options)?;
        let mut workspace = Workspace::without_layers(layout, options, store);

        let mut files: Vec<FileId> = LayerId::global().map(FileId::Layer).collect();
        files.extend(workspace.lobby_files());
        for layer in workspace.read_all(&files)? {
            workspace.buffers.insert(layer.file.clone(), Buffer::new(layer));
        }
        workspace.refresh();
        if let Some(map) = map {
            workspace.open_map(Some(&map))?;
        }
        workspace.layout.require_game_files(&workspace.analysis.game)?;
        Ok(workspace)
    }

    fn without_layers(layout: GameLayout, options: OpenOptions, store: Store) -> Workspace {
        let game = Game::new(layout.engine);
        let choice = ScenarioChoice::default();
        let scenario = game.scenario(choice);
        Workspace {
            maps: Maps::new(&layout),
            analysis: Arc::new(Analysis::new(game, scenario)),
            options,
            store,
            layout,
            buffers: BTreeMap::new(),
            open_map: None,
            choice,
            lobby_choice: Arc::default(),
            history: History::default(),
            before_merge: None,
            merge_caveats: Vec::new(),
            journal: None,
        }
    }

    /// The folder of the game or the mod.
    pub fn root(&self) -> &Path {
        &self.layout.root
    }

    /// The data folder that it keeps versions and unsaved edits in.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The layers and the open map, with the unsaved edits, in the chosen scenario.
    pub fn analysis(&self) -> &Arc<Analysis> {
        &self.analysis
    }

    /// Every map, with the unsaved edits.
    pub fn maps(&self) -> &Maps {
        &self.maps
    }

    /// Makes changes, for [`Self::apply`] to take.
    pub fn editor(&self) -> Editor<'_> {
        Editor::new(&self.analysis, &self.maps)
    }

    /// The mod as it is. Maps that have not been read yet are read when they are asked for.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { analysis: self.analysis.clone(), maps: self.maps.clone() }
    }

    /// A snapshot that stays with what has been read so far, even if the disk changes.
    pub fn as_last_read(&self) -> Snapshot {
        Snapshot { analysis: self.analysis.clone(), maps: self.maps.frozen() }
    }

    /// Whether the files are still those that something was proved with.
    pub fn is_current(&self, basis: &Basis) -> bool {
        self.analysis.engine() == basis.game.engine
            && self.analysis.game.has_same_text(&basis.game, LayerSet::ALL)
            && self.maps.is_as_proved(basis)
    }

    /// What `rulestack.ini` says.
    pub fn settings(&self) -> &ModSettings {
        &self.layout.settings
    }

    /// Where a global layer comes from, and where it is saved.
    pub fn location(&self, layer: LayerId) -> Option<&Location> {
        self.layout.locations.get(&layer)
    }

    /// What the user has said of the scenario. The game's files decide the rest.
    pub fn choice(&self) -> ScenarioChoice {
        self.choice
    }

    /// Looks at the game in another scenario.
    pub fn choose(&mut self, choice: ScenarioChoice) {
        self.choice = choice;
        self.refresh();
    }

    /// Looks at the game with other options of the lobby.
    pub fn choose_lobby(&mut self, choice: LobbyChoice) {
        self.lobby_choice = Arc::new(choice);
        self.refresh();
    }

    fn lobby_files(&self) -> impl Iterator<Item = FileId> {
        self.layout.lobby_files().map(|path| FileId::Map(path.into()))
    }

    /// Makes a change to the buffers, as one step of undo.
    pub fn apply(&mut self, change: &Change) -> Result<()> {
        self.put_into_buffers(change)?;
        self.history.record(change);
        release_memory_after(change.files.len());
        Ok(())
    }

    fn put_into_buffers(&mut self, change: &Change) -> Result<()> {
        self.check_may_apply(change)?;
        for file in &change.files {
            let known = self.buffers.entry(file.before.file.clone());
            let buffer = known.or_insert_with(|| Buffer::new(file.before.clone()));
            buffer.edit(file.after.clone());
        }
        self.refresh_from(&change.after);
        Ok(())
    }

    fn check_may_apply(&self, change: &Change) -> Result<()> {
        for file in &change.files {
            if let Some(buffer) = self.buffers.get(&file.before.file)
                && buffer.layer.source != file.before.source
            {
                let name = &file.before.name;
                return Err(Error(format!("{name} changed in the meantime. Make the edit again.")));
            }
        }
        if self.has_conflicts() {
            return Err(merge::undecided_conflicts());
        }
        if !self.is_current(&change.basis) {
            return Err(Error("The mod changed in the meantime. Make the edit again.".into()));
        }
        for file in &change.files {
            disk::check_size(&file.after.path, &file.after.source.peek())?;
        }
        Ok(())
    }

    fn dirty_buffers(&self) -> impl Iterator<Item = &Buffer> {
        self.buffers.values().filter(|buffer| buffer.is_dirty())
    }

    /// Each file with unsaved edits, and what it holds on disk.
    pub fn unsaved(&self) -> impl Iterator<Item = (&Arc<Layer>, Option<&Arc<Document>>)> {
        self.dirty_buffers().map(|buffer| (&buffer.layer, buffer.on_disk.as_ref()))
    }

    /// Whether there is anything to save or to decide.
    pub fn is_dirty(&self) -> bool {
        self.dirty_buffers().next().is_some()
    }

    fn buffered_layers(&self) -> EditedLayers {
        self.buffers.values().map(|buffer| buffer.layer.clone()).collect()
    }

    /// The files that the open game is read from, or that are to be written.
    fn files_in_use(&self) -> impl Iterator<Item = &Path> {
        self.buffers.values().flat_map(|buffer| buffer.layer.paths())
    }

    /// Makes the analysis, the maps and the journal follow the buffers.
    fn refresh(&mut self) {
        let previous = self.analysis.clone();
        self.refresh_from(&previous);
    }

    /// As [`Self::refresh`], taking over whatever work `known` has done on the same texts.
    fn refresh_from(&mut self, known: &Analysis) {
        let layers = self.buffered_layers();
        for buffer in self.buffers.values_mut() {
            buffer.layer = layers.rebased(&buffer.layer);
            // The release can change, and so can the list of the lobby's files.
            let part = match &buffer.layer.file {
                FileId::Map(path) => self.layout.part_of(path),
                FileId::Layer(_) | FileId::MapIni(_) => buffer.layer.id,
            };
            if buffer.layer.engine != self.layout.engine || buffer.layer.id != part {
                buffer.layer = Arc::new(buffer.layer.recast(self.layout.engine, part));
            }
        }
        let game = self.open_game();
        let scenario = game.scenario(self.choice);
        self.analysis = Arc::new(known.next(game, scenario));
        self.maps = self.maps.with_edits(self.buffered_layers());
        self.write_journal();
    }

    /// The global layers and the open map, as the buffers have them.
    fn open_game(&self) -> Game {
        let mut game = Game::new(self.layout.engine);
        for (file, buffer) in &self.buffers {
            if self.is_open(file) {
                game = game.with(buffer.layer.clone());
            }
        }
        game.lobby.clone_from(&self.layout.lobby);
        game.lobby_choice = self.lobby_choice.clone();
        game.art_source = self.layout.art.clone().map(|art| art as Arc<dyn ArtSource>);
        game.code_page = self.layout.settings.code_page.as_deref().and_then(CodePage::named);
        game.notices = self.layout.notices.as_slice().into();
        game
    }
}
