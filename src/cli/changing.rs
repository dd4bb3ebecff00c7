//! The commands that write: `set`, `import`, `copy-side`, `rename` and `remove`, and what they share with `check --fix`.

use std::path::Path;

use serde_json::{Value, json};

use super::arguments::{
    CopySideArguments, GameArguments, ImportArguments, RemoveArguments, RenameArguments,
    SetArguments, WritingArguments,
};
use super::opening::until_exit;
use super::{CommandError, Reply};
use crate::edit::{Change, DiffMark, SidePlan, diff};
use crate::engine::ObjectKind;
use crate::insight::check::new_errors;
use crate::insight::uses::object_called;
use crate::insight::{preview, table};
use crate::model::analysis::ObjectName;
use crate::model::game::{LayerId, MapSource, file_name, is_map_name};
use crate::model::rules::Leak;
use crate::workspace::{Store, Workspace};

/// A refusal names this many causes, and counts the rest.
const SHOWN_CAVEATS: usize = 40;
/// The usual way out of a refusal.
const ADD_ANYWAY: &str = "add --anyway to go ahead";

pub(super) fn set(arguments: &SetArguments, reply: &mut Reply) -> Result<(), CommandError> {
    let SetArguments { game, file, section, key, value, writing } = arguments;
    edit_and_tell(game, writing, ADD_ANYWAY, reply, |workspace| {
        let layer = layer_to_edit(workspace, file)?;
        Ok(workspace.editor().set(layer, section, key, value)?)
    })
}

pub(super) fn import(arguments: &ImportArguments, reply: &mut Reply) -> Result<(), CommandError> {
    let ImportArguments { game, file, sheet, writing } = arguments;
    edit_and_tell(game, writing, ADD_ANYWAY, reply, |workspace| {
        let layer = layer_to_edit(workspace, file)?;
        let text = workspace.read_sheet(sheet)?;
        Ok(table::import(workspace.editor(), layer, &text)?)
    })
}

pub(super) fn copy_side(
    arguments: &CopySideArguments,
    reply: &mut Reply,
) -> Result<(), CommandError> {
    let CopySideArguments { game, from, to, replace, keep_targets, writing } = arguments;
    let plan = SidePlan {
        from: from.clone(),
        to: to.clone(),
        replacements: replace.clone(),
        keeps_targets: *keep_targets,
    };
    edit_and_tell(game, writing, ADD_ANYWAY, reply, |workspace| {
        Ok(preview::copy_side(workspace.editor(), &plan)?)
    })
}

/// A map is opened if it is the file.
fn layer_to_edit(workspace: &mut Workspace, file: &str) -> Result<LayerId, CommandError> {
    let path = Path::new(file);
    if workspace.analysis().game.map().is_none() && is_map_name(path) {
        workspace.open_map(Some(path))?;
    }
    Ok(workspace.layer_named(file)?)
}

pub(super) fn rename(arguments: &RenameArguments, reply: &mut Reply) -> Result<(), CommandError> {
    let RenameArguments { game, old, new, kind, writing } = arguments;
    edit_and_tell(game, writing, ADD_ANYWAY, reply, |workspace| {
        let object = object_in_open_game(workspace, old, kind.kind)?;
        Ok(workspace.editor().change_id(&object, new)?)
    })
}

pub(super) fn remove(arguments: &RemoveArguments, reply: &mut Reply) -> Result<(), CommandError> {
    let RemoveArguments { game, id, replace_with, kind, writing } = arguments;
    let way_out = match replace_with {
        Some(_) => ADD_ANYWAY,
        None => "give a replacement with --replace-with, or add --anyway to go ahead",
    };
    edit_and_tell(game, writing, way_out, reply, |workspace| {
        let object = object_in_open_game(workspace, id, kind.kind)?;
        let replacement = match replace_with {
            Some(id) => Some(object_in_open_game(workspace, id, Some(object.kind))?),
            None => None,
        };
        Ok(workspace.editor().delete(&[object], replacement.as_ref())?)
    })
}

/// Several maps may each have their own object of one ID, so the user has to say which is meant.
fn object_in_open_game(
    workspace: &Workspace,
    id: &str,
    kind: Option<ObjectKind>,
) -> Result<ObjectName, CommandError> {
    let located = object_called(workspace.analysis(), || workspace.maps().index(), id, kind)?;
    if let Some(map) = located.other_map {
        let name = file_name(&map);
        let message =
            format!("{id} is defined only in a map, such as {name}. Name that map with --map.");
        return Err(message.into());
    }
    Ok(located.object)
}

