//! The lines that the proof writes, so that everything else keeps its meaning.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Case;
use super::findings::some_of;
use crate::edit::transaction::Edit;
use crate::edit::{Refusal, refuse};
use crate::engine::Kind;
use crate::format::ini::LineNumber;
use crate::model::game::{FileId, Layer, Place, file_name};
use crate::model::references::Reference;

/// A reference in the text that the engine reads.
#[derive(Clone)]
pub(super) struct Spot {
    pub layer: Arc<Layer>,
    pub reference: Reference,
}

/// The same for a reference however many maps inherit it.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct SpotId {
    path: Arc<Path>,
    line: LineNumber,
    /// Where it starts in the line's value. `None` is the key.
    offset: Option<usize>,
}

impl Spot {
    /// The line that the modder wrote.
    pub fn place(&self) -> Place {
        self.layer.place(self.reference.line)
    }

    pub fn text(&self) -> &str {
        self.reference.text(&self.layer.document)
    }

    /// "[Events] 01000004"
    pub fn label(&self) -> String {
        let Place { document, line, .. } = self.place();
        let section = document.section_at(line).map_or("", |section| section.name());
        match document.entry_at(line) {
            Some(entry) => format!("[{section}] {}", entry.key),
            None => format!("[{section}]"),
        }
    }

    fn id(&self) -> SpotId {
        let document = &self.layer.document;
        let entry = document.entry_at(self.reference.line);
        let value_start = entry.map(|entry| document.offset_of(entry.value));
        let offset = value_start.and_then(|start| self.reference.span().start.checked_sub(start));
        let Place { path, line, .. } = self.place();
        SpotId { path, line, offset }
    }
}

/// A change to what files define and name. It can alter the lists, so trials follow it.
pub(super) enum Mend {
    /// Names an object by this ID.
    Name { spot: Spot, id: Arc<str>, caveat: Option<String> },
    /// Takes out a line, perhaps for a new value of another key in its section.
    Erase { spot: Spot, instead: Option<(String, String)> },
    /// With `keeps_old`, another object still reads the section, so it is copied.
    RenameSection { layer: Arc<Layer>, old: Arc<str>, new: Arc<str>, keeps_old: bool },
    /// Lists a type that would otherwise be created too late for its section, or not at all.
    Register { layer: Arc<Layer>, kind: Kind, id: Arc<str> },
    /// Adds a row to a mission's `[Houses]`, so that its own houses stay in play.
    AddHouse { map: Arc<Layer>, id: Arc<str>, position: usize },
}

/// The text that a position needs in one scenario.
pub(super) struct Renumbering {
    pub spot: Spot,
    /// `None` if it has that text.
    pub text: Option<String>,
    pub target: Arc<str>,
    pub setting: Arc<str>,
}

/// The mends that have been made.
#[derive(Default)]
pub(super) struct Mended {
    /// Each is tried once, so that one that does not help cannot be asked for for ever.
    sections: FxHashSet<(Arc<Path>, Arc<str>)>,
    listings: FxHashSet<(Arc<Path>, Arc<str>)>,
    /// For each file, the IDs that its lines have come to name, each with those lines' labels.
    named: BTreeMap<FileId, BTreeMap<Arc<str>, BTreeSet<String>>>,
    renumbered: BTreeMap<FileId, Renumbered>,
}

/// The lines of one file that were renumbered, and the objects that they still mean.
#[derive(Default)]
struct Renumbered {
    lines: BTreeSet<String>,
    targets: BTreeSet<Arc<str>>,
}

impl Mended {
    fn add_name(&mut self, file: FileId, id: &Arc<str>, label: String) {
        self.named.entry(file).or_default().entry(id.clone()).or_default().insert(label);
    }

    /// Says of each file why it changes.
    pub fn explain(&self, edit: &mut Edit<'_>) {
        for (file, ids) in &self.named {
            for (id, lines) in ids {
                edit.explain(file, format!("Now names {id} in {}.", some_of(lines)));
            }
        }
        for (file, Renumbered { lines, targets }) in &self.renumbered {
            let (lines, targets) = (some_of(lines), some_of(targets));
            edit.explain(file, format!("Renumbers {lines}, to go on meaning {targets}."));
        }
    }

