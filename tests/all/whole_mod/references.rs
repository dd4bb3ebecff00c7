//! References in closed files keep their targets, and values that were not named stay.

use rulestack::edit::export::{Options, export};
use rulestack::edit::{AttackPlan, UnitCount};
use rulestack::engine::{AiKind, Kind, ObjectKind};
use rulestack::model::analysis::{AiName, ObjectName};
use rulestack::model::game::LayerId;
use rulestack::workspace::Workspace;

use super::{AI, MISSION, RULES, game};
use crate::common::{Mod, edit, replaced};

pub(crate) const WIN: &str = "[Triggers]|WIN=North,<none>,Win,0,1,1,1,0|[Events]|WIN=1,32,0,2";

pub(crate) fn with_mission(text: &str) -> Mod {
    game(&[("RULES.INI", RULES), ("AI.INI", AI), ("m.map", &format!("{MISSION}{text}"))])
}

/// PLUG moves up to PILE's position, so the number 2 stays and gets a new meaning.
fn replace_pile_by_plug(workspace: &mut Workspace) {
    let building = |id: &str| ObjectName { kind: ObjectKind::Type(Kind::Building), id: id.into() };
    edit(workspace, |editor| editor.delete(&[building("PILE")], Some(&building("PLUG"))));
}

#[test]
fn an_event_in_a_closed_map_keeps_its_building_and_its_terrain() {
    let game = with_mission(WIN);
    let before = game.files();
    let said = game.ok("remove SILO");
    assert!(said.contains("m.map: Renumbers [Events] WIN, to go on meaning PILE."), "{said}");
    let changes = game.changes(&before);
    assert_eq!(changes[3..], ["m.map -WIN=1,32,0,2", "m.map +WIN=1,32,0,1"], "{changes:?}");
}

#[test]
fn every_kind_of_position_follows() {
    let game = with_mission(
        "[Events]|A=2,21,0,1,9,0,1|[Actions]|A=3,42,0,1,0,0,0,0,A,109,0,1,3,1,0,0,A,2,0,51,0,0,0,0,A|\
         [ScriptTypes]|0=OWN|[OWN]|0=46,131075|1=20,1|[South]|ActsLike=1",
    );
    for line in ["remove RIFLE --anyway", "remove POWR", "remove North --anyway"] {
        game.ok(line);
    }
    let map = game.text("m.map");
    for wanted in [
        "A=2,21,0,0,9,0,0\n",
        "A=3,42,0,0,0,0,0,0,A,109,0,0,2,1,0,0,A,2,0,51,0,0,0,0,A\n",
        "0=46,131074\n1=20,0\n",
        "ActsLike=0\n",
    ] {
        assert!(map.contains(wanted), "{wanted} is not in {map}");
    }
}

#[test]
fn each_step_of_a_compound_edit_sees_the_maps_as_the_step_before_left_them() {
    let game = with_mission("[TeamTypes]|0=ONE|1=TWO|[ScriptTypes]|0=OWN|[OWN]|0=18,1|1=18,2");
    let mut workspace = game.open();
    let plan = AttackPlan {
        members: vec![UnitCount { count: 10, unit: "RIFLE".into() }],
        has_easier_copies: true,
        ..AttackPlan::default()
    };
    edit(&mut workspace, |editor| editor.new_attack(&plan, LayerId::Ai));
    workspace.save().unwrap();
    assert!(game.text("m.map").ends_with("0=18,4\n1=18,5\n"), "{}", game.text("m.map"));
}

const BASE: &str =
    "[TaskForces]|0=OWN_F|[OWN_F]|0=1,RIFLE|[TeamTypes]|0=OWN_T|[OWN_T]|TaskForce=OWN_F";
const DERIVED: &str =
    "[INISystem]|BasedOn=m.map|[OWN_F]|0=9,RIFLE|[Actions]|A=1,7,1,OWN_T,0,0,0,0,A";

