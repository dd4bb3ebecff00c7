//! The CnCNet client's preprocessing: `BasedOn` lays a file over another, `BaseSection` fills a section's gaps.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Place;
use crate::format::ini::{Document, EntryState, LineNumber, trim_bytes};

pub const INI_SYSTEM: &str = "INISystem";
pub const BASED_ON: &str = "BasedOn";
pub const BASE_SECTION: &str = "BaseSection";
/// Each section that inherits repeats its base's lines, so a small file can stand for a vast one.
const MAX_INHERITED_BYTES: usize = 32 << 20;

#[derive(Clone, Debug)]
pub struct Base {
    pub path: Arc<Path>,
    pub document: Arc<Document>,
}

#[derive(Clone, Debug)]
pub struct InheritanceFault {
    pub place: Place,
    pub message: String,
    pub kind: FaultKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// `BasedOn` leads to no file that can be read.
    BrokenChain,
    /// `BaseSection` leads nowhere, or in a circle. The client goes on without it, and so do we.
    BrokenBaseSection,
    TooLarge,
}

impl FaultKind {
    /// Whether the client would see text that we have not.
    pub fn hides_text(self) -> bool {
        self != FaultKind::BrokenBaseSection
    }
}

#[derive(Clone, Copy, Debug)]
struct Origin {
    file: u16,
    line: LineNumber,
    is_inherited: bool,
}

#[derive(Debug)]
pub(super) struct Inheritance {
    /// The layer's own file, then its bases.
    files: Vec<Base>,
    /// One for each line of the assembled text.
    origins: Vec<Origin>,
    pub faults: Vec<InheritanceFault>,
}

struct Merged<'a> {
    name: &'a str,
    header: Origin,
    keys: Vec<(&'a str, Origin)>,
    positions: FxHashMap<&'a str, usize>,
}

impl<'a> Merged<'a> {
    fn origin(&self, key: &str) -> Option<Origin> {
        self.positions.get(key).map(|&position| self.keys[position].1)
    }

    /// A replaced key keeps its place.
    fn put(&mut self, key: &'a str, origin: Origin) {
        match *self.positions.entry(key).or_insert(self.keys.len()) {
            position if position < self.keys.len() => self.keys[position].1 = origin,
            _ => self.keys.push((key, origin)),
        }
    }
}

fn place(files: &[Base], origin: Origin) -> Place {
    let Base { path, document } = files[origin.file as usize].clone();
    let is_inherited = origin.is_inherited || origin.file > 0;
    let inherited_from = document
        .section_at(origin.line)
        .filter(|_| is_inherited)
        .map(|section| section.name().into());
    Place { path, document, line: origin.line, inherited_from }
}

fn merge_files(files: &[Base]) -> (Vec<Merged<'_>>, FxHashMap<&str, usize>) {
    let mut sections = Vec::<Merged>::new();
    let mut by_name = FxHashMap::default();
    for (file, base) in files.iter().enumerate().rev() {
        let origin = |line| Origin { file: file as u16, line, is_inherited: false };
        for section in base.document.sections() {
            let name = section.name();
            let header = origin(section.header_line());
            let position = *by_name.entry(name).or_insert(sections.len());
            if position == sections.len() {
                sections.push(Merged {
                    name,
                    header,
                    keys: Vec::new(),
                    positions: FxHashMap::default(),
                });
            }
            sections[position].header = header;
            for entry in section.written_entries() {
                sections[position].put(entry.key, origin(entry.line));
            }
        }
    }
    (sections, by_name)
}

