//! The window's state, and one frame of it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::{self, Ui, ViewportCommand};

use super::cache::{Job, Memo, Revision, Workers};
use super::command::Command;
use super::context::{Cx, OutsideChanges};
use super::dialogs::{self, Dialog};
use super::editing::SlowEdit;
use super::indexing::Indexing;
use super::navigation::{Navigation, View};
use super::problems::ProblemIndex;
use super::requests::{Message, Request};
use super::shifts::OutsideShifts;
use super::uses::UsesJob;
use super::widgets::Typing;
use super::{
    balance, bars, export, files, layers, maps, objects, preview, problems, theme, widgets,
};
use crate::model::analysis::Analysis;
use crate::model::game::file_name;
use crate::workspace::{Settings, Theme, Watcher, Workspace};

/// In seconds. Work that ends sooner is not worth a dialog.
const PATIENCE: f64 = 0.2;

/// What each view remembers between frames.
#[derive(Default)]
pub(super) struct Views {
    layers: layers::LayersView,
    objects: objects::ObjectsView,
    preview: preview::PreviewView,
    balance: balance::BalanceView,
    maps: maps::MapsView,
    export: export::ExportView,
    problems: problems::ProblemsPanel,
}

impl Views {
    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        match cx.place.view {
            View::Layers => self.layers.show(ui, cx),
            View::Objects(kind) => self.objects.show(ui, cx, kind),
            View::Preview => self.preview.show(ui, cx),
            View::Balance => self.balance.show(ui, cx),
            View::Maps => self.maps.show(ui, cx),
            View::Files => files::show(ui, cx),
            View::Export => self.export.show(ui, cx),
        }
    }
}

/// Everything that belongs to the open game and goes with it.
pub(super) struct Session {
    pub workspace: Workspace,
    pub navigation: Navigation,
    views: Views,
    pub outside_changes: OutsideChanges,
    pub index: Indexing,
    pub shifts: OutsideShifts,
    /// In the order in which they were asked for.
    pub slow_edits: VecDeque<SlowEdit>,
    pub after_slow_edits: Vec<Request>,
    problems: Job<Revision, ProblemIndex>,
    uses: RefCell<UsesJob>,
    seen: (Arc<Analysis>, Revision),
    is_dirty: Memo<(Revision, u64), bool>,
}

impl Session {
    pub fn new(workspace: Workspace) -> Session {
        Session {
            seen: (workspace.analysis().clone(), Revision(0)),
            workspace,
            navigation: Navigation::default(),
            views: Views::default(),
            outside_changes: OutsideChanges::default(),
            index: Indexing::default(),
            shifts: OutsideShifts::default(),
            slow_edits: VecDeque::new(),
            after_slow_edits: Vec::new(),
            problems: Job::default(),
            uses: RefCell::default(),
            is_dirty: Memo::default(),
        }
    }

    pub fn reset_views(&mut self) {
        self.views = Views::default();
        self.slow_edits.clear();
    }

    /// Makes the revision and the index follow the workspace. True if the index differs on disk.
    fn catch_up(&mut self, workers: &Workers) -> bool {
        let analysis = self.workspace.analysis();
        if !Arc::ptr_eq(&self.seen.0, analysis) {
            self.seen = (analysis.clone(), Revision(self.seen.1.0 + 1));
        }
        let is_new = self.index.update(workers, &self.workspace, self.seen.1);
        if let Some(revision) = self.index.current_revision() {
            self.shifts.update(workers, &self.workspace, revision);
        }
        is_new
    }
}

/// The window.
pub struct App {
    pub(super) session: Session,
    pub(super) settings: Settings,
    pub(super) dialog: Option<Box<dyn Dialog>>,
    pub(super) message: Option<Message>,
    pub(super) status: String,
    /// A panic while drawing, which is shown instead of the views.
    pub(super) fault: Option<String>,
    pub(super) watcher: Option<Watcher>,
    pub(super) workers: Workers,
    /// A command that the views carry out in the next frame.
    pub(super) for_views: Option<Command>,
    pub(super) may_close: bool,
    /// Counts the frames in which requests have run.
    pub(super) activity: u64,
    /// When something else last came to lie under the pointer, by egui's clock.
    pub(super) moved_at: f64,
    is_stale: Arc<AtomicBool>,
    title: String,
}

impl App {
    pub fn new(ctx: &egui::Context, workspace: Workspace) -> App {
        theme::install(ctx);
        let is_stale = Arc::<AtomicBool>::default();
        let settings = workspace.store().settings();
        let (flag, waker) = (is_stale.clone(), ctx.clone());
        let watcher = Watcher::new(move || {
            flag.store(true, Ordering::SeqCst);
            waker.request_repaint();
        });
        let workers = Workers::new(ctx, workspace.store().clone());
        let mut app = App {
            session: Session::new(workspace),
            message: settings
                .as_ref()
                .err()
                .or(watcher.as_ref().err())
                .map(|error| Message::error(&error.0)),
            settings: settings.unwrap_or_default(),
            watcher: watcher.ok(),
            workers,
            fault: None,
            dialog: None,
            status: String::new(),
            for_views: None,
            may_close: false,
            activity: 0,
            moved_at: f64::MIN,
            is_stale,
            title: String::new(),
        };
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        app.apply_theme();
        app.begin_session();
        app
    }

    pub fn workspace(&self) -> &Workspace {
        &self.session.workspace
    }

    /// Whether work in the background will still change what is shown.
    pub fn is_busy(&self) -> bool {
        self.workers.are_busy() || !self.session.slow_edits.is_empty()
    }

