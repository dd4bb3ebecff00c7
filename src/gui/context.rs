//! What a view or a dialog may look at, and how it asks for things to be done.
//!
//! [`Cx`], [`Request`] and [`Dialog`] name each other, so they share this file. It knows no
//! particular view or dialog.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Ui;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cache::{ModRevision, Revision, Workers};
use super::command::UiCommand;
use super::editing::{AskFirst, MakeChange, PreparedEdit, Recipe};
use super::mod_problems_job::{ModProblems, ModProblemsJob};
use super::navigation::{Navigation, Whereabouts};
use super::picture_job::{Drawing, PictureJob};
use super::problem_index::ProblemIndex;
use super::theme::NARROW_DIALOG;
use super::uses_job::{FoundUses, UsesJob};
use super::widgets::{self, Focus};
use crate::edit::{Change, Destination, Editor, Repair};
use crate::format::ini::LineNumber;
use crate::insight::check::Problem;
use crate::insight::uses::Use;
use crate::model::ai::{Ai, Handle};
use crate::model::analysis::{Analysis, ObjectName, Stack, Target};
use crate::model::game::{Game, LayerId, LobbyChoice, ModIndex, ScenarioChoice};
use crate::model::rules::Object;
use crate::workspace::{self, Settings, Workspace};

/// A question that covers the window until it is answered.
pub(super) trait Dialog {
    /// Its heading, which also tells it from other dialogs.
    fn title(&self) -> String;

    /// The width that it takes if the window has the room.
    fn width(&self) -> f32 {
        NARROW_DIALOG
    }

    /// Draws everything below the heading.
    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>);

    /// What Escape does.
    fn cancel(&self, cx: &Cx<'_>) {
        cx.close_dialog();
    }
}

/// What an action on the workspace comes to: perhaps a line for the status bar.
pub(super) type StatusLine = workspace::Result<Option<String>>;

/// A way of leaving the open game.
#[derive(Clone)]
pub(super) enum Departure {
    /// Closing the window.
    Quit,
    /// Opening the game at this path.
    Open(PathBuf),
}

/// Something for the app to do after the frame. A failure cancels the requests after it.
pub(super) enum Request {
    /// What a menu item does.
    Command(UiCommand),
    /// Works an edit out, and then shows or makes it.
    Edit(Recipe),
    /// Shows or makes an edit that has been worked out.
    Prepared(Box<PreparedEdit>),
    /// Makes a change that the user has agreed to.
    Apply(Box<Change>),
    /// Drops the edits that are still being proved.
    CancelSlowEdits,
    /// Declines the offer to retarget shifted positions.
    ForgetShifts,
    /// Leaves the questions of a merge for later.
    PutOffMerge,
    /// Brings them up again.
    ResumeMerge,
    /// Anything else that changes the workspace.
    Run(Box<dyn FnOnce(&mut Workspace) -> StatusLine>),
    /// Goes to a line, in whichever map it is.
    Reveal(Box<Use>),
    /// Goes to a problem of another map or scenario.
    Visit(Box<Problem>),
    /// Opens the list of problems for the whole mod, with a filter.
    ShowModProblems(String),
    /// A move that Back retraces.
    Go(Whereabouts),
    /// A move that Back does not retrace.
    Select(Whereabouts),
    /// Where a view begins when nothing is selected in it.
    Start(Whereabouts),
    /// Switches to another scenario.
    Choose(ScenarioChoice),
    /// Switches to other options of the lobby.
    ChooseLobby(LobbyChoice),
    /// Opens a map, or closes the open one.
    OpenMap(Option<PathBuf>),
    /// Opens a map or a game that was dropped on the window.
    OpenDropped(PathBuf),
    /// Leaves the game, after asking about unsaved edits.
    Leave(Departure),
    /// Leaves the game, and any unsaved edits with it.
    LeaveNow(Departure),
    /// Opens a file in the user's text editor.
    EditText {
        /// The file.
        path: Arc<Path>,
        /// The line to land on.
        line: LineNumber,
    },
    /// Changes the user's own settings, not the mod's.
    ChangeSettings(Box<dyn FnOnce(&mut Settings)>),
    /// Shows a dialog in place of any other.
    OpenDialog(Box<dyn Dialog>),
    /// Closes the dialog.
    CloseDialog,
    /// Takes the message in the corner away.
    DismissMessage,
}

