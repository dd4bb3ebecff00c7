//! What each house's AI leaves out.

use eframe::egui::Ui;

use crate::analysis::Target;
use crate::check::Severity;
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::widgets;
use crate::preview::{Coverage, Player};
use crate::schema::Difficulty;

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
                widgets::caption(ui, house);
                for (level, (attacks, defenses)) in Difficulty::ALL.into_iter().zip(coverage.triggers) {
                    widgets::labelled(ui, &level.to_string(), 70.0, |ui| {
                        ui.label(format!("Triggers that attack: {attacks}. That defend: {defenses}."));
                        if attacks < Coverage::FEW {
                            widgets::severity_mark(ui, Severity::Warning);
                            ui.weak(if attacks == 0 { "It never attacks." } else { "Its attacks will repeat." });
                        }
                    });
                }
                ui.horizontal_wrapped(|ui| {
                    ui.weak(if coverage.unused_units.is_empty() {
                        "It sends every unit that it can build."
                    } else {
                        "Can build, never sends:"
                    });
                    for unit in coverage.unused_units.iter().map(|&unit| &cx.analysis.rules()[unit]) {
                        cx.link(ui, unit.name(), || Target::rules(&unit.id, None));
                    }
                });
            });
        }
    }
}
