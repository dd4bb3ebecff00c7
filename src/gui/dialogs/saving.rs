//! Edits that are not on disk: before leaving, after a failed save, and after a crash.

use eframe::egui::{Button, Ui};

use super::parts::{Footer, local_time, room};
use crate::gui::cache::{Memo, Revision};
use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Departure, Dialog, Request};
use crate::gui::controls;
use crate::gui::theme::BROAD_DIALOG;
use crate::gui::widgets::{self, DiffView};
use crate::insight::check::Severity;
use crate::workspace::{self, Recovered, Workspace};

const RECOVERY_HELP: &str = "Recovering changes no file until you save. \
    After Cancel they are offered again next time.";

/// What saving would write.
pub(crate) struct Unsaved {
    /// What the user set out to do, if the edits are in the way of that.
    departure: Option<Departure>,
    diff: Memo<Revision, DiffView>,
}

impl Unsaved {
    /// For a look at them.
    pub(crate) fn shown() -> Unsaved {
        Unsaved { departure: None, diff: Memo::default() }
    }

    /// Asks whether to save or discard them, and then leaves.
    pub(crate) fn before(departure: Departure) -> Unsaved {
        Unsaved { departure: Some(departure), diff: Memo::default() }
    }
}

fn unsaved_diff(workspace: &Workspace) -> DiffView {
    let mut view = DiffView::for_game(&workspace.analysis().game);
    for (layer, saved) in workspace.unsaved() {
        let saved = saved.cloned().unwrap_or_default();
        view.add_file(&layer.name, &[], saved, layer.source.clone());
    }
    view
}

impl Dialog for Unsaved {
    fn title(&self) -> String {
        match self.departure {
            Some(_) => "Save your changes first?".into(),
            None => "Unsaved changes".into(),
        }
    }

    fn width(&self) -> f32 {
        BROAD_DIALOG
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let diff = self.diff.get(cx.revision, || unsaved_diff(cx.workspace));
        diff.show(ui, room(ui) + 100.0);
        let is_saved = Footer::new("Save changes").show_with(ui, cx, |ui| {
            if let Some(departure) = &self.departure
                && ui.button("Discard changes").clicked()
            {
                cx.send(Request::LeaveNow(departure.clone()));
            }
        });
        if is_saved {
            cx.send_command(UiCommand::Save);
            match &self.departure {
                Some(departure) => cx.send(Request::Leave(departure.clone())),
                None => cx.close_dialog(),
            }
        }
    }
}

/// Offers to try again, or to save elsewhere.
pub(crate) struct SaveFailed {
    /// Why it failed.
    pub error: workspace::Error,
}

impl Dialog for SaveFailed {
    fn title(&self) -> String {
        "Could not save".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        widgets::callout(ui, Severity::Error, |ui| ui.label(self.error.to_string()));
        widgets::note(ui, "Your edits are still in the window.");
        let is_retried = Footer::new("Retry").show_with(ui, cx, |ui| {
            let button = Button::new("Save elsewhere…");
            controls::command_button(ui, cx, UiCommand::SaveElsewhere, button);
        });
        if is_retried {
            cx.send_command(UiCommand::Save);
        }
    }
}

/// Edits that earlier windows never saved, offered one window at a time.
pub(crate) struct Recovery {
    /// The last is on show.
    pub waiting: Vec<Recovered>,
}

impl Dialog for Recovery {
    fn title(&self) -> String {
        "Recover unsaved edits?".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let Some(shown) = self.waiting.last() else {
            cx.close_dialog();
            return;
        };
        let files = shown.file_names().join(", ");
        let time = local_time(shown.time());
        ui.label(format!(
            "Rulestack stopped before your edits to {files} were saved. \
             The last one is from {time}."
        ));
        widgets::note(ui, RECOVERY_HELP);
        let mut is_discarded = false;
        let is_recovered = Footer::new("Recover").show_with(ui, cx, |ui| {
            is_discarded = ui.button("Discard them").clicked();
        });

        if is_discarded && let Some(edits) = self.waiting.pop() {
            cx.run(|_| {
                edits.discard();
                Ok(Some("Discarded the unsaved edits".into()))
            });
        } else if is_recovered && let Some(edits) = self.waiting.pop() {
            cx.run(|workspace| {
                workspace.recover(edits)?;
                Ok(Some("Recovered your unsaved edits".into()))
            });
        }
        if self.waiting.is_empty() {
            cx.close_dialog();
        }
    }
}
