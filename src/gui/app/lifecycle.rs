//! A game's life in the window: opening it, following the disk, saving and leaving.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::{self, ViewportCommand};

use super::message::{Abort, Message};
use super::session::Session;
use super::state::App;
use crate::gui::cache::Workers;
use crate::gui::context::Departure;
use crate::gui::{dialogs, theme};
use crate::model::game::file_name;
use crate::model::wording::some_of;
use crate::workspace::{self, OpenOptions, Reloaded, Settings, Watcher, Workspace};

/// Ends every message that a later reload takes back.
const STALE: &str = "The window still shows what was last read.";

fn clock() -> String {
    jiff::ZonedDateTime::now().strftime("%H:%M:%S").to_string()
}

/// A watcher that sets the flag and wakes the window.
fn start_watcher(ctx: &egui::Context, is_stale: &Arc<AtomicBool>) -> workspace::Result<Watcher> {
    let ctx = ctx.clone();
    let is_stale = is_stale.clone();
    Watcher::new(move || {
        is_stale.store(true, Ordering::SeqCst);
        ctx.request_repaint();
    })
}

fn saved_name(path: &Path) -> String {
    let name = file_name(path);
    if path.exists() { name } else { format!("{name} (now removed)") }
}

fn reloaded_name(file: &Reloaded) -> String {
    let fate = if file.exists { "reloaded" } else { "deleted" };
    format!("{} {fate}", file.name)
}

impl App {
    /// Sets egui up, and begins to watch the game's files.
    pub fn new(ctx: &egui::Context, workspace: Workspace) -> App {
        theme::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let store = workspace.store().clone();
        let mut app = App {
            session: Session::new(workspace),
            settings: Settings::default(),
            dialog: None,
            message: None,
            status: String::new(),
            title: String::new(),
            fault: None,
            watcher: None,
            is_stale: Arc::default(),
            workers: Workers::new(ctx, store),
            for_views: None,
            may_close: false,
            activity: 0,
            moved_at: f64::MIN,
        };
        match start_watcher(ctx, &app.is_stale) {
            Ok(watcher) => app.watcher = Some(watcher),
            Err(error) => app.show_error(error),
        }
        match app.workspace().store().settings() {
            Ok(settings) => app.settings = settings,
            Err(error) => app.show_error(error),
        }
        app.apply_theme();
        app.begin_session();
        app
    }

    /// Where several things fail, the user reads the last that is shown here.
    fn begin_session(&mut self) {
        self.settings.remember(self.session.workspace.root());
        self.offer_recovery();
        let store = self.workspace().store().clone();
        let settings = self.settings.clone();
        self.workers.spawn(move || store.save_settings(&settings));

        let journal = self.session.workspace.start_journal();
        if let Err(error) = self.watch() {
            self.show_error(error);
        }
        if let Err(error) = journal {
            self.show_error(error);
        }
        // Something may have changed between the opening and the watching.
        self.reload();
    }

    fn offer_recovery(&mut self) {
        let mut waiting = Vec::new();
        let mut unreadable = Vec::new();
        for journal in self.workspace().recoverable() {
            match journal {
                Ok(edits) => waiting.push(edits),
                Err(error) => unreadable.push(error),
            }
        }
        if let Some(error) = unreadable.first() {
            self.show_error(error);
        }
        self.dialog = None;
        if !waiting.is_empty() {
            self.dialog = Some(Box::new(dialogs::Recovery { waiting }));
        }
    }

    /// Points the watcher at the folders that the game has at present.
    pub(super) fn watch(&mut self) -> workspace::Result<()> {
        match &mut self.watcher {
            Some(watcher) => watcher.watch(self.session.workspace.watched_folders()),
            None => Ok(()),
        }
    }

    /// Whether the index has found maps in a folder that is not watched yet.
    pub(super) fn has_unwatched_maps(&self) -> bool {
        let Some(watcher) = &self.watcher else { return false };
        watcher.map_folders() != self.workspace().maps().folders()
    }

