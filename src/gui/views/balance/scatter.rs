//! Cost against strength or damage, for every unit.

use std::sync::Arc;

use eframe::egui::{Align2, Pos2, Ui};
use egui_plot::{PlotTransform, Points};

use super::compared::{Compared, ComparisonKey};
use crate::engine::ARMORS;
use crate::gui::cache::Memo;
use crate::gui::theme::{self, TIGHT};
use crate::gui::theme::{Colors, Series};
use crate::gui::widgets;
use crate::insight::balance::sides_of;
use crate::insight::balance::{Measure, UnitWorth};
use eframe::egui::{self, Color32, Rect, vec2};
use std::collections::BTreeMap;

const SHARED: &str = "Several sides, or none";
/// In points: how near the pointer has to be to a unit.
const REACH: u32 = 12;

/// What the user has chosen to see.
#[derive(Clone, Copy, Default, PartialEq)]
struct ScatterChoice {
    measure: Measure,
    shows_unbuildable: bool,
    /// The position of a side.
    side: Option<usize>,
}

/// The All units tab.
#[derive(Default)]
pub(super) struct ScatterPage {
    choice: ScatterChoice,
    units: Memo<(ComparisonKey, ScatterChoice), Vec<UnitWorth>>,
}

impl ScatterChoice {
    fn show(&mut self, ui: &mut Ui, compared: &Compared) {
        let mut measures = vec![(Measure::Strength, "Strength".to_owned())];
        for (armor, name) in ARMORS.into_iter().enumerate() {
            measures.push((Measure::Damage { armor }, format!("Damage: {name}")));
        }
        if let Some(measure) = widgets::segments(ui, &self.measure, measures) {
            self.measure = measure;
        }
        widgets::side_filter(ui, compared.analysis(Series::Second).rules(), &mut self.side);
        widgets::checkbox(ui, &mut self.shows_unbuildable, "Unbuildable too");
        widgets::help(
            ui,
            &format!(
                "Arrows go from {} to {}. Ctrl and the wheel zoom.",
                compared.label(Series::First),
                compared.label(Series::Second)
            ),
        );
    }

    fn units(self, compared: &Compared) -> Vec<UnitWorth> {
        let before = compared.analysis(Series::First);
        let after = compared.analysis(Series::Second);
        UnitWorth::all(before, after, self.measure, |unit| {
            (self.shows_unbuildable || unit.is_buildable())
                && self.side.is_none_or(|side| sides_of(after.rules(), unit).contains(&side))
        })
    }
}

impl ScatterPage {
    /// Gives the ID of the unit that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, compared: &Compared) -> Option<Arc<str>> {
        ui.horizontal(|ui| self.choice.show(ui, compared));
        let choice = self.choice;
        let units = self.units.get((compared.key.clone(), choice), || choice.units(compared));
        let measure_label = match choice.measure {
            Measure::Strength => "Strength",
            Measure::Damage { .. } => "Damage per second",
        };
        let groups = groups(ui, units);
        let shown = widgets::plot(ui, "units", ui.available_height())
            .legend(egui_plot::Legend::default().position(egui_plot::Corner::LeftTop))
            .allow_zoom(true)
            .allow_drag(true)
            .include_x(0.0)
            .x_axis_label("Cost")
            .y_axis_label(measure_label)
            .show_x(false)
            .show_y(false)
            .show(ui, |plot| {
                for (name, group) in &groups {
                    plot.points(
                        Points::new(*name, group.points.clone()).radius(4.0).color(group.color),
                    );
                }
            });
        let mut over_plot = ui.new_child(egui::UiBuilder::new());
        over_plot.set_clip_rect(*shown.transform.frame());
        annotate(&over_plot, units, &groups, &shown.transform);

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

/// The units of one side.
struct Group {
    color: Color32,
    points: Vec<[f64; 2]>,
}

fn group_name(unit: &UnitWorth) -> &str {
    unit.side.as_deref().unwrap_or(SHARED)
}

fn groups<'a>(ui: &Ui, units: &'a [UnitWorth]) -> BTreeMap<&'a str, Group> {
    let mut groups = BTreeMap::new();
    for unit in units {
        let color = match (&unit.side, &unit.face) {
            (Some(_), Some(face)) => widgets::face_color(ui, face),
            _ => Colors::of(ui).weak,
        };
        groups
            .entry(group_name(unit))
            .or_insert(Group { color, points: Vec::new() })
            .points
            .push(point(unit, Series::Second));
    }
    groups
}

/// An arrow for each unit that has moved, and pictures and names wherever they hide nothing.
fn annotate(
    ui: &Ui,
    units: &[UnitWorth],
    groups: &BTreeMap<&str, Group>,
    transform: &PlotTransform,
) {
    let place = |unit: &UnitWorth, side| transform.position_from_point(&point(unit, side).into());
    let mut taken: Vec<Rect> = units
        .iter()
        .map(|unit| Rect::from_center_size(place(unit, Series::Second), vec2(6.0, 6.0)))
        .collect();
    let (moved, still): (Vec<_>, Vec<_>) = units.iter().partition(|unit| unit.has_changed());
    for unit in moved.into_iter().chain(still) {
        let color = groups[group_name(unit)].color;
        let [from, to] = Series::BOTH.map(|side| place(unit, side));
        if unit.has_changed() {
            paint_arrow(ui, from, to, color);
        }
        if !ui.clip_rect().contains(to) {
            continue;
        }
        let name = ui.painter().layout_no_wrap(unit.name.clone(), theme::small(), color);
        let size = widgets::SMALL_FACE + vec2(TIGHT + name.size().x, 0.0);
        let corners = [
            vec2(7.0, -size.y / 2.0),
            vec2(-7.0 - size.x, -size.y / 2.0),
            vec2(-12.0, -6.0 - size.y),
            vec2(-12.0, 6.0),
        ];
        let mut spots = corners.into_iter().map(|corner| Rect::from_min_size(to + corner, size));
        let Some(spot) = spots.find(|spot| {
            ui.clip_rect().contains_rect(*spot)
                && !taken.iter().any(|other| other.intersects(*spot))
        }) else {
            continue;
        };
        if let Some(face) = &unit.face {
            widgets::paint_face(ui, face, Rect::from_min_size(spot.min, widgets::SMALL_FACE));
        }
        ui.painter().galley(
            Align2::RIGHT_CENTER.align_size_within_rect(name.size(), spot).min,
            name,
            color,
        );
        taken.push(spot);
    }
}

fn paint_arrow(ui: &Ui, from: Pos2, to: Pos2, color: Color32) {
    let direction = (to - from).normalized();
    let tip = to - direction * 5.0;
    let barbs = [-1.0, 1.0].map(|side| tip - direction * 7.0 + direction.rot90() * 3.5 * side);
    ui.painter().circle_stroke(from, 3.0, (1.0, color));
    ui.painter().line_segment([from, tip], (1.2, color));
    ui.painter().line(vec![barbs[0], tip, barbs[1]], egui::Stroke::new(1.2, color));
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
