//! Reading the files of the index. One whose stamp is as it was is not read again.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::places::{MapPlaces, Terrain, unreadable};
use super::walk::{Guess, Walk};
use crate::format::ini::{Document, abridge, utf_16_text};
use crate::format::mix::name_hash;
use crate::model::game::{
    FileRole, IndexVersion, IndexedFile, LayerId, MapFiles, ModIndex, UnreadableMap, file_name,
};
use crate::sync::{OnceMap, Task};
use crate::workspace::mix::Extent;
use crate::workspace::{Error, Result, disk};

/// Of all maps together, without their terrain and with what they inherit.
const MAX_INDEX_BYTES: usize = 1 << 30;
/// Each watched folder takes one of the system's limited watches.
const MAX_WATCHED_FOLDERS: usize = 2000;
/// File times are coarse, so a file this new may change again under the same stamp.
const CLOCK_TICK: Duration = Duration::from_millis(50);

/// Changes when the file does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    length: u64,
    /// Where the system has one: the time of the last change of any kind, which no program can set.
    changed: (i64, i64),
}

impl Stamp {
    fn of(path: &Path) -> Stamp {
        let Ok(metadata) = std::fs::metadata(path) else { return Stamp::default() };
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let changed = (0, 0);
        Stamp { modified: metadata.modified().ok(), length: metadata.len(), changed }
    }

    fn is_settled(self) -> bool {
        let age = self.modified.and_then(|time| time.elapsed().ok());
        age.is_none_or(|age| age > CLOCK_TICK)
    }
}

/// A file that may belong in the index.
#[derive(Clone, PartialEq)]
struct Candidate {
    path: PathBuf,
    source: Source,
    companion: Option<PathBuf>,
}

#[derive(Clone, PartialEq)]
enum Source {
    Loose(Guess),
    Base,
    Archived(Extent),
}

#[derive(Clone)]
enum Outcome {
    NoMap,
    Indexed(IndexedFile),
    Unreadable(UnreadableMap),
}

impl Outcome {
    fn is_same_as(&self, other: &Outcome) -> bool {
        match (self, other) {
            (Outcome::NoMap, Outcome::NoMap) => true,
            (Outcome::Indexed(a), Outcome::Indexed(b)) => {
                a.role == b.role
                    && a.files.has_same_text(&b.files)
                    && a.files.map.source == b.files.map.source
                    && a.files.map.is_read_only == b.files.map.is_read_only
                    && a.files.companion.path == b.files.companion.path
            }
            (Outcome::Unreadable(a), Outcome::Unreadable(b)) => a == b,
            _ => false,
        }
    }
}

struct Entry {
    candidate: Candidate,
    /// Of the file, its INI file and its bases, each from before it was read. `None` is not to be trusted.
    stamps: Option<Vec<(PathBuf, Stamp)>>,
    outcome: Outcome,
}

/// The result of one look at the disk.
pub(super) struct Scanned {
    pub index: Arc<ModIndex>,
    pub folders: Vec<PathBuf>,
    entries: FxHashMap<PathBuf, Arc<Entry>>,
    places: MapPlaces,
}

/// A base's text, with its stamp from before it was read.
type StampedBase = (Stamp, Result<Option<Arc<Document>>>);

struct Scanner<'a> {
    places: &'a MapPlaces,
    earlier: Option<&'a Scanned>,
    bases: OnceMap<PathBuf, StampedBase>,
    archive_stamps: OnceMap<PathBuf, Stamp>,
    bytes: AtomicUsize,
}

fn has_any(document: &Document, sections: &[&str]) -> bool {
    sections.iter().any(|name| document.section(name).is_some())
}

/// A mission's INI file has `[Basic]` too, but nothing that only a map has.
fn is_mission(bytes: &[u8]) -> bool {
    let decoded = utf_16_text(bytes);
    let bytes = decoded.as_ref().map_or(bytes, String::as_bytes);
    let has_header = |header: &[u8]| memchr::memmem::find(bytes, header).is_some();
    if !has_header(b"[Basic]") && !has_header(b"[Map]") {
        return false;
    }
    let document = Document::parse(abridge(bytes));
    document.get("Basic", "Player").is_some()
        || document.get("Map", "Size").is_some()
        || has_any(&document, &["IsoMapPack5", "Waypoints", "Triggers", "Actions", "INISystem"])
}

