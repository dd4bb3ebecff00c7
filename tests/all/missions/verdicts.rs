//! Whether a mission's teams are built, and its AI triggers drawn.

use super::LANDFALL;
use crate::common::Mod;

/// The verdict and the codes of its reasons, in the sample's mission after some replacements.
#[track_caller]
fn verdict(replacements: &[(&str, &str)], question: &str) -> String {
    let game = Mod::sample();
    for (old, new) in replacements {
        game.replace(LANDFALL, old, &new.replace('|', "\r\n"));
    }
    let answer = game.json(&format!("why {question} --map landfall.map"));
    let mut words = vec![answer["verdict"].as_str().unwrap()];
    words.extend(
        answer["reasons"].as_array().unwrap().iter().map(|reason| reason["code"].as_str().unwrap()),
    );
    words.dedup();
    words.join(" ")
}

const RAID: &str = "BUGGY_RAID --house Cinder --difficulty hard";
const RUSH: &str = "C_RUSH --house Cinder --difficulty hard";
/// Makes the raid a team that is created empty, ten seconds into the game.
const CREATED: [(&str, &str); 2] =
    [("TRG_RAID=1,80,", "TRG_RAID=1,4,"), ("TRG_RAID=2,36,0,1,13,0,180", "TRG_RAID=1,13,0,10")];

#[test]
fn a_team_follows_its_map_trigger() {
    assert_eq!(verdict(&[], "RELIEF --house Meridian --difficulty easy"), "built");
    assert_eq!(verdict(&[], RAID), "only-when map-trigger-fires");
    assert_eq!(
        verdict(&[], "BUGGY_RAID --house Cinder --difficulty normal"),
        "never map-trigger-never-fires"
    );
    assert_eq!(
        verdict(&[("TRG_OUTPOST=1,56,0,1", "TRG_OUTPOST=1,56,0,2")], RAID),
        "never map-trigger-never-fires"
    );
    assert_eq!(verdict(&[("TRG_RAID=Cinder", "OTHER=Cinder")], RAID), "never nothing-raises-it");
}

#[test]
fn a_trigger_that_another_can_stop_is_not_certain() {
    let stopped = ("TRG_OUTPOST=1,56,0,1", "TRG_OUTPOST=1,54,2,TRG_RELIEF");
    assert_eq!(
        verdict(&[stopped], "RELIEF --house Meridian --difficulty easy"),
        "only-when map-trigger-fires"
    );
}

#[test]
fn the_houses_in_play_are_the_first_countries() {
    assert_eq!(
        verdict(&[("0=Meridian\r\n1=Cinder", "0=Cinder")], RAID),
        "never not-in-play map-trigger-never-fires"
    );
}

#[test]
fn placed_units_fill_a_team_of_their_group() {
    let in_group = ("Name=Buggy raid", "Name=Buggy raid|Group=7");
    let placed = |count: usize| {
        let rows: String = (0..count)
            .map(|row| format!("|J{row}=Cinder,JACKAL,256,80,4{row},0,Guard,None,0,7,0,-1,1,1"))
            .collect();
        verdict(&[CREATED[0], CREATED[1], in_group, ("[Units]", &format!("[Units]{rows}"))], RAID)
    };
    assert_eq!(
        [placed(0), placed(2), placed(3)],
        ["never cannot-recruit", "only-when units-in-group", "built"]
    );
}

#[test]
fn a_created_team_needs_a_factory_on_the_map() {
    assert_eq!(verdict(&CREATED, RAID), "built");
    assert_eq!(
        verdict(&[CREATED[0], CREATED[1], ("Cinder,CFORGE", "Cinder,REACTOR")], RAID),
        "only-when factory-or-unit"
    );
}

