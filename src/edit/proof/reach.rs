//! Which files a change can reach, by the index.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::trial::TrialSubject;
use super::{Baseline, Case, DeclaredFate, Proof};
use crate::edit::transaction::Edit;
use crate::edit::{Refusal, refuse};
use crate::engine::{AiKind, Kind, ObjectKind};
use crate::model::game::{FileRole, Layer, LayerSet, MapFiles, ModIndex};
use crate::model::references::Word;

/// So few maps are proved within a frame.
const QUICK_SUBJECTS: usize = 4;

impl Proof<'_> {
    /// The game without a map comes first, then the open map if there is one.
    pub(super) fn open_cases(&self) -> Vec<Case> {
        let mut subjects =
            vec![TrialSubject { files: None, role: FileRole::Map, is_changed: false }];
        if let Some(files) = self.editor.analysis.game.map_files() {
            subjects.push(TrialSubject {
                files: Some(files),
                role: FileRole::Map,
                is_changed: true,
            });
        }
        subjects.into_iter().map(|subject| Case { subject, findings: None }).collect()
    }

    /// Adds the lobby's files that can notice the shift to the trials. False if there are no more.
    pub(super) fn reach_lobby_files(&mut self) -> bool {
        let known = self.reached_lobby.len();
        for layer in self.after.game.layers(LayerSet::LOBBY) {
            if self.shift.is_noticed_by(layer) {
                self.reached_lobby.insert(layer.id);
            }
        }
        self.reached_lobby.len() > known
    }

    /// False if the change reaches no file beyond those of `cases`.
    pub(super) fn add_reached_cases(
        &mut self,
        edit: &mut Edit<'_>,
        cases: &mut Vec<Case>,
    ) -> Result<bool, Refusal> {
        let edits_a_map = edit.changed_files().any(|layer| layer.id.is_map());
        // Another program may have changed any map, unless nothing has looked at them yet.
        let may_differ_on_disk = !matches!(self.baseline, Baseline::Edited)
            && self.old_states.iter().all(|old| old.editor.maps.is_ready());
        if self.shift.is_empty() && !edits_a_map && !may_differ_on_disk {
            return Ok(false);
        }
        let index = edit.index();
        for state in &mut self.old_states {
            state.index = Some(state.editor.index());
        }
        let known: FxHashSet<&Path> = cases.iter().filter_map(|case| case.subject.path()).collect();
        let growing_lists = self.lists_that_maps_reorder();
        let mut reached = Vec::new();
        for file in index.files().iter().filter(|file| !known.contains(&**file.path())) {
            let files = &file.files;
            let is_changed = self.is_changed(files);
            if is_changed
                || self.shift.is_counted_by(files)
                || self.shift.is_mentioned_by(files)
                || growing_lists.iter().any(|&kind| files.extends(kind))
            {
                reached.push(TrialSubject {
                    files: Some(files.clone()),
                    role: file.role,
                    is_changed,
                });
            }
        }
        if reached.len() > QUICK_SUBJECTS {
            self.editor.task.expect_long_work();
        }
        if self.editor.task.is_cancelled() {
            refuse!("The change was cancelled.");
        }
        if reached.is_empty() {
            self.name_unproved_files(edit, &index);
            return Ok(false);
        }
        cases.extend(reached.into_iter().map(|subject| Case { subject, findings: None }));
        Ok(true)
    }

    /// Whether the new texts of a map differ from those of any old state.
    fn is_changed(&self, files: &MapFiles) -> bool {
        let new = self.edits.map_files(files);
        let is_same = |old: MapFiles| old.has_same_text(&new);
        !self.old_states.iter().all(|state| state.files_at(&files.map.path).is_some_and(is_same))
    }

    /// The lists in which what a map adds can matter, even to a map that names nothing by position.
    fn lists_that_maps_reorder(&self) -> Vec<ObjectKind> {
        let is_counted_globally = |kind| {
            let mut global = self.after.game.layers(LayerSet::AI & LayerSet::WITHOUT_MAP);
            global.any(|layer| {
                let last = layer.mentions().last_position(kind);
                // A global script can name a map's own team. A map's teams reorder the scripts.
                last >= self.shift.first_moved(kind)
                    || (last.is_some() && kind == ObjectKind::Ai(AiKind::Script))
            })
        };
        let mut lists = Vec::new();
        for kind in self.shift.moved_lists() {
            let is_counted_by_rows =
                matches!(kind, ObjectKind::Type(Kind::Country | Kind::Overlay));
            if is_counted_by_rows || is_counted_globally(kind) {
                lists.push(kind);
            }
        }
        lists
    }

    /// The files that the change could harm, and that cannot be loaded with it.
    fn name_unproved_files(&self, edit: &mut Edit<'_>, index: &ModIndex) {
        if !matches!(self.baseline, Baseline::Edited) {
            return;
        }
        for map in &index.unreadable {
            let has_edited_base = map.bases.iter().any(|base| self.edits.at(base).is_some());
            if !self.shift.is_empty() || has_edited_base {
                edit.caveats.push(format!("{map} Its references cannot follow this change."));
            }
        }
        // A lobby's file knows what only the open map defines once the client has merged the two.
        let open_map = self.editor.analysis.game.map_files();
        let is_open = |path: &Path| open_map.as_ref().is_some_and(|open| open.is_made_of(path));
        let indexed = index.files().iter().filter(|file| file.role == FileRole::LobbyFile);
        let mut lobby_files: Vec<&Arc<Layer>> = indexed.map(|file| &file.files.map).collect();
        lobby_files.extend(self.editor.analysis.game.layers(LayerSet::LOBBY));
        for file in lobby_files.into_iter().filter(|file| !is_open(&file.path)) {
            if let Some(damage) = file.damage()
                && !self.shift.is_empty()
            {
                edit.caveats.push(format!("{damage} Its references cannot follow this change."));
            }
            for DeclaredFate { object, home, .. } in self.declared.fates.all() {
                if home.is_some() && file.mentions().has(Word::of(&object.id)) {
                    edit.caveats.push(format!(
                        "{} names {} too. \
                         It is merged into other maps as well, so it stays as it is.",
                        file.name, object.id
                    ));
                }
            }
        }
    }
}
