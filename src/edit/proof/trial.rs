//! The loads that are compared: one subject, in one scenario, before and after.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::spot::Shelf;
use super::{Fates, OldState, Proof};
use crate::model::analysis::Analysis;
use crate::model::game::{
    FileRole, Game, Layer, LayerId, LayerList, LayerSet, LobbyChoice, MapFiles, MergedFiles, Mode,
    Scenario, ScenarioChoice,
};

/// The game without a map, or with one file of the index.
pub(super) struct TrialSubject {
    /// As they are in the edited state, before the change.
    pub files: Option<MapFiles>,
    pub role: FileRole,
    /// Whether the change is to these very files, rather than to the layers below them.
    pub is_changed: bool,
}

impl TrialSubject {
    pub(super) fn path(&self) -> Option<&Path> {
        self.files.as_ref().map(|files| &*files.map.path)
    }
}

/// One subject in one scenario, before and after.
pub(super) struct Trial {
    /// One for each old state that has the subject.
    pub olds: Vec<Analysis>,
    pub new: Analysis,
    /// The new texts with every position as it was written.
    pub written: Game,
    pub fates: Arc<Fates>,
    /// "a skirmish with Firestorm on dunes.map"
    pub occasion: Arc<str>,
    /// The new map as the edit keeps it, which may be shelved.
    kept_map: Option<Arc<Layer>>,
}

impl Trial {
    /// A new layer in the form that can outlive the trial.
    pub(super) fn kept(&self, layer: &Arc<Layer>) -> Arc<Layer> {
        match &self.kept_map {
            Some(map) if layer.id == LayerId::Map => map.clone(),
            _ => layer.clone(),
        }
    }

    pub(super) fn has_map(&self) -> bool {
        self.new.game.map().is_some()
    }

    /// Whether a layer is one of the global ones, in a trial with a map.
    pub(super) fn is_below_map(&self, layer: &Layer) -> bool {
        self.has_map() && !layer.id.is_map()
    }

    /// The old loads, each to be compared with the new.
    pub(super) fn comparisons(&self) -> Vec<OldLoad<'_>> {
        match &self.olds[..] {
            [theirs, ours] => vec![
                OldLoad { load: theirs, rival: Some(ours) },
                OldLoad { load: ours, rival: Some(theirs) },
            ],
            olds => olds.iter().map(|load| OldLoad { load, rival: None }).collect(),
        }
    }
}

/// One old load of a trial.
#[derive(Clone, Copy)]
pub(super) struct OldLoad<'a> {
    pub load: &'a Analysis,
    /// The other side, if the change is a merge.
    pub rival: Option<&'a Analysis>,
}

fn occasion_of(load: &Analysis) -> String {
    let scenario = load.game.describe(load.scenario);
    match load.game.layer(LayerId::Map) {
        Some(map) => format!("a {scenario} on {}", map.name),
        None => format!("a {scenario}"),
    }
}

/// Whether two loads can differ in what they read from these layers.
pub(super) fn can_differ(old: &Analysis, new: &Analysis, layers: LayerSet) -> bool {
    let read = layers & new.scenario.layers();
    read != layers & old.scenario.layers() || !old.game.shares(&new.game, read)
}

impl OldState<'_> {
    /// A file as this state has it.
    pub(super) fn files_at(&self, path: &Path) -> Option<MapFiles> {
        let game = &self.editor.analysis.game;
        if game.is_open_map(path) {
            return game.map_files();
        }
        Some(self.index.as_ref()?.get(path)?.files.clone())
    }
}

/// What a player can choose. A map is played in its own mode.
fn choices(subject: &TrialSubject) -> Vec<ScenarioChoice> {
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

/// The scenario of each load, once for every choice that leads to other files being read.
fn line_ups(
    subject: &TrialSubject,
    loads: &[&Analysis],
    merges: &[MergedFiles],
) -> Vec<Vec<Scenario>> {
    let mut line_ups: Vec<Vec<Scenario>> = Vec::new();
    for &merged in merges {
        for choice in choices(subject) {
            let scenario_of = |load: &&Analysis| Scenario { merged, ..load.game.scenario(choice) };
            line_ups.push(loads.iter().map(scenario_of).collect());
        }
    }
    // Files for Firestorm may be used with it elsewhere, although it is not installed here.
    if subject.files.is_none() && loads.iter().all(|load| !load.game.has_firestorm()) {
        line_ups.push(vec![Scenario::new(Mode::Skirmish, true); loads.len()]);
    }

    // Only the files that exist tell scenarios apart.
    let mut seen = FxHashSet::default();
    line_ups.retain(|scenarios| {
        let mut read = Vec::<LayerList>::new();
        for (load, scenario) in loads.iter().zip(scenarios) {
            read.push(load.game.layers(scenario.layers()).map(|layer| layer.id).collect());
        }
        seen.insert(read)
    });
    line_ups
}

impl Proof<'_> {
    /// The subject as each old state has it. One that lacks the subject's map is left out.
    fn old_loads(&self, subject: &TrialSubject, shelf: &mut Shelf) -> Vec<Analysis> {
        let mut loads = Vec::new();
        for state in &self.old_states {
            let analysis = state.editor.analysis;
            if let Some(path) = subject.path() {
                if let Some(files) = state.files_at(path) {
                    loads.push(analysis.with_map(Some(&shelf.map_files(&files))));
                }
            } else {
                loads.push(analysis.with_map(None));
            }
        }
        loads
    }

    /// The choices in the lobby that a subject is tried with. A closed map gets only the lobby's
    /// defaults, and each file that the user edits.
    fn merges(&self, subject: &TrialSubject, game: &Game) -> Vec<MergedFiles> {
        let is_open = subject.path().is_none_or(|path| self.editor.analysis.game.is_open_map(path));
        let mut merges = if is_open {
            game.usual_line_ups()
        } else {
            vec![game.merged_by(&LobbyChoice::default())]
        };
        let alone = if subject.files.is_none() { &self.reached_lobby } else { &self.edited_lobby };
        merges.extend(alone.iter().map(|layer| game.line_up_of(layer)));
        merges
    }

    /// One for each choice that leads to other files being read.
    pub(super) fn trials(&self, subject: &TrialSubject) -> Vec<Trial> {
        let mut shelf = Shelf::default();
        let olds = self.old_loads(subject, &mut shelf);
        let mut kept_map = None;
        let mut new_files = None;
        let mut written_files = None;
        if let Some(files) = &subject.files {
            let edited = self.edits.map_files(files);
            new_files = Some(shelf.map_files(&edited));
            written_files = Some(shelf.map_files(&self.written.map_files(files)));
            kept_map = Some(edited.map);
        }
        let new = self.after.with_map(new_files.as_ref());
        let written = self.written_game.clone().with_map(written_files.as_ref());
        let fates = self.declared.fates.within(subject.files.as_ref());

        let loads: Vec<&Analysis> = olds.iter().chain([&new]).collect();
        let mut trials = Vec::new();
        for scenarios in line_ups(subject, &loads, &self.merges(subject, &new.game)) {
            let new = new.in_scenario(scenarios[olds.len()]);
            trials.push(Trial {
                olds: olds.iter().zip(scenarios).map(|(old, own)| old.in_scenario(own)).collect(),
                occasion: occasion_of(&new).into(),
                new,
                written: written.clone(),
                fates: fates.clone(),
                kept_map: kept_map.clone(),
            });
        }
        trials
    }
}
