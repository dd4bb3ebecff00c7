//! Finding the uses of a type or an AI object, changing its ID, and deleting it.

use std::sync::Arc;

use eframe::egui::Ui;

use super::{BROAD, Dialog, LABEL, buttons, close_button, first_field, footer, room};
use crate::engine::ObjectKind;
use crate::gui::context::Cx;
use crate::gui::requests::Request;
use crate::gui::uses::UsesJob;
use crate::gui::widgets::{self, Choice, Picker, labelled};
use crate::model::analysis::ObjectName;
use crate::model::wording::plural;

const SEARCHING: &str = "Looking through the maps";

pub struct UsesOf {
    object: ObjectName,
    uses: UsesJob,
}

impl UsesOf {
    pub fn new(object: ObjectName) -> UsesOf {
        UsesOf { object, uses: UsesJob::default() }
    }
}

impl Dialog for UsesOf {
    fn title(&self) -> String {
        format!("Uses of {}", self.object)
    }

    fn width(&self) -> f32 {
        BROAD
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        match self.uses.get(cx, std::slice::from_ref(&self.object)) {
            Some(uses) => {
                widgets::note(ui, format!("{}.", uses.summary()));
                if !uses.all.is_empty() {
                    uses.table(ui, cx, room(ui) + 90.0);
                }
            }
            None => widgets::progress(ui, SEARCHING, cx.workspace.maps().progress()),
        }
        buttons(ui, |ui| close_button(ui, cx, "Close"));
    }
}

pub struct ChangeId {
    object: ObjectName,
    id: String,
    has_begun: bool,
}

impl ChangeId {
    pub fn new(object: ObjectName) -> ChangeId {
        ChangeId { id: object.id.to_string(), object, has_begun: false }
    }
}

impl Dialog for ChangeId {
    fn title(&self) -> String {
        format!("Change the ID of {}", self.object)
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        first_field(ui, "New ID", &mut self.id, "", &mut self.has_begun);
        widgets::note(ui, "Every reference follows, in every file of the mod and in its maps.");
        if footer(ui, cx, "Preview", *self.id != *self.object.id, |_| ()) {
            let (object, id) = (self.object.clone(), self.id.clone());
            cx.propose(move |editor| editor.change_id(&object, &id));
        }
    }
}

/// Where nothing uses the objects there is nothing to replace, so it goes on to the preview.
pub struct Delete {
    title: String,
    objects: Vec<ObjectName>,
    uses: UsesJob,
    replacement: Option<ObjectName>,
}

fn display_name(cx: &Cx<'_>, object: &ObjectName) -> String {
    let name = cx.analysis.with_object(object, |_, found| found.name().to_owned());
    name.unwrap_or_else(|| object.id.to_string())
}

fn choices(cx: &Cx<'_>, kind: ObjectKind) -> Vec<Choice<Arc<str>>> {
    match kind {
        ObjectKind::Type(kind) => widgets::type_choices(cx.analysis.rules(), &[kind], |_| true),
        ObjectKind::Ai(kind) => widgets::object_choices(cx.ai(), kind),
        ObjectKind::MapTrigger => Vec::new(),
    }
}

impl Delete {
    pub fn new(cx: &Cx<'_>, objects: Vec<ObjectName>) -> Delete {
        let title = match &objects[..] {
            [only] => format!("Delete the {} {}", only.kind, display_name(cx, only)),
            several => format!("Delete {}", plural(several.len(), "object")),
        };
        Delete { title, objects, uses: UsesJob::default(), replacement: None }
    }

    fn propose(&self, cx: &Cx<'_>) {
        let (objects, replacement) = (self.objects.clone(), self.replacement.clone());
        cx.propose(move |editor| editor.delete(&objects, replacement.as_ref()));
    }

    fn replacement_row(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let Some(&ObjectName { kind, .. }) = self.objects.first() else { return };
        let none = "Nothing: leave the links broken";
        labelled(ui, "Replace with", LABEL, |ui| {
            let text =
                self.replacement.as_ref().map_or(none.into(), |object| display_name(cx, object));
            let picker = Picker::new("Replace with", text).width(280.0);
            if let Some(id) = picker.show(ui, || widgets::optional(none, choices(cx, kind))) {
                self.replacement = id.map(|id| ObjectName { kind, id });
            }
        });
    }
}

impl Dialog for Delete {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn width(&self) -> f32 {
        BROAD
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let Some(uses) = self.uses.get(cx, &self.objects) else {
            widgets::progress(ui, SEARCHING, cx.workspace.maps().progress());
            return buttons(ui, |ui| close_button(ui, cx, "Cancel"));
        };
        if uses.all.is_empty() {
            cx.send(Request::Close);
            return self.propose(cx);
        }
        widgets::caption(ui, &uses.summary());
        uses.table(ui, cx, room(ui));
        self.replacement_row(ui, cx);
        if footer(ui, cx, "Preview", true, |_| ()) {
            self.propose(cx);
        }
    }
}
