//! The lines that the proof writes, so that everything else keeps its meaning.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Case;
use super::findings::Findings;
use super::spot::{Shelf, Spot, SpotId};
use crate::edit::transaction::Edit;
use crate::edit::{Refusal, refuse};
use crate::engine::Kind;
use crate::format::ini::LineNumber;
use crate::model::game::{FileId, Layer, Place, file_name};
use crate::model::wording::{NAMED, first_of, some_of};

/// So many maps are held open at once while they are mended.
const BATCH: usize = 32;

/// A change to what files define and name. It can alter the lists, so trials follow it.
pub(super) enum Mend {
    /// Names an object by this ID.
    Name {
        spot: Spot,
        id: Arc<str>,
        caveat: Option<String>,
    },
    /// Takes out a line, perhaps for a new value of another key in its section.
    Erase {
        spot: Spot,
        instead: Option<(String, String)>,
    },
    /// With `keeps_old`, another object still reads the section, so it is copied.
    RenameSection {
        layer: Arc<Layer>,
        old: Arc<str>,
        new: Arc<str>,
        keeps_old: bool,
    },
    List(Listing),
}

/// A registry line for a type that would otherwise be created too late for its section, or not at all.
pub(super) struct Listing {
    pub layer: Arc<Layer>,
    pub kind: Kind,
    pub id: Arc<str>,
    /// For a row of a mission's `[Houses]`, which keeps the mission's own houses in play.
    pub house_position: Option<usize>,
}

struct SectionRename<'a> {
    old: &'a Arc<str>,
    new: &'a Arc<str>,
    keeps_old: bool,
}

/// The text that a position needs in one scenario.
pub(super) struct Renumbering {
    pub spot: Spot,
    /// `None` if it has that text.
    pub text: Option<String>,
    pub target: Arc<str>,
    pub setting: Arc<str>,
    /// When the line is written: 0, or for a line that a map inherits, how many bases the map has.
    /// `None` for a line of the whole mod that only one map's change has put wrong.
    pub generation: Option<usize>,
}

/// A sentence for each file that has a position which is still wrong in some scenario.
pub(super) fn unsuited<'a>(numbers: impl Iterator<Item = &'a Renumbering>) -> Vec<String> {
    let mut by_file = BTreeMap::<Arc<Path>, (&Renumbering, BTreeSet<String>)>::new();
    for number in numbers.filter(|number| number.text.is_some()) {
        let (_, lines) =
            by_file.entry(number.spot.place().path).or_insert((number, BTreeSet::new()));
        lines.insert(number.spot.label());
    }
    let mut sentences = Vec::new();
    for (path, (Renumbering { spot, target, setting, .. }, lines)) in by_file {
        let cause = if spot.layer.is_read_only {
            "the file is in an archive or in the base game, which are never written"
        } else {
            "no one number suits every game that reads it"
        };
        sentences.push(format!(
            "{} goes by position in {}, and {cause}. In {setting}, it will no longer mean {target}.",
            file_name(&path),
            some_of(lines)
        ));
    }
    sentences
}

/// Some lines of one file, of which only the first are named.
#[derive(Default)]
struct Lines {
    numbers: BTreeSet<LineNumber>,
    first_labels: Vec<String>,
}

impl Lines {
    fn add(&mut self, line: LineNumber, label: impl FnOnce() -> String) {
        if self.numbers.insert(line) && self.first_labels.len() < NAMED {
            self.first_labels.push(label());
        }
    }

    fn text(&self) -> String {
        first_of(&self.first_labels, self.numbers.len())
    }
}

/// What the mends have done to one file.
#[derive(Default)]
struct FileMends {
    /// The IDs that its lines have come to name.
    named: BTreeMap<Arc<str>, Lines>,
    renumbered: Lines,
    /// What the renumbered lines still mean.
    targets: BTreeSet<Arc<str>>,
}

/// The mends that have been made.
#[derive(Default)]
pub(super) struct Mended {
    /// Each is tried once, so that one that does not help cannot be asked for for ever.
    sections: FxHashSet<(Arc<Path>, Arc<str>)>,
    listings: FxHashSet<(Arc<Path>, Arc<str>)>,
    files: BTreeMap<FileId, FileMends>,
}