#[test]
fn a_new_id_in_a_map_reaches_the_maps_based_on_it_and_no_others() {
    for open in ["m.map", "hard.map"] {
        let game = with_mission(BASE);
        game.write("hard.map", DERIVED.replace('|', "\n"));
        game.write("twin.map", game.bytes("m.map"));
        let twin = game.text("twin.map");
        game.ok(&format!("rename OWN_F NEW_F --map {open}"));
        game.ok(&format!("rename OWN_T NEW_T --map {open}"));
        assert_eq!(game.text("hard.map"), DERIVED.replace('|', "\n").replace("OWN_", "NEW_"));
        assert_eq!(game.text("m.map"), twin.replace("OWN_", "NEW_"));
        assert_eq!(game.text("twin.map"), twin);
    }
}

#[test]
fn a_new_team_in_a_base_takes_no_key_that_a_derived_map_has() {
    let game = with_mission(BASE);
    game.write("hard.map", "[INISystem]\nBasedOn=m.map\n[TeamTypes]\n1=HARD_T\n");
    let mut workspace = game.open();
    workspace.open_map(Some("m.map".as_ref())).unwrap();
    edit(&mut workspace, |editor| editor.new_object(AiKind::Team, LayerId::Map, None));
    workspace.save().unwrap();
    assert_eq!(game.json("dump --map hard.map")["teams"].as_array().unwrap().len(), 4);
}

#[test]
fn a_tag_that_an_action_creates_leaves_other_tags_their_positions() {
    let game = with_mission(
        "[Triggers]|B=North,<none>,B|A=North,<none>,A|[Tags]|FIRST=0,First,A|SECOND=0,Second,A|[Actions]|A=1,70,3,1,0,0,0,0,A|B=1,0,0,0,0,0,0,0,A",
    );
    game.ok("set m.map Actions B 1,70,3,FRESH,0,0,0,0,A");
    assert!(game.text("m.map").contains("A=1,70,3,2,0,0,0,0,A\n"), "{}", game.text("m.map"));
}

#[test]
fn a_derived_map_that_needs_another_number_overrides_the_line_of_its_base() {
    let game = with_mission(
        "[Triggers]|B=North,<none>,B|A=North,<none>,A|[Actions]|A=1,70,3,0,0,0,0,0,A|[Tags]|FIRST=0,First,A",
    );
    game.write("hard.map", "[INISystem]\nBasedOn=m.map\n");
    let base = game.text("m.map");
    game.ok("set hard.map Actions B 1,70,3,EARLY,0,0,0,0,A");
    assert_eq!(game.text("m.map"), base);
    assert!(game.text("hard.map").contains("A=1,70,3,1,0,0,0,0,A"), "{}", game.text("hard.map"));
}

#[test]
fn a_line_of_the_whole_mod_is_not_renumbered_for_one_maps_sake() {
    let game = with_mission("[TeamTypes]|0=ONE|1=TWO|[ONE]|Max=1|[TWO]|Max=1");
    game.replace("AI.INI", "0=0,1", "0=18,2");
    let before = game.files();
    game.refuses("remove ONE --map m.map", "AI.INI goes by position");
    game.ok("remove ONE --map m.map --anyway");
    assert!(game.changes(&before).iter().all(|line| line.starts_with("m.map")));
}

#[test]
fn a_merge_keeps_a_replacement_that_left_a_number_as_it_was() {
    let game = with_mission(WIN);
    let mut workspace = game.open();
    replace_pile_by_plug(&mut workspace);
    game.replace("RULES.INI", "ROT=3", "ROT=4");
    workspace.save().unwrap();
    assert!(game.text("m.map").ends_with("WIN=1,32,0,2\n"));
}

#[test]
fn a_new_country_leaves_a_missions_own_houses_in_play() {
    let game = with_mission("[Houses]|0=North|1=South|2=Rebels|[Events]|A=1,9,0,2");
    game.ok("set RULES.INI Houses 2 West");
    let map = game.text("m.map");
    assert!(map.ends_with("1=South\n3=West\n2=Rebels\n[Events]\nA=1,9,0,3\n"), "{map}");
}

#[test]
fn a_position_that_no_one_number_suits_needs_consent() {
    let game = game(&[
        ("RULES.INI", RULES),
        ("FIRESTRM.INI", "[General]|Name=x"),
        ("AI.INI", AI),
        ("s.map", "[TeamTypes]|0=ONE|[ScriptTypes]|0=OWN|[OWN]|0=18,1"),
    ]);
    game.refuses("set AIFS.INI TeamTypes 0 EXTRA", "no one number suits");
}

