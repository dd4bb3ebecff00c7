//! Another program or window changes a file that has unsaved edits.

use std::fs;

use rulestack::edit::{CopyExtent, Destination, Keep, ScriptEdit};
use rulestack::engine::AiKind;
use rulestack::model::analysis::AiName;
use rulestack::model::game::LayerId;
use rulestack::workspace::Workspace;

use super::{AI, ai_with, game_with_unsaved_edit};
use crate::common::{Mod, edit, team};

const GUARD_MISSION: i32 = 5;
/// Its argument is a position among the teams.
const CHANGE_TEAM_MISSION: i32 = 18;
const TEAMS_IN_SAMPLE: i32 = 13;

#[test]
fn an_outside_change_just_before_a_save_survives_it_and_the_undo() {
    let (game, mut workspace) = game_with_unsaved_edit();
    game.write("AI.INI", ai_with(1, 9));
    workspace.save().unwrap();
    assert_eq!(game.text("AI.INI"), ai_with(2, 9));

    workspace.undo().unwrap();
    workspace.save().unwrap();
    assert_eq!(game.text("AI.INI"), ai_with(1, 9));
}

#[test]
fn the_same_key_changed_twice_is_asked_about() {
    for (keep, kept_max) in [(Keep::Mine, 2), (Keep::Theirs, 3)] {
        let (game, mut workspace) = game_with_unsaved_edit();
        game.write("AI.INI", ai_with(3, 9));
        assert!(workspace.save().is_err());
        assert_eq!(game.text("AI.INI"), ai_with(3, 9));

        assert_eq!(workspace.conflicts().count(), 1);
        let (_, conflict) = workspace.conflicts().next().unwrap();
        assert_eq!(conflict.mine.as_deref(), Some("2"));
        assert_eq!(conflict.theirs.as_deref(), Some("3"));

        workspace.decide(&[keep]).unwrap();
        workspace.save().unwrap();
        assert_eq!(game.text("AI.INI"), ai_with(kept_max, 9));
    }
}

#[test]
fn undo_does_not_revert_an_outside_change_unasked() {
    let (game, mut workspace) = game_with_unsaved_edit();
    workspace.save().unwrap();
    game.write("AI.INI", ai_with(7, 1));
    workspace.reload().unwrap();
    workspace.undo().unwrap();
    assert_eq!(workspace.conflicts().count(), 1);
    assert!(workspace.save().is_err());
    assert_eq!(game.text("AI.INI"), ai_with(7, 1));
}

#[test]
fn a_file_caught_half_written_or_deleted_costs_nothing() {
    for caught_text in [Some(&AI[..20]), Some(""), None] {
        let (game, mut workspace) = game_with_unsaved_edit();
        match caught_text {
            Some(text) => game.write("AI.INI", text),
            None => fs::remove_file(game.path("AI.INI")).unwrap(),
        }
        // Whether or not this fails, it must leave no trace.
        let _ = workspace.reload();
        game.write("AI.INI", ai_with(1, 9));
        workspace.save().unwrap();
        assert_eq!(game.text("AI.INI"), ai_with(2, 9));
    }
}

fn with_my_comment(text: &str) -> String {
    text.replace("[TeamTypes]", "[TeamTypes] ; mine")
}

/// Adds a comment while another program saves `outside`, keeps ours if asked, and saves.
/// Gives the saved text.
#[track_caller]
fn comment_beside(outside: &str, expected_conflicts: usize) -> String {
    let game = Mod::with(&[("AI.INI", AI)]);
    let mut workspace = game.open();
    let files = vec![(LayerId::Ai, with_my_comment(AI).into())];
    edit(&mut workspace, |editor| editor.replace_files("Restore", files));
    game.write("AI.INI", outside);
    workspace.reload().unwrap();
    assert_eq!(workspace.conflicts().count(), expected_conflicts);
    workspace.decide(&[Keep::Mine]).unwrap();
    workspace.save().unwrap();
    game.text("AI.INI")
}

