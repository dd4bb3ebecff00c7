//! `compare`: the game against another folder or a revision.

use serde_json::{Value, json};

use super::arguments::CompareArguments;
use super::{CommandError, Reply};
use crate::insight::compare::{Comparison, Contrast, Delta, Edition, KeyChange, What};
use crate::model::game::file_name;
use crate::model::wording::plural;
use crate::workspace::EditionCache;

pub(super) fn compare(arguments: &CompareArguments, reply: &mut Reply) -> Result<(), CommandError> {
    let ours = arguments.game.open()?;
    let edition = match (&arguments.against, &arguments.revision) {
        (Some(folder), _) => Edition::Folder(std::path::absolute(folder)?),
        (None, revision) => Edition::Revision(revision.clone().unwrap_or_default()),
    };
    let choices = Contrast::Edition(edition).sides(ours.analysis());
    let mut comparison = ours.editions().compare(&choices, &EditionCache::default())?;
    comparison.labels[1] = file_name(ours.root());

    let csv = if arguments.csv { Some(String::from_utf8(comparison.to_csv()?)?) } else { None };
    let text = || match csv {
        // A terminal would show each carriage return.
        Some(csv) => csv.replace("\r\n", "\n"),
        None if arguments.notes => comparison.to_markdown(),
        None => for_people(&comparison),
    };
    reply.give(|| as_json(&comparison, arguments), text);
    Ok(())
}

fn as_json(comparison: &Comparison, arguments: &CompareArguments) -> Value {
    let mut added = Vec::new();
    let mut removed = Vec::new();
    let mut changes = Vec::new();
    for Delta { subject, what } in &comparison.deltas {
        let mut object =
            json!({ "kind": subject.kind_word(), "id": &*subject.id, "name": subject.name });
        match what {
            What::Added => added.push(object),
            What::Removed => removed.push(object),
            What::Changed(KeyChange { key, values: [before, after], is_implied }) => {
                object["key"] = json!(&**key);
                object["before"] = json!(before);
                object["after"] = json!(after);
                object["implied"] = json!(is_implied);
                changes.push(object);
            }
        }
    }
    let notes = if arguments.notes { Some(comparison.to_markdown()) } else { None };
    json!({ "added": added, "removed": removed, "changes": changes, "notes": notes })
}

fn for_people(comparison: &Comparison) -> String {
    let [before, after] = &comparison.labels;
    let count = plural(comparison.deltas.len(), "difference");
    let scenario = comparison.sides[1].game.describe(comparison.sides[1].scenario);
    let mut lines = vec![format!("{count} from {before} to {after}, in a {scenario}")];
    for Delta { subject, what } in &comparison.deltas {
        let (kind, id) = (subject.kind_label(), &subject.id);
        lines.push(match what {
            What::Added => format!("  + {kind} {id}"),
            What::Removed => format!("  - {kind} {id}"),
            What::Changed(KeyChange { key, values, .. }) => {
                let [old, new] =
                    values.each_ref().map(|value| value.as_deref().unwrap_or("not set"));
                format!("    {kind} {id}, {key}: {old} -> {new}")
            }
        });
    }
    lines.push(comparison.scope());
    lines.join("\n")
}
