//! Carrying out what views and shortcuts ask for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::PointerButton;

use super::app::{App, Session};
use super::command::Command;
use super::dialogs::{self, Dialog};
use super::editing::{Plan, Prepared, Preview, SlowEdit};
use super::navigation::{Place, View};
use crate::edit::{Change, Editor};
use crate::insight::uses::Use;
use crate::model::game::{ScenarioChoice, is_map_name};
use crate::sync::Task;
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
    Plan(Plan),
    Prepared(Box<Prepared>),
    CancelSlowEdits,
    ForgetShifts,
    /// Goes to a line, in whichever map it is.
    Reveal(Box<Use>),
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

impl Request {
    /// Whether it can change the text without a preview.
    fn is_unasked_edit(&self) -> bool {
        matches!(self, Request::Plan(plan) if plan.preview != Preview::Always)
    }

    /// Whether it has to come after an edit that is still being proved.
    fn follows_edits(&self) -> bool {
        let is_command = |command| matches!(self, Request::Command(own) if *own == command);
        [Command::Save, Command::Undo, Command::Quit].into_iter().any(is_command)
    }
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
            requests.retain(|request| !request.is_unasked_edit());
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
        if !self.session.slow_edits.is_empty() && request.follows_edits() {
            self.session.after_slow_edits.push(request);
            return Ok(());
        }
        let Session { workspace, navigation, .. } = &mut self.session;
        match request {
            Request::Command(command) => self.command(command)?,
            Request::Plan(plan) => self.start(plan)?,
            Request::Prepared(prepared) => self.offer_or_apply(*prepared)?,
            Request::CancelSlowEdits => {
                self.session.slow_edits.clear();
                self.session.after_slow_edits.clear();
                self.status = "Cancelled; nothing was changed".into();
            }
            Request::ForgetShifts => self.session.shifts.forget(),
            Request::Reveal(used) => self.reveal(&used)?,
            Request::Apply(change) => self.apply(&change)?,
            Request::Run(action) => {
                self.status = action(workspace)?.unwrap_or(std::mem::take(&mut self.status));
                self.message = None;
                self.watch()?;
            }
            Request::Go(place) => {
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
                self.perform(Request::OpenMap(Some(path)))?;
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

    fn start(&mut self, plan: Plan) -> Result<(), Failure> {
        let task = Task::hurried();
        if self.session.slow_edits.is_empty() {
            let prepared = plan.prepare(Editor { task: &task, ..self.workspace().editor() });
            if !task.is_cancelled() {
                return self.offer_or_apply(*prepared?);
            }
        }
        let now = self.workers.ctx.input(|input| input.time);
        self.session.slow_edits.push_back(SlowEdit::new(plan, now));
        Ok(())
    }

    /// Takes the first slow edit off the queue once it is proved, and gives what is to be done next.
    pub(super) fn finish_slow_edit(&mut self) -> Vec<Request> {
        let Session { workspace, slow_edits, after_slow_edits, index, .. } = &mut self.session;
        let Some(edit) = slow_edits.front_mut() else { return Vec::new() };
        let Some(revision) = index.current_revision() else { return Vec::new() };
        let result = edit.poll(&self.workers, workspace, revision);
        if result.is_none() && !edit.has_failed() {
            return Vec::new();
        }
        slow_edits.pop_front();
        let mut later =
            if slow_edits.is_empty() { std::mem::take(after_slow_edits) } else { Vec::new() };
        match result {
            Some(Ok(prepared)) => {
                // A preview has to be answered first, and then the user will say what is next.
                if prepared.diff.is_some() {
                    later.clear();
                }
                [Request::Prepared(prepared)].into_iter().chain(later).collect()
            }
            Some(Err(refusal)) => {
                self.message = Some(Message::error(&refusal.0));
                Vec::new()
            }
            None => Vec::new(),
        }
    }

    fn offer_or_apply(&mut self, prepared: Prepared) -> Result<(), Failure> {
        let Prepared { plan, change, diff } = prepared;
        match diff {
            None => self.apply(&change)?,
            Some(_) if change.files.is_empty() => {
                self.dialog = None;
                let nothing = vec!["There is nothing to change.".into()];
                self.message = Message::notes([change.caveats, change.notes, nothing].concat());
            }
            Some(diff) => self.open(dialogs::Confirm::new(plan, change, diff)),
        }
        Ok(())
    }

    fn apply(&mut self, change: &Change) -> Result<(), Failure> {
        let Session { workspace, navigation, .. } = &mut self.session;
        workspace.apply(change)?;
        if let Some(target) = &change.select {
            navigation.go(navigation.place.at(target.clone()));
        }
        // After a preview, each file's reasons have been seen.
        let was_shown = self.dialog.take().is_some() && change.needs_consent();
        self.message =
            Message::notes(if was_shown { change.notes.clone() } else { change.all_notes() });
        self.status = change.label.clone();
        Ok(())
    }

    fn reveal(&mut self, used: &Use) -> Result<(), Failure> {
        if let Some(map) =
            used.map.as_ref().filter(|map| !self.workspace().analysis().game.is_open_map(map))
        {
            self.perform(Request::OpenMap(Some(map.to_path_buf())))?;
        }
        let analysis = self.workspace().analysis();
        match used.loc_in(&analysis.game).and_then(|loc| analysis.target_of(loc)) {
            Some(target) => self.perform(Request::Go(self.session.navigation.place.at(target))),
            None => self.perform(Request::EditText(used.path.clone(), used.line)),
        }
    }
}
