//! A team that a map trigger brings in, from one form beside the map.

use eframe::egui::{Ui, vec2};
use lucide_icons::Icon;

use super::parts::{FirstField, Footer, LABEL, delay_field, members_row, room};
use crate::edit::{ReinforcementPlan, Spot};
use crate::engine::Kind;
use crate::gui::context::{Cx, Dialog};
use crate::gui::controls::{Gesture, MapCanvas};
use crate::gui::theme::GAP;
use crate::gui::widgets::{self, Picker, labelled, optional};
use crate::insight::mission::transports;
use crate::model::ai::{Ai, Stop};

const FIELD: f32 = 250.0;
const ON_FOOT: &str = "None";
const THE_START: &str = "The start of the game";

/// The form for a new reinforcement.
pub(crate) struct NewReinforcement {
    plan: ReinforcementPlan,
    name_field: FirstField,
}

impl NewReinforcement {
    /// An empty form, for the mission's player if there is one.
    pub(crate) fn new(cx: &Cx<'_>) -> NewReinforcement {
        let house = cx.ai().player().map(|country| country.id.to_string());
        NewReinforcement {
            plan: ReinforcementPlan::for_house(house),
            name_field: FirstField::default(),
        }
    }

    fn units(&mut self, ui: &mut Ui, ai: &Ai) {
        let plan = &mut self.plan;
        labelled(ui, "For", LABEL, |ui| {
            let text = plan
                .house
                .as_ref()
                .map_or_else(|| "Choose a house".into(), |id| ai.house_text(&ai.house_called(id)));
            let houses = || widgets::owner_choices(ai);
            if let Some(house) = Picker::new("For", text).width(FIELD).show(ui, houses) {
                plan.house = house;
            }
        });
        members_row(ui, ai, &mut plan.members, FIELD, || ai.rules.of_kinds(&Kind::UNITS).collect());
        labelled(ui, "Transport", LABEL, |ui| {
            let text = plan
                .transport
                .as_ref()
                .map_or(ON_FOOT, |id| widgets::type_name(&ai.rules, &Kind::UNITS, id));
            let choices =
                || optional(ON_FOOT, widgets::choices_of_types(&ai.rules, transports(ai)));
            if let Some(transport) = Picker::new("Transport", text).width(FIELD).show(ui, choices) {
                plan.transport = transport;
            }
        });
    }

    fn timing(&mut self, ui: &mut Ui, ai: &Ai) {
        let plan = &mut self.plan;
        labelled(ui, "Seconds", LABEL, |ui| {
            delay_field(ui, &mut plan.delay);
        });
        labelled(ui, "After", LABEL, |ui| {
            let earlier = plan.after.as_ref().and_then(|id| ai.logic().find(id));
            let text = earlier.map_or(THE_START, |id| &ai.logic()[id].name);
            let choices = || optional(THE_START, widgets::map_trigger_choices(ai));
            if let Some(after) = Picker::new("After", text).width(FIELD).show(ui, choices) {
                plan.after = after;
            }
        });
        labelled(ui, "Difficulty", LABEL, |ui| {
            for (level, is_on) in &mut plan.difficulties {
                widgets::checkbox(ui, is_on, level.to_string());
            }
        });
    }

    fn route(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let route = &mut self.plan.route;
        let help = |ui: &mut Ui| {
            widgets::aside(
                ui,
                "Click where they arrive, and then each stop. Bare ground gets a new waypoint.",
            );
        };
        widgets::spread(ui, help, |ui| {
            if widgets::icon_button(ui, Icon::Undo2, "Take the last stop back").clicked() {
                route.pop();
            }
        });
        let stop_at = |spot: &Spot| match *spot {
            Spot::Waypoint(number) => cx.ai().stop_at(number),
            Spot::Cell(cell) => Stop { waypoint: None, cell: Some(cell) },
        };
        let stops: Vec<Stop> = route.iter().map(stop_at).collect();
        let (starts, rest) = stops.split_at(stops.len().min(1));
        let size = vec2(ui.available_width(), room(ui).clamp(160.0, 520.0));
        let canvas = MapCanvas {
            name: "Map for the route",
            size,
            starts,
            route: rest,
            has_the_wheel: true,
            ..MapCanvas::default()
        };
        if let Some(Gesture::Clicked(spot)) = canvas.show(ui, cx)
            && route.last() != Some(&spot)
        {
            route.push(spot);
        }
    }
}

impl Dialog for NewReinforcement {
    fn title(&self) -> String {
        "New reinforcement".into()
    }

    fn width(&self) -> f32 {
        1140.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let ai = cx.ai();
        let share = ((LABEL + FIELD + 3.0 * GAP) / ui.available_width()).min(0.7);
        widgets::split(ui, share, |form, map| {
            labelled(form, "Name", LABEL, |ui| {
                self.name_field.show(ui, "Reinforcement name", &mut self.plan.name, "Buggy raid");
            });
            self.units(form, ai);
            self.timing(form, ai);
            self.route(map, cx);
        });
        let checked = self.plan.check(ai.engine());
        match &checked {
            Ok(()) => widgets::note(
                ui,
                "This writes a task force, a script, a team, a trigger and its tag into the map.",
            ),
            Err(refusal) => widgets::note(ui, refusal.to_string()),
        }
        if Footer::new("Create").ready_if(checked.is_ok()).show(ui, cx) {
            let plan = self.plan.clone();
            cx.change(move |editor| editor.new_reinforcement(&plan));
        }
    }
}
