//! Carrying out what views, dialogs and shortcuts ask for.

use std::path::Path;

use eframe::egui::PointerButton;

use super::message::{Abort, Message};
use super::state::App;
use crate::gui::command::UiCommand;
use crate::gui::context::{Departure, Request};
use crate::gui::editing::AskFirst;
use crate::gui::navigation::{View, Whereabouts};
use crate::insight::check::{Occasion, Problem};
use crate::insight::uses::Use;
use crate::model::game::{ScenarioChoice, is_map_name};

/// Whether it can change the text without a preview.
fn is_unasked_edit(request: &Request) -> bool {
    matches!(request, Request::Edit(recipe) if recipe.ask_first != AskFirst::Always)
}

/// Whether it has to come after an edit that is still being proved.
fn follows_edits(request: &Request) -> bool {
    matches!(request, Request::Command(UiCommand::Save | UiCommand::Undo | UiCommand::Quit))
}

/// Whether it would build on a merge that is not settled. Undo is one of the answers to that.
fn adds_an_edit(request: &Request) -> bool {
    matches!(
        request,
        Request::Edit(_)
            | Request::Prepared(_)
            | Request::Apply(_)
            | Request::Command(UiCommand::Redo)
    )
}

/// What decides which controls lie under the pointer.
#[derive(PartialEq)]
struct OnShow {
    view: View,
    has_dialog: bool,
}

impl App {
    /// A failure cancels the requests after it, so a dialog stays open with its error.
    pub(super) fn perform_all(&mut self, mut requests: Vec<Request>) {
        if self.is_stray_second_click() {
            requests.retain(|request| !is_unasked_edit(request));
        }
        if requests.is_empty() {
            return;
        }
        self.activity += 1;
        self.ctx().request_repaint();
        let before = self.on_show();
        match requests.into_iter().try_for_each(|request| self.perform(request)) {
            Err(Abort::Failed(text)) => self.message = Some(Message::Error(text)),
            Err(Abort::AlreadyShown) | Ok(()) => {}
        }
        if self.on_show() != before {
            self.moved_at = self.now();
        }
        if let Some(error) = self.workspace().journal_failure() {
            self.status = format!("Unsaved edits would not survive a crash. {error}");
        }
    }

    /// The second half of a double click on a link or a dialog's button was not meant for what
    /// has appeared there.
    fn is_stray_second_click(&self) -> bool {
        let delay = self.ctx().options(|options| options.input_options.max_double_click_delay);
        let has_just_moved = self.now() - self.moved_at < delay;
        has_just_moved
            && self.ctx().input(|input| input.pointer.button_double_clicked(PointerButton::Primary))
    }

    fn on_show(&self) -> OnShow {
        OnShow { view: self.session.navigation.here.view, has_dialog: self.dialog.is_some() }
    }

    pub(super) fn perform(&mut self, request: Request) -> Result<(), Abort> {
        if !self.session.slow_edits.is_empty() && follows_edits(&request) {
            self.session.after_slow_edits.push(request);
            return Ok(());
        }
        if self.session.is_merge_put_off && adds_an_edit(&request) {
            self.session.is_merge_put_off = false;
            return Err(Abort::AlreadyShown);
        }
        match request {
            Request::Command(command) => self.run_command(command)?,
            Request::Edit(recipe) => self.start_edit(recipe)?,
            Request::Prepared(prepared) => self.offer_or_apply(*prepared)?,
            Request::Apply(change) => self.apply(&change)?,
            Request::CancelSlowEdits => self.cancel_slow_edits(),
            Request::ForgetShifts => self.session.shifts.forget(),
            Request::PutOffMerge => self.session.is_merge_put_off = true,
            Request::ResumeMerge => self.session.is_merge_put_off = false,
            Request::Run(action) => {
                if let Some(status) = action(&mut self.session.workspace)? {
                    self.status = status;
                }
                self.message = None;
                self.watch()?;
            }
            Request::Reveal(used) => self.reveal(&used)?,
            Request::Visit(problem) => self.visit(&problem)?,
            Request::ShowModProblems(filter) => self.show_mod_problems(filter),
            Request::Go(next) => self.go(next),
            Request::Select(next) => self.session.navigation.here = next,
            Request::Start(next) => {
                self.session.navigation.here = next;
                self.session.navigation.has_arrived = true;
            }
            Request::Choose(choice) => self.session.workspace.choose(choice),
            Request::ChooseLobby(choice) => self.session.workspace.choose_lobby(choice),
            Request::OpenMap(map) => self.open_map(map.as_deref())?,
            Request::OpenDropped(path) if is_map_name(&path) => self.open_map(Some(&path))?,
            Request::OpenDropped(path) => self.leave(Departure::Open(path))?,
            Request::Leave(departure) => self.leave(departure)?,
            Request::LeaveNow(departure) => self.leave_now(departure)?,
            Request::EditText { path, line } => self.settings.text_editor.open(&path, line)?,
            Request::ChangeSettings(change) => change(&mut self.settings),
            Request::OpenDialog(dialog) => self.open_boxed(dialog),
            Request::CloseDialog => {
                self.dialog = None;
                // An error belongs to the dialog that showed it.
                self.message.take_if(|message| message.error().is_some());
            }
            Request::DismissMessage => self.message = None,
        }
        Ok(())
    }

    fn open_map(&mut self, map: Option<&Path>) -> Result<(), Abort> {
        let workspace = &mut self.session.workspace;
        workspace.open_map(map)?;
        let mut choice = workspace.choice();
        if map.is_some() {
            // The mode follows the map.
            choice.mode = None;
        }
        workspace.choose(choice);
        self.watch()?;
        Ok(())
    }

    /// Opens its map in its scenario, where it can be seen and fixed.
    fn visit(&mut self, problem: &Problem) -> Result<(), Abort> {
        if let Some(Occasion { map, scenario }) = problem.occasion.as_deref() {
            self.open_map(map.as_deref())?;
            self.session.workspace.choose(ScenarioChoice {
                mode: Some(scenario.mode),
                firestorm: Some(scenario.firestorm),
            });
        }
        match problem.loc.and_then(|loc| self.workspace().analysis().target_of(loc)) {
            Some(target) => self.go(self.session.navigation.here.at(target)),
            None => {
                self.status =
                    format!("No view shows {}. Its link opens the text editor.", problem.place());
            }
        }
        Ok(())
    }

    /// A line that no view shows is opened in the text editor.
    fn reveal(&mut self, used: &Use) -> Result<(), Abort> {
        if let Some(map) = &used.map
            && !self.workspace().analysis().game.is_open_map(map)
        {
            self.open_map(Some(map))?;
        }
        let analysis = self.workspace().analysis();
        match used.loc_in(&analysis.game).and_then(|loc| analysis.target_of(loc)) {
            Some(target) => {
                // With its file's column selected, a section shows as the grid.
                let layer = Some(used.layer);
                self.go(Whereabouts { layer, ..self.session.navigation.here.at(target) });
            }
            None => self.settings.text_editor.open(&used.path, used.line)?,
        }
        Ok(())
    }
}
