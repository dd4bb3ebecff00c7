//! The loads that are compared: one subject, in one scenario, before and after.

use std::path::Path;
use std::sync::Arc;

use super::spot::Shelf;
use super::{Fates, Proof, Side};
use crate::model::analysis::Analysis;
use crate::model::game::{
    FileRole, Game, Layer, LayerId, LayerList, LayerSet, MapFiles, Mode, Scenario, ScenarioChoice,
};

/// The game without a map, or with one file of the index.
pub(super) struct Subject {
    /// As they are in the edited state, before the change.
    pub files: Option<MapFiles>,
    pub role: FileRole,
    /// Whether the change is to these very files, rather than to the layers below them.
    pub is_changed: bool,
}

impl Subject {
    pub fn path(&self) -> Option<&Path> {
        self.files.as_ref().map(|files| &*files.map.path)
    }
}

pub(super) struct Trial {
    /// One for each side that has the subject.
    pub olds: Vec<Analysis>,
    pub new: Analysis,
    /// The new texts with every position as it was written.
    pub written: Game,
    pub fates: Arc<Fates>,
    /// The new map as the edit keeps it, which may be shelved.
    kept_map: Option<Arc<Layer>>,
}

impl Trial {
    /// A new layer in the form that can outlive the trial.
    pub fn kept(&self, layer: &Arc<Layer>) -> Arc<Layer> {
        match &self.kept_map {
            Some(map) if layer.id == LayerId::Map => map.clone(),
            _ => layer.clone(),
        }
    }

    pub fn has_map(&self) -> bool {
        self.new.game.map().is_some()
    }

    /// "a skirmish with Firestorm on dunes.map"
    pub fn setting(&self) -> String {
        match self.new.game.layer(LayerId::Map) {
            Some(map) => format!("a {} on {}", self.new.scenario, map.name),
            None => format!("a {}", self.new.scenario),
        }
    }

    /// Each old load, with the other one if the change is a merge.
    pub fn pairs(&self) -> Vec<(&Analysis, Option<&Analysis>)> {
        match &self.olds[..] {
            [theirs, ours] => vec![(theirs, Some(ours)), (ours, Some(theirs))],
            olds => olds.iter().map(|old| (old, None)).collect(),
        }
    }
}

/// Whether two loads can differ in what they read from these layers.
pub(super) fn can_differ(old: &Analysis, new: &Analysis, layers: LayerSet) -> bool {
    let read = layers & new.scenario.layers();
    read != layers & old.scenario.layers() || !old.game.shares(&new.game, read)
}

impl Side<'_> {
    /// A file as this side has it.
    pub fn files_at(&self, path: &Path) -> Option<MapFiles> {
        let game = &self.editor.analysis.game;
        if game.is_open_map(path) {
            return game.map_files();
        }
        Some(self.index.as_ref()?.get(path)?.files.clone())
    }
}

/// What a player can choose. A map is played in its own mode.
fn choices(subject: &Subject) -> Vec<ScenarioChoice> {
    let modes: &[Option<Mode>] = if subject.files.is_some() && subject.role == FileRole::Map {
        &[None]
    } else {
        &[Some(Mode::Skirmish), Some(Mode::Campaign)]
    };
    let mut choices = Vec::new();
    for &mode in modes {
        choices.push(ScenarioChoice { mode, firestorm: Some(true) });
        choices.push(ScenarioChoice { mode, firestorm: Some(false) });
    }
    choices
}

/// Only the files that exist tell scenarios apart.
fn layers_read(game: &Game, scenario: Scenario) -> LayerList {
    game.layers(scenario.layers()).map(|layer| layer.id).collect()
}

impl Proof<'_> {
    /// One for each choice that leads to other files being read.
    pub(super) fn trials(&self, subject: &Subject) -> Vec<Trial> {
        let mut shelf = Shelf::default();
        let mut olds = Vec::new();
        for side in &self.sides {
            let files = subject.path().and_then(|path| side.files_at(path));
            if files.is_some() == subject.files.is_some() {
                olds.push(
                    side.editor
                        .analysis
                        .with_map(files.map(|files| shelf.map_files(&files)).as_ref()),
                );
            }
        }
        let new_files = subject.files.as_ref().map(|files| self.edits.map_files(files));
        let kept_map = new_files.as_ref().map(|files| files.map.clone());
        let new = self.after.with_map(new_files.map(|files| shelf.map_files(&files)).as_ref());
        let written_files =
            subject.files.as_ref().map(|files| shelf.map_files(&self.written.map_files(files)));
        let written = self.written_game.clone().with_map(written_files.as_ref());
        let fates = self.declared.fates.within(subject.files.as_ref());
        let loads: Vec<&Analysis> = olds.iter().chain([&new]).collect();

        let mut line_ups: Vec<Vec<Scenario>> = Vec::new();
        for choice in choices(subject) {
            line_ups.push(loads.iter().map(|load| load.game.scenario(choice)).collect());
        }
        // Files for Firestorm may be used with it elsewhere, although it is not installed here.
        if subject.files.is_none() && loads.iter().all(|load| !load.game.has_firestorm()) {
            line_ups.push(vec![Scenario { mode: Mode::Skirmish, firestorm: true }; loads.len()]);
        }

        let mut seen: Vec<Vec<LayerList>> = Vec::new();
        let mut trials = Vec::new();
        for scenarios in line_ups {
            let pairs = loads.iter().zip(&scenarios);
            let read: Vec<LayerList> =
                pairs.clone().map(|(load, &scenario)| layers_read(&load.game, scenario)).collect();
            if seen.contains(&read) {
                continue;
            }
            seen.push(read);
            let mut olds: Vec<Analysis> =
                pairs.map(|(load, &scenario)| load.in_scenario(scenario)).collect();
            if let Some(new) = olds.pop() {
                trials.push(Trial {
                    olds,
                    new,
                    written: written.clone(),
                    fates: fates.clone(),
                    kept_map: kept_map.clone(),
                });
            }
        }
        trials
    }
}
