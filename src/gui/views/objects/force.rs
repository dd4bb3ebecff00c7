//! A task force's members.

use eframe::egui::{Ui, vec2};
use lucide_icons::Icon;

use super::subject::Subject;
use crate::edit::ForceEdit;
use crate::engine::{Kind, TeamKey};
use crate::gui::theme::GAP;
use crate::gui::widgets::MEDIUM_FACE;
use crate::gui::widgets::{self, Picker};
use crate::insight::fields::type_facts;
use crate::insight::picture::Face;
use crate::model::ai::TaskForce;
use crate::model::analysis::{Field, Target};
use crate::model::wording::credits;

const GROUP_HELP: &str =
    "The group that its teams recruit from when they name none themselves. Default: -1.";

fn edit(subject: &Subject<'_>, change: ForceEdit) {
    subject.change(move |editor, force, destination| {
        editor.edit_force(force, change.clone(), destination)
    });
}

pub(super) fn form(ui: &mut Ui, subject: &Subject<'_>, force: &TaskForce) {
    let ai = subject.cx.ai();
    let cost = credits(force.cost);
    widgets::subheading(
        ui,
        &format!("Members: {cost} in all, from tech level {}", force.tech_level),
    );
    for (at, member) in force.slots.iter().enumerate() {
        let row =
            subject.row(ui, Field::Slot(member.slot), |ui| member_row(ui, subject, force, at));
        if let Some(from) = widgets::dropped_on(ui, &row, at, "member") {
            edit(subject, ForceEdit::Move { from, to: at });
        }
    }
    ui.horizontal(|ui| {
        let units = || widgets::type_choices(&ai.rules, &Kind::UNITS);
        if let Some(unit) = Picker::adding("Add unit").show(ui, units) {
            edit(subject, ForceEdit::Add { unit, count: 1 });
        }
        let count = force.slots.len();
        let most = ai.engine().limits.task_force_members;
        let help = format!("{count} of {most} kinds. Adding one that is there raises its count.");
        widgets::help(ui, &help);
    });

    widgets::subheading(ui, "Recruiting");
    widgets::labelled(ui, "Group", 60.0, |ui| {
        let set = |text: &str| subject.try_set_key(TeamKey::Group, text);
        widgets::text_field(ui, "Group", &force.group.to_string(), 72.0, set);
        widgets::help(ui, GROUP_HELP);
    });
}

fn member_row(ui: &mut Ui, subject: &Subject<'_>, force: &TaskForce, at: usize) {
    let rules = &subject.cx.ai().rules;
    let member = &force.slots[at];
    let unit = member.unit().map(|unit| &rules[unit]);
    let number = at + 1;

    // Or what stands before the picture would be centred on a lower row.
    ui.allocate_space(vec2(0.0, MEDIUM_FACE.y));
    if let Some(to) = widgets::grip(ui, at, force.slots.len(), "member") {
        edit(subject, ForceEdit::Move { from: at, to });
    }
    if let Some(count) = widgets::number(ui, &format!("Count {number}"), member.count, 1..=999) {
        edit(subject, ForceEdit::SetCount { at, count });
    }
    match unit.and_then(|unit| Face::of(rules, unit, None)) {
        Some(face) => {
            widgets::face(ui, &face, MEDIUM_FACE);
        }
        None => ui.add_space(MEDIUM_FACE.x + GAP),
    }
    let name = format!("Unit {number}");
    let text = unit.map_or(&*member.id, |unit| unit.name());
    let picker = Picker::new(&name, text).width(220.0).broken(!member.is_loaded());
    if let Some(unit) = picker.show(ui, || widgets::type_choices(rules, &Kind::UNITS)) {
        edit(subject, ForceEdit::SetUnit { at, unit });
    }
    if widgets::icon_button(ui, Icon::X, &format!("Remove member {number}")).clicked() {
        edit(subject, ForceEdit::Remove(at));
    }
    subject.problem_mark(ui, Field::Slot(member.slot));
    if let Some(unit) = unit {
        widgets::cell(ui, 80.0, |ui| {
            subject.cx.link(ui, &unit.id, || Target::rules(&unit.id, None));
        });
        widgets::help(ui, &type_facts(unit));
    }
}
