//! When a command can be given, and the buttons that give it.

use eframe::egui::{Button, Ui};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use crate::engine::AiKind;
use crate::format::ini::value;
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::navigation::View;
use crate::gui::widgets;
use crate::insight::choices::can_choose_firestorm;
use crate::model::analysis::Stack;
use crate::model::game::LayerId;

/// In bytes: how much of an edit's label follows "Undo" or "Redo".
const LONGEST_STEP: usize = 48;

/// The kind of the object on show, if that object exists.
fn shown_kind(cx: &Cx<'_>) -> Option<AiKind> {
    let handle = cx.here.shown_object()?.find(cx.ai())?;
    Some(handle.kind)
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
            cx.here.map_trigger.as_ref().is_some_and(|id| cx.ai().logic().find(id).is_some())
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
        None => command.label().into(),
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
    let response = ui.add_enabled(is_enabled(cx, command), button).accessible_name(command.label());
    if response.clicked() {
        cx.send_command(command);
    }
    response.on_hover_ui(|ui| {
        ui.label(format!("{}   {}", command.label(), command.shortcut_text(ui.ctx())));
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
