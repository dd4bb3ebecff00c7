//! `tech`: what a human player of a country can build.

use serde_json::{Value, json};

use super::CommandError;
use super::reply::Reply;
use crate::engine::{Kind, suggestion};
use crate::insight::tech::{TechEntry, TechTree};
use crate::model::ai::duration_text;
use crate::model::rules::Rules;
use crate::model::wording::credits;
use crate::workspace::Workspace;

pub(super) fn tech(
    workspace: &Workspace,
    house: &str,
    reply: &mut Reply,
) -> Result<(), CommandError> {
    let analysis = workspace.analysis();
    let rules = analysis.rules();
    let Some(country) = rules.country(house) else {
        let question = suggestion(house, rules.of_kind(Kind::Country).map(|country| &*country.id));
        return Err(format!("This game has no country {house}.{question}").into());
    };
    let tree = TechTree::of(analysis, country);
    reply.give(
        || json!({ "types": tree.entries.iter().map(|entry| as_json(rules, entry)).collect::<Value>() }),
        || for_people(rules, &tree),
    );
    Ok(())
}

fn needs<'a>(rules: &'a Rules, entry: &TechEntry) -> Vec<&'a str> {
    entry.needs.iter().map(|&need| &*rules[need].id).collect()
}

fn as_json(rules: &Rules, entry: &TechEntry) -> Value {
    let object = &rules[entry.object];
    let mut answer = json!({
        "id": &*object.id,
        "name": object.name(),
        "buildable": entry.blocker.is_none(),
        "needs": needs(rules, entry),
        "credits": null,
        "seconds": null,
        "reason": entry.blocker.as_ref().map(ToString::to_string),
    });
    if entry.is_reached() {
        answer["credits"] = entry.credits.into();
        answer["seconds"] = entry.seconds.into();
    }
    answer
}

/// What can be built, the cheapest first, and then those of the country's types that cannot.
fn for_people(rules: &Rules, tree: &TechTree) -> String {
    let mut entries: Vec<&TechEntry> =
        tree.entries.iter().filter(|entry| entry.is_own || entry.blocker.is_none()).collect();
    entries.sort_by_key(|entry| (!entry.is_reached(), entry.credits));
    let mut lines = Vec::new();
    for entry in entries {
        let object = &rules[entry.object];
        let verdict = match &entry.blocker {
            Some(blocker) if !entry.is_given => format!("never: {blocker}"),
            _ => {
                let time = duration_text(entry.seconds.round() as i32);
                format!(
                    "{:>8}  {time:<21}  {}",
                    credits(entry.credits),
                    needs(rules, entry).join(", ")
                )
            }
        };
        lines.push(
            format!("{:<12} {:<28} {verdict}", object.id, object.name()).trim_end().to_owned(),
        );
    }
    lines.join("\n")
}
