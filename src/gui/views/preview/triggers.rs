//! AI triggers as links.

use eframe::egui::{self, Ui};

use crate::gui::context::Cx;
use crate::gui::theme::ROW;
use crate::gui::widgets;
use crate::model::ai::{Ai, AiTrigger, Id};
use crate::model::analysis::Target;

/// Real mods give many AI triggers one short name, so the ID stands beside it.
pub(super) fn trigger_link(ui: &mut Ui, cx: &Cx<'_>, ai: &Ai, trigger: Id<AiTrigger>) {
    let head = &ai[trigger].head;
    cx.link(ui, &head.name, || Target::ai(ai, trigger));
    widgets::id(ui, &head.id);
}

/// It scrolls beyond `most_rows`.
pub(super) fn trigger_list(
    ui: &mut Ui,
    cx: &Cx<'_>,
    ai: &Ai,
    triggers: &[Id<AiTrigger>],
    most_rows: usize,
) {
    let height = ROW * triggers.len().min(most_rows) as f32;
    ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
        widgets::virtual_list(ui, "triggers", ROW, triggers.len(), None, |ui, position| {
            widgets::cell(ui, ui.available_width(), |ui| {
                ui.set_height(ROW);
                trigger_link(ui, cx, ai, triggers[position]);
            });
        });
    });
}
