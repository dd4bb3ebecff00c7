//! Replacing parts of lines, in hundreds of files, each in the file that holds it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::findings::Findings;
use super::spot::{Spot, SpotId};
use super::{Case, findings_of, maps_of};
use crate::edit::transaction::Edit;
use crate::edit::{Refusal, refuse};
use crate::format::ini::LineNumber;
use crate::model::game::{FileId, Layer, Place};

/// So many maps are held open at once while they are mended.
const BATCH: usize = 32;

/// New texts for parts of one line.
struct LineRewrite {
    /// The file that is written.
    home: Arc<Layer>,
    /// Where the line stands, which may be in a base of that file.
    place: Place,
    key: Option<String>,
    parts: Vec<PartRewrite>,
}

/// A new text for one name or number in a line's value.
struct PartRewrite {
    /// Within the line's value.
    start: usize,
    old_length: usize,
    text: String,
}

/// Tells the lines apart, and orders them by file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LineId {
    home: FileId,
    path: Arc<Path>,
    line: LineNumber,
}

/// The rewrites that are planned and not yet written.
#[derive(Default)]
pub(super) struct Rewrites {
    lines: BTreeMap<LineId, LineRewrite>,
}

impl Rewrites {
    /// The first text for a spot stays. Gives the file that changes, unless that is never written.
    pub(super) fn plan(&mut self, home: Arc<Layer>, spot: &Spot, text: &str) -> Option<FileId> {
        if home.is_read_only {
            return None;
        }
        let SpotId { path, line, offset } = spot.id();
        let file = home.file.clone();
        let rewrite =
            self.lines.entry(LineId { home: file.clone(), path, line }).or_insert_with(|| {
                LineRewrite { home, place: spot.place(), key: None, parts: Vec::new() }
            });
        if let Some(start) = offset {
            let old_length = spot.text().len();
            rewrite.parts.push(PartRewrite { start, old_length, text: text.into() });
        } else if rewrite.key.is_none() {
            rewrite.key = Some(text.into());
        }
        Some(file)
    }
}

fn with_parts(old: &str, mut parts: Vec<PartRewrite>) -> String {
    parts.sort_by_key(|part| part.start);
    parts.dedup_by_key(|part| part.start);
    let mut value = String::new();
    let mut copied = 0;
    for part in parts {
        value += &old[copied..part.start];
        value += &part.text;
        copied = part.start + part.old_length;
    }
    value + &old[copied..]
}

impl Edit<'_> {
    /// Plans each case's mends and writes them. A map that no other case shares is finished early,
    /// so that hundreds are never open at once.
    pub(super) fn mend_in_batches(
        &mut self,
        cases: &[Case],
        mut plan: impl FnMut(&mut Self, &Findings, &mut Rewrites) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let bases = maps_of(cases).flat_map(|map| map.bases());
        let shared: FxHashSet<&Path> = bases.map(|base| &*base.path).collect();
        let mut rewrites = Rewrites::default();
        for batch in cases.chunks(BATCH) {
            for findings in findings_of(batch) {
                plan(self, findings, &mut rewrites)?;
            }
            let finished: Vec<&Layer> =
                maps_of(batch).filter(|map| !shared.contains(&*map.path)).collect();
            let is_finished = |file: &FileId| finished.iter().any(|map| map.file == *file);
            let ready = rewrites.lines.extract_if(.., |line, _| is_finished(&line.home));
            self.write_lines(ready.map(|(_, rewrite)| rewrite))?;
            self.settle_files(is_finished);
        }
        self.write_lines(rewrites.lines.into_values())
    }

    /// The file to which a layer's line is written: the one that holds it, if that is the mod's.
    /// Otherwise the layer overrides it.
    pub(super) fn home_of(&mut self, layer: &Arc<Layer>, path: &Path) -> Arc<Layer> {
        if *layer.path == *path {
            return layer.clone();
        }
        let mut home = self.before().game.slots().find(|open| *open.path == *path).cloned();
        if home.is_none() && layer.id.is_map() {
            home = self.index().get(path).map(|file| file.files.map.clone());
        }
        home.filter(|home| !home.is_read_only).unwrap_or_else(|| layer.clone())
    }

    fn write_lines(&mut self, rewrites: impl Iterator<Item = LineRewrite>) -> Result<(), Refusal> {
        for LineRewrite { home, place, key, parts } in rewrites {
            let section = place.document.section_at(place.line).map_or("", |found| found.name());
            let Some(entry) = place.document.entry_at(place.line) else { continue };
            if !parts.is_empty() {
                self.draft(&home).set(section, entry.key, &with_parts(entry.value, parts));
            }
            if let Some(key) = key {
                if home.path != place.path {
                    refuse!("That is defined in {}, a base file. Change it there.", place.file());
                }
                self.draft(&home).rename_key(section, entry.key, &key);
            }
        }
        Ok(())
    }
}
