//! The kind of game being loaded, and the layers that it reads.

use strum::Display;

use super::map::{is_campaign_map, requires_firestorm};
use super::{Game, LayerId, LayerSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, clap::ValueEnum)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    Campaign,
    /// Every game that is not a campaign.
    Skirmish,
}

impl Mode {
    pub const BOTH: [Mode; 2] = [Mode::Campaign, Mode::Skirmish];

    pub fn other(self) -> Mode {
        if self == Mode::Campaign { Mode::Skirmish } else { Mode::Campaign }
    }
}

/// The map is part of the [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scenario {
    pub mode: Mode,
    pub firestorm: bool,
}

/// What the user asked for; the game fills in the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScenarioChoice {
    pub mode: Option<Mode>,
    pub firestorm: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Skipped {
    #[strum(to_string = "a campaign does not read this file")]
    InCampaign,
    #[strum(to_string = "only a campaign reads this file")]
    OutsideCampaign,
    #[strum(to_string = "this file is read only with Firestorm on")]
    WithoutFirestorm,
}

impl Scenario {
    pub fn skips(self, layer: LayerId) -> Option<Skipped> {
        use LayerId::{AiFs, ArtFs, Firestorm, MapIni, Multiplayer, MultiplayerFs};
        match layer {
            Multiplayer | MultiplayerFs if self.mode == Mode::Campaign => Some(Skipped::InCampaign),
            MapIni if self.mode == Mode::Skirmish => Some(Skipped::OutsideCampaign),
            Firestorm | MultiplayerFs | AiFs | ArtFs if !self.firestorm => {
                Some(Skipped::WithoutFirestorm)
            }
            _ => None,
        }
    }

    pub fn layers(self) -> LayerSet {
        LayerId::all().filter(|&layer| self.skips(layer).is_none()).collect()
    }

    pub fn in_mode(self, mode: Mode) -> Scenario {
        Scenario { mode, ..self }
    }
}

impl std::fmt::Display for Scenario {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} Firestorm", self.mode, if self.firestorm { "with" } else { "without" })
    }
}

impl Game {
    pub fn scenario(&self, choice: ScenarioChoice) -> Scenario {
        let of_map =
            if self.map().is_some_and(is_campaign_map) { Mode::Campaign } else { Mode::Skirmish };
        let mode = choice.mode.unwrap_or(of_map);
        let wanted = self.firestorm_set_by_map(mode).or(choice.firestorm).unwrap_or(true);
        Scenario { mode, firestorm: wanted && self.has_firestorm() }
    }

    /// In a campaign the map decides whether Firestorm is on.
    pub fn firestorm_set_by_map(&self, mode: Mode) -> Option<bool> {
        self.map().filter(|_| mode == Mode::Campaign).map(requires_firestorm)
    }

    /// Every scenario that this game can be played in. A map is played in its own mode.
    pub fn scenarios(&self) -> Vec<Scenario> {
        let modes = if self.map().is_some() {
            vec![None]
        } else {
            vec![Some(Mode::Skirmish), Some(Mode::Campaign)]
        };
        let choices = modes
            .into_iter()
            .flat_map(|mode| [true, false].map(|on| ScenarioChoice { mode, firestorm: Some(on) }));
        let mut scenarios: Vec<_> = choices.map(|choice| self.scenario(choice)).collect();
        scenarios.dedup();
        scenarios
    }
}

impl LayerId {
    /// The games that an edit to this file reaches.
    pub fn reach(self) -> &'static str {
        match self {
            LayerId::Map | LayerId::MapIni => "this map only",
            _ if (Scenario { mode: Mode::Campaign, firestorm: true }).skips(self)
                == Some(Skipped::InCampaign) =>
            {
                "skirmish only"
            }
            _ => "campaign and skirmish",
        }
    }
}
