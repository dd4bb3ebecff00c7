//! Edits that reach maps which are not open.

use eframe::egui::{Key, Modifiers};

use super::Window;
use crate::whole_mod::references::{WIN, with_mission};

#[test]
fn a_type_gets_a_new_id_in_every_file() {
    let game = with_mission("[Infantry]|0=North,MEDIC,256,6,6,0,Guard,0,None,0,-1,0,1,1");
    let mut window = Window::open(&game);
    window.find("MEDIC").click("Change ID…").ctrl(Key::A).type_text("DOCTOR").click("Preview");
    window.expect("Now names DOCTOR in [Infantry] 0.").click("Apply");
    window.saves(&[
        "RULES.INI +1=DOCTOR",
        "RULES.INI +[DOCTOR]",
        "RULES.INI +Image=MEDIC",
        "m.map +0=North,DOCTOR,256",
    ]);
}

#[test]
fn a_type_in_use_is_deleted_for_a_replacement_and_comes_back_by_undo() {
    let game = with_mission(WIN);
    let mut window = Window::open(&game);
    window.find("PILE").click("Delete…").expect("2 uses in 2 files");
    window.pick("Replace with", "POWR").click("Preview").expect("m.map").click("Apply");
    window.saves(&["RULES.INI -[PILE]", "RULES.INI +Prerequisite=POWR", "m.map +WIN=1,32,0,0"]);
    assert_eq!(window.ctrl(Key::Z).save(), [""; 0]);
}

#[test]
fn a_use_leads_into_its_closed_map() {
    let game = with_mission("[RIFLE]|Cost=7|Secondary=Kit");
    let mut window = Window::open(&game);
    window.find("Kit").click("2 uses in 2 files…").expect("[RIFLE] Secondary").click("Close");
    window.click("m.map");
    assert_eq!(window.harness.state().workspace().analysis().game.map().map(|_| ()), Some(()));
    window
        .find("RIFLE")
        .click("Grid")
        .click("Cost in m.map: wins")
        .enter()
        .ctrl(Key::A)
        .type_text("8")
        .enter();
    assert_eq!(window.save(), ["m.map -Cost=7", "m.map +Cost=8"]);
}

#[test]
fn what_a_text_editor_shifted_is_offered_for_retargeting() {
    let game = with_mission(WIN);
    let mut window = Window::open(&game);
    game.replace("RULES.INI", "1=SILO\n", "");
    window.wait_until(|window| window.shows("Lines in m.map go by position"));
    window.click("Retarget…").expect("to go on meaning PILE").click("Apply");
    assert_eq!(window.save(), ["RULES.INI -1=SILO", "m.map -WIN=1,32,0,2", "m.map +WIN=1,32,0,1"]);
    assert!(!window.shows("go by position"));
}

#[test]
fn an_export_on_show_follows_a_closed_map() {
    let game = with_mission("");
    game.replace("AI.INI", "0=RAID\n", "0=RAID\n1=SPARE\n[SPARE]\nMax=1\n");
    let mut window = Window::open(&game);
    window.go_to("Export").click("Remove what nothing uses").expect("Removes 1 object");
    window.click("Replace the game's own files");
    game.write("m.map", game.text("m.map") + "[Actions]\nA=1,4,1,SPARE,0,0,0,0,A\n");
    window.wait_until(|window| window.shows("Removes 0 objects"));
    window.click("Replace the files").save();
    assert!(game.text("AI.INI").contains("[SPARE]"));
}

#[test]
fn what_an_outside_change_breaks_in_unsaved_edits_is_asked_about() {
    let game = with_mission("");
    let mut window = Window::open(&game);
    window.find("MEDIC").click("Delete…").click("Apply");
    game.write("new.map", "[Infantry]\n0=North,MEDIC,256,6,6,0,Guard,0,None,0,-1,0,1,1\n");
    window.wait_until(|window| window.shows("new.map uses the infantry type MEDIC"));
    window.settle();
    window.click("Undo \"Delete MEDIC\"").save();
    assert_eq!(game.bytes("RULES.INI"), window.before["RULES.INI"]);
}

#[test]
fn a_long_preview_folds_the_later_files_until_they_are_asked_for() {
    let placed = |number| format!("{number}=North,MEDIC,256,6,6,0,Guard,0,None,0,-1,0,1,1\n");
    let game = with_mission("");
    game.write("a.map", format!("[Infantry]\n{}", (0..800).map(placed).collect::<String>()));
    game.write("z.map", format!("[Infantry]\n{}", placed(9000)));
    let mut window = Window::open(&game);
    window
        .find("MEDIC")
        .press(Modifiers::NONE, Key::F2)
        .ctrl(Key::A)
        .type_text("DOCTOR")
        .click("Preview");
    window.scroll_to_end().expect("Now names DOCTOR in [Infantry] 9000.");
    assert!(!window.shows("9000=North,DOCTOR"));
    window.click("     Show the lines").scroll_to_end().expect("9000=North,DOCTOR");
    window.click("Apply").saves(&["z.map +9000=North,DOCTOR"]);
}

#[test]
fn a_release_is_checked_by_keyboard() {
    let game = crate::comparing::released_sample();
    let mut window = Window::open(&game);
    window.find("release").expect("Whole mod");
    assert!(window.control("Filter problems").is_focused());
    for name in ["Hide old ones", "Those of a git revision…"] {
        window.control(name).focus();
        window.settle();
        window.enter();
    }
    window.enter().expect("Only new ones");
    assert!(game.text(".rulestack/rulestack.ini").contains("=HEAD"));
}