/// The sections that another program changed last, each with its changed keys.
pub(super) type OutsideChanges = FxHashMap<String, FxHashSet<String>>;

/// The context of one frame.
pub(super) struct Cx<'a> {
    /// The open game, with its history and its settings.
    pub workspace: &'a Workspace,
    /// The open game in the chosen scenario.
    pub analysis: &'a Arc<Analysis>,
    /// The key for whatever is worked out from `analysis`.
    pub revision: Revision,
    /// The key for whatever is worked out from closed maps too.
    pub mod_revision: ModRevision,
    /// Whether there is anything to save.
    pub is_dirty: bool,
    /// The user's own settings.
    pub settings: &'a Settings,
    /// For Back, Forward, and whether the user has just arrived.
    pub navigation: &'a Navigation,
    /// Where the user is.
    pub here: &'a Whereabouts,
    /// The latest that have been found.
    pub problems: &'a ProblemIndex,
    /// False while the problems on show are those of an earlier revision.
    pub are_problems_current: bool,
    /// `None` until the maps have been read once.
    pub index: Option<&'a ModIndex>,
    /// False while the disk is being looked at anew.
    pub is_index_current: bool,
    /// Behind [`Self::uses`].
    pub uses_job: &'a RefCell<UsesJob>,
    /// Behind [`Self::mod_problems`].
    pub mod_problems_job: &'a RefCell<ModProblemsJob>,
    /// Behind [`Self::picture`].
    pub picture_job: &'a RefCell<PictureJob>,
    /// What the last reload brought.
    pub outside_changes: &'a OutsideChanges,
    /// For work in the background.
    pub workers: &'a Workers,
    /// A command that is for the view on show.
    pub command: Option<UiCommand>,
    /// Whether no dialog, dropdown or field has a claim to the arrow keys and Enter.
    pub are_keys_free: bool,
    /// What has been sent so far.
    pub requests: RefCell<Vec<Request>>,
}

/// Looking.
impl<'a> Cx<'a> {
    /// The open game's texts.
    pub(super) fn game(&self) -> &'a Game {
        &self.analysis.game
    }

    /// The computer player's data in force.
    pub(super) fn ai(&self) -> &'a Ai {
        self.analysis.ai()
    }

    /// Whether the view's filter is to take the focus.
    pub(super) fn filter_focus(&self) -> Focus {
        if self.command == Some(UiCommand::Filter) { Focus::Take } else { Focus::Leave }
    }

    /// For the one object that the view shows. `None` while they are being looked for.
    pub(super) fn uses(&self, object: &ObjectName) -> Option<Arc<FoundUses>> {
        self.uses_from(&mut self.uses_job.borrow_mut(), std::slice::from_ref(object))
    }

    /// For a dialog, which needs a job of its own so as not to compete with the view below it.
    pub(super) fn uses_from(
        &self,
        job: &mut UsesJob,
        objects: &[ObjectName],
    ) -> Option<Arc<FoundUses>> {
        job.get(self.workers, self.workspace, self.mod_revision, objects)
    }

    /// Of every scenario and map. Asking keeps them current.
    pub(super) fn mod_problems(&self) -> ModProblems {
        if self.index.is_none() {
            return ModProblems {
                index: None,
                is_current: false,
                progress: self.workspace.maps().progress(),
            };
        }
        self.mod_problems_job.borrow_mut().get(self.workers, self.workspace, self.mod_revision)
    }

    /// The open map's. `None` without a map, and while it is being drawn.
    pub(super) fn picture(&self) -> Option<Drawing> {
        self.picture_job.borrow_mut().get(self.workers, self.workspace, self.revision)
    }

    /// Whether the last reload changed anything in a section.
    pub(super) fn was_section_changed_outside(&self, section: &str) -> bool {
        self.outside_changes.contains_key(section)
    }

    /// Whether the last reload changed a key.
    pub(super) fn was_key_changed_outside(&self, section: &str, key: &str) -> bool {
        self.outside_changes.get(section).is_some_and(|keys| keys.contains(key))
    }
}

