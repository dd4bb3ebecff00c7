//! The dropdowns and switches that narrow a list of objects.

use eframe::egui::Ui;
use lucide_icons::Icon;

use crate::engine::{Difficulty, Kind};
use crate::gui::context::Cx;
use crate::gui::widgets::{self, Choice};
use crate::insight::listing::Filter;
use crate::model::analysis::Stack;
use crate::model::game::LayerId;

fn difficulty_choices() -> Vec<Choice<Difficulty>> {
    Difficulty::ALL.map(|level| Choice::new(level, level.to_string())).into()
}

fn file_choices(cx: &Cx<'_>) -> Vec<Choice<LayerId>> {
    let layers = cx.analysis.editable_layers(Stack::Ai);
    layers.map(|layer| Choice::new(layer, cx.game().name(layer))).collect()
}

pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, filter: &mut Filter) {
    let ai = cx.ai();
    widgets::filter_picker(
        ui,
        "Any side",
        &mut filter.side,
        |&side| ai.side_text(side),
        || widgets::side_choices(ai),
    );
    widgets::filter_picker(
        ui,
        "Any house",
        &mut filter.house,
        |id| widgets::type_name(&ai.rules, &[Kind::Country], id).into(),
        || widgets::type_choices(&ai.rules, &[Kind::Country]),
    );
    widgets::filter_picker(
        ui,
        "Any difficulty",
        &mut filter.difficulty,
        Difficulty::to_string,
        difficulty_choices,
    );
    widgets::filter_picker(
        ui,
        "Any file",
        &mut filter.layer,
        |&layer| ai.game.name(layer).into(),
        || file_choices(cx),
    );
    widgets::filter_picker(
        ui,
        "Any unit",
        &mut filter.unit,
        |id| widgets::type_name(&ai.rules, &Kind::UNITS, id).into(),
        || widgets::type_choices(&ai.rules, &Kind::UNITS),
    );
    widgets::toggle(ui, &mut filter.defensive, "Defensive");
    widgets::toggle(ui, &mut filter.unused, "Unused");
    widgets::toggle(ui, &mut filter.never_built, "Never built");
    if ai.game.map().is_some() {
        widgets::toggle(ui, &mut filter.sent_by_map, "Sent by the map");
    }
    if filter.count() > 0 && widgets::icon_button(ui, Icon::X, "Clear the filters").clicked() {
        *filter = Filter::default();
    }
}
