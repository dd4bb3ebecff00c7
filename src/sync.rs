//! Sharing work between threads.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Values that are each made once, by whichever thread asks first. Making one does not hold up the others.
pub struct OnceMap<K, V>(Mutex<FxHashMap<K, Arc<OnceLock<Arc<V>>>>>);

impl<K, V> Default for OnceMap<K, V> {
    fn default() -> Self {
        OnceMap(Mutex::default())
    }
}

impl<K: Eq + Hash, V> OnceMap<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let slot = self.0.lock().entry(key).or_default().clone();
        slot.get_or_init(|| Arc::new(make())).clone()
    }

    /// The value, if it has been made already.
    pub fn peek(&self, key: &K) -> Option<Arc<V>> {
        self.0.lock().get(key)?.get().cloned()
    }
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

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub fn expect_steps(&self, count: usize) {
        self.total.fetch_add(count, Ordering::Relaxed);
    }

    pub fn advance(&self) {
        self.done.fetch_add(1, Ordering::Relaxed);
    }

    /// The steps done, and the steps known so far.
    pub fn progress(&self) -> (usize, usize) {
        (self.done.load(Ordering::Relaxed), self.total.load(Ordering::Relaxed))
    }
}

/// Does two things at once. The shared pool is no use for this: it can be busy with a game's maps for seconds.
pub fn both<A, B: Send>(here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let beside = scope.spawn(beside);
        (here(), beside.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Shares the work out between threads if there are many files. For a few it stays on this thread,
/// since a frame cannot wait for the shared pool.
pub fn for_each_file<T: Send, R: Send>(
    files: Vec<T>,
    work: impl Fn(T) -> R + Sync + Send,
) -> Vec<R> {
    const MANY: usize = 8;
    if files.len() < MANY {
        files.into_iter().map(work).collect()
    } else {
        files.into_par_iter().map(work).collect()
    }
}