    /// A sentence for each file that has a position which is still wrong in some scenario.
    pub fn unsuited<'a>(&self, numbers: impl Iterator<Item = &'a Renumbering>) -> Vec<String> {
        let mut by_file = BTreeMap::<Arc<Path>, Vec<&Renumbering>>::new();
        for number in numbers.filter(|number| number.text.is_some()) {
            by_file.entry(number.spot.place().path).or_default().push(number);
        }
        let mut sentences = Vec::new();
        for (path, wrong) in by_file {
            let Renumbering { spot, target, setting, .. } = wrong[0];
            let lines: BTreeSet<String> = wrong.iter().map(|number| number.spot.label()).collect();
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
}

/// New texts for parts of one line.
struct LineRewrite {
    home: Arc<Layer>,
    place: Place,
    key: Option<String>,
    /// By where they start in the value: the length of the old text, and the new one.
    parts: BTreeMap<usize, (usize, String)>,
}

type Rewrites = BTreeMap<(Arc<Path>, LineNumber), LineRewrite>;

impl Edit<'_> {
    /// The file to which a layer's line is written: the one that holds it, if that is the mod's own.
    /// Otherwise the layer overrides it.
    fn home_of(&mut self, layer: &Arc<Layer>, path: &Path) -> Arc<Layer> {
        if *layer.path == *path {
            return layer.clone();
        }
        let open = self.before().game.slots().find(|open| *open.path == *path).cloned();
        let indexed = if open.is_none() && layer.id.is_map() {
            self.index().get(path).map(|file| file.files.map.clone())
        } else {
            None
        };
        open.or(indexed).filter(|home| !home.is_read_only).unwrap_or_else(|| layer.clone())
    }

    /// The first text for a spot stays. Gives the file that changes, unless that is never written.
    fn plan_rewrite(&mut self, rewrites: &mut Rewrites, spot: &Spot, text: &str) -> Option<FileId> {
        let SpotId { path, line, offset } = spot.id();
        let home = self.home_of(&spot.layer, &path);
        if home.is_read_only {
            return None;
        }
        let file = home.file.clone();
        let rewrite = rewrites.entry((path, line)).or_insert_with(|| LineRewrite {
            home,
            place: spot.place(),
            key: None,
            parts: BTreeMap::new(),
        });
        match offset {
            Some(start) => {
                _ = rewrite.parts.entry(start).or_insert((spot.text().len(), text.into()))
            }
            None => _ = rewrite.key.get_or_insert_with(|| text.into()),
        }
        Some(file)
    }

    fn write_lines(&mut self, rewrites: Rewrites) -> Result<(), Refusal> {
        for LineRewrite { home, place, key, parts } in rewrites.into_values() {
            let section = place.document.section_at(place.line).map_or("", |found| found.name());
            let Some(entry) = place.document.entry_at(place.line) else { continue };
            if !parts.is_empty() {
                let mut value = entry.value.to_owned();
                for (start, (length, text)) in parts.into_iter().rev() {
                    value.replace_range(start..start + length, &text);
                }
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
        let findings = cases.iter().filter_map(|case| case.findings.as_ref());
        let mends: Vec<&Mend> = findings.flat_map(|found| &found.mends).collect();
        if self.follow_names(&mends, mended)? {
            return Ok(true);
        }
        Ok(self.list_types(&mends, mended))
    }

    fn follow_names(&mut self, mends: &[&Mend], mended: &mut Mended) -> Result<bool, Refusal> {
        let mut rewrites = Rewrites::new();
        let mut has_mended = false;
        for mend in mends {
            match mend {
                Mend::Name { spot, id, caveat } => {
                    if let Some(file) = self.plan_rewrite(&mut rewrites, spot, id) {
                        self.caveats.extend(caveat.clone());
                        mended.add_name(file, id, spot.label());
                    } else {
                        self.warn_of_read_only(&spot.layer);
                    }
                }
                Mend::Erase { spot, instead } => {
                    has_mended |= self.erase_line(spot, instead.as_ref())
                }
                Mend::RenameSection { layer, old, new, keeps_old } => {
                    has_mended |= self.rename_section(layer, old, new, *keeps_old, mended)?;
                }
                Mend::Register { .. } | Mend::AddHouse { .. } => {}
            }
        }
        has_mended |= !rewrites.is_empty();
        self.write_lines(rewrites)?;
        Ok(has_mended)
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
        old: &Arc<str>,
        new: &Arc<str>,
        keeps_old: bool,
        mended: &mut Mended,
    ) -> Result<bool, Refusal> {
        let mut chain = vec![(&layer.path, &layer.source)];
        chain.extend(layer.bases().iter().map(|base| (&base.path, &base.document)));
        let mut has_mended = false;
        for (path, document) in chain {
            if document.written_section(old).is_none() || document.written_section(new).is_some() {
                continue;
            }
            let home = self.home_of(layer, path);
            if home.is_read_only {
                self.warn_of_read_only(&home);
            } else if home.path != *path {
                refuse!("[{old}] is defined in {}, a base file. Change it there.", file_name(path));
            } else if mended.sections.insert((path.clone(), old.clone())) {
                if keeps_old {
                    self.draft(&home).paste_section(new, document.section_lines(old));
                    let reason =
                        format!("Copies [{old}] to [{new}], since something else reads it too.");
                    self.explain(&home.file, reason);
                } else {
                    self.draft(&home).rename_section(old, new);
                    mended.add_name(home.file.clone(), new, "its header".into());
                }
                has_mended = true;
            }
        }
        Ok(has_mended)
    }

    fn list_types(&mut self, mends: &[&Mend], mended: &mut Mended) -> bool {
        // Weapons come before warheads, since listing one can bring back the other.
        let is_open = |mend: &&&Mend| match mend {
            Mend::Register { layer, id, .. } | Mend::AddHouse { map: layer, id, .. } => {
                !mended.listings.contains(&(layer.path.clone(), id.clone()))
            }
            _ => false,
        };
        let kind_of = |mend: &Mend| match mend {
            Mend::Register { kind, .. } => *kind,
            _ => Kind::Country,
        };
        let open: Vec<&Mend> = mends.iter().filter(is_open).copied().collect();
        let Some(first_kind) = open.iter().map(|mend| kind_of(mend)).min() else { return false };
        for mend in open.into_iter().filter(|mend| kind_of(mend) == first_kind) {
            let (Mend::Register { layer, id, .. } | Mend::AddHouse { map: layer, id, .. }) = mend
            else {
                continue;
            };
            if !mended.listings.insert((layer.path.clone(), id.clone())) {
                continue;
            }
            let (Some(registry), false) = (first_kind.registry(), layer.is_read_only) else {
                self.warn_of_read_only(layer);
                continue;
            };
            if let Mend::AddHouse { position, .. } = mend {
                let row_above = layer.source.entries(registry).take(*position).last();
                let key = self.free_key(layer, registry);
                self.draft(layer).set_below(registry, &key, id, row_above.map(|row| row.line));
                self.explain(
                    &layer.file,
                    format!("[Houses] gains {id}, since its rows count the countries in play."),
                );
            } else {
                self.register(layer, registry, id);
                self.explain(
                    &layer.file,
                    format!("Lists {id} in [{registry}], since it is still used."),
                );
            }
        }
        true
    }

    /// Gives each position the number that the first game to read it needs. False if none changes.
    pub(super) fn renumber(&mut self, cases: &[Case], mended: &mut Mended) -> bool {
        let findings = || cases.iter().filter_map(|case| case.findings.as_ref());
        let numbers = || findings().flat_map(|found| &found.numbers);
        if numbers().all(|number| number.text.is_none()) {
            return false;
        }
        let mut first_needs = FxHashMap::<SpotId, &Renumbering>::default();
        for number in numbers() {
            first_needs.entry(number.spot.id()).or_insert(number);
        }
        let mut rewrites = Rewrites::new();
        for Renumbering { spot, text, target, .. } in first_needs.into_values() {
            if let Some(text) = text
                && let Some(file) = self.plan_rewrite(&mut rewrites, spot, text)
            {
                let renumbered = mended.renumbered.entry(file).or_default();
                renumbered.lines.insert(spot.label());
                renumbered.targets.insert(target.clone());
            }
        }
        // A position is never a key, which alone can be refused.
        self.write_lines(rewrites).is_ok()
    }
}
