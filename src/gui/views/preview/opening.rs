//! The Opening tab: one house's first minutes, on the three difficulties side by side.

use eframe::egui::{self, Ui};
use enum_map::EnumMap;

use super::triggers::trigger_list;
use crate::engine::Difficulty;
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::theme::{Colors, GAP, TIGHT, WIDE};
use crate::gui::widgets::{self, FoldStart};
use crate::insight::preview::{Mark, Milestone, Opening, Player};
use crate::model::analysis::Target;
use crate::model::rules::ObjectId;

const LANE: f32 = 40.0;
const LANE_LABEL: f32 = 64.0;
/// Of one mark's AI triggers, before they scroll.
const MOST_ROWS: usize = 6;
/// How far the time axis goes on after the last mark.
const AXIS_MARGIN: f32 = 1.15;

/// The Opening tab.
#[derive(Default)]
pub(super) struct OpeningPage {
    openings: Memo<(Revision, ObjectId), EnumMap<Difficulty, Opening>>,
}

impl OpeningPage {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, player: &Player<'_>) {
        let key = (cx.revision, player.country.handle);
        let openings =
            &*self.openings.get(key, || EnumMap::from_fn(|level| Opening::of(&player.at(level))));
        let last = openings
            .values()
            .flat_map(|opening| &opening.marks)
            .filter_map(|mark| mark.frame)
            .max();
        widgets::card(ui, |ui| {
            for level in Difficulty::ALL {
                widgets::labelled(ui, &level.to_string(), LANE_LABEL, |ui| {
                    lane(ui, &openings[level], last.unwrap_or(0).max(1) as f32 * AXIS_MARGIN);
                });
            }
            widgets::note(
                ui,
                "Minutes of game time at 15 frames a second, worked out from the files. It is not a simulated match.",
            );
        });
        ui.columns(Difficulty::ALL.len(), |columns| {
            for (ui, level) in columns.iter_mut().zip(Difficulty::ALL) {
                widgets::subheading(ui, &level.to_string());
                for mark in &openings[level].marks {
                    ui.push_id((level.to_string(), mark.milestone.to_string()), |ui| {
                        ui.vertical(|ui| mark_row(ui, cx, mark))
                    });
                }
            }
        });
    }
}

/// A bar over time, which has one colour while the house only defends and another once it attacks.
fn lane(ui: &mut Ui, opening: &Opening, frames_shown: f32) {
    let colors = Colors::of(ui);
    let (rect, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), LANE), egui::Sense::hover());
    let bar = rect.shrink2(egui::vec2(0.0, GAP));
    let x_of = |frame: i64| bar.left() + bar.width() * frame as f32 / frames_shown;
    let start_of =
        |milestone| opening.mark(milestone).and_then(|mark| mark.frame).map_or(bar.right(), x_of);
    let first_attack = opening.mark(Milestone::Attacks).map(Mark::clock).unwrap_or_default();
    let phases = [
        (
            start_of(Milestone::FirstDraw),
            start_of(Milestone::Attacks),
            colors.warning,
            "Only defends".to_owned(),
        ),
        (
            start_of(Milestone::Attacks),
            bar.right(),
            colors.accent,
            format!("Attacks from {first_attack}"),
        ),
    ];
    for (left, right, color, text) in phases {
        let part = egui::Rect::from_x_y_ranges(left..=right, bar.y_range());
        ui.painter().rect_filled(part, 0.0, color.gamma_multiply(0.25));
        if part.width() > LANE {
            widgets::paint_line(
                ui,
                part.shrink2(egui::vec2(GAP, 0.0)),
                egui::Align2::LEFT_CENTER,
                &text,
                egui::TextStyle::Body.resolve(ui.style()),
                colors.text,
            );
        }
    }
    for mark in &opening.marks {
        let Some(x) = mark.frame.map(x_of) else { continue };
        ui.painter().circle_filled(egui::pos2(x, bar.bottom()), TIGHT, colors.strong);
        let spot =
            egui::Rect::from_center_size(egui::pos2(x, bar.bottom()), egui::Vec2::splat(2.0 * GAP));
        ui.allocate_rect(spot, egui::Sense::hover()).on_hover_text(format!(
            "{} {}",
            mark.clock(),
            mark.milestone
        ));
    }
}

fn mark_row(ui: &mut Ui, cx: &Cx<'_>, mark: &Mark) {
    ui.spacing_mut().item_spacing.y = TIGHT;
    ui.set_max_width(ui.available_width() - 2.0 * WIDE);
    widgets::spread(
        ui,
        |ui| widgets::caption(ui, &format!("{}   {}", mark.clock(), mark.milestone)),
        |ui| cx.link(ui, mark.key, || Target::rules("General", Some(mark.key))),
    );
    widgets::note(ui, &mark.explanation);
    if !mark.opened.is_empty() {
        widgets::fold(ui, "AI triggers that open up", mark.opened.len(), FoldStart::Closed, |ui| {
            trigger_list(ui, cx, cx.ai(), &mark.opened, MOST_ROWS);
        });
    }
    ui.add_space(GAP);
}
