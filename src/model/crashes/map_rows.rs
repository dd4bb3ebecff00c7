//! The crashes in a map's own rows.

use super::FoundCrash;
use crate::engine::crashes::{Crash, MapFault};
use crate::engine::{Kind, Parameter};
use crate::format::ini::{Document, Entry, Section, value};
use crate::model::ai::start_position;
use crate::model::analysis::Analysis;
use crate::model::game::Mode;
use crate::model::scripting::{
    ParameterKind, Step, StepList, actions_of, countries_in_play, read_action_rows,
};

/// Each line of the open map that has a fault.
pub(super) fn find(analysis: &Analysis, fault: MapFault, crash: &'static Crash) -> Vec<FoundCrash> {
    let Some(map) = analysis.rules().played_map() else { return Vec::new() };
    let mut found = Vec::new();
    for entry in faulty_lines(analysis, &map.document, fault) {
        let section = map.document.section_at(entry.line).map_or("", |section| section.name());
        let line = format!("[{section}] {}", entry.key);
        found.push(FoundCrash {
            crash,
            cause: format!("{line} {}.", crash.fault),
            section: line.into(),
            object: None,
            key: None,
            loc: Some(map.loc(entry.line)),
        });
    }
    found
}

fn faulty_lines<'a>(analysis: &Analysis, map: &'a Document, fault: MapFault) -> Vec<Entry<'a>> {
    let basic = |keys: &[&str], is_faulty: &dyn Fn(i32) -> bool| {
        let lines = keys.iter().filter_map(|key| map.get("Basic", key));
        lines.filter(|line| value::integer(line.value).is_some_and(is_faulty)).collect()
    };
    let actions = |is_faulty: &dyn Fn(Entry<'_>) -> bool| {
        read_action_rows(map).filter(|&row| is_faulty(row)).collect()
    };
    let last_waypoint = analysis.engine().limits.last_waypoint;
    match fault {
        MapFault::PlayerNotInMission => absent_player(analysis, map).into_iter().collect(),
        MapFault::BaseNodeMissing => {
            let houses =
                map.sections().filter(|section| has_base_plan(analysis, map, section.name()));
            houses.filter_map(node_count_too_high).collect()
        }
        MapFault::TooManyDropships => basic(&["StartingDropships"], &|count| count > 3),
        MapFault::HomeCellOutOfRange => {
            basic(&["HomeCell"], &|cell| !(0..=last_waypoint).contains(&cell))
        }
        MapFault::ActionCountTooHigh => actions(&|row| fields_of_last_action(row) == Some(0)),
        MapFault::ActionCutShort => {
            actions(&|row| matches!(fields_of_last_action(row), Some(1..7)))
        }
        MapFault::ActionPositionOutOfRange => {
            actions(&|row| actions_of(row).iter().any(|action| is_past_its_list(analysis, action)))
        }
        MapFault::MeteorShowerSize => actions(&|row| {
            actions_of(row).iter().any(|action| {
                meaning(analysis, action) == Some(Parameter::Shower)
                    && !(0..=3).contains(&value::decimal(action.parameter))
            })
        }),
    }
}

/// A mission puts the first countries in play, one for each row of its `[Houses]`.
fn absent_player<'a>(analysis: &Analysis, map: &'a Document) -> Option<Entry<'a>> {
    if analysis.scenario.mode != Mode::Campaign {
        return None;
    }
    let line = map.get("Basic", "Player")?;
    let country = analysis.rules().country(line.value);
    let is_in_play = country.is_some_and(|country| country.position < countries_in_play(map));
    if is_in_play { None } else { Some(line) }
}

/// Whether the game reads base nodes from a section.
fn has_base_plan(analysis: &Analysis, map: &Document, section: &str) -> bool {
    match analysis.scenario.mode {
        Mode::Campaign => {
            let country = analysis.rules().find(Kind::Country, section);
            country.is_some_and(|country| {
                &*country.id == section && country.position < countries_in_play(map)
            })
        }
        Mode::Skirmish => {
            start_position(section).is_some()
                && map.value("Basic", "UseMPAIBaseNodes").and_then(value::boolean) == Some(true)
        }
    }
}

/// The `NodeCount` line, if one of its nodes is not `type,x,y`.
fn node_count_too_high(house: Section<'_>) -> Option<Entry<'_>> {
    let line = house.get("NodeCount")?;
    for number in 0..value::integer(line.value)? {
        let node = house.value(&format!("{number:03}"));
        if node.is_none_or(|node| value::items(node).count() < 3) {
            return Some(line);
        }
    }
    None
}

/// How many fields a row has for the last action that it counts, if it counts any.
fn fields_of_last_action(row: Entry<'_>) -> Option<usize> {
    let mut fields = value::items(row.value);
    let earlier_actions = usize::try_from(value::decimal(fields.next()?)).ok()?.checked_sub(1)?;
    Some(fields.count().saturating_sub(earlier_actions.saturating_mul(StepList::Actions.width())))
}

/// What an action's number stands for.
fn meaning(analysis: &Analysis, action: &Step<'_>) -> Option<Parameter> {
    if action.kind != ParameterKind::Number {
        return None;
    }
    Some(analysis.engine().map_action(action.number)?.parameter)
}

/// The engine checks the positions of the other kinds.
fn is_past_its_list(analysis: &Analysis, action: &Step<'_>) -> bool {
    let list = meaning(analysis, action).and_then(Parameter::rules_list);
    let Some(kind @ (Kind::SuperWeapon | Kind::VoxelAnim | Kind::ParticleSystem)) = list else {
        return false;
    };
    let position = usize::try_from(value::decimal(action.parameter));
    !position.is_ok_and(|position| analysis.rules().at(kind, position).is_some())
}
