use eframe::egui::Key;

use super::Window;
use crate::common::Mod;

#[test]
fn a_multiplayer_change_brings_its_companion_and_its_patch_notes() {
    let game = Mod::sample();
    std::fs::remove_file(game.path("MPLAYER.INI")).unwrap();
    let mut window = Window::open(&game);
    window
        .find("HighExplosive")
        .click("Row Spread")
        .click("Change for multiplayer only")
        .type_text("9")
        .enter();
    assert_eq!(
        window.save(),
        ["[HighExplosive]", "Spread=9", "Verses=100%,85%,70%,35%,30%"]
            .map(|line| format!("MPLAYER.INI +{line}"))
    );
    window.click("Balance").click("Save patch notes…").enter();
    assert!(game.text("patch-notes.md").contains("blast radius"));
}

#[test]
fn an_edit_that_would_leak_closes_the_leak_in_the_same_step() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .find("CombatDamage")
        .pick("Add a key", "Incoming")
        .click("Change for multiplayer only")
        .type_text("10")
        .enter();
    window
        .expect("after a skirmish")
        .click("Apply")
        .saves(&["MPLAYER.INI +Incoming=10", "RULES.INI +Incoming="]);
}

#[test]
fn a_leak_is_closed_with_one_click() {
    let game = Mod::sample();
    assert_eq!(
        Window::open(&game)
            .click("Balance")
            .click("Leaks")
            .click("Close all")
            .click("Apply")
            .save(),
        ["RULES.INI +MinDamage=1"]
    );
    game.replace("RULES.INI", "MinDamage=1\r\n", "");
    let mut window = Window::open(&game);
    window.click("Balance").click("Leaks");
    egui_kittest::kittest::Queryable::get_all_by_label(&window.harness, "Close the leak")
        .next()
        .unwrap()
        .click();
    window.settle();
    assert_eq!(window.save(), ["RULES.INI +MinDamage=1"]);
}

#[test]
fn a_key_moves_to_another_file_and_a_type_is_cloned() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .find("Shell155")
        .click("Row ROF")
        .pick("Move to", "MPLAYERFS")
        .find("JACKAL")
        .ctrl(Key::D)
        .type_text("HYENA")
        .enter()
        .enter();
    window.saves(&["MPLAYER.INI -ROF=150", "MPLAYERFS.INI +ROF=150", "RULES.INI +[HYENA]"]);
}

#[test]
fn problems_are_fixed_and_silenced() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .ctrl(Key::J)
        .click("Fix all that is safe…")
        .click("Apply")
        .click("Silence cannot-recruit for the whole mod");
    window.saves(&["RULES.INI +MinDamage=1", "rulestack.ini +cannot-recruit=*"]);
    assert!(!game.codes("").contains(&"cannot-recruit".into()));
}

#[test]
fn a_seed() {
    let game = Mod::sample();
    Window::open(&game)
        .click("Maps")
        .click("badlands.sed")
        .fill("NumPlayers", "6")
        .expect("counts 6 start positions")
        .saves(&["badlands.sed +NumPlayers=6"]);
}

#[test]
fn another_players_folder_is_compared() {
    let (game, other) = (Mod::sample(), Mod::sample());
    other.replace("MPLAYER.INI", "ROF=150", "ROF=151");
    let mut window = Window::open(&game);
    window
        .click("Balance")
        .click("Checksums")
        .click("Compare with another player's folder…")
        .type_text(other.root.to_str().unwrap())
        .enter();
    assert_eq!(window.expect("ROF=151").save(), [""; 0]);
}

#[test]
fn patch_notes_set_the_open_mission_against_skirmish_and_replace_nothing_unasked() {
    let game = Mod::sample();
    game.write("Maps/landfall.map", game.text("Maps/landfall.map") + "[Shell155]\r\nDamage=1\r\n");
    game.write("patch-notes.md", "mine");
    let mut window = Window::open(&game);
    window.click("Maps").click("landfall.map").click("Balance").click("Save patch notes…").enter();
    assert!(
        game.text("patch-notes-2.md").contains("damage 1 → 105")
            && game.text("patch-notes.md") == "mine"
    );
    window
        .click("Save patch notes…")
        .type_text("patch-notes.md")
        .expect("This file exists")
        .click("Replace");
    assert_eq!(game.text("patch-notes.md"), game.text("patch-notes-2.md"));
}

#[test]
fn the_release_is_chosen_in_the_status_bar_and_kept_with_the_mod() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.click("Balance").click("Leaks").expect("[CombatDamage] MinDamage");
    window.pick("Engine release", "0.3.0").expect("Nothing leaks in OpenTS 0.3.0");
    let settings = game.text(".rulestack/rulestack.ini");
    assert_eq!(settings, "[Rulestack]\r\nVersion=1\r\nEngine=0.3.0\r\n");
}

#[test]
fn a_value_that_crashes_the_game_is_shown_before_it_is_written() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.find("Carbine").click("Row ROF").expect("= 1.33 s").fill("Value", "0");
    window.expect("Trooper fires Carbine, which has an ROF of 0").click("Cancel").saves(&[]);
    window
        .fill("Value", "0")
        .click("Apply anyway")
        .saves(&["RULES.INI -ROF=20", "RULES.INI +ROF=0"]);
}
