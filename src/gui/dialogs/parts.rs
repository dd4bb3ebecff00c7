//! What dialogs are made of.

use std::sync::Arc;

use eframe::egui::{self, Align, Layout, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::edit::UnitCount;
use crate::engine::Kind;
use crate::gui::context::Cx;
use crate::gui::theme::GAP;
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::check::Severity;
use crate::model::ai::Ai;
use crate::model::ai::duration_text;
use crate::model::analysis::Stack;
use crate::model::game::LayerId;
use crate::model::rules::{Object, Rules};

/// The width of the label before a field.
pub(super) const LABEL: f32 = 110.0;
/// In seconds.
const LONGEST_DELAY: i32 = 36_000;
/// What a dialog's heading, notes, buttons and margins take of the window's height.
const SURROUNDINGS: f32 = 330.0;
/// Past this many, reading on is no use.
const MOST_CAVEATS: usize = 300;
const UNSCROLLED_CAVEATS: usize = 3;

/// The height that a diff or a list can take without pushing the buttons out of the window.
pub(crate) fn room(ui: &Ui) -> f32 {
    ui.ctx().content_rect().height() - SURROUNDINGS
}

fn dropdown_flag() -> egui::Id {
    egui::Id::unique("dropdown was open")
}

/// A dropdown that was open when the frame began has the claim to Enter, even if that closes it.
pub(super) fn note_open_dropdown(ui: &Ui, is_open: bool) {
    ui.data_mut(|data| data.insert_temp(dropdown_flag(), is_open));
}

/// Whether Enter was pressed, and no dropdown or field has a claim to it.
fn is_entered(ui: &Ui) -> bool {
    let had_dropdown = ui.data(|data| data.get_temp(dropdown_flag())).unwrap_or(false);
    let has_focused_field = ui.memory(|memory| memory.focused().is_some());
    if had_dropdown || has_focused_field || ui.is_sizing_pass() {
        return false;
    }
    ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// The last row of a dialog, which fills from the right.
pub(super) fn buttons<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(GAP);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents).inner).inner
}

pub(super) fn close_button(ui: &mut Ui, cx: &Cx<'_>, text: &str) {
    if ui.button(text).clicked() {
        cx.close_dialog();
    }
}

/// The last row of a dialog that can only be closed.
pub(crate) fn closing_row(ui: &mut Ui, cx: &Cx<'_>, text: &str) {
    buttons(ui, |ui| close_button(ui, cx, text));
}

/// The main button, which Enter presses too, and Cancel.
pub(super) struct Footer<'a> {
    verb: &'a str,
    is_ready: bool,
}

impl<'a> Footer<'a> {
    /// `verb` stands on the main button.
    pub(super) fn new(verb: &'a str) -> Footer<'a> {
        Footer { verb, is_ready: true }
    }

    /// Otherwise the main button is greyed out.
    pub(super) fn ready_if(self, is_ready: bool) -> Footer<'a> {
        Footer { is_ready, ..self }
    }

    /// Whether the main button was pressed.
    pub(super) fn show(self, ui: &mut Ui, cx: &Cx<'_>) -> bool {
        self.show_with(ui, cx, |_| {})
    }

    /// As [`Self::show`], with more buttons to the left.
    pub(super) fn show_with(self, ui: &mut Ui, cx: &Cx<'_>, others: impl FnOnce(&mut Ui)) -> bool {
        let is_entered = is_entered(ui);
        buttons(ui, |ui| {
            let is_clicked =
                ui.add_enabled(self.is_ready, widgets::primary(ui, self.verb)).clicked();
            close_button(ui, cx, "Cancel");
            others(ui);
            self.is_ready && (is_clicked || is_entered)
        })
    }
}

/// The field that has the focus when a dialog opens.
#[derive(Default)]
pub(super) struct FirstField {
    has_had_focus: bool,
}

impl FirstField {
    /// Whether the user has yet to see it.
    pub(super) fn is_new(&self) -> bool {
        !self.has_had_focus
    }

