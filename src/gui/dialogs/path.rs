//! Asking for a path: typed, or picked in the system's dialog.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::{Dialog, first_field, footer};
use crate::gui::cache::Memo;
use crate::gui::context::Cx;
use crate::gui::requests::Request;
use crate::gui::widgets;
use crate::insight::check::Severity;
use crate::workspace::{self, Workspace};

#[derive(Clone, Copy, PartialEq)]
pub enum PathKind {
    Game,
    File,
    Folder,
    /// A file to write, or a folder to write into, with the name to suggest.
    NewFile(&'static str),
    NewFolder(&'static str),
}

pub struct PathPrompt {
    title: String,
    kind: PathKind,
    text: String,
    has_begun: bool,
    notice: Memo<String, Option<String>>,
    browsing: Option<mpsc::Receiver<Option<PathBuf>>>,
    then: Box<dyn Fn(PathBuf) -> Vec<Request>>,
}

impl PathPrompt {
    pub fn new(
        title: &str,
        kind: PathKind,
        then: impl Fn(PathBuf) -> Vec<Request> + 'static,
    ) -> PathPrompt {
        PathPrompt {
            title: title.into(),
            kind,
            text: String::new(),
            has_begun: false,
            notice: Memo::default(),
            browsing: None,
            then: Box::new(then),
        }
    }

    /// Stays open with the error if the action fails.
    pub fn running(
        title: &str,
        kind: PathKind,
        action: impl Fn(&mut Workspace, &Path) -> workspace::Result<Option<String>> + 'static,
    ) -> PathPrompt {
        let action = std::rc::Rc::new(action);
        PathPrompt::new(title, kind, move |path| {
            let action = action.clone();
            vec![Request::Run(Box::new(move |workspace| action(workspace, &path))), Request::Close]
        })
    }

    fn browse(&mut self, cx: &Cx<'_>) {
        let dialog =
            rfd::FileDialog::new().set_title(&self.title).set_directory(cx.workspace.root());
        let kind = self.kind;
        self.browsing = Some(cx.workers.spawn(move || match kind {
            PathKind::Game | PathKind::Folder | PathKind::NewFolder(_) => dialog.pick_folder(),
            PathKind::File => dialog.pick_file(),
            PathKind::NewFile(name) => dialog.set_file_name(name).save_file(),
        }));
    }
}

impl Dialog for PathPrompt {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn width(&self) -> f32 {
        600.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let hint = match self.kind {
            PathKind::Game => "The game's folder, or one of its files",
            PathKind::Folder | PathKind::NewFolder(_) => "A folder",
            PathKind::File | PathKind::NewFile(_) => "A file",
        };
        let suggestion = match self.kind {
            PathKind::NewFile(name) | PathKind::NewFolder(name) => Some(name),
            _ => None,
        };
        if let Some(name) = suggestion.filter(|_| !self.has_begun) {
            self.text = cx.workspace.unused_name(name);
        }
        first_field(ui, "Path", &mut self.text, hint, &mut self.has_begun);
        // Explorer's "Copy as path" adds quotes.
        let typed = cx.workspace.root().join(self.text.trim().trim_matches('"'));
        let is_ready = !self.text.trim().is_empty();
        if is_ready && Path::new(self.text.trim().trim_matches('"')).is_relative() {
            widgets::aside(ui, typed.display().to_string());
        }
        let look = || {
            suggestion.filter(|_| is_ready).and_then(|_| cx.workspace.replacement_notice(&typed))
        };
        let notice = self.notice.get(self.text.clone(), look).clone();
        if let Some(notice) = &notice {
            widgets::callout(ui, Severity::Warning, |ui| ui.label(notice));
        }
        let mut chosen = None;
        if self.kind == PathKind::Game {
            widgets::subheading(ui, "Recent");
            chosen = widgets::recent_games(ui, cx);
        }
        if let Some(answer) = self.browsing.as_ref().and_then(|receiver| receiver.try_recv().ok()) {
            self.text =
                answer.as_ref().map_or(self.text.clone(), |path| path.display().to_string());
            // A place to write to waits for OK, so that a notice can be read first.
            chosen = answer.filter(|_| suggestion.is_none());
            self.browsing = None;
        }
        let browse = |ui: &mut Ui| {
            if widgets::button(ui, Icon::FolderOpen, "Browse…").clicked() && self.browsing.is_none()
            {
                self.browse(cx);
            }
        };
        let chosen =
            footer(ui, cx, if notice.is_some() { "Replace" } else { "OK" }, is_ready, browse)
                .then_some(typed)
                .or(chosen);
        for request in chosen.into_iter().flat_map(&self.then) {
            cx.send(request);
        }
    }
}
