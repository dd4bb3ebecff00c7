//! Variables and waypoints, and what uses each.

use super::{Slot, Step, TriggerId};
use crate::engine::{Argument, Parameter, TeamKey};
use crate::format::ini::{Entry, value};
use crate::model::ai::{Ai, Id, MapCell, Script, ScriptLine, Team};
use crate::model::game::{LayerId, Loc};
use crate::model::scripting::VARIABLE_NAMES;

/// A switch that triggers and scripts share, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variable {
    /// The map's own.
    Local(i32),
    /// Kept from one mission to the next.
    Global(i32),
}

impl Variable {
    /// The one that an event reads, or an action writes.
    pub fn of_step(step: &Step) -> Option<Variable> {
        match step.meaning(Slot::Parameter) {
            Parameter::Local => Some(Variable::Local(step.parameter)),
            Parameter::Global => Some(Variable::Global(step.parameter)),
            _ => None,
        }
    }

    /// The one that a script's line writes.
    pub fn of_line(ai: &Ai, line: &ScriptLine) -> Option<Variable> {
        match line.argument_kind(ai.engine())? {
            Argument::Local => Some(Variable::Local(line.argument)),
            Argument::Global => Some(Variable::Global(line.argument)),
            _ => None,
        }
    }

    /// Within its own list.
    pub fn number(self) -> i32 {
        match self {
            Variable::Local(number) | Variable::Global(number) => number,
        }
    }

    /// The only file that can name it.
    pub fn home(self) -> LayerId {
        match self {
            Variable::Local(_) => LayerId::Map,
            Variable::Global(_) => LayerId::Rules,
        }
    }
}

impl std::fmt::Display for Variable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Variable::Local(number) => write!(f, "local {number}"),
            Variable::Global(number) => write!(f, "global {number}"),
        }
    }
}

/// A place on a team's way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// Unless a script names the cell itself.
    pub waypoint: Option<i32>,
    /// `None` for a waypoint that the map lacks.
    pub cell: Option<MapCell>,
}

/// A line that names a waypoint.
#[derive(Clone, Debug)]
pub struct WaypointUse {
    /// The waypoint's number.
    pub waypoint: i32,
    /// The line.
    pub loc: Loc,
    /// What it belongs to, in words.
    pub user: String,
}

impl Ai {
    /// The row that names a variable.
    pub fn variable_row(&self, variable: Variable) -> Option<Entry<'_>> {
        let file = match variable {
            Variable::Local(_) => self.rules.played_map()?,
            Variable::Global(_) => self.game.layer(variable.home())?,
        };
        file.document.get(VARIABLE_NAMES, &variable.number().to_string())
    }

    /// The name that a file gives it.
    pub fn variable_name(&self, variable: Variable) -> Option<&str> {
        value::items(self.variable_row(variable)?.value).next()
    }

    /// Its name, or else "local 3".
    pub fn variable_label(&self, variable: Variable) -> String {
        self.variable_name(variable).map_or_else(|| variable.to_string(), String::from)
    }

    /// Whether the map declares it as set from the start.
    pub fn starts_set(&self, variable: Variable) -> bool {
        let start = self.variable_row(variable).and_then(|row| value::items(row.value).nth(1));
        matches!(variable, Variable::Local(_))
            && start.is_some_and(|start| value::decimal(start) != 0)
    }

    /// The teams that the open map defines, changes or names.
    pub fn teams_of_map(&self) -> Vec<Id<Team>> {
        let mut teams: Vec<Id<Team>> =
            self.logic().actions().filter_map(|(_, step)| step.team).collect();
        for (id, team) in self.teams.iter() {
            if team.head.is_read_in_map() {
                teams.push(id);
            }
        }
        teams.sort_by_key(|team| team.position());
        teams.dedup();
        teams
    }

    /// Their scripts, and any other that the map defines.
    pub fn scripts_of_map(&self) -> Vec<Id<Script>> {
        let mut scripts: Vec<Id<Script>> =
            self.teams_of_map().into_iter().filter_map(|team| self[team].script).collect();
        for (id, script) in self.scripts.iter() {
            if script.head.is_read_in_map() {
                scripts.push(id);
            }
        }
        scripts.sort_by_key(|script| script.position());
        scripts.dedup();
        scripts
    }

    /// The triggers with an event or an action that reads or writes a variable.
    pub fn steps_on(&self, variable: Variable) -> impl Iterator<Item = (TriggerId, &Step)> {
        let steps = self
            .logic()
            .iter()
            .flat_map(|(id, trigger)| trigger.all_steps().map(move |step| (id, step)));
        steps.filter(move |(_, step)| Variable::of_step(step) == Some(variable))
    }

    /// A waypoint as a place on a way.
    pub fn stop_at(&self, waypoint: i32) -> Stop {
        Stop {
            waypoint: Some(waypoint),
            cell: self.logic().waypoint(waypoint).map(|placed| placed.cell),
        }
    }

    /// Where a script sends its team, in order.
    pub fn route(&self, script: &Script) -> Vec<Stop> {
        let mut stops = Vec::new();
        for line in &script.lines {
            match line.argument_kind(self.engine()) {
                Some(Argument::Waypoint) => stops.push(self.stop_at(line.argument)),
                Some(Argument::Cell) => {
                    stops.push(Stop { waypoint: None, cell: Some(self.split_cell(line.argument)) });
                }
                _ => {}
            }
        }
        stops
    }

    /// Where a team comes in: at its actions' waypoints, or else at its own.
    pub fn starts_of(&self, team: Id<Team>) -> Vec<Stop> {
        let mut waypoints = Vec::new();
        for (_, step) in self.logic().actions().filter(|(_, step)| step.raised_team() == Some(team))
        {
            waypoints.extend(step.waypoint().or(self[team].waypoint));
        }
        if waypoints.is_empty() {
            waypoints.extend(self[team].waypoint);
        }
        waypoints.sort_unstable();
        waypoints.dedup();
        waypoints.into_iter().map(|waypoint| self.stop_at(waypoint)).collect()
    }

    /// Every use of a waypoint by the open map's triggers, teams and scripts, and by the map itself.
    pub fn waypoint_uses(&self) -> Vec<WaypointUse> {
        let mut uses = Vec::new();
        for trigger in &self.logic().triggers {
            for step in trigger.all_steps() {
                if let Some(waypoint) = step.waypoint() {
                    let user = format!("Map trigger {}: {}", trigger.name, step.name());
                    uses.push(WaypointUse { waypoint, loc: step.loc, user });
                }
            }
        }
        for team in self.teams_of_map().into_iter().map(|team| &self[team]) {
            if let (Some(waypoint), Some(loc)) = (team.waypoint, team.loc_of(TeamKey::Waypoint)) {
                uses.push(WaypointUse { waypoint, loc, user: format!("Team {}", team.head.name) });
            }
        }
        for script in self.scripts_of_map().into_iter().map(|script| &self[script]) {
            for (number, line) in (1..).zip(&script.lines) {
                if line.argument_kind(self.engine()) == Some(Argument::Waypoint) {
                    let user = format!("Script {}, line {number}", script.head.name);
                    uses.push(WaypointUse { waypoint: line.argument, loc: line.loc, user });
                }
            }
        }
        if let Some(map) = self.rules.played_map() {
            for line in ["HomeCell", "AltHomeCell"]
                .into_iter()
                .filter_map(|key| map.document.get("Basic", key))
            {
                let user = format!("The opening view ({})", line.key);
                uses.push(WaypointUse {
                    waypoint: value::decimal(line.value),
                    loc: map.loc(line.line),
                    user,
                });
            }
        }
        uses
    }
}
