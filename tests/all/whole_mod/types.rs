//! `uses`, `rename` and `remove`.

use serde_json::Value;

use super::{AI, MISSION, RULES, game};
use crate::common::{Mod, replaced};

const MAP: &str = "[Houses]|0=North|1=South|[North]|Allies=South|NodeCount=1|000=PILE,5,5|\
    [Structures]|0=North,POWR,256,5,5,0,None,1,0,1,1,0,PILE,None,None,0,0|\
    [Infantry]|0=Northerners,RIFLE,256,6,6,0,Guard,0,None,0,-1,0,1,1|[RIFLE]|Cost=1|\
    [Triggers]|WIN=North,<none>,Win,0,1,1,1,0|[Events]|WIN=2,32,0,2,21,0,0";

fn whole_mod() -> Mod {
    game(&[
        ("RULES.INI", RULES),
        ("AI.INI", AI),
        ("ART.INI", "[RIFLE]|Cameo=ICON|[BOOM]|Warhead=Shot"),
        ("m.map", &format!("{MISSION}{MAP}")),
        ("INI/Game Options/Swap.ini", "[ReplaceMapInfantry]|RIFLE=MEDIC"),
    ])
}

fn uses(game: &Mod, arguments: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap_or("-").to_owned();
    let answer = game.json(&format!("uses {arguments}"));
    let rows = answer["uses"].as_array().unwrap().iter();
    rows.map(|row| ["file", "section", "key", "by"].map(|field| text(&row[field])).join(" "))
        .collect()
}

#[test]
fn uses_covers_every_file_and_says_how_each_names_it() {
    let game = whole_mod();
    assert_eq!(
        uses(&game, "rifle"),
        [
            "AI.INI FORCE 0 id",
            "Swap.ini ReplaceMapInfantry RIFLE id",
            "m.map Infantry 0 id",
            "m.map RIFLE - id",
            "m.map Events WIN position",
        ]
    );
    assert!(uses(&game, "North").contains(&"m.map Infantry 0 name".into()));
    assert_eq!(uses(&game, "Shot").last().unwrap(), "ART.INI BOOM Warhead id");
    let line = game.json("uses PILE")["uses"][3]["line"].as_u64().unwrap() as usize;
    assert_eq!(game.text("m.map").lines().nth(line - 1), Some("WIN=2,32,0,2,21,0,0"));
    game.refuses("uses RIFEL", "Did you mean RIFLE?");
}

#[test]
fn a_renamed_type_is_followed_everywhere_and_keeps_its_art() {
    let game = whole_mod();
    let before = game.files();
    game.ok("rename RIFLE GRUNT");
    for (name, old) in &before {
        let mut wanted = String::from_utf8(old.clone()).unwrap();
        if name != "ART.INI" {
            wanted = wanted.replace("RIFLE", "GRUNT");
        }
        assert_eq!(game.text(name).replace("Image=RIFLE\n", ""), wanted, "{name}");
    }
    assert_eq!(game.value("GRUNT Image"), "RIFLE");
    game.ok("rename Shot Pellet");
    assert!(game.text("ART.INI").contains("Warhead=Pellet"));
}

#[test]
fn a_renamed_country_leaves_the_side_of_its_name_its_section() {
    let game = whole_mod();
    game.replace("RULES.INI", "[North]\n", "[North]\nAIBuildsWalls=no\n");
    game.ok("rename North Polar");
    assert_eq!(game.value("North AIBuildsWalls"), "no");
    assert_eq!(game.value("Polar Name"), "Northerners");
    let map = game.text("m.map");
    assert!(map.contains("Player=Polar") && map.contains("[Polar]\nAllies"), "{map}");
    assert!(map.contains("0=Northerners,RIFLE"), "{map}");
}

#[test]
fn an_inheriting_section_follows_a_rename_and_outlives_a_removal() {
    let rules = replaced(RULES, "[SILO]|Cost=150", "[SILO]|BaseSection=POWR");
    let game = game(&[("INI/Base/rules.ini", &rules)]);
    assert_eq!(uses(&game, "POWR"), ["rules.ini SILO BaseSection id"]);
    game.ok("rename POWR PLANT");
    game.refuses("remove PLANT", "inherits from [PLANT]");
    game.ok("remove PLANT --anyway");
    assert_eq!(game.value("SILO Cost"), "300");
}

#[test]
fn something_in_use_needs_a_replacement_which_takes_its_place_everywhere() {
    let game = whole_mod();
    game.refuses("remove PILE", "m.map uses the building PILE in [Events] WIN");
    game.refuses("remove PILE --replace-with RIFLE", "no building RIFLE");
    game.ok("remove PILE --replace-with PLUG");
    assert!(!game.files().values().any(|bytes| String::from_utf8_lossy(bytes).contains("PILE")));
    assert_eq!(game.value("RIFLE Prerequisite"), "PLUG");
    assert_eq!(uses(&game, "PLUG").len(), 4);
}

#[test]
fn a_replacement_that_is_a_member_already_gets_the_count() {
    let game = whole_mod();
    game.replace("AI.INI", "0=4,RIFLE", "0=4,RIFLE\n1=2,MEDIC");
    game.ok("remove RIFLE --replace-with MEDIC --anyway");
    assert_eq!(game.json("dump")["task_forces"][0]["members"], serde_json::json!([[6, "MEDIC"]]));
}

