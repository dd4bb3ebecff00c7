//! Replacing a game's files: all or none, and never over what another program wrote.
//!
//! Each new text is written beside its file, and the two are exchanged. What was displaced is then
//! read: if it is not what the edit was made to, everything is exchanged back.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};

use super::store::Store;
use super::{Error, Result, disk, system};
use crate::format::ini::{Document, abridge, is_abridged, unabridge};
use crate::model::game::file_name;

/// How long a program that is writing a file is waited for.
const PATIENCE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(5);

/// One file's part in a save. `None` is no file, and the texts may be abridged.
pub(super) struct Replacement<'a> {
    pub path: &'a Path,
    pub old: Option<&'a Document>,
    pub new: Option<&'a Document>,
}

/// Tells texts apart without keeping them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Fingerprint(String);

impl Fingerprint {
    fn of(bytes: &[u8]) -> Fingerprint {
        Fingerprint(Sha1::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect())
    }

    pub fn of_file(path: &Path) -> Result<Option<Fingerprint>> {
        Ok(disk::read(path)?.map(|bytes| Fingerprint::of(&bytes)))
    }
}

/// A new text that is complete on disk, beside the file that it is for.
#[derive(Serialize, Deserialize)]
pub(super) struct Swap {
    /// The real file, where the game's path is a link.
    pub path: PathBuf,
    pub staged: PathBuf,
    pub old: Option<Fingerprint>,
    pub new: Option<Fingerprint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Replaced,
    /// Another program changed one of the files first, so all are as they were.
    Overtaken,
}

/// A hidden name that no game or editor takes for one of its files.
pub(super) fn staging_path(path: &Path) -> PathBuf {
    let real = disk::real_path(path);
    real.with_file_name(format!(".{}.rulestack-{}", file_name(&real), std::process::id()))
}

/// The file that a [`staging_path`] of any process is for.
pub(super) fn target_of(staged: &Path) -> Option<PathBuf> {
    let name = file_name(staged);
    let (name, _) = name.strip_prefix('.')?.rsplit_once(".rulestack-")?;
    Some(staged.with_file_name(name))
}

/// A file at rest is not waited for at all.
pub(super) fn wait_for_writers<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<()> {
    let start = Instant::now();
    for path in paths {
        while system::is_being_written(path) {
            if start.elapsed() > PATIENCE {
                return Err(Error(format!(
                    "Another program is writing {}, so nothing was saved. Try again when it has finished.",
                    path.display()
                )));
            }
            std::thread::sleep(POLL);
        }
    }
    Ok(())
}

fn write_staged(staged: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::create_new(staged)?;
    if let Ok(old) = fs::metadata(path) {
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
    if !is_abridged(text) || on_disk.is_some_and(is_abridged) {
        return Ok(Cow::Borrowed(text));
    }
    let whole = on_disk.and_then(|on_disk| unabridge(text, on_disk)).ok_or_else(|| {
        Error(format!(
            "{} was edited along with other files, and has since been moved or deleted. Put it back, or undo that edit.",
            path.display()
        ))
    })?;
    Ok(Cow::Owned(whole))
}

impl Swap {
    /// False if the file turns out to hold something else than its old text, which it then keeps.
    pub fn commit(&self, store: &Store) -> Result<bool> {
        match self.put_in_place() {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::AlreadyExists) =>
            {
                return Ok(false);
            }
            result => result.map_err(|error| disk::write_error(&self.path, &error))?,
        }
        if self.old.is_none() {
            return Ok(true);
        }
        // A writer that opened it in the last instant would go on writing to what we displaced.
        let is_as_expected = !system::is_being_written(&self.staged)
            && Fingerprint::of_file(&self.staged).is_ok_and(|displaced| displaced == self.old);
        if !is_as_expected {
            self.take_back(store)?;
        }
        Ok(is_as_expected)
    }

    fn put_in_place(&self) -> io::Result<()> {
        match (&self.old, &self.new) {
            (Some(_), Some(_)) => system::exchange(&self.staged, &self.path),
            (Some(_), None) => fs::rename(&self.path, &self.staged),
            (None, _) => tempfile::TempPath::try_from_path(&self.staged)?
                .persist_noclobber(&self.path)
                .map_err(|failure| failure.error),
        }
    }

    /// Whatever another program has saved over our text meanwhile is newer still, and stays.
    fn take_back(&self, store: &Store) -> Result<()> {
        let holds_our_text =
            |path: &Path| Fingerprint::of_file(path).is_ok_and(|now| now == self.new);
        let failed = |error| disk::write_error(&self.path, &error);
        if holds_our_text(&self.path) {
            match (&self.old, &self.new) {
                (None, _) => return fs::remove_file(&self.path).map_err(failed),
                (Some(_), None) => return fs::rename(&self.staged, &self.path).map_err(failed),
                (Some(_), Some(_)) => system::exchange(&self.staged, &self.path).map_err(failed)?,
            }
            if holds_our_text(&self.staged) {
                return Ok(());
            }
            system::exchange(&self.staged, &self.path).map_err(failed)?;
        }
        match disk::read(&self.staged)? {
            Some(displaced) => store.keep_version(&self.path, &displaced),
            None => Ok(()),
        }
    }
}

