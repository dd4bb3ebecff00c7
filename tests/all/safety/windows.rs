//! What only Windows does to files.

use std::fs::File;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::panic;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use rulestack::model::game::{LayerId, MapSource};
use rulestack::workspace::TextEditor;

use crate::common::{Mod, edit};

const HIDDEN: u32 = 2;
const SHARE_READ: u32 = 1;

#[test]
fn a_save_waits_for_a_program_that_holds_the_file() {
    let game = Mod::sample();
    let mut workspace = game.open();
    edit(&mut workspace, |editor| editor.set(LayerId::Rules, "BULWARK", "Cost", "851"));
    let held =
        File::options().read(true).share_mode(SHARE_READ).open(game.path("RULES.INI")).unwrap();
    let holder = std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(400));
        drop(held);
    });
    workspace.save().unwrap();
    holder.join().unwrap();
    assert!(game.text("RULES.INI").contains("Cost=851"));
}

#[test]
fn a_hidden_file_stays_hidden_and_another_stays_in_sight() {
    let game = Mod::sample();
    let is_hidden = |name| game.path(name).metadata().unwrap().file_attributes() & HIDDEN != 0;
    Command::new("attrib").args(["+h", "RULES.INI"]).current_dir(&game.root).status().unwrap();
    assert!(is_hidden("RULES.INI"));
    game.ok("rename Shell155 Shell203");
    assert!(is_hidden("RULES.INI") && !is_hidden("MPLAYER.INI"));
}

#[test]
fn a_map_in_another_letter_case_is_the_same_map() {
    let game = Mod::sample();
    let mut workspace = game.open();
    workspace.open_map(Some(&game.path("MAPS/LANDFALL.MAP"))).unwrap();
    let index = workspace.maps().index();
    assert_eq!(
        index.maps().filter(|map| workspace.analysis().game.is_open_map(map.path())).count(),
        1
    );
}

#[test]
fn an_editor_that_is_a_batch_file_is_found_without_its_extension() {
    let game = Mod::with(&[("code.cmd", "@echo %1 %2> \"%~dp0heard.txt\"\r\n"), ("a.ini", "")]);
    let editor = TextEditor {
        program: game.path("code").to_str().unwrap().into(),
        arguments: String::new(),
    };
    editor.open(Path::new(&game.path("a.ini")), 7).unwrap();
    let heard = || {
        String::from_utf8_lossy(&std::fs::read(game.path("heard.txt")).unwrap_or_default())
            .into_owned()
    };
    for _ in 0..600 {
        if heard().contains("a.ini:7") {
            return;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("it heard {}", heard());
}
