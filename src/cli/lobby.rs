//! `maps` and `checksum`: what a lobby looks at.

use std::path::Path;

use serde_json::{Value, json};

use super::{Failure, Output, remark};
use strum::IntoEnumIterator;

use crate::model::checksum::{Checksum, lobby_mismatch};
use crate::model::game::{MapFacts, MapSource, file_name};
use crate::model::wording::plural;
use crate::workspace::{OpenOptions, Workspace};

pub(super) fn maps(workspace: &Workspace, output: &mut Output) {
    let index = workspace.maps().index();
    for error in &index.unreadable {
        remark(format!("note: {error}"));
    }
    let maps: Vec<&MapFacts> = index.map_facts().collect();
    let as_json = |map: &&MapFacts| {
        json!({
            "file": file_name(&map.path),
            "path": map.path.to_string_lossy(),
            "name": map.name,
            "mode": map.mode.to_string(),
            "start_positions": map.start_positions,
            "overrides": map.overrides,
        })
    };
    let as_line = |map: &&MapFacts| {
        let path =
            map.path.strip_prefix(workspace.root()).unwrap_or(&map.path).display().to_string();
        let starts = plural(map.start_positions, "start position");
        let name = map.name.as_deref().unwrap_or_default();
        format!("  {path:<48} {:<9} {starts:<18} {name}\n", map.mode)
    };
    output.give(
        || json!({ "maps": maps.iter().map(as_json).collect::<Value>() }),
        || {
            format!(
                "{}\n{}",
                plural(maps.len(), "map"),
                maps.iter().map(as_line).collect::<String>()
            )
        },
    );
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
    let sums =
        Checksum::iter().map(|sum| (sum.word(), sum.text(game, firestorm))).collect::<Vec<_>>();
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
