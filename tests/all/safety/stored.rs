//! What any release has stored still opens. The specimens in `tests/stored` never change.

use std::fs;
use std::path::{Path, PathBuf};

use rulestack::model::game::LayerId;
use rulestack::workspace::Theme;

use super::{AI, ai_with, game_with_unsaved_edit, set_max};
use crate::common::{Files, Mod, files_in, replaced};

/// The staged files that the specimen of format 2 names.
const STAGED_AI: &str = ".AI.INI.rulestack-4242";
const STAGED_AIFS: &str = ".AIFS.INI.rulestack-4242";

/// A specimen, with the game's folder wherever it says `GAME`.
fn specimen(name: &str, game: &Mod) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name);
    let root_in_json = serde_json::to_string(&game.root).unwrap();
    fs::read_to_string(path).unwrap().replace("GAME", root_in_json.trim_matches('"'))
}

/// The one file that the product wrote into a folder of its store.
fn written_into(game: &Mod, folder: &str, ending: &str) -> PathBuf {
    let folder = game.store.root.join(folder);
    let name = files_in(&folder).into_keys().find(|name| name.ends_with(ending)).unwrap();
    folder.join(name)
}

#[test]
fn stored_settings_of_format_1_open_whole() {
    let game = Mod::with(&[
        ("AI.INI", AI),
        ("../base/RULES.INI", "[General]\n"),
        ("wip/mp.ini", "[General]\n"),
    ]);
    game.write(".rulestack/rulestack.ini", specimen("1/rulestack.ini", &game));
    game.write("../home/settings.json", specimen("1/settings.json", &game));

    let workspace = game.open();
    let of_mod = workspace.settings();
    assert_eq!(of_mod.base_game.as_deref(), Some("../base"));
    assert_eq!(of_mod.rules_file.as_deref(), Some("RULES.INI"));
    assert_eq!(of_mod.layers[&LayerId::Multiplayer], "wip/mp.ini");
    assert_eq!(of_mod.silenced.entries.len(), 3);

    let of_user = game.store.settings().unwrap();
    assert_eq!(of_user.recent, [game.root.as_path()]);
    assert_eq!(of_user.theme, Theme::Dark);
    assert_eq!(of_user.window_size, Some([1400.0, 900.0]));
    assert_eq!(of_user.zoom, Some(1.5));
    assert_eq!(of_user.panel_sizes["objects"], 300.0);
    assert_eq!(of_user.text_editor.arguments, "-n{line} {file}");
    assert!(of_user.shows_problems);
}

#[test]
fn stored_edits_and_versions_of_format_1_open_whole() {
    // A record of our own shows where the specimen has to go.
    let (game, mut workspace) = game_with_unsaved_edit();
    workspace.start_journal().unwrap();
    set_max(&mut workspace, "3");
    drop(workspace);
    let record = written_into(&game, "unsaved", ".json");
    fs::write(record, specimen("1/unsaved.json", &game)).unwrap();

    let mut workspace = game.open();
    let recovered = workspace.recoverable().pop().unwrap().unwrap();
    workspace.recover(recovered).unwrap();
    workspace.save().unwrap();
    assert_eq!(game.text("AI.INI"), ai_with(5, 1));

    let latest = game.store.versions(&game.path("AI.INI")).remove(0);
    assert!(latest.path.starts_with(game.store.root.join("versions-1")));
    let old_name = specimen("1/version-name.txt", &game);
    fs::write(latest.path.with_file_name(old_name.trim()), "old").unwrap();
    let oldest = game.store.versions(&game.path("AI.INI")).pop().unwrap();
    assert_eq!(oldest.read().unwrap(), b"old");
    assert_eq!(oldest.replaced_at.as_second(), 1_700_000_000);
}

/// A save of two files that got as far as the first.
struct CutOffSave {
    game: Mod,
    record: PathBuf,
}

fn cut_off_save(record_specimen: &str) -> CutOffSave {
    // The journal's folder shows by which name the store knows this game.
    let (game, mut workspace) = game_with_unsaved_edit();
    workspace.start_journal().unwrap();
    let journal_lock = written_into(&game, "unsaved", ".lock");
    let game_name = journal_lock.parent().unwrap().file_name().unwrap();
    let record = game.store.root.join("saving").join(game_name).with_extension("json");

    game.write("AI.INI", ai_with(5, 1));
    game.write("AIFS.INI", AI);
    game.write(record.to_str().unwrap(), specimen(record_specimen, &game));
    CutOffSave { game, record }
}

/// All that the game's folder holds once that save is finished.
fn both_saved() -> Files {
    let text = ai_with(5, 1).into_bytes();
    Files::from([("AI.INI".into(), text.clone()), ("AIFS.INI".into(), text)])
}

#[test]
fn a_stored_save_of_format_1_that_was_cut_off_is_finished_at_the_next_start() {
    let CutOffSave { game, record } = cut_off_save("1/saving.json");
    game.open();
    assert_eq!(game.files(), both_saved());
    assert!(!record.exists());
}

#[test]
fn a_stored_save_of_format_2_that_was_cut_off_is_finished_at_the_next_start() {
    let CutOffSave { game, record } = cut_off_save("2/saving.json");
    game.write(STAGED_AI, AI);
    game.write(STAGED_AIFS, ai_with(5, 1));
    game.open();
    assert_eq!(game.files(), both_saved());
    assert!(!record.exists());
}

#[test]
fn a_save_that_was_cut_off_within_an_exchange_gets_its_file_back() {
    let CutOffSave { game, record } = cut_off_save("2/saving.json");
    let list = serde_json::to_vec(&[game.path(STAGED_AI), game.path(STAGED_AIFS)]).unwrap();
    fs::write(record.with_extension("staged"), list).unwrap();
    // The first exchange lacks its last step, and the second has only moved the old file aside.
    game.write(&format!("{STAGED_AI}.old"), AI);
    game.write(STAGED_AIFS, ai_with(5, 1));
    fs::rename(game.path("AIFS.INI"), game.path(&format!("{STAGED_AIFS}.old"))).unwrap();
    game.open();
    assert_eq!(game.files(), both_saved());
}

#[test]
fn what_a_newer_release_stored_is_left_alone() {
    let game = Mod::with(&[("AI.INI", AI)]);
    let newer = replaced(&specimen("1/rulestack.ini", &game), "Version=1", "Version=99");
    game.write(".rulestack/rulestack.ini", &newer);
    assert!(game.open().change_settings(|settings| settings.base_game = None).is_err());
    assert_eq!(game.text(".rulestack/rulestack.ini"), newer);
}
