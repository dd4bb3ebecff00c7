//! Problems in the window: the panel, and the marks at fields and in lists.

mod index;
mod panel;

use eframe::egui::{self, RichText, Ui};
pub use index::ProblemIndex;
use lucide_icons::Icon;
pub use panel::ProblemsPanel;

use crate::format::ini::value;
use crate::gui::context::Cx;
use crate::gui::widgets;
use crate::insight::check::{Fix, Problem, Severity};

/// Hints get no mark in a list: there they would drown the rest.
pub fn worst<'a, F>(mut problems: impl Iterator<Item = (&'a Problem, F)>) -> Option<Severity> {
    problems
        .next()
        .map(|(problem, _)| problem.severity)
        .filter(|&severity| severity != Severity::Hint)
}

pub fn mark(ui: &mut Ui, problem: Option<&Problem>) {
    if let Some(problem) = problem {
        widgets::severity_mark(ui, problem.severity).on_hover_text(&problem.message);
    }
}

pub fn wrench(ui: &mut Ui, label: &str) -> bool {
    let text = RichText::new(widgets::with_icon(Icon::Wrench, value::cut(label, 56))).small();
    ui.add(egui::Button::new(text).small().wrap_mode(egui::TextWrapMode::Extend))
        .accessible_name(label)
        .clicked()
}

fn fix_button<'a>(ui: &mut Ui, cx: &Cx<'_>, label: &str, fixes: impl Iterator<Item = &'a Fix>) {
    if wrench(ui, label) && cx.are_problems_current {
        cx.mend(label, fixes.flat_map(|fix| fix.repairs.iter().cloned()).collect());
    }
}

/// A problem beside the thing that it is about.
pub fn callout(ui: &mut Ui, cx: &Cx<'_>, problem: &Problem) {
    widgets::callout(ui, problem.severity, |ui| {
        ui.label(&problem.message).on_hover_text(problem.check.explanation);
        if let Some(fix) = &problem.fix {
            fix_button(ui, cx, &fix.label, [fix].into_iter());
        }
    });
}
