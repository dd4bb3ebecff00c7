//! When a command can be given, and the buttons that give it.

use eframe::egui::{Button, Ui};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use crate::engine::{AiKind, ObjectKind};
use crate::format::ini::value;
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::navigation::View;
use crate::gui::widgets;
use crate::insight::choices::can_choose_firestorm;
use crate::model::ai::Trigger;
use crate::model::analysis::{ObjectName, Stack};
use crate::model::game::LayerId;
use crate::model::rules::Object;

/// In bytes: how much of an edit's label follows "Undo" or "Redo".
const LONGEST_STEP: usize = 48;

/// The kind of the object on show, if that object exists.
fn shown_kind(cx: &Cx<'_>) -> Option<AiKind> {
    let handle = cx.here.shown_object()?.find(cx.ai())?;
    Some(handle.kind)
}

/// The map trigger on show.
pub(crate) fn shown_trigger<'a>(cx: &Cx<'a>) -> Option<&'a Trigger> {
    if cx.here.view != View::MapTriggers {
        return None;
    }
    let logic = cx.analysis.ai().logic();
    Some(&logic[logic.find(cx.here.map_trigger.as_ref()?)?])
}

/// What the section in Layers defines, if its uses can be followed.
pub(crate) fn shown_type(cx: &Cx<'_>) -> Option<ObjectName> {
    let section = cx.here.section.as_ref()?;
    cx.analysis.object_of_section(section.stack, &section.name)
}

/// The same, if a new type can be made from it.
pub(crate) fn shown_original<'a>(cx: &Cx<'a>) -> Option<&'a Object> {
    let object = shown_type(cx)?;
    let ObjectKind::Type(kind) = object.kind else { return None };
    cx.analysis.rules().find(kind, &object.id).filter(|_| kind.can_be_cloned())
}

/// What a command is called in the view on show.
pub(crate) fn command_label(cx: &Cx<'_>, command: UiCommand) -> &'static str {
    if command == UiCommand::Duplicate && cx.here.view == View::Layers {
        "New from this…"
    } else {
        command.label()
    }
}

/// Whether a command has anything to act on.
pub(crate) fn is_enabled(cx: &Cx<'_>, command: UiCommand) -> bool {
    use UiCommand as C;
    match command {
        C::Save | C::ShowUnsaved | C::SaveElsewhere => cx.is_dirty,
        C::Undo => cx.workspace.undo_label().is_some(),
        C::Redo => cx.workspace.redo_label().is_some(),
        C::Back => cx.navigation.can_go_back(),
        C::Forward => cx.navigation.can_go_forward(),
        C::NextTab | C::PreviousTab => cx.here.view.has_tabs(),
        C::Copy | C::SelectAll if cx.here.view == View::Sheet => true,
        C::New | C::SelectAll if cx.here.view == View::MapTriggers => cx.game().map().is_some(),
        C::Duplicate | C::ChangeId | C::Delete | C::Copy if cx.here.view == View::MapTriggers => {
            shown_trigger(cx).is_some()
        }
        C::DelayActions => shown_trigger(cx).is_some_and(|trigger| !trigger.actions.is_empty()),
        C::Duplicate if cx.here.view == View::Layers => shown_original(cx).is_some(),
        C::ChangeId if cx.here.view == View::Layers => shown_type(cx).is_some(),
        // Beside a selected key, it would be taken to mean that key.
        C::Delete if cx.here.view == View::Layers => {
            cx.here.key.is_none() && shown_type(cx).is_some()
        }
        C::Delete if cx.here.view == View::Picture => {
            cx.here.waypoint.is_some_and(|number| cx.ai().logic().waypoint(number).is_some())
        }
        C::New | C::SelectAll | C::SwitchTable => cx.here.view.listed_kind().is_some(),
        C::Duplicate
        | C::ChangeId
        | C::Delete
        | C::Copy
        | C::ReplaceType
        | C::Scale
        | C::RenameMany => shown_kind(cx).is_some(),
        C::NewReinforcement => cx.game().has_rules() && cx.game().map().is_some(),
        C::ToLayer => {
            shown_kind(cx).is_some() && cx.analysis.editable_layers(Stack::Ai).count() > 1
        }
        C::DuplicateWithLinks => shown_kind(cx).is_some_and(|kind| !kind.has_slots()),
        C::AddAiTrigger => shown_kind(cx) == Some(AiKind::Team),
        C::EasierCopies => shown_kind(cx) == Some(AiKind::AiTrigger),
        C::NewAttack | C::CopySide | C::NewSide => cx.game().layer(LayerId::Rules).is_some(),
        C::SwitchFirestorm => can_choose_firestorm(cx.analysis),
        C::Open
        | C::OpenSample
        | C::OpenMap
        | C::TextEditor
        | C::Quit
        | C::Paste
        | C::FixAll
        | C::Search
        | C::Filter
        | C::Show(_)
        | C::Problems
        | C::CheckMod
        | C::SwitchMode
        | C::Theme(_)
        | C::ZoomIn
        | C::ZoomOut
        | C::ActualSize
        | C::Shortcuts
        | C::About => true,
    }
}

/// Undo and Redo say which edit they are about.
fn menu_label(cx: &Cx<'_>, command: UiCommand) -> String {
    let step = match command {
        UiCommand::Undo => cx.workspace.undo_label(),
        UiCommand::Redo => cx.workspace.redo_label(),
        _ => None,
    };
    match step {
        Some(step) => format!("{}: {}", command.label(), value::cut(step, LONGEST_STEP)),
        None => command_label(cx, command).into(),
    }
}

/// A command's line in a menu, with its shortcut or a tick.
pub(crate) fn menu_item(ui: &mut Ui, cx: &Cx<'_>, command: UiCommand) {
    let label = menu_label(cx, command);
    let mark = if command == UiCommand::Theme(cx.settings.theme) {
        char::from(Icon::Check).into()
    } else {
        command.shortcut_text(ui.ctx())
    };
    let item = Button::new(&label).shortcut_text(mark);
    if ui.add_enabled(is_enabled(cx, command), item).accessible_name(label).clicked() {
        cx.send_command(command);
        ui.close();
    }
}

/// Any button, made to give a command and to name its shortcut.
pub(crate) fn command_button(ui: &mut Ui, cx: &Cx<'_>, command: UiCommand, button: Button<'_>) {
    let label = command_label(cx, command);
    let response = ui.add_enabled(is_enabled(cx, command), button).accessible_name(label);
    if response.clicked() {
        cx.send_command(command);
    }
    response.on_hover_ui(|ui| {
        ui.label(format!("{label}   {}", command.shortcut_text(ui.ctx())));
    });
}

/// A [`command_button`] that is only an icon.
pub(crate) fn command_icon(ui: &mut Ui, cx: &Cx<'_>, command: UiCommand, icon: Icon) {
    command_button(ui, cx, command, widgets::bare_icon(icon));
}

/// A view's own tabs, which Next tab and Previous tab step through.
pub(crate) fn view_tabs<T: PartialEq + Copy + ToString + IntoEnumIterator>(
    ui: &mut Ui,
    cx: &Cx<'_>,
    current: &mut T,
) {
    let all: Vec<T> = T::iter().collect();
    let position = all.iter().position(|tab| tab == current).unwrap_or(0);
    match cx.command {
        Some(UiCommand::NextTab) => *current = all[(position + 1) % all.len()],
        Some(UiCommand::PreviousTab) => *current = all[(position + all.len() - 1) % all.len()],
        _ => {}
    }
    widgets::tabs(ui, current, all);
}