#[test]
fn a_mission_has_to_start_a_houses_ai_triggers() {
    assert!(!verdict(&[], RUSH).starts_with("never"));
    assert!(verdict(&[("74,0,1", "74,0,0")], RUSH).starts_with("never ai-triggers-never-started"));
    assert!(
        verdict(&[("TRG_WAKE=1,13,0,10", "TRG_WAKE=1,30,0,0")], RUSH)
            .starts_with("only-when ai-triggers-started")
    );
    assert!(
        verdict(&[("TechLevel=6", "TechLevel=6|RatioAITriggerTeam=0")], RUSH)
            .starts_with("never no-chance-to-draw")
    );
}

#[test]
fn an_omitted_tech_level_is_the_missions_number() {
    let game = Mod::sample();
    let draws = || {
        game.json("odds --map landfall.map --house Cinder --difficulty hard --situation late")["triggers"].as_array().unwrap().len()
    };
    let with_level = draws();
    game.replace(LANDFALL, "TechLevel=6", "IQ=5");
    assert!(draws() < with_level);
}

#[test]
fn an_unknown_acts_like_leaves_the_own_country() {
    assert_eq!(verdict(&[("TechLevel=6", "TechLevel=6|ActsLike=Typo")], RUSH), verdict(&[], RUSH));
}

#[test]
fn the_mission_timer_runs_only_once_it_is_started_or_inherited() {
    let waits = ("TRG_RAID=2,36,0,1,13,0,180", "TRG_RAID=1,14,0,0");
    let sets = ("TRG_OUTPOST=1,56,0,1", "TRG_OUTPOST=1,27,0,90");
    let inherits = ("[Basic]", "[Basic]|TimerInherit=yes");
    assert_eq!(verdict(&[waits], RAID), "never map-trigger-never-fires");
    assert_eq!(verdict(&[waits, sets], RAID), "only-when map-trigger-fires");
    assert_eq!(verdict(&[waits, inherits], RAID), "only-when map-trigger-fires");
}

#[test]
fn an_action_without_a_trigger_raises_nothing() {
    let game = Mod::sample();
    let warns = || game.codes("--map landfall.map").contains(&"team-without-owner".into());
    game.replace(LANDFALL, "Name=Buggy raid\r\nHouse=Cinder", "Name=Buggy raid");
    assert!(warns());
    game.replace(LANDFALL, "TRG_RAID=Cinder", "OTHER=Cinder");
    assert!(!warns());
}

#[test]
fn a_team_waits_for_the_timer_of_a_country_that_nobody_need_pick() {
    let game = Mod::sample();
    let verdict_with = |owner: &str| {
        let rows = format!(
            "[Basic]\nMultiplayerOnly=1\n[Waypoints]\n0=1001\n1=1002\n\
             [TaskForces]\n0=FORCE\n[FORCE]\n0=1,JACKAL\n\
             [ScriptTypes]\n0=WAIT\n[WAIT]\n0=5,10\n\
             [TeamTypes]\n0=GIFT\n[GIFT]\nHouse=Cinder\nTaskForce=FORCE\nScript=WAIT\nWaypoint=A\n\
             [Triggers]\nT={owner},<none>,Timer,0,1,1,1,0\n[Events]\nT=1,13,0,60\n\
             [Actions]\nT=1,7,1,GIFT,0,0,0,0,A\n[Tags]\nG=0,Timer,T\n"
        );
        game.write("duel.map", rows);
        game.json("why GIFT --house Cinder --difficulty hard --map duel.map")["verdict"].clone()
    };
    assert_eq!(verdict_with("Neutral"), "built");
    assert_eq!(verdict_with("Cinder"), "built");
    assert_eq!(verdict_with("Meridian"), "only-when");
}

#[test]
fn a_script_that_wins_is_listed_among_the_ways_to_victory() {
    let game = Mod::sample();
    game.replace(LANDFALL, "1=39,0", "1=7,0");
    let text = game.ok("mission --map landfall.map");
    assert!(text.contains("Victory: Cinder is driven out; the script of the team Relief arrives"));
}
