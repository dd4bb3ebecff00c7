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
use crate::workspace::locate::Layout;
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

    pub(super) fn read(self, path: &Path) -> Result<Option<Document>> {
        Ok(disk::read(path)?.map(|bytes| self.parse(bytes)))
    }
}

#[derive(Clone, Default)]
pub(in crate::workspace) struct MapPlaces {
    pub(super) roots: Vec<PathBuf>,
    pub(super) overlay: Overlay,
    /// Where the game looks for the INI file of a map's name, besides the map's own folder.
    ini_folders: Vec<PathBuf>,
    write_folder: PathBuf,
    archives: Arc<[Archive]>,
    pub(super) broken_archives: Vec<UnreadableMap>,
    /// Every copy of a global layer. None of them is a mission.
    pub(super) layer_files: FxHashSet<PathBuf>,
}

pub(super) fn unreadable(path: &Path, error: &Error) -> UnreadableMap {
    UnreadableMap { path: path.into(), reason: error.0.clone(), bases: Vec::new() }
}

impl MapPlaces {
    pub fn of(layout: &Layout) -> MapPlaces {
        let mut broken_archives = Vec::new();
        for notice in &layout.notices {
            if let NoticeKind::BrokenArchive(ArchiveLoss::Rules | ArchiveLoss::Maps) = notice.kind {
                broken_archives.push(unreadable(&notice.path, &Error(notice.message.clone())));
            }
        }
        let mut ini_folders = Vec::new();
        for root in &layout.map_roots {
            ini_folders.push(root.clone());
            ini_folders.extend(disk::child(root, "INI"));
        }
        let copies = layout.locations.values().flat_map(|location| &location.copies);
        MapPlaces {
            roots: layout.map_roots.clone(),
            overlay: layout.overlay(),
            ini_folders,
            write_folder: layout.write_folder.clone(),
            archives: layout.archives.as_slice().into(),
            broken_archives,
            layer_files: copies.map(|copy| copy.path.clone()).collect(),
        }
    }

    /// Whether an unchanged file gives the same layers from both.
    pub(super) fn reads_like(&self, other: &MapPlaces) -> bool {
        self.overlay == other.overlay
            && self.roots == other.roots
            && self.archives == other.archives
    }

    /// Each member of each archive, under a made-up path and with the hash of its real name.
    pub(super) fn archived(&self) -> impl Iterator<Item = (PathBuf, i32, Extent)> {
        self.archives.iter().flat_map(|archive| {
            archive
                .members()
                .map(|(hash, extent)| (archive.path.join(format!("{hash:08X}.map")), hash, extent))
        })
    }

    fn is_unnamed_member(&self, path: &Path) -> bool {
        self.archives.iter().any(|archive| Some(&*archive.path) == path.parent())
    }

    /// Either folder may lie inside the other.
    pub(super) fn is_in_base_game(&self, path: &Path) -> bool {
        self.overlay.base_game.as_ref().is_some_and(|base| {
            let folder = path.parent().map(disk::real_path).unwrap_or_default();
            folder.starts_with(base)
                && !(folder.starts_with(&self.write_folder) && self.write_folder.starts_with(base))
        })
    }

    /// Without a loose copy, a file of its name in an archive counts.
    pub fn bytes(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        if let Some(bytes) = disk::read(path)? {
            return Ok(Some(bytes));
        }
        let extent = if self.is_unnamed_member(path) {
            self.archived().find(|(member, ..)| member == path).map(|(.., extent)| extent)
        } else if path.parent() == Some(&self.write_folder) {
            self.archives.iter().find_map(|archive| archive.find(&file_name(path)))
        } else {
            None
        };
        extent.map(|extent| extent.read(path)).transpose()
    }

    /// A map or its INI file as it is on disk.
    pub fn read(&self, id: LayerId, path: &Path, terrain: Terrain) -> Result<Layer> {
        let text = self.bytes(path)?.map(|bytes| Arc::new(terrain.parse(bytes)));
        self.layer(id, path, text, &|base| Ok(terrain.read(base)?.map(Arc::new)))
    }

