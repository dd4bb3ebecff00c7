//! What each house's AI leaves out.

use eframe::egui::Ui;

use crate::engine::Difficulty;
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::widgets;
use crate::insight::check::Severity;
use crate::insight::preview::{Coverage, Player};
use crate::model::ai::Ai;

const LABEL: f32 = 150.0;
const COUNT: f32 = 150.0;

struct HouseCoverage {
    house: String,
    coverage: Coverage,
}

fn survey(ai: &Ai) -> Vec<HouseCoverage> {
    let mut all = Vec::new();
    for player in Player::all(ai, Difficulty::Hard) {
        all.push(HouseCoverage {
            house: player.country.name().into(),
            coverage: Coverage::of(&player),
        });
    }
    all
}

/// The Coverage tab.
#[derive(Default)]
pub(super) struct CoveragePage {
    houses: Memo<Revision, Vec<HouseCoverage>>,
}

impl CoveragePage {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        for HouseCoverage { house, coverage } in self.houses.get(cx.revision, || survey(cx.ai())) {
            widgets::card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                counts(ui, house, coverage);
                ui.horizontal_wrapped(|ui| unused_units(ui, cx, coverage));
            });
        }
    }
}

fn counts(ui: &mut Ui, house: &str, coverage: &Coverage) {
    ui.horizontal(|ui| {
        widgets::cell(ui, LABEL, |ui| widgets::caption(ui, house));
        for level in Difficulty::ALL {
            widgets::cell(ui, COUNT, |ui| ui.weak(level.to_string()));
        }
    });
    widgets::labelled(ui, "AI triggers that attack", LABEL, |ui| {
        for level in Difficulty::ALL {
            widgets::cell(ui, COUNT, |ui| attack_count(ui, coverage.triggers[level].attacks));
        }
    });
    widgets::labelled(ui, "AI triggers that defend", LABEL, |ui| {
        for level in Difficulty::ALL {
            widgets::cell(ui, COUNT, |ui| ui.label(coverage.triggers[level].defenses.to_string()));
        }
    });
}

fn attack_count(ui: &mut Ui, attacks: usize) {
    ui.label(attacks.to_string());
    if attacks < Coverage::FEW {
        widgets::severity_mark(ui, Severity::Warning);
        ui.weak(if attacks == 0 { "never attacks" } else { "will repeat itself" });
    }
}

fn unused_units(ui: &mut Ui, cx: &Cx<'_>, coverage: &Coverage) {
    if coverage.unused_units.is_empty() {
        ui.weak("It sends every unit that it can build.");
        return;
    }
    ui.weak("Can build, never sends:");
    for &unit in &coverage.unused_units {
        cx.type_link(ui, &cx.analysis.rules()[unit], None);
    }
}
