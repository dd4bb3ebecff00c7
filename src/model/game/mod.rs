//! A game as text: its layers at one moment, and the scenario that decides which of them are read.
//!
//! A `Game` is an immutable snapshot that is cheap to clone. It touches no disk.

mod art_source;
mod edited;
mod index;
mod inherit;
mod layer;
mod layer_id;
mod layer_set;
mod line_ups;
mod lobby;
mod lobby_reading;
mod map;
mod notice;
mod place;
mod scenario;

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use crate::engine::Engine;
use crate::format::ini::{CodePage, Document, Entry};

pub use art_source::{ArtSource, Holder};
pub use edited::{EditedIndex, EditedLayers, EditedMaps};
pub use index::{FileRole, IndexVersion, IndexedFile, MapSource, ModIndex, NoMaps, UnreadableMap};
pub use inherit::{BASE_SECTION, BASED_ON, Base, FaultKind, INI_SYSTEM, InheritanceFault};
pub use layer::{FileId, Layer};
pub use layer_id::{Home, InChecksum, LayerId, LayerSpec};
pub use layer_set::{LayerList, LayerSet, LobbyFileSet};
pub use lobby::{
    GameMode, Lobby, LobbyChoice, LobbyFile, LobbyOption, LobbyRole, NO_LEAKS_WITH_CLIENT,
    OptionItem,
};
pub use lobby_reading::{ClientFiles, LobbyFault};
pub use map::{MapFacts, MapFiles, MapSize, Seed, is_map_name};
pub use notice::{ArchiveLoss, Notice, NoticeKind};
pub use place::{Loc, Place, file_name};
pub use scenario::{MergedFiles, Mode, Scenario, ScenarioChoice, Skipped};

/// The texts that one engine would read to start a game, with at most one map among them.
#[derive(Clone, Debug)]
pub struct Game {
    /// The release that reads them.
    pub engine: &'static Engine,
    /// In the order of reading, including those whose files do not exist.
    layers: Vec<Arc<Layer>>,
    /// What is wrong with the folder that they came from.
    pub notices: Arc<[Notice]>,
    /// What the CnCNet client offers, if the game is installed with it.
    pub lobby: Option<Arc<Lobby>>,
    /// What the user has chosen among that.
    pub lobby_choice: Arc<LobbyChoice>,
    /// Its sprites, voxels and samples. `None` if it has no archive and no such file.
    pub art_source: Option<Arc<dyn ArtSource>>,
    /// What the mod says that its 8-bit lines are meant in.
    pub code_page: Option<CodePage>,
}

/// A layer that is from Red Alert 2 or Yuri's Revenge, whose lists look deceptively like ours.
pub struct OtherGame {
    /// The layer that gave it away.
    pub layer: LayerId,
    /// A sentence for the user.
    pub message: String,
}

impl Game {
    /// A game without any layer.
    pub fn new(engine: &'static Engine) -> Game {
        Game {
            engine,
            layers: Vec::new(),
            notices: Arc::default(),
            lobby: None,
            lobby_choice: Arc::default(),
            art_source: None,
            code_page: None,
        }
    }

    /// A game of the given texts under their usual file names, with every other layer missing.
    pub fn from_texts(engine: &'static Engine, texts: &[(LayerId, &str)]) -> Game {
        let layer =
            |id: LayerId, text| Layer::new(engine, id, Path::new(id.usual_name()).into(), text);
        let has_map = texts.iter().any(|(id, _)| *id == LayerId::Map);
        let mut game = Game::new(engine);
        for id in LayerId::built_in() {
            if has_map || !id.is_map() {
                game = game.with(layer(id, None));
            }
        }
        for &(id, text) in texts {
            game = game.with(layer(id, Some(Arc::new(Document::parse(text)))));
        }
        game
    }

    /// The game with a layer added, or in place of the one with its ID.
    pub fn with(mut self, layer: impl Into<Arc<Layer>>) -> Game {
        let layer = layer.into();
        match self.layers.binary_search_by_key(&layer.id, |own| own.id) {
            Ok(position) => self.layers[position] = layer,
            Err(position) => self.layers.insert(position, layer),
        }
        self
    }

