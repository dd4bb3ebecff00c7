//! The folders that the game searches, in its order.
//!
//! A *home* is a folder that search paths start from: the mod's own, and that of its base game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{
    FileCopy, GameLayout, INI_FOLDER, MIX_FOLDER, OpenOptions, Provider, SOURCES_FOLDER, existing,
};
use crate::format::ini::{Document, trim};
use crate::model::game::file_name;
use crate::workspace::{ModSettings, Result, disk};

/// Where in a home the game's configuration may be. The first counts.
const CONFIG_PATHS: [&str; 3] = ["OPENTS.INI", "INI/OPENTS.INI", "MIX/OPENTS.INI"];
const DEFAULT_SEARCH_PATHS: &str = "INI,MIX,Maps";

/// What a searched folder is.
#[derive(Clone, Copy, Debug)]
enum FolderRole {
    /// One of the mod's own.
    Own,
    /// The mod's `INI/Base`.
    OwnSources,
    /// One of the base game's.
    BaseGame,
    /// The base game's `INI/Base`.
    BaseGameSources,
}

impl FolderRole {
    /// The role of the client's sources in a home of this role.
    fn of_sources(self) -> FolderRole {
        match self {
            FolderRole::Own | FolderRole::OwnSources => FolderRole::OwnSources,
            FolderRole::BaseGame | FolderRole::BaseGameSources => FolderRole::BaseGameSources,
        }
    }

    fn provider(self) -> Provider {
        match self {
            FolderRole::Own => Provider::Loose,
            FolderRole::OwnSources => Provider::ClientSource,
            FolderRole::BaseGame | FolderRole::BaseGameSources => Provider::BaseGame,
        }
    }
}

/// A searched folder, with what it held when it was listed.
#[derive(Debug)]
pub(super) struct Folder {
    pub path: PathBuf,
    role: FolderRole,
    /// By lower-case name.
    pub files: BTreeMap<String, PathBuf>,
}

impl Folder {
    fn list(path: PathBuf, role: FolderRole) -> Result<Folder> {
        let entries = std::fs::read_dir(&path).map_err(|error| disk::read_error(&path, &error))?;
        let mut names: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
        // Of names that differ only in case, the same one wins every time.
        names.sort();
        let mut files = BTreeMap::new();
        for name in names {
            files.entry(name.to_string_lossy().to_lowercase()).or_insert_with(|| path.join(name));
        }
        Ok(Folder { path, role, files })
    }

    /// Whether the client assembles its files before the game reads them.
    pub(super) fn is_preprocessed(&self) -> bool {
        match self.role {
            FolderRole::OwnSources | FolderRole::BaseGameSources => true,
            FolderRole::Own | FolderRole::BaseGame => false,
        }
    }

    fn copy_of(&self, name: &str, lower_case_name: &str) -> Option<FileCopy> {
        let path = if name.contains(['/', '\\']) {
            disk::follow(&self.path, name)?
        } else {
            self.files.get(lower_case_name)?.clone()
        };
        Some(FileCopy {
            path,
            provider: self.role.provider(),
            extent: None,
            is_preprocessed: self.is_preprocessed(),
            is_mounted_late: false,
        })
    }
}

/// OPENTS.INI from the first of these homes that has one. A missing file is an empty one.
fn read_config(homes: &[PathBuf]) -> Result<Document> {
    for home in homes {
        for relative in CONFIG_PATHS {
            if let Some(path) = disk::follow(home, relative) {
                return Ok(Document::parse(disk::read(&path)?.unwrap_or_default()));
            }
        }
    }
    Ok(Document::default())
}

fn search_paths(config: &Document) -> Vec<&str> {
    let list = config.value("Paths", "SearchPaths").unwrap_or(DEFAULT_SEARCH_PATHS);
    list.split(',').map(trim).filter(|path| !path.is_empty()).collect()
}

/// The client's sources, if `folder` is the INI folder of `home` and has them.
fn sources_in(folder: &Path, home: &Path) -> Option<PathBuf> {
    if disk::child(home, INI_FOLDER)? != folder {
        return None;
    }
    let sources = disk::child(folder, SOURCES_FOLDER)?;
    if sources.is_dir() { Some(sources) } else { None }
}

