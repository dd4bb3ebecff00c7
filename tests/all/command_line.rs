//! The names, fields and statuses that scripts rely on.

use serde_json::json;

use crate::common::{Mod, files_in};

#[test]
fn get_names_the_winner_and_every_assignment() {
    let game = Mod::sample();
    let answer = game.json("get Shell155 Damage");
    assert_eq!(
        [&answer["value"], &answer["file"], &answer["line"], &answer["between_games"]],
        [&json!("105"), &json!("MPLAYER.INI"), &json!(4), &json!("resets")]
    );
    let verdicts: Vec<_> = answer["assignments"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| line["verdict"].as_str().unwrap())
        .collect();
    assert_eq!(verdicts, ["overridden", "overridden", "wins"]);
    assert_eq!(game.value("Shell155 Damage --mode campaign --firestorm off"), "140");
    assert_eq!(game.json("get CombatDamage MinDamage --mode campaign")["file"], json!(null));
    assert_eq!(game.json("get CombatDamage MinDamage")["between_games"], "leaks");
    assert_eq!(game.json("get HighExplosive Verses")["file"], "MPLAYER.INI");
}

#[test]
fn scenario_options_count_before_the_command_too() {
    let game = Mod::sample();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rulestack"));
    command.env("RULESTACK_HOME", game.path("home")).args([
        "--mode",
        "campaign",
        "--firestorm",
        "off",
        "--json",
        "get",
    ]);
    let answer = command.arg(game.path("")).args(["Shell155", "Damage"]).output().unwrap().stdout;
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&answer).unwrap()["value"], "140");
}

#[test]
fn dump_holds_typed_keys_with_their_defaults() {
    let dump = Mod::sample().json("dump --firestorm off");
    let keys = &dump["teams"][2]["keys"];
    assert_eq!(keys.as_object().unwrap().len(), 31);
    assert_eq!(
        [&keys["Max"], &keys["Suicide"], &keys["TaskForce"], &keys["Tag"]],
        [&json!(2), &json!(false), &json!("M_ARMOR"), &json!(null)]
    );
    assert_eq!(dump["scripts"][1]["lines"], json!([[0, 1], [49, 0]]));
}

#[test]
fn diff_lists_implied_changes_and_leaks() {
    let diff = Mod::sample().json("diff");
    assert!(diff["changes"].as_array().unwrap().iter().any(
        |change| change["key"] == "Verses" && change["skirmish"] == "100%,100%,100%,100%,100%"
    ));
    assert!(
        diff["leaks"]
            .as_array()
            .unwrap()
            .iter()
            .any(|leak| leak["key"] == "MinDamage" && leak["file"] == "MPLAYER.INI")
    );
}

#[test]
fn check_fails_on_errors_only_and_honours_silencing() {
    let game = Mod::sample();
    assert!(game.ok("check").contains("cannot-recruit"));
    game.replace("AI.INI", "TaskForce=M_ARMOR", "TaskForce=<none>");
    assert_eq!(game.run("check").status.code(), Some(1));
    game.write("rulestack.ini", "[Silence]\nteam-without-task-force=*\n");
    assert_eq!(game.run("check").status.code(), Some(0));
}

#[test]
fn why_odds_maps_and_checksum() {
    let game = Mod::sample();
    let verdict = |team: &str, house: &str| {
        game.json(&format!("why {team} --house {house} --difficulty hard"))["verdict"].clone()
    };
    assert_eq!(
        [
            verdict("C_RUSH", "Cinder"),
            verdict("C_BLACKOUT", "Cinder"),
            verdict("C_SNIPERS", "Cinder"),
            verdict("C_RUSH", "Meridian")
        ],
        ["built", "only-when", "never", "never"]
    );
    let odds = game.json("odds --house Cinder --difficulty easy");
    assert!(
        (odds["triggers"]
            .as_array()
            .unwrap()
            .iter()
            .map(|draw| draw["chance"].as_f64().unwrap())
            .sum::<f64>()
            - 1.0)
            .abs()
            < 1e-9
    );
    assert!(
        game.json("maps")["maps"]
            .as_array()
            .unwrap()
            .iter()
            .any(|map| map["file"] == "saltflats.mpr" && map["start_positions"] == 4)
    );
    let before = game.json("checksum");
    game.ok("set AI.INI M_PUSH Max 3");
    let after = game.json("checksum");
    assert_eq!(["rules", "ai", "art"].map(|name| after[name] == before[name]), [true, false, true]);
}

