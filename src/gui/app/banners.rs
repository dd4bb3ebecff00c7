//! The one thing to know before anything else on screen makes sense.

use eframe::egui::{Frame, Margin, Panel, Ui};

use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Request};
use crate::gui::theme::{Colors, GAP, TIGHT, WIDE};
use crate::gui::{controls, widgets};
use crate::insight::check::Severity;
use crate::model::game::LayerId;

const NO_RULES: &str = "There is no rules file, so units and houses are taken as written. \
    If this is a mod, name its base game under Files.";

/// A strip beside the view, if there is such a thing.
pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>) {
    if let Some(headline) = &cx.problems.headline {
        warning(ui, headline);
    } else if cx.game().layer(LayerId::Rules).is_none() {
        warning(ui, NO_RULES);
    } else if cx.settings.recent.len() == 1 && cx.workspace.is_sample() {
        welcome(ui, cx);
    }
}

fn warning(ui: &mut Ui, text: &str) {
    let frame = Frame::new().fill(Colors::of(ui).panel).inner_margin(GAP);
    Panel::bottom("banner").frame(frame).show(ui, |ui| {
        widgets::callout(ui, Severity::Warning, |ui| ui.label(text));
    });
}

/// A warning of one line, with the buttons that answer it.
pub(super) fn question(ui: &mut Ui, name: &'static str, text: &str, buttons: impl FnOnce(&mut Ui)) {
    let message = |ui: &mut Ui| {
        widgets::severity_mark(ui, Severity::Warning);
        widgets::clipped(ui, text);
    };
    let frame = Frame::new().fill(Colors::of(ui).panel).inner_margin(GAP);
    Panel::bottom(name).frame(frame).show(ui, |ui| widgets::spread(ui, message, buttons));
}

/// The way back to the questions of a merge.
pub(super) fn waiting_merge(ui: &mut Ui, cx: &Cx<'_>) {
    let text = "An outside change meets your edits. Nothing is edited or saved until you decide.";
    question(ui, "merge", text, |ui| {
        if ui.add(widgets::primary(ui, "Decide…")).clicked() {
            cx.send(Request::ResumeMerge);
        }
    });
}

/// For someone who has never opened a game of their own.
fn welcome(ui: &mut Ui, cx: &Cx<'_>) {
    let text = |ui: &mut Ui| {
        widgets::caption(ui, "This is a sample mod.");
        widgets::clipped(ui, "Try anything, or drop your game's folder on this window.");
    };
    let button = |ui: &mut Ui| {
        controls::command_button(ui, cx, UiCommand::Open, widgets::primary(ui, "Open your game…"));
    };
    let margin = Margin::symmetric(WIDE as i8, TIGHT as i8);
    let frame = Frame::new().fill(Colors::of(ui).selection).inner_margin(margin);
    Panel::top("welcome").frame(frame).show(ui, |ui| widgets::spread(ui, text, button));
}
