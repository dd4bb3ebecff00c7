//! One side's AI for another: which types could stand in, and what comes of the copy.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::eligibility::fill_obstacles;
use super::findings::hits_aircraft;
use super::{Obstacle, Player, Reason};
use crate::edit::{
    Editor, Outcome, Replacement, SidePlan, side_called, triggers_of_side, types_named_by,
};
use crate::engine::{Condition, Difficulty, Kind, keys};
use crate::model::ai::{Ai, AiTrigger, Id, Team};
use crate::model::rules::{Object, Rules};
use crate::model::wording::plural;

/// The preview names this many causes of teams that are not built.
const MOST_CAUSES: usize = 4;

/// What a type is for, the weightiest trait first.
fn role(rules: &Rules, object: &Object) -> Vec<bool> {
    let is_armed = rules
        .follow(object, keys::techno::PRIMARY)
        .is_some_and(|weapon| weapon.int(keys::weapon::DAMAGE) >= 0);
    let mut traits = Vec::new();
    if object.kind == Kind::Building {
        let factory = object.word(keys::building::FACTORY);
        traits.extend(
            ["BuildingType", "InfantryType", "UnitType", "AircraftType"]
                .map(|word| factory == word),
        );
        traits.extend(
            [
                keys::building::REFINERY,
                keys::building::RADAR,
                keys::building::UNIT_REPAIR,
                keys::building::WALL,
                keys::building::IS_BASE_DEFENSE,
            ]
            .map(|key| object.flag(key)),
        );
        traits.extend([
            object.int(keys::building::POWER) > 0,
            object.text(keys::building::POWERS_UP_BUILDING).is_empty(),
        ]);
    } else {
        let deploys_into = rules.follow(object, keys::techno::DEPLOYS_INTO);
        traits.extend([
            object.kind == Kind::Vehicle && object.flag(keys::vehicle::HARVESTER),
            object.kind == Kind::Infantry && object.flag(keys::infantry::ENGINEER),
            deploys_into.is_some_and(|building| building.flag(keys::building::CONSTRUCTION_YARD)),
            object.int(keys::techno::PASSENGERS) > 0,
        ]);
        traits.extend(Kind::UNITS.map(|kind| object.kind == kind));
    }
    traits.extend([
        is_armed,
        object.int(keys::techno::BUILD_LIMIT) == 1,
        hits_aircraft(rules, object),
    ]);
    traits
}

/// The candidate that shares the weightiest traits with a type, and among those the nearest in cost.
fn stand_in<'a>(
    rules: &Rules,
    old: &Object,
    candidates: &[(&'a Object, Vec<bool>)],
) -> Option<&'a Object> {
    let wanted = role(rules, old);
    let cost = |object: &Object| i64::from(object.int(keys::techno::COST));
    let fitting = candidates
        .iter()
        .filter(|(new, _)| (new.kind == Kind::Building) == (old.kind == Kind::Building));
    let best = fitting.min_by_key(|(new, traits)| {
        let differences: Vec<bool> = traits.iter().zip(&wanted).map(|(a, b)| a != b).collect();
        (differences, (cost(new) - cost(old)).abs())
    });
    best.map(|(new, _)| *new)
}

/// A row for each type that a side's AI names. One that the old side may own and the new may not
/// gets a stand-in, and the others stand for themselves.
pub fn suggested_replacements(ai: &Ai, from: &Object, to: &Object) -> Vec<Replacement> {
    let rules = &*ai.rules;
    let player_of =
        |side| Some(Player::new(ai, rules.countries_of(side).next()?, Difficulty::Hard));
    let (Some(old_owner), Some(new_owner)) = (player_of(from), player_of(to)) else {
        return Vec::new();
    };
    let is_yard = |object: &Object| {
        object.kind == Kind::Building && object.flag(keys::building::CONSTRUCTION_YARD)
    };
    let obtainable = rules.of_kinds(&Kind::TECHNOS).filter(|object| {
        new_owner.can_build(object) || (is_yard(object) && new_owner.may_own(object))
    });
    let candidates: Vec<_> = obtainable.map(|object| (object, role(rules, object))).collect();

    let mut rows = Vec::new();
    for old in types_named_by(ai, &triggers_of_side(ai, from)) {
        let is_lost = old_owner.may_own(old) && !new_owner.may_own(old);
        let new = if is_lost { stand_in(rules, old, &candidates).unwrap_or(old) } else { old };
        rows.push(Replacement { old: old.id.clone(), new: new.id.clone() });
    }
    rows
}

