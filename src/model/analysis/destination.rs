//! Which layer an edit goes to when the user has not named one.

use super::{Analysis, KeyTrace, Stack};
use crate::model::game::{LayerId, Mode};

impl Analysis {
    /// The layers of a stack that this scenario reads, whether or not their files exist yet.
    pub fn editable_layers(&self, stack: Stack) -> impl DoubleEndedIterator<Item = LayerId> {
        self.game.slot_ids(stack.layers() & self.scenario.layers())
    }

    /// An open campaign map takes new AI objects, and otherwise the file that is always read.
    pub fn layer_for_new_ai_objects(&self) -> LayerId {
        if self.game.map().is_some() && self.scenario.mode == Mode::Campaign {
            LayerId::Map
        } else {
            Stack::Ai.spec().base_layer
        }
    }

    /// A clone goes to the layer that creates its original, so that the same games have both.
    pub fn layer_for_clone(&self, section: &str) -> LayerId {
        let created_in = self.rules().named(section).find_map(|object| object.created_in());
        created_in.unwrap_or(Stack::Rules.spec().base_layer)
    }

    /// Where an AI object in `own` is copied or moved to: the last other layer that is read.
    pub fn layer_for_ai_copy(&self, own: LayerId) -> LayerId {
        let other = self.editable_layers(Stack::Ai).rfind(|&layer| layer != own);
        other.unwrap_or(Stack::Ai.spec().base_layer)
    }
}

impl KeyTrace {
    /// The layer in which the key changes for multiplayer alone, if it can be set there.
    pub fn multiplayer_layer(&self, stack: Stack) -> Option<LayerId> {
        match stack {
            Stack::Rules if self.schema.is_some() => Some(LayerId::Multiplayer),
            Stack::Rules | Stack::Ai => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::model::game::{Game, Scenario};

    fn analysis(texts: &[(LayerId, &str)], mode: Mode, firestorm: bool) -> Analysis {
        Analysis::new(Game::from_texts(Engine::standard(), texts), Scenario { mode, firestorm })
    }

    #[test]
    fn only_a_campaign_map_takes_new_ai_objects() {
        let map = [(LayerId::Map, "[Basic]\nName=Landfall\n")];
        assert_eq!(analysis(&map, Mode::Campaign, false).layer_for_new_ai_objects(), LayerId::Map);
        assert_eq!(analysis(&map, Mode::Skirmish, false).layer_for_new_ai_objects(), LayerId::Ai);
        assert_eq!(analysis(&[], Mode::Campaign, false).layer_for_new_ai_objects(), LayerId::Ai);
    }

    #[test]
    fn a_copy_goes_to_the_last_other_layer_that_is_read() {
        let expansion = analysis(&[], Mode::Skirmish, true);
        assert_eq!(expansion.layer_for_ai_copy(LayerId::Ai), LayerId::AiFs);
        assert_eq!(expansion.layer_for_ai_copy(LayerId::AiFs), LayerId::Ai);

        let base_game = analysis(&[], Mode::Skirmish, false);
        assert_eq!(base_game.editable_layers(Stack::Ai).collect::<Vec<_>>(), [LayerId::Ai]);
    }

    #[test]
    fn a_clone_goes_to_the_layer_that_creates_its_original() {
        let texts = [
            (LayerId::Rules, "[VehicleTypes]\n0=TANK\n"),
            (LayerId::Firestorm, "[VehicleTypes]\n0=WALKER\n"),
        ];
        let analysis = analysis(&texts, Mode::Skirmish, true);
        assert_eq!(analysis.layer_for_clone("TANK"), LayerId::Rules);
        assert_eq!(analysis.layer_for_clone("WALKER"), LayerId::Firestorm);
    }
}
