//! Carrying out what views and shortcuts ask for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::ViewportCommand;

use super::app::{App, Session};
use super::command::Command;
use super::dialogs::{self, Dialog, PathKind, PathPrompt};
use super::navigation::{Place, View};
use crate::ai::plural;
use crate::balance::shifted_script_lines;
use crate::edit::{Change, Refusal};
use crate::game::{LayerSet, ScenarioChoice, file_name, is_map_name};
use crate::workspace::{self, OpenOptions, Settings, Workspace};

type Action = Box<dyn FnOnce(&mut Workspace) -> workspace::Result<Option<String>>>;

const STALE: &str = "The window still shows what was last read.";

/// What the user set out to do when unsaved edits were in the way.
#[derive(Clone)]
pub enum Departure {
    Quit,
    Open(PathBuf),
}

pub enum Request {
    Command(Command),
    /// Made at once, unless it needs the user's consent.
    Change(Result<Box<Change>, Refusal>),
    Propose(Result<Box<Change>, Refusal>),
    Apply(Box<Change>),
    Run(Action),
    Go(Place),
    /// A move that Back does not retrace.
    Select(Place),
    /// Where a view begins when nothing is selected in it.
    Start(Place),
    Choose(ScenarioChoice),
    OpenMap(Option<PathBuf>),
    Drop(PathBuf),
    Leave(Departure),
    LeaveNow(Departure),
    EditText(Arc<Path>, u32),
    Settings(Box<dyn FnOnce(&mut Settings)>),
    Open(Box<dyn Dialog>),
    Close,
    Dismiss,
}

pub struct Message {
    pub is_error: bool,
    pub lines: Vec<String>,
}

impl Message {
    pub fn error(text: &str) -> Message {
        Message { is_error: true, lines: vec![text.into()] }
    }

    fn notes(lines: Vec<String>) -> Option<Message> {
        (!lines.is_empty()).then_some(Message { is_error: false, lines })
    }
}

/// `None` has been shown to the user already.
struct Failure(Option<String>);

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure(Some(error.to_string()))
    }
}

fn clock() -> String {
    jiff::ZonedDateTime::now().strftime("%H:%M:%S").to_string()
}

impl App {
    /// A failure cancels the requests after it, so a dialog stays open with its error.
    pub(super) fn perform_all(&mut self, requests: Vec<Request>) {
        if requests.is_empty() {
            return;
        }
        self.activity += 1;
        self.workers.ctx.request_repaint();
        if let Err(Failure(Some(text))) = requests.into_iter().try_for_each(|request| self.perform(request)) {
            self.message = Some(Message::error(&text));
        }
        if let Some(error) = self.workspace().journal_failure() {
            self.status = format!("Unsaved edits would not survive a crash. {error}");
        }
    }

    fn perform(&mut self, request: Request) -> Result<(), Failure> {
        let Session { workspace, navigation, map_listing, .. } = &mut self.session;
        match request {
            Request::Command(command) => self.command(command)?,
            Request::Change(Ok(change)) if !change.needs_consent() => self.apply(&change)?,
            Request::Propose(Ok(change)) if change.files.is_empty() => {
                (self.dialog, self.message) = (
                    None,
                    Message::notes(change.notes.into_iter().chain(["There is nothing to change.".into()]).collect()),
                );
            }
            Request::Change(change) | Request::Propose(change) => self.open(dialogs::Confirm::new(change?)),
            Request::Apply(change) => self.apply(&change)?,
            Request::Run(action) => {
                self.status = action(workspace)?.unwrap_or(std::mem::take(&mut self.status));
                self.message = None;
                self.watch()?;
            }
            Request::Go(place) => {
                *map_listing += u64::from(place.view == View::Maps);
                self.message = self.message.take().filter(|_| place.view == navigation.place.view);
                navigation.go(place);
            }
            Request::Select(place) => navigation.place = place,
            Request::Start(place) => (navigation.place, navigation.has_arrived) = (place, true),
            Request::Choose(choice) => workspace.choose(choice),
            Request::OpenMap(map) => {
                workspace.open_map(map.as_deref())?;
                workspace.choose(ScenarioChoice {
                    mode: workspace.choice().mode.filter(|_| map.is_none()),
                    ..workspace.choice()
                });
                self.watch()?;
            }
            Request::Drop(path) if is_map_name(&path) => self.perform(Request::OpenMap(Some(path)))?,
            Request::Drop(path) => self.perform(Request::Leave(Departure::Open(path)))?,
            Request::Leave(departure) if workspace.is_dirty() => {
                // A path that cannot be opened is no reason to ask about the edits.
                if let Departure::Open(path) = &departure {
                    Workspace::open(path, OpenOptions::default(), workspace.store().clone())?;
                }
                self.open(dialogs::Unsaved::new(Some(departure)));
            }
            Request::Leave(departure) | Request::LeaveNow(departure) => self.leave(departure)?,
            Request::EditText(path, line) => self.settings.text_editor.open(&path, line)?,
            Request::Settings(change) => change(&mut self.settings),
            Request::Open(dialog) => (self.dialog, self.message) = (Some(dialog), None),
            Request::Close => {
                (self.dialog, self.message) = (None, self.message.take().filter(|message| !message.is_error))
            }
            Request::Dismiss => self.message = None,
        }
        Ok(())
    }