/// What keeps an AI trigger from bringing a team in an ordinary match, without any capture.
fn hindrance(player: &Player<'_>, id: Id<AiTrigger>, team: Id<Team>) -> Option<String> {
    let ai = player.ai;
    let trigger = &ai[id];
    let mut obstacles = fill_obstacles(ai, team);
    obstacles.extend(player.judge_trigger(id).reasons.iter().map(|reason| reason.obstacle));
    obstacles
        .retain(|obstacle| !matches!(obstacle, Obstacle::Condition | Obstacle::WeightMustRise));
    match obstacles.first() {
        Some(&Obstacle::CapturedFactory { unit, .. }) => {
            Some(format!("{} has no factory for {}", player.country.id, ai.rules[unit].id))
        }
        Some(&obstacle) => Some(Reason { obstacle, trigger: Some(id) }.message(player)),
        None => {
            let counted = &ai.rules[trigger.counted_type()?];
            let waits_for_it = trigger.known_condition() == Some(Condition::SelfOwns)
                && !trigger.comparator.holds(0);
            if waits_for_it && !player.may_own(counted) {
                Some(format!("it waits until it owns {}, which it cannot build", counted.id))
            } else {
                None
            }
        }
    }
}

/// `None` if some AI trigger brings the team on some difficulty.
fn why_not_built(players: &[Player<'_>], team: Id<Team>) -> Option<String> {
    let mut first_cause = None;
    for player in players {
        for trigger in player
            .ai
            .users::<AiTrigger>(team)
            .filter(|&trigger| player.is_meant_by(&player.ai[trigger]))
        {
            let cause = hindrance(player, trigger, team)?;
            first_cause.get_or_insert(cause);
        }
    }
    first_cause.or_else(|| Some("no AI trigger sends it in this scenario".into()))
}

/// Sentences on how many of the teams that `after` has gained are built, and why the others are not.
fn outlook_of_copy(before: &Ai, after: &Ai, side: &str) -> Vec<String> {
    let side = side_called(&after.rules, side).ok();
    let Some(country) = side.and_then(|side| after.rules.countries_of(side).next()) else {
        return Vec::new();
    };
    let house = Player::new(after, country, Difficulty::Hard);
    let players = Difficulty::ALL.map(|level| house.at(level));

    let mut total = 0;
    let mut by_cause = BTreeMap::<String, usize>::new();
    for (id, _) in after.teams.iter().filter(|(_, team)| before.teams.find(&team.head.id).is_none())
    {
        total += 1;
        if let Some(cause) = why_not_built(&players, id) {
            *by_cause.entry(cause).or_default() += 1;
        }
    }

    let built = total - by_cause.values().sum::<usize>();
    let mut notes = vec![format!(
        "{} will build {built} of the {} in a {}.",
        country.id,
        plural(total, "new team"),
        after.scenario
    )];
    let mut causes = Vec::from_iter(by_cause);
    causes.sort_by_key(|&(_, count)| Reverse(count));
    let rest: usize = causes.iter().skip(MOST_CAUSES).map(|(_, count)| count).sum();
    for (cause, count) in causes.iter().take(MOST_CAUSES) {
        notes.push(format!("{} not built: {cause}.", plural(*count, "team")));
    }
    if rest > 0 {
        notes.push(format!(
            "{} not built for other reasons, which Teams gives.",
            plural(rest, "team")
        ));
    }
    notes
}

/// [`Editor::copy_side`], with notes on what the new side will make of its teams.
pub fn copy_side(editor: Editor<'_>, plan: &SidePlan) -> Outcome {
    let mut change = editor.copy_side(plan)?;
    let outlook = outlook_of_copy(editor.analysis.ai(), change.after.ai(), &plan.to);
    change.notes.splice(0..0, outlook);
    Ok(change)
}
