//! The replays of one revision of the rules, each made when it is first asked for.

use std::sync::{Arc, OnceLock};

use super::replay::{Scope, replay};
use super::{Leaks, Rules};
use crate::model::game::{Game, LayerId, LayerSet, Mode, Scenario};
use crate::sync::OnceMap;

pub struct Replays {
    game: Game,
    made: OnceMap<LayerSet, Rules>,
    lasting: OnceLock<Rules>,
    leaks: OnceLock<Leaks>,
}

impl Replays {
    pub fn new(game: &Game) -> Replays {
        let (made, lasting, leaks) = Default::default();
        Replays { game: game.only(LayerSet::RULES), made, lasting, leaks }
    }

    /// These replays if `game` has the same rules, or else new ones.
    pub fn for_game(self: &Arc<Self>, game: &Game) -> Arc<Replays> {
        if self.game.shares(game, LayerSet::RULES) {
            self.clone()
        } else {
            Arc::new(Replays::new(game))
        }
    }

    pub fn of_layers(&self, layers: LayerSet) -> Arc<Rules> {
        let present = self.game.layers(layers).map(|layer| layer.id).collect();
        self.made.get(present, || replay(&self.game, present, Scope::Everything))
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
        self.lasting.get_or_init(|| replay(&self.game, LayerSet::UNCONDITIONAL, Scope::Lasting))
    }

    pub fn leaks(&self) -> &Leaks {
        self.leaks.get_or_init(|| Leaks::find(self.lasting(), &self.widest()))
    }
}
