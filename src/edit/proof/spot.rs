//! Where a reference stands, in the text that the engine reads and in the file that holds it.

use std::path::Path;
use std::sync::Arc;

use crate::format::ini::LineNumber;
use crate::model::game::{Layer, MapFiles, Place};
use crate::model::references::Reference;

/// A reference in the text that the engine reads.
#[derive(Clone)]
pub(super) struct Spot {
    pub layer: Arc<Layer>,
    pub reference: Reference,
}

/// The same for a reference however many maps inherit it.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct SpotId {
    pub path: Arc<Path>,
    pub line: LineNumber,
    /// Where it starts in the line's value. `None` is the key.
    pub offset: Option<usize>,
}

impl Spot {
    /// The line that the modder wrote.
    pub(super) fn place(&self) -> Place {
        self.layer.place(self.reference.line)
    }

    pub(super) fn text(&self) -> &str {
        self.reference.text(&self.layer.document)
    }

    /// "[Events] 01000004"
    pub(super) fn label(&self) -> String {
        let Place { document, line, .. } = self.place();
        let section = document.section_at(line).map_or("", |section| section.name());
        match document.entry_at(line) {
            Some(entry) => format!("[{section}] {}", entry.key),
            None => format!("[{section}]"),
        }
    }

    pub(super) fn id(&self) -> SpotId {
        let document = &self.layer.document;
        let entry = document.entry_at(self.reference.line);
        let value_start = entry.map(|entry| document.offset_of(entry.value));
        let offset = value_start.and_then(|start| self.reference.span().start.checked_sub(start));
        let Place { path, line, .. } = self.place();
        SpotId { path, line, offset }
    }
}

/// Takes each layer off the shelf once, for as long as one subject is worked on.
#[derive(Default)]
pub(super) struct Shelf {
    taken: Vec<TakenLayer>,
}

struct TakenLayer {
    kept: Arc<Layer>,
    open: Arc<Layer>,
}

impl Shelf {
    pub(super) fn layer(&mut self, kept: &Arc<Layer>) -> Arc<Layer> {
        if let Some(taken) = self.taken.iter().find(|taken| Arc::ptr_eq(&taken.kept, kept)) {
            return taken.open.clone();
        }
        let open = kept.unshelved();
        self.taken.push(TakenLayer { kept: kept.clone(), open: open.clone() });
        open
    }

    pub(super) fn map_files(&mut self, files: &MapFiles) -> MapFiles {
        MapFiles { map: self.layer(&files.map), companion: self.layer(&files.companion) }
    }

    pub(super) fn spot(&mut self, spot: &Spot) -> Spot {
        Spot { layer: self.layer(&spot.layer), reference: spot.reference }
    }
}