#[test]
fn slots_that_two_maps_share_are_not_joined() {
    let force = "[TaskForces]|0=OWN|[OWN]|0=3,RIFLE|1=2,MEDIC";
    let game = game(&[
        ("RULES.INI", RULES),
        ("m.map", &format!("{MISSION}{force}")),
        ("hard.map", "[INISystem]|BasedOn=m.map|[OWN]|0=9,RIFLE"),
    ]);
    game.refuses("remove MEDIC --replace-with RIFLE", "in a second slot");
    game.ok("remove MEDIC --replace-with RIFLE --anyway");
    assert!(game.text("m.map").ends_with("0=3,RIFLE\n1=2,RIFLE\n"));
}

#[test]
fn a_replacement_that_some_game_lacks_needs_consent() {
    let game = whole_mod();
    game.write("FIRESTRM.INI", "[InfantryTypes]\n0=CYBORG\n[CYBORG]\nCost=9\n");
    game.refuses("remove RIFLE --replace-with CYBORG", "without Firestorm lacks it");
}

#[test]
fn ids_that_the_engine_needs_and_packed_positions_are_protected() {
    let more = "[VehicleTypes]|0=APC|[APC]|Cost=1|[OverlayTypes]|0=SAND|1=WALL|[SAND]|Wall=yes";
    let game = game(&[("RULES.INI", &format!("{RULES}|{more}"))]);
    game.refuses("rename APC CARRIER", "looks up APC by that ID");
    game.refuses("remove APC", "looks up APC by that ID");
    game.ok("rename APC CARRIER --anyway");
    game.refuses("remove SAND --anyway", "packed data");
    game.refuses("set RULES.INI OverlayTypes 0 WALL --anyway", "packed data");
    game.ok("rename SAND BAGS");
}

#[test]
fn an_id_of_several_kinds_needs_a_kind_and_a_new_one_has_to_be_free() {
    let game = whole_mod();
    game.replace("RULES.INI", "Warhead=Shot", "Warhead=Gun");
    game.refuses("rename Gun Cannon", "--kind weapon or warhead");
    game.refuses("rename Gun medic --kind weapon", "in use already");
    game.ok("rename Gun Cannon --kind weapon");
    assert_eq!(game.value("Cannon Warhead"), "Gun");
}

#[test]
fn a_dry_run_prints_the_lines_and_writes_nothing() {
    let game = whole_mod();
    let before = game.files();
    assert!(game.ok("rename PILE HUT --dry-run").contains("-000=PILE,5,5\n+000=HUT,5,5\n"));
    assert!(game.ok("set RULES.INI RIFLE Cost 7 --dry-run").contains("+Cost=7"));
    assert!(game.ok("export --out out --dry-run").contains("Would write"));
    assert_eq!(game.files(), before);
    assert!(!game.path("../out").exists());
}

#[test]
fn a_rule_that_swaps_a_type_does_not_pass_to_its_replacement() {
    let game = whole_mod();
    game.refuses("remove RIFLE --replace-with MEDIC", "Swap.ini uses the infantry type RIFLE");
    game.ok("remove RIFLE --replace-with MEDIC --anyway");
    assert_eq!(game.text("INI/Game Options/Swap.ini"), "[ReplaceMapInfantry]\nRIFLE=MEDIC\n");
}

#[test]
fn a_superweapon_keeps_its_cameo_and_a_projectile_without_an_image_needs_consent() {
    let more = "|[SuperWeaponTypes]|0=Storm|[Storm]|Type=IonCannon|[Beam]|Inviso=yes";
    let game = game(&[("RULES.INI", &format!("{RULES}{more}"))]);
    game.ok("rename Storm Tempest");
    assert_eq!(game.value("Tempest SidebarImage"), "Storm");
    game.refuses("rename Slug Ball", "has no Image");
    game.ok("rename Beam Ray");
}

#[test]
fn a_refused_id_is_told_what_has_it() {
    let game = game(&[("RULES.INI", &format!("{RULES}|[Animations]|0=BOOM"))]);
    game.refuses("rename RIFLE gun", "by the weapon Gun");
    game.refuses("rename RIFLE Spawn1", "start position");
    game.refuses("rename RIFLE BOOM", "animation BOOM");
}

#[test]
fn only_a_reinforcement_crashes_on_an_unknown_team() {
    let severity = |action: u32| {
        let map =
            format!("{MISSION}[Triggers]|A=North,<none>,A|[Actions]|A=1,{action},1,NOPE,0,0,0,0,A");
        let game = game(&[("RULES.INI", RULES), ("AI.INI", AI), ("m.map", &map)]);
        let output = game.command("check --all-maps --json").output().unwrap();
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        let mut problems = answer["problems"].as_array().unwrap().iter();
        problems.find(|found| found["code"] == "unknown-team-in-action").unwrap()["severity"]
            .clone()
    };
    assert_eq!([4, 7, 80].map(severity), ["warning", "error", "error"]);
}
