//! What a view may look at, and how it asks for things to be done.

use std::cell::RefCell;
use std::sync::Arc;

use eframe::egui::Ui;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cache::{Revision, Workers};
use super::command::Command;
use super::dialogs::Dialog;
use super::editing::{ModRevision, Plan, Preview};
use super::navigation::{Navigation, Place};
use super::problems::ProblemIndex;
use super::requests::Request;
use super::uses::{Uses, UsesJob};
use crate::edit::{Editor, Outcome, Repair};
use crate::model::ai::Ai;
use crate::model::analysis::{Analysis, ObjectName, Target};
use crate::model::game::{LayerId, LayerSet, ModIndex, Mode};
use crate::model::rules::Object;
use crate::sync::Task;
use crate::workspace::{self, Settings, Workspace};

/// The sections that another program changed last, each with its changed keys.
pub type OutsideChanges = FxHashMap<String, FxHashSet<String>>;

pub struct Cx<'a> {
    pub workspace: &'a Workspace,
    pub analysis: &'a Arc<Analysis>,
    pub revision: Revision,
    pub is_dirty: bool,
    pub settings: &'a Settings,
    pub navigation: &'a Navigation,
    pub place: &'a Place,
    pub problems: &'a ProblemIndex,
    /// False while the problems on show are those of an earlier revision.
    pub are_problems_current: bool,
    /// `None` until the maps have been read once.
    pub index: Option<&'a ModIndex>,
    /// False while the disk is being looked at anew.
    pub is_index_current: bool,
    pub mod_revision: ModRevision,
    pub uses_job: &'a RefCell<UsesJob>,
    pub outside_changes: &'a OutsideChanges,
    pub workers: &'a Workers,
    /// A command that is for the view on show.
    pub command: Option<Command>,
    /// Whether no dialog, dropdown or field has a claim to the arrow keys and Enter.
    pub are_keys_free: bool,
    pub requests: RefCell<Vec<Request>>,
}

impl<'a> Cx<'a> {
    pub fn ai(&self) -> &'a Ai {
        self.analysis.ai()
    }

    /// Whether the view's filter is to take the focus.
    pub fn wants_filter(&self) -> bool {
        self.command == Some(Command::Filter)
    }

    /// For the one object that the view shows. `None` while they are being looked for.
    pub fn uses(&self, object: &ObjectName) -> Option<Arc<Uses>> {
        self.uses_job.borrow_mut().get(self, std::slice::from_ref(object))
    }

    pub fn send(&self, request: Request) {
        self.requests.borrow_mut().push(request);
    }

    /// Made at once, unless it needs the user's consent.
    pub fn change(&self, make: impl Fn(Editor<'_>) -> Outcome + Send + Sync + 'static) {
        self.send(Request::Plan(Plan::new(Preview::IfSurprising, make)));
    }

    /// For a field, which shows a refusal itself.
    pub fn try_change(
        &self,
        make: impl Fn(Editor<'_>) -> Outcome + Send + Sync + 'static,
    ) -> Result<(), String> {
        let plan = Plan::new(Preview::IfSurprising, make);
        let task = Task::hurried();
        let prepared = plan.prepare(Editor { task: &task, ..self.workspace.editor() });
        if task.is_cancelled() {
            self.send(Request::Plan(plan));
        } else {
            self.send(Request::Prepared(prepared.map_err(|refusal| refusal.0)?));
        }
        Ok(())
    }

    /// Shows the change before it is made.
    pub fn propose(&self, make: impl Fn(Editor<'_>) -> Outcome + Send + Sync + 'static) {
        self.send(Request::Plan(Plan::new(Preview::Always, make)));
    }

    /// For a fix. One that changes no more than its label says is made at once.
    pub fn mend(&self, label: &str, repairs: Vec<Repair>) {
        let label = label.to_owned();
        let make = move |editor: Editor<'_>| editor.repair(&label, &repairs);
        self.send(Request::Plan(Plan::new(Preview::UnlessOneLine, make)));
    }

    /// The action may answer with a line for the status bar.
    pub fn run(
        &self,
        action: impl FnOnce(&mut Workspace) -> workspace::Result<Option<String>> + 'static,
    ) {
        self.send(Request::Run(Box::new(action)));
    }

    pub fn go(&self, target: Target) {
        self.send(Request::Go(self.place.at(target)));
    }

    pub fn open(&self, dialog: impl Dialog + 'static) {
        self.send(Request::Open(Box::new(dialog)));
    }

    pub fn link(&self, ui: &mut Ui, text: &str, target: impl FnOnce() -> Target) {
        if ui.link(text).clicked() {
            self.go(target());
        }
    }

    /// A type by its name.
    pub fn type_link(&self, ui: &mut Ui, object: &Object, key: Option<&str>) {
        self.link(ui, object.name(), || Target::rules(&object.id, key));
    }

    /// The AI files that this scenario reads, existing or not.
    pub fn ai_layers(&self) -> Vec<LayerId> {
        self.analysis.game.slot_ids(LayerSet::AI & self.analysis.scenario.layers()).collect()
    }

    /// The file that the user chose for edits to AI objects, if there is one and this scenario reads it.
    pub fn edited_layers(&self) -> Vec<LayerId> {
        self.place
            .edited_layer
            .into_iter()
            .filter(|layer| self.ai_layers().contains(layer))
            .collect()
    }

    /// Unless the user chose another, an open campaign map takes new objects, and otherwise the file that is always read.
    pub fn layer_for_new_objects(&self) -> LayerId {
        let is_mission =
            self.analysis.game.map().is_some() && self.analysis.scenario.mode == Mode::Campaign;
        self.edited_layers().pop().unwrap_or(if is_mission { LayerId::Map } else { LayerId::Ai })
    }

    pub fn was_changed_outside(&self, section: &str, key: Option<&str>) -> bool {
        self.outside_changes
            .get(section)
            .is_some_and(|keys| key.is_none_or(|key| keys.contains(key)))
    }
}
