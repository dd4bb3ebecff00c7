//! The record of a save under way, by which one that is cut off is finished at the next start.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::json::{self, Base64Bytes};
use super::swap::{Fingerprint, Replacement, SaveOutcome, Swap, staging_path, target_of};
use super::{Result, Store, disk, system};
use crate::format::ini::Document;

const FORMAT_VERSION: u32 = 2;
const FOLDER: &str = "saving";

/// A save whose new texts are all on disk, as it is written.
#[derive(Serialize)]
struct SaveRecord<'a> {
    swaps: &'a [Swap],
}

/// A [`SaveRecord`] of any format, as it is read.
#[derive(Deserialize)]
struct StoredSaveRecord {
    #[serde(default)]
    swaps: Vec<Swap>,
    /// Format 1 holds the texts themselves.
    #[serde(default)]
    files: Vec<RecordedTexts>,
}

/// One file in format 1. `None` is no file.
#[derive(Deserialize)]
struct RecordedTexts {
    path: PathBuf,
    old: Option<Base64Bytes>,
    new: Option<Base64Bytes>,
}

fn write_list(list: &Path, staged: &[PathBuf]) -> io::Result<()> {
    let json = serde_json::to_vec(staged)?;
    disk::create_folder_of(list)?;
    fs::write(list, json)
}

/// A list that is missing or half written is empty.
fn read_list(list: &Path) -> Vec<PathBuf> {
    let json = fs::read(list).unwrap_or_default();
    serde_json::from_slice(&json).unwrap_or_default()
}

fn write_record(record: &Path, swaps: &[Swap]) -> Result<()> {
    // One file is either replaced or not, so there is no half to finish.
    if swaps.len() == 1 {
        return Ok(());
    }
    json::write(record, FORMAT_VERSION, &SaveRecord { swaps })
}

impl Store {
    fn record_of_save(&self, root: &Path) -> PathBuf {
        self.place(FOLDER, root).with_extension("json")
    }

    /// Lists the hidden files that a save may leave in the game's folders.
    fn list_of_staged(&self, root: &Path) -> PathBuf {
        self.place(FOLDER, root).with_extension("staged")
    }

    /// Replaces a game's files, for a caller that holds its lock.
    pub(super) fn save_files(&self, root: &Path, files: &[Replacement<'_>]) -> Result<SaveOutcome> {
        if files.is_empty() {
            return Ok(SaveOutcome::Replaced);
        }
        let record = self.record_of_save(root);
        let list = self.list_of_staged(root);
        let staged: Vec<PathBuf> = files.iter().map(|file| staging_path(file.path)).collect();
        // Without the list, a crash merely leaves those files lying.
        let _ = write_list(&list, &staged);
        let outcome = self.replace_files(files, |swaps| write_record(&record, swaps));
        // With its staged files gone, a record that stays has nothing left to do.
        let _ = fs::remove_file(record);
        let _ = fs::remove_file(list);
        outcome
    }

    /// If the lock is held or this fails, the next save tries again and says why, so the game can
    /// still be opened.
    pub(super) fn finish_interrupted_save(&self, root: &Path) {
        let was_cut_off = self.record_of_save(root).exists() || self.list_of_staged(root).exists();
        if !was_cut_off {
            return;
        }
        let Some(_lock) = self.try_lock(root) else { return };
        let _ = self.finish_save(root);
    }

    /// For a caller that holds the lock. A file that has been changed again since is left alone,
    /// and what it was to get is kept as a version.
    pub(super) fn finish_save(&self, root: &Path) -> Result<()> {
        let list = self.list_of_staged(root);
        let staged_files = read_list(&list);
        for staged in &staged_files {
            self.tidy_exchange(staged)?;
        }
        self.finish_record(&self.record_of_save(root))?;
        // Most are gone already, and one that stays does no harm.
        for staged in &staged_files {
            let _ = fs::remove_file(staged);
        }
        let _ = fs::remove_file(list);
        Ok(())
    }

    /// An exchange that was cut off between its steps has left the old file aside.
    fn tidy_exchange(&self, staged: &Path) -> Result<()> {
        let aside = system::aside_path(staged);
        let Some(old) = disk::read(&aside)? else { return Ok(()) };
        let Some(target) = target_of(staged) else { return Ok(()) };
        let tidied = if target.exists() {
            self.keep_version(&target, &old)?;
            fs::remove_file(&aside)
        } else {
            fs::rename(&aside, &target)
        };
        tidied.map_err(|error| disk::write_error(&target, &error))
    }

    fn finish_record(&self, path: &Path) -> Result<()> {
        let Some(record) = json::read::<StoredSaveRecord>(path, FORMAT_VERSION)? else {
            return Ok(());
        };
        for swap in &record.swaps {
            self.finish_swap(swap)?;
        }
        for file in &record.files {
            self.finish_from_texts(file)?;
        }
        fs::remove_file(path).map_err(|error| disk::write_error(path, &error))
    }

    fn finish_swap(&self, swap: &Swap) -> Result<()> {
        let on_disk = Fingerprint::of_file(&swap.path)?;
        let is_waiting = on_disk != swap.new && Fingerprint::of_file(&swap.staged)? == swap.new;
        if is_waiting {
            let outcome =
                if on_disk == swap.old { swap.commit(self)? } else { SaveOutcome::Overtaken };
            if outcome == SaveOutcome::Overtaken
                && let Some(unused) = disk::read(&swap.staged)?
            {
                self.keep_version(&swap.path, &unused)?;
            }
        }
        let _ = fs::remove_file(&swap.staged);
        Ok(())
    }

    fn finish_from_texts(&self, file: &RecordedTexts) -> Result<()> {
        let old = file.old.as_ref().map(Base64Bytes::to_document);
        let new = file.new.as_ref().map(Base64Bytes::to_document);
        let on_disk = disk::read(&file.path)?;
        if on_disk.as_deref() == new.as_ref().map(Document::bytes) {
            return Ok(());
        }
        let replacement = Replacement { path: &file.path, old: old.as_ref(), new: new.as_ref() };
        let outcome = self.replace_files(&[replacement], |_| Ok(()))?;
        if outcome == SaveOutcome::Overtaken
            && let Some(unused) = new
        {
            self.keep_version(&file.path, unused.bytes())?;
        }
        Ok(())
    }
}
