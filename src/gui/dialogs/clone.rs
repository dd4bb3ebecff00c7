//! A new type from another, with as much of its own as the user chooses.

use eframe::egui::Ui;

use super::parts::{FirstField, Footer, LABEL, file_row};
use crate::edit::ClonePlan;
use crate::engine::{Kind, keys};
use crate::gui::context::{Cx, Dialog};
use crate::gui::widgets::{self, labelled};
use crate::model::analysis::Stack;
use crate::model::game::LayerId;
use crate::model::rules::{Object, Rules};

/// The form for a clone.
pub(crate) struct CloneType {
    title: String,
    plan: ClonePlan,
    layer: LayerId,
    id_field: FirstField,
}

impl CloneType {
    /// It starts with the usual choices.
    pub(crate) fn new(cx: &Cx<'_>, original: &Object) -> CloneType {
        CloneType {
            title: format!("New {} from {}", original.kind.noun(), original.name()),
            plan: ClonePlan::usual(cx.analysis.rules(), original),
            layer: cx.analysis.layer_for_clone(&original.id),
            id_field: FirstField::default(),
        }
    }

    fn unit_rows(&mut self, ui: &mut Ui, rules: &Rules, unit: &Object) {
        let plan = &mut self.plan;
        labelled(ui, "Name", LABEL, |ui| {
            widgets::line_edit(ui, "New name", &mut plan.name, unit.name(), f32::INFINITY)
        });
        let is_armed =
            keys::WEAPON_SLOTS.into_iter().any(|slot| rules.follow(unit, slot).is_some());
        labelled(ui, "Gets its own", LABEL, |ui| {
            ui.add_enabled_ui(is_armed, |ui| {
                widgets::checkbox(ui, &mut plan.has_own_weapons, "Weapons")
            });
            ui.add_enabled_ui(is_armed && plan.has_own_weapons, |ui| {
                widgets::checkbox(ui, &mut plan.has_own_warheads, "Warheads")
            });
            widgets::checkbox(ui, &mut plan.has_own_art, "Art section");
        });
        if let Some(other) = rules.other_form(unit) {
            labelled(ui, "", LABEL, |ui| {
                widgets::checkbox(
                    ui,
                    &mut plan.has_own_other_form,
                    format!("Other form: a copy of {}", other.name()),
                )
            });
        }
        let image = unit.image();
        let remark = match (plan.has_own_art, unit.kind) {
            (false, _) => format!("It shares the picture and the cameo of {image}."),
            (true, Kind::Building) => {
                format!("It keeps the sprite of {image}, and can have another cameo.")
            }
            (true, _) => format!(
                "It can have another cameo. Copy the sprite or the voxel of {image} as {}, or it is invisible.",
                plan.id
            ),
        };
        widgets::note(ui, remark);
    }
}

impl Dialog for CloneType {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let rules = cx.analysis.rules();
        labelled(ui, "ID", LABEL, |ui| self.id_field.show(ui, "New ID", &mut self.plan.id, ""));
        if let Some(unit) = rules.find_among(&Kind::TECHNOS, &self.plan.original) {
            self.unit_rows(ui, rules, unit);
        }
        file_row(ui, cx, &mut self.layer, Stack::Rules);
        if Footer::new("Preview").ready_if(!self.plan.id.is_empty()).show(ui, cx) {
            let plan = ClonePlan { id: self.plan.id.trim().into(), ..self.plan.clone() };
            let layer = self.layer;
            cx.propose(move |editor| editor.clone_type(&plan, layer));
        }
    }
}
