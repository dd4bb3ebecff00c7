//! The strip above the grid: what the section is, who uses it, and what can be added.

use std::sync::Arc;

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::control;
use crate::gui::context::Cx;
use crate::gui::dialogs;
use crate::gui::widgets::{self, Choice, Picker};
use crate::model::analysis::{AiName, Role, SectionTrace, Sheet, Target};

pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet, shows_defaults: &mut bool) {
    let SectionTrace { name, stack, role, .. } = &sheet.trace;
    let left = |ui: &mut Ui| {
        widgets::title(ui, &format!("[{name}]"));
        if let Some(title) = &sheet.title {
            widgets::clipped(ui, &**title);
        }
        widgets::aside(ui, role.description());
    };
    widgets::spread(ui, left, |ui| {
        match *role {
            Role::Rules(kind)
                if kind.can_be_cloned() && widgets::button(ui, Icon::Copy, "Clone…").clicked() =>
            {
                cx.open(dialogs::CloneType::new(cx, name))
            }
            Role::Ai(kind)
                if widgets::button(ui, Icon::Pencil, &format!("Open the {kind}")).clicked() =>
            {
                cx.go(Target::Ai(AiName::new(kind, name), None))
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
    if !sheet.users.is_empty() {
        ui.horizontal(|ui| users(ui, cx, &sheet.users));
    }
}

fn users(ui: &mut Ui, cx: &Cx<'_>, mut users: &[(Arc<str>, &'static str)]) {
    ui.weak("Used by");
    let all = users;
    while let [(user, key), rest @ ..] = users
        && ui.available_width() > 260.0
    {
        let is_repeated = all.iter().filter(|(other, _)| other == user).nth(1).is_some();
        let text = if is_repeated { format!("{user}.{key}") } else { user.to_string() };
        cx.link(ui, &text, || Target::rules(user, Some(key)));
        users = rest;
    }
    let choices = || {
        users
            .iter()
            .map(|(user, key)| Choice::new(Target::rules(user, Some(key)), &**user).note(*key))
            .collect()
    };
    if let Some(target) = (!users.is_empty())
        .then(|| {
            Picker::new("More users", format!("{} more", users.len()))
                .width(100.0)
                .show(ui, choices)
        })
        .flatten()
    {
        cx.go(target);
    }
}
