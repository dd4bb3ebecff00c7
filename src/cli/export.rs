//! `export`: cleaned copies of the AI files.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::arguments::ExportArguments;
use super::terminal::with_progress;
use super::{CommandError, Reply};
use crate::edit::export::{self, CleanedFile, Export, Options, Remark};
use crate::edit::{DiffMark, Editor};
use crate::model::game::file_name;
use crate::model::wording::plural;

pub(super) fn export(arguments: &ExportArguments, reply: &mut Reply) -> Result<(), CommandError> {
    let workspace = arguments.game.open()?;
    let folder = &arguments.out;
    workspace.check_export_folder(folder)?;
    let options = Options {
        drop_unused: arguments.drop_unused,
        strip_comments: arguments.strip_comments,
        name_comments: arguments.name_comments,
        keep_inheritance: false,
    };
    let export =
        with_progress(|task| export::export(Editor { task, ..workspace.editor() }, options))?;

    // One for each of the export's files.
    let paths = if arguments.dry_run {
        export.files.iter().map(|file| folder.join(&file.source.name)).collect()
    } else {
        workspace.write_export(&export, folder)?
    };
    reply.has_written = !arguments.dry_run;
    reply.give(|| as_json(&export, &paths), || for_people(&export, &paths, arguments));
    Ok(())
}

fn as_json(export: &Export, paths: &[PathBuf]) -> Value {
    let files = export.files.iter().zip(paths).map(|(file, path)| file_json(file, path));
    json!({
        "files": files.collect::<Value>(),
        "removed": export.unused.removed.iter().map(remark_json).collect::<Value>(),
        "kept": export.unused.kept.iter().map(remark_json).collect::<Value>(),
        "notice": export.checksum_notice,
    })
}

fn file_json(file: &CleanedFile, path: &Path) -> Value {
    json!({
        "file": file_name(path),
        "path": path.to_string_lossy(),
        "lines_before": file.source.document.line_count(),
        "lines_after": file.text.line_count(),
        "dropped": file.tally.phrases(),
        "drafts": file.drafts,
    })
}

fn remark_json(remark: &Remark) -> Value {
    json!({
        "kind": remark.object.kind.to_string(),
        "id": &*remark.object.id,
        "reason": remark.reason,
    })
}

fn for_people(export: &Export, paths: &[PathBuf], arguments: &ExportArguments) -> String {
    let mut lines = Vec::new();
    for (file, path) in export.files.iter().zip(paths) {
        lines.extend(file_lines(file, path, arguments));
    }
    for remark in &export.unused.removed {
        lines.push(remark_line("Removed", remark));
    }
    for remark in &export.unused.kept {
        lines.push(remark_line("Kept", remark));
    }
    let with_maps = match export.maps_proved {
        0 => String::new(),
        count => format!(" and with {}", plural(count, "map")),
    };
    lines.push(format!("It loads as the original does, with Firestorm on and off{with_maps}."));
    if let Some(notice) = &export.checksum_notice {
        lines.push(notice.clone());
    }
    lines.join("\n")
}

fn file_lines(file: &CleanedFile, path: &Path, arguments: &ExportArguments) -> Vec<String> {
    let mut lines = Vec::new();
    if arguments.dry_run {
        for line in file.dropped_lines() {
            let sign = if line.mark == DiffMark::Removed { '-' } else { ' ' };
            lines.push(format!("{sign}{}", line.text));
        }
    }
    let verb = if arguments.dry_run { "Would write" } else { "Wrote" };
    let before = file.source.document.line_count();
    let after = file.text.line_count();
    lines.push(format!("{verb} {}: {after} lines, from {before}.", path.display()));
    for phrase in file.tally.phrases() {
        lines.push(format!("  dropped {phrase}"));
    }
    if !file.drafts.is_empty() {
        let verb = if arguments.drop_unused { "removed" } else { "kept" };
        let count = plural(file.drafts.len(), "section");
        lines.push(format!("  {verb} {count} that no registry reads: {}", file.drafts.join(", ")));
    }
    lines
}

fn remark_line(verb: &str, remark: &Remark) -> String {
    let Remark { object, name, reason } = remark;
    format!("{verb} the {} {} ({name}): {reason}.", object.kind, object.id)
}
