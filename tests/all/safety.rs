//! Nothing is lost: to another program, a crash, a failed save or a huge input.

use std::path::Path;

use rulestack::edit::{Keep, ScriptEdit};
use rulestack::engine::{AiKind, TeamKey};
use rulestack::model::analysis::AiName;
use rulestack::model::game::LayerId;
use rulestack::workspace::{KEPT_VERSIONS, MAX_FILE_BYTES, Theme, Workspace};

use crate::common::{Mod, edit, files_in, replaced, team};

const AI: &str = "[TeamTypes]\r\n0=ONE\r\n[ONE]\r\nMax=1\r\nPriority=1\r\n";

fn small_game() -> (Mod, Workspace) {
    let game = Mod::with(&[("AI.INI", AI)]);
    let mut workspace = game.open();
    set_max(&mut workspace, "2");
    (game, workspace)
}

fn set_max(workspace: &mut Workspace, max: &str) {
    edit(workspace, |editor| editor.set_team_key(&[team("ONE")], TeamKey::Max, max, &[]));
}

fn with(max: i32, priority: i32) -> String {
    AI.replace("Max=1", &format!("Max={max}"))
        .replace("Priority=1", &format!("Priority={priority}"))
}

#[test]
fn an_outside_change_just_before_a_save_survives_it_and_the_undo() {
    let (game, mut workspace) = small_game();
    game.write("AI.INI", with(1, 9));
    workspace.save().unwrap();
    assert_eq!(game.text("AI.INI"), with(2, 9));
    workspace.undo().unwrap();
    workspace.save().unwrap();
    assert_eq!(game.text("AI.INI"), with(1, 9));
}

#[test]
fn the_same_key_changed_twice_is_asked_about() {
    for (keep, max) in [(Keep::Mine, 2), (Keep::Theirs, 3)] {
        let (game, mut workspace) = small_game();
        game.write("AI.INI", with(3, 9));
        assert!(workspace.save().is_err());
        assert_eq!(game.text("AI.INI"), with(3, 9));
        let sides: Vec<_> = workspace
            .conflicts()
            .map(|(_, conflict)| (conflict.mine.clone(), conflict.theirs.clone()))
            .collect();
        assert_eq!(sides, [(Some("2".into()), Some("3".into()))]);
        workspace.decide(&[keep]).unwrap();
        workspace.save().unwrap();
        assert_eq!(game.text("AI.INI"), with(max, 9));
    }
}

#[test]
fn undo_does_not_revert_an_outside_change_unasked() {
    let (game, mut workspace) = small_game();
    workspace.save().unwrap();
    game.write("AI.INI", with(7, 1));
    workspace.reload().unwrap();
    workspace.undo().unwrap();
    assert_eq!(
        (workspace.conflicts().count(), workspace.save().is_err(), game.text("AI.INI")),
        (1, true, with(7, 1))
    );
}

#[test]
fn a_file_caught_half_written_or_deleted_costs_nothing() {
    for between in [Some(&AI[..20]), Some(""), None] {
        let (game, mut workspace) = small_game();
        between.map_or_else(
            || std::fs::remove_file(game.path("AI.INI")).unwrap(),
            |text| game.write("AI.INI", text),
        );
        let _ = workspace.reload();
        game.write("AI.INI", with(1, 9));
        workspace.save().unwrap();
        assert_eq!(game.text("AI.INI"), with(2, 9));
    }
}

#[test]
fn an_edit_that_changes_no_key_survives_an_outside_change_or_is_asked_about() {
    for (outside, conflicts) in
        [(with(1, 9), 0), (AI.replace("[TeamTypes]", "[TeamTypes] ; theirs"), 1)]
    {
        let game = Mod::with(&[("AI.INI", AI)]);
        let mut workspace = game.open();
        let commented = |text: &str| text.replace("[TeamTypes]", "[TeamTypes] ; mine");
        edit(&mut workspace, |editor| {
            editor.replace_files("Restore", vec![(LayerId::Ai, commented(AI).into())])
        });
        game.write("AI.INI", &outside);
        workspace.reload().unwrap();
        assert_eq!(workspace.conflicts().count(), conflicts);
        workspace.decide(&[Keep::Mine]).unwrap();
        workspace.save().unwrap();
        assert_eq!(game.text("AI.INI"), commented(if conflicts == 0 { &outside } else { AI }));
    }
}

