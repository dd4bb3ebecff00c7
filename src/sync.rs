//! Sharing work between threads.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// With fewer files than this, [`for_each_file`] stays on its own thread.
const MANY_FILES: usize = 8;

/// Values that are each made once, by whichever thread asks first. Making one does not hold up the
/// others.
pub struct OnceMap<K, V> {
    cells: Mutex<FxHashMap<K, Arc<OnceLock<Arc<V>>>>>,
}

impl<K, V> Default for OnceMap<K, V> {
    fn default() -> Self {
        OnceMap { cells: Mutex::default() }
    }
}

impl<K: Eq + Hash, V> OnceMap<K, V> {
    /// The value for a key. If another thread is making it, this waits for that.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let cell = self.cells.lock().entry(key).or_default().clone();
        cell.get_or_init(|| Arc::new(make())).clone()
    }

    /// The value, if it has been made already.
    pub fn peek(&self, key: &K) -> Option<Arc<V>> {
        self.cells.lock().get(key)?.get().cloned()
    }
}

/// How far a [`Task`] has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The steps that are done.
    pub done: usize,
    /// The steps that are known so far.
    pub total: usize,
}

/// Work that another thread can watch and cancel.
#[derive(Debug, Default)]
pub struct Task {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
    is_hurried: bool,
}

impl Task {
    /// Work that takes as long as it needs.
    pub const fn new() -> Task {
        Task {
            done: AtomicUsize::new(0),
            total: AtomicUsize::new(0),
            is_cancelled: AtomicBool::new(false),
            is_hurried: false,
        }
    }

    /// Work within a frame. It cancels itself rather than wait, to be begun again elsewhere.
    pub fn hurried() -> Task {
        Task { is_hurried: true, ..Task::new() }
    }

    /// To be called before a long stretch of work, which a hurried task gives up.
    pub fn expect_long_work(&self) {
        if self.is_hurried {
            self.cancel();
        }
    }

    /// Asks the work to stop, which it does when it next looks.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether nobody wants the result any more.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Adds to the steps that there are to do.
    pub fn expect_steps(&self, count: usize) {
        self.total.fetch_add(count, Ordering::Relaxed);
    }

    /// Counts one step as done.
    pub fn advance(&self) {
        self.done.fetch_add(1, Ordering::Relaxed);
    }

    /// For a progress bar on another thread.
    pub fn progress(&self) -> Progress {
        Progress {
            done: self.done.load(Ordering::Relaxed),
            total: self.total.load(Ordering::Relaxed),
        }
    }
}

/// Does two things at once. The shared pool is no use for this: it can be busy with a game's maps
/// for seconds.
pub fn both<A, B: Send>(here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let thread = scope.spawn(beside);
        let first = here();
        match thread.join() {
            Ok(second) => (first, second),
            Err(panic) => std::panic::resume_unwind(panic),
        }
    })
}

/// Shares the work out between threads if there are many files. For a few it stays on this thread,
/// since a frame cannot wait for the shared pool.
pub fn for_each_file<T: Send, R: Send>(
    files: Vec<T>,
    work: impl Fn(T) -> R + Sync + Send,
) -> Vec<R> {
    if files.len() < MANY_FILES {
        files.into_iter().map(work).collect()
    } else {
        files.into_par_iter().map(work).collect()
    }
}

/// To be called after work on this many files. glibc keeps what a thread has freed for that thread
/// alone, which after hundreds of maps is tens of megabytes.
pub fn release_memory_after(file_count: usize) {
    if file_count >= MANY_FILES {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: it takes a plain number, and touches only memory that is free.
        unsafe {
            libc::malloc_trim(0);
        }
    }
}
