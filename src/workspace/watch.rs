//! Notices that something in a game's folders may have changed. What did is for a reload to find
//! out.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{
    Config, DebounceEventResult, DebouncedEvent, Debouncer, NoCache, new_debouncer_opt,
};
use parking_lot::Mutex;

use super::{Error, Result, Workspace, disk};
use crate::model::game::is_map_name;

/// Long enough for an editor to finish writing, short enough to feel immediate.
const DEBOUNCE: Duration = Duration::from_millis(60);
/// The only kind of access that is a change. Our own reading shows up as events too.
const END_OF_WRITING: EventKind = EventKind::Access(AccessKind::Close(AccessMode::Write));

/// The folders in which a change can matter.
#[derive(Clone, Default, PartialEq)]
pub struct WatchedFolders {
    /// Any file in these can be a layer.
    of_layers: Vec<PathBuf>,
    of_maps: Vec<PathBuf>,
}

/// Whether a path is an entry of one of the folders, or is one of them, or is above one.
fn touches(path: &Path, folders: &[PathBuf]) -> bool {
    folders.iter().any(|folder| path.parent() == Some(folder) || folder.starts_with(path))
}

impl WatchedFolders {
    fn is_change(&self, event: &DebouncedEvent) -> bool {
        if event.need_rescan() {
            return true;
        }
        let is_write = !event.kind.is_access() || event.kind == END_OF_WRITING;
        is_write && event.paths.iter().any(|path| self.matters(path))
    }

    fn matters(&self, path: &Path) -> bool {
        touches(path, &self.of_layers) || (self.may_hold_maps(path) && touches(path, &self.of_maps))
    }

    /// A running game writes logs and saves into its folders all the time.
    fn may_hold_maps(&self, path: &Path) -> bool {
        is_map_name(path)
            || disk::has_extension(path, "ini")
            || path.is_dir()
            || self.of_maps.iter().any(|folder| folder == path)
    }

    /// Those that exist, each once. The layers' folders bring their parents, which see them being
    /// swapped away.
    fn to_watch(&self) -> Vec<PathBuf> {
        let mut folders = self.of_maps.clone();
        for folder in &self.of_layers {
            folders.push(folder.clone());
            if let Some(parent) = folder.parent() {
                folders.push(parent.into());
            }
        }
        folders.sort();
        folders.dedup();
        folders.retain(|folder| folder.is_dir());
        folders
    }
}

impl Workspace {
    /// What a [`Watcher`] has to watch for this game, as far as its maps have been found.
    pub fn watched_folders(&self) -> WatchedFolders {
        let mut folders = self.layout.listed_folders.clone();
        for path in self.analysis.game.slots().flat_map(|layer| layer.paths()) {
            if let Some(folder) = path.parent() {
                folders.push(folder.into());
            }
            // A link's target changes without any event in the link's own folder.
            if let Ok(target) = dunce::canonicalize(path)
                && let Some(folder) = target.parent()
            {
                folders.push(folder.into());
            }
        }
        folders.sort();
        folders.dedup();
        WatchedFolders { of_layers: folders, of_maps: self.maps.folders() }
    }
}

/// Calls back when a file that matters has changed, for as long as it lives.
pub struct Watcher {
    debouncer: Debouncer<RecommendedWatcher, NoCache>,
    /// Shared with the thread that sifts the events.
    folders: Arc<Mutex<WatchedFolders>>,
    /// Those that the system has given a watch for.
    watched: Vec<PathBuf>,
}

impl Watcher {
    /// Watches nothing yet. `on_change` is called from another thread.
    pub fn new(on_change: impl Fn() + Send + 'static) -> Result<Watcher> {
        let folders = Arc::new(Mutex::new(WatchedFolders::default()));
        let shared_folders = folders.clone();
        let handler = move |result: DebounceEventResult| {
            let folders = shared_folders.lock();
            let may_have_changed = match result {
                Ok(events) => events.iter().any(|event| folders.is_change(event)),
                // Events may have been lost.
                Err(_) => true,
            };
            if may_have_changed {
                on_change();
            }
        };
        let config = Config::default().with_timeout(DEBOUNCE);
        let debouncer = new_debouncer_opt(config, handler, NoCache)
            .map_err(|error| Error(format!("Live reload is off: {error}.")))?;
        Ok(Watcher { debouncer, folders, watched: Vec::new() })
    }

    /// The maps' folders that it was last told to watch.
    pub fn map_folders(&self) -> Vec<PathBuf> {
        self.folders.lock().of_maps.clone()
    }

    /// Watches anew even where the paths are the same: a watch stays with a folder that is swapped
    /// away.
    /// Only a layer's folder that cannot be watched is an error, and the others are still watched.
    pub fn watch(&mut self, folders: WatchedFolders) -> Result<()> {
        for old in self.watched.drain(..) {
            // A folder that is gone has taken its watch with it.
            let _ = self.debouncer.unwatch(old);
        }
        let mut result = Ok(());
        for folder in folders.to_watch() {
            match self.debouncer.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => self.watched.push(folder),
                Err(error) => {
                    if folders.of_layers.contains(&folder) {
                        let shown = folder.display();
                        result = Err(Error(format!("Live reload is off for {shown}: {error}.")));
                    }
                }
            }
        }
        *self.folders.lock() = folders;
        result
    }
}
