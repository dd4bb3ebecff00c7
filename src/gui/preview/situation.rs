//! The form for the state of a match.

use std::sync::Arc;

use eframe::egui::{self, Ui};

use crate::engine::{AiKind, Kind};
use crate::gui::context::Cx;
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::preview::{Counts, Situation};

const LABEL: f32 = 132.0;

pub fn form(ui: &mut Ui, cx: &Cx<'_>, situation: &mut Situation) {
    let Situation {
        tech_level,
        has_enemy,
        own,
        enemy,
        enemy_money,
        enemy_spare_power,
        offensive_teams,
        defensive_teams,
        teams,
    } = situation;
    let numbers = [
        ("Tech level", tech_level, 1..=99),
        ("Attack teams alive", offensive_teams, 0..=999),
        ("Defense teams alive", defensive_teams, 0..=999),
        ("Enemy's credits", enemy_money, 0..=10_000_000),
        ("Enemy's spare power", enemy_spare_power, -99_999..=99_999),
    ];
    for (name, value, range) in numbers {
        widgets::labelled(ui, name, LABEL, |ui| {
            ui.add(egui::DragValue::new(value).range(range).min_size(egui::vec2(64.0, 0.0)))
                .accessible_name(name)
        });
    }
    widgets::checkbox(ui, has_enemy, "It has picked an enemy");
    let (ai, rules) = (cx.ai(), cx.analysis.rules());
    for (heading, counts) in [("It owns", own), ("The enemy owns", enemy)] {
        let name = |id: &str| widgets::type_name(rules, &Kind::TECHNOS, id).into();
        count_list(ui, heading, counts, name, || {
            widgets::type_choices(rules, &Kind::TECHNOS, |_| true)
        });
    }
    let name = |id: &str| ai.teams.get(id).map_or(id, |team| &team.head.name).into();
    count_list(ui, "Teams alive, by type", teams, name, || {
        widgets::object_choices(ai, AiKind::Team)
    });
}

fn count_list(
    ui: &mut Ui,
    heading: &str,
    counts: &mut Counts,
    name: impl Fn(&str) -> String,
    choices: impl FnOnce() -> Vec<Choice<Arc<str>>>,
) {
    widgets::fold(ui, heading, counts.len(), false, |ui| {
        if let Some(id) = Picker::new(&format!("{heading}: add"), "Add").show(ui, choices) {
            *counts.entry(id).or_default() += 1;
        }
        for (id, count) in counts {
            widgets::labelled(ui, &name(id), LABEL, |ui| {
                ui.add(egui::DragValue::new(count).range(0..=999))
                    .accessible_name(format!("{heading}: {id}"))
            });
        }
    });
}
