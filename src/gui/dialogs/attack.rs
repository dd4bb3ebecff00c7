//! A task force, a script, a team and a trigger from one form.

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::{Dialog, LABEL, NARROW, file_row, first_field, footer};
use crate::edit::{AttackPlan, EASIER_PERCENTS, Provocation};
use crate::engine::{Argument, Difficulty, Kind};
use crate::gui::context::Cx;
use crate::gui::theme::GAP;
use crate::gui::widgets::{self, Choice, Picker, labelled, optional, type_choices};
use crate::insight::preview::Player;
use crate::model::ai::Ai;
use crate::model::game::LayerId;
use crate::model::wording::credits;

const FIELD: f32 = NARROW - LABEL - GAP;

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
        let engine = cx.analysis.engine();
        let (ai, plan, mut removed) = (cx.ai(), &mut self.plan, None);
        for (position, (count, unit)) in plan.members.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                *count = widgets::number(ui, &format!("Count of {unit}"), *count, 1..=99)
                    .unwrap_or(*count);
                widgets::cell(ui, FIELD - 100.0, |ui| {
                    widgets::clipped(ui, widgets::type_name(&ai.rules, &Kind::UNITS, unit));
                });
                removed = widgets::icon_button(ui, Icon::X, &format!("Remove {unit}"))
                    .clicked()
                    .then_some(position)
                    .or(removed);
            });
        }
        if let Some(position) = removed {
            plan.members.remove(position);
        }
        let buildable = || {
            let mut players = Player::all(ai, Difficulty::Hard);
            players.retain(|player| {
                plan.country.as_ref().is_none_or(|country| *country == player.country.id)
            });
            type_choices(&ai.rules, &Kind::UNITS, |unit| {
                players.iter().any(|player| player.can_build(unit))
            })
        };
        let picker =
            Picker::new("Add unit", widgets::with_icon(Icon::Plus, "Add unit")).width(FIELD);
        if let Some(unit) = ui
            .add_enabled_ui(plan.members.len() < engine.limits.task_force_members, |ui| {
                picker.show(ui, buildable)
            })
            .inner
        {
            plan.add(unit);
        }
    }

    fn sender(&mut self, ui: &mut Ui, ai: &Ai) {
        let anyone = "Whoever can build the units";
        let text = self
            .plan
            .country
            .as_ref()
            .map_or(anyone, |id| widgets::type_name(&ai.rules, &[Kind::Country], id));
        if let Some(country) = Picker::new("Sent by", text)
            .width(FIELD)
            .show(ui, || optional(anyone, widgets::house_choices(ai)))
        {
            self.plan.country = country;
        }
    }

    fn target(&mut self, ui: &mut Ui, ai: &Ai) {
        let choices =
            || widgets::argument_choices(ai, Argument::Quarry).into_iter().skip(1).collect();
        let picker = Picker::new("Target", ai.argument_text(Argument::Quarry, self.plan.quarry))
            .width(FIELD);
        self.plan.quarry = picker.show(ui, choices).unwrap_or(self.plan.quarry);
    }

    fn condition(&mut self, ui: &mut Ui, ai: &Ai) {
        let rules = &*ai.rules;
        let none = "No condition";
        let any_harvester = "Any harvester";
        let text = match &self.plan.provocation {
            None => none,
            Some(Provocation::AnyHarvester) => any_harvester,
            Some(Provocation::Type(id)) => widgets::type_name(rules, &Kind::TECHNOS, id),
        };
        let choices = || {
            let players = Player::all(ai, Difficulty::Hard);
            let harvesters = Provocation::AnyHarvester.types(rules);
            let any = (!harvesters.is_empty()).then(|| {
                Choice::new(Provocation::AnyHarvester, any_harvester).detail(harvesters.join(", "))
            });
            let types = type_choices(rules, &Kind::TECHNOS, |object| {
                players.iter().any(|player| player.may_own(object))
            });
            optional(
                none,
                any.into_iter()
                    .chain(types.into_iter().map(|choice| choice.map(Provocation::Type))),
            )
        };
        if let Some(provocation) =
            Picker::new("If the enemy has", text).width(FIELD).show(ui, choices)
        {
            self.plan.provocation = provocation;
        }
    }

    fn difficulties(&mut self, ui: &mut Ui) {
        let AttackPlan { difficulties, has_easier_copies, .. } = &mut self.plan;
        labelled(ui, "Difficulty", LABEL, |ui| {
            for level in Difficulty::ALL {
                *has_easier_copies &=
                    !widgets::checkbox(ui, &mut difficulties[level as usize], level.to_string())
                        .changed();
            }
        });
        labelled(ui, "", LABEL, |ui| {
            let [easy, normal] = EASIER_PERCENTS;
            let text = format!("Smaller copies for Easy ({easy}%) and Normal ({normal}%)");
            if widgets::checkbox(ui, has_easier_copies, text)
                .accessible_name("Smaller copies")
                .changed()
            {
                *difficulties = [false, false, true];
            }
        });
    }
}

impl Dialog for NewAttack {
    fn title(&self) -> String {
        "New attack".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let ai = cx.ai();
        labelled(ui, "Name", LABEL, |ui| {
            first_field(
                ui,
                "Attack name",
                &mut self.plan.name,
                "Harvester raid",
                &mut self.has_begun,
            )
        });
        labelled(ui, "Sent by", LABEL, |ui| self.sender(ui, ai));
        ui.horizontal_top(|ui| {
            widgets::cell(ui, LABEL, |ui| ui.label("Units"));
            ui.vertical(|ui| self.units(ui, cx));
        });
        labelled(ui, "Target", LABEL, |ui| self.target(ui, ai));
        labelled(ui, "If the enemy has", LABEL, |ui| self.condition(ui, ai));
        self.difficulties(ui);
        file_row(ui, cx, &mut self.layer, cx.ai_layers());
        let obstacle = self.plan.check().err();
        let cost = || format!("The team costs {}.", credits(self.plan.cost(&ai.rules)));
        widgets::note(ui, obstacle.as_ref().map_or_else(cost, ToString::to_string));
        if footer(ui, cx, "Create", obstacle.is_none(), |_| ()) {
            let (plan, layer) = (self.plan.clone(), self.layer);
            cx.change(move |editor| editor.new_attack(&plan, layer));
        }
    }
}
