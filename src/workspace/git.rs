//! A folder as it was in a revision, through the user's own git. The repository is only read.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Output, Stdio};

use super::{Error, Result};

/// How many branches and tags a message names.
const NAMED_REVISIONS: usize = 20;
const SYMBOLIC_LINK: &str = "120000";

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).stdin(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

fn cannot_run(error: &std::io::Error) -> Error {
    Error(format!("Cannot run git: {error}. Install it, or compare with a folder instead."))
}

fn ask(folder: &Path, arguments: &[&str]) -> Result<Output> {
    git(folder).args(arguments).output().map_err(|error| cannot_run(&error))
}

/// The branches and tags of the repository that a folder is in, the latest first.
pub fn revision_names(folder: &Path) -> Result<Vec<String>> {
    let count = format!("--count={NAMED_REVISIONS}");
    let format = "--format=%(refname:short)";
    let answer = ask(
        folder,
        &["for-each-ref", &count, "--sort=-creatordate", format, "refs/tags", "refs/heads"],
    )?;
    if !answer.status.success() {
        let cause = String::from_utf8_lossy(&answer.stderr);
        return Err(Error(format!(
            "{} is in no git repository that can be read, so it has no revisions. Compare with a \
             folder instead. Git says: {}",
            folder.display(),
            cause.lines().next().unwrap_or_default()
        )));
    }
    Ok(String::from_utf8_lossy(&answer.stdout).lines().map(String::from).collect())
}

/// The hash of the commit that a name stands for.
pub(super) fn commit_of(folder: &Path, revision: &str) -> Result<String> {
    // No revision starts with a hyphen, and git would take it for an option.
    if !revision.starts_with('-') {
        let commit = format!("{revision}^{{commit}}");
        let answer = ask(folder, &["rev-parse", "--verify", "--quiet", &commit])?;
        let hash = String::from_utf8_lossy(&answer.stdout).trim().to_owned();
        if answer.status.success() && hash.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Ok(hash);
        }
    }
    let names = revision_names(folder)?;
    if names.is_empty() {
        return Err(Error(format!(
            "Git knows no revision {revision}. The repository has no branches or tags."
        )));
    }
    Err(Error(format!(
        "Git knows no revision {revision}. Its branches and tags are: {}.",
        names.join(", ")
    )))
}

/// A file of a commit.
struct Blob {
    hash: String,
    path: PathBuf,
}

impl Blob {
    /// From `mode type hash<TAB>path`. Links and submodules are left out, and so is a path that
    /// would lead out of its folder.
    fn parse(record: &str) -> Option<Blob> {
        let (facts, path) = record.split_once('\t')?;
        let [mode, "blob", hash] = facts.split(' ').collect::<Vec<_>>()[..] else { return None };
        let path = PathBuf::from(path);
        let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        if mode == SYMBOLIC_LINK || !is_inside {
            None
        } else {
            Some(Blob { hash: hash.into(), path })
        }
    }
}

/// Writes the wanted files that `folder` had in a revision into `destination`.
pub(super) fn copy_revision(
    folder: &Path,
    revision: &str,
    destination: &Path,
    is_wanted: impl Fn(&Path) -> bool,
) -> Result<()> {
    let commit = commit_of(folder, revision)?;
    let listing = ask(folder, &["ls-tree", "-r", "-z", &commit])?;
    let listing = String::from_utf8_lossy(&listing.stdout);
    let mut blobs: Vec<Blob> = listing.split('\0').filter_map(Blob::parse).collect();
    blobs.retain(|blob| is_wanted(&blob.path));
    if blobs.is_empty() {
        return Err(Error(format!("In {revision}, {} has no game files.", folder.display())));
    }
    let mut command = git(folder);
    command
        .args(["cat-file", "--batch"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().map_err(|error| cannot_run(&error))?;
    let copied = match (child.stdin.take(), child.stdout.take()) {
        (Some(questions), Some(answers)) => {
            copy_blobs(&blobs, questions, BufReader::new(answers), destination)
        }
        _ => Err(std::io::ErrorKind::BrokenPipe.into()),
    };
    child
        .wait()
        .and(copied)
        .map_err(|error| Error(format!("Cannot read {revision} from git: {error}.")))
}

/// Git answers each hash with `hash blob size`, the bytes, and a line break.
fn copy_blobs(
    blobs: &[Blob],
    mut questions: impl Write,
    mut answers: impl BufRead,
    destination: &Path,
) -> std::io::Result<()> {
    for Blob { hash, path } in blobs {
        writeln!(questions, "{hash}")?;
        let mut heading = String::new();
        answers.read_line(&mut heading)?;
        let size = heading.trim_end().rsplit(' ').next().and_then(|size| size.parse().ok());
        let size: u64 =
            size.ok_or_else(|| std::io::Error::other(format!("it lacks {}", path.display())))?;
        let path = destination.join(path);
        std::fs::create_dir_all(path.parent().unwrap_or(destination))?;
        std::io::copy(&mut answers.by_ref().take(size), &mut std::fs::File::create(path)?)?;
        answers.read_line(&mut heading)?;
    }
    Ok(())
}
