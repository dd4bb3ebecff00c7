//! The strip above the grid: what the section is, who uses it, and what can be added.

use std::sync::Arc;

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::value_control;
use crate::engine::{AiKind, Kind, ObjectKind};
use crate::format::ini::value;
use crate::gui::context::Cx;
use crate::gui::widgets::{self, Choice, Picker};
use crate::gui::{controls, dialogs};
use crate::insight::uses::Use;
use crate::model::analysis::{AiName, ObjectName, Role, SectionTrace, Sheet, Target};

/// In bytes.
const LONGEST_USER: usize = 32;
/// What the links to users leave for one more link and the button after them.
const ROOM_AFTER_LINKS: f32 = 420.0;

/// Draws the strip.
pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet, shows_defaults: &mut bool) {
    let trace = &sheet.trace;
    let description = |ui: &mut Ui| {
        widgets::title(ui, &format!("[{}]", trace.name));
        if let Some(title) = &sheet.title {
            widgets::clipped(ui, &**title);
        }
        widgets::aside(ui, trace.role.description(cx.analysis.engine()));
    };
    widgets::spread(ui, description, |ui| {
        match trace.role {
            Role::Rules(kind) => type_buttons(ui, cx, kind, &trace.name),
            Role::Ai(kind) => page_button(ui, cx, kind, &trace.name),
            // These have no known keys to add.
            Role::List | Role::AiList | Role::MapData | Role::Unread => return,
        }
        add_key_picker(ui, cx, trace);
        widgets::checkbox(ui, shows_defaults, "Defaults");
    });
    if let Role::Rules(kind) = trace.role
        && kind.can_be_renamed()
    {
        ui.horizontal(|ui| users(ui, cx, type_called(kind, &trace.name)));
    }
}

fn type_called(kind: Kind, id: &Arc<str>) -> ObjectName {
    ObjectName { kind: ObjectKind::Type(kind), id: id.clone() }
}

fn type_buttons(ui: &mut Ui, cx: &Cx<'_>, kind: Kind, id: &Arc<str>) {
    if !kind.can_be_renamed() {
        return;
    }
    if widgets::icon_button(ui, Icon::Trash2, "Delete…").clicked() {
        cx.open(dialogs::Delete::new(cx, vec![type_called(kind, id)]));
    }
    if widgets::icon_button(ui, Icon::TextCursorInput, "Change the ID…").clicked() {
        cx.open(dialogs::ChangeId::new(type_called(kind, id)));
    }
    if kind.can_be_cloned() && widgets::button(ui, Icon::Copy, "Clone…").clicked() {
        cx.open(dialogs::CloneType::new(cx, id));
    }
}

fn page_button(ui: &mut Ui, cx: &Cx<'_>, kind: AiKind, id: &str) {
    if widgets::button(ui, Icon::Pencil, &format!("Open the {}", kind.label())).clicked() {
        cx.go(Target::Ai(AiName::new(kind, id), None));
    }
}

/// The keys that no file writes, with their defaults.
fn unwritten_keys(cx: &Cx<'_>, trace: &SectionTrace) -> Vec<Choice<Arc<str>>> {
    let with_defaults = true;
    let mut choices = Vec::new();
    for row in cx.analysis.trace(trace.stack, &trace.name, with_defaults).rows {
        if row.assignments.is_empty() {
            let choice =
                Choice::new(row.key.clone(), &*row.key).detail(row.help().unwrap_or_default());
            choices.push(choice.note(row.value.unwrap_or_default()));
        }
    }
    choices
}

/// Selects the key's row. Nothing is written until it is given a value.
fn add_key_picker(ui: &mut Ui, cx: &Cx<'_>, trace: &SectionTrace) {
    let picker = Picker::adding("Add a key").width(124.0);
    if let Some(key) = picker.show(ui, || unwritten_keys(cx, trace)) {
        cx.go(Target::Section { stack: trace.stack, name: trace.name.clone(), key: Some(key) });
        value_control::focus_next_frame(ui);
    }
}

/// A use in a map goes by the map's file.
fn user_text(used: &Use) -> String {
    if used.map.is_some() {
        return used.file();
    }
    let start = value::cut(&used.user, LONGEST_USER);
    if start == used.user { start.into() } else { format!("{start}…") }
}

/// As many links as fit, each user once, and the way to all of them.
fn users(ui: &mut Ui, cx: &Cx<'_>, object: ObjectName) {
    ui.weak("Used by");
    let Some(uses) = cx.uses(&object) else {
        widgets::aside(ui, "…");
        return;
    };
    if uses.all.is_empty() {
        widgets::aside(ui, uses.summary());
        return;
    }
    let mut shown = Vec::new();
    for used in &uses.all {
        if ui.available_width() < ROOM_AFTER_LINKS {
            break;
        }
        let text = user_text(used);
        if !shown.contains(&text) {
            controls::use_link(ui, cx, &text, used);
            shown.push(text);
        }
    }
    if ui.small_button(format!("{}…", uses.summary())).clicked() {
        cx.open(dialogs::UsesOf::new(object));
    }
}
