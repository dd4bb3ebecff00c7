//! An edit changes what was asked, with the companions that it needs, and nothing else.

use std::panic;

use rulestack::edit::Destination::{self, WinningLayer};
use rulestack::edit::{
    AiTriggerEdit, ClonePlan, CopyExtent, EasierPercents, Editor, ForceEdit, Outcome, ScriptEdit,
    Transfer, as_ini_text,
};
use rulestack::engine::{AiKind, AiTriggerField, Condition, Mission, TeamKey};
use rulestack::model::analysis::AiName;
use rulestack::model::game::LayerId::{Ai, AiFs, Map, Rules};
use serde_json::{Value, json};

use crate::common::{Mod, edit, team};

const PERCENTS: EasierPercents = EasierPercents { easy: 50, normal: 75 };

fn force(id: &str) -> AiName {
    AiName::new(AiKind::TaskForce, id)
}

fn script(id: &str) -> AiName {
    AiName::new(AiKind::Script, id)
}

fn trigger(id: &str) -> AiName {
    AiName::new(AiKind::AiTrigger, id)
}

/// Makes and saves one edit, and gives the lines that changed.
#[track_caller]
fn save_edit(game: &Mod, make: impl FnOnce(Editor<'_>) -> Outcome) -> Vec<String> {
    let before = game.files();
    let mut workspace = game.open();
    edit(&mut workspace, make);
    workspace.save().unwrap();
    game.changes(&before)
}

/// Each of `wanted` has to be part of some line.
#[track_caller]
fn assert_has(lines: &[String], wanted: &[&str]) {
    for part in wanted {
        assert!(lines.iter().any(|line| line.contains(part)), "{part} is not in {lines:#?}");
    }
}

#[track_caller]
fn assert_refused(outcome: Outcome, words: &str) {
    let Err(refusal) = outcome else { panic!("not refused with \"{words}\"") };
    assert!(refusal.to_string().contains(words), "{refusal}");
}

/// One object in one of the lists of a `dump`.
#[track_caller]
fn object_in<'a>(dump: &'a mut Value, list: &str, id: &str) -> &'a mut Value {
    let objects = dump[list].as_array_mut().unwrap();
    objects.iter_mut().find(|object| object["id"] == id).unwrap()
}

/// One object as the game loads it.
#[track_caller]
fn dumped(game: &Mod, list: &str, id: &str) -> Value {
    object_in(&mut game.json("dump"), list, id).take()
}

#[test]
fn a_value_changes_alone_in_a_file_as_people_save_it() {
    let before_value: &[u8] = b"\xEF\xBB\xBFMy mod\r\n[TeamTypes]\n0=ONE\r\n\
        [ONE] ; \xCF\xF0\xE8\r\nName=Caf\xE9\n\tMax =\t";
    let after_value: &[u8] = b"  ; few\r\n[ONE]\nPriority=1\x1A";
    let game = Mod::with(&[]);
    game.write("ini/Ai.Ini", [before_value, b"7", after_value].concat());
    game.ok("set AI.INI ONE Max -1");
    assert_eq!(game.bytes("ini/Ai.Ini"), [before_value, b"-1", after_value].concat());
    game.ok("set AI.INI ONE Name Привет");
    assert_eq!(game.value("ONE Name"), "Привет");
}

#[test]
fn a_key_in_a_later_ai_file_is_listed_there_and_the_other_keys_stay() {
    let game = Mod::sample();
    let mut expected = game.json("dump");
    object_in(&mut expected, "teams", "M_PUSH")["keys"]["Max"] = 5.into();
    let changed = save_edit(&game, |editor| {
        editor.set_team_key(&[team("M_PUSH")], TeamKey::Max, "5", &Destination::only(AiFs))
    });
    assert_has(&changed, &["=M_PUSH", "AIFS.INI +[M_PUSH]", "AIFS.INI +Max=5"]);
    assert_eq!(game.json("dump"), expected);
}

