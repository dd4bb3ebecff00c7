//! Opening the game that the arguments name.

use std::path::PathBuf;

use super::CommandError;
use super::arguments::{GameArguments, ScenarioArguments};
use super::terminal::remark;
use crate::model::game::{Game, LayerId, LayerSet};
use crate::workspace::{Store, Workspace};

/// No more faults of inheritance than this get a note.
const NOTED_FAULTS: usize = 5;

/// The process ends with its command, and freeing a game takes a tenth as long as checking it.
pub(super) fn until_exit<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

impl GameArguments {
    /// Also names the files that the game cannot read, since any answer may be surprising because
    /// of them.
    pub(super) fn open(&self) -> Result<&'static Workspace, CommandError> {
        let workspace = until_exit(self.open_quietly()?);
        remark_on_unreadable_files(&workspace.analysis().game);
        Ok(workspace)
    }

    /// For a command that tells of such files in its own way.
    pub(super) fn open_quietly(&self) -> Result<Workspace, CommandError> {
        let mut workspace = Workspace::open(&self.game, self.scenario.options(), Store::of_user())?;
        self.choose_scenario(&mut workspace)?;
        Ok(workspace)
    }

    /// Gives a newly opened game the map and the scenario that were asked for.
    pub(super) fn choose_scenario(&self, workspace: &mut Workspace) -> Result<(), CommandError> {
        if let Some(map) = &self.scenario.map {
            workspace.open_map(Some(map))?;
        }
        workspace.choose_lobby(self.scenario.lobby_choice(&workspace.analysis().game)?);
        let choice = self.scenario.choice();
        workspace.choose(choice);
        let game = &workspace.analysis().game;
        if choice.firestorm == Some(true) && !game.has_firestorm() {
            let message = format!(
                "Firestorm is not installed: the game does not find {}. Leave out --firestorm on.",
                game.name(LayerId::Firestorm)
            );
            return Err(message.into());
        }
        Ok(())
    }
}

fn remark_on_unreadable_files(game: &Game) {
    for notice in game.notices.iter() {
        remark(format!("note: {}", notice.message));
    }
    for damage in game.layers(LayerSet::ALL).filter_map(|layer| layer.damage()) {
        remark(format!("note: {damage}"));
    }
    // Those that hide text count as damage.
    let faults = game.layers(LayerSet::ALL).flat_map(|layer| layer.inheritance_faults());
    for fault in faults.filter(|fault| !fault.kind.hides_text()).take(NOTED_FAULTS) {
        remark(format!("note: {}", fault.message));
    }
    if let Some(other) = game.other_game() {
        remark(format!("note: {}", other.message));
    }
}

/// For the window: the game that was named, else the last one if it still opens, else the sample.
pub(super) fn first_game(
    named: Option<PathBuf>,
    scenario: &ScenarioArguments,
) -> Result<Workspace, CommandError> {
    let open = |game| GameArguments { game, scenario: scenario.clone() }.open_quietly();
    if let Some(named) = named {
        return open(named);
    }
    let store = Store::of_user();
    if let Ok(settings) = store.settings()
        && let Some(last) = settings.recent.into_iter().next()
        && let Ok(workspace) = open(last)
    {
        return Ok(workspace);
    }
    open(store.sample()?)
}
