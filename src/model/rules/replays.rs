//! The replays of one revision of the rules, each made when it is first asked for.

use std::sync::{Arc, OnceLock};

use super::replay::{Scope, replay, replay_map};
use super::{Leaks, Rules};
use crate::model::game::{Game, LayerId, LayerSet, Mode, Scenario};
use crate::sync::OnceMap;

pub struct Replays {
    game: Game,
    /// The replays without the map, if the game has one.
    without_map: Option<Arc<Replays>>,
    made: OnceMap<LayerSet, Rules>,
    lasting: OnceLock<Rules>,
    leaks: OnceLock<Leaks>,
}

impl Replays {
    fn over(game: Game, without_map: Option<Arc<Replays>>) -> Arc<Replays> {
        Arc::new(Replays {
            game,
            without_map,
            made: OnceMap::default(),
            lasting: OnceLock::new(),
            leaks: OnceLock::new(),
        })
    }

    pub fn new(game: &Game) -> Arc<Replays> {
        Replays::over(Game::default(), None).for_game(game)
    }

    /// The replays of another game, with whatever still holds carried over.
    pub fn for_game(self: &Arc<Self>, game: &Game) -> Arc<Replays> {
        if self.game.shares(game, LayerSet::RULES) {
            return self.clone();
        }
        let global_layers = LayerSet::RULES.without(LayerSet::MAP);
        let mut global = self.without_map.as_ref().unwrap_or(self).clone();
        if !global.game.shares(game, global_layers) {
            global = Replays::over(game.only(global_layers), None);
        }
        if game.layers(LayerSet::MAP).next().is_none() {
            return global;
        }
        Replays::over(game.only(LayerSet::RULES), Some(global))
    }

    pub fn of_layers(&self, layers: LayerSet) -> Arc<Rules> {
        let present: LayerSet = self.game.layers(layers).map(|layer| layer.id).collect();
        let of_map = present & LayerSet::MAP;
        match &self.without_map {
            None => self.made.get(present, || replay(&self.game, present, Scope::Everything)),
            Some(global) => self
                .made
                .get(present, || replay_map(&self.game, of_map, &global.of_layers(present))),
        }
    }

    pub fn of(&self, scenario: Scenario) -> Arc<Rules> {
        self.of_layers(scenario.layers())
    }

    /// Every layer that some game reads, all at once.
    pub fn widest(&self) -> Arc<Rules> {
        let mut layers =
            Scenario { mode: Mode::Skirmish, firestorm: self.game.has_firestorm() }.layers();
        layers.insert(LayerId::MapIni);
        self.of_layers(layers)
    }

    /// The sections that outlive a game, as the layers that every game reads leave them. It holds no units or weapons.
    pub fn lasting(&self) -> &Rules {
        if let Some(global) = &self.without_map {
            return global.lasting();
        }
        self.lasting.get_or_init(|| replay(&self.game, LayerSet::UNCONDITIONAL, Scope::Lasting))
    }

    pub fn leaks(&self) -> &Leaks {
        self.leaks.get_or_init(|| Leaks::find(self.lasting(), &self.widest()))
    }
}
