//! `uses`: every line of the mod that refers to one object.

use serde_json::{Value, json};

use super::arguments::UsesArguments;
use super::{Failure, Output, remark};
use crate::insight::uses::{self, Use, object_called};
use crate::model::game::MapSource;
use crate::model::wording::plural;
use crate::sync::Task;

fn as_json(used: &Use) -> Value {
    json!({
        "file": used.file(),
        "path": used.path.to_string_lossy(),
        "line": used.line,
        "section": used.section,
        "key": used.key,
        "by": used.by.to_string(),
        "user": used.user,
    })
}

pub(super) fn uses(arguments: &UsesArguments, output: &mut Output) -> Result<(), Failure> {
    let workspace = arguments.game.open()?;
    let (analysis, index) = (workspace.analysis(), workspace.maps().index());
    let (object, _) =
        object_called(analysis, || index.clone(), &arguments.id, arguments.kind.kind)?;
    for map in &index.unreadable {
        remark(format!("note: {map} Its uses are not known."));
    }
    let all = uses::uses(analysis, &index, &object, &Task::new());
    let for_people = || {
        let mut lines = Vec::new();
        let files: Vec<&[Use]> = all.chunk_by(|a, b| a.path == b.path).collect();
        for file in &files {
            let path = &file[0].path;
            lines.push(path.strip_prefix(workspace.root()).unwrap_or(path).display().to_string());
            for Use { line, section, key, by, user, .. } in *file {
                let label = format!("[{section}] {}", key.as_deref().unwrap_or_default());
                lines.push(format!("  {line:>6}  {label:<36} by {by:<8}  {user}"));
            }
        }
        let (places, files) = (plural(all.len(), "use"), plural(files.len(), "file"));
        lines.push(format!("{places} of {object} in {files}."));
        lines.join("\n")
    };
    output.give(|| json!({ "uses": all.iter().map(as_json).collect::<Value>() }), for_people);
    Ok(())
}
