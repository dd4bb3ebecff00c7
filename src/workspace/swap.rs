//! Replacing a game's files: all or none, and never over what another program wrote.
//!
//! Each new text is written beside its file, and the two are exchanged. What was displaced is then
//! read: if it is not what the edit was made to, everything is exchanged back.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};
use tempfile::TempPath;

use super::store::to_hex;
use super::system::{PATIENCE, POLL_INTERVAL};
use super::{Error, Result, Store, disk, system};
use crate::format::ini::{Document, abridge, is_abridged, unabridge};
use crate::model::game::file_name;

/// Stands between a staged file's own name and the number of the process that made it.
const STAGING_MARK: &str = ".rulestack-";

/// One file's part in a save. `None` is no file, and the texts may be abridged.
pub(super) struct Replacement<'a> {
    pub path: &'a Path,
    /// What the file has to hold for the save to go on.
    pub old: Option<&'a Document>,
    pub new: Option<&'a Document>,
}

/// A file that is to be written whatever it holds so far.
pub(super) struct NewFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// A [`NewFile`] that differs from what was found at its path.
struct Overwrite<'a> {
    path: &'a Path,
    old: Option<Document>,
    new: Document,
}

impl Overwrite<'_> {
    fn as_replacement(&self) -> Replacement<'_> {
        Replacement { path: self.path, old: self.old.as_ref(), new: Some(&self.new) }
    }
}

/// Tells texts apart without keeping them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Fingerprint(String);

impl Fingerprint {
    fn of(bytes: &[u8]) -> Fingerprint {
        Fingerprint(to_hex(&Sha1::digest(bytes)))
    }

    /// `None` if there is no such file.
    pub(super) fn of_file(path: &Path) -> Result<Option<Fingerprint>> {
        Ok(disk::read(path)?.map(|bytes| Fingerprint::of(&bytes)))
    }
}

/// Whether a file has a text, or is missing where `None` is expected. One that cannot be read has
/// neither.
fn holds(path: &Path, expected: Option<&Fingerprint>) -> bool {
    Fingerprint::of_file(path).is_ok_and(|found| found.as_ref() == expected)
}

/// A new text that is complete on disk, beside the file that it is for. The fields' names are
/// stored.
#[derive(Serialize, Deserialize)]
pub(super) struct Swap {
    /// The real file, where the game's path is a link.
    pub path: PathBuf,
    /// Holds the new text before the swap, and the displaced one after it.
    pub staged: PathBuf,
    /// `None` if the file is to be made.
    pub old: Option<Fingerprint>,
    /// `None` if the file is to be removed.
    pub new: Option<Fingerprint>,
}

/// How a save ended that met no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SaveOutcome {
    Replaced,
    /// Another program changed one of the files first, so all are as they were.
    Overtaken,
}

/// A hidden name that no game or editor takes for one of its files.
pub(super) fn staging_path(path: &Path) -> PathBuf {
    let real = disk::real_path(path);
    real.with_file_name(format!(".{}{STAGING_MARK}{}", file_name(&real), std::process::id()))
}

/// The file that a [`staging_path`] of any process is for.
pub(super) fn target_of(staged: &Path) -> Option<PathBuf> {
    let staged_name = file_name(staged);
    let (name, _process) = staged_name.strip_prefix('.')?.rsplit_once(STAGING_MARK)?;
    Some(staged.with_file_name(name))
}

