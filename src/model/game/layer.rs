//! One file's part in the stack, and positions in it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumIter, IntoEnumIterator};

use super::MapFacts;
use super::inherit::{Base, Inheritance, InheritanceFault};
use crate::format::ini::{Damage, Document, LineNumber};
use crate::model::references::{Content, Mentions, Reference, references_in};

/// Both the rules and the AI are read in this order.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumCount,
    EnumIter,
    Serialize,
    Deserialize,
)]
pub enum LayerId {
    Rules,
    Language,
    Firestorm,
    LanguageFs,
    Multiplayer,
    MultiplayerFs,
    Ai,
    AiFs,
    Map,
    /// The INI file named after a campaign map.
    MapIni,
    Art,
    ArtFs,
}

impl LayerId {
    pub fn all() -> impl DoubleEndedIterator<Item = LayerId> + Clone {
        LayerId::iter()
    }

    /// The file's usual name, its short tag, and its key in OPENTS.INI's `[Files]`.
    fn names(self) -> [&'static str; 3] {
        match self {
            LayerId::Rules => ["RULES.INI", "RULES", "Rules"],
            LayerId::Language => ["LANGRULE.INI", "LANG", "LanguageRules"],
            LayerId::Firestorm => ["FIRESTRM.INI", "FS", "RulesExpansion"],
            LayerId::LanguageFs => ["LANGFS.INI", "LANGFS", "LanguageRulesExpansion"],
            LayerId::Multiplayer => ["MPLAYER.INI", "MP", "MultiplayerRules"],
            LayerId::MultiplayerFs => ["MPLAYERFS.INI", "MPFS", "MultiplayerRulesExpansion"],
            LayerId::Ai => ["AI.INI", "AI", "AI"],
            LayerId::AiFs => ["AIFS.INI", "AIFS", "AIExpansion"],
            LayerId::Map => ["scenario.map", "MAP", ""],
            LayerId::MapIni => ["scenario.INI", "MAP INI", ""],
            LayerId::Art => ["ART.INI", "ART", "Art"],
            LayerId::ArtFs => ["ARTFS.INI", "ARTFS", "ArtExpansion"],
        }
    }

