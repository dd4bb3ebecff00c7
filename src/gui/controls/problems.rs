//! Problems beside the things that they are about, with their fixes.

use eframe::egui::Ui;

use crate::gui::context::Cx;
use crate::gui::widgets;
use crate::insight::check::{Fix, Problem};

/// Applies some fixes as one step. It does nothing while they are for an earlier revision.
pub(crate) fn fix_button<'a>(
    ui: &mut Ui,
    cx: &Cx<'_>,
    label: &str,
    fixes: impl IntoIterator<Item = &'a Fix>,
) {
    if widgets::wrench(ui, label).clicked() && cx.are_problems_current {
        let repairs = fixes.into_iter().flat_map(|fix| &fix.repairs);
        cx.mend(label, repairs.cloned().collect());
    }
}

/// A problem's message and its fix.
pub(crate) fn problem_callout(ui: &mut Ui, cx: &Cx<'_>, problem: &Problem) {
    widgets::callout(ui, problem.severity, |ui| {
        ui.label(problem.summary()).on_hover_text(problem.check.explanation);
        if let Some(fix) = &problem.fix {
            fix_button(ui, cx, &fix.label, [fix]);
        }
    });
}
