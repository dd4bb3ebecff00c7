//! Any bytes open as an archive, or are named as broken.
#![no_main]

use std::sync::LazyLock;

use rulestack::model::game::MapSource;
use rulestack::workspace::{OpenOptions, Store, Workspace};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    std::fs::write(FOLDER.path().join("TIBSUN.MIX"), bytes).unwrap();
    if let Ok(workspace) = Workspace::open(
        FOLDER.path(),
        OpenOptions::default(),
        Store { root: FOLDER.path().join("home") },
    ) {
        workspace.maps().index();
    }
});
