//! Reading one file of the index. One whose stamps are as they were is not read again.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;

use super::candidates::{FoundAs, MapCandidate};
use super::places::{MapPlaces, Terrain, unreadable};
use super::stamp::Stamp;
use super::walk::FileGuess;
use crate::format::ini::{Document, abridge, utf_16_text};
use crate::model::game::{
    FileRole, INI_SYSTEM, IndexedFile, LayerId, MapFiles, UnreadableMap, file_name,
};
use crate::model::scripting::{ACTIONS, TRIGGERS};
use crate::sync::OnceMap;
use crate::workspace::mix::Extent;
use crate::workspace::{Error, Result, disk};

/// Of all maps together, without their terrain and with what they inherit.
const MAX_INDEX_GIGABYTES: usize = 1;
const MAX_INDEX_BYTES: usize = MAX_INDEX_GIGABYTES << 30;
/// How much of an archive's member is read to tell whether it is text.
const SNIFFED_BYTES: u64 = 256;
/// Any of these makes a loose INI file a mission. A mission's own INI file has none of them.
const MISSION_SECTIONS: [&str; 5] = ["IsoMapPack5", "Waypoints", TRIGGERS, ACTIONS, INI_SYSTEM];
/// Any of these makes an archived text a map.
const MAP_SECTIONS: [&str; 5] = ["Map", "IsoMapPack5", "RandomMap", "Basic", "Waypoints"];

/// What a candidate has turned out to be.
#[derive(Clone)]
pub(super) enum Identified {
    NoMap,
    Indexed(IndexedFile),
    Unreadable(UnreadableMap),
}

impl Identified {
    fn is_same_as(&self, other: &Identified) -> bool {
        match (self, other) {
            (Identified::NoMap, Identified::NoMap) => true,
            (Identified::Indexed(a), Identified::Indexed(b)) => is_same_file(a, b),
            (Identified::Unreadable(a), Identified::Unreadable(b)) => a == b,
            _ => false,
        }
    }
}

fn is_same_file(a: &IndexedFile, b: &IndexedFile) -> bool {
    a.role == b.role
        && a.files.has_same_text(&b.files)
        && a.files.map.source == b.files.map.source
        && a.files.map.is_read_only == b.files.map.is_read_only
        && a.files.companion.path == b.files.companion.path
}

/// A file with its stamp from before it was read.
struct StampedFile {
    path: PathBuf,
    stamp: Stamp,
}

/// A candidate that has been read.
pub(super) struct ScannedFile {
    pub candidate: MapCandidate,
    /// The file, its INI file and its bases. `None` if it has to be read again in any case.
    stamps: Option<Vec<StampedFile>>,
    pub identified: Identified,
}

impl ScannedFile {
    pub(super) fn indexed(&self) -> Option<&IndexedFile> {
        match &self.identified {
            Identified::Indexed(file) => Some(file),
            Identified::NoMap | Identified::Unreadable(_) => None,
        }
    }
}

/// The files of one scan, by their candidates' paths.
pub(super) type ScannedFiles = FxHashMap<PathBuf, Arc<ScannedFile>>;

/// A base's text, with its stamp from before it was read.
struct StampedBase {
    stamp: Stamp,
    text: Result<Option<Arc<Document>>>,
}

impl StampedBase {
    fn read(path: &Path) -> StampedBase {
        let stamp = Stamp::of(path);
        StampedBase { stamp, text: Terrain::LeftOut.read(path) }
    }
}

fn has_any(document: &Document, sections: &[&str]) -> bool {
    sections.iter().any(|name| document.section(name).is_some())
}

/// A mission's INI file has `[Basic]` too, but nothing that only a map has.
fn is_mission(bytes: &[u8]) -> bool {
    let decoded = utf_16_text(bytes);
    let bytes = decoded.as_ref().map_or(bytes, String::as_bytes);
    // Most INI files are ruled out without being parsed.
    let has_header = |header: &[u8]| memchr::memmem::find(bytes, header).is_some();
    if !has_header(b"[Basic]") && !has_header(b"[Map]") {
        return false;
    }
    let document = Document::parse(abridge(bytes));
    document.get("Basic", "Player").is_some()
        || document.get("Map", "Size").is_some()
        || has_any(&document, &MISSION_SECTIONS)
}

fn read_if_mission(path: &Path) -> Result<Option<Arc<Document>>> {
    let Some(bytes) = disk::read(path)? else { return Ok(None) };
    if !is_mission(&bytes) {
        return Ok(None);
    }
    Ok(Some(Arc::new(Terrain::LeftOut.parse(bytes))))
}

/// Archives store no names, so a map is known by its text.
fn read_if_archived_map(extent: &Extent, path: &Path) -> Result<Option<Arc<Document>>> {
    let start = extent.read_part(0, SNIFFED_BYTES)?;
    let is_text = !start.contains(&0) && start.iter().any(|byte| matches!(byte, b'[' | b';'));
    if !is_text || extent.length > disk::MAX_FILE_BYTES {
        return Ok(None);
    }
    let document = Terrain::LeftOut.parse(extent.read(path)?);
    if !has_any(&document, &MAP_SECTIONS) {
        return Ok(None);
    }
    Ok(Some(Arc::new(document)))
}

