//! Everything that is known about one revision of a game in one scenario. Each part is worked out on first use.

mod outline;
mod role;
mod search;
mod sheet;
mod target;
mod trace;
mod trace_ai;
mod trace_rules;

use std::sync::{Arc, OnceLock};

pub use outline::{Outline, OutlineEntry, OutlineFilter};
pub use role::{Role, Stack};
pub use search::{Found, Query};
pub use sheet::{Sheet, Subject};
pub use target::{AiName, Field, Target};
pub use trace::{Assignment, KeyTrace, SectionTrace, Verdict};

use crate::model::ai::Ai;
use crate::model::game::{Game, LayerSet, Mode, Scenario};
use crate::model::rules::{Difference, Leaks, Replays, Rules, differences};
use crate::sync::OnceMap;

/// The loads of one revision, shared by all its scenarios.
struct Loads {
    replays: Arc<Replays>,
    ai: OnceMap<Scenario, Ai>,
}

pub struct Analysis {
    pub game: Game,
    pub scenario: Scenario,
    loads: Arc<Loads>,
    rules: OnceLock<Arc<Rules>>,
    ai: OnceLock<Arc<Ai>>,
    mode_differences: OnceLock<Vec<Difference>>,
    outline: OnceLock<Outline>,
}

impl Analysis {
    pub fn new(game: Game, scenario: Scenario) -> Analysis {
        let replays = Arc::new(Replays::new(&game));
        Analysis::with_loads(game, scenario, Arc::new(Loads { replays, ai: OnceMap::default() }))
    }

    fn with_loads(game: Game, scenario: Scenario, loads: Arc<Loads>) -> Analysis {
        let (rules, ai, mode_differences, outline) = Default::default();
        Analysis { game, scenario, loads, rules, ai, mode_differences, outline }
    }

    /// The analysis of another revision, with whatever still holds carried over.
    pub fn next(&self, game: Game, scenario: Scenario) -> Analysis {
        let loads = match game.shares(&self.game, LayerSet::ALL) {
            true => self.loads.clone(),
            false => Arc::new(Loads {
                replays: self.loads.replays.for_game(&game),
                ai: OnceMap::default(),
            }),
        };
        Analysis::with_loads(game, scenario, loads)
    }

    pub fn in_scenario(&self, scenario: Scenario) -> Analysis {
        Analysis::with_loads(self.game.clone(), scenario, self.loads.clone())
    }

    pub fn replays(&self) -> &Replays {
        &self.loads.replays
    }

    pub fn rules(&self) -> &Rules {
        self.rules.get_or_init(|| self.replays().of(self.scenario))
    }

    pub fn leaks(&self) -> &Leaks {
        self.replays().leaks()
    }

    pub fn ai(&self) -> &Ai {
        self.ai.get_or_init(|| self.ai_in(self.scenario))
    }

    pub fn ai_in(&self, scenario: Scenario) -> Arc<Ai> {
        self.loads.ai.get(scenario, || self.load_ai(scenario))
    }

    /// Not kept, for work that passes through many scenarios once.
    pub fn load_ai(&self, scenario: Scenario) -> Ai {
        Ai::load(&self.game, scenario, self.replays().of(scenario))
    }

    /// The AI with every file that is installed.
    pub fn widest_ai(&self) -> Arc<Ai> {
        self.ai_in(Scenario { firestorm: self.game.has_firestorm(), ..self.scenario })
    }

    /// Campaign on the left, skirmish on the right.
    pub fn mode_differences(&self) -> &[Difference] {
        self.mode_differences.get_or_init(|| {
            let [campaign, skirmish] =
                Mode::BOTH.map(|mode| self.replays().of(self.scenario.in_mode(mode)));
            if Arc::ptr_eq(&campaign, &skirmish) {
                Vec::new()
            } else {
                differences(&campaign, &skirmish)
            }
        })
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(self))
    }
}