#[test]
fn export_leaves_the_sources_and_drops_only_what_no_map_needs() {
    let game = Mod::sample();
    game.write(
        "AI.INI",
        game.text("AI.INI")
            + "[TaskForces]\r\n90=SPARE\r\n91=FOR_A_MAP\r\n[SPARE]\r\n0=1,JACKAL\r\n[FOR_A_MAP]\r\n0=1,JACKAL\r\n",
    );
    game.write("deep/er/extra.map", "[TeamTypes]\n0=LOCAL\n[LOCAL]\nTaskForce=for_a_map\n");
    let before = game.files();
    let export = |options: &str| {
        game.ok(&format!("export --out out{options}"));
        let text = String::from_utf8(files_in(&game.scratch.path().join("out"))["AI.INI"].clone())
            .unwrap();
        ["Whiner", "[C_OLD_RAID]", "[SPARE]", "[FOR_A_MAP]", "; a mistake"]
            .map(|word| text.contains(word))
    };
    assert_eq!(export(""), [false, true, true, true, true]);
    assert_eq!(export(" --drop-unused --strip-comments"), [false, false, false, true, false]);
    assert_eq!(game.files(), before);
    assert_eq!(game.store.versions(&game.root.with_file_name("out").join("AI.INI")).len(), 1);
    game.write("deep/huge.map", "\n".repeat(1_000_002));
    game.refuses("export --out out --drop-unused", "huge.map");
    assert_eq!(
        game.command("export --out").arg(&game.root).output().unwrap().status.code(),
        Some(2)
    );
}

#[test]
fn bad_input_gets_status_2_and_changes_nothing() {
    let game = Mod::sample();
    game.refuses("get Shell155 Damage --map nowhere.map", "nowhere.map");
    game.refuses("set AI.INI M_PUSH Name a;b", "semicolon");
    game.refuses("set AI.INI M_PUSH Name a\nb", "line break");
    game.refuses("set AI.INI M_PUSH max 3", "Max");
    game.refuses("set RULES.INI JACKAL Cost 1,5", "1");
    game.refuses("set OTHER.INI A B C", "OTHER.INI");
    game.refuses("why C_RUSHH --house Cinder --difficulty hard", "C_RUSH");
    game.refuses("odds --house Cnider --difficulty hard", "Cinder");
    Mod::with(&[("readme.txt", "")]).refuses("dump", "Мод é 1");
    Mod::with(&[("ai.ini", "[TeamTypes]\n")]).refuses("dump --firestorm on", "Firestorm");
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_window_says_so() {
    let game = Mod::sample();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rulestack"));
    let output = command
        .env_clear()
        .env("RULESTACK_HOME", &game.store.root)
        .arg(&game.root)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("display"));
}

#[test]
fn export_keeps_notes_under_the_digest_and_drops_a_team_that_names_a_maps_script() {
    let game = Mod::sample();
    game.write(
        "AI.INI",
        game.text("AI.INI")
            + "[TeamTypes]\r\n90=SPARE\r\n[SPARE]\r\nScript=TO_THE_BEACH\r\n[Digest]\r\n1=AA==\r\n; to do\r\n",
    );
    assert!(game.ok("export --out out --drop-unused").contains("no registry reads: C_OLD_RAID"));
    assert_eq!(
        ["; to do", "SPARE", "Digest"].map(|word| game.text("../out/AI.INI").contains(word)),
        [true, false, false]
    );
}

#[test]
fn a_team_that_only_its_own_script_changes_into_is_never_built() {
    let game = Mod::sample();
    let extra = "[ScriptTypes]\r\n90=TURN\r\n[TURN]\r\n0=18,13\r\n[TeamTypes]\r\n90=SPARE\r\n[SPARE]\r\nTaskForce=M_ARMOR\r\nScript=TURN\r\n";
    game.write("AI.INI", game.text("AI.INI") + extra);
    let verdict = || game.json("why SPARE --house Meridian --difficulty hard")["verdict"].clone();
    assert_eq!((verdict(), game.value("SPARE Waypoint")), ("never".into(), "<none>".into()));
    game.ok("set AI.INI M_PUSH Script TURN");
    assert_eq!(verdict(), "only-when");
}

#[test]
fn a_team_whose_factories_cannot_fill_it_is_built_only_with_units_from_elsewhere() {
    let game = Mod::sample();
    let why = |arguments: &str| {
        let answer = game.json(&format!("why {arguments} --house Meridian --difficulty hard"));
        format!("{} {}", answer["verdict"], answer["reasons"][0]["code"])
    };
    game.ok("set RULES.INI BULWARK BuildLimit 4");
    assert!(!why("M_PUSH").contains("over-build-limit"));
    game.ok("set RULES.INI BULWARK BuildLimit -3");
    assert_eq!(why("M_PUSH"), r#""only-when" "over-build-limit""#);

    game.ok("set RULES.INI BULWARK TechLevel 6");
    assert_eq!(why("RELIEF --map landfall.map"), r#""built" null"#);
    game.replace("Maps/landfall.map", "1,7,1,RELIEF", "1,4,1,RELIEF");
    assert_eq!(why("RELIEF --map landfall.map"), r#""only-when" "unit-on-the-map""#);
}
