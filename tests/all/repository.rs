//! The docs and the layout say what is true.

use std::path::Path;

use crate::common::{Mod, files_in};

fn read(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name))
        .unwrap()
        .replace("\r\n", "\n")
}

/// The parts that a module lists, in the order in which they may use each other.
fn parts_of(module: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for line in read(module).lines() {
        if let Some(name) = line.strip_prefix("pub mod ") {
            parts.push(name.trim_end_matches(';').to_owned());
        }
    }
    parts
}

/// Fails if a file under `folder` names, through `prefix`, a part that is listed after its own.
fn assert_layered(folder: &str, module: &str, prefix: &str) {
    let parts = parts_of(&format!("{folder}/{module}"));
    let mut uses = 0;
    for (name, bytes) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) {
        let own_part = name.split(['/', '.']).next().unwrap();
        let Some(own) = parts.iter().position(|part| part == own_part) else { continue };
        let text = String::from_utf8(bytes).unwrap();
        for rest in text.split(prefix).skip(1) {
            let used =
                rest.split(|letter: char| !letter.is_alphabetic() && letter != '_').next().unwrap();
            assert!(parts[..=own].iter().any(|part| part == used), "{folder}/{name} uses {used}");
            uses += 1;
        }
    }
    assert!(uses > 0, "nothing in {folder} was looked at");
}

#[test]
fn each_part_uses_only_those_above_it() {
    assert_layered("src", "lib.rs", "crate::");
    assert_layered("src/model", "mod.rs", "crate::model::");
    assert_layered("src/insight", "mod.rs", "crate::insight::");
}

#[test]
fn the_page_of_checks_is_current() {
    assert_eq!(
        read("docs/checks.md").trim(),
        rulestack::insight::check::manual_page().replace("\r\n", "\n").trim()
    );
}

#[test]
fn the_commands_in_the_docs_work() {
    let place = Mod::with(&[]);
    let page = read("docs/command-line.md");
    for line in page.lines().filter_map(|line| line.strip_prefix("rulestack ")) {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rulestack"));
        let output = command
            .args(line.split(' '))
            .env("RULESTACK_HOME", &place.store.root)
            .current_dir(&place.root)
            .output()
            .unwrap();
        assert!(output.status.success() && !output.stdout.is_empty(), "{line}: {output:?}");
    }
    assert!(
        place.text("demo/MPLAYER.INI").contains("Damage=90")
            && place.path("cleaned/AI.INI").exists()
    );
}

#[test]
fn the_settings_in_the_docs_are_read() {
    let game = Mod::sample();
    let page = read("docs/files.md");
    game.write("rulestack.ini", page.split("```").nth(1).unwrap().trim_start_matches("ini"));
    let settings = game.open().settings().clone();
    assert_eq!(
        (settings.base_game.as_deref(), settings.layers.len(), settings.silenced.entries.len()),
        (Some("../Tiberian Sun"), 1, 2)
    );
}
