//! The problems of every scenario and every map. A map is checked only for what it adds.

use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashMap;

use super::problem::{remove_repeats_of, sort_without_repeats};
use super::report::Findings;
use super::{Occasion, Problem, Report, Severity, all_groups, check_scenario, files, fill};
use crate::edit::Editor;
use crate::model::analysis::Analysis;
use crate::model::game::{
    Game, LayerId, LayerList, MapFacts, MapFiles, Mode, Scenario, ScenarioChoice,
};
use crate::sync::OnceMap;

/// How much is checked beside the scenario at hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Every map, in the mode that it is for.
    pub maps: bool,
    /// Both modes, with Firestorm on and off.
    pub scenarios: bool,
}

impl Coverage {
    /// All that can be played.
    pub const WHOLE_MOD: Coverage = Coverage { maps: true, scenarios: true };
}

/// What one map adds.
struct CheckedMap {
    files: MapFiles,
    /// Shared with the answers, since one edit can bring tens of thousands.
    problems: Vec<Arc<Problem>>,
}

/// The findings for one state of the global files.
struct Checked {
    /// Without a map.
    game: Game,
    choice: ScenarioChoice,
    coverage: Coverage,
    by_scenario: OnceMap<Scenario, Findings>,
    by_map: Mutex<FxHashMap<Arc<Path>, Arc<CheckedMap>>>,
}

/// Keeps what has been found, so that after a change to a map only that map is checked again.
#[derive(Default)]
pub struct CheckCache(Mutex<Option<Arc<Checked>>>);

impl CheckCache {
    fn for_game(&self, game: &Game, choice: ScenarioChoice, coverage: Coverage) -> Arc<Checked> {
        let mut kept = self.0.lock();
        kept.take_if(|checked| {
            !(checked.game.is_same_as(game)
                && checked.choice == choice
                && checked.coverage == coverage)
        });
        let fresh = || Checked {
            game: game.clone(),
            choice,
            coverage,
            by_scenario: OnceMap::default(),
            by_map: Mutex::default(),
        };
        kept.get_or_insert_with(|| Arc::new(fresh())).clone()
    }
}

/// The checks of one state of the global files, with any map or none.
struct Checker<'a> {
    without_map: &'a Analysis,
    checked: &'a Checked,
}

impl Checker<'_> {
    /// What the user's choice comes to without a map.
    fn chosen_scenario(&self) -> Scenario {
        self.without_map.game.scenario(self.checked.choice)
    }

    /// Of the global files and the lobby's. It must not be called first from within a parallel loop.
    fn findings_in(&self, scenario: Scenario) -> Arc<Findings> {
        let chosen = self.chosen_scenario();
        self.checked.by_scenario.get(scenario, || {
            let mut findings = check_scenario(&self.without_map.in_scenario(scenario));
            // Most problems show in every scenario, and need to be kept only once.
            if self.checked.coverage.scenarios && scenario != chosen {
                remove_repeats_of(&mut findings.problems, &self.findings_in(chosen).problems);
            }
            findings
        })
    }

    /// Does that for the mode that is not chosen, without keeping its AI in memory.
    fn check_other_mode(&self) {
        let chosen = self.chosen_scenario();
        self.findings_in(chosen);
        let passing = Checker { without_map: &self.without_map.apart(), checked: self.checked };
        for scenario in self.without_map.game.scenarios() {
            if scenario.mode != chosen.mode {
                passing.findings_in(scenario);
            }
        }
    }

    /// The scenarios in which a map is meant to be played.
    fn scenarios_of(&self, game: &Game) -> Vec<Scenario> {
        let usual = game.scenario(ScenarioChoice { mode: None, ..self.checked.choice });
        let mut scenarios = vec![usual];
        if self.checked.coverage.scenarios {
            let is_playable = |other: &Scenario| {
                other.firestorm
                    || !game.map_layer().is_some_and(|map| map.facts().requires_firestorm)
            };
            scenarios.extend(
                game.scenarios().into_iter().filter(|other| *other != usual && is_playable(other)),
            );
        }
        scenarios
    }

    /// The problems on a map's own lines, and the errors that it brings.
    fn check_map(
        &self,
        files: &MapFiles,
        bases: &[(Scenario, Arc<Findings>)],
    ) -> Vec<Arc<Problem>> {
        let game = self.without_map.game.clone().with_map(Some(&files.unshelved()));
        let layers: LayerList = [LayerId::Map, LayerId::MapIni].into_iter().collect();
        let mut all = Vec::new();
        for scenario in self.scenarios_of(&game) {
            let is_like = |(other, _): &&(Scenario, _)| {
                other.mode == scenario.mode && other.firestorm == scenario.firestorm
            };
            let (like, base) = bases.iter().find(is_like).unwrap_or(&bases[0]);
            let load =
                self.without_map.next(game.clone(), scenario).around_map(&self.without_map.ai_in(
                    Scenario { mode: scenario.mode, firestorm: scenario.firestorm, ..*like },
                ));
            let mut problems =
                fill(Report::of_additions(&load, layers.clone(), base), all_groups()).problems;
            problems.retain(|problem| {
                problem.severity == Severity::Error
                    || problem.loc.is_some_and(|loc| loc.layer.is_map())
                    || problem.check.code == "merged-key-collision"
            });
            let occasion = Arc::new(Occasion { map: Some(files.map.path.clone()), scenario });
            for problem in &mut problems {
                Arc::make_mut(problem).move_to(&occasion);
            }
            all.extend(problems);
        }
        sort_without_repeats(&mut all);
        all
    }

    fn checked_map(
        &self,
        files: &MapFiles,
        bases: &[(Scenario, Arc<Findings>)],
    ) -> Arc<CheckedMap> {
        let path = &files.map.path;
        let is_same = |known: &Arc<CheckedMap>| {
            Arc::ptr_eq(&known.files.map, &files.map)
                && Arc::ptr_eq(&known.files.companion, &files.companion)
        };
        if let Some(known) = self.checked.by_map.lock().get(path).cloned().filter(is_same) {
            return known;
        }
        let problems = self.check_map(files, bases);
        let fresh = Arc::new(CheckedMap { files: files.clone(), problems });
        self.checked.by_map.lock().insert(path.clone(), fresh.clone());
        fresh
    }
}