impl GameLayout {
    /// Finds and lists every folder that the game searches. Gives its configuration.
    pub(super) fn list_folders(&mut self, options: &OpenOptions) -> Result<Document> {
        let user = options.user_dir.as_deref().map(existing).transpose()?;
        let data = options.data_dir.as_deref().map(existing).transpose()?;
        let root = self.root.clone();
        let base_game = self.base_game.clone();
        let own_home = data.as_ref().unwrap_or(&root).clone();
        let mut homes = vec![own_home.clone()];
        if let Some(base_game) = &base_game {
            homes.push(base_game.clone());
        }
        let config = read_config(&homes)?;
        let search_paths = search_paths(&config);

        if let Some(user) = &user {
            self.add_folder(user, FolderRole::Own)?;
        }
        self.add_folder(&root, FolderRole::Own)?;
        self.add_home(&own_home, FolderRole::Own, &search_paths)?;
        self.add_interface_folder(&root, FolderRole::Own)?;
        if let Some(base_game) = &base_game {
            self.add_home(base_game, FolderRole::BaseGame, &search_paths)?;
            self.add_interface_folder(base_game, FolderRole::BaseGame)?;
        }

        self.search_folders = search_folders(&own_home, &search_paths);
        self.listed_folders = self.folders_that_matter(&homes);
        self.write_folder = user.as_ref().unwrap_or(&root).clone();
        self.own_home = own_home;
        self.map_roots = [user, Some(root), data, base_game].into_iter().flatten().collect();
        Ok(config)
    }

    /// A home, then its search paths. The client's sources come before the files that it makes of
    /// them.
    fn add_home(&mut self, home: &Path, role: FolderRole, search_paths: &[&str]) -> Result<()> {
        self.add_folder(home, role)?;
        for search_path in search_paths {
            let Some(folder) = disk::follow(home, search_path) else { continue };
            if !folder.is_dir() {
                continue;
            }
            if let Some(sources) = sources_in(&folder, home) {
                self.add_folder(&sources, role.of_sources())?;
            }
            self.add_folder(&folder, role)?;
        }
        Ok(())
    }

    /// The game searches this last, and in its own folder even if it has a data folder.
    fn add_interface_folder(&mut self, game: &Path, role: FolderRole) -> Result<()> {
        match disk::child(game, "ui") {
            Some(folder) if folder.is_dir() => self.add_folder(&folder, role),
            _ => Ok(()),
        }
    }

    /// A folder that is reached twice keeps its first place.
    fn add_folder(&mut self, path: &Path, role: FolderRole) -> Result<()> {
        let path = existing(path)?;
        if self.folders.iter().all(|folder| folder.path != path) {
            self.folders.push(Folder::list(path, role)?);
        }
        Ok(())
    }

    /// The searched folders, and those in which the game's configuration or ours may be.
    fn folders_that_matter(&self, homes: &[PathBuf]) -> Vec<PathBuf> {
        let mut folders: Vec<_> = self.folders.iter().map(|folder| folder.path.clone()).collect();
        for home in homes {
            for name in [INI_FOLDER, MIX_FOLDER] {
                if let Some(folder) = disk::child(home, name) {
                    folders.push(folder);
                }
            }
        }
        if let Some(folder) = ModSettings::path(&self.root).parent() {
            folders.push(folder.into());
        }
        folders
    }

    /// The loose files of this name, in search order.
    pub(super) fn loose_copies(&self, name: &str) -> impl Iterator<Item = FileCopy> {
        let lower_case_name = name.to_lowercase();
        self.folders.iter().filter_map(move |folder| folder.copy_of(name, &lower_case_name))
    }

    /// The loose names with this lower-case start and end, each once, sorted as the engine's scans
    /// sort them.
    pub(super) fn loose_names(&self, prefix: &str, suffix: &str) -> Vec<String> {
        let mut found = BTreeMap::new();
        for folder in &self.folders {
            for (name, path) in folder.files.range(prefix.to_owned()..) {
                if !name.starts_with(prefix) {
                    break;
                }
                if name.ends_with(suffix) {
                    found.entry(name).or_insert(path);
                }
            }
        }
        found.into_values().map(|path| file_name(path)).collect()
    }
}

/// The folders that a home's search paths stand for, whether or not they exist.
fn search_folders(home: &Path, search_paths: &[&str]) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for path in search_paths {
        if path.eq_ignore_ascii_case(INI_FOLDER) {
            folders.push(home.join(INI_FOLDER).join(SOURCES_FOLDER));
        }
        folders.push(home.join(path.replace('\\', "/")));
    }
    folders
}