    /// The game with another map, or with none.
    pub fn with_map(mut self, map: Option<&MapFiles>) -> Game {
        self.layers.retain(|layer| !layer.id.is_map());
        match map {
            Some(files) => self.with(files.map.clone()).with(files.companion.clone()),
            None => self,
        }
    }

    /// The game with no map open.
    pub fn without_map(&self) -> Game {
        self.clone().with_map(None)
    }

    /// The open map's layers.
    pub fn map_files(&self) -> Option<MapFiles> {
        Some(MapFiles {
            map: self.slot(LayerId::Map)?.clone(),
            companion: self.slot(LayerId::MapIni)?.clone(),
        })
    }

    /// A layer, whether or not its file exists yet. Every game has the global ones.
    pub fn slot(&self, id: LayerId) -> Option<&Arc<Layer>> {
        let position = self.layers.binary_search_by_key(&id, |layer| layer.id).ok()?;
        Some(&self.layers[position])
    }

    /// A layer whose file exists.
    pub fn layer(&self, id: LayerId) -> Option<&Arc<Layer>> {
        self.slot(id).filter(|layer| layer.exists)
    }

    /// Every layer, whether or not its file exists yet, in reading order.
    pub fn slots(&self) -> impl DoubleEndedIterator<Item = &Arc<Layer>> + Clone {
        self.layers.iter()
    }

    /// The layers among `set` that an edit can go to, whether or not their files exist yet.
    pub fn slot_ids(&self, set: LayerSet) -> impl DoubleEndedIterator<Item = LayerId> + Clone {
        self.layers.iter().map(|layer| layer.id).filter(move |&id| set.contains(id))
    }

    /// The existing layers among `set`, in reading order.
    pub fn layers(&self, set: LayerSet) -> impl DoubleEndedIterator<Item = &Arc<Layer>> + Clone {
        self.layers.iter().filter(move |layer| layer.exists && set.contains(layer.id))
    }

    /// The open map's text.
    pub fn map(&self) -> Option<&Document> {
        self.layer(LayerId::Map).map(|layer| &*layer.document)
    }

    /// What the engine gets as its map from the layers among `set`: the open map, with the lobby's
    /// files merged into it.
    pub fn played_map(&self, set: LayerSet) -> Option<Arc<Layer>> {
        let mut parts: Vec<&Arc<Layer>> = self.layers(set & LayerSet::MAP_AND_LOBBY).collect();
        parts.retain(|layer| layer.id.pass() == LayerId::Map);
        match parts[..] {
            [] => None,
            [map] if map.id == LayerId::Map => Some(map.clone()),
            _ => Some(Arc::new(Layer::merged(&parts))),
        }
    }

    /// The same texts for another release.
    pub fn read_by(&self, engine: &'static Engine) -> Game {
        let layers = self.layers.iter().map(|layer| Arc::new(layer.recast(engine, layer.id)));
        Game { engine, layers: layers.collect(), ..self.clone() }
    }

    /// Whether both are the very same texts, read in the same way.
    pub fn is_same_as(&self, other: &Game) -> bool {
        let address = |game: &Game| {
            (
                game.lobby.as_ref().map(Arc::as_ptr),
                game.art_source.as_ref().map(|source| Arc::as_ptr(source).addr()),
            )
        };
        self.shares(other, LayerSet::ALL)
            && address(self) == address(other)
            && self.lobby_choice == other.lobby_choice
            && self.notices == other.notices
    }

    /// Whether this is the open map's file.
    pub fn is_open_map(&self, path: &Path) -> bool {
        self.slot(LayerId::Map).is_some_and(|open| *open.path == *path)
    }

    /// Whether a layer's file is the one that this game has in that layer's place.
    pub fn is_open(&self, layer: &Layer) -> bool {
        self.slot(layer.id).is_some_and(|open| open.file == layer.file)
    }

    /// The name of a layer's file.
    pub fn name(&self, id: LayerId) -> &str {
        self.slot(id).map_or(id.usual_name(), |layer| &layer.name)
    }