/// The files that edits to AI objects go to.
impl Cx<'_> {
    /// The file that the user chose, if there is one and this scenario reads it.
    pub(super) fn chosen_layer(&self) -> Option<LayerId> {
        let chosen = self.here.edited_layer?;
        self.analysis.editable_layers(Stack::Ai).find(|&layer| layer == chosen)
    }

    /// The chosen file, or else the one that the object is in.
    pub(super) fn layer_for_object(&self, handle: Handle) -> LayerId {
        self.chosen_layer().unwrap_or_else(|| self.ai().layer_for(handle))
    }

    /// The chosen file, or else the usual one.
    pub(super) fn layer_for_new_objects(&self) -> LayerId {
        self.chosen_layer().unwrap_or_else(|| self.analysis.layer_for_new_ai_objects())
    }

    /// The chosen file, or else the one in which each edit takes effect.
    pub(super) fn destination(&self) -> Destination {
        match self.chosen_layer() {
            Some(chosen) => Destination::only(chosen),
            None => Destination::WinningLayer,
        }
    }
}

/// Asking.
impl Cx<'_> {
    /// Queues a request.
    pub(super) fn send(&self, request: Request) {
        self.requests.borrow_mut().push(request);
    }

    /// Does what the command's menu item does.
    pub(super) fn send_command(&self, command: UiCommand) {
        self.send(Request::Command(command));
    }

    /// Makes a change at once, unless it needs the user's consent.
    pub(super) fn change(&self, make: impl MakeChange) {
        self.send(Request::Edit(Recipe::new(AskFirst::IfSurprising, make)));
    }

    /// As [`Self::change`], for a field, which shows a refusal itself.
    pub(super) fn try_change(&self, make: impl MakeChange) -> Result<(), String> {
        let recipe = Recipe::new(AskFirst::IfSurprising, make);
        match recipe.prepare_at_once(self.workspace) {
            Some(Ok(prepared)) => self.send(Request::Prepared(prepared)),
            Some(Err(refusal)) => return Err(refusal.to_string()),
            None => self.send(Request::Edit(recipe)),
        }
        Ok(())
    }

    /// Shows a change before it is made.
    pub(super) fn propose(&self, make: impl MakeChange) {
        self.send(Request::Edit(Recipe::new(AskFirst::Always, make)));
    }

    /// For a fix. One that changes no more than its label says is made at once.
    pub(super) fn mend(&self, label: &str, repairs: Vec<Repair>) {
        let label = label.to_owned();
        let make = move |editor: Editor<'_>| editor.repair(&label, &repairs);
        self.send(Request::Edit(Recipe::new(AskFirst::UnlessOneLine, make)));
    }

    /// Runs an action on the workspace after the frame.
    pub(super) fn run(&self, action: impl FnOnce(&mut Workspace) -> StatusLine + 'static) {
        self.send(Request::Run(Box::new(action)));
    }

    /// Changes the user's own settings after the frame.
    pub(super) fn change_settings(&self, change: impl FnOnce(&mut Settings) + 'static) {
        self.send(Request::ChangeSettings(Box::new(change)));
    }

    /// Follows a link.
    pub(super) fn go(&self, target: Target) {
        self.send(Request::Go(self.here.at(target)));
    }

    /// Selects something, as a move that Back does not retrace.
    pub(super) fn select(&self, target: Target) {
        self.send(Request::Select(self.here.at(target)));
    }

    /// Selects something on the user's behalf, and scrolls to it.
    pub(super) fn start_at(&self, target: Target) {
        self.send(Request::Start(self.here.at(target)));
    }

    /// Shows a dialog in place of any other.
    pub(super) fn open(&self, dialog: impl Dialog + 'static) {
        self.send(Request::OpenDialog(Box::new(dialog)));
    }

    /// Closes the dialog.
    pub(super) fn close_dialog(&self) {
        self.send(Request::CloseDialog);
    }

    /// Draws a link. Its target is worked out only when it is clicked.
    pub(super) fn link(&self, ui: &mut Ui, text: &str, target: impl FnOnce() -> Target) {
        if ui.link(text).clicked() {
            self.go(target());
        }
    }

    /// Draws a type's picture and its name, as a link to its section, and perhaps to one key there.
    pub(super) fn type_link(&self, ui: &mut Ui, object: &Object, key: Option<&str>) {
        widgets::type_face(ui, self.analysis.rules(), object);
        self.link(ui, object.name(), || Target::rules(&object.id, key));
    }
}