    fn open(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
        self.message = None;
    }

    fn apply(&mut self, change: &Change) -> Result<(), Failure> {
        let Session { workspace, navigation, map_listing, .. } = &mut self.session;
        workspace.apply(change)?;
        *map_listing += u64::from(navigation.place.view == View::Maps);
        change.select.iter().for_each(|target| navigation.go(navigation.place.at(target.clone())));
        (self.dialog, self.message, self.status) = (None, Message::notes(change.notes.clone()), change.label.clone());
        if change.reaches_other_maps {
            self.watch()?;
        }
        Ok(())
    }

    fn save(&mut self) -> Result<(), Failure> {
        let workspace = &mut self.session.workspace;
        let needs_restart = workspace.unsaved().any(|(layer, _)| layer.id.needs_restart());
        match workspace.save() {
            Ok(paths) if paths.is_empty() => {}
            Ok(paths) => {
                let names: Vec<_> = paths.iter().map(|path| file_name(path)).collect();
                self.status = format!(
                    "Saved {} at {}{}",
                    names.join(", "),
                    clock(),
                    if needs_restart { "; a running game needs a restart" } else { "" }
                );
                (self.dialog, self.message) = (None, None);
            }
            Err(_) if workspace.conflicts().next().is_some() => return Err(Failure(None)),
            Err(error) => {
                self.open(dialogs::SaveFailed(error));
                return Err(Failure(None));
            }
        }
        Ok(())
    }

