//! A game as text: its layers at one moment, and the scenario that decides which of them are read.
//!
//! A `Game` is an immutable snapshot that is cheap to clone. It touches no disk.

mod index;
mod inherit;
mod layer;
mod map;
mod scenario;

use std::path::Path;
use std::sync::Arc;

pub use index::{
    EditedLayers, EditedMaps, FileRole, IndexVersion, IndexedFile, MapSource, ModIndex, NoMaps,
    UnreadableMap,
};
pub use inherit::{BASE_SECTION, BASED_ON, Base, FaultKind, INI_SYSTEM, InheritanceFault};
pub use layer::{FileId, Layer, LayerId, LayerSet, Loc, Place, file_name};
pub use map::{MapFacts, MapFiles, Seed, is_map_name};
pub use scenario::{Mode, Scenario, ScenarioChoice, Skipped};
use strum::EnumCount;

use crate::format::ini::{Document, Entry};

#[derive(Clone, Debug, Default)]
pub struct Game {
    layers: [Option<Arc<Layer>>; LayerId::COUNT],
    pub notices: Arc<[Notice]>,
}

/// Something wrong with the folder, rather than with a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub kind: NoticeKind,
    pub path: Arc<Path>,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NoticeKind {
    BrokenArchive(ArchiveLoss),
    SeveralRulesFiles,
    BrokenSettings,
    /// A file such as `rules.ini.txt`, with the layer that it was meant to be and its bytes.
    Misnamed(LayerId, Vec<u8>),
}

impl NoticeKind {
    /// Whether a layer may come from somewhere that we could not look.
    pub fn hides_files(&self) -> bool {
        matches!(self, NoticeKind::BrokenSettings | NoticeKind::BrokenArchive(ArchiveLoss::Rules))
    }
}

/// The worst that the unreadable part of an archive may hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArchiveLoss {
    Rules,
    Maps,
    /// Movies, music and sounds name nothing.
    Media,
}

impl Game {
    /// A game of the given texts under their usual file names, with every other layer missing.
    pub fn from_texts(texts: &[(LayerId, &str)]) -> Game {
        let has_map = texts.iter().any(|(id, _)| *id == LayerId::Map);
        let ids = LayerId::all().filter(|id| has_map || !id.is_map());
        let to_layer = |id: LayerId| {
            let text = texts
                .iter()
                .find(|(other, _)| *other == id)
                .map(|(_, text)| Arc::new(Document::parse(*text)));
            Layer::new(id, Path::new(id.usual_name()).into(), text)
        };
        ids.map(to_layer).fold(Game::default(), Game::with)
    }

    pub fn with(mut self, layer: impl Into<Arc<Layer>>) -> Game {
        let layer = layer.into();
        let slot = layer.id as usize;
        self.layers[slot] = Some(layer);
        self
    }

    pub fn with_map(mut self, map: Option<&MapFiles>) -> Game {
        self.layers[LayerId::Map as usize] = map.map(|files| files.map.clone());
        self.layers[LayerId::MapIni as usize] = map.map(|files| files.companion.clone());
        self
    }

    pub fn map_files(&self) -> Option<MapFiles> {
        Some(MapFiles {
            map: self.slot(LayerId::Map)?.clone(),
            companion: self.slot(LayerId::MapIni)?.clone(),
        })
    }

    /// A layer, whether or not its file exists yet. Only the map's two can be missing altogether.
    pub fn slot(&self, id: LayerId) -> Option<&Arc<Layer>> {
        self.layers[id as usize].as_ref()
    }

    pub fn layer(&self, id: LayerId) -> Option<&Arc<Layer>> {
        self.slot(id).filter(|layer| layer.exists)
    }

    pub fn slots(&self) -> impl Iterator<Item = &Arc<Layer>> + Clone {
        self.layers.iter().flatten()
    }

    /// The existing layers among `set`, in reading order.
    pub fn layers(&self, set: LayerSet) -> impl DoubleEndedIterator<Item = &Arc<Layer>> + Clone {
        self.layers.iter().flatten().filter(move |layer| layer.exists && set.contains(layer.id))
    }

    pub fn map(&self) -> Option<&Document> {
        self.layer(LayerId::Map).map(|layer| &*layer.document)
    }

