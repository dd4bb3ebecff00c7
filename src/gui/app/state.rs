//! What the window keeps from frame to frame.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use eframe::egui::{self, ThemePreference};

use super::message::Message;
use super::session::Session;
use crate::gui::cache::Workers;
use crate::gui::command::UiCommand;
use crate::gui::context::Dialog;
use crate::gui::navigation::Whereabouts;
use crate::workspace::{Settings, Theme, Watcher, Workspace};

/// The window.
pub struct App {
    pub(super) session: Session,
    pub(super) settings: Settings,
    pub(super) dialog: Option<Box<dyn Dialog>>,
    pub(super) message: Option<Message>,
    /// The line in the status bar.
    pub(super) status: String,
    /// The window's title, as the system was last told it.
    pub(super) title: String,
    /// A panic while drawing, which is shown instead of the views.
    pub(super) fault: Option<String>,
    /// `None` if the system has none to give.
    pub(super) watcher: Option<Watcher>,
    /// Set by the watcher when something on disk has changed.
    pub(super) is_stale: Arc<AtomicBool>,
    pub(super) workers: Workers,
    /// A command that the views carry out in the next frame.
    pub(super) for_views: Option<UiCommand>,
    /// Set once unsaved edits have been seen to.
    pub(super) may_close: bool,
    /// Counts the frames in which requests have run.
    pub(super) activity: u64,
    /// When something else last came to lie under the pointer, by egui's clock.
    pub(super) moved_at: f64,
}

impl App {
    /// The open game.
    pub fn workspace(&self) -> &Workspace {
        &self.session.workspace
    }

    /// Whether work in the background will still change what is shown.
    pub fn is_busy(&self) -> bool {
        self.workers.are_busy() || !self.session.slow_edits.is_empty()
    }

    pub(super) fn ctx(&self) -> &egui::Context {
        &self.workers.ctx
    }

    /// In seconds, by egui's clock.
    pub(super) fn now(&self) -> f64 {
        self.ctx().input(|input| input.time)
    }

    /// Whether a dialog or a dropdown lies over the views.
    pub(super) fn is_covered(&self) -> bool {
        self.dialog.is_some()
            || egui::Popup::is_any_open(self.ctx())
            || self.session.is_asking_about_merge()
    }

    pub(super) fn open(&mut self, dialog: impl Dialog + 'static) {
        self.open_boxed(Box::new(dialog));
    }

    pub(super) fn open_boxed(&mut self, dialog: Box<dyn Dialog>) {
        // A menu that was used by keyboard stays open, and would take the dialog's Enter.
        egui::Popup::close_all(self.ctx());
        self.dialog = Some(dialog);
        self.message = None;
    }

    pub(super) fn show_error(&mut self, error: impl std::fmt::Display) {
        self.message = Some(Message::Error(error.to_string()));
    }

    /// A message stays only as long as its view does.
    pub(super) fn go(&mut self, next: Whereabouts) {
        if next.view != self.session.navigation.here.view {
            self.message = None;
        }
        self.session.navigation.go(next);
    }

    pub(super) fn apply_theme(&self) {
        self.ctx().set_theme(match self.settings.theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        });
    }
}
