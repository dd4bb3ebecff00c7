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

use crate::engine::MediaKind;
use crate::engine::{Among, Engine, ObjectKind, Packed, is_map_data};
use crate::format::ini::{Document, LineNumber, value};

/// What the engine reads a file for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Types and global sections.
    Rules,
    /// The computer player's data.
    Ai,
    /// Rules, AI and the map's own rows.
    Map,
    /// Pictures, animations and the list of movies.
    Art,
    /// The list of sounds.
    Sounds,
    /// The list of music tracks.
    Music,
}

impl Content {
    /// Whether the rules are read from such a file.
    pub const fn has_rules(self) -> bool {
        match self {
            Content::Rules | Content::Map => true,
            Content::Ai | Content::Art | Content::Sounds | Content::Music => false,
        }
    }

    /// Whether the computer player's data is read from such a file.
    pub const fn has_ai(self) -> bool {
        match self {
            Content::Ai | Content::Map => true,
            Content::Rules | Content::Art | Content::Sounds | Content::Music => false,
        }
    }

    /// Whether art is read from such a file.
    pub(super) const fn has_art(self) -> bool {
        match self {
            Content::Art => true,
            Content::Rules | Content::Ai | Content::Map | Content::Sounds | Content::Music => false,
        }
    }

    /// The kind of media that such a file lists.
    pub const fn media(self) -> Option<MediaKind> {
        match self {
            Content::Art => Some(MediaKind::Movie),
            Content::Sounds => Some(MediaKind::Sound),
            Content::Music => Some(MediaKind::Theme),
            Content::Rules | Content::Ai | Content::Map => None,
        }
    }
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
    /// The value of a rules key.
    RulesKey,
    /// A line of `[Sides]`.
    SideList,
    /// The value of an art key.
    ArtKey,
    /// The value of a team's key.
    TeamKey,
    /// A line of a task force.
    Member,
    /// The argument of a script's line.
    ScriptLine,
    /// A field of an AI trigger.
    AiTrigger,
    /// A map's switch for an AI trigger. It does no harm if the trigger is gone.
    Switch,
    /// The parameter of a map trigger's action.
    Action,
    /// The type that a lobby's file swaps for another. The rule is about that type and no other.
    SwappedType,
    /// Any other row of a map.
    MapRow,
}

/// How the text names its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The object with this ID, in any letter case.
    Id,
    /// The first object with this ID or name.
    IdOrName,
    /// The object at this place in its list.
    Position(Counting),
}

/// How a position is written as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// The first object is 0.
    FromZero,
    /// The first object is 1.
    FromOne,
    /// In the low half, with a choice among several buildings in the high half.
    WithSelector,
    /// In at most two characters; a longer text is an ID.
    Short,
}

/// One name or number that stands for an object. It is small, since every map keeps its own.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    /// The line that it stands on.
    pub line: LineNumber,
    /// What kind of line that is.
    pub site: Site,
    /// Where it is looked up.
    pub among: Among,
    /// How it is looked up.
    pub form: Form,
    start: u32,
    length: u8,
}

impl Reference {
    /// Its place in the text of its document.
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }

    /// As it is written.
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
            Counting::WithSelector => Packed::of(number).position,
        };
        Some((kind, position))
    }
}

/// Gathers the references of one document.
struct Reader<'a> {
    engine: &'a Engine,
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

/// Every reference of a document, in the order of its text.
pub fn references_in(engine: &Engine, document: &Document, content: Content) -> Box<[Reference]> {
    let mut reader = Reader { engine, document, found: Vec::new() };
    for section in document.sections() {
        if let Some(kind) = content.media() {
            if section.name() == kind.registry() {
                reader.read_registry(section, Among::media(kind));
            } else if content.has_art() {
                reader.read_art_section(section);
            }
            continue;
        }
        if content == Content::Map && is_map_data(section.name()) {
            continue;
        }
        reader.read_header(section);
        if content.has_rules() {
            reader.read_rules_section(section);
        }
        if content.has_ai() {
            reader.read_ai_section(section);
        }
        if content == Content::Map {
            reader.read_house(section);
        }
    }
    if content.has_ai() {
        reader.read_slots();
    }
    if content == Content::Map {
        reader.read_map_rows();
    }
    reader.found.sort_by_key(|reference| reference.start);
    reader.found.into()
}
