//! Notices that something in a game's folders may have changed. What did is for a reload to find out.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use notify::{EventKind, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};
use parking_lot::Mutex;

use super::{Error, Result};

/// Long enough for an editor to finish writing, short enough to feel immediate.
const DEBOUNCE: Duration = Duration::from_millis(60);

pub struct Watcher {
    debouncer: Debouncer<RecommendedWatcher, NoCache>,
    folders: Arc<Mutex<Vec<PathBuf>>>,
    watched: Vec<PathBuf>,
}

fn matters(path: &Path, folders: &[PathBuf]) -> bool {
    folders.iter().any(|folder| Some(&**folder) == path.parent() || folder.starts_with(path))
}

impl Watcher {
    /// `on_change` is called from another thread.
    pub fn new(on_change: impl Fn() + Send + 'static) -> Result<Watcher> {
        let folders = Arc::<Mutex<Vec<PathBuf>>>::default();
        let shared = folders.clone();
        let handler = move |result: DebounceEventResult| {
            let folders = shared.lock();
            // Our own reading shows up as events too.
            let is_change = |event: &notify_debouncer_full::DebouncedEvent| {
                event.need_rescan()
                    || !matches!(event.kind, EventKind::Access(_))
                        && event.paths.iter().any(|path| matters(path, &folders))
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

    /// Watches anew even where the paths are the same: a watch stays with a folder that is swapped away. The
    /// folders' parents are watched to see that happen.
    pub fn watch(&mut self, folders: Vec<PathBuf>) -> Result<()> {
        for old in self.watched.drain(..) {
            // A folder that is gone has taken its watch with it.
            let _ = self.debouncer.unwatch(old);
        }
        let mut wanted: Vec<_> = folders
            .iter()
            .flat_map(|folder| folder.ancestors().take(2))
            .filter(|folder| folder.is_dir())
            .map(PathBuf::from)
            .collect();
        wanted.sort();
        wanted.dedup();
        let mut failure = None;
        for folder in wanted {
            match self.debouncer.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => self.watched.push(folder),
                Err(error) if folders.contains(&folder) => {
                    failure = Some(Error(format!(
                        "Live reload is off for {}: {error}.",
                        folder.display()
                    )))
                }
                Err(_) => {}
            }
        }
        *self.folders.lock() = folders;
        failure.map_or(Ok(()), Err)
    }
}
