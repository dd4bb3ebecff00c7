//! The strip above the grid: what the section is, who uses it, and what can be added.

use std::sync::Arc;

use eframe::egui::{Button, Ui};
use lucide_icons::Icon;

use super::value_control;
use crate::engine::{AiKind, Kind};
use crate::format::ini::value;
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::widgets::{self, Choice, Picker};
use crate::gui::{controls, dialogs};
use crate::insight::uses::Use;
use crate::model::analysis::{AiName, ObjectName, Role, SectionTrace, Sheet, Target};
use crate::model::rules::Object;

/// In bytes.
const LONGEST_USER: usize = 32;
/// What the links to users leave for one more link and the button after them.
const ROOM_AFTER_LINKS: f32 = 420.0;

/// The two ways to see a unit or a building.
#[derive(Clone, Copy, Default, PartialEq, strum::Display)]
pub(super) enum Presentation {
    /// Its picture, its keys in groups, its weapons and its art.
    #[default]
    Page,
    /// A column for each file.
    Grid,
}

/// What the strip's switches are set to.
#[derive(Default)]
pub(super) struct Switches {
    /// Whether keys that no file writes get a row.
    pub shows_defaults: bool,
    /// For units and buildings, as long as no key or file is selected.
    pub presentation: Presentation,
}

impl Switches {
    /// The type whose page is on show, if any is.
    pub(super) fn paged<'a>(&self, cx: &Cx<'a>, trace: &SectionTrace) -> Option<&'a Object> {
        if self.presentation == Presentation::Grid
            || cx.here.key.is_some()
            || cx.here.layer.is_some()
        {
            return None;
        }
        unit_of(cx, trace)
    }
}

fn unit_of<'a>(cx: &Cx<'a>, trace: &SectionTrace) -> Option<&'a Object> {
    match trace.role {
        Role::Rules(kind) if Kind::TECHNOS.contains(&kind) => {
            cx.analysis.rules().find(kind, &trace.name)
        }
        _ => None,
    }
}

/// Draws the strip.
pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet, switches: &mut Switches) {
    let trace = &sheet.trace;
    let object = controls::shown_type(cx);
    let is_page = switches.paged(cx, trace).is_some();
    let description = |ui: &mut Ui| {
        widgets::title(ui, &format!("[{}]", trace.name));
        if unit_of(cx, trace).is_some() {
            let current = if is_page { Presentation::Page } else { Presentation::Grid };
            let choices =
                [Presentation::Page, Presentation::Grid].map(|choice| (choice, choice.to_string()));
            if let Some(chosen) = widgets::segments(ui, &current, choices) {
                switches.presentation = chosen;
                cx.select(Target::rules(&trace.name, None));
            }
        }
        if !is_page {
            if let Some(title) = &sheet.title {
                widgets::clipped(ui, &**title);
            }
            widgets::aside(ui, trace.role.description(cx.analysis.engine()));
        }
    };
    let shows_defaults = &mut switches.shows_defaults;
    widgets::spread(ui, description, |ui| {
        if let Some(object) = &object {
            object_buttons(ui, cx, object);
        }
        match trace.role {
            Role::Rules(_) | Role::Art(_) | Role::Sequence => {}
            Role::Ai(kind) => page_button(ui, cx, kind, &trace.name),
            // These have no known keys to add.
            Role::List | Role::AiList | Role::Media(_) | Role::MapData | Role::Unread => return,
        }
        add_key_picker(ui, cx, trace);
        if !is_page {
            widgets::checkbox(ui, shows_defaults, "Defaults");
        }
    });
    if let Some(object) = object {
        ui.horizontal(|ui| users(ui, cx, object));
    } else if let Role::Art(_) | Role::Sequence = trace.role {
        ui.horizontal(|ui| art_readers(ui, cx, &trace.name));
    }
}

fn art_readers(ui: &mut Ui, cx: &Cx<'_>, section: &str) {
    ui.weak("Read by");
    for reader in cx.analysis.rules().art_readers(section) {
        if ui.available_width() < ROOM_AFTER_LINKS / 2.0 {
            ui.weak("and more");
            break;
        }
        cx.type_link(ui, reader, None);
    }
}

fn object_buttons(ui: &mut Ui, cx: &Cx<'_>, object: &ObjectName) {
    if widgets::icon_button(ui, Icon::Trash2, UiCommand::Delete.label()).clicked() {
        cx.open(dialogs::Delete::new(cx, vec![object.clone()]));
    }
    controls::command_icon(ui, cx, UiCommand::ChangeId, Icon::TextCursorInput);
    if controls::is_enabled(cx, UiCommand::Duplicate) {
        let text =
            widgets::with_icon(Icon::Copy, controls::command_label(cx, UiCommand::Duplicate));
        controls::command_button(ui, cx, UiCommand::Duplicate, Button::new(text));
    }
}

fn page_button(ui: &mut Ui, cx: &Cx<'_>, kind: AiKind, id: &str) {
    if widgets::button(ui, Icon::Pencil, &format!("Open the {}", kind.label())).clicked() {
        cx.go(Target::Ai(AiName::new(kind, id), None));
    }
}

/// The keys that no file writes, with their defaults.
fn unwritten_keys(cx: &Cx<'_>, trace: &SectionTrace) -> Vec<Choice<Arc<str>>> {
    let with_defaults = true;
    let mut choices = Vec::new();
    for row in cx.analysis.trace(trace.stack, &trace.name, with_defaults).rows {
        if row.assignments.is_empty() {
            let choice =
                Choice::new(row.key.clone(), &*row.key).detail(row.help().unwrap_or_default());
            choices.push(choice.note(row.value.unwrap_or_default()));
        }
    }
    choices
}

/// Selects the key's row. Nothing is written until it is given a value.
fn add_key_picker(ui: &mut Ui, cx: &Cx<'_>, trace: &SectionTrace) {
    let picker = Picker::adding("Add a key").width(124.0);
    if let Some(key) = picker.show(ui, || unwritten_keys(cx, trace)) {
        cx.go(Target::Section { stack: trace.stack, name: trace.name.clone(), key: Some(key) });
        value_control::focus_next_frame(ui);
    }
}

/// A use in a map, or by a whole section, goes by its file.
fn user_text(used: &Use) -> String {
    if used.map.is_some() || used.key.is_none() {
        return used.file();
    }
    let start = value::cut(&used.user, LONGEST_USER);
    if start == used.user { start.into() } else { format!("{start}…") }
}

/// As many links as fit, each user once, and the way to all of them.
fn users(ui: &mut Ui, cx: &Cx<'_>, object: ObjectName) {
    ui.weak("Used by");
    let Some(uses) = cx.uses(&object) else {
        widgets::aside(ui, "…");
        return;
    };
    if uses.all.is_empty() {
        widgets::aside(ui, uses.summary());
        return;
    }
    let mut shown = Vec::new();
    for used in &uses.all {
        if ui.available_width() < ROOM_AFTER_LINKS {
            break;
        }
        let text = user_text(used);
        if !shown.contains(&text) {
            controls::use_link(ui, cx, &text, used);
            shown.push(text);
        }
    }
    if ui.small_button(format!("{}…", uses.summary())).clicked() {
        cx.open(dialogs::UsesOf::new(object));
    }
}