#[test]
fn a_weapon_that_only_a_map_uses_keeps_its_values() {
    let game = with_mission("[MEDIC]|Secondary=Gun");
    game.ok("set RULES.INI RIFLE Primary Kit");
    assert_eq!(game.value("Gun Damage --map m.map"), "10");
    assert_eq!(game.value("Slug AA --map m.map"), "yes");
}

#[test]
fn a_projectile_that_only_a_maps_weapon_uses_keeps_its_values() {
    let game = with_mission("[MEDIC]|Secondary=Own|[Own]|Projectile=Slug");
    game.ok("set RULES.INI RIFLE Primary Kit");
    assert_eq!(game.value("Slug AA --map m.map"), "yes");
}

#[test]
fn side_effects_are_mended_named_or_need_consent() {
    let game = game(&[
        (
            "INI/Base/rules.ini",
            &replaced(RULES, "Owner=North|", "Owner=Northerners|BaseSection=RIFLE|"),
        ),
        ("MPLAYERFS.INI", "[RIFLE]|Cost=1"),
    ]);
    assert!(game.ok("set rules.ini RIFLE Strength 500").contains("this also changes [MEDIC]"));
    game.ok("set rules.ini North Name Others");
    assert_eq!(game.value("MEDIC Owner"), "North");
    game.refuses("set FIRESTRM.INI MEDIC Cost 5", "[RIFLE] Cost from 100 to 1");
    game.refuses("set rules.ini InfantryTypes 0 OTHER", "would no longer list RIFLE");
}

#[test]
fn set_refuses_what_the_game_would_ignore_and_allows_what_an_extension_may_read() {
    let game = with_mission("");
    game.refuses("set RULES.INI RIFLE Strenght 5", "Did you mean Strength?");
    game.refuses("set RULES.INI RIFLE Damage 5", "would ignore [RIFLE] Damage");
    game.refuses("set RULES.INI RIFLLE Cost 5", "Did you mean [RIFLE]?");
    game.refuses("set AI.INI RAID Priorty 5", "Did you mean Priority?");
    for line in [
        "set RULES.INI RIFLE Strenght 5 --anyway",
        "set RULES.INI RIFLE CrushWarning yes",
        "set RULES.INI Extension Switch on",
        "set MPLAYER.INI RIFLE Cost 5 --mode campaign",
        "set m.map North TechLevel 3",
        "set m.map Lighting Ambient 0.5",
    ] {
        game.ok(line);
    }
}

#[test]
fn set_never_takes_one_rules_file_for_another() {
    let game = game(&[
        ("RULES.INI", RULES),
        ("RULES_HARD.INI", RULES),
        (".rulestack/rulestack.ini", "[Rulestack]|Version=1|RulesFile=RULES_HARD.INI"),
    ]);
    game.refuses("set RULES.INI RIFLE Cost 5", "not a layer");
}

const SPARE: &str = "[TaskForces]|0=FORCE|[FORCE]|0=4,RIFLE|[ScriptTypes]|0=HUNT|[HUNT]|0=0,1|\
    [TeamTypes]|0=RAID|[RAID]|Max=1|TaskForce=FORCE|Script=HUNT";
const USES_RAID: &str = "[Actions]|A=1,4,1,RAID,0,0,0,0,A";

#[test]
fn cleaning_keeps_what_a_lobby_file_or_a_mission_saved_as_ini_needs() {
    for (name, text, is_kept) in [
        ("INI/Map Code/Default.ini", USES_RAID.to_owned(), true),
        ("INI/Game Options/More/Raids.ini", USES_RAID.to_owned(), true),
        ("MISSION1.INI", format!("{MISSION}{USES_RAID}"), true),
        ("notes.ini", USES_RAID.to_owned(), false),
    ] {
        let game = game(&[("RULES.INI", RULES), ("AI.INI", SPARE), (name, &text)]);
        game.ok("export --out out --drop-unused");
        assert_eq!(game.text("../out/AI.INI").contains("[RAID]"), is_kept, "{name}");
    }
}

