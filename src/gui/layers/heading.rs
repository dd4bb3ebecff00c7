//! The strip above the grid: what the section is, who uses it, and what can be added.

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::control;
use crate::engine::{Kind, ObjectKind};
use crate::format::ini::value;
use crate::gui::context::Cx;
use crate::gui::widgets::{self, Choice, Picker};
use crate::gui::{dialogs, uses};
use crate::model::analysis::{AiName, ObjectName, Role, SectionTrace, Sheet, Target};

pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet, shows_defaults: &mut bool) {
    let SectionTrace { name, stack, role, .. } = &sheet.trace;
    let object = match *role {
        Role::Rules(kind) if kind.can_be_renamed() => {
            Some(ObjectName { kind: ObjectKind::Type(kind), id: name.clone() })
        }
        _ => None,
    };
    let left = |ui: &mut Ui| {
        widgets::title(ui, &format!("[{name}]"));
        if let Some(title) = &sheet.title {
            widgets::clipped(ui, &**title);
        }
        widgets::aside(ui, role.description(cx.analysis.engine()));
    };
    widgets::spread(ui, left, |ui| {
        match *role {
            Role::Rules(kind) if let Some(object) = &object => type_menu(ui, cx, object, kind),
            Role::Ai(kind)
                if widgets::button(ui, Icon::Pencil, &format!("Open the {kind}")).clicked() =>
            {
                cx.go(Target::Ai(AiName::new(kind, name), None));
            }
            _ => {}
        }
        if matches!(role, Role::Rules(_) | Role::Ai(_)) {
            let unwritten = || {
                let rows = cx
                    .analysis
                    .trace(*stack, name, true)
                    .rows
                    .into_iter()
                    .filter(|row| row.assignments.is_empty());
                rows.map(|row| {
                    Choice::new(row.key.clone(), &*row.key)
                        .note(row.value.clone().unwrap_or_default())
                        .detail(row.help().unwrap_or_default())
                })
                .collect()
            };
            if let Some(key) = Picker::new("Add a key", widgets::with_icon(Icon::Plus, "Add a key"))
                .width(124.0)
                .show(ui, unwritten)
            {
                cx.go(Target::Section { stack: *stack, name: name.clone(), key: Some(key) });
                control::focus(ui);
            }
            widgets::checkbox(ui, shows_defaults, "Defaults");
        }
    });
    if let Some(object) = object {
        ui.horizontal(|ui| users(ui, cx, object));
    }
}

/// As many links as fit, each user once, and the way to all of them.
fn users(ui: &mut Ui, cx: &Cx<'_>, object: ObjectName) {
    ui.weak("Used by");
    let Some(uses) = cx.uses(&object) else { return widgets::aside(ui, "…") };
    if uses.all.is_empty() {
        return widgets::aside(ui, uses.summary());
    }
    let mut shown = Vec::new();
    for used in &uses.all {
        let start = value::cut(&used.user, 32);
        let text = match &used.map {
            Some(_) => used.file(),
            None if start == used.user => start.into(),
            None => format!("{start}…"),
        };
        if ui.available_width() < 420.0 {
            break;
        } else if !shown.contains(&text) {
            uses::link(ui, cx, &text, used);
            shown.push(text);
        }
    }
    if ui.small_button(format!("{}…", uses.summary())).clicked() {
        cx.open(dialogs::UsesOf::new(object));
    }
}

fn type_menu(ui: &mut Ui, cx: &Cx<'_>, object: &ObjectName, kind: Kind) {
    if widgets::icon_button(ui, Icon::Trash2, "Delete…").clicked() {
        cx.open(dialogs::Delete::new(cx, vec![object.clone()]));
    }
    if widgets::icon_button(ui, Icon::TextCursorInput, "Change the ID…").clicked() {
        cx.open(dialogs::ChangeId::new(object.clone()));
    }
    if kind.can_be_cloned() && widgets::button(ui, Icon::Copy, "Clone…").clicked() {
        cx.open(dialogs::CloneType::new(cx, &object.id));
    }
}
