//! What the fields of a map trigger can be set to, and where on the map it is at home.

use crate::engine::{Kind, Parameter, keys};
use crate::insight::choices::start_houses;
use crate::model::ai::{Ai, House, MapCell, Presence, Trigger};
use crate::model::rules::Object;

/// The houses that can own a trigger or a team in the open map.
pub fn houses_in_play(ai: &Ai) -> Vec<House> {
    let countries =
        ai.rules.of_kind(Kind::Country).map(|country| House::Country(country.id.clone()));
    countries.chain(start_houses()).filter(|house| ai.presence(house) != Presence::Absent).collect()
}

/// The units that carry others.
pub fn transports(ai: &Ai) -> impl Iterator<Item = &Object> {
    let carriers = ai.rules.of_kinds(&[Kind::Vehicle, Kind::Aircraft]);
    carriers.filter(|unit| unit.int(keys::techno::PASSENGERS) > 0)
}

/// The numbers that a parameter can be picked from. A free number has none.
pub fn parameter_choices(ai: &Ai, meaning: Parameter) -> Vec<i32> {
    let first = |count: usize| (0..count as i32).collect();
    if let Some(words) = meaning.choices() {
        return first(words.len());
    }
    if meaning.is_waypoint() {
        return ai.logic().waypoints.iter().map(|waypoint| waypoint.number).collect();
    }
    let mut numbers = match (meaning.argument(), meaning.rules_list()) {
        (Some(argument), _) => ai.argument_choices(argument),
        (None, Some(kind)) => first(ai.rules.of_kind(kind).len()),
        (None, None) => Vec::new(),
    };
    if meaning.rules_list() == Some(Kind::Country) {
        numbers.retain(|&number| ai.presence(&ai.house_at(number)) != Presence::Absent);
    }
    if meaning == Parameter::HouseOrAny {
        numbers.insert(0, -1);
    }
    numbers
}

/// The cells of whatever holds a trigger's tags, and of the waypoints that it names.
pub fn cells_of(ai: &Ai, trigger: &Trigger) -> Vec<MapCell> {
    let logic = ai.logic();
    let mut cells = Vec::new();
    for tag in logic.tags_of(trigger) {
        cells.extend(&tag.cells);
        cells.extend(tag.objects.iter().map(|&position| logic.objects[position].cell));
    }
    let waypoints = trigger.all_steps().filter_map(|step| logic.waypoint(step.waypoint()?));
    cells.extend(waypoints.map(|waypoint| waypoint.cell));
    cells
}