/// Archives store no names, so a map is known by its text.
fn archived_map(extent: &Extent, path: &Path) -> Result<Option<Document>> {
    let start = extent.read_part(0, 256)?;
    let is_text = !start.contains(&0) && start.iter().any(|byte| matches!(byte, b'[' | b';'));
    if !is_text || extent.length > disk::MAX_FILE_BYTES {
        return Ok(None);
    }
    let document = Document::parse(abridge(&extent.read(path)?));
    let is_map = has_any(&document, &["Map", "IsoMapPack5", "RandomMap", "Basic", "Waypoints"]);
    Ok(is_map.then_some(document))
}

impl Scanner<'_> {
    fn stamp(&self, candidate: &Candidate, path: &Path) -> Stamp {
        match candidate.source {
            Source::Archived(_) => *self.archive_stamps.get(path.into(), || Stamp::of(path)),
            Source::Loose(_) | Source::Base => Stamp::of(path),
        }
    }

    fn entry(&self, candidate: Candidate) -> Arc<Entry> {
        let known = self.earlier.and_then(|earlier| earlier.entries.get(&candidate.path));
        if let Some(known) = known
            && known.candidate == candidate
            && let Some(stamps) = &known.stamps
            && stamps.iter().all(|(path, stamp)| self.stamp(&candidate, path) == *stamp)
        {
            return known.clone();
        }
        let own_file = match &candidate.source {
            Source::Archived(extent) => &extent.file,
            Source::Loose(_) | Source::Base => &candidate.path,
        };
        let files = [own_file].into_iter().chain(&candidate.companion);
        let stamps =
            RefCell::new(files.map(|path| (path.clone(), self.stamp(&candidate, path))).collect());
        let mut outcome = self
            .read(&candidate, &stamps)
            .unwrap_or_else(|error| Outcome::Unreadable(unreadable(&candidate.path, &error)));
        let stamps: Vec<(PathBuf, Stamp)> = stamps.into_inner();
        let is_trusted = stamps.iter().all(|(_, stamp)| stamp.is_settled())
            && !matches!(outcome, Outcome::Unreadable(_));
        if let Some(known) = known.filter(|known| known.outcome.is_same_as(&outcome)) {
            outcome = known.outcome.clone();
        }
        Arc::new(Entry { candidate, stamps: is_trusted.then_some(stamps), outcome })
    }

    fn read(
        &self,
        candidate: &Candidate,
        stamps: &RefCell<Vec<(PathBuf, Stamp)>>,
    ) -> Result<Outcome> {
        let path = &candidate.path;
        let (role, document) = match &candidate.source {
            Source::Archived(extent) => (FileRole::Map, archived_map(extent, path)?),
            Source::Loose(Guess::PerhapsMission) => {
                let bytes = disk::read(path)?.filter(|bytes| is_mission(bytes));
                (FileRole::Map, bytes.map(|bytes| Terrain::LeftOut.parse(bytes)))
            }
            Source::Loose(Guess::Map) => (FileRole::Map, Terrain::LeftOut.read(path)?),
            Source::Loose(Guess::LobbyFile) => (FileRole::LobbyFile, Terrain::LeftOut.read(path)?),
            Source::Base => (FileRole::MapBase, Terrain::LeftOut.read(path)?),
        };
        let Some(document) = document else { return Ok(Outcome::NoMap) };
        if self.bytes.load(Ordering::Relaxed) > MAX_INDEX_BYTES {
            let gigabytes = MAX_INDEX_BYTES >> 30;
            let name = file_name(path);
            return Err(Error(format!(
                "{name} is past the limit of {gigabytes} GB for all maps together."
            )));
        }
        let read_base = |base: &Path| {
            let read =
                || (Stamp::of(base), Terrain::LeftOut.read(base).map(|text| text.map(Arc::new)));
            let (stamp, text) = (*self.bases.get(base.into(), read)).clone();
            stamps.borrow_mut().push((base.into(), stamp));
            text
        };
        let map = self.places.layer(LayerId::Map, path, Some(Arc::new(document)), &read_base)?;
        self.bytes.fetch_add(map.document.bytes().len(), Ordering::Relaxed);
        let companion = self.places.companion(path, candidate.companion.clone())?;
        if let Some(reason) = map.damage().or_else(|| companion.damage()) {
            let bases = map.bases().iter().map(|base| base.path.clone()).collect();
            return Ok(Outcome::Unreadable(UnreadableMap { path: map.path, reason, bases }));
        }
        let files = MapFiles { map: Arc::new(map.shelved()), companion: Arc::new(companion) };
        Ok(Outcome::Indexed(IndexedFile { role, files }))
    }
}