#[test]
fn an_edit_that_changes_no_key_survives_an_outside_change_or_is_asked_about() {
    let on_another_line = ai_with(1, 9);
    assert_eq!(comment_beside(&on_another_line, 0), with_my_comment(&on_another_line));

    let on_the_same_line = AI.replace("[TeamTypes]", "[TeamTypes] ; theirs");
    assert_eq!(comment_beside(&on_the_same_line, 1), with_my_comment(AI));
}

#[test]
fn a_swapped_folder_is_merged_with() {
    let (game, mut workspace) = game_with_unsaved_edit();
    fs::rename(&game.root, game.root.with_file_name("old")).unwrap();
    // Whether or not this fails, it must leave no trace.
    let _ = workspace.reload();
    game.write("AI.INI", ai_with(1, 9));
    workspace.save().unwrap();
    assert_eq!(game.text("AI.INI"), ai_with(2, 9));
    assert_eq!(game.text("../old/AI.INI"), AI);
}

fn duplicate_team(window: &mut Workspace, id: &str) {
    edit(window, |editor| editor.duplicate(&[team(id)], CopyExtent::ObjectOnly, Some(LayerId::Ai)));
}

fn edit_script(window: &mut Workspace, id: &str, change: ScriptEdit) {
    edit(window, |editor| {
        editor.edit_script(&AiName::new(AiKind::Script, id), change, &Destination::WinningLayer)
    });
}

fn count_teams(game: &Mod) -> usize {
    game.json("dump")["teams"].as_array().unwrap().len()
}

#[test]
fn two_windows_that_add_teams_keep_both_but_share_no_script() {
    let game = Mod::sample();
    let mut first = game.open();
    let mut second = game.open();
    let teams_before = count_teams(&game);
    duplicate_team(&mut first, "M_PUSH");
    duplicate_team(&mut second, "C_RUSH");
    first.save().unwrap();
    second.save().unwrap();
    assert_eq!(count_teams(&game), teams_before + 2);

    let guard_at = |at| ScriptEdit::Set { at, mission: GUARD_MISSION, argument: 1 };
    edit_script(&mut first, "HIT_POWER", guard_at(0));
    edit_script(&mut second, "HIT_POWER", guard_at(3));
    assert!(first.save().is_ok());
    assert!(second.save().is_err());
}

/// Copies a team of the sample, and makes a script's first line name the copy by its position.
fn change_to_new_team(window: &mut Workspace, original: &str, script: &str) {
    duplicate_team(window, original);
    let line = ScriptEdit::Set { at: 0, mission: CHANGE_TEAM_MISSION, argument: TEAMS_IN_SAMPLE };
    edit_script(window, script, line);
}

/// The name of the team that a script's first line changes to.
fn next_team_of(workspace: &Workspace, script: &str) -> String {
    let ai = workspace.analysis().ai();
    let position = ai.scripts.get(script).unwrap().lines[0].argument as usize;
    ai.teams.all()[position].head.name.to_string()
}

#[test]
fn after_a_merge_each_sides_script_line_names_its_own_new_team() {
    for has_conflict in [false, true] {
        let game = Mod::sample();
        let mut first = game.open();
        let mut second = game.open();
        change_to_new_team(&mut first, "M_PUSH", "HIT_POWER");
        edit(&mut first, |editor| editor.set(LayerId::Ai, "M_PUSH", "Max", "7"));
        change_to_new_team(&mut second, "C_RUSH", "HIT_INFANTRY");
        let second_max = if has_conflict { "8" } else { "7" };
        edit(&mut second, |editor| editor.set(LayerId::Ai, "M_PUSH", "Max", second_max));

        first.save().unwrap();
        assert_eq!(second.save().is_err(), has_conflict);
        second.decide(&[Keep::Mine]).unwrap();
        second.save().unwrap();

        let saved = game.open();
        assert_eq!(next_team_of(&saved, "HIT_POWER"), "Meridian armor push copy");
        assert_eq!(next_team_of(&saved, "HIT_INFANTRY"), "Cinder zealot rush copy");
    }
}
