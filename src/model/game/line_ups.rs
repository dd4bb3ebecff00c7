//! The choices in the lobby that a game is looked at with, and the words for them.

use std::sync::Arc;

use super::{
    Game, Home, Layer, LayerId, LayerSet, Lobby, LobbyChoice, LobbyFile, LobbyOption, LobbyRole,
    MergedFiles, Mode, Scenario, ScenarioChoice,
};
use crate::model::wording::some_of;

/// A choice in which every option that can has an item with a file, or every one an item without.
fn every_option(lobby: &Lobby, with_file: bool) -> LobbyChoice {
    let mut choice = LobbyChoice { is_online: with_file, ..LobbyChoice::default() };
    for LobbyOption { id, items, default, .. } in &lobby.options {
        let mut candidates = [&items[*default]].into_iter().chain(items);
        if let Some(item) = candidates.find(|item| item.file.is_some() == with_file) {
            choice.options.insert(id.clone(), item.label.clone());
        }
    }
    choice
}

impl Game {
    /// Whether its games are started by the CnCNet client.
    pub fn has_client(&self) -> bool {
        self.lobby.is_some() && !self.lobby_choice.is_off
    }

    /// The same with another choice in the lobby.
    pub fn choosing(&self, choice: LobbyChoice) -> Game {
        Game { lobby_choice: Arc::new(choice), ..self.clone() }
    }

    /// The same as if it were installed without the client.
    pub fn without_lobby(&self) -> Game {
        let mut game = Game { lobby: None, ..self.clone() };
        game.layers.retain(|layer| !layer.id.is_lobby());
        game
    }

    /// What the lobby knows of a layer, if it is one of its files.
    pub fn lobby_file(&self, layer: LayerId) -> Option<&LobbyFile> {
        self.lobby.as_ref()?.file(layer)
    }

    /// The option that merges a layer, if one does.
    pub fn option_of(&self, layer: LayerId) -> Option<&LobbyOption> {
        let LobbyRole::Option { option, .. } = self.lobby_file(layer)?.role else { return None };
        self.lobby.as_ref()?.options.get(option)
    }

    /// The open map's own layer, by which the lobby picks its game mode and forces options.
    pub fn map_layer(&self) -> Option<&Layer> {
        self.layer(LayerId::Map).map(|map| &**map)
    }

    /// What the user's choice merges into the open map.
    pub fn merged_files(&self) -> MergedFiles {
        self.merged_by(&self.lobby_choice)
    }

    /// What some choice would merge into the open map.
    pub fn merged_by(&self, choice: &LobbyChoice) -> MergedFiles {
        match &self.lobby {
            Some(lobby) => lobby.merged(choice, self.map_layer()),
            None => MergedFiles::NONE,
        }
    }

    /// The user's choice, the lobby's defaults, no option at all, and all of them. Some may repeat.
    pub fn usual_line_ups(&self) -> Vec<MergedFiles> {
        let Some(lobby) = &self.lobby else { return vec![MergedFiles::NONE] };
        vec![
            self.merged_files(),
            self.merged_by(&LobbyChoice::default()),
            self.merged_by(&every_option(lobby, false)),
            self.merged_by(&every_option(lobby, true)),
        ]
    }

    /// One of the lobby's files, with only those that a game cannot be without.
    pub fn line_up_of(&self, layer: LayerId) -> MergedFiles {
        let mut merged = MergedFiles::NONE;
        let mut mode = Mode::Skirmish;
        if let Some(lobby) = &self.lobby {
            let mut choice = every_option(lobby, false);
            if let Some(file) = lobby.file(layer) {
                lobby.choose_file(&mut choice, file);
                mode = lobby.mode_of(file);
            }
            merged = self.merged_by(&choice);
        }
        // No choice brings the file of another map, nor one whose option is forced off.
        match (layer, mode) {
            (LayerId::Lobby(number), Mode::Campaign) => merged.in_campaign.insert(number),
            (LayerId::Lobby(number), Mode::Skirmish) => merged.in_skirmish.insert(number),
            _ => {}
        }
        merged
    }

    /// The scenarios in which one of the lobby's files is merged alone, with Firestorm on and off.
    pub fn scenarios_of_lobby_file(&self, layer: LayerId) -> Vec<Scenario> {
        let merged = self.line_up_of(layer);
        let mut scenarios = self.without_map().scenarios();
        for scenario in &mut scenarios {
            scenario.merged = merged;
        }
        scenarios.retain(|scenario| scenario.skips(layer).is_none());
        scenarios
    }

    /// The scenario that reads the most files, even those that exclude each other.
    pub fn fullest_scenario(&self) -> Scenario {
        let firestorm = self.has_firestorm() || self.layer(LayerId::AiFs).is_some();
        let choice = ScenarioChoice { mode: Some(Mode::Skirmish), firestorm: None };
        let mut scenario = Scenario { firestorm, ..self.scenario(choice) };
        if self.layers(LayerSet::LOBBY).next().is_some() {
            scenario.merged = MergedFiles::ALL;
        }
        scenario
    }

    /// What players know a layer by if it is one of the lobby's, and otherwise its tag.
    pub fn label(&self, layer: LayerId) -> &str {
        self.lobby_file(layer).map_or(layer.tag(), |file| &file.label)
    }

    /// The labels of the files that a scenario merges, and that the lobby's defaults would not.
    pub fn chosen_files(&self, scenario: Scenario) -> Vec<&str> {
        let usual = Scenario { merged: self.merged_by(&LobbyChoice::default()), ..scenario };
        let merged = self.layers(LayerSet::LOBBY & scenario.layers()).map(|layer| layer.id);
        merged
            .filter(|&layer| usual.skips(layer).is_some())
            .map(|layer| self.label(layer))
            .collect()
    }

    /// "skirmish with Firestorm and Harder AI", to follow "a".
    pub fn describe(&self, scenario: Scenario) -> String {
        let chosen = self.chosen_files(scenario);
        if chosen.is_empty() {
            return scenario.to_string();
        }
        format!("{scenario}, with {}", some_of(chosen))
    }

    /// The games that an edit to a layer reaches, to follow "in".
    pub fn reach(&self, layer: LayerId) -> String {
        let spec = layer.spec();
        match (spec.home, spec.only_in) {
            (Home::Map, _) => "this map only".into(),
            (Home::Game, Some(Mode::Skirmish)) => "skirmish only".into(),
            (Home::Game, Some(Mode::Campaign)) => "campaign only".into(),
            (Home::Game, None) => "campaign and skirmish".into(),
            (Home::Lobby, _) => match self.lobby_file(layer).map(|file| &file.role) {
                Some(LobbyRole::Always) => "every match that the client starts".into(),
                Some(LobbyRole::Online) => "online and LAN matches".into(),
                Some(LobbyRole::MapExtra) => "matches on the maps that list it".into(),
                Some(LobbyRole::Difficulty(difficulty)) => format!("missions on {difficulty}"),
                Some(LobbyRole::GameMode(_)) => format!("matches in {}", self.label(layer)),
                Some(LobbyRole::Option { .. }) | None => {
                    format!("games with {}", self.label(layer))
                }
            },
        }
    }
}
