//! The first view, and the problems of the whole mod.

use eframe::egui::{Key, Modifiers};
use rulestack::insight::compare::Edition;

use super::Window;
use crate::common::Mod;
use crate::whole_mod::checking::with_leftovers;

#[test]
fn the_overview_leads_to_a_problem_in_a_closed_map_and_its_fix() {
    let game = with_leftovers();
    game.write("d.map", "[Basic]\nName=x\n[Waypoints]\n0=1001\n1=1002\n[BULWARK]\ncost=5\n");
    let mut window = Window::open(&game);
    window.go_to("Overview").expect("RULES.INI").expect("Damage 150 → 105").expect("in 3 files");
    window.click("A key in another letter case");
    window
        .click("Keys are case-sensitive: the game reads Cost, so it skips cost=5.")
        .click("Write Cost");
    assert_eq!(window.save(), ["d.map -cost=5", "d.map +Cost=5"]);
    window.go_to("Maps").click("Problems of b.map").expect("b.map:7");
}

#[test]
fn the_problems_of_another_version_are_hidden() {
    let game = Mod::sample();
    let old = Mod::sample();
    let mut window = Window::open(&game);
    window
        .ctrl(Key::J)
        .click("Hide old ones")
        .click("Those of another folder…")
        .ctrl(Key::A)
        .type_text(old.root.to_str().unwrap())
        .click("OK");
    window.expect("No problems.").saves(&["rulestack.ini +Baseline="]);
}

#[test]
fn a_team_a_dropdown_key_and_a_map_are_reached_by_keyboard_alone() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.find("M_STRIKE").press(Modifiers::NONE, Key::Tab).enter().type_text("M_SIEGE").enter();
    window
        .press(Modifiers::NONE, Key::Escape)
        .find("Shell155")
        .press(Modifiers::NONE, Key::ArrowDown)
        .press(Modifiers::NONE, Key::ArrowDown)
        .press(Modifiers::NONE, Key::ArrowDown)
        .press(Modifiers::NONE, Key::ArrowDown)
        .enter()
        .type_text("Cannon")
        .expect("Type to filter");
    window
        .press(Modifiers::NONE, Key::Escape)
        .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::O)
        .type_text("landf")
        .enter();
    assert!(window.harness.state().workspace().analysis().game.map().is_some());
    assert_eq!(window.save(), ["AI.INI -TaskForce=M_WING", "AI.INI +TaskForce=M_SIEGE"]);
}

#[test]
fn a_baseline_that_cannot_be_found_is_not_kept() {
    let game = crate::comparing::released_sample();
    let mut window = Window::open(&game);
    window.ctrl(Key::J).click("Hide old ones").click("Those of a git revision…");
    window.ctrl(Key::A).type_text("v9").enter().expect("Git knows no revision v9");
    assert_eq!(window.save(), [""; 0]);

    let empty = tempfile::tempdir().unwrap();
    assert!(game.open().set_baseline(Some(Edition::Folder(empty.path().into()))).is_err());
    assert!(!game.root.join(".rulestack/rulestack.ini").exists());
}
