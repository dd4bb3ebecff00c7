//! Reading and replacing single files, within our limits and with errors that say what to do.

use std::fs::{self, DirEntry, File};
use std::io::{self, BufWriter, ErrorKind, IntoInnerError, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Error, Result};

pub(super) const MAX_FILE_MEGABYTES: u64 = 32;
/// The most that is read or written as one text: twenty times the largest real file.
pub const MAX_FILE_BYTES: u64 = MAX_FILE_MEGABYTES << 20;
/// The most lines that one text may have.
pub const MAX_LINES: usize = 1_000_000;
/// A longer chain of symbolic links is taken for a loop.
const MAX_CHAIN_OF_LINKS: usize = 40;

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
            "The file or its folder is read-only, as under Program Files, or another program \
             holds it. Allow writing, close that program, or save elsewhere."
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
        "{} is too large: the limit is {MAX_FILE_MEGABYTES} MB and {MAX_LINES} lines.",
        path.display()
    ))
}

fn has_too_many_lines(bytes: &[u8]) -> bool {
    // Most texts are too short to be worth counting.
    bytes.len() > MAX_LINES && memchr::memchr_iter(b'\n', bytes).count() > MAX_LINES
}

/// Refuses a text that is past our limits.
pub(super) fn check_size(path: &Path, bytes: &[u8]) -> Result<()> {
    if bytes.len() as u64 > MAX_FILE_BYTES || has_too_many_lines(bytes) {
        return Err(too_large(path));
    }
    Ok(())
}

/// A regular file that is open for reading.
pub(super) struct OpenFile {
    pub file: File,
    /// In bytes, just before it was opened.
    pub length: u64,
}

/// Looks before it opens, because opening a pipe would wait for ever. `None` if there is no such
/// file.
pub(super) fn open(path: &Path) -> Result<Option<OpenFile>> {
    let metadata = match fs::metadata(path) {
        Ok(metadata) => metadata,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        Err(error) => return Err(read_error(path, &error)),
    };
    if !metadata.is_file() {
        return Err(Error(format!(
            "{} is a folder, a pipe or a device, not a file. Rename or remove it.",
            path.display()
        )));
    }
    let file =
        super::system::patiently(|| File::open(path)).map_err(|error| read_error(path, &error))?;
    Ok(Some(OpenFile { file, length: metadata.len() }))
}

/// A whole text. `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let Some(OpenFile { file, length }) = open(path)? else { return Ok(None) };
    if length > MAX_FILE_BYTES {
        return Err(too_large(path));
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    // The file may be growing, and one byte past the limit is enough to tell.
    let mut limited = file.take(MAX_FILE_BYTES + 1);
    limited.read_to_end(&mut bytes).map_err(|error| read_error(path, &error))?;
    check_size(path, &bytes)?;
    Ok(Some(bytes))
}

/// The file that a write has to replace: a symbolic link stays, and its target changes.
pub(super) fn real_path(path: &Path) -> PathBuf {
    if let Ok(real) = dunce::canonicalize(path) {
        return real;
    }
    // The file is yet to be made, perhaps at the end of a dangling link.
    let mut path = path.to_path_buf();
    for _ in 1..MAX_CHAIN_OF_LINKS {
        let Some(folder) = path.parent() else { break };
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder.join(target);
    }
    path
}

/// Makes the folder that a file is to be in.
pub(super) fn create_folder_of(file: &Path) -> io::Result<()> {
    match file.parent() {
        Some(folder) => fs::create_dir_all(folder),
        None => Ok(()),
    }
}

fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    create_folder_of(path)?;
    let mut buffered = BufWriter::new(AtomicWriteFile::open(real_path(path))?);
    write(&mut buffered)?;
    let file = buffered.into_inner().map_err(IntoInnerError::into_error)?;
    file.commit()
}

/// For our own files in the data folder. A game's files go through `swap`.
pub(super) fn write_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    write_atomically(path, write).map_err(|error| write_error(path, &error))
}

/// As [`write_with`], for bytes that are at hand.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// What a folder holds, as far as that can be read. One that is missing holds nothing.
pub(super) fn entries_of(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// The entry of a folder that has this name in any letter case. The exact spelling wins.
pub(super) fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    // Windows would find any spelling, and not tell which one the file has.
    let is_spelled_so = cfg!(unix) && fs::symlink_metadata(&exact).is_ok();
    if is_spelled_so || name == ".." {
        return Some(exact);
    }
    let namesakes = entries_of(folder).filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    namesakes.map(|entry| entry.path()).min()
}

/// As [`child`], or else the path that a new entry of this name would have.
pub(super) fn child_or_new(folder: &Path, name: &str) -> PathBuf {
    child(folder, name).unwrap_or_else(|| folder.join(name))
}

/// A file's path as the index spells it: under its folder's real path, and in its own letter case.
pub(super) fn in_real_folder(path: PathBuf) -> PathBuf {
    if let Some(folder) = path.parent()
        && let Ok(real_folder) = dunce::canonicalize(Path::new(".").join(folder))
        && let Some(name) = path.file_name()
    {
        return child_or_new(&real_folder, &name.to_string_lossy());
    }
    path
}

/// A path as Windows would follow it: in any letter case, with either slash.
pub(super) fn follow(folder: &Path, relative: &str) -> Option<PathBuf> {
    let as_written = Path::new(relative);
    if as_written.is_absolute() {
        return if as_written.exists() { Some(as_written.into()) } else { None };
    }
    let mut path = folder.to_path_buf();
    for part in relative.split(['/', '\\']) {
        if !part.is_empty() && part != "." {
            path = child(&path, part)?;
        }
    }
    Some(path)
}

/// Whether the last part of a path is this name, in any letter case.
pub(super) fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// Whether a path has this extension, in any letter case.
pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
