//! A game's life in the window: opening it, following the disk, saving and leaving.

use std::path::Path;

use eframe::egui::ViewportCommand;

use super::app::{App, Session};
use super::dialogs::{self, Dialog};
use super::requests::{Departure, Failure, Message};
use crate::model::game::file_name;
use crate::model::wording::some_of;
use crate::workspace::{self, OpenOptions, Workspace};

const STALE: &str = "The window still shows what was last read.";

fn clock() -> String {
    jiff::ZonedDateTime::now().strftime("%H:%M:%S").to_string()
}

impl App {
    pub(super) fn begin_session(&mut self) {
        let workspace = &mut self.session.workspace;
        self.settings.remember(workspace.root());
        let (recovered, unreadable): (Vec<_>, Vec<_>) =
            workspace.recoverable().into_iter().partition(Result::is_ok);
        self.dialog = dialogs::Recovery::new(recovered.into_iter().flatten().collect())
            .map(|dialog| Box::new(dialog) as Box<dyn Dialog>);
        let store = workspace.store().clone();
        let settings = self.settings.clone();
        self.workers.spawn(move || store.save_settings(&settings));
        let failure = workspace
            .start_journal()
            .and(self.watch())
            .err()
            .or(unreadable.into_iter().find_map(Result::err));
        self.message = failure.map(|error| Message::error(&error.0)).or(self.message.take());
        // Something may have changed between the opening and the watching.
        self.reload();
    }

    pub(super) fn watch(&mut self) -> workspace::Result<()> {
        self.watcher
            .as_mut()
            .map_or(Ok(()), |watcher| watcher.watch(self.session.workspace.watched_folders()))
    }

    pub(super) fn watches_all_maps(&self) -> bool {
        self.watcher
            .as_ref()
            .is_none_or(|watcher| watcher.map_folders() == self.workspace().maps().folders())
    }

    /// A failure to watch is told when the game is opened, not at every reload.
    pub(super) fn reload(&mut self) {
        let before = self.workspace().as_last_read();
        let folders = self.workspace().watched_folders();
        let _ = self.watch();
        let mut files = match self.session.workspace.reload() {
            Ok(files) => files,
            Err(error) => return self.message = Some(Message::error(&format!("{error} {STALE}"))),
        };
        if folders != self.workspace().watched_folders() {
            let _ = self.watch();
            files.extend(self.session.workspace.reload().into_iter().flatten());
        }
        self.message.take_if(|message| message.lines[0].ends_with(STALE));
        let after = self.workspace().snapshot();
        self.session.shifts.note_reload(before, after);
        if let Some(cause) = self.workspace().waiting_merge() {
            let text = format!("{cause} Your edits to it wait until that is repaired. {STALE}");
            self.message = Some(Message::error(&text));
        }
        if files.is_empty() {
            return;
        }
        self.session.outside_changes.clear();
        for (section, keys) in files.iter().flat_map(|file| file.changes.changes()) {
            self.session
                .outside_changes
                .entry(section.into())
                .or_default()
                .extend(keys.map(String::from));
        }
        let names: Vec<_> = files
            .iter()
            .map(|file| {
                format!("{} {}", file.name, if file.exists { "reloaded" } else { "deleted" })
            })
            .collect();
        self.status = format!("{} at {}", some_of(names), clock());
    }

    pub(super) fn save(&mut self) -> Result<(), Failure> {
        let workspace = &mut self.session.workspace;
        let needs_restart = workspace.unsaved().any(|(layer, _)| layer.id.spec().needs_restart);
        match workspace.save() {
            Ok(paths) if paths.is_empty() => {}
            Ok(paths) => {
                let name = |path: &Path| {
                    file_name(path) + if path.exists() { "" } else { " (now removed)" }
                };
                self.status = format!(
                    "Saved {} at {}{}",
                    some_of(paths.iter().map(|path| name(path))),
                    clock(),
                    if needs_restart { "; a running game needs a restart" } else { "" }
                );
                (self.dialog, self.message) = (None, None);
            }
            Err(_) if workspace.has_questions() => return Err(Failure(None)),
            Err(error) => {
                self.open(dialogs::SaveFailed(error));
                return Err(Failure(None));
            }
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, departure: Departure) -> Result<(), Failure> {
        match departure {
            Departure::Quit => {
                // Settings that cannot be kept are no reason to hold the window open.
                let _ = self.workspace().store().save_settings(&self.settings);
                self.may_close = true;
                self.session.workspace.abandon_journal();
                self.workers.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Departure::Open(path) => {
                let workspace = Workspace::open(
                    &path,
                    OpenOptions::default(),
                    self.workspace().store().clone(),
                )?;
                std::mem::replace(&mut self.session, Session::new(workspace))
                    .workspace
                    .abandon_journal();
                (self.message, self.status) = (None, String::new());
                self.begin_session();
            }
        }
        Ok(())
    }
}
