//! One file in the part that it plays.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::inherit::{Base, Inheritance, InheritanceFault};
use super::{LayerId, Loc, MapFacts, Place, file_name};
use crate::engine::Engine;
use crate::format::ini::{Damage, Document, LineNumber, MergedText, Section, SourceLine};
use crate::model::references::{Mentions, Reference, references_in};

/// What edits are addressed to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum FileId {
    /// A layer that keeps its identity when another file comes to supply it.
    Layer(LayerId),
    /// A map, open or not, or a file that the client merges into maps.
    Map(PathBuf),
    /// The INI file named after a map.
    MapIni(PathBuf),
}

/// What is read from a layer's text once, when it is first asked for.
#[derive(Debug, Default)]
struct Summary {
    mentions: OnceLock<Mentions>,
    facts: OnceLock<MapFacts>,
    damage: OnceLock<Option<String>>,
}

/// Where the lines of a map that has the lobby's files merged into it come from.
#[derive(Debug)]
struct Merge {
    parts: Vec<LayerId>,
    text: MergedText,
}

impl Merge {
    fn loc(&self, line: SourceLine) -> Loc {
        Loc { layer: self.parts[line.source], line: line.line }
    }
}

/// One file in the part that it plays.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The release that reads it.
    pub engine: &'static Engine,
    /// Its place in the order of reading.
    pub id: LayerId,
    /// What an edit to it is addressed to.
    pub file: FileId,
    /// Where the file is, or where an edit will put it.
    pub path: Arc<Path>,
    /// The file's name without its folder.
    pub name: String,
    /// Whether the file is there, or has been made by an edit.
    pub exists: bool,
    /// In an archive that is mounted after the game has looked for the expansion.
    pub is_mounted_late: bool,
    /// A map that no edit may touch: the base game's, or an archived one whose name is not known.
    pub is_read_only: bool,
    /// The text that the modder edits.
    pub source: Arc<Document>,
    /// The text that the engine reads: the source, or what the CnCNet client makes of it.
    pub document: Arc<Document>,
    inheritance: Option<Arc<Inheritance>>,
    merge: Option<Arc<Merge>>,
    references: Arc<OnceLock<Box<[Reference]>>>,
    summary: Arc<Summary>,
    is_shelved: bool,
}

impl Layer {
    /// A layer with a text, or whose file does not exist.
    pub fn new(
        engine: &'static Engine,
        id: LayerId,
        path: Arc<Path>,
        text: Option<Arc<Document>>,
    ) -> Layer {
        let file = match id {
            LayerId::Map | LayerId::Lobby(_) => FileId::Map(path.to_path_buf()),
            LayerId::MapIni => FileId::MapIni(path.to_path_buf()),
            _ => FileId::Layer(id),
        };
        let name = file_name(&path);
        let exists = text.is_some();
        let source = text.unwrap_or_default();
        Layer {
            engine,
            id,
            file,
            path,
            name,
            exists,
            is_mounted_late: false,
            is_read_only: false,
            document: source.clone(),
            source,
            inheritance: None,
            merge: None,
            references: Arc::default(),
            summary: Arc::default(),
            is_shelved: false,
        }
    }

    /// The layer as the client assembles it from its source and the files that it is based on.
    pub fn inheriting(mut self, bases: Vec<Base>, broken_chain: Option<InheritanceFault>) -> Layer {
        let own = Base { path: self.path.clone(), document: self.source.clone() };
        let inheritance = Inheritance::assemble(own, bases, broken_chain);
        self.document = inheritance.document.clone();
        self.references = Arc::default();
        self.summary = Arc::default();
        self.inheritance = Some(Arc::new(inheritance));
        self
    }

    /// The layer with another text of its own, over the same bases.
    pub fn with_source(&self, source: Arc<Document>) -> Layer {
        let layer = Layer {
            exists: true,
            is_mounted_late: false,
            document: source.clone(),
            source,
            references: Arc::default(),
            summary: Arc::default(),
            is_shelved: false,
            ..self.clone()
        };
        match &self.inheritance {
            Some(inheritance) => {
                layer.inheriting(inheritance.bases().to_vec(), inheritance.broken_chain())
            }
            None => layer,
        }
    }

    /// The map that the client makes of some layers, of which there is at least one. It is only for
    /// reading: each [`Loc`] that it gives is a line of one of those.
    pub(super) fn merged(parts: &[&Arc<Layer>]) -> Layer {
        let (document, text) = MergedText::merge(parts.iter().map(|part| &*part.document));
        let merge = Merge { parts: parts.iter().map(|part| part.id).collect(), text };
        let document = Some(Arc::new(document));
        let layer = Layer::new(parts[0].engine, LayerId::Map, parts[0].path.clone(), document);
        Layer { merge: Some(Arc::new(merge)), ..layer }
    }

    /// The same file for another release or in another part, in which other references may count.
    pub fn recast(&self, engine: &'static Engine, id: LayerId) -> Layer {
        Layer { engine, id, references: Arc::default(), summary: Arc::default(), ..self.clone() }
    }

    /// A sentence on why no edit may touch it, for one that [`Self::is_read_only`].
    pub fn why_read_only(&self) -> String {
        if self.id.is_lobby() {
            format!(
                "{} is in the base game, or has UTF-16 or CR-only text, and so is never written. \
                 Put a UTF-8 copy into the mod.",
                self.name
            )
        } else {
            format!(
                "The map {} is in an archive or in the base game, which are never written. \
                 Copy it into the mod, or open an archived one by its file name.",
                self.name
            )
        }
    }

