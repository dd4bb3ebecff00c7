//! A unit's page, its art and its sounds, and names in other alphabets.

use eframe::egui::Key;

use super::Window;
use crate::art::in_cyrillic;
use crate::common::Mod;

#[test]
fn a_units_page_edits_its_weapon_its_sound_and_its_art() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.find("FERRY").fill("FERRY Cost", "750").fill("FERRY Cameo", "NEWICON");
    window.find("Cannon90").pick("Add a key", "Report").pick("Add to the list", "CANNON");
    window.saves(&["RULES.INI +Cost=750", "ART.INI +Cameo=NEWICON", "RULES.INI +Report=CANNON"]);
}

#[test]
fn a_shared_weapon_says_so_and_is_copied_before_it_changes() {
    let game = Mod::sample();
    game.ok("set RULES.INI FERRY Primary Carbine");
    let mut window = Window::open(&game);
    window.find("FERRY").expect("Shared with Trooper").click("Make a private copy of Carbine");
    window.fill("FERRYWeapon Damage", "77").saves(&["+Primary=FERRYWeapon", "+Damage=77"]);
    assert_ne!(game.value("Carbine Damage"), "77");
}

#[test]
fn a_new_unit_is_one_step_and_leads_to_an_attack() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.find("SCORCHER").find("new from").type_text("PYRE").fill("New name", "Pyre");
    window.click("Apply").ctrl(Key::Z);
    assert_eq!(window.save(), [""; 0]);
    window.ctrl(Key::Y).find("PYRE").click("New attack with it…").click("Create");
    window.saves(&[
        "RULES.INI +8=PYRE",
        "+Name=Pyre",
        "+Primary=PYREWeapon",
        "+Image=SCORCHER",
        "AI.INI +0=3,PYRE",
    ]);
}

#[test]
fn a_code_page_is_chosen_and_a_file_converted() {
    let game = in_cyrillic();
    let mut window = Window::open(&game);
    window.click("Files").pick("Code page", "1251").expect("OpenTS knows no code page");
    window.find("Танк").expect("[BULWARK]").click("Files").click("Convert LANGFS.INI to UTF-8");
    window.saves(&["rulestack.ini +CodePage=1251", "LANGFS.INI +Name=Танк ; имя"]);
}

#[test]
fn a_new_unit_says_which_weapon_stays_shared_in_another_scenario() {
    let game = Mod::sample();
    game.ok("set MPLAYER.INI SCORCHER Secondary Carbine");
    let mut window = Window::open(&game);
    window.ctrl(Key::M).find("SCORCHER").ctrl(Key::D).type_text("PYRE").enter();
    window.expect("only in other scenarios: Carbine from MPLAYER.INI").click("Apply");
    window.saves(&["RULES.INI +Primary=PYREWeapon", "MPLAYER.INI +Secondary=Carbine"]);
}
