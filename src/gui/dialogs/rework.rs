//! The questions before an edit that reaches across objects and files. Each ends in a preview.

use eframe::egui::{self, Ui};

use super::parts::{Footer, LABEL, file_row, room};
use crate::edit::{EasierPercents, Transfer};
use crate::engine::Difficulty;
use crate::gui::context::{Cx, Dialog};
use crate::gui::widgets::{self, labelled};
use crate::model::analysis::{AiName, Stack};
use crate::model::game::LayerId;
use crate::model::wording::plural;

/// Asks how large the teams of an AI trigger's easier copies are to be.
pub(crate) struct EasierCopies {
    trigger: AiName,
    percents: EasierPercents,
}

impl EasierCopies {
    /// It begins with the usual sizes.
    pub(crate) fn new(trigger: AiName) -> EasierCopies {
        EasierCopies { trigger, percents: EasierPercents::USUAL }
    }
}

fn percent_row(ui: &mut Ui, level: Difficulty, percent: &mut i32) {
    labelled(ui, &level.to_string(), LABEL, |ui| {
        if let Some(typed) = widgets::number(ui, &format!("{level} percent"), *percent, 1..=100) {
            *percent = typed;
        }
        ui.weak("% of the units");
    });
}

impl Dialog for EasierCopies {
    fn title(&self) -> String {
        "Make Easy and Normal copies".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        percent_row(ui, Difficulty::Easy, &mut self.percents.easy);
        percent_row(ui, Difficulty::Normal, &mut self.percents.normal);
        let note = "This AI trigger stays for Hard. Copies that exist already are used again.";
        widgets::note(ui, note);
        if Footer::new("Preview").show(ui, cx) {
            let trigger = self.trigger.clone();
            let percents = self.percents;
            cx.propose(move |editor| editor.easier_copies(&trigger, percents));
        }
    }
}

/// Asks which file some AI objects are to be moved or copied to.
pub(crate) struct ToLayer {
    objects: Vec<AiName>,
    layer: LayerId,
    transfer: Transfer,
}

impl ToLayer {
    /// It begins as a copy to `layer`.
    pub(crate) fn new(objects: Vec<AiName>, layer: LayerId) -> ToLayer {
        ToLayer { objects, layer, transfer: Transfer::Copy }
    }
}

impl Dialog for ToLayer {
    fn title(&self) -> String {
        let noun = self.objects.first().map_or("object", |object| object.kind.label());
        format!("Move or copy {} to another file", plural(self.objects.len(), noun))
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        labelled(ui, "Action", LABEL, |ui| {
            widgets::tabs(ui, &mut self.transfer, [Transfer::Move, Transfer::Copy]);
        });
        file_row(ui, cx, &mut self.layer, Stack::Ai);
        if Footer::new("Preview").show(ui, cx) {
            let objects = self.objects.clone();
            let layer = self.layer;
            let transfer = self.transfer;
            cx.propose(move |editor| editor.copy_to_layer(&objects, layer, transfer));
        }
    }
}

/// Shows pasted text, and asks which file its objects go to.
pub(crate) struct Paste {
    text: String,
    /// `None` until it is first shown.
    layer: Option<LayerId>,
}

impl Paste {
    /// With the text that the system has handed over.
    pub(crate) fn new(text: String) -> Paste {
        Paste { text, layer: None }
    }

    /// For the menu. Only the system can read the clipboard, so the dialog asks it to paste.
    pub(crate) fn empty() -> Paste {
        Paste::new(String::new())
    }

    fn text_area(&mut self, ui: &mut Ui) {
        let field = egui::TextEdit::multiline(&mut self.text)
            .font(egui::TextStyle::Monospace)
            .desired_rows(8)
            .desired_width(f32::INFINITY)
            .hint_text("Teams, task forces, scripts and AI trigger lines");
        let response = ui.add(field).accessible_name("INI text");
        let is_first_frame = self.layer.is_none();
        if is_first_frame && self.text.is_empty() {
            response.request_focus();
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        }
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
        let height = room(ui).min(280.0);
        let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        area.show(ui, |ui| self.text_area(ui));
        let layer = self.layer.get_or_insert_with(|| cx.layer_for_new_objects());
        file_row(ui, cx, layer, Stack::Ai);
        if Footer::new("Preview").ready_if(!self.text.trim().is_empty()).show(ui, cx) {
            let text = self.text.clone();
            let layer = *layer;
            cx.propose(move |editor| editor.paste(&text, layer));
        }
    }
}
