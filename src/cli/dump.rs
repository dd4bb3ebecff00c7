//! `dump`: the AI as it is loaded.

use serde::{Serialize, Serializer};
use serde_json::Value;
use strum::IntoEnumIterator;

use super::Reply;
use super::reading::remark_on_misreadings;
use crate::engine::{AiKind, Difficulty, TeamKey, TeamKeyType};
use crate::insight::check::Problem;
use crate::insight::listing::contents;
use crate::model::ai::{Ai, AiTrigger, Script, TaskForce, Team, Weights};
use crate::model::analysis::Stack;
use crate::model::game::LayerSet;
use crate::model::wording::plural;
use crate::sync::both;
use crate::workspace::Workspace;

pub(super) fn dump(workspace: &Workspace, reply: &mut Reply) {
    let analysis = workspace.analysis();
    let ai = analysis.ai();
    both(
        || reply.give(|| DumpJson::of(ai), || for_people(ai)),
        || remark_on_misreadings(analysis, Stack::Ai, is_in_ai_layer),
    );
}

fn is_in_ai_layer(problem: &Problem) -> bool {
    problem.loc.is_some_and(|loc| LayerSet::AI.contains(loc.layer))
}

fn for_people(ai: &Ai) -> String {
    let mut text = String::new();
    for kind in AiKind::editable() {
        text += &format!("{}\n", plural(ai.count(kind), &kind.to_string()));
        for handle in ai.handles(kind) {
            let head = ai.head(handle);
            let contents = contents(ai, handle);
            text += &format!("  {:<24} {}: {contents}\n", head.id, head.name);
        }
        text += "\n";
    }
    text
}

/// Written straight to text: a tree of values would take longer to build than the game does to
/// load.
#[derive(Serialize)]
struct DumpJson<'a> {
    teams: Vec<TeamJson<'a>>,
    task_forces: Vec<TaskForceJson<'a>>,
    scripts: Vec<ScriptJson<'a>>,
    triggers: Vec<AiTriggerJson<'a>>,
}

impl DumpJson<'_> {
    fn of(ai: &Ai) -> DumpJson<'_> {
        let triggers = ai.triggers.all().iter();
        DumpJson {
            teams: ai.teams.all().iter().map(|team| TeamJson::of(ai, team)).collect(),
            task_forces: ai.task_forces.all().iter().map(TaskForceJson::of).collect(),
            scripts: ai.scripts.all().iter().map(ScriptJson::of).collect(),
            triggers: triggers.map(|trigger| AiTriggerJson::of(ai, trigger)).collect(),
        }
    }
}

/// One entry of `teams`.
#[derive(Serialize)]
struct TeamJson<'a> {
    id: &'a str,
    keys: TeamKeysJson<'a>,
}

impl<'a> TeamJson<'a> {
    fn of(ai: &'a Ai, team: &'a Team) -> TeamJson<'a> {
        TeamJson { id: &team.head.id, keys: TeamKeysJson { ai, team } }
    }
}

/// An object with every key of a team, written or not.
struct TeamKeysJson<'a> {
    ai: &'a Ai,
    team: &'a Team,
}

impl TeamKeysJson<'_> {
    fn value(&self, key: TeamKey) -> Value {
        match key.key_type() {
            TeamKeyType::Flag => Value::from(self.team.flag(key)),
            TeamKeyType::Number => Value::from(self.team.number(key)),
            TeamKeyType::Other => Value::from(self.ai.team_value(self.team, key)),
        }
    }
}

impl Serialize for TeamKeysJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(TeamKey::iter().map(|key| (key.name(), self.value(key))))
    }
}

/// One entry of `task_forces`.
#[derive(Serialize)]
struct TaskForceJson<'a> {
    id: &'a str,
    name: &'a str,
    group: i32,
    /// Each is `[count, ID]`.
    members: Vec<(i32, &'a str)>,
}

impl TaskForceJson<'_> {
    fn of(force: &TaskForce) -> TaskForceJson<'_> {
        TaskForceJson {
            id: &force.head.id,
            name: &force.head.name,
            group: force.group,
            members: force.members().map(|member| (member.count, &*member.id)).collect(),
        }
    }
}

/// One entry of `scripts`.
#[derive(Serialize)]
struct ScriptJson<'a> {
    id: &'a str,
    name: &'a str,
    /// Each is `[mission, argument]`.
    lines: Vec<[i32; 2]>,
}

impl ScriptJson<'_> {
    fn of(script: &Script) -> ScriptJson<'_> {
        ScriptJson {
            id: &script.head.id,
            name: &script.head.name,
            lines: script.lines.iter().map(|line| [line.mission, line.argument]).collect(),
        }
    }
}

/// One entry of `triggers`.
#[derive(Serialize)]
struct AiTriggerJson<'a> {
    id: &'a str,
    name: &'a str,
    team1: Option<&'a str>,
    team2: Option<&'a str>,
    condition: i32,
    object: Option<&'a str>,
    comparison: String,
    side: i32,
    /// `[start, minimum, maximum]`
    weights: [i32; 3],
    skirmish: bool,
    /// `[easy, normal, hard]`
    difficulties: [bool; 3],
    enabled: bool,
}

impl<'a> AiTriggerJson<'a> {
    fn of(ai: &'a Ai, trigger: &'a AiTrigger) -> AiTriggerJson<'a> {
        let [first_team, second_team] = trigger.teams;
        let Weights { start, minimum, maximum } = trigger.weights;
        AiTriggerJson {
            id: &trigger.head.id,
            name: &trigger.head.name,
            team1: first_team.map(|team| &*ai[team].head.id),
            team2: second_team.map(|team| &*ai[team].head.id),
            condition: trigger.condition,
            object: trigger.object.map(|object| &*ai.rules[object].id),
            comparison: trigger.comparator.to_string(),
            side: trigger.side,
            weights: [start, minimum, maximum],
            skirmish: trigger.in_skirmish,
            difficulties: Difficulty::ALL.map(|level| trigger.is_for(level)),
            enabled: trigger.is_enabled,
        }
    }
}
