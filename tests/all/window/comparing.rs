//! Balance with any two sides.

use super::Window;
use crate::common::Mod;
use crate::comparing::released_sample;
use crate::lobby::with_client;

impl Window<'_> {
    /// Saves the patch notes, and gives their text.
    fn patch_notes(&mut self) -> String {
        self.click("Save patch notes…").enter();
        self.game.text("patch-notes.md")
    }
}

#[test]
fn an_option_off_and_on() {
    let game = with_client();
    let mut window = Window::open(&game);
    window.click("Balance").pick("Compare", "Veteran Patch");
    assert!(window.patch_notes().contains("550 → 700"));
}

#[test]
fn unsaved_edits_against_the_saved_files() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .click("Balance")
        .pick("Compare", "last saved")
        .expect("no difference")
        .expect("leaves out");
    window.find("HAULER").click("Grid").click("Row Cost").fill("Value", "1234").click("Balance");
    assert!(window.expect("1 difference").patch_notes().contains("→ 1234"));
}

#[test]
fn today_against_a_tag() {
    let game = released_sample();
    game.ok("set RULES.INI HAULER Cost 1234");
    let mut window = Window::open(&game);
    window.click("Balance").pick("Compare", "git revision").click("v1");
    assert!(window.expect("1 difference").patch_notes().contains("→ 1234"));
}

#[test]
fn another_folder() {
    let (game, other) = (Mod::sample(), Mod::sample());
    other.ok("set RULES.INI HAULER Cost 1234");
    let mut window = Window::open(&game);
    window
        .click("Balance")
        .pick("Compare", "Another folder")
        .type_text(other.root.to_str().unwrap())
        .enter();
    assert!(window.patch_notes().contains("1234 →"));
}

#[test]
fn a_mission_against_a_skirmish_map() {
    let game = Mod::sample();
    game.write(
        "Maps/landfall.map",
        game.text("Maps/landfall.map") + "[Shell155]\r\nDamage=333\r\n",
    );
    let mut window = Window::open(&game);
    window.click("Balance").click("Choose each side");
    window.pick("Left map", "landfall").pick("Right map", "saltflats");
    assert!(window.patch_notes().contains("333 → 90"));
}

#[test]
fn the_leaks_of_closed_maps_are_listed_and_closed() {
    let game = Mod::sample();
    game.write(
        "Maps/landfall.map",
        game.text("Maps/landfall.map") + "[General]\r\nSpotlightRadius=7\r\n",
    );
    let mut window = Window::open(&game);
    window.click("Balance").click("Leaks").expect("landfall.map").click("Close all").click("Apply");
    window.expect("Nothing leaks").saves(&["RULES.INI +SpotlightRadius="]);
}
