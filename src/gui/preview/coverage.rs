//! What each house's AI leaves out.

use eframe::egui::Ui;

use crate::engine::Difficulty;
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::widgets;
use crate::insight::check::Severity;
use crate::insight::preview::{Coverage, Player};

const LABEL: f32 = 150.0;
const COUNT: f32 = 150.0;

fn attack_count(ui: &mut Ui, attacks: usize) {
    ui.label(attacks.to_string());
    if attacks < Coverage::FEW {
        widgets::severity_mark(ui, Severity::Warning);
        ui.weak(if attacks == 0 { "never attacks" } else { "will repeat itself" });
    }
}

#[derive(Default)]
pub struct CoveragePage(Memo<Revision, Vec<(String, Coverage)>>);

impl CoveragePage {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let survey = || {
            Player::all(cx.ai(), Difficulty::Hard)
                .iter()
                .map(|player| (player.country.name().into(), Coverage::of(player)))
                .collect()
        };
        for (house, coverage) in self.0.get(cx.revision, survey) {
            widgets::card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.horizontal(|ui| {
                    widgets::cell(ui, LABEL, |ui| widgets::caption(ui, house));
                    Difficulty::ALL
                        .map(|level| widgets::cell(ui, COUNT, |ui| ui.weak(level.to_string())))
                });
                widgets::labelled(ui, "Triggers that attack", LABEL, |ui| {
                    coverage.triggers.map(|(attacks, _)| {
                        widgets::cell(ui, COUNT, |ui| attack_count(ui, attacks));
                    })
                });
                widgets::labelled(ui, "Triggers that defend", LABEL, |ui| {
                    coverage.triggers.map(|(_, defenses)| {
                        widgets::cell(ui, COUNT, |ui| ui.label(defenses.to_string()))
                    })
                });
                ui.horizontal_wrapped(|ui| {
                    ui.weak(if coverage.unused_units.is_empty() {
                        "It sends every unit that it can build."
                    } else {
                        "Can build, never sends:"
                    });
                    for unit in coverage.unused_units.iter().map(|&unit| &cx.analysis.rules()[unit])
                    {
                        cx.type_link(ui, unit, None);
                    }
                });
            });
        }
    }
}
