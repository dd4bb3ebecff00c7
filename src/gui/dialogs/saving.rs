//! Everything that stands between unsaved edits and the disk.

use eframe::egui::{self, RichText, Ui};

use super::{BROAD, Dialog, buttons, footer, room};
use crate::edit::Keep;
use crate::format::ini::value;
use crate::gui::cache::{Memo, Revision};
use crate::gui::command::Command;
use crate::gui::context::Cx;
use crate::gui::requests::{Departure, Request};
use crate::gui::theme::GAP;
use crate::gui::widgets::{self, DiffView};
use crate::insight::check::Severity;
use crate::workspace::{self, Recovered};

pub struct Unsaved {
    departure: Option<Departure>,
    diff: Memo<Revision, DiffView>,
}

impl Unsaved {
    pub fn new(departure: Option<Departure>) -> Unsaved {
        Unsaved { departure, diff: Memo::default() }
    }
}

impl Dialog for Unsaved {
    fn title(&self) -> String {
        if self.departure.is_some() { "Save your changes first?" } else { "Unsaved changes" }.into()
    }

    fn width(&self) -> f32 {
        BROAD
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let compare = || {
            let mut view = DiffView::default();
            for (layer, saved) in cx.workspace.unsaved() {
                let saved = saved.cloned().unwrap_or_default();
                view.add_file(&layer.name, &[], saved, layer.source.clone());
            }
            view
        };
        self.diff.get(cx.revision, compare).show(ui, room(ui) + 100.0);
        let discard = |ui: &mut Ui| {
            if let Some(departure) =
                self.departure.clone().filter(|_| ui.button("Discard changes").clicked())
            {
                cx.send(Request::LeaveNow(departure));
            }
        };
        if footer(ui, cx, "Save changes", true, discard) {
            cx.send(Request::Command(Command::Save));
            cx.send(self.departure.clone().map_or(Request::Close, Request::Leave));
        }
    }
}

pub struct SaveFailed(pub workspace::Error);

impl Dialog for SaveFailed {
    fn title(&self) -> String {
        "Could not save".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        widgets::callout(ui, Severity::Error, |ui| ui.label(&self.0.0));
        widgets::note(ui, "Your edits are still in the window.");
        if footer(ui, cx, "Retry", true, |ui| {
            _ = Command::SaveElsewhere.button(ui, cx, egui::Button::new("Save elsewhere…"));
        }) {
            cx.send(Request::Command(Command::Save));
        }
    }
}

/// Cannot be dismissed: nothing can be saved until it is answered.
pub struct Conflicts;

impl Dialog for Conflicts {
    fn title(&self) -> String {
        "Another program changed what you edited".into()
    }

    fn width(&self) -> f32 {
        BROAD
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let id = egui::Id::unique(("decisions", cx.revision));
        let conflicts = cx.workspace.conflicts().collect::<Vec<_>>();
        let mut decisions =
            ui.data(|data| data.get_temp::<Vec<Option<Keep>>>(id)).unwrap_or_default();
        decisions.resize(conflicts.len(), None);
        widgets::note(ui, "Everything else from both sides is kept. Choose what stays here.");
        egui::ScrollArea::vertical()
            .max_height(room(ui) + 60.0)
            .min_scrolled_height(room(ui))
            .show(ui, |ui| {
                for ((file, conflict), decision) in conflicts.iter().zip(&mut decisions) {
                    widgets::card(ui, |ui| {
                        widgets::caption(
                            ui,
                            &format!("{file}  [{}] {}", conflict.section, conflict.what),
                        );
                        for (keep, side, text) in [
                            (Keep::Mine, "Mine", &conflict.mine),
                            (Keep::Theirs, "On disk", &conflict.theirs),
                        ] {
                            let text = value::cut(text.as_deref().unwrap_or("(removed)"), 600);
                            ui.spacing_mut().icon_spacing = GAP;
                            widgets::outlined(ui, |ui| {
                                ui.radio_value(
                                    decision,
                                    Some(keep),
                                    RichText::new(format!("{side}: {text}")).monospace(),
                                )
                            });
                        }
                    });
                }
            });
        let chosen = buttons(ui, |ui| {
            let each = decisions.iter().copied().collect::<Option<Vec<_>>>();
            let is_merged = ui.add_enabled(each.is_some(), widgets::primary(ui, "Merge")).clicked();
            let all = [
                (Keep::Theirs, "On disk, for each of these"),
                (Keep::Mine, "Mine, for each of these"),
            ];
            let all = all
                .map(|(keep, text)| ui.button(text).clicked().then(|| vec![keep; conflicts.len()]));
            all.into_iter().flatten().next().or(each.filter(|_| is_merged))
        });
        ui.data_mut(|data| data.insert_temp(id, decisions));
        if let Some(decisions) = chosen {
            ui.data_mut(|data| data.remove::<Vec<Option<Keep>>>(id));
            cx.run(move |workspace| {
                workspace.decide(&decisions)?;
                Ok(Some("Merged with the outside change".into()))
            });
        }
    }
}

/// Cannot be dismissed: nothing can be saved until it is answered.
pub struct MergeCaveats;

impl Dialog for MergeCaveats {
    fn title(&self) -> String {
        "An outside change affects your edits".into()
    }

    fn width(&self) -> f32 {
        BROAD
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        widgets::note(ui, "Another program changed the mod. Together with your unsaved edits:");
        super::confirm::caveats(ui, cx.workspace.merge_caveats());
        buttons(ui, |ui| {
            if ui.add(widgets::primary(ui, "Keep my edits")).clicked() {
                cx.run(|workspace| {
                    workspace.accept_merge();
                    Ok(None)
                });
            }
            if let Some(label) = cx.workspace.undo_label()
                && ui.button(format!("Undo \"{}\"", value::cut(label, 60))).clicked()
            {
                cx.send(Request::Command(Command::Undo));
            }
        });
    }
}

/// Edits that an earlier window never saved, offered one window at a time.
pub struct Recovery(Vec<Recovered>);

impl Recovery {
    pub fn new(recovered: Vec<Recovered>) -> Option<Recovery> {
        (!recovered.is_empty()).then_some(Recovery(recovered))
    }
}

impl Dialog for Recovery {
    fn title(&self) -> String {
        "Recover unsaved edits?".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let Some(last) = self.0.last() else { return cx.send(Request::Close) };
        let files = last.file_names().join(", ");
        let time = super::versions::local_time(last.time());
        ui.label(format!("Rulestack stopped before your edits to {files} were saved. The last one is from {time}."));
        widgets::note(
            ui,
            "Recovering changes no file until you save. After Cancel they are offered again next time.",
        );
        let mut is_discarded = false;
        let is_recovered = footer(ui, cx, "Recover", true, |ui| {
            is_discarded = ui.button("Discard them").clicked();
        });
        match self.0.pop_if(|_| is_recovered || is_discarded) {
            Some(recovered) if is_discarded => cx.run(|_| {
                recovered.discard();
                Ok(Some("Discarded the unsaved edits".into()))
            }),
            Some(recovered) => cx.run(|workspace| {
                workspace.recover(recovered).map(|()| Some("Recovered your unsaved edits".into()))
            }),
            None => {}
        }
        if self.0.is_empty() {
            cx.send(Request::Close);
        }
    }
}
