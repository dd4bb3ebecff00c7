//! The lobby's options in the window.

use eframe::egui::{Key, Modifiers};

use super::Window;
use crate::lobby::{GLOBAL_CODE, VETERANS, with_client};

const FOR_MULTIPLAYER: &str = "Change for multiplayer only";

#[test]
fn an_option_is_switched_on_and_its_column_edited() {
    let game = with_client();
    let mut window = Window::open(&game);
    window.click("Skirmish").find("JACKAL").click("Grid").expect("Cost in Veterans.ini: ignored");
    window.click("Lobby").click("Veteran Patch").press(Modifiers::NONE, Key::Escape);
    window.expect("Default +1").click("Cost in Veterans.ini: wins").fill("Value", "720");
    assert_eq!(window.save(), [format!("{VETERANS} -Cost=700"), format!("{VETERANS} +Cost=720")]);
}

#[test]
fn the_file_for_multiplayer_changes_is_remembered() {
    let game = with_client();
    let mut window = Window::open(&game);
    window.click("Skirmish").find("HAULER").click("Grid").click("Row Cost").click(FOR_MULTIPLAYER);
    window.expect("Veteran Patch").type_text("GlobalCode").enter().fill("Value", "1500");
    window.click("Row Strength").click(FOR_MULTIPLAYER).fill("Value", "950");
    let added = ["", "[HAULER]", "Cost=1500", "Strength=950"];
    assert_eq!(window.save(), added.map(|line| format!("{GLOBAL_CODE} +{line}")));
}

#[test]
fn an_option_file_is_watched() {
    let game = with_client();
    let mut window = Window::open(&game);
    window.click("Skirmish").find("FERRY");
    game.write(GLOBAL_CODE, "[FERRY]\r\nCost=4321\r\n");
    window.wait_until(|window| window.shows("4321"));
    assert_eq!(game.text(GLOBAL_CODE), "[FERRY]\r\nCost=4321\r\n");
}

#[test]
fn overrides_are_listed_and_repeats_removed() {
    let game = with_client();
    let speed = game.value("FERRY Speed");
    game.write(
        "Maps/saltflats.mpr",
        game.text("Maps/saltflats.mpr") + &format!("[FERRY]\r\nSpeed={speed}\r\n"),
    );
    game.write("Maps/landfall.map", game.text("Maps/landfall.map") + "[FERRY]\r\nSpeed=1\r\n");
    let mut window = Window::open(&game);
    window
        .find("FERRY")
        .click("Grid")
        .click("Row Speed")
        .click("Overridden by 2 maps…")
        .expect("only repeats");
    window.click("Remove 1 repeat").click("Apply");
    let removed = ["[FERRY]".into(), format!("Speed={speed}")];
    assert_eq!(window.save(), removed.map(|line| format!("Maps/saltflats.mpr -{line}")));
}
