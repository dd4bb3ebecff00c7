//! Questions that cover the window until they are answered.

mod attack;
mod confirm;
mod help;
mod objects;
mod palette;
mod path;
mod rework;
mod saving;
mod versions;

pub use attack::NewAttack;
pub use confirm::Confirm;
use eframe::egui::{self, Align, Key, Layout, Ui};
pub use help::{About, Shortcuts, TextEditorChoice};
pub use objects::{ChangeId, Delete, UsesOf};
pub use palette::Palette;
pub use path::{PathKind, PathPrompt};
pub use rework::{CloneType, EasierCopies, Paste, ToLayer};
pub use saving::{Conflicts, MergeCaveats, Recovery, SaveFailed, Unsaved};
pub use versions::Versions;

use super::context::Cx;
use super::requests::{Message, Request};
use super::theme::{self, GAP, WIDE};
use super::widgets;
use crate::insight::check::Severity;
use crate::model::game::LayerId;

const LABEL: f32 = 110.0;
const NARROW: f32 = 470.0;
const BROAD: f32 = 780.0;

pub trait Dialog {
    fn title(&self) -> String;

    fn width(&self) -> f32 {
        NARROW
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>);
}

/// An edit that reaches many maps, while it is proved. It holds the steps done and the total.
pub struct Proving(pub (usize, usize));

impl Dialog for Proving {
    fn title(&self) -> String {
        "Checking the change".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if cx.is_index_current {
            widgets::progress(ui, "Loading each map with it", self.0);
        } else {
            widgets::progress(ui, "Reading maps", cx.workspace.maps().progress());
        }
        if buttons(ui, |ui| ui.button("Cancel").clicked())
            || ui.input(|input| input.key_pressed(Key::Escape))
        {
            cx.send(Request::CancelSlowEdits);
        }
    }
}

pub fn show(ui: &mut Ui, cx: &Cx<'_>, dialog: &mut dyn Dialog, message: Option<&Message>) {
    let title = dialog.title();
    let had_popup = egui::Popup::is_any_open(ui.ctx());
    let id = egui::Id::unique(("dialog", &title));
    let area = egui::Modal::default_area(id)
        .anchor(egui::Align2::CENTER_TOP, [0.0, ui.ctx().content_rect().height() / 15.0]);
    let frame = egui::Frame::popup(ui.style()).inner_margin(WIDE).fill(theme::Palette::of(ui).page);
    ui.data_mut(|data| data.insert_temp(popup_flag(), had_popup));
    egui::Modal::new(id).area(area).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(dialog.width().min(ui.ctx().content_rect().width() - 4.0 * WIDE));
        widgets::title(ui, &title);
        ui.add_space(GAP);
        for message in message.iter().filter(|message| message.is_error) {
            widgets::callout(ui, Severity::Error, |ui| ui.label(message.lines.join(" ")));
        }
        let height = ui.ctx().content_rect().height() - ui.cursor().top() - 2.0 * WIDE;
        egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| dialog.show(ui, cx));
    });
    if !had_popup && ui.input(|input| input.key_pressed(Key::Escape)) {
        cx.send(Request::Close);
    }
}

/// Set while a dropdown has the claim to Enter.
fn popup_flag() -> egui::Id {
    egui::Id::unique("dropdown was open")
}

/// The height that a diff or a list can take without pushing the buttons out of the window.
fn room(ui: &Ui) -> f32 {
    ui.ctx().content_rect().height() - 330.0
}

fn buttons<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(GAP);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents).inner).inner
}

/// The main button, which Enter presses too, then Cancel and any others.
fn footer(
    ui: &mut Ui,
    cx: &Cx<'_>,
    verb: &str,
    is_ready: bool,
    others: impl FnOnce(&mut Ui),
) -> bool {
    let is_claimed = ui.data(|data| data.get_temp(popup_flag())).unwrap_or(false)
        || ui.memory(|memory| memory.focused().is_some());
    let is_entered =
        !is_claimed && !ui.is_sizing_pass() && ui.input(|input| input.key_pressed(Key::Enter));
    buttons(ui, |ui| {
        let is_clicked = ui.add_enabled(is_ready, widgets::primary(ui, verb)).clicked();
        close_button(ui, cx, "Cancel");
        others(ui);
        is_ready && (is_clicked || is_entered)
    })
}

fn close_button(ui: &mut Ui, cx: &Cx<'_>, text: &str) {
    if ui.button(text).clicked() {
        cx.send(Request::Close);
    }
}

/// The field that has the focus when a dialog opens.
fn first_field(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    hint: &str,
    has_begun: &mut bool,
) -> egui::Response {
    let response = widgets::line_edit(ui, name, text, hint, f32::INFINITY);
    if !ui.is_sizing_pass() && !std::mem::replace(has_begun, true) {
        widgets::focus_and_select(ui, &response);
    }
    response
}

fn file_row(
    ui: &mut Ui,
    cx: &Cx<'_>,
    layer: &mut LayerId,
    among: impl IntoIterator<Item = LayerId>,
) {
    widgets::labelled(ui, "File", LABEL, |ui| {
        *layer = widgets::layer_picker(ui, cx, "File", cx.analysis.game.name(*layer), among)
            .unwrap_or(*layer);
    });
}
