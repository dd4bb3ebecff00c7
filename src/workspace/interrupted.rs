//! The record of a save under way, by which one that is cut off is finished at the next start.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::store::{Bytes, Store};
use super::swap::{Fingerprint, Outcome, Replacement, Swap, staging_path, target_of};
use super::{Result, disk, system};
use crate::format::ini::Document;

const FORMAT_VERSION: u32 = 2;

#[derive(Serialize)]
struct Record<'a> {
    swaps: &'a [Swap],
}

#[derive(Deserialize)]
struct StoredRecord {
    #[serde(default)]
    swaps: Vec<Swap>,
    /// Format 1 holds the texts themselves.
    #[serde(default)]
    files: Vec<RecordedTexts>,
}

/// `None` is no file.
#[derive(Deserialize)]
struct RecordedTexts {
    path: PathBuf,
    old: Option<Bytes>,
    new: Option<Bytes>,
}

impl Store {
    fn record_of_save(&self, root: &Path) -> PathBuf {
        self.place("saving", root).with_extension("json")
    }

    /// Lists the hidden files that a save may leave in the game's folders.
    fn list_of_staged(&self, root: &Path) -> PathBuf {
        self.place("saving", root).with_extension("staged")
    }

    /// Replaces a game's files, for a caller that holds its lock.
    pub(super) fn save_files(&self, root: &Path, files: &[Replacement<'_>]) -> Result<Outcome> {
        if files.is_empty() {
            return Ok(Outcome::Replaced);
        }
        let (record, list) = (self.record_of_save(root), self.list_of_staged(root));
        let staged: Vec<PathBuf> = files.iter().map(|file| staging_path(file.path)).collect();
        // Without the list, a crash merely leaves those files lying.
        if let (Some(folder), Ok(json)) = (list.parent(), serde_json::to_vec(&staged)) {
            let _ = fs::create_dir_all(folder).and_then(|()| fs::write(&list, json));
        }
        let outcome = self.replace_files(files, |swaps| match swaps {
            [_] => Ok(()),
            _ => self.write_json(&record, FORMAT_VERSION, &Record { swaps }),
        });
        // With its staged files gone, a record that stays has nothing left to do.
        let _ = fs::remove_file(record);
        let _ = fs::remove_file(list);
        outcome
    }

    /// If the lock is held or this fails, the next save tries again and says why, so the game can still be opened.
    pub(super) fn finish_interrupted_save(&self, root: &Path) {
        let was_cut_off = self.record_of_save(root).exists() || self.list_of_staged(root).exists();
        if was_cut_off && let Some(_lock) = self.try_lock(root) {
            let _ = self.finish_save(root);
        }
    }

    /// A file that has been changed again since is left alone, and what it was to get is kept as a version.
    pub(super) fn finish_save(&self, root: &Path) -> Result<()> {
        let (path, list) = (self.record_of_save(root), self.list_of_staged(root));
        let json = fs::read(&list).unwrap_or_default();
        let staged: Vec<PathBuf> = serde_json::from_slice(&json).unwrap_or_default();
        staged.iter().try_for_each(|staged| self.tidy_exchange(staged))?;
        if let Some(record) = self.read_json::<StoredRecord>(&path, FORMAT_VERSION)? {
            record.swaps.iter().try_for_each(|swap| self.finish_swap(swap))?;
            record.files.iter().try_for_each(|file| self.finish_from_texts(file))?;
            fs::remove_file(&path).map_err(|error| disk::write_error(&path, &error))?;
        }
        for leftover in staged.iter().chain([&list]) {
            let _ = fs::remove_file(leftover);
        }
        Ok(())
    }

    /// An exchange that was cut off between its steps has left the old file aside.
    fn tidy_exchange(&self, staged: &Path) -> Result<()> {
        let aside = system::aside_path(staged);
        let (Some(old), Some(target)) = (disk::read(&aside)?, target_of(staged)) else {
            return Ok(());
        };
        let tidied = if target.exists() {
            self.keep_version(&target, &old)?;
            fs::remove_file(&aside)
        } else {
            fs::rename(&aside, &target)
        };
        tidied.map_err(|error| disk::write_error(&target, &error))
    }

    fn finish_swap(&self, swap: &Swap) -> Result<()> {
        let now = Fingerprint::of_file(&swap.path)?;
        let is_waiting = now != swap.new && Fingerprint::of_file(&swap.staged)? == swap.new;
        if is_waiting
            && !(now == swap.old && swap.commit(self)?)
            && let Some(bytes) = disk::read(&swap.staged)?
        {
            self.keep_version(&swap.path, &bytes)?;
        }
        let _ = fs::remove_file(&swap.staged);
        Ok(())
    }

    fn finish_from_texts(&self, file: &RecordedTexts) -> Result<()> {
        let as_text = |bytes: &Bytes| Document::unindexed(bytes.0.clone());
        let (old, new) = (file.old.as_ref().map(as_text), file.new.as_ref().map(as_text));
        if disk::read(&file.path)?.as_deref() == new.as_ref().map(Document::bytes) {
            return Ok(());
        }
        let replacement = Replacement { path: &file.path, old: old.as_ref(), new: new.as_ref() };
        let outcome = self.replace_files(&[replacement], |_| Ok(()))?;
        match new {
            Some(new) if outcome == Outcome::Overtaken => {
                self.keep_version(&file.path, new.bytes())
            }
            _ => Ok(()),
        }
    }
}
