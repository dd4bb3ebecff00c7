//! A task force's members.

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::page::Subject;
use crate::edit::ForceEdit;
use crate::engine::{Kind, TeamKey};
use crate::gui::widgets::{self, Picker};
use crate::model::ai::TaskForce;
use crate::model::analysis::{Field, Target};
use crate::model::wording::credits;

pub fn form(ui: &mut Ui, subject: &Subject<'_>, force: &TaskForce) {
    let engine = subject.cx.analysis.engine();
    let task_force_members = engine.limits.task_force_members;
    let (cx, ai) = (subject.cx, subject.cx.ai());
    let edit = |change: ForceEdit| {
        cx.change(
            subject
                .plan(move |editor, name, layers| editor.edit_force(name, change.clone(), layers)),
        );
    };
    let units = || widgets::type_choices(&ai.rules, &Kind::UNITS, |_| true);
    widgets::subheading(
        ui,
        &format!("Members: {} in all, from tech level {}", credits(force.cost), force.tech_level),
    );
    for (at, member) in force.slots.iter().enumerate() {
        let unit = member.unit().map(|unit| &ai.rules[unit]);
        let number = at + 1;
        let row = subject.row(ui, Field::Slot(member.slot), |ui| {
            widgets::grip(ui, at, force.slots.len(), "member", |to| {
                edit(ForceEdit::Move { from: at, to });
            });
            if let Some(count) =
                widgets::number(ui, &format!("Count {number}"), member.count, 1..=999)
            {
                edit(ForceEdit::SetCount(at, count));
            }
            let name = format!("Unit {number}");
            let picker = Picker::new(&name, unit.map_or(&*member.id, |unit| unit.name()))
                .width(220.0)
                .broken(!member.is_loaded());
            if let Some(unit) = picker.show(ui, units) {
                edit(ForceEdit::SetUnit(at, unit));
            }
            if widgets::icon_button(ui, Icon::X, &format!("Remove member {number}")).clicked() {
                edit(ForceEdit::Remove(at));
            }
            subject.mark(ui, Field::Slot(member.slot));
            if let Some(unit) = unit {
                widgets::cell(ui, 80.0, |ui| {
                    cx.link(ui, &unit.id, || Target::rules(&unit.id, None));
                });
                widgets::help(ui, &widgets::type_facts(unit));
            }
        });
        if let Some(from) = widgets::dropped_on(ui, &row, at) {
            edit(ForceEdit::Move { from, to: at });
        }
    }
    ui.horizontal(|ui| {
        if let Some(unit) =
            Picker::new("Add unit", widgets::with_icon(Icon::Plus, "Add unit")).show(ui, units)
        {
            edit(ForceEdit::Add { unit, count: 1 });
        }
        widgets::help(
            ui,
            &format!(
                "{} of {task_force_members} kinds. Adding one that is there raises its count.",
                force.slots.len()
            ),
        );
    });
    widgets::subheading(ui, "Recruiting");
    widgets::labelled(ui, "Group", 60.0, |ui| {
        widgets::text_field(ui, "Group", &force.group.to_string(), 72.0, |text| {
            let text = text.to_owned();
            cx.try_change(subject.plan(move |editor, name, layers| {
                editor.set_team_key(std::slice::from_ref(name), TeamKey::Group, &text, layers)
            }))
        });
        widgets::help(
            ui,
            "The group that its teams recruit from when they name none themselves. Default: -1.",
        );
    });
}