#[test]
fn the_sample_never_joins_a_real_mod() {
    Mod::with(&[("ai.ini", AI)]).refuses("sample", "not empty");
}

#[test]
fn a_swapped_folder_is_merged_with() {
    let (game, mut workspace) = small_game();
    std::fs::rename(&game.root, game.root.with_file_name("old")).unwrap();
    let _ = workspace.reload();
    game.write("AI.INI", with(1, 9));
    workspace.save().unwrap();
    assert_eq!((game.text("AI.INI"), game.text("../old/AI.INI")), (with(2, 9), AI.into()));
}

#[test]
fn two_windows_that_add_teams_keep_both_but_share_no_script() {
    let game = Mod::sample();
    let (mut windows, count) =
        ([game.open(), game.open()], game.json("dump")["teams"].as_array().unwrap().len());
    windows.iter_mut().zip(["M_PUSH", "C_RUSH"]).for_each(|(window, id)| {
        edit(window, |editor| editor.duplicate(&team(id), false, LayerId::Ai));
    });
    windows.iter_mut().for_each(|window| _ = window.save().unwrap());
    assert_eq!(game.json("dump")["teams"].as_array().unwrap().len(), count + 2);
    for (window, at) in windows.iter_mut().zip([0, 3]) {
        edit(window, |editor| {
            editor.edit_script(
                &AiName::new(AiKind::Script, "HIT_POWER"),
                ScriptEdit::Set { at, mission: 5, argument: 1 },
                &[],
            )
        });
    }
    assert_eq!(windows.map(|mut window| window.save().is_ok()), [true, false]);
}

#[test]
fn after_a_merge_each_sides_script_line_names_its_own_new_team() {
    for has_conflict in [false, true] {
        let game = Mod::sample();
        let mut windows = [game.open(), game.open()];
        let edits = [
            ("M_PUSH", "HIT_POWER", "7"),
            ("C_RUSH", "HIT_INFANTRY", if has_conflict { "8" } else { "7" }),
        ];
        for (window, (source, script, max)) in windows.iter_mut().zip(edits) {
            edit(window, |editor| editor.duplicate(&team(source), false, LayerId::Ai));
            let change_team = ScriptEdit::Set { at: 0, mission: 18, argument: 13 };
            edit(window, |editor| {
                editor.edit_script(&AiName::new(AiKind::Script, script), change_team, &[])
            });
            edit(window, |editor| editor.set(LayerId::Ai, "M_PUSH", "Max", max));
        }
        windows[0].save().unwrap();
        assert_eq!(windows[1].save().is_err(), has_conflict);
        windows[1].decide(&[Keep::Mine]).unwrap();
        windows[1].save().unwrap();
        let saved = game.open();
        let ai = saved.analysis().ai();
        let target = |script| {
            &*ai.teams.all()[ai.scripts.get(script).unwrap().lines[0].argument as usize].head.name
        };
        assert_eq!(
            ["HIT_POWER", "HIT_INFANTRY"].map(target),
            ["Meridian armor push copy", "Cinder zealot rush copy"]
        );
    }
}

#[test]
fn a_change_of_settings_keeps_the_rest_of_their_file() {
    let game = Mod::sample();
    let start: &[u8] = b"; Caf\xE9\n[Rulestack]\nVersion=1\nLater=yes\n[Silence]\n# why\n";
    game.write("rulestack.ini", [start, b"leak=*\nleak=General\n"].concat());
    let change = |settings: &mut rulestack::workspace::ModSettings| {
        settings.silenced.0.remove(&("leak".into(), "*".into()));
        settings.silenced.0.insert(("leak".into(), "AI".into()));
        settings.layers.insert(LayerId::Multiplayer, "a;b/mp.ini".into());
    };
    game.open().change_settings(change).unwrap();
    assert_eq!(
        game.bytes("rulestack.ini"),
        [start, b"leak=General\nleak=AI\n\n[Layers]\nMultiplayerRules=a;b/mp.ini\n"].concat()
    );
}

