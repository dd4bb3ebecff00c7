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

const INTRODUCTION: &str = "A lobby refuses a player unless all three checksums match the host's. \
    Comments and spacing do not count.";

/// Another player's game, and how ours differs from it.
struct OtherPlayer {
    path: PathBuf,
    game: Game,
    mismatches: Memo<Revision, Vec<LobbyMismatch>>,
}

impl OtherPlayer {
    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        widgets::subheading(ui, &self.path.display().to_string());
        let firestorm = cx.analysis.scenario.firestorm;
        let mismatches =
            self.mismatches.get(cx.revision, || lobby_mismatch(cx.game(), &self.game, firestorm));
        for mismatch in mismatches.iter() {
            widgets::callout(ui, Severity::Warning, |ui| ui.label(mismatch.text(cx.game())));
        }
        if mismatches.is_empty() {
            ui.label("The checksums match: a lobby would let you play together.");
        }
    }
}

/// The Checksums tab.
#[derive(Default)]
pub(super) struct ChecksumsPage {
    /// In the order of [`Checksum`].
    checksums: Memo<Revision, Vec<String>>,
    /// Shared with the dialog that fills it.
    other_player: Rc<RefCell<Option<OtherPlayer>>>,
}

fn heading(checksum: Checksum) -> &'static str {
    match checksum {
        Checksum::Rules => "Rules",
        Checksum::Ai => "AI",
        Checksum::Art => "Art",
    }
}

impl ChecksumsPage {
    /// Draws our checksums, and the comparison if a folder has been chosen.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        widgets::note(ui, INTRODUCTION);
        widgets::card(ui, |ui| self.checksum_rows(ui, cx));
        let text = "Compare with another player's folder…";
        if widgets::button(ui, Icon::FolderOpen, text).clicked() {
            cx.open(self.folder_prompt());
        }
        if let Some(other) = self.other_player.borrow_mut().as_mut() {
            other.show(ui, cx);
        }
    }

    fn checksum_rows(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let game = cx.game();
        let firestorm = cx.analysis.scenario.firestorm;
        let texts = self.checksums.get(cx.revision, || {
            Checksum::iter().map(|checksum| checksum.text(game, firestorm)).collect()
        });
        for (checksum, text) in Checksum::iter().zip(texts.iter()) {
            widgets::labelled(ui, heading(checksum), 80.0, |ui| {
                widgets::cell(ui, 100.0, |ui| ui.monospace(text));
                widgets::aside(ui, checksum.sources(game, firestorm).join(", "));
            });
        }
    }

    fn folder_prompt(&self) -> PathPrompt {
        let other_player = self.other_player.clone();
        PathPrompt::running("The other player's game", PathKind::Folder, move |workspace, path| {
            let theirs = Workspace::open(path, OpenOptions::default(), workspace.store().clone())?;
            other_player.replace(Some(OtherPlayer {
                path: path.into(),
                game: theirs.analysis().game.clone(),
                mismatches: Memo::default(),
            }));
            Ok(None)
        })
    }
}
