use eframe::egui::{Key, Modifiers};

use super::Window;
use crate::common::Mod;

#[test]
fn outside_writes_renames_creations_and_deletions_show_by_themselves() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.find("M_PUSH").fill("Max", "5").find("Shell155");
    let text = game.text("MPLAYER.INI");
    game.write("next.tmp", text.replace("ROF=150", "ROF=777"));
    std::fs::rename(game.path("next.tmp"), game.path("MPLAYER.INI")).unwrap();
    window.wait_until(|window| window.shows("777"));
    std::fs::remove_file(game.path("MPLAYER.INI")).unwrap();
    window.wait_until(|window| !window.shows("777"));
    game.write("MPLAYER.INI", text.replace("ROF=150", "ROF=888"));
    window.wait_until(|window| window.shows("888") && window.shows("Changed by another program"));
    assert_eq!(
        window.save(),
        ["AI.INI -Max=2", "AI.INI +Max=5", "MPLAYER.INI -ROF=150", "MPLAYER.INI +ROF=888"]
    );
}

/// A team's Max is 5 in the window when another program saves these lines for it.
fn in_conflict<'a>(game: &'a Mod, theirs: &str) -> Window<'a> {
    let mut window = Window::open(game);
    window.find("M_PUSH").fill("Max", "5");
    let saved = format!("{theirs}\r\nPriority=8");
    game.replace("AI.INI", "Max=2\r\nAggressive=yes\r\nPriority=8", &saved);
    window.wait_until(|window| window.shows("On disk: 6"));
    window.settle();
    window
}

#[test]
fn a_conflict_shows_both_values_and_asks() {
    let game = Mod::sample();
    let mut window = in_conflict(&game, "Max=6\r\nAggressive=no");
    assert_eq!(
        window.click("Mine: 5").click("Merge").save(),
        ["AI.INI -Max=2", "AI.INI -Aggressive=yes", "AI.INI +Max=5", "AI.INI +Aggressive=no"]
    );
}

#[test]
fn a_conflict_can_be_left_for_later_and_holds_back_the_save() {
    let game = Mod::sample();
    let mut window = in_conflict(&game, "Max=6\r\nAggressive=yes");
    let theirs = game.files();
    window.click("Cancel").go_to("Scripts").expect("saved until you decide");
    assert!(!window.shows("On disk: 6"));
    window.ctrl(Key::S).expect("On disk: 6").press(Modifiers::NONE, Key::Escape);
    window.ctrl(Key::D).expect("On disk: 6").click("Cancel");
    assert_eq!(game.changes(&theirs), [""; 0]);
    window.click("Decide…").click("Mine: 5").click("Merge").saves(&["AI.INI +Max=5"]);
    assert_eq!(game.changes(&theirs), ["AI.INI -Max=6", "AI.INI +Max=5"]);
    assert!(!window.shows("saved until you decide"));
}

#[test]
fn leaving_with_unsaved_edits_asks_first() {
    let (game, other) = (Mod::sample(), Mod::sample());
    let mut window = Window::open(&game);
    window.find("M_PUSH").fill("Max", "5").ctrl(Key::Q).expect("+ Max=5").click("Cancel");
    window.ctrl(Key::O).type_text("no such folder").enter().expect("Cannot read").click("Cancel");
    window
        .ctrl(Key::O)
        .type_text(&format!("\"{}\"", other.path("AI.INI").display()))
        .enter()
        .click("Save changes");
    assert_eq!(window.harness.state().workspace().root(), other.root);
    assert_eq!(game.changes(&window.before), ["AI.INI -Max=2", "AI.INI +Max=5"]);
}

#[test]
fn edits_are_offered_again_after_a_crash() {
    let game = Mod::sample();
    Window::open(&game).find("M_PUSH").fill("Max", "5");
    assert_eq!(Window::open(&game).click("Recover").save(), ["AI.INI -Max=2", "AI.INI +Max=5"]);
}

#[test]
fn a_failed_save_can_go_elsewhere_and_be_retried() {
    let game = Mod::sample();
    let (path, mut window) = (game.path("AI.INI"), Window::open(&game));
    let (writable, mut locked) =
        (path.metadata().unwrap().permissions(), path.metadata().unwrap().permissions());
    locked.set_readonly(true);
    std::fs::set_permissions(&path, locked).unwrap();
    window
        .find("M_PUSH")
        .fill("Max", "5")
        .ctrl(Key::S)
        .expect("read-only")
        .click("Save elsewhere…")
        .type_text("../spare")
        .enter()
        .ctrl(Key::S);
    std::fs::set_permissions(&path, writable).unwrap();
    window.click("Retry");
    assert_eq!(game.changes(&window.before), ["AI.INI -Max=2", "AI.INI +Max=5"]);
    assert_eq!(game.bytes("../spare/AI.INI"), game.bytes("AI.INI"));
}

#[test]
fn an_earlier_version_is_restored_and_a_missing_file_created() {
    let game = Mod::sample();
    std::fs::remove_file(game.path("MPLAYERFS.INI")).unwrap();
    let mut window = Window::open(&game);
    window.find("M_PUSH").fill("Max", "5").save();
    window
        .click("Files")
        .click("History of AI.INI")
        .expect("+ Max=2")
        .click("Restore")
        .click("Create MPLAYERFS.INI")
        .click("Apply");
    assert_eq!(window.save(), ["MPLAYERFS.INI +[General]"]);
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl eframe::egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_file_opens_its_game() {
    let (first, game) = (Mod::sample(), Mod::sample());
    let (before, mut window) = (game.files(), Window::open(&first));
    window
        .harness
        .input_mut()
        .dropped_files
        .push(std::sync::Arc::new(Dropped(game.path("RULES.INI"))));
    window.settle();
    assert_eq!(window.find("M_PUSH").fill("Max", "5").save(), [""; 0]);
    assert_eq!(game.changes(&before), ["AI.INI -Max=2", "AI.INI +Max=5"]);
}

#[test]
fn text_that_is_being_typed_takes_part_in_a_merge() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.find("M_PUSH").fill("Max", "5").click("Max").ctrl(Key::A).type_text("33");
    window.harness.input_mut().focused = false;
    game.replace(
        "AI.INI",
        "Max=2\r\nAggressive=yes\r\nPriority=8",
        "Max=6\r\nAggressive=yes\r\nPriority=8",
    );
    window.wait_until(|window| window.shows("On disk: 6"));
    window.harness.input_mut().focused = true;
    window.settle();
    assert_eq!(window.click("Mine: 33").click("Merge").save(), ["AI.INI -Max=2", "AI.INI +Max=33"]);
}
