//! A task force, a script, a team, a map trigger and its tag, from one form.

use std::sync::Arc;

use enum_map::EnumMap;

use super::create::{force_definition, team_definition};
use super::definition::AiDefinition;
use super::id_pattern::Company;
use super::map_trigger::USUAL_DELAY;
use super::naming::check_map_name;
use super::script::{ANY_QUARRY, line_text};
use super::{Editor, NewTrigger, Outcome, Refusal, Spot, StepEdit, UnitCount, refuse};
use crate::engine::{AiKind, Difficulty, Engine, Mission, TeamKey, action};
use crate::model::ai::Persistence;
use crate::model::ai::waypoint_letters;
use crate::model::game::LayerId;
use crate::model::scripting::StepList;

/// The argument of Unload with which the team goes on without its transports.
const RELEASE_TRANSPORTS: i32 = 2;
/// A script needs room for unloading and for its last order.
const LINES_AFTER_ROUTE: usize = 2;

/// The form for a new reinforcement, as far as it is filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct ReinforcementPlan {
    /// As it is typed. Every object is named after it.
    pub name: String,
    /// The ID of the country or the start position that gets the units.
    pub house: Option<String>,
    /// The units, apart from the transport.
    pub members: Vec<UnitCount>,
    /// The ID of the unit that carries them to the end of the route.
    pub transport: Option<Arc<str>>,
    /// Where they arrive, and then where they go.
    pub route: Vec<Spot>,
    /// The ID of the map trigger from whose firing the delay counts. `None` is the start.
    pub after: Option<Arc<str>>,
    /// In seconds.
    pub delay: i32,
    /// On which they come.
    pub difficulties: EnumMap<Difficulty, bool>,
}

impl ReinforcementPlan {
    /// An empty form.
    pub fn for_house(house: Option<String>) -> ReinforcementPlan {
        ReinforcementPlan {
            name: String::new(),
            house,
            members: Vec::new(),
            transport: None,
            route: Vec::new(),
            after: None,
            delay: USUAL_DELAY,
            difficulties: EnumMap::from_fn(|_| true),
        }
    }

    fn title(&self) -> &str {
        let name = self.name.trim();
        if name.is_empty() { "Reinforcement" } else { name }
    }

    /// What has to be settled before it can be made.
    pub fn check(&self, engine: &Engine) -> Result<(), Refusal> {
        check_map_name(engine, self.title())?;
        let kinds = self.members.len() + usize::from(self.transport.is_some());
        if self.house.is_none() {
            refuse!("Choose the house that gets the units.");
        } else if self.members.is_empty() {
            refuse!("Add a unit first.");
        } else if kinds > engine.limits.task_force_members {
            refuse!(
                "A team has at most {} kinds of unit, its transport included.",
                engine.limits.task_force_members
            );
        } else if self.members.iter().any(|member| Some(&member.unit) == self.transport.as_ref()) {
            refuse!("The transport is among the units too, and the game would crash on that.");
        } else if self.route.is_empty() {
            refuse!("Click the map where the units arrive, and then along their route.");
        } else if self.route.len() + LINES_AFTER_ROUTE > engine.limits.script_lines {
            refuse!("The route is too long for one script.");
        } else if !self.difficulties.values().any(|&is_chosen| is_chosen) {
            refuse!("Choose at least one difficulty.");
        }
        Ok(())
    }

    /// The player's units are set free at the end of the route, and others attack from there.
    fn script(&self, id: &str, name: &str, waypoints: &[i32], is_players: bool) -> AiDefinition {
        let stops = if waypoints.len() > 1 { &waypoints[1..] } else { waypoints };
        let mut lines: Vec<String> =
            stops.iter().map(|&stop| line_text(Mission::MOVE_TO_WAYPOINT, stop)).collect();
        if self.transport.is_some() {
            lines.push(line_text(Mission::UNLOAD, RELEASE_TRANSPORTS));
        }
        if !is_players {
            lines.push(line_text(Mission::ATTACK, ANY_QUARRY));
        }
        let mut script = AiDefinition::empty_section(AiKind::Script, id);
        script.set_name(name);
        for (slot, line) in lines.iter().enumerate() {
            script.set_slot(slot, line);
        }
        script
    }
}

impl Editor<'_> {
    /// Writes all the parts of a reinforcement into the open map, and selects its trigger.
    pub fn new_reinforcement(self, plan: &ReinforcementPlan) -> Outcome {
        let ai = self.analysis.ai();
        plan.check(ai.engine())?;
        let mut used = self.used_names_among(Company { layer: LayerId::Map, side: None });
        let name = used.unique_name(plan.title());
        let mut edit = self.begin(format!("New reinforcement {name}"));
        let map = edit.layer(LayerId::Map)?;
        let mut free = self.free_waypoints();
        let mut waypoints = Vec::new();
        for &spot in &plan.route {
            waypoints.push(edit.waypoint_at(spot, &mut free)?);
        }

        let mut members = plan.members.clone();
        members.extend(plan.transport.clone().map(|unit| UnitCount { count: 1, unit }));
        let team_id = used.new_id(AiKind::Team, &name);
        let force = force_definition(&used.new_id(AiKind::TaskForce, &name), &name, &members);
        let house = plan.house.as_deref().unwrap_or_default();
        let is_players = ai.player().is_some_and(|player| player.id.eq_ignore_ascii_case(house));
        let script =
            plan.script(&used.new_id(AiKind::Script, &name), &name, &waypoints, is_players);
        let mut team = team_definition(&team_id, &name, &force.id, &script.id);
        let arrival = waypoint_letters(waypoints[0]);
        team.set(TeamKey::House.name(), house);
        team.set(TeamKey::Waypoint.name(), &arrival);
        for definition in [&force, &script, &team] {
            edit.define(&map, definition);
        }

        let trigger = NewTrigger {
            name,
            owner: plan.house.clone(),
            is_disabled: plan.after.is_some(),
            difficulties: plan.difficulties,
            delay: plan.delay,
            persistence: Persistence::Once,
            actions: format!("1,{},1,{},0,0,0,0,{arrival}", action::REINFORCE_AT, team.id),
        };
        let id = edit.add_map_trigger(&mut used, &trigger)?.id;
        if let Some(earlier) = &plan.after {
            let earlier = self.map_trigger(earlier)?;
            let enabling = [
                StepEdit::Add(action::ENABLE_TRIGGER),
                StepEdit::Target { at: earlier.actions.len(), id },
            ];
            edit.edit_steps(earlier, StepList::Actions, &enabling)?;
        }
        edit.finish()
    }
}
