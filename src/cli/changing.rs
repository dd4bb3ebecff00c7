//! The commands that write: `set`, `rename` and `remove`, and what they share with `check --fix`.

use serde_json::{Value, json};

use super::arguments::{
    GameArguments, RemoveArguments, RenameArguments, SetArguments, WritingArguments,
};
use super::{Failure, Output, until_exit};
use crate::edit::{Change, DiffMark, diff};
use crate::engine::ObjectKind;
use crate::insight::check::new_errors;
use crate::insight::uses::object_called;
use crate::model::analysis::ObjectName;
use crate::model::game::{MapSource, OtherGame, file_name, is_map_name};
use crate::workspace::{Store, Workspace};

/// A refusal names this many causes, and counts the rest.
const SHOWN_CAVEATS: usize = 40;

/// Opens, edits and saves under one lock, so that commands run at once all take effect.
pub(super) fn change(
    game: &GameArguments,
    is_dry_run: bool,
    output: &mut Output,
    mut make: impl FnMut(&mut Workspace) -> Result<Change, Failure>,
) -> Result<(&'static Workspace, Change), Failure> {
    if is_dry_run {
        let mut workspace = game.open_quietly()?;
        let change = make(&mut workspace)?;
        workspace.apply(&change)?;
        return Ok((until_exit(workspace), change));
    }
    let set_up_and_make = |workspace: &mut Workspace| {
        game.set_up(workspace)?;
        make(workspace)
    };
    let options = game.scenario.options();
    let (workspace, change) =
        Workspace::change_on_disk(&game.game, &options, &Store::of_user(), set_up_and_make)?;
    output.has_written = !change.files.is_empty();
    Ok((until_exit(workspace), change))
}

pub(super) fn changed_files(change: &Change) -> Value {
    change
        .files
        .iter()
        .map(|file| json!({ "file": file.after.name, "path": file.after.path.to_string_lossy() }))
        .collect()
}

/// The lines that change, each under its number.
pub(super) fn diff_text(change: &Change) -> String {
    let mut text = String::new();
    for file in &change.files {
        text += &format!("--- {0}\n+++ {0}\n", file.after.path.display());
        let mut is_new_hunk = true;
        for line in diff(&file.before.source.peek(), &file.after.source.peek()) {
            let sign = match line.mark {
                DiffMark::Gap => {
                    is_new_hunk = true;
                    continue;
                }
                DiffMark::Context => ' ',
                DiffMark::Removed => '-',
                DiffMark::Added => '+',
            };
            if std::mem::take(&mut is_new_hunk) {
                text += &format!("@@ line {} @@\n", line.number);
            }
            text += &format!("{sign}{}\n", line.text);
        }
    }
    text
}

pub(super) fn change_summary(change: &Change, notes: &[String], is_dry_run: bool) -> String {
    let mut lines = Vec::new();
    for file in &change.files {
        let verb = match (is_dry_run, file.before.exists) {
            (false, true) => "Changed",
            (false, false) => "Created",
            (true, true) => "Would change",
            (true, false) => "Would create",
        };
        lines.push(format!("{verb} {}", file.after.path.display()));
    }
    if lines.is_empty() {
        lines.push("Nothing to change.".into());
    }
    lines.extend_from_slice(notes);
    let diff = if is_dry_run { diff_text(change) } else { String::new() };
    diff + &lines.join("\n")
}

fn needs_consent(caveats: &[String], way_out: &str) -> Failure {
    let mut lines: Vec<String> = caveats.iter().take(SHOWN_CAVEATS).cloned().collect();
    if caveats.len() > SHOWN_CAVEATS {
        lines.push(format!(
            "There are {} more; --anyway --dry-run shows all.",
            caveats.len() - SHOWN_CAVEATS
        ));
    }
    lines.push(format!("Nothing was written; {way_out}."));
    lines.join("\n").into()
}

/// Makes a change unless it needs a consent that was not given, and tells what it did.
fn write(
    game: &GameArguments,
    writing: &WritingArguments,
    way_out: &str,
    output: &mut Output,
    make: impl Fn(&mut Workspace) -> Result<Change, Failure>,
) -> Result<(), Failure> {
    let mut crashes = Vec::new();
    let (_, change) = change(game, writing.dry_run, output, |workspace| {
        if let Some(OtherGame { message, .. }) = workspace.analysis().game.other_game() {
            return Err(message.into());
        }
        let change = make(workspace)?;
        if !change.caveats.is_empty() && !writing.anyway {
            return Err(needs_consent(&change.caveats, way_out));
        }
        crashes = new_errors(workspace.analysis(), &change.after);
        Ok(change)
    })?;
    let mut notes = [change.all_notes(), change.caveats.clone()].concat();
    for leak in &change.new_leaks {
        notes.push(format!(
            "[{}] {} now {} ({}); `rulestack check --fix` closes that where it can.",
            leak.section,
            leak.key,
            leak.verb(),
            leak.story()
        ));
    }
    notes.extend(crashes);
    let as_json = || {
        let diff = writing.dry_run.then(|| diff_text(&change));
        json!({ "changed": changed_files(&change), "notes": notes, "diff": diff })
    };
    output.give(as_json, || change_summary(&change, &notes, writing.dry_run));
    Ok(())
}

const ANYWAY: &str = "add --anyway to go ahead";

pub(super) fn set(arguments: &SetArguments, output: &mut Output) -> Result<(), Failure> {
    let SetArguments { game, file, section, key, value, writing } = arguments;
    write(game, writing, ANYWAY, output, |workspace| {
        if workspace.analysis().game.map().is_none() && is_map_name(file.as_ref()) {
            workspace.open_map(Some(file.as_ref()))?;
        }
        Ok(workspace.editor().set(workspace.layer_named(file)?, section, key, value)?)
    })
}

/// Several maps may each have their own object of one ID, so the user has to say which is meant.
fn open_object(
    workspace: &Workspace,
    id: &str,
    kind: Option<ObjectKind>,
) -> Result<ObjectName, Failure> {
    match object_called(workspace.analysis(), || workspace.maps().index(), id, kind)? {
        (object, None) => Ok(object),
        (_, Some(map)) => {
            let name = file_name(&map);
            Err(format!("{id} is defined only in a map, such as {name}. Name that map with --map.")
                .into())
        }
    }
}

pub(super) fn rename(arguments: &RenameArguments, output: &mut Output) -> Result<(), Failure> {
    let RenameArguments { game, old, new, kind, writing } = arguments;
    write(game, writing, ANYWAY, output, |workspace| {
        Ok(workspace.editor().change_id(&open_object(workspace, old, kind.kind)?, new)?)
    })
}

pub(super) fn remove(arguments: &RemoveArguments, output: &mut Output) -> Result<(), Failure> {
    let RemoveArguments { game, id, replace_with, kind, writing } = arguments;
    let way_out = match replace_with {
        Some(_) => ANYWAY,
        None => "give a replacement with --replace-with, or add --anyway to go ahead",
    };
    write(game, writing, way_out, output, |workspace| {
        let object = open_object(workspace, id, kind.kind)?;
        let replacement = match replace_with {
            Some(id) => Some(open_object(workspace, id, Some(object.kind))?),
            None => None,
        };
        Ok(workspace.editor().delete(&[object], replacement.as_ref())?)
    })
}
