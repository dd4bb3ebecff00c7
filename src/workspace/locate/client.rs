//! The files of the CnCNet client, in the mod's folder or else in that of its base game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::GameLayout;
use crate::format::ini::{Document, client_text, trim, value};
use crate::model::game::{BASED_ON, Base, ClientFiles, INI_SYSTEM, LayerId, Lobby};
use crate::workspace::disk;

/// How many files one of the client's own may be based on.
const MOST_BASES: usize = 32;

struct ClientFolders<'a> {
    root: &'a Path,
    base_game: Option<&'a Path>,
    /// Those of all files that were read.
    folders: Vec<PathBuf>,
}

impl ClientFolders<'_> {
    fn existing(&self, relative: &str) -> Option<PathBuf> {
        disk::follow(self.root, relative).or_else(|| disk::follow(self.base_game?, relative))
    }

    /// Adds a file after those that it is based on. One that cannot be read is an empty one.
    fn read_into(&mut self, relative: &str, chain: &mut Vec<Base>, seen: &mut Vec<PathBuf>) {
        let Some(path) = self.existing(relative) else { return };
        if seen.contains(&path) || seen.len() > MOST_BASES {
            return;
        }
        seen.push(path.clone());
        self.folders.extend(path.parent().map(PathBuf::from));
        let bytes = disk::read(&path).ok().flatten().unwrap_or_default();
        let document = Document::parse(client_text(&bytes).unwrap_or(bytes));
        let folder = &relative[..relative.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        for base in value::items(document.value(INI_SYSTEM, BASED_ON).unwrap_or_default()) {
            self.read_into(&format!("{folder}{}", trim(base)), chain, seen);
        }
        chain.push(Base { path: path.into(), document: Arc::new(document) });
    }
}

impl ClientFiles for ClientFolders<'_> {
    fn path(&mut self, relative: &str) -> Option<Arc<Path>> {
        if let Some(path) = self.existing(relative) {
            return if path.is_file() { Some(disk::in_real_folder(path).into()) } else { None };
        }
        let mut path = self.root.to_path_buf();
        for part in relative.split(['/', '\\']) {
            // An edit creates the file, and has to do so within the mod.
            if part == ".." || part.contains(':') {
                return None;
            }
            if !part.is_empty() && part != "." {
                path = disk::child_or_new(&path, part);
            }
        }
        Some(disk::in_real_folder(path).into())
    }

    fn read(&mut self, relative: &str) -> Vec<Base> {
        let mut chain = Vec::new();
        self.read_into(relative, &mut chain, &mut Vec::new());
        chain
    }
}

impl GameLayout {
    pub(super) fn find_lobby(&mut self) {
        let base_game = self.base_game.as_deref();
        let mut files = ClientFolders { root: &self.root, base_game, folders: Vec::new() };
        let lobby = Lobby::read(&mut files);
        self.listed_folders.extend(files.folders);
        self.lobby = lobby.map(Arc::new);
    }

    /// The paths of the files that the client can merge, whether or not they exist.
    pub(crate) fn lobby_files(&self) -> impl Iterator<Item = &Path> {
        self.lobby.iter().flat_map(|lobby| &lobby.files).map(|file| &*file.path)
    }

    /// The part that a map, or a file that may be merged into maps, plays.
    pub(crate) fn part_of(&self, path: &Path) -> LayerId {
        self.lobby.as_ref().and_then(|lobby| lobby.layer_at(path)).unwrap_or(LayerId::Map)
    }
}