    /// Whether there are base rules that the game can read anything from.
    pub fn has_rules(&self) -> bool {
        self.layer(LayerId::Rules).is_some_and(|layer| layer.document.has_header())
    }

    /// Whether the expansion is installed. AI files that stand alone are taken at their word.
    pub fn has_firestorm(&self) -> bool {
        if self.layer(LayerId::Firestorm).is_some_and(|layer| !layer.is_mounted_late) {
            return true;
        }
        self.layer(LayerId::Rules).is_none() && self.layer(LayerId::AiFs).is_some()
    }

    /// Says so if the files are for another game than ours.
    pub fn other_game(&self) -> Option<OtherGame> {
        let layer = if self.has_rules() { LayerId::Rules } else { LayerId::Ai };
        let document = &self.layer(layer)?.document;
        let is_theirs = if layer == LayerId::Rules {
            document.section("Countries").is_some() && document.section("Houses").is_none()
        } else {
            document.sections().take(2000).any(|team| team.get("MindControlDecision").is_some())
        };
        if !is_theirs {
            return None;
        }
        let message = format!(
            "{} is from Red Alert 2 or Yuri's Revenge. Rulestack knows only Tiberian Sun and OpenTS.",
            self.name(layer)
        );
        Some(OtherGame { layer, message })
    }

    /// Why what was read may not be what the game will read, if so. Nothing is written then.
    pub fn blind_spot(&self) -> Option<String> {
        if let Some(notice) = self.notices.iter().find(|notice| notice.kind.hides_files()) {
            return Some(notice.message.clone());
        }
        let scenarios = self.scenarios_with_and_without_map();
        // Packages replace a sound file that they do not need with a note, in any encoding.
        for layer in self.layers(LayerSet::RULES_AI_AND_ART) {
            let is_in_force = scenarios.iter().any(|scenario| scenario.skips(layer.id).is_none());
            if is_in_force && let Some(damage) = layer.damage() {
                return Some(damage);
            }
        }
        None
    }

    /// The key and value on a line.
    pub fn entry(&self, loc: Loc) -> Option<Entry<'_>> {
        self.layer(loc.layer)?.document.entry_at(loc.line)
    }

    /// The name of the section that a line stands in, and the line's key and value.
    pub fn line(&self, loc: Loc) -> Option<(&str, Entry<'_>)> {
        let document = &self.layer(loc.layer)?.document;
        Some((document.section_at(loc.line)?.name(), document.entry_at(loc.line)?))
    }

    /// A part of a line as its author meant it, which is not always what the engine makes of it.
    pub fn as_meant<'t>(&self, loc: Loc, text: &'t str) -> Cow<'t, str> {
        if let Some(code_page) = self.code_page
            && !text.is_ascii()
            && let Some(place) = self.place(loc)
            && place.document.is_8_bit(place.line)
        {
            return Cow::Owned(code_page.reread(text));
        }
        Cow::Borrowed(text)
    }

    /// Where the modder finds a line.
    pub fn place(&self, loc: Loc) -> Option<Place> {
        Some(self.slot(loc.layer)?.place(loc.line))
    }

    /// Whether both games hold the very same texts in `set`, for the same engine.
    pub fn shares(&self, other: &Game, set: LayerSet) -> bool {
        let identity =
            |layer: &Arc<Layer>| (layer.id, layer.is_mounted_late, Arc::as_ptr(&layer.document));
        self.engine == other.engine
            && self.code_page == other.code_page
            && self.layers(set).map(identity).eq(other.layers(set).map(identity))
    }

    /// Whether both games have the same files in `set`, with equal texts.
    pub fn has_same_text(&self, other: &Game, set: LayerSet) -> bool {
        let ours = self.layers(set).map(|layer| (&layer.file, &layer.document));
        let theirs = other.layers(set).map(|layer| (&layer.file, &layer.document));
        ours.eq(theirs)
    }

    /// A snapshot that keeps only the existing layers among `set` alive.
    pub fn only(&self, set: LayerSet) -> Game {
        Game {
            layers: self.layers(set).cloned().collect(),
            code_page: self.code_page,
            ..Game::new(self.engine)
        }
    }
}
