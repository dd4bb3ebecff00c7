//! Findings and their cures, a copied side, and edits to a selection.

use eframe::egui::{Key, Modifiers};

use super::Window;
use crate::common::Mod;

#[test]
fn a_finding_leads_to_its_cure() {
    let game = Mod::sample();
    game.ok("set RULES.INI General AIHateDelays 32400,1,1");
    game.replace("AI.INI", "60.000000,15.000000,120.000000", "900,15,900");
    let mut window = Window::open(&game);
    window.go_to("AI preview").expect("no attack for 36 minutes").expect("One team dominates");
    window
        .click("Set its share… for Meridian on Hard")
        .type_text("50%")
        .click("Preview")
        .expect("to 50.0%")
        .click("Apply");
    window.click("Opening").expect("36:00").click("Findings");
    window
        .click("Edit AIHateDelays for Meridian on Hard")
        .enter()
        .ctrl(Key::A)
        .type_text("900,1,1")
        .enter();
    window.saves(&["+AIHateDelays=900,1,1", "+T_M_PUSH="]);
}

#[test]
fn a_side_is_added_and_gets_a_prefilled_copy() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .find("New side")
        .type_text("Ember")
        .pick("Country", "Cinder")
        .click("Preview")
        .click("Apply");
    window.go_to("AI preview").expect("Nothing to draw").click("Copy one side's AI to another…");
    window.pick("From", "Meridian").pick("To", "Ember").expect("Moth").click("Preview");
    window
        .expect("Cinder will build")
        .click("Apply")
        .saves(&["RULES.INI +Ember=Cinder", "+Name=Ember armor push"]);
}

#[test]
fn commands_act_on_the_whole_selection() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .go_to("Task forces")
        .fill("Name, ID or unit", "bulwark")
        .press(Modifiers::NONE, Key::Escape);
    window
        .find("Select all")
        .find("Scale counts")
        .fill("Percent", "200")
        .click("Preview")
        .click("Apply");
    window
        .find("Replace a unit")
        .pick("Replace", "BULWARK")
        .pick("By", "FERRY")
        .click("Preview")
        .click("Apply");
    window.saves(&["+0=8,FERRY", "+1=4,FERRY"]);
}

#[test]
fn a_selection_is_renamed_and_duplicated() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .go_to("Scripts")
        .find("Select all")
        .find("Rename by pattern")
        .click("Replace with")
        .ctrl(Key::A)
        .type_text("S# *")
        .expect("S2 Attack anything");
    window.click("Preview").click("Apply").ctrl(Key::D);
    window.saves(&["+Name=S1 Hold the base copy", "+Name=S6 Pick off infantry copy"]);
}

#[test]
fn a_dropdown_makes_a_new_part_and_an_attack_waits_for_its_building() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.find("M_STRIKE").pick("TaskForce", "New…");
    window.click("New attack…").pick("Add unit", "BULWARK").expect("It owns").click("Create");
    window.saves(&["+TaskForce=M_MERIDIAN_AIR_STRIKE", ",1,MWORKS,01"]);
}
