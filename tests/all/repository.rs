//! The docs say what is true.

use std::path::Path;

use rulestack::model::game::{LayerId, LayerSet};

use crate::common::Mod;

fn read(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name))
        .unwrap()
        .replace("\r\n", "\n")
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

#[test]
fn the_docs_list_the_rules_files_in_their_order() {
    let page = read("docs/engine.md");
    let rules_files = LayerId::global().filter(|&layer| LayerSet::RULES.contains(layer));
    for (position, layer) in rules_files.enumerate() {
        let row = format!("| {} | {} |", position + 1, layer.usual_name());
        assert!(page.contains(&row), "docs/engine.md lacks {row}");
    }
}

#[test]
fn the_docs_list_the_key_of_every_layer() {
    let page = read("docs/files.md");
    for key in LayerId::global().filter_map(|layer| layer.spec().config_key) {
        assert!(page.contains(&format!("`{key}`")), "docs/files.md lacks {key}");
    }
}
