//! `uses`: every line of the mod that refers to one object.

use std::path::Path;

use serde_json::{Value, json};

use super::arguments::UsesArguments;
use super::terminal::remark;
use super::{CommandError, Reply};
use crate::insight::uses::{self, Use, object_called};
use crate::model::analysis::ObjectName;
use crate::model::game::MapSource;
use crate::model::wording::plural;
use crate::sync::Task;

pub(super) fn uses(arguments: &UsesArguments, reply: &mut Reply) -> Result<(), CommandError> {
    let UsesArguments { game, id, kind } = arguments;
    let workspace = game.open()?;
    let analysis = workspace.analysis();
    let index = workspace.maps().index();
    let object = object_called(analysis, || index.clone(), id, kind.kind)?.object;
    for map in &index.unreadable {
        remark(format!("note: {map} Its uses are not known."));
    }
    let all = uses::uses(analysis, &index, &object, &Task::new());
    reply.give(
        || json!({ "uses": all.iter().map(use_json).collect::<Value>() }),
        || for_people(&object, &all, workspace.root()),
    );
    Ok(())
}

fn use_json(used: &Use) -> Value {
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

fn for_people(object: &ObjectName, all: &[Use], root: &Path) -> String {
    let mut lines = Vec::new();
    let by_file: Vec<&[Use]> = all.chunk_by(|a, b| a.path == b.path).collect();
    for &in_file in &by_file {
        let path = &in_file[0].path;
        lines.push(path.strip_prefix(root).unwrap_or(path).display().to_string());
        for Use { line, section, key, by, user, .. } in in_file {
            let label = format!("[{section}] {}", key.as_deref().unwrap_or_default());
            lines.push(format!("  {line:>6}  {label:<36} by {by:<8}  {user}"));
        }
    }
    let uses = plural(all.len(), "use");
    let files = plural(by_file.len(), "file");
    lines.push(format!("{uses} of {object} in {files}."));
    lines.join("\n")
}
