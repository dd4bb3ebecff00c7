//! `export`: cleaned copies of the AI files.

use serde_json::{Value, json};

use super::arguments::ExportArguments;
use super::{Failure, Output, show_progress};
use crate::edit::export::{self, Options, Remark};
use crate::model::ai::plural;
use crate::model::game::file_name;

pub(super) fn export(arguments: &ExportArguments, output: &mut Output) -> Result<(), Failure> {
    let &ExportArguments { ref game, ref out, drop_unused, strip_comments, name_comments } =
        arguments;
    let workspace = game.open()?;
    workspace.check_export_folder(out)?;
    let options = Options { drop_unused, strip_comments, name_comments, keep_inheritance: false };
    let export = export::export(workspace.analysis(), workspace.maps(), options, &show_progress)?;
    let paths = workspace.write_export(&export, out)?;
    let files = || export.files.iter().zip(&paths);
    let unused = &export.unused;
    let as_json = || {
        let remarks = |remarks: &[Remark]| -> Value {
            remarks.iter().map(|remark| json!({ "kind": remark.object.kind.to_string(), "id": &*remark.object.id, "reason": remark.reason })).collect()
        };
        let files = files().map(|(file, path)| {
            let before = file.source.document.line_count();
let after = file.text.line_count();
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
