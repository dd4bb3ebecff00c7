//! Two scenarios side by side: every difference, and whom it touches.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::WeaponSlot;
use crate::engine::{AiKind, Kind, keys};
use crate::model::ai::Ai;
use crate::model::analysis::{AiName, Analysis};
use crate::model::rules::{Difference, Object, Rules, differences};

/// The units and teams that a section's values reach.
#[derive(Clone, Debug, Default)]
pub struct Impact {
    /// By ID, with their names. Buildings count too.
    pub units: BTreeMap<Arc<str>, String>,
    /// Those of the right side that have one of the units, in the engine's order.
    pub teams: Vec<AiName>,
}

/// By the name of a section that differs.
type Impacts = FxHashMap<Arc<str>, Impact>;

/// The rules of two scenarios. As in a [`Difference`], each pair is the left side, then the right.
pub struct Comparison {
    /// What each side is called.
    pub labels: [String; 2],
    /// What each loads.
    pub rules: [Arc<Rules>; 2],
    /// Those of one section are together.
    pub differences: Vec<Difference>,
    impacts: Impacts,
}

impl Comparison {
    /// Compares the scenarios that two analyses are of.
    pub fn new(sides: [&Analysis; 2], labels: [String; 2]) -> Comparison {
        let [left, right] = sides;
        let left_rules = left.replays().of(left.scenario);
        let right_rules = right.replays().of(right.scenario);
        let differences = differences(&left_rules, &right_rules);

        let mut impacts = Impacts::default();
        for difference in &differences {
            impacts.entry(difference.section.clone()).or_default();
        }
        add_units(&mut impacts, &left_rules);
        add_units(&mut impacts, &right_rules);
        // The AI is loaded only if there is something to look for in it.
        if impacts.values().any(|impact| !impact.units.is_empty()) {
            add_teams(&mut impacts, right.ai());
        }
        Comparison { labels, rules: [left_rules, right_rules], differences, impacts }
    }

    /// Whom one of [`Self::differences`] touches.
    pub fn impact(&self, difference: &Difference) -> &Impact {
        &self.impacts[&difference.section]
    }

    /// The IDs of all units that some difference touches.
    pub(in crate::insight) fn touched_units(&self) -> BTreeSet<&str> {
        self.impacts.values().flat_map(|impact| impact.units.keys()).map(|id| &**id).collect()
    }
}

/// A unit is touched by its own section, and by those of its weapons and their parts.
fn add_units(impacts: &mut Impacts, rules: &Rules) {
    for unit in rules.of_kinds(&Kind::TECHNOS) {
        add_unit(impacts, unit, unit);
        for weapon in WeaponSlot::iter().filter_map(|slot| rules.follow(unit, slot.key())) {
            add_unit(impacts, weapon, unit);
            for key in [keys::weapon::WARHEAD, keys::weapon::PROJECTILE] {
                if let Some(part) = rules.follow(weapon, key) {
                    add_unit(impacts, part, unit);
                }
            }
        }
    }
}

fn add_unit(impacts: &mut Impacts, part: &Object, unit: &Object) {
    if let Some(impact) = impacts.get_mut(&part.id) {
        impact.units.insert(unit.id.clone(), unit.name().into());
    }
}

fn add_teams(impacts: &mut Impacts, ai: &Ai) {
    let teams = ai.teams.all();
    let mut positions_by_unit = FxHashMap::<&str, Vec<usize>>::default();
    for (position, team) in teams.iter().enumerate() {
        let Some(force) = ai.force_of(team) else { continue };
        for member in force.members() {
            positions_by_unit.entry(&member.id).or_default().push(position);
        }
    }
    for impact in impacts.values_mut() {
        let of_each_unit = impact.units.keys().filter_map(|unit| positions_by_unit.get(&**unit));
        let positions: BTreeSet<usize> = of_each_unit.flatten().copied().collect();
        for position in positions {
            impact.teams.push(AiName { kind: AiKind::Team, id: teams[position].head.id.clone() });
        }
    }
}
