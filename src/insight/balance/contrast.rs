//! The pairs of scenarios that can be compared.

use crate::model::analysis::Analysis;
use crate::model::game::{Game, LayerId, Mode, Scenario};

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::EnumIter)]
pub enum Contrast {
    #[default]
    #[strum(to_string = "Campaign and skirmish")]
    Modes,
    #[strum(to_string = "Firestorm off and on")]
    Firestorm,
    #[strum(to_string = "Without and with the map")]
    Map,
}

impl Contrast {
    pub fn applies_to(self, game: &Game) -> bool {
        match self {
            Contrast::Modes => true,
            Contrast::Firestorm => game.has_firestorm(),
            Contrast::Map => game.map().is_some(),
        }
    }

    /// Both sides with their labels. In every other respect they are like `analysis`, but since no map is played in
    /// both modes, those are compared without one.
    pub fn sides(self, analysis: &Analysis) -> ([Analysis; 2], [String; 2]) {
        let scenario = analysis.scenario;
        let without_map = analysis.next(analysis.game.clone().with_map(None), scenario);
        let map = analysis.game.layer(LayerId::Map).map(|map| map.name.as_str());
        match self {
            Contrast::Modes => (
                Mode::BOTH.map(|mode| without_map.in_scenario(scenario.in_mode(mode))),
                ["Campaign".into(), "Skirmish".into()],
            ),
            Contrast::Firestorm => (
                [false, true]
                    .map(|firestorm| analysis.in_scenario(Scenario { firestorm, ..scenario })),
                ["Base game", "Firestorm"]
                    .map(|game| map.map_or(game.into(), |map| format!("{game} on {map}"))),
            ),
            Contrast::Map => (
                [without_map, analysis.in_scenario(scenario)],
                ["Without the map".into(), format!("On {}", map.unwrap_or("the map"))],
            ),
        }
    }
}
