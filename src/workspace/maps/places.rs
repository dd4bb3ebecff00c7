//! Where a game's maps can be, loose or in its archives, and reading one of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::walk::Walk;
use crate::engine::Engine;
use crate::format::ini::{Document, abridge};
use crate::model::game::{
    ArchiveLoss, BASED_ON, INI_SYSTEM, Layer, LayerId, NoticeKind, UnreadableMap, file_name,
};
use crate::workspace::bases::{Overlay, ReadBase};
use crate::workspace::locate::{GameLayout, INI_FOLDER};
use crate::workspace::mix::{Archive, Extent};
use crate::workspace::{Error, Result, disk};

/// Whether a map is held with its packed terrain. Only the open one needs to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::workspace) enum Terrain {
    Kept,
    LeftOut,
}

impl Terrain {
    pub(super) fn parse(self, bytes: Vec<u8>) -> Document {
        match self {
            Terrain::Kept => Document::parse(bytes),
            Terrain::LeftOut => Document::parse(abridge(&bytes)),
        }
    }

    /// A loose file's text. `None` if there is no such file.
    pub(super) fn read(self, path: &Path) -> Result<Option<Arc<Document>>> {
        let Some(bytes) = disk::read(path)? else { return Ok(None) };
        Ok(Some(Arc::new(self.parse(bytes))))
    }
}

/// A member of an archive, of whose name only the hash is known.
pub(super) struct UnnamedMember {
    /// Made up of the archive's path and the hash.
    pub path: PathBuf,
    pub hash: i32,
    pub extent: Extent,
}

/// As much of a game's layout as it takes to find and read its maps on another thread.
#[derive(Clone)]
pub(in crate::workspace) struct MapPlaces {
    engine: &'static Engine,
    /// The folders under which maps are looked for, the mod's first.
    pub(super) roots: Vec<PathBuf>,
    pub(super) overlay: Overlay,
    /// Where the game looks for the INI file of a map's name, besides the map's own folder.
    ini_folders: Vec<PathBuf>,
    /// Where the loose copy of an archived map goes.
    write_folder: PathBuf,
    archives: Arc<[Archive]>,
    /// The archives that may have lost maps.
    pub(super) broken_archives: Vec<UnreadableMap>,
    /// Every copy of a global layer, and the lobby's layers. None of them belongs in the index.
    pub(super) layer_files: FxHashSet<PathBuf>,
}

/// A file or a folder of which nothing is known but why it cannot be read.
pub(super) fn unreadable(path: &Path, reason: String) -> UnreadableMap {
    UnreadableMap { path: path.into(), reason, bases: Vec::new() }
}

fn broken_archives(layout: &GameLayout) -> Vec<UnreadableMap> {
    let mut broken = Vec::new();
    for notice in &layout.notices {
        if let NoticeKind::BrokenArchive(ArchiveLoss::Rules | ArchiveLoss::Maps) = notice.kind {
            broken.push(unreadable(&notice.path, notice.message.clone()));
        }
    }
    broken
}

fn ini_folders(roots: &[PathBuf]) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for root in roots {
        folders.push(root.clone());
        if let Some(folder) = disk::child(root, INI_FOLDER) {
            folders.push(folder);
        }
    }
    folders
}

impl MapPlaces {
    pub(crate) fn of(layout: &GameLayout) -> MapPlaces {
        MapPlaces {
            engine: layout.engine,
            roots: layout.map_roots.clone(),
            overlay: layout.overlay(),
            ini_folders: ini_folders(&layout.map_roots),
            write_folder: layout.write_folder.clone(),
            archives: layout.archives.as_slice().into(),
            broken_archives: broken_archives(layout),
            layer_files: layout
                .layer_files()
                .cloned()
                .chain(layout.lobby_files().map(PathBuf::from))
                .collect(),
        }
    }

    /// Whether an unchanged file gives the same layers from both.
    pub(super) fn reads_like(&self, other: &MapPlaces) -> bool {
        self.engine == other.engine
            && self.overlay == other.overlay
            && self.roots == other.roots
            && self.archives == other.archives
    }

    /// Each member of each archive, in mount order.
    pub(super) fn unnamed_members(&self) -> impl Iterator<Item = UnnamedMember> {
        self.archives.iter().flat_map(|archive| {
            archive.members().map(|(hash, extent)| {
                let path = archive.path.join(format!("{hash:08X}.map"));
                UnnamedMember { path, hash, extent }
            })
        })
    }

    fn is_unnamed_member(&self, path: &Path) -> bool {
        self.archives.iter().any(|archive| path.parent() == Some(&archive.path))
    }

    /// Whether a file is the base game's, and so must not be edited.
    pub(super) fn is_in_base_game(&self, path: &Path) -> bool {
        let Some(base_game) = &self.overlay.base_game else { return false };
        let folder = path.parent().map(disk::real_path).unwrap_or_default();
        // The mod's folder may itself lie inside the base game's.
        let is_in_nested_mod =
            folder.starts_with(&self.write_folder) && self.write_folder.starts_with(base_game);
        folder.starts_with(base_game) && !is_in_nested_mod
    }

