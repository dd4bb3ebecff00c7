//! The replays of one revision of the rules, each made when it is first asked for.

use std::sync::{Arc, OnceLock};

use super::Art;
use super::replay::{Scope, replay, replay_on_top};
use super::{Leaks, Rules};
use crate::model::game::LayerId;
use crate::model::game::{Game, LayerList, LayerSet, Scenario};
use crate::model::media::Media;
use crate::sync::OnceMap;

/// What the rules read beside their own files.
struct ArtOfGame {
    media: Arc<Media>,
    without_firestorm: Arc<Art>,
    with_firestorm: Arc<Art>,
}

impl ArtOfGame {
    fn of(game: &Game) -> Arc<ArtOfGame> {
        let media = Arc::new(Media::of(game));
        let without_firestorm = Arc::new(Art::new(game, false, media.clone()));
        let with_firestorm = match game.layer(LayerId::ArtFs) {
            Some(_) => Arc::new(Art::new(game, true, media.clone())),
            None => without_firestorm.clone(),
        };
        Arc::new(ArtOfGame { media, without_firestorm, with_firestorm })
    }
}

/// The rules of one game after any choice of its layers.
pub struct Replays {
    game: Game,
    /// The replays of the global layers alone, if the game has others. Many maps share them.
    global: Option<Arc<Replays>>,
    art: Arc<ArtOfGame>,
    made: OnceMap<LayerList, Rules>,
    persistent: OnceLock<Rules>,
    leaks: OnceLock<Leaks>,
}

impl Replays {
    fn over(game: Game, global: Option<Arc<Replays>>, art: Arc<ArtOfGame>) -> Arc<Replays> {
        Arc::new(Replays {
            game,
            global,
            art,
            made: OnceMap::default(),
            persistent: OnceLock::new(),
            leaks: OnceLock::new(),
        })
    }

    /// Nothing is replayed yet.
    pub fn new(game: &Game) -> Arc<Replays> {
        Replays::over(Game::new(game.engine), None, ArtOfGame::of(game)).for_game(game)
    }

    /// The replays of another game, with whatever still holds carried over.
    pub(in crate::model) fn for_game(self: &Arc<Self>, game: &Game) -> Arc<Replays> {
        if self.game.shares(game, LayerSet::RULES_AND_MEDIA) {
            return self.clone();
        }
        let art = if self.art.media.is_of(game) { self.art.clone() } else { ArtOfGame::of(game) };
        let global_layers = LayerSet::RULES_AND_MEDIA & LayerSet::GLOBAL;
        let mut global = self.global.as_ref().unwrap_or(self).clone();
        if !global.game.shares(game, global_layers) {
            global = Replays::over(game.only(global_layers), None, art.clone());
        }
        if game.layers(LayerSet::MAP_AND_LOBBY).next().is_none() {
            return global;
        }
        Replays::over(game.only(LayerSet::RULES_AND_MEDIA), Some(global), art)
    }

    /// The rules once just these layers have been read. The expansion's art goes with its rules.
    pub fn of_layers(&self, layers: LayerSet) -> Arc<Rules> {
        let mut present: LayerList =
            self.game.layers(layers & LayerSet::RULES).map(|layer| layer.id).collect();
        let mut art = &self.art.without_firestorm;
        if layers.contains(LayerId::Firestorm) && self.game.layer(LayerId::ArtFs).is_some() {
            present.insert(LayerId::ArtFs);
            art = &self.art.with_firestorm;
        }
        self.made.get(present, || match &self.global {
            None => replay(&self.game, layers, art.clone(), Scope::Everything),
            Some(global) => replay_on_top(
                &self.game,
                layers & LayerSet::MAP_AND_LOBBY,
                &global.of_layers(layers),
            ),
        })
    }

    /// The rules in force in a scenario.
    pub fn of(&self, scenario: Scenario) -> Arc<Rules> {
        self.of_layers(scenario.layers())
    }

    /// The rules after every layer that some game reads, as no single game has them.
    pub fn of_all_layers(&self) -> Arc<Rules> {
        self.of_layers(self.installed_layers())
    }

    fn installed_layers(&self) -> LayerSet {
        let has_firestorm = self.game.has_firestorm();
        LayerSet::matching(|layer| has_firestorm || !layer.needs_firestorm)
    }

    /// The sections that outlive a game, as the layers that every game reads leave them.
    /// It holds no units or weapons.
    pub(in crate::model) fn persistent(&self) -> &Rules {
        if let Some(global) = &self.global {
            return global.persistent();
        }
        let art = self.art.without_firestorm.clone();
        self.persistent
            .get_or_init(|| replay(&self.game, LayerSet::UNCONDITIONAL, art, Scope::Persistent))
    }

    /// The values that pass from one game to the next. Those of the lobby's files never do, since
    /// the client starts the engine anew for each game.
    pub fn leaks(&self) -> &Leaks {
        self.leaks.get_or_init(|| {
            let all = self.of_layers(self.installed_layers() & LayerSet::WITHOUT_LOBBY);
            Leaks::find(self.persistent(), &all)
        })
    }
}
