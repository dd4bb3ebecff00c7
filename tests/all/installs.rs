//! Games as they are installed: in archives, renamed, packaged for the client, or laid over
//! another.

use rulestack::engine::keys;
use rulestack::model::game::LayerId;
use rulestack::workspace::ModSettings;

use crate::archive::{archive, archive_with_checksum};
use crate::common::Mod;

/// Rules whose one cost tells which file they came from.
fn rules(cost: i32) -> String {
    format!("[VehicleTypes]\r\n0=TANK\r\n[TANK]\r\nCost={cost}\r\n")
}

fn archived_rules(cost: i32) -> Vec<u8> {
    archive(&[("RULES.INI", rules(cost).as_bytes())])
}

/// A game whose files are in an archive within an archive, as the original's are.
fn archived_game() -> Mod {
    let local = archive_with_checksum(&[
        ("RULES.INI", rules(1).as_bytes()),
        ("AI.INI", b"[TaskForces]\r\n0=FORCE\r\n[FORCE]\r\n0=1,TANK\r\n"),
        ("ART.INI", b"[TANK]\r\nVoxel=yes\r\n"),
    ]);
    let game = Mod::with(&[]);
    game.write("tibsun.mix", archive(&[("LOCAL.MIX", &local), ("OTHER.SHP", b"picture")]));
    game
}

#[test]
fn later_archives_and_loose_files_hide_a_nested_archive() {
    let game = archived_game();
    assert_eq!(game.value("TANK Cost"), "1");
    game.write("EXPAND02.MIX", archived_rules(2));
    assert_eq!(game.value("TANK Cost"), "2");
    game.write("MIX/expand40.mix", archived_rules(3));
    assert_eq!(game.value("TANK Cost"), "3");
    game.write("INI/Rules.ini", rules(4));
    assert_eq!(game.value("TANK Cost"), "4");
    assert_eq!(game.open().location(LayerId::Rules).unwrap().copies.len(), 4);
}

#[test]
fn the_first_edit_of_an_archived_file_makes_a_loose_copy() {
    let game = archived_game();
    let mut expected = game.files();
    game.ok("set RULES.INI TANK Cost 9");
    expected.insert("RULES.INI".into(), rules(9).into());
    assert_eq!(game.files(), expected);
}

#[test]
fn a_truncated_archive_is_named_once_and_the_rest_loads() {
    let game = archived_game();
    let whole = archived_rules(2);
    // Within the header, within the index, and within the data.
    for length in [3, 10, whole.len() - 1] {
        game.write("EXPAND05.MIX", &whole[..length]);
        assert_eq!(game.value("TANK Cost"), "1");
        assert_eq!(game.codes("").iter().filter(|code| *code == "broken-archive").count(), 1);
    }
}

fn deep_cleaned_ai(game: &Mod) -> String {
    game.ok("export --out out --drop-unused");
    std::fs::read_to_string(game.scratch.path().join("out/AI.INI")).unwrap()
}

#[test]
fn a_map_in_an_archive_keeps_what_it_uses_through_a_deep_clean() {
    let game = archived_game();
    assert!(!deep_cleaned_ai(&game).contains("[FORCE]"));

    let map = b"[Basic]\r\nName=Hidden\r\n[Map]\r\nSize=0,0,9,9\r\n\
        [TeamTypes]\r\n0=OWN\r\n[OWN]\r\nTaskForce=FORCE\r\n";
    game.write("MAPS01.MIX", archive_with_checksum(&[("ANY.MAP", map)]));
    assert!(deep_cleaned_ai(&game).contains("[FORCE]"));
    assert_eq!(game.json("maps")["maps"][0]["name"], "Hidden");
}

#[test]
fn the_configuration_renames_files_and_adds_folders_and_reloads() {
    let game = Mod::with(&[
        ("RULES.INI", &rules(1)),
        ("Extra/custom.ini", &rules(2)),
        ("user/custom.ini", &rules(3)),
    ]);
    let mut workspace = game.open();
    game.write("OPENTS.INI", "[Paths]\nSearchPaths=Extra\n[Files]\nRules=CUSTOM.INI\n");
    workspace.reload().unwrap();
    let tank = workspace.analysis().rules().named("TANK").next().unwrap();
    assert_eq!(tank.int(keys::techno::COST), 2);

    let mut get = game.command("get TANK Cost --json --user-dir");
    let output = get.arg(game.path("user")).output().unwrap();
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(answer["value"], "3");
}

