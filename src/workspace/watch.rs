//! Notices that something in a game's folders may have changed. What did is for a reload to find out.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};
use parking_lot::Mutex;

use super::{Error, Result};
use crate::model::game::is_map_name;

/// Long enough for an editor to finish writing, short enough to feel immediate.
const DEBOUNCE: Duration = Duration::from_millis(60);

/// The folders in which a change can matter.
#[derive(Clone, Default, PartialEq)]
pub struct WatchedFolders {
    /// Any file in these can be a layer.
    pub of_layers: Vec<PathBuf>,
    pub of_maps: Vec<PathBuf>,
}

impl WatchedFolders {
    fn matters(&self, path: &Path) -> bool {
        let is_in = |folders: &[PathBuf]| {
            folders
                .iter()
                .any(|folder| Some(&**folder) == path.parent() || folder.starts_with(path))
        };
        // A running game writes logs and saves into its folders all the time.
        let may_hold_maps = is_map_name(path)
            || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ini"))
            || path.is_dir()
            || self.of_maps.iter().any(|folder| folder == path);
        is_in(&self.of_layers) || may_hold_maps && is_in(&self.of_maps)
    }
}

pub struct Watcher {
    debouncer: Debouncer<RecommendedWatcher, NoCache>,
    folders: Arc<Mutex<WatchedFolders>>,
    watched: Vec<PathBuf>,
}

impl Watcher {
    /// `on_change` is called from another thread.
    pub fn new(on_change: impl Fn() + Send + 'static) -> Result<Watcher> {
        let folders = Arc::<Mutex<WatchedFolders>>::default();
        let shared = folders.clone();
        let handler = move |result: DebounceEventResult| {
            let folders = shared.lock();
            // Our own reading shows up as events too.
            let is_change = |event: &notify_debouncer_full::DebouncedEvent| {
                let is_write = !event.kind.is_access()
                    || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write));
                event.need_rescan()
                    || is_write && event.paths.iter().any(|path| folders.matters(path))
            };
            if result.map_or(true, |events| events.iter().any(is_change)) {
                on_change();
            }
        };
        let debouncer =
            new_debouncer_opt(Config::default().with_timeout(DEBOUNCE), handler, NoCache);
        Ok(Watcher {
            debouncer: debouncer.map_err(|error| Error(format!("Live reload is off: {error}.")))?,
            folders,
            watched: Vec::new(),
        })
    }

    pub fn map_folders(&self) -> Vec<PathBuf> {
        self.folders.lock().of_maps.clone()
    }

    /// Watches anew even where the paths are the same: a watch stays with a folder that is swapped away. The
    /// folders' parents are watched to see that happen.
    pub fn watch(&mut self, folders: WatchedFolders) -> Result<()> {
        for old in self.watched.drain(..) {
            // A folder that is gone has taken its watch with it.
            let _ = self.debouncer.unwatch(old);
        }
        let mut wanted: Vec<_> = folders
            .of_layers
            .iter()
            .flat_map(|folder| folder.ancestors().take(2))
            .chain(folders.of_maps.iter().map(PathBuf::as_path))
            .filter(|folder| folder.is_dir())
            .map(PathBuf::from)
            .collect();
        wanted.sort();
        wanted.dedup();
        let mut failure = None;
        for folder in wanted {
            match self.debouncer.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => self.watched.push(folder),
                Err(error) if folders.of_layers.contains(&folder) => {
                    failure = Some(Error(format!(
                        "Live reload is off for {}: {error}.",
                        folder.display()
                    )));
                }
                Err(_) => {}
            }
        }
        *self.folders.lock() = folders;
        failure.map_or(Ok(()), Err)
    }
}
