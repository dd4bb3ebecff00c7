//! Sharing work between threads.

use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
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
}

/// Gets the count of steps done and the total, from any thread.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// A count of steps that workers advance and a view shows.
#[derive(Default)]
pub struct Steps {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Steps {
    pub fn set(&self, done: usize, total: usize) {
        self.done.store(done, Ordering::Relaxed);
        self.total.store(total, Ordering::Relaxed);
    }

    pub fn advance(&self) {
        self.done.fetch_add(1, Ordering::Relaxed);
    }

    pub fn get(&self) -> (usize, usize) {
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
