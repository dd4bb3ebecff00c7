//! All of a game's maps: loose at any depth, and in its archives.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use walkdir::WalkDir;

use super::locate::Layout;
use super::mix::{Archive, Extent, name_hash};
use super::{Error, Result, disk, reload};
use crate::format::ini::Document;
use crate::model::game::{
    BASED_ON, INI_SYSTEM, Layer, LayerId, MapFacts, MapFiles, MapSource, NoticeKind, UnreadableMap,
    file_name, is_map_name,
};
use crate::sync::Steps;

type Stamp = (Option<SystemTime>, u64);
type Listed = std::result::Result<Arc<MapFacts>, UnreadableMap>;

/// `None` for a member of an archive that is no map.
type Known = (Stamp, Option<Arc<MapFacts>>);

#[derive(Default)]
struct Cache {
    facts: Mutex<FxHashMap<PathBuf, Known>>,
    listed: Steps,
}

/// A snapshot that can be sent to another thread. Snapshots share what they have read.
#[derive(Clone, Default)]
pub struct Maps {
    roots: Arc<[PathBuf]>,
    write_folder: PathBuf,
    base_game: Option<PathBuf>,
    archives: Arc<[Archive]>,
    broken_archives: Arc<[UnreadableMap]>,
    /// Maps that are open or edited, which count instead of their files.
    buffers: Vec<Arc<Layer>>,
    cache: Arc<Cache>,
}

fn unreadable(path: &Path) -> impl Fn(Error) -> UnreadableMap {
    move |error| UnreadableMap { path: path.into(), reason: error.0 }
}

fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).map_or((None, 0), |metadata| (metadata.modified().ok(), metadata.len()))
}

/// Archives store no names, so a map is known by its text.
fn archived_map(extent: &Extent, path: &Path) -> Result<Option<Document>> {
    let start = extent.read_part(0, 256)?;
    let is_text = !start.contains(&0)
        && start.iter().any(|byte| matches!(byte, b'[' | b';'))
        && extent.length <= disk::MAX_FILE_BYTES;
    let document = is_text.then(|| extent.read(path)).transpose()?.map(Document::parse);
    Ok(document.filter(|document| {
        ["Map", "IsoMapPack5", "RandomMap", "Basic", "Waypoints"]
            .iter()
            .any(|name| document.section(name).is_some())
    }))
}

impl Maps {
    pub(super) fn new(layout: &Layout) -> Maps {
        Maps::default().with_layout(layout)
    }

    pub(super) fn with_layout(&self, layout: &Layout) -> Maps {
        let broken =
            layout.notices.iter().filter(|notice| notice.kind == NoticeKind::BrokenArchive);
        Maps {
            roots: layout.map_roots.as_slice().into(),
            write_folder: layout.write_folder.clone(),
            base_game: layout.base_game.as_deref().map(disk::real_path),
            archives: layout.archives.as_slice().into(),
            broken_archives: broken
                .map(|notice| UnreadableMap {
                    path: notice.path.clone(),
                    reason: notice.message.clone(),
                })
                .collect(),
            ..self.clone()
        }
    }

    pub(super) fn set_buffers(&mut self, buffers: Vec<Arc<Layer>>) {
        self.buffers = buffers;
    }

    /// How far the listing that is under way has come.
    pub fn progress(&self) -> (usize, usize) {
        self.cache.listed.get()
    }

