//! Making the context, and drawing the bars, the view and whatever covers them.

use std::cell::RefCell;
use std::collections::VecDeque;

use eframe::egui::{self, Ui, ViewportCommand};

use super::message::Message;
use super::state::App;
use super::{banners, bars, top_bar};
use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Dialog, Request};
use crate::gui::editing::SlowEdit;
use crate::gui::problem_index::ProblemIndex;
use crate::gui::{controls, dialogs, widgets};
use crate::insight::check::Coverage;
use crate::model::game::file_name;
use crate::sync::Task;

/// In seconds. Work that ends sooner is not worth a dialog.
const PATIENCE: f64 = 0.2;

impl App {
    /// Gives what was asked for while drawing, and then those of the shortcuts that are enabled.
    pub(super) fn draw(&mut self, ui: &mut Ui, shortcuts: Vec<Request>) -> Vec<Request> {
        let are_keys_free = !self.is_covered() && ui.memory(|memory| memory.focused().is_none());
        let is_asking_about_merge = self.session.is_asking_about_merge();
        let session = &mut self.session;
        let workspace = &session.workspace;
        let problems = session.problems.latest(&self.workers, session.revision, || {
            let analysis = workspace.analysis().clone();
            let inspection = workspace.inspection();
            let cache = session.problem_cache.clone();
            move |task: &Task| {
                ProblemIndex::of(&analysis, inspection, Coverage::default(), &cache, task)
            }
        });
        let no_problems = ProblemIndex::default();
        let is_dirty =
            *session.is_dirty.get((session.revision, self.activity), || workspace.is_dirty());
        let cx = Cx {
            workspace,
            analysis: workspace.analysis(),
            revision: session.revision,
            mod_revision: session.index.revision(),
            is_dirty,
            settings: &self.settings,
            navigation: &session.navigation,
            here: &session.navigation.here,
            problems: problems.value.unwrap_or(&no_problems),
            are_problems_current: problems.is_current,
            index: session.index.latest(),
            is_index_current: session.index.current_revision().is_some(),
            uses_job: &session.uses,
            mod_problems_job: &session.mod_problems,
            picture_job: &session.picture,
            outside_changes: &session.outside_changes,
            workers: &self.workers,
            command: self.for_views.take(),
            are_keys_free,
            requests: RefCell::default(),
        };

        session.portraits.begin_frame(&self.workers, cx.analysis, cx.revision);
        session.views.run_command(&cx);
        top_bar::show(ui, &cx);
        bars::status(ui, &cx, &self.status, self.watcher.as_ref());
        bars::rail(ui, &cx);
        banners::show(ui, &cx);
        if session.is_merge_put_off {
            banners::waiting_merge(ui, &cx);
        }
        session.shifts.show(ui, &cx);
        session.views.show_problems(ui, &cx);
        egui::CentralPanel::no_frame().show(ui, |ui| {
            widgets::tab_starts_here(ui);
            session.views.show(ui, &cx);
        });
        if is_asking_about_merge {
            ask_about_merge(ui, &cx);
        } else {
            cover(ui, &cx, &session.slow_edits, self.dialog.as_mut(), self.message.as_ref());
        }
        session.portraits.end_frame(&self.workers, cx.analysis);
        update_title(ui, &cx, &mut self.title);

        for shortcut in shortcuts {
            if is_allowed(&cx, &shortcut) {
                cx.send(shortcut);
            }
        }
        cx.requests.into_inner()
    }
}

fn ask_about_merge(ui: &mut Ui, cx: &Cx<'_>) {
    if cx.workspace.conflicts().next().is_some() {
        dialogs::show(ui, cx, &mut dialogs::Conflicts, None);
    } else {
        dialogs::show(ui, cx, &mut dialogs::MergeCaveats, None);
    }
}

/// Shows the most urgent of the other things that can lie over the views.
fn cover(
    ui: &mut Ui,
    cx: &Cx<'_>,
    slow_edits: &VecDeque<SlowEdit>,
    dialog: Option<&mut Box<dyn Dialog>>,
    message: Option<&Message>,
) {
    if !slow_edits.is_empty() {
        ui.ctx().request_repaint_after_secs(PATIENCE as f32 / 4.0);
    }
    let now = ui.input(|input| input.time);
    if let Some(edit) = slow_edits.front()
        && now - edit.started_at > PATIENCE
    {
        dialogs::show(ui, cx, &mut dialogs::Proving { edit }, None);
    } else if let Some(dialog) = dialog {
        dialogs::show(ui, cx, dialog.as_mut(), message.and_then(Message::error));
    } else if let Some(message) = message {
        message.show(ui, cx);
    }
}

fn update_title(ui: &Ui, cx: &Cx<'_>, shown: &mut String) {
    let mark = if cx.is_dirty { "*" } else { "" };
    let title = format!("{mark}{} - Rulestack", file_name(cx.workspace.root()));
    if title != *shown {
        ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
        *shown = title;
    }
}

fn is_allowed(cx: &Cx<'_>, shortcut: &Request) -> bool {
    match shortcut {
        // A field may just have handed over the first edit.
        Request::Command(UiCommand::Save) => true,
        Request::Command(command) => controls::is_enabled(cx, *command),
        _ => true,
    }
}