#[test]
fn a_member_in_a_later_file_brings_the_other_members() {
    let game = Mod::sample();
    game.ok("set AIFS.INI M_GUARD 1 9,LANCER");
    let guard = dumped(&game, "task_forces", "M_GUARD");
    assert_eq!(guard["members"], json!([[3, "TROOPER"], [9, "LANCER"]]));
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

fn add_to_armor(editor: Editor<'_>, unit: &str) -> Outcome {
    let change = ForceEdit::Add { unit: unit.into(), count: 1 };
    editor.edit_force(&force("M_ARMOR"), change, &WinningLayer)
}

#[test]
fn a_unit_that_is_there_has_its_count_raised_and_a_seventh_is_refused() {
    let game = Mod::sample();
    let changed = save_edit(&game, |editor| add_to_armor(editor, "BULWARK"));
    assert_eq!(changed, ["AI.INI -0=4,BULWARK", "AI.INI +0=5,BULWARK"]);
    let mut workspace = game.open();
    for unit in ["TROOPER", "LANCER", "SAPPER", "FERRY", "HOWITZER"] {
        edit(&mut workspace, |editor| add_to_armor(editor, unit));
    }
    assert_refused(add_to_armor(workspace.editor(), "JACKAL"), "seventh");
}

/// The slots of the only object that `registry` lists, after an edit to it.
#[track_caller]
fn slots_after(registry: &str, slots: &str, make: impl FnOnce(Editor<'_>) -> Outcome) -> String {
    let head = format!("[{registry}]\n0=ONE\n[ONE]\n");
    let game = Mod::with(&[("AI.INI", &format!("{head}{}\n", slots.replace('|', "\n")))]);
    save_edit(&game, make);
    game.text("AI.INI").strip_prefix(&head).unwrap().trim_end().replace('\n', "|")
}

/// A bar stands for a line break.
#[track_caller]
fn members_after(members: &str, change: ForceEdit) -> String {
    slots_after("TaskForces", members, |editor| {
        editor.edit_force(&force("ONE"), change, &WinningLayer)
    })
}

/// A bar stands for a line break.
#[track_caller]
fn script_after(lines: &str, change: ScriptEdit) -> String {
    slots_after("ScriptTypes", lines, |editor| {
        editor.edit_script(&script("ONE"), change, &WinningLayer)
    })
}

#[test]
fn members_are_changed_moved_and_removed() {
    let members = "0=1,TANK|1=2,JEEP";
    let set_count = ForceEdit::SetCount { at: 1, count: 5 };
    assert_eq!(members_after(members, set_count), "0=1,TANK|1=5,JEEP");
    let set_unit = ForceEdit::SetUnit { at: 0, unit: "BIKE".into() };
    assert_eq!(members_after(members, set_unit), "0=1,BIKE|1=2,JEEP");
    assert_eq!(members_after(members, ForceEdit::Move { from: 0, to: 9 }), "0=2,JEEP|1=1,TANK");
    assert_eq!(members_after(members, ForceEdit::Remove(0)), "0=2,JEEP");
}

#[test]
fn a_member_that_gets_the_unit_of_another_joins_it() {
    let members = "0=1,TANK|1=2,JEEP";
    assert_eq!(
        members_after(members, ForceEdit::SetUnit { at: 0, unit: "JEEP".into() }),
        "0=3,JEEP"
    );
    assert_eq!(members_after(members, ForceEdit::SetUnit { at: 0, unit: "tank".into() }), members);
}

#[test]
fn a_member_that_is_malformed_or_gone_takes_no_count() {
    let game = Mod::with(&[("AI.INI", "[TaskForces]\n0=ONE\n[ONE]\n0=TANK\n")]);
    let workspace = game.open();
    let set_count = |at| {
        let change = ForceEdit::SetCount { at, count: 2 };
        workspace.editor().edit_force(&force("ONE"), change, &WinningLayer)
    };
    assert_refused(set_count(0), "Pick a unit");
    assert_refused(set_count(1), "no longer exists");
}

#[test]
fn a_jump_keeps_its_target() {
    let changed = save_edit(&Mod::sample(), |editor| {
        let change = ScriptEdit::Insert { at: 0, mission: 5, argument: 9 };
        editor.edit_script(&script("HIT_HAULERS"), change, &Destination::only(Ai))
    });
    assert_has(&changed, &["AI.INI +0=5,9", "AI.INI +4=6,2"]);
}

#[test]
fn a_jump_follows_a_line_that_is_moved_or_pushed_down() {
    let lines = "0=5,1|1=5,2|2=6,2";
    assert_eq!(script_after(lines, ScriptEdit::Move { from: 1, to: 0 }), "0=5,2|1=5,1|2=6,1");
    assert_eq!(script_after(lines, ScriptEdit::Duplicate(0)), "0=5,1|1=5,1|2=5,2|3=6,3");
    let new_jump = ScriptEdit::Insert { at: 0, mission: Mission::JUMP, argument: 2 };
    assert_eq!(script_after(lines, new_jump), "0=6,3|1=5,1|2=5,2|3=6,3");
}

#[test]
fn a_jump_to_a_removed_line_goes_on_and_one_past_the_end_stays_there() {
    assert_eq!(script_after("0=6,2|1=5,1|2=5,2", ScriptEdit::Remove(1)), "0=6,2|1=5,2");
    assert_eq!(script_after("0=6,2|1=5,1", ScriptEdit::Remove(1)), "0=6,2");
    assert_eq!(script_after("0=6,3|1=5,1", ScriptEdit::Duplicate(1)), "0=6,4|1=5,1|2=5,1");
}

#[test]
fn a_jump_that_comes_to_point_at_itself_is_noted() {
    let game = Mod::with(&[("AI.INI", "[ScriptTypes]\n0=ONE\n[ONE]\n0=5,1\n1=6,1\n")]);
    let workspace = game.open();
    let change =
        workspace.editor().edit_script(&script("ONE"), ScriptEdit::Remove(0), &WinningLayer);
    assert_has(&change.unwrap().notes, &["Line 1 jumps to itself"]);
}

#[test]
fn one_field_of_a_trigger_changes_and_both_teams_stay() {
    let changed = save_edit(&Mod::sample(), |editor| {
        let weight = AiTriggerEdit::Number(AiTriggerField::StartWeight, 55);
        editor.edit_triggers(&[trigger("T_C_FIRE")], &[weight], &WinningLayer)
    });
    let [removed, added] = &changed[..] else { panic!("{changed:#?}") };
    assert_eq!(&added.replace(" +", " -").replace("55.0", "40.0"), removed);
}

#[test]
fn a_condition_that_begins_to_compare_asks_for_at_least_one() {
    let game = Mod::with(&[("AI.INI", "[AITriggerTypes]\nONE=Go,<none>,<all>,0,-1\n")]);
    let changed = save_edit(&game, |editor| {
        let counts = AiTriggerEdit::Number(AiTriggerField::Condition, Condition::EnemyOwns as i32);
        editor.edit_triggers(&[trigger("ONE")], &[counts], &WinningLayer)
    });
    assert_has(&changed, &["+ONE=Go,<none>,<all>,0,0,<none>,0100000003000000"]);
}

#[test]
fn what_the_engine_would_cut_or_misread_is_refused() {
    let game = Mod::sample();
    let workspace = game.open();
    let editor = workspace.editor();
    assert_refused(editor.set_name(&trigger("T_C_FIRE"), "Fire, then run", &WinningLayer), "comma");
    let object = script("HIT_POWER").object_name();
    for id in ["ABCDEFGHIJKLMNOPQRSTUVWX", "m_push", "none", "A;B"] {
        assert!(editor.change_id(&object, id).is_err(), "{id}");
    }
}

#[test]
fn a_new_id_is_followed_into_triggers_and_closed_maps() {
    let rush = team("C_RUSH").object_name();
    let changed = save_edit(&Mod::sample(), |editor| editor.change_id(&rush, "C_HORDE"));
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
    let triggers = game.json("dump")["triggers"].take();
    let changed =
        save_edit(&game, |editor| editor.set_name(&team("C_RUSH"), "Swarm", &WinningLayer));
    assert_has(&changed, &["AI.INI +Name=Swarm"]);
    assert_eq!(game.json("dump")["triggers"], triggers);
}

#[test]
fn references_by_position_follow_a_deletion() {
    let game = Mod::sample();
    game.replace("AI.INI", "1=49,0\r\n2=0,1", "1=49,0\r\n2=18,2");
    game.replace("Maps/landfall.map", "1,7,1,RELIEF", "1,7,1,2");
    let changed = save_edit(&game, |editor| {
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

/// What an object does, in words that name its targets.
fn summary(game: &Mod, object: &AiName) -> String {
    let workspace = game.open();
    let ai = workspace.analysis().ai();
    ai.summary(object.find(ai).unwrap())
}

/// The keys and IDs of a registry in the base rules.
fn rules_registry(game: &Mod, registry: &str) -> Vec<(String, String)> {
    let workspace = game.open();
    let rules = workspace.analysis().game.layer(Rules).unwrap();
    rules.document.entries(registry).map(|entry| (entry.key.into(), entry.value.into())).collect()
}

#[test]
fn a_building_that_shifts_the_list_keeps_scripts_on_target() {
    let game = Mod::sample();
    let before = summary(&game, &script("HIT_POWER"));
    let (first_key, _) = rules_registry(&game, "BuildingTypes").remove(0);
    let changed = save_edit(&game, |editor| editor.unset(Rules, "BuildingTypes", &first_key));
    assert_has(&changed, &["AI.INI +0=46,131072"]);
    assert_eq!(summary(&game, &script("HIT_POWER")), before);
}

#[test]
fn ordinary_edits_ask_nothing() {
    let game = Mod::sample();
    let workspace = game.open();
    let editor = workspace.editor();
    let outcomes = [
        editor.new_object(AiKind::Team, Ai, None),
        editor.duplicate(&[team("M_PUSH")], CopyExtent::WithLinks, Some(Ai)),
        editor.set_team_key(&[team("M_PUSH")], TeamKey::Script, "HIT_POWER", &WinningLayer),
    ];
    for outcome in outcomes {
        let change = outcome.unwrap();
        assert!(!change.needs_consent(), "{}", change.label);
    }
}

const CHECK_LANDFALL: &str = "check --map Maps/landfall.map";

fn problems_above_hints(game: &Mod) -> usize {
    let report = game.json(CHECK_LANDFALL);
    let problems = report["problems"].as_array().unwrap();
    problems.iter().filter(|problem| problem["severity"] != "hint").count()
}

#[test]
fn new_objects_are_sound_in_every_file() {
    for layer in [Ai, AiFs, Map] {
        let game = Mod::sample();
        let problems_before = problems_above_hints(&game);
        let mut workspace = game.open();
        workspace.open_map(Some(&game.path("Maps/landfall.map"))).unwrap();
        for kind in AiKind::editable() {
            let count = workspace.analysis().ai().count(kind);
            edit(&mut workspace, |editor| editor.new_object(kind, layer, None));
            assert_eq!(workspace.analysis().ai().count(kind), count + 1);
        }
        workspace.save().unwrap();
        assert_eq!(problems_above_hints(&game), problems_before, "{}", game.ok(CHECK_LANDFALL));
        assert_eq!(game.text("Maps/landfall.map").contains("[AITriggerTypesEnable]"), layer == Map);
    }
}

#[test]
fn a_first_team_gets_a_task_force_and_a_script_of_its_own() {
    let game = Mod::with(&[("RULES.INI", "[VehicleTypes]\n0=TANK\n"), ("AI.INI", "[TeamTypes]\n")]);
    let changed = save_edit(&game, |editor| editor.new_object(AiKind::Team, Ai, None));
    assert_has(
        &changed,
        &["+TaskForce=NEW_TEAM-TF", "+0=1,TANK", "+Script=NEW_TEAM-SC", "+1=49,0"],
    );
}

#[test]
fn easier_copies_scale_the_counts_and_are_made_once() {
    let game = Mod::sample();
    let make_copies = |editor: Editor<'_>| editor.easier_copies(&trigger("T_C_RUSH"), PERCENTS);
    let changed = save_edit(&game, make_copies);
    assert_has(&changed, &["=4,ZEALOT", "=6,ZEALOT", ",1,0,0", ",0,1,0", ",0,0,1"]);
    let changed_again = save_edit(&game, make_copies);
    assert!(changed_again.is_empty(), "{changed_again:#?}");
}

#[test]
fn easier_copies_cover_each_trigger_of_an_attack_that_counts_several_types() {
    let game = Mod::sample();
    let other = game.value("AITriggerTypes T_C_FIRE").replace("MTOWER", "ZEALOT");
    game.replace("AI.INI", "T_C_RUSH=", &format!("T_OTHER={other}\r\nT_C_RUSH="));
    let changed = save_edit(&game, |editor| editor.easier_copies(&trigger("T_C_FIRE"), PERCENTS));
    for object in [",MTOWER,", ",ZEALOT,"] {
        let added = changed.iter().filter(|line| line.contains(" +") && line.contains(object));
        // A line ends in its flags for Easy, Normal and Hard.
        let mut levels: Vec<_> = added.map(|line| &line[line.len() - "0,0,0".len()..]).collect();
        levels.sort_unstable();
        assert_eq!(levels, ["0,0,1", "0,1,0", "1,0,0"]);
    }
}

#[test]
fn easier_copies_start_only_from_a_trigger_for_hard() {
    let game = Mod::sample();
    save_edit(&game, |editor| {
        let not_hard = AiTriggerEdit::Number(AiTriggerField::Hard, 0);
        editor.edit_triggers(&[trigger("T_C_RUSH")], &[not_hard], &WinningLayer)
    });
    let outcome = game.open().editor().easier_copies(&trigger("T_C_RUSH"), PERCENTS);
    assert_refused(outcome, "not for Hard");
}

#[test]
fn a_private_copy_leaves_the_other_teams_alone() {
    let game = Mod::sample();
    let changed =
        save_edit(&game, |editor| editor.private_copy(&force("M_ARMOR"), &team("M_PUSH")));
    let removed: Vec<_> = changed.iter().filter(|line| line.contains(" -")).collect();
    assert_eq!(removed, ["AI.INI -TaskForce=M_ARMOR"]);
    assert_has(&changed, &["+0=4,BULWARK"]);
}

#[test]
fn a_moved_object_loads_the_same_from_its_new_file() {
    let game = Mod::sample();
    let before = dumped(&game, "teams", "M_PUSH");
    let changed =
        save_edit(&game, |editor| editor.copy_to_layer(&[team("M_PUSH")], AiFs, Transfer::Move));
    assert_has(&changed, &["AI.INI -[M_PUSH]", "AIFS.INI +[M_PUSH]"]);
    assert_eq!(dumped(&game, "teams", "M_PUSH"), before);
}

/// An object of the sample as it goes to the clipboard.
fn copied_from_sample(object: &AiName) -> String {
    let game = Mod::sample();
    let workspace = game.open();
    let ai = workspace.analysis().ai();
    as_ini_text(ai, &[object.find(ai).unwrap()])
}

#[test]
fn copied_text_pastes_into_another_mod_with_its_links() {
    let text = copied_from_sample(&trigger("T_C_FIRE"));
    let game = Mod::sample();
    for name in ["AI.INI", "AIFS.INI", "Maps/landfall.map"] {
        std::fs::remove_file(game.path(name)).unwrap();
    }
    save_edit(&game, |editor| editor.paste(&text, Ai));
    let dump = game.json("dump");
    assert_eq!(dump["triggers"][0]["team1"], "C_FIRELINE");
    assert_eq!(dump["triggers"][0]["team2"], "C_RUSH");
    for force in dump["task_forces"].as_array().unwrap() {
        assert_ne!(force["members"], json!([]));
    }
}

#[test]
fn a_pasted_team_uses_a_task_force_that_is_here_and_follows_one_that_differs() {
    let text = copied_from_sample(&team("M_PUSH"));
    let changed = save_edit(&Mod::sample(), |editor| editor.paste(&text, Ai));
    assert_has(&changed, &["+TaskForce=M_ARMOR"]);
    assert!(!changed.iter().any(|line| line.contains("BULWARK")), "{changed:#?}");

    let stronger = text.replace("4,BULWARK", "9,BULWARK");
    let changed = save_edit(&Mod::sample(), |editor| editor.paste(&stronger, Ai));
    assert_has(&changed, &["+0=9,BULWARK"]);
    assert!(changed.iter().any(|line| line.contains("+TaskForce=") && !line.ends_with("=M_ARMOR")));
}

#[test]
fn a_pasted_trigger_can_be_told_from_its_original() {
    let game = Mod::sample();
    let text = format!("T_C_FIRE={}", game.value("AITriggerTypes T_C_FIRE"));
    let changed = save_edit(&game, |editor| editor.paste(&text, Ai));
    assert_has(&changed, &["=Cinder burns the towers copy,"]);
}

#[test]
fn a_clone_is_registered_last_with_the_same_values() {
    let game = Mod::sample();
    save_edit(&game, |editor| {
        editor.clone_type(
            &ClonePlan { original: "JACKAL".into(), id: "HYENA".into(), ..ClonePlan::default() },
            Rules,
        )
    });
    assert_eq!(game.value("HYENA Cost --mode campaign"), "450");
    assert_eq!(game.value("HYENA Cost"), "550");
    let (_, last_id) = rules_registry(&game, "VehicleTypes").pop().unwrap();
    assert_eq!(last_id, "HYENA");
}

/// A vehicle in each of two files. They share one weapon, and nothing names `Spare`.
fn armory() -> Mod {
    let rules = "[VehicleTypes]\n0=TANK\n\
                 [TANK]\nPrimary=Gun\n\
                 [Gun]\nDamage=10\nProjectile=Slug\n\
                 [Slug]\nHigh=yes\n\
                 [Spare]\nDamage=3\n";
    let expansion = "[VehicleTypes]\n0=JEEP\n\
                     [JEEP]\nPrimary=Gun\nSecondary=Mortar\n\
                     [Mortar]\nDamage=20\nProjectile=Slug\n";
    Mod::with(&[("RULES.INI", rules), ("FIRESTRM.INI", expansion)])
}

#[test]
fn a_weapon_that_loses_its_first_mention_keeps_its_values() {
    let game = armory();
    game.ok("set RULES.INI TANK Primary Spare");
    assert_eq!(game.value("Gun Damage"), "10");
    assert_eq!(game.value("Slug High"), "yes");
    game.refuses("set RULES.INI Gun Projectile Other", "[Slug] High");
}

#[test]
fn a_name_in_another_letter_case_is_written_as_the_type_spells_it() {
    let game = armory();
    let output = game.ok("set RULES.INI TANK Secondary MORTAR");
    assert!(output.contains("its section is in FIRESTRM.INI"));
    assert_eq!(game.value("TANK Secondary"), "Mortar");
    assert_eq!(game.value("Mortar Damage"), "20");
    assert!(game.ok("set MPLAYER.INI TANK Elite Spare").contains("RULES.INI is read before"));
}

#[test]
fn a_namesake_is_never_written_instead() {
    let game = armory();
    for name in ["Maps/a/m.map", "Maps/b/m.map"] {
        game.write(name, "[Basic]\nName=M\n");
    }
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
    assert_eq!(game.value("AudioVisual Gravity --firestorm off"), "7");
    assert_eq!(game.value("AudioVisual Gravity --firestorm on"), "7");
    assert_eq!(game.value("AudioVisual IceCrackSounds --firestorm off"), "CRACK");
    assert_eq!(game.value("AudioVisual IceCrackSounds --firestorm on"), "");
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
    let lines = &dumped(&game, "scripts", "LOOP")["lines"];
    assert_eq!(*lines, json!([[0, 2], [5, 1], [0, 3], [6, 1], [6, 3]]));
}

#[test]
fn a_maps_team_takes_its_task_force_and_script_along_into_a_global_file() {
    let game = Mod::sample();
    let mut workspace = game.open();
    workspace.open_map(Some("landfall.map".as_ref())).unwrap();
    let change = workspace.editor().copy_to_layer(&[team("RELIEF")], Ai, Transfer::Copy).unwrap();
    assert_has(&change.caveats, &["Waypoint=A", "Tag=TAG_LOST"]);
    workspace.apply(&change).unwrap();
    workspace.save().unwrap();
    assert_eq!(game.value("RELIEF_FORCE 1"), "4,TROOPER");
    assert_eq!(game.value("TO_THE_BEACH 0"), "3,1");
}

#[test]
fn a_levitation_key_brings_the_section_without_which_it_is_not_read() {
    let game = Mod::with(&[("RULES.INI", "[General]\nBuildSpeed=.8\n[LEVITATION]\nDrag=0.1\n")]);
    game.ok("set MPLAYER.INI LEVITATION Drag 0.5");
    assert_eq!(game.value("LEVITATION Drag"), "0.5");
    assert_eq!(game.value("LEVITATION Drag --mode campaign"), "0.1");
    assert_eq!(game.json("diff")["changes"].as_array().unwrap().len(), 1);
}

#[test]
fn an_edit_that_turns_a_warning_into_a_crash_says_so() {
    let game = Mod::sample();
    let team_with_broken_header = "[TeamTypes]\r\n90=SPARE\r\n[SPARE\r\nTaskForce=M_ARMOR\r\n";
    game.write("AI.INI", game.text("AI.INI") + team_with_broken_header);
    assert!(game.ok("set AI.INI HIT_INFANTRY 3 18,13").contains("crashes"));
}