#[test]
fn an_export_is_not_written_once_a_map_has_changed_under_it() {
    let game = game(&[("RULES.INI", RULES), ("AI.INI", SPARE), ("m.map", MISSION)]);
    let workspace = game.open();
    let cleaned = export(workspace.editor(), Options { drop_unused: true, ..Options::default() });
    game.write("m.map", format!("{MISSION}{USES_RAID}").replace('|', "\n"));
    assert!(workspace.write_export(&cleaned.unwrap(), &game.path("../out")).is_err());
    assert!(!game.path("../out/AI.INI").exists());
}

#[test]
fn a_merge_repeats_what_our_line_would_now_reset() {
    let game = game(&[("RULES.INI", RULES), ("MPLAYER.INI", "[Shot]|Verses=90%,80%,70%,60%,50%")]);
    let mut workspace = game.open();
    edit(&mut workspace, |editor| editor.set(LayerId::Multiplayer, "Shot", "Spread", "9"));
    game.write("MPLAYER.INI", "[General]\nName=x\n");
    workspace.save().unwrap();
    assert_eq!(game.value("Shot Verses"), "90%,80%,70%,60%,50%");
    assert_eq!(game.value("Shot Spread"), "9");
}

fn remove_silo(game: &Mod) -> Workspace {
    let mut workspace = game.open();
    edit(&mut workspace, |editor| editor.unset(LayerId::Rules, "BuildingTypes", "1"));
    workspace
}

#[test]
fn maps_that_are_saved_or_added_under_unsaved_edits_are_retargeted_too() {
    let game = with_mission(WIN);
    let mut workspace = remove_silo(&game);
    game.write("new.map", game.bytes("m.map"));
    game.replace("m.map", "3=CCCC\n", "3=XXXX\n3a=YYYY\n");
    game.replace("m.map", "[Events]\n", "[Events]\nMORE=1,19,0,3\n");
    workspace.save().unwrap();
    assert!(game.text("new.map").ends_with("WIN=1,32,0,1\n"));
    let map = game.text("m.map");
    assert!(map.ends_with("MORE=1,19,0,2\nWIN=1,32,0,1\n"), "{map}");
    assert!(map.contains("2=BBBB\n3=XXXX\n3a=YYYY\n4=DDDD\n"), "{map}");
}

#[test]
fn what_a_merge_breaks_is_not_saved_until_it_is_accepted() {
    let game = with_mission("");
    let mut workspace = game.open();
    let force = AiName::new(AiKind::TaskForce, "FORCE").object_name();
    edit(&mut workspace, |editor| editor.change_id(&force, "OTHER"));
    game.write("new.map", "[TeamTypes]\n0=OWN\n[OWN]\nTaskForce=FORCE\n");
    assert!(workspace.save().unwrap_err().0.contains("new.map uses the task force FORCE"));
    workspace.accept_merge();
    workspace.save().unwrap();
    assert!(game.text("AI.INI").contains("[OTHER]"));
}

#[test]
fn a_map_that_was_edited_while_closed_can_be_opened_undone_and_recovered() {
    let game = with_mission(WIN);
    let before = game.files();
    let mut workspace = remove_silo(&game);
    workspace.open_map(Some("m.map".as_ref())).unwrap();
    assert_eq!(workspace.analysis().game.map().unwrap().value("IsoMapPack5", "3"), Some("CCCC"));
    workspace.save().unwrap();
    workspace.open_map(None).unwrap();
    workspace.undo().unwrap();
    workspace.save().unwrap();
    assert_eq!(game.files(), before);

    workspace.start_journal().unwrap();
    workspace.redo().unwrap();
    drop(workspace);
    let mut workspace = game.open();
    workspace.recover(workspace.recoverable().remove(0).unwrap()).unwrap();
    workspace.save().unwrap();
    assert_eq!(game.changes(&before)[1..], ["m.map -WIN=1,32,0,2", "m.map +WIN=1,32,0,1"]);
}