impl Mended {
    fn naming(&mut self, file: FileId, id: &Arc<str>) -> &mut Lines {
        self.files.entry(file).or_default().named.entry(id.clone()).or_default()
    }

    /// Says of each file why it changes.
    pub fn explain(&self, edit: &mut Edit<'_>) {
        for (file, FileMends { named, renumbered, targets }) in &self.files {
            for (id, lines) in named {
                edit.explain(file, format!("Now names {id} in {}.", lines.text()));
            }
            if !targets.is_empty() {
                let (lines, targets) = (renumbered.text(), some_of(targets));
                edit.explain(file, format!("Renumbers {lines}, to go on meaning {targets}."));
            }
        }
    }
}

/// New texts for parts of one line.
struct LineRewrite {
    home: Arc<Layer>,
    place: Place,
    key: Option<String>,
    parts: Vec<PartRewrite>,
}

struct PartRewrite {
    /// Within the line's value.
    start: usize,
    old_length: usize,
    text: String,
}

/// By the file that is written, and by where the line stands now.
type Rewrites = BTreeMap<(FileId, Arc<Path>, LineNumber), LineRewrite>;

impl Edit<'_> {
    /// Plans each case's mends and writes them. A map that no other case shares is finished early,
    /// so that hundreds are never open at once.
    fn mend_in_batches(
        &mut self,
        cases: &[Case],
        mut plan: impl FnMut(&mut Self, &Findings, &mut Rewrites) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let maps = |cases: &[Case]| -> Vec<Arc<Layer>> {
            cases.iter().filter_map(|case| Some(case.subject.files.as_ref()?.map.clone())).collect()
        };
        let all_maps = maps(cases);
        let shared: FxHashSet<&Path> =
            all_maps.iter().flat_map(|map| map.bases()).map(|base| &*base.path).collect();
        let mut rewrites = Rewrites::new();
        for batch in cases.chunks(BATCH) {
            for findings in batch.iter().filter_map(|case| case.findings.as_ref()) {
                plan(self, findings, &mut rewrites)?;
            }
            let mut finished = maps(batch);
            finished.retain(|map| !shared.contains(&*map.path));
            let is_finished = |file: &FileId| finished.iter().any(|map| map.file == *file);
            let ready = rewrites.extract_if(.., |_, rewrite| is_finished(&rewrite.home.file));
            self.write_lines(ready.map(|(_, rewrite)| rewrite))?;
            self.settle_files(is_finished);
        }
        self.write_lines(rewrites.into_values())
    }

    /// The file to which a layer's line is written: the one that holds it, if that is the mod's own.
    /// Otherwise the layer overrides it.
    fn home_of(&mut self, layer: &Arc<Layer>, path: &Path) -> Arc<Layer> {
        if *layer.path == *path {
            return layer.clone();
        }
        let mut home = self.before().game.slots().find(|open| *open.path == *path).cloned();
        if home.is_none() && layer.id.is_map() {
            home = self.index().get(path).map(|file| file.files.map.clone());
        }
        home.filter(|home| !home.is_read_only).unwrap_or_else(|| layer.clone())
    }

    /// The first text for a spot stays. Gives the file that changes, unless that is never written.
    fn plan_rewrite(
        &mut self,
        rewrites: &mut Rewrites,
        home: Arc<Layer>,
        spot: &Spot,
        text: &str,
    ) -> Option<FileId> {
        let SpotId { path, line, offset } = spot.id();
        if home.is_read_only {
            return None;
        }
        let file = home.file.clone();
        let new_rewrite =
            || LineRewrite { home, place: spot.place(), key: None, parts: Vec::new() };
        let rewrite = rewrites.entry((file.clone(), path, line)).or_insert_with(new_rewrite);
        match offset {
            Some(start) => {
                rewrite.parts.push(PartRewrite {
                    start,
                    old_length: spot.text().len(),
                    text: text.into(),
                });
            }
            None => _ = rewrite.key.get_or_insert_with(|| text.into()),
        }
        Some(file)
    }

    fn write_lines(&mut self, rewrites: impl Iterator<Item = LineRewrite>) -> Result<(), Refusal> {
        for LineRewrite { home, place, key, mut parts } in rewrites {
            let section = place.document.section_at(place.line).map_or("", |found| found.name());
            let Some(entry) = place.document.entry_at(place.line) else { continue };
            if !parts.is_empty() {
                parts.sort_by_key(|part| part.start);
                parts.dedup_by_key(|part| part.start);
                let mut value = String::new();
                let mut copied = 0;
                for part in parts {
                    value += &entry.value[copied..part.start];
                    value += &part.text;
                    copied = part.start + part.old_length;
                }
                value += &entry.value[copied..];
                self.draft(&home).set(section, entry.key, &value);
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

    /// Makes the mends that the trials ask for. False if there are none left.
    pub(super) fn restructure(
        &mut self,
        cases: &[Case],
        mended: &mut Mended,
    ) -> Result<bool, Refusal> {
        let mut has_mended = false;
        self.mend_in_batches(cases, |edit, findings, rewrites| {
            let mut shelf = Shelf::default();
            for mend in &findings.mends {
                has_mended |= edit.follow_name(mend, &mut shelf, rewrites, mended)?;
            }
            Ok(())
        })?;
        if has_mended {
            return Ok(true);
        }
        let findings = cases.iter().filter_map(|case| case.findings.as_ref());
        Ok(self.list_types(findings.flat_map(|found| &found.mends), mended))
    }

    /// False if the mend is of another kind, or cannot be made.
    fn follow_name(
        &mut self,
        mend: &Mend,
        shelf: &mut Shelf,
        rewrites: &mut Rewrites,
        mended: &mut Mended,
    ) -> Result<bool, Refusal> {
        match mend {
            Mend::Name { spot: kept, id, caveat } => {
                let spot = shelf.spot(kept);
                let home = self.home_of(&kept.layer, &spot.place().path);
                let Some(file) = self.plan_rewrite(rewrites, home, &spot, id) else {
                    self.warn_of_read_only(&spot.layer);
                    return Ok(false);
                };
                self.caveats.extend(caveat.clone());
                mended.naming(file, id).add(spot.place().line, || spot.label());
                Ok(true)
            }
            Mend::Erase { spot, instead } => {
                Ok(self.erase_line(&shelf.spot(spot), instead.as_ref()))
            }
            Mend::RenameSection { layer, old, new, keeps_old } => {
                let opened = shelf.layer(layer);
                let rename = SectionRename { old, new, keeps_old: *keeps_old };
                self.rename_section(layer, &opened, &rename, mended)
            }
            Mend::List(_) => Ok(false),
        }
    }

    fn erase_line(&mut self, spot: &Spot, instead: Option<&(String, String)>) -> bool {
        let Place { path, document, line, .. } = spot.place();
        let (Some(section), Some(entry)) = (document.section_at(line), document.entry_at(line))
        else {
            return false;
        };
        let home = self.home_of(&spot.layer, &path);
        if home.is_read_only {
            self.warn_of_read_only(&home);
            return false;
        }
        self.erase(&home, section.name(), entry.key);
        if let Some((key, value)) = instead {
            self.draft(&home).set(section.name(), key, value);
            self.explain(&home.file, format!("[{}] has {value} in one slot.", section.name()));
        }
        true
    }

    fn warn_of_read_only(&mut self, layer: &Layer) {
        self.caveats.push(format!(
            "The map {} is in an archive or in the base game, which are never written. Its references cannot follow this change.",
            layer.name
        ));
    }

    /// In every file of the layer's chain that has the section.
    fn rename_section(
        &mut self,
        layer: &Arc<Layer>,
        opened: &Layer,
        rename: &SectionRename<'_>,
        mended: &mut Mended,
    ) -> Result<bool, Refusal> {
        let SectionRename { old, new, keeps_old } = *rename;
        let mut chain = vec![(&opened.path, &opened.source)];
        chain.extend(opened.bases().iter().map(|base| (&base.path, &base.document)));
        let mut has_mended = false;
        for (path, document) in chain {
            let Some(section) = document.written_section(old) else { continue };
            if document.written_section(new).is_some() {
                continue;
            }
            let home = self.home_of(layer, path);
            if home.is_read_only {
                self.warn_of_read_only(&home);
            } else if home.path != *path {
                refuse!("[{old}] is defined in {}, a base file. Change it there.", file_name(path));
            } else if mended.sections.insert((path.clone(), old.clone())) {
                has_mended = true;
                if keeps_old {
                    self.draft(&home).paste_section(new, document.section_lines(old));
                    let reason =
                        format!("Copies [{old}] to [{new}], since something else reads it too.");
                    self.explain(&home.file, reason);
                } else {
                    self.draft(&home).rename_section(old, new);
                    let lines = mended.naming(home.file.clone(), new);
                    lines.add(section.header_line(), || "its section's header".into());
                }
            }
        }
        Ok(has_mended)
    }

    /// One kind at a time, weapons before warheads, since listing one can bring back the other.
    fn list_types<'m>(
        &mut self,
        mends: impl Iterator<Item = &'m Mend>,
        mended: &mut Mended,
    ) -> bool {
        let mut untried = Vec::new();
        for mend in mends {
            if let Mend::List(listing) = mend
                && !mended.listings.contains(&(listing.layer.path.clone(), listing.id.clone()))
            {
                untried.push(listing);
            }
        }
        let Some(first_kind) = untried.iter().map(|listing| listing.kind).min() else {
            return false;
        };
        for listing in untried.into_iter().filter(|listing| listing.kind == first_kind) {
            if mended.listings.insert((listing.layer.path.clone(), listing.id.clone())) {
                self.list_type(listing);
            }
        }
        true
    }

    fn list_type(&mut self, Listing { layer, kind, id, house_position }: &Listing) {
        let Some(registry) = kind.registry() else { return };
        if layer.is_read_only {
            return self.warn_of_read_only(layer);
        }
        let Some(position) = *house_position else {
            self.register(layer, registry, id);
            return self.explain(
                &layer.file,
                format!("Lists {id} in [{registry}], since it is still used."),
            );
        };
        let row_above =
            layer.unshelved().source.entries(registry).take(position).last().map(|row| row.line);
        let key = self.free_key(layer, registry);
        self.draft(layer).set_below(registry, &key, id, row_above);
        self.explain(
            &layer.file,
            format!("[Houses] gains {id}, since its rows count the countries in play."),
        );
    }

    /// Gives each position of one generation the number that the first game to read it needs.
    /// False if none changes.
    ///
    /// A base is numbered for its own sake first. A map that needs another number overrides the line.
    pub(super) fn renumber(
        &mut self,
        cases: &[Case],
        generation: usize,
        mended: &mut Mended,
    ) -> Result<bool, Refusal> {
        let is_due = |number: &&Renumbering| number.generation == Some(generation);
        let findings = cases.iter().filter_map(|case| case.findings.as_ref());
        let mut numbers = findings.flat_map(|found| &found.numbers).filter(is_due);
        if numbers.all(|number| number.text.is_none()) {
            return Ok(false);
        }
        let mut decided = FxHashSet::<(FileId, SpotId)>::default();
        self.mend_in_batches(cases, |edit, findings, rewrites| {
            let mut shelf = Shelf::default();
            for number in findings.numbers.iter().filter(is_due) {
                let spot = shelf.spot(&number.spot);
                let home = match generation {
                    0 => edit.home_of(&number.spot.layer, &spot.place().path),
                    _ => number.spot.layer.clone(),
                };
                if decided.insert((home.file.clone(), spot.id()))
                    && let Some(text) = &number.text
                    && let Some(file) = edit.plan_rewrite(rewrites, home, &spot, text)
                {
                    let mends = mended.files.entry(file).or_default();
                    mends.renumbered.add(spot.place().line, || spot.label());
                    mends.targets.insert(number.target.clone());
                }
            }
            Ok(())
        })?;
        Ok(true)
    }
}
