//! The questions before an edit that reaches across objects and files. Each ends in a preview.

use eframe::egui::{self, Ui};

use super::{Dialog, LABEL, file_row, first_field, footer};
use crate::gui::context::Cx;
use crate::gui::widgets::{self, labelled};
use crate::model::analysis::AiName;
use crate::model::game::{LayerId, LayerSet};

pub struct CloneType {
    section: String,
    id: String,
    layer: LayerId,
    has_begun: bool,
}

impl CloneType {
    pub fn new(cx: &Cx<'_>, section: &str) -> CloneType {
        let layer = cx
            .analysis
            .rules()
            .named(section)
            .find_map(|object| object.created_in())
            .unwrap_or(LayerId::Rules);
        CloneType { section: section.into(), id: format!("{section}2"), layer, has_begun: false }
    }
}

impl Dialog for CloneType {
    fn title(&self) -> String {
        format!("Clone {}", self.section)
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        labelled(ui, "New ID", LABEL, |ui| {
            first_field(ui, "New ID", &mut self.id, "", &mut self.has_begun)
        });
        file_row(
            ui,
            cx,
            &mut self.layer,
            cx.analysis.game.slot_ids(LayerSet::RULES & cx.analysis.scenario.layers()),
        );
        if footer(ui, cx, "Preview", true, |_| ()) {
            let (section, id, layer) = (self.section.clone(), self.id.clone(), self.layer);
            cx.propose(move |editor| editor.clone_type(&section, id.trim(), layer));
        }
    }
}

pub struct EasierCopies {
    pub trigger: AiName,
    pub percents: [i32; 2],
}

impl Dialog for EasierCopies {
    fn title(&self) -> String {
        "Make Easy and Normal copies".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        for (name, percent) in ["Easy", "Normal"].into_iter().zip(&mut self.percents) {
            labelled(ui, name, LABEL, |ui| {
                *percent = widgets::number(ui, &format!("{name} percent"), *percent, 1..=100)
                    .unwrap_or(*percent);
                ui.weak("% of the units");
            });
        }
        widgets::note(ui, "This trigger stays for Hard. Copies that exist already are used again.");
        if footer(ui, cx, "Preview", true, |_| ()) {
            let (trigger, percents) = (self.trigger.clone(), self.percents);
            cx.propose(move |editor| editor.easier_copies(&trigger, percents));
        }
    }
}

pub struct ToLayer {
    pub object: AiName,
    pub layer: LayerId,
    pub is_move: bool,
}

impl Dialog for ToLayer {
    fn title(&self) -> String {
        format!("Move or copy this {} to another file", self.object.kind)
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        labelled(ui, "Action", LABEL, |ui| {
            self.is_move = widgets::segments(ui, self.is_move, [(true, "Move"), (false, "Copy")])
                .unwrap_or(self.is_move);
        });
        file_row(ui, cx, &mut self.layer, cx.ai_layers());
        if footer(ui, cx, "Preview", true, |_| ()) {
            let (object, layer, is_move) = (self.object.clone(), self.layer, self.is_move);
            cx.propose(move |editor| editor.copy_to_layer(&object, layer, is_move));
        }
    }
}

pub struct Paste {
    text: String,
    layer: Option<LayerId>,
}

impl Paste {
    pub fn new(text: String) -> Paste {
        Paste { text, layer: None }
    }
}

impl Dialog for Paste {
    fn title(&self) -> String {
        "Paste INI text".into()
    }

    fn width(&self) -> f32 {
        640.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let height = super::room(ui).min(280.0);
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                let field = egui::TextEdit::multiline(&mut self.text)
                    .font(egui::TextStyle::Monospace)
                    .desired_rows(8)
                    .desired_width(f32::INFINITY);
                let field = ui
                    .add(field.hint_text("Teams, task forces, scripts and trigger lines"))
                    .accessible_name("INI text");
                // From the menu it opens empty, since only the system can read the clipboard.
                if self.layer.is_none() && self.text.is_empty() {
                    field.request_focus();
                    ui.ctx().send_viewport_cmd(egui::ViewportCommand::RequestPaste);
                }
            },
        );
        let layer = self.layer.get_or_insert_with(|| cx.layer_for_new_objects());
        file_row(ui, cx, layer, cx.ai_layers());
        if footer(ui, cx, "Preview", !self.text.trim().is_empty(), |_| ()) {
            let (text, layer) = (self.text.clone(), *layer);
            cx.propose(move |editor| editor.paste(&text, layer));
        }
    }
}