    /// Reads what has changed on disk, and tells the user.
    pub(super) fn reload(&mut self) {
        let before = self.workspace().as_last_read();
        let files = match self.read_changed_files() {
            Ok(files) => files,
            Err(error) => {
                self.show_error(format!("{error} {STALE}"));
                return;
            }
        };
        self.message.take_if(|message| message.error().is_some_and(|text| text.ends_with(STALE)));
        let after = self.workspace().snapshot();
        self.session.shifts.note_reload(before, after);
        if let Some(cause) = self.workspace().waiting_merge() {
            let text = format!("{cause} Your edits to it wait until that is repaired. {STALE}");
            self.message = Some(Message::Error(text));
        }
        if !files.is_empty() {
            self.note_outside_changes(&files);
        }
    }

    /// A failure to watch is told when the game is opened, not at every reload.
    fn read_changed_files(&mut self) -> workspace::Result<Vec<Reloaded>> {
        let folders = self.workspace().watched_folders();
        let _ = self.watch();
        let mut files = self.session.workspace.reload()?;
        if folders != self.workspace().watched_folders() {
            // A file in a new folder may have changed before that was watched.
            let _ = self.watch();
            if let Ok(more) = self.session.workspace.reload() {
                files.extend(more);
            }
        }
        Ok(files)
    }

    fn note_outside_changes(&mut self, files: &[Reloaded]) {
        let changes = &mut self.session.outside_changes;
        changes.clear();
        for file in files {
            for (section, keys) in file.changes.changes() {
                changes.entry(section.into()).or_default().extend(keys.map(String::from));
            }
        }
        self.status = format!("{} at {}", some_of(files.iter().map(reloaded_name)), clock());
    }

    pub(super) fn save(&mut self) -> Result<(), Abort> {
        let workspace = &mut self.session.workspace;
        let needs_restart = workspace.unsaved().any(|(layer, _)| layer.id.spec().needs_restart);
        let paths = match workspace.save() {
            Ok(paths) => paths,
            Err(error) => {
                // A merge's questions have a dialog of their own.
                if workspace.has_questions() {
                    self.session.is_merge_put_off = false;
                } else {
                    self.open(dialogs::SaveFailed { error });
                }
                return Err(Abort::AlreadyShown);
            }
        };
        if paths.is_empty() {
            return Ok(());
        }
        let names = some_of(paths.iter().map(|path| saved_name(path)));
        self.status = format!("Saved {names} at {}", clock());
        if needs_restart {
            self.status += "; a running game needs a restart";
        }
        self.dialog = None;
        self.message = None;
        Ok(())
    }

    fn open_other_game(&self, path: &Path) -> workspace::Result<Workspace> {
        Workspace::open(path, OpenOptions::default(), self.workspace().store().clone())
    }

    /// Asks first if there are unsaved edits.
    pub(super) fn leave(&mut self, departure: Departure) -> Result<(), Abort> {
        if !self.workspace().is_dirty() {
            return self.leave_now(departure);
        }
        // A path that cannot be opened is no reason to ask about the edits.
        if let Departure::Open(path) = &departure {
            self.open_other_game(path)?;
        }
        self.open(dialogs::Unsaved::before(departure));
        Ok(())
    }

    pub(super) fn leave_now(&mut self, departure: Departure) -> Result<(), Abort> {
        match departure {
            Departure::Quit => self.quit(),
            Departure::Open(path) => {
                let next = Session::new(self.open_other_game(&path)?);
                std::mem::replace(&mut self.session, next).workspace.abandon_journal();
                self.message = None;
                self.status.clear();
                self.begin_session();
            }
        }
        Ok(())
    }

    /// Closes the window without asking.
    pub(super) fn quit(&mut self) {
        // Settings that cannot be kept are no reason to hold the window open.
        let _ = self.workspace().store().save_settings(&self.settings);
        self.may_close = true;
        self.session.workspace.abandon_journal();
        self.ctx().send_viewport_cmd(ViewportCommand::Close);
    }
}