    /// A map's bytes. Without a loose copy, a file of its name in an archive counts.
    pub(crate) fn bytes(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        if let Some(bytes) = disk::read(path)? {
            return Ok(Some(bytes));
        }
        let Some(extent) = self.archived_extent(path) else { return Ok(None) };
        Ok(Some(extent.read(path)?))
    }

    fn archived_extent(&self, path: &Path) -> Option<Extent> {
        if self.is_unnamed_member(path) {
            let member = self.unnamed_members().find(|member| member.path == path)?;
            return Some(member.extent);
        }
        if path.parent() == Some(&self.write_folder) {
            return self.find_in_archives(&file_name(path));
        }
        None
    }

    fn find_in_archives(&self, name: &str) -> Option<Extent> {
        self.archives.iter().find_map(|archive| archive.find(name))
    }

    /// A map or its INI file as it is on disk.
    pub(crate) fn read(&self, id: LayerId, path: &Path, terrain: Terrain) -> Result<Layer> {
        let text = self.bytes(path)?.map(|bytes| Arc::new(terrain.parse(bytes)));
        self.layer(id, path, text, &mut |base| terrain.read(base))
    }

    /// A map or its INI file with a text that has been read. A map is laid over its bases.
    pub(crate) fn layer(
        &self,
        id: LayerId,
        path: &Path,
        text: Option<Arc<Document>>,
        read_base: ReadBase<'_>,
    ) -> Result<Layer> {
        let mut layer = Layer::new(self.engine, id, path.into(), text);
        layer.is_read_only = self.is_unnamed_member(path) || self.is_in_base_game(path);
        if id.pass() == LayerId::Map && layer.source.get(INI_SYSTEM, BASED_ON).is_some() {
            return self.overlay.assemble(layer, path, read_base);
        }
        Ok(layer)
    }

    /// The INI file of a map's name. `child` finds a name in a folder.
    pub(crate) fn find_companion(
        &self,
        map: &Path,
        child: impl Fn(&Path, &str) -> Option<PathBuf>,
    ) -> Option<PathBuf> {
        let name = file_name(&map.with_extension("INI"));
        let own_folder = map.parent().into_iter();
        for folder in own_folder.chain(self.ini_folders.iter().map(PathBuf::as_path)) {
            if let Some(found) = child(folder, &name)
                && found != map
            {
                return Some(found);
            }
        }
        None
    }

    /// The layer of a map's INI file, which is beside the map if none was found.
    pub(crate) fn companion(&self, map: &Path, found: Option<PathBuf>) -> Result<Layer> {
        if let Some(found) = found {
            return self.read(LayerId::MapIni, &found, Terrain::Kept);
        }
        let beside = map.with_extension("INI");
        // A map that is itself an INI file is applied twice by the game, but only once here.
        if beside.as_os_str().eq_ignore_ascii_case(map) {
            let unused_path = map.with_extension("ini.ini");
            return Ok(Layer::new(self.engine, LayerId::MapIni, unused_path.into(), None));
        }
        if self.is_unnamed_member(map) {
            return self.layer(LayerId::MapIni, &beside, None, &mut |_| Ok(None));
        }
        self.read(LayerId::MapIni, &beside, Terrain::Kept)
    }

    /// Takes a path, a path within the game, or the name of one of its maps in any letter case.
    pub(crate) fn path_of(&self, wanted: &Path) -> Result<PathBuf> {
        let path = self.find(wanted)?.unwrap_or_else(|| wanted.into());
        Ok(disk::in_real_folder(path))
    }

    fn find(&self, wanted: &Path) -> Result<Option<PathBuf>> {
        if wanted.exists() || self.is_unnamed_member(wanted) {
            return Ok(Some(wanted.into()));
        }
        let relative = wanted.to_string_lossy();
        if let Some(path) = self.roots.iter().find_map(|root| disk::follow(root, &relative)) {
            return Ok(Some(path));
        }
        let is_bare_name = wanted.parent() == Some(Path::new(""));
        if is_bare_name { self.find_by_name(&file_name(wanted)) } else { Ok(None) }
    }

    fn find_by_name(&self, name: &str) -> Result<Option<PathBuf>> {
        let mut namesakes = self.loose_namesakes(name);
        if let [first, second, ..] = &namesakes[..] {
            return Err(Error(format!(
                "{name} could be {} or {}. Give its path.",
                first.display(),
                second.display()
            )));
        }
        if let Some(only) = namesakes.pop() {
            return Ok(Some(only));
        }
        if self.find_in_archives(name).is_some() {
            return Ok(Some(self.write_folder.join(name)));
        }
        let mut made_up_paths = self.unnamed_members().map(|member| member.path);
        Ok(made_up_paths.find(|path| file_name(path).eq_ignore_ascii_case(name)))
    }

    /// The mod's own files of this name, or else the base game's.
    fn loose_namesakes(&self, name: &str) -> Vec<PathBuf> {
        let lower_case = name.to_lowercase();
        let mut own = Vec::new();
        let mut of_base_game = Vec::new();
        for file in Walk::of(self).files {
            if file_name(&file.path).to_lowercase() != lower_case {
                continue;
            }
            if self.is_in_base_game(&file.path) {
                of_base_game.push(file.path);
            } else {
                own.push(file.path);
            }
        }
        if own.is_empty() { of_base_game } else { own }
    }
}