impl Store {
    /// What the file holds is kept as a version. `None` if that is not its old text.
    fn stage(&self, replacement: &Replacement<'_>) -> Result<Option<Swap>> {
        let Replacement { path: named_path, old, new } = *replacement;
        let (old, new) = (old.map(Document::peek), new.map(Document::peek));
        let (old, new) = (old.as_deref(), new.as_deref());
        let path = disk::real_path(named_path);
        let on_disk = disk::read(&path)?;
        let is_as_expected = match (old, &on_disk) {
            (Some(old), Some(on_disk)) => {
                old == on_disk || is_abridged(old) && old == abridge(on_disk)
            }
            (None, None) => true,
            (Some(_), None) | (None, Some(_)) => false,
        };
        if !is_as_expected {
            return Ok(None);
        }
        let failed = |error| disk::write_error(named_path, &error);
        // A rename would replace a read-only file without complaint.
        if fs::metadata(&path).is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(failed(ErrorKind::PermissionDenied.into()));
        }
        let staged = staging_path(named_path);
        let new = new.map(|text| whole_text(named_path, text, on_disk.as_deref())).transpose()?;
        if let Some(bytes) = &new {
            write_staged(&staged, &path, bytes).map_err(failed)?;
        }
        if let Some(bytes) = &on_disk {
            self.keep_version(named_path, bytes)?;
        }
        let old = on_disk.as_deref().map(Fingerprint::of);
        Ok(Some(Swap { path, staged, old, new: new.as_deref().map(Fingerprint::of) }))
    }

    /// `before_swapping` is called once every new text is on disk, and no file has changed yet.
    pub(super) fn replace_files(
        &self,
        files: &[Replacement<'_>],
        before_swapping: impl FnOnce(&[Swap]) -> Result<()>,
    ) -> Result<Outcome> {
        let result = self.stage_and_swap(files, before_swapping);
        for file in files {
            // Most were never made, or are in place by now.
            let _ = fs::remove_file(staging_path(file.path));
        }
        result
    }

    fn stage_and_swap(
        &self,
        files: &[Replacement<'_>],
        before_swapping: impl FnOnce(&[Swap]) -> Result<()>,
    ) -> Result<Outcome> {
        wait_for_writers(files.iter().map(|file| file.path))?;
        let staged: Result<Option<Vec<Swap>>> = match files {
            [only] => self.stage(only).map(|swap| Some(vec![swap?])),
            _ => files.par_iter().map(|file| self.stage(file)).collect(),
        };
        let Some(swaps) = staged? else { return Ok(Outcome::Overtaken) };
        before_swapping(&swaps)?;
        for (position, swap) in swaps.iter().enumerate() {
            let committed = swap.commit(self);
            if committed != Ok(true) {
                for done in swaps[..position].iter().rev() {
                    done.take_back(self)?;
                }
                return committed.map(|_| Outcome::Overtaken);
            }
        }
        let folders: BTreeSet<&Path> = swaps.iter().filter_map(|swap| swap.path.parent()).collect();
        folders.into_iter().for_each(system::sync_folder);
        Ok(Outcome::Replaced)
    }

    /// For files that are not being edited. They need no lock, and no room in the data folder unless they exist.
    pub(super) fn write_files(&self, contents: &[(PathBuf, Vec<u8>)]) -> Result<()> {
        let mut texts = Vec::new();
        for (path, new) in contents {
            let old = disk::read(path)?.map(Document::unindexed);
            texts.push((path, old, Document::unindexed(new.clone())));
        }
        let mut files = Vec::new();
        for (path, old, new) in &texts {
            if old.as_ref() != Some(new) {
                files.push(Replacement { path, old: old.as_ref(), new: Some(new) });
            }
        }
        match self.replace_files(&files, |_| Ok(()))? {
            Outcome::Replaced => Ok(()),
            Outcome::Overtaken => Err(Error(
                "Another program is writing there too, so nothing was written. Try again.".into(),
            )),
        }
    }
}
