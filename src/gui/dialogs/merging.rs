//! Unsaved edits that meet another program's changes.
//!
//! Cancel only puts these dialogs off: nothing can be saved until they are answered.

use eframe::egui::{self, RichText, Ui};

use super::parts::{buttons, caveats, room};
use crate::edit::{Conflict, Keep};
use crate::format::ini::value;
use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Dialog, Request};
use crate::gui::theme::{BROAD_DIALOG, GAP};
use crate::gui::widgets;

/// In bytes.
const LONGEST_VALUE: usize = 600;
/// In bytes.
const LONGEST_UNDO_LABEL: usize = 60;

/// Asks which side stays wherever both changed the same thing.
pub(crate) struct Conflicts;

/// One for each conflict; `None` where the user has yet to choose.
type Decisions = Vec<Option<Keep>>;

fn side_button(ui: &mut Ui, decision: &mut Option<Keep>, keep: Keep, conflict: &Conflict) {
    let (side, text) = match keep {
        Keep::Mine => ("Mine", &conflict.mine),
        Keep::Theirs => ("On disk", &conflict.theirs),
    };
    let text = value::cut(text.as_deref().unwrap_or("(removed)"), LONGEST_VALUE);
    let label = RichText::new(format!("{side}: {text}")).monospace();
    widgets::outlined(ui, |ui| ui.radio_value(decision, Some(keep), label));
}

fn conflict_card(ui: &mut Ui, file: &str, conflict: &Conflict, decision: &mut Option<Keep>) {
    widgets::card(ui, |ui| {
        widgets::caption(ui, &format!("{file}  [{}] {}", conflict.section, conflict.what));
        ui.spacing_mut().icon_spacing = GAP;
        side_button(ui, decision, Keep::Mine, conflict);
        side_button(ui, decision, Keep::Theirs, conflict);
    });
}

fn cancel_button(ui: &mut Ui, cx: &Cx<'_>) {
    if ui.button("Cancel").on_hover_text("Decide later. Both sides are kept until then.").clicked()
    {
        cx.send(Request::PutOffMerge);
    }
}

/// Gives what stays of each conflict, once a button has settled them all.
fn merge_buttons(ui: &mut Ui, cx: &Cx<'_>, decisions: &[Option<Keep>]) -> Option<Vec<Keep>> {
    let complete: Option<Vec<Keep>> = decisions.iter().copied().collect();
    let merge = ui.add_enabled(complete.is_some(), widgets::primary(ui, "Merge"));
    cancel_button(ui, cx);
    let all_theirs = ui.button("On disk, for each of these");
    let all_mine = ui.button("Mine, for each of these");
    if all_theirs.clicked() {
        Some(vec![Keep::Theirs; decisions.len()])
    } else if all_mine.clicked() {
        Some(vec![Keep::Mine; decisions.len()])
    } else if merge.clicked() {
        complete
    } else {
        None
    }
}

impl Dialog for Conflicts {
    fn title(&self) -> String {
        "Another program changed what you edited".into()
    }

    fn width(&self) -> f32 {
        BROAD_DIALOG
    }

    fn cancel(&self, cx: &Cx<'_>) {
        cx.send(Request::PutOffMerge);
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        // The dialog is made anew for each frame, so egui keeps the choices.
        let id = egui::Id::unique(("decisions", cx.revision));
        let mut decisions = ui.data(|data| data.get_temp::<Decisions>(id)).unwrap_or_default();
        decisions.resize(cx.workspace.conflicts().count(), None);

        widgets::note(ui, "Everything else from both sides is kept. Choose what stays here.");
        let area =
            egui::ScrollArea::vertical().max_height(room(ui) + 60.0).min_scrolled_height(room(ui));
        area.show(ui, |ui| {
            for ((file, conflict), decision) in cx.workspace.conflicts().zip(&mut decisions) {
                conflict_card(ui, file, conflict, decision);
            }
        });
        let Some(settled) = buttons(ui, |ui| merge_buttons(ui, cx, &decisions)) else {
            ui.data_mut(|data| data.insert_temp(id, decisions));
            return;
        };
        ui.data_mut(|data| data.remove::<Decisions>(id));
        cx.run(move |workspace| {
            workspace.decide(&settled)?;
            Ok(Some("Merged with the outside change".into()))
        });
    }
}

/// Tells what both sides' changes break together, though no line is in conflict.
pub(crate) struct MergeCaveats;

impl Dialog for MergeCaveats {
    fn title(&self) -> String {
        "An outside change affects your edits".into()
    }

    fn width(&self) -> f32 {
        BROAD_DIALOG
    }

    fn cancel(&self, cx: &Cx<'_>) {
        cx.send(Request::PutOffMerge);
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        widgets::note(ui, "Another program changed the mod. Together with your unsaved edits:");
        caveats(ui, cx.workspace.merge_caveats());
        buttons(ui, |ui| {
            if ui.add(widgets::primary(ui, "Keep my edits")).clicked() {
                cx.run(|workspace| {
                    workspace.accept_merge();
                    Ok(None)
                });
            }
            cancel_button(ui, cx);
            if let Some(label) = cx.workspace.undo_label() {
                let text = format!("Undo \"{}\"", value::cut(label, LONGEST_UNDO_LABEL));
                if ui.button(text).clicked() {
                    cx.send_command(UiCommand::Undo);
                }
            }
        });
    }
}