#[test]
fn what_an_outside_edit_shifted_can_be_retargeted() {
    let game = with_mission(WIN);
    let mut workspace = game.open();
    let earlier = workspace.as_last_read();
    game.replace("RULES.INI", "1=SILO\n", "");
    workspace.reload().unwrap();
    let change = workspace.editor().retarget_since(earlier.editor()).unwrap();
    workspace.apply(&change).unwrap();
    workspace.save().unwrap();
    assert!(game.text("m.map").ends_with("WIN=1,32,0,1\n"));
}

#[test]
fn undo_and_redo_retarget_the_lines_that_were_added_since_and_restore_the_others() {
    let game = with_mission(WIN);
    let mut workspace = game.open();
    replace_pile_by_plug(&mut workspace);
    workspace.save().unwrap();
    game.write("new.map", "[Events]\nPLUG=1,32,0,2\n");
    game.replace("AI.INI", "0=0,1\n", "0=0,1\n1=46,2\n");
    workspace.reload().unwrap();
    let later = game.files();

    workspace.undo().unwrap();
    workspace.save().unwrap();
    assert_eq!(game.text("new.map"), "[Events]\nPLUG=1,32,0,3\n");
    assert!(game.text("AI.INI").contains("1=46,3\n"));
    assert!(game.text("m.map").ends_with("WIN=1,32,0,2\n"));

    workspace.redo().unwrap();
    workspace.save().unwrap();
    assert_eq!(game.changes(&later), [""; 0]);
}

#[test]
fn our_own_save_leaves_nothing_to_retarget() {
    let game = with_mission("[Events]|A=1,32,0,2|B=1,32,0,3");
    let mut workspace = game.open();
    replace_pile_by_plug(&mut workspace);
    workspace.save().unwrap();
    let earlier = workspace.as_last_read();
    assert_eq!(earlier.maps.last_version(), Some(workspace.maps().on_disk().version));
    workspace.reload().unwrap();
    let change = workspace.editor().retarget_since(earlier.editor()).unwrap();
    assert!(change.files.is_empty() && change.caveats.is_empty());
}

#[test]
fn a_mod_over_a_packaged_game_keeps_what_that_inherits() {
    let game = game(&[
        (".rulestack/rulestack.ini", "[Rulestack]|Version=1|BaseGame=../base"),
        ("../base/INI/Base/rules.ini", "[INISystem]|BasedOn=stock/rules.ini|[RIFLE]|Cost=120"),
        ("../base/INI/Base/stock/rules.ini", RULES),
    ]);
    game.ok("set rules.ini RIFLE Cost 5");
    assert_eq!(game.value("RIFLE Primary"), "Gun");
    assert_eq!(game.value("RIFLE Cost"), "5");
}

#[test]
fn a_new_map_that_places_a_type_which_we_have_removed_holds_up_the_save() {
    let game = with_mission("");
    let mut workspace = game.open();
    let medic = ObjectName { kind: ObjectKind::Type(Kind::Infantry), id: "MEDIC".into() };
    edit(&mut workspace, |editor| editor.delete(&[medic], None));
    game.write("new.map", "[Infantry]\n0=North,MEDIC,256,6,6,0,Guard,0,None,0,-1,0,1,1\n");
    let error = workspace.save().unwrap_err().0;
    assert!(error.contains("new.map uses the infantry type MEDIC"), "{error}");
}

#[test]
fn a_missions_dropship_units_follow_a_new_id() {
    let mission = "[Basic]|Player=North|AllowableUnits=RIFLE,TANK|AllowableUnitMaximums=2,-1";
    let game = game(&[("RULES.INI", RULES), ("AI.INI", AI), ("m.map", mission)]);
    assert!(game.ok("uses RIFLE").contains("AllowableUnits"));
    game.ok("rename RIFLE GRUNT");
    assert!(game.text("m.map").contains("AllowableUnits=GRUNT,TANK\n"));
}

#[test]
fn a_missions_movies_and_theme_count_as_uses() {
    let game = game(&[
        ("RULES.INI", RULES),
        ("ART.INI", "[Movies]|0=DAWN"),
        ("THEME.INI", "[Themes]|0=MARCH"),
        ("m.map", "[Basic]|Player=North|Win=DAWN|Theme=MARCH"),
    ]);
    assert!(game.ok("uses DAWN").contains("[Basic] Win"));
    assert!(game.ok("uses MARCH").contains("[Basic] Theme"));
}
