//! Unsaved edits, kept in the user's data folder so that they outlive a crash.
//!
//! Each window has a record and a lock file beside it. A record whose lock is free is a dead
//! window's, and can be recovered.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use jiff::Timestamp;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::buffer::Buffer;
use super::history::HistoryStep;
use super::json::{self, AsBase64, Base64Bytes};
use super::lock::open_lock_file;
use super::patch::{BeforeAndAfter, Patch};
use super::{Error, Result, Workspace, disk};
use crate::edit::Keep;
use crate::format::ini::Document;
use crate::model::game::FileId;

const FORMAT_VERSION: u32 = 1;
const FOLDER: &str = "unsaved";

/// One window's unsaved edits, as they are stored. `Text` is how a text is written or read.
#[derive(Serialize, Deserialize)]
struct JournalRecord<Text> {
    game: PathBuf,
    /// In seconds since 1970.
    written_at: i64,
    files: Vec<RecordedFile<Text>>,
}

/// One edited file. `None` is no file, and a closed map's texts are abridged.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct RecordedFile<Text> {
    file: FileId,
    name: String,
    /// What the edits were made to.
    base: Option<Text>,
    /// What they made of it.
    text: Option<Text>,
}

impl<Text> RecordedFile<Text> {
    fn map_texts<'a, Other>(&'a self, convert: impl Fn(&'a Text) -> Other) -> RecordedFile<Other> {
        RecordedFile {
            file: self.file.clone(),
            name: self.name.clone(),
            base: self.base.as_ref().map(&convert),
            text: self.text.as_ref().map(&convert),
        }
    }
}

impl RecordedFile<Arc<Document>> {
    fn of_buffer(file: &FileId, buffer: &Buffer) -> Self {
        let has_base = buffer.on_disk.is_some() || buffer.base.size() > 0;
        RecordedFile {
            file: file.clone(),
            name: buffer.layer.name.clone(),
            base: if has_base { Some(buffer.base.clone()) } else { None },
            text: buffer.own.clone(),
        }
    }
}

impl RecordedFile<Base64Bytes> {
    fn to_patch(&self) -> Patch {
        let RecordedFile { file, base, text, .. } =
            self.map_texts(|bytes| Arc::new(bytes.to_document().compressed()));
        Patch::of_texts(file, BeforeAndAfter { before: base, after: text })
    }
}

/// Every file that has unsaved edits, at one moment.
type UnsavedFiles = Vec<RecordedFile<Arc<Document>>>;

fn lock_path(record: &Path) -> PathBuf {
    record.with_extension("lock")
}

/// The journal's own thread.
struct JournalWriter {
    game: PathBuf,
    path: PathBuf,
    /// Tells other windows that this one lives.
    lock: File,
    failure: Arc<Mutex<Option<Error>>>,
}

impl JournalWriter {
    /// Writes until the sender is gone. Of the states that have piled up, only the latest matters.
    fn run(self, states: &Receiver<UnsavedFiles>) {
        while let Ok(first) = states.recv() {
            let latest = states.try_iter().last().unwrap_or(first);
            let result = self.write(&latest);
            *self.failure.lock() = result.err();
        }
        drop(self.lock);
        // One that stays is removed by the next window that looks for records.
        let _ = fs::remove_file(lock_path(&self.path));
    }

    fn write(&self, unsaved: &UnsavedFiles) -> Result<()> {
        if unsaved.is_empty() {
            // There may be no record yet.
            let _ = fs::remove_file(&self.path);
            return Ok(());
        }
        let record = JournalRecord {
            game: self.game.clone(),
            written_at: Timestamp::now().as_second(),
            files: unsaved.iter().map(|file| file.map_texts(|text| AsBase64(text))).collect(),
        };
        json::write(&self.path, FORMAT_VERSION, &record)
    }
}

/// The window's end of a [`JournalWriter`]. Dropping it waits for the last write.
pub(super) struct Journal {
    path: PathBuf,
    /// This and the thread are `None` only while it is dropped.
    sender: Option<Sender<UnsavedFiles>>,
    thread: Option<JoinHandle<()>>,
    last_sent: UnsavedFiles,
    failure: Arc<Mutex<Option<Error>>>,
}

impl Journal {
    fn start(game: &Path, path: PathBuf) -> Result<Journal> {
        let lock = open_lock_file(&lock_path(&path))?;
        lock.lock().map_err(|error| disk::write_error(&path, &error))?;
        let failure = Arc::new(Mutex::new(None));
        let writer =
            JournalWriter { game: game.into(), path: path.clone(), lock, failure: failure.clone() };
        let (sender, states) = mpsc::channel();
        let thread = std::thread::spawn(move || writer.run(&states));
        Ok(Journal {
            path,
            sender: Some(sender),
            thread: Some(thread),
            last_sent: Vec::new(),
            failure,
        })
    }

