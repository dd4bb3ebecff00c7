//! The locks by which only one Rulestack at a time writes a game's files.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use super::{Error, Result, Store, disk, system};

const STORE_LOCK: &str = "saving.lock";

/// Held while a game's files are written. The system lets go of it when the process ends.
pub(super) struct SaveLock {
    /// Shared by every Rulestack, whatever its data folder. Some network drives have no locks.
    _game: Option<File>,
    /// For the versions, and for files that several games share.
    _store: File,
}

fn open_or_create(path: &Path) -> io::Result<File> {
    disk::create_folder_of(path)?;
    File::options().create(true).append(true).read(true).open(path)
}

/// A file in the data folder that is there to be locked.
pub(super) fn open_lock_file(path: &Path) -> Result<File> {
    open_or_create(path).map_err(|error| {
        Error(format!(
            "Cannot use {} for backups: {error}. Set RULESTACK_HOME to a folder that you can \
             write to.",
            path.display()
        ))
    })
}

/// Waits for the game's own lock. `None` if its drive has no locks.
fn lock_game(game: &Path) -> Option<File> {
    let file = system::game_lock_file(game).ok()?;
    file.lock().ok()?;
    Some(file)
}

impl Store {
    /// Waits for any other save to this game or with this data folder, and finishes one that was
    /// cut off.
    pub(super) fn lock(&self, game: &Path) -> Result<SaveLock> {
        let game_lock = lock_game(game);
        let path = self.root.join(STORE_LOCK);
        let store_lock = open_lock_file(&path)?;
        store_lock.lock().map_err(|error| disk::write_error(&path, &error))?;
        self.finish_save(game).map_err(|error| {
            Error(format!("An earlier save was cut off, and has to be finished first. {error}"))
        })?;
        Ok(SaveLock { _game: game_lock, _store: store_lock })
    }

    /// Neither waits nor finishes anything. `None` if the lock cannot be had at once.
    pub(super) fn try_lock(&self, game: &Path) -> Option<SaveLock> {
        let game_lock = system::game_lock_file(game).ok()?;
        // Any other failure means a drive without locks.
        if let Err(TryLockError::WouldBlock) = game_lock.try_lock() {
            return None;
        }
        let store_lock = open_lock_file(&self.root.join(STORE_LOCK)).ok()?;
        store_lock.try_lock().ok()?;
        Some(SaveLock { _game: Some(game_lock), _store: store_lock })
    }
}
