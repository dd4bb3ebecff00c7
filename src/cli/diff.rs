//! `diff`: campaign against skirmish.

use serde_json::{Value, json};

use super::Output;
use super::reading::{located, remark_on_misreadings};
use crate::model::analysis::Stack;
use crate::model::game::{LayerSet, Mode};
use crate::model::wording::plural;
use crate::workspace::Workspace;

pub(super) fn diff(workspace: &Workspace, output: &mut Output) {
    let analysis = workspace.analysis();
    let multiplayer = LayerSet::matching(|layer| layer.only_in == Some(Mode::Skirmish));
    remark_on_misreadings(analysis, Stack::Rules, |problem| {
        problem.loc.is_some_and(|loc| multiplayer.contains(loc.layer))
    });
    let changes = analysis.mode_differences();
    let leaks = &analysis.leaks().all;
    let as_json = || {
        let changes = changes.iter().map(|change| {
            json!({ "section": &*change.section, "key": &*change.key, "campaign": change.values[0], "skirmish": change.values[1], "implied": change.is_implied })
        });
        let leaks = leaks.iter().map(|leak| {
            let fields = json!({ "section": &*leak.section, "key": &*leak.key, "fresh": leak.fresh, "leaked": leak.leaked, "certain": leak.is_certain, "harmless": leak.is_harmless });
            located(analysis, Some(leak.loc), fields)
        });
        json!({ "changes": changes.collect::<Value>(), "leaks": leaks.collect::<Value>() })
    };
    output.give(as_json, || {
        let changed = changes.iter().map(|change| {
            let [campaign, skirmish] =
                change.values.each_ref().map(|value| value.as_deref().unwrap_or("not set"));
            format!(
                "  [{}] {}: {campaign} -> {skirmish}{}\n",
                change.section,
                change.key,
                if change.is_implied { " (implied)" } else { "" }
            )
        });
        let leaked = leaks.iter().map(|leak| {
            let harmless = if leak.is_harmless { " (harmless)" } else { "" };
            format!(
                "  [{}] {} {} from {}: {}{harmless}\n",
                leak.section,
                leak.key,
                leak.verb(),
                analysis.game.name(leak.loc.layer),
                leak.story()
            )
        });
        let (changed, leaked): (String, String) = (changed.collect(), leaked.collect());
        format!(
            "{} from campaign to skirmish\n{changed}\n{}\n{leaked}",
            plural(changes.len(), "difference"),
            plural(leaks.len(), "leak")
        )
    });
}
