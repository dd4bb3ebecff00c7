//! Finding the uses of a type or an AI object, changing its ID, and deleting it.

use std::sync::Arc;

use eframe::egui::Ui;

use super::parts::{FirstField, Footer, LABEL, closing_row, room};
use crate::engine::ObjectKind;
use crate::gui::context::{Cx, Dialog};
use crate::gui::controls;
use crate::gui::theme::BROAD_DIALOG;
use crate::gui::uses_job::UsesJob;
use crate::gui::widgets::{self, Choice, Picker};
use crate::model::analysis::ObjectName;
use crate::model::wording::plural;

const NO_REPLACEMENT: &str = "Nothing: leave the links broken";

/// "the AI trigger Raid"
fn the_object(kind: ObjectKind, name: &str) -> String {
    match kind {
        ObjectKind::Ai(kind) => format!("the {} {name}", kind.label()),
        ObjectKind::Type(_) | ObjectKind::MapTrigger | ObjectKind::Media(_) => {
            format!("the {kind} {name}")
        }
    }
}

/// Its ID, if no scenario has it.
fn display_name(cx: &Cx<'_>, object: &ObjectName) -> String {
    let name = cx.analysis.with_object(object, |_, found| found.name().to_owned());
    name.unwrap_or_else(|| object.id.to_string())
}

fn search_progress(ui: &mut Ui, cx: &Cx<'_>) {
    widgets::progress(ui, "Looking through the maps", cx.workspace.maps().progress());
}

/// Every line of the mod that uses an object.
pub(crate) struct UsesOf {
    object: ObjectName,
    job: UsesJob,
}

impl UsesOf {
    /// The search begins when it is shown.
    pub(crate) fn new(object: ObjectName) -> UsesOf {
        UsesOf { object, job: UsesJob::default() }
    }
}

impl Dialog for UsesOf {
    fn title(&self) -> String {
        format!("Uses of {}", the_object(self.object.kind, &self.object.id))
    }

    fn width(&self) -> f32 {
        BROAD_DIALOG
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        match cx.uses_from(&mut self.job, std::slice::from_ref(&self.object)) {
            Some(uses) => {
                widgets::note(ui, format!("{}.", uses.summary()));
                if !uses.all.is_empty() {
                    controls::uses_table(ui, cx, &uses.all, room(ui) + 90.0);
                }
            }
            None => search_progress(ui, cx),
        }
        closing_row(ui, cx, "Close");
    }
}

/// Asks for an object's new ID.
pub(crate) struct ChangeId {
    object: ObjectName,
    id: String,
    id_field: FirstField,
}

impl ChangeId {
    /// It begins with the old ID.
    pub(crate) fn new(object: ObjectName) -> ChangeId {
        ChangeId { id: object.id.to_string(), object, id_field: FirstField::default() }
    }
}

impl Dialog for ChangeId {
    fn title(&self) -> String {
        format!("Change the ID of {}", the_object(self.object.kind, &self.object.id))
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        self.id_field.show(ui, "New ID", &mut self.id, "");
        widgets::note(
            ui,
            "Every reference that the game reads follows, in the mod and in its maps. Comments and unlisted sections stay.",
        );
        if Footer::new("Preview").ready_if(*self.id != *self.object.id).show(ui, cx) {
            let object = self.object.clone();
            let id = self.id.clone();
            cx.propose(move |editor| editor.change_id(&object, &id));
        }
    }
}

/// Asks what is to replace deleted objects. If nothing uses them, it goes on to the preview.
pub(crate) struct Delete {
    title: String,
    objects: Vec<ObjectName>,
    job: UsesJob,
    replacement: Option<ObjectName>,
}

fn replacement_choices(cx: &Cx<'_>, kind: ObjectKind) -> Vec<Choice<Option<Arc<str>>>> {
    let choices = match kind {
        ObjectKind::Type(kind) => widgets::type_choices(cx.analysis.rules(), &[kind]),
        ObjectKind::Ai(kind) => widgets::object_choices(cx.ai(), kind),
        ObjectKind::MapTrigger => widgets::map_trigger_choices(cx.ai()),
        ObjectKind::Media(kind) => widgets::media_choices(cx.analysis.rules(), kind),
    };
    widgets::optional(NO_REPLACEMENT, choices)
}

impl Delete {
    /// The objects are all of one kind.
    pub(crate) fn new(cx: &Cx<'_>, objects: Vec<ObjectName>) -> Delete {
        let what = match objects.as_slice() {
            [only] => the_object(only.kind, &display_name(cx, only)),
            several => plural(several.len(), "object"),
        };
        Delete {
            title: format!("Delete {what}"),
            objects,
            job: UsesJob::default(),
            replacement: None,
        }
    }

    fn propose(&self, cx: &Cx<'_>) {
        let objects = self.objects.clone();
        let replacement = self.replacement.clone();
        cx.propose(move |editor| editor.delete(&objects, replacement.as_ref()));
    }

    fn replacement_row(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let Some(&ObjectName { kind, .. }) = self.objects.first() else { return };
        let text = match &self.replacement {
            Some(object) => display_name(cx, object),
            None => NO_REPLACEMENT.into(),
        };
        widgets::labelled(ui, "Replace with", LABEL, |ui| {
            let picker = Picker::new("Replace with", text).width(280.0);
            if let Some(picked) = picker.show(ui, || replacement_choices(cx, kind)) {
                self.replacement = picked.map(|id| ObjectName { kind, id });
            }
        });
    }
}

impl Dialog for Delete {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn width(&self) -> f32 {
        BROAD_DIALOG
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let Some(uses) = cx.uses_from(&mut self.job, &self.objects) else {
            search_progress(ui, cx);
            closing_row(ui, cx, "Cancel");
            return;
        };
        if uses.all.is_empty() {
            cx.close_dialog();
            self.propose(cx);
            return;
        }
        widgets::caption(ui, &uses.summary());
        controls::uses_table(ui, cx, &uses.all, room(ui));
        self.replacement_row(ui, cx);
        if Footer::new("Preview").show(ui, cx) {
            self.propose(cx);
        }
    }
}
