//! The Findings tab: what is wrong with each house, on the three difficulties side by side.

use std::sync::Arc;

use eframe::egui::{self, Ui};
use enum_map::EnumMap;
use lucide_icons::Icon;

use crate::engine::{Difficulty, Kind};
use crate::gui::cache::{Job, Revision};
use crate::gui::context::Cx;
use crate::gui::theme::TIGHT;
use crate::gui::{dialogs, widgets};
use crate::insight::check::Severity;
use crate::insight::preview::{Finding, Remedy};
use crate::model::analysis::Target;
use crate::model::rules::Object;
use crate::sync::Task;

/// A finding names this many units, and counts the rest.
const MOST_UNITS: usize = 6;

/// The Findings tab.
#[derive(Default)]
pub(super) struct FindingsPage {
    findings: Job<Revision, EnumMap<Difficulty, Vec<Finding>>>,
}

impl FindingsPage {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let latest = self.findings.latest(cx.workers, cx.revision, || {
            let analysis = cx.analysis.clone();
            move |_: &Task| Finding::all(analysis.ai())
        });
        let Some(findings) = latest.value else { return };
        ui.columns(Difficulty::ALL.len(), |columns| {
            for (ui, level) in columns.iter_mut().zip(Difficulty::ALL) {
                widgets::subheading(ui, &level.to_string());
                if findings[level].is_empty() {
                    widgets::note(ui, "Nothing stands out.");
                }
                for finding in &findings[level] {
                    ui.vertical(|ui| widgets::card(ui, |ui| card(ui, cx, finding, level)));
                }
            }
        });
    }
}

fn card(ui: &mut Ui, cx: &Cx<'_>, finding: &Finding, level: Difficulty) {
    ui.spacing_mut().item_spacing.y = TIGHT;
    ui.horizontal(|ui| {
        widgets::severity_mark(
            ui,
            if finding.symptom.is_hint() { Severity::Hint } else { Severity::Warning },
        );
        widgets::caption(ui, &finding.symptom.to_string());
        widgets::aside(ui, finding.houses.join(", "));
    });
    ui.label(&finding.evidence);
    if !finding.units.is_empty() {
        ui.horizontal_wrapped(|ui| units(ui, cx, &finding.units));
    }
    remedy(ui, cx, finding, level);
}

fn units(ui: &mut Ui, cx: &Cx<'_>, ids: &[Arc<str>]) {
    let rules = cx.analysis.rules();
    let units: Vec<&Object> =
        ids.iter().filter_map(|id| rules.find_among(&Kind::UNITS, id)).collect();
    let (named, rest) = units.split_at(units.len().min(MOST_UNITS));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for unit in named {
        cx.link(ui, unit.name(), || Target::of_type(unit));
    }
    if !rest.is_empty() {
        let names: Vec<&str> = rest.iter().map(|unit| unit.name()).collect();
        ui.weak(format!("and {} more", rest.len())).on_hover_text(names.join(", "));
    }
}

fn remedy(ui: &mut Ui, cx: &Cx<'_>, finding: &Finding, level: Difficulty) {
    let text = match &finding.remedy {
        Remedy::Go(text, _) => text,
        Remedy::SetShare(..) => "Set its share…",
        Remedy::NewAttack(_) => "New attack…",
    };
    let name = format!("{text} for {} on {level}", finding.houses[0]);
    if !widgets::button(ui, Icon::Wrench, text).accessible_name(name).clicked() {
        return;
    }
    match &finding.remedy {
        Remedy::Go(_, target) => cx.go(target.clone()),
        Remedy::SetShare(question) => {
            cx.open(dialogs::SetShare::new((**question).clone(), finding.share));
        }
        Remedy::NewAttack(unit) => {
            let rules = cx.analysis.rules();
            let layer = cx.layer_for_new_objects();
            let form = match unit.as_ref().and_then(|id| rules.find_among(&Kind::UNITS, id)) {
                Some(unit) => dialogs::NewAttack::with_unit(layer, rules, unit),
                None => dialogs::NewAttack::new(layer),
            };
            cx.open(form.for_player(finding.houses[0].clone(), level));
        }
    }
}
