//! A map's triggers, its picture, and the verdicts that follow from both.

mod editing;
mod picture;
mod played;
mod verdicts;

use std::path::Path;

use rulestack::workspace::Workspace;

use crate::common::Mod;

pub(crate) const LANDFALL: &str = "Maps/landfall.map";

pub(crate) fn open_mission(game: &Mod, map: &str) -> Workspace {
    let mut workspace = game.open();
    workspace.open_map(Some(Path::new(map))).unwrap();
    workspace
}
