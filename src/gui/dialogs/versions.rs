//! The earlier versions of a file, to compare and restore.

use eframe::egui::{self, Ui};

use super::{BROAD, Dialog, footer, room};
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::theme::ROW;
use crate::gui::widgets::{self, DiffView, ListRow};
use crate::model::game::{Layer, LayerId};
use crate::workspace::{self, KEPT_VERSIONS, Version};

type Compared = workspace::Result<(Vec<u8>, DiffView)>;

pub struct Versions {
    layer: LayerId,
    name: String,
    versions: Vec<Version>,
    selected: usize,
    shown: Memo<(Revision, usize), Compared>,
}

pub fn local_time(time: jiff::Timestamp) -> String {
    jiff::ZonedDateTime::new(time, jiff::tz::TimeZone::system())
        .strftime("%Y-%m-%d %H:%M:%S")
        .to_string()
}

impl Versions {
    pub fn new(cx: &Cx<'_>, layer: &Layer) -> Versions {
        let versions = cx.workspace.store().versions(&layer.path);
        Versions {
            layer: layer.id,
            name: layer.name.clone(),
            versions,
            selected: 0,
            shown: Memo::default(),
        }
    }
}

impl Dialog for Versions {
    fn title(&self) -> String {
        format!("History of {}", self.name)
    }

    fn width(&self) -> f32 {
        BROAD
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        widgets::note(
            ui,
            format!(
                "Each save keeps the version that it replaces: {KEPT_VERSIONS} at most, and always the first."
            ),
        );
        let (count, height) = (self.versions.len(), room(ui));
        let step = widgets::arrow_step(ui, Some(self.selected), count);
        self.selected = step.unwrap_or(self.selected);
        let (Some(version), Some(layer)) =
            (self.versions.get(self.selected), cx.analysis.game.slot(self.layer))
        else {
            ui.label("No earlier version yet.");
            return super::buttons(ui, |ui| super::close_button(ui, cx, "Close"));
        };
        let shown = self.shown.get((cx.revision, self.selected), || {
            let (bytes, mut diff) = (version.read()?, DiffView::default());
            diff.add("What restoring would change", layer.source.bytes(), &bytes);
            Ok((bytes, diff))
        });
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(
                egui::vec2(200.0, height),
                egui::Layout::top_down(egui::Align::Min),
                |ui| {
                    widgets::virtual_list(ui, "versions", ROW, count, step, |ui, position| {
                        let title =
                            &format!("Until {}", local_time(self.versions[position].replaced_at));
                        if (ListRow {
                            title,
                            is_selected: position == self.selected,
                            ..ListRow::default()
                        })
                        .show(ui)
                        .clicked()
                        {
                            self.selected = position;
                        }
                    });
                },
            );
            ui.vertical(|ui| match &shown {
                Ok((_, diff)) => diff.show(ui, height),
                Err(error) => widgets::note(ui, &error.0),
            });
        });
        if let (true, Ok((bytes, _))) = (footer(ui, cx, "Restore", shown.is_ok(), |_| ()), shown) {
            let label = format!("Restore an earlier {}", self.name);
            let texts = vec![(self.layer, bytes.clone())];
            cx.change(move |editor| editor.replace_files(&label, texts.clone()));
        }
    }
}
