//! Writes that have to be refused, to take turns, or to leave something behind.

use std::fs::{self, File};

use rulestack::insight::check::{Silence, Silenced, check};
use rulestack::model::game::LayerId;
use rulestack::workspace::{KEPT_VERSIONS, MAX_FILE_BYTES, ModSettings};

use super::{
    AI, add_vehicle, ai_with, assert_all_succeed_at_once, game_with_unsaved_edit, set_max,
};
use crate::common::{Files, Mod, edit};

#[test]
fn the_sample_never_joins_a_real_mod() {
    Mod::with(&[("ai.ini", AI)]).refuses("sample", "not empty");
}

#[test]
fn a_change_of_settings_keeps_the_rest_of_their_file() {
    let game = Mod::sample();
    let start: &[u8] = b"; Caf\xE9\n[Rulestack]\nVersion=1\nLater=yes\n[Silence]\n# why\n";
    game.write("rulestack.ini", [start, b"leak=*\nleak=General\n"].concat());
    let change = |settings: &mut ModSettings| {
        let silenced = &mut settings.silenced.entries;
        silenced.remove(&Silence { code: "leak".into(), id: "*".into() });
        silenced.insert(Silence { code: "leak".into(), id: "AI".into() });
        settings.layers.insert(LayerId::Multiplayer, "a;b/mp.ini".into());
    };
    game.open().change_settings(change).unwrap();
    let new_end = b"leak=General\nleak=AI\n\n[Layers]\nMultiplayerRules=a;b/mp.ini\n";
    assert_eq!(game.bytes("rulestack.ini"), [start, new_end].concat());
}

#[test]
fn twenty_commands_at_once_all_take_effect() {
    let game = Mod::with(&[("RULES.INI", "[General]\r\nName=Mod\r\n")]);
    assert_all_succeed_at_once((0..20).map(|number| add_vehicle(&game, number)));
    assert_eq!(game.text("RULES.INI").matches("=UNIT").count(), 20);
    assert_eq!(game.files().len(), 1);
}

#[test]
fn unsaved_edits_come_back_after_a_crash_but_not_while_their_window_lives() {
    let (game, mut workspace) = game_with_unsaved_edit();
    workspace.start_journal().unwrap();
    set_max(&mut workspace, "3");
    assert!(game.open().recoverable().is_empty());

    drop(workspace);
    game.write("AI.INI", ai_with(1, 9));
    let mut next = game.open();
    let recovered = next.recoverable().pop().unwrap().unwrap();
    next.recover(recovered).unwrap();
    next.save().unwrap();
    assert_eq!(game.text("AI.INI"), ai_with(3, 9));
}

#[test]
fn versions_are_bounded_keep_the_first_and_stay_out_of_the_game() {
    let (game, mut workspace) = game_with_unsaved_edit();
    for max in 3..KEPT_VERSIONS + 9 {
        workspace.save().unwrap();
        set_max(&mut workspace, &max.to_string());
    }
    let versions = game.store.versions(&game.path("AI.INI"));
    assert_eq!(versions.len(), KEPT_VERSIONS);
    let oldest = versions.last().unwrap();
    assert_eq!(oldest.read().unwrap(), AI.as_bytes());
    assert_eq!(game.files().len(), 1);
}

#[test]
fn a_read_only_file_stays_and_so_do_the_edits() {
    let (game, mut workspace) = game_with_unsaved_edit();
    let mut permissions = game.path("AI.INI").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(game.path("AI.INI"), permissions).unwrap();

    let refusal = workspace.save().unwrap_err();
    assert!(refusal.to_string().contains("AI.INI"));
    assert_eq!(game.files(), Files::from([("AI.INI".into(), AI.into())]));
    assert!(workspace.is_dirty());

    workspace.save_elsewhere(&game.path("../elsewhere")).unwrap();
    assert_eq!(game.text("../elsewhere/AI.INI"), ai_with(2, 1));
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let game = Mod::with(&[("AI.INI", AI)]);
    let rules = File::create(game.path("RULES.INI")).unwrap();
    rules.set_len(MAX_FILE_BYTES + 1).unwrap();
    drop(rules);
    game.refuses("check", "32 MB");
}

#[test]
fn a_file_that_the_game_cannot_read_is_not_edited_blindly() {
    let game = Mod::sample();
    let text = game.text("MPLAYER.INI");
    let with_mark = format!("\u{feff}{text}");
    let utf_16: Vec<u8> = with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect();
    game.write("MPLAYER.INI", utf_16);
    game.refuses("set MPLAYER.INI JACKAL Cost 1", "UTF-16");

    let mut workspace = game.open();
    let problems = check(workspace.analysis(), &Silenced::default());
    let problem = problems.iter().find(|problem| problem.check.code == "utf-16-file").unwrap();
    let fix = problem.fix.as_ref().unwrap();
    edit(&mut workspace, |editor| editor.repair("Recode", &fix.repairs));
    workspace.save().unwrap();
    assert_eq!(game.text("MPLAYER.INI"), text);
}
