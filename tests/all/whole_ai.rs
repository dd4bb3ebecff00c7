//! Diagnosing a whole AI, and reworking many of its objects at once.

use std::panic;

use rulestack::edit::{
    AiTriggerEdit, CopyExtent, Destination, Editor, Outcome, RenamePattern, Renamed, Replacement,
    Scaled,
};
use rulestack::engine::{AiKind, AiTriggerField, Difficulty};
use rulestack::insight::listing::Filter;
use rulestack::insight::preview::{
    Finding, Grouping, Milestone, Opening, Player, ShareQuestion, Situation, Stage, Symptom,
};
use rulestack::model::analysis::AiName;
use rulestack::model::game::LayerId;

use crate::common::{Mod, edit};

const HERE: &Destination = &Destination::WinningLayer;

fn names(kind: AiKind, ids: &str) -> Vec<AiName> {
    ids.split(' ').map(|id| AiName::new(kind, id)).collect()
}

/// The lines that an edit adds, without their file.
#[track_caller]
fn added(game: &Mod, make: impl FnOnce(Editor<'_>) -> Outcome) -> Vec<String> {
    let before = game.files();
    let mut workspace = game.open();
    edit(&mut workspace, make);
    workspace.save().unwrap();
    game.changes(&before)
        .iter()
        .filter_map(|line| Some(line.split_once(" +")?.1.to_owned()))
        .collect()
}

pub(crate) fn chance_of(game: &Mod, player: &str, by: &str, id: &str) -> f64 {
    let answer = game.json(&format!("odds {player} --by {by}"));
    answer["groups"].as_array().unwrap().iter().find(|group| group["id"] == id).unwrap()["chance"]
        .as_f64()
        .unwrap()
}

/// Four teams. A is sent by two AI triggers, one of them with B, and D never starts.
fn small_ai() -> Mod {
    let mut ai = "[TaskForces]|0=TANKS|1=MIXED|2=NOBODY|[TANKS]|0=2,BULWARK|[MIXED]|0=1,BULWARK|1=3,TROOPER|[NOBODY]|Name=Nobody|[ScriptTypes]|0=GO|[GO]|0=0,1|[TeamTypes]|0=TEAM_A|1=TEAM_B|2=TEAM_C|3=TEAM_D".to_owned();
    for (team, force) in [("A", "TANKS"), ("B", "MIXED"), ("C", "MIXED"), ("D", "NOBODY")] {
        ai += &format!("|[TEAM_{team}]|TaskForce={force}|Script=GO|Max=9");
    }
    ai += "|[AITriggerTypes]";
    for (number, (first, second, weight)) in
        [("A", "<none>", 40), ("A", "TEAM_B", 20), ("C", "<none>", 30), ("D", "<none>", 10)]
            .into_iter()
            .enumerate()
    {
        ai += &format!(
            "|T0{number}=T,TEAM_{first},<all>,0,-1,<none>,0,{weight},{weight},{weight},1,0,1,0,{second},1,1,1"
        );
    }
    let game = Mod::sample();
    game.write("AI.INI", ai.replace('|', "\n") + "\n");
    std::fs::remove_file(game.path("AIFS.INI")).unwrap();
    game
}

const MERIDIAN: &str = "--house Meridian --difficulty hard";

#[test]
fn a_group_has_the_chance_that_a_draw_includes_it() {
    let game = small_ai();
    let percent = |by, id| (chance_of(&game, MERIDIAN, by, id) * 100.0).round();
    assert_eq!([percent("team", "TEAM_A"), percent("team", "TEAM_B")], [60.0, 20.0]);
    assert_eq!(
        [percent("task-force", "MIXED"), percent("script", "GO"), percent("unit", "BULWARK")],
        [50.0, 100.0, 90.0]
    );
    assert_eq!(game.json(&format!("odds {MERIDIAN}"))["wasted"], 0.1);
}

#[test]
fn a_share_is_met_and_the_bounds_follow() {
    let game = small_ai();
    let lines = added(&game, |editor| {
        let player = Player::called(editor.analysis.ai(), "Meridian", Difficulty::Hard).unwrap();
        let question = ShareQuestion {
            house: "Meridian".into(),
            difficulty: Difficulty::Hard,
            situation: Situation::preset(&player, Stage::Middle),
            grouping: Grouping::Team,
            id: "TEAM_A".into(),
        };
        question.set_share(editor, 0.2, HERE)
    });
    assert!(lines[0].contains(",7,7,7,") && lines[1].contains(",3,3,3,"), "{lines:?}");
    assert_eq!((chance_of(&game, MERIDIAN, "team", "TEAM_A") * 100.0).round(), 20.0);
}

#[test]
fn a_weight_stays_within_its_bounds() {
    let game = small_ai();
    let set = |field, weight| {
        added(&game, |editor| {
            editor.edit_triggers(
                &names(AiKind::AiTrigger, "T00"),
                &[AiTriggerEdit::Number(field, weight)],
                HERE,
            )
        })
        .remove(0)
    };
    assert!(set(AiTriggerField::StartWeight, 15).contains(",15,15,40,"));
    assert!(set(AiTriggerField::StartWeight, 50).contains(",50,15,50,"));
    assert!(set(AiTriggerField::MaximumWeight, 10).contains(",10,10,10,"));
    assert!(set(AiTriggerField::MinimumWeight, 12).contains(",12,12,12,"));
}

#[test]
fn the_opening_waits_for_the_later_of_defenders_and_enemy() {
    let game = Mod::sample();
    let frames = || {
        let workspace = game.open();
        let opening = Opening::of(
            &Player::called(workspace.analysis().ai(), "Meridian", Difficulty::Hard).unwrap(),
        );
        [Milestone::FirstDraw, Milestone::Defended, Milestone::Enemy, Milestone::Attacks]
            .map(|milestone| opening.mark(milestone).and_then(|mark| mark.frame))
    };
    assert_eq!(frames(), [Some(1800), Some(5400), Some(1800), Some(7200)]);
    game.ok("set RULES.INI General AIHateDelays 9001,1,1");
    assert_eq!(frames()[3], Some(10_800));
    game.ok("set RULES.INI General MinimumAIDefensiveTeams 50,1,1");
    assert_eq!(frames(), [Some(1800), None, Some(9001), None]);
}

pub(crate) fn findings_on_hard(game: &Mod, house: &str) -> Vec<Finding> {
    let mut findings = Finding::all(game.open().analysis().ai())[Difficulty::Hard].clone();
    findings.retain(|finding| finding.houses.contains(&house.into()));
    findings
}

#[test]
fn findings_name_what_is_wrong_and_only_that() {
    let symptoms = |game, house| {
        findings_on_hard(game, house).iter().map(|finding| finding.symptom).collect::<Vec<_>>()
    };
    let sound = Mod::sample();
    assert!(symptoms(&sound, "Meridian").iter().all(|symptom| symptom.is_hint()));
    let game = small_ai();
    game.ok("set RULES.INI General MinimumAIDefensiveTeams 0,0,0");
    game.ok("set RULES.INI General AIHateDelays 32400,1,1");
    assert_eq!(symptoms(&game, "Cinder"), [Symptom::NothingToDraw]);
    assert_eq!(
        symptoms(&game, "Meridian"),
        [Symptom::LongWait, Symptom::Waste, Symptom::NoAntiAir, Symptom::UnsentUnits]
    );
    assert!(findings_on_hard(&game, "Meridian")[0].evidence.contains("36 minutes"));
}

#[test]
fn a_filter_follows_links_both_ways() {
    let workspace = Mod::sample().open();
    let ai = workspace.analysis().ai();
    let found = |kind, text: &str| {
        let rows = Filter { text: text.into(), ..Filter::default() }.rows(ai, kind, None);
        rows.into_iter().map(|handle| &*ai.head(handle).id).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(found(AiKind::AiTrigger, "m_tankwall"), "T_M_WALL");
    assert_eq!(found(AiKind::AiTrigger, "TAKE_YARD"), "T_M_CAPTURE");
    assert_eq!(found(AiKind::Team, "T_M_SIEGE"), "M_PUSH M_BATTERY");
    assert_eq!(found(AiKind::Script, "M_CAPTURE"), "TAKE_YARD");
}

#[test]
fn a_selection_is_duplicated_with_one_copy_of_each_part() {
    let game = Mod::sample();
    let lines = added(&game, |editor| {
        editor.duplicate(&names(AiKind::Team, "M_PUSH M_TANKWALL"), CopyExtent::WithLinks, None)
    });
    let count = |wanted: &str| lines.iter().filter(|line| *line == wanted).count();
    assert_eq!(
        [
            count("0=4,BULWARK"),
            count("Name=Meridian armor push copy"),
            count("Name=Meridian tank wall copy")
        ],
        [1, 3, 2],
        "{lines:?}"
    );
}

#[test]
fn a_selection_is_scaled_and_has_a_unit_replaced() {
    let game = Mod::sample();
    let battery = names(AiKind::Team, "M_BATTERY");
    assert_eq!(
        added(&game, |editor| editor.scale(&battery, Scaled::Counts, 150, HERE)),
        ["0=3,HOWITZER", "1=3,BULWARK"]
    );
    assert!(
        added(&game, |editor| editor.scale(&battery, Scaled::Weights, 50, HERE))[0]
            .contains(",25.000000,6.000000,50.000000,")
    );
    let replacement = Replacement { old: "howitzer".into(), new: "bulwark".into() };
    assert_eq!(
        added(&game, |editor| editor.replace_type(&battery, &replacement, HERE)),
        ["0=6,BULWARK"]
    );
    let shared = game
        .open()
        .editor()
        .scale(&names(AiKind::Team, "M_PUSH"), Scaled::Counts, 50, HERE)
        .unwrap();
    assert!(shared.caveats[0].contains("Meridian tank wall"));
}

#[test]
fn a_pattern_renames_and_links_follow() {
    let game = Mod::sample();
    let forces = names(AiKind::TaskForce, "M_SIEGE M_WING");
    let pattern = |renamed, find: &str, replacement: &str| RenamePattern {
        renamed,
        find: find.into(),
        replacement: replacement.into(),
    };
    assert_eq!(
        added(&game, |editor| editor.rename_by_pattern(
            &forces,
            &pattern(Renamed::Names, "", "## *"),
            HERE
        )),
        ["Name=01 Howitzer battery", "Name=02 Kestrel pair"]
    );
    assert!(
        game.open()
            .editor()
            .rename_by_pattern(&forces, &pattern(Renamed::Ids, "", "SAME"), HERE)
            .is_err()
    );
    added(&game, |editor| {
        editor.rename_by_pattern(&forces, &pattern(Renamed::Ids, "M_", "TF_"), HERE)
    });
    assert_eq!(
        [game.value("M_BATTERY TaskForce"), game.value("M_STRIKE TaskForce")],
        ["TF_SIEGE", "TF_WING"]
    );
}

#[test]
fn a_new_team_looks_like_its_neighbours_and_takes_its_name_along() {
    let game = Mod::sample();
    game.write("AI.INI", game.text("AI.INI") + "\r\n[Digest]\r\n1=x\r\n");
    let mut workspace = game.open();
    edit(&mut workspace, |editor| {
        editor.new_object(AiKind::Team, LayerId::Ai, Some(&AiName::new(AiKind::Team, "C_RUSH")))
    });
    edit(&mut workspace, |editor| {
        editor.set_name_throughout(&AiName::new(AiKind::Team, "C_NEW_TEAM"), "Ambush", HERE)
    });
    workspace.save().unwrap();
    let text = game.text("AI.INI");
    assert!(!text.contains("NEW_TEAM") && text.matches("Name=Ambush").count() == 3, "{text}");
    let place = |header| text.find(header).unwrap_or_else(|| panic!("{header} in {text}"));
    assert!(
        [
            "[C_SHADES]",
            "[C_AMBUSH_TF]",
            "[ScriptTypes]",
            "[C_SNIPERS]",
            "[C_AMBUSH]",
            "[AITriggerTypes]"
        ]
        .map(place)
        .is_sorted()
    );
    game.ok("set AI.INI Notes Author me");
    assert!(game.text("AI.INI").ends_with("[Notes]\r\nAuthor=me\r\n\r\n[Digest]\r\n1=x\r\n"));
}

#[test]
fn a_side_is_copied_into_the_files_that_its_games_read() {
    let game = Mod::sample();
    let count = |arguments: &str| {
        game.json(format!("dump {arguments}").trim())["triggers"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|trigger| trigger["side"] == 2)
            .count()
    };
    let before = [count("--firestorm off"), count("")];
    let answer = game.json("copy-side Meridian Cinder --replace BULWARK=SCORCHER --replace HOWITZER=SCORCHER --replace MWORKS=CSHRINE --replace REACTOR=REFINERY");
    assert_eq!([count("--firestorm off"), count("")], [before[0] + 7, before[1] + 8], "{answer}");
    let text = game.text("AI.INI");
    for line in [
        "Name=Howitzer battery (Cinder)\r\n0=4,SCORCHER\r\nGroup",
        "Name=Cinder armor push\r\nHouse=Cinder",
        "0=46,131074",
        ",1,CSHRINE,",
    ] {
        assert!(text.contains(line), "{line} in {text}");
    }
    assert!(answer["notes"].to_string().contains("no factory for"), "{answer}");
}

#[test]
fn a_mapping_that_makes_no_sense_is_refused() {
    let game = Mod::sample();
    game.refuses("copy-side Meridian Scrin", "no side Scrin");
    game.refuses("copy-side Meridian Meridian", "two different sides");
    game.refuses("copy-side Civilian Cinder", "nothing to copy");
    game.refuses("copy-side Meridian Cinder --replace BULWRAK=JACKAL", "BULWARK");
    game.refuses(
        "copy-side Meridian Cinder --replace BULWARK=REACTOR",
        "cannot be replaced by the building",
    );
    game.refuses(
        "copy-side Meridian Cinder --replace BULWARK=JACKAL --replace bulwark=MOTH",
        "twice",
    );
    game.refuses("copy-side Meridian Cinder --replace BULWARK", "OLD=NEW");
}
