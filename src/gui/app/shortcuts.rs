//! From keys, the clipboard, extra mouse buttons and dropped files to requests.

use eframe::egui::{self, Event, KeyboardShortcut, PointerButton};

use crate::gui::command::UiCommand;
use crate::gui::context::Request;
use crate::gui::dialogs;
use crate::gui::navigation::View;
use crate::gui::widgets::Typing;

/// Keys with the command that they give.
struct Binding {
    keys: KeyboardShortcut,
    command: UiCommand,
}

/// The claim that a text field has to keys, before the commands do.
#[derive(Clone, Copy)]
struct TextClaim {
    has_focus: bool,
    is_typing: bool,
    /// The sheet is on show, whose cells take text too.
    has_cells: bool,
}

fn bindings(claim: TextClaim) -> Vec<Binding> {
    let mut bindings = Vec::new();
    for command in UiCommand::all() {
        let yields = (claim.has_focus && command.yields_to_focused_field())
            || (claim.is_typing && command.yields_to_typing())
            || (claim.has_cells && command == UiCommand::ChangeId);
        if yields {
            continue;
        }
        for keys in [command.shortcut(), command.second_shortcut()].into_iter().flatten() {
            bindings.push(Binding { keys, command });
        }
    }
    // egui lets Ctrl+S match Ctrl+Shift+S too, so those with Shift have to be asked for first.
    bindings.sort_by_key(|binding| !binding.keys.modifiers.shift);
    bindings
}

fn request_of_event(event: &Event, claim: TextClaim) -> Option<Request> {
    match event {
        Event::Copy if !claim.has_focus => Some(Request::Command(UiCommand::Copy)),
        Event::Paste(text) if !claim.has_focus && !claim.has_cells => {
            Some(Request::OpenDialog(Box::new(dialogs::Paste::new(text.clone()))))
        }
        Event::PointerButton { button: PointerButton::Extra1, pressed: true, .. } => {
            Some(Request::Command(UiCommand::Back))
        }
        Event::PointerButton { button: PointerButton::Extra2, pressed: true, .. } => {
            Some(Request::Command(UiCommand::Forward))
        }
        _ => None,
    }
}

/// Takes this frame's shortcuts from the input. Any of them ends typing, so that a field hands its
/// text over while the views are drawn; they are to run after that.
pub(super) fn take_requests(
    ctx: &egui::Context,
    typing: Option<Typing>,
    view: View,
) -> Vec<Request> {
    let claim = TextClaim {
        has_focus: ctx.text_edit_focused(),
        is_typing: typing.is_some(),
        has_cells: view == View::Sheet,
    };
    let mut requests = Vec::new();
    ctx.input_mut(|input| {
        requests.extend(input.events.iter().filter_map(|event| request_of_event(event, claim)));
        if let Some(file) = input.raw.dropped_files.first() {
            requests.push(Request::OpenDropped(file.path().into()));
        }
        for binding in bindings(claim) {
            if input.consume_shortcut(&binding.keys) {
                requests.push(Request::Command(binding.command));
            }
        }
    });
    if !requests.is_empty() {
        ctx.memory_mut(|memory| memory.stop_text_input());
    }
    requests
}
