//! Finding the loose files that are, or may be, maps.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use walkdir::{DirEntry, WalkDir};

use super::places::{MapPlaces, unreadable};
use crate::model::game::{UnreadableMap, file_name, is_map_name};
use crate::workspace::disk;

/// The folders under `INI` whose files the client merges into maps.
const LOBBY_FOLDERS: [&str; 2] = ["Map Code", "Game Options"];
/// The client writes this copy of the map anew for every game.
const CLIENT_COPY: &str = "spawnmap.ini";

/// What a file's name and folder say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Guess {
    Map,
    LobbyFile,
    /// An INI file, which is a mission if its text says so.
    PerhapsMission,
}

#[derive(Default)]
pub(super) struct Walk {
    pub files: Vec<(PathBuf, Guess)>,
    pub folders: Vec<PathBuf>,
    pub unreadable: Vec<UnreadableMap>,
    /// By folder and lower-case name.
    ini_files: FxHashMap<(PathBuf, String), PathBuf>,
}

fn is_ini_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ini"))
}

fn is_lobby_file(path: &Path) -> bool {
    let is_named = |folder: &Path, name: &str| {
        folder.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    path.ancestors().skip(1).any(|folder| {
        LOBBY_FOLDERS.iter().any(|name| is_named(folder, name))
            && folder.parent().is_some_and(|parent| is_named(parent, "INI"))
    })
}

fn guess(path: &Path) -> Option<Guess> {
    if is_map_name(path) {
        Some(Guess::Map)
    } else if !is_ini_name(path) || file_name(path).eq_ignore_ascii_case(CLIENT_COPY) {
        None
    } else if is_lobby_file(path) {
        Some(Guess::LobbyFile)
    } else {
        Some(Guess::PerhapsMission)
    }
}

impl Walk {
    pub fn of(places: &MapPlaces) -> Walk {
        let mut walk = Walk::default();
        // Each folder as it was walked, with its real path, so that a file has one path only.
        let mut real_folders = FxHashMap::<PathBuf, PathBuf>::default();
        let mut seen_folders = FxHashSet::default();
        let mut links = Vec::new();
        for root in &places.roots {
            let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
            while let Some(entry) = entries.next() {
                match entry {
                    Ok(folder) if folder.file_type().is_dir() => {
                        let real = disk::real_path(folder.path());
                        if folder.file_name() == ".git" || !seen_folders.insert(real.clone()) {
                            entries.skip_current_dir();
                        } else {
                            walk.folders.push(real.clone());
                            real_folders.insert(folder.into_path(), real);
                        }
                    }
                    Ok(file) => {
                        let folder =
                            file.path().parent().and_then(|folder| real_folders.get(folder));
                        if let Some(path) = folder.and_then(|folder| walk.add_file(folder, &file))
                            && file.path_is_symlink()
                        {
                            links.push(path);
                        }
                    }
                    Err(error) => walk.add_error(&error),
                }
            }
        }
        walk.drop_second_names(&links);
        walk
    }

    fn add_file(&mut self, folder: &Path, entry: &DirEntry) -> Option<PathBuf> {
        let guess = guess(entry.path())?;
        if guess != Guess::Map && !entry.file_type().is_file() {
            return None;
        }
        let path = folder.join(entry.file_name());
        if guess != Guess::Map {
            let name = file_name(&path).to_lowercase();
            self.ini_files.entry((folder.into(), name)).or_insert_with(|| path.clone());
        }
        self.files.push((path.clone(), guess));
        Some(path)
    }

    /// A link that loops or dangles hides no map, unless it is named like one.
    fn add_error(&mut self, error: &walkdir::Error) {
        if let (Some(path), Some(cause)) = (error.path(), error.io_error())
            && (cause.kind() == ErrorKind::PermissionDenied || is_map_name(path))
        {
            self.unreadable.push(unreadable(path, &disk::read_error(path, cause)));
        }
    }

    /// A link to a file that is found anyway would have every edit made twice.
    fn drop_second_names(&mut self, links: &[PathBuf]) {
        if links.is_empty() {
            return;
        }
        let mut known: FxHashSet<PathBuf> =
            self.files.iter().map(|(path, _)| path.clone()).collect();
        let mut second_names = FxHashSet::default();
        for link in links {
            if !known.insert(disk::real_path(link)) {
                second_names.insert(link);
            }
        }
        self.files.retain(|(path, _)| !second_names.contains(path));
    }

    /// The INI file of this name in a folder, in any letter case.
    pub fn ini_file(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        self.ini_files.get(&(folder.to_path_buf(), name.to_lowercase())).cloned()
    }
}
