//! The CnCNet client's preprocessing: `BasedOn` lays a file over another, and `BaseSection` fills
//! the gaps in a section.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Place, file_name};
use crate::format::ini::{Document, EntryState, LineNumber, trim_bytes};

/// The section that has [`BASED_ON`].
pub const INI_SYSTEM: &str = "INISystem";
/// The key that names the file below this one.
pub const BASED_ON: &str = "BasedOn";
/// The key that names the section from which another inherits.
pub const BASE_SECTION: &str = "BaseSection";
/// Each section that inherits repeats its base's lines, so a small file can stand for a vast one.
const MAX_INHERITED_BYTES: usize = 32 << 20;

/// A file that another is `BasedOn`.
#[derive(Clone, Debug)]
pub struct Base {
    /// Where it is.
    pub path: Arc<Path>,
    /// Its own text.
    pub document: Arc<Document>,
}

/// A line that the client cannot follow.
#[derive(Clone, Debug)]
pub struct InheritanceFault {
    /// The line.
    pub place: Place,
    /// A sentence for the user.
    pub message: String,
    /// What is wrong with it.
    pub kind: FaultKind,
}

/// What an [`InheritanceFault`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// `BasedOn` leads to no file that can be read.
    BrokenChain,
    /// `BaseSection` leads nowhere, or in a circle. The client goes on without it, and so do we.
    BrokenBaseSection,
    /// The sections inherit more than we take.
    TooLarge,
}

impl FaultKind {
    /// Whether the client would see text that we have not.
    pub fn hides_text(self) -> bool {
        self != FaultKind::BrokenBaseSection
    }
}

/// Where a line of the assembled text comes from.
#[derive(Clone, Copy, Debug)]
struct LineOrigin {
    /// A position among the layer's own file and its bases.
    file: u16,
    line: LineNumber,
    /// Whether it comes through `BaseSection`.
    is_inherited: bool,
}

impl LineOrigin {
    fn file(self, files: &[Base]) -> &Base {
        &files[usize::from(self.file)]
    }

    fn place(self, files: &[Base]) -> Place {
        let Base { path, document } = self.file(files).clone();
        let mut inherited_from = None;
        if self.is_inherited || self.file > 0 {
            inherited_from = document.section_at(self.line).map(|section| section.name().into());
        }
        Place { path, document, line: self.line, inherited_from }
    }
}

#[derive(Clone, Copy)]
struct MergedKey<'a> {
    name: &'a str,
    origin: LineOrigin,
}

/// One section, gathered from all files.
struct MergedSection<'a> {
    name: &'a str,
    header: LineOrigin,
    keys: Vec<MergedKey<'a>>,
    positions: FxHashMap<&'a str, usize>,
}

impl<'a> MergedSection<'a> {
    fn origin(&self, key: &str) -> Option<LineOrigin> {
        self.positions.get(key).map(|&position| self.keys[position].origin)
    }

    /// A replaced key keeps its place.
    fn put(&mut self, name: &'a str, origin: LineOrigin) {
        let position = *self.positions.entry(name).or_insert(self.keys.len());
        match self.keys.get_mut(position) {
            Some(key) => key.origin = origin,
            None => self.keys.push(MergedKey { name, origin }),
        }
    }
}

/// One `BaseSection` line, with both sections as positions.
struct BaseLink {
    heir: usize,
    base: usize,
    origin: LineOrigin,
}

/// A layer's files on their way to becoming one text.
struct Assembly<'a> {
    files: &'a [Base],
    sections: Vec<MergedSection<'a>>,
    by_name: FxHashMap<&'a str, usize>,
    faults: Vec<InheritanceFault>,
}

impl<'a> Assembly<'a> {
    /// Lays each file over the one that it is based on.
    fn merge(files: &'a [Base]) -> Assembly<'a> {
        let mut sections = Vec::<MergedSection<'a>>::new();
        let mut by_name = FxHashMap::default();
        for (file, base) in files.iter().enumerate().rev() {
            let origin = |line| LineOrigin { file: file as u16, line, is_inherited: false };
            for section in base.document.sections() {
                let name = section.name();
                let header = origin(section.header_line());
                let position = *by_name.entry(name).or_insert(sections.len());
                if position == sections.len() {
                    let positions = FxHashMap::default();
                    sections.push(MergedSection { name, header, keys: Vec::new(), positions });
                }
                sections[position].header = header;
                for entry in section.written_entries() {
                    sections[position].put(entry.key, origin(entry.line));
                }
            }
        }
        Assembly { files, sections, by_name, faults: Vec::new() }
    }

    fn add_fault(&mut self, origin: LineOrigin, kind: FaultKind, message: String) {
        self.faults.push(InheritanceFault { place: origin.place(self.files), message, kind });
    }

    /// Gives each section the keys that only its `BaseSection` has.
    fn fill_from_base_sections(&mut self) {
        let mut visited_from = vec![None; self.sections.len()];
        let mut inherited_bytes = 0;
        for start in 0..self.sections.len() {
            // The farthest base first, so that each is complete when it is inherited from.
            for link in self.follow_bases(start, &mut visited_from).into_iter().rev() {
                let lacking = self.lacking_keys(&link);
                for key in &lacking {
                    let document = &key.origin.file(self.files).document;
                    inherited_bytes += document.raw_line(key.origin.line).len() + 1;
                }
                if inherited_bytes > MAX_INHERITED_BYTES {
                    self.give_up_at(link.origin);
                    return;
                }
                for key in lacking {
                    let origin = LineOrigin { is_inherited: true, ..key.origin };
                    self.sections[link.heir].put(key.name, origin);
                }
            }
        }
    }

    /// The chain of `BaseSection` lines from one section on, as far as none has been followed yet.
    fn follow_bases(&mut self, start: usize, visited_from: &mut [Option<usize>]) -> Vec<BaseLink> {
        let mut chain = Vec::new();
        let mut heir = start;
        while visited_from[heir].is_none() {
            visited_from[heir] = Some(start);
            let section = self.sections[heir].name;
            let Some(origin) = self.sections[heir].origin(BASE_SECTION) else { break };
            let entry = origin.file(self.files).document.entry_at(origin.line);
            let name = entry.map_or("", |entry| entry.value);
            if name.is_empty() {
                break;
            }
            let Some(&base) = self.by_name.get(name) else {
                let message = format!(
                    "[{section}] is based on [{name}], which does not exist, so it inherits nothing."
                );
                self.add_fault(origin, FaultKind::BrokenBaseSection, message);
                break;
            };
            if visited_from[base] == Some(start) {
                let message =
                    format!("[{section}] is based on [{name}], which leads back to it in a cycle.");
                self.add_fault(origin, FaultKind::BrokenBaseSection, message);
            }
            chain.push(BaseLink { heir, base, origin });
            heir = base;
        }
        chain
    }

    fn lacking_keys(&self, link: &BaseLink) -> Vec<MergedKey<'a>> {
        let heir = &self.sections[link.heir];
        let offered = self.sections[link.base].keys.iter();
        offered.filter(|key| heir.origin(key.name).is_none()).copied().collect()
    }