fn candidates(places: &MapPlaces, walk: &Walk) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let mut own_maps = FxHashSet::default();
    for (path, guess) in &walk.files {
        if places.layer_files.contains(path) {
            continue;
        }
        // The mod's roots come first, and a file of theirs hides the base game's.
        let relative =
            places.overlay.relative(path).map(|path| path.to_string_lossy().to_lowercase());
        if !places.is_in_base_game(path) {
            own_maps.extend(relative);
        } else if relative.is_some_and(|relative| own_maps.contains(&relative)) {
            continue;
        }
        let companion = match guess {
            Guess::Map => places.find_companion(path, |folder, name| walk.ini_file(folder, name)),
            Guess::LobbyFile | Guess::PerhapsMission => None,
        };
        candidates.push(Candidate { path: path.clone(), source: Source::Loose(*guess), companion });
    }
    let companions: FxHashSet<PathBuf> =
        candidates.iter().filter_map(|candidate| candidate.companion.clone()).collect();
    candidates.retain(|candidate| !companions.contains(&candidate.path));

    let mut names: FxHashSet<i32> =
        walk.files.iter().map(|(path, _)| name_hash(&file_name(path))).collect();
    for (path, hash, extent) in places.archived() {
        if names.insert(hash) {
            candidates.push(Candidate { path, source: Source::Archived(extent), companion: None });
        }
    }
    candidates
}

/// The files that maps are based on, and that are not indexed in their own right.
fn base_candidates(places: &MapPlaces, entries: &[Arc<Entry>]) -> Vec<Candidate> {
    let mut known: FxHashSet<&Path> = places.layer_files.iter().map(PathBuf::as_path).collect();
    let mut indexed = Vec::new();
    for entry in entries {
        if let Outcome::Indexed(file) = &entry.outcome {
            known.extend(file.files.layers().map(|layer| &*layer.path));
            indexed.push(file);
        }
    }
    let mut candidates = Vec::new();
    for base in indexed.iter().flat_map(|file| file.files.map.bases()) {
        if known.insert(&base.path) {
            candidates.push(Candidate {
                path: base.path.to_path_buf(),
                source: Source::Base,
                companion: None,
            });
        }
    }
    candidates
}

fn is_same_index(old: &ModIndex, files: &[IndexedFile], unreadable: &[UnreadableMap]) -> bool {
    let is_same = |(a, b): (&IndexedFile, &IndexedFile)| Arc::ptr_eq(&a.files.map, &b.files.map);
    old.unreadable == unreadable
        && old.files().len() == files.len()
        && old.files().iter().zip(files).all(is_same)
}

/// Those that hold a file of the index come first, in case there are too many.
fn folders_to_watch(files: &[IndexedFile], walked: Vec<PathBuf>) -> Vec<PathBuf> {
    let of_files = files.iter().filter_map(|file| Some(file.path().parent()?.to_path_buf()));
    let mut seen = FxHashSet::default();
    let folders = of_files.chain(walked).filter(|folder| seen.insert(folder.clone()));
    folders.take(MAX_WATCHED_FOLDERS).collect()
}

impl Scanned {
    pub fn of(places: &MapPlaces, earlier: Option<&Scanned>, task: &Task) -> Scanned {
        static LAST_VERSION: AtomicU64 = AtomicU64::new(0);
        let scanner = Scanner {
            places,
            earlier: earlier.filter(|earlier| earlier.places.reads_like(places)),
            bases: OnceMap::default(),
            archive_stamps: OnceMap::default(),
            bytes: AtomicUsize::new(0),
        };
        let read_all = |candidates: Vec<Candidate>| -> Vec<Arc<Entry>> {
            task.expect_steps(candidates.len());
            let read = |candidate| {
                task.advance();
                scanner.entry(candidate)
            };
            candidates.into_par_iter().map(read).collect()
        };
        let walk = Walk::of(places);
        let mut entries = read_all(candidates(places, &walk));
        entries.extend(read_all(base_candidates(places, &entries)));

        let mut files = Vec::new();
        let mut unreadable = walk.unreadable;
        for entry in &entries {
            match &entry.outcome {
                Outcome::NoMap => {}
                Outcome::Indexed(file) => files.push(file.clone()),
                Outcome::Unreadable(map) => unreadable.push(map.clone()),
            }
        }
        unreadable.extend(places.broken_archives.iter().cloned());
        let folders = folders_to_watch(&files, walk.folders);
        let index = match earlier {
            Some(earlier) if is_same_index(&earlier.index, &files, &unreadable) => {
                earlier.index.clone()
            }
            _ => {
                let version = IndexVersion(LAST_VERSION.fetch_add(1, Ordering::Relaxed) + 1);
                Arc::new(ModIndex::new(version, files, unreadable))
            }
        };
        let entries =
            entries.into_iter().map(|entry| (entry.candidate.path.clone(), entry)).collect();
        Scanned { index, folders, entries, places: places.clone() }
    }
}