    fn loose(&self) -> Vec<std::result::Result<PathBuf, UnreadableMap>> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        let mut is_new_folder = |entry: &walkdir::DirEntry| {
            !entry.file_type().is_dir()
                || entry.file_name() != ".git" && seen.insert(disk::real_path(entry.path()))
        };
        for root in self.roots.iter() {
            for entry in WalkDir::new(root)
                .follow_links(true)
                .sort_by_file_name()
                .into_iter()
                .filter_entry(&mut is_new_folder)
            {
                match entry {
                    Ok(entry) => found.extend(
                        (!entry.file_type().is_dir() && is_map_name(entry.path()))
                            .then(|| Ok(entry.into_path())),
                    ),
                    // A link that loops or dangles hides no map, unless it is named like one.
                    Err(error) => found.extend(error.path().zip(error.io_error()).and_then(
                        |(path, cause)| {
                            (cause.kind() == ErrorKind::PermissionDenied || is_map_name(path))
                                .then(|| Err(unreadable(path)(disk::read_error(path, cause))))
                        },
                    )),
                }
            }
        }
        found
    }

    fn archived(&self) -> impl Iterator<Item = (PathBuf, i32, Extent)> {
        self.archives.iter().flat_map(|archive| {
            archive
                .members()
                .map(|(hash, extent)| (archive.path.join(format!("{hash:08X}.map")), hash, extent))
        })
    }

    fn buffer(&self, path: &Path) -> Option<&Arc<Layer>> {
        self.buffers.iter().find(|layer| *layer.path == *path)
    }

    /// A map or its INI file as it is on disk. Without a loose copy, one of its name in an archive counts.
    pub(super) fn read(
        &self,
        id: LayerId,
        path: &Path,
        known: Option<&Arc<Document>>,
    ) -> Result<Layer> {
        let unnamed = self.archives.iter().any(|archive| Some(&*archive.path) == path.parent());
        let extent = || match unnamed {
            true => self.archived().find(|(member, ..)| member == path).map(|(.., extent)| extent),
            false => self
                .archives
                .iter()
                .find_map(|archive| archive.find(&file_name(path)))
                .filter(|_| path.parent() == Some(&self.write_folder)),
        };
        let bytes = disk::read(path)?.map_or_else(
            || extent().map(|extent| extent.read(path)).transpose(),
            |bytes| Ok(Some(bytes)),
        )?;
        let mut layer = Layer::new(
            id,
            path.into(),
            bytes.map(|bytes| reload::parse_unless_known(bytes, known)),
        );
        layer.is_read_only = unnamed || self.is_in_base_game(path);
        let is_based = id == LayerId::Map && layer.source.get(INI_SYSTEM, BASED_ON).is_some();
        Ok(if is_based { reload::with_bases(layer, path, &[]) } else { layer })
    }

    /// Either folder may lie inside the other.
    fn is_in_base_game(&self, path: &Path) -> bool {
        self.base_game.as_ref().is_some_and(|base| {
            let path = path.parent().map(disk::real_path).unwrap_or_default();
            path.starts_with(base)
                && !(path.starts_with(&self.write_folder) && self.write_folder.starts_with(base))
        })
    }

    fn load_files(&self, path: &Path) -> Result<MapFiles> {
        let read = |id, path: &Path| {
            self.buffer(path).cloned().map_or_else(|| self.read(id, path, None).map(Arc::new), Ok)
        };
        let map = read(LayerId::Map, path)?;
        if !map.exists {
            return Err(Error(format!(
                "There is no map {}. Check the path; `rulestack maps` lists the game's maps.",
                path.display()
            )));
        }
        let beside = path.with_extension("INI");
        let name = file_name(&beside);
        let folders = path.parent().map(PathBuf::from).into_iter().chain(
            self.roots
                .iter()
                .flat_map(|root| [Some(root.clone()), disk::child(root, "INI")])
                .flatten(),
        );
        // A map that is itself an INI file is applied twice by the game, but only once here.
        let found =
            folders.filter_map(|folder| disk::child(&folder, &name)).find(|found| found != path);
        let companion = match found {
            None if beside.as_os_str().eq_ignore_ascii_case(path) => {
                Arc::new(Layer::new(LayerId::MapIni, path.with_extension("ini.ini").into(), None))
            }
            found => read(LayerId::MapIni, &found.unwrap_or(beside))?,
        };
        Ok(MapFiles { map, companion })
    }

    /// A path, a path within the game, or the name of one of its maps in any letter case.
    pub(super) fn load_named(&self, wanted: &Path) -> Result<MapFiles> {
        let text = wanted.to_string_lossy();
        let name = file_name(wanted);
        let is_bare = wanted.parent() == Some(Path::new(""));
        let as_given = || {
            Some(wanted.to_path_buf()).filter(|path| {
                path.exists()
                    || self.archived().any(|(member, ..)| member == *path)
                    || self.buffer(path).is_some()
            })
        };
        let in_game = || self.roots.iter().find_map(|root| disk::follow(root, &text));
        let is_namesake = |path: &PathBuf| file_name(path).to_lowercase() == name.to_lowercase();
        let exact = as_given().or_else(in_game);
        let mut namesakes: Vec<_> = if is_bare && exact.is_none() {
            self.loose().into_iter().flatten().filter(is_namesake).collect()
        } else {
            Vec::new()
        };
        if namesakes.iter().any(|path| !self.is_in_base_game(path)) {
            namesakes.retain(|path| !self.is_in_base_game(path));
        }
        if let [first, second, ..] = &namesakes[..] {
            return Err(Error(format!(
                "{name} could be {} or {}. Give its path.",
                first.display(),
                second.display()
            )));
        }
        let in_archive = || {
            self.archives
                .iter()
                .any(|archive| is_bare && archive.find(&name).is_some())
                .then(|| self.write_folder.join(&name))
        };
        let unnamed = || {
            self.archived()
                .map(|(member, ..)| member)
                .find(|member| is_bare && file_name(member).eq_ignore_ascii_case(&name))
        };
        let path = exact
            .or(namesakes.into_iter().next())
            .or_else(in_archive)
            .or_else(unnamed)
            .unwrap_or(wanted.into());
        let folder =
            path.parent().and_then(|folder| dunce::canonicalize(Path::new(".").join(folder)).ok());
        self.load_files(
            &folder
                .map_or(path.clone(), |folder| folder.join(path.file_name().unwrap_or_default())),
        )
    }

    fn facts(&self, path: &Path, extent: Option<&Extent>) -> Option<Listed> {
        if let Some(layer) = self.buffer(path) {
            return Some(Ok(Arc::new(MapFacts::of(layer))));
        }
        let now = stamp(extent.map_or(path, |extent| &extent.file));
        let cache = || self.cache.facts.lock();
        if let Some((_, known)) = cache().get(path).filter(|(then, _)| *then == now) {
            return known.clone().map(Ok);
        }
        let layer = match extent {
            Some(extent) => archived_map(extent, path).map(|map| {
                map.map(|map| Layer::new(LayerId::Map, path.into(), Some(Arc::new(map))))
            }),
            None => self.read(LayerId::Map, path, None).map(Some),
        };
        let readable = |layer: Layer| {
            layer
                .encoding_notice()
                .map_or_else(|| Ok(Arc::new(MapFacts::of(&layer))), |notice| Err(Error(notice)))
        };
        let facts = layer.and_then(|layer| layer.map(readable).transpose());
        facts
            .inspect(|facts| drop(cache().insert(path.into(), (now, facts.clone()))))
            .map_err(unreadable(path))
            .transpose()
    }
}

impl MapSource for Maps {
    fn list(&self) -> Vec<Listed> {
        let loose = self.loose();
        let mut seen: FxHashSet<_> =
            loose.iter().flatten().map(|path| name_hash(&file_name(path))).collect();
        let archived = self
            .archived()
            .filter(|(_, hash, _)| seen.insert(*hash))
            .map(|(path, _, extent)| Ok((path, Some(extent))));
        let all: Vec<_> =
            loose.into_iter().map(|path| path.map(|path| (path, None))).chain(archived).collect();
        self.cache.listed.set(0, all.len());
        let facts = all.into_par_iter().filter_map(|found| {
            self.cache.listed.advance();
            found.map_or_else(
                |error| Some(Err(error)),
                |(path, extent)| self.facts(&path, extent.as_ref()),
            )
        });
        facts.chain(self.broken_archives.to_vec().into_par_iter().map(Err)).collect()
    }

    fn load(&self, path: &Path) -> std::result::Result<MapFiles, UnreadableMap> {
        self.load_files(path).map_err(unreadable(path))
    }
}
