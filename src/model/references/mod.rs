//! The one list of references: which line of a file names what, by ID, name or position.
//!
//! It is read from the text and the engine's tables alone. What a reference finds depends on the
//! scenario, and is for an analysis to say.

mod ai;
mod map;
mod mentions;
mod rules;

use std::ops::Range;

pub use mentions::{Mentions, Word};

use crate::engine::{Among, Argument, ObjectKind, is_map_data};
use crate::format::ini::{Document, LineNumber, value};

/// What the engine reads a file for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Rules,
    Ai,
    /// Rules, AI and the map's own rows.
    Map,
    Art,
}

/// The part of a file that a reference stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// A line of a registry, which brings the object into being.
    Listing,
    /// A section's header.
    Header,
    /// `BaseSection`, or an engine extension's equivalent.
    Inheritance,
    RulesKey,
    /// A line of `[Sides]`.
    SideList,
    ArtKey,
    TeamKey,
    Member,
    ScriptLine,
    AiTrigger,
    /// A map's switch for an AI trigger. It does no harm if the trigger is gone.
    Switch,
    Action,
    /// The type that a lobby's file swaps for another. The rule is about that type and no other.
    SwappedType,
    /// Any other row of a map.
    MapRow,
}

/// How the text names its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Id,
    /// The first object with this ID or name.
    IdOrName,
    Position(Counting),
}

/// How a position is written as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    FromZero,
    FromOne,
    /// In the low half, with a choice among several buildings in the high half.
    WithSelector,
    /// In at most two characters; a longer text is an ID.
    Short,
}

/// One name or number that stands for an object. It is small, since every map keeps its own.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub line: LineNumber,
    pub site: Site,
    pub among: Among,
    pub form: Form,
    start: u32,
    length: u8,
}

impl Reference {
    /// Its place in the text of its document.
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }

    pub fn text<'a>(&self, document: &'a Document) -> &'a str {
        &document.text()[self.span()]
    }

    /// The list and the position in it, if it goes by position.
    pub fn position(&self, document: &Document) -> Option<(ObjectKind, usize)> {
        let (Form::Position(counting), Among::One(kind)) = (self.form, self.among) else {
            return None;
        };
        let number = value::decimal(self.text(document));
        let position = match counting {
            Counting::FromZero | Counting::Short => usize::try_from(number).ok()?,
            Counting::FromOne => usize::try_from(number).ok()?.checked_sub(1)?,
            Counting::WithSelector => Argument::unpack(number).0,
        };
        Some((kind, position))
    }
}

/// Gathers the references of one document.
struct Reader<'a> {
    document: &'a Document,
    found: Vec<Reference>,
}

impl Reader<'_> {
    /// `text` is a slice of the document. What names nothing, or is too long to, is left out.
    fn add(&mut self, line: LineNumber, text: &str, site: Site, among: Among, form: Form) {
        let Ok(length) = u8::try_from(text.len()) else { return };
        if length == 0 || value::is_none(text) {
            return;
        }
        let start = self.document.offset_of(text) as u32;
        self.found.push(Reference { line, site, among, form, start, length });
    }
}

/// In the order of the text.
pub fn references_in(document: &Document, content: Content) -> Box<[Reference]> {
    let mut reader = Reader { document, found: Vec::new() };
    let has_rules = matches!(content, Content::Rules | Content::Map);
    let has_ai = matches!(content, Content::Ai | Content::Map);
    for section in document.sections() {
        if content == Content::Art {
            reader.read_art_section(section);
            continue;
        }
        if content == Content::Map && is_map_data(section.name()) {
            continue;
        }
        reader.read_header(section);
        if has_rules {
            reader.read_rules_section(section);
        }
        if has_ai {
            reader.read_ai_section(section);
        }
        if content == Content::Map {
            reader.read_house(section);
        }
    }
    if has_ai {
        reader.read_slots();
    }
    if content == Content::Map {
        reader.read_map_rows();
    }
    reader.found.sort_by_key(|reference| reference.start);
    reader.found.into()
}
