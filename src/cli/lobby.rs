//! `maps` and `checksum`: what a lobby looks at.

use std::path::Path;

use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::terminal::remark;
use super::{CommandError, Reply};
use crate::model::analysis::Analysis;
use crate::model::checksum::{Checksum, LobbyMismatch, lobby_mismatch};
use crate::model::game::{Game, MapFacts, MapSource, Mode, file_name};
use crate::model::wording::plural;
use crate::workspace::{OpenOptions, Workspace};

pub(super) fn maps(workspace: &Workspace, reply: &mut Reply) {
    let index = workspace.maps().index();
    for error in &index.unreadable {
        remark(format!("note: {error}"));
    }
    let game = &workspace.analysis().game;
    let maps: Vec<&MapFacts> = index.map_facts().collect();
    reply.give(
        || json!({ "maps": maps.iter().map(|map| map_json(game, map)).collect::<Value>() }),
        || maps_for_people(game, &maps, workspace.root()),
    );
}

fn map_json(game: &Game, map: &MapFacts) -> Value {
    json!({
        "file": file_name(&map.path),
        "path": map.path.to_string_lossy(),
        "name": map.name(game),
        "mode": map.mode.to_string(),
        "start_positions": map.start_positions,
        "overrides": map.overrides,
    })
}

fn maps_for_people(game: &Game, maps: &[&MapFacts], root: &Path) -> String {
    let mut text = format!("{}\n", plural(maps.len(), "map"));
    for map in maps {
        let path = map.path.strip_prefix(root).unwrap_or(&map.path).display().to_string();
        // A mission's first waypoints are ordinary ones.
        let starts = match map.mode {
            Mode::Skirmish => plural(map.start_positions, "start position"),
            Mode::Campaign => String::new(),
        };
        let name = map.name(game).unwrap_or_default();
        text += &format!("  {path:<48} {:<9} {starts:<18} {name}\n", map.mode);
    }
    text
}

/// `against` is another player's game folder.
pub(super) fn checksum(
    workspace: &Workspace,
    against: Option<&Path>,
    reply: &mut Reply,
) -> Result<(), CommandError> {
    let ours = workspace.analysis();
    let mut mismatches = None;
    if let Some(folder) = against {
        let other = Workspace::open(folder, OpenOptions::default(), workspace.store().clone())?;
        let theirs = &other.analysis().game;
        mismatches = Some(lobby_mismatch(&ours.game, theirs, ours.scenario.firestorm));
    }
    let mismatches = mismatches.as_deref();
    reply.give(|| checksums_json(ours, mismatches), || checksums_for_people(ours, mismatches));
    Ok(())
}

/// `mismatches` is `None` if no other game was compared.
fn checksums_json(analysis: &Analysis, mismatches: Option<&[LobbyMismatch]>) -> Value {
    let game = &analysis.game;
    let mut answer = json!({});
    for checksum in Checksum::iter() {
        answer[checksum.word()] = json!(checksum.text(game, analysis.scenario.firestorm));
    }
    if let Some(mismatches) = mismatches {
        answer["differences"] = mismatches.iter().map(|found| mismatch_json(game, found)).collect();
    }
    answer
}

fn mismatch_json(game: &Game, mismatch: &LobbyMismatch) -> Value {
    json!({
        "file": game.name(mismatch.layer),
        "section": mismatch.section,
        "ours": mismatch.ours,
        "theirs": mismatch.theirs,
    })
}

fn checksums_for_people(analysis: &Analysis, mismatches: Option<&[LobbyMismatch]>) -> String {
    let game = &analysis.game;
    let mut lines = Vec::new();
    for checksum in Checksum::iter() {
        let sum = checksum.text(game, analysis.scenario.firestorm);
        lines.push(format!("{:<6}{sum}", checksum.word()));
    }
    match mismatches {
        None => {}
        Some([]) => lines.push("The lobby would let that player in.".into()),
        Some(mismatches) => lines.extend(mismatches.iter().map(|found| found.text(game))),
    }
    lines.join("\n")
}
