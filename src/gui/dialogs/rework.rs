//! The questions before an edit that reaches across objects and files. Each ends in a preview.

use eframe::egui::{self, Ui};

use super::{Dialog, LABEL, file_row, first_field, footer};
use crate::gui::context::Cx;
use crate::gui::widgets::{self, Picker, labelled};
use crate::model::ai::plural;
use crate::model::analysis::AiName;
use crate::model::game::{LayerId, LayerSet};

pub struct ChangeId {
    object: AiName,
    id: String,
    has_begun: bool,
}

impl ChangeId {
    pub fn new(object: AiName) -> ChangeId {
        ChangeId { id: object.id.to_string(), object, has_begun: false }
    }
}

impl Dialog for ChangeId {
    fn title(&self) -> String {
        format!("Change the ID of {} {}", self.object.kind, self.object.id)
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        first_field(ui, "New ID", &mut self.id, "", &mut self.has_begun);
        widgets::note(ui, "Every reference follows, in the AI files and in the game's maps.");
        if footer(ui, cx, "Preview", *self.id != *self.object.id, |_| ()) {
            cx.propose(cx.editor().change_id(&self.object, self.id.trim()));
        }
    }
}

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
        file_row(ui, cx, &mut self.layer, (LayerSet::RULES & cx.analysis.scenario.layers()).iter());
        if footer(ui, cx, "Preview", true, |_| ()) {
            cx.propose(cx.editor().clone_type(&self.section, self.id.trim(), self.layer));
        }
    }
}

pub struct Delete {
    title: String,
    objects: Vec<AiName>,
    users: Vec<String>,
    replacement: Option<AiName>,
}

impl Delete {
    /// Where nothing uses the objects there is nothing to replace, so it goes straight to the preview.
    pub fn begin(cx: &Cx<'_>, objects: Vec<AiName>) {
        let ai = cx.ai();
        let uses =
            objects.iter().filter_map(|object| object.find(ai)).flat_map(|handle| ai.uses(handle));
        let users: Vec<_> = uses.map(|mention| ai.user_with_kind(mention)).collect();
        if users.is_empty() {
            return cx.propose(cx.editor().delete(&objects, None));
        }
        let title =
            match objects.first().and_then(|first| first.find(ai)).filter(|_| objects.len() == 1) {
                Some(only) => format!("Delete the {} {}", only.kind, ai.head(only).name),
                None => format!("Delete {}", plural(objects.len(), "object")),
            };
        cx.open(Delete { title, users, objects, replacement: None });
    }
}

impl Dialog for Delete {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let (ai, none) = (cx.ai(), "Nothing: leave the links broken");
        if let Some(first) = self.objects.first() {
            widgets::caption(ui, &format!("Used in {}", plural(self.users.len(), "place")));
            widgets::some_lines(ui, &self.users, 8);
            labelled(ui, "Replace with", LABEL, |ui| {
                let text = self
                    .replacement
                    .as_ref()
                    .and_then(|name| name.find(ai))
                    .map_or(none, |handle| &ai.head(handle).name);
                let picked = Picker::new("Replace with", text)
                    .width(280.0)
                    .show(ui, || widgets::optional(none, widgets::object_choices(ai, first.kind)));
                if let Some(id) = picked {
                    self.replacement = id.map(|id| AiName::new(first.kind, &id));
                }
            });
        }
        if footer(ui, cx, "Preview", true, |_| ()) {
            cx.propose(cx.editor().delete(&self.objects, self.replacement.as_ref()));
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
            cx.propose(cx.editor().easier_copies(&self.trigger, self.percents));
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
            cx.propose(cx.editor().copy_to_layer(&self.object, self.layer, self.is_move));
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
            cx.propose(cx.editor().paste(&self.text, *layer));
        }
    }
}
