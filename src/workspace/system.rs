//! What only the operating system can do for a safe save: exchange two files, tell whether a file
//! is being written, and lock a folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How long a file that another program holds is waited for.
pub(super) const PATIENCE: Duration = Duration::from_secs(2);
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Whether Windows has refused because a virus scanner, an indexer or an editor has the file open.
fn is_held(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    const UNABLE_TO_REMOVE_REPLACED: i32 = 1175;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(SHARING_VIOLATION | LOCK_VIOLATION | UNABLE_TO_REMOVE_REPLACED)
        )
}

/// Tries again for as long as another program holds the file, within our patience.
pub(super) fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            Err(error) if is_held(&error) && start.elapsed() < PATIENCE => {
                std::thread::sleep(POLL_INTERVAL);
            }
            result => return result,
        }
    }
}

/// Where an exchange that takes several steps holds the old file in between.
pub(super) fn aside_path(staged: &Path) -> PathBuf {
    staged.with_added_extension("old")
}

/// Gives each of two files the other's name, so that what a save displaces can still be looked at.
#[cfg(unix)]
pub(super) fn exchange(staged: &Path, target: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    use rustix::io::Errno;
    match renameat_with(CWD, staged, CWD, target, RenameFlags::EXCHANGE) {
        Ok(()) => Ok(()),
        // Network and FUSE drives cannot do it in one step, and a mod may well be on one.
        Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) => exchange_in_steps(staged, target),
        Err(error) => Err(error.into()),
    }
}

/// There is a file at `target` throughout.
#[cfg(unix)]
fn exchange_in_steps(staged: &Path, target: &Path) -> io::Result<()> {
    let aside = aside_path(staged);
    if fs::hard_link(target, &aside).is_err() {
        fs::copy(target, &aside)?;
    }
    if let Err(error) = fs::rename(staged, target) {
        // The old file is still in its place.
        let _ = fs::remove_file(&aside);
        return Err(error);
    }
    fs::rename(aside, staged)
}

/// Gives each of two files the other's name, which takes Windows two steps.
#[cfg(windows)]
pub(super) fn exchange(staged: &Path, target: &Path) -> io::Result<()> {
    let aside = aside_path(staged);
    patiently(|| replace(staged, target, &aside))?;
    patiently(|| fs::rename(&aside, staged))
}

/// Puts `staged` in the place of `target`, and that at `aside`.
#[cfg(windows)]
fn replace(staged: &Path, target: &Path, aside: &Path) -> io::Result<()> {
    use std::os::windows::ffi::OsStrExt;
    use std::ptr::null;

    use windows_sys::Win32::Storage::FileSystem::{REPLACEFILE_IGNORE_MERGE_ERRORS, ReplaceFileW};
    let wide = |path: &Path| path.as_os_str().encode_wide().chain([0]).collect::<Vec<u16>>();
    let replaced = wide(target);
    let replacement = wide(staged);
    let backup = wide(aside);
    let flags = REPLACEFILE_IGNORE_MERGE_ERRORS;
    // SAFETY: the three names end in NUL and outlive the call, and the last two arguments are
    // unused.
    let status = unsafe {
        ReplaceFileW(
            replaced.as_ptr(),
            replacement.as_ptr(),
            backup.as_ptr(),
            flags,
            null(),
            null(),
        )
    };
    if status == 0 {
        let error = io::Error::last_os_error();
        // It can fail after it has moved the old file aside.
        if aside.exists() && target.exists() {
            // Another program has saved into the gap, over the old text.
            fs::remove_file(aside)?;
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        if aside.exists() {
            patiently(|| fs::rename(aside, target))?;
        }
        return Err(error);
    }
    Ok(())
}

/// Whether another program has the file open for writing. False where the system cannot tell.
#[cfg(target_os = "linux")]
pub(super) fn is_being_written(path: &Path) -> bool {
    use std::os::fd::AsRawFd;
    /// The `libc` crate lacks this command, which chooses a descriptor's signal.
    const F_SETSIG: libc::c_int = 10;
    /// NFS and the three kinds of SMB refuse leases whether or not there is a writer.
    const NETWORK_DRIVES: [u32; 4] = [0x6969, 0x517B, 0xFF53_4D42, 0xFE53_4D42];
    // Opening a pipe would wait for ever.
    if !path.is_file() {
        return false;
    }
    let Ok(file) = File::open(path) else { return false };
    if let Ok(drive) = rustix::fs::fstatfs(&file)
        && NETWORK_DRIVES.contains(&(drive.f_type as u32))
    {
        return false;
    }
    // A read lease is refused exactly while there is a writer, and ends when the file is closed.
    // A writer that comes in between is announced by a signal, so it is one that does nothing.
    // SAFETY: both calls take plain numbers and a descriptor that stays open.
    let is_refused = unsafe {
        libc::fcntl(file.as_raw_fd(), F_SETSIG, libc::SIGURG) == 0
            && libc::fcntl(file.as_raw_fd(), libc::F_SETLEASE, libc::F_RDLCK) != 0
    };
    is_refused && io::Error::last_os_error().kind() == io::ErrorKind::WouldBlock
}

/// A file cannot be opened without sharing it with writers while it has one.
#[cfg(windows)]
pub(super) fn is_being_written(path: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};
    let opened =
        File::options().read(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path);
    opened.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32))
}

/// Other systems cannot tell.
#[cfg(not(any(target_os = "linux", windows)))]
pub(super) fn is_being_written(_: &Path) -> bool {
    false
}

/// What every Rulestack on this machine locks to save a game. It puts no file into the game's
/// folder.
#[cfg(unix)]
pub(super) fn game_lock_file(game: &Path) -> io::Result<File> {
    File::open(game)
}

/// Windows cannot lock a folder.
#[cfg(windows)]
pub(super) fn game_lock_file(game: &Path) -> io::Result<File> {
    let name = format!("rulestack-{}.lock", super::store::path_hash(game));
    File::options().create(true).append(true).read(true).open(std::env::temp_dir().join(name))
}

/// Gives a new file the old one's owner, as far as we may, and its permissions. On Windows those
/// are its attributes, such as hidden.
pub(super) fn copy_ownership(file: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only the administrator may give a file away.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    file.set_permissions(old.permissions())
}

/// Makes the renames in a folder outlast a power cut, where a folder can be opened for that.
pub(super) fn sync_folder(folder: &Path) {
    if let Ok(folder) = File::open(folder) {
        // The files are in place either way.
        let _ = folder.sync_all();
    }
}
