//! What the computer makes of the rules when it plans a base.

use eframe::egui::{RichText, Ui};

use super::Sides;
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::theme::Palette;
use crate::gui::widgets;
use crate::insight::balance::{Contrast, Defense, WarFactory};
use crate::insight::check::Severity;
use crate::model::analysis::{Analysis, Target};
use crate::model::rules::Rules;
use crate::model::wording::credits;

struct Plan {
    factories: Vec<WarFactory>,
    defenses: Vec<Defense>,
}

#[derive(Default)]
pub struct BasePage(Memo<(Revision, Contrast), [Plan; 2]>);

impl BasePage {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, sides: &Sides, contrast: Contrast) {
        let plan = |side: &Analysis| Plan {
            factories: WarFactory::of_each_house(&side.game, side.rules(), side.scenario.mode),
            defenses: Defense::all(
                side.rules(),
                &side.game.slot_ids(side.scenario.layers()).collect(),
            ),
        };
        let plans = self.0.get((cx.revision, contrast), || sides.analyses.each_ref().map(plan));
        ui.columns(2, |columns| {
            for (side, ui) in columns.iter_mut().enumerate() {
                let rules = sides.analyses[side].rules();
                ui.label(
                    RichText::new(&sides.comparison.labels[side])
                        .heading()
                        .color(Palette::of(ui).series(side)),
                );
                widgets::card(ui, |ui| war_factories(ui, cx, rules, &plans[side].factories));
                widgets::card(ui, |ui| {
                    ui.push_id(side, |ui| defenses(ui, cx, rules, &plans[side].defenses))
                });
            }
        });
    }
}

fn war_factories(ui: &mut Ui, cx: &Cx<'_>, rules: &Rules, factories: &[WarFactory]) {
    widgets::spread(
        ui,
        |ui| widgets::caption(ui, "War factory"),
        |ui| cx.link(ui, "BuildWeapons", || Target::rules("AI", Some("BuildWeapons"))),
    );
    for factory in factories {
        widgets::labelled(ui, rules[factory.country].name(), 90.0, |ui| {
            if let Some(building) = factory.preferred {
                cx.type_link(ui, &rules[building], None);
            } else {
                widgets::severity_mark(ui, Severity::Warning);
                ui.label("None");
            }
            widgets::aside(ui, format!("expects to pay {}", credits(factory.price.into())));
        });
        if !factory.dropped.is_empty() {
            let names: Vec<_> =
                factory.dropped.iter().map(|&building| rules[building].name()).collect();
            widgets::note(ui, format!("Its base plan loses {}.", names.join(", ")));
        }
    }
}

fn defenses(ui: &mut Ui, cx: &Cx<'_>, rules: &Rules, defenses: &[Defense]) {
    widgets::caption(ui, "Base defense ratings");
    let columns =
        [("Building", 0.0), ("Air", 44.0), ("Armor", 44.0), ("Infantry", 52.0), ("", 90.0)];
    widgets::simple_table(ui, "defenses", &columns, defenses.len(), |ui, row, column| {
        match (column, &defenses[row]) {
            (0, defense) => {
                cx.type_link(ui, &rules[defense.building], Some("IsBaseDefense"));
                widgets::id(ui, &rules[defense.building].id);
            }
            (1..=3, defense) => widgets::clipped(ui, defense.ratings[column - 1].to_string()),
            (_, defense) if defense.fault.is_some() => {
                _ = widgets::chip(ui, "crashes", Palette::of(ui).error);
            }
            (_, defense) if defense.is_never_chosen() => {
                _ = widgets::chip(ui, "never chosen", Palette::of(ui).warning);
            }
            _ => {}
        }
    });
}
