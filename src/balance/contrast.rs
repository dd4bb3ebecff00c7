//! The pairs of scenarios that can be compared.

use crate::analysis::Analysis;
use crate::game::{Game, Mode, Scenario};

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

    /// Both sides with their labels. In every other respect they are like `analysis`.
    pub fn sides(self, analysis: &Analysis) -> ([Analysis; 2], [String; 2]) {
        let (game, scenario) = (&analysis.game, analysis.scenario);
        let (sides, labels) = match self {
            Contrast::Modes => {
                (Mode::BOTH.map(|mode| analysis.in_scenario(scenario.in_mode(mode))), ["Campaign", "Skirmish"])
            }
            Contrast::Firestorm => (
                [false, true].map(|firestorm| analysis.in_scenario(Scenario { firestorm, ..scenario })),
                ["Base game", "Firestorm"],
            ),
            Contrast::Map => (
                [analysis.next(game.clone().with_map(None), scenario), analysis.in_scenario(scenario)],
                ["Without the map", "With the map"],
            ),
        };
        (sides, labels.map(String::from))
    }
}
