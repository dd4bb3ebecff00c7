//! Which layer an edit goes to when the user has not named one.

use super::{Analysis, KeyTrace, Stack};
use crate::engine::is_map_data;
use crate::model::game::{INI_SYSTEM, LayerId, LobbyRole, Mode};
use crate::model::scripting::VARIABLE_NAMES;

impl Analysis {
    /// The layers of a stack that this scenario reads, whether or not their files exist yet.
    pub fn editable_layers(&self, stack: Stack) -> impl DoubleEndedIterator<Item = LayerId> {
        self.game.slot_ids(stack.layers() & self.scenario.layers())
    }

    /// False for a section that only a map has, and a layer that is no part of the map.
    pub fn can_hold(&self, layer: LayerId, section: &str) -> bool {
        const ALSO_GLOBAL: [&str; 3] = [VARIABLE_NAMES, "Digest", INI_SYSTEM];
        layer.is_map_or_lobby()
            || !is_map_data(section)
            || ALSO_GLOBAL.contains(&section)
            || !self.replays().of_all_layers().readers(section).is_empty()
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

    /// Where an AI object in `own` is copied or moved to: the last other layer that is always read.
    pub fn layer_for_ai_copy(&self, own: LayerId) -> LayerId {
        let other =
            self.editable_layers(Stack::Ai).rfind(|&layer| layer != own && !layer.is_lobby());
        other.unwrap_or(Stack::Ai.spec().base_layer)
    }
}

/// A file in which a rule changes for multiplayer alone.
pub struct MultiplayerFile {
    /// The file.
    pub layer: LayerId,
    /// Its name, or that of its option.
    pub title: String,
    /// A line on how it differs from the others.
    pub difference: &'static str,
}

impl Analysis {
    /// A sentence on the games in which a layer counts.
    pub fn games_reading(&self, layer: LayerId) -> String {
        if layer.is_map() {
            return "Only the open map.".into();
        }
        if layer.is_lobby() {
            return format!("Only with the lobby's {}.", self.game.label(layer));
        }
        let spec = layer.spec();
        let games = match spec.only_in {
            None => "The campaign and multiplayer",
            Some(Mode::Campaign) => "Only the campaign",
            Some(Mode::Skirmish) => "Only multiplayer",
        };
        if spec.needs_firestorm {
            format!("{games}, with Firestorm on.")
        } else {
            format!("{games}.")
        }
    }

    /// MPLAYER.INI, and with the client also the lobby's always-on file and those of its options.
    pub fn multiplayer_files(&self) -> Vec<MultiplayerFile> {
        let game = &self.game;
        let mut files = vec![MultiplayerFile {
            layer: LayerId::Multiplayer,
            title: game.name(LayerId::Multiplayer).into(),
            difference: "Every match, with the client or without. A map can override it.",
        }];
        if !game.has_client() {
            return files;
        }
        let Some(lobby) = &game.lobby else { return files };
        for (layer, file) in lobby.layers() {
            let (title, difference) = match file.role {
                LobbyRole::Always => {
                    (game.name(layer), "Every match that the client starts. It overrides the map.")
                }
                LobbyRole::Option { .. } if lobby.mode_of(file) == Mode::Skirmish => {
                    (game.label(layer), "Only matches with this option. It overrides the map.")
                }
                _ => continue,
            };
            if game.slot(layer).is_some_and(|slot| !slot.is_read_only) {
                files.push(MultiplayerFile { layer, title: title.into(), difference });
            }
        }
        files
    }
}

impl KeyTrace {
    /// Whether one of the [`Analysis::multiplayer_files`] can set it.
    pub fn can_change_for_multiplayer(&self, stack: Stack) -> bool {
        match stack {
            Stack::Rules => self.schema.is_some(),
            Stack::Ai | Stack::Art | Stack::Sounds | Stack::Music => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::model::game::{Game, Scenario};

    fn analysis(texts: &[(LayerId, &str)], mode: Mode, firestorm: bool) -> Analysis {
        Analysis::new(Game::from_texts(Engine::standard(), texts), Scenario::new(mode, firestorm))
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