/// Waits until no other program is writing the files. One at rest is not waited for at all.
pub(super) fn wait_for_writers<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<()> {
    let start = Instant::now();
    for path in paths {
        while system::is_being_written(path) {
            if start.elapsed() > PATIENCE {
                return Err(Error(format!(
                    "Another program is writing {}, so nothing was saved. Try again when it has \
                     finished.",
                    path.display()
                )));
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    }
    Ok(())
}

/// Writes the file that is to take the place of `target`, with its owner and its permissions.
fn write_staged(staged: &Path, target: &Path, bytes: &[u8]) -> io::Result<()> {
    disk::create_folder_of(target)?;
    let mut file = File::create_new(staged)?;
    if let Ok(old) = fs::metadata(target) {
        system::copy_ownership(&file, &old)?;
    }
    file.write_all(bytes)?;
    file.sync_all()
}

/// The text to write, with the terrain of `on_disk` if it lacks its own.
pub(super) fn whole_text<'a>(
    path: &Path,
    text: &'a [u8],
    on_disk: Option<&[u8]>,
) -> Result<Cow<'a, [u8]>> {
    // What looks like a placeholder on disk too is the file's own.
    if !is_abridged(text) || on_disk.is_some_and(is_abridged) {
        return Ok(Cow::Borrowed(text));
    }
    if let Some(on_disk) = on_disk
        && let Some(whole) = unabridge(text, on_disk)
    {
        return Ok(Cow::Owned(whole));
    }
    Err(Error(format!(
        "{} was edited along with other files, and has since been moved or deleted. Put it back, \
         or undo that edit.",
        path.display()
    )))
}

/// Whether a file holds what an edit was made to, which may have lacked its terrain.
fn is_as_expected(expected: Option<&[u8]>, on_disk: Option<&[u8]>) -> bool {
    match (expected, on_disk) {
        (Some(expected), Some(on_disk)) => {
            expected == on_disk || (is_abridged(expected) && expected == abridge(on_disk))
        }
        (None, None) => true,
        (Some(_), None) | (None, Some(_)) => false,
    }
}

fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly())
}

impl Swap {
    fn write_error(&self, error: &io::Error) -> Error {
        disk::write_error(&self.path, error)
    }

    /// If the file turns out to hold something else than its old text, it keeps that.
    pub(super) fn commit(&self, store: &Store) -> Result<SaveOutcome> {
        if let Err(error) = self.put_in_place() {
            let has_come_or_gone =
                matches!(error.kind(), ErrorKind::NotFound | ErrorKind::AlreadyExists);
            if has_come_or_gone {
                return Ok(SaveOutcome::Overtaken);
            }
            return Err(self.write_error(&error));
        }
        if self.old.is_none() {
            return Ok(SaveOutcome::Replaced);
        }
        // A writer that opened it in the last instant would go on writing to what we displaced.
        if system::is_being_written(&self.staged) || !holds(&self.staged, self.old.as_ref()) {
            self.take_back(store)?;
            return Ok(SaveOutcome::Overtaken);
        }
        Ok(SaveOutcome::Replaced)
    }

    fn put_in_place(&self) -> io::Result<()> {
        if self.old.is_none() {
            let staged = TempPath::try_from_path(&self.staged)?;
            staged.persist_noclobber(&self.path).map_err(|failure| failure.error)
        } else if self.new.is_none() {
            system::patiently(|| fs::rename(&self.path, &self.staged))
        } else {
            system::exchange(&self.staged, &self.path)
        }
    }

    /// Whatever another program has saved over our text meanwhile is newer still, and stays.
    fn take_back(&self, store: &Store) -> Result<()> {
        if !holds(&self.path, self.new.as_ref()) {
            return self.keep_displaced(store);
        }
        let failed = |error| self.write_error(&error);
        if self.old.is_none() {
            return system::patiently(|| fs::remove_file(&self.path)).map_err(failed);
        }
        if self.new.is_none() {
            return system::patiently(|| fs::rename(&self.staged, &self.path)).map_err(failed);
        }
        system::exchange(&self.staged, &self.path).map_err(failed)?;
        if holds(&self.staged, self.new.as_ref()) {
            return Ok(());
        }
        // Another save came between our look and the exchange, and has to go back in.
        system::exchange(&self.staged, &self.path).map_err(failed)?;
        self.keep_displaced(store)
    }

    /// Keeps what we displaced as a version, since it cannot have its place back.
    fn keep_displaced(&self, store: &Store) -> Result<()> {
        match disk::read(&self.staged)? {
            Some(displaced) => store.keep_version(&self.path, &displaced),
            None => Ok(()),
        }
    }
}

