//! Everything that is known about one revision of a game in one scenario.
//!
//! Each part is worked out on first use, and shared with later revisions while it holds.

mod comments;
mod destination;
mod grid;
mod map_triggers;
/// Every section, for the list beside the grid.
mod outline;
mod referent;
mod resolve;
mod role;
mod search;
mod sheet;
mod stack;
mod target;
mod trace;
mod trace_ai;
mod trace_art;
mod trace_rules;

use std::sync::{Arc, OnceLock};

use super::ai::SwitchedOn;
use crate::engine::{Engine, Kind, keys};
use crate::model::ai::{Ai, Depth};
use crate::model::game::{Game, LayerList, LayerSet, MapFiles, Mode, Scenario};
use crate::model::rules::{Difference, Leaks, Replays, Rules, differences};
use crate::sync::OnceMap;
use map_triggers::MapTriggerList;

pub use destination::MultiplayerFile;
pub use outline::{Outline, OutlineEntry, OutlineFilter};
pub use referent::{ObjectName, Referent};
pub use role::Role;
pub use search::{Closeness, Query, SearchHit};
pub use sheet::{Sheet, SheetRequest};
pub use stack::Stack;
pub use target::{AiName, Field, Target};
pub use trace::{Assignment, KeyTrace, SectionTrace, Verdict};

/// The loads of one revision, shared by all its scenarios.
struct Loads {
    replays: Arc<Replays>,
    ai: OnceMap<Scenario, Ai>,
    /// By the AI files that are read, since nothing else changes a list.
    ai_lists: OnceMap<LayerList, Ai>,
    without_map: OnceLock<Arc<Loads>>,
}

impl Loads {
    fn new(replays: Arc<Replays>) -> Arc<Loads> {
        Arc::new(Loads {
            replays,
            ai: OnceMap::default(),
            ai_lists: OnceMap::default(),
            without_map: OnceLock::new(),
        })
    }
}

/// One revision of a game, loaded in one scenario.
pub struct Analysis {
    /// The texts.
    pub game: Game,
    /// Which of them are read.
    pub scenario: Scenario,
    loads: Arc<Loads>,
    rules: OnceLock<Arc<Rules>>,
    ai: OnceLock<Arc<Ai>>,
    ai_lists: OnceLock<Arc<Ai>>,
    map_triggers: OnceLock<MapTriggerList>,
    mode_differences: OnceLock<Vec<Difference>>,
    outline: OnceLock<Outline>,
}

impl Analysis {
    /// Nothing is loaded yet.
    pub fn new(game: Game, scenario: Scenario) -> Analysis {
        let loads = Loads::new(Replays::new(&game));
        Analysis::with_loads(game, scenario, loads)
    }

    fn with_loads(game: Game, scenario: Scenario, loads: Arc<Loads>) -> Analysis {
        Analysis {
            game,
            scenario,
            loads,
            rules: OnceLock::new(),
            ai: OnceLock::new(),
            ai_lists: OnceLock::new(),
            map_triggers: OnceLock::new(),
            mode_differences: OnceLock::new(),
            outline: OnceLock::new(),
        }
    }

    /// The analysis of another revision, with whatever still holds carried over.
    pub fn next(&self, game: Game, scenario: Scenario) -> Analysis {
        let loads = if game.shares(&self.game, LayerSet::ALL) {
            self.loads.clone()
        } else {
            Loads::new(self.loads.replays.for_game(&game))
        };
        Analysis::with_loads(game, scenario, loads)
    }

    /// The same layers and scenario with another map, or with none.
    pub fn with_map(&self, map: Option<&MapFiles>) -> Analysis {
        let game = self.game.clone().with_map(map.map(MapFiles::unshelved).as_ref());
        // The lobby's choices depend on the map.
        let scenario = Scenario { merged: game.merged_files(), ..self.scenario };
        if map.is_some() || self.game.map().is_none() {
            return self.next(game, scenario);
        }
        let make_loads = || Loads::new(self.loads.replays.for_game(&game));
        let loads = self.loads.without_map.get_or_init(make_loads).clone();
        Analysis::with_loads(game, scenario, loads)
    }

