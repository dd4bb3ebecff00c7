//! A task force, a script, a team and a trigger from one form.

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::{Dialog, LABEL, file_row, first_field, footer};
use crate::ai::MAX_MEMBERS;
use crate::edit::AttackPlan;
use crate::game::LayerId;
use crate::gui::context::Cx;
use crate::gui::widgets::{self, Picker, labelled, optional, type_choices};
use crate::preview::Player;
use crate::schema::{Argument, Difficulty, Kind};

const FIELD: f32 = 270.0;

pub struct NewAttack {
    plan: AttackPlan,
    layer: LayerId,
    has_begun: bool,
}

impl NewAttack {
    pub fn new(layer: LayerId) -> NewAttack {
        NewAttack { plan: AttackPlan::default(), layer, has_begun: false }
    }

    fn units(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let (ai, plan, mut removed) = (cx.ai(), &mut self.plan, None);
        for (position, (count, unit)) in plan.members.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                *count = widgets::number(ui, &format!("Count of {unit}"), *count, 1..=99).unwrap_or(*count);
                widgets::cell(ui, FIELD - 100.0, |ui| {
                    widgets::clipped(ui, widgets::type_name(&ai.rules, &Kind::UNITS, unit))
                });
                removed = widgets::icon_button(ui, Icon::X, &format!("Remove {unit}"))
                    .clicked()
                    .then_some(position)
                    .or(removed);
            });
        }
        removed.into_iter().for_each(|position| _ = plan.members.remove(position));
        let buildable = || {
            let mut players = Player::all(ai, Difficulty::Hard);
            players.retain(|player| plan.country.as_ref().is_none_or(|country| *country == player.country.id));
            type_choices(&ai.rules, &Kind::UNITS, |unit| players.iter().any(|player| player.can_build(unit)))
        };
        let picker = Picker::new("Add unit", "Add unit").width(FIELD);
        if let Some(unit) = ui.add_enabled_ui(plan.members.len() < MAX_MEMBERS, |ui| picker.show(ui, buildable)).inner {
            plan.add(unit);
        }
    }
}

impl Dialog for NewAttack {
    fn title(&self) -> String {
        "New attack".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let (ai, rules) = (cx.ai(), cx.analysis.rules());
        labelled(ui, "Name", LABEL, |ui| {
            first_field(ui, "Attack name", &mut self.plan.name, "Harvester raid", &mut self.has_begun)
        });
        labelled(ui, "Sent by", LABEL, |ui| {
            let anyone = "Whoever can build the units";
            let text = self
                .plan
                .country
                .as_ref()
                .map_or(anyone, |country| widgets::type_name(rules, &[Kind::Country], country));
            let picked =
                Picker::new("Sent by", text).width(FIELD).show(ui, || optional(anyone, widgets::house_choices(ai)));
            picked.into_iter().for_each(|country| self.plan.country = country);
        });
        ui.horizontal_top(|ui| {
            widgets::cell(ui, LABEL, |ui| ui.label("Units"));
            ui.vertical(|ui| self.units(ui, cx));
        });
        let plan = &mut self.plan;
        labelled(ui, "Target", LABEL, |ui| {
            let text = |quarry| ai.argument_text(Argument::Quarry, quarry);
            let choices = || widgets::argument_choices(ai, Argument::Quarry).into_iter().skip(1).collect();
            plan.quarry =
                Picker::new("Target", text(plan.quarry)).width(FIELD).show(ui, choices).unwrap_or(plan.quarry);
        });
        labelled(ui, "If the enemy has", LABEL, |ui| {
            let text = plan
                .enemy_owns
                .as_ref()
                .map_or("No condition", |object| widgets::type_name(rules, &Kind::TECHNOS, object));
            let choices = || {
                let players = Player::all(ai, Difficulty::Hard);
                optional(
                    "No condition",
                    type_choices(rules, &Kind::TECHNOS, |object| players.iter().any(|player| player.may_own(object))),
                )
            };
            Picker::new("If the enemy has", text)
                .width(FIELD)
                .show(ui, choices)
                .into_iter()
                .for_each(|object| plan.enemy_owns = object);
        });
        labelled(ui, "Difficulty", LABEL, |ui| {
            Difficulty::ALL
                .into_iter()
                .for_each(|level| _ = widgets::checkbox(ui, &mut plan.difficulties[level as usize], level.to_string()));
        });
        file_row(ui, cx, &mut self.layer, cx.ai_layers());
        if footer(ui, cx, "Create", !self.plan.members.is_empty(), |_| ()) {
            cx.change(cx.editor().new_attack(&self.plan, self.layer));
        }
    }
}
