//! `maps` and `checksum`: what a lobby looks at.

use std::path::Path;

use serde_json::{Value, json};

use super::{Failure, Output, remark};
use crate::model::ai::plural;
use crate::model::checksum::{Checksums, lobby_mismatch};
use crate::model::game::{MapSource, file_name};
use crate::workspace::{OpenOptions, Workspace};

pub(super) fn maps(workspace: &Workspace, output: &mut Output) {
    let listed = workspace.maps().list();
    for error in listed.iter().filter_map(|map| map.as_ref().err()) {
        remark(format!("note: {error}"));
    }
    let as_json = || {
        let maps = listed.iter().flatten().map(|map| {
            let file = file_name(&map.path);
let path = map.path.to_string_lossy();
let mode = map.mode.to_string();
            json!({ "file": file, "path": path, "name": map.name, "mode": mode, "start_positions": map.start_positions, "overrides": map.overrides })
        });
        json!({ "maps": maps.collect::<Value>() })
    };
    output.give(as_json, || {
        let lines = listed.iter().flatten().map(|map| {
            let path =
                map.path.strip_prefix(workspace.root()).unwrap_or(&map.path).display().to_string();
            format!(
                "  {path:<48} {:<9} {:<18} {}\n",
                map.mode,
                plural(map.start_positions, "start position"),
                map.name.as_deref().unwrap_or_default()
            )
        });
        format!("{}\n{}", plural(listed.iter().flatten().count(), "map"), lines.collect::<String>())
    });
}

pub(super) fn checksum(
    workspace: &Workspace,
    against: Option<&Path>,
    output: &mut Output,
) -> Result<(), Failure> {
    let game = &workspace.analysis().game;
    let firestorm = workspace.analysis().scenario.firestorm;
    let other = against
        .map(|folder| Workspace::open(folder, OpenOptions::default(), workspace.store().clone()))
        .transpose()?;
    let mismatches = other.map(|other| lobby_mismatch(game, &other.analysis().game, firestorm));
    let sums = Checksums::of(game, firestorm).named();
    let as_json = || {
        let mut answer: Value = sums.iter().cloned().collect();
        let differences = mismatches.iter().flatten().map(|found| json!({ "file": game.name(found.layer), "section": found.section, "ours": found.ours, "theirs": found.theirs }));
        if mismatches.is_some() {
            answer["differences"] = differences.clone().collect();
        }
        answer
    };
    output.give(as_json, || {
        let verdict = mismatches
            .as_ref()
            .filter(|found| found.is_empty())
            .map(|_| "The lobby would let that player in.".into());
        let differences = mismatches.iter().flatten().map(|found| found.text(game));
        sums.iter()
            .map(|(name, sum)| format!("{name:<6}{sum}"))
            .chain(differences)
            .chain(verdict)
            .collect::<Vec<_>>()
            .join("\n")
    });
    Ok(())
}
