//! Saving: all files or none, never over an outside change, and finished at the next start if it is cut off.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::buffer::{Buffer, text_of};
use super::disk::{self, Staged};
use super::store::{Bytes, Lock, Store};
use super::{Error, Result, Workspace};

const FORMAT_VERSION: u32 = 1;
/// A file that was just seen changing may still be being written.
const SETTLING_TIME: Duration = Duration::from_millis(100);

/// Written before a save of several files begins, and removed when it is complete.
#[derive(Serialize, Deserialize)]
struct SaveInProgress {
    files: Vec<PendingFile>,
}

/// `None` is no file.
#[derive(Serialize, Deserialize)]
struct PendingFile {
    path: PathBuf,
    old: Option<Bytes>,
    new: Option<Bytes>,
}

fn put(path: &Path, contents: Option<&Bytes>) -> Result<()> {
    match contents {
        Some(bytes) => disk::write(path, &bytes.0),
        None => std::fs::remove_file(path).map_err(|error| disk::write_error(path, &error)),
    }
}

impl Store {
    fn record_of_save(&self, root: &Path) -> PathBuf {
        self.place("saving", root).with_extension("json")
    }

    /// Gives each file new contents, or deletes it. What it held is kept as a version first.
    pub(super) fn replace_files(&self, _: &Lock, root: &Path, contents: &[(PathBuf, Option<Vec<u8>>)]) -> Result<()> {
        let (mut record, mut staged) = (SaveInProgress { files: Vec::new() }, Vec::new());
        for (path, new) in contents {
            let old = disk::read(path)?;
            if old != *new {
                staged.push(
                    new.as_ref()
                        .map(|bytes| Staged::write(path, bytes))
                        .transpose()
                        .map_err(|error| disk::write_error(path, &error))?,
                );
                old.iter().try_for_each(|bytes| self.keep_version(path, bytes))?;
                record.files.push(PendingFile { path: path.clone(), old: old.map(Bytes), new: new.clone().map(Bytes) });
            }
        }
        let record_path = (record.files.len() > 1).then(|| self.record_of_save(root));
        record_path.iter().try_for_each(|path| self.write_json(path, FORMAT_VERSION, &record))?;
        let commit = |(done, (file, staged)): (usize, (&PendingFile, Option<Staged>))| {
            let result = staged.map_or_else(
                || put(&file.path, None),
                |staged| staged.commit().map_err(|error| disk::write_error(&file.path, &error)),
            );
            result.map_err(|error| (done, error))
        };
        let result = record.files.iter().zip(staged).enumerate().try_for_each(commit);
        if let Err((done, _)) = &result {
            record.files[..*done].iter().try_for_each(|file| put(&file.path, file.old.as_ref()))?;
        }
        record_path.iter().try_for_each(|path| put(path, None))?;
        result.map_err(|(_, error)| error)
    }

    /// A file that has been changed again since is left alone, and what it was to get is kept as a version.
    pub(super) fn finish_interrupted_save(&self, root: &Path) -> Result<()> {
        let path = self.record_of_save(root);
        // If the lock is held, either that save is still running or its holder has done this already.
        let Some(_lock) = path.exists().then(|| self.try_lock(root)).flatten() else { return Ok(()) };
        self.finish_save(root)
    }

    pub(super) fn finish_save(&self, root: &Path) -> Result<()> {
        let path = self.record_of_save(root);
        let Some(record) = self.read_json::<SaveInProgress>(&path, FORMAT_VERSION)? else { return Ok(()) };
        for file in record.files {
            match disk::read(&file.path)?.map(Bytes) {
                now if now == file.new => {}
                now if now == file.old => put(&file.path, file.new.as_ref())?,
                _ => file.new.iter().try_for_each(|bytes| self.keep_version(&file.path, &bytes.0))?,
            }
        }
        put(&path, None)
    }
}

impl Workspace {
    /// Gives the files that were written. On an error every file is as it was, and the edits stay here.
    pub fn save(&mut self) -> Result<Vec<Arc<Path>>> {
        let lock = self.store.lock(self.root())?;
        self.save_locked(&lock)
    }

    pub fn save_locked(&mut self, lock: &Lock) -> Result<Vec<Arc<Path>>> {
        for attempt in 0.. {
            match (self.reload()?.first(), attempt) {
                (None, _) => break,
                (Some(file), 20) => {
                    return Err(Error(format!(
                        "{} keeps changing on disk. Save again when that has stopped.",
                        file.name
                    )));
                }
                _ => std::thread::sleep(SETTLING_TIME),
            }
        }
        if let Some((file, conflict)) = self.conflicts().next() {
            return Err(Error(format!(
                "Another program changed [{}] {} in {file} too. Nothing was saved.",
                conflict.section, conflict.what
            )));
        }
        let contents: Vec<_> = self
            .unsaved()
            .map(|(layer, _)| (layer.path.to_path_buf(), text_of(layer).map(|text| text.bytes().to_vec())))
            .collect();
        self.store.replace_files(lock, self.root(), &contents)?;
        self.buffers.values_mut().for_each(|buffer| *buffer = Buffer::new(buffer.layer.clone()));
        self.write_journal();
        Ok(contents.into_iter().map(|(path, _)| path.into()).collect())
    }

    /// Writes the edited files into another folder, for when the game's own cannot be written. They stay unsaved here.
    pub fn save_elsewhere(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let place = |path: &Path| {
            folder.join(path.strip_prefix(self.root()).ok().or(path.file_name().map(Path::new)).unwrap_or(path))
        };
        let contents: Vec<_> = self
            .unsaved()
            .filter(|(layer, _)| layer.exists)
            .map(|(layer, _)| (place(&layer.path), Some(layer.source.bytes().to_vec())))
            .collect();
        self.store.replace_files(&self.store.lock(self.root())?, self.root(), &contents)?;
        Ok(contents.into_iter().map(|(path, _)| path).collect())
    }
}
