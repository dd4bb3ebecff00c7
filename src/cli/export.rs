//! `export`: cleaned copies of the AI files.

use serde_json::{Value, json};

use super::arguments::ExportArguments;
use super::{Failure, Output, with_progress};
use crate::edit::export::{self, Options, Remark};
use crate::edit::{DiffMark, Editor};
use crate::model::game::file_name;
use crate::model::wording::plural;

pub(super) fn export(arguments: &ExportArguments, output: &mut Output) -> Result<(), Failure> {
    let &ExportArguments { ref game, ref out, drop_unused, strip_comments, name_comments, dry_run } =
        arguments;
    let workspace = game.open()?;
    workspace.check_export_folder(out)?;
    let options = Options { drop_unused, strip_comments, name_comments, keep_inheritance: false };
    let export =
        with_progress(|task| export::export(Editor { task, ..workspace.editor() }, options))?;
    let paths = if dry_run {
        export.files.iter().map(|file| out.join(&file.source.name)).collect()
    } else {
        workspace.write_export(&export, out)?
    };
    output.has_written = !dry_run;
    let files = || export.files.iter().zip(&paths);
    let unused = &export.unused;
    let as_json = || {
        let remarks = |remarks: &[Remark]| -> Value {
            remarks.iter().map(|remark| json!({ "kind": remark.object.kind.to_string(), "id": &*remark.object.id, "reason": remark.reason })).collect()
        };
        let files = files().map(|(file, path)| {
            json!({
                "file": file_name(path),
                "path": path.to_string_lossy(),
                "lines_before": file.source.document.line_count(),
                "lines_after": file.text.line_count(),
                "dropped": file.tally.phrases(),
                "drafts": file.drafts,
            })
        });
        json!({ "files": files.collect::<Value>(), "removed": remarks(&unused.removed), "kept": remarks(&unused.kept), "notice": export.checksum_notice })
    };
    output.give(as_json, || {
        let mut lines = Vec::new();
        for (file, path) in files() {
            if dry_run {
                for line in file.dropped_lines() {
                    let sign = if line.mark == DiffMark::Removed { '-' } else { ' ' };
                    lines.push(format!("{sign}{}", line.text));
                }
            }
            lines.push(format!(
                "{} {}: {} lines, from {}.",
                if dry_run { "Would write" } else { "Wrote" },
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
        let maps = (export.maps_proved > 0)
            .then(|| format!(" and with {}", plural(export.maps_proved, "map")));
        lines.push(format!(
            "It loads as the original does, with Firestorm on and off{}.",
            maps.unwrap_or_default()
        ));
        lines.into_iter().chain(export.checksum_notice.clone()).collect::<Vec<_>>().join("\n")
    });
    Ok(())
}
