//! The checksums that a lobby compares, and why another player's differ.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use eframe::egui::Ui;
use lucide_icons::Icon;

use strum::IntoEnumIterator;

use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::dialogs::{PathKind, PathPrompt};
use crate::gui::widgets;
use crate::insight::check::Severity;
use crate::model::checksum::{Checksum, LobbyMismatch, lobby_mismatch};
use crate::model::game::Game;
use crate::workspace::{OpenOptions, Workspace};

#[derive(Default)]
pub struct LobbyPage {
    checksums: Memo<Revision, Vec<String>>,
    /// Filled by the dialog.
    chosen: Rc<RefCell<Option<(PathBuf, Game)>>>,
    theirs: Option<(PathBuf, Game)>,
    mismatches: Memo<Revision, Vec<LobbyMismatch>>,
}

impl LobbyPage {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let game = &cx.analysis.game;
        let firestorm = cx.analysis.scenario.firestorm;
        widgets::note(
            ui,
            "A lobby refuses a player unless all three checksums match the host's. Comments and spacing do not count.",
        );
        widgets::card(ui, |ui| {
            let checksums = self.checksums.get(cx.revision, || {
                Checksum::iter().map(|sum| sum.text(game, firestorm)).collect()
            });
            let rows = ["Rules", "AI", "Art"]
                .into_iter()
                .zip(checksums.iter())
                .zip(Checksum::iter().map(|sum| sum.sources(game, firestorm)));
            for ((name, checksum), files) in rows {
                widgets::labelled(ui, name, 80.0, |ui| {
                    widgets::cell(ui, 100.0, |ui| ui.monospace(checksum));
                    widgets::aside(ui, files.join(", "));
                });
            }
        });
        if widgets::button(ui, Icon::FolderOpen, "Compare with another player's folder…").clicked()
        {
            let chosen = self.chosen.clone();
            cx.open(PathPrompt::running(
                "The other player's game",
                PathKind::Folder,
                move |workspace, path| {
                    let other =
                        Workspace::open(path, OpenOptions::default(), workspace.store().clone())?;
                    chosen.replace(Some((path.into(), other.analysis().game.clone())));
                    Ok(None)
                },
            ));
        }
        if let Some(chosen) = self.chosen.take() {
            self.theirs = Some(chosen);
            self.mismatches = Memo::default();
        }
        let Some((path, theirs)) = &self.theirs else { return };
        widgets::subheading(ui, &path.display().to_string());
        let mismatches =
            self.mismatches.get(cx.revision, || lobby_mismatch(game, theirs, firestorm));
        for mismatch in mismatches.iter() {
            widgets::callout(ui, Severity::Warning, |ui| ui.label(mismatch.text(game)));
        }
        if mismatches.is_empty() {
            ui.label("The checksums match: a lobby would let you play together.");
        }
    }
}
