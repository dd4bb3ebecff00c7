//! The pairs of scenarios that can be compared.

use crate::model::analysis::Analysis;
use crate::model::game::{Game, LayerId, Mode, Scenario};

/// The one respect in which two scenarios differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::EnumIter)]
pub enum Contrast {
    /// The mode. No map is played in both, so they are compared without one.
    #[default]
    #[strum(to_string = "Campaign and skirmish")]
    Modes,
    /// Whether the expansion is on.
    #[strum(to_string = "Firestorm off and on")]
    Firestorm,
    /// Whether the open map is read.
    #[strum(to_string = "Without and with the map")]
    Map,
}

impl Contrast {
    /// Whether a game has both sides.
    pub fn applies_to(self, game: &Game) -> bool {
        match self {
            Contrast::Modes => true,
            Contrast::Firestorm => game.has_firestorm(),
            Contrast::Map => game.map().is_some(),
        }
    }

    /// The left and the right side, and their labels. In every other respect they are like
    /// `analysis`.
    pub fn sides(self, analysis: &Analysis) -> ([Analysis; 2], [String; 2]) {
        (self.analyses(analysis), self.labels(&analysis.game))
    }

    fn analyses(self, analysis: &Analysis) -> [Analysis; 2] {
        let scenario = analysis.scenario;
        let without_map = || analysis.next(analysis.game.clone().with_map(None), scenario);
        match self {
            Contrast::Modes => {
                let without_map = without_map();
                let campaign = without_map.in_scenario(scenario.in_mode(Mode::Campaign));
                let skirmish = without_map.in_scenario(scenario.in_mode(Mode::Skirmish));
                [campaign, skirmish]
            }
            Contrast::Firestorm => {
                let off = analysis.in_scenario(Scenario { firestorm: false, ..scenario });
                let on = analysis.in_scenario(Scenario { firestorm: true, ..scenario });
                [off, on]
            }
            Contrast::Map => [without_map(), analysis.in_scenario(scenario)],
        }
    }

    fn labels(self, game: &Game) -> [String; 2] {
        let map = game.layer(LayerId::Map).map(|map| map.name.as_str());
        match self {
            Contrast::Modes => ["Campaign".into(), "Skirmish".into()],
            Contrast::Firestorm => match map {
                Some(map) => [format!("Base game on {map}"), format!("Firestorm on {map}")],
                None => ["Base game".into(), "Firestorm".into()],
            },
            Contrast::Map => ["Without the map".into(), format!("On {}", map.unwrap_or("the map"))],
        }
    }
}
