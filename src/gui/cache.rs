//! Work that is done once per revision rather than once per frame, on this thread or another.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use eframe::egui;
use parking_lot::Mutex;

use crate::sync::Task;
use crate::workspace::{self, Store};

/// Changes whenever the text or the scenario does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revision(pub u64);

/// One value, which is computed again when its key changes.
pub struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&mut self, key: K, compute: impl FnOnce() -> V) -> &mut V {
        self.0.take_if(|(known, _)| *known != key);
        &mut self.0.get_or_insert_with(|| (key, compute())).1
    }
}

/// Starts threads, and knows whether any is still at work or has panicked.
#[derive(Clone)]
pub struct Workers {
    pub ctx: egui::Context,
    store: Store,
    running: Arc<AtomicUsize>,
    fault: Arc<Mutex<Option<workspace::Error>>>,
}

impl Workers {
    pub fn new(ctx: &egui::Context, store: Store) -> Workers {
        Workers { ctx: ctx.clone(), store, running: Arc::default(), fault: Arc::default() }
    }

    pub fn are_busy(&self) -> bool {
        self.running.load(Ordering::SeqCst) > 0
    }

    /// The latest panic that the user has not been told of.
    pub fn take_fault(&self) -> Option<workspace::Error> {
        self.fault.lock().take()
    }

    /// If the work panics, the channel closes without a result.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> mpsc::Receiver<T> {
        let (sender, receiver) = mpsc::channel();
        let workers = self.clone();
        self.running.fetch_add(1, Ordering::SeqCst);
        std::thread::spawn(move || {
            match workers.store.guard(work) {
                // Nobody may be waiting any more.
                Ok(result) => _ = sender.send(result),
                Err(fault) => *workers.fault.lock() = Some(fault),
            }
            drop(sender);
            workers.ctx.request_repaint();
            workers.running.fetch_sub(1, Ordering::SeqCst);
        });
        receiver
    }
}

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
pub struct Job<K, V> {
    done: Option<(K, V)>,
    running: Option<Running<K, V>>,
    /// The key for which the work panicked. It is not tried again.
    failed: Option<K>,
}

impl<K, V> Default for Job<K, V> {
    fn default() -> Self {
        Job { done: None, running: None, failed: None }
    }
}

impl<K: Clone + PartialEq, V: Send + 'static> Job<K, V> {
    /// The latest result, and whether it is the one for `key`.
    pub fn get<F: FnOnce(&Task) -> V + Send + 'static>(
        &mut self,
        workers: &Workers,
        key: K,
        work: impl FnOnce() -> F,
    ) -> (Option<&V>, bool) {
        self.collect();
        let is_current = self.done.as_ref().is_some_and(|(known, _)| *known == key);
        match &self.running {
            Some(running) if running.key != key => running.task.cancel(),
            None if !is_current && self.failed.as_ref() != Some(&key) => {
                let task = Arc::new(Task::new());
                let (work, own_task) = (work(), task.clone());
                let result = workers.spawn(move || work(&own_task));
                self.running = Some(Running { key, task, result });
                self.failed = None;
            }
            Some(_) | None => {}
        }
        (self.done.as_ref().map(|(_, result)| result), is_current)
    }

    /// The result for `key` alone.
    pub fn current<F: FnOnce(&Task) -> V + Send + 'static>(
        &mut self,
        workers: &Workers,
        key: K,
        work: impl FnOnce() -> F,
    ) -> Option<&V> {
        let (result, is_current) = self.get(workers, key, work);
        if is_current { result } else { None }
    }

    fn collect(&mut self) {
        let Some(running) = &self.running else { return };
        match running.result.try_recv() {
            Err(mpsc::TryRecvError::Empty) => return,
            Err(mpsc::TryRecvError::Disconnected) => self.failed = Some(running.key.clone()),
            // Cancelled work may have stopped half way.
            Ok(_) if running.task.is_cancelled() => {}
            Ok(result) => self.done = Some((running.key.clone(), result)),
        }
        self.running = None;
    }

    pub fn take(&mut self) -> Option<V> {
        self.done.take().map(|(_, result)| result)
    }

    pub fn has_failed(&self) -> bool {
        self.failed.is_some()
    }

    pub fn progress(&self) -> (usize, usize) {
        self.running.as_ref().map_or((0, 0), |running| running.task.progress())
    }
}
