//! The index of a game's maps and lobby files: built when it is first needed, and rebuilt from
//! the files that have changed.

mod candidates;
mod places;
mod scan;
mod scanner;
mod stamp;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
pub(super) use places::{MapPlaces, Terrain};
use scan::Scan;

use super::locate::{GameLayout, OpenOptions};
use crate::edit::Basis;
use crate::model::game::{EditedIndex, EditedLayers, IndexVersion, MapSource, ModIndex};
use crate::sync::{Progress, Task};

/// One look at the disk, which is not taken until something asks for its result.
#[derive(Default)]
struct LazyScan {
    /// The last one that was taken, whose files need not be read again.
    earlier: Mutex<Option<Arc<Scan>>>,
    result: OnceLock<Arc<Scan>>,
    task: Task,
}

/// A game's maps at one moment, which can be sent to another thread. Clones share what they have
/// read.
#[derive(Clone)]
pub struct Maps {
    places: Arc<MapPlaces>,
    scan: Arc<LazyScan>,
    /// Maps that are open or edited count instead of their files.
    edited: Arc<EditedIndex>,
}

/// The maps of no game: there are none.
impl Default for Maps {
    fn default() -> Maps {
        Maps::new(&GameLayout::empty(Path::new(""), &OpenOptions::default()))
    }
}

impl Maps {
    pub(super) fn new(layout: &GameLayout) -> Maps {
        let places = Arc::new(MapPlaces::of(layout));
        Maps { places, scan: Arc::default(), edited: Arc::default() }
    }

    pub(super) fn places(&self) -> &MapPlaces {
        &self.places
    }

    /// Maps that will look at the disk anew.
    pub(super) fn rescanned(&self, layout: &GameLayout) -> Maps {
        let places = Arc::new(MapPlaces::of(layout));
        let scan = LazyScan { earlier: Mutex::new(self.latest_scan()), ..LazyScan::default() };
        Maps { places, scan: Arc::new(scan), edited: Arc::new(self.edited.anew()) }
    }

    /// Maps that stay with the last look at the disk, if these have not taken their own yet.
    pub(super) fn frozen(&self) -> Maps {
        let Some(latest) = self.latest_scan() else { return self.clone() };
        if self.is_ready() {
            return self.clone();
        }
        let scan = LazyScan { result: latest.into(), ..LazyScan::default() };
        Maps {
            places: self.places.clone(),
            scan: Arc::new(scan),
            edited: Arc::new(self.edited.anew()),
        }
    }

    /// The same look at the disk, under other edits.
    pub(super) fn with_edits(&self, edits: EditedLayers) -> Maps {
        Maps { edited: Arc::new(EditedIndex::new(edits)), ..self.clone() }
    }

    /// Takes the look at the disk, or waits for the thread that is taking it.
    fn finished_scan(&self) -> &Scan {
        let scan = self.scan.result.get_or_init(|| {
            let earlier = self.scan.earlier.lock().clone();
            Arc::new(Scan::of(&self.places, earlier.as_deref(), &self.scan.task))
        });
        // It would keep old texts alive.
        *self.scan.earlier.lock() = None;
        scan
    }

    /// Takes the look at the disk at this moment, rather than when it is first needed.
    pub(super) fn read_now(&self) {
        self.finished_scan();
    }

    /// The index without any unsaved edit. Waits until it is built.
    pub fn on_disk(&self) -> &Arc<ModIndex> {
        &self.finished_scan().index
    }

    /// Whether the maps on disk are those that a proof saw, if it depended on any.
    pub(super) fn is_as_proved(&self, basis: &Basis) -> bool {
        basis.index.is_none_or(|version| self.on_disk().version == version)
    }

    /// The last look at the disk that was taken, by these maps or by those before them.
    fn latest_scan(&self) -> Option<Arc<Scan>> {
        // In this order, a scan that finishes meanwhile cannot make both seem missing.
        let earlier = self.scan.earlier.lock().clone();
        self.scan.result.get().cloned().or(earlier)
    }

    /// The version of the last index that was built, without waiting for another.
    pub fn last_version(&self) -> Option<IndexVersion> {
        Some(self.latest_scan()?.index.version)
    }

    /// Whether both take the same look at the disk.
    pub fn is_same_scan(&self, other: &Maps) -> bool {
        Arc::ptr_eq(&self.scan, &other.scan)
    }

    /// The folders in which a map can change or appear, as far as they are known.
    pub fn folders(&self) -> Vec<PathBuf> {
        match self.latest_scan() {
            Some(scan) => scan.folders.clone(),
            None => Vec::new(),
        }
    }

    /// How far the reading has come.
    pub fn progress(&self) -> Progress {
        self.scan.task.progress()
    }
}

impl MapSource for Maps {
    fn index(&self) -> Arc<ModIndex> {
        self.edited.over(|| self.on_disk().clone())
    }

    fn is_ready(&self) -> bool {
        self.scan.result.get().is_some()
    }
}