#[test]
fn twenty_commands_at_once_all_take_effect() {
    let game = Mod::with(&[("RULES.INI", "[General]\r\nName=Mod\r\n")]);
    let start = |number| {
        game.command(&format!("set RULES.INI VehicleTypes {number} UNIT{number}"))
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap()
    };
    (0..20)
        .map(start)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|mut child| assert!(child.wait().unwrap().success()));
    assert_eq!((game.text("RULES.INI").matches("=UNIT").count(), game.files().len()), (20, 1));
}

#[test]
fn unsaved_edits_come_back_after_a_crash_but_not_while_their_window_lives() {
    let (game, mut workspace) = small_game();
    workspace.start_journal().unwrap();
    set_max(&mut workspace, "3");
    assert!(game.open().recoverable().is_empty());
    drop(workspace);
    game.write("AI.INI", with(1, 9));
    let mut next = game.open();
    let recovered = next.recoverable().pop().unwrap().unwrap();
    next.recover(recovered).unwrap();
    next.save().unwrap();
    assert_eq!(game.text("AI.INI"), with(3, 9));
}

#[test]
fn versions_are_bounded_keep_the_first_and_stay_out_of_the_game() {
    let (game, mut workspace) = small_game();
    for max in 3..KEPT_VERSIONS + 9 {
        workspace.save().unwrap();
        set_max(&mut workspace, &max.to_string());
    }
    let versions = game.store.versions(&game.path("AI.INI"));
    assert_eq!(
        (versions.len(), versions.last().unwrap().read().unwrap(), game.files().len()),
        (KEPT_VERSIONS, AI.into(), 1)
    );
}

