//! Carrying out what views and shortcuts ask for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::PointerButton;

use super::app::{App, Session};
use super::command::Command;
use super::dialogs::{self, Dialog};
use super::navigation::{Place, View};
use crate::edit::{Change, Refusal};
use crate::model::game::{ScenarioChoice, is_map_name};
use crate::workspace::{self, OpenOptions, Settings, Workspace};

type Action = Box<dyn FnOnce(&mut Workspace) -> workspace::Result<Option<String>>>;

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
pub(super) struct Failure(pub Option<String>);

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure(Some(error.to_string()))
    }
}

impl App {
    /// A failure cancels the requests after it, so a dialog stays open with its error.
    pub(super) fn perform_all(&mut self, mut requests: Vec<Request>) {
        let ctx = self.workers.ctx.clone();
        let now = ctx.input(|input| input.time);
        // The second half of a double click on a link or a dialog's button was not meant for what has appeared there.
        let delay = ctx.options(|options| options.input_options.max_double_click_delay);
        if now - self.moved_at < delay
            && ctx.input(|input| input.pointer.button_double_clicked(PointerButton::Primary))
        {
            requests.retain(|request| !matches!(request, Request::Change(_)));
        }
        if requests.is_empty() {
            return;
        }
        self.activity += 1;
        ctx.request_repaint();
        let before = self.on_show();
        if let Err(Failure(Some(text))) =
            requests.into_iter().try_for_each(|request| self.perform(request))
        {
            self.message = Some(Message::error(&text));
        }
        if self.on_show() != before {
            self.moved_at = now;
        }
        if let Some(error) = self.workspace().journal_failure() {
            self.status = format!("Unsaved edits would not survive a crash. {error}");
        }
    }

    fn on_show(&self) -> (View, bool) {
        (self.session.navigation.place.view, self.dialog.is_some())
    }

    pub(super) fn perform(&mut self, request: Request) -> Result<(), Failure> {
        let Session { workspace, navigation, map_listing, .. } = &mut self.session;
        match request {
            Request::Command(command) => self.command(command)?,
            Request::Change(Ok(change)) if !change.needs_consent() => self.apply(&change)?,
            Request::Propose(Ok(change)) if change.files.is_empty() => {
                self.dialog = None;
                self.message = Message::notes(
                    change
                        .notes
                        .into_iter()
                        .chain(["There is nothing to change.".into()])
                        .collect(),
                );
            }
            Request::Change(change) | Request::Propose(change) => {
                self.open(dialogs::Confirm::new(change?))
            }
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
            Request::Drop(path) if is_map_name(&path) => {
                self.perform(Request::OpenMap(Some(path)))?
            }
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
                self.dialog = None;
                self.message = self.message.take().filter(|message| !message.is_error);
            }
            Request::Dismiss => self.message = None,
        }
        Ok(())
    }

    pub(super) fn open(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
        self.message = None;
    }

    fn apply(&mut self, change: &Change) -> Result<(), Failure> {
        let Session { workspace, navigation, map_listing, .. } = &mut self.session;
        workspace.apply(change)?;
        *map_listing += u64::from(navigation.place.view == View::Maps);
        if let Some(target) = &change.select {
            navigation.go(navigation.place.at(target.clone()));
        }
        self.dialog = None;
        self.message = Message::notes(change.notes.clone());
        self.status = change.label.clone();
        if change.reaches_other_maps {
            self.watch()?;
        }
        Ok(())
    }
}