impl Store {
    /// Writes the new text beside its file, and keeps what the file holds as a version. `None` if
    /// that is not its old text.
    fn stage(&self, replacement: &Replacement<'_>) -> Result<Option<Swap>> {
        let named_path = replacement.path;
        let old_text = replacement.old.map(Document::peek);
        let new_text = replacement.new.map(Document::peek);
        let path = disk::real_path(named_path);
        let on_disk = disk::read(&path)?;
        let on_disk = on_disk.as_deref();
        if !is_as_expected(old_text.as_deref(), on_disk) {
            return Ok(None);
        }
        // A rename would replace a read-only file without complaint.
        if is_read_only(&path) {
            return Err(disk::write_error(named_path, &ErrorKind::PermissionDenied.into()));
        }

        let mut swap = Swap { path, staged: staging_path(named_path), old: None, new: None };
        if let Some(text) = &new_text {
            let bytes = whole_text(named_path, text, on_disk)?;
            write_staged(&swap.staged, &swap.path, &bytes)
                .map_err(|error| disk::write_error(named_path, &error))?;
            swap.new = Some(Fingerprint::of(&bytes));
        }
        if let Some(bytes) = on_disk {
            self.keep_version(named_path, bytes)?;
            swap.old = Some(Fingerprint::of(bytes));
        }
        Ok(Some(swap))
    }

    /// `None` if any of the files does not hold its old text.
    fn stage_all(&self, files: &[Replacement<'_>]) -> Result<Option<Vec<Swap>>> {
        // One file does not wait for the shared pool of threads.
        if let [only] = files {
            return Ok(self.stage(only)?.map(|swap| vec![swap]));
        }
        files.par_iter().map(|file| self.stage(file)).collect()
    }

    /// Where one swap fails or is overtaken, those before it are taken back.
    fn commit_all(&self, swaps: &[Swap]) -> Result<SaveOutcome> {
        for (position, swap) in swaps.iter().enumerate() {
            let outcome = swap.commit(self);
            if outcome != Ok(SaveOutcome::Replaced) {
                for done in swaps[..position].iter().rev() {
                    done.take_back(self)?;
                }
                return outcome;
            }
        }
        let folders: BTreeSet<&Path> = swaps.iter().filter_map(|swap| swap.path.parent()).collect();
        for folder in folders {
            system::sync_folder(folder);
        }
        Ok(SaveOutcome::Replaced)
    }

    fn stage_and_swap(
        &self,
        files: &[Replacement<'_>],
        before_swapping: impl FnOnce(&[Swap]) -> Result<()>,
    ) -> Result<SaveOutcome> {
        wait_for_writers(files.iter().map(|file| file.path))?;
        let Some(swaps) = self.stage_all(files)? else { return Ok(SaveOutcome::Overtaken) };
        before_swapping(&swaps)?;
        self.commit_all(&swaps)
    }

    /// Replaces all of the files or none. `before_swapping` is called once every new text is on
    /// disk, and no file has changed yet.
    pub(super) fn replace_files(
        &self,
        files: &[Replacement<'_>],
        before_swapping: impl FnOnce(&[Swap]) -> Result<()>,
    ) -> Result<SaveOutcome> {
        let outcome = self.stage_and_swap(files, before_swapping);
        for file in files {
            // Most were never made, or are in place by now.
            let _ = fs::remove_file(staging_path(file.path));
        }
        outcome
    }

    /// For files that are not being edited. They need no lock, and no room in the data folder
    /// unless they exist.
    pub(super) fn write_files(&self, files: &[NewFile]) -> Result<()> {
        let mut overwrites = Vec::new();
        for NewFile { path, bytes } in files {
            let on_disk = disk::read(path)?;
            if on_disk.as_ref() != Some(bytes) {
                let old = on_disk.map(Document::unindexed);
                overwrites.push(Overwrite { path, old, new: Document::unindexed(bytes.clone()) });
            }
        }
        let replacements: Vec<_> = overwrites.iter().map(Overwrite::as_replacement).collect();
        match self.replace_files(&replacements, |_| Ok(()))? {
            SaveOutcome::Replaced => Ok(()),
            SaveOutcome::Overtaken => Err(Error(
                "Another program is writing there too, so nothing was written. Try again.".into(),
            )),
        }
    }
}