#[test]
fn a_read_only_file_stays_and_so_do_the_edits() {
    let (game, mut workspace) = small_game();
    let mut permissions = game.path("AI.INI").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(game.path("AI.INI"), permissions).unwrap();
    assert!(workspace.save().unwrap_err().0.contains("AI.INI"));
    assert_eq!((game.files(), workspace.is_dirty()), ([("AI.INI".into(), AI.into())].into(), true));
    workspace.save_elsewhere(&game.path("../elsewhere")).unwrap();
    assert_eq!(game.text("../elsewhere/AI.INI"), with(2, 1));
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let game = Mod::with(&[("AI.INI", AI)]);
    std::fs::File::create(game.path("RULES.INI")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    game.refuses("check", "32 MB");
}

#[test]
fn a_file_that_the_game_cannot_read_is_not_edited_blindly() {
    let game = Mod::sample();
    let text = game.text("MPLAYER.INI");
    game.write(
        "MPLAYER.INI",
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    game.refuses("set MPLAYER.INI JACKAL Cost 1", "UTF-16");
    let mut workspace = game.open();
    let problems = rulestack::insight::check::check(workspace.analysis(), &Default::default());
    edit(&mut workspace, |editor| {
        editor.repair(
            "Recode",
            &problems
                .iter()
                .find(|problem| problem.check.code == "utf-16-file")
                .unwrap()
                .fix
                .as_ref()
                .unwrap()
                .repairs,
        )
    });
    workspace.save().unwrap();
    assert_eq!(game.text("MPLAYER.INI"), text);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn saving_keeps_links_and_permissions() {
        let game = Mod::with(&[("../real.ini", AI)]);
        symlink(game.path("../real.ini"), game.path("AI.INI")).unwrap();
        std::fs::set_permissions(game.path("AI.INI"), PermissionsExt::from_mode(0o640)).unwrap();
        game.ok("set AI.INI ONE Max 2");
        assert!(game.path("AI.INI").is_symlink());
        assert_eq!(
            (
                game.text("../real.ini"),
                game.path("AI.INI").metadata().unwrap().permissions().mode() & 0o777
            ),
            (with(2, 1), 0o640)
        );
    }

    /// A limit on file sizes makes a write fail half way, as a full disk does.
    #[test]
    fn a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
        let game = Mod::sample();
        let (before, set) = (game.files(), game.command("set AI.INI M_PUSH Max 9"));
        let mut limited = Command::new("sh");
        limited
            .args(["-c", "trap '' XFSZ; ulimit -f 2; exec \"$@\"", "sh"])
            .arg(set.get_program())
            .args(set.get_args());
        assert_eq!(
            limited.env("RULESTACK_HOME", &game.store.root).output().unwrap().status.code(),
            Some(2)
        );
        assert_eq!(game.files(), before);
    }

    #[test]
    fn commands_on_two_games_that_share_a_file_all_take_effect() {
        let first = Mod::with(&[("RULES.INI", "[General]\r\nName=Mod\r\n")]);
        let second = Mod { store: first.store.clone(), ..Mod::with(&[]) };
        symlink(first.path("RULES.INI"), second.path("RULES.INI")).unwrap();
        let start = |number: usize| {
            [&first, &second][number % 2]
                .command(&format!("set RULES.INI VehicleTypes {number} UNIT{number}"))
        };
        let children: Vec<_> = (0..12)
            .map(|number| start(number).stdout(std::process::Stdio::null()).spawn().unwrap())
            .collect();
        children.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));
        assert_eq!(first.text("RULES.INI").matches("=UNIT").count(), 12);
    }

    #[test]
    fn a_pipe_and_a_link_loop_do_not_hang() {
        let game = Mod::sample();
        symlink(&game.root, game.path("Maps/loop")).unwrap();
        assert_eq!(game.json("maps")["maps"].as_array().unwrap().len(), 3);
        std::fs::remove_file(game.path("MPLAYER.INI")).unwrap();
        assert!(Command::new("mkfifo").arg(game.path("MPLAYER.INI")).status().unwrap().success());
        game.refuses("check", "MPLAYER.INI");
    }
}

/// What each release stored, with `GAME` for the game's folder. These files never change.
fn stored(name: &str, game: &Mod) -> String {
    let text = std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name),
    )
    .unwrap();
    text.replace("GAME", serde_json::to_string(&game.root).unwrap().trim_matches('"'))
}

/// The one file that the product wrote into a folder of its store.
fn written_into(game: &Mod, folder: &str, ending: &str) -> std::path::PathBuf {
    let folder = game.store.root.join(folder);
    folder.join(files_in(&folder).into_keys().find(|name| name.ends_with(ending)).unwrap())
}

#[test]
fn stored_settings_of_format_1_open_whole() {
    let game = Mod::with(&[
        ("AI.INI", AI),
        ("../base/RULES.INI", "[General]\n"),
        ("wip/mp.ini", "[General]\n"),
    ]);
    game.write(".rulestack/rulestack.ini", stored("1/rulestack.ini", &game));
    game.write("../home/settings.json", stored("1/settings.json", &game));
    let (workspace, settings) = (game.open(), game.store.settings().unwrap());
    let own = workspace.settings();
    assert_eq!(
        (own.base_game.as_deref(), own.rules_file.as_deref(), own.silenced.0.len()),
        (Some("../base"), Some("RULES.INI"), 3)
    );
    assert_eq!(own.layers[&LayerId::Multiplayer], "wip/mp.ini");
    assert_eq!(
        (settings.recent, settings.theme, settings.window_size, settings.zoom),
        (vec![game.root.clone()], Theme::Dark, Some([1400.0, 900.0]), Some(1.5))
    );
    assert_eq!(
        (
            settings.panel_sizes["objects"],
            &*settings.text_editor.arguments,
            settings.shows_problems
        ),
        (300.0, "-n{line} {file}", true)
    );
}

