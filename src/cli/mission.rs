//! `mission`.

use serde_json::{Map, Value, json};

use super::{CommandError, Reply};
use crate::engine::Difficulty;
use crate::model::ai::{Ai, Ending, Firing, Step, Trigger, TriggerId};
use crate::model::wording::plural;
use crate::workspace::Workspace;

const NO_MAP: &str = "Name the map with --map. `rulestack maps` lists the game's maps.";

pub(super) fn mission(workspace: &Workspace, reply: &mut Reply) -> Result<(), CommandError> {
    let ai = workspace.analysis().ai();
    ai.game.map().ok_or(NO_MAP)?;
    let triggers = ai.triggers_for_any_difficulty();
    reply.give(
        || json!({ "triggers": triggers.iter().map(|&id| as_json(ai, id)).collect::<Value>() }),
        || for_people(ai, &triggers),
    );
    Ok(())
}

fn steps_json(ai: &Ai, trigger: &Trigger, steps: &[Step]) -> Value {
    let step_json = |step: &Step| json!({ "number": step.number, "name": step.name(), "text": ai.step_clause(trigger, step) });
    steps.iter().map(step_json).collect()
}

fn as_json(ai: &Ai, id: TriggerId) -> Value {
    let logic = ai.logic();
    let trigger = &logic[id];
    let mut can_fire = Map::new();
    for level in Difficulty::ALL {
        can_fire.insert(level.to_string().to_lowercase(), logic.can_fire(id, level).into());
    }
    json!({
        "id": &*trigger.id,
        "name": &*trigger.name,
        "owner": trigger.owner.written(),
        "sentence": ai.map_trigger_sentence(trigger),
        "can_fire": can_fire,
        "events": steps_json(ai, trigger, &trigger.events),
        "actions": steps_json(ai, trigger, &trigger.actions),
    })
}

fn for_people(ai: &Ai, triggers: &[TriggerId]) -> String {
    let logic = ai.logic();
    let mut lines = Vec::new();
    for &id in triggers {
        let trigger = &logic[id];
        lines.push(format!("{}  {}", trigger.id, trigger.name));
        lines.push(format!("    {}.", ai.map_trigger_sentence(trigger)));
        if let Some(blocker) = logic.blocker(id) {
            lines.push(format!("    It never fires: {}.", ai.blocker_text(trigger, blocker)));
            continue;
        }
        for level in Difficulty::ALL.into_iter().filter(|&level| trigger.is_on[level]) {
            if let Firing::Never(blocker) = logic.firing(id, level) {
                lines.push(format!(
                    "    On {level} it never fires: {}.",
                    ai.blocker_text(trigger, blocker)
                ));
            }
        }
    }
    let dead = triggers.iter().filter(|&&id| logic.blocker(id).is_some()).count();
    lines.push(format!(
        "{}, of which {dead} can never fire.",
        plural(triggers.len(), "map trigger")
    ));
    for ending in [Ending::Victory, Ending::Defeat] {
        let ways = logic.iter().filter(|(_, trigger)| {
            trigger.actions.iter().any(|step| ai.ending_of(step) == Some(ending))
        });
        let mut names: Vec<String> = ways.map(|(_, trigger)| trigger.name.to_string()).collect();
        for team in ai.teams.all().iter().filter(|team| ai.team_ends_in(team, ending)) {
            names.push(format!("the script of the team {}", team.head.name));
        }
        if !names.is_empty() {
            lines.push(format!("{ending}: {}", names.join("; ")));
        }
    }
    lines.join("\n")
}