    fn give_up_at(&mut self, origin: LineOrigin) {
        let message = format!(
            "{} is too large: its sections inherit more than the limit of {} MB.",
            file_name(&self.files[0].path),
            MAX_INHERITED_BYTES >> 20
        );
        self.faults.clear();
        self.add_fault(origin, FaultKind::TooLarge, message);
    }

    /// The lines of the assembled text, in order.
    fn lines(&self) -> Vec<LineOrigin> {
        let mut lines = Vec::new();
        for section in &self.sections {
            self.add_with_comments(section.header, &mut lines);
            for key in &section.keys {
                self.add_with_comments(key.origin, &mut lines);
            }
        }
        lines
    }

    /// Comments come along with the line below them, so that an export keeps them.
    fn add_with_comments(&self, origin: LineOrigin, lines: &mut Vec<LineOrigin>) {
        let document = &origin.file(self.files).document;
        let mut first = origin.line;
        while !origin.is_inherited && first > 1 && is_comment(document, first - 1) {
            first -= 1;
        }
        for line in first..=origin.line {
            lines.push(LineOrigin { line, ..origin });
        }
    }
}

/// Blank lines count, and so does text within a section that the engine skips.
fn is_comment(document: &Document, line: LineNumber) -> bool {
    let is_stray =
        document.stray_lines().binary_search(&line).is_ok() && document.section_at(line).is_some();
    is_stray || trim_bytes(document.raw_line(line)).first().is_none_or(|&first| first == b';')
}

/// Whether the client's copy of a file without bases would mean anything else than the file.
fn is_changed_by_client(document: &Document) -> bool {
    let mut entries = document.sections().flat_map(|section| section.written_entries());
    entries.any(|entry| entry.key == BASE_SECTION || entry.state == EntryState::Shadowed)
}

/// What the client makes of a file and its bases.
#[derive(Debug)]
pub(super) struct Inheritance {
    /// The layer's own file, then its bases.
    files: Vec<Base>,
    /// The assembled text, or the file's own where the client changes nothing.
    pub document: Arc<Document>,
    /// One for each line of an assembled text.
    origins: Vec<LineOrigin>,
    pub faults: Vec<InheritanceFault>,
}

impl Inheritance {
    pub(super) fn assemble(
        own: Base,
        bases: Vec<Base>,
        broken_chain: Option<InheritanceFault>,
    ) -> Inheritance {
        let source = own.document.clone();
        let mut files = vec![own];
        files.extend(bases);
        let mut faults = Vec::new();
        if let Some(fault) = broken_chain {
            faults.push(fault);
        }
        if files.len() == 1 && !is_changed_by_client(&source) {
            return Inheritance { files, document: source, origins: Vec::new(), faults };
        }

        let mut assembly = Assembly::merge(&files);
        assembly.fill_from_base_sections();
        let origins = assembly.lines();
        faults.extend(assembly.faults);
        let mut text = Vec::new();
        for origin in &origins {
            text.extend_from_slice(origin.file(&files).document.raw_line(origin.line));
            text.extend_from_slice(source.line_ending());
        }
        Inheritance { files, document: Arc::new(Document::parse(text)), origins, faults }
    }

    pub(super) fn bases(&self) -> &[Base] {
        &self.files[1..]
    }

    pub(super) fn broken_chain(&self) -> Option<InheritanceFault> {
        self.faults.iter().find(|fault| fault.kind == FaultKind::BrokenChain).cloned()
    }

    /// Where a line of the assembled text comes from.
    pub(super) fn place(&self, line: LineNumber) -> Option<Place> {
        let origin = self.origins.get(line.checked_sub(1)? as usize)?;
        Some(origin.place(&self.files))
    }
}