    pub fn usual_name(self) -> &'static str {
        self.names()[0]
    }

    pub fn tag(self) -> &'static str {
        self.names()[1]
    }

    pub fn config_key(self) -> &'static str {
        self.names()[2]
    }

    pub fn content(self) -> Content {
        match self {
            LayerId::Rules
            | LayerId::Language
            | LayerId::Firestorm
            | LayerId::LanguageFs
            | LayerId::Multiplayer
            | LayerId::MultiplayerFs
            | LayerId::MapIni => Content::Rules,
            LayerId::Ai | LayerId::AiFs => Content::Ai,
            LayerId::Map => Content::Map,
            LayerId::Art | LayerId::ArtFs => Content::Art,
        }
    }

    pub fn is_map(self) -> bool {
        matches!(self, LayerId::Map | LayerId::MapIni)
    }

    /// Whether the game reads the file only once, when it starts.
    pub fn needs_restart(self) -> bool {
        use LayerId::{Ai, AiFs, Firestorm, Multiplayer, MultiplayerFs, Rules};
        matches!(self, Rules | Firestorm | Multiplayer | MultiplayerFs | Ai | AiFs)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LayerSet(u16);

impl LayerSet {
    pub const ALL: LayerSet = LayerSet(u16::MAX);
    pub const AI: LayerSet = LayerSet::of(&[LayerId::Ai, LayerId::AiFs, LayerId::Map]);
    pub const ART: LayerSet = LayerSet::of(&[LayerId::Art, LayerId::ArtFs]);
    pub const RULES: LayerSet =
        LayerSet(!(LayerSet::of(&[LayerId::Ai, LayerId::AiFs]).0 | LayerSet::ART.0));
    pub const MAP: LayerSet = LayerSet::of(&[LayerId::Map, LayerId::MapIni]);
    /// The rules that every game reads.
    pub const UNCONDITIONAL: LayerSet =
        LayerSet::of(&[LayerId::Rules, LayerId::Language, LayerId::LanguageFs]);

    pub const fn of(layers: &[LayerId]) -> LayerSet {
        match layers {
            [] => LayerSet(0),
            [first, rest @ ..] => LayerSet(1 << *first as u16 | LayerSet::of(rest).0),
        }
    }

    pub fn before(layer: LayerId) -> LayerSet {
        LayerSet((1 << layer as u16) - 1)
    }

    pub fn through(layer: LayerId) -> LayerSet {
        LayerSet((2 << layer as u16) - 1)
    }

    pub fn contains(self, layer: LayerId) -> bool {
        self.0 & 1 << layer as u16 != 0
    }

    pub fn insert(&mut self, layer: LayerId) {
        self.0 |= 1 << layer as u16;
    }

    pub fn without(self, other: LayerSet) -> LayerSet {
        LayerSet(self.0 & !other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = LayerId> + Clone {
        LayerId::all().filter(move |&layer| self.contains(layer))
    }
}

impl std::ops::BitAnd for LayerSet {
    type Output = LayerSet;
    fn bitand(self, other: LayerSet) -> LayerSet {
        LayerSet(self.0 & other.0)
    }
}

impl FromIterator<LayerId> for LayerSet {
    fn from_iter<T: IntoIterator<Item = LayerId>>(layers: T) -> Self {
        LayerSet(layers.into_iter().fold(0, |set, layer| set | 1 << layer as u16))
    }
}

/// A line of a layer as the engine reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Loc {
    pub layer: LayerId,
    pub line: LineNumber,
}

/// A line of a file that the modder can open.
#[derive(Clone, Debug)]
pub struct Place {
    pub path: Arc<Path>,
    pub document: Arc<Document>,
    pub line: LineNumber,
    /// The section that the line stands in, if it reaches its layer by inheritance.
    pub inherited_from: Option<String>,
}

impl Place {
    pub fn file(&self) -> String {
        file_name(&self.path)
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file(), self.line)?;
        self.inherited_from.iter().try_for_each(|section| write!(f, ", inherited from [{section}]"))
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// What edits are addressed to. A global layer keeps its identity when another file comes to supply it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum FileId {
    Layer(LayerId),
    Map(PathBuf),
    MapIni(PathBuf),
}

/// What is read from a layer's text once, when it is first asked for.
#[derive(Debug, Default)]
struct Summary {
    mentions: OnceLock<Mentions>,
    facts: OnceLock<MapFacts>,
    damage: OnceLock<Option<String>>,
}

/// One file in the part that it plays.
#[derive(Clone, Debug)]
pub struct Layer {
    pub id: LayerId,
    pub file: FileId,
    /// Where the file is, or where an edit will put it.
    pub path: Arc<Path>,
    pub name: String,
    pub exists: bool,
    /// In an archive that is mounted after the game has looked for the expansion.
    pub is_mounted_late: bool,
    /// A map in an archive, whose name is not known, so that no loose copy could stand in for it.
    pub is_read_only: bool,
    /// The text that the modder edits.
    pub source: Arc<Document>,
    /// The text that the engine reads: the source, or what the CnCNet client makes of it.
    pub document: Arc<Document>,
    inheritance: Option<Arc<Inheritance>>,
    references: Arc<OnceLock<Box<[Reference]>>>,
    summary: Arc<Summary>,
    is_shelved: bool,
}

impl Layer {
    pub fn new(id: LayerId, path: Arc<Path>, text: Option<Arc<Document>>) -> Layer {
        let file = match id {
            LayerId::Map => FileId::Map(path.to_path_buf()),
            LayerId::MapIni => FileId::MapIni(path.to_path_buf()),
            _ => FileId::Layer(id),
        };
        let name = file_name(&path);
        let exists = text.is_some();
        let source = text.unwrap_or_default();
        Layer {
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
            references: Arc::default(),
            summary: Arc::default(),
            is_shelved: false,
        }
    }

    /// The layer as the client assembles it from its source and the chain of files that it is based on.
    pub fn inheriting(mut self, bases: Vec<Base>, broken_chain: Option<InheritanceFault>) -> Layer {
        let own = Base { path: self.path.clone(), document: self.source.clone() };
        let (document, inheritance) = Inheritance::assemble(own, bases, broken_chain);
        self.document = document;
        self.references = Arc::default();
        self.summary = Arc::default();
        self.inheritance = Some(Arc::new(inheritance));
        self
    }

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
        text.map_or_else(
            || Layer::new(self.id, self.path.clone(), None),
            |text| self.with_source(text),
        )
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
        self.references.get_or_init(|| references_in(&self.document, self.id.content()))
    }

    pub fn mentions(&self) -> &Mentions {
        self.summary.mentions.get_or_init(|| Mentions::of(&self.document, self.references()))
    }

    /// What can be said of it as a map.
    pub fn facts(&self) -> &MapFacts {
        self.summary.facts.get_or_init(|| MapFacts::of(self))
    }

    pub fn is_assembled(&self) -> bool {
        !Arc::ptr_eq(&self.source, &self.document)
    }

    pub fn bases(&self) -> &[Base] {
        self.inheritance.as_ref().map_or(&[], |inheritance| inheritance.bases())
    }

    /// Its own file, then those that it is based on.
    pub fn paths(&self) -> impl Iterator<Item = &Path> + Clone {
        [&*self.path].into_iter().chain(self.bases().iter().map(|base| &*base.path))
    }

    pub fn inheritance_faults(&self) -> &[InheritanceFault] {
        self.inheritance.as_ref().map_or(&[], |inheritance| &inheritance.faults)
    }

    pub fn loc(&self, line: LineNumber) -> Loc {
        Loc { layer: self.id, line }
    }

    pub fn place(&self, line: LineNumber) -> Place {
        self.inheritance
            .as_ref()
            .and_then(|inheritance| inheritance.place(line))
            .unwrap_or_else(|| self.source_place(line))
    }

    pub fn source_place(&self, line: LineNumber) -> Place {
        Place { path: self.path.clone(), document: self.source.clone(), line, inherited_from: None }
    }
}