    /// The layer as it is kept for each of hundreds of maps: its compressed text and its summary.
    /// Looking into it does no harm, but takes that saving back, so work on [`Self::unshelved`].
    pub fn shelved(self) -> Layer {
        self.mentions();
        self.facts();
        self.damage();
        if self.is_assembled() || !self.exists {
            return self;
        }
        Layer { is_shelved: true, ..self.with_same_text(self.source.compressed()) }
    }

    /// Whether it has to be unshelved before it is looked into.
    pub fn is_shelved(&self) -> bool {
        self.is_shelved
    }

    /// A layer to look into, whose memory is given back when it is dropped.
    pub fn unshelved(self: &Arc<Self>) -> Arc<Layer> {
        if !self.is_shelved {
            return self.clone();
        }
        Arc::new(self.with_same_text(Document::unindexed(self.source.peek().into_owned())))
    }

    fn with_same_text(&self, text: Document) -> Layer {
        let source = Arc::new(text);
        Layer {
            document: source.clone(),
            source,
            references: Arc::default(),
            is_shelved: false,
            ..self.clone()
        }
    }

    /// The layer over other texts of the same base files.
    pub(super) fn with_bases(&self, bases: Vec<Base>) -> Layer {
        let broken_chain = self.inheritance.as_ref().and_then(|known| known.broken_chain());
        self.clone().inheriting(bases, broken_chain)
    }

    /// `None` is no file.
    pub fn with_text(&self, text: Option<Arc<Document>>) -> Layer {
        match text {
            Some(text) => self.with_source(text),
            None => Layer::new(self.engine, self.id, self.path.clone(), None),
        }
    }

    /// A sentence if the file, or one that it is based on, cannot be read in full.
    pub fn damage(&self) -> Option<String> {
        self.summary.damage.get_or_init(|| self.find_damage()).clone()
    }

    fn find_damage(&self) -> Option<String> {
        let sentence = |path: &Path, damage: Damage| {
            let consequence = match damage {
                Damage::Utf16 | Damage::CarriageReturns => ", so the game reads nothing from it",
                Damage::NulBytes { .. } | Damage::ConflictMarker { .. } => "",
            };
            format!("{} {damage}{consequence}.", file_name(path))
        };
        if let Some(damage) = self.source.damage() {
            return Some(sentence(&self.path, damage));
        }
        for base in self.bases() {
            if let Some(damage) = base.document.damage() {
                return Some(sentence(&base.path, damage));
            }
        }
        let fault = self.inheritance_faults().iter().find(|fault| fault.kind.hides_text())?;
        Some(fault.message.clone())
    }

    /// Every reference in the text that the engine reads.
    pub fn references(&self) -> &[Reference] {
        self.references
            .get_or_init(|| references_in(self.engine, &self.document, self.id.spec().content))
    }

    /// What it may refer to, which is known even while it is shelved.
    pub fn mentions(&self) -> &Mentions {
        self.summary.mentions.get_or_init(|| Mentions::of(&self.document, self.references()))
    }

    /// What can be said of it as a map.
    pub fn facts(&self) -> &MapFacts {
        self.summary.facts.get_or_init(|| MapFacts::of(self))
    }

    /// Whether the engine reads another text than the modder edits.
    pub fn is_assembled(&self) -> bool {
        !Arc::ptr_eq(&self.source, &self.document)
    }

    /// The files that it is based on, the nearest first.
    pub fn bases(&self) -> &[Base] {
        self.inheritance.as_ref().map_or(&[], |inheritance| inheritance.bases())
    }

    /// Its own file, then those that it is based on.
    pub fn paths(&self) -> impl Iterator<Item = &Path> + Clone {
        [&*self.path].into_iter().chain(self.bases().iter().map(|base| &*base.path))
    }

    /// The lines that the client cannot follow.
    pub fn inheritance_faults(&self) -> &[InheritanceFault] {
        self.inheritance.as_ref().map_or(&[], |inheritance| &inheritance.faults)
    }

    /// A line of its `document`.
    pub fn loc(&self, line: LineNumber) -> Loc {
        if let Some(merge) = &self.merge
            && let Some(origin) = merge.text.origin(line)
        {
            return merge.loc(origin);
        }
        Loc { layer: self.id, line }
    }

    /// The header of one of its sections, in each file that has a part of that section.
    pub fn headers(&self, section: Section<'_>) -> SmallVec<[Loc; 2]> {
        let line = section.header_line();
        let Some(merge) = &self.merge else { return smallvec![self.loc(line)] };
        merge.text.headers(line).iter().map(|&own| merge.loc(own)).collect()
    }

    /// The line that takes another's place when the client merges their files.
    pub fn replacement(&self, loc: Loc) -> Option<Loc> {
        let merge = self.merge.as_ref()?;
        let source = merge.parts.iter().position(|&part| part == loc.layer)?;
        Some(merge.loc(merge.text.replacement(SourceLine { source, line: loc.line })?))
    }

    /// Where the modder finds a line of its `document`.
    pub fn place(&self, line: LineNumber) -> Place {
        let assembled = self.inheritance.as_ref().and_then(|inheritance| inheritance.place(line));
        assembled.unwrap_or_else(|| self.source_place(line))
    }

    /// A line of its `source`.
    fn source_place(&self, line: LineNumber) -> Place {
        Place { path: self.path.clone(), document: self.source.clone(), line, inherited_from: None }
    }
}
