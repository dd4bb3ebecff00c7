//! Links, permissions, pipes and limits, which only Unix lets a test set up.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use super::{AI, add_vehicle, ai_with, assert_all_succeed_at_once};
use crate::common::Mod;

#[test]
fn saving_keeps_links_and_permissions() {
    let game = Mod::with(&[("../real.ini", AI)]);
    let link = game.path("AI.INI");
    symlink(game.path("../real.ini"), &link).unwrap();
    fs::set_permissions(&link, Permissions::from_mode(0o640)).unwrap();
    game.ok("set AI.INI ONE Max 2");
    assert!(link.is_symlink());
    assert_eq!(game.text("../real.ini"), ai_with(2, 1));
    assert_eq!(link.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

/// A limit on file sizes makes a write fail half way, as a full disk does.
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
    let game = Mod::sample();
    let before = game.files();
    let set = game.command("set AI.INI M_PUSH Max 9");
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 2; exec \"$@\"", "sh"]);
    limited.arg(set.get_program()).args(set.get_args());
    limited.env("RULESTACK_HOME", &game.store.root);
    assert_eq!(limited.output().unwrap().status.code(), Some(2));
    assert_eq!(game.files(), before);
}

#[test]
fn commands_on_two_games_that_share_a_file_all_take_effect() {
    let first = Mod::with(&[("RULES.INI", "[General]\r\nName=Mod\r\n")]);
    let second = Mod { store: first.store.clone(), ..Mod::with(&[]) };
    symlink(first.path("RULES.INI"), second.path("RULES.INI")).unwrap();
    let games_in_turn = [&first, &second].into_iter().cycle();
    let commands = games_in_turn.zip(0..12).map(|(game, number)| add_vehicle(game, number));
    assert_all_succeed_at_once(commands);
    assert_eq!(first.text("RULES.INI").matches("=UNIT").count(), 12);
}

#[test]
fn a_pipe_and_a_link_loop_do_not_hang() {
    let game = Mod::sample();
    symlink(&game.root, game.path("Maps/loop")).unwrap();
    assert_eq!(game.json("maps")["maps"].as_array().unwrap().len(), 3);

    fs::remove_file(game.path("MPLAYER.INI")).unwrap();
    let made_pipe = Command::new("mkfifo").arg(game.path("MPLAYER.INI")).status().unwrap();
    assert!(made_pipe.success());
    game.refuses("check", "MPLAYER.INI");
}