    /// The same with an AI that is only good for judging the map's own lines. `global` is the AI
    /// without the map.
    pub fn around_map(self, global: &Ai) -> Analysis {
        let rules = self.replays().of(self.scenario);
        // Whether a house gets out of its defensive phase depends on all its AI triggers.
        let minimum = rules.global(Kind::General).loc_of(keys::general::MINIMUM_AI_DEFENSIVE_TEAMS);
        if minimum.is_some_and(|loc| loc.layer.is_map()) {
            return self;
        }
        let Some(ai) =
            global.around_map(&self.game, self.scenario, rules, SwitchedOn::LeftOut).map(Arc::new)
        else {
            return self;
        };
        Analysis { ai: ai.clone().into(), ai_lists: ai.into(), ..self }
    }

    /// The same texts in another scenario.
    pub fn in_scenario(&self, scenario: Scenario) -> Analysis {
        Analysis::with_loads(self.game.clone(), scenario, self.loads.clone())
    }

    /// The same with AI loads of its own, which go when it does.
    pub fn apart(&self) -> Analysis {
        let loads = Loads::new(self.loads.replays.clone());
        Analysis::with_loads(self.game.clone(), self.scenario, loads)
    }

    /// The release that loads it.
    pub fn engine(&self) -> &'static Engine {
        self.game.engine
    }

    /// The rules after any choice of layers.
    pub fn replays(&self) -> &Replays {
        &self.loads.replays
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        self.rules.get_or_init(|| self.replays().of(self.scenario))
    }

    /// The values that pass from one game to the next.
    pub fn leaks(&self) -> &Leaks {
        self.replays().leaks()
    }

    /// The computer player's data in force.
    pub fn ai(&self) -> &Ai {
        self.ai.get_or_init(|| self.ai_in(self.scenario))
    }

    /// The computer player's data in another scenario.
    pub fn ai_in(&self, scenario: Scenario) -> Arc<Ai> {
        self.loads.ai.get(scenario, || self.load_ai(scenario))
    }

    /// Not kept, for work that passes through many scenarios once.
    pub fn load_ai(&self, scenario: Scenario) -> Ai {
        Ai::load(&self.game, scenario, self.replays().of(scenario), Depth::Everything)
    }

    /// An AI of which only the lists and the objects' heads can be relied on.
    pub fn ai_lists(&self) -> &Ai {
        self.ai_lists.get_or_init(|| {
            if let Some(whole) = self.loads.ai.peek(&self.scenario) {
                return whole;
            }
            let read = self.game.layers(LayerSet::AI & self.scenario.layers());
            self.loads.ai_lists.get(read.map(|layer| layer.id).collect(), || {
                let rules = self.replays().of(self.scenario);
                Ai::load(&self.game, self.scenario, rules, Depth::Lists)
            })
        })
    }

    /// The AI with every file that is installed.
    pub fn ai_of_all_layers(&self) -> Arc<Ai> {
        if let Some(part) = self.ai.get().filter(|ai| ai.is_part()) {
            return part.clone();
        }
        let merged = self.game.fullest_scenario().merged;
        self.ai_in(Scenario { firestorm: self.game.has_firestorm(), merged, ..self.scenario })
    }

    /// The scenario that reads the most files, Firestorm's AI even where it is not installed.
    pub fn with_all_layers(&self) -> Analysis {
        self.in_scenario(self.game.fullest_scenario())
    }

    /// The same game in a mode. No map is played in both, so the other mode goes without it.
    pub fn in_mode(&self, mode: Mode) -> Analysis {
        if mode == self.scenario.mode {
            return self.in_scenario(self.scenario);
        }
        let without_map = self.with_map(None);
        without_map.in_scenario(without_map.scenario.in_mode(mode))
    }

    /// Campaign on the left, skirmish on the right.
    pub fn mode_differences(&self) -> &[Difference] {
        self.mode_differences.get_or_init(|| {
            let [campaign, skirmish] = Mode::BOTH.map(|mode| {
                let load = self.in_mode(mode);
                load.replays().of(load.scenario)
            });
            if Arc::ptr_eq(&campaign, &skirmish) {
                Vec::new()
            } else {
                differences(&campaign, &skirmish)
            }
        })
    }

    /// The sections of the game in their groups, for the list beside the grid.
    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(self))
    }
}
