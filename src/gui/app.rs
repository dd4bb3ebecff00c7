//! The window's state, and one frame of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::{self, Ui, ViewportCommand};

use super::cache::{Job, Memo, Revision, Workers};
use super::command::Command;
use super::context::{Cx, OutsideChanges};
use super::dialogs::{self, Dialog};
use super::maps::MapList;
use super::navigation::{Navigation, View};
use super::problems::ProblemIndex;
use super::requests::{Message, Request};
use super::widgets::Typing;
use super::{
    balance, bars, export, files, layers, maps, objects, preview, problems, theme, widgets,
};
use crate::model::analysis::Analysis;
use crate::model::game::{MapSource, file_name};
use crate::workspace::{Settings, Theme, Watcher, Workspace};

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
    /// Raised to have the game's maps listed again.
    pub map_listing: u64,
    problems: Job<Revision, ProblemIndex>,
    maps: Job<u64, MapList>,
    seen: (Arc<Analysis>, Revision),
    is_dirty: Memo<(Revision, u64), bool>,
}

impl Session {
    pub fn new(workspace: Workspace) -> Session {
        let (navigation, views, outside_changes, problems, maps, is_dirty) = Default::default();
        Session {
            seen: (workspace.analysis().clone(), Revision(0)),
            workspace,
            navigation,
            views,
            outside_changes,
            map_listing: 0,
            problems,
            maps,
            is_dirty,
        }
    }
}

pub struct App {
    pub(super) session: Session,
    pub(super) settings: Settings,
    pub(super) dialog: Option<Box<dyn Dialog>>,
    pub(super) message: Option<Message>,
    pub(super) status: String,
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
        let mut app = App {
            session: Session::new(workspace),
            message: settings
                .as_ref()
                .err()
                .or(watcher.as_ref().err())
                .map(|error| Message::error(&error.0)),
            settings: settings.unwrap_or_default(),
            watcher: watcher.ok(),
            workers: Workers::new(ctx),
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
        self.workers.are_busy()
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
            map_listing,
            problems,
            maps,
            seen,
            is_dirty,
        } = &mut self.session;
        let analysis = workspace.analysis();
        let command = self.for_views.take();
        if !Arc::ptr_eq(&seen.0, analysis) {
            *seen = (analysis.clone(), Revision(seen.1.0 + 1));
        }
        let (problems, are_problems_current) = problems.get(&self.workers, seen.1, || {
            let analysis = analysis.clone();
            let silenced = workspace.settings().silenced.clone();
            move || ProblemIndex::of(&analysis, &silenced)
        });
        let list_maps = || {
            let maps = workspace.maps().clone();
            move || maps.list()
        };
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
            maps: maps.get(&self.workers, *map_listing, list_maps).0,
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
        if self.settings.shows_problems {
            widgets::bottom_panel(ui, &cx, "problems", 190.0, |ui| views.problems.show(ui, &cx));
        }
        egui::CentralPanel::no_frame().show(ui, |ui| views.show(ui, &cx));
        match &mut self.dialog {
            _ if workspace.conflicts().next().is_some() => {
                dialogs::show(ui, &cx, &mut dialogs::Conflicts, None)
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
        let ctx = ui.ctx().clone();
        let typing = widgets::take_typing(&ctx);
        // Text that is being typed is handed over before a reload, so that a merge takes it into account.
        if typing != Some(Typing::Pending) && self.is_stale.swap(false, Ordering::SeqCst) {
            self.reload();
        } else if self.is_stale.load(Ordering::SeqCst) && !ctx.input(|input| input.focused) {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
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
}