    pub(super) fn apply_theme(&self) {
        self.workers.ctx.set_theme(match self.settings.theme {
            Theme::System => egui::ThemePreference::System,
            Theme::Light => egui::ThemePreference::Light,
            Theme::Dark => egui::ThemePreference::Dark,
        });
    }

    fn draw(&mut self, ui: &mut Ui, mut shortcuts: Vec<Request>) -> Vec<Request> {
        let are_keys_free = !self.is_covered() && ui.memory(|memory| memory.focused().is_none());
        let Session {
            workspace,
            navigation,
            views,
            outside_changes,
            index,
            shifts,
            slow_edits,
            problems,
            uses,
            seen,
            is_dirty,
            ..
        } = &mut self.session;
        let analysis = workspace.analysis();
        let command = self.for_views.take();
        let (problems, are_problems_current) = problems.get(&self.workers, seen.1, || {
            let analysis = analysis.clone();
            let silenced = workspace.settings().silenced.clone();
            move |_: &_| ProblemIndex::of(&analysis, &silenced)
        });
        let no_problems = ProblemIndex::default();
        let cx = Cx {
            workspace,
            analysis,
            revision: seen.1,
            is_dirty: *is_dirty.get((seen.1, self.activity), || workspace.is_dirty()),
            settings: &self.settings,
            navigation,
            place: &navigation.place,
            problems: problems.unwrap_or(&no_problems),
            are_problems_current,
            index: index.latest(),
            is_index_current: index.current_revision().is_some(),
            mod_revision: index.revision(),
            uses_job: uses,
            outside_changes,
            workers: &self.workers,
            command,
            are_keys_free,
            requests: Default::default(),
        };
        if let Some(command) = command.filter(|command| command.is_enabled(&cx)) {
            views.objects.command(&cx, command);
        }
        bars::top(ui, &cx);
        bars::status(ui, &cx, &self.status, self.watcher.is_some());
        bars::rail(ui, &cx);
        bars::banner(ui, &cx);
        shifts.show(ui, &cx);
        if self.settings.shows_problems {
            widgets::bottom_panel(ui, &cx, "problems", 190.0, |ui| views.problems.show(ui, &cx));
        }
        egui::CentralPanel::no_frame().show(ui, |ui| views.show(ui, &cx));
        let now = ui.input(|input| input.time);
        let slow_edit = slow_edits.front().filter(|edit| now - edit.started_at > PATIENCE);
        if !slow_edits.is_empty() {
            ui.ctx().request_repaint_after_secs(PATIENCE as f32 / 4.0);
        }
        match &mut self.dialog {
            _ if workspace.conflicts().next().is_some() => {
                dialogs::show(ui, &cx, &mut dialogs::Conflicts, None);
            }
            _ if !workspace.merge_caveats().is_empty() => {
                dialogs::show(ui, &cx, &mut dialogs::MergeCaveats, None);
            }
            _ if let Some(edit) = slow_edit => {
                dialogs::show(ui, &cx, &mut dialogs::Proving(edit.progress()), None);
            }
            Some(dialog) => dialogs::show(ui, &cx, dialog.as_mut(), self.message.as_ref()),
            None => {
                if let Some(message) = &self.message {
                    bars::toast(ui, &cx, message);
                }
            }
        }
        let title = format!(
            "{}{} - Rulestack",
            if cx.is_dirty { "*" } else { "" },
            file_name(workspace.root())
        );
        if std::mem::replace(&mut self.title, title) != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
        // Save stays, since a field may just have handed over the first edit.
        shortcuts.retain(|request| !matches!(request, Request::Command(command) if *command != Command::Save && !command.is_enabled(&cx)));
        cx.requests.into_inner().into_iter().chain(shortcuts).collect()
    }

    fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let typing = widgets::take_typing(&ctx);
        // Text that is being typed is handed over before a reload, so that a merge takes it into account.
        if typing != Some(Typing::Pending) && self.is_stale.swap(false, Ordering::SeqCst) {
            self.reload();
        } else if self.is_stale.load(Ordering::SeqCst) && !ctx.input(|input| input.focused) {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        if self.session.catch_up(&self.workers) && !self.watches_all_maps() {
            // A map may have changed between being read and being watched.
            self.reload();
        }
        if let Some(fault) = self.workers.take_fault() {
            self.message = Some(Message::error(&fault.0));
        }
        let finished = self.finish_slow_edit();
        self.perform_all(finished);
        self.session.catch_up(&self.workers);
        let mut later = self.shortcuts(&ctx, typing.is_some());
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.memory_mut(|memory| memory.stop_text_input());
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            later.push(Request::Command(Command::Quit));
        }
        let requests = self.draw(ui, later);
        self.session.navigation.has_arrived = false;
        self.remember_window(&ctx);
        self.perform_all(requests);
        super::zoom::apply(&ctx, self.settings.zoom);
    }

    fn remember_window(&mut self, ctx: &egui::Context) {
        let (is_maximized, size) = ctx
            .input(|input| (input.viewport().maximized == Some(true), input.content_rect().size()));
        self.settings.is_maximized = is_maximized;
        self.settings.window_size = if is_maximized {
            self.settings.window_size
        } else {
            Some((size * ctx.zoom_factor()).into())
        };
    }
}

impl eframe::App for App {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Some(fault) = self.fault.clone() {
            return self.show_fault(ui, &fault);
        }
        let store = self.workspace().store().clone();
        if let Err(fault) = store.guard(|| self.frame(ui)) {
            self.fault = Some(fault.0);
            ui.ctx().request_repaint();
        }
    }
}
