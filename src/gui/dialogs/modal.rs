//! The box that every dialog is shown in.

use eframe::egui::{self, Ui};

use super::parts::note_open_dropdown;
use crate::gui::context::{Cx, Dialog};
use crate::gui::theme::{Colors, GAP, WIDE};
use crate::gui::widgets;
use crate::insight::check::Severity;

/// Draws a dialog over the window. `error` is why its last request failed.
pub(crate) fn show(ui: &mut Ui, cx: &Cx<'_>, dialog: &mut dyn Dialog, error: Option<&str>) {
    let title = dialog.title();
    let window = ui.ctx().content_rect();
    let had_dropdown = egui::Popup::is_any_open(ui.ctx());
    note_open_dropdown(ui, had_dropdown);

    let id = egui::Id::unique(("dialog", &title));
    let area = egui::Modal::default_area(id)
        .anchor(egui::Align2::CENTER_TOP, [0.0, window.height() / 15.0]);
    let frame = egui::Frame::popup(ui.style()).inner_margin(WIDE).fill(Colors::of(ui).page);
    egui::Modal::new(id).area(area).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(dialog.width().min(window.width() - 4.0 * WIDE));
        widgets::title(ui, &title);
        ui.add_space(GAP);
        if let Some(error) = error {
            widgets::callout(ui, Severity::Error, |ui| ui.label(error));
        }
        let height = window.height() - ui.cursor().top() - 2.0 * WIDE;
        egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| dialog.show(ui, cx));
    });
    if !had_dropdown && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        dialog.cancel(cx);
    }
}
