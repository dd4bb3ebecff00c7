//! Saving: all files or none, never over an outside change, and finished at the next start if it is cut off.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::buffer::{Buffer, text_of};
use super::disk::{self, Staged};
use super::store::{Bytes, Lock, Store};
use super::{Error, Result, Workspace};
use crate::edit::Conflict;
use crate::format::ini::Document;
use crate::model::game::Layer;

const FORMAT_VERSION: u32 = 1;
/// A file that was just seen changing may still be being written.
const SETTLING_TIME: Duration = Duration::from_millis(100);
const ATTEMPTS: usize = 20;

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

impl PendingFile {
    /// False if the file no longer holds the old contents, in which case it keeps what it has.
    fn commit(&self, staged: Option<Staged>) -> Result<bool> {
        // On Unix, an open file still shows what was written to it in the instant before it was replaced.
        let witness = disk::open(&self.path)?.filter(|_| cfg!(unix));
        if disk::read(&self.path)?.map(Bytes) != self.old {
            return Ok(false);
        }
        let replace =
            |staged: Staged| staged.commit().map_err(|error| disk::write_error(&self.path, &error));
        staged.map_or_else(|| put(&self.path, None), replace)?;
        let mut last = Bytes(Vec::new());
        if witness.is_some_and(|(mut file, _)| file.read_to_end(&mut last.0).is_ok())
            && Some(&last) != self.old.as_ref()
        {
            return put(&self.path, Some(&last)).map(|()| false);
        }
        Ok(true)
    }
}

impl Store {
    fn record_of_save(&self, root: &Path) -> PathBuf {
        self.place("saving", root).with_extension("json")
    }

    /// Gives each file new contents, or deletes it. What it held is kept as a version first.
    /// False, with nothing changed, if another program wrote one of them meanwhile.
    /// With a record, which needs the lock, work that is cut off is finished at the next start.
    fn replace_files(
        &self,
        mut files: Vec<PendingFile>,
        record_path: Option<PathBuf>,
    ) -> Result<bool> {
        files.retain(|file| file.old != file.new);
        let stage = |file: &PendingFile| {
            let staged =
                file.new.as_ref().map(|bytes| Staged::write(&file.path, &bytes.0)).transpose();
            let staged = staged.map_err(|error| disk::write_error(&file.path, &error))?;
            if let Some(bytes) = &file.old {
                self.keep_version(&file.path, &bytes.0)?;
            }
            Ok(staged)
        };
        let staged = files.iter().map(stage).collect::<Result<Vec<_>>>()?;
        let record = SaveInProgress { files };
        let record_path = record_path.filter(|_| record.files.len() > 1);
        if let Some(path) = &record_path {
            self.write_json(path, FORMAT_VERSION, &record)?;
        }
        let mut commits =
            record.files.iter().zip(staged).map(|(file, staged)| file.commit(staged)).enumerate();
        let stop = commits.find(|(_, result)| !matches!(result, Ok(true)));
        if let Some((done, _)) = &stop {
            record.files[..*done].iter().try_for_each(|file| put(&file.path, file.old.as_ref()))?;
        }
        if let Some(path) = &record_path {
            put(path, None)?;
        }
        stop.map_or(Ok(true), |(_, result)| result)
    }

    /// For files that are not being edited. They need no lock, and no room in the data folder unless they exist.
    pub(super) fn write_files(&self, contents: &[(PathBuf, Vec<u8>)]) -> Result<()> {
        let pending = |(path, bytes): &(PathBuf, Vec<u8>)| {
            Ok(PendingFile {
                path: path.clone(),
                old: disk::read(path)?.map(Bytes),
                new: Some(Bytes(bytes.clone())),
            })
        };
        match self.replace_files(contents.iter().map(pending).collect::<Result<_>>()?, None)? {
            true => Ok(()),
            false => Err(Error(
                "Another program is writing there too, so nothing was written. Try again.".into(),
            )),
        }
    }

    /// If the lock is held or this fails, the next save tries again and says why, so the game can still be opened.
    pub(super) fn finish_interrupted_save(&self, root: &Path) {
        if let Some(_lock) = self.record_of_save(root).exists().then(|| self.try_lock()).flatten() {
            let _ = self.finish_save(root);
        }
    }

    /// A file that has been changed again since is left alone, and what it was to get is kept as a version.
    pub(super) fn finish_save(&self, root: &Path) -> Result<()> {
        let path = self.record_of_save(root);
        let Some(record) = self.read_json::<SaveInProgress>(&path, FORMAT_VERSION)? else {
            return Ok(());
        };
        for file in record.files {
            match disk::read(&file.path)?.map(Bytes) {
                now if now == file.new => {}
                now if now == file.old => put(&file.path, file.new.as_ref())?,
                _ => {
                    file.new.iter().try_for_each(|bytes| self.keep_version(&file.path, &bytes.0))?
                }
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

    pub fn save_locked(&mut self, _: &Lock) -> Result<Vec<Arc<Path>>> {
        for _ in 0..ATTEMPTS {
            if self.reload()?.is_empty() {
                let files = self.pending_files()?;
                let paths = files.iter().map(|file| file.path.as_path().into()).collect();
                if self.store.replace_files(files, Some(self.store.record_of_save(self.root())))? {
                    for buffer in self.buffers.values_mut() {
                        *buffer = Buffer::new(buffer.layer.clone());
                    }
                    self.write_journal();
                    return Ok(paths);
                }
            }
            std::thread::sleep(SETTLING_TIME);
        }
        Err(Error(
            "The game's files keep changing on disk. Save again when that has stopped.".into(),
        ))
    }

    fn pending_files(&self) -> Result<Vec<PendingFile>> {
        if let Some((file, Conflict { section, what, .. })) = self.conflicts().next() {
            return Err(Error(format!(
                "Another program changed [{section}] {what} in {file} too. Nothing was saved."
            )));
        }
        let mut paths = FxHashSet::default();
        if let Some((twice, _)) =
            self.unsaved().find(|(layer, _)| !paths.insert(disk::real_path(&layer.path)))
        {
            return Err(Error(format!(
                "{} serves as two layers, and both have edits. Save one layer's at a time.",
                twice.name
            )));
        }
        let bytes = |text: &Arc<Document>| Bytes(text.bytes().into());
        let pending = |(layer, on_disk): (&Arc<Layer>, Option<&Arc<Document>>)| {
            // What comes from an archive or a base game is not at this path yet.
            let old = on_disk.map(bytes).filter(|_| layer.path.exists());
            PendingFile {
                path: layer.path.to_path_buf(),
                old,
                new: text_of(layer).as_ref().map(bytes),
            }
        };
        Ok(self.unsaved().map(pending).collect())
    }

    /// Writes the edited files into another folder, for when the game's own cannot be written. They stay unsaved here.
    pub fn save_elsewhere(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let place = |path: &Path| {
            folder.join(
                path.strip_prefix(self.root())
                    .ok()
                    .or(path.file_name().map(Path::new))
                    .unwrap_or(path),
            )
        };
        let edited = self.unsaved().filter(|(layer, _)| layer.exists);
        self.write_beside_game(
            edited.map(|(layer, _)| (place(&layer.path), layer.source.bytes().to_vec())).collect(),
        )
    }
}
