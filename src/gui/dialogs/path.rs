//! Asking for a path: typed, or picked in the system's dialog.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc;

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::parts::{FirstField, Footer};
use crate::gui::cache::Memo;
use crate::gui::context::{Cx, Dialog, StatusLine};
use crate::gui::widgets;
use crate::insight::check::Severity;
use crate::workspace::Workspace;

/// What a [`PathPrompt`] asks for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PathKind {
    /// A game's folder or one of its files. The recent games are offered too.
    Game,
    /// A file to read.
    File,
    /// A folder to read.
    Folder,
    /// A file to write, with the name to suggest.
    NewFile(&'static str),
    /// A folder to write into, with the name to suggest.
    NewFolder(&'static str),
}

impl PathKind {
    fn hint(self) -> &'static str {
        match self {
            PathKind::Game => "The game's folder, or one of its files",
            PathKind::Folder | PathKind::NewFolder(_) => "A folder",
            PathKind::File | PathKind::NewFile(_) => "A file",
        }
    }

    fn suggested_name(self) -> Option<&'static str> {
        match self {
            PathKind::NewFile(name) | PathKind::NewFolder(name) => Some(name),
            PathKind::Game | PathKind::File | PathKind::Folder => None,
        }
    }

    fn is_written_to(self) -> bool {
        self.suggested_name().is_some()
    }
}

/// Sends the requests that follow from a path.
type UsePath = dyn Fn(&Cx<'_>, PathBuf);

/// A field for a path, with a Browse button.
pub(crate) struct PathPrompt {
    title: String,
    kind: PathKind,
    text: String,
    field: FirstField,
    /// By the text: what writing there would replace.
    notice: Memo<String, Option<String>>,
    /// The answer of the system's dialog, while that is open.
    browsing: Option<mpsc::Receiver<Option<PathBuf>>>,
    use_path: Box<UsePath>,
}

impl PathPrompt {
    /// Closing the dialog is left to `use_path`.
    pub(crate) fn new(
        title: &str,
        kind: PathKind,
        use_path: impl Fn(&Cx<'_>, PathBuf) + 'static,
    ) -> PathPrompt {
        PathPrompt {
            title: title.into(),
            kind,
            text: String::new(),
            field: FirstField::default(),
            notice: Memo::default(),
            browsing: None,
            use_path: Box::new(use_path),
        }
    }

    /// Runs an action with the path, and stays open with the error if that fails.
    pub(crate) fn running(
        title: &str,
        kind: PathKind,
        action: impl Fn(&mut Workspace, &Path) -> StatusLine + 'static,
    ) -> PathPrompt {
        let action = Rc::new(action);
        PathPrompt::new(title, kind, move |cx, path| {
            let action = action.clone();
            cx.run(move |workspace| action(workspace, &path));
            cx.close_dialog();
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

    /// The path that was picked in the system's dialog, in the frame in which that closes.
    fn take_browsed(&mut self) -> Option<PathBuf> {
        let answer = self.browsing.as_ref()?.try_recv().ok()?;
        self.browsing = None;
        answer
    }

    /// Shows the field, and where a relative path leads. Gives the full path, if one is typed.
    fn path_field(&mut self, ui: &mut Ui, cx: &Cx<'_>) -> Option<PathBuf> {
        if self.field.is_new()
            && let Some(name) = self.kind.suggested_name()
        {
            self.text = cx.workspace.unused_name(name);
        }
        self.field.show(ui, "Path", &mut self.text, self.kind.hint());
        let text = self.text.trim();
        if text.is_empty() {
            return None;
        }
        // Explorer's "Copy as path" adds quotes.
        let typed = Path::new(text.trim_matches('"'));
        let full = cx.workspace.root().join(typed);
        if typed.is_relative() {
            widgets::aside(ui, full.display().to_string());
        }
        Some(full)
    }

    fn replacement_notice(&mut self, cx: &Cx<'_>, path: Option<&Path>) -> Option<&str> {
        if !self.kind.is_written_to() {
            return None;
        }
        self.notice.get(self.text.clone(), || cx.workspace.replacement_notice(path?)).as_deref()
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
        let typed = self.path_field(ui, cx);
        let mut verb = "OK";
        if let Some(notice) = self.replacement_notice(cx, typed.as_deref()) {
            widgets::callout(ui, Severity::Warning, |ui| ui.label(notice));
            verb = "Replace";
        }

        let mut chosen = None;
        if self.kind == PathKind::Game {
            widgets::subheading(ui, "Recent");
            chosen = widgets::recent_games(ui, &cx.settings.recent);
        }
        if let Some(browsed) = self.take_browsed() {
            self.text = browsed.display().to_string();
            // A place to write to waits for OK, so that a notice can be read first.
            if !self.kind.is_written_to() {
                chosen = Some(browsed);
            }
        }
        let is_confirmed = Footer::new(verb).ready_if(typed.is_some()).show_with(ui, cx, |ui| {
            let browse = widgets::button(ui, Icon::FolderOpen, "Browse…");
            if browse.clicked() && self.browsing.is_none() {
                self.browse(cx);
            }
        });
        if is_confirmed {
            chosen = typed;
        }
        if let Some(path) = chosen {
            (self.use_path)(cx, path);
        }
    }
}