    fn send(&mut self, unsaved: UnsavedFiles) {
        self.last_sent = unsaved.clone();
        if let Some(sender) = &self.sender {
            // The writer outlives the sender.
            let _ = sender.send(unsaved);
        }
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        self.sender = None;
        if let Some(thread) = self.thread.take() {
            // A writer that panicked has nothing left to finish.
            let _ = thread.join();
        }
    }
}

/// Edits that a window left behind when it ended without saving.
pub struct Recovered {
    path: PathBuf,
    record: JournalRecord<Base64Bytes>,
    /// Keeps other windows from offering them too.
    _lock: File,
}

impl Recovered {
    /// `None` if the record's window is still open, or left no edits.
    fn claim(path: PathBuf) -> Result<Option<Recovered>> {
        let Ok(lock) = open_lock_file(&lock_path(&path)) else { return Ok(None) };
        if lock.try_lock().is_err() {
            return Ok(None);
        }
        let Some(record) = json::read(&path, FORMAT_VERSION)? else {
            let _ = fs::remove_file(lock_path(&path));
            return Ok(None);
        };
        Ok(Some(Recovered { path, record, _lock: lock }))
    }

    /// When the last of the edits was recorded.
    pub fn time(&self) -> Timestamp {
        Timestamp::from_second(self.record.written_at).unwrap_or_default()
    }

    /// The files that were edited.
    pub fn file_names(&self) -> Vec<&str> {
        self.record.files.iter().map(|file| file.name.as_str()).collect()
    }

    /// Gives the edits up. If the record cannot be removed, it is merely offered again.
    pub fn discard(self) {
        if fs::remove_file(&self.path).is_ok() {
            let _ = fs::remove_file(lock_path(&self.path));
        }
    }
}

impl Workspace {
    fn journal_folder(&self) -> PathBuf {
        self.store.place(FOLDER, self.root())
    }

    /// From here on unsaved edits are journalled.
    pub fn start_journal(&mut self) -> Result<()> {
        let name = format!("{}-{}.json", Timestamp::now().as_microsecond(), std::process::id());
        let path = self.journal_folder().join(name);
        self.journal = Some(Journal::start(self.root(), path)?);
        Ok(())
    }

    /// Why the latest edits could not be journalled.
    pub fn journal_failure(&self) -> Option<Error> {
        self.journal.as_ref()?.failure.lock().clone()
    }

    /// Hands the unsaved edits to the journal's thread, if they have changed.
    pub(super) fn write_journal(&mut self) {
        let Some(journal) = &mut self.journal else { return };
        let mut unsaved = UnsavedFiles::new();
        for (file, buffer) in &self.buffers {
            if buffer.is_dirty() {
                unsaved.push(RecordedFile::of_buffer(file, buffer));
            }
        }
        if unsaved != journal.last_sent {
            journal.send(unsaved);
        }
    }

    /// For when the user leaves on purpose: whatever is unsaved is not to be offered again.
    pub fn abandon_journal(&mut self) {
        if let Some(mut journal) = self.journal.take() {
            journal.send(UnsavedFiles::new());
        }
    }

    /// The oldest first. Records of windows that are still open are left alone.
    pub fn recoverable(&self) -> Vec<Result<Recovered>> {
        let entries = disk::entries_of(&self.journal_folder());
        // A record and its lock file are two entries of one name.
        let mut paths: Vec<_> = entries.map(|entry| entry.path().with_extension("json")).collect();
        paths.sort();
        paths.dedup();
        paths.into_iter().filter_map(|path| Recovered::claim(path).transpose()).collect()
    }

    /// Makes the edits again, on the files as they are now, as one step of undo.
    pub fn recover(&mut self, recovered: Recovered) -> Result<()> {
        let files = &recovered.record.files;
        self.check_has_same_layers(files)?;
        let patches = files.iter().map(RecordedFile::to_patch).collect();
        let step = HistoryStep::new("Recover unsaved edits".into(), patches);
        self.take_step(&step, Keep::Mine)?;
        self.history.push(step);
        self.follow_merge()?;

        // The old record becomes ours before it is written anew, so there is no moment without one.
        if let Some(journal) = &self.journal
            && !journal.path.exists()
            && self.is_dirty()
        {
            let is_linked = fs::hard_link(&recovered.path, &journal.path).is_ok();
            if !is_linked && !journal.path.exists() {
                return Ok(());
            }
        }
        recovered.discard();
        Ok(())
    }

    /// Refuses edits to a layer that another file has come to supply.
    fn check_has_same_layers(&self, files: &[RecordedFile<Base64Bytes>]) -> Result<()> {
        for RecordedFile { file, name, .. } in files {
            if let FileId::Layer(id) = *file
                && !self.analysis.game.name(id).eq_ignore_ascii_case(name)
            {
                return Err(Error(format!(
                    "These edits are to {name}. Open that file, and they will be offered again."
                )));
            }
        }
        Ok(())
    }
}
