//! The lines that use an object, as links.

use eframe::egui::{Ui, vec2};
use strum::{EnumIter, IntoEnumIterator};

use crate::gui::context::{Cx, Request};
use crate::gui::theme::ROW;
use crate::gui::widgets::{self, ColumnHead};
use crate::insight::uses::{By, Use};

#[derive(Clone, Copy, EnumIter)]
enum UseColumn {
    User,
    File,
    Line,
    By,
}

impl UseColumn {
    fn head(self) -> ColumnHead<'static> {
        match self {
            UseColumn::User => ColumnHead::shared("User"),
            UseColumn::File => ColumnHead::fixed("File", 180.0),
            UseColumn::Line => ColumnHead::fixed("Line", 210.0),
            UseColumn::By => ColumnHead::fixed("By", 60.0),
        }
    }

    fn cell(self, ui: &mut Ui, cx: &Cx<'_>, used: &Use) {
        match self {
            UseColumn::User => use_link(ui, cx, &used.user, used),
            UseColumn::File => widgets::clipped(ui, used.file()),
            UseColumn::Line => {
                let key = used.key.as_deref().unwrap_or_default();
                widgets::id(ui, &format!("[{}] {key}", used.section));
            }
            UseColumn::By if used.by == By::Id => widgets::aside(ui, "ID"),
            UseColumn::By => widgets::aside(ui, used.by.to_string()),
        }
    }
}

/// No taller than it needs to be.
pub(crate) fn uses_table(ui: &mut Ui, cx: &Cx<'_>, uses: &[Use], most_height: f32) {
    let height = (ROW * (uses.len() + 2) as f32).min(most_height);
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        let cell = |ui: &mut Ui, used: &Use, column: UseColumn| column.cell(ui, cx, used);
        widgets::simple_table(ui, "uses", UseColumn::iter(), UseColumn::head, uses, cell);
    });
}

/// Leads to the line, closing any dialog and opening its map if need be.
pub(crate) fn use_link(ui: &mut Ui, cx: &Cx<'_>, text: &str, used: &Use) {
    let tooltip = format!("{}, at {}:{}", used.user, used.file(), used.line);
    if ui.link(text).on_hover_text(tooltip).clicked() {
        cx.close_dialog();
        cx.send(Request::Reveal(Box::new(used.clone())));
    }
}
