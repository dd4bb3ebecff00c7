//! The earlier versions of a file, to compare and restore.

use eframe::egui::{self, Align, Layout, Ui};

use super::parts::{Footer, closing_row, local_time, room};
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::{Cx, Dialog};
use crate::gui::theme::{BROAD_DIALOG, ROW};
use crate::gui::widgets::{self, DiffView, ListRow};
use crate::model::game::{Layer, LayerId};
use crate::workspace::{self, KEPT_VERSIONS, Version};

const LIST_WIDTH: f32 = 200.0;

/// An earlier text, and how it differs from the present one.
struct EarlierText {
    bytes: Vec<u8>,
    diff: DiffView,
}

impl EarlierText {
    fn read(version: &Version, layer: &Layer) -> workspace::Result<EarlierText> {
        let bytes = version.read()?;
        let mut diff = DiffView::default();
        diff.add("What restoring would change", layer.source.bytes(), &bytes);
        Ok(EarlierText { bytes, diff })
    }
}

/// A list of a file's versions beside the selected one's diff.
pub(crate) struct Versions {
    layer: LayerId,
    name: String,
    versions: Vec<Version>,
    selected: usize,
    shown: Memo<(Revision, usize), workspace::Result<EarlierText>>,
}

impl Versions {
    /// Reads the list from disk.
    pub(crate) fn new(cx: &Cx<'_>, layer: &Layer) -> Versions {
        Versions {
            layer: layer.id,
            name: layer.name.clone(),
            versions: cx.workspace.store().versions(&layer.path),
            selected: 0,
            shown: Memo::default(),
        }
    }
}

fn version_list(ui: &mut Ui, versions: &[Version], selected: &mut usize, reveal: Option<usize>) {
    widgets::virtual_list(ui, "versions", ROW, versions.len(), reveal, |ui, position| {
        let row = ListRow {
            title: &format!("Until {}", local_time(versions[position].replaced_at)),
            is_selected: position == *selected,
            ..ListRow::default()
        };
        if row.show(ui).clicked() {
            *selected = position;
        }
    });
}

impl Dialog for Versions {
    fn title(&self) -> String {
        format!("History of {}", self.name)
    }

    fn width(&self) -> f32 {
        BROAD_DIALOG
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let introduction = format!(
            "Each save keeps the version that it replaces: {KEPT_VERSIONS} at most, \
             and always the first."
        );
        widgets::note(ui, introduction);
        let step = widgets::arrow_step(ui, Some(self.selected), self.versions.len());
        if let Some(position) = step {
            self.selected = position;
        }
        let (Some(version), Some(layer)) =
            (self.versions.get(self.selected), cx.game().slot(self.layer))
        else {
            ui.label("No earlier version yet.");
            closing_row(ui, cx, "Close");
            return;
        };

        let shown =
            &*self.shown.get((cx.revision, self.selected), || EarlierText::read(version, layer));
        let height = room(ui);
        ui.horizontal_top(|ui| {
            let size = egui::vec2(LIST_WIDTH, height);
            ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                version_list(ui, &self.versions, &mut self.selected, step);
            });
            ui.vertical(|ui| match shown {
                Ok(earlier) => earlier.diff.show(ui, height),
                Err(error) => widgets::note(ui, error.to_string()),
            });
        });
        if Footer::new("Restore").ready_if(shown.is_ok()).show(ui, cx)
            && let Ok(earlier) = shown
        {
            let label = format!("Restore an earlier {}", self.name);
            let texts = vec![(self.layer, earlier.bytes.clone())];
            cx.change(move |editor| editor.replace_files(&label, texts.clone()));
        }
    }
}