#[test]
fn another_rules_file_can_be_chosen() {
    let game = Mod::with(&[("RULES.INI", &rules(1)), ("rulesx.ini", &rules(2))]);
    assert_eq!(game.value("TANK Cost"), "1");
    assert_eq!(game.value("TANK Cost --rules RULESX.INI"), "2");
}

#[test]
fn a_client_mod_is_read_and_edited_at_its_source() {
    let source = "[INISystem]\nBasedOn=Units.ini\n[TANK]\nBaseSection=Heavy\n[Heavy]\nCost=7\n";
    let game = Mod::with(&[
        ("INI/Rules.ini", &rules(1)),
        ("INI/Base/Rules.ini", source),
        ("INI/Base/Units.ini", "[VehicleTypes]\n0=TANK\n[TANK]\nSpeed=4\n"),
    ]);
    let before = game.files();
    let cost = game.json("get TANK Cost");
    assert_eq!(cost["value"], "7");
    assert_eq!(cost["line"], 6);
    assert_eq!(game.json("get TANK Speed")["file"], "Units.ini");

    game.ok("set RULES.INI TANK Cost 8");
    assert_eq!(game.changes(&before), ["INI/Base/Rules.ini +Cost=8"]);

    game.write("INI/Base/Units.ini", "[INISystem]\nBasedOn=Rules.ini\n");
    assert!(game.codes("").contains(&"broken-inheritance".into()));
}

#[test]
fn a_mod_over_a_base_game_never_writes_into_it() {
    let base = Mod::with(&[("RULES.INI", &rules(1))]);
    let game = Mod::with(&[("ai.ini", "[TeamTypes]\n"), ("wip/mp.txt", "[TANK]\nSpeed=9\n")]);
    let mut workspace = game.open();
    let relative = workspace.relative_path(&base.root).unwrap();
    assert!(relative.starts_with(".."));
    workspace.change_settings(|settings| settings.base_game = Some(relative)).unwrap();
    let assign_layer = |settings: &mut ModSettings| {
        settings.layers.insert(LayerId::Multiplayer, "wip/mp.txt".into());
    };
    workspace.change_settings(assign_layer).unwrap();
    assert_eq!(game.value("TANK Cost"), "1");
    assert_eq!(game.value("TANK Speed"), "9");

    base.write("Maps/old.map", "[Basic]\nName=Old\n");
    game.refuses("set old.map TANK Cost 2", "base game");
    game.write("old.map", base.bytes("Maps/old.map"));
    game.ok("set old.map TANK Cost 2");

    game.ok("set RULES.INI TANK Cost 2");
    assert_eq!(base.text("RULES.INI"), rules(1));
    assert_eq!(game.text("RULES.INI"), rules(2));
}

fn refuses_export_to(game: &Mod, folder: &str) -> bool {
    let output = game.command("export --out").arg(game.path(folder)).output().unwrap();
    output.status.code() == Some(2)
}

#[test]
fn an_export_never_hides_or_replaces_a_source() {
    let ai = "[TeamTypes]\n0=ONE\n";
    let searched =
        Mod::with(&[("INI/AI.INI", ai), ("OPENTS.INI", "[Paths]\nSearchPaths=Over,INI\n")]);
    for folder in ["over", "INI/Base", "INI", ""] {
        assert!(refuses_export_to(&searched, folder), "{folder}");
    }
    assert!(!refuses_export_to(&searched, "elsewhere"));

    let based = Mod::with(&[
        ("INI/Base/AI.INI", "[INISystem]\nBasedOn=shared/AI.INI\n"),
        ("INI/Base/shared/AI.INI", ai),
    ]);
    assert!(refuses_export_to(&based, "INI/Base/shared"));
    assert!(refuses_export_to(&archived_game(), "Maps"));
}
