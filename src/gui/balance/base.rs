//! What the computer makes of the rules when it plans a base.

use eframe::egui::{RichText, Ui};

use super::Sides;
use crate::ai::credits;
use crate::analysis::{Analysis, Target};
use crate::balance::{Defense, WarFactory};
use crate::check::Severity;
use crate::gui::context::Cx;
use crate::gui::theme::Palette;
use crate::gui::widgets;

pub fn show(ui: &mut Ui, cx: &Cx<'_>, sides: &Sides) {
    ui.columns(2, |columns| {
        for (side, ui) in columns.iter_mut().enumerate() {
            ui.label(RichText::new(&sides.comparison.labels[side]).heading().color(Palette::of(ui).series(side)));
            widgets::card(ui, |ui| war_factories(ui, cx, &sides.analyses[side]));
            widgets::card(ui, |ui| ui.push_id(side, |ui| defenses(ui, cx, &sides.analyses[side])));
        }
    });
}

fn war_factories(ui: &mut Ui, cx: &Cx<'_>, analysis: &Analysis) {
    widgets::spread(
        ui,
        |ui| widgets::caption(ui, "War factory"),
        |ui| cx.link(ui, "BuildWeapons", || Target::rules("AI", Some("BuildWeapons"))),
    );
    for factory in WarFactory::of_each_house(&analysis.game, analysis.rules(), analysis.scenario.mode) {
        widgets::labelled(ui, factory.country.name(), 90.0, |ui| {
            match factory.preferred {
                Some(building) => cx.link(ui, building.name(), || Target::rules(&building.id, None)),
                None => _ = (widgets::severity_mark(ui, Severity::Warning), ui.label("None")),
            }
            widgets::aside(ui, format!("expects to pay {}", credits(factory.price.into())));
        });
        if !factory.dropped.is_empty() {
            let names: Vec<_> = factory.dropped.iter().map(|building| building.name()).collect();
            widgets::note(ui, format!("Its base plan loses {}.", names.join(", ")));
        }
    }
}

fn defenses(ui: &mut Ui, cx: &Cx<'_>, analysis: &Analysis) {
    widgets::caption(ui, "Base defense ratings");
    let defenses = Defense::all(analysis.rules(), analysis.scenario.layers());
    let columns = [("Building", 0.0), ("Air", 44.0), ("Armor", 44.0), ("Infantry", 52.0), ("", 110.0)];
    widgets::simple_table(ui, "defenses", &columns, defenses.len(), |ui, row, column| match (column, &defenses[row]) {
        (0, Defense { building, .. }) => {
            cx.link(ui, building.name(), || Target::rules(&building.id, Some("IsBaseDefense")))
        }
        (1..=3, defense) => _ = ui.label(defense.ratings[column - 1].to_string()),
        (_, defense) if defense.fault.is_some() => _ = widgets::chip(ui, "crashes the game", Palette::of(ui).error),
        (_, defense) if defense.is_never_chosen() => _ = widgets::chip(ui, "never chosen", Palette::of(ui).warning),
        _ => {}
    });
}