    /// Takes the whole width.
    pub(super) fn show(&mut self, ui: &mut Ui, name: &str, text: &mut String, hint: &str) {
        let response = widgets::line_edit(ui, name, text, hint, f32::INFINITY);
        if self.is_new() && !ui.is_sizing_pass() {
            self.has_had_focus = true;
            widgets::focus_and_select(ui, &response);
        }
    }
}

/// The choice among the files of a stack that this scenario reads.
pub(super) fn file_row(ui: &mut Ui, cx: &Cx<'_>, layer: &mut LayerId, stack: Stack) {
    let game = cx.game();
    widgets::labelled(ui, "File", LABEL, |ui| {
        let layers = cx.analysis.editable_layers(stack);
        if let Some(picked) = widgets::layer_picker(ui, game, "File", game.name(*layer), layers) {
            *layer = picked;
        }
    });
}

/// The units of a new task force, with a dropdown that adds one of `units`.
pub(super) fn members_row<'a>(
    ui: &mut Ui,
    ai: &'a Ai,
    members: &mut Vec<UnitCount>,
    width: f32,
    units: impl FnOnce() -> Vec<&'a Object>,
) {
    ui.horizontal_top(|ui| {
        widgets::cell(ui, LABEL, |ui| ui.label("Units"));
        ui.vertical(|ui| {
            members
                .retain_mut(|member| ui.horizontal(|ui| member_row(ui, ai, member, width)).inner);
            let has_room = members.len() < ai.engine().limits.task_force_members;
            let picker = Picker::adding("Add unit").width(width);
            let choices = || widgets::choices_of_types(&ai.rules, units());
            if let Some(unit) = ui.add_enabled_ui(has_room, |ui| picker.show(ui, choices)).inner {
                UnitCount::add_to(members, unit);
            }
        });
    });
}

/// Gives whether the member stays.
fn member_row(ui: &mut Ui, ai: &Ai, member: &mut UnitCount, width: f32) -> bool {
    let UnitCount { count, unit } = member;
    if let Some(new_count) = widgets::number(ui, &format!("Count of {unit}"), *count, 1..=99) {
        *count = new_count;
    }
    widgets::cell(ui, width - 100.0, |ui| {
        if let Some(object) = ai.rules.find_among(&Kind::UNITS, unit) {
            widgets::type_face(ui, &ai.rules, object);
        }
        widgets::clipped(ui, widgets::type_name(&ai.rules, &Kind::UNITS, unit));
    });
    !widgets::icon_button(ui, Icon::X, &format!("Remove {unit}")).clicked()
}

/// Every caveat can be read, without pushing the diff out of the window.
pub(super) fn caveats(ui: &mut Ui, lines: &[String]) {
    if lines.is_empty() {
        return;
    }
    let list = |ui: &mut Ui| {
        ui.vertical(|ui| widgets::some_lines(ui, lines, MOST_CAVEATS));
    };
    widgets::callout(ui, Severity::Warning, |ui| {
        if lines.len() <= UNSCROLLED_CAVEATS {
            list(ui);
            return;
        }
        let height = room(ui) * 0.35;
        ScrollArea::vertical()
            .id_salt("caveats")
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, list);
    });
}

/// A date and a time in the user's zone.
pub(super) fn local_time(time: jiff::Timestamp) -> String {
    let local = jiff::ZonedDateTime::new(time, jiff::tz::TimeZone::system());
    local.strftime("%Y-%m-%d %H:%M:%S").to_string()
}

/// The types that can take the place of one: buildings for a building, and otherwise units.
pub(super) fn stand_in_choices(rules: &Rules, old: &str) -> Vec<Choice<Arc<str>>> {
    let is_building = rules.find(Kind::Building, old).is_some();
    widgets::type_choices(rules, if is_building { &[Kind::Building] } else { &Kind::UNITS })
}

/// A number of seconds, and the same in minutes.
pub(super) fn delay_field(ui: &mut Ui, seconds: &mut i32) {
    if let Some(typed) = widgets::number(ui, "Delay", *seconds, 0..=LONGEST_DELAY) {
        *seconds = typed;
    }
    widgets::aside(ui, duration_text(*seconds));
}
