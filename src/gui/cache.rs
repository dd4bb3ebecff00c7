//! Work that is done once per revision rather than once per frame, on this thread or another.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use eframe::egui;
use parking_lot::Mutex;

use crate::model::game::IndexVersion;
use crate::sync::{Progress, Task};
use crate::workspace::{self, Store};

/// Changes whenever the open text or the scenario does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Revision(u64);

impl Revision {
    /// The one after it.
    pub(super) fn next(self) -> Revision {
        Revision(self.0 + 1)
    }
}

/// Changes whenever any file of the mod does, open or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ModRevision {
    /// Of the open game.
    pub open: Revision,
    /// Of the maps on disk.
    pub index: IndexVersion,
}

/// A value with the key that it was computed for.
struct Computed<K, V> {
    key: K,
    value: V,
}

/// One value, which is computed again when its key changes.
pub(super) struct Memo<K, V> {
    computed: Option<Computed<K, V>>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo { computed: None }
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    /// The value for `key`. Everything that `compute` depends on has to be part of the key.
    pub(super) fn get(&mut self, key: K, compute: impl FnOnce() -> V) -> &mut V {
        self.computed.take_if(|computed| computed.key != key);
        &mut self.computed.get_or_insert_with(|| Computed { key, value: compute() }).value
    }
}

/// Starts threads, and knows whether any is still at work or has panicked.
#[derive(Clone)]
pub(super) struct Workers {
    /// The window that is woken when work ends.
    pub ctx: egui::Context,
    store: Store,
    running: Arc<AtomicUsize>,
    fault: Arc<Mutex<Option<workspace::Error>>>,
}

impl Workers {
    /// Panics are logged in `store`.
    pub(super) fn new(ctx: &egui::Context, store: Store) -> Workers {
        Workers { ctx: ctx.clone(), store, running: Arc::default(), fault: Arc::default() }
    }

    /// Whether any thread has yet to end.
    pub(super) fn are_busy(&self) -> bool {
        self.running.load(Ordering::SeqCst) > 0
    }

    /// The latest panic that the user has not been told of.
    pub(super) fn take_fault(&self) -> Option<workspace::Error> {
        self.fault.lock().take()
    }

    /// If the work panics, the channel closes without a result.
    pub(super) fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> mpsc::Receiver<T> {
        let (sender, receiver) = mpsc::channel();
        let workers = self.clone();
        self.running.fetch_add(1, Ordering::SeqCst);
        std::thread::spawn(move || {
            match workers.store.guard(work) {
                Ok(result) => {
                    // Nobody may be waiting any more.
                    let _ = sender.send(result);
                }
                Err(fault) => *workers.fault.lock() = Some(fault),
            }
            drop(sender);
            workers.ctx.request_repaint();
            workers.running.fetch_sub(1, Ordering::SeqCst);
        });
        receiver
    }
}

/// Work on another thread, which is cancelled when this is dropped.
struct Running<K, V> {
    key: K,
    task: Arc<Task>,
    result: mpsc::Receiver<V>,
}

impl<K, V> Drop for Running<K, V> {
    fn drop(&mut self) {
        self.task.cancel();
    }
}

/// A [`Memo`] that is computed in the background. The earlier result stays on show until the next
/// is ready, and work for a key that is no longer wanted is cancelled.
pub(super) struct Job<K, V> {
    done: Option<Computed<K, V>>,
    running: Option<Running<K, V>>,
    /// The key for which the work panicked. It is not tried again.
    failed: Option<K>,
}

/// What a [`Job`] has to show so far.
pub(super) struct Latest<'a, V> {
    /// The last result, whichever key it was for.
    pub value: Option<&'a V>,
    /// Whether that is the key which was asked for.
    pub is_current: bool,
}

impl<K, V> Default for Job<K, V> {
    fn default() -> Self {
        Job { done: None, running: None, failed: None }
    }
}

impl<K: Clone + PartialEq, V: Send + 'static> Job<K, V> {
    /// Starts the work for `key` if it is needed. `prepare` runs on this thread, and gives it.
    pub(super) fn latest<F: FnOnce(&Task) -> V + Send + 'static>(
        &mut self,
        workers: &Workers,
        key: K,
        prepare: impl FnOnce() -> F,
    ) -> Latest<'_, V> {
        self.collect();
        let is_current = self.done.as_ref().is_some_and(|done| done.key == key);
        if let Some(running) = &self.running {
            if running.key != key {
                running.task.cancel();
            }
        } else if !is_current && self.failed.as_ref() != Some(&key) {
            self.start(workers, key, prepare());
        }
        Latest { value: self.done.as_ref().map(|done| &done.value), is_current }
    }

    /// As [`Self::latest`], but gives no result for another key.
    pub(super) fn current<F: FnOnce(&Task) -> V + Send + 'static>(
        &mut self,
        workers: &Workers,
        key: K,
        prepare: impl FnOnce() -> F,
    ) -> Option<&V> {
        let latest = self.latest(workers, key, prepare);
        if latest.is_current { latest.value } else { None }
    }

    fn start(&mut self, workers: &Workers, key: K, work: impl FnOnce(&Task) -> V + Send + 'static) {
        let task = Arc::new(Task::new());
        let workers_task = task.clone();
        let result = workers.spawn(move || work(&workers_task));
        self.running = Some(Running { key, task, result });
        self.failed = None;
    }

    /// Takes over the result of work that has ended.
    fn collect(&mut self) {
        let Some(running) = &self.running else { return };
        match running.result.try_recv() {
            Err(mpsc::TryRecvError::Empty) => return,
            Err(mpsc::TryRecvError::Disconnected) => self.failed = Some(running.key.clone()),
            // Cancelled work may have stopped half way.
            Ok(_) if running.task.is_cancelled() => {}
            Ok(value) => self.done = Some(Computed { key: running.key.clone(), value }),
        }
        self.running = None;
    }

    /// The last result, which the job then forgets.
    pub(super) fn take(&mut self) -> Option<V> {
        self.done.take().map(|done| done.value)
    }

    /// Whether the last work panicked.
    pub(super) fn has_failed(&self) -> bool {
        self.failed.is_some()
    }

    /// Of the work that is running.
    pub(super) fn progress(&self) -> Progress {
        self.running.as_ref().map(|running| running.task.progress()).unwrap_or_default()
    }
}
