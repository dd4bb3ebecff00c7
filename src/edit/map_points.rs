//! A map's waypoints, and the names of variables.

use std::ops::RangeInclusive;

use super::naming::check_map_name;
use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::format::ini::{trim, value};
use crate::model::ai::{MapCell, START_POSITIONS, Variable};
use crate::model::analysis::Target;
use crate::model::game::{LayerId, Mode};
use crate::model::scripting::{VARIABLE_NAMES, WAYPOINTS};
use crate::model::terrain::MapShape;
use crate::model::wording::some_of;

/// The engine has uses of its own for these, such as the opening view.
const RESERVED: RangeInclusive<i32> = 98..=100;

/// A place that the user has picked on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// The waypoint of this number.
    Waypoint(i32),
    /// A cell that needs a new waypoint.
    Cell(MapCell),
}

/// Hands out the waypoints that the map neither places nor uses.
pub(super) struct FreeWaypoints {
    /// The lowest last.
    numbers: Vec<i32>,
    placed: Vec<(MapCell, i32)>,
}

impl Editor<'_> {
    pub(super) fn free_waypoints(self) -> FreeWaypoints {
        let ai = self.analysis.ai();
        let used = ai.waypoint_uses();
        let is_mission = ai.game.map_layer().is_some_and(|map| map.facts().mode == Mode::Campaign);
        let first = if is_mission { 0 } else { START_POSITIONS.into() };
        let mut numbers: Vec<i32> = (first..=ai.engine().limits.last_waypoint).rev().collect();
        numbers.retain(|&number| {
            !RESERVED.contains(&number)
                && ai.logic().waypoint(number).is_none()
                && used.iter().all(|used| used.waypoint != number)
        });
        FreeWaypoints { numbers, placed: Vec::new() }
    }

    /// Puts a waypoint on a cell, whether or not the map has it yet.
    pub fn place_waypoint(self, number: i32, cell: MapCell) -> Outcome {
        let mut edit = self.begin(format!("Put waypoint {number} at {cell}"));
        edit.place_waypoint(number, cell)?;
        edit.finish()
    }

    /// Puts the first free waypoint on a cell, and selects it.
    pub fn add_waypoint(self, cell: MapCell) -> Outcome {
        let mut edit = self.begin(format!("Add a waypoint at {cell}"));
        let number = edit.waypoint_at(Spot::Cell(cell), &mut self.free_waypoints())?;
        edit.select = Some(Target::Waypoint(number));
        edit.finish()
    }

    /// An edit that needs a waypoint, with the making of that waypoint in the same step.
    pub fn at_spot(self, spot: Spot, make: impl FnOnce(Editor<'_>, i32) -> Outcome) -> Outcome {
        if let Spot::Waypoint(number) = spot {
            return make(self, number);
        }
        let mut edit = self.begin("Use a new waypoint");
        let number = edit.waypoint_at(spot, &mut self.free_waypoints())?;
        self.and_then(edit.finish()?, |editor| make(editor, number))
    }

    /// Takes a waypoint off the map. What uses it needs consent.
    pub fn remove_waypoint(self, number: i32) -> Outcome {
        let ai = self.analysis.ai();
        let Some(placed) = ai.logic().waypoint(number) else {
            refuse!("The map has no waypoint {number}.")
        };
        let mut edit = self.begin(format!("Delete waypoint {number}"));
        edit.erase(&edit.layer(placed.loc.layer)?, WAYPOINTS, &number.to_string());
        let users: Vec<String> = ai
            .waypoint_uses()
            .into_iter()
            .filter(|used| used.waypoint == number)
            .map(|used| used.user)
            .collect();
        if !users.is_empty() {
            edit.caveats.push(format!(
                "These then name a waypoint that the map lacks: {}.",
                some_of(users)
            ));
        }
        if ai.start_position_at(number).is_some() {
            edit.caveats.push(format!("The map loses start position {}.", number + 1));
        }
        edit.finish()
    }

    /// Names a variable, and says whether a local one starts set.
    pub fn declare_variable(self, variable: Variable, name: &str, starts_set: bool) -> Outcome {
        let limits = &self.analysis.engine().limits;
        let name = trim(name);
        check_map_name(self.analysis.engine(), name)?;
        if name.len() > limits.variable_name_length {
            refuse!(
                "A variable's name holds {} bytes; a longer one damages the game's memory.",
                limits.variable_name_length
            );
        }
        if !(0..limits.variables).contains(&variable.number()) {
            refuse!("There is no {variable}: their numbers end at {}.", limits.variables - 1);
        }
        let mut edit = self.begin(format!("Name {variable} {name}"));
        let layer = edit.layer(variable.home())?;
        let key = variable.number().to_string();
        let old = layer.document.value(VARIABLE_NAMES, &key).unwrap_or_default();
        let mut fields: Vec<&str> = vec![name];
        match variable {
            Variable::Local(_) => fields.push(if starts_set { "1" } else { "0" }),
            Variable::Global(_) => fields.extend(value::items(old).skip(1)),
        }
        edit.draft(&layer).set(VARIABLE_NAMES, &key, &fields.join(","));
        edit.finish()
    }
}

impl Edit<'_> {
    fn place_waypoint(&mut self, number: i32, cell: MapCell) -> Result<(), Refusal> {
        let map = self.layer(LayerId::Map)?;
        let last = map.engine.limits.last_waypoint;
        if !(0..=last).contains(&number) {
            refuse!("Waypoints have the numbers 0 to {last}.");
        }
        if MapShape::of(&map.document).is_ok_and(|shape| !shape.has(cell)) {
            refuse!("The cell {cell} is not on the map.");
        }
        self.draft(&map).set(WAYPOINTS, &number.to_string(), &cell.number().to_string());
        Ok(())
    }

    /// The number of the waypoint at a spot, which is placed if need be.
    pub(super) fn waypoint_at(
        &mut self,
        spot: Spot,
        free: &mut FreeWaypoints,
    ) -> Result<i32, Refusal> {
        let cell = match spot {
            Spot::Waypoint(number) => return Ok(number),
            Spot::Cell(cell) => cell,
        };
        if let Some(&(_, number)) = free.placed.iter().find(|(placed, _)| *placed == cell) {
            return Ok(number);
        }
        let Some(number) = free.numbers.pop() else {
            refuse!("The map has no free waypoint left. Pick one that it has, or delete one.");
        };
        free.placed.push((cell, number));
        self.place_waypoint(number, cell)?;
        Ok(number)
    }
}
