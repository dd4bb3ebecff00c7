//! What the computer makes of the rules when it plans a base.

use eframe::egui::{RichText, Ui};
use strum::{EnumIter, IntoEnumIterator};

use super::compared::{Compared, ComparisonKey};
use crate::engine::keys;
use crate::gui::cache::Memo;
use crate::gui::context::Cx;
use crate::gui::theme::{Colors, Series};
use crate::gui::widgets::{self, ColumnHead};
use crate::insight::balance::{BasePlan, Defense, DefenseRatings, WarFactory};
use crate::insight::check::Severity;
use crate::model::analysis::Target;
use crate::model::rules::Rules;
use crate::model::wording::credits;

/// The Base building tab.
#[derive(Default)]
pub(super) struct BasePage {
    plans: Memo<ComparisonKey, [BasePlan; 2]>,
}

impl BasePage {
    /// Draws a column for each side.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, compared: &Compared) {
        let plans = self.plans.get(compared.key.clone(), || {
            Series::BOTH.map(|side| BasePlan::of(compared.analysis(side)))
        });
        ui.columns(Series::BOTH.len(), |columns| {
            for (position, side) in Series::BOTH.into_iter().enumerate() {
                let ui = &mut columns[position];
                let rules = compared.analysis(side).rules();
                let plan = side.of(plans);
                let color = Colors::of(ui).series(side);
                ui.label(RichText::new(compared.label(side)).heading().color(color));
                widgets::card(ui, |ui| war_factories(ui, cx, rules, &plan.factories));
                widgets::card(ui, |ui| {
                    ui.push_id(position, |ui| defense_table(ui, cx, rules, &plan.defenses))
                });
            }
        });
    }
}

fn war_factories(ui: &mut Ui, cx: &Cx<'_>, rules: &Rules, factories: &[WarFactory]) {
    let key = keys::ai::BUILD_WEAPONS.name();
    widgets::spread(
        ui,
        |ui| widgets::caption(ui, "War factory"),
        |ui| cx.link(ui, key, || Target::rules("AI", Some(key))),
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
            let names: Vec<&str> =
                factory.dropped.iter().map(|&building| rules[building].name()).collect();
            widgets::note(ui, format!("Its base plan loses {}.", names.join(", ")));
        }
    }
}

/// The columns of the base defenses.
#[derive(Clone, Copy, EnumIter)]
enum DefenseColumn {
    Building,
    Air,
    Armor,
    Infantry,
    Warning,
}

impl DefenseColumn {
    fn head(self) -> ColumnHead<'static> {
        match self {
            DefenseColumn::Building => ColumnHead::shared("Building"),
            DefenseColumn::Air => ColumnHead::fixed("Air", 44.0),
            DefenseColumn::Armor => ColumnHead::fixed("Armor", 44.0),
            DefenseColumn::Infantry => ColumnHead::fixed("Infantry", 52.0),
            DefenseColumn::Warning => ColumnHead::fixed("", 90.0),
        }
    }

    fn cell(self, ui: &mut Ui, cx: &Cx<'_>, rules: &Rules, defense: &Defense) {
        let DefenseRatings { air, armor, infantry } = defense.ratings;
        match self {
            DefenseColumn::Building => {
                let building = &rules[defense.building];
                cx.type_link(ui, building, Some(keys::building::IS_BASE_DEFENSE.name()));
                widgets::id(ui, &building.id);
            }
            DefenseColumn::Air => widgets::clipped(ui, air.to_string()),
            DefenseColumn::Armor => widgets::clipped(ui, armor.to_string()),
            DefenseColumn::Infantry => widgets::clipped(ui, infantry.to_string()),
            DefenseColumn::Warning => {
                if defense.fault.is_some() {
                    widgets::chip(ui, "crashes", Colors::of(ui).error);
                } else if defense.is_never_chosen() {
                    widgets::chip(ui, "never chosen", Colors::of(ui).warning);
                }
            }
        }
    }
}

fn defense_table(ui: &mut Ui, cx: &Cx<'_>, rules: &Rules, defenses: &[Defense]) {
    widgets::caption(ui, "Base defense ratings");
    let cell = |ui: &mut Ui, defense: &Defense, column: DefenseColumn| {
        column.cell(ui, cx, rules, defense);
    };
    let columns = DefenseColumn::iter();
    widgets::simple_table(ui, "defenses", columns, DefenseColumn::head, defenses, cell);
}
