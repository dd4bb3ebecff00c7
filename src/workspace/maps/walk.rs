//! Finding the loose files that are, or may be, maps.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use walkdir::{DirEntry, WalkDir};

use super::places::{MapPlaces, unreadable};
use crate::model::game::{UnreadableMap, file_name, is_map_name};
use crate::workspace::disk;
use crate::workspace::locate::INI_FOLDER;

/// The folders under `INI` whose files the client merges into maps.
const LOBBY_FOLDERS: [&str; 2] = ["Map Code", "Game Options"];
/// The client writes this copy of the map anew for every game.
const CLIENT_COPY: &str = "spawnmap.ini";

/// What a file's name and folder say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileGuess {
    Map,
    LobbyFile,
    /// An INI file, which is a mission if its text says so.
    PerhapsMission,
}

impl FileGuess {
    /// `None` for a file that is of no interest.
    fn of(path: &Path) -> Option<FileGuess> {
        if is_map_name(path) {
            return Some(FileGuess::Map);
        }
        if !disk::has_extension(path, "ini") || disk::is_named(path, CLIENT_COPY) {
            return None;
        }
        if path.ancestors().skip(1).any(is_lobby_folder) {
            return Some(FileGuess::LobbyFile);
        }
        Some(FileGuess::PerhapsMission)
    }
}

fn is_lobby_folder(folder: &Path) -> bool {
    LOBBY_FOLDERS.iter().any(|name| disk::is_named(folder, name))
        && folder.parent().is_some_and(|parent| disk::is_named(parent, INI_FOLDER))
}

/// A loose file that is, or may be, a map.
pub(super) struct WalkedFile {
    /// Under its folder's real path, so that a file has one path only.
    pub path: PathBuf,
    pub guess: FileGuess,
}

/// All that is under a game's roots, in the order of the roots and then of the names.
#[derive(Default)]
pub(super) struct Walk {
    pub files: Vec<WalkedFile>,
    /// By their real paths.
    pub folders: Vec<PathBuf>,
    pub unreadable: Vec<UnreadableMap>,
    /// By folder and lower-case name.
    ini_files: FxHashMap<(PathBuf, String), PathBuf>,
}

impl Walk {
    pub(super) fn of(places: &MapPlaces) -> Walk {
        let mut walker = Walker::default();
        for root in &places.roots {
            walker.walk_under(root);
        }
        walker.drop_second_names();
        walker.walk
    }

    /// The INI file of this name in a folder, in any letter case.
    pub(super) fn ini_file(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        self.ini_files.get(&(folder.to_path_buf(), name.to_lowercase())).cloned()
    }
}

/// A walk under way, with what it takes to see through links.
#[derive(Default)]
struct Walker {
    walk: Walk,
    /// The real path of each folder, by the path on which it was reached.
    real_folders: FxHashMap<PathBuf, PathBuf>,
    /// By their real paths.
    seen_folders: FxHashSet<PathBuf>,
    /// Those of the files that are symbolic links.
    links: Vec<PathBuf>,
}

impl Walker {
    fn walk_under(&mut self, root: &Path) {
        let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.add_error(&error);
                    continue;
                }
            };
            if !entry.file_type().is_dir() {
                self.add_file(&entry);
                continue;
            }
            let real = disk::real_path(entry.path());
            if entry.file_name() == ".git" || self.seen_folders.contains(&real) {
                entries.skip_current_dir();
            } else {
                self.add_folder(entry.into_path(), real);
            }
        }
    }

    fn add_folder(&mut self, as_reached: PathBuf, real: PathBuf) {
        self.seen_folders.insert(real.clone());
        self.walk.folders.push(real.clone());
        self.real_folders.insert(as_reached, real);
    }

    fn add_file(&mut self, entry: &DirEntry) {
        let Some(guess) = FileGuess::of(entry.path()) else { return };
        let Some(as_reached) = entry.path().parent() else { return };
        let Some(folder) = self.real_folders.get(as_reached) else { return };
        let path = folder.join(entry.file_name());
        if guess != FileGuess::Map {
            // A pipe or a device is worth a complaint only if it is named like a map.
            if !entry.file_type().is_file() {
                return;
            }
            let name = file_name(&path).to_lowercase();
            self.walk.ini_files.entry((folder.clone(), name)).or_insert_with(|| path.clone());
        }
        if entry.path_is_symlink() {
            self.links.push(path.clone());
        }
        self.walk.files.push(WalkedFile { path, guess });
    }

    /// A link that loops or dangles hides no map, unless it is named like one.
    fn add_error(&mut self, error: &walkdir::Error) {
        let Some(path) = error.path() else { return };
        let Some(cause) = error.io_error() else { return };
        if cause.kind() == ErrorKind::PermissionDenied || is_map_name(path) {
            let reason = disk::read_error(path, cause).to_string();
            self.walk.unreadable.push(unreadable(path, reason));
        }
    }

    /// A link to a file that is found anyway would have every edit made twice.
    fn drop_second_names(&mut self) {
        if self.links.is_empty() {
            return;
        }
        let files = &mut self.walk.files;
        let mut known: FxHashSet<PathBuf> = files.iter().map(|file| file.path.clone()).collect();
        let mut second_names = FxHashSet::default();
        for link in &self.links {
            let is_first_name = known.insert(disk::real_path(link));
            if !is_first_name {
                second_names.insert(link);
            }
        }
        files.retain(|file| !second_names.contains(&file.path));
    }
}
