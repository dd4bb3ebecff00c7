//! Cost against strength or damage, for every unit.

use std::sync::Arc;

use eframe::egui::{Align2, Pos2, Ui};
use egui_plot::{MarkerShape, PlotTransform, PlotUi, Points, Text};

use super::compared::{Compared, ComparisonKey};
use crate::engine::ARMORS;
use crate::gui::cache::Memo;
use crate::gui::theme::{Colors, Series};
use crate::gui::widgets;
use crate::insight::balance::{Measure, UnitWorth};

/// With more changed units than this, their names would hide each other.
const MOST_LABELS: usize = 20;
/// In points: how near the pointer has to be to a unit.
const REACH: u32 = 12;

/// What the user has chosen to see.
#[derive(Clone, Copy, Default, PartialEq)]
struct ScatterChoice {
    measure: Measure,
    shows_unbuildable: bool,
}

/// The All units tab.
#[derive(Default)]
pub(super) struct ScatterPage {
    choice: ScatterChoice,
    units: Memo<(ComparisonKey, ScatterChoice), Vec<UnitWorth>>,
}

impl ScatterChoice {
    fn show(&mut self, ui: &mut Ui) {
        let mut measures = vec![(Measure::Strength, "Strength".to_owned())];
        for (armor, name) in ARMORS.into_iter().enumerate() {
            measures.push((Measure::Damage { armor }, format!("Damage: {name}")));
        }
        if let Some(measure) = widgets::segments(ui, &self.measure, measures) {
            self.measure = measure;
        }
        widgets::checkbox(ui, &mut self.shows_unbuildable, "Unbuildable too");
        widgets::help(ui, "Ctrl and the wheel zoom.");
    }

    fn units(self, compared: &Compared) -> Vec<UnitWorth> {
        let before = compared.analysis(Series::First);
        let after = compared.analysis(Series::Second);
        UnitWorth::all(before, after, self.measure, |unit| {
            self.shows_unbuildable || unit.is_buildable()
        })
    }
}

impl ScatterPage {
    /// Gives the ID of the unit that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, compared: &Compared) -> Option<Arc<str>> {
        ui.horizontal(|ui| self.choice.show(ui));
        let choice = self.choice;
        let units = self.units.get((compared.key.clone(), choice), || choice.units(compared));
        let measure_label = match choice.measure {
            Measure::Strength => "Strength",
            Measure::Damage { .. } => "Damage per second",
        };
        let colors = Colors::of(ui);
        let shown = widgets::plot(ui, "units", ui.available_height())
            .legend(egui_plot::Legend::default())
            .allow_zoom(true)
            .allow_drag(true)
            .include_x(0.0)
            .x_axis_label("Cost")
            .y_axis_label(measure_label)
            .show_x(false)
            .show_y(false)
            .show(ui, |plot| draw_units(plot, units, compared, colors));

        let response = shown.response.accessible_name("Plot of all units by their cost");
        let unit = unit_near(response.hover_pos()?, units, &shown.transform)?;
        if response.on_hover_text_at_pointer(&unit.name).clicked() {
            Some(unit.id.clone())
        } else {
            None
        }
    }
}

fn point(unit: &UnitWorth, side: Series) -> [f64; 2] {
    let worth = match side {
        Series::First => unit.before,
        Series::Second => unit.after,
    };
    [worth.cost, worth.amount]
}

fn points<'a>(name: &str, units: &[&UnitWorth], side: Series) -> Points<'a> {
    let points: Vec<[f64; 2]> = units.iter().map(|unit| point(unit, side)).collect();
    Points::new(name, points)
}

/// A unit that changes is two marks with a line between them.
fn draw_units(plot: &mut PlotUi<'_>, units: &[UnitWorth], compared: &Compared, colors: &Colors) {
    let (changed, unchanged): (Vec<_>, Vec<_>) = units.iter().partition(|unit| unit.has_changed());
    plot.points(points("Unchanged", &unchanged, Series::First).radius(3.0).color(colors.weak));
    for unit in &changed {
        let ends = vec![point(unit, Series::First), point(unit, Series::Second)];
        plot.line(egui_plot::Line::new("", ends).color(colors.weak));
    }
    if changed.len() <= MOST_LABELS {
        for unit in &changed {
            let label =
                Text::new("", point(unit, Series::Second).into(), format!("   {}", unit.name));
            plot.text(label.anchor(Align2::LEFT_CENTER).color(colors.text));
        }
    }
    for side in Series::BOTH {
        let shape = match side {
            Series::First => MarkerShape::Circle,
            Series::Second => MarkerShape::Diamond,
        };
        let marks = points(compared.label(side), &changed, side);
        plot.points(marks.radius(5.0).shape(shape).color(colors.series(side)));
    }
}

fn unit_near<'a>(
    pointer: Pos2,
    units: &'a [UnitWorth],
    transform: &PlotTransform,
) -> Option<&'a UnitWorth> {
    let distance_on = |unit: &UnitWorth, side: Series| {
        transform.position_from_point(&point(unit, side).into()).distance(pointer) as u32
    };
    let distance =
        |unit: &UnitWorth| distance_on(unit, Series::First).min(distance_on(unit, Series::Second));
    let nearest = units.iter().min_by_key(|unit| distance(unit))?;
    if distance(nearest) < REACH { Some(nearest) } else { None }
}