    pub fn layer(
        &self,
        id: LayerId,
        path: &Path,
        text: Option<Arc<Document>>,
        read_base: ReadBase<'_>,
    ) -> Result<Layer> {
        let mut layer = Layer::new(Engine::standard(), id, path.into(), text);
        layer.is_read_only = self.is_unnamed_member(path) || self.is_in_base_game(path);
        if id == LayerId::Map && layer.source.get(INI_SYSTEM, BASED_ON).is_some() {
            return self.overlay.assemble(layer, path, read_base);
        }
        Ok(layer)
    }

    /// The INI file of a map's name. `child` finds a name in a folder.
    pub fn find_companion(
        &self,
        map: &Path,
        child: impl Fn(&Path, &str) -> Option<PathBuf>,
    ) -> Option<PathBuf> {
        let name = file_name(&map.with_extension("INI"));
        let folders = map.parent().into_iter().chain(self.ini_folders.iter().map(PathBuf::as_path));
        folders.filter_map(|folder| child(folder, &name)).find(|found| found != map)
    }

    /// The layer of a map's INI file, which is beside the map if none was found.
    pub fn companion(&self, map: &Path, found: Option<PathBuf>) -> Result<Layer> {
        let beside = map.with_extension("INI");
        // A map that is itself an INI file is applied twice by the game, but only once here.
        if found.is_none() && beside.as_os_str().eq_ignore_ascii_case(map) {
            return Ok(Layer::new(
                Engine::standard(),
                LayerId::MapIni,
                map.with_extension("ini.ini").into(),
                None,
            ));
        }
        if found.is_none() && self.is_unnamed_member(map) {
            return self.layer(LayerId::MapIni, &beside, None, &|_| Ok(None));
        }
        self.read(LayerId::MapIni, &found.unwrap_or(beside), Terrain::Kept)
    }

    /// Takes a path, a path within the game, or the name of one of its maps in any letter case.
    pub fn path_of(&self, wanted: &Path) -> Result<PathBuf> {
        let is_there = wanted.exists() || self.is_unnamed_member(wanted);
        let mut path = if is_there { Some(wanted.to_path_buf()) } else { None };
        if path.is_none() {
            let text = wanted.to_string_lossy();
            path = self.roots.iter().find_map(|root| disk::follow(root, &text));
        }
        if path.is_none() && wanted.parent() == Some(Path::new("")) {
            path = self.find_by_name(&file_name(wanted))?;
        }
        let path = path.unwrap_or(wanted.into());
        let folder =
            path.parent().and_then(|folder| dunce::canonicalize(Path::new(".").join(folder)).ok());
        Ok(match (folder, path.file_name()) {
            (Some(folder), Some(name)) => folder.join(name),
            _ => path,
        })
    }

    fn find_by_name(&self, name: &str) -> Result<Option<PathBuf>> {
        let lower = name.to_lowercase();
        let loose = Walk::of(self).files.into_iter().map(|(path, _)| path);
        let mut namesakes: Vec<PathBuf> =
            loose.filter(|path| file_name(path).to_lowercase() == lower).collect();
        if namesakes.iter().any(|path| !self.is_in_base_game(path)) {
            namesakes.retain(|path| !self.is_in_base_game(path));
        }
        if let [first, second, ..] = &namesakes[..] {
            let (first, second) = (first.display(), second.display());
            return Err(Error(format!("{name} could be {first} or {second}. Give its path.")));
        }
        if let Some(only) = namesakes.pop() {
            return Ok(Some(only));
        }
        if self.archives.iter().any(|archive| archive.find(name).is_some()) {
            return Ok(Some(self.write_folder.join(name)));
        }
        let mut members = self.archived().map(|(member, ..)| member);
        Ok(members.find(|member| file_name(member).eq_ignore_ascii_case(name)))
    }
}
