//! One frame: following the disk and the workers, drawing, and carrying out what was asked.

use std::sync::atomic::Ordering;

use eframe::egui::{self, Ui, ViewportCommand};

use super::state::App;
use super::{shortcuts, zoom};
use crate::gui::command::UiCommand;
use crate::gui::context::Request;
use crate::gui::widgets::{self, Typing};

impl App {
    fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let typing = widgets::take_typing(&ctx);
        self.follow_disk(typing);
        self.follow_workers();

        let mut shortcuts = Vec::new();
        if !self.is_covered() {
            widgets::begin_tabbing(&ctx);
            shortcuts = shortcuts::take_requests(&ctx, typing, self.session.navigation.here.view);
        }
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.memory_mut(|memory| memory.stop_text_input());
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            shortcuts.push(Request::Command(UiCommand::Quit));
        }

        let requests = self.draw(ui, shortcuts);
        self.session.navigation.settle();
        self.remember_window(&ctx);
        self.perform_all(requests);
        zoom::apply(&ctx, self.settings.zoom);
    }

    /// Text that is being typed is handed over before a reload, so that a merge takes it into
    /// account. If the user has gone to another window, that cannot wait for Enter.
    fn follow_disk(&mut self, typing: Option<Typing>) {
        if typing != Some(Typing::Pending) && self.is_stale.swap(false, Ordering::SeqCst) {
            self.reload();
        } else if self.is_stale.load(Ordering::SeqCst) && !self.ctx().input(|input| input.focused) {
            self.ctx().memory_mut(|memory| memory.stop_text_input());
        }

        let index_before = self.session.index.latest_version();
        self.session.catch_up(&self.workers);
        if self.session.index.latest_version() != index_before && self.has_unwatched_maps() {
            // A map may have changed between being read and being watched.
            self.reload();
        }
    }

    fn follow_workers(&mut self) {
        if let Some(fault) = self.workers.take_fault() {
            self.show_error(fault);
        }
        let finished = self.finish_slow_edit();
        self.perform_all(finished);
        self.session.catch_up(&self.workers);
    }

    /// A maximized window keeps the size that it goes back to.
    fn remember_window(&mut self, ctx: &egui::Context) {
        self.settings.is_maximized = ctx.input(|input| input.viewport().maximized == Some(true));
        if !self.settings.is_maximized {
            let size = ctx.input(|input| input.content_rect().size()) * ctx.zoom_factor();
            self.settings.window_size = Some(size.into());
        }
    }
}

impl eframe::App for App {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Some(fault) = self.fault.clone() {
            self.show_fault(ui, &fault);
            return;
        }
        let store = self.workspace().store().clone();
        if let Err(fault) = store.guard(|| self.frame(ui)) {
            self.fault = Some(fault.to_string());
            ui.ctx().request_repaint();
        }
    }
}