/// Makes a change unless it needs a consent that was not given, and tells what it did.
fn edit_and_tell(
    game: &GameArguments,
    writing: &WritingArguments,
    way_out: &str,
    reply: &mut Reply,
    make: impl Fn(&mut Workspace) -> Result<Change, CommandError>,
) -> Result<(), CommandError> {
    let saving = if writing.dry_run { Saving::DryRun } else { Saving::ToDisk };
    let mut errors = Vec::new();
    let made = make_change(game, saving, reply, |workspace| {
        if let Some(other) = workspace.analysis().game.other_game() {
            return Err(other.message.into());
        }
        let change = make(workspace)?;
        if !change.caveats.is_empty() && !writing.anyway {
            return Err(needs_consent(&change.caveats, way_out).into());
        }
        errors = new_errors(workspace.analysis(), &change.after);
        Ok(change)
    })?;

    let mut notes = made.change.all_notes();
    notes.extend_from_slice(&made.change.caveats);
    notes.extend(made.change.new_leaks.iter().map(new_leak_note));
    notes.extend_from_slice(&made.change.new_crashes);
    notes.extend(errors);
    reply.give(
        || json!({ "changed": made.files_json(), "notes": notes, "diff": made.dry_run_diff() }),
        || made.summary(&notes),
    );
    Ok(())
}

fn needs_consent(caveats: &[String], way_out: &str) -> String {
    let mut lines: Vec<String> = caveats.iter().take(SHOWN_CAVEATS).cloned().collect();
    if caveats.len() > SHOWN_CAVEATS {
        let more = caveats.len() - SHOWN_CAVEATS;
        lines.push(format!("There are {more} more; --anyway --dry-run shows all."));
    }
    lines.push(format!("Nothing was written; {way_out}."));
    lines.join("\n")
}

fn new_leak_note(leak: &Leak) -> String {
    format!(
        "[{}] {} now {} ({}); `rulestack check --fix` closes that where it can.",
        leak.section,
        leak.key,
        leak.verb(),
        leak.story()
    )
}

/// What becomes of a change.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Saving {
    ToDisk,
    /// It is made in memory, and shown.
    DryRun,
}

/// A change that a command has made.
pub(super) struct MadeChange {
    /// The game with the change in it.
    pub workspace: &'static Workspace,
    pub change: Change,
    saving: Saving,
}

/// Opens, edits and saves under one lock, so that commands run at once all take effect. `make` is
/// called again if another program gets in between.
pub(super) fn make_change(
    game: &GameArguments,
    saving: Saving,
    reply: &mut Reply,
    mut make: impl FnMut(&mut Workspace) -> Result<Change, CommandError>,
) -> Result<MadeChange, CommandError> {
    if saving == Saving::DryRun {
        let mut workspace = game.open_quietly()?;
        let change = make(&mut workspace)?;
        workspace.apply(&change)?;
        return Ok(MadeChange { workspace: until_exit(workspace), change, saving });
    }
    let options = game.scenario.options();
    let (workspace, change) =
        Workspace::change_on_disk(&game.game, &options, &Store::of_user(), |workspace| {
            game.choose_scenario(workspace)?;
            make(workspace)
        })?;
    reply.has_written = !change.files.is_empty();
    Ok(MadeChange { workspace: until_exit(workspace), change, saving })
}

impl MadeChange {
    /// The value of `changed` in a JSON answer.
    pub(super) fn files_json(&self) -> Value {
        let layers = self.change.files.iter().map(|file| &file.after);
        layers
            .map(|layer| json!({ "file": layer.name, "path": layer.path.to_string_lossy() }))
            .collect()
    }

    /// `None` if the change was saved.
    pub(super) fn dry_run_diff(&self) -> Option<String> {
        match self.saving {
            Saving::ToDisk => None,
            Saving::DryRun => Some(diff_text(&self.change)),
        }
    }

    /// For people: the diff of a dry run, a line for each file, and the notes.
    pub(super) fn summary(&self, notes: &[String]) -> String {
        let mut lines = Vec::new();
        for file in &self.change.files {
            let verb = match self.saving {
                Saving::ToDisk if file.before.exists => "Changed",
                Saving::ToDisk => "Created",
                Saving::DryRun if file.before.exists => "Would change",
                Saving::DryRun => "Would create",
            };
            lines.push(format!("{verb} {}", file.after.path.display()));
        }
        if lines.is_empty() {
            lines.push("Nothing to change.".into());
        }
        lines.extend_from_slice(notes);
        self.dry_run_diff().unwrap_or_default() + &lines.join("\n")
    }
}

/// The lines that change, each run of them under the number of its first.
fn diff_text(change: &Change) -> String {
    let mut text = String::new();
    for file in &change.files {
        let path = file.after.path.display();
        text += &format!("--- {path}\n+++ {path}\n");
        let mut needs_number = true;
        for line in
            diff(&file.before.source.peek(), &file.after.source.peek(), change.after.game.code_page)
        {
            let sign = match line.mark {
                DiffMark::Gap => {
                    needs_number = true;
                    continue;
                }
                DiffMark::Context => ' ',
                DiffMark::Removed => '-',
                DiffMark::Added => '+',
            };
            if needs_number {
                text += &format!("@@ line {} @@\n", line.number);
                needs_number = false;
            }
            text += &format!("{sign}{}\n", line.text);
        }
    }
    text
}
