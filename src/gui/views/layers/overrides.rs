//! The maps and lobby files that an edit of a key does not reach, since they set it themselves.

use std::sync::Arc;

use eframe::egui::{Ui, vec2};
use strum::{EnumIter, IntoEnumIterator};

use crate::gui::cache::{Job, ModRevision};
use crate::gui::context::{Cx, Dialog};
use crate::gui::theme::{BROAD_DIALOG, Colors, ROW};
use crate::gui::widgets::{self, ColumnHead};
use crate::gui::{controls, dialogs};
use crate::insight::overrides::{Override, Overrides};
use crate::model::game::MapSource;
use crate::model::wording::plural;
use crate::sync::Task;

/// What the links to files leave for one more link and the buttons after them.
const ROOM_AFTER_LINKS: f32 = 330.0;
const REPEAT_HELP: &str = "Every game is the same without this line. With it, a later change to \
    the value below does not reach these games.";

#[derive(Clone, PartialEq)]
struct RuleName {
    section: Arc<str>,
    key: Arc<str>,
}

/// The overrides of one key. As a dialog, it lists them all.
#[derive(Clone)]
struct FoundOverrides {
    rule: RuleName,
    overrides: Arc<Overrides>,
}

/// Looks for the overrides of the selected key.
#[derive(Default)]
pub(super) struct OverridesJob {
    job: Job<(ModRevision, RuleName), FoundOverrides>,
}

impl OverridesJob {
    /// Draws one row, if anything overrides the key.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, section: &Arc<str>, key: &Arc<str>) {
        let rule = RuleName { section: section.clone(), key: key.clone() };
        let latest = self.job.latest(cx.workers, (cx.mod_revision, rule.clone()), || {
            let snapshot = cx.workspace.snapshot();
            let rule = rule.clone();
            move |task: &Task| {
                let index = snapshot.maps.index();
                let all = Overrides::of(&snapshot.analysis, &index, &rule.section, &rule.key, task);
                FoundOverrides { rule, overrides: Arc::new(all) }
            }
        });
        if let Some(found) = latest.value.filter(|found| found.rule == rule) {
            found.summary(ui, cx);
        }
    }
}

impl FoundOverrides {
    fn summary(&self, ui: &mut Ui, cx: &Cx<'_>) {
        let count = self.overrides.count_text();
        if count.is_none() && self.overrides.repeating_files().is_empty() {
            return;
        }
        ui.horizontal(|ui| {
            if let Some(count) = count
                && ui.small_button(format!("Overridden by {count}…")).clicked()
            {
                cx.open(self.clone());
            }
            for Override { line, .. } in &self.overrides.0 {
                if line.map.is_some() && ui.available_width() > ROOM_AFTER_LINKS {
                    controls::use_link(ui, cx, &line.user, line);
                }
            }
            self.remove_button(ui, cx);
        });
    }

    fn remove_button(&self, ui: &mut Ui, cx: &Cx<'_>) {
        let files = self.overrides.repeating_files();
        if files.is_empty() {
            return;
        }
        let label = format!("Remove {}", plural(files.len(), "repeat"));
        if widgets::wrench(ui, &label).on_hover_text(REPEAT_HELP).clicked() {
            let RuleName { section, key } = self.rule.clone();
            cx.close_dialog();
            cx.propose(move |editor| editor.remove_repeats(&section, &key, &files));
        }
    }
}

#[derive(Clone, Copy, EnumIter)]
enum OverrideColumn {
    File,
    Value,
    Repeat,
}

impl OverrideColumn {
    fn head(self) -> ColumnHead<'static> {
        match self {
            OverrideColumn::File => ColumnHead::shared("Set by"),
            OverrideColumn::Value => ColumnHead::shared("Value"),
            OverrideColumn::Repeat => ColumnHead::fixed("", 110.0),
        }
    }

    fn cell(self, ui: &mut Ui, cx: &Cx<'_>, found: &Override) {
        match self {
            OverrideColumn::File => controls::use_link(ui, cx, &found.line.user, &found.line),
            OverrideColumn::Value => widgets::clipped(ui, &found.text),
            OverrideColumn::Repeat => {
                if found.only_repeats {
                    widgets::chip(ui, "only repeats", Colors::of(ui).weak)
                        .on_hover_text(REPEAT_HELP);
                }
            }
        }
    }
}

impl Dialog for FoundOverrides {
    fn title(&self) -> String {
        format!("What overrides [{}] {}", self.rule.section, self.rule.key)
    }

    fn width(&self) -> f32 {
        BROAD_DIALOG
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let rows = &self.overrides.0;
        let height = (ROW * (rows.len() + 2) as f32).min(dialogs::room(ui));
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            let cell =
                |ui: &mut Ui, found: &Override, column: OverrideColumn| column.cell(ui, cx, found);
            widgets::simple_table(
                ui,
                "overrides",
                OverrideColumn::iter(),
                OverrideColumn::head,
                rows,
                cell,
            );
        });
        self.remove_button(ui, cx);
        dialogs::closing_row(ui, cx, "Close");
    }
}
