//! Two scenarios side by side: every difference, and whom it touches.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::WEAPON_KEYS;
use crate::engine::{AiKind, Kind, keys};
use crate::model::analysis::{AiName, Analysis};
use crate::model::rules::{Difference, Rules, differences};

/// The units and teams that a section's values reach.
#[derive(Clone, Debug, Default)]
pub struct Impact {
    /// By ID, with their names.
    pub units: BTreeMap<Arc<str>, String>,
    pub teams: Vec<AiName>,
}

pub struct Comparison {
    pub labels: [String; 2],
    pub rules: [Arc<Rules>; 2],
    pub differences: Vec<Difference>,
    impacts: FxHashMap<Arc<str>, Impact>,
}

impl Comparison {
    pub fn new(sides: [&Analysis; 2], labels: [String; 2]) -> Comparison {
        let rules = sides.map(|side| side.replays().of(side.scenario));
        let differences = differences(&rules[0], &rules[1]);
        let mut impacts: FxHashMap<_, _> = differences
            .iter()
            .map(|difference| (difference.section.clone(), Impact::default()))
            .collect();
        for (rules, unit) in rules
            .iter()
            .flat_map(|rules| rules.of_kinds(&Kind::TECHNOS).map(move |unit| (rules, unit)))
        {
            let weapons = WEAPON_KEYS.into_iter().filter_map(|key| rules.follow(unit, key));
            let parts = weapons.flat_map(|weapon| {
                [
                    Some(weapon),
                    rules.follow(weapon, keys::weapon::WARHEAD),
                    rules.follow(weapon, keys::weapon::PROJECTILE),
                ]
            });
            for part in parts.flatten().chain([unit]) {
                if let Some(impact) = impacts.get_mut(&part.id) {
                    impact.units.insert(unit.id.clone(), unit.name().into());
                }
            }
        }
        if impacts.values().any(|impact| !impact.units.is_empty()) {
            let ai = sides[1].ai();
            let mut teams_of = FxHashMap::<&str, Vec<usize>>::default();
            for (id, team) in ai.teams.iter() {
                for member in ai.force_of(team).into_iter().flat_map(|force| force.members()) {
                    teams_of.entry(&member.id).or_default().push(id.position());
                }
            }
            for impact in impacts.values_mut() {
                let teams: BTreeSet<_> = impact
                    .units
                    .keys()
                    .filter_map(|unit| teams_of.get(&**unit))
                    .flatten()
                    .collect();
                impact.teams = teams
                    .into_iter()
                    .map(|&position| AiName {
                        kind: AiKind::Team,
                        id: ai.teams.all()[position].head.id.clone(),
                    })
                    .collect();
            }
        }
        Comparison { labels, rules, differences, impacts }
    }

    pub fn impact(&self, difference: &Difference) -> &Impact {
        &self.impacts[&difference.section]
    }

    pub fn touched_units(&self) -> BTreeSet<&str> {
        self.impacts.values().flat_map(|impact| impact.units.keys()).map(|id| &**id).collect()
    }
}
