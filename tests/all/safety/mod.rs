//! Nothing is lost: to another program, a crash, a failed save or a huge input.

mod merging;
mod saving;
mod stored;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::process::{Command, Stdio};

use rulestack::edit::Destination;
use rulestack::engine::TeamKey;
use rulestack::workspace::Workspace;

use crate::common::{Mod, edit, team};

/// One team. We edit its `Max`, and other programs mostly its `Priority`.
const AI: &str = "[TeamTypes]\r\n0=ONE\r\n[ONE]\r\nMax=1\r\nPriority=1\r\n";

/// [`AI`] with other values.
fn ai_with(max: i32, priority: i32) -> String {
    let with_max = AI.replace("Max=1", &format!("Max={max}"));
    with_max.replace("Priority=1", &format!("Priority={priority}"))
}

/// A game of [`AI`] alone, and a window that has set `Max` to 2 without saving.
fn game_with_unsaved_edit() -> (Mod, Workspace) {
    let game = Mod::with(&[("AI.INI", AI)]);
    let mut workspace = game.open();
    set_max(&mut workspace, "2");
    (game, workspace)
}

fn set_max(workspace: &mut Workspace, max: &str) {
    edit(workspace, |editor| {
        editor.set_team_key(&[team("ONE")], TeamKey::Max, max, &Destination::WinningLayer)
    });
}

/// A command that adds a line of its own to the rules, which has `=UNIT` in it.
fn add_vehicle(game: &Mod, number: usize) -> Command {
    game.command(&format!("set RULES.INI VehicleTypes {number} UNIT{number}"))
}

/// Starts every command before it waits for any.
fn assert_all_succeed_at_once(commands: impl Iterator<Item = Command>) {
    let mut children = Vec::new();
    for mut command in commands {
        children.push(command.stdout(Stdio::null()).spawn().unwrap());
    }
    for mut child in children {
        assert!(child.wait().unwrap().success());
    }
}
