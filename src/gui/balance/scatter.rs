//! Cost against strength or damage, for every unit.

use std::sync::Arc;

use eframe::egui::{Align2, Ui};
use egui_plot::{Line, MarkerShape, Points, Text};

use super::Sides;
use crate::engine::{ARMORS, Kind, keys};
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::theme::Palette;
use crate::gui::widgets;
use crate::insight::balance::{Circumstances, Contrast, Profile};
use crate::model::rules::Object;

const MOST_LABELS: usize = 20;

struct Dot {
    id: Arc<str>,
    name: String,
    points: [[f64; 2]; 2],
}

#[derive(Default)]
pub struct ScatterPage {
    /// The armor that damage is rated against. Without one, strength is shown.
    armor: Option<usize>,
    shows_all: bool,
    dots: Memo<(Revision, Contrast, Option<usize>, bool), Vec<Dot>>,
}

fn dots(sides: &Sides, armor: Option<usize>, shows_all: bool) -> Vec<Dot> {
    let point = |side: usize, id: &str| {
        let rules = &sides.comparison.rules[side];
        let mode = sides.analyses[side].scenario.mode;
        let profile =
            Profile::of(rules, mode, rules.find_among(&Kind::UNITS, id)?, Circumstances::default());
        Some([
            profile.price.into(),
            armor.map_or(Some(profile.unit.int(keys::techno::STRENGTH).into()), |armor| {
                profile.damage_per_second(armor)
            })?,
        ])
    };
    let dot = |unit: &Object| {
        let after = point(1, &unit.id)?;
        Some(Dot {
            id: unit.id.clone(),
            name: unit.name().into(),
            points: [point(0, &unit.id).unwrap_or(after), after],
        })
    };
    let units = sides.comparison.rules[1].of_kinds(&Kind::UNITS);
    units.filter(|unit| shows_all || unit.is_buildable()).filter_map(dot).collect()
}

impl ScatterPage {
    /// Gives the unit that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &Cx<'_>,
        sides: &Sides,
        contrast: Contrast,
    ) -> Option<Arc<str>> {
        let measures = [(None, "Strength".into())]
            .into_iter()
            .chain((0..ARMORS.len()).map(|at| (Some(at), format!("Damage: {}", ARMORS[at]))));
        ui.horizontal(|ui| {
            self.armor = widgets::segments(ui, self.armor, measures).unwrap_or(self.armor);
            widgets::checkbox(ui, &mut self.shows_all, "Unbuildable too");
            widgets::help(ui, "Ctrl and the wheel zoom.");
        });
        let dots = self.dots.get((cx.revision, contrast, self.armor, self.shows_all), || {
            dots(sides, self.armor, self.shows_all)
        });
        let palette = Palette::of(ui);
        let plot = widgets::plot(ui, "units", ui.available_height())
            .legend(egui_plot::Legend::default())
            .allow_zoom(true)
            .allow_drag(true)
            .include_x(0.0)
            .x_axis_label("Cost")
            .show_x(false)
            .show_y(false);
        let shown = plot
            .y_axis_label(if self.armor.is_some() { "Damage per second" } else { "Strength" })
            .show(ui, |plot| {
                let (same, changed): (Vec<_>, Vec<_>) =
                    dots.iter().partition(|dot| dot.points[0] == dot.points[1]);
                let points = |name: &str, dots: &[&Dot], side: usize| {
                    Points::new(name, dots.iter().map(|dot| dot.points[side]).collect::<Vec<_>>())
                };
                plot.points(points("Unchanged", &same, 0).radius(3.0).color(palette.weak));
                for dot in &changed {
                    plot.line(Line::new("", dot.points.to_vec()).color(palette.weak));
                }
                for dot in changed.iter().filter(|_| changed.len() <= MOST_LABELS) {
                    let label = Text::new("", dot.points[1].into(), format!("   {}", dot.name));
                    plot.text(label.anchor(Align2::LEFT_CENTER).color(palette.text));
                }
                for (side, shape) in
                    [MarkerShape::Circle, MarkerShape::Diamond].into_iter().enumerate()
                {
                    plot.points(
                        points(&sides.comparison.labels[side], &changed, side)
                            .radius(5.0)
                            .shape(shape)
                            .color(palette.series(side)),
                    );
                }
            });
        let response = shown.response.accessible_name("Plot of all units by their cost");
        let pointer = response.hover_pos()?;
        let distance = |dot: &&Dot| {
            dot.points
                .iter()
                .map(|&point| {
                    shown.transform.position_from_point(&point.into()).distance(pointer) as u32
                })
                .min()
        };
        let nearest = dots.iter().min_by_key(distance).filter(|dot| distance(dot) < Some(12))?;
        response.on_hover_text_at_pointer(&nearest.name).clicked().then(|| nearest.id.clone())
    }
}
