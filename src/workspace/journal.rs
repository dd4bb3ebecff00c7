//! Unsaved edits, kept in the user's data folder so that they outlive a crash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use jiff::Timestamp;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::history::{Patch, Step};
use super::store::{Bytes, TextAsBytes, open_lock_file};
use super::{Error, Result, Store, Workspace};
use crate::edit::Keep;
use crate::format::ini::Document;
use crate::model::game::FileId;

const FORMAT_VERSION: u32 = 1;
const FOLDER: &str = "unsaved";

#[derive(Serialize, Deserialize)]
struct Record<Text> {
    game: PathBuf,
    written_at: i64,
    files: Vec<RecordedFile<Text>>,
}

/// `None` is no file. A closed map's texts are abridged.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct RecordedFile<Text> {
    file: FileId,
    name: String,
    base: Option<Text>,
    text: Option<Text>,
}

type Snapshot = Vec<RecordedFile<Arc<Document>>>;

/// Writes on a thread of its own, always the latest state. Its lock tells a live window from a dead one.
pub(super) struct Journal {
    path: PathBuf,
    snapshots: Option<mpsc::Sender<Snapshot>>,
    writer: Option<JoinHandle<()>>,
    last: Snapshot,
    failure: Arc<Mutex<Option<Error>>>,
}

fn write_all(
    store: &Store,
    game: &Path,
    path: &Path,
    snapshots: &mpsc::Receiver<Snapshot>,
    failure: &Mutex<Option<Error>>,
) {
    while let Ok(first) = snapshots.recv() {
        let latest = snapshots.try_iter().last().unwrap_or(first);
        let mut files = Vec::new();
        for RecordedFile { file, name, base, text } in &latest {
            files.push(RecordedFile {
                file: file.clone(),
                name: name.clone(),
                base: base.as_ref().map(|text| TextAsBytes(text)),
                text: text.as_ref().map(|text| TextAsBytes(text)),
            });
        }
        let result = if files.is_empty() {
            fs::remove_file(path).or(Ok(()))
        } else {
            store.write_json(
                path,
                FORMAT_VERSION,
                &Record { game: game.into(), written_at: Timestamp::now().as_second(), files },
            )
        };
        *failure.lock() = result.err();
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        self.snapshots = None;
        // A writer that panicked has nothing left to finish.
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

/// Edits that a window left behind when it ended without saving.
pub struct Recovered {
    path: PathBuf,
    record: Record<Bytes>,
    _lock: File,
}

impl Recovered {
    pub fn time(&self) -> Timestamp {
        Timestamp::from_second(self.record.written_at).unwrap_or_default()
    }

    pub fn file_names(&self) -> Vec<&str> {
        self.record.files.iter().map(|file| file.name.as_str()).collect()
    }

    /// If the record cannot be removed, it is merely offered again.
    pub fn discard(self) {
        let _ = fs::remove_file(&self.path)
            .and_then(|()| fs::remove_file(self.path.with_extension("lock")));
    }
}

impl Workspace {
    /// From now on unsaved edits are journalled.
    pub fn start_journal(&mut self) -> Result<()> {
        let path = self.store.place(FOLDER, self.root()).join(format!(
            "{}-{}.json",
            Timestamp::now().as_microsecond(),
            std::process::id()
        ));
        let lock = open_lock_file(&path.with_extension("lock"))?;
        lock.lock().map_err(|error| super::disk::write_error(&path, &error))?;
        let (sender, snapshots) = mpsc::channel();
        let failure = Arc::<Mutex<Option<Error>>>::default();
        let store = self.store.clone();
        let game = self.root().to_path_buf();
        let shared_failure = failure.clone();
        let own_path = path.clone();
        let writer = std::thread::spawn(move || {
            write_all(&store, &game, &path, &snapshots, &shared_failure);
            drop(lock);
            let _ = fs::remove_file(path.with_extension("lock"));
        });
        self.journal = Some(Journal {
            path: own_path,
            snapshots: Some(sender),
            writer: Some(writer),
            last: Vec::new(),
            failure,
        });
        Ok(())
    }

    /// Why the latest edits could not be journalled.
    pub fn journal_failure(&self) -> Option<Error> {
        self.journal.as_ref()?.failure.lock().clone()
    }

    pub(super) fn write_journal(&mut self) {
        let Some(journal) = &mut self.journal else { return };
        let dirty = self.buffers.iter().filter(|(_, buffer)| buffer.is_dirty());
        let base = |buffer: &super::Buffer| {
            Some(buffer.base.clone()).filter(|base| buffer.on_disk.is_some() || base.size() > 0)
        };
        let snapshot: Snapshot = dirty
            .map(|(file, buffer)| RecordedFile {
                file: file.clone(),
                name: buffer.layer.name.clone(),
                base: base(buffer),
                text: buffer.own.clone(),
            })
            .collect();
        if snapshot != journal.last {
            journal.last = snapshot.clone();
            // The writer outlives the sender.
            let _ = journal.snapshots.as_ref().map(|sender| sender.send(snapshot));
        }
    }

    /// For when the user leaves on purpose: whatever is unsaved is not to be offered again.
    pub fn abandon_journal(&mut self) {
        // The writer outlives the sender.
        let _ = self
            .journal
            .take()
            .and_then(|journal| journal.snapshots.as_ref()?.send(Vec::new()).ok());
    }

    /// The oldest first. Records of windows that are still open are left alone.
    pub fn recoverable(&self) -> Vec<Result<Recovered>> {
        let entries =
            fs::read_dir(self.store.place(FOLDER, self.root())).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path().with_extension("json")).collect();
        paths.sort();
        paths.dedup();
        let recover = |path: PathBuf| {
            let lock = open_lock_file(&path.with_extension("lock"))
                .ok()
                .filter(|lock| lock.try_lock().is_ok())?;
            let record = self.store.read_json(&path, FORMAT_VERSION).transpose();
            let _ = record.is_none().then(|| fs::remove_file(path.with_extension("lock")));
            Some(record?.map(|record| Recovered { path, record, _lock: lock }))
        };
        paths.into_iter().filter_map(recover).collect()
    }

    /// Makes the edits again, on the files as they are now, as one step of undo.
    pub fn recover(&mut self, recovered: Recovered) -> Result<()> {
        let is_elsewhere = |recorded: &&RecordedFile<Bytes>| matches!(recorded.file, FileId::Layer(id) if !self.analysis.game.name(id).eq_ignore_ascii_case(&recorded.name));
        if let Some(RecordedFile { name, .. }) = recovered.record.files.iter().find(is_elsewhere) {
            return Err(Error(format!(
                "These edits are to {name}. Open that file, and they will be offered again."
            )));
        }
        let to_patch = |recorded: &RecordedFile<Bytes>| {
            let texts = [&recorded.base, &recorded.text].map(|text| {
                Some(Arc::new(Document::unindexed(text.as_ref()?.0.clone()).compressed()))
            });
            Patch::of_texts(recorded.file.clone(), texts)
        };
        let patches = recovered.record.files.iter().map(to_patch).collect();
        let step = Step::new("Recover unsaved edits".into(), patches);
        self.take_step(&step, Keep::Mine)?;
        self.history.push(step);
        self.follow_merge()?;
        // The old record becomes ours before it is written anew, so there is no moment without one.
        match self.journal.as_ref().filter(|journal| !journal.path.exists() && self.is_dirty()) {
            Some(journal)
                if fs::hard_link(&recovered.path, &journal.path).is_err()
                    && !journal.path.exists() => {}
            _ => recovered.discard(),
        }
        Ok(())
    }
}
