//! "Change for multiplayer only", and the choice of the file that such changes go to.

use eframe::egui::Ui;

use crate::gui::context::Cx;
use crate::gui::widgets::{Choice, Picker};
use crate::model::analysis::MultiplayerFile;
use crate::model::game::LayerId;

const TEXT: &str = "Change for multiplayer only";

/// Gives the file that the edit is to go to, instead of `edited`.
pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, edited: LayerId) -> Option<LayerId> {
    let files = cx.analysis.multiplayer_files();
    let layer = match files.as_slice() {
        [only] => button(ui, only, edited)?,
        _ => button_and_picker(ui, cx, &files, edited)?,
    };
    if layer.is_lobby() {
        // Otherwise the edit would seem to do nothing.
        cx.run(move |workspace| {
            workspace.choose_lobby_file(layer);
            Ok(None)
        });
    }
    Some(layer)
}

fn button(ui: &mut Ui, file: &MultiplayerFile, edited: LayerId) -> Option<LayerId> {
    let is_clicked =
        file.layer != edited && ui.button(TEXT).on_hover_text(file.difference).clicked();
    if is_clicked { Some(file.layer) } else { None }
}

/// Until a file has been chosen for this game, there is only the dropdown.
fn button_and_picker(
    ui: &mut Ui,
    cx: &Cx<'_>,
    files: &[MultiplayerFile],
    edited: LayerId,
) -> Option<LayerId> {
    let folder = cx.workspace.root().display().to_string();
    let remembered = cx.settings.multiplayer_files.get(&folder);
    let chosen = files.iter().find(|file| Some(&file.title) == remembered);
    let mut picker = Picker::new(TEXT, TEXT).width(210.0);
    if let Some(chosen) = chosen {
        if let Some(layer) = button(ui, chosen, edited) {
            return Some(layer);
        }
        picker = Picker::new("File for multiplayer changes", &chosen.title).width(130.0);
    }
    let choice =
        |file: &MultiplayerFile| Choice::new(file.layer, &file.title).detail(file.difference);
    let layer = picker.show(ui, || files.iter().map(choice).collect())?;
    let picked = files.iter().find(|file| file.layer == layer)?;
    let title = picked.title.clone();
    cx.change_settings(move |settings| {
        settings.multiplayer_files.insert(folder, title);
    });
    Some(picked.layer)
}
