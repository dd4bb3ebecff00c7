//! Nothing is written on the strength of a file that was not fully read.

use rulestack::model::game::LayerId;

use super::{AI, MISSION, RULES, game};
use crate::archive::archive;
use crate::common::{Mod, edit};

fn with(name: &str, bytes: impl AsRef<[u8]>) -> Mod {
    let game = game(&[("RULES.INI", RULES), ("AI.INI", AI), ("m.map", MISSION)]);
    game.write(name, bytes);
    game
}

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

const CONFLICT: &str = "[RIFLE]\n<<<<<<< HEAD\nCost=5\n=======\nCost=6\n>>>>>>> other\n";

#[test]
fn a_layer_that_cannot_be_read_in_full_stops_every_write() {
    let whole = archive(&[("MPLAYER.INI", b"[RIFLE]\nCost=9\n")], false);
    let cases: [(&str, &[u8], &str); 9] = [
        ("MPLAYER.INI", CONFLICT.as_bytes(), "git conflict marker on line 2"),
        ("MPLAYER.INI", &[0; 400], "NUL bytes"),
        ("MPLAYER.INI", &[b"[RIFLE]\nCost=1\n", &utf_16("Cost=5\r\n")[..]].concat(), "NUL bytes"),
        ("MPLAYER.INI", &utf_16("\u{feff}[RIFLE]\r\nCost=5\r\n"), "UTF-16"),
        (
            "INI/Base/MPlayer.ini",
            b"[INISystem]\nBasedOn=gone.ini\n",
            "gone.ini, which does not exist",
        ),
        ("rulestack.ini", b"[Rulestack]\nBaseGame=../gone\n", "../gone, which does not exist"),
        ("rulestack.ini", b"[Rulestack]\nVersion=99\n", "newer Rulestack"),
        ("EXPAND01.MIX", &whole[..whole.len() - 4], "cut short"),
        ("EXPAND01.MIX", b"", "not a MIX archive"),
    ];
    for (name, bytes, cause) in cases {
        let game = with(name, bytes);
        for line in
            ["set AI.INI RAID Max 2 --anyway", "check --fix", "rename PILE HUT", "export --out o"]
        {
            game.refuses(line, cause);
        }
    }
}

#[test]
fn stubs_of_movies_and_music_block_nothing_and_are_mentioned_once() {
    let game = with("MOVIES01.MIX", "");
    game.write("SCORES.MIX", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");
    assert_eq!(game.codes("").iter().filter(|code| *code == "broken-archive").count(), 1);
    game.ok("remove SILO");
    game.ok("export --out o --drop-unused");
}

#[test]
fn mixed_code_pages_are_ordinary() {
    with("MPLAYER.INI", b"[RIFLE]\nName=Caf\xE9\n[MEDIC]\nName=Caf\xC3\xA9\n").ok("remove SILO");
}

#[test]
fn an_unreadable_map_needs_consent_only_from_a_change_that_could_reach_it() {
    let damages: [&[u8]; 3] = [
        CONFLICT.as_bytes(),
        &utf_16("\u{feff}[Basic]\r\nName=x"),
        b"[INISystem]\nBasedOn=gone.map",
    ];
    for bytes in damages {
        let game = with("bad.map", bytes);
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
    let game = with("MPLAYER.INI", "[RIFLE]\nCost=1\n");
    let mut workspace = game.open();
    edit(&mut workspace, |editor| editor.set(LayerId::Multiplayer, "RIFLE", "Cost", "5"));
    let theirs = "[RIFLE]\nCost=1\nStrength=7\n";
    game.write("MPLAYER.INI", utf_16(&format!("\u{feff}{theirs}")));
    let before = game.files();
    assert!(workspace.save().unwrap_err().0.contains("UTF-16"));
    assert_eq!((game.files(), workspace.conflicts().count()), (before, 0));
    game.write("MPLAYER.INI", theirs);
    workspace.save().unwrap();
    assert_eq!(game.text("MPLAYER.INI"), "[RIFLE]\nCost=5\nStrength=7\n");
}

#[test]
fn edits_are_not_saved_while_another_layer_is_in_conflict() {
    let game = with("MPLAYER.INI", "[RIFLE]\nCost=1\n");
    let mut workspace = game.open();
    edit(&mut workspace, |editor| editor.set(LayerId::Ai, "RAID", "Max", "5"));
    game.write("MPLAYER.INI", CONFLICT);
    assert!(workspace.save().unwrap_err().0.contains("git conflict"));
}

#[test]
fn inheritance_past_the_limit_in_bytes_is_refused() {
    let heirs: String = (0..400).map(|number| format!("[S{number}]\nBaseSection=A\n")).collect();
    let game = Mod::with(&[]);
    game.write("INI/Base/rules.ini", format!("[A]\nOwner={}\n{heirs}", "GDI,".repeat(25_000)));
    game.refuses("get A Owner", "limit of 32 MB");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let game = with("MPLAYER.INI", "[RIFLE]\nName=A\u{1b}[2J\u{9b}B\u{7}\nCo\u{1b}st\n");
    game.replace("AI.INI", "Max=1", "Name=T\u{1b}]0;x\u{7}\nmax=1\u{1b}c");
    for line in
        ["get RIFLE Name", "get RIFLE Name --json", "check --hints", "dump", "diff", "uses FORCE"]
    {
        let output = game.command(line).env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let is_style = |rest: &str| {
            rest.trim_start_matches(|c: char| "[0123456789;".contains(c)).starts_with('m')
        };
        assert!(text.split('\u{1b}').skip(1).all(is_style), "{line}: {text:?}");
        assert!(!text.contains(['\u{9b}', '\u{7}']), "{line}: {text:?}");
    }
    assert_eq!(game.value("RIFLE Name"), "A\u{1b}[2J\u{9b}B");
}
