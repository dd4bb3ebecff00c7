//! Nothing is written on the strength of a file that was not fully read.

use rulestack::model::game::LayerId;

use super::{AI, MISSION, RULES, game};
use crate::archive::archive;
use crate::common::{Mod, edit};

/// A small game with one more file.
fn game_with(name: &str, bytes: impl AsRef<[u8]>) -> Mod {
    let game = game(&[("RULES.INI", RULES), ("AI.INI", AI), ("m.map", MISSION)]);
    game.write(name, bytes);
    game
}

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

const CONFLICT: &str = "[RIFLE]\n<<<<<<< HEAD\nCost=5\n=======\nCost=6\n>>>>>>> other\n";

/// With this file in it, a game refuses every kind of write, and names the cause.
#[track_caller]
fn assert_stops_every_write(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let game = game_with(name, bytes);
    game.refuses("set AI.INI RAID Max 2 --anyway", cause);
    game.refuses("check --fix", cause);
    game.refuses("rename PILE HUT", cause);
    game.refuses("export --out o", cause);
}

#[test]
fn a_damaged_layer_stops_every_write() {
    assert_stops_every_write("MPLAYER.INI", CONFLICT, "git conflict marker on line 2");
    assert_stops_every_write("MPLAYER.INI", [0; 400], "NUL bytes");

    let mut partly_utf_16 = b"[RIFLE]\nCost=1\n".to_vec();
    partly_utf_16.extend(utf_16("Cost=5\r\n"));
    assert_stops_every_write("MPLAYER.INI", partly_utf_16, "NUL bytes");
    assert_stops_every_write("MPLAYER.INI", utf_16("\u{feff}[RIFLE]\r\nCost=5\r\n"), "UTF-16");
}

#[test]
fn a_missing_base_file_stops_every_write() {
    let heir = "[INISystem]\nBasedOn=gone.ini\n";
    assert_stops_every_write("INI/Base/MPlayer.ini", heir, "gone.ini, which does not exist");
}

#[test]
fn settings_that_cannot_be_followed_stop_every_write() {
    let without_base = "[Rulestack]\nBaseGame=../gone\n";
    assert_stops_every_write("rulestack.ini", without_base, "../gone, which does not exist");
    assert_stops_every_write("rulestack.ini", "[Rulestack]\nVersion=99\n", "newer Rulestack");
}

#[test]
fn an_archive_that_may_have_lost_a_layer_stops_every_write() {
    let whole = archive(&[("MPLAYER.INI", b"[RIFLE]\nCost=9\n")]);
    assert_stops_every_write("EXPAND01.MIX", &whole[..whole.len() - 4], "cut short");
    assert_stops_every_write("EXPAND01.MIX", "", "not a MIX archive");
}

#[test]
fn stubs_of_movies_and_music_block_nothing_and_are_mentioned_once() {
    let game = game_with("MOVIES01.MIX", "");
    game.write("SCORES.MIX", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");
    assert_eq!(game.codes("").iter().filter(|code| *code == "broken-archive").count(), 1);
    game.ok("remove SILO");
    game.ok("export --out o --drop-unused");
}

#[test]
fn mixed_code_pages_are_ordinary() {
    let game = game_with("MPLAYER.INI", b"[RIFLE]\nName=Caf\xE9\n[MEDIC]\nName=Caf\xC3\xA9\n");
    game.ok("remove SILO");
}

#[test]
fn an_unreadable_map_needs_consent_only_from_a_change_that_could_reach_it() {
    let damages: [&[u8]; 3] = [
        CONFLICT.as_bytes(),
        &utf_16("\u{feff}[Basic]\r\nName=x"),
        b"[INISystem]\nBasedOn=gone.map",
    ];
    for bytes in damages {
        let game = game_with("bad.map", bytes);
        game.ok("set RULES.INI RIFLE Cost 5");
        game.ok("set m.map Basic Name Other");
        game.refuses("remove SILO", "bad.map");
        game.refuses("set bad.map Basic Name Other --anyway", "bad.map");
        game.ok("remove SILO --anyway");
        assert_eq!(game.bytes("bad.map"), bytes);
    }
}

#[test]
fn a_merge_waits_for_a_file_that_was_saved_as_utf_16() {
    let game = game_with("MPLAYER.INI", "[RIFLE]\nCost=1\n");
    let mut workspace = game.open();
    edit(&mut workspace, |editor| editor.set(LayerId::Multiplayer, "RIFLE", "Cost", "5"));
    let theirs = "[RIFLE]\nCost=1\nStrength=7\n";
    game.write("MPLAYER.INI", utf_16(&format!("\u{feff}{theirs}")));
    let before = game.files();
    assert!(workspace.save().unwrap_err().to_string().contains("UTF-16"));
    assert_eq!(game.files(), before);
    assert_eq!(workspace.conflicts().count(), 0);

    game.write("MPLAYER.INI", theirs);
    workspace.save().unwrap();
    assert_eq!(game.text("MPLAYER.INI"), "[RIFLE]\nCost=5\nStrength=7\n");
}

#[test]
fn edits_are_not_saved_while_another_layer_is_in_conflict() {
    let game = game_with("MPLAYER.INI", "[RIFLE]\nCost=1\n");
    let mut workspace = game.open();
    edit(&mut workspace, |editor| editor.set(LayerId::Ai, "RAID", "Max", "5"));
    game.write("MPLAYER.INI", CONFLICT);
    assert!(workspace.save().unwrap_err().to_string().contains("git conflict"));
}

#[test]
fn inheritance_past_the_limit_in_bytes_is_refused() {
    let heirs: String = (0..400).map(|number| format!("[S{number}]\nBaseSection=A\n")).collect();
    let game = Mod::with(&[]);
    game.write("INI/Base/rules.ini", format!("[A]\nOwner={}\n{heirs}", "GDI,".repeat(25_000)));
    game.refuses("get A Owner", "limit of 32 MB");
}

/// Whether what follows an escape character merely sets a colour or a weight.
fn is_style(after_escape: &str) -> bool {
    let after_numbers = after_escape.trim_start_matches(|sign| "[0123456789;".contains(sign));
    after_numbers.starts_with('m')
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let game = game_with("MPLAYER.INI", "[RIFLE]\nName=A\u{1b}[2J\u{9b}B\u{7}\nCo\u{1b}st\n");
    game.replace("AI.INI", "Max=1", "Name=T\u{1b}]0;x\u{7}\nmax=1\u{1b}c");
    let lines =
        ["get RIFLE Name", "get RIFLE Name --json", "check --hints", "dump", "diff", "uses FORCE"];
    for line in lines {
        let output = game.command(line).env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.split('\u{1b}').skip(1).all(is_style), "{line}: {text:?}");
        assert!(!text.contains(['\u{9b}', '\u{7}']), "{line}: {text:?}");
    }
    assert_eq!(game.value("RIFLE Name"), "A\u{1b}[2J\u{9b}B");
}