/// A candidate's own text, without terrain. `None` if it is gone, or is no map after all.
fn read_text(candidate: &MapCandidate) -> Result<Option<Arc<Document>>> {
    let path = &candidate.path;
    match &candidate.found_as {
        FoundAs::Archived(extent) => read_if_archived_map(extent, path),
        FoundAs::Loose(FileGuess::PerhapsMission) => read_if_mission(path),
        FoundAs::Loose(FileGuess::Map | FileGuess::LobbyFile) | FoundAs::Base => {
            Terrain::LeftOut.read(path)
        }
    }
}

fn role_of(candidate: &MapCandidate) -> FileRole {
    match candidate.found_as {
        FoundAs::Loose(FileGuess::Map | FileGuess::PerhapsMission) | FoundAs::Archived(_) => {
            FileRole::Map
        }
        FoundAs::Loose(FileGuess::LobbyFile) => FileRole::LobbyFile,
        FoundAs::Base => FileRole::MapBase,
    }
}

/// What the threads of one scan share.
pub(super) struct Scanner<'a> {
    places: &'a MapPlaces,
    earlier: Option<&'a ScannedFiles>,
    /// Many maps have the same base, and many members the same archive.
    bases: OnceMap<PathBuf, StampedBase>,
    archive_stamps: OnceMap<PathBuf, Stamp>,
    bytes_read: AtomicUsize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(places: &'a MapPlaces, earlier: Option<&'a ScannedFiles>) -> Scanner<'a> {
        Scanner {
            places,
            earlier,
            bases: OnceMap::default(),
            archive_stamps: OnceMap::default(),
            bytes_read: AtomicUsize::new(0),
        }
    }

    /// Reads a candidate, unless the earlier scan has it as it is.
    pub(super) fn scan(&self, candidate: MapCandidate) -> Arc<ScannedFile> {
        let known = self.earlier.and_then(|earlier| earlier.get(&candidate.path));
        if let Some(known) = known
            && self.is_unchanged(known, &candidate)
        {
            return known.clone();
        }

        let mut stamps = vec![self.stamped(&candidate, candidate.file_on_disk())];
        if let Some(companion) = &candidate.companion {
            stamps.push(self.stamped(&candidate, companion));
        }
        let mut identified = match self.identify(&candidate, &mut stamps) {
            Ok(identified) => identified,
            Err(Error(reason)) => Identified::Unreadable(unreadable(&candidate.path, reason)),
        };
        let are_stamps_enough = stamps.iter().all(|file| file.stamp.is_settled())
            && !matches!(identified, Identified::Unreadable(_));
        // A file that was merely touched keeps its layers, and so the index keeps its version.
        if let Some(known) = known
            && known.identified.is_same_as(&identified)
        {
            identified = known.identified.clone();
        }
        let stamps = if are_stamps_enough { Some(stamps) } else { None };
        Arc::new(ScannedFile { candidate, stamps, identified })
    }

    fn is_unchanged(&self, known: &ScannedFile, candidate: &MapCandidate) -> bool {
        let Some(stamps) = &known.stamps else { return false };
        known.candidate == *candidate
            && stamps.iter().all(|file| self.stamp(candidate, &file.path) == file.stamp)
    }

    /// The stamp of one of the files that a candidate is read from.
    fn stamp(&self, candidate: &MapCandidate, path: &Path) -> Stamp {
        match candidate.found_as {
            FoundAs::Archived(_) => *self.archive_stamps.get(path.into(), || Stamp::of(path)),
            FoundAs::Loose(_) | FoundAs::Base => Stamp::of(path),
        }
    }

    fn stamped(&self, candidate: &MapCandidate, path: &Path) -> StampedFile {
        StampedFile { path: path.into(), stamp: self.stamp(candidate, path) }
    }

    /// Reads a candidate with its INI file and its bases, whose stamps it adds to `stamps`.
    fn identify(
        &self,
        candidate: &MapCandidate,
        stamps: &mut Vec<StampedFile>,
    ) -> Result<Identified> {
        let path = &candidate.path;
        let Some(text) = read_text(candidate)? else { return Ok(Identified::NoMap) };
        if self.bytes_read.load(Ordering::Relaxed) > MAX_INDEX_BYTES {
            return Err(Error(format!(
                "{} is past the limit of {MAX_INDEX_GIGABYTES} GB for all maps together.",
                file_name(path)
            )));
        }
        let mut read_base = |base: &Path| self.read_base(base, stamps);
        let map = self.places.layer(LayerId::Map, path, Some(text), &mut read_base)?;
        self.bytes_read.fetch_add(map.document.bytes().len(), Ordering::Relaxed);
        let companion = self.places.companion(path, candidate.companion.clone())?;
        if let Some(reason) = map.damage().or_else(|| companion.damage()) {
            let bases = map.bases().iter().map(|base| base.path.clone()).collect();
            return Ok(Identified::Unreadable(UnreadableMap { path: map.path, reason, bases }));
        }
        let files = MapFiles { map: Arc::new(map.shelved()), companion: Arc::new(companion) };
        Ok(Identified::Indexed(IndexedFile { role: role_of(candidate), files }))
    }

    fn read_base(
        &self,
        path: &Path,
        stamps: &mut Vec<StampedFile>,
    ) -> Result<Option<Arc<Document>>> {
        let base = self.bases.get(path.into(), || StampedBase::read(path));
        stamps.push(StampedFile { path: path.into(), stamp: base.stamp });
        base.text.clone()
    }
}
