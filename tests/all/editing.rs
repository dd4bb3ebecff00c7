//! An edit changes what was asked, with the companions that it needs, and nothing else.

use rulestack::edit::{AiTriggerEdit, Editor, ForceEdit, Outcome, ScriptEdit, as_ini_text};
use rulestack::engine::AiKind::{AiTrigger, Script, TaskForce};
use rulestack::engine::{AiTriggerField, TeamKey};
use rulestack::model::analysis::AiName;
use rulestack::model::game::LayerId::{Ai, AiFs, Map, Rules};

use crate::common::{Mod, edit, team};

/// Makes and saves one edit, and gives the lines that changed.
#[track_caller]
fn lines(game: &Mod, make: impl FnOnce(Editor<'_>) -> Outcome) -> Vec<String> {
    let (before, mut workspace) = (game.files(), game.open());
    edit(&mut workspace, make);
    workspace.save().unwrap();
    game.changes(&before)
}

#[track_caller]
fn assert_has(lines: &[String], wanted: &[&str]) {
    wanted.iter().for_each(|wanted| {
        assert!(lines.iter().any(|line| line.contains(wanted)), "{wanted} is not in {lines:#?}");
    });
}

#[test]
fn a_value_changes_alone_in_a_file_as_people_save_it() {
    let odd: &[u8] = b"\xEF\xBB\xBFMy mod\r\n[TeamTypes]\n0=ONE\r\n[ONE] ; \xCF\xF0\xE8\r\nName=Caf\xE9\n\tMax =\t7  ; few\r\n[ONE]\nPriority=1\x1A";
    let game = Mod::with(&[]);
    game.write("ini/Ai.Ini", odd);
    game.ok("set AI.INI ONE Max -1");
    let at = odd.iter().position(|&byte| byte == b'7').unwrap();
    assert_eq!(game.bytes("ini/Ai.Ini"), [&odd[..at], b"-1", &odd[at + 1..]].concat());
    game.ok("set AI.INI ONE Name Привет");
    assert_eq!(game.value("ONE Name"), "Привет");
}

#[test]
fn a_key_in_a_later_ai_file_is_listed_there_and_the_other_keys_stay() {
    let game = Mod::sample();
    let mut expected = game.json("dump");
    let changed =
        lines(&game, |editor| editor.set_team_key(&[team("M_PUSH")], TeamKey::Max, "5", &[AiFs]));
    assert_has(&changed, &["=M_PUSH", "AIFS.INI +[M_PUSH]", "AIFS.INI +Max=5"]);
    expected["teams"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .find(|team| team["id"] == "M_PUSH")
        .unwrap()["keys"]["Max"] = 5.into();
    assert_eq!(game.json("dump"), expected);
}

#[test]
fn a_member_in_a_later_file_brings_the_other_members() {
    let game = Mod::sample();
    game.ok("set AIFS.INI M_GUARD 1 9,LANCER");
    let dump = game.json("dump");
    let force = dump["task_forces"]
        .as_array()
        .unwrap()
        .iter()
        .find(|force| force["id"] == "M_GUARD")
        .unwrap();
    assert_eq!(force["members"], serde_json::json!([[3, "TROOPER"], [9, "LANCER"]]));
}

#[test]
fn a_warhead_key_in_a_new_file_keeps_the_verses() {
    let game = Mod::sample();
    std::fs::remove_file(game.path("MPLAYER.INI")).unwrap();
    game.ok("set mplayer.ini HighExplosive Spread 4");
    assert_eq!(
        game.text("MPLAYER.INI"),
        "[HighExplosive]\r\nSpread=4\r\nVerses=100%,85%,70%,35%,30%\r\n"
    );
}

#[test]
fn the_language_file_keeps_a_valid_digest() {
    let game = Mod::sample();
    game.write(
        "LANGRULE.INI",
        "[JACKAL]\r\nName=Chacal\r\n[Digest]\r\n1=AAAAAAAAAAAAAAAAAAAAAAAAAAA=\r\n",
    );
    assert!(game.codes("").contains(&"bad-digest".into()));
    game.ok("set LANGRULE.INI JACKAL Name Schakal");
    assert!(!game.codes("").contains(&"bad-digest".into()));
}

#[test]
fn a_unit_that_is_there_has_its_count_raised_and_a_seventh_is_refused() {
    let (game, force) = (Mod::sample(), AiName::new(TaskForce, "M_ARMOR"));
    let add = |editor: Editor<'_>, unit: &str| {
        editor.edit_force(&force, ForceEdit::Add { unit: unit.into(), count: 1 }, &[])
    };
    assert_eq!(
        lines(&game, |editor| add(editor, "BULWARK")),
        ["AI.INI -0=4,BULWARK", "AI.INI +0=5,BULWARK"]
    );
    let mut workspace = game.open();
    ["TROOPER", "LANCER", "SAPPER", "FERRY", "HOWITZER"]
        .into_iter()
        .for_each(|unit| edit(&mut workspace, |editor| add(editor, unit)));
    assert!(add(workspace.editor(), "JACKAL").is_err());
}

#[test]
fn a_jump_keeps_its_target() {
    let (game, script) = (Mod::sample(), AiName::new(Script, "HIT_HAULERS"));
    let changed = lines(&game, |editor| {
        editor.edit_script(&script, ScriptEdit::Insert { at: 0, mission: 5, argument: 9 }, &[Ai])
    });
    assert_has(&changed, &["AI.INI +0=5,9", "AI.INI +4=6,2"]);
}

#[test]
fn one_field_of_a_trigger_changes_and_both_teams_stay() {
    let (game, trigger) = (Mod::sample(), AiName::new(AiTrigger, "T_C_FIRE"));
    let changed = lines(&game, |editor| {
        editor.edit_triggers(
            &[trigger],
            &[AiTriggerEdit::Number(AiTriggerField::StartWeight, 55)],
            &[],
        )
    });
    assert_eq!(changed[1].replace(" +", " -").replace("55.0", "40.0"), changed[0]);
}

#[test]
fn what_the_engine_would_cut_or_misread_is_refused() {
    let game = Mod::sample();
    let workspace = game.open();
    let editor = workspace.editor();
    assert!(editor.set_name(&AiName::new(AiTrigger, "T_C_FIRE"), "Fire, then run", &[]).is_err());
    for id in ["ABCDEFGHIJKLMNOPQRSTUVWX", "m_push", "none", "A;B"] {
        assert!(
            editor.change_id(&AiName::new(Script, "HIT_POWER").object_name(), id).is_err(),
            "{id}"
        );
    }
}

#[test]
fn a_new_id_is_followed_into_triggers_and_closed_maps() {
    let changed =
        lines(&Mod::sample(), |editor| editor.change_id(&team("C_RUSH").object_name(), "C_HORDE"));
    assert_has(
        &changed,
        &[
            "AI.INI +[C_HORDE]",
            "Cinder rushes,C_HORDE,",
            "0,C_HORDE,1,1,1",
            "Maps/landfall.map +[C_HORDE]",
            "Maps/landfall.map +1=C_HORDE",
        ],
    );
}

#[test]
fn a_new_name_does_not_lose_a_trigger_that_used_the_old_one() {
    let game = Mod::sample();
    game.replace("AI.INI", "Cinder rushes,C_RUSH", "Cinder rushes,Cinder zealot rush");
    let triggers = game.json("dump")["triggers"].clone();
    assert_has(
        &lines(&game, |editor| editor.set_name(&team("C_RUSH"), "Swarm", &[])),
        &["AI.INI +Name=Swarm"],
    );
    assert_eq!(game.json("dump")["triggers"], triggers);
}

#[test]
fn references_by_position_follow_a_deletion() {
    let game = Mod::sample();
    game.replace("AI.INI", "1=49,0\r\n2=0,1", "1=49,0\r\n2=18,2");
    game.replace("Maps/landfall.map", "1,7,1,RELIEF", "1,7,1,2");
    let changed = lines(&game, |editor| {
        editor.delete(&[team("M_HOME").object_name()], Some(&team("M_PUSH").object_name()))
    });
    assert_has(
        &changed,
        &[
            "AI.INI +2=18,1",
            "landfall.map +TRG_RELIEF=1,7,1,M_PUSH,",
            "Meridian guards its base,M_PUSH,",
        ],
    );
}

#[test]
fn a_building_that_shifts_the_list_keeps_scripts_on_target() {
    let game = Mod::sample();
    let target = || {
        game.open()
            .analysis()
            .ai()
            .summary(AiName::new(Script, "HIT_POWER").find(game.open().analysis().ai()).unwrap())
    };
    let (before, first) = (
        target(),
        game.open()
            .analysis()
            .game
            .layer(Rules)
            .unwrap()
            .document
            .entries("BuildingTypes")
            .next()
            .unwrap()
            .key
            .to_string(),
    );
    assert_has(
        &lines(&game, |editor| editor.unset(Rules, "BuildingTypes", &first)),
        &["AI.INI +0=46,131072"],
    );
    assert_eq!(target(), before);
}

#[test]
fn ordinary_edits_ask_nothing() {
    let game = Mod::sample();
    let workspace = game.open();
    let editor = workspace.editor();
    let changes = [
        editor.new_object(rulestack::engine::AiKind::Team, Ai, None),
        editor.duplicate(&team("M_PUSH"), true, Ai),
        editor.set_team_key(&[team("M_PUSH")], TeamKey::Script, "HIT_POWER", &[]),
    ];
    assert_eq!(changes.map(|change| change.unwrap().needs_consent()), [false; 3]);
}

#[test]
fn new_objects_are_sound_in_every_file() {
    for layer in [Ai, AiFs, Map] {
        let game = Mod::sample();
        let (mut workspace, scenario) = (game.open(), "--map Maps/landfall.map");
        let warnings = || {
            game.json(&format!("check {scenario}"))["problems"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|problem| problem["severity"] != "hint")
                .count()
        };
        let before = warnings();
        workspace.open_map(Some(&game.path("Maps/landfall.map"))).unwrap();
        for kind in rulestack::engine::AiKind::editable() {
            let count = workspace.analysis().ai().count(kind);
            edit(&mut workspace, |editor| editor.new_object(kind, layer, None));
            assert_eq!(workspace.analysis().ai().count(kind), count + 1);
        }
        workspace.save().unwrap();
        assert_eq!(warnings(), before, "{}", game.ok(&format!("check {scenario}")));
        assert_eq!(game.text("Maps/landfall.map").contains("[AITriggerTypesEnable]"), layer == Map);
    }
}

#[test]
fn easier_copies_scale_the_counts_and_are_made_once() {
    let (game, trigger) = (Mod::sample(), AiName::new(AiTrigger, "T_C_RUSH"));
    assert_has(
        &lines(&game, |editor| editor.easier_copies(&trigger, [50, 75])),
        &["=4,ZEALOT", "=6,ZEALOT", ",1,0,0", ",0,1,0", ",0,0,1"],
    );
    assert_eq!(lines(&game, |editor| editor.easier_copies(&trigger, [50, 75])), [""; 0]);
}

#[test]
fn easier_copies_cover_each_trigger_of_an_attack_that_counts_several_types() {
    let game = Mod::sample();
    let other = game.value("AITriggerTypes T_C_FIRE").replace("MTOWER", "ZEALOT");
    game.replace("AI.INI", "T_C_RUSH=", &format!("T_OTHER={other}\r\nT_C_RUSH="));
    let changed =
        lines(&game, |editor| editor.easier_copies(&AiName::new(AiTrigger, "T_C_FIRE"), [50, 75]));
    for object in [",MTOWER,", ",ZEALOT,"] {
        let added = changed.iter().filter(|line| line.contains(" +") && line.contains(object));
        let mut levels: Vec<_> = added.map(|line| &line[line.len() - 5..]).collect();
        levels.sort_unstable();
        assert_eq!(levels, ["0,0,1", "0,1,0", "1,0,0"]);
    }
}

#[test]
fn easier_copies_start_only_from_a_trigger_for_hard() {
    let (game, trigger) = (Mod::sample(), AiName::new(AiTrigger, "T_C_RUSH"));
    let not_hard = [AiTriggerEdit::Number(AiTriggerField::Hard, 0)];
    lines(&game, |editor| editor.edit_triggers(std::slice::from_ref(&trigger), &not_hard, &[]));
    let refusal = game.open().editor().easier_copies(&trigger, [50, 75]).err().unwrap();
    assert!(refusal.0.contains("not for Hard"));
}

#[test]
fn a_private_copy_leaves_the_other_teams_alone() {
    let changed = lines(&Mod::sample(), |editor| {
        editor.private_copy(&AiName::new(TaskForce, "M_ARMOR"), &team("M_PUSH"))
    });
    assert_eq!(
        changed.iter().filter(|line| line.contains(" -")).collect::<Vec<_>>(),
        ["AI.INI -TaskForce=M_ARMOR"]
    );
    assert_has(&changed, &["+0=4,BULWARK"]);
}

#[test]
fn a_moved_object_loads_the_same_from_its_new_file() {
    let game = Mod::sample();
    let keys = || {
        game.json("dump")["teams"]
            .as_array()
            .unwrap()
            .iter()
            .find(|team| team["id"] == "M_PUSH")
            .cloned()
    };
    let before = keys();
    assert_has(
        &lines(&game, |editor| editor.copy_to_layer(&team("M_PUSH"), AiFs, true)),
        &["AI.INI -[M_PUSH]", "AIFS.INI +[M_PUSH]"],
    );
    assert_eq!(keys(), before);
}

#[test]
fn copied_text_pastes_into_another_mod_with_its_links() {
    let other = Mod::sample();
    let source = other.open();
    let text = as_ini_text(
        source.analysis().ai(),
        &[AiName::new(AiTrigger, "T_C_FIRE").find(source.analysis().ai()).unwrap()],
    );
    let game = Mod::sample();
    ["AI.INI", "AIFS.INI", "Maps/landfall.map"]
        .into_iter()
        .for_each(|name| std::fs::remove_file(game.path(name)).unwrap());
    lines(&game, |editor| editor.paste(&text, Ai));
    let dump = game.json("dump");
    assert_eq!(
        (&dump["triggers"][0]["team1"], &dump["triggers"][0]["team2"]),
        (&"C_FIRELINE".into(), &"C_RUSH".into())
    );
    assert!(
        dump["task_forces"]
            .as_array()
            .unwrap()
            .iter()
            .all(|force| force["members"] != serde_json::json!([]))
    );
}

#[test]
fn a_clone_is_registered_last_with_the_same_values() {
    let game = Mod::sample();
    lines(&game, |editor| editor.clone_type("JACKAL", "HYENA", Rules));
    assert_eq!(
        [game.value("HYENA Cost --mode campaign"), game.value("HYENA Cost")],
        ["450", "550"]
    );
    let workspace = game.open();
    assert_eq!(
        workspace
            .analysis()
            .game
            .layer(Rules)
            .unwrap()
            .document
            .entries("VehicleTypes")
            .last()
            .unwrap()
            .value,
        "HYENA"
    );
}

fn armory() -> Mod {
    Mod::with(&[
        (
            "RULES.INI",
            "[VehicleTypes]\n0=TANK\n[TANK]\nPrimary=Gun\n[Gun]\nDamage=10\nProjectile=Slug\n[Slug]\nHigh=yes\n[Spare]\nDamage=3\n",
        ),
        (
            "FIRESTRM.INI",
            "[VehicleTypes]\n0=JEEP\n[JEEP]\nPrimary=Gun\nSecondary=Mortar\n[Mortar]\nDamage=20\nProjectile=Slug\n",
        ),
    ])
}

#[test]
fn a_weapon_that_loses_its_first_mention_keeps_its_values() {
    let game = armory();
    game.ok("set RULES.INI TANK Primary Spare");
    assert_eq!([game.value("Gun Damage"), game.value("Slug High")], ["10", "yes"]);
    game.refuses("set RULES.INI Gun Projectile Other", "[Slug] High");
}

#[test]
fn a_name_in_another_letter_case_is_written_as_the_type_spells_it() {
    let game = armory();
    assert!(
        game.ok("set RULES.INI TANK Secondary MORTAR").contains("its section is in FIRESTRM.INI")
    );
    assert_eq!([game.value("TANK Secondary"), game.value("Mortar Damage")], ["Mortar", "20"]);
    assert!(game.ok("set MPLAYER.INI TANK Elite Spare").contains("RULES.INI is read before"));
}

#[test]
fn a_namesake_is_never_written_instead() {
    let game = armory();
    ["Maps/a/m.map", "Maps/b/m.map"]
        .into_iter()
        .for_each(|name| game.write(name, "[Basic]\nName=M\n"));
    game.refuses("set backup/RULES.INI TANK Cost 5", "not a layer");
    game.refuses("set Maps/b/m.map TANK Cost 5 --map Maps/a/m.map", "not a layer");
    game.refuses("set m.map TANK Cost 5", "Give its path");
    game.refuses("set Maps/b/m.map RandomMap NumPlayers many", "whole number");
    game.ok("set maps/b/M.map TANK Cost $FF");
    assert_eq!(game.value("TANK Cost --map Maps/b/m.map"), "255");
}

#[test]
fn an_edit_that_makes_the_game_crash_says_so() {
    assert!(Mod::sample().ok("set AI.INI M_PUSH TaskForce <none>").contains("crash"));
}

#[test]
fn a_companion_that_differs_with_firestorm_is_split_over_both_multiplayer_files() {
    let game = Mod::with(&[
        ("RULES.INI", "[AudioVisual]\nGravity=6\nIceCrackSounds=CRACK\n"),
        ("FIRESTRM.INI", "[AudioVisual]\nGravity=5\n"),
    ]);
    game.ok("set MPLAYER.INI AudioVisual Gravity 7");
    let values = |firestorm| {
        ["Gravity", "IceCrackSounds"]
            .map(|key| game.value(&format!("AudioVisual {key} --firestorm {firestorm}")))
    };
    assert_eq!([values("off"), values("on")], [["7", "CRACK"], ["7", ""]]);
}

#[test]
fn a_team_of_the_expansion_gets_no_stub_in_the_base_file_unasked() {
    let game = Mod::sample();
    game.refuses("set AI.INI C_TUNNEL Max 9", "no task force");
}

#[test]
fn a_line_that_fills_a_gap_keeps_jumps_on_target() {
    let game =
        Mod::with(&[("AI.INI", "[ScriptTypes]\n0=LOOP\n[LOOP]\n0=0,2\n5=0,3\n8=6,1\n9=6,2\n")]);
    game.ok("set AI.INI LOOP 3 5,1");
    assert_eq!(
        game.json("dump")["scripts"][0]["lines"],
        serde_json::json!([[0, 2], [5, 1], [0, 3], [6, 1], [6, 3]])
    );
}

#[test]
fn a_maps_team_takes_its_task_force_and_script_along_into_a_global_file() {
    let game = Mod::sample();
    let mut workspace = game.open();
    workspace.open_map(Some("landfall.map".as_ref())).unwrap();
    let caveats = workspace.editor().copy_to_layer(&team("RELIEF"), Ai, false).unwrap().caveats;
    assert_has(&caveats, &["Waypoint=A", "Tag=TAG_LOST"]);
    edit(&mut workspace, |editor| editor.copy_to_layer(&team("RELIEF"), Ai, false));
    workspace.save().unwrap();
    assert_eq!([game.value("RELIEF_FORCE 1"), game.value("TO_THE_BEACH 0")], ["4,TROOPER", "3,1"]);
}

#[test]
fn a_pasted_trigger_can_be_told_from_its_original() {
    let game = Mod::sample();
    let line = game.value("AITriggerTypes T_C_FIRE");
    assert_has(
        &lines(&game, |editor| editor.paste(&format!("T_C_FIRE={line}"), Ai)),
        &["=Cinder burns the towers copy,"],
    );
}

#[test]
fn a_levitation_key_brings_the_section_without_which_it_is_not_read() {
    let game = Mod::with(&[("RULES.INI", "[General]\nBuildSpeed=.8\n[LEVITATION]\nDrag=0.1\n")]);
    game.ok("set MPLAYER.INI LEVITATION Drag 0.5");
    assert_eq!(
        [game.value("LEVITATION Drag"), game.value("LEVITATION Drag --mode campaign")],
        ["0.5", "0.1"]
    );
    assert_eq!(game.json("diff")["changes"].as_array().unwrap().len(), 1);
}

#[test]
fn an_edit_that_turns_a_warning_into_a_crash_says_so() {
    let game = Mod::sample();
    game.write(
        "AI.INI",
        game.text("AI.INI") + "[TeamTypes]\r\n90=SPARE\r\n[SPARE\r\nTaskForce=M_ARMOR\r\n",
    );
    assert!(game.ok("set AI.INI HIT_INFANTRY 3 18,13").contains("crashes"));
}
