//! The index of a game's maps and lobby files: built when it is first needed, and rebuilt from
//! the files that have changed.

mod places;
mod scan;
mod walk;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
pub(super) use places::{MapPlaces, Terrain};
use scan::Scanned;

use super::locate::Layout;
use crate::model::game::{EditedLayers, IndexVersion, MapSource, ModIndex};
use crate::sync::Task;

/// One look at the disk, which is not taken until something asks for its result.
#[derive(Default)]
struct Scan {
    /// The last one that was taken, whose files need not be read again.
    earlier: Mutex<Option<Arc<Scanned>>>,
    result: OnceLock<Arc<Scanned>>,
    task: Task,
}

/// A snapshot that can be sent to another thread. Snapshots share what they have read.
#[derive(Clone, Default)]
pub struct Maps {
    places: Arc<MapPlaces>,
    scan: Arc<Scan>,
    /// Maps that are open or edited, which count instead of their files.
    edits: Arc<EditedLayers>,
    edited_index: Arc<OnceLock<Arc<ModIndex>>>,
}

impl Maps {
    pub(super) fn new(layout: &Layout) -> Maps {
        Maps { places: Arc::new(MapPlaces::of(layout)), ..Maps::default() }
    }

    pub(super) fn places(&self) -> &MapPlaces {
        &self.places
    }

    /// A snapshot that will look at the disk anew.
    pub(super) fn rescanned(&self, layout: &Layout) -> Maps {
        let places = Arc::new(MapPlaces::of(layout));
        let scan = Arc::new(Scan { earlier: Mutex::new(self.latest()), ..Scan::default() });
        Maps { places, scan, edits: self.edits.clone(), edited_index: Arc::default() }
    }

    /// A snapshot that stays with the last look at the disk, if it has not taken its own yet.
    pub(super) fn frozen(&self) -> Maps {
        match self.latest() {
            Some(latest) if !self.is_ready() => {
                let scan = Arc::new(Scan { result: latest.into(), ..Scan::default() });
                Maps { scan, edited_index: Arc::default(), ..self.clone() }
            }
            _ => self.clone(),
        }
    }

    pub(super) fn with_edits(&self, edits: EditedLayers) -> Maps {
        Maps { edits: Arc::new(edits), edited_index: Arc::default(), ..self.clone() }
    }

    fn scanned(&self) -> &Scanned {
        let scanned = self.scan.result.get_or_init(|| {
            let earlier = self.scan.earlier.lock().clone();
            Arc::new(Scanned::of(&self.places, earlier.as_deref(), &self.scan.task))
        });
        // It would keep old texts alive.
        self.scan.earlier.lock().take();
        scanned
    }

    /// The index without any unsaved edit.
    pub fn on_disk(&self) -> &Arc<ModIndex> {
        &self.scanned().index
    }

    /// The last look at the disk that was taken, by this snapshot or by one before it.
    fn latest(&self) -> Option<Arc<Scanned>> {
        let earlier = self.scan.earlier.lock().clone();
        self.scan.result.get().cloned().or(earlier)
    }

    pub fn last_version(&self) -> Option<IndexVersion> {
        Some(self.latest()?.index.version)
    }

    /// Whether both take the same look at the disk.
    pub fn is_same_scan(&self, other: &Maps) -> bool {
        Arc::ptr_eq(&self.scan, &other.scan)
    }

    /// The folders in which a map can change or appear, as far as they are known.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.latest().map(|scanned| scanned.folders.clone()).unwrap_or_default()
    }

    /// How far the reading has come.
    pub fn progress(&self) -> (usize, usize) {
        self.scan.task.progress()
    }
}

impl MapSource for Maps {
    fn index(&self) -> Arc<ModIndex> {
        self.edited_index.get_or_init(|| Arc::new(self.on_disk().with_edits(&self.edits))).clone()
    }

    fn is_ready(&self) -> bool {
        self.scan.result.get().is_some()
    }
}