/// One problem for each place, those of the scenario at hand first. `choice` is the user's.
pub fn find_problems(
    editor: Editor<'_>,
    choice: ScenarioChoice,
    coverage: Coverage,
    cache: &CheckCache,
) -> Vec<Arc<Problem>> {
    let analysis = editor.analysis;
    if coverage == Coverage::default() {
        return check_scenario(analysis).problems;
    }
    let without_map = analysis.with_map(None);
    let checked = cache.for_game(&without_map.game, choice, coverage);
    let checker = Checker { without_map: &without_map, checked: &checked };
    let chosen = checker.chosen_scenario();
    let is_chosen_at_hand = analysis.game.map().is_none() && analysis.scenario == chosen;
    let mut problems = if is_chosen_at_hand {
        checker.findings_in(chosen).problems.clone()
    } else {
        check_scenario(analysis).problems
    };

    if coverage.scenarios {
        checker.check_other_mode();
    }

    let index = if coverage.maps { editor.maps.index() } else { Arc::default() };
    let mut bases = Vec::new();
    let others = without_map.game.scenarios().into_iter().filter(|&other| other != chosen);
    for scenario in [chosen].into_iter().chain(others) {
        let is_for_a_map = |map: &MapFacts| {
            map.mode == scenario.mode
                && (map.mode == Mode::Campaign || scenario.firestorm == analysis.scenario.firestorm)
        };
        if !coverage.scenarios && !bases.is_empty() && !index.map_facts().any(is_for_a_map) {
            continue;
        }
        let findings = checker.findings_in(scenario);
        bases.push((scenario, findings.clone()));
        if scenario == chosen && is_chosen_at_hand {
            continue;
        }
        let occasion = Arc::new(Occasion { map: None, scenario });
        for problem in &findings.problems {
            let is_played = || {
                index.map_facts().any(|map| {
                    is_for_a_map(map)
                        && (map.mode == Mode::Skirmish
                            || map.requires_firestorm == scenario.firestorm)
                })
            };
            if coverage.scenarios || (problem.severity == Severity::Error && is_played()) {
                Arc::make_mut(problems.push_mut(problem.clone())).move_to(&occasion);
            }
        }
    }

    let mut maps: Vec<MapFiles> = index
        .maps()
        .filter(|map| !analysis.game.is_open_map(map.path()))
        .map(|map| map.files.clone())
        .collect();
    maps.extend(analysis.game.map_files().filter(|_| coverage.scenarios));
    editor.task.expect_steps(maps.len());
    let check_one = |files| {
        editor.task.advance();
        if editor.task.is_cancelled() { None } else { Some(checker.checked_map(files, &bases)) }
    };

    for map in maps.par_iter().filter_map(check_one).collect::<Vec<_>>() {
        problems.extend_from_slice(&map.problems);
    }
    problems.extend(index.unreadable.iter().map(files::unreadable_map).map(Arc::new));
    sort_without_repeats(&mut problems);
    problems
}
