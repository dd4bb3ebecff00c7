//! The kind of game being loaded, and the layers that it reads.

use strum::Display;

use super::map::{is_campaign_map, requires_firestorm};
use super::{Game, LayerId, LayerSet, LayerSpec, LobbyFileSet};

/// The two ways in which the engine loads a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, clap::ValueEnum)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "a doc comment would become help on the command line")]
pub enum Mode {
    Campaign,
    /// Every game that is not a campaign.
    Skirmish,
}

impl Mode {
    /// Campaign first.
    pub const BOTH: [Mode; 2] = [Mode::Campaign, Mode::Skirmish];

    /// The one that it is not.
    pub fn other(self) -> Mode {
        match self {
            Mode::Campaign => Mode::Skirmish,
            Mode::Skirmish => Mode::Campaign,
        }
    }
}

/// What decides which of a game's layers are read. The map is part of the [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scenario {
    /// Campaign or skirmish.
    pub mode: Mode,
    /// Whether the expansion is on.
    pub firestorm: bool,
    /// What the client merges into the map.
    pub merged: MergedFiles,
}

/// The lobby's files that are merged into the map in each mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MergedFiles {
    /// A difficulty's file, and the options of the campaign's window.
    pub in_campaign: LobbyFileSet,
    /// A game mode's file, those for every game, and the lobby's options.
    pub in_skirmish: LobbyFileSet,
}

impl MergedFiles {
    /// The engine alone.
    pub const NONE: MergedFiles =
        MergedFiles { in_campaign: LobbyFileSet::NONE, in_skirmish: LobbyFileSet::NONE };
    /// Every file at once, as no game has them.
    pub const ALL: MergedFiles =
        MergedFiles { in_campaign: LobbyFileSet::ALL, in_skirmish: LobbyFileSet::ALL };

    /// Takes one of the lobby's files out of both modes.
    pub fn remove(&mut self, layer: LayerId) {
        if let LayerId::Lobby(number) = layer {
            self.in_campaign.remove(number);
            self.in_skirmish.remove(number);
        }
    }

    /// Those of one mode.
    pub fn of(&self, mode: Mode) -> LobbyFileSet {
        match mode {
            Mode::Campaign => self.in_campaign,
            Mode::Skirmish => self.in_skirmish,
        }
    }
}

/// What the user asked for; the game fills in the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScenarioChoice {
    /// `None` follows the map.
    pub mode: Option<Mode>,
    /// `None` is on where it is installed.
    pub firestorm: Option<bool>,
}

/// Why a scenario does not read a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[expect(missing_docs, reason = "each has its words")]
pub enum Skipped {
    #[strum(to_string = "a campaign does not read this file")]
    InCampaign,
    #[strum(to_string = "only a campaign reads this file")]
    OutsideCampaign,
    #[strum(to_string = "this file is read only with Firestorm on")]
    WithoutFirestorm,
    #[strum(to_string = "the lobby's options leave it out")]
    NotMerged,
}

impl Scenario {
    /// The engine alone, without any of the lobby's files.
    pub const fn new(mode: Mode, firestorm: bool) -> Scenario {
        Scenario { mode, firestorm, merged: MergedFiles::NONE }
    }

    /// Why it does not read a layer, if it does not.
    pub fn skips(self, layer: LayerId) -> Option<Skipped> {
        if let LayerId::Lobby(number) = layer
            && !self.merged.of(self.mode).contains(number)
        {
            return Some(Skipped::NotMerged);
        }
        self.skips_such(&layer.spec())
    }

    fn skips_such(self, layer: &LayerSpec) -> Option<Skipped> {
        if layer.only_in == Some(self.mode.other()) {
            return match self.mode {
                Mode::Campaign => Some(Skipped::InCampaign),
                Mode::Skirmish => Some(Skipped::OutsideCampaign),
            };
        }
        if layer.needs_firestorm && !self.firestorm {
            return Some(Skipped::WithoutFirestorm);
        }
        None
    }

    /// The layers that it reads.
    pub fn layers(self) -> LayerSet {
        LayerSet::matching(|layer| self.skips_such(layer).is_none())
            .with_lobby(self.merged.of(self.mode))
    }

    /// The same in another mode.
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
    /// The scenario that comes closest to a choice.
    pub fn scenario(&self, choice: ScenarioChoice) -> Scenario {
        let of_map =
            if self.map().is_some_and(is_campaign_map) { Mode::Campaign } else { Mode::Skirmish };
        let mode = choice.mode.unwrap_or(of_map);
        let wanted = self.firestorm_set_by_map(mode).or(choice.firestorm).unwrap_or(true);
        Scenario { mode, firestorm: wanted && self.has_firestorm(), merged: self.merged_files() }
    }

    /// In a campaign the map decides whether Firestorm is on.
    pub fn firestorm_set_by_map(&self, mode: Mode) -> Option<bool> {
        match mode {
            Mode::Campaign => self.map().map(requires_firestorm),
            Mode::Skirmish => None,
        }
    }

    /// Every scenario that this game can be played in. A map is played in its own mode.
    pub fn scenarios(&self) -> Vec<Scenario> {
        let modes: &[Option<Mode>] = match self.map() {
            Some(_) => &[None],
            None => &[Some(Mode::Skirmish), Some(Mode::Campaign)],
        };
        let mut scenarios = Vec::new();
        for &mode in modes {
            for firestorm in [Some(true), Some(false)] {
                scenarios.push(self.scenario(ScenarioChoice { mode, firestorm }));
            }
        }
        scenarios.dedup();
        scenarios
    }

    /// Those of the game without its map, then those of the game as it is. Some may repeat.
    pub fn scenarios_with_and_without_map(&self) -> Vec<Scenario> {
        let mut scenarios = self.without_map().scenarios();
        scenarios.extend(self.scenarios());
        scenarios
    }
}