#[test]
fn stored_edits_and_versions_of_format_1_open_whole() {
    let (game, mut workspace) = small_game();
    workspace.start_journal().unwrap();
    set_max(&mut workspace, "3");
    drop(workspace);
    std::fs::write(written_into(&game, "unsaved", ".json"), stored("1/unsaved.json", &game))
        .unwrap();
    let mut workspace = game.open();
    let recovered = workspace.recoverable().pop().unwrap().unwrap();
    workspace.recover(recovered).unwrap();
    workspace.save().unwrap();
    assert_eq!(game.text("AI.INI"), with(5, 1));
    let kept = game.store.versions(&game.path("AI.INI")).remove(0).path;
    assert!(kept.starts_with(game.store.root.join("versions-1")));
    std::fs::write(kept.with_file_name(stored("1/version-name.txt", &game).trim()), "old").unwrap();
    let oldest = game.store.versions(&game.path("AI.INI")).pop().unwrap();
    assert_eq!(
        (oldest.read().unwrap(), oldest.replaced_at.as_second()),
        ("old".into(), 1_700_000_000)
    );
}

/// A save of two files that got as far as the first. Gives its record's path.
fn cut_off_save(record: &str) -> (Mod, std::path::PathBuf) {
    let (game, mut workspace) = small_game();
    workspace.start_journal().unwrap();
    let journal = written_into(&game, "unsaved", ".lock");
    let game_key = journal.parent().unwrap().file_name().unwrap();
    let path = game.store.root.join("saving").join(game_key).with_extension("json");
    game.write("AI.INI", with(5, 1));
    game.write("AIFS.INI", AI);
    game.write(path.to_str().unwrap(), stored(record, &game));
    (game, path)
}

#[test]
fn a_stored_save_of_format_1_that_was_cut_off_is_finished_at_the_next_start() {
    let (game, record) = cut_off_save("1/saving.json");
    game.open();
    assert_eq!(
        (game.text("AI.INI"), game.text("AIFS.INI"), record.exists()),
        (with(5, 1), with(5, 1), false)
    );
}

#[test]
fn a_stored_save_of_format_2_that_was_cut_off_is_finished_at_the_next_start() {
    let (game, record) = cut_off_save("2/saving.json");
    game.write(".AI.INI.rulestack-4242", AI);
    game.write(".AIFS.INI.rulestack-4242", with(5, 1));
    game.open();
    let saved = ["AI.INI", "AIFS.INI"].map(|name| (name.into(), with(5, 1).into_bytes()));
    assert_eq!((game.files(), record.exists()), (saved.into(), false));
}

#[test]
fn a_save_that_was_cut_off_within_an_exchange_gets_its_file_back() {
    let (game, record) = cut_off_save("2/saving.json");
    let staged = [".AI.INI.rulestack-4242", ".AIFS.INI.rulestack-4242"].map(|name| game.path(name));
    std::fs::write(record.with_extension("staged"), serde_json::to_vec(&staged).unwrap()).unwrap();
    game.write(".AI.INI.rulestack-4242.old", AI);
    game.write(".AIFS.INI.rulestack-4242", with(5, 1));
    std::fs::rename(game.path("AIFS.INI"), game.path(".AIFS.INI.rulestack-4242.old")).unwrap();
    game.open();
    let saved = ["AI.INI", "AIFS.INI"].map(|name| (name.into(), with(5, 1).into_bytes()));
    assert_eq!(game.files(), saved.into());
}

#[test]
fn what_a_newer_release_stored_is_left_alone() {
    let game = Mod::with(&[("AI.INI", AI)]);
    let newer = replaced(&stored("1/rulestack.ini", &game), "Version=1", "Version=99");
    game.write(".rulestack/rulestack.ini", &newer);
    assert!(game.open().change_settings(|settings| settings.base_game = None).is_err());
    assert_eq!(game.text(".rulestack/rulestack.ini"), newer);
}
