//! From a recipe to a change in the workspace.

use super::message::{Abort, Message};
use super::state::App;
use crate::edit::Change;
use crate::gui::context::Request;
use crate::gui::dialogs;
use crate::gui::editing::{PreparedEdit, Recipe, SlowEdit};

impl App {
    /// Works it out at once if that is quick and no other edit is waiting; otherwise queues it.
    pub(super) fn start_edit(&mut self, recipe: Recipe) -> Result<(), Abort> {
        if self.session.slow_edits.is_empty()
            && let Some(preparation) = recipe.prepare_at_once(self.workspace())
        {
            return self.offer_or_apply(*preparation?);
        }
        let edit = SlowEdit::new(recipe, self.now());
        self.session.slow_edits.push_back(edit);
        Ok(())
    }

    /// Takes the first slow edit off the queue once it is proved, and gives what to do next.
    pub(super) fn finish_slow_edit(&mut self) -> Vec<Request> {
        let session = &mut self.session;
        let Some(edit) = session.slow_edits.front_mut() else { return Vec::new() };
        let Some(revision) = session.index.current_revision() else { return Vec::new() };
        let preparation = edit.poll(&self.workers, &session.workspace, revision);
        if preparation.is_none() && !edit.has_failed() {
            return Vec::new();
        }

        session.slow_edits.pop_front();
        let mut waiting = Vec::new();
        if session.slow_edits.is_empty() {
            waiting = std::mem::take(&mut session.after_slow_edits);
        }
        match preparation {
            Some(Ok(prepared)) => {
                // A preview has to be answered first, and then the user will say what is next.
                if prepared.diff.is_some() {
                    waiting.clear();
                }
                waiting.insert(0, Request::Prepared(prepared));
                waiting
            }
            Some(Err(refusal)) => {
                self.show_error(refusal);
                Vec::new()
            }
            // The workers tell of the panic.
            None => Vec::new(),
        }
    }

    pub(super) fn cancel_slow_edits(&mut self) {
        self.session.slow_edits.clear();
        self.session.after_slow_edits.clear();
        self.status = "Cancelled; nothing was changed".into();
    }

    pub(super) fn offer_or_apply(&mut self, prepared: PreparedEdit) -> Result<(), Abort> {
        let PreparedEdit { recipe, change, diff } = prepared;
        let Some(diff) = diff else { return self.apply(&change) };
        if change.files.is_empty() {
            let mut lines = change.caveats;
            lines.extend(change.notes);
            lines.push("There is nothing to change.".into());
            self.dialog = None;
            self.message = Some(Message::Notes(lines));
        } else {
            self.open(dialogs::Confirm::new(recipe, change, diff));
        }
        Ok(())
    }

    pub(super) fn apply(&mut self, change: &Change) -> Result<(), Abort> {
        self.session.workspace.apply(change)?;
        if let Some(target) = &change.select {
            let navigation = &mut self.session.navigation;
            navigation.go(navigation.here.at(target.clone()));
        }
        // After a preview, each file's reasons have been seen.
        let was_shown = self.dialog.is_some() && change.needs_consent();
        let notes = if was_shown { change.notes.clone() } else { change.all_notes() };
        self.dialog = None;
        self.message = Message::of_notes(notes);
        self.status = change.label.clone();
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), Abort> {
        let label = self.workspace().undo_label();
        self.status = label.map(|label| format!("Undid: {label}")).unwrap_or_default();
        self.message = None;
        self.session.workspace.undo()?;
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), Abort> {
        let label = self.workspace().redo_label();
        self.status = label.map(|label| format!("Redid: {label}")).unwrap_or_default();
        self.message = None;
        self.session.workspace.redo()?;
        Ok(())
    }
}
