//! Commands that write.

use serde_json::{Value, json};

use super::arguments::{ExportArguments, GameArguments, SetArguments};
use super::{Failure, Output, until_exit};
use crate::ai::plural;
use crate::edit::{Change, Outcome};
use crate::export::{self, Options, Remark};
use crate::game::{file_name, is_map_name};
use crate::workspace::{Store, Workspace};

/// Opens, edits and saves under one lock, so that commands run at once all take effect.
pub(super) fn change(
    game: &GameArguments,
    make: impl FnOnce(&mut Workspace) -> Result<Outcome, Failure>,
) -> Result<(&'static Workspace, Change), Failure> {
    let (mut workspace, lock) = Workspace::open_locked(&game.game, game.scenario.options(), Store::of_user())?;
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
        format!("{} {}", if file.before.exists { "Changed" } else { "Created" }, file.after.path.display())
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
            Ok(change) if !change.caveats.is_empty() && !anyway => {
                Err(format!("{} Nothing was written; add --anyway to go ahead.", change.caveats.join(" ")).into())
            }
            outcome => {
                crashes.extend(
                    outcome.iter().flat_map(|change| crate::check::new_errors(workspace.analysis(), &change.after)),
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
    let notes: Vec<_> = change.notes.iter().chain(&change.caveats).cloned().chain(leaks).chain(crashes).collect();
    output.give(|| json!({ "changed": changed_files(&change), "notes": notes }), || change_summary(&change, &notes));
    Ok(())
}

/// A counter on standard error, where that is a terminal.
pub(super) fn show_progress(done: usize, total: usize) {
    use std::io::{IsTerminal, Write};
    if std::io::stderr().is_terminal() {
        let _ = write!(
            std::io::stderr(),
            "\rMaps: {}%{}",
            done * 100 / total.max(1),
            if done == total { "\n" } else { "" }
        );
    }
}

pub(super) fn export(arguments: &ExportArguments, output: &mut Output) -> Result<(), Failure> {
    let &ExportArguments { ref game, ref out, drop_unused, strip_comments, name_comments } = arguments;
    let workspace = game.open()?;
    workspace.check_export_folder(out)?;
    let options = Options { drop_unused, strip_comments, name_comments, keep_inheritance: false };
    let export = export::export(workspace.analysis(), workspace.maps(), options, &show_progress)?;
    let paths = workspace.write_export(&export, out)?;
    let (files, unused) = (|| export.files.iter().zip(&paths), &export.unused);
    let as_json = || {
        let remarks = |remarks: &[Remark]| -> Value {
            remarks.iter().map(|remark| json!({ "kind": remark.object.kind.to_string(), "id": &*remark.object.id, "reason": remark.reason })).collect()
        };
        let files = files().map(|(file, path)| {
            let (before, after) = (file.source.document.line_count(), file.text.line_count());
            json!({ "file": file_name(path), "path": path.to_string_lossy(), "lines_before": before, "lines_after": after, "dropped": file.tally.phrases(), "drafts": file.drafts })
        });
        json!({ "files": files.collect::<Value>(), "removed": remarks(&unused.removed), "kept": remarks(&unused.kept), "notice": export.checksum_notice })
    };
    output.give(as_json, || {
        let mut lines = Vec::new();
        for (file, path) in files() {
            lines.push(format!(
                "Wrote {}: {} lines, from {}.",
                path.display(),
                file.text.line_count(),
                file.source.document.line_count()
            ));
            lines.extend(file.tally.phrases().iter().map(|phrase| format!("  dropped {phrase}")));
            let verb = if drop_unused { "removed" } else { "kept" };
            lines.extend((!file.drafts.is_empty()).then(|| {
                format!(
                    "  {verb} {} that no registry reads: {}",
                    plural(file.drafts.len(), "section"),
                    file.drafts.join(", ")
                )
            }));
        }
        for (verb, remark) in [("Removed", &unused.removed), ("Kept", &unused.kept)]
            .into_iter()
            .flat_map(|(verb, remarks)| remarks.iter().map(move |remark| (verb, remark)))
        {
            lines.push(format!(
                "{verb} the {} {} ({}): {}.",
                remark.object.kind, remark.object.id, remark.name, remark.reason
            ));
        }
        let maps = (export.maps_proved > 0).then(|| format!(" and with {}", plural(export.maps_proved, "map")));
        lines.push(format!("It loads as the original does, with Firestorm on and off{}.", maps.unwrap_or_default()));
        lines.into_iter().chain(export.checksum_notice.clone()).collect::<Vec<_>>().join("\n")
    });
    Ok(())
}
