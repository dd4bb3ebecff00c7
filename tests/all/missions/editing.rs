//! Edits to map triggers, waypoints and variables. Each ends with the file's bytes.

use rulestack::edit::{Editor, Outcome, StepEdit, TriggerEdit, map_triggers_as_ini_text};
use rulestack::engine::Difficulty;
use rulestack::model::ai::{MapCell, Slot, TriggerField};
use rulestack::model::game::LayerId;
use rulestack::model::scripting::StepList;

use super::{LANDFALL, open_mission};
use crate::common::{Mod, edit};

/// The lines of the mission that an edit changes.
#[track_caller]
fn changes_in(game: &Mod, make: impl FnOnce(Editor<'_>) -> Outcome) -> Vec<String> {
    let before = game.files();
    let mut workspace = open_mission(game, LANDFALL);
    edit(&mut workspace, make);
    workspace.save().unwrap();
    game.changes(&before)
        .iter()
        .map(|line| line.strip_prefix("Maps/landfall.map ").unwrap().into())
        .collect()
}

/// The row of actions that an edit makes of one.
#[track_caller]
fn actions_after(row: &str, step: StepEdit) -> String {
    let game = Mod::sample();
    game.replace(LANDFALL, "TRG_WON=1,1,0,0,0,0,0,0,A", &format!("TRG_WON={row}"));
    let change = TriggerEdit::Step(StepList::Actions, step);
    let lines = changes_in(&game, |editor| editor.edit_map_trigger("TRG_WON", &change));
    assert_eq!(lines.len(), 2);
    lines[1].strip_prefix("+TRG_WON=").unwrap().into()
}

#[test]
fn one_parameter_keeps_the_text_of_the_others() {
    let set = |slot, number| StepEdit::Number { at: 1, slot, number };
    let row = "2,500,0, 07,9,9,,9,9,Q,55,0,1,4,3,2,1,b,left,over";
    assert_eq!(
        actions_after(row, set(Slot::Parameter, 3)),
        "2,500,0, 07,9,9,,9,9,Q,55,0,3,4,3,2,1,b,left,over"
    );
    assert_eq!(
        actions_after(row, set(Slot::Last, 27)),
        "2,500,0, 07,9,9,,9,9,Q,55,0,1,4,3,2,1,AB,left,over"
    );
}

#[test]
fn a_row_without_its_last_field_gets_it_when_needed() {
    let waypoint = StepEdit::Number { at: 0, slot: Slot::Last, number: 2 };
    assert_eq!(actions_after("1,8,0,0,0,0,0,0", waypoint), "1,8,0,0,0,0,0,0,C");
    assert_eq!(
        actions_after("1,8,0,0,0,0,0,0", StepEdit::Add(105)),
        "2,8,0,0,0,0,0,0,A,105,4,-1,0,0,0,0,0"
    );
}

#[test]
fn a_target_gets_the_kind_that_reads_it() {
    let target = StepEdit::Target { at: 0, id: "RELIEF".into() };
    assert_eq!(actions_after("1,4,0,0,0,0,0,0,A", target), "1,4,1,RELIEF,0,0,0,0,A");
}

#[test]
fn another_action_keeps_what_means_the_same() {
    let replace = |number| StepEdit::Replace { at: 0, number };
    assert_eq!(actions_after("1,80,1,RELIEF,0,0,0,0,C", replace(7)), "1,7,1,RELIEF,0,0,0,0,A");
    assert_eq!(actions_after("1,80,1,RELIEF,0,0,0,0,C", replace(8)), "1,8,0,0,0,0,0,0,C");
}

#[test]
fn a_flag_beyond_a_short_row_keeps_the_defaults_before_it() {
    let game = Mod::sample();
    game.replace(LANDFALL, "Cinder is driven out,1,1,1,1,0", "Cinder is driven out");
    let change = TriggerEdit::Flag(TriggerField::On(Difficulty::Normal), false);
    let lines = changes_in(&game, |editor| editor.edit_map_trigger("TRG_WON", &change));
    assert_eq!(lines[1], "+TRG_WON=Meridian,<none>,Cinder is driven out,1,1,0");
}

#[test]
fn what_would_break_a_row_is_refused() {
    let game = Mod::sample();
    let workspace = open_mission(&game, LANDFALL);
    let set = |field, text: &str| {
        workspace.editor().edit_map_trigger("TRG_WON", &TriggerEdit::Text(field, Some(text.into())))
    };
    for name in ["a,b", "", "a;b", "a\nb"] {
        assert!(set(TriggerField::Name, name).is_err(), "{name}");
    }
    assert!(set(TriggerField::Link, "TRG_WON").is_err());
    assert!(workspace.editor().place_waypoint(0, MapCell { x: 1, y: 1 }).is_err());
    game.refuses("set RULES.INI Waypoints 7 40040 --anyway", "a map's own section");
}

#[test]
fn a_new_id_reaches_every_row() {
    let game = Mod::sample();
    let before = game.text(LANDFALL);
    game.ok("rename TRG_WON VICTORY --map landfall.map");
    assert_eq!(game.text(LANDFALL), before.replace("TRG_WON", "VICTORY"));
}

#[test]
fn a_new_name_keeps_a_tag_that_goes_by_it() {
    let game = Mod::sample();
    game.replace(LANDFALL, "Relief timer,TRG_RELIEF", "Relief timer,Relief after a minute");
    let change = TriggerEdit::Text(TriggerField::Name, Some("Help".into()));
    let lines = changes_in(&game, |editor| editor.edit_map_trigger("TRG_RELIEF", &change));
    assert!(lines.contains(&"+TAG_RELIEF=0,Relief timer,TRG_RELIEF".into()), "{lines:?}");
}

#[test]
fn deleting_takes_the_tag_along_and_a_position_keeps_its_target() {
    let game = Mod::sample();
    game.replace(LANDFALL, "53,2,TRG_WON", "53,2,7");
    game.ok("remove TRG_RAID --map landfall.map");
    let text = game.text(LANDFALL);
    assert!(!text.contains("TRG_RAID") && !text.contains("TAG_RAID"));
    assert!(text.contains("53,2,TRG_WON,"));
    game.refuses("remove TRG_WON --map landfall.map", "--anyway");
}

#[test]
fn deleting_closes_the_chain_of_links() {
    let game = Mod::sample();
    game.replace(LANDFALL, "TRG_WAKE=Cinder,<none>", "TRG_WAKE=Cinder,TRG_RAID");
    game.replace(LANDFALL, "TRG_RAID=Cinder,<none>", "TRG_RAID=Cinder,TRG_BEACH");
    game.ok("remove TRG_RAID --map landfall.map --anyway");
    let text = game.text(LANDFALL);
    assert!(
        text.contains("TRG_WAKE=Cinder,TRG_BEACH")
            && text.contains("TAG_RAID=0,Revenge raid,TRG_BEACH")
    );
}

#[test]
fn a_trigger_is_pasted_into_another_map_with_its_team() {
    let game = Mod::sample();
    let text =
        map_triggers_as_ini_text(open_mission(&game, LANDFALL).analysis().ai(), &["TRG_RAID"]);
    let mut workspace = open_mission(&game, "Maps/saltflats.mpr");
    edit(&mut workspace, |editor| editor.paste(&text, LayerId::Ai));
    workspace.save().unwrap();
    let pasted = &game.json("mission --map saltflats.mpr")["triggers"][0];
    assert_eq!(
        pasted["sentence"],
        "Hard only: 3 minutes after local 1 is set, Cinder reinforces Buggy raid at waypoint 3"
    );
}
