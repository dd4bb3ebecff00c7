//! One look at all of a game's maps, shared out between threads, and the index that it gives.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::candidates::{MapCandidate, base_candidates, candidates};
use super::places::MapPlaces;
use super::scanner::{Identified, ScannedFile, ScannedFiles, Scanner};
use super::walk::Walk;
use crate::model::game::{IndexVersion, IndexedFile, ModIndex, UnreadableMap};
use crate::sync::Task;

/// Each watched folder takes one of the system's limited watches.
const MAX_WATCHED_FOLDERS: usize = 2000;

/// The result of one look at the disk.
pub(super) struct Scan {
    pub index: Arc<ModIndex>,
    /// The folders in which a map can change or appear.
    pub folders: Vec<PathBuf>,
    /// For the next scan, which reads only what has changed.
    files: ScannedFiles,
    places: MapPlaces,
}

impl Scan {
    /// If nothing has changed since `earlier`, the index is the very same.
    pub(super) fn of(places: &MapPlaces, earlier: Option<&Scan>, task: &Task) -> Scan {
        let reusable = earlier.and_then(|earlier| earlier.files_for(places));
        let scanner = Scanner::new(places, reusable);
        let walk = Walk::of(places);
        let mut scanned = scan_all(&scanner, candidates(places, &walk), task);
        let maps: Vec<&IndexedFile> = scanned.iter().filter_map(|file| file.indexed()).collect();
        let bases = base_candidates(places, &maps);
        scanned.extend(scan_all(&scanner, bases, task));

        let mut indexed = Vec::new();
        let mut unreadable = walk.unreadable;
        for file in &scanned {
            match &file.identified {
                Identified::NoMap => {}
                Identified::Indexed(file) => indexed.push(file.clone()),
                Identified::Unreadable(map) => unreadable.push(map.clone()),
            }
        }
        unreadable.extend_from_slice(&places.broken_archives);
        let folders = folders_to_watch(&indexed, walk.folders);
        let index = if let Some(earlier) = earlier
            && is_same_index(&earlier.index, &indexed, &unreadable)
        {
            earlier.index.clone()
        } else {
            Arc::new(ModIndex::new(next_version(), indexed, unreadable))
        };
        let files = scanned.into_iter().map(|file| (file.candidate.path.clone(), file)).collect();
        Scan { index, folders, files, places: places.clone() }
    }

    /// What it has read, if a scan of `places` would read the same from an unchanged file.
    fn files_for(&self, places: &MapPlaces) -> Option<&ScannedFiles> {
        if self.places.reads_like(places) { Some(&self.files) } else { None }
    }
}

/// In the order of the candidates.
fn scan_all(
    scanner: &Scanner<'_>,
    candidates: Vec<MapCandidate>,
    task: &Task,
) -> Vec<Arc<ScannedFile>> {
    task.expect_steps(candidates.len());
    let scan_one = |candidate| {
        task.advance();
        scanner.scan(candidate)
    };
    candidates.into_par_iter().map(scan_one).collect()
}

/// A version that no index of any game has had.
fn next_version() -> IndexVersion {
    static LAST_VERSION: AtomicU64 = AtomicU64::new(0);
    IndexVersion(LAST_VERSION.fetch_add(1, Ordering::Relaxed) + 1)
}

fn is_same_index(old: &ModIndex, files: &[IndexedFile], unreadable: &[UnreadableMap]) -> bool {
    let mut pairs = old.files().iter().zip(files);
    old.unreadable == unreadable
        && old.files().len() == files.len()
        && pairs.all(|(old, new)| Arc::ptr_eq(&old.files.map, &new.files.map))
}

/// Those that hold a file of the index come first, in case there are too many.
fn folders_to_watch(files: &[IndexedFile], walked: Vec<PathBuf>) -> Vec<PathBuf> {
    let of_files = files.iter().filter_map(|file| file.path().parent()).map(PathBuf::from);
    let mut seen = FxHashSet::default();
    let mut folders = Vec::new();
    for folder in of_files.chain(walked) {
        if folders.len() == MAX_WATCHED_FOLDERS {
            break;
        }
        if seen.insert(folder.clone()) {
            folders.push(folder);
        }
    }
    folders
}
