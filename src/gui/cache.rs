//! Work that is done once per revision rather than once per frame, on this thread or another.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use eframe::egui;

/// Changes whenever the text or the scenario does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revision(pub u64);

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

/// Starts threads, and knows whether any is still at work.
#[derive(Clone)]
pub struct Workers {
    pub ctx: egui::Context,
    running: Arc<AtomicUsize>,
}

impl Workers {
    pub fn new(ctx: &egui::Context) -> Workers {
        Workers { ctx: ctx.clone(), running: Arc::default() }
    }

    pub fn are_busy(&self) -> bool {
        self.running.load(Ordering::SeqCst) > 0
    }

    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> mpsc::Receiver<T> {
        let (sender, receiver) = mpsc::channel();
        let workers = self.clone();
        self.running.fetch_add(1, Ordering::SeqCst);
        std::thread::spawn(move || {
            // Nobody may be waiting any more.
            let _ = sender.send(work());
            workers.ctx.request_repaint();
            workers.running.fetch_sub(1, Ordering::SeqCst);
        });
        receiver
    }
}

/// A [`Memo`] that is computed in the background. The earlier result stays on show until the next is ready.
pub struct Job<K, V> {
    done: Option<(K, V)>,
    running: Option<(K, mpsc::Receiver<V>)>,
}

impl<K, V> Default for Job<K, V> {
    fn default() -> Self {
        Job { done: None, running: None }
    }
}

impl<K: PartialEq, V: Send + 'static> Job<K, V> {
    /// The latest result, and whether it is the one for `key`.
    pub fn get<F: FnOnce() -> V + Send + 'static>(
        &mut self,
        workers: &Workers,
        key: K,
        work: impl FnOnce() -> F,
    ) -> (Option<&V>, bool) {
        if let Some(result) =
            self.running.as_ref().and_then(|(_, receiver)| receiver.try_recv().ok())
        {
            self.done = self.running.take().map(|(key, _)| (key, result));
        }
        let is_current = self.done.as_ref().is_some_and(|(known, _)| *known == key);
        if !is_current && self.running.is_none() {
            self.running = Some((key, workers.spawn(work())));
        }
        (self.done.as_ref().map(|(_, result)| result), is_current)
    }
}
