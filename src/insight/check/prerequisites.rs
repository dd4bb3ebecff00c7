//! Prerequisites that keep every owner's player from building a type.

use rustc_hash::FxHashSet;

use super::declaration::checks;
use super::report::Report;
use crate::engine::{Kind, keys};
use crate::insight::preview::houses;
use crate::insight::tech::{Blocker, Reach};
use crate::model::rules::{Object, ObjectId};

checks! {
    UNBUILDABLE {
        code: "unbuildable-prerequisite",
        severity: Warning,
        title: "A prerequisite that no owner can build",
        explanation: "A player gets the type only by capturing that building, or on a map that \
            gives it. The computer ignores prerequisites.",
    }
    CIRCLE {
        code: "prerequisite-circle",
        severity: Warning,
        title: "Prerequisites that go in a circle",
        explanation: "Each of the buildings needs the next, so a player can build none of them, \
            nor anything that needs one.",
    }
}

/// No circle in a mod is longer, and the search stays linear.
const MOST_VISITS: usize = 200;

pub(super) fn run(report: &mut Report<'_>) {
    let analysis = report.analysis;
    let rules = analysis.rules();
    let mut types = report.objects();
    types.retain(|object| {
        Kind::TECHNOS.contains(&object.kind) && has_own_prerequisite(report, object)
    });
    if report.lacks_rules || types.is_empty() {
        return;
    }
    let countries = houses(&analysis.game, rules, analysis.scenario.mode);
    let mut reaches: Vec<Reach<'_>> = countries
        .iter()
        .take(rules.engine().limits.owners)
        .map(|country| Reach::of(analysis, country))
        .collect();
    reaches.retain(Reach::has_yard);
    let mut in_circles = FxHashSet::default();
    for object in types {
        let mut owners = reaches.iter().filter(|reach| reach.may_own(object));
        if owners.clone().all(|reach| {
            matches!(reach.blocker(object), Some(Blocker::Prerequisite(_)))
                && !reach.can_get(object.handle)
        }) && let Some(reach) = owners.next()
            && !in_circles.contains(&object.handle)
        {
            in_circles.extend(check_blocked(report, reach, object));
        }
    }
}

/// A map or an option is asked only about the prerequisites that it writes itself.
fn has_own_prerequisite(report: &Report<'_>, object: &Object) -> bool {
    let line = object.loc_of(keys::techno::PREREQUISITE);
    line.is_some_and(|line| report.looks_at(line.layer))
}

/// The buildings that a type waits for, and that wait for a prerequisite themselves.
fn waiting_needs(reach: &Reach<'_>, object: ObjectId) -> Vec<ObjectId> {
    let needed = reach
        .unmet(object)
        .filter(|need| need.name.is_some())
        .flat_map(|need| need.met_by.iter().copied());
    needed
        .filter(|&building| {
            matches!(reach.blocker(&reach.rules[building]), Some(Blocker::Prerequisite(_)))
        })
        .collect()
}

/// The way from a building back to itself, if there is one.
fn circle_from(reach: &Reach<'_>, start: ObjectId) -> Option<Vec<ObjectId>> {
    let mut seen = FxHashSet::default();
    let mut paths = vec![vec![start]];
    while let Some(path) = paths.pop()
        && seen.len() < MOST_VISITS
    {
        for next in waiting_needs(reach, *path.last()?) {
            if next == start {
                return Some(path);
            }
            if seen.insert(next) {
                paths.push([&path[..], &[next]].concat());
            }
        }
    }
    None
}

/// Tells only of causes, not of all that waits behind them. Returns a circle that it has told of.
fn check_blocked(report: &mut Report<'_>, reach: &Reach<'_>, object: &Object) -> Vec<ObjectId> {
    let rules = reach.rules;
    let Some(line) = object.loc_of(keys::techno::PREREQUISITE) else { return Vec::new() };
    if object.kind == Kind::Building
        && let Some(circle) = circle_from(reach, object.handle)
    {
        let others: Vec<&str> =
            circle[1..].iter().chain([&object.handle]).map(|&next| &*rules[next].id).collect();
        let message = format!(
            "{} needs {}, so a player can never build it.",
            object.id,
            others.join(", which needs ")
        );
        report.at(&CIRCLE, line, message);
        return circle;
    }
    for need in reach.unmet(object.handle) {
        let Some(name) = &need.name else { continue };
        let blockers: Vec<Blocker> =
            need.met_by.iter().filter_map(|&building| reach.blocker(&rules[building])).collect();
        if blockers.iter().any(|blocker| matches!(blocker, Blocker::Prerequisite(_))) {
            continue;
        }
        let cause = match &blockers[..] {
            [] => "[General] lists no building for it".into(),
            [only] => only.to_string(),
            _ => "it can build none of that group".into(),
        };
        let message = format!(
            "{} needs {name}, which {} cannot build: {cause}.",
            object.name(),
            reach.country.name()
        );
        report.at(&UNBUILDABLE, line, message).caused_by(&**name);
    }
    Vec::new()
}
