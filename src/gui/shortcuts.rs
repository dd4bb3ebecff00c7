//! From keys, the clipboard, extra mouse buttons and dropped files to requests.

use eframe::egui::{self, Event};

use super::app::App;
use super::command::Command;
use super::dialogs;
use super::requests::Request;

impl App {
    pub(super) fn is_covered(&self) -> bool {
        self.dialog.is_some()
            || egui::Popup::is_any_open(&self.workers.ctx)
            || self.workspace().has_questions()
    }

    /// Shortcuts run after the views, so that a field which is being typed in can hand over its text first.
    pub(super) fn shortcuts(&self, ctx: &egui::Context, is_typing: bool) -> Vec<Request> {
        let has_text_focus = ctx.text_edit_focused();
        if self.is_covered() {
            return Vec::new();
        }
        let mut commands: Vec<_> = Command::all()
            .flat_map(|command| command.shortcuts().map(move |keys| (command, keys)))
            .collect();
        commands.retain(|(command, _)| {
            !(has_text_focus && command.yields_to_text()
                || is_typing && matches!(command, Command::Undo | Command::Redo))
        });
        commands.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
        let requests = ctx.input_mut(|input| {
            let of_event = |event: &Event| match event {
                Event::Copy if !has_text_focus => Some(Request::Command(Command::Copy)),
                Event::Paste(text) if !has_text_focus => {
                    Some(Request::Open(Box::new(dialogs::Paste::new(text.clone()))))
                }
                Event::PointerButton {
                    button: egui::PointerButton::Extra1, pressed: true, ..
                } => Some(Request::Command(Command::Back)),
                Event::PointerButton {
                    button: egui::PointerButton::Extra2, pressed: true, ..
                } => Some(Request::Command(Command::Forward)),
                _ => None,
            };
            let mut requests: Vec<_> = input.events.iter().filter_map(of_event).collect();
            requests.extend(
                input.raw.dropped_files.first().map(|file| Request::Drop(file.path().into())),
            );
            requests.extend(
                commands
                    .into_iter()
                    .filter(|(_, shortcut)| input.consume_shortcut(shortcut))
                    .map(|(command, _)| Request::Command(command)),
            );
            requests
        });
        if !requests.is_empty() {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        requests
    }
}
