//! Reading and replacing single files, within our limits and with errors that say what to do.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Error, Result};

/// Twenty times the largest real file.
pub const MAX_FILE_BYTES: u64 = 32 << 20;
pub const MAX_LINES: usize = 1_000_000;

pub(super) fn read_error(path: &Path, error: &io::Error) -> Error {
    let advice = match error.kind() {
        ErrorKind::PermissionDenied => {
            " Check its permissions, and close any program that holds it."
        }
        ErrorKind::NotFound => " Check the path.",
        _ => "",
    };
    Error(format!("Cannot read {}: {error}.{advice}", path.display()))
}

pub(super) fn write_error(path: &Path, error: &io::Error) -> Error {
    let advice = match error.kind() {
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "The file or its folder is read-only, as under Program Files, or another program holds it. Allow writing, close that program, or save elsewhere."
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "Free some space, or save elsewhere."
        }
        _ => "Close any program that holds it and try again, or save elsewhere.",
    };
    Error(format!("Cannot write {}: {error}. {advice}", path.display()))
}

pub(super) fn too_large(path: &Path) -> Error {
    Error(format!(
        "{} is too large: the limit is {} MB and {MAX_LINES} lines.",
        path.display(),
        MAX_FILE_BYTES >> 20
    ))
}

pub(super) fn check_size(path: &Path, bytes: &[u8]) -> Result<()> {
    let has_few_lines =
        || bytes.len() <= MAX_LINES || memchr::memchr_iter(b'\n', bytes).count() <= MAX_LINES;
    let is_within = bytes.len() as u64 <= MAX_FILE_BYTES && has_few_lines();
    if is_within { Ok(()) } else { Err(too_large(path)) }
}

/// Looks before it opens, because opening a pipe would wait for ever. `None` if there is no such file.
pub(super) fn open(path: &Path) -> Result<Option<(fs::File, u64)>> {
    match fs::metadata(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(read_error(path, &error)),
        Ok(metadata) if !metadata.is_file() => Err(Error(format!(
            "{} is a folder, a pipe or a device, not a file. Rename or remove it.",
            path.display()
        ))),
        Ok(metadata) => fs::File::open(path)
            .map(|file| Some((file, metadata.len())))
            .map_err(|error| read_error(path, &error)),
    }
}

pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let Some((file, length)) = open(path)? else { return Ok(None) };
    if length > MAX_FILE_BYTES {
        return Err(too_large(path));
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| read_error(path, &error))?;
    check_size(path, &bytes).map(|()| Some(bytes))
}

/// The file that a write has to replace: a symbolic link stays, and its target changes.
pub(super) fn real_path(path: &Path) -> PathBuf {
    let links = std::iter::successors(Some(path.to_path_buf()), |link| {
        Some(link.parent()?.join(fs::read_link(link).ok()?))
    });
    dunce::canonicalize(path).ok().or_else(|| links.take(40).last()).unwrap_or_default()
}

/// For our own files in the data folder. A game's files go through `swap`.
pub(super) fn write_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let attempt = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = io::BufWriter::new(AtomicWriteFile::open(real_path(path))?);
        write(&mut file)?;
        file.into_inner().map_err(io::IntoInnerError::into_error)?.commit()
    };
    attempt().map_err(|error| write_error(path, &error))
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// The entry of a folder that has this name in any letter case. The exact spelling wins.
pub(super) fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    let other = || {
        fs::read_dir(folder)
            .ok()?
            .flatten()
            .filter(|entry| entry.file_name().eq_ignore_ascii_case(name))
            .map(|entry| entry.path())
            .min()
    };
    if cfg!(unix) && fs::symlink_metadata(&exact).is_ok() || name == ".." {
        Some(exact)
    } else {
        other()
    }
}

/// A path as Windows would follow it: in any letter case, with either slash.
pub(super) fn follow(folder: &Path, relative: &str) -> Option<PathBuf> {
    if Path::new(relative).is_absolute() {
        return Some(PathBuf::from(relative)).filter(|path| path.exists());
    }
    relative
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."))
        .try_fold(folder.to_path_buf(), |path, part| child(&path, part))
}