fn fill_from_bases(
    files: &[Base],
    sections: &mut [Merged],
    by_name: &FxHashMap<&str, usize>,
) -> Vec<InheritanceFault> {
    let mut faults = Vec::new();
    let mut fault = |origin, message| {
        faults.push(InheritanceFault {
            place: place(files, origin),
            message,
            kind: FaultKind::BrokenBaseSection,
        });
    };
    let mut visited_by = vec![None; sections.len()];
    let mut inherited = 0;
    for start in 0..sections.len() {
        let (mut chain, mut current) = (Vec::new(), start);
        while visited_by[current].is_none() {
            visited_by[current] = Some(start);
            let Some(origin) = sections[current].origin(BASE_SECTION) else { break };
            let name = files[origin.file as usize]
                .document
                .entry_at(origin.line)
                .map_or("", |entry| entry.value);
            let section = sections[current].name;
            match by_name.get(name) {
                _ if name.is_empty() => {}
                None => fault(
                    origin,
                    format!(
                        "[{section}] is based on [{name}], which does not exist, so it inherits nothing."
                    ),
                ),
                Some(&base) => {
                    if visited_by[base] == Some(start) {
                        fault(
                            origin,
                            format!(
                                "[{section}] is based on [{name}], which leads back to it in a cycle."
                            ),
                        );
                    }
                    chain.push((current, base, origin));
                    current = base;
                }
            }
        }
        for (section, base, origin) in chain.into_iter().rev() {
            let lacking = sections[base]
                .keys
                .iter()
                .filter(|(key, _)| sections[section].origin(key).is_none());
            let lacking: Vec<_> = lacking.copied().collect();
            for (_, from) in &lacking {
                inherited += files[from.file as usize].document.raw_line(from.line).len() + 1;
            }
            if inherited > MAX_INHERITED_BYTES {
                let message = format!(
                    "{} is too large: its sections inherit more than the limit of {} MB.",
                    super::file_name(&files[0].path),
                    MAX_INHERITED_BYTES >> 20
                );
                let place = place(files, origin);
                return vec![InheritanceFault { place, message, kind: FaultKind::TooLarge }];
            }
            for (key, from) in lacking {
                sections[section].put(key, Origin { is_inherited: true, ..from });
            }
        }
    }
    faults
}

impl Inheritance {
    pub fn assemble(
        own: Base,
        bases: Vec<Base>,
        broken_chain: Option<InheritanceFault>,
    ) -> (Arc<Document>, Inheritance) {
        let source = own.document.clone();
        let mut entries = source.sections().flat_map(|section| section.written_entries());
        let is_rewritten = !bases.is_empty()
            || entries
                .any(|entry| entry.key == BASE_SECTION || entry.state == EntryState::Shadowed);
        let files: Vec<_> = [own].into_iter().chain(bases).collect();
        let mut faults = Vec::from_iter(broken_chain);
        let mut origins = Vec::new();
        let mut text = Vec::new();
        if !is_rewritten {
            drop(entries);
            return (source, Inheritance { files, origins, faults });
        }
        let (mut sections, by_name) = merge_files(&files);
        faults.extend(fill_from_bases(&files, &mut sections, &by_name));
        for origin in sections.iter().flat_map(|section| {
            [section.header].into_iter().chain(section.keys.iter().map(|key| key.1))
        }) {
            let document = &files[origin.file as usize].document;
            // Comments come along with the line below them, so that an export keeps them.
            let is_comment = |&line: &LineNumber| {
                let is_stray = document.stray_lines().binary_search(&line).is_ok()
                    && document.section_at(line).is_some();
                is_stray
                    || trim_bytes(document.raw_line(line))
                        .first()
                        .is_none_or(|&first| first == b';')
            };
            let first = (1..origin.line)
                .rev()
                .take_while(|line| !origin.is_inherited && is_comment(line))
                .last();
            for line in first.unwrap_or(origin.line)..=origin.line {
                text.extend_from_slice(document.raw_line(line));
                text.extend_from_slice(source.line_ending());
                origins.push(Origin { line, ..origin });
            }
        }
        (Arc::new(Document::parse(text)), Inheritance { files, origins, faults })
    }

    pub fn bases(&self) -> &[Base] {
        &self.files[1..]
    }

    pub fn broken_chain(&self) -> Option<InheritanceFault> {
        self.faults.iter().find(|fault| fault.kind == FaultKind::BrokenChain).cloned()
    }

    pub fn place(&self, line: LineNumber) -> Option<Place> {
        Some(place(&self.files, *self.origins.get(line.checked_sub(1)? as usize)?))
    }
}