    pub fn is_open_map(&self, path: &Path) -> bool {
        self.slot(LayerId::Map).is_some_and(|open| *open.path == *path)
    }

    /// Whether a layer's file is the one that this game has in that layer's place.
    pub fn is_open(&self, layer: &Layer) -> bool {
        self.slot(layer.id).is_some_and(|open| open.file == layer.file)
    }

    pub fn name(&self, id: LayerId) -> &str {
        self.slot(id).map_or(id.usual_name(), |layer| &layer.name)
    }

    pub fn has_rules(&self) -> bool {
        self.layer(LayerId::Rules).is_some_and(|layer| layer.document.has_header())
    }

    /// AI files that stand alone are taken at their word.
    pub fn has_firestorm(&self) -> bool {
        self.layer(LayerId::Firestorm).is_some_and(|layer| !layer.is_mounted_late)
            || self.layer(LayerId::Rules).is_none() && self.layer(LayerId::AiFs).is_some()
    }

    /// A message if the files are those of Red Alert 2 or Yuri's Revenge, whose lists look deceptively like ours.
    pub fn other_game(&self) -> Option<(LayerId, String)> {
        let has = |layer, section| {
            self.layer(layer).is_some_and(|layer| layer.document.section(section).is_some())
        };
        let has_their_teams = |ai: &Arc<Layer>| {
            ai.document.sections().take(2000).any(|team| team.get("MindControlDecision").is_some())
        };
        let layer = match self.has_rules() {
            true => (has(LayerId::Rules, "Countries") && !has(LayerId::Rules, "Houses"))
                .then_some(LayerId::Rules),
            false => self.layer(LayerId::Ai).is_some_and(has_their_teams).then_some(LayerId::Ai),
        }?;
        Some((
            layer,
            format!(
                "{} is from Red Alert 2 or Yuri's Revenge. Rulestack knows only Tiberian Sun and OpenTS.",
                self.name(layer)
            ),
        ))
    }

    /// Why what was read may not be what the game will read, if so. Nothing is written then.
    pub fn blind_spot(&self) -> Option<String> {
        if let Some(notice) = self.notices.iter().find(|notice| notice.kind.hides_files()) {
            return Some(notice.message.clone());
        }
        let mut scenarios = self.scenarios();
        scenarios.extend(self.clone().with_map(None).scenarios());
        let is_in_force =
            |layer: &&Arc<Layer>| scenarios.iter().any(|each| each.skips(layer.id).is_none());
        self.layers(LayerSet::ALL).filter(is_in_force).find_map(|layer| layer.damage())
    }

    pub fn entry(&self, loc: Loc) -> Option<Entry<'_>> {
        self.layer(loc.layer)?.document.entry_at(loc.line)
    }

    /// The section and entry on a line.
    pub fn line(&self, loc: Loc) -> Option<(&str, Entry<'_>)> {
        Some((self.layer(loc.layer)?.document.section_at(loc.line)?.name(), self.entry(loc)?))
    }

    pub fn place(&self, loc: Loc) -> Option<Place> {
        Some(self.slot(loc.layer)?.place(loc.line))
    }

    /// Whether both games hold the very same texts in `set`.
    pub fn shares(&self, other: &Game, set: LayerSet) -> bool {
        let same = |(a, b): (&Arc<Layer>, &Arc<Layer>)| {
            a.id == b.id
                && a.is_mounted_late == b.is_mounted_late
                && Arc::ptr_eq(&a.document, &b.document)
        };
        self.layers(set).count() == other.layers(set).count()
            && self.layers(set).zip(other.layers(set)).all(same)
    }

    /// Whether both games have the same files in `set`, with equal texts.
    pub fn has_same_text(&self, other: &Game, set: LayerSet) -> bool {
        let ours = self.layers(set).map(|layer| (&layer.file, &layer.document));
        ours.eq(other.layers(set).map(|layer| (&layer.file, &layer.document)))
    }

    /// A snapshot that keeps only `set` alive.
    pub fn only(&self, set: LayerSet) -> Game {
        self.layers(set).cloned().fold(Game::default(), Game::with)
    }
}
