//! `set`, and what it shares with `check --fix`.

use serde_json::{Value, json};

use super::arguments::{GameArguments, SetArguments};
use super::{Failure, Output, until_exit};
use crate::edit::{Change, Outcome};
use crate::insight::check::new_errors;
use crate::model::game::is_map_name;
use crate::workspace::{Store, Workspace};

/// Opens, edits and saves under one lock, so that commands run at once all take effect.
pub(super) fn change(
    game: &GameArguments,
    make: impl FnOnce(&mut Workspace) -> Result<Outcome, Failure>,
) -> Result<(&'static Workspace, Change), Failure> {
    let (mut workspace, lock) =
        Workspace::open_locked(&game.game, game.scenario.options(), Store::of_user())?;
    game.set_up(&mut workspace)?;
    let change = make(&mut workspace)??;
    workspace.apply(&change)?;
    workspace.save_locked(&lock)?;
    Ok((until_exit(workspace), change))
}

pub(super) fn changed_files(change: &Change) -> Value {
    change
        .files
        .iter()
        .map(|file| json!({ "file": file.after.name, "path": file.after.path.to_string_lossy() }))
        .collect()
}

pub(super) fn change_summary(change: &Change, notes: &[String]) -> String {
    let files = change.files.iter().map(|file| {
        format!(
            "{} {}",
            if file.before.exists { "Changed" } else { "Created" },
            file.after.path.display()
        )
    });
    let nothing = change.files.is_empty().then(|| "Nothing to change.".into());
    files.chain(nothing).chain(notes.iter().cloned()).collect::<Vec<_>>().join("\n")
}

pub(super) fn set(arguments: &SetArguments, output: &mut Output) -> Result<(), Failure> {
    let SetArguments { game, file, section, key, value, anyway } = arguments;
    let mut crashes = Vec::new();
    let (_, change) = change(game, |workspace| {
        if let Some((_, message)) = workspace.analysis().game.other_game() {
            return Err(message.into());
        } else if workspace.analysis().game.map().is_none() && is_map_name(file.as_ref()) {
            workspace.open_map(Some(file.as_ref()))?;
        }
        match workspace.editor().set(workspace.layer_named(file)?, section, key, value) {
            Ok(change) if !change.caveats.is_empty() && !anyway => Err(format!(
                "{} Nothing was written; add --anyway to go ahead.",
                change.caveats.join(" ")
            )
            .into()),
            outcome => {
                crashes.extend(
                    outcome
                        .iter()
                        .flat_map(|change| new_errors(workspace.analysis(), &change.after)),
                );
                Ok(outcome)
            }
        }
    })?;
    let leaks = change.new_leaks.iter().map(|leak| {
        format!(
            "[{}] {} now {} ({}); `rulestack check --fix` closes that where it can.",
            leak.section,
            leak.key,
            leak.verb(),
            leak.story()
        )
    });
    let notes: Vec<_> =
        change.notes.iter().chain(&change.caveats).cloned().chain(leaks).chain(crashes).collect();
    output.give(
        || json!({ "changed": changed_files(&change), "notes": notes }),
        || change_summary(&change, &notes),
    );
    Ok(())
}
