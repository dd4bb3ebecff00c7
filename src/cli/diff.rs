//! `diff`: campaign against skirmish.

use serde_json::{Value, json};

use super::Reply;
use super::reading::{add_place, remark_on_misreadings};
use crate::model::analysis::{Analysis, Stack};
use crate::model::game::Mode;
use crate::model::rules::{Difference, Leak};
use crate::model::wording::plural;
use crate::workspace::Workspace;

pub(super) fn diff(workspace: &Workspace, reply: &mut Reply) {
    let analysis = workspace.analysis();
    remark_on_misreadings(analysis, Stack::Rules, |problem| {
        problem.loc.is_some_and(|loc| loc.layer.spec().only_in == Some(Mode::Skirmish))
    });
    reply.give(|| as_json(analysis), || for_people(analysis));
}

fn as_json(analysis: &Analysis) -> Value {
    let changes: Value = analysis.mode_differences().iter().map(difference_json).collect();
    let leaks: Value = analysis.leaks().all.iter().map(|leak| leak_json(analysis, leak)).collect();
    json!({ "changes": changes, "leaks": leaks })
}

fn difference_json(difference: &Difference) -> Value {
    let [campaign, skirmish] = &difference.values;
    json!({
        "section": &*difference.section,
        "key": &*difference.key,
        "campaign": campaign,
        "skirmish": skirmish,
        "implied": difference.is_implied,
    })
}

fn leak_json(analysis: &Analysis, leak: &Leak) -> Value {
    let mut object = json!({
        "section": &*leak.section,
        "key": &*leak.key,
        "fresh": leak.fresh,
        "leaked": leak.leaked,
        "certain": leak.is_certain,
        "harmless": leak.is_harmless,
    });
    add_place(&mut object, analysis, Some(leak.loc));
    object
}

fn for_people(analysis: &Analysis) -> String {
    let differences = analysis.mode_differences();
    let mut text =
        format!("{} from campaign to skirmish\n", plural(differences.len(), "difference"));
    for Difference { section, key, values: [campaign, skirmish], is_implied, .. } in differences {
        let campaign = campaign.as_deref().unwrap_or("not set");
        let skirmish = skirmish.as_deref().unwrap_or("not set");
        let implied = if *is_implied { " (implied)" } else { "" };
        text += &format!("  [{section}] {key}: {campaign} -> {skirmish}{implied}\n");
    }

    if analysis.game.has_client() {
        text +=
            "The lobby's options count only where they are on: `rulestack options` lists them.\n";
    }
    if let Some(sentence) = analysis.engine().why_nothing_leaks() {
        return format!("{text}\n{sentence}");
    }
    let leaks = &analysis.leaks().all;
    let maps = if analysis.game.map().is_some() { "other maps" } else { "maps" };
    text += &format!(
        "\n{}, {maps} aside; `check --all-maps` covers those\n",
        plural(leaks.len(), "leak")
    );
    for leak in leaks {
        let Leak { section, key, .. } = leak;
        let verb = leak.verb();
        let file = analysis.game.name(leak.loc.layer);
        let harmless = if leak.is_harmless { " (harmless)" } else { "" };
        text += &format!("  [{section}] {key} {verb} from {file}: {}{harmless}\n", leak.story());
    }
    if analysis.game.has_client() && !leaks.is_empty() {
        text += "The client starts each game afresh, so they happen only without it.\n";
    }
    text
}
