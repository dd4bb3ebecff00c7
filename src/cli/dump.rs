//! `dump`: the AI as it is loaded.

use serde::Serialize;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::Output;
use super::reading::remark_on_misreadings;
use crate::engine::{AiKind, Difficulty, TeamKey, TeamKeyType};
use crate::insight::check::Problem;
use crate::model::ai::{Ai, Script, TaskForce, Team};
use crate::model::analysis::Stack;
use crate::model::game::LayerSet;
use crate::model::wording::plural;
use crate::sync::both;
use crate::workspace::Workspace;

struct Keys<'a>(&'a Ai, &'a Team);

impl Serialize for Keys<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value = |key: TeamKey| match key.key_type() {
            TeamKeyType::Flag => Value::from(self.1.flag(key)),
            TeamKeyType::Number => Value::from(self.1.number(key)),
            TeamKeyType::Other => Value::from(self.0.team_value(self.1, key)),
        };
        serializer.collect_map(TeamKey::iter().map(|key| (key.name(), value(key))))
    }
}

#[derive(Serialize)]
struct TeamJson<'a> {
    id: &'a str,
    keys: Keys<'a>,
}

#[derive(Serialize)]
struct TriggerJson<'a> {
    id: &'a str,
    name: &'a str,
    team1: Option<&'a str>,
    team2: Option<&'a str>,
    condition: i32,
    object: Option<&'a str>,
    comparison: String,
    side: i32,
    weights: [i32; 3],
    skirmish: bool,
    difficulties: [bool; 3],
    enabled: bool,
}

#[derive(Serialize)]
struct Dump<'a> {
    teams: Vec<TeamJson<'a>>,
    task_forces: Vec<Value>,
    scripts: Vec<Value>,
    triggers: Vec<TriggerJson<'a>>,
}

/// Written straight to text: a tree of values would take longer to build than the game does to load.
fn dump_json(ai: &Ai) -> impl Serialize {
    let force = |force: &TaskForce| {
        let members: Vec<_> = force.members().map(|member| (member.count, &*member.id)).collect();
        json!({ "id": &*force.head.id, "name": &*force.head.name, "group": force.group, "members": members })
    };
    let script = |script: &Script| {
        let lines: Vec<_> = script.lines.iter().map(|line| [line.mission, line.argument]).collect();
        json!({ "id": &*script.head.id, "name": &*script.head.name, "lines": lines })
    };
    let triggers = ai.triggers.all().iter().map(|trigger| TriggerJson {
        id: &trigger.head.id,
        name: &trigger.head.name,
        team1: trigger.teams[0].map(|team| &*ai[team].head.id),
        team2: trigger.teams[1].map(|team| &*ai[team].head.id),
        condition: trigger.condition,
        object: trigger.object.map(|object| &*ai.rules[object].id),
        comparison: trigger.comparator.to_string(),
        side: trigger.side,
        weights: [trigger.weights.start, trigger.weights.minimum, trigger.weights.maximum],
        skirmish: trigger.in_skirmish,
        difficulties: Difficulty::ALL.map(|level| trigger.is_for(level)),
        enabled: trigger.is_enabled,
    });
    Dump {
        teams: ai
            .teams
            .all()
            .iter()
            .map(|team| TeamJson { id: &team.head.id, keys: Keys(ai, team) })
            .collect(),
        task_forces: ai.task_forces.all().iter().map(force).collect(),
        scripts: ai.scripts.all().iter().map(script).collect(),
        triggers: triggers.collect(),
    }
}

pub(super) fn dump(workspace: &Workspace, output: &mut Output) {
    let analysis = workspace.analysis();
    let ai = workspace.analysis().ai();
    let of_kind = |kind: AiKind| {
        let lines = ai.handles(kind).map(|handle| {
            format!(
                "  {:<24} {}: {}\n",
                ai.head(handle).id,
                ai.head(handle).name,
                handle.typed().map_or_else(
                    || ai.summary(handle),
                    |trigger| ai.trigger_sentence(&ai[trigger])
                )
            )
        });
        format!("{}\n{}", plural(ai.count(kind), &kind.to_string()), lines.collect::<String>())
    };
    let is_in_ai =
        |problem: &Problem| problem.loc.is_some_and(|loc| LayerSet::AI.contains(loc.layer));
    both(
        || {
            output.give(
                || dump_json(ai),
                || AiKind::editable().map(of_kind).collect::<Vec<_>>().join("\n"),
            );
        },
        || remark_on_misreadings(analysis, Stack::Ai, is_in_ai),
    );
}
