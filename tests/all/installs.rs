//! Games as they are installed: in archives, renamed, packaged for the client, or laid over another.

use crate::archive::archive;
use crate::common::Mod;
use rulestack::engine::keys;

fn rules(cost: i32) -> String {
    format!("[VehicleTypes]\r\n0=TANK\r\n[TANK]\r\nCost={cost}\r\n")
}

fn archived_game() -> Mod {
    let (game, ai) = (Mod::with(&[]), b"[TaskForces]\r\n0=FORCE\r\n[FORCE]\r\n0=1,TANK\r\n");
    let local = archive(
        &[
            ("RULES.INI", rules(1).as_bytes()),
            ("AI.INI", ai),
            ("ART.INI", b"[TANK]\r\nVoxel=yes\r\n"),
        ],
        true,
    );
    game.write("tibsun.mix", archive(&[("LOCAL.MIX", &local), ("OTHER.SHP", b"picture")], false));
    game
}

#[test]
fn later_archives_and_loose_files_hide_a_nested_archive() {
    let game = archived_game();
    assert_eq!(game.value("TANK Cost"), "1");
    for (name, cost) in [("EXPAND02.MIX", 2), ("MIX/expand40.mix", 3)] {
        game.write(name, archive(&[("RULES.INI", rules(cost).as_bytes())], false));
        assert_eq!(game.value("TANK Cost"), cost.to_string());
    }
    game.write("INI/Rules.ini", rules(4));
    assert_eq!(game.value("TANK Cost"), "4");
    assert_eq!(
        game.open().location(rulestack::model::game::LayerId::Rules).unwrap().copies.len(),
        4
    );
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
    let (game, whole) = (archived_game(), archive(&[("RULES.INI", rules(2).as_bytes())], false));
    for length in [3, 10, whole.len() - 1] {
        game.write("EXPAND05.MIX", &whole[..length]);
        assert_eq!(game.value("TANK Cost"), "1");
        assert_eq!(game.codes("").iter().filter(|code| *code == "broken-archive").count(), 1);
    }
}

#[test]
fn a_map_in_an_archive_keeps_what_it_uses_through_a_deep_clean() {
    let game = archived_game();
    let is_kept = || {
        game.ok("export --out out --drop-unused");
        std::fs::read_to_string(game.scratch.path().join("out/AI.INI")).unwrap().contains("[FORCE]")
    };
    assert!(!is_kept());
    let map =
        b"[Basic]\r\nName=Hidden\r\n[Map]\r\nSize=0,0,9,9\r\n[TeamTypes]\r\n0=OWN\r\n[OWN]\r\nTaskForce=FORCE\r\n";
    game.write("MAPS01.MIX", archive(&[("ANY.MAP", map)], true));
    assert!(is_kept());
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
    assert_eq!(
        workspace.analysis().rules().named("TANK").next().unwrap().int(keys::techno::COST),
        2
    );
    let output =
        game.command("get TANK Cost --json --user-dir").arg(game.path("user")).output().unwrap();
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["value"], "3");
}

#[test]
fn another_rules_file_can_be_chosen() {
    let game = Mod::with(&[("RULES.INI", &rules(1)), ("rulesx.ini", &rules(2))]);
    assert_eq!([game.value("TANK Cost"), game.value("TANK Cost --rules RULESX.INI")], ["1", "2"]);
}

#[test]
fn a_client_mod_is_read_and_edited_at_its_source() {
    let game = Mod::with(&[
        ("INI/Rules.ini", &rules(1)),
        (
            "INI/Base/Rules.ini",
            "[INISystem]\nBasedOn=Units.ini\n[TANK]\nBaseSection=Heavy\n[Heavy]\nCost=7\n",
        ),
        ("INI/Base/Units.ini", "[VehicleTypes]\n0=TANK\n[TANK]\nSpeed=4\n"),
    ]);
    let (before, cost) = (game.files(), game.json("get TANK Cost"));
    assert_eq!((&cost["value"], &cost["line"]), (&"7".into(), &6.into()));
    assert_eq!(game.json("get TANK Speed")["file"], "Units.ini");
    game.ok("set RULES.INI TANK Cost 8");
    assert_eq!(game.changes(&before), ["INI/Base/Rules.ini +Cost=8"]);
    game.write("INI/Base/Units.ini", "[INISystem]\nBasedOn=Rules.ini\n");
    assert!(game.codes("").contains(&"broken-inheritance".into()));
}

#[test]
fn a_mod_over_a_base_game_never_writes_into_it() {
    let (base, game) = (
        Mod::with(&[("RULES.INI", &rules(1))]),
        Mod::with(&[("ai.ini", "[TeamTypes]\n"), ("wip/mp.txt", "[TANK]\nSpeed=9\n")]),
    );
    let mut workspace = game.open();
    let relative = workspace.relative_path(&base.root).unwrap();
    assert!(relative.starts_with(".."));
    workspace.change_settings(|settings| settings.base_game = Some(relative)).unwrap();
    workspace
        .change_settings(|settings| {
            _ = settings
                .layers
                .insert(rulestack::model::game::LayerId::Multiplayer, "wip/mp.txt".into());
        })
        .unwrap();
    assert_eq!([game.value("TANK Cost"), game.value("TANK Speed")], ["1", "9"]);
    base.write("Maps/old.map", "[Basic]\nName=Old\n");
    game.refuses("set old.map TANK Cost 2", "base game");
    game.write("old.map", base.bytes("Maps/old.map"));
    game.ok("set old.map TANK Cost 2");
    game.ok("set RULES.INI TANK Cost 2");
    assert_eq!([base.text("RULES.INI"), game.text("RULES.INI")], [rules(1), rules(2)]);
}

#[test]
fn an_export_never_hides_or_replaces_a_source() {
    let is_refused = |game: &Mod, folder| {
        game.command("export --out").arg(game.path(folder)).output().unwrap().status.code()
            == Some(2)
    };
    let ai = "[TeamTypes]\n0=ONE\n";
    let searched =
        Mod::with(&[("INI/AI.INI", ai), ("OPENTS.INI", "[Paths]\nSearchPaths=Over,INI\n")]);
    assert_eq!(
        ["over", "INI/Base", "INI", "", "elsewhere"].map(|folder| is_refused(&searched, folder)),
        [true, true, true, true, false]
    );
    let based = Mod::with(&[
        ("INI/Base/AI.INI", "[INISystem]\nBasedOn=shared/AI.INI\n"),
        ("INI/Base/shared/AI.INI", ai),
    ]);
    assert!(is_refused(&based, "INI/Base/shared") && is_refused(&archived_game(), "Maps"));
}