    fn leave(&mut self, departure: Departure) -> Result<(), Failure> {
        match departure {
            Departure::Quit => {
                // Settings that cannot be kept are no reason to hold the window open.
                let _ = self.workspace().store().save_settings(&self.settings);
                self.may_close = true;
                self.session.workspace.abandon_journal();
                self.workers.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Departure::Open(path) => {
                let workspace = Workspace::open(&path, OpenOptions::default(), self.workspace().store().clone())?;
                std::mem::replace(&mut self.session, Session::new(workspace)).workspace.abandon_journal();
                (self.message, self.status) = (None, String::new());
                self.begin_session();
            }
        }
        Ok(())
    }

    pub(super) fn begin_session(&mut self) {
        let workspace = &mut self.session.workspace;
        self.settings.remember(workspace.root());
        let (recovered, unreadable): (Vec<_>, Vec<_>) = workspace.recoverable().into_iter().partition(Result::is_ok);
        self.dialog = dialogs::Recovery::new(recovered.into_iter().flatten().collect())
            .map(|dialog| Box::new(dialog) as Box<dyn Dialog>);
        let (store, settings) = (workspace.store().clone(), self.settings.clone());
        self.workers.spawn(move || store.save_settings(&settings));
        let failure =
            workspace.start_journal().and(self.watch()).err().or(unreadable.into_iter().find_map(Result::err));
        self.message = failure.map(|error| Message::error(&error.0)).or(self.message.take());
        // Something may have changed between the opening and the watching.
        self.reload();
    }

    fn watch(&mut self) -> workspace::Result<()> {
        self.watcher.as_mut().map_or(Ok(()), |watcher| watcher.watch(self.session.workspace.watched_folders()))
    }

    /// A failure to watch is told when the game is opened, not at every reload.
    pub(super) fn reload(&mut self) {
        let (before, folders) = (self.workspace().analysis().clone(), self.workspace().watched_folders());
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
        if files.is_empty() {
            return;
        }
        self.session.outside_changes.clear();
        for (section, keys) in files.iter().flat_map(|file| file.changes.changes()) {
            self.session.outside_changes.entry(section.into()).or_default().extend(keys.map(String::from));
        }
        let names: Vec<_> = files
            .iter()
            .map(|file| format!("{} {}", file.name, if file.exists { "reloaded" } else { "deleted" }))
            .collect();
        self.status = format!("{} at {}", names.join(", "), clock());
        self.session.map_listing += u64::from(files.iter().any(|file| file.layer.is_map()));
        let after = self.workspace().analysis();
        let shifted = if files.iter().any(|file| LayerSet::RULES.contains(file.layer)) {
            shifted_script_lines(before.ai(), after.ai())
        } else {
            Vec::new()
        };
        if let Some((loc, old, new)) = shifted.first() {
            let (place, new) = (
                after.game.place(*loc).map(|place| place.to_string()).unwrap_or_default(),
                new.as_deref().unwrap_or("nothing"),
            );
            let text = format!(
                "That change shifted the buildings under {}: {place} meant {old} and now means {new}.",
                plural(shifted.len(), "script line")
            );
            self.message = Some(Message::error(&text));
        }
    }

    fn command(&mut self, command: Command) -> Result<(), Failure> {
        let Session { workspace, navigation, map_listing, .. } = &mut self.session;
        let (scenario, choice) = (workspace.analysis().scenario, workspace.choice());
        match command {
            Command::Open => self.open(PathPrompt::new("Open a game", PathKind::Game, |path| {
                vec![Request::Leave(Departure::Open(path))]
            })),
            Command::OpenMap => self.open(PathPrompt::new("Open a map", PathKind::File, |path| {
                vec![Request::OpenMap(Some(path)), Request::Close]
            })),
            Command::OpenSample => {
                let sample = workspace.store().sample()?;
                self.perform(Request::Leave(Departure::Open(sample)))?;
            }
            Command::Save => self.save()?,
            Command::ShowUnsaved => self.open(dialogs::Unsaved::new(None)),
            Command::SaveElsewhere => self.open(PathPrompt::running(
                "Save the edited files elsewhere",
                PathKind::Folder,
                |workspace, folder| {
                    Ok(Some(format!(
                        "Wrote {} to {}",
                        plural(workspace.save_elsewhere(folder)?.len(), "file"),
                        folder.display()
                    )))
                },
            )),
            Command::TextEditor => self.open(dialogs::TextEditorChoice(self.settings.text_editor.clone())),
            Command::Quit => self.perform(Request::Leave(Departure::Quit))?,
            Command::Undo | Command::Redo => {
                let (verb, label) = if command == Command::Undo {
                    ("Undid", workspace.undo_label())
                } else {
                    ("Redid", workspace.redo_label())
                };
                (self.status, self.message) = (label.map(|label| format!("{verb}: {label}")).unwrap_or_default(), None);
                if command == Command::Undo { workspace.undo() } else { workspace.redo() }?;
                *map_listing += u64::from(navigation.place.view == View::Maps);
            }
            Command::FixAll => {
                let change = crate::check::fix_all(workspace.editor(), &workspace.settings().silenced);
                self.perform(Request::Propose(change.map(Box::new)))?;
            }
            Command::Search => self.open(dialogs::Palette::default()),
            Command::Back | Command::Forward => navigation.step(command == Command::Forward),
            Command::Show(view) => {
                let place = Place { view, field: None, ..navigation.place.clone() };
                self.perform(Request::Go(place))?;
            }
            Command::Problems => self.settings.shows_problems ^= true,
            Command::SwitchMode => workspace.choose(ScenarioChoice { mode: Some(scenario.mode.other()), ..choice }),
            Command::SwitchFirestorm => {
                workspace.choose(ScenarioChoice { firestorm: Some(!scenario.firestorm), ..choice })
            }
            Command::Theme(theme) => {
                self.settings.theme = theme;
                self.apply_theme();
            }
            Command::Shortcuts => self.open(dialogs::Shortcuts),
            Command::About => self.open(dialogs::About),
            for_views => self.for_views = Some(for_views),
        }
        Ok(())
    }
}
