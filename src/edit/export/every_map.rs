//! The games that an export has to hold for.

use std::sync::Arc;

use rayon::prelude::*;

use crate::edit::{Editor, Refusal, refuse};
use crate::engine::Kind;
use crate::model::ai::{Ai, SwitchedOn, Via};
use crate::model::analysis::Analysis;
use crate::model::game::{
    FileRole, Game, IndexedFile, Layer, LayerId, LayerSet, MapFiles, MergedFiles, ModIndex,
    Scenario,
};
use crate::model::rules::Object;
use crate::sync::Task;

/// The game without a map, with its open map, and with each other file of the index in turn.
pub(super) struct EveryMap<'a> {
    /// The game as it is open, but without the lobby, whose files are each tried as a map.
    pub analysis: Analysis,
    lobby_files: Vec<MapFiles>,
    closed_files: Vec<&'a IndexedFile>,
    task: &'a Task,
}

impl<'a> EveryMap<'a> {
    pub(super) fn new(editor: Editor<'a>, index: &'a ModIndex) -> EveryMap<'a> {
        let game = &editor.analysis.game;
        let closed_files = index.files().iter().filter(|file| !game.is_open_map(file.path()));
        let scenario = Scenario { merged: MergedFiles::NONE, ..editor.analysis.scenario };
        EveryMap {
            analysis: editor.analysis.next(game.without_lobby(), scenario),
            lobby_files: game.layers(LayerSet::LOBBY).map(|layer| as_map(layer)).collect(),
            closed_files: closed_files.collect(),
            task: editor.task,
        }
    }

    /// About how often one visit advances the task.
    pub(super) fn steps(&self) -> usize {
        self.closed_files.len() + self.lobby_files.len() + 1
    }

    /// How many of the files are maps, the open one included.
    pub(super) fn map_count(&self) -> usize {
        let closed_maps = self.closed_files.iter().filter(|file| file.role == FileRole::Map);
        closed_maps.count() + usize::from(self.analysis.game.map().is_some())
    }

    /// Visits the games in parallel. The refusal is that of the first in order, not in time.
    pub(super) fn visit(
        &self,
        visitor: impl Fn(&Analysis) -> Result<(), Refusal> + Sync,
    ) -> Result<(), Refusal> {
        let open_map = self.analysis.game.map_files();
        let mut maps: Vec<Option<&MapFiles>> = vec![None];
        if let Some(files) = &open_map {
            maps.push(Some(files));
        }
        maps.extend(self.closed_files.iter().map(|file| Some(&file.files)));
        maps.extend(self.lobby_files.iter().map(Some));
        let visit_map = |map| {
            if self.task.is_cancelled() {
                refuse!("The export was cancelled.");
            }
            self.task.advance();
            let load = self.analysis.with_map(map);
            // Such a map loads the AI files just as a game without a map does.
            let names_ai =
                || load.game.layers(LayerSet::MAP).any(|layer| layer.mentions().names_ai());
            if map.is_some() && !names_ai() && !makes_nameable_types(&load) {
                return Ok(());
            }
            visitor(&load)
        };
        let results: Vec<_> = maps.into_par_iter().map(visit_map).collect();
        results.into_iter().collect()
    }
}

fn as_map(file: &Layer) -> MapFiles {
    let companion = Layer::new(file.engine, LayerId::MapIni, file.path.clone(), None);
    MapFiles {
        map: Arc::new(file.recast(file.engine, LayerId::Map)),
        companion: Arc::new(companion),
    }
}

/// Firestorm on and off, even if it is not installed: the files may be used with it elsewhere.
pub(super) fn scenarios(game: &Game) -> Vec<Scenario> {
    let mut scenarios = game.scenarios();
    if !game.has_firestorm() && game.layer(LayerId::AiFs).is_some() {
        scenarios.push(Scenario { firestorm: true, ..scenarios[0] });
    }
    scenarios
}

/// Whether a map makes a type, or names a country, that the global AI files could mean.
fn makes_nameable_types(load: &Analysis) -> bool {
    let is_of_map = |object: &Object| object.created_in().is_some_and(LayerId::is_map);
    let can_be_named =
        |kind| Kind::TECHNOS.contains(&kind) || matches!(kind, Kind::Country | Kind::Side);
    let is_renamed_country = |object: &Object| {
        object.kind == Kind::Country
            && object.name() != &*object.id
            && object.read_in.contains(LayerId::Map)
    };
    scenarios(&load.game).into_iter().any(|scenario| {
        let rules = load.replays().of(scenario);
        rules.own_objects().into_iter().any(|object| {
            (is_of_map(object) && can_be_named(object.kind)) || is_renamed_country(object)
        })
    })
}

/// The objects that a map has to do with, if all others are sure to load as they do without it.
pub(super) fn ai_around_map(
    load: &Analysis,
    without_map: &Analysis,
    scenario: Scenario,
    switched_on: SwitchedOn,
) -> Option<Ai> {
    let global = without_map.ai_in(scenario);
    // A map's own objects can shift what the global files count by position.
    if makes_nameable_types(load)
        || global.mentions.iter().any(|mention| mention.via == Via::Position)
    {
        return None;
    }
    global.around_map(&load.game, scenario, load.replays().of(scenario), switched_on)
}
